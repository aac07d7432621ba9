//! The chains of runs of rolls, whose grants join the player's collection.

use rustc_hash::{FxHashMap, FxHashSet};

use super::explore::{Extent, Step, explore};
use crate::analysis::budget::{self, Budget, TooLarge};
use crate::analysis::chain::Chain;
use crate::analysis::odds::model::{Collection, Model, Names, Question, Relevance, Span};
use crate::analysis::odds::summarizers::{Counted, Distribution, Means, NameList, Totals};
use crate::analysis::odds::walk::{Plan, Summarizer, Walk, roughly};
use crate::limits;
use crate::resolve::pool::Name;

/// Returns the chain whose transitions gain what is `counted`.
pub(crate) fn gain_chain(
    models: &[Model<'_>],
    counted: &Counted,
    names: Names,
    extent: Extent,
    budget: &Budget,
) -> Result<Chain, TooLarge> {
    let positions = models[0].all_positions();
    let givers = counted.givers(models);
    let question = Question::new(&positions, Span::ManyRolls, names).given_by(&givers);
    let summarizer = Distribution::up_to(extent.gain, counted);
    let plan = Plan::for_summarizer(&summarizer, models, question, budget)?;
    let mut walk = Walk::new(&summarizer, &plan, budget);
    let (chain, _) = explore(walk.start, extent, budget, &mut |state| {
        let mut steps = Vec::new();
        for outcome in walk.roll(state)? {
            for (gain, share) in outcome.summary.ok_or(TooLarge)? {
                let probability = outcome.probability * share;
                steps.push(Step { next_state: outcome.state, gain, probability });
            }
        }
        Ok(steps)
    })?;
    Ok(chain)
}

/// Returns the chain that gains 1 when the collection is complete.
pub(crate) fn collection_chain(
    models: &[Model<'_>],
    collection: &Collection,
    names: Names,
    budget: &Budget,
) -> Result<Chain, TooLarge> {
    let positions = models[0].all_positions();
    let question = Question::new(&positions, Span::Collecting(collection), names);
    let summarizer = NameList::unused();
    let plan = Plan::for_summarizer(&summarizer, models, question, budget)?;
    let kinds = plan.kinds.as_ref().filter(|kinds| kinds.collections() <= limits::STATES as f64);
    let kinds = kinds.ok_or(TooLarge)?;
    let mut walk = Walk::new(&summarizer, &plan, budget);
    let (chain, _) = explore(walk.start, Extent::until_gained(1), budget, &mut |state| {
        let mut steps = Vec::new();
        for outcome in walk.roll(state)? {
            let is_complete = walk.states.get(outcome.state).names.is_complete(kinds);
            steps.push(Step { gain: is_complete.into(), ..Step::to(&outcome) });
        }
        Ok(steps)
    })?;
    Ok(chain)
}

/// Returns the chain of what the entry at `position` depends on, and the entry's means in one roll
/// from each of the chain's states.
pub(crate) fn means_chain(
    models: &[Model<'_>],
    means: &Means<'_>,
    position: usize,
    names: Names,
    extent: Extent,
    budget: &Budget,
) -> Result<(Chain, Vec<Totals>), TooLarge> {
    let positions = [position];
    let question = Question::new(&positions, Span::ManyRolls, names);
    let plan = Plan::for_summarizer(means, models, question, budget)?;
    let mut walk = Walk::new(means, &plan, budget);
    let mut by_state = FxHashMap::<_, Totals>::default();
    let (chain, states) = explore(walk.start, extent, budget, &mut |state| {
        let outcomes = walk.roll(state)?;
        let steps = outcomes.iter().map(Step::to).collect();
        for outcome in outcomes {
            if outcome.summary.values().any(|estimate| estimate.is_dependent) {
                return Err(TooLarge);
            }
            means.mix_in(by_state.entry(state).or_default(), outcome.summary, outcome.probability);
        }
        Ok(steps)
    })?;
    Ok((chain, states.iter().map(|state| by_state.remove(state).unwrap_or_default()).collect()))
}

/// Returns the names that can come in any state that the table can reach, with any holdings.
pub(crate) fn names_that_can_come(models: &[Model<'_>]) -> FxHashSet<Name> {
    let models: Vec<_> = models.iter().map(|model| model.with_any_holdings()).collect();
    let positions = models[0].all_positions();
    let question = Question::new(&positions, Span::ManyRolls, Names::InClosedForm);
    let budget = Budget::new(budget::NAMES_TO_COLLECT);
    let list = NameList::new();
    let explored = Relevance::new(&models[0], question, &budget).and_then(|relevance| {
        let plan = Plan::without_names(&models, relevance);
        let mut walk = Walk::new(&list, &plan, &budget);
        explore(walk.start, Extent::ENDLESS, &budget, &mut |state| {
            Ok(walk.roll(state)?.iter().map(Step::to).collect())
        })
    });
    if explored.is_err() {
        models.iter().for_each(|model| roughly(&list, model, &positions));
    }
    list.into_names()
}
