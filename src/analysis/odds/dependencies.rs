//! Where one part of a roll bears on another, so that the odds have no closed form.
//!
//! Two things carry over from entry to entry. A pity counter does if several entries use it. The
//! copies granted so far do if they can bring a name up to its `maxOwned`. To tell whether they can,
//! a walk bounds the copies of each name that come before each capped draw. Most caps are never
//! reached within one roll, and then the draw is as plain as any other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draw::Name;
use super::model::Model;
use super::walk::{Runs, Summarizer, summarize};
use crate::resolve::entry::{Amount, Entry, Payout, visit_all};
use crate::resolve::terms::Terms;

#[derive(Default)]
pub(super) struct Dependencies<'a> {
    /// How many entries use each pity key. It is exact up to 2.
    pity_users: FxHashMap<&'a str, usize>,
    /// The names that a roll can bring up to a cap, and then draw again.
    reaching_a_cap: FxHashSet<Name>,
    /// The most loose cards and items in a roll, if the table has a cap.
    most_grants: f64,
}

impl<'a> Dependencies<'a> {
    /// Those of pity, which are the same against every deck.
    pub(super) fn of_pity(entries: &'a [Entry]) -> Self {
        let mut pity_users = FxHashMap::default();
        let mut visits = FxHashMap::<*const Entry, usize>::default();
        let mut pending: Vec<&Entry> = entries.iter().collect();
        while let Some(entry) = pending.pop() {
            // Each use of a shared table counts. Two tell all, and there may be 2^100.
            let visits = visits.entry(entry.children().as_ptr()).or_default();
            *visits += 1;
            if *visits <= 2 {
                pending.extend(entry.children());
            }
            if let Some(pity) = entry.widest_terms().pity {
                *pity_users.entry(pity.key.as_str()).or_default() += 1;
            }
        }
        Self { pity_users, ..Self::default() }
    }

    /// Adds the caps that a roll of `entries` can reach in `model`.
    pub(super) fn add_caps(&mut self, model: &Model<'_>, entries: &[Entry]) {
        if !has_cap(entries) {
            return;
        }
        let bounds = summarize(&MostCopies, model, entries);
        self.most_grants = self.most_grants.max(bounds.grants);
        let reaching = bounds.names.into_iter().filter(|(_, bound)| bound.room < 0.0);
        self.reaching_a_cap.extend(reaching.map(|(name, _)| name));
    }

    /// Whether pity ties an entry's passing to that of others, or to its own within one roll.
    pub(super) fn has_dependent_pity(&self, terms: Terms<'_>, runs: Runs) -> bool {
        let Some(pity) = terms.pity else { return false };
        let is_shared = self.pity_users.get(pity.key.as_str()).is_some_and(|&users| users > 1);
        // With no chance of its own it pays at fixed times, and so keeps step with any other such.
        let keeps_step = terms.chance.as_f64() == 0.0 && self.pity_users.len() > 1;
        runs == Runs::Repeatedly || is_shared || keeps_step
    }

    pub(super) fn can_reach_a_cap(&self, name: Name) -> bool {
        self.reaching_a_cap.contains(&name)
    }

    /// Whether caps can close a whole pool of so many names. It takes a grant to close each.
    pub(super) fn can_exhaust(&self, names: usize) -> bool {
        (names as f64) < self.most_grants
    }
}

fn has_cap(entries: &[Entry]) -> bool {
    let mut found = false;
    visit_all(entries, |entry| {
        found |= entry.payout.rules().is_some_and(|rules| rules.limits.max_owned.is_some());
    });
    found
}

/// Sums up the worst case for caps. Cards within packs do not count toward them.
struct MostCopies;

#[derive(Clone, Default)]
struct Bounds {
    names: FxHashMap<Name, Bound>,
    grants: f64,
}

#[derive(Clone, Copy)]
struct Bound {
    /// The most copies that are granted.
    copies: f64,
    /// How many more could come beforehand without a draw being refused. Negative if one can be.
    room: f64,
}

impl Bound {
    const NONE: Self = Self { copies: 0.0, room: f64::INFINITY };
}

impl Summarizer for MostCopies {
    type Summary = Bounds;

    fn nothing(&self) -> Bounds {
        Bounds::default()
    }

    fn leaf(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Bounds {
        let Some(draw) = model.draw(payout, amount) else { return Bounds::default() };
        let copies = if draw.limits.unique { 1.0 } else { amount.most as f64 };
        let cap = draw.limits.max_owned.map_or(f64::INFINITY, f64::from);
        let mut names = FxHashMap::default();
        for &(prize, _) in &draw.prizes {
            let room = cap - f64::from(model.copies_owned(prize)) - copies;
            names.insert(prize.name(model.catalogue), Bound { copies, room });
        }
        Bounds { names, grants: amount.most as f64 }
    }

    fn and(&self, mut first: Bounds, second: Bounds) -> Bounds {
        for (name, later) in second.names {
            let bound = first.names.entry(name).or_insert(Bound::NONE);
            bound.room = bound.room.min(later.room - bound.copies);
            bound.copies += later.copies;
        }
        first.grants += second.grants;
        first
    }

    fn or(&self, options: impl Iterator<Item = (Bounds, f64)>) -> Bounds {
        let mut worst = Bounds::default();
        for (option, _) in options {
            for (name, other) in option.names {
                let bound = worst.names.entry(name).or_insert(Bound::NONE);
                bound.room = bound.room.min(other.room);
                bound.copies = bound.copies.max(other.copies);
            }
            worst.grants = worst.grants.max(option.grants);
        }
        worst
    }

    fn repeat(&self, mut one: Bounds, amount: Amount) -> Bounds {
        let times = amount.most as f64;
        for bound in one.names.values_mut() {
            bound.room -= (times - 1.0) * bound.copies;
            bound.copies *= times;
        }
        one.grants *= times;
        one
    }
}
