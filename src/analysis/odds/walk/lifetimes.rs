//! When a roll is done with each variable and pity counter.
//!
//! If no later roll is asked about, a value is of no use once the last entry that reads it has been
//! rolled. Forgetting it there joins the states that differed in nothing else, so that entries which
//! share no state are walked one after the other, and not in all their combinations.

use std::slice;

use rustc_hash::FxHashMap;

use super::state::State;
use crate::analysis::odds::model::{EntrySet, Relevance};
use crate::resolve::entry::{Entry, EntryId, Payout};

/// The ends of entries are counted back from the end of the roll.
#[derive(Default)]
pub(super) struct Lifetimes {
    /// The end of each entry that a roll comes to at most once.
    ends: FxHashMap<EntryId, usize>,
    /// The end of the last entry that reads each variable, by its slot.
    variables: FxHashMap<usize, usize>,
    /// The end of the last entry that reads each pity counter, by the position of its key.
    counters: FxHashMap<usize, usize>,
}

impl Lifetimes {
    pub(super) fn new(relevance: &Relevance<'_>) -> Self {
        let all = relevance.all_entries();
        let lists = all.iter().flat_map(|entry| [entry.children(), entry.parts()]);
        let firsts = lists.filter_map(<[Entry]>::first);
        // A shared table that two entries use is come to twice, and so is an entry that the table has twice.
        let mut uses = FxHashMap::<EntryId, usize>::default();
        for entry in firsts.chain(relevance.entries.iter().map(|top| top.entry)) {
            *uses.entry(entry.id()).or_default() += 1;
        }
        let mut lifetimes = Self::default();
        if relevance.entries.iter().any(|top| uses[&top.entry.id()] > 1) {
            return lifetimes;
        }

        let mut noted = EntrySet::default();
        let mut pending: Vec<&Entry> = relevance.entries.iter().map(|top| top.entry).collect();
        while let Some(entry) = pending.pop() {
            let end = lifetimes.ends.len();
            lifetimes.ends.insert(entry.id(), end);
            let children = entry.children();
            let are_rolled_once = entry.widest_terms().amount.most <= 1
                && entry.payout.rules().is_none()
                && children.first().is_some_and(|first| uses[&first.id()] == 1);
            let mut within = vec![entry];
            if are_rolled_once {
                lifetimes.note_own_reads(entry, end, relevance);
                pending.extend(children.iter().filter(|child| relevance.is_relevant(child)));
                within = entry.parts().iter().collect();
            }
            while let Some(inner) = within.pop() {
                if relevance.is_relevant(inner) && noted.insert(inner.id()) {
                    lifetimes.note_own_reads(inner, end, relevance);
                    within.extend(inner.children().iter().chain(inner.parts()));
                }
            }
        }
        lifetimes
    }

    /// Notes what the entry reads, with what it reads of its entries to choose among them.
    fn note_own_reads(&mut self, entry: &Entry, end: usize, relevance: &Relevance<'_>) {
        let chooses = matches!(entry.payout, Payout::OneOf(_) | Payout::FirstOf(_));
        let options = if chooses { entry.children() } else { &[] };
        for reader in slice::from_ref(entry).iter().chain(options) {
            for slot in reader.formulas().iter().flat_map(|it| it.expression.variables()) {
                self.variables.entry(slot).or_insert(end);
            }
            if let Some(counter) = relevance.counter(reader.pity()) {
                self.counters.entry(counter).or_insert(end);
            }
        }
    }

    /// Returns the point of the roll at which `entry` ends, if it has only one.
    pub(super) fn end_of(&self, entry: &Entry) -> Option<usize> {
        self.ends.get(&entry.id()).copied()
    }

    /// Puts all that nothing reads after `end` back as it was at first.
    pub(super) fn forget(&self, end: usize, state: &mut State) {
        state.values.retain(|slot| self.variables.get(&slot).is_some_and(|&last| last < end));
        state.misses.retain(|counter| self.counters.get(&counter).is_some_and(|&last| last < end));
    }
}
