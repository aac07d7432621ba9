//! What one entry of a roll leaves for the next, and one roll for the next.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::model::{Bits, Kind, Kinds};

#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct State {
    /// The variables that are not as they were at first, and the facts of an owner, by slot.
    pub(crate) values: Changes<i64>,
    /// The pity counters that are not as they were at first, by the position of their relevant keys.
    pub(crate) misses: Changes<u32>,
    pub(crate) names: NameCounts,
    /// The positions of the entries that the `unique` choice under way has picked, in rising order.
    pub(super) picked: Vec<usize>,
    /// The conditions that the parts so far of the item under way meet.
    pub(super) found: Bits,
}

/// Values by number, sorted by it. A state so takes no room for what it has left alone.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct Changes<T>(Vec<(usize, T)>);

impl<T: Copy + PartialEq> Changes<T> {
    pub(super) fn get(&self, number: usize) -> Option<T> {
        Some(self.0[self.position(number).ok()?].1)
    }

    /// Notes the `value` of something that had the value `at_first`.
    pub(super) fn set(&mut self, number: usize, value: T, at_first: T) {
        match self.position(number) {
            Ok(position) if value == at_first => drop(self.0.remove(position)),
            Ok(position) => self.0[position].1 = value,
            Err(_) if value == at_first => {}
            Err(position) => self.0.insert(position, (number, value)),
        }
    }

    /// Gives something the value that it has in `earlier`, or none if it has none there.
    pub(super) fn restore(&mut self, number: usize, earlier: &Self) {
        self.0.retain(|&(listed, _)| listed != number);
        if let (Some(value), Err(position)) = (earlier.get(number), self.position(number)) {
            self.0.insert(position, (number, value));
        }
    }

    pub(crate) fn iter(&self) -> impl ExactSizeIterator<Item = (usize, T)> {
        self.0.iter().copied()
    }

    pub(super) fn retain(&mut self, is_kept: impl Fn(usize) -> bool) {
        self.0.retain(|&(number, _)| is_kept(number));
    }

    fn position(&self, number: usize) -> Result<usize, usize> {
        self.0.binary_search_by_key(&number, |&(listed, _)| listed)
    }
}

impl State {
    /// Returns how many things the state lists.
    fn len(&self) -> usize {
        self.values.0.len() + self.misses.0.len() + self.names.len() + self.picked.len()
    }
}

/// The number of a state, which is cheap to compare.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(crate) struct StateId(pub(super) usize);

/// Every state that a walk has met.
#[derive(Default)]
pub(crate) struct States {
    list: Vec<Rc<State>>,
    ids: FxHashMap<Rc<State>, StateId>,
    /// The things that states have listed, and the bytes that they have taken, since they were last
    /// paid for.
    copied: usize,
    bytes: usize,
}

impl States {
    /// Pays for the states that were made since the last call.
    pub(super) fn pay(&mut self, budget: &Budget) -> Result<(), TooLarge> {
        budget.spend(Work::Transition, 3 * std::mem::take(&mut self.copied))?;
        budget.hold(std::mem::take(&mut self.bytes), 1)
    }

    pub(crate) fn id(&mut self, state: State) -> StateId {
        /// A state's places in the list and in the map, and the heads of its allocations.
        const OVERHEAD: usize = 112;
        self.copied += OVERHEAD / 4 + state.len();
        if let Some(&id) = self.ids.get(&state) {
            return id;
        }
        self.bytes += OVERHEAD + size_of::<State>() + state.len() * size_of::<(NameState, usize)>();
        let id = StateId(self.list.len());
        let state = Rc::new(state);
        self.list.push(Rc::clone(&state));
        self.ids.insert(state, id);
        id
    }

    pub(crate) fn get(&self, id: StateId) -> Rc<State> {
        Rc::clone(&self.list[id.0])
    }

    /// Returns the state that `change` makes of the state `id`.
    pub(crate) fn next(&mut self, id: StateId, change: &dyn Fn(&mut State)) -> StateId {
        let mut state = State::clone(&self.list[id.0]);
        change(&mut state);
        self.id(state)
    }
}

/// All that later picks can tell about one name.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct NameState {
    pub(super) kind: Kind,
    /// The player's copies, up to the most that any entry asks about.
    pub(super) copies: u32,
    /// A bit for each `distinct` or `unique` entry under way that has had the name.
    pub(super) taken: u64,
}

impl NameState {
    fn at_first(kind: Kind, kinds: &Kinds) -> Self {
        Self { kind, copies: kinds.members(kind).owned, taken: 0 }
    }

    pub(super) fn with_copies(self, more: u64, kinds: &Kinds) -> Self {
        Self { copies: self.copies + more.min(self.room(kinds)) as u32, ..self }
    }

    /// Returns how many more copies would still be counted.
    pub(super) fn room(self, kinds: &Kinds) -> u64 {
        kinds.members(self.kind).most_counted.saturating_sub(self.copies).into()
    }
}

/// How many names are in each [`NameState`], sorted by it. Names that are as they were at first are
/// left out.
///
/// Names of one kind are alike to every entry, so it does not matter which of them have come. Three
/// cards out of thirty thousand then make a handful of states.
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct NameCounts(Vec<(NameState, usize)>);

impl NameCounts {
    /// Returns each state that names of `kind` are in, with how many are.
    pub(super) fn of(&self, kind: Kind, kinds: &Kinds) -> impl Iterator<Item = (NameState, usize)> {
        let listed = self.0.iter().copied().filter(move |(name, _)| name.kind == kind);
        let changed: usize = listed.clone().map(|(_, count)| count).sum();
        let unchanged = kinds.members(kind).prizes.len() - changed;
        listed.chain([(NameState::at_first(kind, kinds), unchanged)]).filter(|it| it.1 > 0)
    }

    /// Moves one name from the state `old` to the state `new`.
    pub(super) fn change(&mut self, old: NameState, new: NameState, kinds: &Kinds) {
        if let Ok(position) = self.position(old) {
            self.0[position].1 -= 1;
            self.0.retain(|&(_, count)| count > 0);
        }
        self.add(new, 1, kinds);
    }

    /// Ends the entry that has the bit `taken`, so that its names may come again.
    pub(super) fn release(&mut self, taken: u64, kinds: &Kinds) {
        for (name, count) in std::mem::take(&mut self.0) {
            self.add(NameState { taken: name.taken & !taken, ..name }, count, kinds);
        }
    }

    /// Ends a roll, after which the player keeps only the copies that they can hold.
    pub(super) fn keep_what_is_held(&mut self, kinds: &Kinds) {
        for (name, count) in std::mem::take(&mut self.0) {
            let copies = name.copies.min(kinds.members(name.kind).most_held);
            self.add(NameState { copies, ..name }, count, kinds);
        }
    }

    /// Whether the player has all the copies that are wanted.
    pub(crate) fn is_complete(&self, kinds: &Kinds) -> bool {
        let mut wanted = kinds.iter().filter(|(_, members)| members.wanted > 0);
        wanted.all(|(kind, it)| self.of(kind, kinds).all(|(name, _)| name.copies >= it.wanted))
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    fn add(&mut self, name: NameState, count: usize, kinds: &Kinds) {
        if name == NameState::at_first(name.kind, kinds) {
            return;
        }
        match self.position(name) {
            Ok(position) => self.0[position].1 += count,
            Err(position) => self.0.insert(position, (name, count)),
        }
    }

    fn position(&self, name: NameState) -> Result<usize, usize> {
        self.0.binary_search_by_key(&name, |&(listed, _)| listed)
    }
}
