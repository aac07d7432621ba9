//! The functions that have no value for some arguments.

use super::Number;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Function {
    Mod,
    Pow,
    Sqrt,
}

impl Function {
    /// Returns the value, if there is one. A function of one argument passes `second` over.
    pub(crate) fn apply(self, first: Number, second: Number) -> Option<Number> {
        match self {
            Self::Mod => Some(first - second * first.checked_div(second)?.floor()),
            Self::Pow => power(first, second.to_whole()),
            Self::Sqrt => first.square_root(),
        }
    }

    /// Whether it has a value whenever its last argument is this one.
    pub(super) fn is_total_with(self, last: Number) -> bool {
        match self {
            Self::Mod => !last.is_zero(),
            Self::Pow | Self::Sqrt => last.to_whole() >= 0,
        }
    }
}

/// Squares and multiplies, so that any exponent takes at most 64 steps. Unlike `powi`, it gives the
/// same on every platform.
fn power(base: Number, exponent: i64) -> Option<Number> {
    let mut square = if exponent < 0 { Number::whole(1).checked_div(base)? } else { base };
    let mut result = Number::whole(1);
    let mut bits = exponent.unsigned_abs();
    while bits > 0 {
        if bits & 1 == 1 {
            result = result * square;
        }
        square = square * square;
        bits >>= 1;
    }
    Some(result)
}
