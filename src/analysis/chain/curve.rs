//! The chance that a chain has gained an amount, step by step.

use super::passage::Passage;
use super::powers::Powers;
use super::spread::Spread;
use super::{Chain, TooLarge};

/// The chances for which the fewest steps are found: the median, and the 90th and 99th percentiles.
pub(in crate::analysis) const QUANTILES: [f64; 3] = [0.5, 0.9, 0.99];
/// A chance that is on paper exactly one of those may come out lower by this.
const ROUNDING: f64 = 1e-13;
/// The curve ends when this share of its rise is left.
const TAIL: f64 = 1e-9;
/// Up to twice this, every step has a point. Then as many are spread over each doubling.
const POINTS: u64 = 2048;

pub(in crate::analysis) struct Curve {
    /// Numbers of steps, from 1, each with the chance so far.
    pub(in crate::analysis) points: Vec<(u64, f64)>,
    /// For each of the [`QUANTILES`].
    pub(in crate::analysis) quantiles: [Option<u64>; 3],
}

impl Curve {
    /// The chance at the last point up to `steps`.
    pub(in crate::analysis) fn chance_at(&self, steps: u64) -> f64 {
        let before = self.points.partition_point(|&(at, _)| at <= steps);
        self.points[..before].last().map_or(0.0, |&(_, chance)| chance)
    }
}

impl Chain {
    /// The curve of the `passage` to `amount`. Unless it ends before, it has a point at `stop`.
    pub(in crate::analysis) fn curve(
        &self,
        amount: u64,
        passage: &Passage,
        stop: Option<u64>,
    ) -> Result<Curve, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let mut powers = Powers::new(chain, amount);
        let mut curve = Curve { points: Vec::new(), quantiles: [None; 3] };
        let mut spread = Spread::at(0);
        let mut steps = 0_u64;
        let worst = passage.worst.unwrap_or(u64::MAX);
        let stops = [stop.unwrap_or(0), worst];
        let is_short = worst <= 2 * POINTS;
        while steps < worst && (is_short || spread.reached < passage.ever * (1.0 - TAIL)) {
            let gap = 1 << (steps / POINTS).max(1).ilog2();
            let ahead = stops.iter().filter(|&&stop| stop > steps).map(|stop| stop - steps);
            let gap = ahead.fold(gap - steps % gap, u64::min);
            let before = if gap > 1 { Some(spread.clone()) } else { None };
            powers.advance(&mut spread, gap)?;
            for (quantile, chance) in curve.quantiles.iter_mut().zip(QUANTILES) {
                if quantile.is_some() || spread.reached < chance - ROUNDING {
                    continue;
                }
                *quantile = Some(match &before {
                    Some(before) => steps + first_step_to(chance, before, gap, &mut powers)?,
                    None => steps + 1,
                });
            }
            steps += gap;
            let chance = if steps == worst { 1.0 } else { spread.reached.min(passage.ever) };
            curve.points.push((steps, chance));
        }
        if steps == u64::MAX { Err(TooLarge) } else { Ok(curve) }
    }
}

/// The fewest steps from `start` after which `chance` is reached, which `most` are known to do.
fn first_step_to(
    chance: f64,
    start: &Spread,
    most: u64,
    powers: &mut Powers,
) -> Result<u64, TooLarge> {
    let mut short = start.clone();
    let mut too_few = 0;
    for bit in (0..=most.ilog2()).rev() {
        if too_few + (1 << bit) >= most {
            continue;
        }
        let mut further = short.clone();
        powers.advance(&mut further, 1 << bit)?;
        if further.reached < chance - ROUNDING {
            short = further;
            too_few += 1 << bit;
        }
    }
    Ok(too_few + 1)
}
