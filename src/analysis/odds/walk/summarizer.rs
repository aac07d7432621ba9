//! What the walk can sum up.

use crate::analysis::odds::model::{Draw, Interest, Model, SOMETIMES};
use crate::analysis::odds::units::Units;
use crate::resolve::booster::Booster;
use crate::resolve::entry::{FixedPack, Payout};
use crate::resolve::pool::Prize;

/// A way to sum up what entries give.
pub(crate) trait Summarizer {
    type Summary: Clone;

    /// Sums up an entry that does not pay.
    fn nothing(&self) -> Self::Summary;

    /// Sums up gold, life, shards or a custom reward.
    fn points(&self, _model: &Model<'_>, _payout: &Payout, _amount: &Units) -> Self::Summary {
        self.nothing()
    }

    /// Sums up cards or items, loose or in a pack.
    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Self::Summary;

    /// Sums up one pack, apart from its cards.
    fn pack(&self, _pack: Pack<'_>) -> Self::Summary {
        self.nothing()
    }

    /// Notes that so many `entries` may be looked at to find the one that `summary` is of.
    fn note_search(&self, _summary: &mut Self::Summary, _entries: usize) {}

    /// Sums up two independent parts that both happen.
    fn and(&self, first: Self::Summary, second: Self::Summary) -> Self::Summary;

    /// Makes `summary` the first option of an "or", which is taken this `share` of the time.
    fn scale(&self, summary: &mut Self::Summary, share: f64);

    /// Adds a further option to an "or".
    fn mix_in(&self, mixed: &mut Self::Summary, option: Self::Summary, share: f64);

    /// Sums up as many independent copies of `one` as the amount.
    fn repeat(&self, one: Self::Summary, amount: &Units) -> Self::Summary;

    /// Notes that `summary` was put together from parts that are not independent.
    fn mark_dependent(&self, _summary: &mut Self::Summary) {}

    /// Whether nothing that comes after can change `summary`.
    fn is_settled(&self, _summary: &Self::Summary) -> bool {
        false
    }

    /// Returns the number of figures in a summary.
    fn size(_summary: &Self::Summary) -> usize {
        1
    }

    /// Whether it matters which cards a draw gives. Listing a large pool takes time.
    fn lists_cards(&self) -> bool {
        true
    }

    /// Returns what it reads of the makeup of a pick.
    fn interest(&self) -> Interest<'_> {
        Interest::default()
    }

    /// Returns a number that differs between prizes of one rarity which are summed up differently.
    fn distinction(&self, _model: &Model<'_>, _prize: Prize) -> u64 {
        0
    }

    /// Returns a stand-in for a part that happens with an unknown probability.
    fn perhaps(&self, mut summary: Self::Summary) -> Self::Summary {
        self.scale(&mut summary, SOMETIMES);
        self.mix_in(&mut summary, self.nothing(), 1.0 - SOMETIMES);
        summary
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Pack<'a> {
    Fixed(&'a FixedPack),
    Booster(&'a Booster),
}
