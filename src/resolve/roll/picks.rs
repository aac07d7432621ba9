//! Drawing cards and items under an entry's rules: limits, weights, variants and fallbacks.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Roll;
use super::urn::{Urn, UrnSpace};
use crate::filter::Label;
use crate::resolve::ShortfallCause;
use crate::resolve::entry::Payout;
use crate::resolve::loot::{Paid, Won};
use crate::resolve::pool::{Limits, Name, Prize, Rules};
use crate::resolve::terms::{NoPool, OpenPool, PoolSpace};
use crate::rng::RandomSource;

/// Working space for one entry's picks. A pick that is replaced rolls other entries meanwhile, so
/// there may be several in use.
#[derive(Default)]
pub(super) struct PickSpace {
    pool: PoolSpace,
    urn: UrnSpace,
    /// What a `unique` entry has picked.
    taken: FxHashSet<Name>,
}

/// The loose cards and items that a roll has granted, counted only once a rule asks for them.
pub(super) type Tally = FxHashMap<Name, Tallied>;

#[derive(Clone, Copy, Default)]
pub(super) struct Tallied {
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
    #[inline(never)]
    pub(super) fn pick_by_rules(&mut self, payout: &Payout, rules: &Rules, amount: u64) {
        let mut space = self.scratch.picks.pop().unwrap_or_default();
        let PickSpace { pool, urn, taken } = &mut *space;
        match payout.pool(self.context, self.values, self.resolver, pool) {
            Some(Ok(pool)) => {
                let urn = Urn::new(&pool, urn);
                let made = if self.refuses_nothing(&pool) {
                    self.pick_freely(&pool, urn, amount)
                } else {
                    self.pick_with_refusals(&pool, urn, taken, amount)
                };
                if made < amount {
                    self.fall_back(rules, self.why_exhausted(rules), amount - made);
                }
            }
            Some(Err(none)) => self.fall_back(rules, none, amount),
            None => {}
        }
        self.scratch.picks.push(space);
    }

    /// Most entries' picks need no look at the player or at earlier grants, which is much quicker.
    #[inline]
    fn refuses_nothing(&self, pool: &OpenPool<'_>) -> bool {
        let rules = pool.rules;
        // Only an even urn takes out what it has given, and then only that one slot.
        let refuses_repeats = rules.limits.unique && (pool.has_copies || rules.weight_by.is_some());
        !refuses_repeats && pool.is_settled() && !self.counts_grants(rules)
    }

    #[inline]
    fn counts_grants(&self, rules: &Rules) -> bool {
        rules.reads_holdings() || self.distinct.is_some()
    }

    /// Returns how many picks the pool had.
    #[inline]
    fn pick_freely(&mut self, pool: &OpenPool<'_>, mut urn: Urn<'_>, amount: u64) -> u64 {
        for made in 0..amount {
            let Some(prize) = urn.draw(self.rng, |_| true) else { return made };
            self.give(prize, pool.rules);
        }
        amount
    }

    /// Returns how many picks the pool had.
    #[inline(never)]
    fn pick_with_refusals(
        &mut self,
        pool: &OpenPool<'_>,
        mut urn: Urn<'_>,
        taken: &mut FxHashSet<Name>,
        amount: u64,
    ) -> u64 {
        let Limits { unique, max_owned } = pool.rules.limits;
        let catalogue = self.catalogue;
        let holdings = self.context.holdings;
        let distinct = self.distinct;
        taken.clear();
        if self.tallied == 0 {
            self.scratch.tally.clear();
        }
        for made in 0..amount {
            if self.counts_grants(pool.rules) {
                self.update_tally();
            }
            let tally = &self.scratch.tally;
            let granted =
                |prize: Prize| tally.get(&prize.name(catalogue)).copied().unwrap_or_default();
            let has = |prize: Prize, copies: u32| {
                prize.copies_in(holdings, catalogue).saturating_add(granted(prize).copies) >= copies
            };
            let is_open = |prize: Prize| {
                pool.admits(prize)
                    && !(unique && taken.contains(&prize.name(catalogue)))
                    && distinct.is_none_or(|distinct| granted(prize).last <= distinct.since)
                    && max_owned.is_none_or(|most| !has(prize, most))
            };
            let Some(prize) = urn.draw(self.rng, is_open) else { return made };
            let is_replaced = pool.rules.if_owned.is_some_and(|copies| has(prize, copies));

            if unique {
                taken.insert(prize.name(catalogue));
            }
            // A pick that is lost counts toward the limit all the same.
            if let (Prize::UnknownItem { name, .. }, Some(_)) = (prize, max_owned) {
                self.scratch.tally.entry(Name::Item(name)).or_default().copies += 1;
            }
            if is_replaced {
                self.replace(prize, pool.rules);
            } else {
                self.give(prize, pool.rules);
            }
        }
        amount
    }

    /// Counts the grants made since the tally was last needed, as they too will be owned.
    fn update_tally(&mut self) {
        for (position, paid) in self.contents.grants.iter().enumerate().skip(self.tallied) {
            let prize = match paid.won {
                Won::Card(printing) => Prize::Card(printing),
                Won::Item(name) => Prize::Item(name),
                _ => continue,
            };
            let tallied = self.scratch.tally.entry(prize.name(self.catalogue)).or_default();
            tallied.copies += 1;
            tallied.last = position + 1;
        }
        self.tallied = self.contents.grants.len();
    }

    #[inline(always)]
    pub(super) fn give(&mut self, prize: Prize, rules: &Rules) {
        let won = match prize {
            Prize::Card(printing) => Won::Card(printing),
            Prize::Item(name) => Won::Item(name),
            Prize::UnknownItem { reason, .. } => {
                let unknown = NoPool { cause: ShortfallCause::UnknownItem, reason: Some(reason) };
                return self.fall_back(rules, unknown, 1);
            }
        };
        let variant = rules
            .variants
            .as_ref()
            .and_then(|variants| variants.names[variants.weights.pick(self.values, self.rng)?]);
        self.contents.grants.push(Paid { entry: self.entry, won, variant });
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
