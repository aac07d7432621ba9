//! The one walk over a table's entries.
//!
//! A roll is built from three operations: entries follow one another (and), one of several things
//! happens (or), and something is done some number of times (repeat). A probability is an "or"
//! of the entry and nothing. Whatever can be carried through these three is a [`Summarizer`], and
//! the walk gives its summary of a whole roll without listing the outcomes.
//!
//! The operations need their parts to be independent. So the walk carries a [`State`], with what its
//! [`Plan`] follows, and keeps a summary for each state that a part can end in. If the names are not
//! followed and a pick depends on earlier ones, the walk goes on as if it did not, and marks the
//! summary as dependent. Such a summary still says what can come, but its figures are stand-ins.

mod assignments;
mod choices;
mod layers;
mod lifetimes;
mod makeup;
mod outcomes;
mod packs;
mod picks;
mod plan;
mod state;
mod summarizer;
mod urn;

use std::rc::Rc;
use std::slice;

use assignments::Payment;
use layers::{LayerId, Layers};
pub(super) use outcomes::{Mixture, Outcome, merged};
use outcomes::{Outcomes, Walked, and_then, certainly};
use picks::{DrawKey, Drawn, PoolKey};
pub(super) use plan::Plan;
use rustc_hash::FxHashMap;
pub(super) use state::{State, StateId, States};
pub(super) use summarizer::{Pack, Summarizer};
use urn::KindUrn;

use super::model::{Model, Relevance, Spreads, Terms};
use super::units::Units;
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::resolve::entry::{Amount, Entry, EntryId, Payout};
use crate::spec::Type;

/// The bytes of one figure of a summary, in a map that has room to grow.
const BYTES_OF_A_FIGURE: usize = 96;

/// Sums up one roll of the entries at `positions` with no state, guessing at what entries change.
pub(super) fn roughly<S: Summarizer>(
    summarizer: &S,
    model: &Model<'_>,
    positions: &[usize],
) -> S::Summary {
    let models = [model.rough()];
    let plan = Plan::without_names(&models, Relevance::none(model, positions));
    let budget = Budget::unlimited();
    let mut walk = Walk::new(summarizer, &plan, &budget);
    let outcomes = walk.roll(walk.start).expect("a walk with no state and no limit cannot fail");
    merged(summarizer, outcomes)
}

pub(super) struct Walk<'a, S: Summarizer> {
    summarizer: &'a S,
    plan: &'a Plan<'a>,
    budget: &'a Budget,
    pub(super) states: States,
    /// The state of the player before the first roll.
    pub(super) start: StateId,
    nesting: Nesting,
    /// The outcomes of each shared table, which is known by its first entry. Without them, tables
    /// that each use the next twice would take exponential time.
    shared_tables: FxHashMap<(Option<EntryId>, StateId, Nesting), Outcomes<S>>,
    /// The summaries and urns of pools, which may be large, are kept for use in other states.
    draws: FxHashMap<DrawKey, Drawn<S::Summary>>,
    urns: FxHashMap<PoolKey, Rc<KindUrn>>,
    /// The number of figures in `draws`.
    kept_figures: usize,
    layers: Layers,
    spreads: Spreads,
}

/// What is under way around an entry.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Nesting {
    /// The position of the enemy's deck among the plan's models.
    deck: usize,
    /// The bit in the state of a name for the `distinct` entry under way, or 0 if there is none.
    distinct: u64,
    /// The number of such bits that `distinct` and `unique` entries under way have taken.
    bits_taken: u32,
    layer: LayerId,
    is_part: bool,
}

impl Nesting {
    fn take_bit(&mut self) -> Result<u64, TooLarge> {
        self.bits_taken += 1;
        1_u64.checked_shl(self.bits_taken - 1).ok_or(TooLarge)
    }
}

/// Walks some part of a roll from a state.
type Part<'p, 'a, S> = &'p dyn Fn(&mut Walk<'a, S>, StateId) -> Walked<S>;

impl<'a, S: Summarizer> Walk<'a, S> {
    pub(super) fn new(summarizer: &'a S, plan: &'a Plan<'a>, budget: &'a Budget) -> Self {
        let mut states = States::default();
        Self {
            summarizer,
            plan,
            budget,
            start: states.id(State::default()),
            states,
            nesting: Nesting::default(),
            shared_tables: FxHashMap::default(),
            draws: FxHashMap::default(),
            urns: FxHashMap::default(),
            kept_figures: 0,
            layers: Layers::default(),
            spreads: Spreads::new(&plan.models[0]),
        }
    }

    /// Walks a whole roll, to the states in which the next one can begin.
    pub(super) fn roll(&mut self, start: StateId) -> Walked<S> {
        let outcomes = self.roll_up_to(self.plan.relevance.entries.len(), start)?;
        let Some(kinds) = &self.plan.kinds else { return Ok(outcomes) };
        Ok(self.change_states(outcomes, &|state| state.names.keep_what_is_held(kinds)))
    }

    /// Walks the first `count` of the relevant entries.
    pub(super) fn roll_up_to(&mut self, count: usize, start: StateId) -> Walked<S> {
        let Plan { models, relevance, .. } = self.plan;
        let mut mixture = Mixture::new(self.summarizer);
        for deck in 0..models.len() {
            self.nesting.deck = deck;
            let mut so_far = self.nothing(start);
            for top in &relevance.entries[..count] {
                so_far = self.then(so_far, &|walk, state| {
                    let mut outcomes = walk.entry(top.entry, state)?;
                    if !top.is_counted {
                        outcomes.iter_mut().for_each(|it| it.summary = walk.summarizer.nothing());
                    }
                    Ok(outcomes)
                })?;
            }
            mixture.add_all(so_far, 1.0 / models.len() as f64);
        }
        Ok(mixture.into_outcomes())
    }

    /// Returns the terms of `entry` in a state, with the probability that it passes there.
    pub(super) fn terms<'e>(&self, entry: &'e Entry, state: StateId) -> Option<(Terms<'e>, f64)> {
        let state = self.states.get(state);
        let terms = self.in_state(&state, |model| model.terms(entry))?;
        let rate = match self.plan.relevance.counter(terms.pity) {
            Some(counter) => terms.rate_after(self.plan.misses(counter, &state)),
            None => terms.rate(),
        };
        Some((terms, rate))
    }

    fn model(&self) -> &'a Model<'a> {
        &self.plan.models[self.nesting.deck]
    }

    /// Calls `read` with the model as it is in `state`.
    fn in_state<T>(&self, state: &State, read: impl FnOnce(&Model<'_>) -> T) -> T {
        self.plan.with_values(state, |values| read(&Model { values, ..*self.model() }))
    }

    fn sequence(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let mut so_far = self.nothing(start);
        for entry in entries.iter().filter(|entry| self.plan.relevance.is_relevant(entry)) {
            so_far = self.then(so_far, &|walk, at| walk.entry(entry, at))?;
        }
        Ok(so_far)
    }

    /// Walks one entry, and forgets what nothing reads after it.
    fn entry(&mut self, entry: &Entry, start: StateId) -> Walked<S> {
        let outcomes = self.first_of(slice::from_ref(entry), start)?;
        let Some(lifetimes) = &self.plan.lifetimes else { return Ok(outcomes) };
        let Some(end) = lifetimes.end_of(entry) else { return Ok(outcomes) };
        Ok(self.change_states(outcomes, &|state| lifetimes.forget(end, state)))
    }

    /// Walks the first of `entries` that passes.
    fn first_of(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let mut mixture = Mixture::new(self.summarizer);
        let plan = self.plan;
        let mut state = start;
        let mut unpaid = 1.0;
        for entry in entries {
            self.budget.spend(Work::Visit, 1)?;
            let Some((terms, rate)) = self.terms(entry, state) else { continue };
            let counter = plan.relevance.counter(terms.pity);
            if rate > 0.0 {
                let passed = counter
                    .map_or(state, |at| self.states.next(state, &|it| plan.set_misses(at, 0, it)));
                mixture.add_all(self.pay(entry, terms.amount, passed)?, unpaid * rate);
            }
            unpaid *= 1.0 - rate;
            if unpaid == 0.0 {
                break;
            }
            if let Some(counter) = counter {
                state = self
                    .states
                    .next(state, &|it| plan.set_misses(counter, plan.misses(counter, it) + 1, it));
            }
        }
        mixture.add(state, unpaid, self.summarizer.nothing());
        Ok(mixture.into_outcomes())
    }

    /// Walks an entry that has passed.
    fn pay(&mut self, entry: &Entry, amount: Option<Amount>, start: StateId) -> Walked<S> {
        let plan = self.plan;
        if !plan.relevance.is_relevant(entry) {
            return Ok(self.nothing(start));
        }
        let mut mixture = Mixture::new(self.summarizer);
        for payment in self.payments(entry, amount, start)? {
            let outer = self.nesting;
            let paid = self.pay_within(entry, &payment);
            self.nesting = outer;
            mixture.add_all(paid?, payment.probability);
        }
        let outcomes = self.unbind(entry, mixture.into_outcomes(), start);
        let mut outcomes = self.store(entry, outcomes)?;
        if plan.counts_all && plan.has_states() {
            // Once the answer is settled, it does not matter in which state the roll goes on.
            for outcome in outcomes.iter_mut().filter(|it| self.summarizer.is_settled(&it.summary))
            {
                outcome.state = start;
            }
        }
        Ok(outcomes)
    }

    /// Walks one payment under the entry's `distinct` and its makeup, which the caller ends.
    fn pay_within(&mut self, entry: &Entry, payment: &Payment) -> Walked<S> {
        let mut distinct = 0;
        if entry.is_distinct() && self.nesting.distinct == 0 {
            distinct = self.nesting.take_bit()?;
            self.nesting.distinct = distinct;
        }
        let is_exact = self.add_layer(entry).is_ok() && !payment.is_guess;
        if !is_exact && !self.model().is_rough {
            return Err(TooLarge);
        }
        let mut outcomes = self.payout(entry, &payment.amount, payment.state)?;
        if !is_exact {
            outcomes.iter_mut().for_each(|it| self.summarizer.mark_dependent(&mut it.summary));
        }
        Ok(self.release_names(outcomes, distinct))
    }

    fn payout(&mut self, entry: &Entry, amount: &Units, start: StateId) -> Walked<S> {
        if amount.most() == 0 {
            return Ok(self.nothing(start));
        }
        match &entry.payout {
            Payout::Gold | Payout::Life | Payout::Shards | Payout::Custom(_) => {
                Ok(certainly(start, self.summarizer.points(self.model(), &entry.payout, amount)))
            }
            Payout::Pack(_) | Payout::Boosters(_) => self.packs(entry, amount, start),
            Payout::OneOf(choice) => self.choices(choice, amount, start),
            Payout::FirstOf(entries) => self.repeat(amount, start, &|walk, state| {
                let outcomes = walk.first_of(entries, state)?;
                Ok(walk.after_search(outcomes, entries.len()))
            }),
            Payout::Group(entries) if entry.site.kind == Type::Table => {
                self.repeat(amount, start, &|walk, state| walk.shared_table(entries, state))
            }
            Payout::Group(entries) => {
                self.repeat(amount, start, &|walk, state| walk.sequence(entries, state))
            }
            payout => match payout.rules() {
                Some(rules) => self.picks(entry, rules, amount, start),
                None => Ok(self.nothing(start)),
            },
        }
    }

    fn shared_table(&mut self, entries: &[Entry], start: StateId) -> Walked<S> {
        let key = (entries.first().map(Entry::id), start, self.nesting);
        if let Some(known) = self.shared_tables.get(&key) {
            return Ok(known.clone());
        }
        let outcomes = self.sequence(entries, start)?;
        self.budget.hold(1 + outcomes.len() + Self::size(&outcomes), BYTES_OF_A_FIGURE)?;
        self.shared_tables.insert(key, outcomes.clone());
        Ok(outcomes)
    }

    fn after_search(&self, mut outcomes: Outcomes<S>, entries: usize) -> Outcomes<S> {
        outcomes.iter_mut().for_each(|it| self.summarizer.note_search(&mut it.summary, entries));
        outcomes
    }

    fn nothing(&self, state: StateId) -> Outcomes<S> {
        certainly(state, self.summarizer.nothing())
    }

    /// Walks `next` from each state in which `before` ended.
    fn then(&mut self, before: Outcomes<S>, next: Part<'_, 'a, S>) -> Walked<S> {
        let mut figures = 0;
        and_then(self.summarizer, before, &mut |first| {
            let after = next(self, first.state)?;
            let copies = after.len().saturating_sub(1) * S::size(&first.summary);
            self.budget.spend(Work::Visit, after.len())?;
            self.budget.spend(Work::Figure, copies + Self::size(&after))?;
            self.states.pay(self.budget)?;
            figures += copies + after.len() + Self::size(&after);
            self.budget.check_room(figures, BYTES_OF_A_FIGURE)?;
            Ok(after)
        })
    }

    /// Walks `unit` as many times as the amount.
    fn repeat(&mut self, amount: &Units, start: StateId, unit: Part<'_, 'a, S>) -> Walked<S> {
        let mut so_far = unit(self, start)?;
        if amount.is_always(1) {
            return Ok(so_far);
        }
        if so_far.len() == 1 && so_far[0].state == start {
            return Ok(certainly(start, self.summarizer.repeat(so_far.remove(0).summary, amount)));
        }
        let mut mixture = Mixture::new(self.summarizer);
        mixture.add_all(self.nothing(start), amount.share_of(0));
        for times in 1..amount.most() {
            let share = amount.share_of(times);
            if share > 0.0 {
                mixture.add_all(so_far.clone(), share);
            }
            self.budget.spend(Work::Figure, Self::size(&so_far))?;
            so_far = self.then(so_far, unit)?;
        }
        mixture.add_all(so_far, amount.share_of(amount.most()));
        Ok(mixture.into_outcomes())
    }

    /// Applies `change` to the state of each outcome, and joins those that then agree.
    fn change_states(&mut self, outcomes: Outcomes<S>, change: &dyn Fn(&mut State)) -> Outcomes<S> {
        let mut mixture = Mixture::new(self.summarizer);
        for Outcome { state, probability, summary } in outcomes {
            mixture.add(self.states.next(state, change), probability, summary);
        }
        mixture.into_outcomes()
    }

    /// Sums up a part that only stands in for the truth. It fails if the part changes the state.
    fn stand_in(&self, outcomes: Outcomes<S>, start: StateId) -> Result<S::Summary, TooLarge> {
        if outcomes.iter().any(|outcome| outcome.state != start) {
            return Err(TooLarge);
        }
        let mut summary = merged(self.summarizer, outcomes);
        self.summarizer.mark_dependent(&mut summary);
        Ok(summary)
    }

    fn size(outcomes: &Outcomes<S>) -> usize {
        outcomes.iter().map(|outcome| S::size(&outcome.summary)).sum()
    }
}
