//! What a walk follows, and how it reads and changes a state.

use std::cell::RefCell;

use super::lifetimes::Lifetimes;
use super::state::State;
use super::summarizer::Summarizer;
use crate::analysis::budget::{Budget, TooLarge};
use crate::analysis::odds::model::{
    Carried, Horizon, Kinds, Model, Names, Question, Relevance, Sorter,
};
use crate::resolve::entry::Payout;

pub(crate) struct Plan<'a> {
    /// There is a model for each of the enemy's decks, which are equally likely.
    pub(crate) models: &'a [Model<'a>],
    pub(crate) relevance: Relevance<'a>,
    /// The kinds of the names, if those are followed.
    pub(crate) kinds: Option<Kinds>,
    /// How long each variable and counter is of use, if no later roll reads them.
    pub(super) lifetimes: Option<Lifetimes>,
    /// Whether the grants of every relevant entry count.
    pub(super) counts_all: bool,
    /// The first values of the variables, over which those of a state are written for a while. They
    /// are copied only once a state needs it.
    values: RefCell<Vec<i64>>,
}

impl<'a> Plan<'a> {
    /// Plans a walk that answers `question`. If the names are followed, `sorter` sorts them.
    pub(crate) fn new(
        models: &'a [Model<'a>],
        question: Question<'_>,
        sorter: Sorter<'_>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let follows_names = question.names == Names::Followed;
        let collection = question.collection();
        if follows_names && !models[0].dependencies.depends_on_earlier_picks && collection.is_none()
        {
            // No pick depends on the names, so following them would only add to the work.
            return Err(TooLarge);
        }
        let relevance = Relevance::new(&models[0], question, budget)?;
        if !follows_names {
            let needs_names = relevance.has(Carried::Collection);
            return if needs_names {
                Err(TooLarge)
            } else {
                Ok(Self::without_names(models, relevance))
            };
        }
        let entries = relevance.all_entries();
        let has_packs =
            entries.iter().any(|it| matches!(it.payout, Payout::Pack(_) | Payout::Boosters(_)));
        if has_packs && relevance.has(Carried::Collection) && !question.is_of_one_roll() {
            // A state counts only loose cards, but those of a pack would join the collection.
            return Err(TooLarge);
        }
        let kinds = sorter.sort_entries(&relevance, models, collection, budget)?;
        Ok(Self { kinds: Some(kinds), ..Self::without_names(models, relevance) })
    }

    /// Plans a walk that tells apart the names which `summarizer` sums up differently.
    pub(crate) fn for_summarizer(
        summarizer: &impl Summarizer,
        models: &'a [Model<'a>],
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let distinction = |prize| summarizer.distinction(&models[0], prize);
        let question = Question { interest: summarizer.interest(), ..question };
        Self::new(models, question, Sorter::telling_apart(&distinction), budget)
    }

    pub(crate) fn without_names(models: &'a [Model<'a>], relevance: Relevance<'a>) -> Self {
        let is_last_roll = models[0].horizon == Horizon::NextRoll;
        let forgets = is_last_roll && !relevance.carried.is_empty();
        Self {
            models,
            kinds: None,
            lifetimes: forgets.then(|| Lifetimes::new(&relevance)),
            counts_all: relevance.entries.iter().all(|top| top.is_counted),
            values: RefCell::default(),
            relevance,
        }
    }

    /// Whether the walk can be in more than one state.
    pub(crate) fn has_states(&self) -> bool {
        !self.relevance.carried.is_empty() || self.kinds.is_some()
    }

    /// Calls `read` with the values of all the variables in `state`.
    pub(super) fn with_values<T>(&self, state: &State, read: impl FnOnce(&[i64]) -> T) -> T {
        let first_values = self.models[0].first_values;
        if state.values.iter().len() == 0 {
            return read(first_values);
        }
        let mut values = self.values.borrow_mut();
        if values.is_empty() {
            values.extend(first_values);
        }
        state.values.iter().for_each(|(slot, value)| values[slot] = value);
        let result = read(&values);
        state.values.iter().for_each(|(slot, _)| values[slot] = first_values[slot]);
        result
    }

    /// Returns the run of misses that `state` has on a counter.
    pub(crate) fn misses(&self, counter: usize, state: &State) -> u32 {
        state.misses.get(counter).unwrap_or_else(|| self.first_misses(counter))
    }

    pub(super) fn set_misses(&self, counter: usize, misses: u32, state: &mut State) {
        state.misses.set(counter, misses, self.first_misses(counter));
    }

    fn first_misses(&self, counter: usize) -> u32 {
        self.models[0].first_misses(self.relevance.pity_keys[counter])
    }
}
