//! The share of its time that a chain spends in each state.
//!
//! The chain ends up in one of its closed classes, and a solve over the other states gives the
//! probability of each. Within a class, the shares are in proportion to the visits between two
//! returns to any one state, which is a second solve. Neither cares whether the chain is periodic.

use super::solve::Solver;
use super::{Chain, NEGLIGIBLE, Transition, greatest_common_divisor};
use crate::analysis::budget::{Budget, TooLarge, Work};

/// This many steps are taken to find a state that the chain often returns to.
const STEPS_FOR_A_HUB: usize = 64;

impl Chain {
    /// Returns the share of each state. It fails unless those that were not followed are negligible.
    pub(crate) fn long_run(mut self, budget: &Budget) -> Result<Vec<f64>, TooLarge> {
        let cut_off = self.restart_where_cut_off();
        let classes = self.closed_classes();
        let mut is_recurrent = vec![false; self.len()];
        classes.iter().flatten().for_each(|&state| is_recurrent[state] = true);

        let arrivals = self.arrivals(&is_recurrent, budget)?;
        let mut shares = self.proportions(&classes, &is_recurrent, budget)?;
        for class in &classes {
            let probability: f64 = class.iter().map(|&state| arrivals[state]).sum();
            let total: f64 = class.iter().map(|&state| shares[state]).sum();
            class.iter().for_each(|&state| shares[state] *= probability / total);
        }

        // The arrivals at a transient state are its visits.
        let weight =
            |&state: &usize| if is_recurrent[state] { shares[state] } else { arrivals[state] };
        let unknown: f64 = cut_off.iter().map(weight).sum();
        let is_sound = unknown < NEGLIGIBLE && shares.iter().all(|share| share.is_finite());
        if is_sound { Ok(shares) } else { Err(TooLarge) }
    }

    /// Whether the chain can end up going round in a cycle of two or more steps. Two such chains keep
    /// step with each other for ever, whereas any other forgets when it began.
    pub(crate) fn has_a_period(mut self) -> bool {
        let cut_off = self.restart_where_cut_off();
        let mut distances = vec![None; self.len()];
        for class in self.closed_classes() {
            let mut period = 0;
            let mut pending = vec![(class[0], 0_u64)];
            while let Some((state, distance)) = pending.pop() {
                if let Some(known) = distances[state] {
                    period = greatest_common_divisor(period, distance.abs_diff(known));
                    continue;
                }
                distances[state] = Some(distance);
                if cut_off.binary_search(&state).is_err() {
                    pending.extend(self.transitions[state].iter().map(|it| (it.to, distance + 1)));
                }
            }
            if period != 1 {
                return true;
            }
        }
        false
    }

    /// Leads each state that was not followed back to the start, and returns those states.
    fn restart_where_cut_off(&mut self) -> Vec<usize> {
        let cut_off: Vec<usize> =
            (0..self.len()).filter(|&it| self.transitions[it].is_empty()).collect();
        for &state in &cut_off {
            self.transitions[state].push(Transition { to: 0, gain: 0, probability: 1.0 });
        }
        cut_off
    }

    /// Returns, for each recurrent state, the probability that it is the first such to be reached.
    fn arrivals(&self, is_recurrent: &[bool], budget: &Budget) -> Result<Vec<f64>, TooLarge> {
        let is_transient: Vec<bool> =
            is_recurrent.iter().map(|is_recurrent| !is_recurrent).collect();
        let mut values = vec![0.0; self.len()];
        values[0] = 1.0;
        Solver::new(self, &is_transient, |_| true, budget)?.solve(&mut values, budget)?;
        for from in (0..self.len()).filter(|&state| is_transient[state]) {
            for step in self.transitions[from].iter().filter(|step| is_recurrent[step.to]) {
                values[step.to] += values[from] * step.probability;
            }
        }
        Ok(values)
    }

    /// Returns numbers that are, within each class, in proportion to the shares.
    fn proportions(
        &self,
        classes: &[Vec<usize>],
        is_recurrent: &[bool],
        budget: &Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        let mut rough: Vec<f64> = is_recurrent.iter().map(|&it| f64::from(u8::from(it))).collect();
        for _ in 0..STEPS_FOR_A_HUB {
            self.relax(&mut rough, budget)?;
        }
        // Between two returns to a very rare state, the visits to others would overflow.
        let heaviest = |class: &Vec<usize>| {
            class.iter().copied().max_by(|&a, &b| rough[a].total_cmp(&rough[b]))
        };
        let hubs: Vec<usize> = classes.iter().filter_map(heaviest).collect();
        let mut is_between = is_recurrent.to_vec();
        hubs.iter().for_each(|&hub| is_between[hub] = false);

        let solver = Solver::new(self, &is_between, |_| true, budget)?;
        if !solver.is_direct() {
            // Returns to one state of so many are too far apart to step to.
            while self.relax(&mut rough, budget)? > NEGLIGIBLE {}
            return Ok(rough);
        }
        let mut visits = vec![0.0; self.len()];
        for step in hubs.iter().flat_map(|&hub| &self.transitions[hub]) {
            visits[step.to] += step.probability;
        }
        solver.solve(&mut visits, budget)?;
        hubs.iter().for_each(|&hub| visits[hub] = 1.0);
        Ok(visits)
    }

    /// Brings `weights` nearer to their proportions in the long run, and says by what share they
    /// changed. Some of each stays put, so that a periodic chain settles too.
    fn relax(&self, weights: &mut [f64], budget: &Budget) -> Result<f64, TooLarge> {
        const MOVING: f64 = 0.75;
        budget.spend(Work::Transition, self.transition_count() + self.len())?;
        let mut arriving = vec![0.0; self.len()];
        for (transitions, weight) in self.transitions.iter().zip(&*weights) {
            for step in transitions {
                arriving[step.to] += weight * step.probability;
            }
        }
        let mut change = 0.0;
        for (weight, arriving) in weights.iter_mut().zip(arriving) {
            change += (arriving - *weight).abs();
            *weight += MOVING * (arriving - *weight);
        }
        Ok(change / weights.iter().sum::<f64>())
    }
}
