//! What rewards really pay: pools, exact odds, where things drop, what an edit changes, and all
//! findings in one run.
//!
//! Everything here reads the same compiled tables that rolls do.

mod bindings;
mod branch;
mod budget;
mod chain;
mod check;
mod diff;
mod find;
mod later;
mod nearest;
mod odds;
mod pool;
mod reach;
mod row;
mod situation;
mod source;
mod spread;
mod waits;
mod why;
mod without_player;

pub use branch::Branch;
pub use check::{CheckOptions, check_file, check_plane, readable_entries};
pub use diff::{Aspect, Diff, Difference, DifficultyChange, Reach, Version, diff};
pub use find::{Search, Sighted, Sighting, find, why_nowhere};
pub use later::LaterDrops;
pub use odds::{
    EntryOdds, Figure, Goal, Haul, Having, Measure, NameOdds, Odds, Pace, Simulation, TableOdds,
    Tuned, Wait,
};
pub use pool::{Funnel, Pool, PoolCard};
pub use row::{Row, unobtainable};
pub use situation::Situation;
pub use why::Admission;
