//! What a formula can come to while each variable stays within a range.
//!
//! The answer may be wider than the truth, and is never narrower. Where every range is one value, and
//! the formula has no chance term and reads no item, it is exact.

use crate::formula::{Binary, Expression, Function, Number, Unary};

/// The whole numbers from `least` to `most`.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Range {
    pub(super) least: i64,
    pub(super) most: i64,
}

/// The numbers from `least` to `most`.
#[derive(Clone, Copy)]
pub(super) struct Bounds {
    pub(super) least: Number,
    pub(super) most: Number,
}

/// What can become of a test.
#[derive(Clone, Copy)]
pub(super) struct Truth {
    pub(super) may_hold: bool,
    pub(super) may_fail: bool,
}

/// What can become of a formula.
#[derive(Clone, Copy)]
pub(super) struct Worked {
    /// There are no bounds if the formula always divides by zero.
    pub(super) bounds: Option<Bounds>,
    pub(super) may_divide_by_zero: bool,
}

impl Range {
    pub(super) fn point(value: i64) -> Self {
        Self { least: value, most: value }
    }

    pub(super) fn is_point(self) -> bool {
        self.least == self.most
    }

    pub(super) fn width(self) -> u64 {
        self.most.abs_diff(self.least)
    }

    pub(super) fn nearest_to(self, value: i64) -> i64 {
        value.clamp(self.least, self.most)
    }

    /// Parts a range of several values, with the parts nearer to `usual` first. They double in size
    /// with their distance from it, so that a near value is found soon even among 2^53.
    pub(super) fn split(self, usual: i64) -> Vec<Self> {
        let Self { least, most } = self;
        let nearest = self.nearest_to(usual);
        let near_size = nearest.abs_diff(usual).min(self.width().div_ceil(2)) as i64;
        let parts = if nearest == usual {
            vec![(usual, usual), (usual + 1, most), (least, usual - 1)]
        } else if nearest == least {
            vec![(least, least + near_size - 1), (least + near_size, most)]
        } else {
            vec![(most - near_size + 1, most), (least, most - near_size)]
        };
        let range = |(least, most)| (least <= most).then_some(Self { least, most });
        parts.into_iter().filter_map(range).collect()
    }
}

impl Truth {
    pub(super) const EITHER: Self = Self { may_hold: true, may_fail: true };

    pub(super) fn of(holds: bool) -> Self {
        Self { may_hold: holds, may_fail: !holds }
    }

    pub(super) fn and(self, other: Self) -> Self {
        Self {
            may_hold: self.may_hold && other.may_hold,
            may_fail: self.may_fail || other.may_fail,
        }
    }

    pub(super) fn or(self, other: Self) -> Self {
        self.negated().and(other.negated()).negated()
    }

    pub(super) fn negated(self) -> Self {
        Self { may_hold: self.may_fail, may_fail: self.may_hold }
    }
}

impl Worked {
    /// Whether the formula has a value at all.
    pub(super) fn has_value(self) -> Truth {
        Truth { may_hold: self.bounds.is_some(), may_fail: self.may_divide_by_zero }
    }

    /// Whether the formula has a value that passes `test`.
    pub(super) fn passes(self, test: impl FnOnce(Bounds) -> Truth) -> Truth {
        self.bounds.map_or(Truth::of(false), test).and(self.has_value())
    }
}

impl Bounds {
    const ANY: Self = Self { least: Number::Float(f64::MIN), most: Number::Float(f64::MAX) };

    pub(super) fn point(number: Number) -> Self {
        Self { least: number, most: number }
    }

    pub(super) fn is_not_zero(self) -> Truth {
        self.equals(Self::point(Number::whole(0))).negated()
    }

    pub(super) fn is_above(self, whole: i64) -> Truth {
        Self::point(Number::whole(whole)).is_less(self)
    }

    pub(super) fn is_below(self, whole: i64) -> Truth {
        self.is_less(Self::point(Number::whole(whole)))
    }

    pub(super) fn is_less(self, other: Self) -> Truth {
        Truth {
            may_hold: self.least.compare(other.most).is_lt(),
            may_fail: self.most.compare(other.least).is_ge(),
        }
    }

    fn equals(self, other: Self) -> Truth {
        self.is_less(other).or(other.is_less(self)).negated()
    }

    fn of_truth(truth: Truth) -> Self {
        Self { least: (!truth.may_fail).into(), most: truth.may_hold.into() }
    }

    /// Returns the narrowest bounds that hold both.
    fn joined(self, other: Self) -> Self {
        Self { least: lesser(self.least, other.least), most: greater(self.most, other.most) }
    }

    /// Returns the bounds of an operation whose extremes lie at the ends of its operands.
    fn at_corners(self, other: Self, operation: fn(Number, Number) -> Number) -> Self {
        let with = |left| {
            Self::point(operation(left, other.least))
                .joined(Self::point(operation(left, other.most)))
        };
        with(self.least).joined(with(self.most))
    }

    fn after_unary(self, operator: Unary) -> Self {
        let Self { least, most } = self;
        match operator {
            Unary::Negate => Self { least: -most, most: -least },
            Unary::Not => Self::of_truth(self.is_not_zero().negated()),
            Unary::Floor => Self { least: least.floor(), most: most.floor() },
            Unary::Abs => Self {
                least: greater(Number::whole(0), greater(least, -most)),
                most: greater(most, -least),
            },
        }
    }

    fn after_binary(self, operator: Binary, right: Self) -> Self {
        match operator {
            Binary::Add => self.at_corners(right, |left, right| left + right),
            Binary::Subtract => self.at_corners(right, |left, right| left - right),
            Binary::Multiply => self.at_corners(right, |left, right| left * right),
            Binary::Min => self.at_corners(right, lesser),
            Binary::Max => self.at_corners(right, greater),
            Binary::Less => Self::of_truth(self.is_less(right)),
            Binary::AtMost => Self::of_truth(right.is_less(self).negated()),
            Binary::Greater => Self::of_truth(right.is_less(self)),
            Binary::AtLeast => Self::of_truth(self.is_less(right).negated()),
            Binary::Equal => Self::of_truth(self.equals(right)),
            Binary::Unequal => Self::of_truth(self.equals(right).negated()),
        }
    }
}

/// Works out `formula` with each variable, by its slot, anywhere within its range.
pub(super) fn work_out(formula: &Expression, range_of: &dyn Fn(usize) -> Range) -> Worked {
    let mut worker = Worker { range_of, facts: &[], may_divide_by_zero: false };
    Worked { bounds: worker.bounds(formula), may_divide_by_zero: worker.may_divide_by_zero }
}

/// Returns a least and a greatest whole value of `formula`, with each variable within the ends that
/// `ends_of` gives for its slot, and the `facts` that are known. There are none if it always divides by
/// zero.
pub(crate) fn ends(
    formula: &Expression,
    ends_of: &dyn Fn(usize) -> (i64, i64),
    facts: &[i64],
) -> Option<(i64, i64)> {
    let range_of = |slot| {
        let (least, most) = ends_of(slot);
        Range { least, most }
    };
    let mut worker = Worker { range_of: &range_of, facts, may_divide_by_zero: false };
    worker.bounds(formula).map(|it| (it.least.to_whole(), it.most.to_whole()))
}

struct Worker<'a> {
    range_of: &'a dyn Fn(usize) -> Range,
    /// The facts that are known, by slot. Any other may be anything.
    facts: &'a [i64],
    may_divide_by_zero: bool,
}

impl Worker<'_> {
    fn bounds(&mut self, formula: &Expression) -> Option<Bounds> {
        match formula {
            Expression::Number(number) => Some(Bounds::point(*number)),
            Expression::Variable(slot) => {
                let Range { least, most } = (self.range_of)(*slot);
                Some(Bounds { least: Number::whole(least), most: Number::whole(most) })
            }
            Expression::Fact(fact) => {
                Some(fact.value(self.facts).map_or(Bounds::ANY, Bounds::point))
            }
            Expression::Chance(term, arguments, _) => {
                let (first, second) = (self.bounds(&arguments[0])?, self.bounds(&arguments[1])?);
                let (least, _) = term.with(first.least, second.least).ends();
                let (_, most) = term.with(first.most, second.most).ends();
                Some(Bounds { least: Number::whole(least), most: Number::whole(most) })
            }
            Expression::Unary(operator, operand) => {
                Some(self.bounds(operand)?.after_unary(*operator))
            }
            Expression::Binary(operator, operands) => {
                Some(self.bounds(&operands[0])?.after_binary(*operator, self.bounds(&operands[1])?))
            }
            Expression::Division(operands, _) => {
                let (dividend, divisor) = (self.bounds(&operands[0])?, self.bounds(&operands[1])?);
                let can_divide = divisor.is_not_zero();
                if can_divide.may_fail {
                    self.may_divide_by_zero = true;
                    return can_divide.may_hold.then_some(Bounds::ANY);
                }
                Some(
                    dividend
                        .at_corners(divisor, |left, right| left.checked_div(right).unwrap_or(left)),
                )
            }
            Expression::Call(function, arguments, _) => {
                let first = self.bounds(&arguments[0])?;
                let second = arguments.get(1).map_or(Some(first), |it| self.bounds(it))?;
                let worked = call(*function, first, second);
                self.may_divide_by_zero |= worked.may_divide_by_zero;
                worked.bounds
            }
            Expression::If(parts) => {
                let test = self.bounds(&parts[0])?.is_not_zero();
                let then = test.may_hold.then(|| self.bounds(&parts[1])).flatten();
                let otherwise = test.may_fail.then(|| self.bounds(&parts[2])).flatten();
                then.into_iter().chain(otherwise).reduce(Bounds::joined)
            }
        }
    }
}

/// Returns what can become of a call. A function of one argument passes `second` over.
fn call(function: Function, first: Bounds, second: Bounds) -> Worked {
    let zero = Number::whole(0);
    let is_point = |it: Bounds| it.least.compare(it.most).is_eq();
    if is_point(first) && is_point(second) {
        let bounds = function.apply(first.least, second.least).map(Bounds::point);
        return Worked { bounds, may_divide_by_zero: bounds.is_none() };
    }
    let fails = match function {
        Function::Mod => second.is_not_zero().negated(),
        Function::Pow => first.is_not_zero().negated().and(second.is_below(0)),
        Function::Sqrt => first.is_below(0),
    };
    let bounds = match function {
        // A remainder lies between 0 and its divisor.
        Function::Mod => second.joined(Bounds::point(zero)),
        Function::Pow if fails.may_hold || first.is_below(0).may_hold => Bounds::ANY,
        Function::Pow => first.at_corners(second, |x, n| Function::Pow.apply(x, n).unwrap_or(x)),
        Function::Sqrt => {
            let root = |x| Function::Sqrt.apply(x, x).unwrap_or(zero);
            Bounds { least: root(first.least), most: root(first.most) }
        }
    };
    Worked { bounds: fails.may_fail.then_some(bounds), may_divide_by_zero: fails.may_hold }
}

fn lesser(left: Number, right: Number) -> Number {
    if left.compare(right).is_le() { left } else { right }
}

fn greater(left: Number, right: Number) -> Number {
    if left.compare(right).is_ge() { left } else { right }
}
