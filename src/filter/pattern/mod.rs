//! `cardText` patterns.

mod cache;
#[cfg_attr(not(feature = "patterns"), path = "engine/absent.rs")]
mod engine;

pub(crate) use cache::{Matches, PatternCache};
pub(crate) use engine::Trigrams;
