//! Figures as the page holds them.

use std::hash::{Hash, Hasher};
use std::iter::Sum;

use serde::{Serialize, Serializer};
use spoils::analysis::Figure;

/// A figure averaged over an enemy's decks. It is written as a number, or as
/// `[value, low, high]` if it was simulated.
#[derive(Clone, Copy)]
pub struct Estimate {
    sum: Figure,
    decks: usize,
}

impl Estimate {
    /// A deck for which there is no figure counts as 0.
    pub fn mean(figures: impl IntoIterator<Item = Figure>, decks: usize) -> Self {
        Self { sum: Figure::sum(figures.into_iter()), decks }
    }

    pub fn value(self) -> f64 {
        self.sum.value() / self.decks as f64
    }

    fn interval(self) -> Option<[f64; 2]> {
        let (low, high) = self.sum.interval()?.into_inner();
        Some([low, high].map(|bound| bound / self.decks as f64))
    }

    fn bits(self) -> (u64, Option<[u64; 2]>) {
        (self.value().to_bits(), self.interval().map(|bounds| bounds.map(f64::to_bits)))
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
            None => rounded(self.value()).serialize(serializer),
            Some([low, high]) => [self.value(), low, high].map(rounded).serialize(serializer),
        }
    }
}

/// To seven digits, but never to less than whole units. More would only make the file larger.
fn rounded(number: f64) -> f64 {
    if number >= 1e6 { number.round() } else { format!("{number:.6e}").parse().unwrap_or(number) }
}

/// Each key that comes with any of the decks, in order, with its mean figure over them all.
pub fn means<K: Ord + Copy>(
    figures: impl IntoIterator<Item = (K, Figure)>,
    decks: usize,
) -> Vec<(K, Estimate)> {
    let mut figures: Vec<_> = figures.into_iter().collect();
    figures.sort_by_key(|&(key, _)| key);
    let mean =
        |same: &[(K, Figure)]| (same[0].0, Estimate::mean(same.iter().map(|it| it.1), decks));
    figures.chunk_by(|a, b| a.0 == b.0).map(mean).collect()
}
