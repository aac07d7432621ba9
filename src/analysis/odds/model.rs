//! The facts of a compiled table that both odds and distributions start from.

use rustc_hash::FxHashMap;

use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::entry::{Choice, Entry, Limits, Payout};
use crate::resolve::{Context, RewardTable};
use crate::spec::Pity;

pub(super) struct Model<'a> {
    pub(super) table: &'a RewardTable,
    pub(super) context: &'a Context<'a>,
    pub(super) catalogue: &'a Catalogue,
    pity_users: &'a PityUsers<'a>,
}

/// For each pity key, whether more than one entry has it. Each use of a shared table counts.
pub(super) struct PityUsers<'a>(FxHashMap<&'a str, bool>);

impl<'a> PityUsers<'a> {
    pub(super) fn of(table: &'a RewardTable) -> Self {
        let (mut is_shared, mut visits) = (FxHashMap::default(), FxHashMap::<_, usize>::default());
        let mut pending: Vec<&Entry> = table.entries.iter().collect();
        while let Some(entry) = pending.pop() {
            // Two visits tell all there is to know, and there may be 2^100 ways to a table.
            let visits = visits.entry(entry.children().as_ptr()).or_default();
            *visits += 1;
            if *visits <= 2 {
                pending.extend(entry.children());
            }
            if let Some(pity) = pity(entry) {
                is_shared.entry(&*pity.key).and_modify(|shared| *shared = true).or_insert(false);
            }
        }
        Self(is_shared)
    }
}

/// A pool's slots, each with its chance in one draw.
pub(super) struct Draw {
    pub(super) slots: Vec<(PrintingIx, f64)>,
    pub(super) limits: Limits,
    pub(super) tiers: usize,
}

impl<'a> Model<'a> {
    pub(super) fn new(
        table: &'a RewardTable,
        context: &'a Context<'a>,
        pity_users: &'a PityUsers<'a>,
    ) -> Self {
        Self { table, context, catalogue: table.resolver.catalogue(), pity_users }
    }

    pub(super) fn is_open(&self, entry: &Entry) -> bool {
        entry.gate.as_ref().is_none_or(|gate| self.context.satisfies(&gate.when))
    }

    /// The chance that an entry passes; with pity, in the long run.
    pub(super) fn pass_rate(&self, entry: &Entry) -> f64 {
        let chance = entry.chance.as_f64();
        match pity(entry).map(|pity| f64::from(pity.after)) {
            _ if !self.is_open(entry) => 0.0,
            None => chance,
            Some(after) if chance == 0.0 => 1.0 / after,
            // One payment for each run, whose length is geometric and cut off at `after`.
            Some(after) => chance / -((-chance).ln_1p() * after).exp_m1(),
        }
    }

    /// Whether pity ties the entry's passing to that of others, or to its own within one roll.
    pub(super) fn is_entangled(&self, entry: &Entry, repeats: bool) -> bool {
        pity(entry).filter(|_| self.is_open(entry)).is_some_and(|pity| {
            let keeps_step_with_others =
                entry.chance.as_f64() == 0.0 && self.pity_users.0.len() > 1;
            repeats || keeps_step_with_others || self.pity_users.0[pity.key.as_str()]
        })
    }

    /// The entries that a pick can land on, each with its chance.
    pub(super) fn options<'e>(&self, choice: &'e Choice) -> Vec<(&'e Entry, f64)> {
        let weighed =
            choice.entries.iter().zip(choice.weights.iter().map(|&weight| f64::from(weight)));
        let open: Vec<_> =
            weighed.filter(|&(entry, weight)| weight > 0.0 && self.is_open(entry)).collect();
        let total: f64 = open.iter().map(|(_, weight)| weight).sum();
        open.into_iter().map(|(entry, weight)| (entry, weight / total)).collect()
    }

    /// One draw of an entry that gives loose cards.
    pub(super) fn draw(&self, payout: &Payout) -> Option<Draw> {
        let mut buffer = Vec::new();
        Some(match payout.card_pool(self.context, self.catalogue, &mut buffer)? {
            Ok(pool) => {
                let tiers = if pool.is_even() { 1 } else { 2 };
                Draw { slots: pool.chances(), limits: pool.limits, tiers }
            }
            Err(_) => Draw { slots: Vec::new(), limits: Limits::default(), tiers: 0 },
        })
    }
}

fn pity(entry: &Entry) -> Option<&Pity> {
    entry.gate.as_ref()?.pity.as_ref()
}
