//! Drawing cards with no limits or weights.

use std::sync::Arc;

use crate::filter::PrintingIx;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::loot::{Contents, Paid, Won};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// An entry that draws so many cards from one pool whatever the context, as most of a shop's do.
pub(crate) struct SureDraws {
    pool: Arc<[PrintingIx]>,
    count: u64,
}

impl SureDraws {
    pub(crate) fn of(entry: &Entry) -> Option<Self> {
        let Payout::Cards { plain: Some(pool), .. } = &entry.payout else { return None };
        let terms = entry.widest_terms();
        let is_sure = entry.extras.is_none() && terms.chance.is_certain();
        if !is_sure || terms.amount.least != terms.amount.most {
            return None;
        }
        Some(Self { pool: Arc::clone(pool), count: terms.amount.least })
    }

    #[inline(always)]
    pub(crate) fn make<R: RandomSource + ?Sized>(
        &self,
        entry: u32,
        rng: &mut R,
        contents: &mut Contents,
    ) {
        draw_plainly(&self.pool, self.count, entry, rng, contents);
    }
}

#[inline(always)]
pub(super) fn draw_plainly<R: RandomSource + ?Sized>(
    pool: &[PrintingIx],
    amount: u64,
    entry: u32,
    rng: &mut R,
    contents: &mut Contents,
) {
    for _ in 0..amount {
        let card = pool[below(rng, pool.len() as u32) as usize];
        contents.grants.push(Paid { entry, won: Won::Card(card), variant: None });
    }
}
