//! What things are worth in gold.

use super::draw::{Draw, Prize};
use super::means::Total;
use super::walk::Pack;
use super::{Figure, Odds};
use crate::filter::Label;
use crate::resolve::booster::Booster;
use crate::resolve::entry::FixedPack;
use crate::resolve::{Grant, Prices, Resolver};

/// The prices of one pick of a draw.
#[derive(Default)]
pub(super) struct PickPrices {
    pub(super) mean: f64,
    pub(super) highest: f64,
    /// Whether any two prizes differ in price.
    pub(super) do_differ: bool,
}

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

    pub(super) fn prize(self, prize: Prize, variant: Option<Label>) -> f64 {
        prize.grant(variant, self.resolver.catalogue()).map_or(0.0, |grant| self.grant(grant))
    }

    pub(super) fn of_draw(self, draw: &Draw) -> PickPrices {
        let mut prices = PickPrices::default();
        let mut first = None;
        for &(prize, chance) in &draw.prizes {
            let plain = self.prize(prize, None);
            let mut mean = plain;
            prices.highest = prices.highest.max(plain);
            for &(variant, share) in &draw.variants {
                let price = self.prize(prize, Some(variant));
                mean += share * (price - plain);
                prices.highest = prices.highest.max(price);
            }
            prices.mean += chance * mean;
            prices.do_differ |= *first.get_or_insert(mean) != mean;
        }
        prices
    }

    pub(super) fn pack(self, pack: Pack<'_>) -> f64 {
        match pack {
            Pack::Fixed(pack) => self.fixed_pack(pack),
            Pack::Booster(booster) => self.booster(booster),
        }
    }

    fn booster(self, booster: &Booster) -> f64 {
        let code = |set: u32| self.resolver.catalogue().sets[set as usize].code.as_str();
        self.prices.pack(booster.set.map(code)) as f64
    }

    fn fixed_pack(self, pack: &FixedPack) -> f64 {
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
}
