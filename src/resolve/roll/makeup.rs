//! Drawing what a picked card or item is like: its variant, its numbers, its stack and its parts.

use std::iter::successors;

use super::Roll;
use crate::filter::{Label, RolledItem};
use crate::formula::DivisionByZero;
use crate::resolve::ShortfallCause;
use crate::resolve::compile::Cost;
use crate::resolve::entry::Payout;
use crate::resolve::loot::Won;
use crate::resolve::makeup::{Makeup, Picked, Spelling, most_in_a_stack};
use crate::resolve::pool::Prize;
use crate::rng::RandomSource;

/// A makeup that is in force, and those around it.
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    makeup: &'a Makeup,
    outer: Option<&'a Layer<'a>>,
}

/// The makeups of one pick, from the innermost.
#[derive(Clone, Copy)]
struct Layers<'a>(Option<&'a Layer<'a>>);

impl<'a> Layers<'a> {
    #[inline]
    fn iter(self) -> impl Iterator<Item = &'a Makeup> {
        successors(self.0, |layer| layer.outer).map(|layer| layer.makeup)
    }
}

/// All that has been drawn of a pick before its parts.
#[derive(Clone, Copy)]
struct Drawn {
    prize: Prize,
    variant: Option<Spelling>,
    /// The position of the pick's first number among those of the roll.
    first_number: usize,
    copies: u64,
}

impl<R: RandomSource + ?Sized> Roll<'_, '_, R> {
    /// Pays an entry whose `makeup` goes to all that is picked within it.
    #[inline(never)]
    pub(super) fn pay_within(&mut self, makeup: &Makeup, payout: &Payout, amount: u64) {
        // The layer lives on this frame, so the entries within are paid by a roll that ends with it.
        let layer = Layer { makeup, outer: self.around };
        let mut inner = Roll {
            around: Some(&layer),
            player: self.player.as_deref_mut(),
            values: self.values,
            rng: self.rng,
            contents: self.contents,
            scratch: self.scratch,
            ..*self
        };
        inner.pay_nested(payout, amount);
        let Roll { turn, grants_counted, choices_begun, spent, spent_on_makeups, .. } = inner;
        (self.turn, self.grants_counted, self.choices_begun) =
            (turn, grants_counted, choices_begun);
        (self.spent, self.spent_on_makeups) = (spent, spent_on_makeups);
    }

    /// Grants a pick under its entry's `own` makeup and those around it, or adds it to its owner.
    #[inline(always)]
    pub(super) fn make(&mut self, prize: Prize, own: Option<&Makeup>) {
        match (prize, own, self.around) {
            // Most parts have no makeup of their own.
            (Prize::Item(name), None, None) => {
                let first_number = self.contents.rolled.numbers.len();
                self.add_item(
                    name,
                    Drawn { prize, variant: None, first_number, copies: 1 },
                    Layers(None),
                );
            }
            _ => self.make_by_layers(prize, own),
        }
    }

    fn make_by_layers(&mut self, prize: Prize, own: Option<&Makeup>) {
        if self.around.is_some() && !self.afford_makeups() {
            return self.fall_short(ShortfallCause::OverLimit, 1, None);
        }
        let innermost = own.map(|makeup| Layer { makeup, outer: self.around });
        let layers = Layers(innermost.as_ref().or(self.around));
        let first_number = self.contents.rolled.numbers.len();
        let Ok(drawn) = self.draw_makeup(prize, layers) else {
            self.contents.rolled.numbers.truncate(first_number);
            return self.fall_short(ShortfallCause::DivisionByZero, 1, None);
        };
        match prize {
            _ if drawn.copies == 0 => self.contents.rolled.numbers.truncate(first_number),
            Prize::Card(printing) => {
                let won = Won::Card(printing, drawn.variant.map(|it| it.written));
                self.grant(won);
                if drawn.copies > 1 {
                    self.grant_more(won, drawn.copies - 1);
                }
            }
            Prize::Item(name) | Prize::UnknownItem { name } => self.add_item(name, drawn, layers),
        }
    }

    /// Counts the cost of the makeups around a pick, and says whether the roll's limits leave room for it.
    /// They always do, unless amounts from formulas have made more picks than compiling has counted.
    fn afford_makeups(&mut self) -> bool {
        if self.spent_on_makeups.fits_limits() {
            let costs = Layers(self.around).iter().map(|makeup| makeup.cost);
            self.spent_on_makeups = costs.fold(self.spent_on_makeups, Cost::and);
        }
        self.spent_on_makeups.fits_limits()
    }

    #[inline]
    fn draw_makeup(&mut self, prize: Prize, layers: Layers<'_>) -> Result<Drawn, DivisionByZero> {
        let first_number = self.contents.rolled.numbers.len();
        let variant = self.draw_variant(prize, layers)?;
        if !matches!(prize, Prize::Card(_)) {
            self.draw_numbers(Picked { variant, ..Picked::plain(prize) }, layers)?;
        }
        let mut copies = 1_u64;
        for makeup in layers.iter() {
            let Some(stack) = &makeup.stack else { continue };
            let numbers = &self.contents.rolled.numbers[first_number..];
            Picked { prize, variant, numbers }.write(
                &makeup.reads.stack,
                self.values,
                self.catalogue,
            );
            copies = copies.saturating_mul(stack.draw(self.values, self.rng)?.max(0) as u64);
        }
        let most = most_in_a_stack(prize);
        if copies > most {
            self.fall_short(ShortfallCause::OverLimit, copies - most, None);
        }
        Ok(Drawn { prize, variant, first_number, copies: copies.min(most) })
    }

    #[inline]
    fn draw_variant(
        &mut self,
        prize: Prize,
        layers: Layers<'_>,
    ) -> Result<Option<Spelling>, DivisionByZero> {
        let innermost =
            layers.iter().find_map(|it| Some((it.variants.as_ref()?, &it.reads.variants)));
        let Some((variants, reads)) = innermost else { return Ok(None) };
        Picked::plain(prize).write(reads, self.values, self.catalogue);
        variants.check(self.values)?;
        Ok(variants
            .weights
            .pick(self.values, self.rng)
            .and_then(|position| variants.names[position]))
    }

    #[inline]
    fn draw_numbers(
        &mut self,
        picked: Picked<'_>,
        layers: Layers<'_>,
    ) -> Result<(), DivisionByZero> {
        let with_numbers = || layers.iter().filter(|makeup| !makeup.numbers.is_empty());
        let may_repeat_names = with_numbers().nth(1).is_some();
        let drawn = &mut self.contents.rolled.numbers;
        let first = drawn.len();
        if may_repeat_names {
            self.scratch.number_keys.clear();
        }
        for makeup in with_numbers() {
            picked.write(&makeup.reads.numbers, self.values, self.catalogue);
            for number in &makeup.numbers {
                if !may_repeat_names || self.scratch.number_keys.insert(number.name.key) {
                    drawn.push(number.carried(number.value.draw(self.values, self.rng)?));
                }
            }
        }
        if may_repeat_names {
            drawn[first..].sort_unstable_by_key(|number| self.catalogue.label(number.name));
        }
        Ok(())
    }

    /// Grants further copies of a card, as far as the limits allow.
    #[cold]
    fn grant_more(&mut self, won: Won, copies: u64) {
        let afforded = copies.min(Cost::PICK.most_units_after(self.spent.and(*self.counted)));
        self.spent = self.spent.and(Cost::PICK.times(afforded));
        (0..afforded).for_each(|_| self.grant(won));
        if afforded < copies {
            self.fall_short(ShortfallCause::OverLimit, copies - afforded, None);
        }
    }

    #[inline(always)]
    fn add_item(&mut self, name: Label, drawn: Drawn, layers: Layers<'_>) {
        let rolled = &mut self.contents.rolled;
        let position = rolled.items.len();
        rolled.items.push(RolledItem {
            name,
            variant: drawn.variant.map(|it| it.written),
            count: drawn.copies,
            numbers: drawn.first_number as u32..rolled.numbers.len() as u32,
            descendants: 0,
        });
        match self.owner {
            None => self.grant(Won::RolledItem(position as u32)),
            Some(owner) if self.distinct.is_some() => {
                self.scratch.last_parts.insert((owner, name), position);
            }
            Some(_) => {}
        }
        for makeup in layers.iter().filter(|makeup| !makeup.parts.is_empty()) {
            self.roll_parts(makeup, position, drawn);
        }
    }

    /// Rolls the parts that one makeup gives to the item at `position`.
    #[inline(never)]
    fn roll_parts(
        &mut self,
        makeup: &Makeup,
        position: usize,
        Drawn { prize, variant, .. }: Drawn,
    ) {
        let kept = self.scratch.shadowed.len();
        let rolled = &self.contents.rolled;
        let owner = Picked { prize, variant, numbers: rolled.numbers_of(&rolled.items[position]) };
        for (slot, held) in owner.facts(&makeup.reads.parts, self.catalogue) {
            self.scratch.shadowed.push((slot, std::mem::replace(&mut self.values[slot], held)));
        }
        if self.owner.is_none() {
            self.scratch.last_parts.clear();
        }
        let outside =
            (self.owner.replace(position as u32), self.around.take(), self.distinct.take());
        self.run_all(&makeup.parts);
        (self.owner, self.around, self.distinct) = outside;
        self.restore(kept);
        let items = &mut self.contents.rolled.items;
        items[position].descendants = (items.len() - position - 1) as u32;
    }
}
