//! How many of something come in a run of rolls.

use std::cell::LazyCell;

use super::figure::Figure;
use super::goal::Goal;
use super::ladder::climb;
use super::look_up;
use super::many_rolls::{Many, part_by_part, too_long};
use super::model::Horizon;
use super::run::{self, Run};
use super::simulation::{self, Counts};
use super::steps::mean_within;
use super::subject::Subject;
use super::wait::PLAYERS_BEYOND;
use crate::analysis::chain::QUANTILES;
use crate::diagnostic::{Code, Diagnostic, Error};

/// A probability that is on paper exactly that of a percentile may come out lower by this.
const ROUNDING: f64 = 1e-12;

/// How many of something come in some rolls, from [`PlayerTable::haul`](crate::PlayerTable::haul).
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Haul {
    /// The chance of at least the goal's [amount](Goal::amount), which is 1 unless it was set.
    pub chance: Figure,
    /// The mean number.
    pub mean: Figure,
    /// The least number that half of all runs do not exceed, if it is known.
    pub median: Option<u64>,
    /// The least number that 90% of all runs do not exceed, if it is known.
    pub p90: Option<u64>,
    /// The least number that 99% of all runs do not exceed, if it is known.
    pub p99: Option<u64>,
    /// Each number that can come, from the least, with its chance. If they are too many to work out, it
    /// and the percentiles are simulated. It is empty if they can be neither.
    pub distribution: Vec<(u64, Figure)>,
}

pub(super) fn haul(subject: Subject<'_>, goal: &Goal<'_>, rolls: u64) -> Result<Haul, Error> {
    let study = &subject.study(Horizon::Rolls(rolls));
    let Some(counted) = &look_up::counted(goal, &study.model())? else {
        let message = "a haul counts one sort of thing, and this goal is to collect them all";
        return Err(Diagnostic::error(Code::InvalidValue, message).into());
    };
    if rolls == 0 {
        return Ok(Haul::of_distribution(vec![(0, Figure::exact(1.0))], goal.amount));
    }
    let of_part = |part: Subject<'_>, budget| {
        run::computed_distribution(
            &part.study_within(Horizon::Rolls(rolls), budget),
            rolls,
            counted,
        )
    };
    let computed = part_by_part(subject, Many::InARow(rolls), counted, &|part, budget| {
        of_part(part, budget).unwrap_or_default()
    });
    if let Some(distribution) =
        computed.or_else(|| run::computed_distribution(study, rolls, counted).ok())
    {
        return Ok(Haul::of_distribution(distribution, goal.amount));
    }

    // The chance and the mean have far fewer cases than the distribution.
    let run = Run::new(study, rolls);
    let sample = LazyCell::new(|| run.try_once().map(|()| simulation::counts(study, counted)));
    let sampled = |figure: &dyn Fn(&Counts) -> Figure| {
        sample.as_ref().map(figure).map_err(|&it| too_long(rolls, it))
    };
    let models = study.models();
    let exact = |figure| Ok(Ok(Figure::exact(figure)));
    let chance = climb(
        |names| {
            run::chance_within(&models, counted, goal.amount, names, rolls, &study.budget.part(4))
        },
        exact,
        || sampled(&|counts| counts.share_from(goal.amount)),
    )?;
    let mean = climb(
        |names| mean_within(&models, counted, names, rolls, &study.budget.part(4)),
        exact,
        || sampled(&|it| Figure::sampled_mean(it.moments, it.moments.count(), 1.0)),
    )?;

    let trials = f64::from(sample.as_ref().map_or(0, |counts| counts.moments.count()));
    let distribution = sample.as_ref().map(Counts::distribution).unwrap_or_default();
    let [median, p90, p99] = QUANTILES.map(|share| {
        percentile(&distribution, share).filter(|_| (1.0 - share) * trials >= PLAYERS_BEYOND)
    });
    Ok(Haul { chance, mean, median, p90, p99, distribution })
}

impl Haul {
    fn of_distribution(mut distribution: Vec<(u64, Figure)>, amount: u64) -> Self {
        distribution.retain(|(_, chance)| chance.value() > 0.0);
        let sum = |weight: &dyn Fn(u64) -> f64| -> f64 {
            distribution
                .iter()
                .fold(0.0, |sum, (total, chance)| sum + weight(*total) * chance.value())
        };
        // The division makes what is certain come to exactly 1.
        let average = |weight: &dyn Fn(u64) -> f64| Figure::exact(sum(weight) / sum(&|_| 1.0));
        let chance = average(&|total| f64::from(total >= amount));
        let mean = average(&|total| total as f64);
        let [median, p90, p99] = QUANTILES.map(|share| percentile(&distribution, share));
        Self { chance, mean, median, p90, p99, distribution }
    }
}

fn percentile(distribution: &[(u64, Figure)], share: f64) -> Option<u64> {
    let mut so_far = 0.0;
    let reaches_share = |(_, chance): &&(u64, Figure)| {
        so_far += chance.value();
        so_far >= share - ROUNDING
    };
    distribution.iter().find(reaches_share).map(|&(total, _)| total)
}
