//! What rewards really pay: pools, exact odds, where things drop, and all findings in one run.
//!
//! Everything here reads the same compiled tables that rolls do.

mod odds;
mod pool;
mod why;

pub use odds::{EntryOdds, Figure, Measure, Odds, TableOdds};
pub use pool::{Funnel, Pool, PoolCard};
pub use why::Admission;
