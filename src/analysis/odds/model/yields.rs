//! What comes of one pick, once its makeup has been drawn.

use super::conditions::{Bits, Sample};
use crate::analysis::odds::units::Units;
use crate::filter::{Label, RolledNumber};
use crate::resolve::makeup::Spelling;
use crate::resolve::pool::Prize;

/// All that one pick of a prize can become.
#[derive(Clone, Default)]
pub(crate) struct Yield {
    pub(crate) made: Vec<Made>,
    /// The probability that nothing comes, by a stack of 0 or a division by zero.
    pub(crate) lost: f64,
}

/// One thing that a pick can become, as far as a question tells them apart.
#[derive(Clone)]
pub(crate) struct Made {
    pub(crate) variant: Option<Spelling>,
    pub(crate) numbers: Vec<RolledNumber>,
    /// The conditions that its parts meet.
    pub(crate) found: Bits,
    /// There is at least one copy.
    pub(crate) copies: Units,
    pub(crate) probability: f64,
}

impl Yield {
    /// Returns the yield of one copy of this variant, and nothing else.
    pub(crate) fn plain(variant: Option<Label>) -> Self {
        let variant = variant.map(|written| Spelling { written, key: written });
        Self { made: vec![Made::new(variant, Units::exactly(1), 1.0)], lost: 0.0 }
    }

    /// Returns the probability that anything comes.
    pub(crate) fn arrives(&self) -> f64 {
        if self.lost == 0.0 { 1.0 } else { self.made.iter().map(|made| made.probability).sum() }
    }

    /// Returns the mean of the copies, each at its `price`. That is exactly the price where all is alike.
    pub(crate) fn mean_at(&self, price: impl Fn(&Made) -> f64) -> f64 {
        let of = |made: &Made| made.copies.mean() * price(made);
        let Some(first) = self.made.first().map(of) else { return 0.0 };
        if self.made.iter().all(|made| of(made) == first) {
            return first * self.arrives();
        }
        self.made.iter().map(|made| made.probability * of(made)).sum()
    }

    pub(crate) fn mean_copies(&self) -> f64 {
        self.mean_at(|_| 1.0)
    }

    pub(crate) fn most_copies(&self) -> u64 {
        self.made.iter().map(|made| made.copies.most()).max().unwrap_or(0)
    }

    /// Makes the probabilities add up to 1, and returns what they added up to.
    pub(crate) fn normalize(&mut self) -> f64 {
        let total = self.made.iter().fold(self.lost, |sum, made| sum + made.probability);
        self.made.iter_mut().for_each(|made| made.probability /= total);
        self.lost /= total;
        total
    }
}

impl Made {
    pub(crate) fn new(variant: Option<Spelling>, copies: Units, probability: f64) -> Self {
        Self { variant, numbers: Vec::new(), found: 0, copies, probability }
    }

    pub(crate) fn sample(&self, prize: Prize) -> Sample<'_> {
        let variant = self.variant.map(|it| it.written);
        Sample { prize, variant, numbers: &self.numbers, found: self.found }
    }
}
