//! Pools, odds, `find` and `check`, through the library.

mod check;
mod diff;
mod difficulty;
mod distributions;
mod exact_beside_simulated;
mod find;
mod many_rolls;
mod odds;
mod odds_against_rolls;
mod odds_by_type;
mod planes;
mod pools;
mod simulated;
mod sources;
#[path = "../support/mod.rs"]
mod support;
