//! The things that a roll gives a number of.

use std::fmt;

/// Something that a roll gives a number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Gold, after the context's bonuses.
    Gold,
    /// Life.
    Life,
    /// Shards.
    Shards,
    /// Cards, those inside packs and decks included.
    Cards,
    /// Items.
    Items,
    /// Packs and decks.
    Packs,
}

impl Measure {
    /// Every measure of this release.
    pub const ALL: &[Measure] =
        &[Self::Gold, Self::Life, Self::Shards, Self::Cards, Self::Items, Self::Packs];

    /// The name in lower case, such as `gold`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Life => "life",
            Self::Shards => "shards",
            Self::Cards => "cards",
            Self::Items => "items",
            Self::Packs => "packs",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
