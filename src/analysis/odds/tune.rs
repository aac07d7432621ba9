//! What a constant should be, so that a goal is reached at some pace.

use std::cell::LazyCell;

use super::goal::Goal;
use super::ladder::climb;
use super::model::Horizon;
use super::prospects::Prospects;
use super::search::{Point, nearest_to_zero};
use super::subject::Subject;
use super::wait::{chain_to, target};
use crate::analysis::budget::Budget;
use crate::analysis::chain::Chain;
use crate::diagnostic::{Code, Diagnostic, Error};

/// A figure meets the pace if it is within this share of it.
const TOLERANCE: f64 = 1e-6;

/// Some dozens of values are tried, so each gets only a part of the budget.
const PARTS_TO_A_BUDGET: usize = 4;

/// How soon a [`Goal`] is to be reached, for [`PlayerTable::tune`](crate::PlayerTable::tune).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// It takes so many rolls on average.
    Mean(f64),
    /// It is reached within so many rolls with this chance.
    Within {
        /// The number of rolls.
        rolls: u64,
        /// The chance, which is above 0 and at most 1.
        chance: f64,
    },
}

/// What a constant should be, from [`PlayerTable::tune`](crate::PlayerTable::tune).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tuned {
    /// The value that meets the pace, or else the one that comes nearest.
    pub value: f64,
    /// The value that the constant has now.
    pub was: f64,
    /// The mean number of rolls or the chance, as the pace has it, with `value`. There is no mean if the goal
    /// may never be reached.
    pub figure: Option<f64>,
    /// Whether `value` meets the pace, to one part in a million.
    pub is_met: bool,
}

pub(super) fn tune(
    subject: Subject<'_>,
    constant: &str,
    goal: &Goal<'_>,
    pace: Pace,
) -> Result<Tuned, Error> {
    let was = subject.table.resolver.0.variables.constant(constant)?.to_f64();
    let wanted = pace.checked()?;
    let Some(now) = figure(subject, goal, pace)? else {
        let message =
            "the wait has too many states to compute, and a simulated one is too rough to tune by";
        let help = "narrow the bounds of the variables that it goes by, or ask for less";
        return Err(Diagnostic::error(Code::Limit, message).with_help(help).into());
    };
    let figure_at = |value| {
        let table = subject.table.with_constant(constant, value).ok()?;
        figure(Subject { table: &table, ..subject }, goal, pace).ok()?
    };
    let miss = |figure: f64| figure / wanted - 1.0;
    let best =
        nearest_to_zero(Point { value: was, miss: miss(now) }, &|value| figure_at(value).map(miss));
    let figure = figure_at(best.value).filter(|figure| figure.is_finite());
    Ok(Tuned { value: best.value, was, figure, is_met: best.miss.abs() <= TOLERANCE })
}

impl Pace {
    /// Returns the figure that is wanted.
    fn checked(self) -> Result<f64, Diagnostic> {
        let invalid = |message| Err(Diagnostic::error(Code::InvalidValue, message));
        match self {
            Self::Mean(rolls) if rolls.is_finite() && rolls > 0.0 => Ok(rolls),
            Self::Mean(_) => invalid("a mean number of rolls must be above 0"),
            Self::Within { chance, .. } if chance > 0.0 && chance <= 1.0 => Ok(chance),
            Self::Within { .. } => invalid("a chance must be above 0, and at most 1"),
        }
    }
}

/// Returns the figure that the pace is about, if it can be computed. The mean of a wait that may never end
/// is infinite.
fn figure(subject: Subject<'_>, goal: &Goal<'_>, pace: Pace) -> Result<Option<f64>, Error> {
    let study = &subject.study_within(Horizon::Wait, Budget::whole().part(PARTS_TO_A_BUDGET));
    let (at_once, never) =
        if matches!(pace, Pace::Mean(_)) { (0.0, f64::INFINITY) } else { (1.0, 0.0) };
    let Ok(target) = target(study, goal, &LazyCell::new(|| Prospects::of(study)))? else {
        return Ok(Some(never));
    };
    let needed = target.gain_needed();
    if needed == 0 {
        return Ok(Some(at_once));
    }
    let solve = |chain: Chain| {
        Ok(Some(match pace {
            Pace::Mean(_) => chain.passage(needed, &study.budget)?.mean.unwrap_or(never),
            Pace::Within { rolls, .. } => chain.chance_within(needed, rolls, &study.budget)?,
        }))
    };
    Ok(climb(
        |names| chain_to(&target, &study.models(), names, &study.budget.part(1)),
        solve,
        || None,
    ))
}
