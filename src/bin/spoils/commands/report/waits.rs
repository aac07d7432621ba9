//! `until`'s curves, for the places where one roll bears on the next. The page draws the others
//! from the chance in one roll.

use serde::Serialize;
use spoils::analysis::{Figure, Wait};
use spoils::{Context, Inventory, RewardSource};

use super::add;
use super::estimate::Estimate;
use super::gives::Lists;

/// The most curves for one place, which keeps the page quick to make.
const MOST_CURVES: usize = 64;
const MOST_POINTS: u64 = 100;
/// A curve is drawn until this share of its rise is done.
const DRAWN: f64 = 0.99;

/// The names that have one curve: a set of cards, some items, and the curve.
pub type Waiting = (usize, Vec<usize>, usize);

#[derive(Serialize, PartialEq, Eq, Hash)]
pub struct Curve {
    ever: Option<Estimate>,
    mean: Option<Estimate>,
    median: Option<u64>,
    p90: Option<u64>,
    p99: Option<u64>,
    worst: Option<u64>,
    points: Vec<(u64, Estimate)>,
}

pub fn of(
    source: &RewardSource,
    player: &Inventory,
    context: &Context<'_>,
    lists: &mut Lists<'_>,
) -> Vec<Waiting> {
    let mut all = Vec::new();
    for (names, wait) in source.waits(player, context).take(MOST_CURVES) {
        let (cards, items) = lists.names(&names);
        all.push((cards, items, add(&mut lists.curves, Curve::new(&wait))));
    }
    all
}

impl Curve {
    fn new(wait: &Wait) -> Self {
        let enough = DRAWN * wait.ever.map_or(1.0, Figure::value);
        let last = wait.curve.iter().find(|it| it.1.value() >= enough).or(wait.curve.last());
        let mut end = last.map_or(0, |&(rolls, _)| rolls);
        // A guarantee is what players look for, so the chart reaches it unless it lies far out.
        end = wait.worst.filter(|&worst| worst / 2 <= end).unwrap_or(end);
        let step = end.div_ceil(MOST_POINTS);
        let mut points: Vec<(u64, Estimate)> = Vec::new();
        for &(rolls, chance) in wait.curve.iter().take_while(|it| it.0 <= end) {
            if rolls == end || points.last().is_none_or(|last| rolls - last.0 >= step) {
                points.push((rolls, Estimate(chance)));
            }
        }
        let Wait { median, p90, p99, worst, .. } = *wait;
        let (ever, mean) = (wait.ever.map(Estimate), wait.mean.map(Estimate));
        Self { ever, mean, median, p90, p99, worst, points }
    }
}
