//! Boosters and their slots, as the odds see them.

use crate::filter::PrintingIx;
use crate::resolve::entry::{Booster, BoosterPool};

impl Booster {
    /// Its number of cards.
    pub(super) fn size(&self) -> u64 {
        self.slots.iter().map(|slot| u64::from(slot.count)).sum()
    }
}

impl BoosterPool {
    /// Each card, with its chance to be the slot's first.
    pub(super) fn chances(&self) -> impl Iterator<Item = (PrintingIx, f64)> {
        let weights = self.weights.iter().map(|&weight| f64::from(weight));
        let total: f64 = weights.clone().sum();
        self.cards.iter().copied().zip(weights.map(move |weight| weight / total))
    }

    pub(super) fn is_even(&self) -> bool {
        self.weights.iter().all(|&weight| weight == self.weights[0])
    }
}
