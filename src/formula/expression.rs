//! A formula as a tree, and its value.

use std::ops::Range;

use super::{ChanceTerm, FactUse, Function, Number};
use crate::rng::RandomSource;
use crate::sort;

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Number(Number),
    /// A slot of the declared variables.
    Variable(usize),
    Fact(Box<FactUse>),
    /// With the bytes of the function's name or of the dice in the formula.
    Chance(ChanceTerm, Box<[Expression; 2]>, Range<usize>),
    Unary(Unary, Box<Expression>),
    Binary(Binary, Box<[Expression; 2]>),
    /// With the bytes of its `/` in the formula.
    Division(Box<[Expression; 2]>, Range<usize>),
    /// With the bytes of the function's name in the formula.
    Call(Function, Box<[Expression]>, Range<usize>),
    /// The test and the two branches, of which only one is worked out. `and` and `or` are such too.
    If(Box<[Expression; 3]>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Unary {
    Negate,
    Not,
    Floor,
    Abs,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Binary {
    Add,
    Subtract,
    Multiply,
    Min,
    Max,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Equal,
    Unequal,
}

/// A formula has no value. The root of a negative number counts as such a division too, and so does
/// `owner.NAME` where there is no owner.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct DivisionByZero;

/// What a formula is worked out with.
struct Scope<'v, 'r> {
    values: &'v [i64],
    rng: Option<&'r mut dyn RandomSource>,
}

impl Expression {
    /// `values` has a value for each declared variable. A chance term has no value here.
    #[inline]
    pub(crate) fn value(&self, values: &[i64]) -> Result<Number, DivisionByZero> {
        self.evaluate(&mut Scope { values, rng: None })
    }

    /// As [`value`](Self::value), and draws the chance terms from left to right.
    #[inline]
    pub(crate) fn draw(
        &self,
        values: &[i64],
        rng: &mut dyn RandomSource,
    ) -> Result<Number, DivisionByZero> {
        self.evaluate(&mut Scope { values, rng: Some(rng) })
    }

    #[inline(always)]
    fn evaluate(&self, scope: &mut Scope<'_, '_>) -> Result<Number, DivisionByZero> {
        // Most operands are leaves, which are not worth a call.
        match self {
            Self::Number(number) => Ok(*number),
            Self::Variable(slot) => Ok(Number::whole(scope.values[*slot])),
            Self::Fact(fact) => fact.value(scope.values),
            _ => self.evaluate_operation(scope),
        }
    }

    fn evaluate_operation(&self, scope: &mut Scope<'_, '_>) -> Result<Number, DivisionByZero> {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Fact(_) => self.evaluate(scope),
            Self::Chance(term, arguments, _) => {
                let [first, second] = &**arguments;
                let lottery = term.with(first.evaluate(scope)?, second.evaluate(scope)?);
                Ok(Number::whole(lottery.draw(scope.rng.as_deref_mut().ok_or(DivisionByZero)?)))
            }
            Self::Unary(operator, operand) => Ok(operator.apply(operand.evaluate(scope)?)),
            Self::Binary(operator, operands) => {
                let [left, right] = &**operands;
                Ok(operator.apply(left.evaluate(scope)?, right.evaluate(scope)?))
            }
            Self::Division(operands, _) => {
                let [dividend, divisor] = &**operands;
                dividend
                    .evaluate(scope)?
                    .checked_div(divisor.evaluate(scope)?)
                    .ok_or(DivisionByZero)
            }
            Self::Call(function, arguments, _) => {
                let first = arguments[0].evaluate(scope)?;
                let second = arguments.get(1).map_or(Ok(first), |it| it.evaluate(scope))?;
                function.apply(first, second).ok_or(DivisionByZero)
            }
            Self::If(parts) => {
                let [test, then, otherwise] = &**parts;
                let branch = if test.evaluate(scope)?.is_zero() { otherwise } else { then };
                branch.evaluate(scope)
            }
        }
    }

    /// The slots of the variables that it reads, in order and each once.
    pub(crate) fn variables(&self) -> Vec<usize> {
        let slot = |part: &Self| if let Self::Variable(slot) = part { Some(*slot) } else { None };
        let mut slots: Vec<_> = self.parts().filter_map(slot).collect();
        sort::ascending(&mut slots);
        slots.dedup();
        slots
    }

    /// Each `item.NAME` and `owner.NAME` in it.
    pub(crate) fn facts(&self) -> impl Iterator<Item = &FactUse> {
        self.parts()
            .filter_map(|part| if let Self::Fact(fact) = part { Some(&**fact) } else { None })
    }

    /// The bytes of a chance term, if it has any.
    pub(crate) fn chance_term(&self) -> Option<Range<usize>> {
        self.parts().find_map(|part| {
            if let Self::Chance(.., span) = part { Some(span.clone()) } else { None }
        })
    }

    /// Each chance term, with the bytes of its name and those of its arguments that are constant.
    pub(crate) fn chance_terms(
        &self,
    ) -> impl Iterator<Item = (ChanceTerm, Range<usize>, [Option<Number>; 2])> {
        let constant = |it: &Self| it.is_constant().then(|| it.value(&[]).ok()).flatten();
        self.parts().filter_map(move |part| match part {
            Self::Chance(term, arguments, span) => {
                Some((*term, span.clone(), arguments.each_ref().map(constant)))
            }
            _ => None,
        })
    }

    /// Whether the variables alone decide its value.
    pub(crate) fn is_settled_by_variables(&self) -> bool {
        !self.parts().any(|part| matches!(part, Self::Fact(_) | Self::Chance(..)))
    }

    /// Whether it is the same whenever it is worked out.
    pub(crate) fn is_constant(&self) -> bool {
        self.is_settled_by_variables() && self.variables().is_empty()
    }

    /// The steps that its chance terms can take.
    pub(crate) fn most_steps(&self) -> u64 {
        let plain =
            |part: &Self| if let Self::Number(it) = part { Some(it.to_whole()) } else { None };
        let steps = |part: &Self| match part {
            Self::Chance(term, arguments, _) => term.most_steps(arguments.each_ref().map(plain)),
            _ => 0,
        };
        self.parts().map(steps).sum()
    }

    /// Whether it may have no value, as far as plain numbers tell.
    pub(crate) fn may_divide_by_zero(&self) -> bool {
        self.parts().any(|part| part.own_division().is_some())
    }

    /// The bytes of this `/` or function, if it may have no value.
    pub(crate) fn own_division(&self) -> Option<&Range<usize>> {
        match (self, self.operands().last()?) {
            (Self::Division(..), Self::Number(divisor)) if !divisor.is_zero() => None,
            (Self::Call(function, ..), Self::Number(last)) if function.is_total_with(*last) => None,
            (Self::Division(_, span) | Self::Call(.., span), _) => Some(span),
            _ => None,
        }
    }

    /// The bytes of the `/` or the function at which working it out fails, if it does.
    pub(crate) fn failing_division(&self, values: &[i64]) -> Option<Range<usize>> {
        self.value(values).err()?;
        if let Self::If(parts) = self {
            let [test, then, otherwise] = &**parts;
            let failing = match test.value(values) {
                Err(DivisionByZero) => test,
                Ok(result) if result.is_zero() => otherwise,
                Ok(_) => then,
            };
            return failing.failing_division(values);
        }
        let within = self.operands().iter().find_map(|operand| operand.failing_division(values));
        match self {
            Self::Division(_, span) | Self::Call(.., span) => within.or(Some(span.clone())),
            _ => within,
        }
    }

    /// The numbers that are written in it, rounded down.
    pub(crate) fn numbers(&self) -> impl Iterator<Item = i64> {
        self.parts()
            .filter_map(|part| if let Self::Number(it) = part { Some(it.to_whole()) } else { None })
    }

    /// This expression and all within it.
    fn parts(&self) -> impl Iterator<Item = &Self> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let part = pending.pop()?;
            pending.extend(part.operands());
            Some(part)
        })
    }

    fn operands(&self) -> &[Self] {
        match self {
            Self::Number(_) | Self::Variable(_) | Self::Fact(_) => &[],
            Self::Chance(_, arguments, _) => &**arguments,
            Self::Unary(_, operand) => std::slice::from_ref(operand),
            Self::Binary(_, operands) | Self::Division(operands, _) => &**operands,
            Self::Call(_, arguments, _) => arguments,
            Self::If(parts) => &**parts,
        }
    }
}

impl Unary {
    pub(crate) fn apply(self, operand: Number) -> Number {
        match self {
            Self::Negate => -operand,
            Self::Not => operand.is_zero().into(),
            Self::Floor => operand.floor(),
            Self::Abs => Binary::Max.apply(operand, -operand),
        }
    }
}

impl Binary {
    #[inline]
    pub(crate) fn apply(self, left: Number, right: Number) -> Number {
        let order = || left.compare(right);
        match self {
            Self::Add => left + right,
            Self::Subtract => left - right,
            Self::Multiply => left * right,
            Self::Min if order().is_le() => left,
            Self::Max if order().is_ge() => left,
            Self::Min | Self::Max => right,
            Self::Less => order().is_lt().into(),
            Self::AtMost => order().is_le().into(),
            Self::Greater => order().is_gt().into(),
            Self::AtLeast => order().is_ge().into(),
            Self::Equal => order().is_eq().into(),
            Self::Unequal => order().is_ne().into(),
        }
    }
}
