//! Pools, odds, `find` and `check`, through the library.

mod odds;
mod odds_against_rolls;
mod pools;
#[path = "../support/mod.rs"]
mod support;
