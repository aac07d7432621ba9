//! The probability of each total, and sums and mixtures of such.

use rustc_hash::FxHashMap;

use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::figure::Figure;

/// The bytes that a total takes in a map that has room to grow, and then in a list.
const BYTES_OF_A_TOTAL: usize = 256;

/// The totals that can come, from the least, each with its probability.
#[derive(Clone, Default)]
pub(crate) struct ByTotal(Vec<(u64, f64)>);

impl ByTotal {
    pub(crate) fn certain(total: u64) -> Self {
        Self(vec![(total, 1.0)])
    }

    /// Adds to the probability of a total that is no less than any so far.
    pub(crate) fn push(&mut self, total: u64, probability: f64) {
        match self.0.last_mut() {
            Some((last, known)) if *last == total => *known += probability,
            _ => self.0.push((total, probability)),
        }
    }

    pub(crate) fn totals(&self) -> &[(u64, f64)] {
        &self.0
    }

    pub(crate) fn figures(&self) -> Vec<(u64, Figure)> {
        self.0.iter().map(|&(total, probability)| (total, Figure::exact(probability))).collect()
    }

    pub(super) fn is_always(&self, total: u64) -> bool {
        self.0.iter().all(|&(listed, _)| listed == total)
    }

    pub(super) fn scale(&mut self, share: f64) {
        self.0.iter_mut().for_each(|(_, probability)| *probability *= share);
    }

    /// Adds `option`, which is taken this `share` of the time.
    pub(super) fn mix_in(
        &mut self,
        option: &Self,
        share: f64,
        budget: &Budget,
    ) -> Result<(), TooLarge> {
        if share == 0.0 {
            return Ok(());
        }
        let least = option.0.first().map_or(u64::MAX, |&(total, _)| total);
        let later = self.0.split_off(self.0.partition_point(|&(total, _)| total < least));
        budget.spend(Work::Transition, later.len() + option.0.len())?;
        let mut later = later.into_iter().peekable();
        for &(total, probability) in &option.0 {
            while let Some(known) = later.next_if(|known| known.0 <= total) {
                self.0.push(known);
            }
            self.push(total, probability * share);
        }
        self.0.extend(later);
        Ok(())
    }

    /// Returns the totals of two independent parts together. A sum above `cap` counts as that.
    pub(super) fn plus(&self, other: &Self, cap: u64, budget: &Budget) -> Result<Self, TooLarge> {
        let sum = |first: u64, second: u64| first.saturating_add(second).min(cap);
        let ends = |all: &Self| {
            all.0.first().zip(all.0.last()).map_or((0, 0), |(least, most)| (least.0, most.0))
        };
        let least = sum(ends(self).0, ends(other).0);
        let span = usize::try_from(sum(ends(self).1, ends(other).1) - least).unwrap_or(usize::MAX);
        let pairs = self.0.len().saturating_mul(other.0.len());

        // Totals that lie close together are added up in a row, which is far quicker than a map.
        if span / 4 <= pairs && budget.check_room(span, BYTES_OF_A_TOTAL).is_ok() {
            budget.spend(Work::Transition, pairs.saturating_add(4 * span))?;
            let mut row = vec![0.0; span + 1];
            for &(total, probability) in &self.0 {
                for &(other_total, other_probability) in &other.0 {
                    row[(sum(total, other_total) - least) as usize] +=
                        probability * other_probability;
                }
            }
            let possible =
                row.into_iter().enumerate().filter(|&(_, probability)| probability > 0.0);
            return Ok(Self(
                possible
                    .map(|(offset, probability)| (least + offset as u64, probability))
                    .collect(),
            ));
        }
        budget.spend(Work::Figure, pairs)?;
        let mut sums = FxHashMap::<u64, f64>::default();
        for &(total, probability) in &self.0 {
            budget.check_room(sums.len(), BYTES_OF_A_TOTAL)?;
            for &(other_total, other_probability) in &other.0 {
                *sums.entry(sum(total, other_total)).or_default() +=
                    probability * other_probability;
            }
        }
        budget.spend(Work::Visit, sums.len())?;
        let mut sorted = Vec::from_iter(sums);
        sorted.sort_unstable_by_key(|&(total, _)| total);
        Ok(Self(sorted))
    }

    /// Fails unless so many totals can be listed.
    pub(super) fn check_room(totals: u64, budget: &Budget) -> Result<(), TooLarge> {
        budget.check_room(totals.try_into().or(Err(TooLarge))?, 2 * BYTES_OF_A_TOTAL)
    }
}
