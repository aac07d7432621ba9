//! Many steps of a chain.
//!
//! Single steps are cheap, since a state has few moves, but a billion of them are not. A stride of
//! twice as many steps can be worked out from the last one, but has more moves. Which is better is
//! not known beforehand. So each time that the work done with the longest stride has doubled, as
//! much again is spent on an attempt to double it. That costs a small multiple of the best choice.

use std::collections::BTreeMap;

use super::spread::{Spread, Stride};
use super::{Budget, Chain, TooLarge};

/// Cells that may be worked out.
const BUDGET: usize = 1_500_000_000;
/// Moves that may be followed where the cells would be mostly empty.
const SCATTERED_BUDGET: u64 = 4_000_000;
/// The most moves in a stride.
const MOST_MOVES: usize = 2_000_000;
/// The work before the first attempt to double a stride.
const FIRST_ATTEMPT: usize = 256;
/// Single steps after which the window is narrowed.
const STEPS_BETWEEN_TRIMS: u64 = 16;

pub(super) struct Powers {
    /// Of 1, 2, 4 and so on steps.
    strides: Vec<Stride>,
    /// That done with the longest stride where a longer one would have served.
    wasted: usize,
    next_attempt: usize,
    budget: usize,
    since_trim: u64,
    /// Where the next spread is put, to save allocating it.
    spare: Spread,
}

impl Powers {
    /// A total of `goal` counts as reached.
    pub(super) fn new(chain: Chain, goal: u64) -> Self {
        Self {
            strides: vec![Stride::new(chain.moves, goal)],
            wasted: 0,
            next_attempt: FIRST_ATTEMPT,
            budget: BUDGET,
            since_trim: 0,
            spare: Spread::default(),
        }
    }

    pub(super) fn advance(&mut self, spread: &mut Spread, mut steps: u64) -> Result<(), TooLarge> {
        while steps > 0 {
            steps -= self.stride(spread, steps)?;
        }
        Ok(())
    }

    /// Takes one stride of at most so many steps, and says how many it was.
    pub(super) fn stride(&mut self, spread: &mut Spread, most: u64) -> Result<u64, TooLarge> {
        let longest = self.strides.len() - 1;
        let wanted = most.ilog2() as usize;
        let power = wanted.min(longest);
        let work = self.strides[power].apply(spread, &mut self.spare, self.budget)?;
        self.budget -= work;
        std::mem::swap(spread, &mut self.spare);
        self.since_trim += 1 << power;
        if self.since_trim >= STEPS_BETWEEN_TRIMS {
            spread.trim();
            self.since_trim = 0;
        }
        if wanted > longest {
            // An empty spread takes no work, and would else be stepped one step at a time.
            self.wasted += work + 1;
            if self.wasted >= self.next_attempt {
                self.try_doubling();
            }
        }
        Ok(1 << power)
    }

    fn try_doubling(&mut self) {
        let longest = &self.strides[self.strides.len() - 1];
        let allowed = self.wasted.min(self.budget);
        match longest.doubled(allowed, MOST_MOVES) {
            Ok((doubled, work)) => {
                self.budget -= work;
                self.strides.push(doubled);
                self.wasted = 0;
                self.next_attempt = work;
            }
            Err(TooLarge) => {
                self.budget -= allowed;
                self.next_attempt = self.wasted.saturating_mul(2);
            }
        }
    }
}

impl Chain {
    /// The chance of a total of at least `amount` after so many steps.
    pub(in crate::analysis) fn chance_within(
        &self,
        amount: u64,
        steps: u64,
    ) -> Result<f64, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let mut spread = Spread::at(0);
        Powers::new(chain, amount).advance(&mut spread, steps)?;
        check_whole(spread.reached + spread.chances().map(|it| it.2).sum::<f64>())?;
        Ok(spread.reached.min(1.0))
    }

    /// Each total after so many steps, from the least, with its chance.
    pub(in crate::analysis) fn totals_after(
        &self,
        steps: u64,
    ) -> Result<Vec<(u64, f64)>, TooLarge> {
        let (chain, unit) = self.in_units();
        let mut spread = Spread::at(0);
        let chances = match Powers::new(chain, u64::MAX).advance(&mut spread, steps) {
            Ok(()) => spread
                .chances()
                .map(|(_, total, chance)| (total.saturating_mul(unit), chance))
                .collect(),
            Err(TooLarge) => self.scattered_totals_after(steps)?,
        };
        let mut totals = BTreeMap::<u64, f64>::new();
        for (total, chance) in chances {
            *totals.entry(total).or_default() += chance;
        }
        check_whole(totals.values().sum())?;
        Ok(totals.into_iter().collect())
    }

    /// For totals that are few but far apart, as with a jackpot. One may be listed several times.
    fn scattered_totals_after(&self, steps: u64) -> Result<Vec<(u64, f64)>, TooLarge> {
        let mut budget = Budget(SCATTERED_BUDGET);
        let mut chances = BTreeMap::from([((0, 0_u64), 1.0)]);
        for _ in 0..steps {
            budget.spend(1)?;
            for ((state, total), chance) in std::mem::take(&mut chances) {
                budget.spend(self.moves[state].len())?;
                for step in &self.moves[state] {
                    *chances.entry((step.to, total.saturating_add(step.gain))).or_default() +=
                        chance * step.chance;
                }
            }
        }
        Ok(chances.into_iter().map(|((_, total), chance)| (total, chance)).collect())
    }

    /// How many of the first `steps` steps start from each state, on average. No move may gain.
    pub(in crate::analysis) fn visits_within(self, steps: u64) -> Result<Vec<f64>, TooLarge> {
        let mut visits = vec![0.0; self.len()];
        let mut powers = Powers::new(self, u64::MAX);
        // The visits of twice as many steps are those so far, and the same moved on by as many.
        let mut so_far = 0;
        for bit in (0..=steps.max(1).ilog2()).rev() {
            let mut later = Spread::over(0, &visits);
            powers.advance(&mut later, so_far)?;
            later.chances().for_each(|(state, _, more)| visits[state] += more);
            so_far *= 2;
            if steps >> bit & 1 == 1 {
                let mut later = Spread::over(0, &visits);
                powers.advance(&mut later, 1)?;
                visits.fill(0.0);
                visits[0] = 1.0;
                later.chances().for_each(|(state, _, more)| visits[state] += more);
                so_far += 1;
            }
        }
        check_whole(visits.iter().sum::<f64>() / steps as f64)?;
        Ok(visits)
    }
}

/// Fails if a share that should be 1 has lost much to states that were not followed.
fn check_whole(share: f64) -> Result<(), TooLarge> {
    if share > 1.0 - 1e-9 { Ok(()) } else { Err(TooLarge) }
}
