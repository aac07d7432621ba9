//! Drawing cards or items from a pool, under `unique` and `maxOwned`.
//!
//! A name of which the player already has the most is refused whenever it comes, which is the same
//! as not being in the pool. What is left is drawn in one of three ways: see [`Method`].

use rustc_hash::FxHashSet;

use super::model::Model;
use crate::resolve::entry::{Amount, Payout};
pub(super) use crate::resolve::pool::{Limits, Name, Prize};
use crate::resolve::terms::PoolSpace;

/// The picks that one entry makes from a pool that is not empty.
pub(super) struct Draw {
    /// Each with its chance in the first pick.
    pub(super) prizes: Vec<(Prize, f64)>,
    pub(super) limits: Limits,
    pub(super) method: Method,
    pub(super) count: Count,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Method {
    /// Every pick is like the first.
    Independent,
    /// No name comes twice, and all are as likely, so each pick is as likely to be any one.
    EvenWithoutRepeats,
    /// A pick changes the chances of the next, in a way that has to be simulated.
    Dependent,
}

/// How many grants a [`Draw`] makes, which is often known even where their names are not.
#[derive(Clone, Copy)]
pub(super) struct Count {
    /// The chance that a pick is not lost.
    pub(super) success: f64,
    /// The picks after which the pool has run out.
    pub(super) most_picks: u64,
    /// Whether the other two fields tell only part of it.
    pub(super) is_dependent: bool,
}

impl Model<'_> {
    /// `None` unless the entry gives loose cards or items, and has some to give.
    pub(super) fn draw(&self, payout: &Payout, amount: Amount) -> Option<Draw> {
        let mut space = PoolSpace::default();
        let pool = payout.pool(&self.context, self.values, self.resolver, &mut space)?.ok()?;
        let limits = pool.rules.limits;
        let is_even = pool.is_even();
        let prizes =
            pool.chances(|it| limits.max_owned.is_none_or(|cap| self.copies_owned(it) < cap));
        let is_granted = |(prize, _): &&(Prize, f64)| !matches!(prize, Prize::UnknownItem { .. });
        let granted = prizes.iter().filter(is_granted).count();
        if granted == 0 {
            return None;
        }
        // Only items can be unknown, and those are all as likely.
        let success = granted as f64 / prizes.len() as f64;
        let mut count = Count { success, most_picks: u64::MAX, is_dependent: false };
        let avoids_repeats = limits.unique && amount.most > 1;
        if !avoids_repeats && limits.max_owned.is_none() {
            return Some(Draw { prizes, limits, method: Method::Independent, count });
        }

        let names: FxHashSet<Name> = prizes.iter().map(|it| it.0.name(self.catalogue)).collect();
        let reaches_cap = limits.max_owned.is_some()
            && names.iter().any(|&name| self.dependencies.can_reach_a_cap(name));
        let method = if !reaches_cap && !avoids_repeats {
            Method::Independent
        } else if !reaches_cap && is_even && names.len() == prizes.len() && success == 1.0 {
            Method::EvenWithoutRepeats
        } else {
            Method::Dependent
        };
        if avoids_repeats {
            count.most_picks = names.len() as u64;
        }
        count.is_dependent = (method == Method::Dependent && success < 1.0)
            || (reaches_cap && self.dependencies.can_exhaust(names.len()));
        Some(Draw { prizes, limits, method, count })
    }

    /// The count of the [`draw`](Self::draw), without listing a large pool where that is needless.
    pub(super) fn count(&self, payout: &Payout, amount: Amount) -> Option<Count> {
        let mut space = PoolSpace::default();
        match payout.pool(&self.context, self.values, self.resolver, &mut space) {
            Some(Ok(pool)) if pool.rules.is_plain && !matches!(payout, Payout::Items(..)) => {
                Some(Count { success: 1.0, most_picks: u64::MAX, is_dependent: false })
            }
            _ => Some(self.draw(payout, amount)?.count),
        }
    }

    pub(super) fn copies_owned(&self, prize: Prize) -> u32 {
        prize.copies_in(self.context.holdings, self.catalogue)
    }
}
