use std::fmt;
use std::str::FromStr;

use super::Diagnostic;

macro_rules! codes {
    ($($variant:ident $name:literal $summary:literal,)*) => {
        /// The stable kind of a [`Diagnostic`]. It displays as, and parses from, a name such as
        /// `empty-pool`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code of this release.
            pub const ALL: &[Code] = &[$(Self::$variant),*];

            /// The code's name, such as `empty-pool`.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// What the code means, in one sentence.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => $summary,)*
                }
            }
        }
    };
}

codes! {
    Io "io" "A file cannot be read.",
    Encoding "encoding" "A file is neither UTF-8 nor UTF-16 with a byte-order mark.",
    Syntax "syntax" "A file or a map's property cannot be parsed.",
    Limit "limit" "The input is past one of the documented limits.",
    UnsafePath "unsafe-path" "A path leads outside the folders that were given.",
    UnknownKey "unknown-key" "A key is not part of the format.",
    UnknownType "unknown-type" "An entry's `type` is not a reward type.",
    InvalidValue "invalid-value" "A value has the wrong form or is out of range.",
    MissingField "missing-field" "A field that is needed is absent or empty.",
    DuplicateKey "duplicate-key" "An object has a key twice; the last wins.",
    DuplicateName "duplicate-name" "Two cards, sets, items, enemies or shops share a name.",
    UnusedField "unused-field" "A field does nothing where it stands.",
    Probability "probability" "A probability is over 1, or too fine to hold, and is taken as the nearest that can be.",
    UnknownCard "unknown-card" "No card has the name.",
    UnknownSet "unknown-set" "No set has the code.",
    UnknownItem "unknown-item" "The item catalogue lacks the name.",
    UnknownDeck "unknown-deck" "A deck is missing.",
    UnknownShop "unknown-shop" "The plane has no shop of the name.",
    UnknownEnemy "unknown-enemy" "The plane has no enemy of the name.",
    UnknownTable "unknown-table" "No shared table has the name.",
    UnknownCustom "unknown-custom" "A `custom` reward's name is not registered.",
    UnknownDifficulty "unknown-difficulty" "No difficulty has the name.",
    UnknownWord "unknown-word" "No card or item has the type word, keyword, deck hint, tag or stat.",
    NotInSet "not-in-set" "A card was not printed in the set that is named with it.",
    Cycle "cycle" "Tables, templates or generated decks refer to themselves.",
    EmptyPool "empty-pool" "An entry has nothing to draw from.",
    EmptyDeckPool "empty-deck-pool" "No card of the enemy's decks passes a `deckCard` entry.",
    NeverPays "never-pays" "No entry of a chest, shop or enemy can pay.",
    NoDeck "no-deck" "A `deckCard` entry stands where there is no enemy's deck.",
    Pattern "pattern" "A `cardText` pattern is broken, or probably does not match what was meant.",
    BoosterSlot "booster-slot" "A slot of a set's booster cannot be read or filled.",
    CardData "card-data" "A card file, or a record in it, cannot be used as it stands.",
    NonstandardJson "nonstandard-json" "The text is readable here, but is not standard JSON.",
    ForgeRefuses "forge-refuses" "Forge's engine would fail on this.",
    ForgeDiffers "forge-differs" "Forge's engine would pay something else for this.",
    Unobtainable "unobtainable" "A dialog needs an item that a player cannot get, or a map flag that nothing sets.",
    DeckList "deck-list" "Cards of a deck list are left out, or their section had to be guessed.",
    DeadEntry "dead-entry" "An entry can never pay, by its own keys or by where it stands.",
    Formula "formula" "A formula is broken, or can divide by zero.",
    UnknownVariable "unknown-variable" "No variable of the name is declared.",
    UnknownFlag "unknown-flag" "The config lists its flags, and a `when` has another.",
    MissingStat "missing-stat" "Some cards or items of a pool lack the stat of `weightBy`, and never come.",
    Misleading "misleading" "A key does not do what it seems to where it stands.",
    NeedsPlayer "needs-player" "A table that remembers or reads the player was compiled to be rolled without one.",
    DuplicateEntry "duplicate-entry" "A list has the same entry or the same item's name twice.",
}

impl Code {
    /// Whether the code matters only to files that Forge's own engine must read too.
    pub fn is_about_forge(self) -> bool {
        matches!(self, Self::ForgeRefuses | Self::ForgeDiffers)
    }
}

/// A finding that the crate itself must tell from the others of its [`Code`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Subcode {
    /// A rarity is neither built in nor declared.
    UnknownRarity,
    /// A whole list or object is not read, so that the faults within it are not found.
    LeftUnread,
    /// A card file is sound, but holds only tokens and the like.
    #[allow(dead_code, reason = "only the optional card formats have such files")]
    OnlyTokens,
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl FromStr for Code {
    type Err = Diagnostic;

    fn from_str(name: &str) -> Result<Self, Diagnostic> {
        Self::ALL.iter().copied().find(|code| code.as_str() == name).ok_or_else(|| {
            let names: Vec<_> = Self::ALL.iter().map(|code| code.as_str()).collect();
            Diagnostic::error(Self::InvalidValue, format!("unknown code `{name}`"))
                .expecting(name, &names)
        })
    }
}
