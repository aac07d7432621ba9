//! What a walk follows, and how it reads and changes a state.

use super::state::State;
use super::summarizer::Summarizer;
use crate::analysis::budget::{Budget, TooLarge};
use crate::analysis::odds::model::{Carried, Kinds, Model, Names, Question, Relevance, Sorter};
use crate::resolve::entry::Payout;
use crate::resolve::extras::Assignment;
use crate::spec::Pity;

pub(crate) struct Plan<'a> {
    /// There is a model for each of the enemy's decks, which are equally likely.
    pub(crate) models: &'a [Model<'a>],
    pub(crate) relevance: Relevance<'a>,
    /// The kinds of the names, if those are followed.
    pub(crate) kinds: Option<Kinds>,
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
        if follows_names && !models[0].dependencies.has_limits && collection.is_none() {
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
        let kinds = sorter.sort_entries(&entries, models, collection, budget)?;
        Ok(Self { models, relevance, kinds: Some(kinds) })
    }

    /// Plans a walk that tells apart the names which `summarizer` sums up differently.
    pub(crate) fn for_summarizer(
        summarizer: &impl Summarizer,
        models: &'a [Model<'a>],
        question: Question<'_>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let distinction = |prize| summarizer.distinction(&models[0], prize);
        Self::new(models, question, Sorter::telling_apart(&distinction), budget)
    }

    pub(crate) fn without_names(models: &'a [Model<'a>], relevance: Relevance<'a>) -> Self {
        Self { models, relevance, kinds: None }
    }

    /// Whether the walk can be in more than one state.
    pub(crate) fn has_states(&self) -> bool {
        !self.relevance.carried.is_empty() || self.kinds.is_some()
    }

    /// Returns the state of the player before the first roll.
    pub(crate) fn first_state(&self) -> State {
        let model = &self.models[0];
        let remembered = model.context.player().memory();
        let misses = self.relevance.pity_keys.iter().map(|key| remembered.misses(key)).collect();
        State { values: model.first_values.to_vec(), misses, ..State::default() }
    }

    /// Returns the position of the pity's counter in a state, if that counter is followed.
    pub(super) fn counter(&self, pity: Option<&Pity>) -> Option<usize> {
        self.relevance.pity_keys.binary_search(&pity?.key.as_str()).ok()
    }

    pub(super) fn follows(&self, assignment: &Assignment) -> bool {
        self.relevance.has(Carried::Variable(assignment.slot))
    }

    /// Carries out a `set`, but changes only the variables that are followed.
    pub(super) fn store(&self, assignments: &[Assignment], state: &mut State) {
        let mut values = state.values.clone();
        let model = &self.models[0];
        let is_input = |slot| model.context.input(slot, &model.resolver.0.variables).is_some();
        // A division by zero stores nothing.
        _ = Assignment::store_all(assignments, &mut values, &mut Vec::new(), is_input);
        for assignment in assignments.iter().filter(|it| self.follows(it)) {
            state.values[assignment.slot] = values[assignment.slot];
        }
    }
}
