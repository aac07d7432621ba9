//! Sums over a uniform amount, in closed form, since it can have billions of values.

use crate::resolve::Modifiers;
use crate::resolve::entry::Amount;

impl Amount {
    /// Returns how many values the amount has.
    pub(super) fn values(self) -> f64 {
        (self.most - self.least + 1) as f64
    }

    pub(super) fn mean(self) -> f64 {
        (self.least + self.most) as f64 / 2.0
    }

    /// Returns the mean of the amount or `cap`, whichever is less.
    pub(super) fn capped_mean(self, cap: u64) -> f64 {
        if cap <= self.least {
            return cap as f64;
        }
        let under = Self { most: self.most.min(cap), ..self };
        (under.mean() * under.values() + cap as f64 * (self.most - under.most) as f64)
            / self.values()
    }

    /// Returns the chance of at least one success in this many trials of `chance` each.
    pub(super) fn any_success(self, chance: f64) -> f64 {
        if chance <= 0.0 || chance >= 1.0 {
            return chance.clamp(0.0, 1.0) * self.share_where(|amount| amount > 0);
        }
        // The mean of (1 - chance)^n is a geometric series.
        let log_miss = (-chance).ln_1p();
        let series = -(log_miss * self.values()).exp_m1() / chance;
        (1.0 - (log_miss * self.least as f64).exp() * series / self.values()).max(0.0)
    }

    /// Returns the share of the values that pass a test which, once passed, all larger ones pass.
    pub(super) fn share_where(self, holds: impl Fn(u64) -> bool) -> f64 {
        (self.most + 1 - self.first_where(holds)) as f64 / self.values()
    }

    /// Finds the first value that passes such a test, or else returns one past the greatest.
    pub(super) fn first_where(self, holds: impl Fn(u64) -> bool) -> u64 {
        let mut low = self.least;
        let mut high = self.most + 1;
        while low < high {
            let middle = low.midpoint(high);
            if holds(middle) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        low
    }

    /// Returns the mean of this much gold, after the bonuses and their rounding.
    pub(super) fn mean_gold(self, modifiers: Modifiers) -> f64 {
        // Rounding a percentage repeats every 100 values, so each residue is an arithmetic series.
        let first = self.first_where(|drawn| modifiers.gold(drawn) > 0);
        let series = (first..=self.most).take(100).map(|start| {
            let steps = (self.most - start) / 100;
            let ends = modifiers.gold(start) as f64 + modifiers.gold(start + 100 * steps) as f64;
            ends / 2.0 * (steps + 1) as f64
        });
        series.fold(0.0, |sum, part| sum + part) / self.values()
    }

    /// Returns the narrowest amount that has the values of this one, and those of `other` if any.
    pub(super) fn widened_by(self, other: Option<Self>) -> Self {
        let other = other.unwrap_or(self);
        Self { least: self.least.min(other.least), most: self.most.max(other.most) }
    }
}
