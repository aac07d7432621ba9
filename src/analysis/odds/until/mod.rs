//! How many rolls it takes to get something.
//!
//! The table is followed from state to state, with what each roll gains toward the goal, and the
//! chain that this gives is solved (`exact`). Where that is too large, players are `simulated`.

mod exact;
mod goal;
mod simulated;

pub use goal::Goal;

use super::Figure;
use super::study::Study;
use crate::diagnostic::Error;
use crate::resolve::{Context, RewardTable};

/// How many rolls it takes to reach a [`Goal`], from [`RewardTable::until`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The chance that the goal is reached at all.
    pub ever: Figure,
    /// The mean number of rolls. `None` if the goal may never be reached.
    pub mean: Option<Figure>,
    /// The fewest rolls that reach the goal with a chance of at least 50%, if any do.
    pub median: Option<u64>,
    /// The same for 90%.
    pub p90: Option<u64>,
    /// The same for 99%.
    pub p99: Option<u64>,
    /// The most that it can take. `None` if there is no bound, or if the table has too many states to
    /// tell.
    pub worst: Option<u64>,
    /// The chance within the rolls of [`Goal::within`], if that was asked for.
    pub within: Option<Figure>,
    /// Rising numbers of rolls, each with the chance so far, until next to none is to come. A long
    /// curve leaves some numbers out.
    pub curve: Vec<(u64, Figure)>,
    /// Present if the curve and the percentiles were simulated. Any other figure that was has an
    /// [interval](Figure::interval).
    pub simulation: Option<Simulation>,
}

/// How a [`Wait`] was simulated.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Simulation {
    /// How many players rolled, each from the start.
    pub players: u32,
    /// If some were stopped short of the goal, after how many rolls. A simulated figure tells
    /// nothing of later rolls.
    pub stopped_after: Option<u64>,
}

impl RewardTable {
    /// Works out how many rolls in a row it takes to reach `goal`.
    ///
    /// The rolls start from the context's variables, pity counters and holdings, none of which is
    /// changed, and what they grant joins the holdings. The figures are computed, unless the table
    /// has too many states: see [`Wait::simulation`].
    ///
    /// ```
    /// use spoils::analysis::Goal;
    /// use spoils::{Context, MemoryDatabase, Resolver};
    ///
    /// let chest = r#"{"type": "item", "itemName": "Crown", "probability": 0.05,
    ///                 "pity": {"key": "crown", "after": 40}}"#;
    /// let chest = Resolver::new(&MemoryDatabase::new()).compile(&spoils::parse(chest)?)?;
    /// let wait = chest.until(&Goal::get("Crown"), &Context::new())?;
    /// assert_eq!(format!("{:.2}", wait.mean.unwrap()), "17.43");
    /// assert_eq!((wait.median, wait.worst), (Some(14), Some(40)));
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the goal names something unknown, or is to collect from a table with no cards or items.
    pub fn until(&self, goal: &Goal<'_>, context: &Context<'_>) -> Result<Wait, Error> {
        Study::of_table(self, *context).until(goal)
    }
}

impl Study<'_> {
    pub(in crate::analysis) fn until(&self, goal: &Goal<'_>) -> Result<Wait, Error> {
        let target = self.target(goal)?;
        if target.gain_needed() == 0 {
            return Ok(Wait::at_once(goal));
        }
        let Ok((chain, passage)) = self.solve_wait(&target) else {
            return Ok(self.simulate_wait(&target, goal));
        };
        let mut wait = match chain.curve(target.gain_needed(), &passage, goal.within) {
            Ok(curve) => Wait::of_curve(&curve, goal),
            Err(_) => self.simulate_wait(&target, goal),
        };
        wait.ever = Figure::exact(passage.ever);
        wait.mean = passage.mean.map(Figure::exact);
        wait.worst = passage.worst;
        Ok(wait)
    }
}

impl Wait {
    /// The chance so far at the last point of the [`curve`](Self::curve) up to so many rolls. It
    /// is for drawing a long curve; [`Goal::within`] gives the exact chance at any number.
    pub fn chance_by(&self, rolls: u64) -> Figure {
        let before = self.curve.partition_point(|&(at, _)| at <= rolls);
        self.curve[..before].last().map(|&(_, chance)| chance).unwrap_or_default()
    }

    /// For a player who has it all already.
    fn at_once(goal: &Goal<'_>) -> Self {
        let certain = Figure::exact(1.0);
        Self {
            ever: certain,
            mean: Some(Figure::exact(0.0)),
            median: Some(0),
            p90: Some(0),
            p99: Some(0),
            worst: Some(0),
            within: goal.within.map(|_| certain),
            curve: vec![(0, certain)],
            simulation: None,
        }
    }
}
