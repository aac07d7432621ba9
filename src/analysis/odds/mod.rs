//! The odds of a compiled table.
//!
//! One walk over the entries (`walk`) sums up a roll against one deck: as `means`, as `chances` of
//! at least one, or as a `distribution`. Where entries bear on one another (`dependencies`), it
//! carries a state with what they remember (`memory`). A `study` averages the summaries over an
//! enemy's `decks`. The states that rolls lead to form a chain (`steps`), which gives the long run
//! (`starts`), `many_rolls` and `until`. Whatever outgrows its budget is left to `simulate`.

mod amount;
mod chances;
mod classes;
mod counted;
mod decks;
mod dependencies;
mod distribution;
mod draw;
mod entry_odds;
mod estimate;
mod figure;
mod generated;
mod gives;
mod many_rolls;
mod means;
mod memory;
mod model;
mod one_roll;
mod player;
mod settle;
mod simulate;
mod starts;
mod steps;
mod study;
mod until;
mod walk;
mod worth;

use std::collections::BTreeMap;
use std::fmt;
use std::rc::Rc;

pub(super) use decks::widest_deck;
pub use entry_odds::EntryOdds;
pub use figure::Figure;
pub(super) use generated::droppable;
pub use gives::Odds;
use means::Total;
use study::Scope;
pub(super) use study::Study;
pub use until::{Goal, Simulation, Wait};

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::limits;
use crate::resolve::{Context, Prices, RewardTable};

/// Something that a roll gives a number of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Gold, after the context's bonuses.
    Gold,
    /// Life.
    Life,
    /// Shards.
    Shards,
    /// Cards, those inside packs and decks included.
    Cards,
    /// Items.
    Items,
    /// Packs and decks.
    Packs,
}

impl Measure {
    /// Every measure of this release.
    pub const ALL: &[Measure] =
        &[Self::Gold, Self::Life, Self::Shards, Self::Cards, Self::Items, Self::Packs];

    /// The name in lower case, such as `gold`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Gold => "gold",
            Self::Life => "life",
            Self::Shards => "shards",
            Self::Cards => "cards",
            Self::Items => "items",
            Self::Packs => "packs",
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

/// The odds of a table and of each of its entries, from [`RewardTable::odds`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TableOdds<'a> {
    /// What one roll of the whole table gives.
    pub total: Odds<'a>,
    /// Each entry, in order.
    pub entries: Vec<EntryOdds<'a>>,
}

impl RewardTable {
    /// Works out what the table gives in `context`, with worth at the resolver's prices.
    ///
    /// It is of the next roll: the variables are the context's, and pity is as in the long run.
    /// Figures are computed, not sampled. The few that have too many cases for that are simulated
    /// from a fixed seed and say so: see [`Figure::interval`].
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
        self.odds_at_prices(context, self.resolver.prices())
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices.
    pub fn odds_at_prices<'a>(
        &'a self,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        Study::of_table(self, *context).into_odds(prices)
    }

    /// What so many `rolls` in a row give together. They start from the context's variables, pity
    /// counters and holdings, none of which is changed, and what they grant joins the holdings.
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
        Study::of_table(self, *context).into_odds_over(rolls)
    }

    /// What one roll gives in the long run, when the variables and the pity counters have been left
    /// to very many rolls. The holdings stay as they are.
    pub fn long_run_odds<'a>(&'a self, context: &Context<'a>) -> Odds<'a> {
        Study::of_table(self, *context).into_long_run_odds()
    }
}

impl<'a> Study<'a> {
    pub(super) fn into_odds(self, prices: &dyn Prices) -> TableOdds<'a> {
        let study = Rc::new(self);
        let means = study.means(prices);
        let total = Odds::of_one_roll(&study, Scope::Table, sum(&means));
        let of_entry = |(position, means)| {
            let gives = Odds::of_one_roll(&study, Scope::Entry(position), means);
            EntryOdds::new(&study.table.entries[position], gives)
        };
        TableOdds { total, entries: means.into_iter().enumerate().map(of_entry).collect() }
    }

    pub(super) fn into_long_run_odds(self) -> Odds<'a> {
        let study = Rc::new(self.in_the_long_run());
        Odds::of_one_roll(&study, Scope::Table, sum(&study.means(study.table.resolver.prices())))
    }

    pub(super) fn into_odds_over(self, rolls: u64) -> Result<Odds<'a>, Error> {
        let many = self.many_rolls(rolls, self.table.resolver.prices()).map_err(|_| {
            let most = (limits::SIMULATED_RUN as f64 / self.work_of_a_roll()) as u64;
            let message = format!("{rolls} rolls of this table have too many cases to compute, and are too many to simulate");
            Diagnostic::error(Code::Limit, message).with_help(format!("ask for {most} at most, or for the long run"))
        })?;
        Ok(Odds::of_many_rolls(Rc::new(self), many))
    }
}

fn sum(means: &[BTreeMap<Total, Figure>]) -> BTreeMap<Total, Figure> {
    let mut sums = BTreeMap::<Total, Figure>::new();
    for (&total, &mean) in means.iter().flatten() {
        let sum = sums.entry(total).or_default();
        *sum = *sum + mean;
    }
    sums
}
