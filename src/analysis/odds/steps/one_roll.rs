//! Summing up one roll, from each state in which it may start.

use std::slice;

use super::starts::Starts;
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::model::{EntrySet, Model, Names, Question, Span, Spreads};
use crate::analysis::odds::units::Units;

use crate::analysis::odds::summarizers::StatesOnly;
use crate::analysis::odds::walk::{Mixture, Plan, Summarizer, Walk, merged, roughly};
use crate::resolve::entry::Amount;

/// What the walks of one roll of a table have in common.
pub(crate) struct OneRoll {
    pub(crate) starts: Starts,
    /// The budget of one question about the whole table.
    budget: Budget,
}

impl OneRoll {
    /// A caller asks several questions about one roll, so each gets only a part of `budget`.
    pub(crate) fn new(budget: &Budget) -> Self {
        Self { starts: Starts::new(budget.part(1)), budget: budget.part(4) }
    }

    /// Returns the budget of a question about the entries at `positions`, which is their share of
    /// the table's. Following the names seldom succeeds unless it does so soon, and so gets less.
    pub(crate) fn budget(&self, positions: &[usize], model: &Model<'_>, names: Names) -> Budget {
        let share = self.budget.part(model.entries.len() / positions.len().max(1));
        share.part(if names == Names::Followed { 4 } else { 1 })
    }
}

/// Sums up the entries at `positions` against the model's one deck, with closed forms for the names.
/// The summary is marked as dependent wherever it is not exact.
pub(crate) fn summarize<S: Summarizer>(
    summarizer: &S,
    model: &Model<'_>,
    roll: &OneRoll,
    positions: &[usize],
) -> S::Summary {
    if !model.dependencies.has_memory() {
        return roughly(summarizer, model, positions);
    }
    let question = Question::new(positions, Span::OneRoll, Names::InClosedForm);
    let budget = roll.budget(positions, model, Names::InClosedForm);
    summarize_exactly(summarizer, slice::from_ref(model), &roll.starts, question, budget)
        .unwrap_or_else(|TooLarge| {
            let mut guess = roughly(summarizer, model, positions);
            summarizer.mark_dependent(&mut guess);
            guess
        })
}

/// Answers a question about one roll, over all the decks of `models`.
pub(crate) fn summarize_exactly<S: Summarizer>(
    summarizer: &S,
    models: &[Model<'_>],
    starts: &Starts,
    question: Question<'_>,
    budget: Budget,
) -> Result<S::Summary, TooLarge> {
    let (plan, budget) = plan_roll(summarizer, models, question, budget)?;
    let last_counted = plan.relevance.entries.iter().rposition(|top| top.is_counted);
    let mut walk = Walk::new(summarizer, &plan, &budget);
    let mut mixture = Mixture::new(summarizer);
    for (start, share) in starts.of(&plan)?.iter() {
        let start = walk.states.id(start.clone());
        let outcomes = walk.roll_up_to(last_counted.map_or(0, |last| last + 1), start)?;
        let summary = merged(summarizer, outcomes);
        budget.spend(Work::Figure, S::size(&summary))?;
        mixture.add_summary(*share, summary);
    }
    Ok(mixture.into_summary())
}

/// Returns the amounts that the entry at `position` can have, each with the probability that it passes
/// and has that one.
pub(crate) fn amounts_when_passing(
    models: &[Model<'_>],
    roll: &OneRoll,
    position: usize,
    names: Names,
) -> Result<Vec<(Units, f64)>, TooLarge> {
    let entry = &models[0].entries[position];
    if !models[0].dependencies.has_memory() {
        let Some(terms) = models[0].terms(entry) else { return Ok(Vec::new()) };
        let late = || models[0].late_units(entry, &Spreads::new(&models[0]));
        return Ok(vec![(terms.amount.map_or_else(late, |it| Ok(it.into()))?, terms.rate())]);
    }
    let positions = [position];
    let givers = EntrySet::from_iter([entry.id()]);
    let question = Question::new(&positions, Span::OneRoll, names).given_by(&givers);
    let summarizer = StatesOnly;
    let budget = roll.budget(&positions, &models[0], names);
    let (plan, budget) = plan_roll(&summarizer, models, question, budget)?;
    let earlier = plan.relevance.entries.iter().take_while(|top| !top.is_counted).count();
    let mut walk = Walk::new(&summarizer, &plan, &budget);
    let mut ways = Vec::new();
    for (start, share) in roll.starts.of(&plan)?.iter() {
        let start = walk.states.id(start.clone());
        for before in walk.roll_up_to(earlier, start)? {
            let Some((terms, rate)) = walk.terms(entry, before.state) else { continue };
            for payment in walk.payments(entry, terms.amount, before.state)? {
                budget.hold(payment.amount.runs().len(), size_of::<(Amount, f64)>())?;
                ways.push((
                    payment.amount,
                    share * before.probability * rate * payment.probability,
                ));
            }
        }
    }
    Ok(ways)
}

/// Plans a walk of one roll, and returns the plan with the budget that is left for the walk.
fn plan_roll<'a>(
    summarizer: &impl Summarizer,
    models: &'a [Model<'a>],
    question: Question<'_>,
    budget: Budget,
) -> Result<(Plan<'a>, Budget), TooLarge> {
    let plan = Plan::for_summarizer(summarizer, models, question, &budget)?;
    // With one state the work is that of the closed forms, which need no limit.
    let budget = if plan.has_states() { budget } else { Budget::unlimited() };
    Ok((plan, budget))
}
