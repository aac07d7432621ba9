//! Uniform draws over raw words. They are ours because `rand`'s change between its releases.
//!
//! The method is Lemire's. A word times the bound is a 64-bit product whose high half lies in
//! `0..bound`, and that is the result. Since 2^32 is seldom a multiple of the bound, some results
//! would be reached by one word more than the others. Exactly those extra words have a low half
//! under `2^32 % bound`, so they are drawn again. That remainder is less than the bound, which
//! lets nearly every draw skip the division.

use super::RandomSource;

/// Redraws after which a word is taken as it is. A sound generator gets this far less than once
/// in 2^128 draws; a test's constant one would otherwise never return.
const MOST_REDRAWS: u32 = 128;

/// Uniform in `0..bound`. A bound of 0 or 1 gives 0 and uses no word.
#[inline(always)]
pub(crate) fn below<R: RandomSource + ?Sized>(rng: &mut R, bound: u32) -> u32 {
    if bound <= 1 {
        return 0;
    }
    let product = u64::from(rng.next_word()) * u64::from(bound);
    if (product as u32) < bound {
        redraw_if_biased(rng, bound, product)
    } else {
        (product >> 32) as u32
    }
}

#[cold]
fn redraw_if_biased<R: RandomSource + ?Sized>(rng: &mut R, bound: u32, mut product: u64) -> u32 {
    let biased = bound.wrapping_neg() % bound;
    for _ in 0..MOST_REDRAWS {
        if product as u32 >= biased {
            break;
        }
        product = u64::from(rng.next_word()) * u64::from(bound);
    }
    (product >> 32) as u32
}

/// As [`below`], for a bound that may not fit in one word.
#[inline(always)]
pub(crate) fn below_wide<R: RandomSource + ?Sized>(rng: &mut R, bound: u64) -> u64 {
    match u32::try_from(bound) {
        Ok(bound) => u64::from(below(rng, bound)),
        Err(_) => below_by_pairs(rng, bound),
    }
}

/// The same method on 64 bits. The first word of each pair is the low half.
#[cold]
fn below_by_pairs<R: RandomSource + ?Sized>(rng: &mut R, bound: u64) -> u64 {
    let biased = bound.wrapping_neg() % bound;
    let mut product = 0;
    for _ in 0..=MOST_REDRAWS {
        let low = u128::from(rng.next_word());
        let high = u128::from(rng.next_word());
        product = (high << 32 | low) * u128::from(bound);
        if product as u64 >= biased {
            break;
        }
    }
    (product >> 64) as u64
}

/// Up to here, a float holds every whole number.
const EXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

/// Uniform from 0 up to 1, to 53 bits. The first of its two words is the low half.
#[inline]
pub(super) fn fraction<R: RandomSource + ?Sized>(rng: &mut R) -> f64 {
    let low = u64::from(rng.next_word());
    let high = u64::from(rng.next_word());
    ((high << 32 | low) >> 11) as f64 / EXACT
}

/// The position of one of `weights`, in proportion to it, by a pass over them. `None` if all are 0.
///
/// Whole weights are drawn among exactly. Others are to 53 bits, by additions in their order, which
/// every platform rounds alike.
#[inline]
pub(crate) fn by_weight<R: RandomSource + ?Sized>(
    rng: &mut R,
    weights: impl Iterator<Item = f64> + Clone,
) -> Option<usize> {
    let mut total = 0.0;
    let mut are_whole = true;
    for weight in weights.clone() {
        total += weight;
        are_whole &= weight == weight as i64 as f64;
    }
    let drawn = if are_whole && total < EXACT {
        below_wide(rng, total as i64 as u64) as i64 as f64
    } else {
        fraction(rng) * total
    };
    let mut running_total = 0.0;
    let mut last = None;
    for (position, weight) in weights.enumerate() {
        running_total += weight;
        if drawn < running_total {
            return Some(position);
        }
        if weight > 0.0 {
            last = Some(position);
        }
    }
    // Rounding can bring the draw up to a total that is very small.
    last
}
