//! What rewards really pay: pools, exact odds, where things drop, and all findings in one run.
//!
//! Everything here reads the same compiled tables that rolls do.

mod check;
mod find;
mod odds;
mod pool;
mod source;
mod why;

pub use check::{CheckOptions, check_file, check_plane, readable_entries};
pub use find::{Search, Sighted, Sighting, find};
pub use odds::{EntryOdds, Figure, Measure, Odds, TableOdds};
pub use pool::{Funnel, Pool, PoolCard};
pub use why::Admission;
