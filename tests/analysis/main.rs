//! Pools, odds, `find` and `check`, through the library.

mod check;
mod find;
mod odds;
mod odds_against_rolls;
mod planes;
mod pools;
#[path = "../support/mod.rs"]
mod support;
