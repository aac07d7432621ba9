//! What becomes of one pick: its yield, its parts, and the state in which it leaves the roll.
//!
//! Parts are walked like any other entries, with nothing summed up. The state holds the facts of their
//! owner, and which of the sought parts have come.

use rustc_hash::FxHashMap;

use super::state::NameState;
use super::{Nesting, State, StateId, Summarizer, Walk, Walked};
use crate::analysis::budget::{TooLarge, Work};
use crate::analysis::odds::model::{Bits, Draw, Kinds, Made, Parts, Recipe, Yield};
use crate::analysis::odds::units::Units;
use crate::formula::FactUse;
use crate::resolve::makeup::Picked;
use crate::resolve::pool::Prize;

/// One state in which a pick can leave the roll, and what has then come of it.
pub(super) struct Ending {
    pub(super) state: StateId,
    pub(super) probability: f64,
    pub(super) of_pick: Yield,
}

/// The name of a pick, where names are followed.
#[derive(Clone, Copy)]
pub(super) struct Followed<'k> {
    pub(super) name: NameState,
    pub(super) kinds: &'k Kinds,
}

impl<S: Summarizer> Walk<'_, S> {
    /// Sorts the prizes of `draw` into classes that have the same endings, and returns one prize of each.
    pub(super) fn classify(&self, draw: &mut Draw, recipe: &Recipe) -> Vec<Prize> {
        let catalogue = self.model().catalogue;
        let interest = self.summarizer.interest();
        let mut firsts = Vec::new();
        let mut classes = FxHashMap::default();
        for &(prize, _) in &draw.prizes {
            let found = if self.nesting.is_part { interest.found_in(prize, catalogue) } else { 0 };
            let is_known = !matches!(prize, Prize::UnknownItem { .. });
            let key = is_known.then(|| (recipe.class_of(prize, catalogue), found));
            let class = *classes.entry(key).or_insert(firsts.len());
            firsts.extend((class == firsts.len()).then_some(prize));
            draw.classes.push(class);
        }
        firsts
    }

    /// Returns the endings of a pick of `prize` in the state `start`.
    pub(super) fn endings(
        &mut self,
        recipe: &Recipe,
        prize: Prize,
        followed: Option<Followed<'_>>,
        start: StateId,
    ) -> Result<Vec<Ending>, TooLarge> {
        if matches!(prize, Prize::UnknownItem { .. }) {
            return Ok(vec![Ending {
                state: start,
                probability: 1.0,
                of_pick: Yield::plain(None),
            }]);
        }
        let interest = self.summarizer.interest();
        let Yield { made, lost } = self.in_state(&self.states.get(start), |model| {
            recipe.yield_of(prize, model, interest, &self.spreads)
        })?;
        let sizes = made.iter().map(|made| 1 + made.numbers.len() + made.copies.runs().len());
        self.budget.spend(Work::Figure, sizes.sum())?;

        let mut by_state = FxHashMap::<StateId, Yield>::default();
        if lost > 0.0 {
            by_state.entry(start).or_default().lost = lost;
        }
        for made in made {
            let picked = Picked { prize, variant: made.variant, numbers: &made.numbers };
            for (state, copies, share) in self.arrivals(&made.copies, followed, start)? {
                for (state, found, its_share) in self.parts(recipe, picked, state)? {
                    let probability = made.probability * share * its_share;
                    let whole = Made { found, copies: copies.clone(), probability, ..made.clone() };
                    by_state.entry(state).or_default().made.push(whole);
                }
            }
        }
        let ending = |(state, mut of_pick): (_, Yield)| Ending {
            state,
            probability: of_pick.normalize(),
            of_pick,
        };
        Ok(by_state.into_iter().map(ending).collect())
    }

    /// Returns the states that a stack of so many `copies` can bring its name to, each with the copies that
    /// do so and their probability.
    fn arrivals(
        &mut self,
        copies: &Units,
        followed: Option<Followed<'_>>,
        start: StateId,
    ) -> Result<Vec<(StateId, Units, f64)>, TooLarge> {
        let Some(Followed { name, kinds }) = followed else {
            return Ok(vec![(start, copies.clone(), 1.0)]);
        };
        // A part does not count as owned.
        let room = if self.nesting.is_part { 0 } else { name.room(kinds) };
        let taken = NameState { taken: name.taken | self.nesting.distinct, ..name };
        let arrival = |(copies, share): (Units, f64)| {
            let after = taken.with_copies(copies.least().min(room), kinds);
            (self.states.next(start, &|it| it.names.change(name, after, kinds)), copies, share)
        };
        Ok(copies.told_apart_below(room, self.budget)?.into_iter().map(arrival).collect())
    }

    /// Walks all the parts of an item. It returns each state that they can end in, with the conditions
    /// that they meet and the probability of both.
    fn parts(
        &mut self,
        recipe: &Recipe,
        item: Picked<'_>,
        start: StateId,
    ) -> Result<Vec<(StateId, Bits, f64)>, TooLarge> {
        if matches!(item.prize, Prize::Card(_))
            || (recipe.parts.is_empty() && !self.nesting.is_part)
        {
            return Ok(vec![(start, 0, 1.0)]);
        }
        let found_before = self.states.get(start).found;
        let fresh = self.states.next(start, &|state| state.found = 0);
        let mut so_far = self.nothing(fresh);
        for parts in &recipe.parts {
            so_far = self.then(so_far, &|walk, state| walk.parts_of_layer(parts, item, state))?;
        }

        let own = self.summarizer.interest().found_in(item.prize, self.model().catalogue);
        let mut ends = Vec::new();
        for outcome in so_far {
            let found = self.states.get(outcome.state).found;
            // What a part has, its owner has too.
            let passed_on = if self.nesting.is_part { own | found } else { 0 };
            let state =
                self.states.next(outcome.state, &|state| state.found = found_before | passed_on);
            ends.push((state, found, outcome.probability));
        }
        Ok(ends)
    }

    fn parts_of_layer(&mut self, parts: &Parts, owner: Picked<'_>, start: StateId) -> Walked<S> {
        let outside = self.states.get(start);
        let reads = parts.facts.iter().map(|&position| &parts.makeup.reads.parts[position]);
        let outer = self.nesting;
        self.nesting = Nesting { deck: outer.deck, is_part: true, ..Nesting::default() };

        // Parts that go by little of the state are walked once for all the states that agree in that.
        let mut inside = State { values: outside.values.clone(), ..State::default() };
        match &parts.only_reads {
            Some(slots) => inside.values.retain(|slot| slots.contains(&slot)),
            None => {
                (inside.misses, inside.names) = (outside.misses.clone(), outside.names.clone());
                self.nesting.bits_taken = outer.bits_taken;
            }
        }
        for read in reads.clone() {
            let held = FactUse::encode(read.fact.of(owner, self.model().catalogue));
            inside.values.set(read.slot, held, 0);
        }
        let inside = self.states.id(inside);
        let outcomes = self.shared_table(&parts.makeup.parts, inside);
        self.nesting = outer;

        Ok(self.change_states(outcomes?, &|end| {
            let found = outside.found | end.found;
            if parts.only_reads.is_some() {
                *end = State::clone(&outside);
            }
            reads.clone().for_each(|read| end.values.restore(read.slot, &outside.values));
            end.picked.clone_from(&outside.picked);
            end.found = found;
        }))
    }
}
