//! The format's vocabulary: its types, and which keys each of them uses.

use super::RewardKind;
use crate::text::same_word;

/// Keys that any entry may have.
pub(crate) const SHARED: &[&str] = &[
    "type",
    "probability",
    "count",
    "addMaxCount",
    "rotation",
    "weight",
    "unique",
    "rarityWeights",
    "maxOwned",
    "pity",
    "when",
    "$schema",
];

/// The keys of a card filter.
pub(crate) const FILTER: &[&str] = &[
    "cardName",
    "sourceDeck",
    "colors",
    "matchAllColors",
    "colorType",
    "rarity",
    "editions",
    "minDate",
    "cardTypes",
    "superTypes",
    "subTypes",
    "matchAllSubTypes",
    "manaCosts",
    "keyWords",
    "deckNeeds",
    "cardText",
];

/// A value of `type`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Type {
    Gold,
    Life,
    Shards,
    Item,
    Card,
    Union,
    DeckCard,
    CardPack,
    Deck,
    CardPackShop,
    LandSketchbookShop,
    OneOf,
    Group,
    Table,
    Custom,
    Nothing,
}

/// Every spelling of a type. Forge's own are as Forge wants them, and the first of each is written.
pub(crate) const TYPES: [(&str, Type); 18] = [
    ("gold", Type::Gold),
    ("life", Type::Life),
    ("shards", Type::Shards),
    ("mana", Type::Shards),
    ("item", Type::Item),
    ("card", Type::Card),
    ("randomCard", Type::Card),
    ("Union", Type::Union),
    ("deckCard", Type::DeckCard),
    ("cardPack", Type::CardPack),
    ("deck", Type::Deck),
    ("cardPackShop", Type::CardPackShop),
    ("landSketchbookShop", Type::LandSketchbookShop),
    ("oneOf", Type::OneOf),
    ("group", Type::Group),
    ("table", Type::Table),
    ("custom", Type::Custom),
    ("nothing", Type::Nothing),
];

impl Type {
    /// The type that `word` names, with the proper form of that spelling.
    pub(crate) fn find(word: &str) -> Option<(&'static str, Self)> {
        TYPES.into_iter().find(|(name, _)| same_word(name, word))
    }

    pub(crate) fn of(kind: &RewardKind) -> Self {
        match kind {
            RewardKind::Gold => Self::Gold,
            RewardKind::Life => Self::Life,
            RewardKind::Shards => Self::Shards,
            RewardKind::Item(_) => Self::Item,
            RewardKind::Card(_) => Self::Card,
            RewardKind::Union(..) => Self::Union,
            RewardKind::DeckCard(_) => Self::DeckCard,
            RewardKind::CardPack(_) => Self::CardPack,
            RewardKind::Deck(..) => Self::Deck,
            RewardKind::CardPackShop(_) => Self::CardPackShop,
            RewardKind::LandSketchbookShop => Self::LandSketchbookShop,
            RewardKind::OneOf(_) => Self::OneOf,
            RewardKind::Group(_) => Self::Group,
            RewardKind::Table(_) => Self::Table,
            RewardKind::Custom(_) => Self::Custom,
            RewardKind::Nothing => Self::Nothing,
        }
    }

    pub(crate) fn name(self) -> &'static str {
        TYPES.into_iter().find(|&(_, known)| known == self).map_or("", |(name, _)| name)
    }

    /// Whether Forge lacks the type.
    pub(crate) fn is_extension(self) -> bool {
        matches!(self, Self::OneOf | Self::Group | Self::Table | Self::Custom | Self::Nothing)
    }

    pub(crate) fn has_filter(self) -> bool {
        matches!(self, Self::Card | Self::Union | Self::DeckCard)
    }

    /// The keys that the type uses besides [`SHARED`].
    pub(crate) fn keys(self) -> impl Iterator<Item = &'static str> {
        let own: &[&str] = match self {
            Self::Item => &["itemName", "itemNames"],
            Self::Union => &["cardUnion"],
            Self::CardPack => &["cardPack"],
            Self::Deck => &["sourceDeck", "precon", "commanderPrecon", "cost"],
            Self::CardPackShop => &["colors", "editions", "startDate", "endDate"],
            Self::OneOf | Self::Group => &["entries"],
            Self::Table => &["table"],
            Self::Custom => &["name"],
            _ => &[],
        };
        own.iter().chain(if self.has_filter() { FILTER } else { &[] }).copied()
    }
}

/// Every key of the format; some come twice.
pub(crate) fn all() -> impl Iterator<Item = &'static str> {
    SHARED.iter().copied().chain(TYPES.into_iter().flat_map(|(_, known)| known.keys()))
}

/// The proper spelling of the key that `word` stands for.
pub(crate) fn find(word: &str) -> Option<&'static str> {
    all().find(|&key| key == word).or_else(|| all().find(|key| same_word(key, word)))
}
