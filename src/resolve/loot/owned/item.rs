//! An item by name.

use std::fmt;
use std::hash::{Hash, Hasher};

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
    pub(super) rarity_name: String,
    /// The finish of this copy, such as `golden`, unless it is plain.
    pub variant: Option<String>,
}

impl OwnedItem {
    /// A plain item of which only the name is known.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            id: None,
            rarity_name: Rarity::Unrated.as_str().to_owned(),
            variant: None,
        }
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
        Self {
            name: item.name().into(),
            id: item.id(),
            rarity_name: item.rarity_name().into(),
            variant: item.variant().map(Into::into),
        }
    }
}

impl PartialEq for OwnedItem {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.variant == other.variant
    }
}

impl Hash for OwnedItem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.variant).hash(state);
    }
}

impl fmt::Display for OwnedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, &self.name, ["", self.rarity_name()], self.variant.as_deref())
    }
}
