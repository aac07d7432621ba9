//! The probabilities of many events that some transitions may bring about, and the means of many sums.

use super::Chain;
use super::powers::check_whole;
use crate::analysis::budget::{Budget, TooLarge, Work};

impl Chain {
    /// Returns the probability that each of so many `events` happens within `steps`.
    /// `hits[state][transition][event]` is the probability that it happens in that transition. The
    /// events past the end of such a list never do.
    pub(crate) fn events_within(
        &self,
        steps: u64,
        events: usize,
        hits: &[Vec<Vec<f64>>],
        budget: &Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        budget.spend(Work::Transition, usize::try_from(steps).or(Err(TooLarge))?)?;
        budget.hold(2 * self.len(), (events + 1) * size_of::<f64>())?;
        let mut happened = vec![0.0; events];
        // A state's row has the probability of being there with each event still to come, and last
        // that of being there at all. A state that cannot be reached in so many steps has none.
        let mut rows = vec![Vec::new(); self.len()];
        rows[0] = vec![1.0; events + 1];
        for _ in 0..steps {
            budget.spend(Work::Transition, self.len())?;
            let mut next_rows = vec![Vec::new(); self.len()];
            for (from, row) in rows.iter().enumerate().filter(|(_, row)| !row.is_empty()) {
                for (step, hits) in self.transitions[from].iter().zip(&hits[from]) {
                    budget.spend(Work::Cell, 2 * events + Work::Visit as usize)?;
                    let next = &mut next_rows[step.to];
                    next.resize(events + 1, 0.0);
                    for (((next, before), hit), happened) in
                        next.iter_mut().zip(row).zip(hits).zip(&mut happened)
                    {
                        *happened += before * step.probability * hit;
                        *next += before * step.probability * (1.0 - hit);
                    }
                    for (next, before) in next.iter_mut().zip(row).skip(hits.len()) {
                        *next += before * step.probability;
                    }
                }
            }
            rows = next_rows;
        }
        check_whole(rows.iter().filter_map(|row| row.last()).sum())?;
        Ok(happened)
    }

    /// Returns the mean of each of so many `sums` within `steps`. `added[state][transition][sum]` is what
    /// that transition adds on average. No step may gain.
    pub(crate) fn sums_within(
        &self,
        steps: u64,
        sums: usize,
        added: &[Vec<Vec<f64>>],
        budget: &Budget,
    ) -> Result<Vec<f64>, TooLarge> {
        let mut means = vec![0.0; sums];
        for (from, visits) in self.clone().visits_within(steps, budget)?.into_iter().enumerate() {
            for (step, added) in self.transitions[from].iter().zip(&added[from]) {
                let times = visits * step.probability;
                means.iter_mut().zip(added).for_each(|(mean, more)| *mean += times * more);
            }
        }
        Ok(means)
    }
}
