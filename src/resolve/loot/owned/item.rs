//! An item by name.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::rarity_and_own_name;
use crate::cards::{CardId, Rarity, write_card};
use crate::filter::ItemRef;

/// An [`ItemRef`] by names. As there, two are equal if their names and variants are.
#[derive(Clone, Debug, Eq, Serialize, Deserialize)]
#[serde(from = "Saved", into = "Saved")]
#[non_exhaustive]
pub struct OwnedItem {
    /// The item's name.
    pub name: String,
    /// The id that the game gave it.
    pub id: Option<CardId>,
    /// Its rarity, or `Unrated` if that is one of the game's own.
    pub rarity: Rarity,
    /// The game's own name for its rarity. See [`rarity_name`](Self::rarity_name).
    pub own_rarity: Option<String>,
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
        id: Option<CardId>,
        rarity: &str,
        variant: Option<String>,
    ) -> Self {
        let (rarity, own_rarity) = rarity_and_own_name(rarity);
        Self { name, id, rarity, own_rarity, variant }
    }

    /// The name of its rarity, whether that is the game's own or built in.
    pub fn rarity_name(&self) -> &str {
        self.own_rarity.as_deref().unwrap_or(self.rarity.as_str())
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

#[derive(Serialize, Deserialize)]
#[serde(rename = "OwnedItem", deny_unknown_fields)]
struct Saved {
    name: String,
    id: Option<CardId>,
    rarity: String,
    variant: Option<String>,
}

impl From<OwnedItem> for Saved {
    fn from(item: OwnedItem) -> Self {
        let rarity = item.rarity_name().to_owned();
        Self { name: item.name, id: item.id, rarity, variant: item.variant }
    }
}

impl From<Saved> for OwnedItem {
    fn from(saved: Saved) -> Self {
        Self::new(saved.name, saved.id, &saved.rarity, saved.variant)
    }
}
