//! The values at which free variables are tried.

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;

use crate::formula::{Declared, Expression};

/// The most combinations that are tried of the free variables of one entry.
const MOST_TRIES: f64 = 4096.0;
/// The most values that are tried of a variable which has too many to try them all.
const SAMPLE_SIZE: usize = 64;

/// The values of some variables, of which every combination is to be tried.
pub(super) struct Samples {
    pub(super) by_slot: Vec<(usize, Vec<i64>)>,
    /// Whether every value of each variable is among them.
    pub(super) is_complete: bool,
}

impl Samples {
    pub(super) fn new(
        slots: &BTreeSet<usize>,
        formulas: &[&Expression],
        declared: &Declared,
    ) -> Self {
        let size = |slot: usize| {
            let (least, most) = declared.bounds(slot).into_inner();
            (most - least) as f64 + 1.0
        };
        let is_complete = slots.iter().map(|&slot| size(slot)).product::<f64>() <= MOST_TRIES;
        let each = (MOST_TRIES.powf(1.0 / slots.len().max(1) as f64) as usize).min(SAMPLE_SIZE);
        let values = |slot| match is_complete {
            true => declared.bounds(slot).collect(),
            false => likeliest(slot, formulas, declared, each),
        };
        Self { by_slot: slots.iter().map(|&slot| (slot, values(slot))).collect(), is_complete }
    }

    pub(super) fn len(&self) -> usize {
        self.by_slot.iter().map(|(_, values)| values.len()).product()
    }

    /// Writes the combination of this number into `values`.
    pub(super) fn apply(&self, mut number: usize, values: &mut [i64]) {
        for (slot, sample) in &self.by_slot {
            values[*slot] = sample[number % sample.len()];
            number /= sample.len();
        }
    }
}

/// Returns the values at which formulas are likeliest to change: near their numbers, and near 0.
fn likeliest(slot: usize, formulas: &[&Expression], declared: &Declared, count: usize) -> Vec<i64> {
    let (_, variable) = declared.at(slot);
    let bounds = variable.bounds();
    let written = || formulas.iter().flat_map(|formula| formula.numbers());
    let near =
        written().flat_map(|it| [it.saturating_neg(), it.saturating_add(1), it.saturating_sub(1)]);
    let small = (1..SAMPLE_SIZE as i64).flat_map(|number| [number, -number]);
    let all =
        [0, variable.start].into_iter().chain(written()).chain(variable.min).chain(variable.max);
    let mut seen = FxHashSet::default();
    let fits = |value: &i64| bounds.contains(value) && seen.insert(*value);
    all.chain(near).chain(small).filter(fits).take(count).collect()
}
