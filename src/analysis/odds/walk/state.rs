//! What one entry of a roll leaves for the next, and one roll for the next.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::tally::Tally;

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(in crate::analysis::odds) struct State {
    /// Of the variables, by slot.
    pub(in crate::analysis::odds) values: Vec<i64>,
    /// Of the pity counters that are followed, in the order of the memory's keys.
    pub(in crate::analysis::odds) misses: Vec<u32>,
    pub(in crate::analysis::odds) tally: Tally,
    /// The entries that the `unique` choice under way has picked, in rising order.
    pub(super) picked: Vec<usize>,
}

/// A state by its number, which is cheap to compare.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(in crate::analysis::odds) struct StateId(usize);

/// Every state that a walk has met.
#[derive(Default)]
pub(in crate::analysis::odds) struct States {
    list: Vec<Rc<State>>,
    ids: FxHashMap<Rc<State>, StateId>,
}

impl States {
    pub(in crate::analysis::odds) fn id(&mut self, state: State) -> StateId {
        if let Some(&id) = self.ids.get(&state) {
            return id;
        }
        let id = StateId(self.list.len());
        let state = Rc::new(state);
        self.list.push(Rc::clone(&state));
        self.ids.insert(state, id);
        id
    }

    pub(in crate::analysis::odds) fn get(&self, id: StateId) -> Rc<State> {
        Rc::clone(&self.list[id.0])
    }

    /// With one pity counter changed.
    pub(super) fn with_misses(
        &mut self,
        id: StateId,
        counter: usize,
        new: fn(u32) -> u32,
    ) -> StateId {
        self.changed(id, |state| state.misses[counter] = new(state.misses[counter]))
    }

    pub(in crate::analysis::odds) fn changed(
        &mut self,
        id: StateId,
        change: impl FnOnce(&mut State),
    ) -> StateId {
        let mut state = State::clone(&self.list[id.0]);
        change(&mut state);
        self.id(state)
    }
}
