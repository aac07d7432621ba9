//! Tables that are nothing but a list to pick from.
//!
//! Many a table is one: so many cards of a pool, or one of some weighted items. Setting up a
//! [`Roll`](super::Roll) takes half as long again as such a pick, so these tables do without. They
//! take the same draws.

use std::sync::Arc;

use super::Turn;
use super::picks::pick_plainly;
use crate::resolve::Modifiers;
use crate::resolve::entry::{Entry, Payout};
use crate::resolve::loot::{Paid, Won};
use crate::resolve::pool::{Picks, Pool, Prize, Slot};
use crate::resolve::terms::PlainPool;
use crate::rng::{RandomSource, Weighted};

pub(in crate::resolve) enum List {
    /// So many plain picks from a pool that never changes.
    Pool { slots: Arc<[Slot]>, picker: Option<Weighted>, count: u64 },
    /// One pick of a `oneOf` whose entries each make one certain grant, or none.
    Choice { grants: Box<[Option<Won>]>, picker: Weighted },
}

impl List {
    pub(in crate::resolve) fn of(entries: &[Entry]) -> Option<Self> {
        let [entry] = entries else { return None };
        match (&entry.payout, certain_amount(entry)?) {
            (Payout::Picks(picks), count) => {
                let pool = unchanging_pool(picks)?;
                Some(Self::Pool {
                    slots: Arc::clone(&pool.slots),
                    picker: pool.runs[0].picker.clone(),
                    count,
                })
            }
            (Payout::OneOf(choice), 1) => Some(Self::Choice {
                grants: choice.entries.iter().map(certain_grant).collect::<Option<_>>()?,
                picker: choice.weights.picker.clone()?,
            }),
            _ => None,
        }
    }

    #[inline]
    pub(in crate::resolve) fn roll<R: RandomSource + ?Sized>(
        &self,
        modifiers: &Modifiers,
        rng: &mut R,
        paid: &mut Vec<Paid>,
    ) {
        match self {
            Self::Pool { slots, picker, count } => {
                let pool = PlainPool { slots, picker: picker.as_ref() };
                pick_plainly(pool, *count, Turn::first_of(0), rng, paid);
            }
            Self::Choice { grants, picker } => {
                let mut grant = |won| paid.push(Paid { entry: 0, unit: 0, won });
                match grants[picker.pick(rng)] {
                    Some(Won::Gold(drawn)) if modifiers.changes_gold() => {
                        match modifiers.gold(drawn) {
                            0 => {}
                            gold => grant(Won::Gold(gold)),
                        }
                    }
                    Some(won) => grant(won),
                    None => {}
                }
            }
        }
    }
}

/// The amount of an entry that always passes, if it is always the same.
fn certain_amount(entry: &Entry) -> Option<u64> {
    let terms = entry.widest_terms();
    let always_passes = entry.extras.is_none() && terms.chance.is_certain();
    (always_passes && terms.amount.least == terms.amount.most).then_some(terms.amount.least)
}

/// The pool of `picks`, if it is the same plain one in every moment.
fn unchanging_pool(picks: &Picks) -> Option<&Pool> {
    let [pool] = &picks.supply.source()?.pools[..] else { return None };
    let is_plain = picks.rules.grants_every_pick
        && picks.rules.moving_bounds == 0
        && picks.rules.makeup.is_none();
    (is_plain && !pool.slots.is_empty()).then_some(pool)
}

/// The one grant that `entry` always makes, or `Some(None)` if it always makes none.
fn certain_grant(entry: &Entry) -> Option<Option<Won>> {
    Some(match (&entry.payout, certain_amount(entry)?) {
        (Payout::Nothing, _) | (_, 0) => None,
        (Payout::Gold, amount) => Some(Won::Gold(amount)),
        (Payout::Life, amount) => Some(Won::Life(amount)),
        (Payout::Shards, amount) => Some(Won::Shards(amount)),
        (Payout::Custom(name), amount) => Some(Won::Custom(*name, amount)),
        (Payout::Picks(picks), 1) => match &*unchanging_pool(picks)?.slots {
            [only] => match only.prize() {
                Prize::Card(printing) => Some(Won::Card(printing, None)),
                Prize::Item(name) | Prize::UnknownItem { name } => Some(Won::Item(name)),
            },
            _ => return None,
        },
        _ => return None,
    })
}
