//! How many rolls it takes to get something.
//!
//! The table is followed from state to state, with what each roll gains toward the goal, and the
//! chain that this gives is solved. Where that is too large, players are simulated.

use super::figure::{Figure, Moments};
use super::goal::Goal;
use super::ladder::climb;
use super::simulation;
use super::steps::{Extent, collection_chain, gain_chain};
use super::study::Study;
use super::summarizers::Target;
use crate::analysis::budget::{self, Budget};
use crate::analysis::chain::{Chain, Curve, QUANTILES};
use crate::diagnostic::Error;

/// How many rolls it takes to reach a [`Goal`], from [`PlayerTable::until`](crate::PlayerTable::until).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The chance that the goal is reached at all.
    pub ever: Figure,
    /// The mean number of rolls. `None` if the goal may never be reached.
    pub mean: Option<Figure>,
    /// The fewest rolls that reach the goal with a chance of at least 50%, if any do.
    pub median: Option<u64>,
    /// The fewest rolls that reach the goal with a chance of at least 90%, if any do.
    pub p90: Option<u64>,
    /// The fewest rolls that reach the goal with a chance of at least 99%, if any do.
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

pub(super) fn wait(study: &Study<'_>, goal: &Goal<'_>) -> Result<Wait, Error> {
    let models = study.models();
    let target = goal.target(&models)?;
    let needed = target.gain_needed();
    if needed == 0 {
        return Ok(Wait::at_once(goal));
    }
    let walk = |names| {
        let budget = Budget::new(budget::WAIT);
        match &target {
            Target::Amount { counted, .. } => {
                gain_chain(&models, counted, names, Extent::until_gained(needed), &budget)
            }
            Target::Collection(collection) => collection_chain(&models, collection, names, &budget),
        }
    };
    let simulate = || Wait::of_sample(simulation::waits(study, &target, goal.progress), goal);
    let solve = |chain: Chain| {
        let passage = chain.passage(needed)?;
        // The curve may be too long to step through, though the passage is known.
        let curve = chain.curve(needed, &passage, goal.within);
        Ok(Wait {
            ever: Figure::exact(passage.ever),
            mean: passage.mean.map(Figure::exact),
            worst: passage.worst,
            ..curve.map_or_else(|_| simulate(), |curve| Wait::of_curve(&curve, goal))
        })
    };
    Ok(climb(walk, solve, simulate))
}

impl Wait {
    /// The chance so far at the last point of the [`curve`](Self::curve) up to so many rolls. It
    /// is for drawing a long curve; [`Goal::within`] gives the exact chance at any number.
    pub fn chance_by(&self, rolls: u64) -> Figure {
        let before = self.curve.partition_point(|&(at, _)| at <= rolls);
        self.curve[..before].last().map(|&(_, chance)| chance).unwrap_or_default()
    }

    /// Returns the wait of a player who has reached the goal already.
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

    /// Returns a wait with only the figures that the curve tells.
    fn of_curve(curve: &Curve, goal: &Goal<'_>) -> Self {
        let [median, p90, p99] = curve.quantiles;
        Self {
            ever: Figure::exact(curve.chance_at(u64::MAX)),
            mean: None,
            median,
            p90,
            p99,
            worst: None,
            within: goal.within.map(|rolls| Figure::exact(curve.chance_at(rolls))),
            curve: curve
                .points
                .iter()
                .map(|&(rolls, chance)| (rolls, Figure::exact(chance)))
                .collect(),
            simulation: None,
        }
    }

    fn of_sample(sample: simulation::Waits, goal: &Goal<'_>) -> Self {
        let simulation::Waits { waits, players, stopped_after } = sample;
        let chance_by =
            |rolls: u64| Figure::share(waits.partition_point(|&it| it <= rolls) as u32, players);
        let [median, p90, p99] = QUANTILES
            .map(|share| waits.get((share * f64::from(players)).ceil() as usize - 1).copied());
        let mut moments = Moments::default();
        waits.iter().for_each(|&rolls| moments.add(rolls as f64));
        let mut distinct = waits.clone();
        distinct.dedup();
        Self {
            ever: chance_by(u64::MAX),
            mean: stopped_after.is_none().then(|| Figure::sampled_mean(moments, players, 0.0)),
            median,
            p90,
            p99,
            worst: None,
            within: goal.within.map(chance_by),
            curve: distinct.into_iter().map(|rolls| (rolls, chance_by(rolls))).collect(),
            simulation: Some(Simulation { players, stopped_after }),
        }
    }
}
