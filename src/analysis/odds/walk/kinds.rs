//! Sorting names into kinds that no entry tells apart.
//!
//! Two names are of one kind if every pool and every sheet treats them alike, the player has as many
//! of each, and the question makes no difference between them. They then have the same odds, and
//! either can stand for the other.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tally::Mark;
use crate::analysis::chain::{Budget, TooLarge};
use crate::analysis::odds::classes::{Classes, Feature};
use crate::analysis::odds::draw::{Name, Prize};
use crate::analysis::odds::memory::Memory;
use crate::analysis::odds::model::Model;
use crate::filter::Tier;
use crate::resolve::booster::{Booster, Sheet};
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::pool::Rules;
use crate::resolve::terms::PoolSpace;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::analysis::odds) struct Kind(usize);

pub(in crate::analysis::odds) struct Kinds {
    of_name: FxHashMap<Name, Kind>,
    members: Vec<Members>,
    /// Each name, by the first slot that has it.
    pub(in crate::analysis::odds) prizes: Vec<Prize>,
}

struct Members {
    /// It stands for the others.
    first: Name,
    size: usize,
    /// Up to `counted`.
    owned: u32,
    /// The most copies that any entry, or the question, asks about.
    counted: u32,
    wanted: u32,
}

/// Gathers what tells names apart.
struct Sorter<'a> {
    trait_of: &'a dyn Fn(Prize) -> u64,
    classes: Classes<Name>,
    prizes: Vec<Prize>,
    counted: FxHashMap<Name, u32>,
    /// The number of the pool or sheet that is being read.
    pool: u32,
    slots: usize,
}

impl Kinds {
    /// Of all that the memory's entries may give. `wanted` says how many copies the question is after.
    pub(in crate::analysis::odds) fn new(
        models: &[Model<'_>],
        memory: &Memory<'_>,
        trait_of: &dyn Fn(Prize) -> u64,
        wanted: &dyn Fn(Name) -> u32,
        budget: &mut Budget,
    ) -> Result<Self, TooLarge> {
        let classes = Classes::default();
        let counted = FxHashMap::default();
        let mut sorter =
            Sorter { trait_of, classes, prizes: Vec::new(), counted, pool: 0, slots: 0 };
        for entry in memory.all_entries() {
            let decks = if entry.draws_from_deck() { models.len() } else { 1 };
            for model in &models[..decks] {
                sorter.read(entry, model);
                budget.spend(std::mem::take(&mut sorter.slots))?;
            }
        }

        let model = &models[0];
        let mut of_name = FxHashMap::default();
        let mut members = Vec::<Members>::new();
        let mut known = FxHashMap::default();
        for &prize in &sorter.prizes {
            let first = prize.name(model.catalogue);
            let wanted = wanted(first);
            let counted = sorter.counted.get(&first).map_or(wanted, |&cap| cap.max(wanted));
            let owned = if counted == 0 { 0 } else { model.copies_owned(prize).min(counted) };
            let kind = *known
                .entry((sorter.classes.members[&first], owned, wanted))
                .or_insert_with(|| {
                    members.push(Members { first, size: 0, owned, counted, wanted });
                    Kind(members.len() - 1)
                });
            members[kind.0].size += 1;
            of_name.insert(first, kind);
        }
        Ok(Self { of_name, members, prizes: sorter.prizes })
    }

    pub(in crate::analysis::odds) fn len(&self) -> usize {
        self.members.len()
    }

    pub(in crate::analysis::odds) fn of(&self, name: Name) -> Option<Kind> {
        self.of_name.get(&name).copied()
    }

    /// The name that stands for all of a kind.
    pub(in crate::analysis::odds) fn first(&self, kind: Kind) -> Name {
        self.members[kind.0].first
    }

    pub(super) fn size(&self, kind: Kind) -> usize {
        self.members[kind.0].size
    }

    pub(super) fn first_mark(&self, kind: Kind) -> Mark {
        Mark { kind, copies: self.members[kind.0].owned, taken: 0 }
    }

    /// After one more copy is granted.
    pub(super) fn with_copy(&self, mark: Mark) -> Mark {
        Mark {
            copies: mark.copies.saturating_add(1).min(self.members[mark.kind.0].counted),
            ..mark
        }
    }

    /// How many collections there are on the way to all that is wanted.
    pub(in crate::analysis::odds) fn collections(&self) -> f64 {
        let mut count = 1.0;
        for Members { size, owned, wanted, .. } in &self.members {
            // The ways to sort `size` names by how many copies they lack.
            let lacking = f64::from(wanted.saturating_sub(*owned));
            count *=
                (1..=*size).map(|names| (lacking + names as f64) / names as f64).product::<f64>();
        }
        count
    }

    /// Each kind of which copies are wanted, with how many.
    pub(super) fn wanted(&self) -> impl Iterator<Item = (Kind, u32)> {
        let all = self.members.iter().enumerate().map(|(at, members)| (Kind(at), members.wanted));
        all.filter(|&(_, wanted)| wanted > 0)
    }
}

impl Sorter<'_> {
    fn read(&mut self, entry: &Entry, model: &Model<'_>) {
        self.pool += 1;
        match (&entry.payout, entry.payout.rules()) {
            (Payout::Pack(pack), _) => {
                pack.cards.iter().for_each(|&card| self.add(card.into(), 1, model))
            }
            (Payout::Boosters(boosters), _) => {
                boosters.iter().for_each(|it| self.read_booster(it, model))
            }
            (_, Some(rules)) => self.read_pool(entry, rules, model),
            _ => {}
        }
    }

    fn read_pool(&mut self, entry: &Entry, rules: &Rules, model: &Model<'_>) {
        let mut slots = Vec::new();
        if model.picks_move(entry) {
            let widest = entry.payout.widest_pool(&model.context, model.catalogue).into_iter();
            for (prize, position) in widest.zip(0..) {
                let weight =
                    rules.weight_by.as_ref().map_or(1.0, |it| prize.weight(it, model.catalogue));
                // Bounds that move may part any two names.
                slots.push((
                    prize,
                    if rules.moving_bounds > 0 { position } else { weight.to_bits() },
                ));
            }
        } else if let Some(Ok(pool)) = entry.payout.pool(
            &model.context,
            model.values,
            model.resolver,
            &mut PoolSpace::default(),
        ) {
            let weighted = pool.weighted_runs(|_| true).into_iter().flat_map(|run| run.slots);
            slots.extend(weighted.map(|(prize, weight)| (prize, weight.to_bits())));
        }
        let cap = rules.limits.max_owned.max(rules.if_owned);
        for (prize, weight) in slots {
            self.add(prize, weight, model);
            if let Some(cap) = cap {
                let counted = self.counted.entry(prize.name(model.catalogue)).or_default();
                *counted = cap.max(*counted);
            }
        }
    }

    fn read_booster(&mut self, booster: &Booster, model: &Model<'_>) {
        let parts =
            booster.layouts.prizes.iter().flatten().flat_map(|slot| slot.prizes.iter().flatten());
        let sheets = parts.map(|part| &part.sheet).chain(booster.swaps.iter().map(|it| &it.sheet));
        let mut seen = FxHashSet::<*const Sheet>::default();
        for sheet in sheets.filter(|sheet| seen.insert(Arc::as_ptr(sheet))) {
            self.pool += 1;
            sheet.weighted().for_each(|(&card, weight)| self.add(card.into(), weight, model));
        }
        for names in booster.swaps.iter().flat_map(|swap| swap.among.iter().chain(&swap.unless)) {
            self.pool += 1;
            let named = booster.printings.iter().filter(|&&card| names.has(card, model.catalogue));
            named.for_each(|&card| self.add(card.into(), 1, model));
        }
    }

    fn add(&mut self, prize: Prize, weight: u64, model: &Model<'_>) {
        let name = prize.name(model.catalogue);
        if !self.classes.members.contains_key(&name) {
            self.prizes.push(prize);
        }
        let tier: Option<Tier> =
            (!matches!(prize, Prize::UnknownItem { .. })).then(|| prize.tier(model.catalogue));
        let own = (self.trait_of)(prize);
        self.classes.split(name, Feature::Slot { pool: self.pool, tier, weight, own });
        self.slots += 1;
    }
}
