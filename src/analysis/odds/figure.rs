//! Figures, and the intervals of those that are sampled.

use std::fmt;
use std::iter::Sum;
use std::ops::{Add, RangeInclusive};

/// The number of standard errors on either side of a 95% interval.
const Z: f64 = 1.96;
/// What is absent from n samples has, with 95% confidence, a chance below this over n.
const UNSEEN: f64 = 3.0;

/// A chance or a mean: computed, or else simulated and given with its 95% interval.
///
/// It displays with the formatter's precision, and a simulated one with `~` before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    value: f64,
    interval: Option<(f64, f64)>,
}

impl Figure {
    /// The figure itself, or the best estimate of it.
    pub fn value(self) -> f64 {
        self.value
    }

    /// The 95% interval of a simulated figure; `None` for a computed one.
    pub fn interval(self) -> Option<RangeInclusive<f64>> {
        self.interval.map(|(low, high)| low..=high)
    }

    pub(super) fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    /// Returns the share of `trials` that were hits, with Wilson's interval. That interval stays
    /// honest when there were few hits or none.
    pub(super) fn share(hits: u32, trials: u32) -> Self {
        let trials = f64::from(trials);
        let share = f64::from(hits) / trials;
        let pull = Z * Z / trials;
        let spread = Z * (share * (1.0 - share) / trials + pull / (4.0 * trials)).sqrt();
        let bound = |spread: f64| (share + pull / 2.0 + spread) / (1.0 + pull);
        let low = bound(-spread).clamp(0.0, share);
        let high = bound(spread).clamp(share, 1.0);
        Self { value: share, interval: Some((low, high)) }
    }

    /// Returns the mean of values from 0 to `most`, of which `independent` were drawn independently.
    ///
    /// The usual interval goes by the spread that was seen, and has no width if a jackpot was
    /// missed. So each side reaches at least as far as an extreme value could move the mean, at the
    /// highest chance with which it might have stayed unseen.
    pub(super) fn sampled_mean(seen: Moments, independent: u32, most: f64) -> Self {
        if independent == 0 {
            return Self { value: 0.0, interval: Some((0.0, most)) };
        }
        // Where the amounts depend on variables, the bound is only a guess.
        let most = most.max(seen.greatest);
        let count = f64::from(seen.count);
        let value = seen.sum / count;
        let variance = (seen.sum_of_squares / count - value * value).max(0.0);
        // The spread of a small sample is itself uncertain. This comes close to Student's correction.
        let errors = Z * (1.0 + 2.2 / f64::from(independent));
        let spread = errors * (variance / f64::from(independent)).sqrt();
        let unseen = UNSEEN / f64::from(independent);
        let low = value - spread.max(unseen * value);
        let high = value + spread.max(unseen * (most - value));
        Self { value, interval: Some((low.max(0.0), high.min(most).max(value))) }
    }

    /// Returns the chance of something that has the chance `inside` for this `share` of the time,
    /// and the lesser chance `outside` for the rest.
    pub(super) fn mixture(share: Self, inside: Self, outside: f64) -> Self {
        share.combine(inside, |share, inside| outside + share * (inside - outside).max(0.0))
    }

    /// Replaces a sampled 0, for something that can happen, with `guess` as far as the interval
    /// allows. If the guess is 0 too, the value becomes the middle of the interval.
    pub(super) fn or_if_unseen(self, guess: f64) -> Self {
        let Some((_, high)) = self.interval else { return self };
        if self.value > 0.0 {
            return self;
        }
        let middle = high / 2.0;
        Self { value: if guess > 0.0 { guess.min(middle) } else { middle }, ..self }
    }

    /// Narrows the interval by a lower bound that is known for sure.
    pub(super) fn at_least(self, least: f64) -> Self {
        let (low, high) = self.bounds();
        if self.value >= least {
            return Self { interval: Some((low.max(least), high)), ..self };
        }
        // The samples fell short of the bound, so the interval keeps its width above it.
        Self { value: least, interval: Some((least, least + (high - low))) }
    }

    /// Applies an increasing function.
    pub(in crate::analysis) fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        let interval = self.interval.map(|(low, high)| (increasing(low), increasing(high)));
        Self { value: increasing(self.value), interval }
    }

    /// Applies a function that increases with both figures. The interval errs on the wide side.
    pub(super) fn combine(self, other: Self, increasing: impl Fn(f64, f64) -> f64) -> Self {
        let value = increasing(self.value, other.value);
        if self.interval.is_none() && other.interval.is_none() {
            return Self::exact(value);
        }
        let (low, high) = self.bounds();
        let (other_low, other_high) = other.bounds();
        Self { value, interval: Some((increasing(low, other_low), increasing(high, other_high))) }
    }

    fn bounds(self) -> (f64, f64) {
        self.interval.unwrap_or((self.value, self.value))
    }
}

/// The intervals add up, which errs on the wide side.
impl Add for Figure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        self.combine(other, f64::add)
    }
}

impl Sum for Figure {
    fn sum<I: Iterator<Item = Self>>(figures: I) -> Self {
        figures.fold(Self::default(), Self::add)
    }
}

impl fmt::Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.interval.is_some() { "~" } else { "" })?;
        write!(f, "{:.*}", f.precision().unwrap_or(4), self.value)
    }
}

/// The sums from which the mean and the variance of a sample follow.
#[derive(Clone, Copy, Default)]
pub(super) struct Moments {
    count: u32,
    sum: f64,
    sum_of_squares: f64,
    greatest: f64,
}

impl Moments {
    pub(super) fn add(&mut self, value: f64) {
        self.count += 1;
        self.greatest = self.greatest.max(value);
        self.sum += value;
        self.sum_of_squares += value * value;
    }

    pub(super) fn count(self) -> u32 {
        self.count
    }

    /// Adds as many values of 0 as bring the sample to `count`.
    pub(super) fn padded_to(self, count: u32) -> Self {
        Self { count, ..self }
    }
}
