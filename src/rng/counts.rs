//! Draws of how many tries succeed, and of sums of dice, in a time that does not grow with the tries.
//!
//! Only IEEE 754's four operations and its root are used, since the logarithms of platforms differ.

use super::RandomSource;
use super::sample::{below_wide, by_weight, fraction};

/// Below this variance, a binomial is drawn by a pass over its weights.
const LEAST_VARIANCE_TO_REJECT: f64 = 1024.0;

/// A weight that is less than this share of the greatest is left out of such a pass.
const LEAST_WEIGHT: f64 = 1e-20;

/// A sound generator has this many candidates rejected less than once in 10^50 draws.
const MOST_CANDIDATES: u32 = 1000;

/// Up to so many dice are rolled one by one.
pub(crate) const MOST_SINGLE_DICE: u64 = 64;

/// Returns the fewest successes that have weight, and the weights from there on. The likeliest
/// number has the weight 1, and `chance` is between 0 and 1.
pub(crate) fn binomial_weights(
    tries: u64,
    chance: f64,
    least_weight: f64,
) -> (u64, impl Iterator<Item = f64> + Clone) {
    let odds = chance / (1.0 - chance);
    let ratio_to_next = move |hits: u64| (tries - hits) as f64 / (hits + 1) as f64 * odds;
    let likeliest = (((tries + 1) as f64 * chance) as u64).min(tries);
    let (mut fewest, mut weight) = (likeliest, 1.0);
    while fewest > 0 && weight / ratio_to_next(fewest - 1) >= least_weight {
        fewest -= 1;
        weight /= ratio_to_next(fewest);
    }
    let next = move |&(hits, weight): &(u64, f64)| {
        let next = weight * ratio_to_next(hits);
        (next >= least_weight).then_some((hits + 1, next))
    };
    (fewest, std::iter::successors(Some((fewest, weight)), next).map(|(_, weight)| weight))
}

/// Returns how many of the `tries` succeed. A certain outcome uses no word.
pub(crate) fn binomial<R: RandomSource + ?Sized>(rng: &mut R, tries: u64, chance: f64) -> u64 {
    if tries == 0 || chance <= 0.0 {
        return 0;
    }
    if chance >= 1.0 {
        return tries;
    }
    let successes = tries as f64 * chance;
    let variance = successes * (1.0 - chance);
    if variance < LEAST_VARIANCE_TO_REJECT {
        let (fewest, weights) = binomial_weights(tries, chance, LEAST_WEIGHT);
        return fewest + by_weight(rng, weights).unwrap_or(0) as u64;
    }
    // Candidates lie evenly within ten deviations of the mean, and one in eight is kept.
    let reach = (10.0 * variance.sqrt()) as u64;
    let failures = tries as f64 * (1.0 - chance);
    for _ in 0..MOST_CANDIDATES {
        let hits = successes as u64 - reach + below_wide(rng, 2 * reach + 1);
        let excess = hits as f64 - successes;
        // Just beside the mean the product can be a little over 1.
        if 1.001 * fraction(rng)
            < poisson_ratio(successes, excess) * poisson_ratio(failures, -excess)
        {
            return hits;
        }
    }
    successes as u64
}

/// Returns the Poisson weight of `mean + excess`, as a share of about the greatest. A binomial weight
/// is in proportion to the product of those of its successes and its failures.
///
/// This is Stirling's formula in the form of Loader (2000), for an excess under a third of the mean.
fn poisson_ratio(mean: f64, excess: f64) -> f64 {
    let share = excess / mean;
    let series = (2..=32).rev().fold(0.0, |sum, n| 1.0 / f64::from(n * (n - 1)) - share * sum);
    let exponent = excess * share * series + 1.0 / (12.0 * (mean + excess));
    // The exponential's series converges quickly on a 256th of the exponent.
    let root = (1..=12).rev().fold(1.0, |sum, n| 1.0 - exponent / 256.0 / f64::from(n) * sum);
    (0..8).fold(root, |power, _| power * power) / (1.0 + share).sqrt()
}

/// Returns the sum of so many dice, each from 1 to `sides`.
pub(crate) fn dice<R: RandomSource + ?Sized>(rng: &mut R, mut count: u64, mut sides: u64) -> u64 {
    let mut sum = 0;
    // Many dice are told apart only by how many show the top side, or a side of the upper half.
    while count > MOST_SINGLE_DICE && sides > 1 {
        if sides % 2 == 1 {
            let on_top = binomial(rng, count, 1.0 / sides as f64);
            sum += on_top * sides;
            count -= on_top;
            sides -= 1;
        } else {
            sides /= 2;
            sum += binomial(rng, count, 0.5) * sides;
        }
    }
    if sides > 1 {
        sum += (0..count).map(|_| below_wide(rng, sides)).sum::<u64>();
    }
    sum + count
}

#[cfg(test)]
mod tests {
    use super::{binomial_weights, poisson_ratio};

    #[test]
    fn rejection_keeps_each_count_in_proportion_to_its_binomial_weight() {
        for (tries, chance) in [(4096_u64, 0.5), (1_000_000, 0.001_03), (50_000, 0.97)] {
            let (successes, failures) = (tries as f64 * chance, tries as f64 * (1.0 - chance));
            let (fewest, weights) = binomial_weights(tries, chance, 1e-15);
            let ratios = Vec::from_iter((fewest..).zip(weights).map(|(hits, weight)| {
                let excess = hits as f64 - successes;
                let kept = poisson_ratio(successes, excess) * poisson_ratio(failures, -excess);
                assert!(kept < 1.001);
                kept / weight
            }));
            assert!(ratios.iter().all(|ratio| (ratio / ratios[0] - 1.0).abs() < 1e-9));
        }
    }
}
