//! Finding the states of a chain.
//!
//! The walk gives one roll's outcomes from any state. Each is a transition of the chain, and leads
//! to a next state that is walked in its turn. There is no code here for any one mechanic.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::chain::{Chain, Transition};
use crate::analysis::odds::walk::{Outcome, StateId};
use crate::limits;

/// How far a chain is explored.
#[derive(Clone, Copy)]
pub(crate) struct Extent {
    /// A state is not followed if this much has surely been gained on the way to it.
    pub(crate) gain: u64,
    /// A state is not followed if it takes this many rolls to reach.
    pub(crate) rolls: u64,
}

impl Extent {
    pub(super) const ENDLESS: Self = Self { gain: u64::MAX, rolls: u64::MAX };

    pub(crate) fn until_gained(gain: u64) -> Self {
        Self { gain, ..Self::ENDLESS }
    }

    pub(crate) fn of_rolls(rolls: u64) -> Self {
        Self { rolls, ..Self::ENDLESS }
    }
}

/// A transition whose next state has no number in the chain yet.
pub(super) struct Step {
    pub(super) next_state: StateId,
    pub(super) gain: u64,
    pub(super) probability: f64,
}

impl Step {
    /// Returns the step to an outcome's state, which gains nothing.
    pub(super) fn to<T>(outcome: &Outcome<T>) -> Self {
        Self { next_state: outcome.state, gain: 0, probability: outcome.probability }
    }
}

/// Returns the chain from `start`, and the state that each of its numbers stands for.
pub(super) fn explore(
    start: StateId,
    extent: Extent,
    budget: &Budget,
    steps_from: &mut dyn FnMut(StateId) -> Result<Vec<Step>, TooLarge>,
) -> Result<(Chain, Vec<StateId>), TooLarge> {
    let mut states = vec![start];
    let mut numbers = FxHashMap::from_iter([(start, 0)]);
    // For each state, this has the least gain and the fewest rolls that lead there.
    let mut distances = vec![Extent { gain: 0, rolls: 0 }];
    let mut transitions = vec![Vec::new()];
    let mut followed = 0;
    let mut queue = VecDeque::from([0]);
    while let Some(from) = queue.pop_front() {
        let Extent { gain, rolls } = distances[from];
        if gain >= extent.gain || rolls >= extent.rolls {
            continue;
        }
        if transitions[from].is_empty() && followed < limits::STATES {
            followed += 1;
            let steps = steps_from(states[from])?.into_iter().filter(|it| it.probability > 0.0);
            for Step { next_state, gain, probability } in steps {
                let to = *numbers.entry(next_state).or_insert(states.len());
                if to == states.len() {
                    states.push(next_state);
                    distances.push(Extent::ENDLESS);
                    transitions.push(Vec::new());
                }
                transitions[from].push(Transition { to, gain, probability });
            }
            budget.hold(1 + transitions[from].len(), Chain::BYTES_OF_A_TRANSITION)?;
        }
        budget.spend(Work::Figure, transitions[from].len())?;
        for transition in &transitions[from] {
            let known = &mut distances[transition.to];
            let gain = gain.saturating_add(transition.gain).min(u64::MAX - 1);
            if gain < known.gain || rolls + 1 < known.rolls {
                *known = Extent { gain: known.gain.min(gain), rolls: known.rolls.min(rolls + 1) };
                queue.push_back(transition.to);
            }
        }
    }
    Ok((Chain { transitions }, states))
}
