//! The chance of each total of gold, cards and so on.
//!
//! The distribution of a sum is the convolution of those of its parts, and that of a choice is their
//! mixture. Convolving takes the product of the parts' sizes, so the work has a budget, past which
//! the caller simulates instead.

use std::cell::Cell;

use rustc_hash::FxHashMap;

use super::Measure;
use super::draw::Count;
use super::model::Model;
use super::walk::Summarizer;
use crate::resolve::entry::{Amount, Payout};

/// Pairs of totals that may be multiplied out before simulating is the better way.
const BUDGET: u64 = 4_000_000;
/// What listing one value of an amount takes from the budget, since it also takes memory.
const COST_OF_A_VALUE: u64 = 16;

/// Each possible total with its chance, in no order.
type ByTotal = FxHashMap<u64, f64>;

/// Sums up one measure. A summary is `None` if it has no closed form, or the budget has run out.
pub(super) struct Distribution {
    measure: Measure,
    budget: Cell<u64>,
}

impl Summarizer for Distribution {
    type Summary = Option<ByTotal>;

    fn nothing(&self) -> Option<ByTotal> {
        Some(certain(0))
    }

    fn leaf(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Option<ByTotal> {
        match (payout, self.measure) {
            (Payout::Gold, Measure::Gold) => {
                self.mapped(amount, |drawn| model.context.modifiers.gold(drawn))
            }
            (Payout::Life, Measure::Life)
            | (Payout::Shards, Measure::Shards)
            | (Payout::Boosters(_) | Payout::Pack(_), Measure::Packs) => {
                self.mapped(amount, |drawn| drawn)
            }
            (Payout::Pack(pack), Measure::Cards) => Some(certain(pack.cards.len() as u64)),
            (Payout::Boosters(boosters), Measure::Cards) => {
                let share = 1.0 / boosters.len() as f64;
                let sizes = boosters.iter().map(|booster| (Some(certain(booster.size())), share));
                self.repeat(self.or(sizes), amount)
            }
            (Payout::Cards { .. } | Payout::DeckCards(..), Measure::Cards)
            | (Payout::Items(..), Measure::Items) => match model.count(payout, amount) {
                Some(count) => self.grants(count, amount),
                None => self.nothing(),
            },
            _ => self.nothing(),
        }
    }

    fn and(&self, first: Option<ByTotal>, second: Option<ByTotal>) -> Option<ByTotal> {
        if second.as_ref().is_some_and(is_always_zero) {
            return first;
        }
        self.convolve(&first?, &second?)
    }

    fn or(&self, options: impl Iterator<Item = (Option<ByTotal>, f64)>) -> Option<ByTotal> {
        let mut mixed = ByTotal::default();
        for (option, share) in options {
            mix_in(&mut mixed, &option?, share);
        }
        Some(mixed)
    }

    fn repeat(&self, one: Option<ByTotal>, amount: Amount) -> Option<ByTotal> {
        let one = one?;
        if one.len() == 1 {
            let each = *one.keys().next()?;
            return self.mapped(amount, |times| times.saturating_mul(each));
        }
        let mut mixed = ByTotal::default();
        let mut so_far = certain(0);
        for times in 0..=amount.most {
            if times > 0 {
                so_far = self.convolve(&so_far, &one)?;
            }
            if times >= amount.least {
                mix_in(&mut mixed, &so_far, 1.0 / amount.values());
            }
        }
        Some(mixed)
    }

    fn mark_dependent(&self, summary: &mut Option<ByTotal>) {
        // A part that gives none of the measure has no bearing on it.
        summary.take_if(|chances| !is_always_zero(chances));
    }
}

impl Distribution {
    pub(super) fn of(measure: Measure) -> Self {
        Self { measure, budget: Cell::new(BUDGET) }
    }

    fn grants(&self, count: Count, amount: Amount) -> Option<ByTotal> {
        if count.is_dependent {
            return None;
        }
        if count.success == 1.0 {
            return self.mapped(amount, |drawn| drawn.min(count.most_picks));
        }
        let one = ByTotal::from_iter([(0, 1.0 - count.success), (1, count.success)]);
        self.repeat(Some(one), amount)
    }

    /// The distribution of `total`, which never falls as the amount grows.
    fn mapped(&self, amount: Amount, total: impl Fn(u64) -> u64) -> Option<ByTotal> {
        if total(amount.least) == total(amount.most) {
            return Some(certain(total(amount.least)));
        }
        self.spend((amount.most - amount.least + 1).saturating_mul(COST_OF_A_VALUE))?;
        let mut chances = ByTotal::default();
        for drawn in amount.least..=amount.most {
            *chances.entry(total(drawn)).or_default() += 1.0 / amount.values();
        }
        Some(chances)
    }

    fn convolve(&self, first: &ByTotal, second: &ByTotal) -> Option<ByTotal> {
        self.spend(first.len() as u64 * second.len() as u64)?;
        let mut sums = ByTotal::default();
        for (&total, &chance) in first {
            for (&other_total, &other_chance) in second {
                *sums.entry(total.saturating_add(other_total)).or_default() +=
                    chance * other_chance;
            }
        }
        Some(sums)
    }

    fn spend(&self, work: u64) -> Option<()> {
        self.budget.set(self.budget.get().checked_sub(work)?);
        Some(())
    }
}

fn certain(total: u64) -> ByTotal {
    ByTotal::from_iter([(total, 1.0)])
}

fn is_always_zero(chances: &ByTotal) -> bool {
    chances.keys().all(|&total| total == 0)
}

fn mix_in(mixed: &mut ByTotal, part: &ByTotal, share: f64) {
    for (&total, &chance) in part {
        *mixed.entry(total).or_default() += chance * share;
    }
}
