//! The reward types, each declared once.

use super::{BoosterFilter, CardFilter, DeckRef, RewardKind, RewardSpec};
use crate::text::same_word;

/// The keys without which an entry of some type means nothing.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Needs {
    Nothing,
    /// Of several that are given, the last in this list counts.
    AnyOf(&'static [&'static str]),
    ExactlyOneOf(&'static [&'static str]),
}

#[derive(Clone, Copy, PartialEq)]
enum KnownTo {
    Forge,
    Spoils,
}

struct Declaration {
    /// As Forge wants them, if it knows the type. The first is the one that is written.
    spellings: &'static [&'static str],
    known_to: KnownTo,
    needs: Needs,
    /// The kind before any key is read.
    blank: fn() -> RewardKind,
}

/// Each row is a variant of [`RewardKind`] with blank fields, and the rest of a [`Declaration`].
macro_rules! types {
    ($($variant:ident $(($($blank:expr),*))?: $spellings:expr, $known_to:ident, $needs:expr;)*) => {
        /// A value of `type`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub(crate) enum Type {
            $($variant,)*
        }

        impl Type {
            pub(crate) const ALL: &[Self] = &[$(Self::$variant),*];

            pub(crate) fn of(kind: &RewardKind) -> Self {
                match kind {
                    $(RewardKind::$variant { .. } => Self::$variant,)*
                }
            }

            fn declaration(self) -> Declaration {
                match self {
                    $(Self::$variant => Declaration {
                        spellings: &$spellings,
                        known_to: KnownTo::$known_to,
                        needs: $needs,
                        blank: || RewardKind::$variant $(($($blank),*))?,
                    },)*
                }
            }
        }
    };
}

types! {
    Gold: ["gold"], Forge, Needs::Nothing;
    Life: ["life"], Forge, Needs::Nothing;
    Shards: ["shards", "mana"], Forge, Needs::Nothing;
    Item(Vec::new()): ["item"], Forge, Needs::AnyOf(&["itemName", "itemNames"]);
    AnyItem(Box::default()): ["item"], Forge, Needs::Nothing;
    Card(Box::default()): ["card", "randomCard"], Forge, Needs::Nothing;
    Union(Box::default(), Vec::new()): ["Union"], Forge, Needs::AnyOf(&["cardUnion"]);
    DeckCard(Box::default()): ["deckCard"], Forge, Needs::Nothing;
    CardPack(Box::default()): ["cardPack"], Forge, Needs::Nothing;
    Deck(DeckRef::from(""), None): ["deck"], Forge,
        Needs::ExactlyOneOf(&["sourceDeck", "precon", "commanderPrecon"]);
    CardPackShop(BoosterFilter::default()): ["cardPackShop"], Forge, Needs::Nothing;
    LandSketchbookShop: ["landSketchbookShop"], Forge, Needs::Nothing;
    OneOf(Vec::new()): ["oneOf"], Spoils, Needs::AnyOf(&["entries"]);
    FirstOf(Vec::new()): ["firstOf"], Spoils, Needs::AnyOf(&["entries"]);
    Group(Vec::new()): ["group"], Spoils, Needs::Nothing;
    Table(String::new()): ["table"], Spoils, Needs::AnyOf(&["table"]);
    Custom(String::new()): ["custom"], Spoils, Needs::AnyOf(&["name"]);
    Nothing: ["nothing"], Spoils, Needs::Nothing;
}

impl Type {
    /// The first type that `word` names, with the proper form of that spelling.
    pub(crate) fn find(word: &str) -> Option<(&'static str, Self)> {
        for &kind in Self::ALL {
            if let Some(proper) = kind.spellings().iter().find(|name| same_word(name, word)) {
                return Some((proper, kind));
            }
        }
        None
    }

    pub(crate) fn name(self) -> &'static str {
        self.spellings()[0]
    }

    pub(crate) fn spellings(self) -> &'static [&'static str] {
        self.declaration().spellings
    }

    /// Whether Forge lacks the type.
    pub(crate) fn is_extension(self) -> bool {
        self.declaration().known_to == KnownTo::Spoils
    }

    /// Whether an entry of this type pays only through the entries within it.
    pub(crate) fn holds_entries(self) -> bool {
        matches!(self, Self::OneOf | Self::FirstOf | Self::Group | Self::Table)
    }

    /// Whether an entry of this type pays an amount, as of gold.
    pub(crate) fn pays_points(self) -> bool {
        matches!(self, Self::Gold | Self::Life | Self::Shards | Self::Custom)
    }

    pub(crate) fn needs(self) -> Needs {
        self.declaration().needs
    }

    /// The kind of an entry of this type that has no key set.
    pub(super) fn blank(self) -> RewardKind {
        (self.declaration().blank)()
    }
}

/// The types in which a key does something.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Types {
    All,
    Only(&'static [Type]),
    AllBut(&'static [Type]),
}

impl Types {
    pub(crate) fn contains(self, kind: Type) -> bool {
        match self {
            Self::All => true,
            Self::Only(types) => types.contains(&kind),
            Self::AllBut(types) => !types.contains(&kind),
        }
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = Type> {
        Type::ALL.iter().copied().filter(move |&kind| self.contains(kind))
    }
}

impl RewardKind {
    pub(crate) fn filter(&self) -> Option<&CardFilter> {
        match self {
            Self::Card(filter)
            | Self::Union(filter, _)
            | Self::DeckCard(filter)
            | Self::AnyItem(filter) => Some(filter),
            _ => None,
        }
    }

    pub(super) fn filter_mut(&mut self) -> Option<&mut CardFilter> {
        match self {
            Self::Card(filter)
            | Self::Union(filter, _)
            | Self::DeckCard(filter)
            | Self::AnyItem(filter) => Some(filter),
            _ => None,
        }
    }

    /// The members of a union, or the `entries` of a type that has those.
    pub(crate) fn entries(&self) -> &[RewardSpec] {
        match self {
            Self::Union(_, entries)
            | Self::OneOf(entries)
            | Self::FirstOf(entries)
            | Self::Group(entries) => entries,
            _ => &[],
        }
    }

    pub(super) fn entries_mut(&mut self) -> Option<&mut Vec<RewardSpec>> {
        match self {
            Self::Union(_, entries)
            | Self::OneOf(entries)
            | Self::FirstOf(entries)
            | Self::Group(entries) => Some(entries),
            _ => None,
        }
    }
}
