//! When the order of entries makes a difference.
//!
//! Prints multiply in any order. So an entry that goes by what earlier ones changed, or changes what
//! they went by, has the prints of those worked into its own. All others can be moved freely.

use rustc_hash::FxHashMap;

use super::print::Print;
use crate::formula::Expression;
use crate::resolve::pool::Name;

/// Something that an entry can leave for a later one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Shared<'a> {
    Variable(usize),
    Pity(&'a str),
    Copies(Name),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Access {
    Reads,
    /// The entry changes it in the way of this print, without going by it.
    Changes(Print),
    /// The entry goes by it and changes it, or changes it in several ways.
    Exclusive,
}

/// The print of some entries, and what they share with others.
#[derive(Clone)]
pub(super) struct Printed<'a> {
    pub(super) print: Print,
    pub(super) accesses: FxHashMap<Shared<'a>, Access>,
}

/// The entries that last used one shared thing, all in a way that lets them swap places.
struct Batch {
    access: Access,
    print: Print,
    /// The print of the batch before this one.
    earlier: Print,
}

impl<'a> Printed<'a> {
    pub(super) fn nothing() -> Self {
        Self { print: Print::ONE, accesses: FxHashMap::default() }
    }

    pub(super) fn note(&mut self, shared: Shared<'a>, access: Access) {
        let known = self.accesses.entry(shared).or_insert(access);
        if *known != access {
            *known = Access::Exclusive;
        }
    }

    pub(super) fn note_reads(&mut self, formula: &Expression) {
        for slot in formula.variables() {
            self.note(Shared::Variable(slot), Access::Reads);
        }
    }

    /// Takes in what `inner` shares, and returns its print.
    pub(super) fn include(&mut self, inner: Self) -> Print {
        inner.accesses.into_iter().for_each(|(shared, access)| self.note(shared, access));
        inner.print
    }

    /// Whether doing it once can change what it does the next time.
    pub(super) fn bears_on_itself(&self) -> bool {
        self.accesses.values().any(|&access| access == Access::Exclusive)
    }

    /// Returns the print of `entries`, one after the other.
    pub(super) fn in_order(entries: Vec<Self>) -> Self {
        let mut all = Self::nothing();
        let mut batches = FxHashMap::<Shared<'a>, Batch>::default();
        for entry in entries.into_iter().filter(|entry| entry.print != Print::ONE) {
            let mut after = Print::ZERO;
            for (&shared, &access) in &entry.accesses {
                let first = Batch { access, print: Print::ZERO, earlier: Print::ZERO };
                let batch = batches.entry(shared).or_insert(first);
                if batch.access != access || access == Access::Exclusive {
                    *batch = Batch { access, print: Print::ZERO, earlier: batch.print };
                }
                after = after + batch.earlier;
            }
            let print = if after == Print::ZERO {
                entry.print
            } else {
                Print::symbol(("after", after, entry.print))
            };
            let member = Print::symbol(print);
            for shared in entry.accesses.keys() {
                batches.entry(*shared).and_modify(|batch| batch.print = batch.print + member);
            }
            all.print = all.print * print;
            all.include(entry);
        }
        all
    }
}
