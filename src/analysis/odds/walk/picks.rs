//! The picks of an entry that draws loose cards or items: in closed form, or one by one.

use std::rc::Rc;

use super::makeup::{Ending, Followed};
use super::state::NameState;
use super::urn::{KindUrn, Pick};
use super::{
    BYTES_OF_A_FIGURE, Mixture, Nesting, Outcomes, State, StateId, Summarizer, Walk, Walked,
    certainly,
};
use crate::analysis::budget::{TooLarge, Work};
use crate::analysis::odds::model::{
    Carried, DeckRole, Draw, DrawRequest, Kinds, Method, Recipe, Yield, slots_read,
};
use crate::analysis::odds::units::Units;
use crate::resolve::entry::{Amount, Entry, EntryId};
use crate::resolve::pool::{Prize, Rules};

/// All that an entry's pool depends on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct PoolKey {
    entry: EntryId,
    nesting: Nesting,
    /// What the state has of each variable and fact that the entry's picks read.
    values: Vec<Option<i64>>,
}

/// All that the closed form of an entry's picks depends on.
pub(super) type DrawKey = (PoolKey, Vec<(Amount, u64)>);

/// An entry's picks, without its fallbacks.
#[derive(Clone)]
pub(super) enum Drawn<T> {
    NoPool,
    Summed {
        summary: T,
        may_fall_short: bool,
    },
    /// Each pick is like the first, but may change the state. These are the prizes of each class.
    Stepwise(Vec<Vec<(Prize, f64)>>),
}

type MaybeDrawn<S> = Result<Drawn<<S as Summarizer>::Summary>, TooLarge>;

/// An entry whose picks are being followed one by one.
#[derive(Clone, Copy)]
struct Picker<'p> {
    rules: &'p Rules,
    recipe: &'p Recipe,
    kinds: &'p Kinds,
    urn: &'p KindUrn,
    /// The entry's bit in the state of a name, or 0 unless it is `unique`.
    unique: u64,
}

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn picks(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        amount: &Units,
        start: StateId,
    ) -> Walked<S> {
        let outer = self.nesting;
        let recipe = &self.recipe(entry);
        let do_names_carry = self.plan.relevance.has(Carried::Collection) || outer.distinct != 0;
        let is_deck_unknown = self.model().deck == DeckRole::StandIn && entry.draws_from_deck();
        let follows_own_picks = rules.refusals.unique || !rules.otherwise().is_empty();
        let kinds = match &self.plan.kinds {
            Some(_) if is_deck_unknown && do_names_carry => return Err(TooLarge),
            Some(kinds) if !is_deck_unknown && (do_names_carry || follows_own_picks) => kinds,
            _ => return self.picks_in_closed_form(entry, rules, recipe, amount, start),
        };

        let urn = &self.urn(entry, rules, kinds, start)?;
        let unique = if rules.refusals.unique { self.nesting.take_bit()? } else { 0 };
        let picker = Picker { rules, recipe, kinds, urn, unique };
        let outcomes = self.repeat(amount, start, &|walk, state| walk.one_pick(picker, state));
        self.nesting = outer;
        Ok(self.release_names(outcomes?, unique))
    }

    fn urn(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        kinds: &Kinds,
        start: StateId,
    ) -> Result<Rc<KindUrn>, TooLarge> {
        let state = self.states.get(start);
        let key = self.pool_key(entry, &state);
        if let Some(known) = self.urns.get(&key) {
            return Ok(Rc::clone(known));
        }
        let urn =
            self.in_state(&state, |model| KindUrn::new(entry, rules, model, kinds, self.budget))?;
        Ok(Rc::clone(self.urns.entry(key).or_insert(Rc::new(urn))))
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
                entry.formulas_of_picks().into_iter().flat_map(|it| slots_read(it.expression));
            values.extend(slots.map(|slot| state.values.get(slot)));
        }
        PoolKey { entry: entry.id(), nesting: self.nesting, values }
    }

    /// Returns the key under which the entry's closed form is kept, if that can be of use again.
    pub(super) fn draw_key(
        &self,
        entry: &Entry,
        recipe: &Recipe,
        amount: &Units,
        start: StateId,
    ) -> Option<DrawKey> {
        // A walk with one state comes to each entry once.
        if !self.plan.has_states() || self.nesting.is_part || !recipe.keeps_state() {
            return None;
        }
        let state = self.states.get(start);
        let mut key = self.pool_key(entry, &state);
        key.values.extend(recipe.slots.iter().map(|&slot| state.values.get(slot)));
        Some((key, amount.key()))
    }

    /// Returns what `compute` gives, or has given before for the same key.
    pub(super) fn cached(
        &mut self,
        key: Option<DrawKey>,
        compute: &dyn Fn(&mut Self) -> MaybeDrawn<S>,
    ) -> MaybeDrawn<S> {
        let Some(key) = key else { return compute(self) };
        if let Some(known) = self.draws.get(&key) {
            return Ok(known.clone());
        }
        let drawn = compute(self)?;
        // A large summary is worked out again, since one for each state would not fit.
        let size = if let Drawn::Summed { summary, .. } = &drawn { S::size(summary) } else { 0 };
        if self.budget.check_room(4 * (self.kept_figures + size), BYTES_OF_A_FIGURE).is_ok() {
            self.kept_figures += key.1.len() + size;
            self.draws.insert(key, drawn.clone());
        }
        Ok(drawn)
    }

    fn picks_in_closed_form(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        recipe: &Recipe,
        amount: &Units,
        start: StateId,
    ) -> Walked<S> {
        let key = self.draw_key(entry, recipe, amount, start);
        let (mut summary, may_fall_short) = match self
            .cached(key, &|walk| walk.drawn(entry, recipe, amount, start))?
        {
            Drawn::Summed { summary, may_fall_short } => (summary, may_fall_short),
            Drawn::NoPool => {
                return self
                    .repeat(amount, start, &|walk, at| walk.sequence(rules.otherwise(), at));
            }
            Drawn::Stepwise(classes) => {
                return self
                    .repeat(amount, start, &|walk, at| walk.pick_by_class(&classes, recipe, at));
            }
        };
        let summarizer = self.summarizer;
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

    // This is kept out of the frame of the recursion through fallbacks.
    #[inline(never)]
    fn drawn(
        &mut self,
        entry: &Entry,
        recipe: &Recipe,
        amount: &Units,
        start: StateId,
    ) -> MaybeDrawn<S> {
        let is_plain = recipe.is_plain() && !self.nesting.is_part;
        let request = DrawRequest {
            most_picks: amount.most(),
            is_distinct: self.nesting.distinct != 0,
            lists_cards: self.summarizer.lists_cards() || !is_plain,
        };
        let draw = self.in_state(&self.states.get(start), |model| model.draw(entry, request));
        let Some(mut draw) = draw else { return Ok(Drawn::NoPool) };
        self.budget.spend(Work::Figure, 2 * draw.prizes.len())?;
        let is_amount_unknown =
            self.model().is_rough && self.model().dependencies.terms_vary(entry);
        let may_fall_short = draw.may_fall_short(amount) || is_amount_unknown;

        let mut is_guess = false;
        if !is_plain {
            draw.yields.clear();
            for prize in self.classify(&mut draw, recipe) {
                let model = self.model();
                let is_unknown = model.is_rough && recipe.varies(model.dependencies);
                match self.endings(recipe, prize, None, start) {
                    endings if is_unknown || (model.is_rough && endings.is_err()) => {
                        is_guess = true;
                        draw.yields.push(recipe.guessed_yield(prize, model));
                    }
                    Ok(endings) if endings.iter().any(|it| it.state != start) => {
                        let has_fallback = may_fall_short && !entry.children().is_empty();
                        let are_independent = draw.method == Method::Independent && !has_fallback;
                        return if are_independent {
                            Ok(Drawn::Stepwise(draw.by_class()))
                        } else {
                            Err(TooLarge)
                        };
                    }
                    endings => draw.yields.extend(endings?.into_iter().map(|it| it.of_pick)),
                }
            }
        }
        let mut summary = self.sum_up(draw, recipe, amount);
        if is_guess {
            self.summarizer.mark_dependent(&mut summary);
        }
        Ok(Drawn::Summed { summary, may_fall_short })
    }

    /// Sums up the picks of a draw. Parts belong to their owner, and add nothing.
    fn sum_up(&self, draw: Draw, recipe: &Recipe, amount: &Units) -> S::Summary {
        if self.nesting.is_part {
            return self.summarizer.nothing();
        }
        let has_details = recipe.has_details && self.summarizer.interest().has_details;
        self.summarizer.draw(
            self.model(),
            &Draw { has_details, steps: recipe.steps, ..draw },
            amount,
        )
    }

    fn pick_by_class(
        &mut self,
        classes: &[Vec<(Prize, f64)>],
        recipe: &Recipe,
        start: StateId,
    ) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        for prizes in classes {
            let share: f64 = prizes.iter().map(|(_, chance)| chance).sum();
            if matches!(prizes[0].0, Prize::UnknownItem { .. }) {
                mixture.add_all(self.nothing(start), share);
                continue;
            }
            for Ending { state, probability, of_pick } in
                self.endings(recipe, prizes[0].0, None, start)?
            {
                self.budget.spend(Work::Figure, prizes.len())?;
                let prizes =
                    prizes.iter().map(|&(prize, chance)| (prize, chance / share)).collect();
                mixture.add(state, share * probability, self.one_of(prizes, of_pick, recipe));
            }
        }
        Ok(mixture.into_outcomes())
    }

    /// Sums up one pick among `prizes`, which all have this yield.
    fn one_of(&self, prizes: Vec<(Prize, f64)>, of_pick: Yield, recipe: &Recipe) -> S::Summary {
        self.sum_up(Draw::yielding(prizes, of_pick), recipe, &Units::exactly(1))
    }

    fn one_pick(&mut self, picker: Picker<'_>, start: StateId) -> Walked<S> {
        let Picker { rules, recipe, kinds, urn, unique } = picker;
        let distinct = self.nesting.distinct;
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
            let is_one_copy = fallback.is_none() && recipe.is_plain() && !self.nesting.is_part;
            if is_one_copy {
                picked = NameState { taken: picked.taken | distinct, ..name }.with_copies(1, kinds);
            }
            let next = self.states.next(start, &|it| it.names.change(name, picked, kinds));
            if let Some(entries) = fallback {
                mixture.add_all(self.sequence(entries, next)?, probability);
            } else if is_one_copy {
                let plain = Yield::plain(None);
                mixture.add(next, probability, self.one_of(vec![(prize, 1.0)], plain, recipe));
            } else {
                let followed = Some(Followed { name: picked, kinds });
                for ending in self.endings(recipe, prize, followed, next)? {
                    self.budget.spend(Work::Visit, 2)?;
                    let summary = self.one_of(vec![(prize, 1.0)], ending.of_pick, recipe);
                    mixture.add(ending.state, probability * ending.probability, summary);
                }
            }
        }
        Ok(mixture.into_outcomes())
    }
}
