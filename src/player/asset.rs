use std::fmt;

use crate::text::{Escaped, same_name};

/// Something of which a player has an amount.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Asset {
    /// Gold.
    Gold,
    /// Mana shards.
    Shards,
    /// Current life.
    Life,
    /// Copies of the item of this name, ignoring case.
    Item(String),
    /// Copies of the card of this name, in all its printings together.
    Card(String),
    /// What the host registered under this name.
    Custom(String),
}

impl Asset {
    pub(super) fn is_same_as(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Item(a), Self::Item(b))
            | (Self::Card(a), Self::Card(b))
            | (Self::Custom(a), Self::Custom(b)) => same_name(a, b),
            _ => self == other,
        }
    }
}

impl fmt::Display for Asset {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gold => f.write_str("gold"),
            Self::Shards => f.write_str("shards"),
            Self::Life => f.write_str("life"),
            Self::Item(name) | Self::Card(name) | Self::Custom(name) => Escaped(name).fmt(f),
        }
    }
}
