use std::fmt;

/// One thing that can keep a card out of a pool: a field of the entry, or a restriction of the
/// [`Legality`](crate::Legality). It displays as its key in the JSON, such as `subTypes`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Condition {
    /// `cardName`.
    CardName,
    /// `sourceDeck`.
    SourceDeck,
    /// `colors`, with `matchAllColors`.
    Colors,
    /// `colorType`.
    ColorType,
    /// `cardTypes`.
    CardTypes,
    /// `superTypes`.
    SuperTypes,
    /// `subTypes`, with `matchAllSubTypes`.
    SubTypes,
    /// `manaCosts`.
    ManaCosts,
    /// `keyWords`.
    KeyWords,
    /// `deckNeeds`.
    DeckNeeds,
    /// `cardText`.
    CardText,
    /// `editions`.
    Editions,
    /// `minDate`.
    MinDate,
    /// `rarity`.
    Rarity,
    /// The config's `allowedEditions`.
    AllowedEditions,
    /// The config's `restrictedEditions`.
    RestrictedEditions,
    /// The config's `restrictedCards`.
    RestrictedCards,
    /// The config's `legalCards`.
    LegalCards,
    /// Conjured printings are not legal.
    Conjured,
    /// Ante cards are left out.
    Ante,
    /// Commander-only cards are left out.
    CommanderOnly,
    /// Rebalanced cards are left out.
    Rebalanced,
}

const KEYS: [(Condition, &str); 22] = [
    (Condition::CardName, "cardName"),
    (Condition::SourceDeck, "sourceDeck"),
    (Condition::Colors, "colors"),
    (Condition::ColorType, "colorType"),
    (Condition::CardTypes, "cardTypes"),
    (Condition::SuperTypes, "superTypes"),
    (Condition::SubTypes, "subTypes"),
    (Condition::ManaCosts, "manaCosts"),
    (Condition::KeyWords, "keyWords"),
    (Condition::DeckNeeds, "deckNeeds"),
    (Condition::CardText, "cardText"),
    (Condition::Editions, "editions"),
    (Condition::MinDate, "minDate"),
    (Condition::Rarity, "rarity"),
    (Condition::AllowedEditions, "allowedEditions"),
    (Condition::RestrictedEditions, "restrictedEditions"),
    (Condition::RestrictedCards, "restrictedCards"),
    (Condition::LegalCards, "legalCards"),
    (Condition::Conjured, "conjured"),
    (Condition::Ante, "ante"),
    (Condition::CommanderOnly, "commanderOnly"),
    (Condition::Rebalanced, "rebalanced"),
];

impl Condition {
    /// The key of the entry or config, or of the card's own flag, that sets the condition.
    pub fn as_str(self) -> &'static str {
        KEYS[self as usize].1
    }

    /// Whether it comes from the legality, as opposed to the entry.
    pub fn is_restriction(self) -> bool {
        self >= Self::AllowedEditions
    }

    /// The condition as part of a sentence.
    pub(crate) fn phrase(self) -> String {
        match self {
            Self::Conjured => "the rule against conjured printings".to_owned(),
            Self::Ante => "the rule against ante cards".to_owned(),
            Self::CommanderOnly => "the rule against commander-only cards".to_owned(),
            Self::Rebalanced => "the rule against rebalanced cards".to_owned(),
            _ if self.is_restriction() => format!("the config's `{self}`"),
            _ => format!("`{self}`"),
        }
    }
}

impl fmt::Display for Condition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// A set of [`Condition`]s.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Conditions(u32);

impl Conditions {
    pub(crate) const NONE: Self = Self(0);

    pub(crate) fn has(self, condition: Condition) -> bool {
        self.0 >> condition as u32 & 1 == 1
    }

    pub(crate) fn with(self, condition: Condition) -> Self {
        Self(self.0 | 1 << condition as u32)
    }

    pub(crate) fn without(self, condition: Condition) -> Self {
        Self(self.0 & !(1 << condition as u32))
    }

    pub(crate) fn is_within(self, other: Self) -> bool {
        self.0 & !other.0 == 0
    }

    pub(crate) fn has_restriction(self) -> bool {
        self.0 >> Condition::AllowedEditions as u32 != 0
    }

    /// The entry's fields first, then restrictions.
    pub(crate) fn iter(self) -> impl Iterator<Item = Condition> {
        KEYS.into_iter()
            .map(|(condition, _)| condition)
            .filter(move |&condition| self.has(condition))
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        conditions.into_iter().fold(Self::NONE, Self::with)
    }
}
