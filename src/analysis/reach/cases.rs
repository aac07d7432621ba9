//! The ways in which a roll can have gone so far.

use rustc_hash::FxHashMap;

use super::ranges::Range;
use crate::resolve::entry::Entry;

/// What must hold of the player, besides their variables, for a roll to go some way.
#[derive(Clone, Copy)]
pub(crate) enum Premise<'a> {
    /// The pity of this key has had so many misses.
    Misses(&'a str, u32),
    /// The player has so many copies of all that the entry picks from.
    Owns(&'a Entry, u32),
    /// The enemy's deck, or what else the roll has picked, leaves a pool short. Only the odds can
    /// tell whether that happens.
    Luck,
}

/// One way in which a roll can have gone so far.
#[derive(Clone)]
pub(super) struct Case<'a> {
    /// There is a range for each axis.
    pub(super) ranges: Vec<Range>,
    pub(super) premises: Vec<Premise<'a>>,
}

/// Cases with different ranges. Of two with the same, the one with fewer premises is kept.
#[derive(Clone, Default)]
pub(super) struct Cases<'a> {
    pub(super) list: Vec<Case<'a>>,
    positions: FxHashMap<Vec<Range>, usize>,
}

impl<'a> Case<'a> {
    pub(super) fn given(&self, premise: Option<Premise<'a>>) -> Self {
        let mut case = self.clone();
        case.premises.extend(premise);
        case
    }
}

impl<'a> Cases<'a> {
    pub(super) fn only(case: Case<'a>) -> Self {
        let mut cases = Self::default();
        cases.add([case]);
        cases
    }

    pub(super) fn add(&mut self, cases: impl IntoIterator<Item = Case<'a>>) {
        for case in cases {
            let position = *self.positions.entry(case.ranges.clone()).or_insert(self.list.len());
            match self.list.get_mut(position) {
                Some(known) if known.premises.len() > case.premises.len() => *known = case,
                Some(_) => {}
                None => self.list.push(case),
            }
        }
    }

    pub(super) fn is_same(&self, other: &Self) -> bool {
        self.list.len() == other.list.len()
            && self.list.iter().all(|case| other.positions.contains_key(&case.ranges))
    }
}
