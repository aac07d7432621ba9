//! The ways in which a part of a roll can end, and how those of several parts combine.
//!
//! Once it is known in which state each part ends, the parts are independent. So a summary is kept
//! for each state apart, and the summarizer's operations hold for it as they do with no state at all.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::iter::repeat_n;

use super::state::StateId;
use super::{Summarizer, Walk, either_or};
use crate::analysis::chain::TooLarge;
use crate::resolve::entry::Amount;

/// A chance below this is dropped, since dividing by it could overflow.
const VANISHING: f64 = 1e-300;
/// Chances that should add up to 1 may miss it by this much.
const ROUNDING: f64 = 1e-12;

#[derive(Clone)]
pub(in crate::analysis::odds) struct Outcome<T, K = StateId> {
    pub(in crate::analysis::odds) state: K,
    pub(in crate::analysis::odds) chance: f64,
    /// Of what has been given, in the rolls that end in this state.
    pub(in crate::analysis::odds) summary: T,
}

/// One for each state that a part can end in. Their chances add up to 1.
pub(super) type Outcomes<S> = Vec<Outcome<<S as Summarizer>::Summary>>;

pub(super) type Walked<S> = Result<Outcomes<S>, TooLarge>;

/// Gathers ways that exclude one another into one outcome for each state.
pub(in crate::analysis::odds) struct Mixture<'a, S: Summarizer, K = StateId> {
    summarizer: &'a S,
    by_state: BTreeMap<K, Gathered<S::Summary>>,
}

struct Gathered<T> {
    chance: f64,
    summary: T,
    /// Whether it is of several ways, each scaled by its chance.
    is_scaled: bool,
}

impl<'a, S: Summarizer, K: Ord> Mixture<'a, S, K> {
    pub(in crate::analysis::odds) fn new(summarizer: &'a S) -> Self {
        Self { summarizer, by_state: BTreeMap::new() }
    }

    pub(in crate::analysis::odds) fn add(&mut self, state: K, chance: f64, summary: S::Summary) {
        if chance < VANISHING {
            return;
        }
        match self.by_state.entry(state) {
            Entry::Vacant(vacancy) => {
                vacancy.insert(Gathered { chance, summary, is_scaled: false });
            }
            Entry::Occupied(known) => {
                let known = known.into_mut();
                if !std::mem::replace(&mut known.is_scaled, true) {
                    self.summarizer.scale(&mut known.summary, known.chance);
                }
                self.summarizer.mix_in(&mut known.summary, summary, chance);
                known.chance += chance;
            }
        }
    }

    /// For outcomes that come about only this `share` of the time.
    pub(super) fn add_all(&mut self, outcomes: Vec<Outcome<S::Summary, K>>, share: f64) {
        for Outcome { state, chance, summary } in outcomes {
            self.add(state, chance * share, summary);
        }
    }

    pub(in crate::analysis::odds) fn into_outcomes(self) -> Vec<Outcome<S::Summary, K>> {
        let is_alone = self.by_state.len() == 1;
        let mut outcomes = Vec::with_capacity(self.by_state.len());
        for (state, Gathered { mut chance, mut summary, is_scaled }) in self.by_state {
            // Rounding must not make more or less of what is certain.
            if is_alone && (chance - 1.0).abs() < ROUNDING {
                chance = 1.0;
            } else if is_scaled {
                self.summarizer.scale(&mut summary, 1.0 / chance);
            }
            outcomes.push(Outcome { state, chance, summary });
        }
        outcomes
    }
}

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn certainly(state: StateId, summary: S::Summary) -> Outcomes<S> {
        vec![Outcome { state, chance: 1.0, summary }]
    }

    pub(super) fn nothing(&self, state: StateId) -> Outcomes<S> {
        Self::certainly(state, self.summarizer.nothing())
    }

    pub(in crate::analysis::odds) fn whatever_the_state(
        &self,
        outcomes: Outcomes<S>,
    ) -> S::Summary {
        either_or(self.summarizer, outcomes.into_iter().map(|it| (it.summary, it.chance)))
    }

    /// Of `before`, and then of what comes `next` from wherever that ended.
    pub(super) fn then(
        &mut self,
        before: Outcomes<S>,
        mut next: impl FnMut(&mut Self, StateId) -> Walked<S>,
    ) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        for first in before {
            let after = next(self, first.state)?;
            let copies = after.len().saturating_sub(1) * S::size(&first.summary);
            for (summary, second) in repeat_n(first.summary, after.len()).zip(after) {
                self.budget.spend(1 + S::size(&second.summary))?;
                let summary = self.summarizer.and(summary, second.summary);
                mixture.add(second.state, first.chance * second.chance, summary);
            }
            self.budget.spend(copies)?;
        }
        Ok(mixture.into_outcomes())
    }

    /// Of a `unit`, as many times as the amount.
    pub(super) fn repeat(
        &mut self,
        amount: Amount,
        start: StateId,
        mut unit: impl FnMut(&mut Self, StateId) -> Walked<S>,
    ) -> Walked<S> {
        let once = unit(self, start)?;
        if amount == Amount::exactly(1) {
            return Ok(once);
        }
        self.go_on(once, amount, start, unit)
    }

    /// The rest of [`Self::repeat`], apart so that nested entries do not each take its stack.
    fn go_on(
        &mut self,
        mut so_far: Outcomes<S>,
        amount: Amount,
        start: StateId,
        mut unit: impl FnMut(&mut Self, StateId) -> Walked<S>,
    ) -> Walked<S> {
        if so_far.len() == 1 && so_far[0].state == start {
            let one = so_far.remove(0).summary;
            return Ok(Self::certainly(start, self.summarizer.repeat(one, amount)));
        }
        let share = 1.0 / amount.values();
        let mut mixture = Mixture::new(self.summarizer);
        if amount.least == 0 {
            mixture.add_all(self.nothing(start), share);
        }
        for times in 1..amount.most {
            if times >= amount.least {
                mixture.add_all(so_far.clone(), share);
            }
            self.budget.spend(so_far.iter().map(|it| S::size(&it.summary)).sum())?;
            so_far = self.then(so_far, &mut unit)?;
        }
        mixture.add_all(so_far, share);
        Ok(mixture.into_outcomes())
    }

    /// The same outcomes, each with its state changed.
    pub(in crate::analysis::odds) fn moved(
        &mut self,
        mut outcomes: Outcomes<S>,
        mut new_state: impl FnMut(&mut Self, StateId) -> StateId,
    ) -> Outcomes<S> {
        for outcome in &mut outcomes {
            outcome.state = new_state(self, outcome.state);
        }
        if outcomes.len() == 1 {
            return outcomes;
        }
        let mut mixture = Mixture::new(self.summarizer);
        mixture.add_all(outcomes, 1.0);
        mixture.into_outcomes()
    }
}
