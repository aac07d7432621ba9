//! Reward entries from text to loot, on invented cards.

#[path = "../support/mod.rs"]
mod support;

mod amounts;
mod boosters;
mod caches;
mod context;
mod dead_entries;
mod decks;
mod draws;
mod errors;
mod extensions;
mod filters;
#[cfg(feature = "forge")]
mod forge_differences;
mod formulas;
mod game;
mod hosts;
mod items;
mod legality;
mod library;
mod limits;
mod manual;
mod memory;
mod mistakes;
mod model;
#[cfg(all(feature = "ron", feature = "toml"))]
mod notations;
mod patterns;
mod player;
mod properties;
mod reading;
mod reported_faults;
mod samples;
mod serde_formats;
mod statistics;
mod vocabulary;
mod warnings;
mod wiki;

use spoils::{Context, Error, Loot, Resolver, ShortfallCause};

/// The first entry's pool as `Name|SET`, with ` xN` after a card that has several chances.
#[track_caller]
fn printings_in(resolver: &Resolver, json: &str, context: &Context<'_>) -> Vec<String> {
    let table = support::compile(resolver, json);
    let pool = table.pools(context).next().unwrap();
    let copies = |weight| if weight == 1 { String::new() } else { format!(" x{weight}") };
    let cards = pool.cards().iter();
    cards.map(|at| format!("{}|{}{}", at.card.name(), at.card.set(), copies(at.weight))).collect()
}

#[track_caller]
fn printings(resolver: &Resolver, json: &str) -> Vec<String> {
    printings_in(resolver, json, &Context::new())
}

#[track_caller]
fn names(resolver: &Resolver, json: &str) -> Vec<String> {
    printings(resolver, json).iter().map(|card| card.split('|').next().unwrap().into()).collect()
}

/// Why `json` does not read or does not compile.
#[track_caller]
fn refusal(resolver: &Resolver, json: &str) -> Error {
    spoils::parse(json).and_then(|entries| resolver.compile_for_player(&entries)).unwrap_err()
}

/// The word that a finding offers in place of an unknown one.
fn suggested(finding: &spoils::Diagnostic) -> Option<&str> {
    finding.help()?.strip_prefix("did you mean `")?.split('`').next()
}

/// The cause of each shortfall, and how much it left unpaid.
fn shortfalls(loot: &Loot) -> Vec<(ShortfallCause, u64)> {
    loot.shortfalls().map(|shortfall| (shortfall.cause, shortfall.missing)).collect()
}

/// The values without repeats, in order.
fn distinct<T: Ord>(values: impl IntoIterator<Item = T>) -> Vec<T> {
    values.into_iter().collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

const NO_CARDS: [&str; 0] = [];
