//! The odds of items with stacks, numbers and parts, and the questions about them.

mod against_rolls;
mod figures;
mod questions;
mod tools;
mod tuning;

use serde_json::json;
use spoils::analysis::{Figure, Goal, Haul};
use spoils::{
    Config, Context, MemoryDatabase, PlayerTable, Resolver, ResolverBuilder, parse_items,
};

use crate::support::{compile_for_player, newcomer};

/// Three weapons, four affixes, a gem and some ore, with the variables `luck`, `tries` and `area`.
fn builder() -> ResolverBuilder {
    let weapon = |name, rarity, level, base| json!({"name": name, "rarity": rarity, "cost": 10 * base, "tags": ["weapon"], "stats": {"level": level, "base": base}});
    let affix = |name, frequency, level| json!({"name": name, "cost": 0, "tags": ["affix"], "stats": {"frequency": frequency, "level": level}});
    let items = json!([
        weapon("Dagger", "common", 0, 2), weapon("Sword", "common", 1, 4), weapon("Axe", "rare", 2, 4),
        affix("Keen", 4, 0), affix("Heavy", 2, 1), affix("Swift", 2, 1), affix("Flaming", 1, 2),
        {"name": "Gem", "cost": 50}, {"name": "Ore", "cost": 3},
    ]);
    let config = r#"{"variables": {"luck": {"start": 0, "min": 0, "max": 3},
        "tries": {"start": 0, "min": 0, "max": 4}, "area": {"start": 1, "min": 0, "max": 2}}}"#;
    Resolver::builder()
        .config(Config::from_json(config).unwrap())
        .items(parse_items(items.to_string()).unwrap())
}

fn resolver() -> Resolver {
    builder().build(&MemoryDatabase::new()).unwrap()
}

#[track_caller]
fn table(entries: &str) -> PlayerTable {
    compile_for_player(&resolver(), entries)
}

#[track_caller]
fn haul(table: &PlayerTable, goal: Goal<'_>, rolls: u64) -> Haul {
    table.haul(&goal, rolls, newcomer(), &Context::new()).unwrap()
}

/// To ten digits, and not simulated.
#[track_caller]
fn assert_exact(figure: impl Into<Option<Figure>>, expected: f64) {
    let figure = figure.into().expect("there is a figure");
    assert_eq!(figure.interval(), None, "{figure} is simulated");
    assert!(
        (figure.value() - expected).abs() <= 1e-10 * expected,
        "{figure:.14} is not {expected}"
    );
}

/// The amounts from `least` on have chances in proportion to the `weights`.
#[track_caller]
fn assert_distribution(found: &[(u64, Figure)], least: u64, weights: &[f64]) {
    let total: f64 = weights.iter().sum();
    let expected = Vec::from_iter((least..).zip(weights).filter(|(_, weight)| **weight > 0.0));
    assert_eq!(
        Vec::from_iter(found.iter().map(|it| it.0)),
        Vec::from_iter(expected.iter().map(|it| it.0))
    );
    for (&(_, chance), (_, weight)) in found.iter().zip(expected) {
        assert_exact(chance, weight / total);
    }
}
