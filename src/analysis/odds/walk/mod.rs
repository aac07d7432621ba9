//! The one walk over a table's entries.
//!
//! A roll is built from three operations: entries follow one another (and), one of several things
//! happens (or), and something is done a uniform number of times (repeat). A probability is an "or"
//! of the entry and nothing. Whatever can be carried through these three is a [`Summarizer`], and
//! the walk gives its summary of a whole roll without listing the outcomes.
//!
//! The operations need their parts to be independent. So the walk carries a [`State`], with the
//! variables and pity counters that its [`Memory`] names, and keeps a summary for each state that a
//! part can end in. The names that have come are part of the state only if the walk is given
//! [`Kinds`]. Without them, where a pick depends on earlier ones, it goes on as if it did not and
//! marks the summary as dependent. That still says what can come, but its figures are stand-ins.

mod choices;
mod kinds;
mod outcomes;
mod packs;
mod picks;
mod state;
mod summarizer;
mod tally;

use std::rc::Rc;

pub(super) use kinds::{Kind, Kinds};
use outcomes::Walked;
pub(super) use outcomes::{Mixture, Outcome};
use rustc_hash::FxHashMap;
pub(super) use state::{State, StateId, States};
pub(super) use summarizer::{Blank, Pack, Summarizer, either_or};

use super::memory::{Carried, Memory};
use super::model::{Model, Passing};
use crate::analysis::chain::{Budget, TooLarge};
use crate::resolve::entry::{Amount, Entry, Payout};
use crate::resolve::extras::Assignment;

/// The summary of one roll of `entries` that follows nothing, and guesses at what entries change.
pub(super) fn roughly<'a, S: Summarizer>(
    summarizer: &S,
    model: &Model<'a>,
    entries: impl IntoIterator<Item = &'a Entry>,
) -> S::Summary {
    let models = [Model { is_rough: true, ..*model }];
    let memory = Memory::none(entries);
    let mut walk = Walk::new(summarizer, &models, &memory, None, Budget(u64::MAX));
    let start = walk.first_state();
    let outcomes = walk.roll(start).expect("a walk with no state and no budget has no way to fail");
    walk.whatever_the_state(outcomes)
}

pub(super) struct Walk<'a, S: Summarizer> {
    summarizer: &'a S,
    /// One for each of the enemy's decks, which are equally likely.
    models: &'a [Model<'a>],
    memory: &'a Memory<'a>,
    pub(super) kinds: Option<&'a Kinds>,
    pub(super) states: States,
    pub(super) budget: Budget,
    within: Within,
    /// By the address of the entries. Tables that each use the next twice would otherwise take
    /// exponential time.
    shared_tables: FxHashMap<(*const Entry, StateId, Within), outcomes::Outcomes<S>>,
    known_picks: picks::Known<S>,
}

/// What is under way around an entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Within {
    /// A position in the walk's models.
    deck: usize,
    is_distinct: bool,
    /// How many `unique` draws are having a pick replaced.
    unique_draws: u32,
}

impl<'a, S: Summarizer> Walk<'a, S> {
    pub(super) fn new(
        summarizer: &'a S,
        models: &'a [Model<'a>],
        memory: &'a Memory<'a>,
        kinds: Option<&'a Kinds>,
        budget: Budget,
    ) -> Self {
        Self {
            summarizer,
            models,
            memory,
            kinds,
            states: States::default(),
            budget,
            within: Within::default(),
            shared_tables: FxHashMap::default(),
            known_picks: picks::Known::default(),
        }
    }

    /// That of the context.
    pub(super) fn first_state(&mut self) -> StateId {
        let model = &self.models[0];
        let mut state = State { values: model.values.to_vec(), ..State::default() };
        if !self.memory.pity_keys.is_empty() {
            let counters = model.context.pity_counters();
            state.misses = self.memory.pity_keys.iter().map(|key| counters.misses(key)).collect();
        }
        self.states.id(state)
    }

    pub(super) fn roll(&mut self, start: StateId) -> Walked<S> {
        self.roll_up_to(self.memory.entries.len(), start)
    }

    /// Of the first `count` of the memory's entries.
    pub(super) fn roll_up_to(&mut self, count: usize, start: StateId) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        for deck in 0..self.models.len() {
            self.within.deck = deck;
            let mut so_far = self.nothing(start);
            for &(entry, is_counted) in &self.memory.entries[..count] {
                so_far = self.then(so_far, |walk, state| {
                    let mut outcomes = walk.entry(entry, state)?;
                    if !is_counted {
                        outcomes.iter_mut().for_each(|it| it.summary = walk.summarizer.nothing());
                    }
                    Ok(outcomes)
                })?;
            }
            mixture.add_all(so_far, 1.0 / self.models.len() as f64);
        }
        Ok(mixture.into_outcomes())
    }

    /// The terms of `entry` in a state, with the chance that it passes there.
    pub(super) fn passing<'e>(&self, entry: &'e Entry, at: StateId) -> Option<(Passing<'e>, f64)> {
        let state = self.states.get(at);
        let passing = self.model(&state).passing(entry)?;
        let rate = match self.counter(passing) {
            Some(counter) => passing.rate_after(state.misses[counter]),
            None => passing.rate(),
        };
        Some((passing, rate))
    }

    /// The position of the entry's pity counter in a state, if that is followed.
    fn counter(&self, passing: Passing<'_>) -> Option<usize> {
        self.memory.pity_keys.binary_search(&passing.pity?.key.as_str()).ok()
    }

    fn model<'s>(&self, state: &'s Rc<State>) -> Model<'s>
    where
        'a: 's,
    {
        Model { values: &state.values, ..self.models[self.within.deck] }
    }

    fn sequence(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let mut so_far = self.nothing(start);
        for entry in entries {
            if self.memory.bears(entry) {
                so_far = self.then(so_far, |walk, state| walk.entry(entry, state))?;
            }
        }
        Ok(so_far)
    }

    fn entry(&mut self, entry: &Entry, start: StateId) -> Walked<S> {
        self.first(std::slice::from_ref(entry), start)
    }

    /// Of the first of `entries` that passes.
    fn first(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        let mut state = start;
        let mut unpaid = 1.0;
        for entry in entries {
            self.budget.spend(1)?;
            let Some((passing, rate)) = self.passing(entry, state) else { continue };
            let counter = self.counter(passing);
            if rate > 0.0 {
                let passed = counter.map_or(state, |it| self.states.with_misses(state, it, |_| 0));
                mixture.add_all(self.pay(entry, passing.amount, passed)?, unpaid * rate);
            }
            unpaid *= 1.0 - rate;
            if unpaid == 0.0 {
                break;
            }
            if let Some(counter) = counter {
                state = self.states.with_misses(state, counter, |misses| misses + 1);
            }
        }
        mixture.add(state, unpaid, self.summarizer.nothing());
        Ok(mixture.into_outcomes())
    }

    /// Of an entry that has passed.
    fn pay(&mut self, entry: &Entry, amount: Amount, start: StateId) -> Walked<S> {
        if !self.memory.bears(entry) {
            return Ok(self.nothing(start));
        }
        let outer = self.within;
        self.within.is_distinct |= entry.is_distinct();
        let paid = self.payout(entry, amount, start);
        self.within = outer;
        let mut outcomes = paid?;
        if entry.is_distinct() && !outer.is_distinct {
            outcomes = self.released(outcomes, picks::DISTINCT);
        }
        let is_followed = |it: &Assignment| self.memory.has(Carried::Variable(it.slot));
        if entry.assignments().iter().any(is_followed) {
            outcomes = self.moved(outcomes, |walk, state| walk.store(entry.assignments(), state));
        }
        Ok(outcomes)
    }

    fn payout(&mut self, entry: &Entry, amount: Amount, start: StateId) -> Walked<S> {
        if amount.most == 0 {
            return Ok(self.nothing(start));
        }
        match &entry.payout {
            Payout::Gold | Payout::Life | Payout::Shards | Payout::Custom(_) => {
                let model = &self.models[self.within.deck];
                Ok(Self::certainly(start, self.summarizer.points(model, &entry.payout, amount)))
            }
            Payout::Items(_, rules) | Payout::Cards { rules, .. } | Payout::DeckCards(_, rules) => {
                self.picks(entry, rules, amount, start)
            }
            Payout::Pack(_) | Payout::Boosters(_) => self.packs(entry, amount, start),
            Payout::OneOf(choice) => self.choices(choice, amount, start),
            Payout::FirstOf(entries) => {
                self.repeat(amount, start, |walk, at| walk.first(entries, at))
            }
            Payout::Group(entries) if std::sync::Arc::strong_count(entries) > 1 => {
                self.repeat(amount, start, |walk, state| walk.shared_table(entries, state))
            }
            Payout::Group(entries) => {
                self.repeat(amount, start, |walk, at| walk.sequence(entries, at))
            }
            Payout::Nothing | Payout::Barren(..) => Ok(self.nothing(start)),
        }
    }

    fn shared_table(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let key = (entries.as_ptr(), start, self.within);
        if let Some(known) = self.shared_tables.get(&key) {
            return Ok(known.clone());
        }
        let outcomes = self.sequence(entries, start)?;
        self.shared_tables.insert(key, outcomes.clone());
        Ok(outcomes)
    }

    /// The state after a `set`, of which only the variables that are followed are kept.
    fn store(&mut self, assignments: &[Assignment], state: StateId) -> StateId {
        let before = self.states.get(state);
        self.states.changed(state, |after| {
            // A division by zero stores nothing.
            _ = Assignment::store_all(assignments, &mut after.values, &mut Vec::new());
            for &Assignment { slot, .. } in assignments {
                if !self.memory.has(Carried::Variable(slot)) {
                    after.values[slot] = before.values[slot];
                }
            }
        })
    }

    /// The summary of something that only stands in for the truth, and so must change no state.
    fn stand_in(
        &self,
        outcomes: outcomes::Outcomes<S>,
        start: StateId,
    ) -> Result<S::Summary, TooLarge> {
        if outcomes.iter().any(|outcome| outcome.state != start) {
            return Err(TooLarge);
        }
        let mut summary = self.whatever_the_state(outcomes);
        self.summarizer.mark_dependent(&mut summary);
        Ok(summary)
    }
}
