//! Picking among the entries of a `oneOf`.

use super::{QUICK_TRIES, Roll};
use crate::resolve::ShortfallCause;
use crate::resolve::entry::Choice;
use crate::resolve::terms::Moment;
use crate::rng::RandomSource;
use crate::rng::sample::by_weight;

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    #[inline]
    pub(super) fn one_of(&mut self, choice: &Choice, amount: u64) {
        let is_always_open = !choice.unique && !choice.has_conditions;
        let Some(picker) = choice.weights.picker.as_ref().filter(|_| is_always_open) else {
            return self.pick_among_open(choice, amount);
        };
        self.for_each_unit(amount, |roll| {
            let position = picker.pick(roll.rng);
            roll.run_nested(&choice.entries[position]);
        });
    }

    /// Picks among the entries that have weight, and that a `unique` choice has not yet picked.
    fn pick_among_open(&mut self, choice: &Choice, amount: u64) {
        let serial = self.choices_begun;
        self.choices_begun += 1;
        if serial == 0 {
            self.scratch.picked.clear();
        }
        let step = self.take_step();
        for made in 0..amount {
            if choice.may_divide_by_zero {
                self.report_divisions(choice);
            }
            let Some(position) = self.pick_open(choice, serial) else {
                // If nothing was ever open, the choice is passed over like any entry whose `when` fails.
                if choice.unique && made > 0 {
                    self.fall_short(ShortfallCause::Exhausted, amount - made, None);
                }
                return;
            };
            if choice.unique {
                self.scratch.picked.insert((serial, position));
            }
            self.run_nested(&choice.entries[position]);
            self.turn.unit += step;
        }
    }

    fn pick_open(&mut self, choice: &Choice, serial: usize) -> Option<usize> {
        let moment = Moment { context: self.context, values: self.values };
        let picked = &self.scratch.picked;
        let weight = |position: usize| {
            if choice.unique && picked.contains(&(serial, position)) {
                return 0.0;
            }
            choice.weight(position, moment).unwrap_or(0.0)
        };
        if let Some(picker) = &choice.weights.picker {
            for _ in 0..QUICK_TRIES {
                let position = picker.pick(self.rng);
                if weight(position) > 0.0 {
                    return Some(position);
                }
            }
        }
        by_weight(self.rng, (0..choice.entries.len()).map(weight))
    }

    #[cold]
    fn report_divisions(&mut self, choice: &Choice) {
        if (0..choice.entries.len()).any(|position| choice.weight(position, self.moment()).is_err())
        {
            self.fall_short(ShortfallCause::DivisionByZero, 0, None);
        }
    }
}
