//! The picks of a `oneOf`.

use super::outcomes::Walked;
use super::{Mixture, StateId, Summarizer, Walk};
use crate::resolve::entry::{Amount, Choice, Entry};

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn choices(&mut self, choice: &Choice, amount: Amount, start: StateId) -> Walked<S> {
        if !choice.unique || amount.most == 1 {
            return self.repeat(amount, start, |walk, state| walk.choose(choice, state));
        }
        self.unique_choices(choice, amount, start)
    }

    fn unique_choices(&mut self, choice: &Choice, amount: Amount, start: StateId) -> Walked<S> {
        if self.kinds.is_none() {
            let one = self.choose(choice, start)?;
            let one = self.stand_in(one, start)?;
            return Ok(Self::certainly(start, self.summarizer.repeat(one, amount)));
        }
        let outcomes = self.repeat(amount, start, |walk, state| walk.choose_anew(choice, state))?;
        Ok(self.moved(outcomes, |walk, state| walk.states.changed(state, |it| it.picked.clear())))
    }

    fn choose(&mut self, choice: &Choice, start: StateId) -> Walked<S> {
        self.budget.spend(choice.entries.len())?;
        let weights = self.model(&self.states.get(start)).weights(choice);
        self.by_weight(weights, start, |walk, position| {
            walk.option(&choice.entries[position], start)
        })
    }

    /// A sequence of one entry, on less stack, since choices may nest to the limit.
    fn option(&mut self, entry: &Entry, start: StateId) -> Walked<S> {
        if !self.memory.bears(entry) {
            return Ok(self.nothing(start));
        }
        let outcomes = self.entry(entry, start)?;
        self.budget.spend(outcomes.iter().map(|it| 1 + S::size(&it.summary)).sum())?;
        Ok(outcomes)
    }

    /// Among the entries that the state has not picked yet.
    fn choose_anew(&mut self, choice: &Choice, start: StateId) -> Walked<S> {
        self.budget.spend(choice.entries.len())?;
        let state = self.states.get(start);
        let mut weights = self.model(&state).weights(choice);
        state.picked.iter().for_each(|&position| weights[position] = 0.0);
        self.join_twins(choice, &mut weights);
        // A `unique` choice within this one has picks of its own.
        let inside = self.states.changed(start, |state| state.picked.clear());
        self.by_weight(weights, start, |walk, position| {
            let mut picked = state.picked.clone();
            picked.insert(picked.partition_point(|&earlier| earlier < position), position);
            let outcomes = walk.option(&choice.entries[position], inside)?;
            let note_pick =
                |walk: &mut Self, end| walk.states.changed(end, |it| it.picked = picked.clone());
            Ok(walk.moved(outcomes, note_pick))
        })
    }

    /// Entries that bear on nothing and weigh the same are alike, so the first stands for them all.
    fn join_twins(&self, choice: &Choice, weights: &mut [f64]) {
        let mut firsts = rustc_hash::FxHashMap::default();
        for (position, entry) in choice.entries.iter().enumerate() {
            let is_fixed =
                entry.extras.is_none() && choice.weights.each[position].formula().is_none();
            if is_fixed && !self.memory.bears(entry) {
                let weight = std::mem::take(&mut weights[position]);
                weights[*firsts.entry(weight.to_bits()).or_insert(position)] += weight;
            }
        }
    }

    fn by_weight(
        &mut self,
        weights: Vec<f64>,
        start: StateId,
        mut option: impl FnMut(&mut Self, usize) -> Walked<S>,
    ) -> Walked<S> {
        let total: f64 = weights.iter().sum();
        if total == 0.0 {
            return Ok(self.nothing(start));
        }
        let mut mixture = Mixture::new(self.summarizer);
        for (position, weight) in weights.into_iter().enumerate() {
            if weight > 0.0 {
                mixture.add_all(option(self, position)?, weight / total);
            }
        }
        Ok(mixture.into_outcomes())
    }
}
