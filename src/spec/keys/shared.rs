//! The keys that every entry has a place for, and those of the objects within them.

use std::collections::BTreeMap;

use super::FILTERED;
use crate::cards::Rarity;
use crate::diagnostic::{Code, Log};
use crate::formula::Formula;
use crate::json::Json;
use crate::spec::entry::unless_zero;
use crate::spec::form::{
    Amount, Flag, Form, Keyed, Map, Name, Names, OrFormula, OrRange, Part, Probability, Shape,
    Weight, Whole,
};
use crate::spec::key::{Field, Key, Nested, field, optional};
use crate::spec::read::Entry;
use crate::spec::types::{Type, Types};
use crate::spec::write::Written;
use crate::spec::{IfOwned, Named, Pity, RewardSpec, When};
use crate::{limits, sort};

const COUNTED: Types = Types::AllBut(&[Type::CardPack, Type::Deck, Type::Nothing]);
const CARDS_AND_ITEMS: Types = Types::Only(&[
    Type::Card,
    Type::Union,
    Type::DeckCard,
    Type::Item,
    Type::AnyItem,
    Type::LandSketchbookShop,
]);
const CARDS_AND_ITEMS_WITHIN: Types = Types::Only(&[
    Type::Card,
    Type::Union,
    Type::DeckCard,
    Type::Item,
    Type::AnyItem,
    Type::LandSketchbookShop,
    Type::OneOf,
    Type::FirstOf,
    Type::Group,
    Type::Table,
]);
const ITEMS_WITHIN: Types = Types::Only(&[
    Type::Item,
    Type::AnyItem,
    Type::LandSketchbookShop,
    Type::OneOf,
    Type::FirstOf,
    Type::Group,
    Type::Table,
]);
const PICKS: Types = Types::Only(&[
    Type::Card,
    Type::Union,
    Type::DeckCard,
    Type::Item,
    Type::AnyItem,
    Type::LandSketchbookShop,
    Type::OneOf,
]);

/// The keys that every entry keeps, whether or not they do something in its type.
pub(crate) const SHARED: &[Key<RewardSpec>] = &[
    Key::forge(
        "probability",
        "The chance, from 0 to 1, that the entry pays. The default is 1.",
        optional!(RewardSpec.probability: OrFormula<Probability>),
    )
    .one_by_default(),
    Key::forge("count", "The least amount.", optional!(RewardSpec.count: OrRange<OrFormula<Amount>>))
        .on(COUNTED)
        .one_by_default(),
    Key::forge(
        "addMaxCount",
        "The most that is added to `count`, before the difficulty scales it.",
        &Field::<RewardSpec, OrFormula<Amount>> {
            get: |entry| entry.add_max_count.clone(),
            set: |entry, most| entry.add_max_count = unless_zero(most),
        },
    )
    .on(COUNTED),
    Key::own(
        "weight",
        "The entry's share of the picks of the `oneOf` that holds it.",
        optional!(RewardSpec.weight: OrFormula<Weight>),
    ),
    Key::own(
        "unique",
        "Whether a card, item or entry is picked at most once.",
        field!(RewardSpec.unique: Flag),
    )
    .on(PICKS),
    Key::own(
        "rarityWeights",
        "Draws a rarity by these weights before each card or item.",
        field!(RewardSpec.rarity_weights: RarityWeights),
    )
    .on(FILTERED),
    Key::own(
        "weightBy",
        "The stat that is each card's or item's weight. What lacks it never comes.",
        optional!(RewardSpec.weight_by: Name),
    )
    .naming(Named::Stats)
    .on(CARDS_AND_ITEMS),
    Key::own(
        "variants",
        "Draws each copy's finish by these weights. `none` is the plain one.",
        field!(RewardSpec.variants: Map<Name, OrFormula<Weight>>),
    )
    .on(CARDS_AND_ITEMS_WITHIN),
    Key::own(
        "distinct",
        "Whether no card or item name comes twice from the entries within.",
        field!(RewardSpec.distinct: Flag),
    )
    .on(Types::Only(&[Type::OneOf, Type::FirstOf, Type::Group, Type::Table])),
    Key::own(
        "maxOwned",
        "Leaves out what the player already has this many of.",
        optional!(RewardSpec.max_owned: Amount),
    )
    .on(CARDS_AND_ITEMS),
    Key::own(
        "otherwise",
        "Rolled once for each card or item that the pool cannot pay.",
        &Nested::<RewardSpec, Entry> {
            get: |entry| &entry.otherwise,
            set: |entry, otherwise| entry.otherwise = otherwise,
        },
    )
    .on(CARDS_AND_ITEMS),
    Key::own(
        "ifOwned",
        "Replaces a pick that the player has enough of with a roll of other entries.",
        optional!(RewardSpec.if_owned: Part<IfOwned>),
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
    Key::own(
        "set",
        "The variables to store once the entry has paid, each with its formula.",
        field!(RewardSpec.set: Map<Name, OrRange<Formula>>),
    )
    .naming(Named::Variables),
    Key::own(
        "let",
        "The values that variables have while the entry pays, each with its formula.",
        field!(RewardSpec.bindings: Map<Name, OrRange<Formula>>),
    )
    .naming(Named::Variables)
    .on(COUNTED),
    Key::own(
        "stack",
        "The copies that each pick comes as, or a range such as `[3, 8]`. An amount is multiplied by it.",
        optional!(RewardSpec.stack: OrRange<OrFormula<Amount>>),
    )
    .on(Types::AllBut(&[Type::CardPack, Type::Deck, Type::CardPackShop, Type::Nothing])),
    Key::own(
        "with",
        "Whole numbers by name, which are rolled for each item's grant and carried by it.",
        field!(RewardSpec.numbers: Map<Name, OrRange<Formula>>),
    )
    .on(ITEMS_WITHIN),
    Key::own(
        "parts",
        "Rolled once for each item's grant. The items that they give belong to that item.",
        &Nested::<RewardSpec, Entry> {
            get: |entry| &entry.parts,
            set: |entry, parts| entry.parts = parts,
        },
    )
    .on(ITEMS_WITHIN),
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
}

impl Keyed for When {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "difficulties",
            "The difficulty is one of these.",
            field!(When.difficulties: Names),
        )
        .naming(Named::Difficulties),
        Key::own("flags", "All these flags are set.", field!(When.flags: Names))
            .naming(Named::Flags),
        Key::own("withoutFlags", "None of these flags is set.", field!(When.without_flags: Names))
            .naming(Named::Flags),
        Key::own("if", "This formula is not 0.", optional!(When.formula: Formula)),
    ];
}

impl Keyed for IfOwned {
    const KEYS: &'static [Key<Self>] = &[
        Key::own(
            "copies",
            "The copies from which a pick is replaced. The default is 1.",
            &Field::<Self, Amount> {
                get: |it| Some(it.copies),
                set: |it, copies| it.copies = copies,
            },
        ),
        Key::own(
            "entries",
            "Rolled once for each pick that is replaced.",
            &Nested::<Self, Entry> { get: |it| &it.entries, set: |it, inner| it.entries = inner },
        )
        .required(),
    ];
}

/// A weight for each of some rarities, of which each has several spellings.
struct RarityWeights;

impl Form for RarityWeights {
    type Value = BTreeMap<Rarity, Formula>;
    const SHAPE: &'static Shape = Map::<Rarity, OrFormula<Weight>>::SHAPE;

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value> {
        let object = json.names(log);
        let mut weights = BTreeMap::new();
        for field in log.keep(object)?.fields() {
            let Some(weight) = OrFormula::<Weight>::read(field.value, log) else { continue };
            let built_in = Rarity::named(&field.word()).cloned();
            let rarity = built_in.unwrap_or_else(|| field.key.trim().into());
            if weights.insert(rarity.clone(), weight).is_some() {
                let message = format!("`{rarity}` is given twice; this one wins");
                log.push(field.value.warning(Code::DuplicateKey, message).at(field.key_location()));
            }
        }
        Some(weights)
    }

    /// The built-in rarities with whole weights come first, in their order, and then the others by
    /// name. Saved offers know their table by a hash of this text, so the order must never change.
    fn write(weights: &Self::Value) -> Written {
        let mut weights = Vec::from_iter(weights);
        sort::by_key(&mut weights, |&(rarity, weight)| {
            (rarity.is_own() || weight.as_whole().is_none()).then(|| rarity.as_str())
        });
        let field = |(rarity, weight)| (Rarity::as_str(rarity).to_owned(), Formula::write(weight));
        Written::Object(weights.into_iter().map(field).collect())
    }
}
