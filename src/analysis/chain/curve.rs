//! The probability that a chain has gained an amount, step by step.

use super::Chain;
use super::distribution::Distribution;
use super::passage::Passage;
use super::powers::Powers;
use crate::analysis::budget::{Budget, TooLarge};

/// The fewest steps are found for these: the median, and the 90th and 99th percentiles.
pub(crate) const QUANTILES: [f64; 3] = [0.5, 0.9, 0.99];
/// A probability that is on paper exactly one of those may come out lower by this.
const ROUNDING: f64 = 1e-13;
/// The curve ends when this share of its rise is left.
const TAIL: f64 = 1e-9;
/// Up to twice this, every step has a point. Then as many are spread over each doubling.
const POINTS: u64 = 2048;

pub(crate) struct Curve {
    /// Numbers of steps, from 1, each with the probability so far.
    pub(crate) points: Vec<(u64, f64)>,
    /// The fewest steps that reach each of the [`QUANTILES`].
    pub(crate) quantiles: [Option<u64>; 3],
}

impl Curve {
    /// Returns the probability at the last point up to `steps`.
    pub(crate) fn chance_at(&self, steps: u64) -> f64 {
        let before = self.points.partition_point(|&(at, _)| at <= steps);
        self.points[..before].last().map_or(0.0, |&(_, probability)| probability)
    }
}

impl Chain {
    /// Returns the curve of the `passage` to `amount`. It has a point at `stop`, if it gets so far.
    pub(crate) fn curve(
        &self,
        amount: u64,
        passage: &Passage,
        stop: Option<u64>,
        budget: &Budget,
    ) -> Result<Curve, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let mut powers = Powers::new(chain, amount, budget);
        let mut curve = Curve { points: Vec::new(), quantiles: [None; 3] };
        let mut distribution = Distribution::at(0);
        let mut steps = 0_u64;
        let worst = passage.worst.unwrap_or(u64::MAX);
        let stops = [stop.unwrap_or(0), worst];
        let is_short = worst <= 2 * POINTS;
        while steps < worst && (is_short || distribution.reached < passage.ever * (1.0 - TAIL)) {
            let gap = 1 << (steps / POINTS).max(1).ilog2();
            let ahead = stops.iter().filter(|&&stop| stop > steps).map(|stop| stop - steps);
            let gap = ahead.fold(gap - steps % gap, u64::min);
            let before = if gap > 1 { Some(distribution.clone()) } else { None };
            powers.advance(&mut distribution, gap)?;
            for (quantile, probability) in curve.quantiles.iter_mut().zip(QUANTILES) {
                if quantile.is_some() || distribution.reached < probability - ROUNDING {
                    continue;
                }
                *quantile = Some(match &before {
                    Some(before) => steps + first_step_to(probability, before, gap, &mut powers)?,
                    None => steps + 1,
                });
            }
            steps += gap;
            let probability =
                if steps == worst { 1.0 } else { distribution.reached.min(passage.ever) };
            curve.points.push((steps, probability));
        }
        if steps == u64::MAX { Err(TooLarge) } else { Ok(curve) }
    }
}

/// Returns the fewest steps from `start` that reach `probability`, as `most` are known to do.
fn first_step_to(
    probability: f64,
    start: &Distribution,
    most: u64,
    powers: &mut Powers<'_>,
) -> Result<u64, TooLarge> {
    let mut short = start.clone();
    let mut too_few = 0;
    for bit in (0..=most.ilog2()).rev() {
        if too_few + (1 << bit) >= most {
            continue;
        }
        let mut further = short.clone();
        powers.advance(&mut further, 1 << bit)?;
        if further.reached < probability - ROUNDING {
            short = further;
            too_few += 1 << bit;
        }
    }
    Ok(too_few + 1)
}
