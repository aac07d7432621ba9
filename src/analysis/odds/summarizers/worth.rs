//! What things are worth in gold.

use crate::analysis::odds::model::{Draw, Made};
use crate::analysis::odds::walk::Pack;
use crate::filter::Label;
use crate::resolve::booster::Booster;
use crate::resolve::entry::FixedPack;
use crate::resolve::pool::Prize;
use crate::resolve::{Grant, Prices, Resolver};

/// The prices of one pick of a draw.
#[derive(Default)]
pub(crate) struct PickPrices {
    pub(crate) mean: f64,
    pub(crate) highest: f64,
    /// Whether any two prizes differ in price.
    pub(crate) do_differ: bool,
}

/// Prices things in gold, whether they have been rolled or not.
#[derive(Clone, Copy)]
pub(crate) struct Appraiser<'a> {
    /// The game's own prices, if they stand in for the resolver's.
    pub(crate) own_prices: Option<&'a dyn Prices>,
    pub(crate) resolver: &'a Resolver,
}

impl Appraiser<'_> {
    fn ask(self, question: impl FnOnce(&dyn Prices) -> u64) -> f64 {
        question(self.own_prices.unwrap_or(&self.resolver.worth())) as f64
    }

    pub(crate) fn grant(self, grant: Grant<'_>) -> f64 {
        self.ask(|prices| prices.grant(grant, self.resolver))
    }

    pub(crate) fn prize(self, prize: Prize, variant: Option<Label>) -> f64 {
        prize.grant(variant, self.resolver.catalogue()).map_or(0.0, |grant| self.grant(grant))
    }

    pub(crate) fn of_draw(self, draw: &Draw) -> PickPrices {
        let mut prices = PickPrices::default();
        let mut first = None;
        for (prize, chance, class) in draw.granted() {
            let of_pick = &draw.yields[class];
            let price = |made: &Made| self.prize(prize, made.variant.map(|it| it.written));
            let mut mean = 0.0;
            for made in &of_pick.made {
                let price = price(made);
                mean += made.probability * made.copies.mean() * price;
                prices.highest = prices.highest.max(made.copies.most() as f64 * price);
            }
            prices.mean += chance * mean;
            prices.do_differ |= *first.get_or_insert(mean) != mean;
        }
        prices
    }

    pub(crate) fn pack(self, pack: Pack<'_>) -> f64 {
        match pack {
            Pack::Fixed(pack) => self.fixed_pack(pack),
            Pack::Booster(booster) => self.booster(booster),
        }
    }

    fn booster(self, booster: &Booster) -> f64 {
        let code = |set: u32| self.resolver.catalogue().sets[set as usize].code.as_str();
        self.ask(|prices| prices.pack(booster.set.map(code)))
    }

    fn fixed_pack(self, pack: &FixedPack) -> f64 {
        let cards = pack.cards.iter().map(|&card| self.resolver.catalogue().card_ref(card));
        if !pack.is_deck {
            return self.ask(|prices| prices.pack(None));
        }
        match pack.cost {
            Some(cost) => cost.into(),
            None => cards.map(|card| self.ask(|prices| prices.card(card))).sum(),
        }
    }
}
