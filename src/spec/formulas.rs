//! An entry's numbers, where a plain number cannot say them.
//!
//! Each of these keys has a field for a plain number, and another for a formula. Whatever sets one
//! of the two clears the other, and a formula that is only such a number goes in the plain field.

use super::RewardSpec;
use crate::formula::Formula;

/// The formulas of a [`RewardSpec`]. Each wins over the entry's field of the same name.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Formulas {
    /// The chance that the entry pays, which is kept within 0 and 1.
    pub probability: Option<Formula>,
    /// The least amount, which is rounded down.
    pub count: Option<Formula>,
    /// The most that is added to it, which is rounded down.
    pub add_max_count: Option<Formula>,
    /// The entry's weight in a `oneOf`. A weight with a fraction stands here too.
    pub weight: Option<Formula>,
}

impl RewardSpec {
    /// Sets the chance that the entry pays to a formula, such as `1% + 2% * luck`.
    #[must_use]
    pub fn probability_formula(mut self, formula: impl Into<Formula>) -> Self {
        self.set_probability(formula.into());
        self
    }

    /// Sets the least amount to a formula.
    #[must_use]
    pub fn count_formula(mut self, formula: impl Into<Formula>) -> Self {
        self.set_count(formula.into());
        self
    }

    /// Sets the most that is added to the count to a formula.
    #[must_use]
    pub fn add_max_count_formula(mut self, formula: impl Into<Formula>) -> Self {
        self.set_add_max_count(formula.into());
        self
    }

    /// Sets the entry's weight within a `oneOf` to a formula, or to a number with a fraction.
    #[must_use]
    pub fn weight_formula(mut self, formula: impl Into<Formula>) -> Self {
        self.set_weight(formula.into());
        self
    }

    pub(super) fn given_probability(&self) -> Option<Formula> {
        self.formulas.probability.clone().or(self.probability.map(Formula::from))
    }

    pub(super) fn set_probability(&mut self, formula: Formula) {
        self.probability = formula.as_number();
        self.formulas.probability = self.probability.is_none().then_some(formula);
    }

    pub(super) fn given_count(&self) -> Option<Formula> {
        self.formulas.count.clone().or(self.count.map(Formula::from))
    }

    pub(super) fn set_count(&mut self, formula: Formula) {
        self.count = whole(&formula);
        self.formulas.count = self.count.is_none().then_some(formula);
    }

    pub(super) fn given_add_max_count(&self) -> Option<Formula> {
        let plain = Some(self.add_max_count).filter(|&most| most > 0);
        self.formulas.add_max_count.clone().or(plain.map(Formula::from))
    }

    pub(super) fn set_add_max_count(&mut self, formula: Formula) {
        let plain = whole(&formula);
        self.add_max_count = plain.unwrap_or(0);
        self.formulas.add_max_count = plain.is_none().then_some(formula);
    }

    pub(crate) fn given_weight(&self) -> Option<Formula> {
        self.formulas.weight.clone().or(self.weight.map(Formula::from))
    }

    pub(super) fn set_weight(&mut self, formula: Formula) {
        self.weight = whole(&formula);
        self.formulas.weight = self.weight.is_none().then_some(formula);
    }
}

fn whole(formula: &Formula) -> Option<u32> {
    let number = formula.as_number()?;
    Some(number as u32).filter(|&whole| f64::from(whole) == number)
}
