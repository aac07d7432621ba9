//! The probability of each value of a formula that has chance terms.
//!
//! Each written term is drawn on its own, so the operands of any operation are independent, and the
//! spread of a formula follows from those of its operands. Values that are as likely as each other
//! and lie in a row are kept as one run, so that `uniform(1, 1000000000) + 5` takes one step.

use rustc_hash::FxHashMap;

use super::budget::{Budget, TooLarge, Work};
use crate::formula::{Binary, Expression, Lottery, Number};
use crate::rng::counts::binomial_weights;
use crate::sort;

/// The bytes that a value takes in a map that has room to grow, and then in a list.
const BYTES_OF_A_VALUE: usize = 128;

/// Up to so many tries, every count of a binomial is listed.
const FEW_TRIES: u64 = 1000;

/// The whole numbers that something can come to.
#[derive(Clone, Default)]
pub(super) struct Spread {
    /// The runs may overlap.
    pub(super) runs: Vec<Run>,
    /// The probability of a division by zero.
    pub(super) no_value: f64,
}

/// The numbers from `least` to `most`, which share the probability evenly.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub(super) least: i64,
    pub(super) most: i64,
    pub(super) probability: f64,
}

impl Run {
    /// Returns the probability of those of its numbers that are from `least` to `most`.
    pub(super) fn share_within(self, least: i64, most: i64) -> f64 {
        let (least, most) = (self.least.max(least), self.most.min(most));
        if least > most { 0.0 } else { self.each() * (most.abs_diff(least) as f64 + 1.0) }
    }

    fn each(self) -> f64 {
        self.probability / (self.most.abs_diff(self.least) as f64 + 1.0)
    }
}

impl Spread {
    /// Returns the spread of `formula`, rounded down.
    pub(super) fn of(
        formula: &Expression,
        values: &[i64],
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let Exact { mut whole, fractions } = Exact::of(formula, values, budget)?;
        for (number, probability) in fractions {
            whole.add(number.to_whole(), number.to_whole(), probability);
        }
        Ok(whole.joined())
    }

    pub(super) fn even(least: i64, most: i64) -> Self {
        Self { runs: vec![Run { least, most, probability: 1.0 }], no_value: 0.0 }
    }

    pub(super) fn add(&mut self, least: i64, most: i64, probability: f64) {
        if probability > 0.0 {
            self.runs.push(Run { least, most, probability });
        }
    }

    /// Moves the values that are outside these ends to the nearer of them.
    pub(super) fn clamped(&self, least: i64, most: i64) -> Self {
        let mut clamped = Self { runs: Vec::new(), no_value: self.no_value };
        for &run in &self.runs {
            if (least..=most).contains(&run.least) && (least..=most).contains(&run.most) {
                clamped.runs.push(run);
                continue;
            }
            clamped.add(least, least, run.share_within(i64::MIN, least - 1));
            clamped.add(run.least.max(least), run.most.min(most), run.share_within(least, most));
            clamped.add(most, most, run.share_within(most + 1, i64::MAX));
        }
        clamped.joined()
    }

    /// Lists each value once, from the least, with its probability.
    pub(super) fn values(&self, budget: &Budget) -> Result<Vec<(i64, f64)>, TooLarge> {
        let lengths = self.runs.iter().map(|run| run.most.abs_diff(run.least).saturating_add(1));
        pay_for(lengths.fold(0, u64::saturating_add), budget)?;
        let mut single = Self::default();
        for run in &self.runs {
            (run.least..=run.most).for_each(|value| single.add(value, value, run.each()));
        }
        Ok(single.joined().runs.iter().map(|run| (run.least, run.probability)).collect())
    }

    /// Returns the spread of an `operation` on this and on an independent `other`.
    pub(super) fn combined(
        &self,
        other: &Self,
        operation: fn(i64, i64) -> i64,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let exact = |whole: &Self| Exact { whole: whole.clone(), fractions: Vec::new() };
        let on_numbers = |left: Number, right: Number| {
            Some(Number::whole(operation(left.to_whole(), right.to_whole())))
        };
        Ok(exact(self).combined(&exact(other), &on_numbers, budget)?.whole)
    }

    /// Sorts the runs, and joins those that have the same ends.
    pub(super) fn joined(mut self) -> Self {
        sort::by(&mut self.runs, |a, b| (a.least, a.most).cmp(&(b.least, b.most)));
        self.runs.dedup_by(|next, kept| {
            let is_same = (next.least, next.most) == (kept.least, kept.most);
            kept.probability += if is_same { next.probability } else { 0.0 };
            is_same
        });
        self
    }

    fn of_lottery(lottery: Lottery, budget: &Budget) -> Result<Self, TooLarge> {
        let (least, most) = lottery.ends();
        let (first, weights) = match lottery {
            Lottery::Binomial { tries, chance } if least < most => {
                // The draw leaves out the same far tails of a large binomial.
                let least_weight = if tries <= FEW_TRIES { 1e-300 } else { 1e-20 };
                let deviation = (tries as f64 * chance * (1.0 - chance)).sqrt();
                pay_for(tries.min(FEW_TRIES + 20 * deviation as u64), budget)?;
                let (fewest, weights) = binomial_weights(tries, chance, least_weight);
                (fewest as i64, weights.collect())
            }
            Lottery::Dice { count, sides } if count > 1 && sides > 1 => {
                (least, dice_weights(count, sides, budget)?)
            }
            _ => return Ok(Self::even(least, most)),
        };
        let total: f64 = weights.iter().sum();
        let mut spread = Self::default();
        (first..).zip(weights).for_each(|(value, weight)| spread.add(value, value, weight / total));
        Ok(spread)
    }
}

/// Returns the probability of each sum of the dice, from the least.
fn dice_weights(count: u64, sides: u64, budget: &Budget) -> Result<Vec<f64>, TooLarge> {
    let sums = count.saturating_mul(sides);
    pay_for(sums, budget)?;
    budget.spend(Work::Transition, sums.saturating_mul(count).try_into().or(Err(TooLarge))?)?;
    let sides = sides as usize;
    let mut weights = vec![1.0];
    for _ in 0..count {
        // A sliding sum loses no digits while it rises, and the upper half mirrors the lower.
        let length = weights.len() + sides - 1;
        let mut next = vec![0.0; length];
        let mut window = 0.0;
        for sum in 0..length.div_ceil(2) {
            window += weights.get(sum).unwrap_or(&0.0);
            window -= sum.checked_sub(sides).map_or(0.0, |gone| weights[gone]);
            next[sum] = window / sides as f64;
            next[length - 1 - sum] = next[sum];
        }
        weights = next;
    }
    Ok(weights)
}

fn pay_for(values: u64, budget: &Budget) -> Result<(), TooLarge> {
    let values = values.try_into().or(Err(TooLarge))?;
    budget.check_room(values, BYTES_OF_A_VALUE)?;
    budget.spend(Work::Figure, values)
}

/// The values of a part of a formula, before they are rounded.
#[derive(Default)]
struct Exact {
    whole: Spread,
    fractions: Vec<(Number, f64)>,
}

/// Gives the result for two operands, unless it divides by zero.
type Operation<'a> = &'a dyn Fn(Number, Number) -> Option<Number>;

impl Exact {
    fn of(formula: &Expression, values: &[i64], budget: &Budget) -> Result<Self, TooLarge> {
        let of = |operand| Self::of(operand, values, budget);
        match formula {
            _ if formula.chance_term().is_none() => Ok(Self::certain(formula.value(values).ok())),
            Expression::Chance(term, arguments, _) => {
                let (first, second) = (of(&arguments[0])?, of(&arguments[1])?);
                let mut all = Self::failing_with(&first, &second);
                first.for_each_pair(&second, budget, &mut |first, second, share| {
                    let whole = Spread::of_lottery(term.with(first, second), budget)?;
                    all.mix_in(Self { whole, fractions: Vec::new() }, share);
                    budget.check_room(all.whole.runs.len(), BYTES_OF_A_VALUE)
                })?;
                Ok(all)
            }
            Expression::Unary(operator, operand) => {
                let unused = Self::certain(Some(Number::whole(0)));
                of(operand)?.combined(&unused, &|it, _| Some(operator.apply(it)), budget)
            }
            Expression::Binary(operator, operands) => {
                let (left, right) = (of(&operands[0])?, of(&operands[1])?);
                if matches!(operator, Binary::Add | Binary::Subtract)
                    && let Some(sum) = left.moved(*operator, &right, budget)?
                {
                    return Ok(sum);
                }
                left.combined(&right, &|left, right| Some(operator.apply(left, right)), budget)
            }
            Expression::Division(operands, _) => {
                of(&operands[0])?.combined(&of(&operands[1])?, &Number::checked_div, budget)
            }
            Expression::Call(function, arguments, _) => {
                let second = arguments.get(1).map(of).transpose()?;
                let second = second.unwrap_or(Self::certain(Some(Number::whole(0))));
                of(&arguments[0])?.combined(&second, &|a, b| function.apply(a, b), budget)
            }
            Expression::If(parts) => {
                let test = of(&parts[0])?;
                let mut all = Self::default();
                all.whole.no_value = test.whole.no_value;
                for (branch, share) in parts[1..].iter().zip(test.shares_true_and_false()) {
                    if share > 0.0 {
                        all.mix_in(of(branch)?, share);
                    }
                }
                Ok(all)
            }
            Expression::Number(_) | Expression::Variable(_) | Expression::Fact(_) => {
                Ok(Self::certain(formula.value(values).ok()))
            }
        }
    }

    fn certain(value: Option<Number>) -> Self {
        let mut only = Self::default();
        only.add(value, 1.0);
        only
    }

    /// Returns no values yet, and the probability that one of two operands has none.
    fn failing_with(left: &Self, right: &Self) -> Self {
        let (left, right) = (left.whole.no_value, right.whole.no_value);
        let whole = Spread { runs: Vec::new(), no_value: left + right * (1.0 - left) };
        Self { whole, fractions: Vec::new() }
    }

    fn add(&mut self, value: Option<Number>, probability: f64) {
        match value {
            None => self.whole.no_value += probability,
            Some(Number::Fraction { numerator, denominator: 1 }) => {
                self.whole.add(numerator, numerator, probability);
            }
            Some(number) => self.fractions.push((number, probability)),
        }
    }

    fn mix_in(&mut self, option: Self, share: f64) {
        self.whole.no_value += option.whole.no_value * share;
        for Run { least, most, probability } in option.whole.runs {
            self.whole.add(least, most, probability * share);
        }
        self.fractions.extend(option.fractions.into_iter().map(|(it, own)| (it, own * share)));
    }

    fn shares_true_and_false(&self) -> [f64; 2] {
        let mut shares = [0.0; 2];
        for run in &self.whole.runs {
            shares[0] += run.share_within(i64::MIN, -1) + run.share_within(1, i64::MAX);
            shares[1] += run.share_within(0, 0);
        }
        self.fractions.iter().for_each(|(it, share)| shares[usize::from(it.is_zero())] += share);
        shares
    }

    fn numbers(&self, budget: &Budget) -> Result<Vec<(Number, f64)>, TooLarge> {
        let whole = self.whole.values(budget)?.into_iter();
        let whole = whole.map(|(value, probability)| (Number::whole(value), probability));
        Ok(whole.chain(self.fractions.iter().copied()).collect())
    }

    fn for_each_pair(
        &self,
        other: &Self,
        budget: &Budget,
        visit: &mut dyn FnMut(Number, Number, f64) -> Result<(), TooLarge>,
    ) -> Result<(), TooLarge> {
        let (lefts, rights) = (self.numbers(budget)?, other.numbers(budget)?);
        budget.spend(Work::Figure, lefts.len().saturating_mul(rights.len()))?;
        for &(left, its_share) in &lefts {
            for &(right, share) in &rights {
                visit(left, right, its_share * share)?;
            }
        }
        Ok(())
    }

    fn combined(
        &self,
        other: &Self,
        operation: Operation<'_>,
        budget: &Budget,
    ) -> Result<Self, TooLarge> {
        let mut results = FxHashMap::<_, (Option<Number>, f64)>::default();
        self.for_each_pair(other, budget, &mut |left, right, probability| {
            let result = operation(left, right);
            let key = result.map(|number| match number {
                Number::Fraction { numerator, denominator } => (numerator, denominator),
                Number::Float(float) => (float.to_bits() as i64, 0),
            });
            results.entry(key).or_insert((result, 0.0)).1 += probability;
            budget.check_room(results.len(), BYTES_OF_A_VALUE)
        })?;
        let mut all = Self::failing_with(self, other);
        results.into_values().for_each(|(result, probability)| all.add(result, probability));
        all.whole = all.whole.joined();
        Ok(all)
    }

    /// Adds or subtracts one whole number and a spread of such, whose runs then only move.
    fn moved(
        &self,
        operator: Binary,
        right: &Self,
        budget: &Budget,
    ) -> Result<Option<Self>, TooLarge> {
        let is_small = |run: &Run| run.least > i64::MIN / 2 && run.most < i64::MAX / 2;
        let is_whole = |it: &Self| it.fractions.is_empty() && it.whole.runs.iter().all(is_small);
        let is_one = |it: &Self| matches!(it.whole.runs[..], [run] if run.least == run.most);
        if !(is_whole(self) && is_whole(right) && (is_one(self) || is_one(right))) {
            return Ok(None);
        }
        budget.spend(Work::Figure, self.whole.runs.len() + right.whole.runs.len())?;
        let mut all = Self::failing_with(self, right);
        for left in &self.whole.runs {
            for right in &right.whole.runs {
                let (least, most) = match operator {
                    Binary::Add => (left.least + right.least, left.most + right.most),
                    _ => (left.least - right.most, left.most - right.least),
                };
                all.whole.add(least, most, left.probability * right.probability);
            }
        }
        Ok(Some(all))
    }
}
