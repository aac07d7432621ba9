//! The spreads of formulas within one walk, and the amounts that follow from them.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::Model;
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::odds::units::Units;
use crate::analysis::reach::ends;
use crate::analysis::spread::{Run, Spread};
use crate::formula::{Compiled, Expression};
use crate::limits;
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::terms::stacked;

/// However much other formulas have taken, one may have so many values.
const LEAST_VALUES: usize = 20_000;

/// A formula by its address, with the value of each slot that it reads.
type Key = (*const Expression, Vec<i64>);

/// Works out each spread once. That has a limit even in a walk which has none.
pub(crate) struct Spreads {
    known: RefCell<FxHashMap<Key, Result<Rc<Spread>, TooLarge>>>,
    budget: Budget,
}

impl Spreads {
    /// Each entry of a long table may have a walk of its own, so these share one budget.
    pub(crate) fn new(model: &Model<'_>) -> Self {
        Self { known: RefCell::default(), budget: Budget::whole().part(model.entries.len() / 8) }
    }

    pub(crate) fn of(
        &self,
        formula: &Compiled<i64>,
        values: &[i64],
    ) -> Result<Rc<Spread>, TooLarge> {
        if !formula.is_drawn() {
            let only = |value| Spread::even(value, value);
            let none = Spread { runs: Vec::new(), no_value: 1.0 };
            return Ok(Rc::new(formula.value(values).map_or(none, only)));
        }
        let formula = &formula.expression;
        let key = (&raw const *formula, slots_read(formula).map(|slot| values[slot]).collect());
        let work_out = || {
            let spread = self.limited(&|budget| Spread::of(formula, values, budget))?;
            self.budget.hold(spread.runs.len(), size_of::<Run>())?;
            Ok(Rc::new(spread))
        };
        self.known.borrow_mut().entry(key).or_insert_with(work_out).clone()
    }

    /// Gives `job` a part of what is left of the budget.
    pub(crate) fn limited<T>(
        &self,
        job: &dyn Fn(&Budget) -> Result<T, TooLarge>,
    ) -> Result<T, TooLarge> {
        let share = self.budget.part(4).at_least(Work::Figure, LEAST_VALUES);
        let before = share.left(Work::Cell);
        let result = job(&share);
        let spent = before - share.left(Work::Cell);
        self.budget.spend(Work::Cell, spent.min(self.budget.left(Work::Cell)))?;
        result
    }
}

/// Returns the slots of the variables and the facts that a formula reads.
pub(crate) fn slots_read(formula: &Expression) -> impl Iterator<Item = usize> {
    formula.variables().into_iter().chain(formula.facts().map(|fact| fact.slot))
}

/// Returns no less than what a formula can come to, and at least 1.
pub(super) fn most_of(formula: &Compiled<i64>, values: &[i64]) -> i64 {
    let ends = ends(&formula.expression, &|slot| (values[slot], values[slot]), values);
    ends.map_or(1, |(_, most)| most.max(1))
}

impl Model<'_> {
    /// Returns the [late amount](Entry::late_amount) of an entry whose `let` has been bound.
    pub(crate) fn late_units(&self, entry: &Entry, spreads: &Spreads) -> Result<Units, TooLarge> {
        let formulas = entry.amount_formulas();
        let spread_of =
            |formula: Option<&_>| formula.map(|it| spreads.of(it, self.values)).transpose();
        let count = spread_of(formulas.and_then(|it| it.count.as_ref()))?;
        let stack = spread_of(formulas.and_then(|it| it.stack.as_ref()))?;
        spreads.limited(&|budget| {
            let mut amount = self.amounts(entry, count.as_deref(), budget)?;
            if let Some(stack) = &stack {
                amount = amount.combined(stack, |it, by| stacked(it as u64, by) as i64, budget)?;
            }
            Units::of_spread(amount, budget)
        })
    }

    /// Returns a stand-in for an amount. It is never less than the truth, with the variables as they are.
    pub(crate) fn guessed_units(&self, entry: &Entry) -> Units {
        let formulas = entry.amount_formulas();
        let most = |formula: Option<&_>| formula.map(|it| most_of(it, self.values));
        let count = most(formulas.and_then(|it| it.count.as_ref()));
        let amount = entry.late_amount(count, self.moment()).map_or(0, |(amount, _)| amount.most);
        let stack = most(formulas.and_then(|it| it.stack.as_ref()));
        Amount { least: 0, most: stacked(amount, stack.unwrap_or(1)) }.into()
    }

    /// Returns what the amount comes to with its `addMaxCount`, for the values of its `count`.
    fn amounts(
        &self,
        entry: &Entry,
        count: Option<&Spread>,
        budget: &Budget,
    ) -> Result<Spread, TooLarge> {
        let ends = |count| {
            let amount = entry.late_amount(count, self.moment()).map_or(Amount::ZERO, |it| it.0);
            (amount.least as i64, amount.most as i64)
        };
        let Some(count) = count else {
            let (least, most) = ends(None);
            return Ok(Spread::even(least, most));
        };
        let count = count.clamped(0, limits::AMOUNT.into());
        let mut amounts = Spread { runs: Vec::new(), no_value: count.no_value };
        let (least_added, most_added) = ends(Some(0));
        if least_added < most_added {
            for (value, probability) in count.values(budget)? {
                let (least, most) = ends(Some(value));
                amounts.add(least, most, probability);
            }
            return Ok(amounts);
        }
        for run in count.runs {
            amounts.add(run.least + least_added, run.most + least_added, run.probability);
        }
        Ok(amounts.clamped(0, ends(Some(limits::AMOUNT.into())).1))
    }
}
