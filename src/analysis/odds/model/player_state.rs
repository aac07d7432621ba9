//! What the odds know of the player.

use crate::resolve::{Context, Holdings, PityCounters, Resolver};

/// The player as they stand before the first roll. No other part of the odds reads the player from
/// a context.
pub(crate) struct PlayerState<'a> {
    /// The value of each of the resolver's variables.
    pub(crate) values: Vec<i64>,
    pub(crate) counters: PityCounters,
    pub(crate) holdings: Option<&'a dyn Holdings>,
}

impl<'a> PlayerState<'a> {
    pub(crate) fn new(context: &Context<'a>, resolver: &Resolver) -> Self {
        Self {
            values: context.values(resolver),
            counters: context.pity_counters(),
            holdings: context.holdings,
        }
    }
}
