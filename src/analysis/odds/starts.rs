//! The states in which one roll may start.
//!
//! The next roll starts from the variables as they are, and from the pity counters as they stand in
//! the long run. A roll in the long run starts from both as they stand then.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::memory::{Carried, Memory};
use super::model::{DeckRole, Model};
use super::steps::{Extent, Keeps, no_gain};
use super::walk::{Blank, Kinds, State, Walk};
use crate::analysis::chain::{Budget, TooLarge};

/// For all the chains of one table.
const BUDGET: u64 = 30_000_000;

/// Each state with its chance.
type Shares = Result<Rc<[(State, f64)]>, TooLarge>;

pub(super) struct Starts {
    pub(super) is_long_run: bool,
    known: RefCell<FxHashMap<Followed, Shares>>,
    budget: Cell<u64>,
}

/// What a state holds.
#[derive(PartialEq, Eq, Hash)]
struct Followed {
    variables: Vec<usize>,
    pity_keys: Vec<String>,
    has_names: bool,
}

impl Starts {
    pub(super) fn new(is_long_run: bool) -> Self {
        Self { is_long_run, known: RefCell::default(), budget: Cell::new(BUDGET) }
    }

    /// `None` if a roll simply starts from the context.
    pub(super) fn of(
        &self,
        models: &[Model<'_>],
        memory: &Memory<'_>,
        kinds: Option<&Kinds>,
    ) -> Option<Shares> {
        let slot =
            |it: &Carried<'_>| if let Carried::Variable(slot) = it { Some(*slot) } else { None };
        let variables: Vec<usize> = memory.carried.iter().filter_map(slot).collect();
        if memory.pity_keys.is_empty() && (variables.is_empty() || !self.is_long_run) {
            return None;
        }
        // The deck may decide whether a pick falls back on entries that change the state.
        if let [Model { deck: DeckRole::OneOfSeveral, .. }] = models {
            let mut entries = memory.all_entries().into_iter();
            if entries.any(|it| it.draws_from_deck() && !it.children().is_empty()) {
                return Some(Err(TooLarge));
            }
        }
        let pity_keys = memory.pity_keys.iter().map(|&key| key.to_owned()).collect();
        let followed = Followed { variables, pity_keys, has_names: kinds.is_some() };
        let mut known = self.known.borrow_mut();
        Some(known.entry(followed).or_insert_with(|| self.solve(models, memory, kinds)).clone())
    }

    fn solve(&self, models: &[Model<'_>], memory: &Memory<'_>, kinds: Option<&Kinds>) -> Shares {
        let blank = Blank::default();
        let mut walk = Walk::new(&blank, models, memory, kinds, Budget(self.budget.get()));
        let keeps = if self.is_long_run { Keeps::VariablesAndPity } else { Keeps::Pity };
        let followed = walk.chain(Extent { keeps, ..Extent::ENDLESS }, |_, _, _| no_gain());
        self.budget.set(walk.budget.0);
        let (chain, states) = followed?;
        let shares = states.into_iter().zip(chain.long_run()?).filter(|&(_, share)| share > 0.0);
        Ok(shares.map(|(state, share)| (State::clone(&walk.states.get(state)), share)).collect())
    }
}
