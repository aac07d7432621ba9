//! The states that a `set` or a `let` can make of one, and the amounts that an entry has under its `let`.

use super::{Mixture, Outcome, Outcomes, State, StateId, Summarizer, Walk, Walked};
use crate::analysis::budget::{TooLarge, Work};
use crate::analysis::odds::model::Carried;
use crate::analysis::odds::units::Units;
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::extras::Assignment;

/// No variable has this value. An input is noted as if it had had it, so that a state lists an input for
/// just as long as a `let` binds it.
const NO_VALUE: i64 = i64::MIN;

/// One way in which an entry that has passed can begin to pay.
pub(crate) struct Payment {
    pub(super) state: StateId,
    pub(crate) amount: Units,
    pub(crate) probability: f64,
    /// Whether the amount is only a stand-in.
    pub(super) is_guess: bool,
}

impl<S: Summarizer> Walk<'_, S> {
    /// Binds the entry's `let`, and works out its amount unless its terms have one.
    pub(crate) fn payments(
        &mut self,
        entry: &Entry,
        amount: Option<Amount>,
        start: StateId,
    ) -> Result<Vec<Payment>, TooLarge> {
        let payment =
            |state, amount, probability| Payment { state, amount, probability, is_guess: false };
        if let Some(amount) = amount {
            return Ok(vec![payment(start, amount.into(), 1.0)]);
        }
        let (bound, no_value) = self.assigned(entry.bindings(), &|_, _| true, start)?;
        let mut payments =
            Vec::from_iter((no_value > 0.0).then(|| payment(start, Units::exactly(0), no_value)));
        for (state, probability) in bound {
            let units = self
                .in_state(&self.states.get(state), |model| model.late_units(entry, &self.spreads));
            payments.push(match units {
                Err(TooLarge) if self.model().is_rough => Payment {
                    is_guess: true,
                    ..payment(state, self.model().guessed_units(entry), probability)
                },
                units => payment(state, units?, probability),
            });
            self.budget
                .spend(Work::Figure, payments.last().map_or(0, |it| it.amount.runs().len()))?;
        }
        Ok(payments)
    }

    /// Ends the entry's `let`, which began in the state `before`.
    pub(super) fn unbind(
        &mut self,
        entry: &Entry,
        outcomes: Outcomes<S>,
        before: StateId,
    ) -> Outcomes<S> {
        if !entry.bindings().iter().any(|binding| self.follows(binding)) {
            return outcomes;
        }
        let before = self.states.get(before);
        self.change_states(outcomes, &|state| {
            entry.bindings().iter().for_each(|it| state.values.restore(it.slot, &before.values));
        })
    }

    /// Carries out the entry's `set` after each of `outcomes`.
    pub(super) fn store(&mut self, entry: &Entry, outcomes: Outcomes<S>) -> Walked<S> {
        if !entry.assignments().iter().any(|assignment| self.follows(assignment)) {
            return Ok(outcomes);
        }
        let model = self.model();
        let takes_effect =
            |slot, state: &State| !model.is_input(slot) || state.values.get(slot).is_some();
        let mut mixture = Mixture::new(self.summarizer);
        for Outcome { state, probability, summary } in outcomes {
            let (mut stored, no_value) =
                self.assigned(entry.assignments(), &takes_effect, state)?;
            // A division by zero stores nothing.
            stored.extend((no_value > 0.0).then_some((state, no_value)));
            self.budget.spend(Work::Figure, stored.len().saturating_sub(1) * S::size(&summary))?;
            for (summary, (state, share)) in std::iter::repeat_n(summary, stored.len()).zip(stored)
            {
                mixture.add(state, probability * share, summary);
            }
        }
        Ok(mixture.into_outcomes())
    }

    fn follows(&self, assignment: &Assignment) -> bool {
        self.plan.relevance.has(Carried::Variable(assignment.slot))
    }

    /// Returns each state that `assignments` can make of `start`, with its probability, and the probability
    /// that one divides by zero. Only the variables that are followed change.
    fn assigned(
        &mut self,
        assignments: &[Assignment],
        takes_effect: &dyn Fn(usize, &State) -> bool,
        start: StateId,
    ) -> Result<(Vec<(StateId, f64)>, f64), TooLarge> {
        let model = self.model();
        if model.is_rough || assignments.is_empty() {
            return Ok((vec![(start, 1.0)], 0.0));
        }
        let before = self.states.get(start);
        let mut ways = vec![(State::clone(&before), 1.0)];
        let mut no_value = 0.0;
        for assignment @ &Assignment { slot, ref value, ref bounds } in assignments {
            let changes_state = self.follows(assignment) && takes_effect(slot, &before);
            if !changes_state && !model.dependencies.may_fail(&value.expression) {
                continue;
            }
            let spread = self.plan.with_values(&before, |values| self.spreads.of(value, values))?;
            no_value += (1.0 - no_value) * spread.no_value;
            if !changes_state {
                let has_value: f64 = spread.runs.iter().map(|run| run.probability).sum();
                ways.iter_mut().for_each(|(_, probability)| *probability *= has_value);
                continue;
            }
            let values = spread.clamped(*bounds.start(), *bounds.end()).values(self.budget)?;
            let count = ways.len().saturating_mul(values.len());
            self.budget.spend(Work::Visit, count.saturating_sub(1))?;
            self.budget.check_room(count, 4 * size_of::<State>())?;
            let at_first = if model.is_input(slot) { NO_VALUE } else { model.first_values[slot] };
            for (state, probability) in std::mem::take(&mut ways) {
                for (mut state, &(value, share)) in
                    std::iter::repeat_n(state, values.len()).zip(&values)
                {
                    state.values.set(slot, value, at_first);
                    ways.push((state, probability * share));
                }
            }
        }
        let possible = ways.into_iter().filter(|way| way.1 > 0.0);
        Ok((
            possible.map(|(state, probability)| (self.states.id(state), probability)).collect(),
            no_value,
        ))
    }
}
