//! The picks of an entry that draws loose cards or items: in closed form, or one by one.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::outcomes::{Outcomes, Walked};
use super::tally::Mark;
use super::{Kind, Kinds, Mixture, State, StateId, Summarizer, Walk, Within, either_or};
use crate::analysis::chain::TooLarge;
use crate::analysis::odds::draw::{Asking, Draw, Prize};
use crate::analysis::odds::memory::Carried;
use crate::analysis::odds::model::{DeckRole, SOMETIMES};
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::pool::Rules;
use crate::resolve::terms::{PoolSpace, WeightedRun};

/// The bit of a [`Mark`] for the `distinct` entry under way. The higher ones are for `unique`.
pub(super) const DISTINCT: u64 = 1;

/// What has been worked out of pools, which may be large, for use in other states.
pub(super) struct Known<S: Summarizer> {
    pub(super) summaries: FxHashMap<(Occasion, Amount), Option<Drawn<S::Summary>>>,
    urns: FxHashMap<Occasion, Rc<[RunOfKinds]>>,
}

/// All that an entry's pool depends on.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Occasion {
    entry: *const Entry,
    within: Within,
    /// Empty if its picks read no variable.
    values: Vec<i64>,
}

#[derive(Clone)]
pub(super) struct Drawn<T> {
    pub(super) summary: T,
    pub(super) may_fall_short: bool,
}

/// A run of a pool, with only the slots of the name that stands for each kind.
struct RunOfKinds {
    weight: f64,
    slots: Vec<(Kind, Prize, f64)>,
}

/// One entry's paying, with its picks followed one by one.
struct Picking<'p> {
    rules: &'p Rules,
    kinds: &'p Kinds,
    runs: Rc<[RunOfKinds]>,
    /// Its bit in the marks, or 0 unless it is `unique`.
    unique: u64,
    /// [`DISTINCT`], or 0 outside such an entry.
    distinct: u64,
}

impl<S: Summarizer> Default for Known<S> {
    fn default() -> Self {
        Self { summaries: FxHashMap::default(), urns: FxHashMap::default() }
    }
}

impl<S: Summarizer> Walk<'_, S> {
    pub(super) fn picks(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        amount: Amount,
        start: StateId,
    ) -> Walked<S> {
        let bears_on_names = self.memory.has(Carried::Collection) || self.within.is_distinct;
        let Some(kinds) = self.kinds else {
            return self.picks_at_once(entry, rules, amount, start);
        };
        if self.models[self.within.deck].deck == DeckRole::StandIn && entry.draws_from_deck() {
            return if bears_on_names {
                Err(TooLarge)
            } else {
                self.picks_at_once(entry, rules, amount, start)
            };
        }
        if !bears_on_names && !rules.limits.unique && rules.otherwise().is_empty() {
            return self.picks_at_once(entry, rules, amount, start);
        }

        let outer = self.within;
        let runs = self.urn(entry, rules, kinds, start)?;
        let mut unique = 0;
        if rules.limits.unique {
            self.within.unique_draws += 1;
            unique = DISTINCT.checked_shl(self.within.unique_draws).ok_or(TooLarge)?;
        }
        let distinct = if outer.is_distinct { DISTINCT } else { 0 };
        let picking = Picking { rules, kinds, runs, unique, distinct };
        let outcomes = self.repeat(amount, start, |walk, state| walk.one_pick(&picking, state));
        self.within = outer;
        Ok(self.released(outcomes?, unique))
    }

    /// Ends the entry that has the bit `taken`, so that its names may come again.
    pub(super) fn released(&mut self, outcomes: Outcomes<S>, taken: u64) -> Outcomes<S> {
        let Some(kinds) = self.kinds.filter(|_| taken != 0) else { return outcomes };
        self.moved(outcomes, |walk, end| {
            walk.states.changed(end, |it| it.tally.release(taken, kinds))
        })
    }

    pub(super) fn occasion(&self, entry: &Entry, state: &State) -> Occasion {
        let reads_variables = entry.payout.rules().is_some_and(Rules::reads_variables);
        let values = if reads_variables { state.values.clone() } else { Vec::new() };
        Occasion { entry, within: self.within, values }
    }

    /// What `work_out` gives, or has given on the same occasion. It also says how much work that was.
    pub(super) fn remembered(
        &mut self,
        entry: &Entry,
        amount: Amount,
        start: StateId,
        work_out: impl FnOnce(&Self, &Rc<State>) -> (Option<Drawn<S::Summary>>, usize),
    ) -> Result<Option<Drawn<S::Summary>>, TooLarge> {
        let state = self.states.get(start);
        let key = (self.occasion(entry, &state), amount);
        if let Some(known) = self.known_picks.summaries.get(&key) {
            return Ok(known.clone());
        }
        let (drawn, work) = work_out(self, &state);
        self.budget.spend(work)?;
        // A walk with one state comes to each entry once.
        if !self.memory.carried.is_empty() || self.kinds.is_some() {
            self.known_picks.summaries.insert(key, drawn.clone());
        }
        Ok(drawn)
    }

    fn picks_at_once(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        amount: Amount,
        start: StateId,
    ) -> Walked<S> {
        let drawn = self.remembered(entry, amount, start, |walk, state| {
            let model = walk.model(state);
            let lists_cards = walk.summarizer.lists_cards();
            let asking = Asking { amount, is_distinct: walk.within.is_distinct, lists_cards };
            let Some(draw) = model.draw(entry, asking) else { return (None, 0) };
            let summary = walk.summarizer.draw(&model, &draw, amount);
            (
                Some(Drawn { summary, may_fall_short: draw.may_fall_short(amount) }),
                draw.prizes.len(),
            )
        })?;
        let Some(Drawn { mut summary, may_fall_short }) = drawn else {
            return self
                .repeat(amount, start, |walk, state| walk.sequence(rules.otherwise(), state));
        };
        let otherwise = if may_fall_short { rules.otherwise() } else { &[] };
        for entries in [otherwise, rules.replacements()].into_iter().filter(|it| !it.is_empty()) {
            let once = self.sequence(entries, start)?;
            let once = (self.stand_in(once, start)?, SOMETIMES);
            let perhaps =
                either_or(self.summarizer, [once, (self.summarizer.nothing(), 1.0 - SOMETIMES)]);
            summary = self.summarizer.and(summary, self.summarizer.repeat(perhaps, amount));
        }
        Ok(Self::certainly(start, summary))
    }

    /// The entry's pool, as it is when the entry begins to pay.
    fn urn(
        &mut self,
        entry: &Entry,
        rules: &Rules,
        kinds: &Kinds,
        start: StateId,
    ) -> Result<Rc<[RunOfKinds]>, TooLarge> {
        let state = self.states.get(start);
        let occasion = self.occasion(entry, &state);
        if let Some(known) = self.known_picks.urns.get(&occasion) {
            return Ok(Rc::clone(known));
        }
        let model = self.model(&state);
        let mut space = PoolSpace::default();
        let pool = entry.payout.pool(&model.context, model.values, model.resolver, &mut space);
        let mut runs = Vec::new();
        for WeightedRun { weight, slots } in
            pool.into_iter().flatten().flat_map(|it| it.weighted_runs(|_| true))
        {
            self.budget.spend(slots.len())?;
            let mut run = RunOfKinds { weight, slots: Vec::new() };
            for (prize, weight) in slots {
                // Such a pick counts toward the cap until the roll ends, which a mark cannot say.
                if matches!(prize, Prize::UnknownItem { .. }) && rules.limits.max_owned.is_some() {
                    return Err(TooLarge);
                }
                let name = prize.name(model.catalogue);
                let kind = kinds.of(name).filter(|&kind| kinds.first(kind) == name);
                run.slots.extend(kind.map(|kind| (kind, prize, weight)));
            }
            runs.push(run);
        }
        let runs: Rc<[_]> = runs.into();
        self.known_picks.urns.insert(occasion, Rc::clone(&runs));
        Ok(runs)
    }

    fn one_pick(&mut self, picking: &Picking<'_>, start: StateId) -> Walked<S> {
        let state = self.states.get(start);
        let options = picking.options(&state);
        self.budget.spend(1 + options.len() * (1 + state.tally.len()))?;
        if options.is_empty() {
            return self.sequence(picking.rules.otherwise(), start);
        }
        let Picking { rules, kinds, .. } = *picking;
        let mut mixture = Mixture::new(self.summarizer);
        for (prize, mark, chance) in options {
            let instead = match (prize, rules.if_owned) {
                (_, Some(copies)) if mark.copies >= copies => Some(rules.replacements()),
                (Prize::UnknownItem { .. }, _) => Some(rules.otherwise()),
                _ => None,
            };
            let mut new_mark = Mark { taken: mark.taken | picking.unique, ..mark };
            if instead.is_none() {
                new_mark =
                    kinds.with_copy(Mark { taken: new_mark.taken | picking.distinct, ..mark });
            }
            let after = self.states.changed(start, |it| it.tally.change(mark, new_mark, kinds));
            if let Some(entries) = instead {
                mixture.add_all(self.sequence(entries, after)?, chance);
                continue;
            }
            let variants = rules.variant_chances(&state.values);
            let draw = Draw { variants, ..Draw::independent(vec![(prize, 1.0)]) };
            let summary = self.summarizer.draw(&self.model(&state), &draw, Amount::exactly(1));
            mixture.add(after, chance, summary);
        }
        Ok(mixture.into_outcomes())
    }
}

impl Picking<'_> {
    /// What the next pick can land on: a slot, how its name stands, and the chance of that.
    fn options(&self, state: &State) -> Vec<(Prize, Mark, f64)> {
        let is_open = |mark: &Mark| {
            mark.taken & (self.unique | self.distinct) == 0
                && self.rules.limits.max_owned.is_none_or(|cap| mark.copies < cap)
        };
        let mut options = Vec::new();
        let mut total = 0.0;
        for run in &*self.runs {
            let first = options.len();
            for &(kind, prize, weight) in &run.slots {
                let open = state.tally.marks(kind, self.kinds).filter(|(mark, _)| is_open(mark));
                options.extend(open.map(|(mark, names)| (prize, mark, weight * names as f64)));
            }
            let run_total: f64 = options[first..].iter().map(|option| option.2).sum();
            options[first..].iter_mut().for_each(|option| option.2 *= run.weight / run_total);
            if options.len() > first {
                total += run.weight;
            }
        }
        options.iter_mut().for_each(|option| option.2 /= total);
        options
    }
}
