//! Drawing cards and items under an entry's rules: limits, weights, variants and fallbacks.

use std::mem;

use rustc_hash::FxHashSet;

use super::Roll;
use super::urn::{Urn, UrnSpace};
use crate::filter::Label;
use crate::resolve::loot::{Paid, Won};
use crate::resolve::pool::{Limits, Name, Picks, Prize, Rules, Variants};
use crate::resolve::terms::{NoPool, OpenPool, PlainPool, PoolSpace};
use crate::resolve::{Newcomer, ShortfallCause};
use crate::rng::RandomSource;

/// Working space for one entry's picks. A pick that is replaced rolls other entries meanwhile, so
/// there may be several in use.
#[derive(Default)]
pub(super) struct PickSpace {
    pool: PoolSpace,
    urn: UrnSpace,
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

/// The outermost `distinct` entry that is paying.
#[derive(Clone, Copy)]
pub(super) struct Distinct {
    /// How many grants the roll had made before it.
    pub(super) since: usize,
    pub(super) why_exhausted: Label,
}

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// Makes `amount` picks: plainly where nothing can be refused, and otherwise from an urn. Both
    /// ways take the same draws from a plain pool.
    #[inline(always)]
    pub(super) fn pick(&mut self, picks: &Picks, amount: u64) {
        match &picks.constant_pool {
            Some(slots) if self.distinct.is_none() => {
                self.pick_plainly(picks, PlainPool { slots, picker: None }, amount);
            }
            _ => self.pick_in_this_moment(picks, amount),
        }
    }

    #[inline(never)]
    fn pick_in_this_moment(&mut self, picks: &Picks, amount: u64) {
        let mut buffer = mem::take(&mut self.scratch.deck_pool);
        match picks.plain_pool(self.context, self.values, self.catalogue, &mut buffer) {
            Some(pool) if self.distinct.is_none() => self.pick_plainly(picks, pool, amount),
            _ => self.pick_from_urn(picks, amount),
        }
        self.scratch.deck_pool = buffer;
    }

    #[inline(always)]
    fn pick_plainly(&mut self, picks: &Picks, pool: PlainPool<'_>, amount: u64) {
        for _ in 0..amount {
            let prize = pool.pick(self.rng);
            self.give(picks, prize, None);
        }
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
        let Limits { unique, max_owned } = rules.limits;
        let catalogue = self.catalogue;
        let distinct = self.distinct;
        // An even urn takes out the slot that it has given, which is enough if no name has two.
        let notes_names = unique && (pool.has_copies || rules.weight_by.is_some());
        let counts_grants = rules.reads_holdings() || distinct.is_some();
        let may_refuse = notes_names || counts_grants || !pool.is_settled();
        taken.clear();
        for made in 0..amount {
            if counts_grants {
                self.count_grants();
            }
            let player = self.player.as_deref().unwrap_or(Newcomer::unchanging());
            let granted = &self.scratch.granted;
            let granted =
                |prize: Prize| granted.get(&prize.name(catalogue)).copied().unwrap_or_default();
            let has = |prize: Prize, copies: u32| {
                prize.copies_in(player, catalogue).saturating_add(granted(prize).copies) >= copies
            };
            let is_refused = |prize: Prize| {
                !pool.admits(prize)
                    || (notes_names && taken.contains(&prize.name(catalogue)))
                    || distinct.is_some_and(|distinct| granted(prize).last > distinct.since)
                    || max_owned.is_some_and(|most| has(prize, most))
            };
            let Some(prize) = urn.draw(self.rng, |prize| !may_refuse || !is_refused(prize)) else {
                return made;
            };
            let is_replaced = rules.if_owned.is_some_and(|copies| has(prize, copies));
            if notes_names {
                taken.insert(prize.name(catalogue));
            }
            // A pick that is lost counts toward the limit all the same.
            if let (Prize::UnknownItem { name }, Some(_)) = (prize, max_owned) {
                self.scratch.granted.entry(Name::Item(name)).or_default().copies += 1;
            }
            if is_replaced {
                self.replace(prize, rules);
            } else {
                self.give(picks, prize, rules.variants.as_ref());
            }
        }
        amount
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
            let prize = match paid.won {
                Won::Card(printing) => Prize::Card(printing),
                Won::Item(name) => Prize::Item(name),
                _ => continue,
            };
            let granted = self.scratch.granted.entry(prize.name(self.catalogue)).or_default();
            granted.copies += 1;
            granted.last = position + 1;
        }
        self.grants_counted = Some(self.contents.grants.len());
    }

    /// Grants one copy of `prize`, in a finish that is drawn from `variants`.
    #[inline(always)]
    fn give(&mut self, picks: &Picks, prize: Prize, variants: Option<&Variants>) {
        let won = match prize {
            Prize::Card(printing) => Won::Card(printing),
            Prize::Item(name) => Won::Item(name),
            Prize::UnknownItem { name } => return self.lose_pick(picks, name),
        };
        let variant = variants.and_then(|it| it.names[it.weights.pick(self.values, self.rng)?]);
        self.contents.grants.push(Paid { entry: self.entry, won, variant });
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
        if rules.limits == Limits::default() {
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
        for _ in 0..missing {
            self.run_all(rules.otherwise());
        }
    }
}
