//! The chance of each total of gold, cards and so on.
//!
//! The distribution of a sum is the convolution of those of its parts, and that of a choice is their
//! mixture. Convolving takes the product of the parts' sizes, so the work has a budget, past which
//! the caller simulates instead.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::counted::Counted;
use crate::analysis::budget::{self, Budget};
use crate::analysis::odds::model::{Draw, Method, Model};
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::resolve::entry::{Amount, Payout};
use crate::resolve::pool::Prize;

/// Listing one value of an amount takes this much from the budget, since it also takes memory.
const COST_OF_A_VALUE: u64 = 16;

/// The probability of each possible total.
pub(crate) type ByTotal = BTreeMap<u64, f64>;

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
        Some(certain(0))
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
                let mut one = only(0, 1.0 - chance);
                one.insert(1, chance);
                self.repeat(Some(one), amount)
            }
            Method::EvenWithoutRepeats => {
                self.hypergeometric(slots as u64, draw.prizes.len() as u64, amount)
            }
            Method::EvenWithFewRepeats | Method::Dependent => None,
        }
    }

    fn pack(&self, _: Pack<'_>) -> Option<ByTotal> {
        Some(certain(self.counted.has_packs().into()))
    }

    fn and(&self, first: Option<ByTotal>, second: Option<ByTotal>) -> Option<ByTotal> {
        let (first, second) = first.zip(second)?;
        if is_always_zero(&second) {
            return Some(first);
        }
        if is_always_zero(&first) {
            return Some(second);
        }
        self.convolve(&first, &second)
    }

    fn scale(&self, summary: &mut Option<ByTotal>, share: f64) {
        summary.iter_mut().flat_map(ByTotal::values_mut).for_each(|chance| *chance *= share);
    }

    fn mix_in(&self, mixed: &mut Option<ByTotal>, option: Option<ByTotal>, share: f64) {
        match (mixed.as_mut(), option) {
            (Some(mixed), Some(option)) => mix_in(mixed, &option, share),
            _ => *mixed = None,
        }
    }

    fn repeat(&self, one: Option<ByTotal>, amount: Amount) -> Option<ByTotal> {
        let one = one?;
        if one.len() == 1 {
            let each = *one.keys().next()?;
            return self.mapped(amount, &|times| times.saturating_mul(each));
        }
        self.over_amount(amount, |so_far, _| self.convolve(so_far, &one))
    }

    fn mark_dependent(&self, summary: &mut Option<ByTotal>) {
        // A part that never adds to the total leaves it exact.
        summary.take_if(|chances| !is_always_zero(chances));
    }

    fn size(summary: &Option<ByTotal>) -> usize {
        summary.as_ref().map_or(1, ByTotal::len)
    }

    fn lists_cards(&self) -> bool {
        matches!(self.counted, Counted::Names(_) | Counted::Tier(_))
    }

    fn distinction(&self, model: &Model<'_>, prize: Prize) -> u64 {
        self.counted.has_prize(prize, model.catalogue).into()
    }
}

impl<'a> Distribution<'a> {
    pub(crate) fn of(counted: &'a Counted) -> Self {
        Self::up_to(u64::MAX, counted)
    }

    pub(crate) fn up_to(cap: u64, counted: &'a Counted) -> Self {
        Self { counted, cap, budget: Budget::new(budget::CONVOLUTION) }
    }

    /// Returns how many of the `counting` slots come, among picks that take no slot twice.
    fn hypergeometric(&self, counting: u64, slots: u64, amount: Amount) -> Option<ByTotal> {
        self.over_amount(amount, |so_far, picks| {
            self.spend(so_far.len() as u64)?;
            let left = slots.saturating_sub(picks);
            let mut next = ByTotal::new();
            for (&total, &chance) in so_far {
                let can_rise = total < self.cap && left > 0;
                let hit = if can_rise { (counting - total) as f64 / left as f64 } else { 0.0 };
                for (total, share) in [(total, 1.0 - hit), (total + 1, hit)] {
                    if share > 0.0 {
                        *next.entry(total).or_default() += chance * share;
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
        let mut mixed = ByTotal::new();
        let mut so_far = certain(0);
        for units in 0..=amount.most {
            if units > 0 {
                so_far = one_more(&so_far, units - 1)?;
            }
            if units >= amount.least {
                mix_in(&mut mixed, &so_far, 1.0 / amount.values());
            }
        }
        Some(mixed)
    }

    /// Returns the distribution of `total`, a function that never falls as the amount grows.
    fn mapped(&self, amount: Amount, total: &dyn Fn(u64) -> u64) -> Option<ByTotal> {
        let total = |drawn| total(drawn).min(self.cap);
        let top = total(amount.most);
        let first_at_top = amount.first_where(|drawn| total(drawn) == top);
        self.spend((first_at_top - amount.least).saturating_mul(COST_OF_A_VALUE))?;
        let mut chances = only(top, (amount.most - first_at_top + 1) as f64 / amount.values());
        for drawn in amount.least..first_at_top {
            *chances.entry(total(drawn)).or_default() += 1.0 / amount.values();
        }
        Some(chances)
    }

    fn convolve(&self, first: &ByTotal, second: &ByTotal) -> Option<ByTotal> {
        self.spend(first.len() as u64 * second.len() as u64)?;
        let mut sums = FxHashMap::<u64, f64>::default();
        for (&total, &chance) in first {
            for (&other_total, &other_chance) in second {
                let sum = total.saturating_add(other_total).min(self.cap);
                *sums.entry(sum).or_default() += chance * other_chance;
            }
        }
        let mut sorted = ByTotal::new();
        sorted.extend(sums);
        Some(sorted)
    }

    fn spend(&self, work: u64) -> Option<()> {
        self.budget.spend(work.try_into().ok()?).ok()
    }
}

fn certain(total: u64) -> ByTotal {
    only(total, 1.0)
}

fn only(total: u64, probability: f64) -> ByTotal {
    let mut totals = ByTotal::new();
    totals.insert(total, probability);
    totals
}

fn is_always_zero(chances: &ByTotal) -> bool {
    chances.keys().all(|&total| total == 0)
}

fn mix_in(mixed: &mut ByTotal, part: &ByTotal, share: f64) {
    for (&total, &chance) in part {
        *mixed.entry(total).or_default() += chance * share;
    }
}
