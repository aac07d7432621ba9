//! What `item.NAME` and `owner.NAME` read.
//!
//! Each such name has a slot, after those of the variables. A roll writes the fact there before it
//! works out a formula, so formulas know nothing of items. The slot holds a float with its bits
//! inverted, which leaves 0 to mean that there is no such item.

use std::ops::Range;

use super::{DivisionByZero, Number};

/// The item that a fact is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Whose {
    Item,
    Owner,
}

/// One `item.NAME` or `owner.NAME` in a formula.
#[derive(Clone, Debug)]
pub(crate) struct FactUse {
    pub(crate) whose: Whose,
    /// The name is as it was written.
    pub(crate) name: Box<str>,
    pub(crate) slot: usize,
    /// The bytes of both words in the formula.
    pub(crate) span: Range<usize>,
}

impl Whose {
    pub(super) fn named(word: &str) -> Option<Self> {
        [Self::Item, Self::Owner].into_iter().find(|whose| whose.as_str() == word)
    }

    pub(crate) fn as_str(self) -> &'static str {
        match self {
            Self::Item => "item",
            Self::Owner => "owner",
        }
    }
}

impl FactUse {
    /// Returns what a slot holds for a fact of this value.
    #[inline]
    pub(crate) fn encode(value: f64) -> i64 {
        !value.to_bits() as i64
    }

    #[inline]
    pub(crate) fn value(&self, values: &[i64]) -> Result<Number, DivisionByZero> {
        match values.get(self.slot) {
            None | Some(0) => Err(DivisionByZero),
            Some(&held) => Ok(Number::decimal(f64::from_bits(!held as u64))),
        }
    }
}
