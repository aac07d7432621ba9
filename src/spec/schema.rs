//! The JSON Schema of reward files, which follows from the declarations of types and keys.

use std::borrow::Cow;
use std::collections::BTreeSet;

use schemars::generate::SchemaSettings;
use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde_json::{Map, Value, json};

use super::form::{Form, OtherKeys, Part, Shape};
use super::key::About;
use super::types::{Needs, Type, Types};
use super::{CardFilter, ColorType, RewardSpec, keys};
use crate::cards::{Colors, Rarity};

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
        let references = References::new(generator);
        let is_shared = |key: &About| {
            key.types == Types::All || keys::SHARED.iter().any(|it| it.about.name == key.name)
        };
        let (shared, typed): (Vec<About>, Vec<About>) =
            keys::ALL.iter().copied().partition(is_shared);

        // Editors offer a key only where the `type` is one that uses it.
        let mut rules = Vec::new();
        for same_types in typed.chunk_by(|a, b| a.types == b.types) {
            let rule = json!({ "properties": properties(same_types, &references) });
            rules.push(for_types(same_types[0].types.iter().collect(), rule));
        }
        for &kind in Type::ALL {
            rules.extend(needs(kind).map(|rule| for_types(vec![kind], rule)));
        }

        // Another type's key is only a warning to the reader, so it passes.
        let typed_names: BTreeSet<&str> = typed.iter().map(|key| key.name).collect();
        let typed_names = Vec::from_iter(typed_names).join("|");
        json_schema!({
            "description": "A reward entry.",
            "type": "object",
            "properties": properties(&shared, &references),
            "patternProperties": { format!("^({typed_names})$"): {} },
            "additionalProperties": false,
            "allOf": rules,
        })
    }
}

/// A filter alone, as `not` holds one.
struct Filter;

impl JsonSchema for Filter {
    fn schema_name() -> Cow<'static, str> {
        "CardFilter".into()
    }

    fn schema_id() -> Cow<'static, str> {
        "spoils::CardFilter".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let references = References::new(generator);
        json_schema!({ "allOf": [of_shape(Part::<CardFilter>::SHAPE, &references)] })
    }
}

/// The ways to the schemas that hold themselves.
struct References {
    entry: Value,
    filter: Value,
}

impl References {
    fn new(generator: &mut SchemaGenerator) -> Self {
        Self {
            entry: generator.subschema_for::<RewardSpec>().to_value(),
            filter: generator.subschema_for::<Filter>().to_value(),
        }
    }
}

/// Applies `rule` to the entries of these types. One with no `type` is a card.
fn for_types(types: Vec<Type>, rule: Value) -> Value {
    let pattern = format!("^({})$", any_case(spellings(&types)));
    let mut test = json!({ "properties": { "type": { "pattern": pattern } } });
    if !types.contains(&Type::Card) {
        test["required"] = json!(["type"]);
    }
    json!({ "if": test, "then": rule })
}

fn spellings(types: &[Type]) -> Vec<&'static str> {
    let mut all: Vec<_> = types.iter().flat_map(|kind| kind.spellings()).copied().collect();
    all.dedup();
    all
}

fn needs(kind: Type) -> Option<Value> {
    let given = |key: &&str| json!({ "required": [key], "properties": { *key: { "minItems": 1, "minLength": 1 } } });
    match kind.needs() {
        Needs::Nothing => None,
        // With none of its keys, it is an entry that draws any item.
        Needs::AnyOf(keys) if kind == Type::Item => {
            let mut ways = Vec::from_iter(keys.iter().map(given));
            ways.push(json!({ "propertyNames": { "not": { "enum": keys } } }));
            Some(json!({ "anyOf": ways }))
        }
        Needs::AnyOf(keys) => Some(json!({ "anyOf": Vec::from_iter(keys.iter().map(given)) })),
        Needs::ExactlyOneOf(keys) => {
            Some(json!({ "oneOf": Vec::from_iter(keys.iter().map(given)) }))
        }
    }
}

fn properties(keys: &[About], references: &References) -> Map<String, Value> {
    let mut properties = Map::new();
    for key in keys {
        let mut schema = of_shape(key.shape, references);
        schema["description"] = key.doc.into();
        properties.insert(key.name.to_owned(), schema);
    }
    properties
}

/// The schema of one value. Those that it refers to are added to `generator`.
pub(crate) fn schema_of_shape(shape: &Shape, generator: &mut SchemaGenerator) -> Value {
    of_shape(shape, &References::new(generator))
}

fn of_shape(shape: &Shape, references: &References) -> Value {
    match shape {
        Shape::Flag => json!({ "anyOf": [{ "type": "boolean" }, spelt(["true", "false"])] }),
        Shape::Whole { least, most } => {
            json!({ "type": "integer", "minimum": least, "maximum": most })
        }
        Shape::Number { least, most } => {
            json!({ "type": "number", "minimum": least, "maximum": most })
        }
        Shape::Text | Shape::FormulaText => json!({ "type": "string" }),
        Shape::Date => json!({
            "type": "string",
            "pattern": "^[0-9]{4}(-(0?[1-9]|1[0-2])(-(0?[1-9]|[12][0-9]|3[01]))?)?$",
        }),
        Shape::Type => word(spellings(Type::ALL)),
        Shape::Rarity => rarity(),
        Shape::ColorType => word(ColorType::ALL.map(ColorType::as_str).into()),
        Shape::FilterColor => colors(&["colorless", "colorID"], "[WUBRGwubrg]{1,2}"),
        Shape::Color => colors(&["colorless"], "[WUBRGwubrg]"),
        Shape::Entry => references.entry.clone(),
        Shape::Filter => references.filter.clone(),
        Shape::Formula => json!({ "type": ["number", "string"] }),
        Shape::Range => {
            let end = of_shape(&Shape::Formula, references);
            json!({ "type": "array", "items": end, "minItems": 2, "maxItems": 2 })
        }
        Shape::Either(first, second) => {
            json!({ "anyOf": [of_shape(first, references), of_shape(second, references)] })
        }
        Shape::UnionMember => {
            let member = spelt(spellings(&[Type::Card, Type::Union]));
            json!({ "allOf": [references.entry, { "properties": { "type": member } }] })
        }
        // One rarity is so usual that it may stand alone.
        Shape::List(item) if matches!(**item, Shape::Rarity) => {
            json!({ "anyOf": [rarity(), { "type": "array", "items": rarity() }] })
        }
        Shape::List(item) => json!({ "type": "array", "items": of_shape(item, references) }),
        Shape::Map(key, value) => json!({
            "type": "object",
            "propertyNames": of_shape(key, references),
            "additionalProperties": of_shape(value, references),
        }),
        Shape::Object { keys, other_keys } => object(&keys(), *other_keys, references),
    }
}

fn object(keys: &[About], other_keys: OtherKeys, references: &References) -> Value {
    let required: Vec<&str> =
        keys.iter().filter(|key| key.is_required).map(|key| key.name).collect();
    json!({
        "type": "object",
        "properties": properties(keys, references),
        "required": required,
        "additionalProperties": other_keys == OtherKeys::Ignored,
    })
}

/// Editors offer the built-in names, and a game may declare any other.
fn rarity() -> Value {
    let names: Vec<&str> = Rarity::ALL.iter().map(|rarity| rarity.as_str()).collect();
    json!({ "anyOf": [{ "enum": names }, { "type": "string" }] })
}

/// Colours by name or letter, several to a string if commas part them.
fn colors(other_words: &[&str], letters: &str) -> Value {
    let mut names: Vec<&str> = Colors::ALL.names().collect();
    names.extend(other_words);
    let one = format!("({}|{letters})", any_case(names.iter().copied().chain(["colourless", "C"])));
    json!({ "anyOf": [{ "enum": names }, { "type": "string", "pattern": format!("^{one}(, *{one})*$") }] })
}

/// A fixed word. Editors offer the `enum`; the pattern lets in other cases.
fn word(names: Vec<&str>) -> Value {
    json!({ "anyOf": [{ "enum": names }, spelt(names.iter().copied())] })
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
