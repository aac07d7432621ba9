//! Rolling an entry that has conditions, pity, formulas, `let`, `set`, `distinct` or a makeup.

use super::Roll;
use crate::formula::DivisionByZero;
use crate::resolve::ShortfallCause;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::extras::{Assignment, Extras};
use crate::resolve::terms::{Moment, PassedOver};
use crate::rng::RandomSource;

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// Says whether the entry passed.
    #[inline(always)]
    pub(super) fn run_with_extras(&mut self, entry: &Entry, extras: &Extras) -> bool {
        let terms = match entry.terms(self.moment()) {
            Ok(terms) => terms,
            Err(PassedOver::NotNow) => return false,
            Err(PassedOver::DivisionByZero) => {
                self.fall_short(ShortfallCause::DivisionByZero, 0, None);
                return false;
            }
        };
        let mut passes = terms.chance.passes(self.rng);
        if let (Some(pity), Some(player)) = (terms.pity, &mut self.player) {
            passes = player.memory_mut().count_toward(pity, passes);
        }
        if !passes {
            return false;
        }

        if extras.has_late_amount {
            self.pay_late(entry, extras);
        } else {
            let amount = terms.amount.draw(self.rng);
            self.pay_with_extras(entry, extras, amount, terms.is_cut);
        }
        if !extras.set.is_empty() {
            self.store(&extras.set);
        }
        true
    }

    /// Binds the entry's `let`, draws its amount and pays that.
    #[inline(never)]
    fn pay_late(&mut self, entry: &Entry, extras: &Extras) {
        let outer = self.scratch.shadowed.len();
        let drawn = self.bind(&extras.bindings).and_then(|()| {
            entry.draw_late_amount(Moment { context: self.context, values: self.values }, self.rng)
        });
        match drawn {
            Ok((amount, is_cut)) => self.pay_with_extras(entry, extras, amount, is_cut),
            Err(DivisionByZero) => self.fall_short(ShortfallCause::DivisionByZero, 0, None),
        }
        self.restore(outer);
    }

    #[inline(always)]
    fn pay_with_extras(&mut self, entry: &Entry, extras: &Extras, mut amount: u64, is_cut: bool) {
        if extras.amount.is_some() {
            amount = self.afford_formula(entry, amount, is_cut);
        } else if amount > entry.counted_amount.into() {
            amount = self.afford_excess(entry, amount);
        }
        let opened = extras.distinct.filter(|_| self.distinct.is_none());
        if let Some(why_exhausted) = opened {
            self.begin_distinct(why_exhausted);
        }
        match (&entry.payout, &extras.makeup) {
            (Payout::Nothing, _) => {}
            (payout, Some(makeup)) => self.pay_within(makeup, payout, amount),
            (payout, None) => self.pay_nested(payout, amount),
        }
        if opened.is_some() {
            self.distinct = None;
        }
    }

    /// Draws the formulas of a `set` or a `let` in order, into the scratch space.
    #[inline(always)]
    fn work_out(&mut self, assignments: &[Assignment]) -> Result<(), DivisionByZero> {
        self.scratch.results.clear();
        for assignment in assignments {
            let result = assignment.value.draw(self.values, self.rng)?;
            self.scratch.results.push(assignment.bounded(result));
        }
        Ok(())
    }

    /// Carries out a `let`. All its formulas are worked out before any is bound.
    #[inline]
    fn bind(&mut self, bindings: &[Assignment]) -> Result<(), DivisionByZero> {
        self.work_out(bindings)?;
        for (&Assignment { slot, .. }, &value) in bindings.iter().zip(&self.scratch.results) {
            self.scratch.shadowed.push((slot, std::mem::replace(&mut self.values[slot], value)));
        }
        Ok(())
    }

    /// Gives back all slots but the first `kept` that were taken over.
    #[inline]
    pub(super) fn restore(&mut self, kept: usize) {
        for (slot, value) in self.scratch.shadowed.drain(kept..).rev() {
            self.values[slot] = value;
        }
    }

    /// Carries out a `set`, for the rest of the roll and in the player's memory. All its formulas are
    /// worked out before any is stored, and if one divides by zero none is.
    #[inline(always)]
    fn store(&mut self, set: &[Assignment]) {
        if self.work_out(set).is_err() {
            return self.fall_short(ShortfallCause::DivisionByZero, 0, None);
        }
        let declared = &self.resolver.0.variables;
        let mut remembered = self.player.as_mut().map(|it| it.memory_mut().slots_mut(declared));
        let mut sets_input = false;
        for (&Assignment { slot, .. }, &value) in set.iter().zip(&self.scratch.results) {
            let is_bound = self.scratch.shadowed.iter().any(|&(bound, _)| bound == slot);
            if !is_bound && self.context.input(slot, declared).is_some() {
                sets_input = true;
                continue;
            }
            self.values[slot] = value;
            if let Some(remembered) = remembered.as_mut().filter(|_| !is_bound) {
                remembered[slot] = Some(value);
            }
        }
        if sets_input {
            self.fall_short(ShortfallCause::SetsInput, 0, None);
        }
    }

    /// Cuts an amount from a formula to what the roll can still give. Compiling cannot bound such
    /// amounts, so together they are held to the limits here.
    #[inline(never)]
    fn afford_formula(&mut self, entry: &Entry, amount: u64, is_cut: bool) -> u64 {
        let most = entry.site.unit_cost.most_units_after(self.spent);
        self.afford(entry, amount, most, is_cut)
    }
}
