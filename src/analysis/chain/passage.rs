//! Whether a chain ever gains an amount, and after how many steps on average and at worst.
//!
//! The total never falls, so the totals short of the goal are gone through in order. At each, one
//! solve over the transitions that gain nothing turns the arrivals into visits, and the transitions
//! that do gain pass these on to greater totals. The mean number of steps is the sum of all visits.
//! The work grows with the amount and the states, but not with how rare a gain is.

use super::solve::Solver;
use super::{Chain, NEGLIGIBLE, Transition};
use crate::analysis::budget::{Budget, TooLarge, Work};

/// One total costs this much work apart from its transitions.
const COST_OF_A_TOTAL: usize = 32;

pub(crate) struct Passage {
    /// The probability that the amount is ever gained.
    pub(crate) ever: f64,
    /// The mean number of steps, if the amount is sure to be gained.
    pub(crate) mean: Option<f64>,
    /// The greatest number of steps, if the states that were followed bound it.
    pub(crate) worst: Option<u64>,
}

/// Where the chain's probability ends up, and the steps on the way.
#[derive(Default)]
struct Ends {
    reached: f64,
    cut_off: f64,
    steps: f64,
}

/// A value for each state, at each of the totals that one transition can span.
struct Ring<T> {
    cells: Vec<T>,
    states: usize,
    /// The number of totals less one, which has all its low bits set.
    mask: u64,
}

impl Chain {
    /// Finds the way to a total of `amount`, at least 1. States that can be reached short of it
    /// and were not followed must turn out to be negligible; no others may have been followed.
    pub(crate) fn passage(&self, amount: u64, budget: &Budget) -> Result<Passage, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let gains = |state: &usize| chain.transitions[*state].iter().any(|step| step.gain > 0);
        let is_followed = |state: &usize| !chain.transitions[*state].is_empty();
        let states = 0..chain.len();
        let is_hopeful = chain.can_reach(states.clone().filter(|it| gains(it) || !is_followed(it)));
        let is_open: Vec<bool> = states.map(|it| is_hopeful[it] && is_followed(&it)).collect();

        let ends = chain.ends(amount, &is_open, &budget.part(1))?;
        if ends.cut_off > NEGLIGIBLE * ends.reached || !ends.steps.is_finite() {
            return Err(TooLarge);
        }
        if is_hopeful.contains(&false) {
            let ever = ends.reached.min(1.0_f64.next_down());
            return Ok(Passage { ever, mean: None, worst: None });
        }
        Ok(Passage { ever: 1.0, mean: Some(ends.steps), worst: chain.worst(amount, budget)? })
    }

    /// Follows the chain to `amount`. In a state that is not open, it ends short of that.
    fn ends(&self, amount: u64, is_open: &[bool], budget: &Budget) -> Result<Ends, TooLarge> {
        let mut ends = Ends::default();
        let mut gaining: Vec<(usize, Transition)> = Vec::new();
        let mut cutting: Vec<(usize, Transition)> = Vec::new();
        for from in (0..self.len()).filter(|&state| is_open[state]) {
            for &step in &self.transitions[from] {
                if step.gain > 0 {
                    gaining.push((from, step));
                }
                if self.transitions[step.to].is_empty() {
                    cutting.push((from, step));
                }
            }
        }
        if gaining.is_empty() && cutting.is_empty() {
            return Ok(ends);
        }
        budget.spend(Work::Transition, self.work_to(amount, gaining.len() + cutting.len()))?;
        let solver = Solver::new(self, is_open, |step| step.gain == 0, budget)?;
        let mut arrivals = Ring::new(self, amount, 0.0, budget)?;
        *arrivals.at(0, 0) = 1.0;
        let mut visits = vec![0.0; self.len()];
        for total in 0..amount {
            for (state, visits) in visits.iter_mut().enumerate() {
                let arriving = std::mem::take(arrivals.at(total, state));
                *visits = if is_open[state] { arriving } else { 0.0 };
            }
            solver.solve(&mut visits, budget)?;
            ends.steps += visits.iter().sum::<f64>();
            for &(from, Transition { to, gain, probability }) in &gaining {
                if gain >= amount - total {
                    ends.reached += visits[from] * probability;
                } else {
                    *arrivals.at(total + gain, to) += visits[from] * probability;
                }
            }
            for (from, step) in cutting.iter().filter(|(_, step)| step.gain < amount - total) {
                ends.cut_off += visits[*from] * step.probability;
            }
        }
        Ok(ends)
    }

    /// Returns the longest way, which is bounded unless transitions with no gain form a cycle.
    fn worst(&self, amount: u64, budget: &Budget) -> Result<Option<u64>, TooLarge> {
        let order = self.finishing_order(|step| step.gain == 0);
        let mut is_done = vec![false; self.len()];
        for &state in &order {
            if self.transitions[state].iter().any(|step| step.gain == 0 && !is_done[step.to]) {
                return Ok(None);
            }
            is_done[state] = true;
        }
        budget.spend(Work::Transition, self.work_to(amount, self.transition_count()))?;
        // The ring is indexed by what is missing. A state that was not followed has no known bound.
        let mut longest = Ring::new(self, amount, 0_u64, budget)?;
        for missing in 1..=amount {
            for &state in &order {
                let after = |step: &Transition| match missing.saturating_sub(step.gain) {
                    0 => 0,
                    left => *longest.at(left, step.to),
                };
                let most = self.transitions[state].iter().map(after).max().unwrap_or(u64::MAX);
                *longest.at(missing, state) = most.saturating_add(1);
            }
        }
        Ok(Some(*longest.at(amount, 0)).filter(|&steps| steps < u64::MAX))
    }

    /// Returns the work of following so many transitions at each total.
    fn work_to(&self, amount: u64, transitions: usize) -> usize {
        let totals = usize::try_from(amount).unwrap_or(usize::MAX);
        totals.saturating_mul(COST_OF_A_TOTAL + self.len() + transitions)
    }
}

impl<T: Clone> Ring<T> {
    fn new(chain: &Chain, amount: u64, blank: T, budget: &Budget) -> Result<Self, TooLarge> {
        let gains = chain.transitions.iter().flatten().map(|step| step.gain);
        let widest = gains.filter(|&gain| gain < amount).max().unwrap_or(0);
        let totals = (widest + 1).checked_next_power_of_two().ok_or(TooLarge)?;
        let states = chain.len();
        budget.hold(totals.try_into().or(Err(TooLarge))?, states * size_of::<T>())?;
        Ok(Self { cells: vec![blank; totals as usize * states], states, mask: totals - 1 })
    }

    fn at(&mut self, total: u64, state: usize) -> &mut T {
        &mut self.cells[(total & self.mask) as usize * self.states + state]
    }
}
