//! The questions about a table that needs no player.

use super::{Goal, Haul, Odds, Pace, Pool, TableOdds, Tuned, Wait};
use crate::diagnostic::Error;
use crate::resolve::{Context, Newcomer, PlayerTable, Prices, RewardTable};

impl RewardTable {
    /// Works out what one roll gives in `context`, as [`PlayerTable::odds`] does.
    ///
    /// ```
    /// use spoils::analysis::Measure;
    /// use spoils::{Context, MemoryDatabase, Resolver, RewardSpec};
    ///
    /// let purse = RewardSpec::gold(10).add_max_count(4).probability(0.5);
    /// let table = Resolver::new(&MemoryDatabase::new()).compile(&[purse])?;
    /// assert_eq!(table.odds(&Context::new()).total.mean(Measure::Gold).value(), 6.0);
    /// # Ok::<(), spoils::Error>(())
    /// ```
    pub fn odds<'a>(&'a self, context: &Context<'a>) -> TableOdds<'a> {
        PlayerTable::odds(self, Newcomer::unchanging(), context)
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices.
    pub fn odds_at_prices<'a>(
        &'a self,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        PlayerTable::odds_at_prices(self, Newcomer::unchanging(), context, prices)
    }

    /// Works out what so many `rolls` give together.
    ///
    /// ```
    /// use spoils::{Context, MemoryDatabase, Resolver, RewardSpec};
    ///
    /// let chest = RewardSpec::gold(100).probability(0.5);
    /// let chest = Resolver::new(&MemoryDatabase::new()).compile(&[chest])?;
    /// assert_eq!(chest.odds_over(3, &Context::new())?.pays().value(), 0.875);
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If some figure must be simulated, and the rolls are too many for that.
    pub fn odds_over<'a>(&'a self, rolls: u64, context: &Context<'a>) -> Result<Odds<'a>, Error> {
        PlayerTable::odds_over(self, rolls, Newcomer::unchanging(), context)
    }

    /// Works out what one roll gives in the long run, which for such a table is what every roll gives.
    pub fn long_run_odds<'a>(&'a self, context: &Context<'a>) -> Odds<'a> {
        self.odds(context).total
    }

    /// Works out how many rolls it takes to reach `goal`, as [`PlayerTable::until`] does for a player
    /// who owns nothing.
    ///
    /// # Errors
    /// If the goal names something unknown, or is to collect from a table with no cards or items.
    pub fn until(&self, goal: &Goal<'_>, context: &Context<'_>) -> Result<Wait, Error> {
        PlayerTable::until(self, goal, Newcomer::unchanging(), context)
    }

    /// Works out how many of what `goal` asks for come in so many `rolls`, as [`PlayerTable::haul`] does.
    ///
    /// # Errors
    /// If the goal names something unknown or is to collect, or if the rolls must be simulated and are too
    /// many for that.
    pub fn haul(&self, goal: &Goal<'_>, rolls: u64, context: &Context<'_>) -> Result<Haul, Error> {
        PlayerTable::haul(self, goal, rolls, Newcomer::unchanging(), context)
    }

    /// Finds the value of a constant at which `goal` is reached at some `pace`, as [`PlayerTable::tune`] does.
    ///
    /// # Errors
    /// If the constant or the goal names something unknown, if the pace is out of range, or if the wait has
    /// too many states to compute.
    pub fn tune(
        &self,
        constant: &str,
        goal: &Goal<'_>,
        pace: Pace,
        context: &Context<'_>,
    ) -> Result<Tuned, Error> {
        PlayerTable::tune(self, constant, goal, pace, Newcomer::unchanging(), context)
    }

    /// The pool of each entry, in order.
    pub fn pools<'a>(&'a self, context: &Context<'a>) -> impl Iterator<Item = Pool<'a>> + use<'a> {
        PlayerTable::pools(self, Newcomer::unchanging(), context)
    }
}
