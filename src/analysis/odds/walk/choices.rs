//! The picks of a `oneOf`.

use std::slice;

use rustc_hash::FxHashMap;

use super::{Mixture, StateId, Summarizer, Walk, Walked, certainly};
use crate::analysis::budget::Work;
use crate::analysis::odds::model::Relevance;
use crate::analysis::odds::units::Units;
use crate::resolve::entry::Choice;

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn choices(&mut self, choice: &Choice, amount: &Units, start: StateId) -> Walked<S> {
        if !choice.unique || amount.most() == 1 {
            return self.repeat(amount, start, &|walk, state| walk.choose(choice, state));
        }
        if self.plan.kinds.is_none() {
            let one = self.choose(choice, start)?;
            return Ok(certainly(
                start,
                self.summarizer.repeat(self.stand_in(one, start)?, amount),
            ));
        }
        let outcomes =
            self.repeat(amount, start, &|walk, state| walk.choose_anew(choice, state))?;
        Ok(self.change_states(outcomes, &|state| state.picked.clear()))
    }

    fn choose(&mut self, choice: &Choice, start: StateId) -> Walked<S> {
        let weights = self.in_state(&self.states.get(start), |model| model.weights(choice));
        let outcomes = self.by_weight(&weights, start, &|walk, position| {
            walk.sequence(slice::from_ref(&choice.entries[position]), start)
        })?;
        let has_formula = choice.weights.each.iter().any(|weight| weight.formula().is_some());
        let may_look_at_all = has_formula || choice.has_conditions;
        Ok(self.after_search(outcomes, if may_look_at_all { weights.len() } else { 0 }))
    }

    /// Walks one pick among the entries that the state has not picked yet.
    fn choose_anew(&mut self, choice: &Choice, start: StateId) -> Walked<S> {
        let state = self.states.get(start);
        let mut weights = self.in_state(&state, |model| model.weights(choice));
        state.picked.iter().for_each(|&position| weights[position] = 0.0);
        join_irrelevant(choice, &mut weights, &self.plan.relevance);
        // A `unique` choice within this one has picks of its own.
        let inside = self.states.next(start, &|state| state.picked.clear());
        self.by_weight(&weights, start, &|walk, position| {
            let mut picked = state.picked.clone();
            picked.insert(picked.partition_point(|&earlier| earlier < position), position);
            let outcomes = walk.sequence(slice::from_ref(&choice.entries[position]), inside)?;
            Ok(walk.change_states(outcomes, &|end| end.picked.clone_from(&picked)))
        })
    }

    /// Mixes the outcomes that `option` gives for each position that has weight.
    fn by_weight(
        &mut self,
        weights: &[f64],
        start: StateId,
        option: &dyn Fn(&mut Self, usize) -> Walked<S>,
    ) -> Walked<S> {
        self.budget.spend(Work::Figure, weights.len())?;
        let total: f64 = weights.iter().sum();
        if total == 0.0 {
            return Ok(self.nothing(start));
        }
        let mut mixture = Mixture::new(self.summarizer);
        for (position, &weight) in weights.iter().enumerate() {
            if weight > 0.0 {
                mixture.add_all(option(self, position)?, weight / total);
            }
        }
        Ok(mixture.into_outcomes())
    }
}

/// Irrelevant entries of one fixed weight are alike, so the first gets the weight of them all.
fn join_irrelevant(choice: &Choice, weights: &mut [f64], relevance: &Relevance<'_>) {
    let mut firsts = FxHashMap::default();
    for (position, entry) in choice.entries.iter().enumerate() {
        let is_fixed = entry.extras.is_none() && choice.weights.each[position].formula().is_none();
        if is_fixed && !relevance.is_relevant(entry) {
            let weight = std::mem::take(&mut weights[position]);
            weights[*firsts.entry(weight.to_bits()).or_insert(position)] += weight;
        }
    }
}
