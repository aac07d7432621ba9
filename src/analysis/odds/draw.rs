//! Drawing cards or items from a pool, under `unique` and `maxOwned`.
//!
//! A name of which the player already has the most is refused whenever it comes, which is the same
//! as not being in the pool. What is left is drawn in one of three ways: see [`Method`].

use rustc_hash::FxHashSet;

use super::model::Model;
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::resolve::entry::{Amount, ItemSlot, Limits, Payout};

/// What one pick lands on.
#[derive(Clone, Copy)]
pub(super) enum Prize {
    Card(PrintingIx),
    Item(Label),
    /// The catalogue lacks it, so the pick is lost.
    UnknownItem(Label),
}

/// What the limits count: a card in any printing, by its position in the catalogue, or an item.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Name {
    Card(usize),
    Item(Label),
}

impl Prize {
    pub(super) fn name(self, catalogue: &Catalogue) -> Name {
        match self {
            Self::Card(printing) => Name::Card(catalogue.card_of(printing)),
            Self::Item(name) | Self::UnknownItem(name) => Name::Item(name),
        }
    }
}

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

/// A pool of cards or items, before what the player owns is counted.
struct Pool {
    prizes: Vec<(Prize, f64)>,
    limits: Limits,
    /// Whether the chances are all the same.
    is_even: bool,
}

/// Prizes that are equally likely, and their chance together.
type Tier = (Vec<Prize>, f64);

impl Model<'_> {
    /// `None` unless the entry gives loose cards or items, and has some to give.
    pub(super) fn draw(&self, payout: &Payout, amount: Amount) -> Option<Draw> {
        let Pool { mut prizes, limits, is_even } = self.pool(payout)?;
        if let Some(cap) = limits.max_owned {
            prizes = self.without_capped(&prizes, cap, is_even);
        }
        let is_granted = |(prize, _): &&(Prize, f64)| !matches!(prize, Prize::UnknownItem(_));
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
        let mut buffer = Vec::new();
        match payout.card_pool(&self.context, self.catalogue, &mut buffer) {
            Some(Ok(pool)) if pool.limits == Limits::default() => {
                Some(Count { success: 1.0, most_picks: u64::MAX, is_dependent: false })
            }
            _ => Some(self.draw(payout, amount)?.count),
        }
    }

    pub(super) fn copies_owned(&self, prize: Prize) -> u32 {
        let Some(holdings) = self.context.holdings else { return 0 };
        match prize {
            Prize::Card(printing) => holdings.card_copies(self.catalogue.card_ref(printing)),
            Prize::Item(name) | Prize::UnknownItem(name) => {
                holdings.item_copies(self.catalogue.label(name))
            }
        }
    }

    fn pool(&self, payout: &Payout) -> Option<Pool> {
        if let Payout::Items(slots, limits) = payout {
            let chance = 1.0 / slots.len() as f64;
            let prizes = slots.iter().map(|slot| (item_prize(slot), chance)).collect();
            return Some(Pool { prizes, limits: *limits, is_even: true });
        }
        let mut buffer = Vec::new();
        let pool = payout.card_pool(&self.context, self.catalogue, &mut buffer)?.ok()?;
        let cards = pool.chances().into_iter();
        let prizes = cards.map(|(card, chance)| (Prize::Card(card), chance)).collect();
        Some(Pool { prizes, limits: pool.limits, is_even: pool.is_even() })
    }

    /// A refused pick is made again within its rarity, which so keeps its weight while it has cards.
    fn without_capped(
        &self,
        prizes: &[(Prize, f64)],
        cap: u32,
        is_even: bool,
    ) -> Vec<(Prize, f64)> {
        let rarity = |prize: Prize| match prize {
            Prize::Card(printing) if !is_even => Some(self.catalogue.printing(printing).rarity),
            _ => None,
        };
        let mut tiers: Vec<Tier> = Vec::new();
        for tier in prizes.chunk_by(|a, b| rarity(a.0) == rarity(b.0)) {
            let mut left: Vec<Prize> = tier.iter().map(|&(prize, _)| prize).collect();
            left.retain(|&prize| self.copies_owned(prize) < cap);
            if !left.is_empty() {
                tiers.push((left, tier[0].1 * tier.len() as f64));
            }
        }
        let total: f64 = tiers.iter().map(|(_, weight)| weight).sum();
        let mut chances = Vec::new();
        for (left, weight) in tiers {
            let chance = weight / total / left.len() as f64;
            chances.extend(left.into_iter().map(|prize| (prize, chance)));
        }
        chances
    }
}

fn item_prize(slot: &ItemSlot) -> Prize {
    if slot.fault.is_some() { Prize::UnknownItem(slot.name) } else { Prize::Item(slot.name) }
}
