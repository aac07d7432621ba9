//! The one budget of work and of memory, under which every analysis runs.
//!
//! Work is counted, not timed, so a figure is exact on every machine or on none. A question starts
//! from the whole budget, and divides it among the parts of its answer. A part that runs out is
//! simulated or left open, and never holds up the others.

use std::cell::Cell;

/// The work of one question, in ticks. Two ticks take about a nanosecond in a release build.
const TICKS: u64 = 2_000_000_000;
/// The bytes that one attempt at an answer may hold.
const BYTES: u64 = 128 << 20;

/// A piece of work, whose value is its cost in ticks.
#[derive(Clone, Copy)]
pub(super) enum Work {
    /// Multiplying and adding one number of a row.
    Cell = 1,
    /// Following one transition of a chain.
    Transition = 3,
    /// Looking at one slot of a pool, or combining one figure with another.
    Figure = 50,
    /// Rolling one entry, or granting one card or item, in a simulation.
    Roll = 100,
    /// Going through one entry in one state, or linking two states.
    Visit = 200,
}

/// A question has no exact answer within its budget: it has too many cases, or one that no state can hold.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

/// The work that may still be done, and the memory that may still be taken. All who have a reference
/// to it spend from the same amounts.
pub(super) struct Budget {
    ticks: Cell<u64>,
    bytes: Cell<u64>,
}

impl Budget {
    pub(super) fn whole() -> Self {
        Self { ticks: Cell::new(TICKS), bytes: Cell::new(BYTES) }
    }

    /// Returns the budget of work that grows only with its input, and so needs no limit.
    pub(super) fn unlimited() -> Self {
        Self { ticks: Cell::new(u64::MAX), bytes: Cell::new(u64::MAX) }
    }

    /// Returns the budget of so much work.
    pub(super) fn of(work: Work, count: usize) -> Self {
        Self { ticks: Cell::new(work.times(count)), ..Self::whole() }
    }

    /// Returns the budget of one of so many `parts`. They are done one after another, so each may use
    /// all the memory.
    pub(super) fn part(&self, parts: usize) -> Self {
        Self { ticks: Cell::new(self.ticks.get() / parts.max(1) as u64), bytes: self.bytes.clone() }
    }

    /// Makes room for so much work at least, so that a small job is not starved by being one of many.
    pub(super) fn at_least(self, work: Work, count: usize) -> Self {
        self.ticks.set(self.ticks.get().max(work.times(count)));
        self
    }

    /// Returns how many pieces of this work are left.
    pub(super) fn left(&self, work: Work) -> usize {
        (self.ticks.get() / work as u64).try_into().unwrap_or(usize::MAX)
    }

    pub(super) fn spend(&self, work: Work, count: usize) -> Result<(), TooLarge> {
        take(&self.ticks, work.times(count))
    }

    /// Takes the memory of so many things of `size` bytes, until the attempt is over.
    pub(super) fn hold(&self, count: usize, size: usize) -> Result<(), TooLarge> {
        take(&self.bytes, (count as u64).saturating_mul(size as u64))
    }

    /// Fails unless there is room for so many things of `size` bytes, which are soon dropped.
    pub(super) fn check_room(&self, count: usize, size: usize) -> Result<(), TooLarge> {
        self.part(1).hold(count, size)
    }
}

impl Work {
    /// Returns the ticks of so many pieces.
    pub(super) fn times(self, count: usize) -> u64 {
        (self as u64).saturating_mul(count as u64)
    }
}

fn take(left: &Cell<u64>, amount: u64) -> Result<(), TooLarge> {
    left.set(left.get().checked_sub(amount).ok_or(TooLarge)?);
    Ok(())
}
