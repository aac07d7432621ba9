//! The means of what a roll gives.
//!
//! Means add up however their parts depend on one another. So each total is kept apart, down to the
//! worth of each kind of grant, and only a total to which a dependent part adds is simulated. A rare
//! heap of gold is then counted exactly, though the cards beside it are sampled.

use std::collections::BTreeMap;

use super::draw::{Draw, Method, Prize};
use super::estimate::Estimate;
use super::model::Model;
use super::walk::Summarizer;
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::cards::Rarity;
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::resolve::Grant;
use crate::resolve::entry::{Amount, Booster, BoosterPool, FixedPack, Payout};

/// Something that adds up over a roll's grants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Total {
    Of(Measure),
    CardsOf(Rarity),
    Custom(Label),
    /// That of cards is of the loose ones, since a pack has its own price.
    WorthOf(Measure),
    WorthOfCustom(Label),
}

/// Every total that can come.
pub(super) type Totals = BTreeMap<Total, Estimate>;

pub(super) struct Means<'a>(pub(super) Appraiser<'a>);

impl Summarizer for Means<'_> {
    type Summary = Totals;

    fn nothing(&self) -> Totals {
        Totals::new()
    }

    fn leaf(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Totals {
        let drawn = Estimate::exact(amount.mean(), amount.most as f64);
        match payout {
            Payout::Gold => {
                let modifiers = model.context.modifiers;
                let most = modifiers.gold(amount.most) as f64;
                let gold = Estimate::exact(amount.mean_gold(modifiers), most);
                self.points(Measure::Gold, gold, Grant::Gold(1))
            }
            Payout::Life => self.points(Measure::Life, drawn, Grant::Life(1)),
            Payout::Shards => self.points(Measure::Shards, drawn, Grant::Shards(1)),
            Payout::Custom(name) => {
                let one = Grant::Custom { name: model.catalogue.label(*name), amount: 1 };
                let worth = drawn.times(self.0.grant(one));
                totals([(Total::Custom(*name), drawn), (Total::WorthOfCustom(*name), worth)])
            }
            Payout::Pack(pack) => self.fixed_pack(pack, model.catalogue),
            Payout::Boosters(boosters) => {
                let share = 1.0 / boosters.len() as f64;
                let each = boosters.iter().map(|it| (self.booster(it, model.catalogue), share));
                self.repeat(self.or(each), amount)
            }
            _ => match model.draw(payout, amount) {
                Some(draw) => self.draw(&draw, amount, model.catalogue),
                None => Totals::new(),
            },
        }
    }

    fn and(&self, mut first: Totals, second: Totals) -> Totals {
        for (total, estimate) in second {
            first.entry(total).or_default().add(estimate);
        }
        first
    }

    fn or(&self, options: impl Iterator<Item = (Totals, f64)>) -> Totals {
        let mut mixed = Totals::new();
        for (option, share) in options {
            for (total, estimate) in option {
                mixed.entry(total).or_default().mix_in(estimate, share);
            }
        }
        mixed
    }

    fn repeat(&self, mut one: Totals, amount: Amount) -> Totals {
        for estimate in one.values_mut() {
            *estimate = estimate.repeated(amount.mean(), amount.most as f64);
        }
        one
    }

    fn mark_dependent(&self, summary: &mut Totals) {
        summary.values_mut().for_each(Estimate::mark_dependent);
    }
}

impl Means<'_> {
    fn points(&self, measure: Measure, amount: Estimate, one: Grant<'_>) -> Totals {
        let worth = amount.times(self.0.grant(one));
        totals([(Total::Of(measure), amount), (Total::WorthOf(measure), worth)])
    }

    fn draw(&self, draw: &Draw, amount: Amount, catalogue: &Catalogue) -> Totals {
        let mut measure = Measure::Items;
        let mut rarities = [0.0; Rarity::COUNT];
        let mut mean_price = 0.0;
        let mut highest_price: f64 = 0.0;
        for &(prize, chance) in &draw.prizes {
            let price = match prize {
                Prize::Card(printing) => {
                    measure = Measure::Cards;
                    rarities[catalogue.printing(printing).rarity as usize] += chance;
                    self.0.grant(Grant::Card(catalogue.card_ref(printing)))
                }
                Prize::Item(name) => self.0.grant(Grant::Item(catalogue.label(name))),
                Prize::UnknownItem { .. } => 0.0,
            };
            mean_price += chance * price;
            highest_price = highest_price.max(price);
        }

        let mut one = rarity_totals(rarities);
        one.extend(totals([(Total::WorthOf(measure), Estimate::exact(mean_price, highest_price))]));
        if draw.method == Method::Dependent {
            self.mark_dependent(&mut one);
        }
        let mut grants = Estimate::exact(draw.count.success, 1.0);
        if draw.count.is_dependent {
            grants.mark_dependent();
        }
        one.insert(Total::Of(measure), grants);

        let mean_picks = amount.capped_mean(draw.count.most_picks);
        let most_picks = amount.most.min(draw.count.most_picks) as f64;
        for estimate in one.values_mut() {
            *estimate = estimate.repeated(mean_picks, most_picks);
        }
        one
    }

    fn fixed_pack(&self, pack: &FixedPack, catalogue: &Catalogue) -> Totals {
        let mut all = unopened(self.0.fixed_pack(pack));
        for &card in &pack.cards {
            for total in [Total::Of(Measure::Cards), rarity_total(card, catalogue)] {
                all.entry(total).or_default().add(Estimate::certain(1.0));
            }
        }
        all
    }

    fn booster(&self, booster: &Booster, catalogue: &Catalogue) -> Totals {
        let mut all = unopened(self.0.booster(booster));
        for slot in &booster.slots {
            all = self.and(all, self.booster_slot(slot, catalogue));
        }
        all
    }

    fn booster_slot(&self, slot: &BoosterPool, catalogue: &Catalogue) -> Totals {
        if slot.count == 0 {
            return Totals::new();
        }
        let mut rarities = [0.0; Rarity::COUNT];
        for (card, chance) in slot.chances() {
            rarities[catalogue.printing(card).rarity as usize] += chance;
        }
        let mut one = rarity_totals(rarities);
        // A slot avoids repeats, which shifts the rarities only if its cards differ in weight.
        if slot.count > 1 && !slot.is_even() && one.len() > 1 {
            self.mark_dependent(&mut one);
        }
        one.insert(Total::Of(Measure::Cards), Estimate::certain(1.0));
        self.repeat(one, Amount { least: slot.count.into(), most: slot.count.into() })
    }
}

/// The worth of everything among `means`.
pub(super) fn worth(means: &BTreeMap<Total, Figure>) -> Figure {
    let is_worth = |total: &Total| matches!(total, Total::WorthOf(_) | Total::WorthOfCustom(_));
    means.iter().filter(|(total, _)| is_worth(total)).map(|(_, &mean)| mean).sum()
}

/// Leaves out those that are never above 0.
fn totals(parts: impl IntoIterator<Item = (Total, Estimate)>) -> Totals {
    parts.into_iter().filter(|(_, estimate)| estimate.figure.value() > 0.0).collect()
}

/// Of one card, from the chance of each rarity.
fn rarity_totals(chances: [f64; Rarity::COUNT]) -> Totals {
    let each = Rarity::ALL.iter().zip(chances);
    totals(each.map(|(&rarity, chance)| (Total::CardsOf(rarity), Estimate::exact(chance, 1.0))))
}

pub(super) fn rarity_total(card: PrintingIx, catalogue: &Catalogue) -> Total {
    Total::CardsOf(catalogue.printing(card).rarity)
}

fn unopened(worth: f64) -> Totals {
    totals([
        (Total::Of(Measure::Packs), Estimate::certain(1.0)),
        (Total::WorthOf(Measure::Packs), Estimate::certain(worth)),
    ])
}
