//! The JSON Schema, held to the reader by an independent validator.

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};
use spoils::RewardSpec;

fn data(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("data").join(path)
}

fn read(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

fn file_schema() -> Value {
    serde_json::from_str(&spoils::schema()).unwrap()
}

/// Compiling also checks `schema` against its draft's own schema.
fn validator(schema: Value) -> impl Fn(&Value) -> Result<(), String> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).map_err(|fault| format!("{value}: {fault:#}"))
}

#[test]
fn the_kept_file_is_current() {
    let kept = read(&data("reward.schema.json"));
    assert!(kept == file_schema(), "run `spoils schema > data/reward.schema.json`");
}

#[test]
fn every_sample_validates_as_it_is_and_as_it_is_written_back() {
    let validate = validator(file_schema());
    let samples: Vec<_> = fs::read_dir(data("rewards")).unwrap().collect();
    assert!(samples.len() > 20);
    for sample in samples {
        let sample = read(&sample.unwrap().path());
        validate(&sample).unwrap();
        validate(&json!(spoils::parse(sample.to_string()).unwrap())).unwrap();
    }
}

#[test]
fn the_spellings_of_real_files_pass_both_schema_and_reader() {
    let validate = validator(file_schema());
    for file in [
        json!([]),
        json!({"$schema": "reward.schema.json", "count": 2.0}),
        json!({"type": "Union", "cardUnion": [{"type": "Card"}, {"type": "UNION", "cardUnion": [{}]}]}),
        json!({"type": "randomCard", "rarity": ["Rare", "Mythic Rare", "mythic", "Basic Land", "u"]}),
        json!({"colors": ["Black", "Red,Green", "wu", "C", "colorid"], "colorType": "monocolor"}),
        json!({"colors": ["red"], "matchAllColors": "true", "minDate": "2021-6"}),
        json!({"rarityWeights": {"Common": 10, "M": 1}, "rotation": [{"type": "mana"}]}),
        json!({"type": "gold", "subTypes": ["Goblin"]}),
        json!({"type": "deck", "precon": "Goblins", "sourceDeck": ""}),
        json!({"type": "group"}),
        json!({"rarityWeights": {"epic": 0.5, "junk": "10 - luck"}, "variants": {"none": 96, "foil": 4}}),
        json!({"type": "Item", "allTags": ["fire"], "not": {"tags": ["cursed"]}, "weightBy": "drop"}),
        json!({"stats": {"level": {"min": 2, "max": "level + 1"}, "tier": 3}}),
        json!({"probability": "5% * luck", "when": {"if": "luck > 0"}, "set": {"luck": 0}}),
        json!({"type": "firstOf", "distinct": true, "entries": [{"otherwise": [{"type": "gold"}]}]}),
        json!({"ifOwned": {"copies": 2, "entries": [{"type": "shards"}]}}),
    ] {
        validate(&file).unwrap();
        spoils::parse(file.to_string()).unwrap();
    }
}

#[test]
fn bad_entries_fail_both_schema_and_reader() {
    let validate = validator(file_schema());
    for file in [
        json!("gold"),
        json!([[{"type": "gold"}]]),
        json!({"type": "glod"}),
        json!({"type": "gold", "cuont": 1}),
        json!({"count": -1}),
        json!({"count": 1.5}),
        json!({"count": 4_000_000_001_u32}),
        json!({"probability": -0.1}),
        json!({"colors": ["grub"]}),
        json!({"type": "deckCard", "colors": ["red,purple"]}),
        json!({"type": "cardPackShop", "colors": ["colorID"]}),
        json!({"type": "cardPackShop", "startDate": 20_000}),
        json!({"colorType": "Rainbow"}),
        json!({"rarityWeights": {"epic": -1}}),
        json!({"variants": {"foil": true}}),
        json!({"stats": {"level": {"least": 2}}}),
        json!({"not": {"count": 1}}),
        json!({"ifOwned": {"copies": 2}}),
        json!({"type": "firstOf"}),
        json!({"minDate": "2021-13"}),
        json!({"unique": "yes"}),
        json!({"type": "union", "cardUnion": []}),
        json!({"type": "union", "cardUnion": [{"type": "gold"}]}),
        json!({"type": "deck"}),
        json!({"type": "deck", "precon": "Goblins", "sourceDeck": "goblins.dck"}),
        json!({"type": "oneOf"}),
        json!([{"type": "group", "entries": [{"type": "group", "entries": [{"count": -1}]}]}]),
        json!({"type": "table", "table": ""}),
        json!({"type": "custom"}),
        json!({"type": "cardPack", "cardPack": {"cards": []}}),
        json!({"pity": {"key": "boss"}}),
        json!({"pity": {"key": "boss", "after": 0}}),
        json!({"when": {"flag": ["night"]}}),
    ] {
        assert!(validate(&file).is_err(), "the schema passes {file}");
        assert!(spoils::parse(file.to_string()).is_err(), "the reader passes {file}");
    }
}

#[test]
fn every_key_is_described() {
    let schema = file_schema();
    let entry = &schema["definitions"]["RewardSpec"];
    let rules = entry["allOf"].as_array().unwrap().iter().map(|rule| &rule["then"]);
    let objects = rules.chain([entry]).filter_map(|part| part["properties"].as_object());
    let keys: Vec<_> = objects.flatten().collect();
    assert!(keys.len() > 40);
    for (key, value) in keys {
        assert!(value["description"].as_str().unwrap().ends_with('.'), "`{key}` is not described");
    }
}

#[test]
fn a_host_can_embed_entries_in_its_own_schema() {
    let schema = schemars::schema_for!(std::collections::BTreeMap<String, Vec<RewardSpec>>);
    let validate = validator(schema.to_value());
    validate(&read(&data("tables.json"))).unwrap();
    assert!(validate(&json!({"hoard": [{"type": "group", "entries": [{"count": -1}]}]})).is_err());
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_entry_of_a_published_plane_validates() {
    let corpus = std::env::var_os("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    let adventure = Path::new(&corpus).join("forge-res/adventure");
    let validate = validator(file_schema());
    for (file, owners) in [("common/world/enemies.json", 447), ("Shandalar/world/shops.json", 233)]
    {
        // The shops are not strict JSON.
        let text = fs::read_to_string(adventure.join(file)).unwrap();
        let all: Vec<Value> =
            jsonc_parser::parse_to_serde_value(&text, &Default::default()).unwrap();
        assert_eq!(all.len(), owners);
        let rewards: Vec<&Value> = all.iter().filter_map(|owner| owner.get("rewards")).collect();
        assert!(rewards.len() > owners / 2);
        rewards.into_iter().try_for_each(&validate).unwrap();
    }
}
