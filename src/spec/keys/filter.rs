//! The keys of a filter.

use super::{CARDS, FILTERED};
use crate::cards::{Date, Rarity};
use crate::diagnostic::Log;
use crate::formula::Formula;
use crate::json::Json;
use crate::spec::card_filter::built_in_first;
use crate::spec::form::{Flag, Form, Keyed, List, Map, Name, Names, Part, Pattern, Shape, Whole};
use crate::spec::key::{Field, Key, field, optional};
use crate::spec::types::{Type, Types};
use crate::spec::write::Written;
use crate::spec::{CardFilter, ColorFilter, ColorType, Named, StatRange};

const CARDS_OF_ANY_SOURCE: Types = Types::Only(&[Type::Card, Type::Union]);

/// The keys of the types that have a filter.
pub(crate) const FILTER: &[Key<CardFilter>] = &[
    Key::forge(
        "cardName",
        "One card, legal or not, as `Name` or `Name|SET`.",
        optional!(CardFilter.card_name: Name),
    )
    .naming(Named::Cards)
    .on(CARDS_OF_ANY_SOURCE),
    Key::forge(
        "sourceDeck",
        "The path of a deck to draw from, in place of all legal cards.",
        optional!(CardFilter.source_deck: Name),
    )
    .naming(Named::Decks)
    .on(CARDS_OF_ANY_SOURCE),
    Key::forge(
        "colors",
        "All the card's colours are among these. `colorID` adds the player's.",
        field!(CardFilter.colors: ColorFilter),
    )
    .on(CARDS),
    Key::forge(
        "matchAllColors",
        "Whether the card's colours must be exactly `colors`.",
        optional!(CardFilter.match_all_colors: Flag),
    )
    .on(CARDS),
    Key::forge(
        "colorType",
        "How many colours the card has.",
        optional!(CardFilter.color_type: ColorType),
    )
    .on(CARDS),
    Key::forge(
        "rarity",
        "It has one of these rarities, the game's own or built in.",
        &Field::<CardFilter, List<Rarity>> {
            get: |filter| Some(built_in_first(filter.rarity.clone())).filter(|it| !it.is_empty()),
            set: |filter, rarities| filter.rarity = built_in_first(rarities),
        },
    )
    .on(FILTERED),
    Key::forge(
        "editions",
        "The codes of the sets to choose among.",
        field!(CardFilter.editions: Names),
    )
    .naming(Named::Sets)
    .on(CARDS),
    Key::forge(
        "minDate",
        "The earliest date of the printing's set: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.",
        optional!(CardFilter.min_date: Date),
    )
    .on(CARDS),
    Key::forge(
        "cardTypes",
        "The card has one of these types, such as `Creature`.",
        field!(CardFilter.card_types: Names),
    )
    .naming(Named::CardTypes)
    .on(CARDS),
    Key::forge(
        "superTypes",
        "The card has one of these supertypes, such as `Legendary`.",
        field!(CardFilter.super_types: Names),
    )
    .naming(Named::SuperTypes)
    .on(CARDS),
    Key::forge(
        "subTypes",
        "The card has one of these subtypes, such as `Goblin`.",
        field!(CardFilter.sub_types: Names),
    )
    .naming(Named::SubTypes)
    .on(CARDS),
    Key::forge(
        "matchAllSubTypes",
        "Whether the card's subtypes must be exactly `subTypes`.",
        optional!(CardFilter.match_all_sub_types: Flag),
    )
    .on(CARDS),
    Key::forge(
        "manaCosts",
        "The card's mana value is one of these.",
        field!(CardFilter.mana_costs: List<Whole<0, { u32::MAX }>>),
    )
    .on(CARDS),
    Key::forge(
        "keyWords",
        "The card has one of these keywords, such as `Flying`.",
        field!(CardFilter.key_words: Names),
    )
    .naming(Named::Keywords)
    .on(CARDS),
    Key::forge(
        "deckNeeds",
        "The card's deck hints hold one of these, each written `Kind$text`.",
        field!(CardFilter.deck_needs: Names),
    )
    .naming(Named::DeckHints)
    .on(CARDS),
    Key::forge(
        "cardText",
        "A Java pattern that is found in the card's rules text, in any case.",
        optional!(CardFilter.card_text: Pattern),
    )
    .on(CARDS),
    Key::own("tags", "It has one of these tags.", field!(CardFilter.tags: Names))
        .naming(Named::Tags)
        .on(FILTERED),
    Key::own("allTags", "It has all of these tags.", field!(CardFilter.all_tags: Names))
        .naming(Named::Tags)
        .on(FILTERED),
    Key::own(
        "stats",
        "It has these stats, each at a value or within `min` and `max`.",
        field!(CardFilter.stats: Map<Name, StatRange>),
    )
    .naming(Named::Stats)
    .on(FILTERED),
    Key::own("not", "A filter that it does not pass.", optional!(CardFilter.except: InnerFilter))
        .on(FILTERED),
];

impl Keyed for CardFilter {
    const KEYS: &'static [Key<Self>] = FILTER;
}

/// A filter within a filter.
struct InnerFilter;

impl Form for InnerFilter {
    type Value = Box<CardFilter>;
    const SHAPE: &'static Shape = &Shape::Filter;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value> {
        Part::read(json, log).map(Box::new)
    }

    fn write(filter: &Self::Value) -> Written {
        Part::write(&**filter)
    }

    fn without_blanks(filter: Self::Value) -> Option<Self::Value> {
        Some(Box::new(filter.as_applied(Type::Card, None)))
    }
}

impl Keyed for StatRange {
    const KEYS: &'static [Key<Self>] = &[
        Key::own("min", "The least that it can be.", optional!(StatRange.min: Formula)),
        Key::own("max", "The most that it can be.", optional!(StatRange.max: Formula)),
    ];
}

/// An object with both ends, or one value that is both.
impl Form for StatRange {
    type Value = Self;
    const SHAPE: &'static Shape = &Shape::Either(Formula::SHAPE, Part::<Self>::SHAPE);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self> {
        if json.is_object() {
            return Part::read(json, log);
        }
        let value = Formula::read(json, log)?;
        Some((value.clone()..=value).into())
    }

    fn write(range: &Self) -> Written {
        match &range.min {
            Some(value) if range.min == range.max => Formula::write(value),
            _ => Part::write(range),
        }
    }
}
