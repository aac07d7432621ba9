//! The JSON Schemas of a plane's files, which follow from their layouts.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::adventure::FileKind;
use crate::spec;
use crate::spec::level::Layout;

/// The kinds of object that are known by their names, and so must have one.
const NAMED: [&str; 4] = ["Shop", "Item", "Quest", "Difficulty"];

/// The JSON Schema (draft 7) of a kind of file. `None` for relics, and for what is not JSON.
///
/// Like [`schema`](crate::schema), it describes a tidy file. A plane's objects may have keys of the
/// game's own, and `null` for any value, as Forge's editor writes them.
pub fn schema_of(kind: FileKind) -> Option<String> {
    let mut generator = SchemaSettings::draft07().into_generator();
    let mut schema = match (kind, Layout::of_file(kind)) {
        (FileKind::Rewards, _) => return Some(spec::schema()),
        (FileKind::Cards, _) => super::card_schema::card_file(),
        (_, Layout::Any) => return None,
        (_, layout) => json!({ "allOf": [of_layout(layout, &mut generator)] }),
    };
    if kind == FileKind::Enemies {
        // Only a `nextEnemy` can do without.
        schema["items"] = json!({ "required": ["name"] });
    }
    schema["$schema"] = "http://json-schema.org/draft-07/schema#".into();
    schema["title"] = format!("{kind:?}").into();
    schema["definitions"] = generator.take_definitions(true).into();
    Some(format!("{schema:#}"))
}

fn of_layout(layout: Layout, generator: &mut SchemaGenerator) -> Value {
    match layout {
        Layout::Any | Layout::AnyList => json!({}),
        Layout::Value(shape, _) => spec::schema_of_shape(shape, generator),
        Layout::Objects(level) => {
            json!({ "type": "array", "items": of_layout(Layout::Object(level), generator) })
        }
        Layout::Map(value) => {
            let list = of_layout(*value, generator);
            let lone = of_layout(value.lone(), generator);
            let either = json!({ "if": { "type": "array" }, "then": list, "else": lone });
            let own_keys = json!({ "$schema": { "type": "string" } });
            json!({ "type": "object", "properties": own_keys, "additionalProperties": either })
        }
        Layout::Object(level) => {
            let name = level.name;
            // Its name is taken first, since it may hold itself.
            if !generator.definitions().contains_key(name) {
                generator.definitions_mut().insert(name.to_owned(), true.into());
                let object = object(name, layout, generator);
                generator.definitions_mut().insert(name.to_owned(), object);
            }
            json!({ "$ref": format!("#/definitions/{name}") })
        }
    }
}

fn object(name: &str, layout: Layout, generator: &mut SchemaGenerator) -> Value {
    let mut properties = Map::new();
    for key in layout.keys(None) {
        let mut schema = json!({});
        if !matches!(key.layout, Layout::Any) {
            let present = of_layout(key.layout, generator);
            schema = json!({ "description": key.doc, "anyOf": [present, { "type": "null" }] });
        }
        properties.insert(key.name.to_owned(), schema);
    }
    let required: &[&str] = if NAMED.contains(&name) { &["name"] } else { &[] };
    json!({ "type": "object", "properties": properties, "required": required })
}
