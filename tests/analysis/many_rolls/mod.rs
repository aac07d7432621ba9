//! Odds of tables with a memory: of the next roll, over many, in the long run, and `until`.

mod against_rolls;
mod check;
mod collections;
mod honest;
mod independent;
mod published;
mod shapes;
mod too_large;

use serde_json::{Value, json};
use spoils::analysis::{Figure, Goal, Odds, Wait};
use spoils::{
    Card, Config, Context, MemoryDatabase, PlayerTable, Printing, Rarity, Resolver, parse_items,
};

use crate::support::{compile_for_player, newcomer};

/// Six commons, five uncommons and four rares, named `common 1` and so on.
fn resolver(variables: &str) -> Resolver {
    let mut cards = Vec::new();
    for (rarity, count) in [(Rarity::Common, 6), (Rarity::Uncommon, 5), (Rarity::Rare, 4)] {
        for number in 1..=count {
            let mut card = Card::new(format!("{rarity} {number}"));
            card.printings.push(Printing::new("SET", rarity.clone()));
            cards.push(card);
        }
    }
    let config = Config::from_json(format!(r#"{{"variables": {{{variables}}}}}"#)).unwrap();
    Resolver::builder()
        .config(config)
        .build(&cards.into_iter().collect::<MemoryDatabase>())
        .unwrap()
}

/// A table over `size` items, each with a `drop` of its own and a `level` from 1 to 10. `Item 0` is unique.
fn table_of_items(size: usize, variables: &str, entries: &str) -> PlayerTable {
    let item = |n: usize| json!({"name": format!("Item {n}"), "unique": n == 0, "stats": {"drop": 1 + n, "level": 1 + n % 10}});
    let items = parse_items(Value::from_iter((0..size).map(item)).to_string()).unwrap();
    let config = Config::from_json(format!(r#"{{"variables": {{{variables}}}}}"#)).unwrap();
    let resolver = Resolver::builder().config(config).items(items).build(&MemoryDatabase::new());
    compile_for_player(&resolver.unwrap(), entries)
}

#[track_caller]
fn table(variables: &str, entries: &str) -> PlayerTable {
    compile_for_player(&resolver(variables), entries)
}

#[track_caller]
fn until(table: &PlayerTable, goal: Goal<'_>) -> Wait {
    table.until(&goal, newcomer(), &Context::new()).unwrap()
}

/// The chance of at least one of a card or an item.
fn chance(odds: &Odds<'_>, name: &str) -> Figure {
    let cards = odds.cards().into_iter().map(|(card, chance)| (card.name(), chance));
    let found = cards.chain(odds.items()).find(|&(listed, _)| listed == name);
    found.map(|(_, chance)| chance).unwrap_or_default()
}

fn mean_of_rarity(odds: &Odds<'_>, rarity: Rarity) -> Figure {
    let found = odds.rarity_names().into_iter().find(|(listed, _)| Rarity::from(*listed) == rarity);
    found.map(|(_, mean)| mean).unwrap_or_default()
}

/// To nine digits, and not simulated.
#[track_caller]
fn assert_exact(figure: impl Into<Option<Figure>>, expected: f64) {
    let figure = figure.into().expect("there is a figure");
    assert_eq!(figure.interval(), None, "{figure} is simulated");
    let value = figure.value();
    assert!((value - expected).abs() <= 1e-9 * expected, "{value} is not {expected}");
}

/// Simulated, with an interval that holds the truth.
#[track_caller]
fn assert_covers(figure: Figure, truth: f64) {
    assert!(
        figure.interval().expect("it is simulated").contains(&truth),
        "{figure:?} misses {truth}"
    );
}
