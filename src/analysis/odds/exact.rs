//! Working out an entry's outlook from its compiled form.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Measure;
use super::amount::Amount;
use super::model::{Draw, Model};
use super::outlook::{Event, Outlook, Total};
use super::worth::Appraiser;
use crate::filter::PrintingIx;
use crate::resolve::Grant;
use crate::resolve::entry::{
    Booster, BoosterPool, Choice, Entry, FixedPack, ItemSlot, Limits, Payout,
};

/// Up to this share of a sheet, a slot's redraws fail to avoid a repeat under once in 10^12.
const SHARE_WITHOUT_REPEATS: f64 = 0.42;

pub(super) struct Evaluator<'a> {
    model: &'a Model<'a>,
    appraiser: Appraiser<'a>,
    /// By the address of a shared table's entries, and whether they may run twice in a roll.
    groups: FxHashMap<(*const Entry, bool), Outlook>,
}

impl<'a> Evaluator<'a> {
    pub(super) fn new(model: &'a Model<'a>, appraiser: Appraiser<'a>) -> Self {
        Self { model, appraiser, groups: FxHashMap::default() }
    }

    /// `repeats` says whether the entry may run more than once in a roll.
    pub(super) fn entry(&mut self, entry: &Entry, repeats: bool) -> Outlook {
        let rate = self.model.pass_rate(entry);
        let mut outlook = Outlook::default();
        if rate > 0.0 {
            outlook = self.once_passed(entry, repeats).scaled(rate, |chance| chance * rate);
            outlook.needs_simulation |= self.model.is_entangled(entry, repeats);
        }
        outlook.add_mean(Total::Effort, 1.0);
        outlook
    }

    fn once_passed(&mut self, entry: &Entry, repeats: bool) -> Outlook {
        let amount = Amount::of(entry, self.model.context);
        let repeats = repeats || amount.most > 1;
        match &entry.payout {
            Payout::OneOf(choice) => repeated(self.pick(choice, amount, repeats), amount),
            Payout::Group(entries) => repeated(self.group(entries, repeats), amount),
            payout => self.leaf(payout, amount),
        }
    }

    fn pick(&mut self, choice: &Choice, amount: Amount, repeats: bool) -> Outlook {
        let mut pick =
            Outlook { needs_simulation: choice.unique && amount.most > 1, ..Outlook::default() };
        for (entry, share) in self.model.options(choice) {
            pick.or(&self.entry(entry, repeats), share);
        }
        pick
    }

    fn group(&mut self, entries: &Arc<[Entry]>, repeats: bool) -> Outlook {
        let key = (entries.as_ptr(), repeats);
        if let Some(known) = self.groups.get(&key) {
            return known.clone();
        }
        let mut all = Outlook::default();
        for entry in entries.iter() {
            all.and(&self.entry(entry, repeats));
        }
        if Arc::strong_count(entries) > 1 {
            self.groups.insert(key, all.clone());
        }
        all
    }

    fn leaf(&self, payout: &Payout, amount: Amount) -> Outlook {
        let modifiers = self.model.context.modifiers;
        let pays = amount.share_where(|amount| amount > 0);
        let points = |total, pays, mean: f64, one: Grant<'_>| {
            let mut outlook = Outlook::default();
            outlook.add_chance(Event::AnyGrant, pays);
            outlook.add_mean(total, mean);
            outlook.add_mean(Total::Worth, mean * self.appraiser.grant(one));
            outlook
        };
        match payout {
            Payout::Gold => {
                let pays = amount.share_where(|drawn| modifiers.gold(drawn) > 0);
                points(Total::Of(Measure::Gold), pays, amount.mean_gold(modifiers), Grant::Gold(1))
            }
            Payout::Life => points(Total::Of(Measure::Life), pays, amount.mean(), Grant::Life(1)),
            Payout::Shards => {
                points(Total::Of(Measure::Shards), pays, amount.mean(), Grant::Shards(1))
            }
            Payout::Custom(name) => {
                let one = Grant::Custom { name: self.model.catalogue.label(*name), amount: 1 };
                points(Total::Custom(*name), pays, amount.mean(), one)
            }
            Payout::Items(slots, limits) => self.items(slots, *limits, amount),
            Payout::Pack(pack) => self.fixed_pack(pack),
            Payout::Boosters(boosters) => {
                let mut one = Outlook::default();
                boosters.iter().for_each(|booster| {
                    one.or(&self.booster(booster), 1.0 / boosters.len() as f64)
                });
                repeated(one, amount)
            }
            _ => self.model.draw(payout).map(|draw| self.cards(&draw, amount)).unwrap_or_default(),
        }
    }

    fn cards(&self, draw: &Draw, amount: Amount) -> Outlook {
        let mut one = Outlook::default();
        one.cards.reserve(draw.slots.len());
        for &(slot, chance) in &draw.slots {
            one.add_mean(
                Total::Worth,
                chance * self.appraiser.grant(Grant::Card(self.model.catalogue.card_ref(slot))),
            );
            self.count_card(&mut one, slot, chance);
        }
        let is_uniform = draw.tiers == 1 && one.cards.len() == draw.slots.len();
        one.add_chance(Event::AnyGrant, f64::from(!draw.slots.is_empty()));
        drawn(one, amount, draw.limits, is_uniform.then_some(draw.slots.len()))
    }

    fn items(&self, slots: &[ItemSlot], limits: Limits, amount: Amount) -> Outlook {
        let (mut one, chance) = (Outlook::default(), 1.0 / slots.len() as f64);
        for slot in slots.iter().filter(|slot| slot.fault.is_none()) {
            one.add_chance(Event::Item(slot.name), chance);
            one.add_mean(Total::Of(Measure::Items), chance);
            one.add_mean(
                Total::Worth,
                chance * self.appraiser.grant(Grant::Item(self.model.catalogue.label(slot.name))),
            );
        }
        let is_uniform = one.chances.len() == slots.len();
        let known = slots.iter().filter(|slot| slot.fault.is_none()).count();
        one.add_chance(Event::AnyGrant, known as f64 / slots.len() as f64);
        drawn(one, amount, limits, is_uniform.then_some(slots.len()))
    }

    fn fixed_pack(&self, pack: &FixedPack) -> Outlook {
        let mut outlook = self.unopened(self.appraiser.fixed_pack(pack));
        pack.cards.iter().for_each(|&card| self.count_card(&mut outlook, card, 1.0));
        outlook.cards.values_mut().for_each(|card| card.chance = 1.0);
        outlook
    }

    fn booster(&self, booster: &Booster) -> Outlook {
        let mut outlook = self.unopened(self.appraiser.booster(booster));
        booster.slots.iter().for_each(|slot| outlook.and(&self.booster_slot(slot)));
        outlook
    }

    fn booster_slot(&self, slot: &BoosterPool) -> Outlook {
        let (count, size) = (f64::from(slot.count), slot.cards.len() as f64);
        let total: f64 = slot.weights.iter().copied().map(f64::from).sum();
        let mut outlook = Outlook::default();
        for (&card, &weight) in slot.cards.iter().zip(&slot.weights) {
            self.count_card(&mut outlook, card, f64::from(weight) / total);
        }
        if slot.count <= 1 || slot.cards.len() == 1 {
            return outlook.scaled(count, |chance| chance * count.min(1.0));
        }
        let is_even = slot.weights.iter().all(|&weight| weight == slot.weights[0]);
        outlook.needs_simulation = !is_even || count - 1.0 > size * SHARE_WITHOUT_REPEATS;
        // Hypergeometric, since a card may be on the sheet in several printings.
        let all_miss = |own: f64| {
            (0..slot.count)
                .map(f64::from)
                .map(|at| (1.0 - own / (size - at).max(1.0)).max(0.0))
                .product::<f64>()
        };
        outlook.scaled(count, |chance| 1.0 - all_miss(chance * size))
    }

    fn unopened(&self, worth: f64) -> Outlook {
        let mut outlook = Outlook::default();
        outlook.add_chance(Event::AnyGrant, 1.0);
        outlook.add_mean(Total::Of(Measure::Packs), 1.0);
        outlook.add_mean(Total::Worth, worth);
        outlook
    }

    fn count_card(&self, outlook: &mut Outlook, printing: PrintingIx, copies: f64) {
        let record = self.model.catalogue.printing(printing);
        outlook.add_card(record.card, printing, copies);
        for total in [Total::Of(Measure::Cards), Total::CardsOf(record.rarity), Total::Effort] {
            outlook.add_mean(total, copies);
        }
    }
}

/// `one`, independently, as many times as the amount.
fn repeated(one: Outlook, amount: Amount) -> Outlook {
    one.scaled(amount.mean(), |chance| amount.any_success(chance))
}

/// An amount of draws from a pool. `even_size` is its size if all in it are equally likely.
fn drawn(mut one: Outlook, amount: Amount, limits: Limits, even_size: Option<usize>) -> Outlook {
    let avoids_repeats = limits.unique && amount.most > 1;
    match even_size {
        Some(size) if avoids_repeats && limits.max_owned.is_none() => {
            let draws = amount.capped_mean(size as u64);
            let mut all = one.scaled(draws, |chance| chance * draws);
            all.chances.insert(Event::AnyGrant, amount.any_success(1.0));
            all
        }
        _ => {
            one.needs_simulation =
                !one.chances.is_empty() && (avoids_repeats || limits.max_owned.is_some());
            repeated(one, amount)
        }
    }
}
