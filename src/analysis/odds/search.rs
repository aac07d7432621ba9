//! Searching for the value at which a function comes nearest to 0.
//!
//! Nothing is known of the function: it may rise, fall, jump, lie flat or have no value. It is tried at
//! values ever further from the first, until it changes its sign between two of them, and that gap is
//! then halved. If it never does, the search closes in on the best value that was tried.

use crate::sort;

/// The first value is multiplied and divided by 2 to each of these.
const REACHES: [i32; 10] = [1, 2, 3, 4, 6, 9, 14, 22, 34, 53];

/// A gap is halved until it is this share of its ends.
const PRECISION: f64 = 1e-10;

/// The most digits of the value that is found.
const DIGITS: usize = 9;

/// Results that differ by no more than this are as good as each other.
const ROUNDING: f64 = 1e-11;

/// The arithmetic of a result is good to this share.
const NOISE: f64 = 1e-14;

/// The most times that a gap is narrowed.
const MOST_STEPS: usize = 80;

/// A value that was tried, with the function's result.
#[derive(Clone, Copy)]
pub(super) struct Point {
    pub(super) value: f64,
    pub(super) miss: f64,
}

/// Gives the result at a value, if it has one.
type Function<'f> = &'f dyn Fn(f64) -> Option<f64>;

/// Returns the point whose `miss` is nearest to 0, with no more digits than that takes.
pub(super) fn nearest_to_zero(first: Point, function: Function<'_>) -> Point {
    if first.miss.abs() <= ROUNDING {
        return first;
    }
    let mut search = Search { function, tried: vec![first], first: first.value };
    let size = if first.value == 0.0 { 1.0 } else { first.value };
    let around = |size: f64| {
        REACHES.into_iter().flat_map(move |it| [size * 2_f64.powi(it), size / 2_f64.powi(it)])
    };
    let mut values = around(size).chain([size, 0.0, -size]).chain(around(-size));
    while search.best().miss != 0.0 && search.crossing().is_none() {
        let Some(value) = values.next() else { break };
        search.try_value(value);
    }
    for _ in 0..MOST_STEPS {
        let gaps = search
            .crossing()
            .map_or_else(|| search.gaps_beside(search.best().value), |gap| vec![gap]);
        let is_wide =
            |&(low, high): &(f64, f64)| high - low > PRECISION * low.abs().max(high.abs());
        let tried = gaps
            .into_iter()
            .filter(is_wide)
            .filter(|&(low, high)| search.try_value(middle(low, high)));
        if tried.count() == 0 {
            break;
        }
    }
    Some(search.best())
        .filter(|best| best.value != first.value)
        .map_or(first, |best| search.shortened(best))
}

struct Search<'f> {
    function: Function<'f>,
    /// The points are sorted by value.
    tried: Vec<Point>,
    first: f64,
}

impl Search<'_> {
    /// Says whether the function has a result there.
    fn try_value(&mut self, value: f64) -> bool {
        let Some(miss) = (self.function)(value) else { return false };
        self.tried.push(Point { value, miss });
        sort::by(&mut self.tried, |a, b| a.value.total_cmp(&b.value));
        self.tried.dedup_by_key(|point| point.value);
        true
    }

    /// Returns the point that misses least, and of several such the one nearest to the first.
    fn best(&self) -> Point {
        let least = self.tried.iter().map(|it| it.miss.abs()).fold(f64::INFINITY, f64::min);
        let as_good = self.tried.iter().filter(|it| it.miss.abs() <= least + NOISE * (1.0 + least));
        let nearest =
            as_good.min_by(|a, b| self.distance(a.value).total_cmp(&self.distance(b.value)));
        *nearest.unwrap_or(&self.tried[0])
    }

    fn distance(&self, value: f64) -> f64 {
        (value - self.first).abs()
    }

    /// Returns the gap nearest to the first value in which the sign changes.
    fn crossing(&self) -> Option<(f64, f64)> {
        let crossings =
            self.tried.windows(2).filter(|pair| (pair[0].miss < 0.0) != (pair[1].miss < 0.0));
        let gaps = crossings.map(|pair| (pair[0].value, pair[1].value));
        gaps.min_by(|a, b| self.distance(a.0).total_cmp(&self.distance(b.0)))
    }

    fn gaps_beside(&self, value: f64) -> Vec<(f64, f64)> {
        let gaps = self.tried.windows(2).map(|pair| (pair[0].value, pair[1].value));
        gaps.filter(|&(low, high)| low == value || high == value).collect()
    }

    /// Returns the value with the fewest digits that is as good as `best`, or else the best with the most.
    fn shortened(&self, best: Point) -> Point {
        let at = |value: f64| Some(Point { value, miss: (self.function)(value)? });
        let is_as_good = |it: &Point| it.miss.abs() <= best.miss.abs() + ROUNDING;
        if best.value.abs() < self.first.abs() * 1e-6
            && let Some(zero) = at(0.0).filter(is_as_good)
        {
            return zero;
        }
        let mut roundings = Vec::new();
        for digits in 1..=DIGITS {
            roundings = Vec::from_iter(rounded(best.value, digits).into_iter().filter_map(at));
            if roundings.iter().any(is_as_good) {
                break;
            }
        }
        roundings.into_iter().min_by(|a, b| a.miss.abs().total_cmp(&b.miss.abs())).unwrap_or(best)
    }
}

/// Returns the numbers of so many digits on either side of `value`, the nearer first.
fn rounded(value: f64, digits: usize) -> [f64; 2] {
    let round = |value: f64| format!("{value:.*e}", digits - 1).parse().unwrap_or(value);
    let nearest = round(value);
    let step = 10_f64.powf(value.abs().log10().floor() + 1.0 - digits as f64);
    [
        nearest,
        if nearest == value { value } else { round(nearest + step.copysign(value - nearest)) },
    ]
}

/// Returns the middle of a gap. Where its ends differ widely in size, that is their geometric mean.
fn middle(low: f64, high: f64) -> f64 {
    let is_lopsided = low * high > 0.0 && !(0.25..=4.0).contains(&(high / low));
    if is_lopsided { (low * high).sqrt().copysign(low) } else { low.midpoint(high) }
}
