//! The picks of an entry that draws loose cards or items: in closed form, or one by one.

use std::rc::Rc;

use super::state::NameState;
use super::urn::{DISTINCT, Pick, Urn};
use super::{
    BYTES_OF_A_FIGURE, Mixture, Nesting, Outcomes, State, StateId, Summarizer, Walk, Walked,
    certainly,
};
use crate::analysis::budget::{TooLarge, Work};
use crate::analysis::odds::model::{Carried, DeckRole, Draw, DrawRequest, Kinds};
use crate::resolve::entry::{Amount, Entry, EntryId};
use crate::resolve::pool::{Prize, Rules};

/// All that an entry's pool depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct PoolKey {
    entry: EntryId,
    nesting: Nesting,
    /// What the state has of each variable that the entry's picks read.
    values: Vec<Option<i64>>,
}

/// An entry's picks in closed form, without its fallbacks.
#[derive(Clone)]
pub(super) struct Drawn<T> {
    pub(super) summary: T,
    pub(super) may_fall_short: bool,
}

/// The picks are `None` if the entry has nothing to draw from.
type MaybeDrawn<S> = Result<Option<Drawn<<S as Summarizer>::Summary>>, TooLarge>;

/// An entry whose picks are being followed one by one.
#[derive(Clone, Copy)]
struct Picker<'p> {
    rules: &'p Rules,
    kinds: &'p Kinds,
    urn: &'p Urn,
    /// The entry's bit in the state of a name, or 0 unless it is `unique`.
    unique: u64,
    /// [`DISTINCT`] within such an entry, and 0 elsewhere.
    distinct: u64,
}

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn picks(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        amount: Amount,
        start: StateId,
    ) -> Walked<S> {
        let outer = self.nesting;
        let do_names_carry = self.plan.relevance.has(Carried::Collection) || outer.is_distinct;
        let is_deck_unknown = self.model().deck == DeckRole::StandIn && entry.draws_from_deck();
        let has_own_limits = rules.limits.unique || !rules.otherwise().is_empty();
        let kinds = match &self.plan.kinds {
            Some(_) if is_deck_unknown && do_names_carry => return Err(TooLarge),
            Some(kinds) if !is_deck_unknown && (do_names_carry || has_own_limits) => kinds,
            _ => return self.picks_in_closed_form(entry, rules, amount, start),
        };

        let state = self.states.get(start);
        let key = self.pool_key(entry, &state);
        let urn = match self.urns.get(&key) {
            Some(known) => Rc::clone(known),
            None => Rc::new(
                self.in_state(&state, |model| Urn::new(entry, rules, model, kinds, self.budget))?,
            ),
        };
        self.urns.insert(key, Rc::clone(&urn));
        let mut unique = 0;
        if rules.limits.unique {
            self.nesting.unique_draws += 1;
            unique = DISTINCT.checked_shl(self.nesting.unique_draws).ok_or(TooLarge)?;
        }
        let distinct = if outer.is_distinct { DISTINCT } else { 0 };
        let picker = Picker { rules, kinds, urn: &urn, unique, distinct };
        let outcomes = self.repeat(amount, start, &|walk, state| walk.one_pick(picker, state));
        self.nesting = outer;
        Ok(self.release_names(outcomes?, unique))
    }

    /// Ends the entry that has the bit `taken`, so that its names may come again.
    pub(super) fn release_names(&mut self, outcomes: Outcomes<S>, taken: u64) -> Outcomes<S> {
        match &self.plan.kinds {
            Some(kinds) if taken != 0 => {
                self.change_states(outcomes, &|state| state.names.release(taken, kinds))
            }
            _ => outcomes,
        }
    }

    fn pool_key(&self, entry: &Entry, state: &State) -> PoolKey {
        let mut values = Vec::new();
        if entry.payout.rules().is_some_and(Rules::reads_variables) {
            let slots =
                entry.formulas_of_picks().into_iter().flat_map(|it| it.expression.variables());
            values.extend(slots.map(|slot| state.values.get(slot)));
        }
        PoolKey { entry: entry.id(), nesting: self.nesting, values }
    }

    /// Returns what `compute` gives, or has given before for the same pool and amount.
    pub(super) fn cached(
        &mut self,
        entry: &Entry,
        amount: Amount,
        state: &State,
        compute: &dyn Fn(&Self) -> MaybeDrawn<S>,
    ) -> MaybeDrawn<S> {
        // A walk with one state comes to each entry once.
        if !self.plan.has_states() {
            return compute(self);
        }
        let key = (self.pool_key(entry, state), amount);
        if let Some(known) = self.draws.get(&key) {
            return Ok(known.clone());
        }
        let drawn = compute(self)?;
        // A large summary is worked out again, since one for each state would not fit.
        let size = drawn.as_ref().map_or(0, |drawn| S::size(&drawn.summary));
        if self.budget.check_room(4 * (self.kept_figures + size), BYTES_OF_A_FIGURE).is_err() {
            return Ok(drawn);
        }
        self.kept_figures += 1 + size;
        self.draws.insert(key, drawn.clone());
        Ok(drawn)
    }

    fn picks_in_closed_form(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        amount: Amount,
        start: StateId,
    ) -> Walked<S> {
        let summarizer = self.summarizer;
        let state = self.states.get(start);
        let is_distinct = self.nesting.is_distinct;
        let request = DrawRequest { amount, is_distinct, lists_cards: summarizer.lists_cards() };
        let drawn = self.cached(entry, amount, &state, &|walk| {
            walk.in_state(&state, |model| {
                let Some(draw) = model.draw(entry, request) else { return Ok(None) };
                walk.budget.spend(Work::Figure, 2 * draw.prizes.len())?;
                let summary = summarizer.draw(model, &draw, amount);
                Ok(Some(Drawn { summary, may_fall_short: draw.may_fall_short(amount) }))
            })
        })?;
        let Some(Drawn { mut summary, may_fall_short }) = drawn else {
            return self.repeat(amount, start, &|walk, at| walk.sequence(rules.otherwise(), at));
        };
        let otherwise = if may_fall_short { rules.otherwise() } else { &[] };
        for fallback in [otherwise, rules.replacements()] {
            if !fallback.is_empty() {
                let once = self.sequence(fallback, start)?;
                let once = summarizer.perhaps(self.stand_in(once, start)?);
                summary = summarizer.and(summary, summarizer.repeat(once, amount));
            }
        }
        Ok(certainly(start, summary))
    }

    fn one_pick(&mut self, picker: Picker<'_>, start: StateId) -> Walked<S> {
        let Picker { rules, kinds, urn, unique, distinct } = picker;
        let state = self.states.get(start);
        let picks = urn.picks(&state.names, unique | distinct, kinds);
        self.budget.spend(Work::Visit, 1 + 2 * picks.len())?;
        self.budget.spend(Work::Transition, urn.len() * (1 + state.names.len()))?;
        self.budget.check_room(picks.len() * state.names.len(), size_of::<NameState>())?;
        if picks.is_empty() {
            return self.sequence(rules.otherwise(), start);
        }
        let mut mixture = Mixture::new(self.summarizer);
        for Pick { prize, name, probability } in picks {
            let fallback = match (prize, rules.if_owned) {
                (_, Some(copies)) if name.copies >= copies => Some(rules.replacements()),
                (Prize::UnknownItem { .. }, _) => Some(rules.otherwise()),
                _ => None,
            };
            let mut picked = NameState { taken: name.taken | unique, ..name };
            if fallback.is_none() {
                picked = NameState { taken: picked.taken | distinct, ..name }.with_copy(kinds);
            }
            let next = self.states.next(start, &|it| it.names.change(name, picked, kinds));
            if let Some(entries) = fallback {
                mixture.add_all(self.sequence(entries, next)?, probability);
                continue;
            }
            let summary = self.in_state(&state, |model| {
                let variants = rules.variant_chances(model.values);
                let draw = Draw { variants, ..Draw::independent(vec![(prize, 1.0)]) };
                self.summarizer.draw(model, &draw, Amount::exactly(1))
            });
            mixture.add(next, probability, summary);
        }
        Ok(mixture.into_outcomes())
    }
}
