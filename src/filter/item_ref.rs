//! What a game reads of a granted item.

use std::fmt;

use super::{Catalogue, Label, RolledItems, Tier};
use crate::cards::{ItemId, Rarity, write_card};
use crate::text::{Escaped, same_name};

/// One item, borrowed from the loot that gave it.
#[derive(Clone, Copy)]
pub struct ItemRef<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(crate) name: Label,
    pub(super) variant: Option<Label>,
    /// The item's position among those of its roll, if it may have numbers or parts.
    pub(super) rolled: Option<(&'a RolledItems, u32)>,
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

    /// The numbers that `with` rolled for it, by name.
    #[inline]
    pub fn numbers(self) -> impl Iterator<Item = (&'a str, i64)> + Clone {
        let numbers =
            self.rolled.map_or(&[][..], |(all, at)| all.numbers_of(&all.items[at as usize]));
        numbers.iter().map(move |number| (self.catalogue.label(number.name), number.value))
    }

    /// The rolled number of this name, ignoring case.
    pub fn number(self, name: &str) -> Option<i64> {
        self.numbers().find(|(own, _)| same_name(own, name)).map(|(_, value)| value)
    }

    /// The items that belong to it, each with its number of copies, in the order of their draws.
    #[inline]
    pub fn parts(self) -> impl Iterator<Item = (Self, u64)> + Clone {
        self.rolled.into_iter().flat_map(move |(all, position)| {
            all.parts(position).map(move |part| Self::rolled(self.catalogue, all, part))
        })
    }

    /// Returns the item at `position`, and its copies.
    #[inline]
    pub(crate) fn rolled(
        catalogue: &'a Catalogue,
        all: &'a RolledItems,
        position: u32,
    ) -> (Self, u64) {
        let item = &all.items[position as usize];
        let rolled = Some((all, position));
        (Self { catalogue, name: item.name, variant: item.variant, rolled }, item.count)
    }

    pub(crate) fn with_variant(self, variant: Option<Label>) -> Self {
        Self { variant, ..self }
    }

    pub(crate) fn tier(self) -> Tier {
        let unrated = || self.catalogue.tiers.of(Rarity::Unrated);
        self.catalogue.item(self.name).map_or_else(unrated, |item| item.tier)
    }
}

/// Equal in name, variant, numbers and parts, even across resolvers.
impl PartialEq for ItemRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
            && self.variant() == other.variant()
            && self.numbers().eq(other.numbers())
            && self.parts().eq(other.parts())
    }
}

impl Eq for ItemRef<'_> {}

impl fmt::Display for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, self.name(), ["", self.rarity_name()], self.variant())?;
        write_numbers_and_parts(f, self.numbers(), self.parts())
    }
}

impl fmt::Debug for ItemRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "ItemRef({})", Escaped(self.name()))
    }
}

/// Writes what follows an item's name, as in ` [damage 14; Keen [power 2], 12 Arrow]`.
pub(crate) fn write_numbers_and_parts<'a>(
    f: &mut fmt::Formatter<'_>,
    numbers: impl Iterator<Item = (&'a str, i64)>,
    parts: impl Iterator<Item = (impl fmt::Display, u64)>,
) -> fmt::Result {
    let numbers = Vec::from_iter(numbers.map(|(name, value)| format!("{} {value}", Escaped(name))));
    let parts = Vec::from_iter(parts.map(|(part, count)| match count {
        1 => part.to_string(),
        _ => format!("{count} {part}"),
    }));
    let mut lists = vec![numbers.join(", "), parts.join(", ")];
    lists.retain(|list| !list.is_empty());
    if lists.is_empty() { Ok(()) } else { write!(f, " [{}]", lists.join("; ")) }
}
