//! A formula made ready for rolls.
//!
//! Most formulas read one or two counters with small bounds, such as a run of misses. Such a one is
//! worked out beforehand for all their values, so that a roll only looks its result up. Any other
//! is worked out each time. The results are the same either way.

use super::{Declared, DivisionByZero, Expression, Formula, Number};
use crate::rng::RandomSource;

/// The most results that are kept for one formula.
const MOST_RESULTS: u64 = 1024;

/// What a formula's number is used as, with the rounding and the bounds of that use.
pub(crate) trait FromNumber: Copy {
    fn from_number(number: Number) -> Self;
}

impl FromNumber for bool {
    #[inline]
    fn from_number(number: Number) -> Self {
        !number.is_zero()
    }
}

impl FromNumber for i64 {
    #[inline]
    fn from_number(number: Number) -> Self {
        number.to_whole()
    }
}

impl FromNumber for f64 {
    #[inline]
    fn from_number(number: Number) -> Self {
        number.to_f64()
    }
}

/// How many more results may be worked out beforehand, so that a file of nothing but formulas takes
/// no more time or memory than another.
pub(crate) struct TableBudget(u64);

impl TableBudget {
    /// For a formula that is compiled apart from any table, as those of filters are.
    pub(crate) fn of_one_formula() -> Self {
        Self(128)
    }
}

impl Default for TableBudget {
    fn default() -> Self {
        Self(1 << 16)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Compiled<T> {
    pub(crate) text: Formula,
    pub(crate) expression: Expression,
    /// One for each variable that it reads, if there are `results`.
    axes: Box<[Axis]>,
    /// Empty if it is worked out each time.
    results: Box<[Result<T, DivisionByZero>]>,
}

/// How one variable moves the position in a table of results.
#[derive(Clone, Copy, Debug)]
struct Axis {
    slot: usize,
    least: i64,
    size: usize,
}

impl<T: FromNumber> Compiled<T> {
    pub(super) fn new(
        text: Formula,
        expression: Expression,
        declared: &Declared,
        budget: &mut TableBudget,
    ) -> Self {
        let mut compiled = Self { text, expression, axes: Box::default(), results: Box::default() };
        let mut axes = Vec::new();
        let mut count = 1_u64;
        for slot in compiled.expression.variables() {
            let bounds = declared.bounds(slot);
            let size = bounds.end().abs_diff(*bounds.start()) + 1;
            count = count.saturating_mul(size);
            axes.push(Axis { slot, least: *bounds.start(), size: size as usize });
        }
        if count > MOST_RESULTS.min(budget.0) || !compiled.expression.is_settled_by_variables() {
            return compiled;
        }
        budget.0 -= count;

        let mut values = vec![0; axes.last().map_or(0, |axis| axis.slot + 1)];
        let result_at = |mut position: usize| {
            for axis in axes.iter().rev() {
                values[axis.slot] = axis.least + (position % axis.size) as i64;
                position /= axis.size;
            }
            compiled.value(&values)
        };
        compiled.results = (0..count as usize).map(result_at).collect();
        compiled.axes = axes.into();
        compiled
    }

    /// `values` has a value for each declared variable, within its bounds.
    #[inline(always)]
    pub(crate) fn value(&self, values: &[i64]) -> Result<T, DivisionByZero> {
        let offset = |axis: &Axis| (values[axis.slot] - axis.least) as usize;
        let position = match &*self.axes {
            [only] => offset(only),
            axes => axes.iter().fold(0, |position, axis| position * axis.size + offset(axis)),
        };
        match self.results.get(position) {
            Some(&Ok(result)) => Ok(result),
            // Taking the result apart lets the other arm keep its own in registers.
            _ => Ok(self.worked_out(values)?),
        }
    }

    #[inline(never)]
    fn worked_out(&self, values: &[i64]) -> Result<T, DivisionByZero> {
        self.expression.value(values).map(T::from_number)
    }

    /// As [`value`](Self::value), for a formula that may have chance terms.
    #[inline(always)]
    pub(crate) fn draw<R: RandomSource + ?Sized>(
        &self,
        values: &[i64],
        rng: &mut R,
    ) -> Result<T, DivisionByZero> {
        if !self.results.is_empty() {
            return self.value(values);
        }
        self.expression.draw(values, &mut || rng.next_word()).map(T::from_number)
    }

    /// Whether it has a chance term.
    pub(crate) fn is_drawn(&self) -> bool {
        self.results.is_empty() && self.expression.chance_term().is_some()
    }

    /// Its result, if that is always the same.
    pub(crate) fn constant(&self) -> Option<T> {
        if !self.expression.is_constant() {
            return None;
        }
        self.value(&[]).ok()
    }
}
