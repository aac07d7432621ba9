//! The chance of each total of gold, cards and so on.
//!
//! The distribution of a sum is the convolution of those of its parts, and that of a choice is their
//! mixture. Convolving takes the product of the parts' sizes, so the work has a budget, past which
//! the caller simulates instead.

use super::by_total::ByTotal;
use super::counted::{Alike, Counted};
use crate::analysis::budget::{Budget, Work};
use crate::analysis::odds::model::{Draw, Interest, Method, Model};
use crate::analysis::odds::units::Units;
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

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: &Units) -> Option<ByTotal> {
        match payout {
            _ if !self.counted.has_points(payout) => self.nothing(),
            Payout::Gold => self.mapped(amount, &|drawn| model.context.modifiers.gold(drawn)),
            _ => self.mapped(amount, &|drawn| drawn),
        }
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Option<ByTotal> {
        let (sorts, others) = self.counted.sort(draw, model.catalogue);
        if sorts.is_empty() {
            return self.nothing();
        }
        if draw.count.is_dependent {
            return None;
        }
        let by_sort: Vec<ByTotal> =
            sorts.iter().map(|it| self.of_pick(it)).collect::<Option<_>>()?;
        let are_alike = by_sort.iter().all(|it| it.totals() == by_sort[0].totals());
        let first = by_sort[0].clone();
        match draw.method {
            _ if are_alike && others == 0.0 => {
                self.repeat(Some(first), &amount.capped(draw.count.most_picks))
            }
            Method::Independent => {
                let mut one = ByTotal::default();
                one.mix_in(&ByTotal::certain(0), others, &self.budget).ok()?;
                for (sort, totals) in sorts.iter().zip(&by_sort) {
                    one.mix_in(totals, sort.chance, &self.budget).ok()?;
                }
                self.repeat(Some(one), amount)
            }
            Method::EvenWithoutRepeats if are_alike => {
                let counting = sorts.iter().map(|sort| sort.slots).sum();
                let enough = if first.totals()[0].0 > 0 { self.cap } else { u64::MAX };
                let hits =
                    self.hypergeometric(counting, draw.prizes.len() as u64, enough, amount)?;
                let hits =
                    hits.totals().iter().map(|&(hits, share)| (Amount::exactly(hits), share));
                self.repeat(Some(first), &Units::of_runs(hits)?.0)
            }
            Method::EvenWithoutRepeats | Method::EvenWithFewRepeats | Method::Dependent => None,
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

    fn repeat(&self, one: Option<ByTotal>, amount: &Units) -> Option<ByTotal> {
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
        matches!(self.counted, Counted::Matching(_))
    }

    fn interest(&self) -> Interest<'_> {
        self.counted.interest()
    }

    fn distinction(&self, model: &Model<'_>, prize: Prize) -> u64 {
        self.counted.distinction(prize, model.catalogue)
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

    /// Returns what one pick of such a slot adds.
    fn of_pick(&self, sort: &Alike<'_>) -> Option<ByTotal> {
        let mut totals = ByTotal::default();
        totals.mix_in(&ByTotal::certain(0), sort.rest, &self.budget).ok()?;
        for made in &sort.counting {
            totals
                .mix_in(&self.mapped(&made.copies, &|it| it)?, made.probability, &self.budget)
                .ok()?;
        }
        Some(totals)
    }

    /// Returns how many of the `counting` slots come, up to `enough`, among picks that take no slot twice.
    fn hypergeometric(
        &self,
        counting: u64,
        slots: u64,
        enough: u64,
        amount: &Units,
    ) -> Option<ByTotal> {
        self.over_amount(amount, |so_far, picks| {
            self.budget.spend(Work::Transition, 4 * so_far.totals().len()).ok()?;
            let left = slots.saturating_sub(picks);
            let mut next = ByTotal::default();
            for &(total, chance) in so_far.totals() {
                let can_rise = total < enough && left > 0;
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
        amount: &Units,
        one_more: impl Fn(&ByTotal, u64) -> Option<ByTotal>,
    ) -> Option<ByTotal> {
        let mut mixed = ByTotal::default();
        let mut so_far = ByTotal::certain(0);
        for units in 0..=amount.most() {
            self.budget.spend(Work::Visit, 1).ok()?;
            if units > 0 {
                so_far = one_more(&so_far, units - 1)?;
            }
            mixed.mix_in(&so_far, amount.share_of(units), &self.budget).ok()?;
            // Once the total is sure to be at the cap, further units change nothing.
            if so_far.is_always(self.cap) {
                let rest = amount.within(units + 1, u64::MAX).map_or(0.0, |(_, share)| share);
                mixed.mix_in(&so_far, rest, &self.budget).ok()?;
                break;
            }
        }
        Some(mixed)
    }

    /// Returns the distribution of `total`, a function that never falls as the amount grows.
    fn mapped(&self, amount: &Units, total: &dyn Fn(u64) -> u64) -> Option<ByTotal> {
        let total = |drawn| total(drawn).min(self.cap);
        let mut chances = ByTotal::default();
        for &(run, probability) in amount.runs() {
            let top = total(run.most);
            let first_at_top = run.first_where(|drawn| total(drawn) == top);
            let values = chances.totals().len() as u64 + first_at_top - run.least;
            ByTotal::check_room(values, &self.budget).ok()?;
            self.budget.spend(Work::Figure, (first_at_top - run.least) as usize).ok()?;
            for drawn in run.least..first_at_top {
                chances.push(total(drawn), probability / run.values());
            }
            chances.push(top, probability * ((run.most - first_at_top + 1) as f64 / run.values()));
        }
        Some(chances)
    }
}
