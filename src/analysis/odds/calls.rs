//! The calls by which a game asks for odds.

use std::rc::Rc;

use super::entry_odds::EntryOdds;
use super::figure::Figure;
use super::gives::Odds;
use super::goal::Goal;
use super::haul::{Haul, haul};
use super::many_rolls::Many;
use super::model::Horizon;
use super::one_roll;
use super::study::Scope;
use super::subject::Subject;
use super::summarizers::{Event, Statistic, Wanted};
use super::tune::{Pace, Tuned, tune};
use super::wait::{Wait, wait};
use crate::analysis::budget::Budget;
use crate::diagnostic::Error;
use crate::resolve::pool::{Name, Prize};
use crate::resolve::{Context, Holdings, PlayerTable, Prices};

/// The odds of a table and of each of its entries, from [`PlayerTable::odds`].
#[derive(Debug)]
#[non_exhaustive]
pub struct TableOdds<'a> {
    /// What one roll of the whole table gives.
    pub total: Odds<'a>,
    /// Each entry, in order.
    pub entries: Vec<EntryOdds<'a>>,
}

impl PlayerTable {
    /// Works out what the table gives `player` in `context`, with worth at the resolver's prices.
    ///
    /// The odds are of the player's next roll, with their variables and pity counters as they stand.
    /// Figures are computed, not sampled. The few that have too many cases for that are simulated
    /// from a fixed seed and say so: see [`Figure::interval`].
    pub fn odds<'a>(&'a self, player: &'a dyn Holdings, context: &Context<'a>) -> TableOdds<'a> {
        Subject::of_table(self, context.about(player)).odds(None)
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices. Those may go by an item's count, numbers
    /// and parts, so the worth of items that have any is simulated.
    pub fn odds_at_prices<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        Subject::of_table(self, context.about(player)).odds(Some(prices))
    }

    /// What so many `rolls` in a row give together. They start from the player as they stand,
    /// who is not changed, and each roll counts what the earlier ones granted as owned.
    ///
    /// # Errors
    /// If some figure must be simulated, and the rolls are too many for that.
    pub fn odds_over<'a>(
        &'a self,
        rolls: u64,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> Result<Odds<'a>, Error> {
        Subject::of_table(self, context.about(player)).odds_over(rolls)
    }

    /// What one roll gives in the long run, when the variables and the pity counters have been left
    /// to very many rolls. The holdings stay as they are.
    ///
    /// # Errors
    /// If the table has too many states to tell where it settles.
    pub fn long_run_odds<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> Result<Odds<'a>, Error> {
        Subject::of_table(self, context.about(player)).long_run_odds()
    }

    /// Works out how many rolls in a row it takes to reach `goal`.
    ///
    /// The rolls start from the player as they stand, who is not changed, and each roll counts what the
    /// earlier ones granted as owned. The figures are computed, unless the table
    /// has too many states: see [`Wait::simulation`].
    ///
    /// ```
    /// use spoils::analysis::Goal;
    /// use spoils::{Context, Inventory, MemoryDatabase, Resolver};
    ///
    /// let chest = r#"{"type": "item", "itemName": "Crown", "probability": 0.05,
    ///                 "pity": {"key": "crown", "after": 40}}"#;
    /// let chest = Resolver::new(&MemoryDatabase::new()).compile_for_player(&spoils::parse(chest)?)?;
    /// let wait = chest.until(&Goal::get("Crown"), &Inventory::new(), &Context::new())?;
    /// assert_eq!(format!("{:.2}", wait.mean.unwrap()), "17.43");
    /// assert_eq!((wait.median, wait.worst), (Some(14), Some(40)));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal names something unknown, or is to collect from a table with no cards or items.
    pub fn until(
        &self,
        goal: &Goal<'_>,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Wait, Error> {
        Subject::of_table(self, context.about(player)).until(goal, Budget::whole())
    }

    /// Works out how many of what `goal` asks for come in so many `rolls` in a row. They start from the
    /// player as they stand, whose own copies do not count.
    ///
    /// ```
    /// use spoils::analysis::Goal;
    /// use spoils::{Context, Inventory, MemoryDatabase, Resolver};
    ///
    /// let vein = r#"{"type": "item", "itemName": "Ore", "probability": 0.5, "stack": "2d6"}"#;
    /// let vein = Resolver::new(&MemoryDatabase::new()).compile_for_player(&spoils::parse(vein)?)?;
    /// let haul = vein.haul(&Goal::get("Ore"), 2, &Inventory::new(), &Context::new())?;
    /// assert_eq!(format!("{:.2} {:.2}", haul.chance, haul.mean), "0.75 7.00");
    /// assert_eq!(haul.median, Some(7));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal names something unknown or is to collect, or if the rolls must be simulated and are too
    /// many for that.
    pub fn haul(
        &self,
        goal: &Goal<'_>,
        rolls: u64,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Haul, Error> {
        haul(Subject::of_table(self, context.about(player)), goal, rolls)
    }

    /// Finds the value of one of the game's constants at which the player reaches `goal` at some `pace`.
    /// The table is not changed.
    ///
    /// ```
    /// use spoils::analysis::{Goal, Pace};
    /// use spoils::{Context, Inventory, MemoryDatabase, Resolver};
    ///
    /// let database = MemoryDatabase::new();
    /// let resolver = Resolver::builder().constant("rate", 0.1).build(&database)?;
    /// let boss = r#"{"type": "item", "itemName": "Crown", "probability": "rate"}"#;
    /// let boss = resolver.compile_for_player(&spoils::parse(boss)?)?;
    /// let tuned = boss.tune("rate", &Goal::get("Crown"), Pace::Mean(25.0), &Inventory::new(), &Context::new())?;
    /// assert_eq!((tuned.value, tuned.is_met), (0.04, true));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the constant or the goal names something unknown, if the pace is out of range, or if the wait has
    /// too many states to compute.
    pub fn tune(
        &self,
        constant: &str,
        goal: &Goal<'_>,
        pace: Pace,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Tuned, Error> {
        tune(Subject::of_table(self, context.about(player)), constant, goal, pace)
    }
}

impl<'a> Subject<'a> {
    pub(crate) fn odds(self, own_prices: Option<&dyn Prices>) -> TableOdds<'a> {
        let study = Rc::new(self.study(Horizon::NextRoll));
        let means = one_roll::means(&study, own_prices);
        let total = Odds::of_one_roll(self, &study, Scope::Table, means.concat());
        let of_entry = |(position, means)| {
            EntryOdds::new(
                &study,
                position,
                Odds::of_one_roll(self, &study, Scope::Entry(position), means),
            )
        };
        TableOdds { total, entries: means.into_iter().enumerate().map(of_entry).collect() }
    }

    pub(crate) fn long_run_odds(self) -> Result<Odds<'a>, Error> {
        Odds::of_many_rolls(self, Many::LongRun)
    }

    pub(crate) fn odds_over(self, rolls: u64) -> Result<Odds<'a>, Error> {
        Odds::of_many_rolls(self, Many::InARow(rolls))
    }

    pub(in crate::analysis) fn until(self, goal: &Goal<'_>, budget: Budget) -> Result<Wait, Error> {
        wait(&self.study_within(Horizon::Wait, budget), goal)
    }

    pub(in crate::analysis) fn haul(self, goal: &Goal<'_>, rolls: u64) -> Result<Haul, Error> {
        haul(self, goal, rolls)
    }

    pub(in crate::analysis) fn tune(
        self,
        constant: &str,
        goal: &Goal<'_>,
        pace: Pace,
    ) -> Result<Tuned, Error> {
        tune(self, constant, goal, pace)
    }

    /// Returns the chance of each name that the next roll can give, or of `only` one.
    pub(crate) fn chances(self, only: Option<Name>) -> Vec<(Prize, Figure)> {
        let study = self.study(Horizon::NextRoll);
        let wanted: &[Wanted] = match only {
            Some(Name::Card(card)) => &[Wanted::OneCard(card)],
            Some(Name::Item(_)) => &[Wanted::AllButCards],
            None => &[Wanted::EveryCard, Wanted::AllButCards],
        };
        let mut chances = Vec::new();
        for &wanted in wanted {
            let mut found = one_roll::closed_forms(&study, Scope::Table, wanted.chances());
            found.retain(
                |odds| matches!(odds.event, Event::Name(name) if only.is_none_or(|it| it == name)),
            );
            for odds in one_roll::refine(&study, Scope::Table, Statistic::Chance, found) {
                let prize = match odds.event {
                    Event::Name(Name::Item(item)) => Prize::Item(item),
                    _ => Prize::Card(odds.printing),
                };
                chances.push((prize, odds.figure));
            }
        }
        chances
    }
}
