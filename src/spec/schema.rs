//! The JSON Schema of reward files, built from the reader's own tables of types and keys.

use std::borrow::Cow;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::keys::{self, Type};
use super::{ColorType, RewardSpec};
use crate::cards::{Colors, Rarity};
use crate::limits;

/// The JSON Schema (draft 7) of a reward file, with which editors complete and check one.
///
/// It describes a tidy file. Fixed words pass in any case, but it flags some habits that
/// [`parse`](crate::parse) forgives: a key in the wrong case, a number in quotes, `null`, and one
/// value in place of a list. To describe a file of your own that holds entries, use
/// [`RewardSpec`]'s implementation of `schemars::JsonSchema`.
pub fn schema() -> String {
    let schema = SchemaSettings::draft07().into_generator().into_root_schema_for::<RewardFile>();
    format!("{:#}", schema.as_value())
}

struct RewardFile;

impl JsonSchema for RewardFile {
    fn schema_name() -> Cow<'static, str> {
        "Reward file".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let entry = generator.subschema_for::<RewardSpec>();
        json_schema!({
            "description": "One reward entry, or a list of them.",
            "if": { "type": "array" },
            "then": { "items": entry },
            "else": entry,
        })
    }
}

impl JsonSchema for RewardSpec {
    fn schema_name() -> Cow<'static, str> {
        "RewardSpec".into()
    }

    fn schema_id() -> Cow<'static, str> {
        "spoils::RewardSpec".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let entry = generator.subschema_for::<Self>().to_value();
        let filter = properties(keys::FILTER.iter().copied(), Type::Card, &entry);
        let mut rules = vec![for_types(Type::has_filter, json!({ "properties": filter }))];
        for (name, kind) in keys::TYPES {
            let own = kind.keys().filter(|key| !(kind.has_filter() && keys::FILTER.contains(key)));
            let own = properties(own, kind, &entry);
            if name == kind.name() && !own.is_empty() {
                let mut rule = required(kind);
                rule["properties"] = own.into();
                rules.push(for_types(|other| other == kind, rule));
            }
        }
        // Another type's key is only a warning to the reader, so it passes but is not offered.
        let mut typed: Vec<&str> = keys::all().filter(|key| !keys::SHARED.contains(key)).collect();
        typed.sort_unstable();
        typed.dedup();
        json_schema!({
            "description": "A reward entry.",
            "type": "object",
            "properties": properties(keys::SHARED.iter().copied(), Type::Card, &entry),
            "patternProperties": { format!("^({})$", typed.join("|")): {} },
            "additionalProperties": false,
            "allOf": rules,
        })
    }
}

/// Applies `rule` to the entries whose type is `wanted`. One with no `type` is a card.
fn for_types(wanted: impl Fn(Type) -> bool, rule: Value) -> Value {
    let pattern = format!("^({})$", any_case(type_names(&wanted)));
    let mut test = json!({ "properties": { "type": { "pattern": pattern } } });
    if !wanted(Type::Card) {
        test["required"] = json!(["type"]);
    }
    json!({ "if": test, "then": rule })
}

fn type_names(wanted: impl Fn(Type) -> bool) -> Vec<&'static str> {
    keys::TYPES.into_iter().filter(|&(_, kind)| wanted(kind)).map(|(name, _)| name).collect()
}

fn required(kind: Type) -> Value {
    let some = |key: &str| json!({ "required": [key], "properties": { key: { "minItems": 1 } } });
    let named = |key: &str| json!({ "required": [key], "properties": { key: { "minLength": 1 } } });
    let all = match kind {
        Type::Item => json!({ "anyOf": [named("itemName"), some("itemNames")] }),
        Type::Deck => json!({ "oneOf": (["sourceDeck", "precon", "commanderPrecon"].map(named)) }),
        Type::Union => some("cardUnion"),
        Type::OneOf => some("entries"),
        Type::Table => named("table"),
        Type::Custom => named("name"),
        _ => return json!({}),
    };
    json!({ "allOf": [all] })
}

fn properties<'a>(
    keys: impl Iterator<Item = &'a str>,
    kind: Type,
    entry: &Value,
) -> Map<String, Value> {
    keys.map(|key| (key.to_owned(), described(value(key, kind, entry), description(key, kind))))
        .collect()
}

/// What `key` may hold in an entry of type `kind`.
fn value(key: &str, kind: Type, entry: &Value) -> Value {
    let names = || list(text());
    match key {
        "type" => word(type_names(|_| true), []),
        "probability" => json!({ "type": "number", "minimum": 0, "maximum": 1 }),
        "count" | "addMaxCount" | "weight" | "maxOwned" | "cost" => whole(0, limits::AMOUNT),
        "startDate" | "endDate" => whole(0, 9999),
        "manaCosts" => list(whole(0, u32::MAX)),
        "unique" | "matchAllColors" | "matchAllSubTypes" => {
            json!({ "anyOf": [{ "type": "boolean" }, spelt(["true", "false"])] })
        }
        "colors" => list(color(kind)),
        "colorType" => word(ColorType::ALL.map(ColorType::as_str).into(), []),
        "rarity" => list(rarity()),
        "rarityWeights" => json!({
            "type": "object",
            "propertyNames": rarity(),
            "additionalProperties": whole(0, limits::AMOUNT),
        }),
        "minDate" => json!({
            "type": "string",
            "pattern": "^[0-9]{4}(-(0?[1-9]|1[0-2])(-(0?[1-9]|[12][0-9]|3[01]))?)?$",
        }),
        "itemNames" | "editions" | "cardTypes" | "superTypes" | "subTypes" | "keyWords"
        | "deckNeeds" => names(),
        "entries" | "rotation" => list(entry.clone()),
        "cardUnion" => {
            let member = spelt(type_names(|kind| matches!(kind, Type::Card | Type::Union)));
            list(json!({ "allOf": [entry, { "properties": { "type": member } }] }))
        }
        "pity" => {
            let mut pity = object([
                ("key", text(), "The counter's name. Entries with one key share a counter."),
                ("after", whole(1, limits::AMOUNT), "The roll in a row that is sure to pay."),
            ]);
            pity["required"] = json!(["key", "after"]);
            pity
        }
        "when" => object([
            ("difficulties", names(), "The difficulty is one of these."),
            ("flags", names(), "All these flags are set."),
            ("withoutFlags", names(), "None of these flags is set."),
        ]),
        "cardPack" => object([
            ("name", text(), "The pack's name."),
            ("main", names(), "Its cards, each as a line of a deck file: `2 Name|SET`."),
            ("sideboard", names(), "The cards of its sideboard."),
            ("commander", names(), "Its commanders."),
        ]),
        _ => text(),
    }
}

fn description(key: &str, kind: Type) -> &'static str {
    match key {
        "$schema" => "Where an editor finds this schema.",
        "type" => "What the entry grants. The default is `card`.",
        "probability" => "The chance, from 0 to 1, that the entry pays. The default is 1.",
        "count" => "The least amount.",
        "addMaxCount" => "The most that is added to `count`, before the difficulty scales it.",
        "rotation" => "Kept, with no effect, as in Forge.",
        "weight" => "The entry's share of the picks of the `oneOf` that holds it.",
        "unique" => "Whether a card, item or entry is picked at most once.",
        "rarityWeights" => "Draws a rarity by these weights before each card.",
        "maxOwned" => "Leaves out what the player already has this many of.",
        "pity" => "Makes the entry pay after a run of misses.",
        "when" => "The circumstances in which the entry counts.",
        "cardName" => "One card, legal or not, as `Name` or `Name|SET`.",
        "sourceDeck" if kind == Type::Deck => "The path of the deck to grant.",
        "sourceDeck" => "The path of a deck to draw from, in place of all legal cards.",
        "colors" if kind == Type::CardPackShop => "The first is the booster's colour.",
        "colors" => "All the card's colours are among these. `colorID` adds the player's.",
        "matchAllColors" => "Whether the card's colours must be exactly `colors`.",
        "colorType" => "How many colours the card has.",
        "rarity" => "The printing has one of these rarities.",
        "editions" => "The codes of the sets to choose among.",
        "minDate" => "The earliest date of the printing's set: `YYYY`, `YYYY-MM` or `YYYY-MM-DD`.",
        "cardTypes" => "The card has one of these types, such as `Creature`.",
        "superTypes" => "The card has one of these supertypes, such as `Legendary`.",
        "subTypes" => "The card has one of these subtypes, such as `Goblin`.",
        "matchAllSubTypes" => "Whether the card's subtypes must be exactly `subTypes`.",
        "manaCosts" => "The card's mana value is one of these.",
        "keyWords" => "The card has one of these keywords, such as `Flying`.",
        "deckNeeds" => "The card's deck hints hold one of these, each written `Kind$text`.",
        "cardText" => "A Java pattern that is found in the card's rules text, in any case.",
        "itemName" => "The item to grant.",
        "itemNames" => "The items to pick among. It wins over `itemName`.",
        "cardUnion" => "The `card` and `union` entries whose pools are joined.",
        "cardPack" => "The pack's name and cards.",
        "precon" => "One of Forge's preconstructed decks.",
        "commanderPrecon" => "One of Forge's preconstructed Commander decks.",
        "cost" => "The deck's price in a shop.",
        "startDate" => "The first year of release of the booster's set.",
        "endDate" => "The last year of release of the booster's set.",
        "entries" if kind == Type::OneOf => "The entries to pick among, by their `weight`.",
        "entries" => "The entries that are all rolled.",
        "table" => "The name of a shared table.",
        "name" => "The name under which the game has registered this reward.",
        _ => "",
    }
}

fn rarity() -> Value {
    let names = Rarity::ALL.iter().map(|rarity| rarity.as_str()).collect();
    word(names, ["mythic", "L", "C", "U", "R", "M", "S"])
}

/// Colours by name or letter, several to a string if commas part them.
fn color(kind: Type) -> Value {
    let is_filter = kind.has_filter();
    let names: Vec<&str> =
        Colors::ALL.names().chain(["colorless"]).chain(is_filter.then_some("colorID")).collect();
    let letters = if is_filter { "[WUBRGwubrg]{1,2}" } else { "[WUBRGwubrg]" };
    let one = format!("({}|{letters})", any_case(names.iter().copied().chain(["colourless", "C"])));
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": format!("^{one}(, *{one})*$") }] })
}

/// A fixed word. Editors offer the `enum`; the pattern lets in `aliases` and other cases.
fn word<const N: usize>(names: Vec<&str>, aliases: [&str; N]) -> Value {
    json!({ "anyOf": [{ "enum": names }, spelt(names.iter().copied().chain(aliases))] })
}

fn spelt<'a>(words: impl IntoIterator<Item = &'a str>) -> Value {
    json!({ "type": "string", "pattern": format!("^({})$", any_case(words)) })
}

/// Alternatives that match `words` whatever their case and inner spaces. A schema's patterns have
/// no flags.
fn any_case<'a>(words: impl IntoIterator<Item = &'a str>) -> String {
    let letter = |c: char| format!("[{}{}]", c.to_ascii_uppercase(), c.to_ascii_lowercase());
    let word = |word: &str| word.chars().map(letter).collect::<Vec<_>>().join(" ?");
    words.into_iter().map(word).collect::<Vec<_>>().join("|")
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn whole(least: u32, most: u32) -> Value {
    json!({ "type": "integer", "minimum": least, "maximum": most })
}

fn list(items: Value) -> Value {
    json!({ "type": "array", "items": items })
}

fn object<const N: usize>(fields: [(&str, Value, &str); N]) -> Value {
    let fields = fields.map(|(key, value, about)| (key.to_owned(), described(value, about)));
    json!({ "type": "object", "properties": Map::from_iter(fields), "additionalProperties": false })
}

fn described(mut schema: Value, description: &str) -> Value {
    schema["description"] = description.into();
    schema
}
