//! An item by name.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::cards::{ItemId, Rarity, write_card};
use crate::filter::ItemRef;

/// An [`ItemRef`] by names. As there, two are equal if their names and variants are.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OwnedItem {
    /// The item's name.
    pub name: String,
    /// The id that the game gave it.
    pub id: Option<ItemId>,
    #[serde(rename = "rarity")]
    rarity_name: String,
    /// The finish of this copy, such as `golden`, unless it is plain.
    pub variant: Option<String>,
}

impl OwnedItem {
    /// One of which nothing but the name is known.
    pub(crate) fn named(name: impl Into<String>) -> Self {
        Self::new(name.into(), None, Rarity::Unrated.as_str(), None)
    }

    pub(super) fn new(
        name: String,
        id: Option<ItemId>,
        rarity: &str,
        variant: Option<String>,
    ) -> Self {
        Self { name, id, rarity_name: rarity.to_owned(), variant }
    }

    /// The item's rarity.
    pub fn rarity(&self) -> Rarity {
        Rarity::from(&self.rarity_name)
    }

    /// The item's rarity, as the game spells it.
    pub fn rarity_name(&self) -> &str {
        &self.rarity_name
    }

    pub(crate) fn has_rarity(&self) -> bool {
        self.rarity_name() != Rarity::Unrated.as_str()
    }

    /// Whether more than its name is known.
    pub(crate) fn has_details(&self) -> bool {
        self.id.is_some() || self.has_rarity() || self.variant.is_some()
    }
}

impl From<ItemRef<'_>> for OwnedItem {
    fn from(item: ItemRef<'_>) -> Self {
        Self::new(item.name().into(), item.id(), item.rarity_name(), item.variant().map(Into::into))
    }
}

impl PartialEq for OwnedItem {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.variant == other.variant
    }
}

impl fmt::Display for OwnedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, &self.name, ["", self.rarity_name()], self.variant.as_deref())
    }
}
