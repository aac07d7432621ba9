//! How many times something is done, where that may have any distribution.

use std::rc::Rc;

use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::spread::{Run, Spread};
use crate::resolve::Modifiers;
use crate::resolve::entry::{Amount, Payout};

/// The units of an entry's amount, or the copies in a stack: a mixture of uniform amounts.
#[derive(Clone)]
pub(super) struct Units {
    /// The amounts rise and do not overlap. There is at least one, and each has its probability.
    runs: Rc<[(Amount, f64)]>,
    mean: f64,
}

impl From<Amount> for Units {
    fn from(amount: Amount) -> Self {
        Self { runs: Rc::new([(amount, 1.0)]), mean: amount.mean() }
    }
}

impl Units {
    pub(super) fn exactly(units: u64) -> Self {
        Amount::exactly(units).into()
    }

    /// Takes sorted amounts that do not overlap, in proportion to their weights. Also returns the sum of
    /// those.
    pub(super) fn of_runs(runs: impl Iterator<Item = (Amount, f64)>) -> Option<(Self, f64)> {
        let runs = Vec::from_iter(runs.filter(|run| run.1 > 0.0));
        let total: f64 = runs.iter().map(|run| run.1).sum();
        let runs = runs.into_iter().map(|(amount, weight)| (amount, weight / total)).collect();
        let units = Some(Self { runs, mean: 0.0 }).filter(|_| total > 0.0)?;
        Some((Self { mean: units.average(Amount::mean), ..units }, total))
    }

    /// Returns the values of `spread`, of which none is below 0. Having no value counts as 0.
    pub(super) fn of_spread(mut spread: Spread, budget: &Budget) -> Result<Self, TooLarge> {
        spread.add(0, 0, spread.no_value);
        let mut runs = spread.joined().runs;
        if runs.windows(2).any(|pair| pair[0].most >= pair[1].least) {
            let single = |(value, probability)| Run { least: value, most: value, probability };
            runs = Spread { runs, no_value: 0.0 }.values(budget)?.into_iter().map(single).collect();
        }
        let amount = |run: Run| Amount { least: run.least as u64, most: run.most as u64 };
        let runs = runs.into_iter().map(|run| (amount(run), run.probability));
        Ok(Self::of_runs(runs).map_or_else(|| Self::exactly(0), |(units, _)| units))
    }

    pub(super) fn runs(&self) -> &[(Amount, f64)] {
        &self.runs
    }

    /// Returns the runs in a form that can be hashed.
    pub(super) fn key(&self) -> Vec<(Amount, u64)> {
        self.runs.iter().map(|&(amount, probability)| (amount, probability.to_bits())).collect()
    }

    pub(super) fn least(&self) -> u64 {
        self.runs[0].0.least
    }

    pub(super) fn most(&self) -> u64 {
        self.runs[self.runs.len() - 1].0.most
    }

    pub(super) fn is_always(&self, units: u64) -> bool {
        self.least() == units && self.most() == units
    }

    pub(super) fn mean(&self) -> f64 {
        self.mean
    }

    /// Returns the mean of a figure that is known for any uniform amount.
    pub(super) fn average(&self, figure: impl Fn(Amount) -> f64) -> f64 {
        let (mut sum, mut total) = (0.0, 0.0);
        for &(amount, probability) in &*self.runs {
            sum += probability * figure(amount);
            total += probability;
        }
        // The division makes what is certain come to exactly 1.
        sum / total
    }

    /// Returns the mean of the units or `cap`, whichever is less.
    pub(super) fn capped_mean(&self, cap: u64) -> f64 {
        self.average(|amount| amount.capped_mean(cap))
    }

    /// Returns the chance of at least one success in this many trials of `chance` each.
    pub(super) fn any_success(&self, chance: f64) -> f64 {
        self.average(|amount| amount.any_success(chance))
    }

    /// Returns the mean of what an entry with this `payout` pays for the units.
    pub(super) fn mean_paid(&self, payout: &Payout, modifiers: Modifiers) -> f64 {
        match payout {
            Payout::Gold => self.average(|amount| amount.mean_gold(modifiers)),
            _ => self.mean,
        }
    }

    /// Returns the probability of just so many `units`.
    pub(super) fn share_of(&self, units: u64) -> f64 {
        let run = self.runs.get(self.runs.partition_point(|(amount, _)| amount.most < units));
        run.filter(|run| run.0.least <= units)
            .map_or(0.0, |(amount, share)| share / amount.values())
    }

    /// Returns the units where they are from `least` to `most`, and the probability of that.
    pub(super) fn within(&self, least: u64, most: u64) -> Option<(Self, f64)> {
        if least <= self.least() && self.most() <= most {
            return Some((self.clone(), 1.0));
        }
        Self::of_runs(self.runs.iter().filter_map(|&(amount, share)| {
            let part = Amount { least: amount.least.max(least), most: amount.most.min(most) };
            (part.least <= part.most).then(|| (part, share * part.values() / amount.values()))
        }))
    }

    /// Returns the units, with any that are more than `cap` counted as that.
    pub(super) fn capped(&self, cap: u64) -> Self {
        let Some((_, share)) = cap.checked_add(1).and_then(|over| self.within(over, u64::MAX))
        else {
            return self.clone();
        };
        let under = cap.checked_sub(1).and_then(|most| self.within(0, most));
        let under = under
            .iter()
            .flat_map(|(units, all)| units.runs.iter().map(move |it| (it.0, it.1 * all)));
        let at_cap = (Amount::exactly(cap), share + self.share_of(cap));
        Self::of_runs(under.chain([at_cap])).map_or_else(|| self.clone(), |(units, _)| units)
    }

    /// Parts the units into each value below `limit` and all the others, each with its probability.
    pub(super) fn told_apart_below(
        &self,
        limit: u64,
        budget: &Budget,
    ) -> Result<Vec<(Self, f64)>, TooLarge> {
        let values = self.least()..limit.min(self.most().saturating_add(1));
        budget.spend(Work::Visit, values.size_hint().1.ok_or(TooLarge)?)?;
        let single = values.map(|units| (Self::exactly(units), self.share_of(units)));
        Ok(single.filter(|it| it.1 > 0.0).chain(self.within(limit, u64::MAX)).collect())
    }
}
