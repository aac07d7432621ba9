//! Weights, which may have fractions or be formulas.

use crate::formula::{Compiled, DivisionByZero};
use crate::rng::sample::by_weight;
use crate::rng::{RandomSource, Weighted};

/// No sum of weights up to this can overflow.
const HEAVIEST: f64 = 1e100;

#[derive(Clone)]
pub(crate) enum Weight {
    Fixed(f64),
    Formula(Box<Compiled<f64>>),
}

impl Weight {
    pub(super) const ZERO: Self = Self::Fixed(0.0);

    pub(super) fn fixed(number: f64) -> Self {
        Self::Fixed(Self::bounded(number))
    }

    #[inline]
    pub(super) fn bounded(number: f64) -> f64 {
        number.clamp(0.0, HEAVIEST)
    }

    #[inline]
    pub(crate) fn value(&self, values: &[i64]) -> Result<f64, DivisionByZero> {
        match self {
            Self::Fixed(weight) => Ok(*weight),
            Self::Formula(formula) => formula.value(values).map(Self::bounded),
        }
    }

    /// Whether the weight is 0 whatever the variables hold.
    pub(crate) fn is_zero(&self) -> bool {
        matches!(self, Self::Fixed(0.0))
    }

    pub(crate) fn formula(&self) -> Option<&Compiled<f64>> {
        match self {
            Self::Fixed(_) => None,
            Self::Formula(formula) => Some(formula),
        }
    }
}

/// Weights among which one is picked.
#[derive(Clone)]
pub(crate) struct Weights {
    pub(crate) each: Box<[Weight]>,
    /// An alias table of the weights, if all of them are fixed and some are above 0.
    pub(super) picker: Option<Weighted>,
}

impl Weights {
    pub(super) fn new(each: Vec<Weight>) -> Self {
        let fixed = |weight: &Weight| if let Weight::Fixed(it) = weight { Some(*it) } else { None };
        let fixed: Option<Vec<f64>> = each.iter().map(fixed).collect();
        Self { picker: fixed.and_then(|it| Weighted::of_fractions(&it)), each: each.into() }
    }

    /// What each weight comes to. A formula that divides by zero gives 0.
    pub(crate) fn values<'a>(
        &'a self,
        values: &'a [i64],
    ) -> impl Iterator<Item = f64> + Clone + 'a {
        self.each.iter().map(|weight| weight.value(values).unwrap_or(0.0))
    }

    /// Picks a position by its weight, unless all weights are 0.
    #[inline]
    pub(super) fn pick<R: RandomSource + ?Sized>(
        &self,
        values: &[i64],
        rng: &mut R,
    ) -> Option<usize> {
        match &self.picker {
            Some(picker) => Some(picker.pick(rng)),
            None => by_weight(rng, self.values(values)),
        }
    }
}
