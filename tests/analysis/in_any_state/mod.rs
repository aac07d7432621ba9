//! `find`, `diff` and `check` on what comes only under some values, flags or holdings.

mod diff;
mod find;
mod random;

use serde_json::{Value, json};
use spoils::{Config, MemoryDatabase, Places, Resolver, parse_items, parse_tables};

/// The item `Tier N` has the level N and weighs N.
fn items() -> Value {
    let tier = |level: u32| json!({"name": format!("Tier {level}"), "tags": ["gear"], "stats": {"level": level}});
    let plain = ["A", "B", "C", "D", "E", "F", "Token"].map(|name| json!({"name": name}));
    (1..=12).map(tier).chain(plain).chain([json!({"name": "Crown", "unique": true})]).collect()
}

/// A place for each of `tables`. The variables `n`, `m` and `misses` go from 0 to 9, and `kills` has no bounds.
fn game_with(tables: &Value, items: &Value) -> Places {
    let digit = json!({"start": 0, "min": 0, "max": 9});
    let variables = json!({"n": digit, "m": digit, "misses": digit, "kills": 0});
    let resolver = Resolver::builder()
        .config(Config::from_json(json!({"variables": variables}).to_string()).unwrap())
        .items(parse_items(items.to_string()).unwrap())
        .tables(parse_tables(format!("{tables:#}")).unwrap())
        .build(&MemoryDatabase::new());
    let places = Places::of_shared_tables(&resolver.unwrap());
    assert!(
        !places.warnings().iter().any(|it| it.severity() == spoils::Severity::Error),
        "{:?}",
        places.warnings()
    );
    places
}

fn game(tables: &Value) -> Places {
    game_with(tables, &items())
}

/// A game with the one table `boss`.
fn boss(entries: Value) -> Places {
    game(&json!({"boss": entries}))
}

/// An entry for one item, with further `keys`.
fn item(name: &str, keys: Value) -> Value {
    with(json!({"type": "item", "itemName": name}), keys)
}

fn with(mut entry: Value, keys: Value) -> Value {
    entry.as_object_mut().unwrap().extend(keys.as_object().unwrap().clone());
    entry
}

fn when(formula: &str) -> Value {
    json!({"when": {"if": formula}})
}

fn set(name: &str, formula: &str) -> Value {
    json!({"type": "nothing", "set": {name: formula}})
}
