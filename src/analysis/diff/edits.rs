//! Which entries of a place were changed, and the situations in which that may show.

use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use super::entries::Printer;
use super::places::Place;
use super::print::Print;
use crate::analysis::odds::widest_deck;
use crate::analysis::reach::{Freedom, Reachability, Role};
use crate::analysis::{Reach, Situation};
use crate::resolve::entry::{Entry, Payout, visit_all};

/// The most entries that are named for one place.
const MOST_EDITS: usize = 8;
/// The most situations that are tried for each version of one place, and of those the most in which
/// a changed entry comes to pay.
const MOST_SITUATIONS: usize = 48;
const MOST_WITNESSES: usize = 12;

/// One changed entry, in the old version and in the new. One that was added or removed is in one.
pub(super) type Edit<'a> = [Option<&'a Entry>; 2];

/// Returns the innermost entries that differ.
pub(super) fn edits<'a>(places: &[Place<'_, 'a>; 2]) -> Vec<Edit<'a>> {
    let decks = places.map(|it| widest_deck(it.source.deck_plans(), &it.source.table().resolver));
    let printers = [0, 1].map(|side| {
        let context = places[side].context;
        places[side].printer(decks[side].as_ref().map_or(context, |deck| context.enemy_deck(deck)))
    });
    let mut edits = Vec::new();
    add_edits(places.map(|place| (None, &*place.source.table().entries)), &printers, &mut edits);
    edits
}

/// Adds the differences between two lists of entries, each with the entry that it is within.
fn add_edits<'a>(
    lists: [(Option<&'a Entry>, &'a [Entry]); 2],
    printers: &[Printer<'_, 'a>; 2],
    edits: &mut Vec<Edit<'a>>,
) {
    let [old, new] = [0, 1].map(|side| {
        let (holder, entries) = lists[side];
        let weight = |position| match holder.map(|it| &it.payout) {
            Some(Payout::OneOf(choice)) => printers[side].weight(choice, position),
            _ => Print::ONE,
        };
        let print = |(position, entry)| (entry, (weight(position), printers[side].alone(entry)));
        Vec::from_iter(entries.iter().enumerate().map(print))
    });
    let (mut removed, mut added) = (without(&old, &new), without(&new, &old));
    if removed.is_empty() && added.is_empty() && lists[0].0.is_none() {
        // The same entries stand in another order.
        let moved = old.iter().zip(&new).find(|(old, new)| old.1 != new.1);
        (removed, added) = moved.map(|(old, new)| (old.0, new.0)).into_iter().unzip();
    }
    for position in 0..removed.len().max(added.len()) {
        let count = edits.len();
        if count >= MOST_EDITS {
            return;
        }
        let edit = [removed.get(position).copied(), added.get(position).copied()];
        if let [Some(old), Some(new)] = edit
            && old.site.kind == new.site.kind
        {
            add_edits([old, new].map(|it| (Some(it), it.children())), printers, edits);
            add_edits([old, new].map(|it| (None, it.parts())), printers, edits);
        }
        if edits.len() == count {
            edits.push(edit);
        }
    }
}

/// Returns those of `entries` whose prints `others` lacks, counting repeats.
fn without<'a>(
    entries: &[(&'a Entry, (Print, Print))],
    others: &[(&Entry, (Print, Print))],
) -> Vec<&'a Entry> {
    let mut left = FxHashMap::<_, usize>::default();
    others.iter().for_each(|(_, print)| *left.entry(print).or_default() += 1);
    let mut lacking = Vec::new();
    for (entry, print) in entries {
        match left.get_mut(print) {
            Some(count @ 1..) => *count -= 1,
            _ => lacking.push(*entry),
        }
    }
    lacking
}

/// Returns the situations in which the edits are likeliest to show, other than the context's own.
pub(super) fn situations(edits: &[Edit<'_>], places: &[Place<'_, '_>; 2]) -> Vec<Situation> {
    let mut all = Vec::new();
    let mut variations = Vec::new();
    for (side, place) in places.iter().enumerate() {
        let entries = Vec::from_iter(edits.iter().filter_map(|edit| edit[side]));
        let paying = where_paying(&entries, place);
        let start = paying.first().cloned().unwrap_or_default();
        variations.extend(
            entries.iter().flat_map(|entry| varied(entry, &start, place)).take(MOST_SITUATIONS),
        );
        all.extend(paying);
    }
    all.append(&mut variations);
    let mut seen = FxHashSet::from_iter([Situation::default()]);
    all.retain(|it| {
        (it.flags.is_empty() || places[0].reach == Reach::Anywhere) && seen.insert(it.clone())
    });
    all
}

/// Returns some situations in which `entries`, or those within them, pay.
fn where_paying(entries: &[&Entry], place: &Place<'_, '_>) -> Vec<Situation> {
    let table = place.source.table();
    let mut within = FxHashSet::default();
    for &entry in entries {
        visit_all(slice::from_ref(entry), |inner| _ = within.insert(inner.id()));
    }
    let reachability = Reachability::of_table(table, place.context, Freedom::AnyValues);
    let prospects =
        reachability.prospects(table, Role::Loose, &|entry| within.contains(&entry.id()));
    let mut situations = Vec::new();
    for witness in prospects.iter().filter_map(|it| it.witness.as_ref()) {
        let situation = Situation::of(witness, &place.context, &table.resolver);
        if !situations.contains(&situation) {
            situations.push(situation);
        }
        if situations.len() == MOST_WITNESSES {
            break;
        }
    }
    situations
}

/// Returns `start` with one more change each, to something that the entry goes by.
fn varied(entry: &Entry, start: &Situation, place: &Place<'_, '_>) -> Vec<Situation> {
    let resolver = &place.source.table().resolver;
    let (declared, catalogue) = (&resolver.0.variables, resolver.catalogue());
    let mut changes = Vec::new();
    if let Some(pity) = entry.pity() {
        changes.push(Situation {
            misses: vec![(pity.key.clone(), pity.after.saturating_sub(1))],
            ..Situation::default()
        });
    }
    for flag in entry.when().into_iter().flat_map(|it| it.flags.iter().chain(&it.without_flags)) {
        changes.push(Situation {
            flags: vec![(flag.clone(), !place.context.is_set(flag))],
            ..Situation::default()
        });
    }
    for (_, copies) in entry.payout.rules().into_iter().flat_map(|rules| rules.thresholds()) {
        let pool = entry.payout.widest_pool(&place.context, catalogue).into_iter();
        let owned = pool
            .map(|prize| (prize.name(catalogue).as_str(catalogue).to_owned(), copies))
            .collect();
        changes.push(Situation { owned, ..Situation::default() });
    }
    for formula in entry.formulas() {
        for slot in formula.expression.variables() {
            let (name, variable) = declared.at(slot);
            let given = start.variables.iter().find(|(known, _)| known == name);
            let usual = given.map_or_else(|| place.context.value(slot, declared), |it| it.1);
            let written = formula
                .expression
                .numbers()
                .flat_map(|it| [it, it.saturating_add(1), it.saturating_sub(1)]);
            let values = [usual + 1, usual + 2, usual - 1]
                .into_iter()
                .chain(written)
                .chain(variable.max)
                .chain(variable.min);
            for value in values.filter(|value| variable.bounds().contains(value) && *value != usual)
            {
                changes.push(Situation {
                    variables: vec![(name.to_owned(), value)],
                    ..Situation::default()
                });
            }
        }
    }
    changes.into_iter().map(|change| change.over(start)).collect()
}
