//! From one roll to the next: the states that a table can reach, as a Markov chain.

mod explore;
mod one_roll;
mod runs;
mod starts;

pub(super) use explore::Extent;
pub(super) use one_roll::{OneRoll, amounts_when_passing, summarize, summarize_exactly};
pub(super) use runs::{collection_chain, figures_of_all, gain_chain, mean_within, means_chain};
pub(super) use starts::{Settled, is_periodic};
