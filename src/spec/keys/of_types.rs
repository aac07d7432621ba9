//! The keys whose values are kept within one variant of [`RewardKind`].

use crate::cards::{Deck, DeckLine};
use crate::spec::form::{Amount, FirstColor, Keyed, List, Name, Names, Part, Year};
use crate::spec::key::{Field, Key, Nested, field};
use crate::spec::read::{Entry, UnionMember};
use crate::spec::types::{Type, Types};
use crate::spec::{DeckRef, Named, RewardKind, RewardSpec};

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
    ).naming(Named::Items)
    .on(only(&Type::Item)),
    Key::forge(
        "itemNames",
        "The items to pick among. It wins over `itemName`.",
        of_kind!(Names, RewardKind::Item(names),
            get: (names.len() > 1).then(|| names.clone()),
            set(listed): *names = listed),
    ).naming(Named::Items)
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
    Key::forge("sourceDeck", "The path of the deck to grant.", deck_name!(DeckRef::Path)).naming(Named::Decks)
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
    ).naming(Named::Sets)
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
        "booster",
        "The kind of booster, such as `collector`. The default is the set's usual one.",
        of_kind!(Name, RewardKind::CardPackShop(boosters),
            get: boosters.kind.clone(),
            set(kind): boosters.kind = Some(kind)),
    )
    .on(only(&Type::CardPackShop)),
    Key::own(
        "entries",
        "The entries within: a `oneOf` or a `firstOf` picks among them, and a `group` rolls all.",
        &Nested::<RewardSpec, Entry> { get: |entry| entry.kind.entries(), set: set_entries },
    )
    .on(Types::Only(&[Type::OneOf, Type::FirstOf, Type::Group])),
    Key::own(
        "table",
        "The name of a shared table.",
        of_kind!(Name, RewardKind::Table(table), get: Some(table.clone()), set(name): *table = name),
    ).naming(Named::Tables)
    .on(only(&Type::Table)),
    Key::own(
        "name",
        "The name under which the game has registered this reward.",
        of_kind!(Name, RewardKind::Custom(own), get: Some(own.clone()), set(name): *own = name),
    )
    .naming(Named::CustomRewards)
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

impl Keyed for Deck {
    const KEYS: &'static [Key<Self>] = &[
        Key::forge("name", "The pack's name.", field!(Deck.name: Name)),
        Key::forge(
            "main",
            "Its cards, each as a line of a deck file: `2 Name|SET`.",
            field!(Deck.main: List<DeckLine>),
        )
        .naming(Named::Cards),
        Key::forge(
            "sideboard",
            "The cards of its sideboard.",
            field!(Deck.sideboard: List<DeckLine>),
        )
        .naming(Named::Cards),
        Key::forge("commander", "Its commanders.", field!(Deck.commander: List<DeckLine>))
            .naming(Named::Cards),
    ];
}
