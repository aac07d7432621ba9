//! Rolling entries. The order of draws is frozen: see `docs/randomness.md`.

mod choice;
mod extras;
mod packs;
mod picks;
mod sure;
mod urn;

use rustc_hash::FxHashSet;
pub(super) use sure::Sure;
use sure::draw_plainly;

use super::compile::Cost;
use super::entry::{Choice, Entry, Payout};
use super::extras::Extras;
use super::loot::{Contents, Paid, ShortfallRecord, Won};
use super::pool::{Prize, Rules};
use super::terms::Moment;
use super::{Context, Resolver, RewardTable, ShortfallCause};
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// Alias picks that may land on what is out of the running, before a pass decides.
const QUICK_TRIES: usize = 8;

/// Working space, kept in the loot so that warm rolls allocate nothing.
#[derive(Default)]
pub(super) struct Scratch {
    deck_pool: Vec<PrintingIx>,
    /// Boxed, since each entry's picks move one out and back.
    #[expect(clippy::vec_box)]
    picks: Vec<Box<picks::PickSpace>>,
    /// Up to the roll's `tallied`th grant.
    tally: picks::Tally,
    /// What the formulas of a `set` came to.
    results: Vec<i64>,
    /// The entries picked by each `unique` `oneOf` of the roll, by its serial number.
    picked: FxHashSet<(usize, usize)>,
}

pub(super) struct Roll<'a, 'c, R: ?Sized> {
    resolver: &'a Resolver,
    catalogue: &'a Catalogue,
    context: &'a Context<'c>,
    /// Empty if the table has no formula.
    values: &'a mut [i64],
    rng: &'a mut R,
    contents: &'a mut Contents,
    scratch: &'a mut Scratch,
    /// The top-level entry under way.
    entry: u32,
    tallied: usize,
    choices_begun: usize,
    distinct: Option<picks::Distinct>,
    /// What the amounts from formulas can have cost so far.
    spent: Cost,
}

impl<'a, 'c, R: RandomSource + ?Sized> Roll<'a, 'c, R> {
    #[inline(always)]
    pub(super) fn new(
        table: &'a RewardTable,
        context: &'a Context<'c>,
        values: &'a mut [i64],
        rng: &'a mut R,
        contents: &'a mut Contents,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            resolver: &table.resolver,
            catalogue: &table.catalogue,
            context,
            values,
            rng,
            contents,
            scratch,
            entry: 0,
            tallied: 0,
            choices_begun: 0,
            distinct: None,
            spent: Cost::default(),
        }
    }

    /// Rolls `entries` from position `first` on.
    #[inline(always)]
    pub(super) fn run_from(mut self, first: usize, entries: &[Entry]) {
        for (position, entry) in entries.iter().enumerate().skip(first) {
            self.entry = position as u32;
            self.run(entry);
        }
    }

    /// Says whether the entry passed.
    #[inline(always)]
    fn run(&mut self, entry: &Entry) -> bool {
        if let Some(extras) = &entry.extras {
            return self.run_nested_with_extras(entry, extras);
        }
        let terms = entry.plain_terms(self.context);
        if !terms.chance.passes(self.rng) {
            return false;
        }
        let amount = terms.amount.draw(self.rng);
        self.pay(&entry.payout, amount);
        true
    }

    #[inline(never)]
    fn run_nested(&mut self, entry: &Entry) -> bool {
        self.run(entry)
    }

    fn run_all(&mut self, entries: &[Entry]) {
        for entry in entries {
            self.run_nested(entry);
        }
    }

    #[inline(never)]
    fn run_nested_with_extras(&mut self, entry: &Entry, extras: &Extras) -> bool {
        self.run_with_extras(entry, extras)
    }

    // Its entries nearly always have extras, so those are rolled without a call.
    #[inline(always)]
    fn run_first(&mut self, entries: &[Entry]) {
        for entry in entries {
            let has_passed = match &entry.extras {
                Some(extras) => self.run_with_extras(entry, extras),
                None => self.run_nested(entry),
            };
            if has_passed {
                return;
            }
        }
    }

    #[inline(never)]
    fn pay_nested(&mut self, payout: &Payout, amount: u64) {
        self.pay(payout, amount);
    }

    #[inline]
    fn moment(&self) -> Moment<'_> {
        Moment { context: self.context, values: self.values }
    }

    // The usual kinds come before any other test, so that one jump tells them apart.
    #[inline(always)]
    fn pay(&mut self, payout: &Payout, amount: u64) {
        match payout {
            Payout::Cards { plain: Some(pool), .. } if self.distinct.is_none() => {
                draw_plainly(pool, amount, self.entry, self.rng, self.contents)
            }
            Payout::Cards { rules, .. } | Payout::DeckCards(_, rules) => {
                self.cards(payout, rules, amount)
            }
            Payout::Gold | Payout::Life | Payout::Shards if amount == 0 => {}
            Payout::Gold => match self.context.modifiers.gold(amount) {
                0 => {}
                gold => self.grant(Won::Gold(gold)),
            },
            Payout::Life => self.grant(Won::Life(amount)),
            Payout::Shards => self.grant(Won::Shards(amount)),
            _ if amount == 0 => {}
            Payout::Custom(name) => self.grant(Won::Custom(*name, amount)),
            Payout::Items(source, rules) => {
                self.items(payout, &source.pools[0].slots, rules, amount)
            }
            Payout::Pack(pack) => self.fixed_pack(pack),
            Payout::Boosters(boosters) => (0..amount).for_each(|_| {
                let booster = &boosters[below(self.rng, boosters.len() as u32) as usize];
                self.booster(booster);
            }),
            Payout::OneOf(choice) => self.one_of(choice, amount),
            Payout::FirstOf(entries) => {
                for _ in 0..amount {
                    self.run_first(entries);
                }
            }
            Payout::Group(entries) => (0..amount).for_each(|_| self.run_all(entries)),
            Payout::Nothing => {}
            Payout::Barren(cause, why) => self.fall_short(*cause, amount, Some(*why)),
        }
    }

    fn cards(&mut self, payout: &Payout, rules: &Rules, amount: u64) {
        if amount == 0 {
            return;
        }
        if self.distinct.is_some() {
            return self.pick_by_rules(payout, rules, amount);
        }
        let buffer = &mut self.scratch.deck_pool;
        if rules.is_plain {
            if let Some(cards) = payout.plain_cards(self.context, self.catalogue, buffer) {
                return draw_plainly(cards, amount, self.entry, self.rng, self.contents);
            }
        } else if let Some((cards, picker)) = payout.lone_run(self.context.colors, self.values) {
            let Some(picker) = picker else {
                return draw_plainly(cards, amount, self.entry, self.rng, self.contents);
            };
            for _ in 0..amount {
                let card = cards[picker.pick(self.rng)];
                self.grant(Won::Card(card));
            }
            return;
        }
        self.pick_by_rules(payout, rules, amount);
    }

    #[inline]
    fn items(&mut self, payout: &Payout, slots: &[Prize], rules: &Rules, amount: u64) {
        if !rules.is_plain || self.distinct.is_some() || slots.is_empty() {
            return self.pick_by_rules(payout, rules, amount);
        }
        for _ in 0..amount {
            let prize = slots[below(self.rng, slots.len() as u32) as usize];
            self.give(prize, rules);
        }
    }

    #[inline(always)]
    fn one_of(&mut self, choice: &Choice, amount: u64) {
        match &choice.weights.picker {
            Some(picker) if !choice.unique && !choice.has_conditions => {
                for _ in 0..amount {
                    let picked = picker.pick(self.rng);
                    self.run_nested(&choice.entries[picked]);
                }
            }
            _ => self.pick_among_open(choice, amount),
        }
    }

    #[inline(always)]
    fn grant(&mut self, won: Won) {
        self.contents.grants.push(Paid { entry: self.entry, won, variant: None });
    }

    fn fall_short(&mut self, cause: ShortfallCause, missing: u64, reason: Option<Label>) {
        self.contents.shortfalls.push(ShortfallRecord {
            entry: self.entry,
            cause,
            missing,
            reason,
        });
    }
}
