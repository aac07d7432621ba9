//! How many rolls it takes to get something.
//!
//! The table is followed from state to state, with what each roll gains toward the goal, and the
//! chain that this gives is solved. Where that is too large, players are simulated.

use std::cell::LazyCell;

use super::figure::{Figure, Moments};
use super::goal::Goal;
use super::ladder::climb;
use super::look_up;
use super::model::{Model, Names};
use super::prospects::{Prospects, Wanted};
use super::simulation;
use super::steps::{Extent, collection_chain, gain_chain};
use super::study::Study;
use super::summarizers::Target;
use crate::analysis::budget::{Budget, TooLarge};
use crate::analysis::chain::{Chain, Curve, QUANTILES};
use crate::diagnostic::Error;
use crate::sort;

/// A simulated percentile is given only if so many players took longer.
pub(super) const PLAYERS_BEYOND: f64 = 5.0;

/// How many rolls it takes to reach a [`Goal`], from [`PlayerTable::until`](crate::PlayerTable::until).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Wait {
    /// The chance that the goal is reached at all. `None` if simulated players had to be stopped
    /// short of it, and nothing else tells.
    pub ever: Option<Figure>,
    /// The cards and items of a collection that never come as often as they are wanted, by name.
    pub never: Vec<String>,
    /// The mean number of rolls. `None` if the goal may never be reached, or the mean is not known.
    pub mean: Option<Figure>,
    /// The fewest rolls that reach the goal with a chance of at least 50%, if any are known to.
    pub median: Option<u64>,
    /// The fewest rolls that reach the goal with a chance of at least 90%, if any are known to.
    pub p90: Option<u64>,
    /// The fewest rolls that reach the goal with a chance of at least 99%, if any are known to.
    pub p99: Option<u64>,
    /// The most that it can take. `None` if there is no bound, or if the table has too many states to
    /// tell.
    pub worst: Option<u64>,
    /// The chance within the rolls of [`Goal::within`], if that was asked for and is known.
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
    let prospects = LazyCell::new(|| Prospects::of(study));
    let target = match target(study, goal, &prospects)? {
        Ok(target) => target,
        Err(never) => return Ok(Wait { never, ..Wait::endless(goal) }),
    };
    let needed = target.gain_needed();
    if needed == 0 {
        return Ok(Wait::at_once(goal));
    }
    let walk = |names| chain_to(&target, &models, names, &study.budget.part(2));
    let sample = || Wait::of_sample(simulation::waits(study, &target, goal.progress), goal);
    let solve = |chain: Chain| {
        let passage = chain.passage(needed, &study.budget.part(1))?;
        // The curve may be too long to step through, though the passage is known.
        let curve = chain.curve(needed, &passage, goal.within, &study.budget.part(1));
        Ok(Wait {
            ever: Some(Figure::exact(passage.ever)),
            mean: passage.mean.map(Figure::exact),
            worst: passage.worst,
            ..curve.map_or_else(|_| sample(), |curve| Wait::of_curve(&curve, goal))
        })
    };
    let simulate = || match prospects.is_reached(&target) {
        Some(true) => Wait { ever: Some(Figure::exact(1.0)), ..sample() },
        Some(false) => Wait::endless(goal),
        None => sample(),
    };
    Ok(climb(walk, solve, simulate))
}

/// Returns what the player lacks of the goal, or else the names of a collection that never come.
pub(super) fn target<'a>(
    study: &'a Study<'a>,
    goal: &Goal<'_>,
    prospects: &LazyCell<Prospects<'a>, impl FnOnce() -> Prospects<'a>>,
) -> Result<Result<Target, Vec<String>>, Error> {
    let model = study.model();
    if let Some(counted) = look_up::counted(goal, &model)? {
        return Ok(Ok(look_up::target(counted, goal.amount, &model)));
    }
    let Wanted { collection, never } = prospects.collection(goal.amount, &study.budget)?;
    let mut never = Vec::from_iter(never.iter().map(|it| it.as_str(model.catalogue).to_owned()));
    sort::ascending(&mut never);
    Ok(if never.is_empty() { Ok(Target::Collection(collection)) } else { Err(never) })
}

/// Returns the chain that gains what the target [needs](Target::gain_needed).
pub(super) fn chain_to(
    target: &Target,
    models: &[Model<'_>],
    names: Names,
    budget: &Budget,
) -> Result<Chain, TooLarge> {
    match target {
        Target::Amount { counted, missing } => {
            gain_chain(models, counted, names, Extent::until_gained(*missing), budget)
        }
        Target::Collection(collection) => collection_chain(models, collection, names, budget),
    }
}

impl Wait {
    /// The chance so far at the last point of the [`curve`](Self::curve) up to so many rolls. It
    /// is for drawing a long curve; [`Goal::within`] gives the exact chance at any number.
    pub fn chance_by(&self, rolls: u64) -> Figure {
        let before = self.curve.partition_point(|&(at, _)| at <= rolls);
        self.curve[..before].last().map(|&(_, chance)| chance).unwrap_or_default()
    }

    /// Returns the wait for a goal that is never reached.
    fn endless(goal: &Goal<'_>) -> Self {
        Self::of_curve(&Curve { points: Vec::new(), quantiles: [None; 3] }, goal)
    }

    /// Returns the wait of a player who has reached the goal already.
    fn at_once(goal: &Goal<'_>) -> Self {
        let certain = Figure::exact(1.0);
        Self {
            ever: Some(certain),
            never: Vec::new(),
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
            ever: Some(Figure::exact(curve.chance_at(u64::MAX))),
            never: Vec::new(),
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
        let simulation::Waits { mut waits, players, stopped_after } = sample;
        // Past the roll at which a player was stopped, it is not known how many would have got there.
        let is_known = |rolls: &u64| stopped_after.is_none_or(|last| *rolls <= last);
        waits.retain(is_known);
        let chance_by =
            |rolls: u64| Figure::share(waits.partition_point(|&it| it <= rolls) as u32, players);
        let [median, p90, p99] = QUANTILES.map(|share| {
            let position = (share * f64::from(players)).ceil() as usize - 1;
            waits
                .get(position)
                .copied()
                .filter(|_| (1.0 - share) * f64::from(players) >= PLAYERS_BEYOND)
        });
        let mut moments = Moments::default();
        waits.iter().for_each(|&rolls| moments.add(rolls as f64));
        let mut distinct = waits.clone();
        distinct.dedup();
        Self {
            ever: stopped_after.is_none().then(|| chance_by(u64::MAX)),
            never: Vec::new(),
            mean: stopped_after.is_none().then(|| Figure::sampled_mean(moments, players, 0.0)),
            median,
            p90,
            p99,
            worst: None,
            within: goal.within.filter(is_known).map(chance_by),
            curve: distinct.into_iter().map(|rolls| (rolls, chance_by(rolls))).collect(),
            simulation: Some(Simulation { players, stopped_after }),
        }
    }
}
