//! The odds of a compiled table.
//!
//! One `walk` over the entries of a `model` sums up a roll against one deck, as any of the
//! `summarizers` asks. The states that rolls lead to form a chain (`steps`), and summaries are
//! averaged over an enemy's `decks`. Every figure then climbs the same `ladder`: it has a closed
//! form, or the names are followed, or it is left to `simulation`.
//!
//! `docs/architecture.md` lists the modules from the bottom up. Each uses only those before it.

mod amount;
mod calls;
mod decks;
mod entry_odds;
mod figure;
mod gives;
mod goal;
mod haul;
mod ladder;
mod look_up;
mod many_rolls;
mod measure;
mod model;
mod one_roll;
mod prospects;
mod run;
mod search;
mod simulation;
mod steps;
mod study;
mod subject;
mod summarizers;
mod tune;
mod units;
mod wait;
mod walk;

pub use calls::TableOdds;
pub(super) use decks::droppable;
pub use entry_odds::EntryOdds;
pub use figure::Figure;
pub use gives::{NameOdds, Odds};
pub use goal::{Goal, Having};
pub use haul::Haul;
pub use measure::Measure;
pub(super) use subject::{Subject, widest_deck};
pub use tune::{Pace, Tuned};
pub use wait::{Simulation, Wait};
