//! The cards and items that picks land on.

use super::weights::Weight;
use super::{Grant, Holdings, Resolver};
use crate::filter::{Catalogue, Label, PrintingIx, Scope, Stat, Tier};

/// What one pick lands on.
#[derive(Clone, Copy)]
pub(crate) enum Prize {
    Card(PrintingIx),
    Item(Label),
    /// The catalogue lacks the name, so the pick is lost.
    UnknownItem {
        name: Label,
    },
}

/// A prize as a pool holds it, in half the room, since pools are most of a resolver's memory. The
/// two lowest bits tell the sort of prize, and the others its position in the catalogue.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct Slot(u32);

impl Slot {
    const CARD: u32 = 0;
    const ITEM: u32 = 1;
    const UNKNOWN_ITEM: u32 = 2;
    const SORT_BITS: u32 = 2;

    pub(super) fn new(prize: Prize) -> Self {
        let (sort, position) = match prize {
            Prize::Card(printing) => (Self::CARD, printing.index()),
            Prize::Item(name) => (Self::ITEM, name.index()),
            Prize::UnknownItem { name } => (Self::UNKNOWN_ITEM, name.index()),
        };
        Self((position as u32) << Self::SORT_BITS | sort)
    }

    #[inline]
    pub(crate) fn prize(self) -> Prize {
        let position = (self.0 >> Self::SORT_BITS) as usize;
        match self.0 % (1 << Self::SORT_BITS) {
            Self::CARD => Prize::Card(PrintingIx::at(position)),
            Self::ITEM => Prize::Item(Label::after(position)),
            _ => Prize::UnknownItem { name: Label::after(position) },
        }
    }
}

/// What the limits count: a card in any printing, by its position in the catalogue, or an item.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Name {
    Card(u32),
    Item(Label),
}

impl From<PrintingIx> for Prize {
    #[inline]
    fn from(printing: PrintingIx) -> Self {
        Self::Card(printing)
    }
}

impl Prize {
    #[inline]
    pub(crate) fn name(self, catalogue: &Catalogue) -> Name {
        match self {
            Self::Card(printing) => Name::Card(catalogue.printing(printing).card),
            Self::Item(name) | Self::UnknownItem { name } => Name::Item(name),
        }
    }

    /// The grant of one copy. An item that the catalogue lacks has none.
    pub(crate) fn grant(self, variant: Option<Label>, catalogue: &Catalogue) -> Option<Grant<'_>> {
        match self {
            Self::Card(card) => Some(Grant::Card(catalogue.card_ref(card).with_variant(variant))),
            Self::Item(name) => {
                Some(Grant::Item { item: catalogue.item_ref(name).with_variant(variant), count: 1 })
            }
            Self::UnknownItem { .. } => None,
        }
    }

    pub(crate) fn tier(self, catalogue: &Catalogue) -> Tier {
        match self {
            Self::Card(printing) => catalogue.printing(printing).tier,
            Self::Item(name) | Self::UnknownItem { name } => catalogue.item_ref(name).tier(),
        }
    }

    /// The value of `stat`, which is a stat of cards for a card, and of items for an item.
    pub(crate) fn stat(self, stat: &Stat, catalogue: &Catalogue) -> Option<f64> {
        match self.name(catalogue) {
            Name::Card(card) => stat.of(card as usize),
            Name::Item(name) => stat.of(name.index()),
        }
    }

    /// The weight of the prize under `weightBy`.
    pub(crate) fn weight(self, stat: &Stat, catalogue: &Catalogue) -> f64 {
        self.stat(stat, catalogue).map_or(0.0, Weight::bounded)
    }

    /// The prize as filters know it. An item that the catalogue lacks is unknown to them.
    #[inline]
    pub(super) fn in_scope(self, resolver: &Resolver) -> Option<(PrintingIx, Scope<'_>)> {
        match self {
            Self::Card(printing) => Some((printing, resolver.scope())),
            Self::Item(name) => resolver.item_in_scope(name),
            Self::UnknownItem { .. } => None,
        }
    }

    /// The most copies that a player can come to hold. An inventory declines a second `unique` item.
    pub(crate) fn most_held(self, resolver: &Resolver) -> u32 {
        let Self::Item(name) = self else { return u32::MAX };
        let item = resolver.item(resolver.catalogue().label(name));
        if item.is_some_and(|item| item.unique) { 1 } else { u32::MAX }
    }

    pub(crate) fn copies_in(self, holdings: &dyn Holdings, catalogue: &Catalogue) -> u32 {
        match self {
            Self::Card(printing) => holdings.card_copies(catalogue.card_ref(printing)),
            Self::Item(name) | Self::UnknownItem { name } => {
                holdings.item_copies(catalogue.label(name))
            }
        }
    }
}

impl Name {
    pub(crate) fn as_str(self, catalogue: &Catalogue) -> &str {
        match self {
            Self::Card(card) => &catalogue.cards[card as usize].name,
            Self::Item(name) => catalogue.label(name),
        }
    }
}
