//! What things are worth in gold.

use crate::player::Prices;
use crate::resolve::entry::{Booster, FixedPack};
use crate::resolve::{Grant, Resolver};

/// Prices things in gold, whether they have been rolled or not.
#[derive(Clone, Copy)]
pub(super) struct Appraiser<'a> {
    pub(super) prices: &'a dyn Prices,
    pub(super) resolver: &'a Resolver,
}

impl Appraiser<'_> {
    pub(super) fn grant(self, grant: Grant<'_>) -> f64 {
        self.prices.grant(grant, self.resolver) as f64
    }

    pub(super) fn booster(self, booster: &Booster) -> f64 {
        let code = |set: u32| self.resolver.catalogue().sets[set as usize].code.as_str();
        self.prices.pack(booster.set.map(code)) as f64
    }

    pub(super) fn fixed_pack(self, pack: &FixedPack) -> f64 {
        let cards = pack.cards.iter().map(|&card| self.resolver.catalogue().card_ref(card));
        if !pack.is_deck {
            return self.prices.pack(None) as f64;
        }
        match pack.cost {
            Some(cost) => cost.into(),
            None => cards.map(|card| self.prices.card(card) as f64).sum(),
        }
    }
}
