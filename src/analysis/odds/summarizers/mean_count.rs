//! The mean of what a question counts, which needs no distribution.

use super::counted::{Alike, Counted};
use crate::analysis::odds::model::{Draw, Interest, Model};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::resolve::entry::Payout;
use crate::resolve::pool::Prize;

/// A summary is `None` if it has no closed form.
pub(crate) struct MeanCount<'a>(pub(crate) &'a Counted);

impl Summarizer for MeanCount<'_> {
    type Summary = Option<f64>;

    fn nothing(&self) -> Option<f64> {
        Some(0.0)
    }

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: &Units) -> Option<f64> {
        let counts = self.0.has_points(payout);
        Some(if counts { amount.mean_paid(payout, model.context.modifiers) } else { 0.0 })
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Option<f64> {
        let (sorts, others) = self.0.sort(draw, model.catalogue);
        let Some(first) = sorts.first() else { return self.nothing() };
        let mean = |sort: &Alike<'_>| -> f64 {
            sort.counting.iter().map(|made| made.probability * made.copies.mean()).sum()
        };
        let do_differ = others > 0.0 || sorts.iter().any(|sort| mean(sort) != mean(first));
        let one: f64 = sorts.iter().map(|sort| sort.chance * mean(sort)).sum();
        (!draw.shifts(do_differ)).then(|| one * amount.capped_mean(draw.count.most_picks))
    }

    fn pack(&self, _: Pack<'_>) -> Option<f64> {
        Some(self.0.has_packs().into())
    }

    fn and(&self, first: Option<f64>, second: Option<f64>) -> Option<f64> {
        Some(first? + second?)
    }

    fn scale(&self, mean: &mut Option<f64>, share: f64) {
        *mean = mean.map(|mean| mean * share);
    }

    fn mix_in(&self, mixed: &mut Option<f64>, option: Option<f64>, share: f64) {
        *mixed = self.and(*mixed, option.map(|mean| mean * share));
    }

    fn repeat(&self, one: Option<f64>, amount: &Units) -> Option<f64> {
        Some(one? * amount.mean())
    }

    fn mark_dependent(&self, mean: &mut Option<f64>) {
        mean.take_if(|mean| *mean > 0.0);
    }

    fn lists_cards(&self) -> bool {
        matches!(self.0, Counted::Matching(_))
    }

    fn interest(&self) -> Interest<'_> {
        self.0.interest()
    }

    fn distinction(&self, model: &Model<'_>, prize: Prize) -> u64 {
        self.0.distinction(prize, model.catalogue)
    }
}
