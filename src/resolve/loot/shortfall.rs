use std::fmt;

use crate::filter::{Catalogue, Label};

/// Why an entry did not pay what it rolled.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ShortfallCause {
    /// The entry has nothing to draw from.
    EmptyPool,
    /// Under `unique`, `maxOwned` or `distinct`, the entry's pool ran out.
    Exhausted,
    /// The item that was picked is not in the catalogue.
    UnknownItem,
    /// The entry is a `deckCard`, and the context has no enemy's deck.
    NoDeck,
    /// The entry is a `deckCard`, and the context's deck was prepared by another resolver.
    ForeignDeck,
    /// The entry has errors, and is from a plane, where one broken entry does not stop the rest.
    BrokenEntry,
    /// A formula of the entry divided by zero, so the entry or one pick paid nothing. A table that reads
    /// `owner.NAME` falls short in this way too, if it is rolled outside `parts`.
    DivisionByZero,
    /// The entry's `set` names a variable that the context supplies as an input, which was left as it is.
    SetsInput,
    /// An amount came to more than the limits of one roll allow, and was cut to them. It was that of a
    /// formula, or of a difficulty with a larger factor than any that the resolver has.
    OverLimit,
}

impl ShortfallCause {
    pub(crate) fn reason(self) -> &'static str {
        match self {
            Self::EmptyPool => "no card of the enemy's deck passes",
            Self::Exhausted => "nothing is left that `unique` and `maxOwned` allow",
            Self::UnknownItem => "the item is unknown",
            Self::NoDeck => "there is no enemy's deck to draw from",
            Self::ForeignDeck => "the enemy's deck was prepared by another resolver",
            Self::BrokenEntry => "the entry has errors",
            Self::DivisionByZero => "a formula divided by zero",
            Self::SetsInput => "the entry sets a variable that the game supplies as an input",
            Self::OverLimit => "the amount came to more than one roll can give",
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct ShortfallRecord {
    pub(crate) entry: u32,
    pub(crate) cause: ShortfallCause,
    pub(crate) missing: u64,
    /// What compiling found, if it could say more than the cause does.
    pub(crate) reason: Option<Label>,
}

impl ShortfallRecord {
    pub(super) fn view(self, catalogue: &Catalogue) -> Shortfall<'_> {
        let reason = self.reason.map_or(self.cause.reason(), |reason| catalogue.label(reason));
        Shortfall { entry: self.entry as usize, cause: self.cause, missing: self.missing, reason }
    }
}

/// Something that an entry owed and could not pay. A failed probability, or an amount of 0, is none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Shortfall<'a> {
    /// The position of the table's entry, from 0.
    pub entry: usize,
    /// The kind of reason.
    pub cause: ShortfallCause,
    /// How many cards, items or picks were not paid.
    pub missing: u64,
    /// The reason, in words for the entry's author.
    pub reason: &'a str,
}

impl fmt::Display for Shortfall<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::OwnedShortfall::from(*self).fmt(f)
    }
}
