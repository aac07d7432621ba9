//! The cases that a `set` or a `let` can make of one.

use super::cases::Case;
use super::ranges::{Range, Truth};
use super::roll::Roll;
use super::world::Axis;
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::spread::Spread;
use crate::resolve::entry::Entry;
use crate::resolve::extras::Assignment;

/// A formula with chance terms makes a case for each of its values, if it has no more than this.
const MOST_VALUES: usize = 32;

/// The cases that come of some assignments, and whether a division by zero may undo them all.
type Assigned<'a> = Result<(Vec<Case<'a>>, bool), TooLarge>;

impl<'a> Roll<'_, 'a> {
    /// Carries out the entry's `set`.
    pub(super) fn stored(&self, entry: &Entry, case: &Case<'a>) -> Assigned<'a> {
        self.assigned(entry.assignments(), &|slot| self.world.is_set(Axis::Variable(slot)), case)
    }

    /// Carries out the entry's `let`.
    pub(super) fn bound(&self, entry: &Entry, case: &Case<'a>) -> Assigned<'a> {
        let (mut cases, may_fail) = self.assigned(entry.bindings(), &|_| true, case)?;
        // A `set` of an input is not followed, though it holds while the input is bound.
        let is_unfollowed =
            |&slot: &usize| self.outline.sets(slot) && !self.world.is_set(Axis::Variable(slot));
        for case in &mut cases {
            self.open(entry.bindings().iter().map(|it| it.slot).filter(is_unfollowed), case);
        }
        Ok((cases, may_fail))
    }

    /// Lets the variables in `slots` hold anything within their bounds.
    pub(super) fn open(&self, slots: impl Iterator<Item = usize>, case: &mut Case<'a>) {
        for slot in slots {
            if let Some(position) = self.position(slot) {
                case.ranges[position] = self.world.bounds(slot);
            }
        }
    }

    /// Returns the position of a variable among the axes, if it is one.
    pub(super) fn position(&self, slot: usize) -> Option<usize> {
        self.axes.binary_search(&Axis::Variable(slot)).ok()
    }

    fn assigned(
        &self,
        assignments: &[Assignment],
        takes_effect: &dyn Fn(usize) -> bool,
        start: &Case<'a>,
    ) -> Assigned<'a> {
        let mut cases = vec![start.clone()];
        let mut has_values = Truth::of(true);
        for assignment in assignments {
            let worked = self.reading(start).work_out(&assignment.value.expression);
            has_values = has_values.and(worked.has_value());
            let position = self.position(assignment.slot).filter(|_| takes_effect(assignment.slot));
            let Some((position, bounds)) = position.zip(worked.bounds) else { continue };
            let [least, most] =
                [bounds.least, bounds.most].map(|it| assignment.bounded(it.to_whole()));
            let ranges = self.few_values(assignment, start).unwrap_or(vec![Range { least, most }]);
            self.budget.spend(Work::Visit, cases.len() * ranges.len().saturating_sub(1))?;
            for case in std::mem::take(&mut cases) {
                for &range in &ranges {
                    let mut changed = case.clone();
                    changed.ranges[position] = range;
                    cases.push(changed);
                }
            }
        }
        Ok((if has_values.may_hold { cases } else { Vec::new() }, has_values.may_fail))
    }

    /// Returns each value that a formula with chance terms can assign, if they are known and few.
    fn few_values(&self, assignment: &Assignment, case: &Case<'a>) -> Option<Vec<Range>> {
        let formula = &assignment.value.expression;
        if formula.chance_term().is_none() || formula.facts().next().is_some() {
            return None;
        }
        let slots = formula.variables();
        let mut values = vec![0; slots.last().map_or(0, |last| last + 1)];
        for slot in slots {
            let range = self.reading(case).range(Axis::Variable(slot));
            values[slot] = range.is_point().then_some(range.least)?;
        }
        let budget = Budget::of(Work::Figure, MOST_VALUES * MOST_VALUES);
        let (least, most) = assignment.bounds.clone().into_inner();
        let spread = Spread::of(formula, &values, &budget).ok()?.clamped(least, most);
        let values = spread.values(&budget).ok().filter(|values| values.len() <= MOST_VALUES)?;
        Some(values.into_iter().map(|(value, _)| Range::point(value)).collect())
    }
}
