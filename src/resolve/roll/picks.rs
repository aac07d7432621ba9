//! Drawing cards and items under an entry's rules: limits, weights, variants and fallbacks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::urn::{Urn, UrnSpace};
use super::{Roll, Turn};
use crate::filter::{Catalogue, Label};
use crate::resolve::loot::{Copies, Paid, Won};
use crate::resolve::pool::{Name, Picks, Prize, Refusals, Rules};
use crate::resolve::terms::{NoPool, OpenPool, PlainPool, PoolSpace};
use crate::resolve::{Holdings, ShortfallCause};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// Working space for one entry's picks. A pick that is replaced rolls other entries meanwhile, so
/// there may be several in use.
#[derive(Default)]
pub(super) struct PickSpace {
    pool: PoolSpace,
    pub(super) urn: UrnSpace,
    /// The names that a `unique` entry has picked.
    taken: FxHashSet<Name>,
}

/// The loose copies of one card or item that a roll has granted.
#[derive(Clone, Copy, Default)]
pub(super) struct Granted {
    copies: u32,
    /// How many grants the roll had made, up to and with the last of these.
    last: usize,
}

/// What the player owns, with what the roll has granted so far.
struct Owned<'a> {
    player: Option<&'a dyn Holdings>,
    granted: &'a FxHashMap<Name, Granted>,
    catalogue: &'a Catalogue,
}

impl Owned<'_> {
    fn granted(&self, prize: Prize) -> Granted {
        self.granted.get(&prize.name(self.catalogue)).copied().unwrap_or_default()
    }

    /// Whether there are so many `copies` of `prize`, or more.
    fn has(&self, prize: Prize, copies: u32) -> bool {
        let held = self.player.map_or(0, |player| prize.copies_in(player, self.catalogue));
        held.saturating_add(self.granted(prize).copies) >= copies
    }
}

/// The outermost `distinct` entry that is paying.
#[derive(Clone, Copy)]
pub(super) struct Distinct {
    /// How many grants the roll had made before it, or within parts how many rolled items.
    since: usize,
    why_exhausted: Label,
}

impl PlainPool<'_> {
    #[inline(always)]
    fn pick<R: RandomSource + ?Sized>(&self, rng: &mut R) -> Prize {
        let position = match self.picker {
            Some(picker) => picker.pick(rng),
            None => below(rng, self.slots.len() as u32) as usize,
        };
        self.slots[position].prize()
    }
}

/// Grants `amount` picks from `pool`, each as it is.
#[inline(always)]
pub(super) fn pick_plainly<R: RandomSource + ?Sized>(
    pool: PlainPool<'_>,
    amount: u64,
    Turn { entry, mut unit, step }: Turn,
    rng: &mut R,
    grants: &mut Vec<Paid>,
) {
    for _ in 0..amount {
        let mut grant = |won| grants.push(Paid { entry, unit, won });
        match pool.pick(rng) {
            Prize::Card(printing) => grant(Won::Card(printing, None)),
            Prize::Item(name) | Prize::UnknownItem { name } => grant(Won::Item(name)),
        }
        unit += step;
    }
}

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// Makes `amount` picks: plainly where nothing can be refused, and otherwise from an urn. Both
    /// ways take the same draws from a plain pool.
    #[inline(always)]
    pub(super) fn pick(&mut self, picks: &Picks, amount: u64) {
        let pool = match &picks.constant_pool {
            _ if self.distinct.is_some() => None,
            _ if self.needs_making(picks) => return self.pick_and_make(picks, amount),
            Some(slots) => Some(PlainPool { slots, picker: None }),

            None => picks.plain_pool(
                self.context,
                self.values,
                self.catalogue,
                &mut self.scratch.deck_pool,
            ),
        };
        match pool {
            Some(pool) => {
                pick_plainly(pool, amount, self.turn, self.rng, &mut self.contents.grants)
            }
            None => self.pick_from_urn(picks, amount),
        }
    }

    /// Whether the picks get a makeup, or are parts.
    #[inline(always)]
    fn needs_making(&self, picks: &Picks) -> bool {
        picks.has_makeup || self.around.is_some() || self.owner.is_some()
    }

    /// Makes picks that [need making](Self::needs_making).
    #[inline(never)]
    fn pick_and_make(&mut self, picks: &Picks, amount: u64) {
        // Only an enemy's deck would need the buffer, and that goes through the urn.
        let mut no_buffer = Vec::new();
        let pool = match &picks.constant_pool {
            Some(slots) => Some(PlainPool { slots, picker: None }),
            None if picks.supply.source().is_none() => None,
            None => picks.plain_pool(self.context, self.values, self.catalogue, &mut no_buffer),
        };
        let Some(pool) = pool else { return self.pick_from_urn(picks, amount) };
        self.for_each_unit(amount, |roll| {
            let prize = pool.pick(roll.rng);
            roll.make(prize, picks.rules.makeup.as_deref());
        });
    }

    /// Begins to keep names from coming twice.
    pub(super) fn begin_distinct(&mut self, why_exhausted: Label) {
        let mut since = self.contents.grants.len();
        if self.owner.is_some() {
            since = self.contents.rolled.items.len();
        }
        self.distinct = Some(Distinct { since, why_exhausted });
    }

    #[inline(never)]
    fn pick_from_urn(&mut self, picks: &Picks, amount: u64) {
        let rules = &*picks.rules;
        let mut space = self.scratch.picks.pop().unwrap_or_default();
        let PickSpace { pool, urn, taken } = &mut *space;
        match picks.pool(self.context, self.values, self.resolver, pool) {
            Ok(pool) => {
                let made = self.draw_from(picks, &pool, Urn::new(&pool, urn), taken, amount);
                if made < amount {
                    self.fall_back(rules, self.why_exhausted(rules), amount - made);
                }
            }
            Err(no_pool) => self.fall_back(rules, no_pool, amount),
        }
        self.scratch.picks.push(space);
    }

    /// Deals with up to `amount` picks from `urn`, and returns how many it had.
    #[inline]
    fn draw_from(
        &mut self,
        picks: &Picks,
        pool: &OpenPool<'_>,
        mut urn: Urn<'_>,
        taken: &mut FxHashSet<Name>,
        amount: u64,
    ) -> u64 {
        let rules = pool.rules;
        // An even urn takes out the slot that it has given, which is enough if no name has two.
        let notes_names = rules.refusals.unique && (pool.has_copies || rules.weight_by.is_some());
        let may_refuse = notes_names || self.counts_grants(rules) || !pool.meets_every_bound();
        taken.clear();
        let step = self.take_step();
        for made in 0..amount {
            let drawn = if may_refuse {
                self.draw_unrefused(pool, &mut urn, taken)
            } else {
                urn.draw(self.rng, |_| true)
            };
            let Some(prize) = drawn else {
                // What is left of the amount goes on counting its units.
                self.turn.step = step;
                return made;
            };
            let is_replaced = rules.if_owned.is_some_and(|copies| self.owns(prize, copies));
            // A pick that is lost counts toward the limit all the same.
            if let (Prize::UnknownItem { name }, Some(_)) = (prize, rules.refusals.max_owned) {
                self.scratch.granted.entry(Name::Item(name)).or_default().copies += 1;
            }
            if is_replaced {
                self.replace(prize, rules);
            } else {
                self.give(picks, prize);
            }
            self.turn.unit += step;
        }
        amount
    }

    /// Draws until a prize comes that no rule refuses, and notes its name in `taken`.
    #[inline(never)]
    fn draw_unrefused(
        &mut self,
        pool: &OpenPool<'_>,
        urn: &mut Urn<'_>,
        taken: &mut FxHashSet<Name>,
    ) -> Option<Prize> {
        let Refusals { unique, max_owned } = pool.rules.refusals;
        if self.counts_grants(pool.rules) {
            self.count_grants();
        }
        let catalogue = self.catalogue;
        let owned =
            Owned { player: self.player.as_deref(), granted: &self.scratch.granted, catalogue };
        let last_came = |prize: Prize| match (self.owner, prize.name(catalogue)) {
            (Some(owner), Name::Item(name)) => {
                self.scratch.last_parts.get(&(owner, name)).map_or(0, |position| position + 1)
            }
            _ => owned.granted(prize).last,
        };
        let is_open = |prize: Prize| {
            pool.admits(prize)
                && !(unique && taken.contains(&prize.name(catalogue)))
                && self.distinct.is_none_or(|distinct| last_came(prize) <= distinct.since)
                && max_owned.is_none_or(|most| !owned.has(prize, most))
        };
        let prize = urn.draw(self.rng, is_open)?;
        if unique {
            taken.insert(prize.name(catalogue));
        }
        Some(prize)
    }

    fn counts_grants(&self, rules: &Rules) -> bool {
        rules.reads_holdings() || self.distinct.is_some()
    }

    fn owns(&self, prize: Prize, copies: u32) -> bool {
        let player = self.player.as_deref();
        Owned { player, granted: &self.scratch.granted, catalogue: self.catalogue }
            .has(prize, copies)
    }

    /// Counts the grants that were made since the last count, as they too will be owned.
    fn count_grants(&mut self) {
        let first_new = match self.grants_counted {
            Some(counted) => counted,
            None => {
                self.scratch.granted.clear();
                0
            }
        };
        for (position, paid) in self.contents.grants.iter().enumerate().skip(first_new) {
            let Some(Copies { prize, count, .. }) = self.contents.loose(paid.won) else { continue };
            let granted = self.scratch.granted.entry(prize.name(self.catalogue)).or_default();
            granted.copies = granted.copies.saturating_add(count.try_into().unwrap_or(u32::MAX));
            granted.last = position + 1;
        }
        self.grants_counted = Some(self.contents.grants.len());
    }

    /// Grants `prize`, with its makeup if it has any.
    #[inline(always)]
    fn give(&mut self, picks: &Picks, prize: Prize) {
        let is_plain = !self.needs_making(picks);
        match prize {
            Prize::UnknownItem { name } => self.lose_pick(picks, name),
            Prize::Card(printing) if is_plain => self.grant(Won::Card(printing, None)),
            Prize::Item(name) if is_plain => self.grant(Won::Item(name)),
            _ => self.make(prize, picks.rules.makeup.as_deref()),
        }
    }

    /// Deals with a pick of an item that the catalogue lacks.
    #[cold]
    fn lose_pick(&mut self, picks: &Picks, name: Label) {
        let reason =
            picks.supply.source().and_then(|source| source.unknown_items.get(&name).copied());
        self.fall_back(&picks.rules, NoPool { cause: ShortfallCause::UnknownItem, reason }, 1);
    }

    fn replace(&mut self, prize: Prize, rules: &Rules) {
        let first = self.contents.grants.len();
        self.run_all(rules.replacements());
        let instead_of = &mut self.contents.instead_of;
        instead_of.resize(self.contents.grants.len(), None);
        // A replacement that was replaced in turn keeps the nearer name.
        for name in &mut instead_of[first..] {
            name.get_or_insert(prize.name(self.catalogue));
        }
    }

    fn why_exhausted(&self, rules: &Rules) -> NoPool {
        if let Some(distinct) = self.distinct {
            return NoPool {
                cause: ShortfallCause::Exhausted,
                reason: Some(distinct.why_exhausted),
            };
        }
        if rules.refusals == Refusals::default() {
            return NoPool { cause: ShortfallCause::EmptyPool, reason: rules.why_none_now };
        }
        NoPool { cause: ShortfallCause::Exhausted, reason: None }
    }

    /// Deals with `missing` units that the pool could not pay.
    #[inline(never)]
    fn fall_back(&mut self, rules: &Rules, why: NoPool, missing: u64) {
        // A deck of another resolver is the program's mistake, which no entry should hide.
        if rules.otherwise().is_empty() || why.cause == ShortfallCause::ForeignDeck {
            return self.fall_short(why.cause, missing, why.reason);
        }
        self.for_each_unit(missing, |roll| roll.run_all(rules.otherwise()));
    }
}
