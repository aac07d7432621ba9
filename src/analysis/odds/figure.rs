use std::fmt;
use std::iter::Sum;
use std::ops::{Add, RangeInclusive};

/// Standard errors on either side of a 95% interval.
const Z: f64 = 1.96;

/// A chance or a mean: computed, or else simulated and given with its 95% interval.
///
/// It displays with the formatter's precision, and a simulated one with `~` before it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Figure {
    value: f64,
    interval: Option<(f64, f64)>,
}

impl Figure {
    /// A chance of which no sample was seen.
    pub(crate) const UNKNOWN_CHANCE: Self = Self { value: 0.0, interval: Some((0.0, 1.0)) };

    /// The figure itself, or the best estimate of it.
    pub fn value(self) -> f64 {
        self.value
    }

    /// The 95% interval of a simulated figure; `None` for a computed one.
    pub fn interval(self) -> Option<RangeInclusive<f64>> {
        self.interval.map(|(low, high)| low..=high)
    }

    pub(crate) fn exact(value: f64) -> Self {
        Self { value, interval: None }
    }

    /// With Wilson's interval, which stays honest when there were few hits or none.
    pub(super) fn share(hits: u32, rolls: u32) -> Self {
        let (share, rolls) = (f64::from(hits) / f64::from(rolls), f64::from(rolls));
        let pull = Z * Z / rolls;
        let spread = Z * (share * (1.0 - share) / rolls + pull / (4.0 * rolls)).sqrt();
        let bound = |spread: f64| (share + pull / 2.0 + spread) / (1.0 + pull);
        Self {
            value: share,
            interval: Some((bound(-spread).clamp(0.0, share), bound(spread).clamp(share, 1.0))),
        }
    }

    pub(crate) fn mean(sum: f64, sum_of_squares: f64, rolls: u32) -> Self {
        let rolls = f64::from(rolls);
        let value = sum / rolls;
        let spread = Z * ((sum_of_squares / rolls - value * value).max(0.0) / rolls).sqrt();
        Self { value, interval: Some(((value - spread).max(0.0), value + spread)) }
    }

    /// Applies an increasing function.
    pub(crate) fn map(self, increasing: impl Fn(f64) -> f64) -> Self {
        let interval = self.interval.map(|(low, high)| (increasing(low), increasing(high)));
        Self { value: increasing(self.value), interval }
    }

    fn bounds(self) -> (f64, f64) {
        self.interval.unwrap_or((self.value, self.value))
    }
}

/// The intervals add up, which errs on the wide side.
impl Add for Figure {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        let (a, b) = (self.bounds(), other.bounds());
        Self {
            value: self.value + other.value,
            interval: self.interval.or(other.interval).map(|_| (a.0 + b.0, a.1 + b.1)),
        }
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
