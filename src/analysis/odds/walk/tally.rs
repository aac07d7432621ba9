//! Which names have come, as far as later picks can tell.
//!
//! Names of one [kind](super::kinds) are alike to every entry, so it is enough to know how many of
//! them have come how often. Three cards out of thirty thousand then make a handful of states.

use super::kinds::{Kind, Kinds};

/// How a name stands.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Mark {
    pub(super) kind: Kind,
    /// Those that the player has, up to the most that any entry asks about.
    pub(super) copies: u32,
    /// A bit for each `distinct` or `unique` entry under way that has had it.
    pub(super) taken: u64,
}

/// How many names have each mark, in the order of the marks. Those that stand as they did at the
/// start are left out.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::analysis::odds) struct Tally(Vec<(Mark, usize)>);

impl Tally {
    /// Each mark that names of `kind` have, with how many do.
    pub(super) fn marks(&self, kind: Kind, kinds: &Kinds) -> impl Iterator<Item = (Mark, usize)> {
        let listed = self.0.iter().copied().filter(move |(mark, _)| mark.kind == kind);
        let untouched = kinds.size(kind) - listed.clone().map(|(_, names)| names).sum::<usize>();
        listed.chain([(kinds.first_mark(kind), untouched)]).filter(|&(_, names)| names > 0)
    }

    /// Gives one name that has the mark `old` the mark `new`.
    pub(super) fn change(&mut self, old: Mark, new: Mark, kinds: &Kinds) {
        if let Ok(position) = self.position(old) {
            self.0[position].1 -= 1;
            self.0.retain(|&(_, names)| names > 0);
        }
        self.add(new, 1, kinds);
    }

    /// Ends the entry that has the bit `taken`, so that its names may come again.
    pub(super) fn release(&mut self, taken: u64, kinds: &Kinds) {
        for (mark, names) in std::mem::take(&mut self.0) {
            self.add(Mark { taken: mark.taken & !taken, ..mark }, names, kinds);
        }
    }

    /// Whether the player has all the copies that are wanted.
    pub(in crate::analysis::odds) fn is_complete(&self, kinds: &Kinds) -> bool {
        let has = |(kind, wanted)| self.marks(kind, kinds).all(|(mark, _)| mark.copies >= wanted);
        kinds.wanted().all(has)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, mark: Mark, names: usize, kinds: &Kinds) {
        if mark == kinds.first_mark(mark.kind) {
            return;
        }
        match self.position(mark) {
            Ok(position) => self.0[position].1 += names,
            Err(position) => self.0.insert(position, (mark, names)),
        }
    }

    fn position(&self, mark: Mark) -> Result<usize, usize> {
        self.0.binary_search_by_key(&mark, |&(listed, _)| listed)
    }
}
