//! What a walk is asked about.

use rustc_hash::{FxHashMap, FxHashSet};

use super::Interest;
use crate::resolve::entry::EntryId;
use crate::resolve::pool::Name;

pub(crate) type EntrySet = FxHashSet<EntryId>;

/// The rolls that some odds are of.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Horizon {
    NextRoll,
    /// The odds are of one roll after very many.
    LongRun,
    /// The odds are of so many rolls in a row, together.
    Rolls(u64),
    /// The rolls go on until a goal is reached.
    Wait,
}

#[derive(Clone, Copy)]
pub(crate) struct Question<'a> {
    /// The positions in the table of the entries whose grants count, in rising order.
    pub(crate) positions: &'a [usize],
    /// The entries, at any level, that can give what is asked about. `None` stands for all.
    pub(crate) givers: Option<&'a EntrySet>,
    pub(crate) span: Span<'a>,
    pub(crate) names: Names,
    pub(crate) interest: Interest<'a>,
}

/// The rolls that a question is about.
#[derive(Clone, Copy)]
pub(crate) enum Span<'a> {
    /// In one roll, pity has a closed form unless its counter is coupled to others.
    OneRoll,
    /// Over many rolls, each roll's grants join the player's collection.
    ManyRolls,
    /// The rolls go on until the player has this collection.
    Collecting(&'a Collection),
}

/// How a walk treats the picks that depend on which names came before.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Names {
    /// The walk uses a closed form where there is one, and marks the rest as dependent.
    InClosedForm,
    /// The names that have come are part of the state.
    Followed,
}

/// A goal of some more copies of each of some names.
#[derive(Clone)]
pub(crate) struct Collection {
    /// The copies that each name still lacks. A name that lacks none is left out.
    pub(crate) missing: FxHashMap<Name, u32>,
}

impl<'a> Question<'a> {
    pub(crate) fn new(positions: &'a [usize], span: Span<'a>, names: Names) -> Self {
        Self { positions, givers: None, span, names, interest: Interest::default() }
    }

    pub(crate) fn given_by(self, givers: &'a EntrySet) -> Self {
        Self { givers: Some(givers), ..self }
    }

    pub(crate) fn is_of_one_roll(&self) -> bool {
        matches!(self.span, Span::OneRoll)
    }

    pub(crate) fn collection(&self) -> Option<&'a Collection> {
        if let Span::Collecting(collection) = self.span { Some(collection) } else { None }
    }
}
