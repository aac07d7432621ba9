//! How much work each part of an analysis may do.
//!
//! Work is counted, not timed, so a figure is exact on every machine or on none. Each limit names
//! the unit in which it is counted.

use std::cell::Cell;

use crate::limits;

/// Walking one roll of a whole table: entries visited, and figures combined. A question about fewer
/// entries gets their share.
pub(super) const ONE_ROLL: u64 = 20_000_000;
/// Walking one roll with the names followed, which costs more for each step.
pub(super) const ONE_ROLL_WITH_NAMES: u64 = ONE_ROLL / 10;
/// Walking to all the states in which one roll of a table may start.
pub(super) const STARTING_STATES: u64 = 30_000_000;
/// Walking many rolls: for all their means, again for all their chances, and for each distribution.
pub(super) const MANY_ROLLS: u64 = 8_000_000;
/// Walking the rolls on the way to a goal.
pub(super) const WAIT: u64 = 10_000_000;
/// Walking the rolls to find the names that can be collected.
pub(super) const NAMES_TO_COLLECT: u64 = 5_000_000;
/// Pairs of totals that are multiplied out for one distribution.
pub(super) const CONVOLUTION: u64 = 4_000_000;
/// Counts of groups of cards that are gone through for one part of a pack.
pub(super) const PART_OF_A_PACK: u64 = 200_000;
/// Entries that one search for the variables' values tries.
pub(super) const REACH: u64 = 200_000;

/// Transitions followed to find a chain's long run.
pub(super) const LONG_RUN: u64 = 1_000_000_000;
/// Transitions followed to find the mean number of steps to a goal.
pub(super) const MEAN_PASSAGE: u64 = 2_000_000_000;
/// Transitions followed to find the greatest number of steps to a goal.
pub(super) const LONGEST_PASSAGE: u64 = 4_000_000_000;
/// Transitions made or added to while states are eliminated.
pub(super) const ELIMINATION: u64 = 20_000_000;
/// Cells worked out while a chain is stepped.
pub(super) const DENSE_STEPS: u64 = 1_500_000_000;
/// Transitions followed while a chain is stepped whose cells would be mostly empty.
pub(super) const SPARSE_STEPS: u64 = 4_000_000;

/// Entries visited and cards drawn, over all simulated single rolls.
pub(super) const SIMULATED_ROLLS: u64 = 2_000_000;
/// Entries visited and cards drawn, over all simulated runs of rolls.
pub(super) const SIMULATED_RUNS: u64 = 20 * limits::SIMULATED_RUN;
/// Entries visited and cards drawn, over all simulated players who wait for a goal.
pub(super) const SIMULATED_WAITS: u64 = 40_000_000;
/// Entries visited and cards drawn, after which one such player is stopped.
pub(super) const ONE_SIMULATED_WAIT: u64 = SIMULATED_WAITS / 40;
/// Entries visited and cards drawn to generate a sample of decks, and again to seek rare cards.
pub(super) const GENERATED_DECKS: u64 = 500_000;

/// The most pairs of a state and a total that are held while a chain is stepped.
pub(super) const MOST_STEPPED_CELLS: u64 = 1 << 24;
/// The most pairs of a state and a total that are held while a passage is solved.
pub(super) const MOST_PASSAGE_CELLS: u64 = 1 << 25;
/// The most transitions in a stride of several steps.
pub(super) const MOST_STRIDE_TRANSITIONS: usize = 2_000_000;
/// The most ways in which the swaps of a pack can begin.
pub(super) const MOST_SWAP_BEGINNINGS: usize = 256;

/// A question has too many cases to be answered exactly within its budget.
#[derive(Clone, Copy, Debug)]
pub(super) struct TooLarge;

/// The work that may still be done. All who have a reference to it spend from the same amount.
pub(super) struct Budget(Cell<u64>);

impl Budget {
    pub(super) fn new(work: u64) -> Self {
        Self(Cell::new(work))
    }

    pub(super) fn unlimited() -> Self {
        Self::new(u64::MAX)
    }

    pub(super) fn spend(&self, work: usize) -> Result<(), TooLarge> {
        self.0.set(self.0.get().checked_sub(work as u64).ok_or(TooLarge)?);
        Ok(())
    }
}
