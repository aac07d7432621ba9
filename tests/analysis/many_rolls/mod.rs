//! Odds of tables with a memory: of the next roll, over many, in the long run, and `until`.

mod against_rolls;
mod check;
mod collections;
mod published;
mod shapes;
mod too_large;

use spoils::analysis::{Figure, Goal, Odds, Wait};
use spoils::{Card, Config, Context, MemoryDatabase, PlayerTable, Printing, Rarity, Resolver};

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
