//! Pools, odds, `find` and `check`, through the library.

mod check;
#[cfg(feature = "adventure")]
mod check_plane;
#[cfg(feature = "adventure")]
mod diff;
mod difficulty;
mod distributions;
mod exact_beside_simulated;
#[cfg(feature = "adventure")]
mod find;
mod in_any_state;
mod items;
mod many_rolls;
mod odds;
mod odds_against_rolls;
mod odds_by_type;
#[cfg(feature = "adventure")]
mod planes;
mod pools;
mod simulated;
#[cfg(feature = "adventure")]
mod sources;
#[path = "../support/mod.rs"]
mod support;
