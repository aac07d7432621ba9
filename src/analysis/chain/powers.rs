//! Many steps of a chain.
//!
//! Single steps are cheap, since a state has few transitions, but a billion of them are not. A
//! stride of twice as many steps can be worked out from the last one, but has more transitions.
//! Which is better is not known beforehand. So each time that the work done with the longest stride
//! has doubled, as much again is spent on an attempt to double it. That costs a small multiple of
//! the best choice.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Chain;
use super::distribution::{Distribution, Stride};
use crate::analysis::budget::{Budget, TooLarge, Work};

/// The work before the first attempt to double a stride.
const FIRST_ATTEMPT: usize = 256;
/// The window is narrowed after this many single steps.
const STEPS_BETWEEN_TRIMS: u64 = 16;

pub(super) struct Powers<'b> {
    /// The strides of 1, 2, 4 and so on steps.
    strides: Vec<Stride>,
    /// The work done with the longest stride where a longer one would have served.
    wasted: usize,
    next_attempt: usize,
    budget: &'b Budget,
    since_trim: u64,
    /// The next distribution is put here, to save allocating it.
    spare: Distribution,
}

impl<'b> Powers<'b> {
    /// A total of `goal` counts as reached.
    pub(super) fn new(chain: Chain, goal: u64, budget: &'b Budget) -> Self {
        Self {
            strides: vec![Stride::new(chain.transitions, goal)],
            wasted: 0,
            next_attempt: FIRST_ATTEMPT,
            budget,
            since_trim: 0,
            spare: Distribution::default(),
        }
    }

    pub(super) fn advance(
        &mut self,
        distribution: &mut Distribution,
        mut steps: u64,
    ) -> Result<(), TooLarge> {
        while steps > 0 {
            steps -= self.stride(distribution, steps)?;
        }
        Ok(())
    }

    /// Takes one stride of at most so many steps, and says how many it was.
    pub(super) fn stride(
        &mut self,
        distribution: &mut Distribution,
        most: u64,
    ) -> Result<u64, TooLarge> {
        let longest = self.strides.len() - 1;
        let wanted = most.ilog2() as usize;
        let power = wanted.min(longest);
        let work = self.strides[power].apply(distribution, &mut self.spare, self.budget)?;
        std::mem::swap(distribution, &mut self.spare);
        self.since_trim += 1 << power;
        if self.since_trim >= STEPS_BETWEEN_TRIMS {
            distribution.trim();
            self.since_trim = 0;
        }
        if wanted > longest {
            // An empty distribution takes no work, and would else be stepped one step at a time.
            self.wasted += work + 1;
            if self.wasted >= self.next_attempt {
                self.try_doubling();
            }
        }
        Ok(1 << power)
    }

    fn try_doubling(&mut self) {
        let longest = &self.strides[self.strides.len() - 1];
        match longest.doubled(self.wasted, self.budget) {
            Ok((doubled, work)) => {
                self.strides.push(doubled);
                self.wasted = 0;
                self.next_attempt = work;
            }
            Err(TooLarge) => self.next_attempt = self.wasted.saturating_mul(2),
        }
    }
}

impl Chain {
    /// Returns the probability of a total of at least `amount` after so many steps.
    pub(crate) fn chance_within(
        &self,
        amount: u64,
        steps: u64,
        budget: &Budget,
    ) -> Result<f64, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let mut distribution = Distribution::at(0);
        Powers::new(chain, amount, budget).advance(&mut distribution, steps)?;
        check_whole(
            distribution.reached + distribution.probabilities().map(|it| it.2).sum::<f64>(),
        )?;
        Ok(distribution.reached.min(1.0))
    }

    /// Returns each total after so many steps, from the least, with its probability.
    pub(crate) fn totals_after(
        &self,
        steps: u64,
        budget: &Budget,
    ) -> Result<Vec<(u64, f64)>, TooLarge> {
        let (chain, unit) = self.in_units();
        let mut distribution = Distribution::at(0);
        let stepped =
            Powers::new(chain, u64::MAX, &budget.part(1)).advance(&mut distribution, steps);
        let probabilities = match stepped {
            Ok(()) => distribution
                .probabilities()
                .map(|(_, total, probability)| (total.saturating_mul(unit), probability))
                .collect(),
            Err(TooLarge) => self.sparse_totals_after(steps, &budget.part(2))?,
        };
        let mut totals = BTreeMap::<u64, f64>::new();
        for (total, probability) in probabilities {
            *totals.entry(total).or_default() += probability;
        }
        check_whole(totals.values().sum())?;
        Ok(totals.into_iter().collect())
    }

    /// Steps through totals that are few but far apart, as with a jackpot. It may list one twice.
    fn sparse_totals_after(
        &self,
        steps: u64,
        budget: &Budget,
    ) -> Result<Vec<(u64, f64)>, TooLarge> {
        // Two maps are held, and one of them may be growing.
        const BYTES_OF_A_TOTAL: usize = 128;
        let mut probabilities = FxHashMap::from_iter([((0, 0_u64), 1.0)]);
        for _ in 0..steps {
            budget.spend(Work::Visit, 1)?;
            for ((state, total), probability) in std::mem::take(&mut probabilities) {
                budget.spend(Work::Figure, 2 * self.transitions[state].len())?;
                budget.check_room(probabilities.len(), BYTES_OF_A_TOTAL)?;
                for step in &self.transitions[state] {
                    *probabilities
                        .entry((step.to, total.saturating_add(step.gain)))
                        .or_default() += probability * step.probability;
                }
            }
        }
        Ok(probabilities
            .into_iter()
            .map(|((_, total), probability)| (total, probability))
            .collect())
    }

    /// Returns how many of the first `steps` start from each state, on average. No step may gain.
    pub(crate) fn visits_within(self, steps: u64, budget: &Budget) -> Result<Vec<f64>, TooLarge> {
        let mut visits = vec![0.0; self.len()];
        let mut powers = Powers::new(self, u64::MAX, budget);
        // The visits of twice as many steps are those so far, and the same moved on by as many.
        let mut so_far = 0;
        for bit in (0..=steps.max(1).ilog2()).rev() {
            let mut later = Distribution::over(0, &visits);
            powers.advance(&mut later, so_far)?;
            later.probabilities().for_each(|(state, _, more)| visits[state] += more);
            so_far *= 2;
            if steps >> bit & 1 == 1 {
                let mut later = Distribution::over(0, &visits);
                powers.advance(&mut later, 1)?;
                visits.fill(0.0);
                visits[0] = 1.0;
                later.probabilities().for_each(|(state, _, more)| visits[state] += more);
                so_far += 1;
            }
        }
        check_whole(visits.iter().sum::<f64>() / steps as f64)?;
        Ok(visits)
    }
}

/// Fails if a share that should be 1 has lost much to states that were not followed.
pub(super) fn check_whole(share: f64) -> Result<(), TooLarge> {
    if share > 1.0 - 1e-9 { Ok(()) } else { Err(TooLarge) }
}
