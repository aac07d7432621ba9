//! Rolling entries. The order of draws is frozen: see `docs/randomness.md`.

mod choice;
mod extras;
mod list;
mod makeup;
mod packs;
mod picks;
mod urn;

pub(super) use list::List;
use rustc_hash::{FxHashMap, FxHashSet};

use super::compile::Cost;
use super::entry::{Entry, Payout};
use super::extras::Extras;
use super::loot::{Contents, Paid, ShortfallRecord, Won};
use super::pool::{Name, Slot};
use super::terms::Moment;
use super::{Context, Holdings, Memory, Newcomer, PlayerTable, Resolver, ShortfallCause};
use crate::filter::{Catalogue, Label};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// Alias picks that may land on what is out of the running, before a pass decides.
const QUICK_TRIES: usize = 8;

/// Is told the position of a table's entry, the values of the variables, and the player's memory.
pub(crate) type Watch<'w> = &'w mut dyn FnMut(usize, &[i64], &Memory);

/// Working space, kept in the loot so that warm rolls allocate nothing.
#[derive(Default)]
pub(super) struct Scratch {
    deck_pool: Vec<Slot>,
    /// The spaces for picks are boxed, since each entry that uses one moves it out and back.
    #[expect(clippy::vec_box)]
    picks: Vec<Box<picks::PickSpace>>,
    /// The roll's grants by name, which are counted only once a rule asks for them.
    granted: FxHashMap<Name, picks::Granted>,
    /// What the formulas of a `set` or a `let` came to.
    results: Vec<i64>,
    /// The slots that a `let` or an owner has taken over, each with what it held before.
    shadowed: Vec<(usize, i64)>,
    /// The keys of the numbers that one item has so far.
    number_keys: FxHashSet<Label>,
    /// Under `distinct`, the last position of each name among the parts of an owner.
    last_parts: FxHashMap<(u32, Label), usize>,
    /// The entries picked by each `unique` `oneOf` of the roll, by its serial number.
    picked: FxHashSet<(usize, usize)>,
    /// The steps that parts have been allowed in all rolls with this space.
    pub(super) steps_in_parts: u64,
}

impl Scratch {
    /// The slots that all rolls with this space have looked at and not given.
    pub(super) fn slots_passed_over(&self) -> u64 {
        self.picks.iter().map(|space| space.urn.passed_over).sum()
    }
}

/// The outermost entry under way, and the unit of its amount.
#[derive(Clone, Copy)]
struct Turn {
    entry: u32,
    unit: u32,
    /// What the next entry that pays adds to `unit` for each of its own: 1 if it is the outermost, and
    /// otherwise 0.
    step: u32,
}

impl Turn {
    #[inline]
    fn first_of(entry: usize) -> Self {
        Self { entry: entry as u32, unit: 0, step: 1 }
    }
}

pub(super) struct Roll<'a, 'c, R: ?Sized> {
    resolver: &'a Resolver,
    catalogue: &'a Catalogue,
    context: &'a Context<'a>,
    /// A table that neither remembers nor reads the player is rolled without one.
    player: Option<&'a mut (dyn Holdings + 'c)>,
    /// The value of each variable, by slot. Only those that the table uses are up to date.
    values: &'a mut [i64],
    rng: &'a mut R,
    contents: &'a mut Contents,
    scratch: &'a mut Scratch,
    turn: Turn,
    /// The makeups of the entries around the one under way.
    around: Option<&'a makeup::Layer<'a>>,
    /// The position among the rolled items of the one whose parts are under way.
    owner: Option<u32>,
    /// How many grants are counted in the scratch space. Until the first count, it holds an earlier roll's.
    grants_counted: Option<usize>,
    choices_begun: usize,
    distinct: Option<picks::Distinct>,
    /// What the amounts that compiling could not count can have cost so far.
    spent: Cost,
    /// What the makeups of entries around the picks have cost so far.
    spent_on_makeups: Cost,
    /// What compiling has counted for the whole table.
    counted: &'a Cost,
}

impl<'a, 'c, R: RandomSource + ?Sized> Roll<'a, 'c, R> {
    #[inline(always)]
    pub(super) fn new(
        table: &'a PlayerTable,
        player: Option<&'a mut (dyn Holdings + 'c)>,
        context: &'a Context<'a>,
        values: &'a mut [i64],
        rng: &'a mut R,
        contents: &'a mut Contents,
        scratch: &'a mut Scratch,
    ) -> Self {
        Self {
            resolver: &table.resolver,
            catalogue: &table.catalogue,
            context,
            player,
            values,
            rng,
            contents,
            scratch,
            turn: Turn::first_of(0),
            around: None,
            owner: None,
            spent_on_makeups: Cost::default(),
            grants_counted: None,
            choices_begun: 0,
            distinct: None,
            spent: Cost::default(),
            counted: &table.cost,
        }
    }

    /// Rolls the entries of a table.
    #[inline(always)]
    pub(super) fn run_table(mut self, entries: &[Entry]) {
        for (position, entry) in entries.iter().enumerate() {
            self.turn = Turn::first_of(position);
            self.run(entry);
        }
    }

    /// Rolls the entries of a table, and shows `watch` each one with the variables and the memory
    /// that it meets.
    pub(super) fn run_watched(mut self, entries: &[Entry], watch: Watch<'_>) {
        for (position, entry) in entries.iter().enumerate() {
            self.turn = Turn::first_of(position);
            let player = self.player.as_deref().unwrap_or(Newcomer::unchanging());
            watch(position, self.values, player.memory());
            self.run_nested(entry);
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
        let mut amount = terms.amount.draw(self.rng);
        if amount > entry.counted_amount.into() {
            amount = self.afford_excess(entry, amount);
        }
        self.pay(&entry.payout, amount);
        true
    }

    /// Cuts an amount that is more than compiling has counted to what the roll can still give.
    #[cold]
    fn afford_excess(&mut self, entry: &Entry, amount: u64) -> u64 {
        let counted = u64::from(entry.counted_amount);
        let most = entry.site.unit_cost.most_units_after(self.spent.and(*self.counted));
        counted + self.afford(entry, amount - counted, most, false)
    }

    /// Cuts `amount` to the `most` that the limits leave room for, and counts the cost of the rest.
    #[inline(never)]
    fn afford(&mut self, entry: &Entry, amount: u64, most: u64, is_cut: bool) -> u64 {
        let afforded = amount.min(most);
        self.spent = self.spent.and(entry.site.unit_cost.times(afforded));
        if self.owner.is_some() {
            self.scratch.steps_in_parts += entry.site.unit_cost.times(afforded).step_count();
        }
        if is_cut || afforded < amount {
            self.fall_short(ShortfallCause::OverLimit, amount - afforded, None);
        }
        afforded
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

    // The entries of a `firstOf` nearly always have extras, so those are rolled without a call.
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

    #[inline(always)]
    fn pay(&mut self, payout: &Payout, amount: u64) {
        if amount == 0 {
            return;
        }
        match payout {
            Payout::Picks(picks) => self.pick(picks, amount),
            Payout::Gold => self.grant_gold(amount),
            Payout::Life => self.grant(Won::Life(amount)),
            Payout::Shards => self.grant(Won::Shards(amount)),
            Payout::Custom(name) => self.grant(Won::Custom(*name, amount)),
            Payout::Pack(pack) => self.fixed_pack(pack),
            Payout::Boosters(boosters) => self.for_each_unit(amount, |roll| {
                let booster = &boosters[below(roll.rng, boosters.len() as u32) as usize];
                roll.booster(booster);
            }),
            Payout::OneOf(choice) => self.one_of(choice, amount),
            Payout::FirstOf(entries) => self.for_each_unit(
                amount,
                #[inline(always)]
                |roll| roll.run_first(entries),
            ),
            Payout::Group(entries) => self.for_each_unit(amount, |roll| roll.run_all(entries)),
            Payout::Nothing => {}
            Payout::Barren(cause, why) => self.fall_short(*cause, amount, Some(*why)),
        }
    }

    /// Pays so many units, and counts them if their entry is the outermost.
    #[inline(always)]
    fn for_each_unit(&mut self, amount: u64, mut pay: impl FnMut(&mut Self)) {
        let step = self.take_step();
        for _ in 0..amount {
            pay(self);
            self.turn.unit += step;
        }
    }

    /// Returns what each unit of the entry under way adds to the turn. Those within it add nothing.
    #[inline(always)]
    fn take_step(&mut self) -> u32 {
        std::mem::take(&mut self.turn.step)
    }

    /// Grants gold with the player's bonuses, which may leave none.
    #[inline]
    fn grant_gold(&mut self, drawn: u64) {
        let gold = self.context.modifiers.gold(drawn);
        if gold > 0 {
            self.grant(Won::Gold(gold));
        }
    }

    #[inline(always)]
    fn grant(&mut self, won: Won) {
        self.contents.grants.push(Paid { entry: self.turn.entry, unit: self.turn.unit, won });
    }

    fn fall_short(&mut self, cause: ShortfallCause, missing: u64, reason: Option<Label>) {
        self.contents.shortfalls.push(ShortfallRecord {
            entry: self.turn.entry,
            cause,
            missing,
            reason,
        });
    }
}
