//! Splitting a table into parts that share nothing from roll to roll.
//!
//! Forty entries that each remember one bit have a trillion states between them, and two apiece.
//! Entries belong to one part if one can change what the other reads: a variable, a pity counter, or
//! the copies of a name. Those that draw from the enemy's deck have the same one in a roll, and so
//! belong together too.

use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Carried, Model, changed_by, models_for};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::pool::{Name, Prize};

/// Something that entries can have in common.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Shared<'a> {
    Carried(Carried<'a>),
    Copies(Name),
    Deck,
}

/// The entries of a table, by what they have in common. Each list keeps the table's order.
pub(crate) struct IndependentParts<'a> {
    /// The entries that give the same in every roll.
    pub(crate) forgetful: Vec<&'a Entry>,
    /// The parts in which one roll bears on the next.
    pub(crate) remembering: Vec<Vec<&'a Entry>>,
}

pub(crate) fn independent_parts<'a>(
    entries: &'a [Entry],
    models: &[Model<'_>],
) -> IndependentParts<'a> {
    let entries = without_plain_groups(entries);
    let read = read_by(&entries, models);
    // Each entry points to an earlier one of its part, or to itself if it is the first.
    let mut leaders: Vec<usize> = (0..entries.len()).collect();
    let mut remembers = vec![false; entries.len()];
    let mut first_users = FxHashMap::default();
    for (position, &entry) in entries.iter().enumerate() {
        for shared in touched_by(entry, models).into_iter().filter(|it| read.contains(it)) {
            remembers[position] |= shared != Shared::Deck;
            let first_user = *first_users.entry(shared).or_insert(position);
            let ours = leader_of(position, &mut leaders);
            let theirs = leader_of(first_user, &mut leaders);
            leaders[ours.max(theirs)] = ours.min(theirs);
        }
    }
    for position in 0..entries.len() {
        remembers[leader_of(position, &mut leaders)] |= remembers[position];
    }

    let mut parts = IndependentParts { forgetful: Vec::new(), remembering: Vec::new() };
    let mut numbers = FxHashMap::default();
    for (position, &entry) in entries.iter().enumerate() {
        let leader = leader_of(position, &mut leaders);
        if !remembers[leader] {
            parts.forgetful.push(entry);
            continue;
        }
        if leader == position {
            numbers.insert(leader, parts.remembering.len());
            parts.remembering.push(Vec::new());
        }
        parts.remembering[numbers[&leader]].push(entry);
    }
    parts
}

fn leader_of(mut position: usize, leaders: &mut [usize]) -> usize {
    while leaders[position] != position {
        leaders[position] = leaders[leaders[position]];
        position = leaders[position];
    }
    position
}

/// Puts the entries of a group or a table in its place, wherever it is simply paid once. A shared
/// table is opened only the first time, since tables that each use the next twice have no end of
/// entries.
fn without_plain_groups(entries: &[Entry]) -> Vec<&Entry> {
    let mut opened = FxHashSet::default();
    let mut flat = Vec::new();
    let mut pending: Vec<&Entry> = entries.iter().rev().collect();
    while let Some(entry) = pending.pop() {
        match &entry.payout {
            Payout::Group(inner)
                if entry.is_paid_once() && opened.insert(inner.first().map(Entry::id)) =>
            {
                pending.extend(inner.iter().rev());
            }
            _ => flat.push(entry),
        }
    }
    flat
}

/// Returns all that can differ from roll to roll, and that some entry goes by.
fn read_by<'a>(entries: &[&'a Entry], models: &[Model<'_>]) -> FxHashSet<Shared<'a>> {
    let mut read = FxHashSet::from_iter([Shared::Deck]);
    for &outermost in entries {
        visit_all(slice::from_ref(outermost), |entry| {
            let set = variables_read(entry).filter(|&slot| models[0].dependencies.is_set(slot));
            read.extend(set.map(|slot| Shared::Carried(Carried::Variable(slot))));
            read.extend(entry.pity().map(|pity| Shared::Carried(Carried::Pity(&pity.key))));
            if entry.payout.rules().is_some_and(|rules| rules.reads_holdings()) {
                read.extend(names_given(entry, models).into_iter().map(Shared::Copies));
            }
        });
    }
    read
}

/// Returns all that the entry, or any within it, reads or changes.
fn touched_by<'a>(outermost: &'a Entry, models: &[Model<'_>]) -> Vec<Shared<'a>> {
    let mut touched = Vec::new();
    visit_all(slice::from_ref(outermost), |entry| {
        let read = variables_read(entry).map(Carried::Variable);
        touched.extend(read.chain(changed_by(entry)).map(Shared::Carried));
        touched.extend(entry.draws_from_deck().then_some(Shared::Deck));
        if models[0].dependencies.depends_on_earlier_picks {
            touched.extend(names_given(entry, models).into_iter().map(Shared::Copies));
        }
    });
    touched
}

fn variables_read(entry: &Entry) -> impl Iterator<Item = usize> {
    entry.formulas().into_iter().flat_map(|formula| formula.expression.variables())
}

/// Returns the names that the entry itself can give, loose or in a pack.
fn names_given(entry: &Entry, models: &[Model<'_>]) -> Vec<Name> {
    let loose = models_for(entry, models).iter().flat_map(|model| model.widest_pool(entry));
    let packed = entry.payout.packed_cards().map(Prize::Card);
    loose.chain(packed).map(|prize| prize.name(models[0].catalogue)).collect()
}
