//! What an entry draws from in a moment.
//!
//! A pool's slots stand in runs. A pick chooses a run by its weight, among those that have a slot
//! to give, and then a slot of it: evenly, or under `weightBy` by weight. Slots that a moving bound
//! keeps out are cut off the ends of their run if it is sorted for that, and are otherwise refused
//! when they are drawn. Both come to the same odds as if they were not there.

use std::ops::{Range, RangeInclusive};

use crate::cards::Colors;
use crate::filter::{Catalogue, Label, MovingTests, Tier, Union};
use crate::resolve::entry::Payout;
use crate::resolve::pool::{Layout, Picks, Prize, Rules, Run, Slot, Supply};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Resolver, ShortfallCause};
use crate::rng::Weighted;

/// Room for the parts of an [`OpenPool`] that are worked out anew each time.
#[derive(Default)]
pub(crate) struct PoolSpace {
    deck: Vec<Slot>,
    runs: Vec<OpenRun>,
    values: Vec<i64>,
}

/// The slots that an entry draws from. It has at least one run.
pub(crate) struct OpenPool<'a> {
    slots: &'a [Slot],
    pub(in crate::resolve) runs: &'a [OpenRun],
    /// The runs as compiled. An enemy's deck has none.
    compiled: &'a [Run],
    pub(crate) rules: &'a Rules,
    /// Whether a name may have more than one slot.
    pub(crate) has_copies: bool,
    resolver: &'a Resolver,
    /// What tests the slots against moving bounds, if some must still be tested.
    moving: Option<Moving<'a>>,
}

/// A run that has slots and weight.
#[derive(Clone, Copy)]
pub(crate) struct OpenRun {
    pub(in crate::resolve) start: u32,
    pub(in crate::resolve) len: u32,
    pub(in crate::resolve) weight: f64,
    /// The position of the run among the compiled ones.
    position: usize,
}

/// A run as the odds read it.
pub(crate) struct WeightedRun {
    pub(crate) weight: f64,
    /// The prize of each slot, with its weight within the run.
    pub(crate) slots: Vec<(Prize, f64)>,
}

#[derive(Clone, Copy)]
struct Moving<'a> {
    union: &'a Union,
    player: Colors,
    /// The variables, as they were when the entry began to pay.
    values: &'a [i64],
}

/// Why an entry has nothing to draw from.
#[derive(Clone, Copy)]
pub(crate) struct NoPool {
    pub(crate) cause: ShortfallCause,
    /// What compiling found, if it could say more than the cause does.
    pub(crate) reason: Option<Label>,
}

/// A pool from which every pick is granted: it has one run, and refuses nothing.
pub(in crate::resolve) struct PlainPool<'a> {
    /// There is at least one slot, and none is an unknown item.
    pub(in crate::resolve) slots: &'a [Slot],
    /// Picks among the slots under `weightBy`. Without it, each is as likely.
    pub(in crate::resolve) picker: Option<&'a Weighted>,
}

/// A pool before the variables bear on it.
struct Base<'a> {
    slots: &'a [Slot],
    /// The runs as compiled. An enemy's deck has none.
    compiled: Option<&'a [Run]>,
    has_copies: bool,
}

impl Picks {
    /// The entry's pool in this moment, if it is plain. The slots are those of [`Payout::pool`], and
    /// those of an enemy's deck may be put in `buffer`.
    #[inline]
    pub(in crate::resolve) fn plain_pool<'a>(
        &'a self,
        context: &Context<'a>,
        values: &[i64],
        catalogue: &Catalogue,
        buffer: &'a mut Vec<Slot>,
    ) -> Option<PlainPool<'a>> {
        let rules = &*self.rules;
        if !rules.grants_every_pick {
            return None;
        }
        let base = self.base(context, catalogue, buffer).ok()?;
        let pool = match (base.compiled, rules.moving_bounds) {
            _ if rules.is_plain => PlainPool { slots: base.slots, picker: None },
            (Some([run]), 0) => PlainPool { slots: base.slots, picker: run.picker.as_ref() },
            (Some([run]), 1) => {
                let within = run.within(&self.sorted_range(values)?);
                PlainPool {
                    slots: &base.slots[within.start as usize..within.end as usize],
                    picker: None,
                }
            }
            _ => return None,
        };
        (!pool.slots.is_empty()).then_some(pool)
    }

    /// The entry's pool in this moment, or why it has nothing to pick from.
    #[inline]
    pub(in crate::resolve) fn pool<'a>(
        &'a self,
        context: &Context<'a>,
        values: &[i64],
        resolver: &'a Resolver,
        space: &'a mut PoolSpace,
    ) -> Result<OpenPool<'a>, NoPool> {
        let catalogue = resolver.catalogue();
        let base = self.base(context, catalogue, &mut space.deck);
        let base = base.map_err(|cause| NoPool { cause, reason: None })?;
        let meets_every_bound = self.open_runs(&base, values, catalogue, &mut space.runs);
        if space.runs.is_empty() {
            let why_empty = self.supply.source().and_then(|source| source.why_empty);
            let reason = why_empty.or(self.rules.why_none_now);
            return Err(NoPool { cause: ShortfallCause::EmptyPool, reason });
        }
        let mut moving = None;
        if !meets_every_bound {
            values.clone_into(&mut space.values);
            moving = Some(Moving {
                union: self.supply.union(),
                player: context.colors,
                values: &space.values,
            });
        }
        Ok(OpenPool {
            slots: base.slots,
            runs: &space.runs,
            compiled: base.compiled.unwrap_or_default(),
            rules: &self.rules,
            has_copies: base.has_copies,
            resolver,
            moving,
        })
    }

    /// The moving bounds that a prize of the [widest pool](Payout::widest_pool) must meet.
    pub(crate) fn moving_tests(
        &self,
        prize: Prize,
        context: &Context<'_>,
        resolver: &Resolver,
    ) -> MovingTests<'_> {
        if self.rules.moving_bounds == 0 {
            return MovingTests::none();
        }
        let Some((printing, scope)) = prize.in_scope(resolver) else {
            return MovingTests::default();
        };
        self.supply.union().moving_tests(printing, scope, context.colors)
    }

    #[inline(always)]
    fn base<'a>(
        &'a self,
        context: &Context<'a>,
        catalogue: &Catalogue,
        buffer: &'a mut Vec<Slot>,
    ) -> Result<Base<'a>, ShortfallCause> {
        Ok(match &self.supply {
            Supply::Cards(source) | Supply::Items(source) => {
                let pool = source.pool(context.colors);
                Base { slots: &pool.slots, compiled: Some(&pool.runs), has_copies: pool.has_copies }
            }
            Supply::EnemyDeck(filter) => {
                let slots = filter.pool(context.enemy_deck, context.colors, catalogue, buffer)?;
                Base { slots, compiled: None, has_copies: true }
            }
        })
    }

    /// The range of the moving bound by whose stat the compiled runs are sorted, if they are.
    #[inline(always)]
    fn sorted_range(&self, values: &[i64]) -> Option<RangeInclusive<f64>> {
        let query = Layout::sorting_query(&self.rules, &self.supply.source()?.union)?;
        query.moving_bounds().next()?.range(values).ok()
    }

    /// Writes the runs of `base` over `open`, and says whether that has dealt with every moving bound.
    #[inline]
    fn open_runs(
        &self,
        base: &Base<'_>,
        values: &[i64],
        catalogue: &Catalogue,
        open: &mut Vec<OpenRun>,
    ) -> bool {
        let rules = &*self.rules;
        open.clear();
        let mut add = |position: usize, tier: Tier, slots: Range<u32>| {
            let of_tier =
                |weights: &[_]| Weight::value(&weights[tier.index()], values).unwrap_or(0.0);
            let weight = rules.rarity_weights.as_deref().map_or(1.0, of_tier);
            if weight > 0.0 && !slots.is_empty() {
                open.push(OpenRun {
                    start: slots.start,
                    len: slots.len() as u32,
                    weight,
                    position,
                });
            }
        };
        let Some(compiled) = base.compiled else {
            for_each_run_of_deck(base.slots, rules, catalogue, |tier, slots| add(0, tier, slots));
            return rules.moving_bounds == 0;
        };
        let range = if rules.moving_bounds > 0 { self.sorted_range(values) } else { None };
        for (position, run) in compiled.iter().enumerate() {
            add(position, run.tier, range.as_ref().map_or(run.slots.clone(), |it| run.within(it)));
        }
        rules.moving_bounds == usize::from(range.is_some())
    }
}

impl Payout {
    /// Every prize that the entry can pick for some values of the variables, and perhaps more.
    pub(crate) fn widest_pool(&self, context: &Context<'_>, catalogue: &Catalogue) -> Vec<Prize> {
        let Self::Picks(picks) = self else { return Vec::new() };
        let mut buffer = Vec::new();
        let slots = picks.base(context, catalogue, &mut buffer).map_or(&[][..], |base| base.slots);
        slots.iter().map(|slot| slot.prize()).collect()
    }

    /// The pool of an entry that picks cards or items. Entries of other types have none.
    pub(crate) fn pool<'a>(
        &'a self,
        context: &Context<'a>,
        values: &[i64],
        resolver: &'a Resolver,
        space: &'a mut PoolSpace,
    ) -> Option<Result<OpenPool<'a>, NoPool>> {
        let Self::Picks(picks) = self else { return None };
        Some(picks.pool(context, values, resolver, space))
    }
}

/// Splits a deck into runs, which is quick since its copies are sorted by tier already.
fn for_each_run_of_deck(
    deck: &[Slot],
    rules: &Rules,
    catalogue: &Catalogue,
    mut visit: impl FnMut(Tier, Range<u32>),
) {
    if rules.rarity_weights.is_none() {
        return visit(Tier::default(), 0..deck.len() as u32);
    }
    let mut start = 0;
    for tier in catalogue.tiers.iter() {
        let end = deck.partition_point(|copy| copy.prize().tier(catalogue) <= tier) as u32;
        visit(tier, start..end);
        start = end;
    }
}

impl OpenPool<'_> {
    #[inline]
    pub(in crate::resolve) fn prize(&self, slot: usize) -> Prize {
        self.slots[slot].prize()
    }

    /// Whether every slot of its runs passes the entry's filter.
    #[inline]
    pub(crate) fn meets_every_bound(&self) -> bool {
        self.moving.is_none()
    }

    /// Whether a slot of its runs passes the moving bounds.
    #[inline]
    pub(in crate::resolve) fn admits(&self, prize: Prize) -> bool {
        let Some(Moving { union, player, values }) = self.moving else { return true };
        let found = prize.in_scope(self.resolver);
        found.is_some_and(|(printing, scope)| union.passes_now(printing, scope, player, values))
    }

    /// What a slot weighs within its run.
    pub(in crate::resolve) fn weight(&self, prize: Prize) -> f64 {
        let stat = self.rules.weight_by.as_deref();
        stat.map_or(1.0, |stat| prize.weight(stat, self.resolver.catalogue()))
    }

    /// Picks a slot of `run` by its weight, counted from the start of the run.
    #[inline]
    pub(in crate::resolve) fn picker(&self, run: &OpenRun) -> Option<&Weighted> {
        self.compiled.get(run.position)?.picker.as_ref()
    }

    /// Each slot that can be drawn, with its chance in a pick that refuses only what `is_open` says
    /// no to. A run keeps its weight for as long as it has a slot to give.
    pub(crate) fn chances(&self, is_open: impl Fn(Prize) -> bool) -> Vec<(Prize, f64)> {
        let runs = self.weighted_runs(is_open);
        let total: f64 = runs.iter().map(|run| run.weight).sum();
        let mut chances = Vec::new();
        for WeightedRun { weight, slots } in runs {
            let run_total: f64 = slots.iter().map(|(_, weight)| weight).sum();
            let each = weight / total / run_total;
            chances.extend(slots.into_iter().map(|(prize, weight)| (prize, each * weight)));
        }
        chances
    }

    /// The runs with just the slots that can be drawn and that `is_open` says yes to. None is empty.
    pub(crate) fn weighted_runs(&self, is_open: impl Fn(Prize) -> bool) -> Vec<WeightedRun> {
        let mut runs = Vec::new();
        for run in self.runs {
            let prizes = (run.start..run.start + run.len).map(|slot| self.prize(slot as usize));
            let open = prizes.filter(|&prize| self.admits(prize) && is_open(prize));
            let mut slots: Vec<_> = open.map(|prize| (prize, self.weight(prize))).collect();
            slots.retain(|&(_, weight)| weight > 0.0);
            if !slots.is_empty() {
                runs.push(WeightedRun { weight: run.weight, slots });
            }
        }
        runs
    }

    /// Whether every slot that can be drawn is as likely as any other.
    pub(crate) fn is_even(&self) -> bool {
        self.runs.len() == 1 && self.rules.weight_by.is_none()
    }
}
