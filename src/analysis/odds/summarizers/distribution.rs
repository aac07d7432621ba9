//! The chance of each total of gold, cards and so on.
//!
//! The distribution of a sum is the convolution of those of its parts, and that of a choice is their
//! mixture. Convolving takes the product of the parts' sizes, so the work has a budget, past which
//! the caller simulates instead.

use super::by_total::ByTotal;
use super::counted::Counted;
use crate::analysis::budget::{Budget, Work};
use crate::analysis::odds::model::{Draw, Method, Model};
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::resolve::entry::{Amount, Payout};
use crate::resolve::pool::Prize;

/// Sums up one thing. A summary is `None` if it has no closed form, or the budget has run out.
pub(crate) struct Distribution<'a> {
    counted: &'a Counted,
    /// A greater total counts as this.
    cap: u64,
    budget: Budget,
}

impl Summarizer for Distribution<'_> {
    type Summary = Option<ByTotal>;

    fn nothing(&self) -> Option<ByTotal> {
        Some(ByTotal::certain(0))
    }

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Option<ByTotal> {
        match payout {
            _ if !self.counted.has_points(payout) => self.nothing(),
            Payout::Gold => self.mapped(amount, &|drawn| model.context.modifiers.gold(drawn)),
            _ => self.mapped(amount, &|drawn| drawn),
        }
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: Amount) -> Option<ByTotal> {
        let mut slots = 0;
        let mut chance = 0.0;
        for &(prize, its_chance) in &draw.prizes {
            if self.counted.has_prize(prize, model.catalogue) {
                slots += 1;
                chance += its_chance;
            }
        }
        let is_unlisted = draw.prizes.is_empty();
        if slots == 0 && !(is_unlisted && self.counted.has_all(draw.measure)) {
            return self.nothing();
        }
        match draw.method {
            _ if draw.count.is_dependent => None,
            _ if slots == draw.prizes.len() => {
                self.mapped(amount, &|it| it.min(draw.count.most_picks))
            }
            Method::Independent => {
                let mut one = ByTotal::default();
                one.push(0, 1.0 - chance);
                one.push(1, chance);
                self.repeat(Some(one), amount)
            }
            Method::EvenWithoutRepeats => {
                self.hypergeometric(slots as u64, draw.prizes.len() as u64, amount)
            }
            Method::EvenWithFewRepeats | Method::Dependent => None,
        }
    }

    fn pack(&self, _: Pack<'_>) -> Option<ByTotal> {
        Some(ByTotal::certain(self.counted.has_packs().into()))
    }

    fn and(&self, first: Option<ByTotal>, second: Option<ByTotal>) -> Option<ByTotal> {
        let (first, second) = first.zip(second)?;
        if second.is_always(0) {
            return Some(first);
        }
        if first.is_always(0) {
            return Some(second);
        }
        first.plus(&second, self.cap, &self.budget).ok()
    }

    fn scale(&self, summary: &mut Option<ByTotal>, share: f64) {
        summary.iter_mut().for_each(|totals| totals.scale(share));
    }

    fn mix_in(&self, mixed: &mut Option<ByTotal>, option: Option<ByTotal>, share: f64) {
        mixed.take_if(|mixed| {
            option.is_none_or(|it| mixed.mix_in(&it, share, &self.budget).is_err())
        });
    }

    fn repeat(&self, one: Option<ByTotal>, amount: Amount) -> Option<ByTotal> {
        let one = one?;
        if let [(each, _)] = *one.totals() {
            return self.mapped(amount, &|times| times.saturating_mul(each));
        }
        self.over_amount(amount, |so_far, _| so_far.plus(&one, self.cap, &self.budget).ok())
    }

    fn mark_dependent(&self, summary: &mut Option<ByTotal>) {
        // A part that never adds to the total leaves it exact.
        summary.take_if(|chances| !chances.is_always(0));
    }

    fn is_settled(&self, summary: &Option<ByTotal>) -> bool {
        summary.as_ref().is_some_and(|totals| totals.is_always(self.cap))
    }

    fn size(summary: &Option<ByTotal>) -> usize {
        summary.as_ref().map_or(1, |it| it.totals().len())
    }

    fn lists_cards(&self) -> bool {
        matches!(self.counted, Counted::Names(_) | Counted::Tier(_))
    }

    fn distinction(&self, model: &Model<'_>, prize: Prize) -> u64 {
        self.counted.has_prize(prize, model.catalogue).into()
    }
}

impl<'a> Distribution<'a> {
    pub(crate) fn of(counted: &'a Counted, budget: &Budget) -> Self {
        Self::up_to(u64::MAX, counted, budget)
    }

    /// The summarizer may do as much work as `budget` has left, beside that of the walk.
    pub(crate) fn up_to(cap: u64, counted: &'a Counted, budget: &Budget) -> Self {
        Self { counted, cap, budget: budget.part(1) }
    }

    /// Returns how many of the `counting` slots come, among picks that take no slot twice.
    fn hypergeometric(&self, counting: u64, slots: u64, amount: Amount) -> Option<ByTotal> {
        self.over_amount(amount, |so_far, picks| {
            self.budget.spend(Work::Transition, 4 * so_far.totals().len()).ok()?;
            let left = slots.saturating_sub(picks);
            let mut next = ByTotal::default();
            for &(total, chance) in so_far.totals() {
                let can_rise = total < self.cap && left > 0;
                let hit = if can_rise { (counting - total) as f64 / left as f64 } else { 0.0 };
                for (total, share) in [(total, 1.0 - hit), (total + 1, hit)] {
                    if share > 0.0 {
                        next.push(total, chance * share);
                    }
                }
            }
            Some(next)
        })
    }

    /// Mixes the totals of each amount. `one_more` adds a unit to so many before it.
    fn over_amount(
        &self,
        amount: Amount,
        one_more: impl Fn(&ByTotal, u64) -> Option<ByTotal>,
    ) -> Option<ByTotal> {
        let mut mixed = ByTotal::default();
        let mut so_far = ByTotal::certain(0);
        for units in 0..=amount.most {
            self.budget.spend(Work::Visit, 1).ok()?;
            if units > 0 {
                so_far = one_more(&so_far, units - 1)?;
            }
            if units >= amount.least {
                mixed.mix_in(&so_far, 1.0 / amount.values(), &self.budget).ok()?;
            }
        }
        Some(mixed)
    }

    /// Returns the distribution of `total`, a function that never falls as the amount grows.
    fn mapped(&self, amount: Amount, total: &dyn Fn(u64) -> u64) -> Option<ByTotal> {
        let total = |drawn| total(drawn).min(self.cap);
        let top = total(amount.most);
        let first_at_top = amount.first_where(|drawn| total(drawn) == top);
        ByTotal::make_room(first_at_top - amount.least, &self.budget).ok()?;
        let mut chances = ByTotal::default();
        for drawn in amount.least..first_at_top {
            chances.push(total(drawn), 1.0 / amount.values());
        }
        chances.push(top, (amount.most - first_at_top + 1) as f64 / amount.values());
        Some(chances)
    }
}
