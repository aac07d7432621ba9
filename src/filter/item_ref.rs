//! What a game reads of a granted item.

use std::fmt;

use super::{Catalogue, Label, Tier};
use crate::cards::{ItemId, Rarity};
use crate::text::Escaped;

/// One item, borrowed from the loot that gave it.
#[derive(Clone, Copy)]
pub struct ItemRef<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(crate) name: Label,
    pub(super) variant: Option<Label>,
}

impl<'a> ItemRef<'a> {
    /// The item's name: the catalogue's, or the entry's if there is no catalogue.
    #[inline]
    pub fn name(self) -> &'a str {
        self.catalogue.label(self.name)
    }

    /// The id that the game gave the item.
    #[inline]
    pub fn id(self) -> Option<ItemId> {
        self.catalogue.item(self.name)?.id
    }

    /// The item's rarity.
    pub fn rarity(self) -> Rarity {
        self.catalogue.tiers.rarity(self.tier())
    }

    /// The item's rarity, as the game spells it.
    pub fn rarity_name(self) -> &'a str {
        self.catalogue.tiers.name(self.tier())
    }

    /// The finish of this copy, such as `golden`, unless it is plain.
    pub fn variant(self) -> Option<&'a str> {
        Some(self.catalogue.label(self.variant?))
    }

    pub(crate) fn with_variant(self, variant: Option<Label>) -> Self {
        Self { variant, ..self }
    }

    pub(crate) fn tier(self) -> Tier {
        let unrated = || self.catalogue.tiers.of(Rarity::Unrated);
        self.catalogue.item(self.name).map_or_else(unrated, |item| item.tier)
    }
}

/// Equal in name and variant, even across resolvers.
impl PartialEq for ItemRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name() && self.variant() == other.variant()
    }
}

impl Eq for ItemRef<'_> {}

impl fmt::Display for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::cards::write_card(f, self.name(), ["", self.rarity_name()], self.variant())
    }
}

impl fmt::Debug for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ItemRef({})", Escaped(self.name()))
    }
}
