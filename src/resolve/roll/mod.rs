//! Rolling entries. The order of draws is frozen: see `docs/randomness.md`.

mod limited;
mod plain;
mod urn;

pub(super) use plain::SureDraws;
use plain::draw_plainly;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Booster, Choice, Entry, FixedPack, Limits, Payout, Tiers};
use super::loot::{Contents, PackRecord, Paid, ShortfallRecord, Won};
use super::{Context, Loot, ShortfallCause};
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::rng::RandomSource;
use crate::rng::sample::{below, by_weight};
use crate::spec::Pity;

/// Alias picks that may land on an entry that is out of the running, before a pass decides.
const QUICK_TRIES: usize = 8;
/// Draws that a booster's slot spends on avoiding a card that it has already given.
const TRIES_FOR_A_NEW_CARD: usize = 32;

/// Working space, kept in the loot so that warm rolls allocate nothing.
#[derive(Default)]
pub(super) struct Scratch {
    deck_pool: Vec<PrintingIx>,
    moved: urn::Moved,
    /// What the current `unique` entry has granted.
    taken: FxHashSet<limited::Thing>,
    /// How many of each thing the roll has granted, up to its `tallied`th grant.
    tally: FxHashMap<limited::Thing, u32>,
    /// The entries picked by each `unique` `oneOf` of the roll, by its serial number.
    picked: FxHashSet<(usize, usize)>,
}

pub(super) struct Roll<'a, 'c, R: ?Sized> {
    catalogue: &'a Catalogue,
    context: &'a Context<'c>,
    rng: &'a mut R,
    contents: &'a mut Contents,
    scratch: &'a mut Scratch,
    /// The top-level entry under way.
    entry: u32,
    tallied: usize,
    choices_begun: usize,
}

impl<'a, 'c, R: RandomSource + ?Sized> Roll<'a, 'c, R> {
    #[inline]
    pub(super) fn new(
        catalogue: &'a Catalogue,
        context: &'a Context<'c>,
        rng: &'a mut R,
        loot: &'a mut Loot,
    ) -> Self {
        let Loot { contents, scratch, .. } = loot;
        Self { catalogue, context, rng, contents, scratch, entry: 0, tallied: 0, choices_begun: 0 }
    }

    /// Rolls `entries` from position `first` on.
    #[inline(always)]
    pub(super) fn run_from(mut self, first: usize, entries: &[Entry]) {
        for (position, entry) in entries.iter().enumerate().skip(first) {
            self.entry = position as u32;
            self.run(entry);
        }
    }

    #[inline(always)]
    fn run(&mut self, entry: &Entry) {
        let Some(terms) = entry.terms(self.context) else { return };
        let mut pays = terms.chance.passes(self.rng);
        if let Some(pity) = terms.pity {
            pays = self.apply_pity(pity, pays);
        }
        if pays {
            let amount = terms.amount.draw(self.rng);
            self.pay(&entry.payout, amount);
        }
    }

    #[inline(never)]
    fn run_nested(&mut self, entry: &Entry) {
        self.run(entry);
    }

    /// Counts a roll whose chance `passed` or did not, and says whether the entry pays.
    #[inline(never)]
    fn apply_pity(&mut self, pity: &Pity, passed: bool) -> bool {
        let Some(lent) = self.context.pity else {
            if !passed {
                self.fall_short(ShortfallCause::NoPityCounters, 0, None);
            }
            return passed;
        };
        let mut counters = lent.take();
        let pays = counters.record(pity, passed);
        lent.set(counters);
        pays
    }

    // The usual kinds come before any other test, so that one jump tells them apart.
    #[inline(always)]
    fn pay(&mut self, payout: &Payout, amount: u64) {
        match payout {
            Payout::Cards { plain: Some(pool), .. } => {
                draw_plainly(pool, amount, self.entry, self.rng, self.contents)
            }
            Payout::Cards { .. } | Payout::DeckCards(..) => self.cards(payout, amount),
            Payout::Gold | Payout::Life | Payout::Shards if amount == 0 => {}
            Payout::Gold => match self.context.modifiers.gold(amount) {
                0 => {}
                gold => self.grant(Won::Gold(gold)),
            },
            Payout::Life => self.grant(Won::Life(amount)),
            Payout::Shards => self.grant(Won::Shards(amount)),
            _ if amount == 0 => {}
            Payout::Custom(name) => self.grant(Won::Custom(*name, amount)),
            Payout::Items(slots, limits) => {
                self.draw_limited(slots, Tiers::single(slots.len()), true, *limits, amount)
            }
            Payout::Pack(pack) => self.fixed_pack(pack),
            Payout::Boosters(boosters) => (0..amount).for_each(|_| {
                let booster = &boosters[below(self.rng, boosters.len() as u32) as usize];
                self.fill(booster);
            }),
            Payout::OneOf(choice) if choice.unique || choice.has_conditions => {
                self.pick_among_open(choice, amount)
            }
            Payout::OneOf(choice) => (0..amount).for_each(|_| {
                let picked = choice.picker.pick(self.rng);
                self.run_nested(&choice.entries[picked]);
            }),
            Payout::Group(entries) => {
                (0..amount).for_each(|_| entries.iter().for_each(|entry| self.run_nested(entry)));
            }
            Payout::Nothing => {}
            Payout::Barren(cause, why) => self.fall_short(*cause, amount, Some(*why)),
        }
    }

    fn cards(&mut self, payout: &Payout, amount: u64) {
        if amount == 0 {
            return;
        }
        let mut buffer = std::mem::take(&mut self.scratch.deck_pool);
        match payout.card_pool(self.context, self.catalogue, &mut buffer) {
            Some(Ok(pool)) if pool.limits == Limits::default() && pool.tiers.is_none() => {
                draw_plainly(pool.slots, amount, self.entry, self.rng, self.contents);
            }
            Some(Ok(pool)) => {
                self.draw_limited(pool.slots, pool.tiers(), pool.has_copies, pool.limits, amount);
            }
            Some(Err(none)) => self.fall_short(none.cause, amount, none.reason),
            None => {}
        }
        self.scratch.deck_pool = buffer;
    }

    #[inline(never)]
    fn fixed_pack(&mut self, pack: &FixedPack) {
        let start = self.contents.pack_cards.len();
        self.contents.pack_cards.extend(&pack.cards);
        let cards = start..start + pack.cards.len();
        let record = PackRecord { name: pack.name, set: None, cost: pack.cost, cards };
        self.grant_pack(record, if pack.is_deck { Won::Deck } else { Won::Pack });
    }

    #[inline(never)]
    fn fill(&mut self, booster: &Booster) {
        let cards = &mut self.contents.pack_cards;
        let start = cards.len();
        for slot in &booster.slots {
            let slot_start = cards.len();
            for given in 0..usize::from(slot.count) {
                let mut card = slot.cards[slot.picker.pick(self.rng)];
                for _ in 1..TRIES_FOR_A_NEW_CARD {
                    if given >= slot.cards.len() || !cards[slot_start..].contains(&card) {
                        break;
                    }
                    card = slot.cards[slot.picker.pick(self.rng)];
                }
                cards.push(card);
            }
        }
        let record = PackRecord {
            name: booster.name,
            set: booster.set,
            cost: None,
            cards: start..cards.len(),
        };
        self.grant_pack(record, Won::Pack);
    }

    /// Picks among the entries whose `when` holds and that a `unique` choice has not yet picked.
    #[inline(never)]
    fn pick_among_open(&mut self, choice: &Choice, amount: u64) {
        let (serial, context) = (self.choices_begun, self.context);
        self.choices_begun += 1;
        if serial == 0 {
            self.scratch.picked.clear();
        }
        for made in 0..amount {
            let is_picked = |position: usize| self.scratch.picked.contains(&(serial, position));
            let is_open = |position| choice.weight(position, context) > 0 && !is_picked(position);
            let open_weights = choice.weights(context).enumerate();
            let open_weights =
                open_weights.map(|(at, weight)| if is_picked(at) { 0 } else { weight });
            let quick =
                (0..QUICK_TRIES).map(|_| choice.picker.pick(self.rng)).find(|&at| is_open(at));
            let Some(position) = quick.or_else(|| by_weight(self.rng, open_weights)) else {
                // If nothing was ever open, the choice is passed over like any entry whose `when` fails.
                if made > 0 {
                    self.fall_short(ShortfallCause::Exhausted, amount - made, None);
                }
                break;
            };
            if choice.unique {
                self.scratch.picked.insert((serial, position));
            }
            self.run_nested(&choice.entries[position]);
        }
    }

    #[inline]
    fn grant(&mut self, won: Won) {
        self.contents.grants.push(Paid { entry: self.entry, won });
    }

    fn grant_pack(&mut self, record: PackRecord, won: fn(u32) -> Won) {
        self.grant(won(self.contents.packs.len() as u32));
        self.contents.packs.push(record);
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
