//! What the walk can sum up.

use std::cell::RefCell;

use rustc_hash::FxHashSet;

use super::Mixture;
use crate::analysis::odds::draw::{Draw, Name, Prize};
use crate::analysis::odds::model::Model;
use crate::resolve::booster::Booster;
use crate::resolve::entry::{Amount, FixedPack, Payout};

/// A way to sum up what entries give.
pub(in crate::analysis::odds) trait Summarizer {
    type Summary: Clone;

    /// Of an entry that does not pay.
    fn nothing(&self) -> Self::Summary;

    /// Of gold, life, shards or a custom reward.
    fn points(&self, _model: &Model<'_>, _payout: &Payout, _amount: Amount) -> Self::Summary {
        self.nothing()
    }

    /// Of cards or items, loose or in a pack.
    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: Amount) -> Self::Summary;

    /// Of one pack, apart from its cards.
    fn pack(&self, _pack: Pack<'_>) -> Self::Summary {
        self.nothing()
    }

    /// Of one after the other.
    fn and(&self, first: Self::Summary, second: Self::Summary) -> Self::Summary;

    /// Makes `summary` the first option of an "or", which is taken this `share` of the time.
    fn scale(&self, summary: &mut Self::Summary, share: f64);

    /// Adds a further option to an "or".
    fn mix_in(&self, mixed: &mut Self::Summary, option: Self::Summary, share: f64);

    /// Of `one`, as many times as the amount.
    fn repeat(&self, one: Self::Summary, amount: Amount) -> Self::Summary;

    /// Notes that `summary` was put together from parts that are not independent.
    fn mark_dependent(&self, _summary: &mut Self::Summary) {}

    /// The work of copying one.
    fn size(_summary: &Self::Summary) -> usize {
        1
    }

    /// Whether it matters which cards a draw gives. Listing a large pool takes time.
    fn lists_cards(&self) -> bool {
        true
    }

    /// Differs between two prizes of one rarity that it sums up differently, apart from their names.
    fn trait_of(&self, _model: &Model<'_>, _prize: Prize) -> u64 {
        0
    }
}

#[derive(Clone, Copy)]
pub(in crate::analysis::odds) enum Pack<'a> {
    Fixed(&'a FixedPack),
    Booster(&'a Booster),
}

/// Of exactly one of the options. Each has its chance, and these add up to 1.
pub(in crate::analysis::odds) fn either_or<S: Summarizer>(
    summarizer: &S,
    options: impl IntoIterator<Item = (S::Summary, f64)>,
) -> S::Summary {
    let mut mixture = Mixture::new(summarizer);
    for (summary, chance) in options {
        mixture.add((), chance, summary);
    }
    mixture.into_outcomes().pop().map_or_else(|| summarizer.nothing(), |outcome| outcome.summary)
}

/// Sums up nothing, for a walk that is only after the states, or after the names that can come.
#[derive(Default)]
pub(in crate::analysis::odds) struct Blank {
    /// If present, it gets the names.
    pub(in crate::analysis::odds) names: Option<RefCell<FxHashSet<Name>>>,
}

impl Summarizer for Blank {
    type Summary = ();

    fn nothing(&self) {}

    fn draw(&self, model: &Model<'_>, draw: &Draw, _: Amount) {
        if let Some(names) = &self.names {
            names.borrow_mut().extend(draw.granted().map(|(prize, _)| prize.name(model.catalogue)));
        }
    }

    fn and(&self, (): (), (): ()) {}

    fn scale(&self, (): &mut (), _: f64) {}

    fn mix_in(&self, (): &mut (), (): (), _: f64) {}

    fn repeat(&self, (): (), _: Amount) {}

    fn lists_cards(&self) -> bool {
        self.names.is_some()
    }
}
