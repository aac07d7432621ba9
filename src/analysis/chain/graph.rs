//! What can follow what in a chain, whatever the probabilities.

use super::{Chain, Transition};

impl Chain {
    /// Returns, for each state, whether it is one of `targets` or can lead to one.
    pub(super) fn can_reach(&self, targets: impl IntoIterator<Item = usize>) -> Vec<bool> {
        let mut found = vec![false; self.len()];
        flood(&self.predecessors(), targets.into_iter().collect(), &mut found);
        found
    }

    /// Returns the sets of states that lead to one another and to nothing else, by Kosaraju's
    /// method.
    pub(super) fn closed_classes(&self) -> Vec<Vec<usize>> {
        let predecessors = self.predecessors();
        let mut found = vec![false; self.len()];
        let mut classes = Vec::new();
        for state in self.finishing_order(|_| true).into_iter().rev() {
            let class = flood(&predecessors, vec![state], &mut found);
            // Classes come before those that they lead to, which so have not been found yet.
            let mut transitions = class.iter().flat_map(|&member| &self.transitions[member]);
            if !class.is_empty() && transitions.all(|step| found[step.to]) {
                classes.push(class);
            }
        }
        classes
    }

    /// Returns the states in the order in which a depth-first search along some transitions is done
    /// with them. Unless those have a cycle, each state comes after all that it leads to.
    pub(super) fn finishing_order(&self, follows: impl Fn(&Transition) -> bool) -> Vec<usize> {
        let mut order = Vec::with_capacity(self.len());
        let mut is_seen = vec![false; self.len()];
        let mut path = Vec::new();
        for root in 0..self.len() {
            if !std::mem::replace(&mut is_seen[root], true) {
                path.push((root, self.transitions[root].iter()));
            }
            while let Some((state, transitions)) = path.last_mut() {
                if let Some(step) = transitions.find(|step| follows(step) && !is_seen[step.to]) {
                    is_seen[step.to] = true;
                    path.push((step.to, self.transitions[step.to].iter()));
                } else {
                    order.push(*state);
                    path.pop();
                }
            }
        }
        order
    }

    fn predecessors(&self) -> Vec<Vec<usize>> {
        let mut predecessors = vec![Vec::new(); self.len()];
        for (from, transitions) in self.transitions.iter().enumerate() {
            for step in transitions {
                predecessors[step.to].push(from);
            }
        }
        predecessors
    }
}

/// Marks the `pending` states and all that they link to as `found`, and lists those that were not.
fn flood(links: &[Vec<usize>], mut pending: Vec<usize>, found: &mut [bool]) -> Vec<usize> {
    let mut new = Vec::new();
    while let Some(state) = pending.pop() {
        if !std::mem::replace(&mut found[state], true) {
            new.push(state);
            pending.extend(&links[state]);
        }
    }
    new
}
