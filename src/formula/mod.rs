//! Variables, and the formulas that read them.
//!
//! A [`Formula`] is a user's text. It is parsed into a tree of bounded size with no loops, whose
//! variables are slots of a list, and worked out in exact fractions. The only thing that can go
//! wrong then is a division by zero, or the root of a negative number.

mod chance;
mod compiled;
mod expression;
mod fact;
mod function;
mod number;
mod parse;
mod variables;

use std::fmt;
use std::ops::{Range, RangeInclusive};
use std::sync::Arc;

pub(crate) use chance::{ChanceTerm, Lottery};
pub(crate) use compiled::{Compiled, FromNumber, TableBudget};
pub(crate) use expression::{Binary, DivisionByZero, Expression, Unary};
pub(crate) use fact::{FactUse, Whose};
pub(crate) use function::Function;
pub(crate) use number::Number;
use parse::Names;
pub(crate) use parse::{FUNCTIONS, Fault, is_variable_name};
pub(crate) use variables::Declared;
pub use variables::Variable;

use crate::diagnostic::{Code, Diagnostic};
use crate::text::Escaped;

/// Text that stands for a number, such as `0.6% + 6% * max(0, misses - 72)`. Strings, numbers and
/// ranges such as `3..=8` convert to it, and compiling its entry says if it is broken.
///
/// | A formula has | |
/// |---|---|
/// | Numbers, [variables](Variable), constants and brackets | `0.006`, `5%`, `luck` |
/// | Arithmetic, in the usual order | `+ - * /`, and `-x` |
/// | Comparisons, which give 1 or 0 | `< <= > >= == !=` |
/// | Logic, where all but 0 is true | `not`, `and`, `or` |
/// | Functions | `min`, `max`, `floor`, `ceil`, `round`, `abs`, `sqrt`, `mod(a, b)`, `pow(x, n)`, `clamp(x, low, high)`, `if(test, then, else)` |
/// | Chance terms, in `count`, `stack`, `with`, `let` and `set` | `uniform(a, b)`, `binomial(n, p)`, `2d6` |
/// | Facts about the picked item, and about the item that a part belongs to | `item.level`, `owner.rare` |
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Formula(Arc<str>);

impl Formula {
    /// The text, as it was written.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The number, if the text is nothing but one.
    pub fn as_number(&self) -> Option<f64> {
        self.0.trim().parse().ok().filter(|number: &f64| number.is_finite())
    }

    /// The number, if the text is nothing but a whole one that an amount can be.
    pub(crate) fn as_whole(&self) -> Option<u32> {
        let number = self.as_number()?;
        Some(number as u32).filter(|&whole| f64::from(whole) == number)
    }

    /// Fails if the text is no formula, whatever variables there are.
    pub(crate) fn check_syntax(&self) -> Result<(), Fault> {
        let names = Names { plain: &|_| Ok(Expression::Variable(0)), fact: &|_, _| 0 };
        parse::parse(&self.0, names).map(drop)
    }

    /// Returns the formula of a range, whose ends have passed their [`check_syntax`](Self::check_syntax).
    pub(crate) fn range(least: &Self, most: &Self) -> Self {
        format!("uniform({}, {})", least.0, most.0).into()
    }

    /// Says what goes wrong at the bytes of a failing division, as in `divides by zero`.
    pub(crate) fn fault_at(&self, span: &Range<usize>) -> &'static str {
        if self.0.get(span.clone()) == Some("sqrt") {
            "takes the root of a negative number"
        } else {
            "divides by zero"
        }
    }

    /// Returns the value of a constant that is written so.
    pub(crate) fn constant_value(&self) -> Result<Number, Diagnostic> {
        let refusal = |name: &str| {
            Err(Diagnostic::error(Code::Formula, format!("a constant cannot read `{name}`")))
        };
        let names = Names { plain: &refusal, fact: &|_, _| 0 };
        let expression = parse::parse(&self.0, names).map_err(|fault| fault.finding)?;
        if !expression.is_constant() {
            let message = "a constant cannot be drawn, or read an item";
            return Err(Diagnostic::error(Code::Formula, message));
        }
        expression.value(&[]).map_err(|DivisionByZero| {
            Diagnostic::error(Code::Formula, "this constant has no value")
        })
    }

    /// As [`compile_drawn`](Self::compile_drawn), and fails if it has a chance term.
    pub(crate) fn compile<T: FromNumber>(
        &self,
        declared: &Declared,
        budget: &mut TableBudget,
    ) -> Result<Compiled<T>, Fault> {
        let compiled = self.compile_drawn(declared, budget)?;
        let Some(span) = compiled.expression.chance_term() else { return Ok(compiled) };
        let message = "a chance term can stand only in `count`, `stack`, `with`, `let` and `set`";
        let finding = Diagnostic::error(Code::Formula, message)
            .with_help("draw it into a variable with the `let` of a `group` around this entry");
        Err(Fault { finding, span })
    }

    /// Fails if it is broken, reads a variable that is not declared, or always divides by zero.
    pub(crate) fn compile_drawn<T: FromNumber>(
        &self,
        declared: &Declared,
        budget: &mut TableBudget,
    ) -> Result<Compiled<T>, Fault> {
        let names = Names {
            plain: &|name| declared.meaning(name),
            fact: &|whose, name| declared.fact_slot(whose, name),
        };
        let expression = parse::parse(&self.0, names)?;
        if expression.is_constant()
            && let Err(DivisionByZero) = expression.value(&[])
        {
            let span = expression.failing_division(&[]).unwrap_or_default();
            let finding =
                Diagnostic::error(Code::Formula, format!("this formula {}", self.fault_at(&span)));
            return Err(Fault { finding, span });
        }
        Ok(Compiled::new(self.clone(), expression, declared, budget))
    }
}

impl From<&str> for Formula {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Formula {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

macro_rules! from_numbers {
    ($($type:ty)*) => {$(
        impl From<$type> for Formula {
            fn from(number: $type) -> Self {
                number.to_string().into()
            }
        }
    )*};
}
from_numbers!(i32 u32 i64 f32 f64);

/// `3..=8` is `uniform(3, 8)`.
impl<T: Into<i64> + Copy> From<RangeInclusive<T>> for Formula {
    fn from(range: RangeInclusive<T>) -> Self {
        let [least, most] = [*range.start(), *range.end()].map(|end| Self::from(end.into()));
        Self::range(&least, &most)
    }
}

impl fmt::Display for Formula {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(&self.0).fmt(f)
    }
}
