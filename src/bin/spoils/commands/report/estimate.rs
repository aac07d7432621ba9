//! Figures as the page holds them.

use std::hash::{Hash, Hasher};

use serde::{Serialize, Serializer};
use spoils::analysis::Figure;

/// A figure that can be a key. It is written as a number, or as `[value, low, high]` if it was
/// simulated.
#[derive(Clone, Copy)]
pub struct Estimate(pub Figure);

impl Estimate {
    fn interval(self) -> Option<[f64; 2]> {
        crate::output::json::interval(self.0)
    }

    fn bits(self) -> (u64, Option<[u64; 2]>) {
        (self.0.value().to_bits(), self.interval().map(|bounds| bounds.map(f64::to_bits)))
    }
}

impl PartialEq for Estimate {
    fn eq(&self, other: &Self) -> bool {
        self.bits() == other.bits()
    }
}

impl Eq for Estimate {}

impl Hash for Estimate {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.bits().hash(state);
    }
}

impl Serialize for Estimate {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.interval() {
            None => rounded(self.0.value()).serialize(serializer),
            Some([low, high]) => [self.0.value(), low, high].map(rounded).serialize(serializer),
        }
    }
}

/// To seven digits, but never to less than whole units. More would only make the file larger.
///
/// The page rounds it again, and must come to the digits that `odds` prints. So it is kept whole
/// where seven digits would put it half-way between two of those, or make it certain.
pub fn rounded(number: f64) -> f64 {
    if number >= 1e6 {
        return number.round_ties_even();
    }
    let text = format!("{number:.6e}");
    let short: f64 = text.parse().unwrap_or(number);
    let is_half_way = text.get(4..8) == Some("5000") || short.fract() == 0.5;
    if is_half_way || short == 1.0 { number } else { short }
}
