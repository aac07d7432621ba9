//! The ways in which a part of a roll can end, and how those of several parts combine.
//!
//! Once it is known in which state each part ends, the parts are independent. So a summary is kept
//! for each state apart, and the summarizer's operations hold for it as they do with no state at all.

use std::iter::repeat_n;

use rustc_hash::FxHashMap;

use super::state::StateId;
use super::summarizer::Summarizer;
use crate::analysis::budget::TooLarge;

/// A probability below this is dropped, since dividing by it could overflow.
const VANISHING: f64 = 1e-300;
/// Probabilities that should add up to 1 may miss it by this much.
const ROUNDING: f64 = 1e-12;

#[derive(Clone)]
pub(crate) struct Outcome<T> {
    pub(crate) state: StateId,
    pub(crate) probability: f64,
    /// The summary of what has been given, in the rolls that end in this state.
    pub(crate) summary: T,
}

/// An outcome for each state that a part can end in. Their probabilities add up to 1.
pub(super) type Outcomes<S> = Vec<Outcome<<S as Summarizer>::Summary>>;

pub(super) type Walked<S> = Result<Outcomes<S>, TooLarge>;

pub(super) fn certainly<T>(state: StateId, summary: T) -> Vec<Outcome<T>> {
    vec![Outcome { state, probability: 1.0, summary }]
}

/// Returns the outcomes of `before`, each followed by those that `next` gives for it.
pub(super) fn and_then<S: Summarizer>(
    summarizer: &S,
    before: Outcomes<S>,
    next: &mut dyn FnMut(&Outcome<S::Summary>) -> Walked<S>,
) -> Walked<S> {
    let mut mixture = Mixture::new(summarizer);
    for first in before {
        let after = next(&first)?;
        for (summary, second) in repeat_n(first.summary, after.len()).zip(after) {
            let summary = summarizer.and(summary, second.summary);
            mixture.add(second.state, first.probability * second.probability, summary);
        }
    }
    Ok(mixture.into_outcomes())
}

/// Gathers alternatives that exclude one another into one outcome for each state.
pub(crate) struct Mixture<'a, S: Summarizer> {
    summarizer: &'a S,
    outcomes: Outcomes<S>,
    /// How the first outcome is kept. Most mixtures have no other, and so never fill the map.
    first: Kept,
    others: FxHashMap<StateId, Kept>,
}

/// How a mixture keeps the outcome of one state.
#[derive(Clone, Copy, Default)]
struct Kept {
    position: usize,
    /// Whether the summary has been scaled by its probability, as it is once a second is mixed into it.
    is_scaled: bool,
}

impl<'a, S: Summarizer> Mixture<'a, S> {
    pub(crate) fn new(summarizer: &'a S) -> Self {
        Self {
            summarizer,
            outcomes: Vec::new(),
            first: Kept::default(),
            others: FxHashMap::default(),
        }
    }

    pub(super) fn add(&mut self, state: StateId, probability: f64, summary: S::Summary) {
        if probability < VANISHING {
            return;
        }
        let kept = if self.outcomes.first().is_none_or(|first| first.state == state) {
            &mut self.first
        } else {
            let new = Kept { position: self.outcomes.len(), is_scaled: false };
            self.others.entry(state).or_insert(new)
        };
        let Some(known) = self.outcomes.get_mut(kept.position) else {
            if kept.position == 0 {
                self.outcomes.reserve_exact(1);
            }
            return self.outcomes.push(Outcome { state, probability, summary });
        };
        if !std::mem::replace(&mut kept.is_scaled, true) {
            self.summarizer.scale(&mut known.summary, known.probability);
        }
        self.summarizer.mix_in(&mut known.summary, summary, probability);
        known.probability += probability;
    }

    /// Adds `outcomes` that come about only this `share` of the time.
    pub(super) fn add_all(&mut self, mut outcomes: Outcomes<S>, share: f64) {
        // A lone first outcome brings its own room, which saves most mixtures an allocation.
        if let ([], [only]) = (&self.outcomes[..], &mut outcomes[..])
            && only.probability * share >= VANISHING
        {
            only.probability *= share;
            self.outcomes = outcomes;
            return;
        }
        for Outcome { state, probability, summary } in outcomes {
            self.add(state, probability * share, summary);
        }
    }

    /// Adds an alternative whose state does not matter, for [`Self::into_summary`].
    pub(crate) fn add_summary(&mut self, probability: f64, summary: S::Summary) {
        self.add(StateId::default(), probability, summary);
    }

    pub(crate) fn into_summary(self) -> S::Summary {
        let summarizer = self.summarizer;
        self.into_outcomes().pop().map_or_else(|| summarizer.nothing(), |only| only.summary)
    }

    pub(super) fn into_outcomes(mut self) -> Outcomes<S> {
        let is_alone = self.outcomes.len() == 1;
        for outcome in &mut self.outcomes {
            let is_scaled = self.others.get(&outcome.state).unwrap_or(&self.first).is_scaled;
            // Rounding must not make more or less of what is certain.
            if is_alone && (outcome.probability - 1.0).abs() < ROUNDING {
                outcome.probability = 1.0;
            } else if is_scaled {
                self.summarizer.scale(&mut outcome.summary, 1.0 / outcome.probability);
            }
        }
        self.outcomes.shrink_to_fit();
        self.outcomes
    }
}

/// Sums up `outcomes` whatever state they end in.
pub(crate) fn merged<S: Summarizer>(summarizer: &S, outcomes: Outcomes<S>) -> S::Summary {
    let mut mixture = Mixture::new(summarizer);
    for outcome in outcomes {
        mixture.add_summary(outcome.probability, outcome.summary);
    }
    mixture.into_summary()
}
