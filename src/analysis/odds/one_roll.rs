//! Summing up one roll, as exactly as a budget allows.

use std::slice;

use super::memory::{Memory, Question, Span};
use super::model::{Model, Passing};
use super::walk::{Blank, Kinds, Mixture, StateId, Summarizer, Walk, roughly};
use crate::analysis::chain::{Budget, TooLarge};
use crate::resolve::entry::Entry;

/// For one question about all of a table's entries. One about fewer gets their share.
const BUDGET: u64 = 20_000_000;

/// What `entries`, which are among the table's own, give in one roll against the model's deck. It
/// takes the closed forms for names, and is marked as dependent wherever it is not exact.
pub(super) fn summarize<'a, S: Summarizer>(
    summarizer: &S,
    model: &Model<'a>,
    entries: &[&'a Entry],
) -> S::Summary {
    if !model.dependencies.has_memory() {
        return roughly(summarizer, model, entries.iter().copied());
    }
    let question = Question { entries, givers: None, span: Span::OneRoll };
    exactly(summarizer, slice::from_ref(model), question, budget_for(entries, model))
        .unwrap_or_else(|TooLarge| {
            let mut guess = roughly(summarizer, model, entries.iter().copied());
            summarizer.mark_dependent(&mut guess);
            guess
        })
}

pub(super) fn budget_for(entries: &[&Entry], model: &Model<'_>) -> Budget {
    Budget(BUDGET / model.entries.len().max(1) as u64 * entries.len() as u64)
}

/// The answer to a question about one roll, over all the decks of `models`.
pub(super) fn exactly<S: Summarizer>(
    summarizer: &S,
    models: &[Model<'_>],
    question: Question<'_>,
    budget: Budget,
) -> Result<S::Summary, TooLarge> {
    from_each_start(summarizer, models, question, budget, |walk, memory, starts| {
        let counted = memory.entries.iter().rposition(|&(_, is_counted)| is_counted);
        let mut mixture = Mixture::new(summarizer);
        for (start, share) in starts {
            let outcomes = walk.roll_up_to(counted.map_or(0, |last| last + 1), start)?;
            let summary = walk.whatever_the_state(outcomes);
            walk.budget.spend(S::size(&summary))?;
            mixture.add((), share, summary);
        }
        Ok(mixture.into_outcomes().pop().map_or_else(|| summarizer.nothing(), |it| it.summary))
    })
}

/// The terms that `entry`, one of the table's own, can be rolled under, each with the chance that
/// it is and then passes.
pub(super) fn passings<'e>(
    models: &[Model<'_>],
    entry: &'e Entry,
) -> Result<Vec<(Passing<'e>, f64)>, TooLarge> {
    if !models[0].dependencies.has_memory() {
        return Ok(Vec::from_iter(
            models[0].passing(entry).map(|passing| (passing, passing.rate())),
        ));
    }
    let entries = [entry];
    let givers = [std::ptr::from_ref(entry)].into_iter().collect();
    let under = |span| {
        let question = Question { entries: &entries, givers: Some(&givers), span };
        let budget = budget_for(&entries, &models[0]);
        from_each_start(&Blank::default(), models, question, budget, |walk, memory, starts| {
            let earlier = memory.entries.iter().take_while(|&&(_, is_counted)| !is_counted).count();
            let mut all = Vec::new();
            for (start, share) in starts {
                for before in walk.roll_up_to(earlier, start)? {
                    let passing = walk.passing(entry, before.state);
                    all.extend(passing.map(|(terms, rate)| (terms, share * before.chance * rate)));
                }
            }
            Ok(all)
        })
    };
    under(Span::OneRoll).or_else(|TooLarge| under(Span::OneRollWithNames))
}

/// Sets a walk up, and hands it to `go` with the states that a roll starts from.
fn from_each_start<S: Summarizer, T>(
    summarizer: &S,
    models: &[Model<'_>],
    question: Question<'_>,
    mut budget: Budget,
    go: impl FnOnce(&mut Walk<'_, S>, &Memory<'_>, Vec<(StateId, f64)>) -> Result<T, TooLarge>,
) -> Result<T, TooLarge> {
    let model = &models[0];
    let memory = Memory::new(model, question, &mut budget)?;
    let mut kinds = None;
    if question.span == Span::OneRollWithNames {
        let trait_of = |prize| summarizer.trait_of(model, prize);
        kinds = Some(Kinds::new(models, &memory, &trait_of, &|_| 0, &mut budget)?);
    } else if memory.carried.is_empty() {
        // With one state the work is that of the closed forms, which need no bound.
        budget = Budget(u64::MAX);
    }
    let mut walk = Walk::new(summarizer, models, &memory, kinds.as_ref(), budget);
    let starts = match model.starts.of(models, &memory, kinds.as_ref()) {
        Some(shares) => {
            shares?.iter().map(|(state, share)| (walk.states.id(state.clone()), *share)).collect()
        }
        None => vec![(walk.first_state(), 1.0)],
    };
    go(&mut walk, &memory, starts)
}
