//! Markov chains whose transitions gain something, and what follows from them. Nothing here knows
//! of loot.
//!
//! | Question | Where | How |
//! |---|---|---|
//! | What share of the time is spent in each state? | `long_run` | a linear solve |
//! | Is an amount ever gained, how soon on average, and how late at worst? | `passage` | a linear solve for each total on the way |
//! | What has been gained after so many steps? | `powers`, `curve` | stepping, in strides that double |
//! | Which of many events have happened after so many steps? | `events` | stepping, for all at once |
//!
//! Each is given a budget, and gives up rather than outgrow it.

mod curve;
mod distribution;
mod events;
mod graph;
mod long_run;
mod passage;
mod powers;
mod solve;

pub(super) use curve::{Curve, QUANTILES};

/// No figure can show so small a share of all outcomes.
const NEGLIGIBLE: f64 = 1e-13;

/// One way in which a step from some state can go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Transition {
    pub(super) to: usize,
    pub(super) gain: u64,
    /// The probability is above 0.
    pub(super) probability: f64,
}

/// A chain whose states are numbered, from 0 for the start.
#[derive(Clone, Default)]
pub(super) struct Chain {
    /// The transitions from each state, whose probabilities add up to 1. A state that was not
    /// followed has none.
    pub(super) transitions: Vec<Vec<Transition>>,
}

impl Chain {
    /// The bytes that a transition takes, with the copies that solving makes of it.
    pub(super) const BYTES_OF_A_TRANSITION: usize = 4 * size_of::<Transition>();

    pub(super) fn len(&self) -> usize {
        self.transitions.len()
    }

    fn transition_count(&self) -> usize {
        self.transitions.iter().map(Vec::len).sum()
    }

    /// Returns the chain with its gains in their greatest common unit, and that unit. Gold that
    /// comes in hundreds then has a hundredth of the totals.
    fn in_units(&self) -> (Self, u64) {
        let mut unit = 0;
        for step in self.transitions.iter().flatten() {
            unit = greatest_common_divisor(unit, step.gain);
        }
        let unit = unit.max(1);
        let mut chain = self.clone();
        chain.transitions.iter_mut().flatten().for_each(|step| step.gain /= unit);
        (chain, unit)
    }

    /// Returns the chain with its gains in the greatest unit that will do for a goal of `amount`,
    /// and the goal in that unit. No transition gains more than the goal.
    fn toward(&self, amount: u64) -> (Self, u64) {
        let mut chain = self.clone();
        // A transition that gains it all at once does not affect the unit.
        let is_whole = |step: &Transition| step.gain >= amount;
        chain
            .transitions
            .iter_mut()
            .flatten()
            .filter(|it| is_whole(it))
            .for_each(|step| step.gain = 0);
        let is_all_or_nothing = chain.transitions.iter().flatten().all(|step| step.gain == 0);
        let (mut chain, unit) = chain.in_units();
        let units = if is_all_or_nothing { 1 } else { amount.div_ceil(unit) };
        for (step, before) in
            chain.transitions.iter_mut().flatten().zip(self.transitions.iter().flatten())
        {
            if is_whole(before) {
                step.gain = units;
            }
        }
        (chain, units)
    }
}

fn greatest_common_divisor(mut first: u64, mut second: u64) -> u64 {
    while second != 0 {
        (first, second) = (second, first % second);
    }
    first
}
