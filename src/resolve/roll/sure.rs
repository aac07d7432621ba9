//! Short cuts for the commonest entries. They take the same draws as the long way.

use std::sync::Arc;

use crate::cards::Colors;
use crate::filter::PrintingIx;
use crate::resolve::Context;
use crate::resolve::entry::{Choice, Entry, Payout};
use crate::resolve::loot::{Contents, Paid, Won};
use crate::resolve::pool::{Pool, Prize};
use crate::rng::sample::below;
use crate::rng::{RandomSource, Weighted};

/// An entry that always passes, for a fixed amount, and needs nothing of a [`Roll`](super::Roll).
pub(crate) enum Sure {
    Card(Arc<[PrintingIx]>),
    Cards(Arc<[PrintingIx]>, u64),
    /// One card by `weightBy`, from a pool of one run.
    WeightedCard(Arc<Pool<PrintingIx>>),
    /// One pick of a `oneOf` whose entries each make one certain grant, or none.
    Choice(Weighted, Box<[Option<Won>]>),
}

impl Sure {
    pub(crate) fn of(entry: &Entry) -> Option<Self> {
        match (&entry.payout, sure_amount(entry)?) {
            (Payout::Cards { plain: Some(pool), .. }, 1) => Some(Self::Card(Arc::clone(pool))),
            (Payout::Cards { plain: Some(pool), .. }, count) => {
                Some(Self::Cards(Arc::clone(pool), count))
            }
            (Payout::Cards { source, rules, .. }, 1) if rules.moving_bounds == 0 => {
                let [pool] = &source.pools[..] else { return None };
                let (_, picker) = entry.payout.lone_run(Colors::ALL, &[])?;
                picker.map(|_| Self::WeightedCard(Arc::clone(pool)))
            }
            (Payout::OneOf(choice), 1) => Self::of_choice(choice),
            _ => None,
        }
    }

    fn of_choice(choice: &Choice) -> Option<Self> {
        let picker = choice.weights.picker.as_ref()?;
        let mut grants = Vec::with_capacity(choice.entries.len());
        for entry in &choice.entries {
            grants.push(match (&entry.payout, sure_amount(entry)?) {
                (Payout::Nothing, _) | (_, 0) => None,
                (Payout::Gold, amount) => Some(Won::Gold(amount)),
                (Payout::Life, amount) => Some(Won::Life(amount)),
                (Payout::Shards, amount) => Some(Won::Shards(amount)),
                (Payout::Custom(name), amount) => Some(Won::Custom(*name, amount)),
                (Payout::Cards { plain: Some(pool), .. }, 1) if pool.len() == 1 => {
                    Some(Won::Card(pool[0]))
                }
                (Payout::Items(source, rules), 1) if rules.is_plain => match *source.pools[0].slots
                {
                    [Prize::Item(name)] => Some(Won::Item(name)),
                    _ => return None,
                },
                _ => return None,
            });
        }
        Some(Self::Choice(picker.clone(), grants.into()))
    }

    #[inline(always)]
    pub(crate) fn make<R: RandomSource + ?Sized>(
        &self,
        entry: u32,
        context: &Context<'_>,
        rng: &mut R,
        contents: &mut Contents,
    ) {
        match self {
            Self::Card(pool) => draw_plainly(pool, 1, entry, rng, contents),
            Self::Cards(pool, count) => draw_plainly(pool, *count, entry, rng, contents),
            Self::WeightedCard(pool) => draw_by_weight(pool, entry, rng, contents),
            Self::Choice(picker, grants) => choose(picker, grants, entry, context, rng, contents),
        }
    }
}

#[inline(never)]
fn draw_by_weight<R: RandomSource + ?Sized>(
    pool: &Pool<PrintingIx>,
    entry: u32,
    rng: &mut R,
    contents: &mut Contents,
) {
    if let Some(picker) = &pool.runs[0].picker {
        let card = pool.slots[picker.pick(rng)];
        contents.grants.push(Paid { entry, won: Won::Card(card), variant: None });
    }
}

fn sure_amount(entry: &Entry) -> Option<u64> {
    let terms = entry.widest_terms();
    let is_sure = entry.extras.is_none() && terms.chance.is_certain();
    (is_sure && terms.amount.least == terms.amount.most).then_some(terms.amount.least)
}

#[inline(never)]
fn choose<R: RandomSource + ?Sized>(
    picker: &Weighted,
    grants: &[Option<Won>],
    entry: u32,
    context: &Context<'_>,
    rng: &mut R,
    contents: &mut Contents,
) {
    let Some(won) = grants[picker.pick(rng)] else { return };
    if context.modifiers.changes_gold()
        && let Won::Gold(drawn) = won
    {
        let gold = Some(context.modifiers.gold(drawn)).filter(|&gold| gold > 0);
        return contents.grants.extend(gold.map(|it| Paid {
            entry,
            won: Won::Gold(it),
            variant: None,
        }));
    }
    contents.grants.push(Paid { entry, won, variant: None });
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
