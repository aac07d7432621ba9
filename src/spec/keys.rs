//! Every key of a reward entry, declared once.
//!
//! A declaration gives the key's name, whether Forge reads it, the sentence that editors show, the
//! field that holds its value and that value's form, and the types in which it does something. The
//! reader, the writer, the schema, the check for unused fields and Forge's lints follow from these.

use std::sync::LazyLock;

use super::form::{
    Amount, FirstColor, Flag, Keyed, List, Name, Names, Part, Pattern, Probability, RarityWeights,
    Shape, Whole, Year,
};
use super::key::{About, Field, Key, Nested, field, optional};
use super::read::{Entry, UnionMember};
use super::types::{Type, Types};
use super::{CardFilter, ColorFilter, ColorType, DeckRef, Pity, RewardKind, RewardSpec, When};
use crate::cards::{Date, Deck, DeckLine, Rarity};
use crate::limits;
use crate::text::same_word;

const COUNTED: Types = Types::AllBut(&[Type::CardPack, Type::Deck, Type::Nothing]);
const CARDS: Types = Types::Only(&[Type::Card, Type::Union, Type::DeckCard]);
const CARDS_OF_ANY_SOURCE: Types = Types::Only(&[Type::Card, Type::Union]);
const CARDS_AND_ITEMS: Types =
    Types::Only(&[Type::Card, Type::Union, Type::DeckCard, Type::Item, Type::LandSketchbookShop]);
const PICKS: Types = Types::Only(&[
    Type::Card,
    Type::Union,
    Type::DeckCard,
    Type::Item,
    Type::LandSketchbookShop,
    Type::OneOf,
]);

/// Read before all others, since it decides what they mean.
pub(super) const TYPE: About = About {
    is_in_forge: true,
    ..About::new("type", "What the entry grants. The default is `card`.", &Shape::Type)
};

/// Allowed, and not kept.
pub(super) const SCHEMA: About =
    About::new("$schema", "Where an editor finds this schema.", &Shape::Text);

/// The keys that every entry keeps, whether or not they do something in its type.
pub(crate) const SHARED: &[Key<RewardSpec>] = &[
    Key::forge(
        "probability",
        "The chance, from 0 to 1, that the entry pays. The default is 1.",
        optional!(RewardSpec.probability: Probability),
    )
    .one_by_default(),
    Key::forge("count", "The least amount.", optional!(RewardSpec.count: Amount))
        .on(COUNTED)
        .one_by_default(),
    Key::forge(
        "addMaxCount",
        "The most that is added to `count`, before the difficulty scales it.",
        field!(RewardSpec.add_max_count: Amount),
    )
    .on(COUNTED),
    Key::own(
        "weight",
        "The entry's share of the picks of the `oneOf` that holds it.",
        optional!(RewardSpec.weight: Amount),
    ),
    Key::own(
        "unique",
        "Whether a card, item or entry is picked at most once.",
        field!(RewardSpec.unique: Flag),
    )
    .on(PICKS),
    Key::own(
        "rarityWeights",
        "Draws a rarity by these weights before each card.",
        field!(RewardSpec.rarity_weights: RarityWeights),
    )
    .on(CARDS),
    Key::own(
        "maxOwned",
        "Leaves out what the player already has this many of.",
        optional!(RewardSpec.max_owned: Amount),
    )
    .on(CARDS_AND_ITEMS),
    Key::own(
        "pity",
        "Makes the entry pay after a run of misses.",
        optional!(RewardSpec.pity: Part<Pity>),
    ),
    Key::own(
        "when",
        "The circumstances in which the entry counts.",
        field!(RewardSpec.when: Part<When>),
    ),
];

/// The keys of the types that have a filter.
pub(crate) const FILTER: &[Key<CardFilter>] = &[
    Key::forge(
        "cardName",
        "One card, legal or not, as `Name` or `Name|SET`.",
        optional!(CardFilter.card_name: Name),
    )
    .on(CARDS_OF_ANY_SOURCE),
    Key::forge(
        "sourceDeck",
        "The path of a deck to draw from, in place of all legal cards.",
        optional!(CardFilter.source_deck: Name),
    )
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
        "The printing has one of these rarities.",
        field!(CardFilter.rarity: List<Rarity>),
    )
    .on(CARDS),
    Key::forge(
        "editions",
        "The codes of the sets to choose among.",
        field!(CardFilter.editions: Names),
    )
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
    .on(CARDS),
    Key::forge(
        "superTypes",
        "The card has one of these supertypes, such as `Legendary`.",
        field!(CardFilter.super_types: Names),
    )
    .on(CARDS),
    Key::forge(
        "subTypes",
        "The card has one of these subtypes, such as `Goblin`.",
        field!(CardFilter.sub_types: Names),
    )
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
    .on(CARDS),
    Key::forge(
        "deckNeeds",
        "The card's deck hints hold one of these, each written `Kind$text`.",
        field!(CardFilter.deck_needs: Names),
    )
    .on(CARDS),
    Key::forge(
        "cardText",
        "A Java pattern that is found in the card's rules text, in any case.",
        optional!(CardFilter.card_text: Pattern),
    )
    .on(CARDS),
];

/// A value within one variant of [`RewardKind`]. The pattern takes the variant apart, `get` gives
/// the value from its parts if the key is to be written, and `set` stores one in them.
macro_rules! of_kind {
    ($form:ty, $variant:pat, get: $get:expr, set($value:ident): $set:expr) => {
        &Field::<RewardSpec, $form> {
            get: |entry| match &entry.kind {
                $variant => $get,
                _ => None,
            },
            set: |entry, $value| {
                if let $variant = &mut entry.kind {
                    $set;
                }
            },
        }
    };
}

/// One of the ways in which a `deck` entry names its deck.
macro_rules! deck_name {
    ($way:path) => {
        of_kind!(Name, RewardKind::Deck(deck, _),
            get: if let $way(name) = deck { Some(name.clone()) } else { None },
            set(name): *deck = $way(name))
    };
}

const fn only(kind: &'static Type) -> Types {
    Types::Only(std::slice::from_ref(kind))
}

fn set_entries(entry: &mut RewardSpec, inner: Vec<RewardSpec>) {
    if let Some(entries) = entry.kind.entries_mut() {
        *entries = inner;
    }
}

/// The keys that only some types have a place for.
pub(crate) const OF_TYPES: &[Key<RewardSpec>] = &[
    Key::forge(
        "itemName",
        "The item to grant.",
        of_kind!(Name, RewardKind::Item(names),
            get: names.first().filter(|_| names.len() == 1).cloned(),
            set(name): *names = vec![name]),
    )
    .on(only(&Type::Item)),
    Key::forge(
        "itemNames",
        "The items to pick among. It wins over `itemName`.",
        of_kind!(Names, RewardKind::Item(names),
            get: (names.len() > 1).then(|| names.clone()),
            set(listed): *names = listed),
    )
    .on(only(&Type::Item)),
    Key::forge(
        "cardUnion",
        "The `card` and `union` entries whose pools are joined.",
        &Nested::<RewardSpec, UnionMember> { get: |entry| entry.kind.entries(), set: set_entries },
    )
    .on(only(&Type::Union)),
    Key::forge(
        "cardPack",
        "The pack's name and cards.",
        of_kind!(Part<Deck>, RewardKind::CardPack(pack),
            get: Some(Deck::clone(pack)),
            set(deck): **pack = deck),
    )
    .on(only(&Type::CardPack)),
    Key::forge("sourceDeck", "The path of the deck to grant.", deck_name!(DeckRef::Path))
        .on(only(&Type::Deck)),
    Key::forge("precon", "One of Forge's preconstructed decks.", deck_name!(DeckRef::Precon))
        .on(only(&Type::Deck)),
    Key::forge(
        "commanderPrecon",
        "One of Forge's preconstructed Commander decks.",
        deck_name!(DeckRef::CommanderPrecon),
    )
    .on(only(&Type::Deck)),
    Key::forge(
        "cost",
        "The deck's price in a shop.",
        of_kind!(Amount, RewardKind::Deck(_, cost), get: *cost, set(gold): *cost = Some(gold)),
    )
    .on(only(&Type::Deck)),
    Key::forge(
        "colors",
        "The first is the booster's colour.",
        of_kind!(FirstColor, RewardKind::CardPackShop(boosters),
            get: boosters.color,
            set(color): boosters.color = Some(color)),
    )
    .on(only(&Type::CardPackShop)),
    Key::forge(
        "editions",
        "The codes of the sets to choose among.",
        of_kind!(Names, RewardKind::CardPackShop(boosters),
            get: Some(boosters.editions.clone()).filter(|codes| !codes.is_empty()),
            set(codes): boosters.editions = codes),
    )
    .on(only(&Type::CardPackShop)),
    Key::forge(
        "startDate",
        "The first year of release of the booster's set.",
        of_kind!(Year, RewardKind::CardPackShop(boosters),
            get: boosters.start_year,
            set(year): boosters.start_year = Some(year)),
    )
    .on(only(&Type::CardPackShop)),
    Key::forge(
        "endDate",
        "The last year of release of the booster's set.",
        of_kind!(Year, RewardKind::CardPackShop(boosters),
            get: boosters.end_year,
            set(year): boosters.end_year = Some(year)),
    )
    .on(only(&Type::CardPackShop)),
    Key::own(
        "entries",
        "The entries within: a `oneOf` picks among them, and a `group` rolls them all.",
        &Nested::<RewardSpec, Entry> { get: |entry| entry.kind.entries(), set: set_entries },
    )
    .on(Types::Only(&[Type::OneOf, Type::Group])),
    Key::own(
        "table",
        "The name of a shared table.",
        of_kind!(Name, RewardKind::Table(table), get: Some(table.clone()), set(name): *table = name),
    )
    .on(only(&Type::Table)),
    Key::own(
        "name",
        "The name under which the game has registered this reward.",
        of_kind!(Name, RewardKind::Custom(own), get: Some(own.clone()), set(name): *own = name),
    )
    .on(only(&Type::Custom)),
    Key::forge(
        "rotation",
        "Kept, with no effect, as in Forge.",
        &Nested::<RewardSpec, Entry> {
            get: |entry| &entry.rotation,
            set: |entry, rotation| entry.rotation = rotation,
        },
    ),
];

impl Keyed for Pity {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "key",
            "The counter's name. Entries with one key share a counter.",
            field!(Pity.key: Name),
        )
        .required(),
        Key::own(
            "after",
            "The roll in a row that is sure to pay.",
            field!(Pity.after: Whole<1, { limits::AMOUNT }>),
        )
        .required(),
    ];

    fn blank() -> Self {
        Self { key: String::new(), after: 1 }
    }
}

impl Keyed for When {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "difficulties",
            "The difficulty is one of these.",
            field!(When.difficulties: Names),
        ),
        Key::own("flags", "All these flags are set.", field!(When.flags: Names)),
        Key::own("withoutFlags", "None of these flags is set.", field!(When.without_flags: Names)),
    ];

    fn blank() -> Self {
        Self::new()
    }
}

impl Keyed for Deck {
    const KEYS: &'static [Key<Self>] = &[
        Key::forge("name", "The pack's name.", field!(Deck.name: Name)),
        Key::forge(
            "main",
            "Its cards, each as a line of a deck file: `2 Name|SET`.",
            field!(Deck.main: List<DeckLine>),
        ),
        Key::forge(
            "sideboard",
            "The cards of its sideboard.",
            field!(Deck.sideboard: List<DeckLine>),
        ),
        Key::forge("commander", "Its commanders.", field!(Deck.commander: List<DeckLine>)),
    ];

    fn blank() -> Self {
        Self::default()
    }
}

/// Every key of an entry. A name comes twice where it means two things.
pub(crate) static ALL: LazyLock<Vec<About>> = LazyLock::new(|| {
    let mut all = vec![TYPE, SCHEMA];
    all.extend(SHARED.iter().map(|key| key.about));
    all.extend(FILTER.iter().map(|key| key.about));
    all.extend(OF_TYPES.iter().map(|key| key.about));
    all
});

/// The key that `word` stands for: the one that entries of type `kind` use, if there is such a one.
pub(crate) fn find(word: &str, kind: Type) -> Option<&'static About> {
    let mut named = ALL.iter().filter(|key| same_word(key.name, word));
    named.clone().find(|key| key.types.contains(kind)).or_else(|| named.next())
}
