//! Rolling an entry that has conditions, pity, formulas, `set` or `distinct`.

use super::Roll;
use super::picks::Distinct;
use crate::resolve::ShortfallCause;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::extras::{Assignment, Extras};
use crate::resolve::terms::PassedOver;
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

        let mut amount = terms.amount.draw(self.rng);
        if extras.amount.is_some() {
            amount = self.afford_formula(entry, amount, terms.is_cut);
        } else if amount > entry.counted_amount.into() {
            amount = self.afford_excess(entry, amount);
        }
        match (&entry.payout, extras.distinct) {
            (Payout::Nothing, _) => {}
            (payout, Some(why_exhausted)) if self.distinct.is_none() => {
                self.distinct = Some(Distinct { since: self.contents.grants.len(), why_exhausted });
                self.pay_nested(payout, amount);
                self.distinct = None;
            }
            (payout, _) => self.pay_nested(payout, amount),
        }

        if !extras.set.is_empty() {
            self.store(&extras.set);
        }
        true
    }

    /// Carries out a `set`, for the rest of the roll and in the player's memory.
    #[inline]
    fn store(&mut self, set: &[Assignment]) {
        let declared = &self.resolver.0.variables;
        let is_input = |slot| self.context.input(slot, declared).is_some();
        if Assignment::store_all(set, self.values, &mut self.scratch.results, is_input).is_err() {
            return self.fall_short(ShortfallCause::DivisionByZero, 0, None);
        }
        let Some(player) = &mut self.player else { return };
        let remembered = player.memory_mut().slots_mut(declared);
        let mut sets_input = false;
        for &Assignment { slot, .. } in set {
            if is_input(slot) {
                sets_input = true;
            } else {
                remembered[slot] = Some(self.values[slot]);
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
