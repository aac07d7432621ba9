//! Every filter and restriction, declared once.

use std::fmt;

use super::lower;
use super::lowering::Lowering;
use super::query::Test;
use crate::spec::CardFilter;

/// Turns one key of a filter into the tests that cards must pass; none if the key is absent.
pub(super) type Lower = fn(&mut Lowering<'_>, &CardFilter) -> Vec<Test>;

/// Where a condition comes from.
#[derive(Clone, Copy)]
enum Class {
    /// A key of the entry.
    Filter(Lower),
    /// A key of the config.
    Config,
    /// A switch of the legality, which keeps out what these words describe.
    Rule(&'static str),
}

macro_rules! conditions {
    ($($(#[$doc:meta])* $variant:ident = $key:literal, $class:expr;)*) => {
        /// One thing that can keep a card out of a pool: a field of the entry, or a restriction of
        /// the [`Legality`](crate::Legality). It displays as its key in the JSON, such as `subTypes`.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[non_exhaustive]
        pub enum Condition {
            $(#[doc = concat!("`", $key, "`.")] $(#[$doc])* $variant,)*
        }

        impl Condition {
            const ALL: &[Self] = &[$(Self::$variant),*];

            /// The key of the entry or config, or of the card's own flag, that sets the condition.
            pub fn as_str(self) -> &'static str {
                match self {
                    $(Self::$variant => $key,)*
                }
            }

            const fn class(self) -> Class {
                use Class::{Config, Filter, Rule};
                match self {
                    $(Self::$variant => $class,)*
                }
            }
        }
    };
}

// The order of the variants is public, so a new one goes last, whatever its class.
conditions! {
    CardName = "cardName", Filter(lower::card_name);
    SourceDeck = "sourceDeck", Filter(lower::source_deck);
    /// It includes `matchAllColors`.
    Colors = "colors", Filter(lower::colors);
    ColorType = "colorType", Filter(lower::color_type);
    CardTypes = "cardTypes", Filter(lower::card_types);
    SuperTypes = "superTypes", Filter(lower::super_types);
    /// It includes `matchAllSubTypes`.
    SubTypes = "subTypes", Filter(lower::sub_types);
    ManaCosts = "manaCosts", Filter(lower::mana_costs);
    KeyWords = "keyWords", Filter(lower::key_words);
    DeckNeeds = "deckNeeds", Filter(lower::deck_needs);
    CardText = "cardText", Filter(lower::card_text);
    Editions = "editions", Filter(lower::editions);
    MinDate = "minDate", Filter(lower::min_date);
    Rarity = "rarity", Filter(lower::rarity);
    /// It is a key of the config.
    AllowedEditions = "allowedEditions", Config;
    /// It is a key of the config.
    RestrictedEditions = "restrictedEditions", Config;
    /// It is a key of the config.
    RestrictedCards = "restrictedCards", Config;
    /// It is a key of the config.
    LegalCards = "legalCards", Config;
    /// Conjured printings are not legal.
    Conjured = "conjured", Rule("conjured printings");
    /// Ante cards are left out.
    Ante = "ante", Rule("ante cards");
    /// Commander-only cards are left out.
    CommanderOnly = "commanderOnly", Rule("commander-only cards");
    /// Rebalanced cards are left out.
    Rebalanced = "rebalanced", Rule("rebalanced cards");
    Tags = "tags", Filter(lower::tags);
    AllTags = "allTags", Filter(lower::all_tags);
    Stats = "stats", Filter(lower::stats);
    Not = "not", Filter(lower::not);
    /// An `item` entry that names no item leaves out quest items.
    QuestItem = "questItem", Rule("quest items");
}

impl Condition {
    /// Whether it comes from the legality, as opposed to the entry.
    pub fn is_restriction(self) -> bool {
        !matches!(self.class(), Class::Filter(_))
    }

    /// The condition as part of a sentence.
    pub(crate) fn phrase(self) -> String {
        match self.class() {
            Class::Filter(_) => format!("`{self}`"),
            Class::Config => format!("the config's `{self}`"),
            Class::Rule(kept_out) => format!("the rule against {kept_out}"),
        }
    }

    /// The conditions that an entry's keys set, each with the way to its tests.
    pub(super) fn filters() -> impl Iterator<Item = (Self, Lower)> {
        Self::ALL.iter().filter_map(|&condition| match condition.class() {
            Class::Filter(lower) => Some((condition, lower)),
            _ => None,
        })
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

const _: () = assert!(Condition::ALL.len() <= u32::BITS as usize, "`Conditions` needs more bits");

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
        self.iter().any(Condition::is_restriction)
    }

    /// The entry's fields first, then restrictions.
    pub(crate) fn iter(self) -> impl Iterator<Item = Condition> {
        let present = Condition::ALL.iter().copied().filter(move |&condition| self.has(condition));
        let fields = present.clone().filter(|condition| !condition.is_restriction());
        fields.chain(present.filter(|condition| condition.is_restriction()))
    }
}

impl FromIterator<Condition> for Conditions {
    fn from_iter<I: IntoIterator<Item = Condition>>(conditions: I) -> Self {
        conditions.into_iter().fold(Self::NONE, Self::with)
    }
}
