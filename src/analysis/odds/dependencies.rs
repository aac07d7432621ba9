//! Where one part of a roll bears on another, so that the odds have no closed form.
//!
//! A variable carries over if some entry sets it, and a pity counter if one roll can use it twice.
//! The copies granted so far do if they can bring a name up to its `maxOwned`. To tell whether they
//! can, a walk bounds the copies of each name that come before each capped draw. Most caps are never
//! reached within one roll, and then the draw is as plain as any other.

use rustc_hash::{FxHashMap, FxHashSet};

use super::draw::{Draw, Name};
use super::model::Model;
use super::walk::{Summarizer, roughly};
use crate::formula::Expression;
use crate::resolve::entry::{Amount, Entry, Payout, visit_all};

#[derive(Default)]
pub(super) struct Dependencies<'a> {
    /// The slots of the variables that some entry sets.
    set_variables: FxHashSet<usize>,
    /// The pity keys whose entries do not simply pass at their own rates in the long run.
    tangled_pity: FxHashSet<&'a str>,
    /// Whether any pick can depend on which names came before.
    pub(super) has_limits: bool,
    /// Whether a roll must be taken to reach any cap, and to exhaust any pool.
    assumes_worst: bool,
    /// The names that a roll can bring up to a cap, and then draw again.
    reaching_a_cap: FxHashSet<Name>,
    /// The most loose cards and items in a roll, if the table has limits.
    most_grants: f64,
    /// How many entries there are, at all levels.
    pub(super) size: usize,
}

impl<'a> Dependencies<'a> {
    /// Those that are the same against every deck.
    pub(super) fn new(entries: &'a [Entry]) -> Self {
        let mut all = Self::default();
        visit_all(entries, |entry| {
            all.size += 1;
            all.set_variables.extend(entry.assignments().iter().map(|assignment| assignment.slot));
            all.has_limits |= has_limits(entry);
        });
        // The bounds on copies hold only for the variables as they are.
        all.assumes_worst = !all.set_variables.is_empty();
        all.tangled_pity = all.tangled_pity(entries);
        all
    }

    fn tangled_pity(&self, entries: &'a [Entry]) -> FxHashSet<&'a str> {
        let mut keys = FxHashSet::default();
        let mut tangled = FxHashSet::default();
        let mut periodic = Vec::new();
        let mut visits = FxHashMap::<_, usize>::default();
        let mut pending: Vec<_> = entries.iter().map(|entry| (entry, false)).collect();
        while let Some((entry, is_repeated)) = pending.pop() {
            let terms = entry.widest_terms();
            let repeats_children = is_repeated || terms.amount.most > 1;
            // Each use of a shared table counts. Two tell all, and there may be 2^100.
            let visits = visits.entry((entry.children().as_ptr(), repeats_children)).or_default();
            *visits += 1;
            if *visits <= 2 {
                pending.extend(entry.children().iter().map(|child| (child, repeats_children)));
            }
            let Some(key) = terms.pity.map(|pity| pity.key.as_str()) else { continue };
            let formula = entry.extras.as_ref().and_then(|extras| extras.chance.as_ref());
            let has_moving_chance = formula.is_some_and(|it| self.changes(&it.expression));
            if !keys.insert(key) || is_repeated || has_moving_chance {
                tangled.insert(key);
            }
            if formula.is_some() || terms.chance.is_never() {
                periodic.push(key);
            }
        }
        // With no chance of its own an entry pays at fixed times, and so keeps step with others.
        if keys.len() > 1 {
            tangled.extend(periodic);
        }
        tangled
    }

    /// Adds the caps that a roll can reach in `model`.
    pub(super) fn add_caps(&mut self, model: &Model<'_>) {
        if !self.has_limits || self.assumes_worst {
            return;
        }
        let bounds = roughly(&MostCopies, model, model.entries);
        self.most_grants = self.most_grants.max(bounds.grants);
        let reaching = bounds.names.into_iter().filter(|(_, bound)| bound.room < 0.0);
        self.reaching_a_cap.extend(reaching.map(|(name, _)| name));
    }

    /// Whether one entry can leave a variable or a pity counter for another.
    pub(super) fn has_memory(&self) -> bool {
        !self.set_variables.is_empty() || !self.tangled_pity.is_empty()
    }

    pub(super) fn is_set(&self, slot: usize) -> bool {
        self.set_variables.contains(&slot)
    }

    /// Whether the formula reads a variable that some entry sets.
    pub(super) fn changes(&self, expression: &Expression) -> bool {
        expression.variables().into_iter().any(|slot| self.is_set(slot))
    }

    /// Whether such a variable bears on the entry's chance or amount.
    pub(super) fn moves_with_variables(&self, entry: &Entry) -> bool {
        entry.formulas_of_terms().into_iter().any(|expression| self.changes(expression))
    }

    pub(super) fn is_tangled(&self, pity_key: &str) -> bool {
        self.tangled_pity.contains(pity_key)
    }

    pub(super) fn can_reach_a_cap(&self, name: Name) -> bool {
        self.assumes_worst || self.reaching_a_cap.contains(&name)
    }

    /// Whether limits can close a whole pool of so many names. It takes a grant to close each.
    pub(super) fn can_exhaust(&self, names: usize) -> bool {
        self.assumes_worst || (names as f64) < self.most_grants
    }
}

fn has_limits(entry: &Entry) -> bool {
    match (&entry.payout, entry.payout.rules()) {
        (Payout::OneOf(choice), _) if choice.unique => true,
        (_, Some(rules)) => {
            rules.limits.unique || rules.reads_holdings() || !rules.otherwise().is_empty()
        }
        _ => entry.is_distinct(),
    }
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

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: Amount) -> Bounds {
        if draw.is_packed {
            return Bounds::default();
        }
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

    fn scale(&self, _: &mut Bounds, _: f64) {}

    fn mix_in(&self, worst: &mut Bounds, option: Bounds, _: f64) {
        for (name, other) in option.names {
            let bound = worst.names.entry(name).or_insert(Bound::NONE);
            bound.room = bound.room.min(other.room);
            bound.copies = bound.copies.max(other.copies);
        }
        worst.grants = worst.grants.max(option.grants);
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
