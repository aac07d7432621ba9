//! Rolling an entry that has conditions, pity, formulas, `set` or `distinct`.

use super::Roll;
use super::picks::Distinct;
use crate::resolve::ShortfallCause;
use crate::resolve::context::Lent;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::extras::{AmountFormulas, Assignment, Extras};
use crate::resolve::terms::PassedOver;
use crate::rng::RandomSource;
use crate::spec::Pity;

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// Says whether the entry passed.
    #[inline(always)]
    pub(super) fn run_with_extras(&mut self, entry: &Entry, extras: &Extras) -> bool {
        let terms = match entry.terms(self.moment()) {
            Ok(terms) => terms,
            Err(PassedOver::NotNow) => return false,
            Err(PassedOver::DivisionByZero) => {
                return self.pass_over(ShortfallCause::DivisionByZero);
            }
        };
        // It must not pay what it cannot note as paid, such as a bonus for the first time.
        if !extras.set.is_empty() && matches!(self.context.variables, Lent::ToRead(_)) {
            return self.pass_over(ShortfallCause::NoVariables);
        }
        let mut passes = terms.chance.passes(self.rng);
        if let Some(pity) = terms.pity {
            passes = self.apply_pity(pity, passes);
        }
        if !passes {
            return false;
        }

        let mut amount = terms.amount.draw(self.rng);
        if let Some(formulas) = &extras.amount {
            amount = self.afford(formulas, amount, terms.is_cut);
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

        if Assignment::store_all(&extras.set, self.values, &mut self.scratch.results).is_err() {
            self.fall_short(ShortfallCause::DivisionByZero, 0, None);
        }
        true
    }

    #[cold]
    fn pass_over(&mut self, cause: ShortfallCause) -> bool {
        self.fall_short(cause, 0, None);
        false
    }

    /// Counts a roll whose chance `passed` or did not, and says whether the entry pays.
    #[inline(never)]
    fn apply_pity(&mut self, pity: &Pity, passed: bool) -> bool {
        let Some(lent) = self.context.pity else {
            if !passed {
                self.fall_short(ShortfallCause::NoPityCounters, 0, None);
            }
            return passed;
        };
        let mut counters = lent.take();
        let pays = counters.record(pity, passed);
        lent.set(counters);
        pays
    }

    /// As much of an amount from a formula as the roll can still give. Compiling cannot bound such
    /// amounts, so together they are held to the limits here.
    #[inline(never)]
    fn afford(&mut self, formulas: &AmountFormulas, amount: u64, is_cut: bool) -> u64 {
        let afforded = amount.min(formulas.unit.most_units_after(self.spent));
        self.spent = self.spent.and(formulas.unit.times(afforded));
        if is_cut || afforded < amount {
            self.fall_short(ShortfallCause::OverLimit, amount - afforded, None);
        }
        afforded
    }
}
