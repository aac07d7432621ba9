//! The JSON Schema of the crate's own card file. Serde reads that file, so a test holds the keys
//! here to those that the reader takes.

use serde_json::{Map, Value, json};

use crate::cards::card_keys::card_keys;

/// A key, the schema of its value, and what it means.
type Key = (&'static str, Value, &'static str);

pub(super) fn card_file() -> Value {
    let keys = [
        ("format", json!({ "const": "spoils-cards" }), "What kind of file this is."),
        ("version", json!({ "enum": [1, 2, 3] }), "The version of the format."),
        ("rarities", list(text()), "The game's own rarities, lowest first."),
        ("sets", list(set()), "The sets, with their dates and boosters."),
        ("cards", list(card()), "The cards."),
    ];
    object(&["format", "version", "cards"], keys)
}

fn card() -> Value {
    macro_rules! keys {
        ($($field:ident: $type:ty = $key:literal ($read:literal, $schema:expr $(, $cell:ident)?) $doc:literal;)*) => {
            [$(($key, $schema, $doc)),*]
        };
    }
    let rarity = "In place of `printings`: one printing of this rarity, in no set.";
    object(&["name"], card_keys!(keys).into_iter().chain([("rarity", text(), rarity)]))
}

fn printing() -> Value {
    let keys = [
        ("set", text(), "The set's code."),
        ("rarity", text(), "Its rarity there, the game's own or built in."),
        ("number", text_or_whole(), "Its collector number."),
        ("conjured", flag(), "Whether it only arises during play, which makes it not legal."),
    ];
    object(&[], keys)
}

fn set() -> Value {
    let keys = [
        ("code", text(), "The code that printings carry."),
        ("name", text(), "Its full name, which boosters are named after."),
        ("date", text_or_whole(), "Its release, as `YYYY-MM-DD`, `YYYY-MM` or `YYYY`."),
        ("aliases", list(text()), "Other codes that find it."),
        ("booster", list(plain_slot()), "The slots of a plain booster."),
        ("unreadBoosterSlots", list(text()), "Slots of the source that could not be read."),
        ("boosters", by_name(booster_kind()), "Its kinds of booster, by name."),
        ("printingIds", by_name(text()), "The printing that each of MTGJSON's ids stands for."),
    ];
    object(&["code"], keys)
}

fn plain_slot() -> Value {
    let card = [
        ("name", text(), "The card's name."),
        ("set", text(), "Its set. The default is the booster's."),
        ("weight", whole(), "Its weight. The default is 1."),
    ];
    let keys = [
        ("count", whole(), "How many cards it gives."),
        ("rarities", by_name(whole()), "The weight of each card of the set that has a rarity."),
        ("cards", list(object(&["name"], card)), "Further cards."),
    ];
    object(&["count"], keys)
}

fn booster_kind() -> Value {
    let swap = [
        ("sheet", text(), "The sheet of the card that replaces one of its rarity."),
        ("among", text(), "Only a card of this sheet gives way."),
        ("unless", text(), "A pack with a card of this sheet is left as it is."),
    ];
    let keys = [
        ("name", text(), "The name that players see."),
        ("sheets", by_name(sheet()), "The sheets, by name."),
        ("layouts", list(layout()), "Each pack has one of these, picked by weight."),
        ("swaps", list(object(&["sheet"], swap)), "What is done to a pack once it is filled."),
        ("unread", list(text()), "What the source says of it that could not be read."),
    ];
    object(&[], keys)
}

fn sheet() -> Value {
    let keys = [
        ("rarities", by_name(whole()), "The weight of each card of the set that has a rarity."),
        ("cards", by_name(whole()), "The weights of single cards, as `Name` or `Name|SET`."),
        ("printingIds", by_name(whole()), "The weights of printings, by MTGJSON's ids."),
        ("variant", text(), "The finish of its cards, such as `foil`."),
        ("allowDuplicates", flag(), "Whether a slot may give a name twice."),
        ("fixed", flag(), "Whether a slot gives the whole sheet."),
        ("balanceColors", flag(), "Whether a slot gives each colour its share."),
    ];
    object(&[], keys)
}

fn layout() -> Value {
    let slot = [
        ("count", whole(), "How many cards it gives. The default is 1."),
        ("sheet", text(), "The name of the sheet that they come from."),
        ("newNames", flag(), "Whether it avoids every name that the pack already holds."),
    ];
    let keys = [
        ("weight", whole(), "Its share of the packs. The default is 1."),
        ("slots", list(object(&["sheet"], slot)), "The slots, in order."),
    ];
    object(&["slots"], keys)
}

fn object(required: &[&str], keys: impl IntoIterator<Item = Key>) -> Value {
    let mut properties = Map::new();
    for (name, mut schema, doc) in keys {
        schema["description"] = doc.into();
        properties.insert(name.to_owned(), schema);
    }
    json!({
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": false,
    })
}

fn list(element: Value) -> Value {
    json!({ "type": "array", "items": element })
}

fn by_name(value: Value) -> Value {
    json!({ "type": "object", "additionalProperties": value })
}

fn text() -> Value {
    json!({ "type": "string" })
}

fn whole() -> Value {
    json!({ "type": "integer", "minimum": 0 })
}

fn number() -> Value {
    json!({ "type": "number" })
}

fn text_or_whole() -> Value {
    json!({ "type": ["string", "integer"] })
}

fn flag() -> Value {
    json!({ "type": "boolean" })
}
