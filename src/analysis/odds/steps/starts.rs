//! The states in which one roll may start.
//!
//! The next roll starts from the variables as they are, and from the pity counters as they stand in
//! the long run. A roll in the long run starts from both as they stand then.

use std::cell::RefCell;

use rustc_hash::FxHashMap;

use super::explore::{Extent, Step, explore};
use crate::analysis::budget::{self, Budget, TooLarge};
use crate::analysis::odds::model::{Carried, DeckRole, Model};
use crate::analysis::odds::summarizers::NameList;
use crate::analysis::odds::walk::{Plan, State, Walk};

/// Each state with its probability.
type Shares = Result<Vec<(State, f64)>, TooLarge>;

/// Finds the starting states of one table's plans, and keeps them for plans that follow the same.
pub(crate) struct Starts {
    known: RefCell<FxHashMap<Followed, Shares>>,
    budget: Budget,
}

/// What a plan's states hold.
#[derive(PartialEq, Eq, Hash)]
struct Followed {
    variables: Vec<usize>,
    pity_keys: Vec<String>,
    has_names: bool,
}

impl Starts {
    pub(crate) fn new() -> Self {
        Self { known: RefCell::default(), budget: Budget::new(budget::STARTING_STATES) }
    }

    pub(super) fn of(&self, plan: &Plan<'_>) -> Shares {
        let Plan { models, relevance, kinds } = plan;
        let slots = 0..models[0].values.len();
        let variables: Vec<_> =
            slots.filter(|&slot| relevance.has(Carried::Variable(slot))).collect();
        if relevance.pity_keys.is_empty() && (variables.is_empty() || !models[0].is_long_run) {
            return Ok(vec![(plan.first_state(), 1.0)]);
        }
        // The deck may decide whether a pick falls back on entries that change the state.
        if let [Model { deck: DeckRole::OneOfSeveral, .. }] = models {
            let mut entries = relevance.all_entries().into_iter();
            if entries.any(|it| it.draws_from_deck() && !it.children().is_empty()) {
                return Err(TooLarge);
            }
        }
        let pity_keys = relevance.pity_keys.iter().map(|&key| key.to_owned()).collect();
        let followed = Followed { variables, pity_keys, has_names: kinds.is_some() };
        self.known.borrow_mut().entry(followed).or_insert_with(|| self.solve(plan)).clone()
    }

    fn solve(&self, plan: &Plan<'_>) -> Shares {
        let first = plan.first_state();
        let forget = |state: &mut State| {
            state.names.clone_from(&first.names);
            if !plan.models[0].is_long_run {
                state.values.clone_from(&first.values);
            }
        };
        let summarizer = NameList::unused();
        let mut walk = Walk::new(&summarizer, plan, &self.budget);
        let (chain, states) = explore(walk.start, Extent::ENDLESS, &self.budget, &mut |state| {
            let mut outcomes = walk.roll(state)?;
            outcomes.iter_mut().for_each(|it| it.state = walk.states.next(it.state, &forget));
            Ok(outcomes.iter().map(Step::to).collect())
        })?;
        let shares = states.into_iter().zip(chain.long_run()?).filter(|&(_, share)| share > 0.0);
        Ok(shares.map(|(state, share)| (State::clone(&walk.states.get(state)), share)).collect())
    }
}
