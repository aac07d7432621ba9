//! What an entry means in a context.
//!
//! A compiled entry still leaves things to the moment: whether its `when` holds, what its formulas
//! come to, how far the difficulty scales its amount, which entries of a `oneOf` are in the running,
//! and what it draws from. Each of these is worked out here and nowhere else. The roll draws from
//! the answers, the odds sum over them, and compiling bounds a roll's cost by them, so the three
//! cannot differ.

mod pool;

pub(super) use pool::PlainPool;
pub(crate) use pool::{NoPool, OpenPool, OpenRun, PoolSpace, WeightedRun};

use super::amount::Amount;
use super::entry::{Chance, Choice, Entry};
use super::extras::{AmountFormulas, Assignment};
use super::{Context, Difficulty, Modifiers};
use crate::formula::{Compiled, DivisionByZero};
use crate::limits;
use crate::rng::RandomSource;
use crate::spec::Pity;

/// All that an entry's terms depend on.
#[derive(Clone, Copy)]
pub(crate) struct Moment<'a> {
    pub(crate) context: &'a Context<'a>,
    /// The value of each of the resolver's variables, within its bounds.
    pub(crate) values: &'a [i64],
}

/// How likely an entry is to pay, and how much it pays then.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub(crate) chance: Chance,
    /// The rule that makes the entry pay after a run of misses, whatever the chance.
    pub(crate) pity: Option<&'a Pity>,
    /// The amount has the player's bonus to deck cards, and no bonus to gold yet. It says nothing of
    /// an entry with a [late amount](Entry::late_amount).
    pub(crate) amount: Amount,
    /// Whether a formula came to more than one roll can give.
    pub(crate) is_cut: bool,
}

/// Why an entry is not rolled at all. Its pity counter and its `set` are left alone.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum PassedOver {
    /// The entry's `when` does not hold.
    NotNow,
    DivisionByZero,
}

impl From<DivisionByZero> for PassedOver {
    fn from(_: DivisionByZero) -> Self {
        Self::DivisionByZero
    }
}

impl Entry {
    #[inline(always)]
    pub(crate) fn terms(&self, moment: Moment<'_>) -> Result<Terms<'_>, PassedOver> {
        if !self.is_allowed(moment.context) {
            return Err(PassedOver::NotNow);
        }
        self.terms_if_allowed(moment)
    }

    /// Whether the difficulty and the flags are as the entry's `when` asks.
    #[inline]
    pub(crate) fn is_allowed(&self, context: &Context<'_>) -> bool {
        let when = self.extras.as_ref().and_then(|extras| extras.when.as_ref());
        when.is_none_or(|when| context.satisfies(when))
    }

    /// Whether the `if` of the entry's `when` holds.
    #[inline(always)]
    pub(crate) fn holds_for(&self, values: &[i64]) -> Result<bool, DivisionByZero> {
        let condition = self.extras.as_ref().and_then(|extras| extras.condition.as_ref());
        condition.map_or(Ok(true), |condition| condition.value(values))
    }

    /// The entry's [`terms`](Self::terms) at a time when it [is allowed](Self::is_allowed).
    #[inline(always)]
    pub(crate) fn terms_if_allowed(&self, moment: Moment<'_>) -> Result<Terms<'_>, PassedOver> {
        let mut terms = self.plain_terms(moment.context);
        let Some(extras) = &self.extras else { return Ok(terms) };
        if !self.holds_for(moment.values)? {
            return Err(PassedOver::NotNow);
        }
        terms.pity = extras.pity.as_ref();
        if let Some(chance) = &extras.chance {
            terms.chance = chance.value(moment.values)?;
        }
        // A probability may guard a division, as in `"probability": "x > 0", "count": "10 / x"`.
        if (terms.chance.is_never() && terms.pity.is_none()) || extras.has_late_amount {
            return Ok(terms);
        }
        if let Some(formulas) = &extras.amount {
            (terms.amount, terms.is_cut) = self.amount_by(formulas, moment)?;
        }
        for expression in &extras.divisions {
            expression.value(moment.values)?;
        }
        Ok(terms)
    }

    /// The terms of an entry with no extras.
    #[inline(always)]
    pub(super) fn plain_terms(&self, context: &Context<'_>) -> Terms<'_> {
        let amount = self.quantity.amount(&context.difficulty, context.modifiers);
        Terms { chance: self.chance, pity: None, amount, is_cut: false }
    }

    /// The amount of an entry that has passed and bound its `let`, and whether it had to be cut. `count`
    /// is what the formula of its count came to, if it has one. The `stack` is yet to multiply it.
    pub(crate) fn late_amount(
        &self,
        count: Option<i64>,
        Moment { context, values }: Moment<'_>,
    ) -> Result<(Amount, bool), DivisionByZero> {
        for expression in self.extras.iter().flat_map(|extras| &extras.divisions) {
            expression.value(values)?;
        }
        let added = self.amount_formulas().and_then(|formulas| formulas.add_max_count.as_ref());
        Ok(self.amount_from(count, added.map(|it| it.value(values)).transpose()?, context))
    }

    /// Draws such an amount with its `stack`, and says whether it had to be cut.
    #[inline]
    pub(crate) fn draw_late_amount<R: RandomSource + ?Sized>(
        &self,
        moment: Moment<'_>,
        rng: &mut R,
    ) -> Result<(u64, bool), DivisionByZero> {
        let formulas = self.amount_formulas();
        let count = formulas.and_then(|it| it.count.as_ref());
        let count = count.map(|it| it.draw(moment.values, rng)).transpose()?;
        let (amount, is_cut) = self.late_amount(count, moment)?;
        let amount = amount.draw(rng);
        let Some(stack) = formulas.and_then(|it| it.stack.as_ref()).filter(|_| amount > 0) else {
            return Ok((amount, is_cut));
        };
        let stack = stack.draw(moment.values, rng)?;
        let product = stacked(amount, stack);
        Ok((product, is_cut || product / amount < stack.max(0) as u64))
    }

    /// The amount of the entry's [`terms`](Self::terms), whether or not its `when` holds.
    pub(crate) fn amount(&self, moment: Moment<'_>) -> Amount {
        match self.amount_formulas() {
            Some(formulas) => self.amount_by(formulas, moment).map_or(Amount::ZERO, |it| it.0),
            None => self.plain_terms(moment.context).amount,
        }
    }

    /// The amount, and whether it had to be cut to the limits.
    #[inline(never)]
    fn amount_by(
        &self,
        formulas: &AmountFormulas,
        Moment { context, values }: Moment<'_>,
    ) -> Result<(Amount, bool), DivisionByZero> {
        let value = |formula: &Compiled<i64>| formula.value(values);
        let count = formulas.count.as_ref().map(value).transpose()?;
        let add_max_count = formulas.add_max_count.as_ref().map(value).transpose()?;
        Ok(self.amount_from(count, add_max_count, context))
    }

    /// The amount, and whether it had to be cut, once the formulas that it has have come to these.
    #[inline]
    pub(crate) fn amount_from(
        &self,
        count: Option<i64>,
        add_max_count: Option<i64>,
        context: &Context<'_>,
    ) -> (Amount, bool) {
        let is_too_large = count.max(add_max_count) > Some(limits::AMOUNT.into());
        let within_limit = |whole: i64| whole.clamp(0, limits::AMOUNT.into()) as u32;
        let quantity = self.quantity.with(count.map(within_limit), add_max_count.map(within_limit));
        let Amount { least, most } = quantity.amount(&context.difficulty, context.modifiers);
        let affordable = self.amount_formulas().map_or(u64::MAX, |formulas| formulas.most);
        let amount = Amount { least: least.min(affordable), most: most.min(affordable) };
        (amount, is_too_large || most > affordable)
    }

    pub(crate) fn amount_formulas(&self) -> Option<&AmountFormulas> {
        self.extras.as_ref()?.amount.as_ref()
    }

    /// Terms that cover every moment: the best chance, and the least and the greatest amount.
    pub(crate) fn widest_terms(&self) -> Terms<'_> {
        let poorest = self.quantity.amount(&Difficulty::INSANE, Modifiers::NONE);
        let richest = self.plain_terms(&Context::most_generous()).amount;
        let amount = match self.amount_formulas() {
            Some(formulas) => Amount { least: 0, most: formulas.most },
            None => Amount { least: poorest.least, most: richest.most },
        };
        // Where a formula stands for the chance, the entry's own is certain.
        Terms { chance: self.chance, pity: self.pity(), amount, is_cut: false }
    }
}

/// Returns an amount of gold or the like times its `stack`, within the limit of an amount.
#[inline]
pub(crate) fn stacked(amount: u64, stack: i64) -> u64 {
    amount.saturating_mul(stack.max(0) as u64).min(amount.max(limits::AMOUNT.into()))
}

impl Assignment {
    /// Returns the value that the variable gets when the formula comes to `result`.
    #[inline]
    pub(crate) fn bounded(&self, result: i64) -> i64 {
        result.max(*self.bounds.start()).min(*self.bounds.end())
    }
}

impl Choice {
    /// The weight of each entry, which is 0 where it is passed over.
    pub(crate) fn weights<'a>(
        &'a self,
        moment: Moment<'a>,
    ) -> impl Iterator<Item = f64> + Clone + 'a {
        (0..self.entries.len()).map(move |position| self.weight(position, moment).unwrap_or(0.0))
    }

    /// The weight of the entry at `position`, which is 0 where its `when` does not hold.
    #[inline]
    pub(super) fn weight(
        &self,
        position: usize,
        moment: Moment<'_>,
    ) -> Result<f64, DivisionByZero> {
        let entry = &self.entries[position];
        if !entry.is_allowed(moment.context) || !entry.holds_for(moment.values)? {
            return Ok(0.0);
        }
        self.weights.each[position].value(moment.values)
    }
}
