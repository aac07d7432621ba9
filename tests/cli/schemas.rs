//! The schemas of a plane's files and of cards, held to the readers by an independent validator.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use spoils::adventure::FileKind;
use spoils::{Card, CardSet, Source};

use crate::planes::plane;
use crate::spoils;

const KINDS: [(&str, FileKind); 9] = [
    ("rewards", FileKind::Rewards),
    ("enemies", FileKind::Enemies),
    ("shops", FileKind::Shops),
    ("items", FileKind::Items),
    ("quests", FileKind::Quests),
    ("config", FileKind::Config),
    ("tables", FileKind::Tables),
    ("deck", FileKind::GeneratedDeck),
    ("cards", FileKind::Cards),
];

fn schema(kind: &str) -> Value {
    serde_json::from_str(&spoils(&["schema", kind]).stdout).unwrap()
}

/// Compiling also checks the schema against its draft's own.
fn validator(kind: &str) -> impl Fn(&Value) -> Result<(), String> + use<> {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:schema", schema(kind)).unwrap();
    let index = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, index).map_err(|fault| format!("{fault:#}"))
}

/// Validates each JSON file under `folder` as what it is, and returns the kinds that were met.
fn validate_all(folder: &Path) -> BTreeSet<&'static str> {
    let validators = KINDS.map(|(name, kind)| (name, kind, validator(name)));
    let (mut met, mut faults) = (BTreeSet::new(), Vec::new());
    let mut waiting = vec![folder.to_owned()];
    while let Some(path) = waiting.pop() {
        if let Ok(entries) = path.read_dir() {
            waiting.extend(entries.map(|entry| entry.unwrap().path()));
        }
        let name = path.to_str().unwrap();
        if !name.ends_with(".json") || name.ends_with(".schema.json") {
            continue;
        }
        let text = fs::read_to_string(&path).unwrap();
        let kind = FileKind::of(&Source::new(name, &text));
        if let Some((kind, _, validate)) = validators.iter().find(|it| Some(it.1) == kind) {
            // Published files are not strict JSON.
            let value = jsonc_parser::parse_to_serde_value(&text, &Default::default()).unwrap();
            faults.extend(validate(&value).err().map(|fault| format!("{name}: {fault}")));
            met.insert(*kind);
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
    met
}

#[test]
fn the_samples_of_every_kind_validate() {
    let met = validate_all(&Path::new(env!("CARGO_MANIFEST_DIR")).join("data"));
    assert_eq!(met, BTreeSet::from(KINDS.map(|(name, _)| name)));
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn a_published_plane_and_imported_cards_validate() {
    let corpus = std::env::var("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    let res = format!("{corpus}/forge-res");
    let met = &validate_all(&Path::new(&res).join("adventure"))
        | &validate_all(&Path::new(&corpus).join("forge-excerpts"));
    assert_eq!(met, BTreeSet::from(["config", "deck", "enemies", "items", "quests", "shops"]));
    let cards = spoils(&["import", "--cards", &res, "-o", "-"]).stdout;
    validator("cards")(&serde_json::from_str(&cards).unwrap()).unwrap();
}

#[test]
fn what_check_refuses_the_schema_refuses() {
    let bad_entry = json!([{"type": "gold", "count": -1}]);
    let action = json!({"action": [{"grantRewards": bad_entry}]});
    for (kind, path, file) in [
        ("enemies", "world/enemies.json", json!([{"life": 1}])),
        ("enemies", "world/enemies.json", json!([{"name": "Imp", "life": -1}])),
        ("enemies", "world/enemies.json", json!([{"name": "Imp", "rewards": bad_entry}])),
        ("shops", "world/shops.json", json!([{"name": "Inn", "unlimited": "often"}])),
        ("items", "world/items.json", json!([{"name": "Cap", "cost": "dear"}])),
        ("quests", "world/quests.json", json!([{"name": "Go", "epilogue": {"options": [action]}}])),
        ("config", "config.json", json!({"variables": {"luck": {"start": []}}})),
        ("config", "config.json", json!({"difficulties": [{"rewardMaxFactor": 1}]})),
        ("tables", "world/tables.json", json!({"purse": bad_entry})),
        ("deck", "decks/imps.json", json!({"name": "Imps", "mainDeck": bad_entry})),
        ("cards", "cards.json", json!({"format": "spoils-cards", "version": 2, "cards": [{}]})),
    ] {
        assert!(validator(kind)(&file).is_err(), "the schema passes {file}");
        let (_folder, plane) = plane(&[(&format!("Plane/{path}"), &file.to_string())]);
        assert_eq!(spoils(&["check", &format!("{plane}/{path}")]).status, 1, "check passes {file}");
    }
}

#[test]
fn the_card_schema_has_the_keys_that_the_reader_takes() {
    let file = schema("cards");
    let card = |value| serde_json::from_value::<Card<'static>>(value).unwrap_err();
    let set = |value| serde_json::from_value::<CardSet>(value).unwrap_err();
    assert_eq!(compare_keys(&file["properties"]["cards"]["items"], &card), 2);
    assert_eq!(compare_keys(&file["properties"]["sets"]["items"], &set), 8);
}

/// Puts an unknown key into each object of `schema`, so that serde lists the known ones. Returns how
/// many objects there are.
fn compare_keys(schema: &Value, refuse: &dyn Fn(Value) -> serde_json::Error) -> usize {
    if let Some(element) = schema.get("items") {
        return compare_keys(element, &|value| refuse(json!([value])));
    }
    let Some(properties) = schema["properties"].as_object() else {
        let named = schema.get("additionalProperties");
        return named.map_or(0, |it| compare_keys(it, &|value| refuse(json!({"any": value}))));
    };
    let message = refuse(json!({"?": 0})).to_string();
    let known: BTreeSet<_> = message.split('`').skip(3).step_by(2).collect();
    assert_eq!(known, properties.keys().map(String::as_str).collect(), "{message}");
    let inner = properties.iter().map(|(key, it)| compare_keys(it, &|v| refuse(json!({key: v}))));
    1 + inner.sum::<usize>()
}
