//! Whether a chain ever gains an amount, and after how many steps on average and at worst.
//!
//! The total never falls, so the totals short of the goal are gone through in order. At each, one
//! solve over the moves that gain nothing turns the arrivals into visits, and the moves that do gain
//! pass these on to greater totals. The mean number of steps is the sum of all visits. The work
//! grows with the amount and the states, but not with how rare a gain is.

use super::solve::Solver;
use super::{Budget, Chain, Move, NEGLIGIBLE, TooLarge};

/// Moves that may be followed, over all totals.
const BUDGET: u64 = 2_000_000_000;
/// What one total costs apart from its moves.
const COST_OF_A_TOTAL: usize = 32;
/// The most pairs of a total and a state that are held at once.
const MOST_CELLS: u64 = 1 << 25;

pub(in crate::analysis) struct Passage {
    pub(in crate::analysis) ever: f64,
    /// `None` unless it is certain.
    pub(in crate::analysis) mean: Option<f64>,
    /// `None` if there is no bound, or none among the states that were followed.
    pub(in crate::analysis) worst: Option<u64>,
}

/// Where the chain's chance ends up, and the steps on the way.
#[derive(Default)]
struct Ends {
    reached: f64,
    cut_off: f64,
    steps: f64,
}

/// A value for each state, at each of the totals that one move can span.
struct Ring<T> {
    cells: Vec<T>,
    states: usize,
    /// The number of totals less one, which has all its low bits set.
    mask: u64,
}

impl Chain {
    /// The way to a total of `amount`, which is at least 1. States that can be reached short of it
    /// and were not followed must turn out to be negligible; no others may have been followed.
    pub(in crate::analysis) fn passage(&self, amount: u64) -> Result<Passage, TooLarge> {
        let (chain, amount) = self.toward(amount);
        let gains = |state: &usize| chain.moves[*state].iter().any(|step| step.gain > 0);
        let is_followed = |state: &usize| !chain.moves[*state].is_empty();
        let states = 0..chain.len();
        let is_hopeful = chain.can_reach(states.clone().filter(|it| gains(it) || !is_followed(it)));
        let is_open: Vec<bool> = states.map(|it| is_hopeful[it] && is_followed(&it)).collect();

        let ends = chain.ends(amount, &is_open)?;
        if ends.cut_off > NEGLIGIBLE * ends.reached || !ends.steps.is_finite() {
            return Err(TooLarge);
        }
        if is_hopeful.contains(&false) {
            let ever = ends.reached.min(1.0_f64.next_down());
            return Ok(Passage { ever, mean: None, worst: None });
        }
        Ok(Passage { ever: 1.0, mean: Some(ends.steps), worst: chain.worst(amount)? })
    }

    /// The states that are not open are where the chain ends short of the goal.
    fn ends(&self, amount: u64, is_open: &[bool]) -> Result<Ends, TooLarge> {
        let mut ends = Ends::default();
        let mut gaining: Vec<(usize, Move)> = Vec::new();
        let mut cutting: Vec<(usize, Move)> = Vec::new();
        for from in (0..self.len()).filter(|&state| is_open[state]) {
            for &step in &self.moves[from] {
                if step.gain > 0 {
                    gaining.push((from, step));
                }
                if self.moves[step.to].is_empty() {
                    cutting.push((from, step));
                }
            }
        }
        if gaining.is_empty() && cutting.is_empty() {
            return Ok(ends);
        }
        let mut budget = Budget(BUDGET);
        budget.spend(self.work_to(amount, gaining.len() + cutting.len()))?;
        let solver = Solver::new(self, is_open, |step| step.gain == 0);
        let mut arrivals = Ring::new(self, amount, 0.0)?;
        *arrivals.at(0, 0) = 1.0;
        let mut visits = vec![0.0; self.len()];
        for total in 0..amount {
            for (state, visits) in visits.iter_mut().enumerate() {
                let arriving = std::mem::take(arrivals.at(total, state));
                *visits = if is_open[state] { arriving } else { 0.0 };
            }
            solver.solve(&mut visits, &mut budget)?;
            ends.steps += visits.iter().sum::<f64>();
            for &(from, Move { to, gain, chance }) in &gaining {
                if gain >= amount - total {
                    ends.reached += visits[from] * chance;
                } else {
                    *arrivals.at(total + gain, to) += visits[from] * chance;
                }
            }
            for (from, step) in cutting.iter().filter(|(_, step)| step.gain < amount - total) {
                ends.cut_off += visits[*from] * step.chance;
            }
        }
        Ok(ends)
    }

    /// The longest way, which is bounded only if no moves that gain nothing form a cycle.
    fn worst(&self, amount: u64) -> Result<Option<u64>, TooLarge> {
        let order = self.finishing_order(|step| step.gain == 0);
        let mut is_done = vec![false; self.len()];
        for &state in &order {
            if self.moves[state].iter().any(|step| step.gain == 0 && !is_done[step.to]) {
                return Ok(None);
            }
            is_done[state] = true;
        }
        Budget(2 * BUDGET).spend(self.work_to(amount, self.move_count()))?;
        // By what is still missing. A state that was not followed has no known bound.
        let mut longest = Ring::new(self, amount, 0_u64)?;
        for missing in 1..=amount {
            for &state in &order {
                let after = |step: &Move| match missing.saturating_sub(step.gain) {
                    0 => 0,
                    left => *longest.at(left, step.to),
                };
                let most = self.moves[state].iter().map(after).max().unwrap_or(u64::MAX);
                *longest.at(missing, state) = most.saturating_add(1);
            }
        }
        Ok(Some(*longest.at(amount, 0)).filter(|&steps| steps < u64::MAX))
    }

    /// That of following so many moves at each total.
    fn work_to(&self, amount: u64, moves: usize) -> usize {
        let totals = usize::try_from(amount).unwrap_or(usize::MAX);
        totals.saturating_mul(COST_OF_A_TOTAL + self.len() + moves)
    }
}

impl<T: Clone> Ring<T> {
    fn new(chain: &Chain, amount: u64, blank: T) -> Result<Self, TooLarge> {
        let gains = chain.moves.iter().flatten().map(|step| step.gain);
        let widest = gains.filter(|&gain| gain < amount).max().unwrap_or(0);
        if widest.saturating_mul(chain.len() as u64) > MOST_CELLS / 2 {
            return Err(TooLarge);
        }
        let totals = (widest + 1).next_power_of_two();
        let states = chain.len();
        Ok(Self { cells: vec![blank; totals as usize * states], states, mask: totals - 1 })
    }

    fn at(&mut self, total: u64, state: usize) -> &mut T {
        &mut self.cells[(total & self.mask) as usize * self.states + state]
    }
}
