//! The chains of runs of rolls, whose grants join the player's collection.

use rustc_hash::FxHashMap;

use super::explore::{Extent, Step, explore};
use crate::analysis::budget::{Budget, TooLarge};
use crate::analysis::chain::Chain;
use crate::analysis::odds::model::{Collection, Model, Names, Question, Span};
use crate::analysis::odds::summarizers::{
    ByEvent, Counted, Distribution, Estimate, Event, MeanCount, Means, OfEvent, StatesOnly,
    Statistic, Total, Totals, Wanted,
};
use crate::analysis::odds::walk::{Plan, Summarizer, Walk};
use crate::limits;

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
    let summarizer = Distribution::up_to(extent.gain, counted, budget);
    let plan = Plan::for_summarizer(&summarizer, models, question, budget)?;
    let mut walk = Walk::new(&summarizer, &plan, budget);
    let (chain, _) = explore(walk.start, extent, budget, &mut |state| {
        let mut steps = Vec::new();
        for outcome in walk.roll(state)? {
            for &(gain, share) in outcome.summary.ok_or(TooLarge)?.totals() {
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
    let summarizer = StatesOnly;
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
        budget.hold(by_state[&state].capacity(), size_of::<(Total, Estimate)>())?;
        Ok(steps)
    })?;
    Ok((chain, states.iter().map(|state| by_state.remove(state).unwrap_or_default()).collect()))
}

/// Returns the mean of what is `counted` in so many `rolls`.
pub(crate) fn mean_within(
    models: &[Model<'_>],
    counted: &Counted,
    names: Names,
    rolls: u64,
    budget: &Budget,
) -> Result<f64, TooLarge> {
    let positions = models[0].all_positions();
    let givers = counted.givers(models);
    let question = Question::new(&positions, Span::ManyRolls, names).given_by(&givers);
    let summarizer = MeanCount(counted);
    let plan = Plan::for_summarizer(&summarizer, models, question, budget)?;
    let mut walk = Walk::new(&summarizer, &plan, budget);
    let mut by_state = FxHashMap::<_, f64>::default();
    let (chain, states) = explore(walk.start, Extent::of_rolls(rolls), budget, &mut |state| {
        let outcomes = walk.roll(state)?;
        for outcome in &outcomes {
            *by_state.entry(state).or_default() +=
                outcome.probability * outcome.summary.ok_or(TooLarge)?;
        }
        Ok(outcomes.iter().map(Step::to).collect())
    })?;
    let visits = states.iter().zip(chain.visits_within(rolls, budget)?);
    Ok(visits.map(|(state, visits)| visits * by_state.get(state).unwrap_or(&0.0)).sum())
}

/// Returns the figure of each event within so many `rolls`, from one chain for them all. That saves
/// a chain for each kind of name, but the names must have closed forms in every state.
pub(crate) fn figures_of_all(
    models: &[Model<'_>],
    statistic: Statistic,
    rolls: u64,
    budget: &Budget,
) -> Result<Vec<(Event, OfEvent)>, TooLarge> {
    let positions = models[0].all_positions();
    let question = Question::new(&positions, Span::ManyRolls, Names::InClosedForm);
    let summarizer = ByEvent { wanted: Wanted::Everything, statistic };
    let plan = Plan::for_summarizer(&summarizer, models, question, budget)?;
    let mut walk = Walk::new(&summarizer, &plan, budget);
    let mut events: Vec<(Event, OfEvent)> = Vec::new();
    let mut numbers = FxHashMap::default();
    let mut by_state = FxHashMap::<_, Vec<Vec<f64>>>::default();
    let (chain, states) = explore(walk.start, Extent::of_rolls(rolls), budget, &mut |state| {
        let outcomes = walk.roll(state)?;
        for outcome in &outcomes {
            let mut hits = vec![0.0; events.len()];
            for (&event, &chance) in &outcome.summary {
                if chance.is_dependent {
                    return Err(TooLarge);
                }
                let number = *numbers.entry(event).or_insert(events.len());
                if number == events.len() {
                    events.push((event, chance));
                    hits.push(0.0);
                }
                events[number].1.printing = events[number].1.printing.min(chance.printing);
                hits[number] = statistic.bounded(chance.value);
            }
            hits.shrink_to_fit();
            budget.hold(hits.len(), size_of::<f64>())?;
            by_state.entry(state).or_default().push(hits);
        }
        Ok(outcomes.iter().map(Step::to).collect())
    })?;
    let hits: Vec<_> =
        states.iter().map(|state| by_state.remove(state).unwrap_or_default()).collect();
    let figures = match statistic {
        Statistic::Chance => chain.events_within(rolls, events.len(), &hits, budget)?,
        Statistic::Mean => chain.sums_within(rolls, events.len(), &hits, budget)?,
    };
    for ((_, of_event), figure) in events.iter_mut().zip(figures) {
        of_event.value = statistic.bounded(figure);
    }
    Ok(events)
}
