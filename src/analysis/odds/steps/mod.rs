//! From one roll to the next: the states that a table can reach, as a Markov chain.

mod explore;
mod one_roll;
mod runs;
mod starts;

pub(super) use explore::Extent;
pub(super) use one_roll::{OneRoll, summarize, summarize_exactly, terms_when_passing};
pub(super) use runs::{chances_of_all, collection_chain, gain_chain, means_chain};
pub(super) use starts::{Settled, is_periodic};
