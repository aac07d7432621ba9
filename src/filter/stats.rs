//! A game's own numbers for its cards and items, and the bounds that filters put on them.

use std::ops::RangeInclusive;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use crate::formula::{Compiled, DivisionByZero};

/// One stat of all the cards that have it.
#[derive(Debug, Default)]
pub(crate) struct Stat {
    /// As cards write it.
    pub(crate) spelling: Box<str>,
    /// The value of each card that has it, by the card's position.
    pub(super) values: FxHashMap<u32, f64>,
}

impl Stat {
    #[inline]
    pub(crate) fn of(&self, card: usize) -> Option<f64> {
        self.values.get(&(card as u32)).copied()
    }

    pub(super) fn cards_within(&self, range: &RangeInclusive<f64>) -> Vec<u32> {
        let within = self.values.iter().filter(|(_, value)| range.contains(value));
        within.map(|(&card, _)| card).collect()
    }
}

/// The ends of a stat's range that read variables, and so are not known until a roll.
#[derive(Clone)]
pub(crate) struct MovingBound {
    pub(crate) stat: Arc<Stat>,
    pub(crate) min: Option<Compiled<f64>>,
    pub(crate) max: Option<Compiled<f64>>,
}

impl MovingBound {
    #[inline(always)]
    pub(crate) fn range(&self, values: &[i64]) -> Result<RangeInclusive<f64>, DivisionByZero> {
        let min = self.min.as_ref().map_or(Ok(f64::MIN), |min| min.value(values))?;
        let max = self.max.as_ref().map_or(Ok(f64::MAX), |max| max.value(values))?;
        Ok(min..=max)
    }

    pub(crate) fn passes(&self, card: usize, values: &[i64]) -> bool {
        let Some(value) = self.stat.of(card) else { return false };
        self.range(values).is_ok_and(|range| range.contains(&value))
    }

    pub(super) fn formulas(&self) -> impl Iterator<Item = &Compiled<f64>> {
        self.min.iter().chain(&self.max)
    }
}
