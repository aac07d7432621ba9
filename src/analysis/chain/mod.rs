//! Markov chains whose moves gain something, and what follows from them. Nothing here knows of loot.
//!
//! | Question | Where | How |
//! |---|---|---|
//! | What share of the time is spent in each state? | `long_run` | a linear solve |
//! | Is an amount ever gained, how soon on average, and how late at worst? | `passage` | a linear solve for each total on the way |
//! | What has been gained after so many steps? | `powers`, `curve` | stepping, in strides that double |
//!
//! Each has a budget, and gives [`TooLarge`] rather than take long.

mod curve;
mod graph;
mod long_run;
mod passage;
mod powers;
mod solve;
mod spread;

pub(super) use curve::{Curve, QUANTILES};
pub(super) use passage::Passage;

/// A share of all outcomes that no figure can show.
const NEGLIGIBLE: f64 = 1e-13;

/// A question would take more time or memory than its budget.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

/// The work that may still be done, in the units of whoever keeps it.
pub(super) struct Budget(pub(super) u64);

impl Budget {
    pub(super) fn spend(&mut self, work: usize) -> Result<(), TooLarge> {
        self.0 = self.0.checked_sub(work as u64).ok_or(TooLarge)?;
        Ok(())
    }
}

/// One way in which a step from some state can go.
#[derive(Clone, Copy, Debug)]
pub(super) struct Move {
    pub(super) to: usize,
    pub(super) gain: u64,
    /// Above 0.
    pub(super) chance: f64,
}

/// States by number, of which 0 is the start.
#[derive(Clone, Default)]
pub(super) struct Chain {
    /// Those of each state, whose chances add up to 1. A state that was not followed has none.
    pub(super) moves: Vec<Vec<Move>>,
}

impl Chain {
    pub(super) fn len(&self) -> usize {
        self.moves.len()
    }

    fn move_count(&self) -> usize {
        self.moves.iter().map(Vec::len).sum()
    }

    /// The same chain with its gains in their greatest common unit, and that unit. Gold that comes
    /// in hundreds then has a hundredth of the totals.
    fn in_units(&self) -> (Self, u64) {
        let mut unit = 0;
        for step in self.moves.iter().flatten() {
            unit = greatest_common_divisor(unit, step.gain);
        }
        let unit = unit.max(1);
        let mut chain = self.clone();
        chain.moves.iter_mut().flatten().for_each(|step| step.gain /= unit);
        (chain, unit)
    }

    /// The chain in which the goal is `amount` units away, and that number. No move gains more.
    fn toward(&self, amount: u64) -> (Self, u64) {
        let mut chain = self.clone();
        // A move that gains it all at once has no bearing on the unit.
        let is_whole = |step: &Move| step.gain >= amount;
        chain.moves.iter_mut().flatten().filter(|it| is_whole(it)).for_each(|step| step.gain = 0);
        let is_all_or_nothing = chain.moves.iter().flatten().all(|step| step.gain == 0);
        let (mut chain, unit) = chain.in_units();
        let units = if is_all_or_nothing { 1 } else { amount.div_ceil(unit) };
        for (step, before) in chain.moves.iter_mut().flatten().zip(self.moves.iter().flatten()) {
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
