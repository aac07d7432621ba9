//! What things are worth in gold.

use super::means::Total;
use super::{Figure, Odds};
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

impl<'a> Odds<'a> {
    /// The parts of its [`worth`](Self::worth) that are above 0: `gold`, `life`, `shards`, loose
    /// `cards`, `items` and `packs`, and then each custom reward by name.
    pub fn worth_by_kind(&self) -> Vec<(&'a str, Figure)> {
        let catalogue = self.study.table.resolver.catalogue();
        let mut kinds = Vec::new();
        let mut customs = Vec::new();
        for (&total, &worth) in self.means.iter().filter(|(_, worth)| worth.value() > 0.0) {
            match total {
                Total::WorthOf(measure) => kinds.push((measure.as_str(), worth)),
                Total::WorthOfCustom(name) => customs.push((catalogue.label(name), worth)),
                _ => {}
            }
        }
        customs.sort_by_key(|&(name, _)| name);
        kinds.extend(customs);
        kinds
    }

    pub(in crate::analysis) fn rarities_by_name(&self) -> Vec<(&'a str, Figure)> {
        self.rarities().into_iter().map(|(rarity, mean)| (rarity.as_str(), mean)).collect()
    }
}
