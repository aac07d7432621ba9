//! From one roll to the next: the states that a table can reach, as a Markov chain.
//!
//! The walk gives one roll's outcomes from any state. Each is a move of the chain, and leads to a
//! state that is walked in its turn. There is no code here for any one mechanic.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use super::draw::Name;
use super::memory::{Carried, Memory, Question, Span};
use super::study::Study;
use super::walk::{Kinds, Outcome, StateId, Summarizer, Walk};
use crate::analysis::chain::{Budget, Chain, Move, TooLarge};
use crate::limits;
use crate::resolve::entry::Payout;

/// How far a chain is followed.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    /// No further than where this much has been gained for sure.
    pub(super) goal: u64,
    pub(super) rolls: u64,
    pub(super) keeps: Keeps,
}

/// What of a roll's last state the next roll starts from.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keeps {
    Everything,
    VariablesAndPity,
    Pity,
}

impl Extent {
    pub(super) const ENDLESS: Self =
        Self { goal: u64::MAX, rolls: u64::MAX, keeps: Keeps::Everything };
}

/// Each amount that a move can gain, with its chance.
pub(super) type Gains = Vec<(u64, f64)>;

/// The gains of a move where none are asked about.
pub(super) fn no_gain() -> Result<Gains, TooLarge> {
    Ok(vec![(0, 1.0)])
}

/// A state of the chain, and the least that it takes to get there.
struct Reached {
    state: StateId,
    gained: u64,
    rolls: u64,
}

impl<S: Summarizer> Walk<'_, S> {
    /// The chain from the context's state, and the state of each of its numbers. `gains` is given the
    /// number of a state and one outcome of a roll from there.
    pub(super) fn chain(
        &mut self,
        extent: Extent,
        mut gains: impl FnMut(&Self, usize, Outcome<S::Summary>) -> Result<Gains, TooLarge>,
    ) -> Result<(Chain, Vec<StateId>), TooLarge> {
        let first = self.first_state();
        let mut reached = vec![Reached { state: first, gained: 0, rolls: 0 }];
        let mut numbers = FxHashMap::from_iter([(first, 0)]);
        let mut moves = vec![Vec::new()];
        let mut followed = 0;
        let mut queue = VecDeque::from([0]);
        while let Some(from) = queue.pop_front() {
            let Reached { state, gained, rolls } = reached[from];
            if gained >= extent.goal || rolls >= extent.rolls {
                continue;
            }
            if moves[from].is_empty() && followed < limits::STATES {
                followed += 1;
                for outcome in self.roll(state)? {
                    let next = self.kept(outcome.state, first, extent.keeps);
                    let to = *numbers.entry(next).or_insert_with(|| {
                        reached.push(Reached { state: next, gained: u64::MAX, rolls: u64::MAX });
                        moves.push(Vec::new());
                        reached.len() - 1
                    });
                    let way = outcome.chance;
                    let gains = gains(self, from, outcome)?.into_iter();
                    let steps = gains.map(|(gain, chance)| Move { to, gain, chance: way * chance });
                    moves[from].extend(steps.filter(|step| step.chance > 0.0));
                }
            }
            self.budget.spend(moves[from].len())?;
            for step in &moves[from] {
                let next = &mut reached[step.to];
                let gained = gained.saturating_add(step.gain).min(u64::MAX - 1);
                if gained < next.gained || rolls + 1 < next.rolls {
                    next.gained = next.gained.min(gained);
                    next.rolls = next.rolls.min(rolls + 1);
                    queue.push_back(step.to);
                }
            }
        }
        Ok((Chain { moves }, reached.into_iter().map(|it| it.state).collect()))
    }

    fn kept(&mut self, last: StateId, first: StateId, keeps: Keeps) -> StateId {
        if keeps == Keeps::Everything {
            return last;
        }
        let first = self.states.get(first);
        self.states.changed(last, |state| {
            state.tally = first.tally.clone();
            if keeps == Keeps::Pity {
                state.values.clone_from(&first.values);
            }
        })
    }
}

impl Study<'_> {
    /// What `solve` makes of a walk for many rolls. It is tried with the closed forms for names, and
    /// if that fails with the names followed. `wanted` gives the copies that are being collected.
    pub(super) fn over_rolls<S: Summarizer, T>(
        &self,
        summarizer: &S,
        question: Question<'_>,
        wanted: &dyn Fn(Name) -> u32,
        mut budget: Budget,
        solve: impl Fn(&mut Walk<'_, S>) -> Result<T, TooLarge>,
    ) -> Result<T, TooLarge> {
        let models = self.models();
        let memory = Memory::new(&models[0], question, &mut budget)?;
        if memory.has(Carried::Collection) {
            // A tally is of loose cards alone.
            let mut payouts = memory.all_entries().into_iter().map(|entry| &entry.payout);
            if payouts.any(|payout| matches!(payout, Payout::Pack(_) | Payout::Boosters(_))) {
                return Err(TooLarge);
            }
        } else {
            let solved =
                solve(&mut Walk::new(summarizer, &models, &memory, None, Budget(budget.0)));
            if solved.is_ok() || !models[0].dependencies.has_limits {
                return solved;
            }
        }
        let trait_of = |prize| summarizer.trait_of(&models[0], prize);
        let kinds = Kinds::new(&models, &memory, &trait_of, wanted, &mut budget)?;
        if question.span == Span::Collecting && kinds.collections() > limits::STATES as f64 {
            return Err(TooLarge);
        }
        solve(&mut Walk::new(summarizer, &models, &memory, Some(&kinds), budget))
    }
}
