//! The mean number of visits to each state of a set, before the chain leaves the set.
//!
//! This is the linear system `visits = arrivals + visits × transitions`. States are taken out one
//! by one, and whatever led to one is passed on to where it leads. The probability of leaving a
//! state is the sum of its other transitions, never 1 less that of staying. Nothing is subtracted,
//! so a probability of one in a billion keeps all its digits (Grassmann, Taksar and Heyman, 1985).
//! The state that makes the fewest new transitions goes first (Markowitz, 1957), which keeps a
//! chain of counters sparse.
//!
//! Where the transitions multiply all the same, the probability is instead pushed along them until
//! next to none is left in the set.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Chain, NEGLIGIBLE, Transition};
use crate::analysis::budget::{Budget, TooLarge, Work};

/// The bytes that a link takes, in the maps of its two ends and then in an equation.
const BYTES_OF_A_LINK: usize = 64;

/// A system made ready for any number of solves.
pub(super) struct Solver {
    /// The equation of each state, in the order in which the states were taken out.
    states: Vec<Equation>,
    /// Whether the states were taken out, so that no transition leads back to an earlier one.
    is_eliminated: bool,
    size: usize,
}

struct Equation {
    state: usize,
    /// The probability of any transition but one back to the state.
    leaving: f64,
    /// The transitions to later states.
    onward: Vec<(usize, f64)>,
    /// The transitions from later states.
    back: Vec<(usize, f64)>,
}

/// A state of the set that has not been taken out yet.
#[derive(Clone, Default)]
struct Node {
    onward: FxHashMap<usize, f64>,
    sources: FxHashSet<usize>,
    /// The probability of leaving the set.
    exit: f64,
}

impl Solver {
    /// The set is of the states that are `inside`, and only a transition that `stays` keeps to it.
    /// Every one of them must be able to leave.
    pub(super) fn new(
        chain: &Chain,
        inside: &[bool],
        stays: fn(&Transition) -> bool,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        budget.check_room(chain.transition_count(), BYTES_OF_A_LINK)?;
        let members: Vec<usize> = (0..chain.len()).filter(|&state| inside[state]).collect();
        let nodes = || {
            let mut nodes = vec![Node::default(); chain.len()];
            for &from in &members {
                for step in &chain.transitions[from] {
                    if inside[step.to] && stays(step) {
                        link(&mut nodes, from, step.to, step.probability);
                    } else {
                        nodes[from].exit += step.probability;
                    }
                }
            }
            nodes
        };
        let eliminated = eliminate(nodes(), &members, &budget.part(2));
        let is_eliminated = eliminated.is_ok();
        let states = eliminated.unwrap_or_else(|TooLarge| {
            let nodes = nodes();
            members.iter().map(|&state| nodes[state].equation(state)).collect()
        });
        let size = states.iter().map(|it| 2 + it.onward.len() + it.back.len()).sum();
        Ok(Self { states, is_eliminated, size })
    }

    /// Replaces the arrivals at each state of the set with the visits to it.
    pub(super) fn solve(&self, values: &mut [f64], budget: &Budget) -> Result<(), TooLarge> {
        if !self.is_eliminated {
            return self.push_along(values, budget);
        }
        budget.spend(Work::Transition, self.size)?;
        for Equation { state, leaving, onward, .. } in &self.states {
            let visits = values[*state] / leaving;
            for &(to, probability) in onward {
                values[to] += visits * probability;
            }
        }
        for Equation { state, leaving, back, .. } in self.states.iter().rev() {
            let returns: f64 =
                back.iter().map(|&(from, probability)| values[from] * probability).sum();
            values[*state] = (values[*state] + returns) / leaving;
        }
        Ok(())
    }

    pub(super) fn is_direct(&self) -> bool {
        self.is_eliminated
    }

    fn push_along(&self, values: &mut [f64], budget: &Budget) -> Result<(), TooLarge> {
        let mut waiting = vec![0.0; values.len()];
        for equation in &self.states {
            waiting[equation.state] = std::mem::take(&mut values[equation.state]);
        }
        let arrivals: f64 = waiting.iter().sum();
        while waiting.iter().sum::<f64>() > arrivals * NEGLIGIBLE {
            budget.spend(Work::Transition, self.size)?;
            for Equation { state, leaving, onward, .. } in &self.states {
                let visits = std::mem::take(&mut waiting[*state]) / leaving;
                values[*state] += visits;
                for &(to, probability) in onward {
                    waiting[to] += visits * probability;
                }
            }
        }
        Ok(())
    }
}

impl Node {
    /// Returns the most transitions that taking the state out can make.
    fn cost(&self) -> usize {
        self.sources.len().saturating_mul(self.onward.len())
    }

    fn equation(&self, state: usize) -> Equation {
        let onward: Vec<_> =
            self.onward.iter().map(|(&to, &probability)| (to, probability)).collect();
        let leaving = self.exit + onward.iter().map(|(_, probability)| probability).sum::<f64>();
        Equation { state, leaving, onward, back: Vec::new() }
    }
}

/// Adds to the probability of going from one state to another, and says whether the link is new.
fn link(nodes: &mut [Node], from: usize, to: usize, probability: f64) -> bool {
    if from == to {
        return false;
    }
    *nodes[from].onward.entry(to).or_default() += probability;
    nodes[to].sources.insert(from)
}

fn eliminate(
    mut nodes: Vec<Node>,
    members: &[usize],
    budget: &Budget,
) -> Result<Vec<Equation>, TooLarge> {
    budget.hold(nodes.iter().map(|node| node.onward.len()).sum(), BYTES_OF_A_LINK)?;
    let mut equations = Vec::with_capacity(members.len());
    let mut is_out = vec![false; nodes.len()];
    // Of equally cheap states the last found goes first, since it is likely the rarest.
    let mut queue: BinaryHeap<_> =
        members.iter().map(|&state| (Reverse(nodes[state].cost()), state)).collect();
    while let Some((Reverse(cost), state)) = queue.pop() {
        if is_out[state] || cost != nodes[state].cost() {
            continue;
        }
        budget.spend(Work::Figure, 2 * cost)?;
        budget.check_room(cost, BYTES_OF_A_LINK)?;
        is_out[state] = true;
        let (equation, new_links) = take_out(&mut nodes, state);
        budget.hold(new_links, BYTES_OF_A_LINK)?;
        for &(neighbour, _) in equation.onward.iter().chain(&equation.back) {
            queue.push((Reverse(nodes[neighbour].cost()), neighbour));
        }
        equations.push(equation);
    }
    Ok(equations)
}

/// Returns the state's equation, and the number of links that were made in its place.
fn take_out(nodes: &mut [Node], state: usize) -> (Equation, usize) {
    let mut new_links = 0;
    let node = std::mem::take(&mut nodes[state]);
    let mut equation = node.equation(state);
    for &(to, _) in &equation.onward {
        nodes[to].sources.remove(&state);
    }
    for from in node.sources {
        let probability = nodes[from].onward.remove(&state).unwrap_or(0.0);
        equation.back.push((from, probability));
        let visits = probability / equation.leaving;
        nodes[from].exit += visits * node.exit;
        for &(to, onward) in &equation.onward {
            new_links += usize::from(link(nodes, from, to, visits * onward));
        }
    }
    (equation, new_links)
}
