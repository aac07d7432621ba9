//! What an entry draws from in a moment.
//!
//! A pool's slots stand in runs. A pick chooses a run by its weight, among those that have a slot
//! to give, and then a slot of it: evenly, or under `weightBy` by weight. Slots that a moving bound
//! keeps out are cut off the ends of their run if it is sorted for that, and are otherwise refused
//! when they are drawn. Both come to the same odds as if they were not there.

use std::ops::Range;

use crate::cards::Colors;
use crate::filter::{Catalogue, Label, PrintingIx, Query, Tier, Union};
use crate::resolve::entry::Payout;
use crate::resolve::pool::{Layout, Prize, Rules, Run, Source};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Resolver, ShortfallCause};
use crate::rng::Weighted;

/// Room for the parts of an [`OpenPool`] that are worked out anew each time.
#[derive(Default)]
pub(crate) struct PoolSpace {
    deck: Vec<PrintingIx>,
    runs: Vec<OpenRun>,
    values: Vec<i64>,
}

/// The slots that an entry draws from. It has at least one run.
pub(crate) struct OpenPool<'a> {
    slots: Slots<'a>,
    pub(in crate::resolve) runs: &'a [OpenRun],
    /// The runs as compiled. An enemy's deck has none.
    compiled: &'a [Run],
    pub(crate) rules: &'a Rules,
    /// Whether a name may have more than one slot.
    pub(crate) has_copies: bool,
    resolver: &'a Resolver,
    /// Present if some slots must still be tested against moving bounds.
    moving: Option<Moving<'a>>,
}

#[derive(Clone, Copy)]
enum Slots<'a> {
    Cards(&'a [PrintingIx]),
    Items(&'a [Prize]),
}

/// A run that has slots and weight.
#[derive(Clone, Copy)]
pub(crate) struct OpenRun {
    pub(in crate::resolve) start: u32,
    pub(in crate::resolve) len: u32,
    pub(in crate::resolve) weight: f64,
    /// Its position among the compiled ones.
    position: usize,
}

/// A run as the odds read it.
pub(crate) struct WeightedRun {
    pub(crate) weight: f64,
    /// Each with its weight within the run.
    pub(crate) slots: Vec<(Prize, f64)>,
}

#[derive(Clone, Copy)]
struct Moving<'a> {
    union: &'a Union,
    player: Colors,
    /// As they were when the entry began to pay.
    values: &'a [i64],
}

/// Why an entry has nothing to draw from.
#[derive(Clone, Copy)]
pub(crate) struct NoPool {
    pub(crate) cause: ShortfallCause,
    /// What compiling found, if it could say more than the cause does.
    pub(crate) reason: Option<Label>,
}

/// A pool before the variables bear on it.
struct Base<'a> {
    slots: Slots<'a>,
    compiled: &'a [Run],
    union: &'a Union,
    has_copies: bool,
    why_empty: Option<Label>,
}

impl<'a> Base<'a> {
    #[inline]
    fn of<S>(source: &'a Source<S>, player: Colors, slots: fn(&'a [S]) -> Slots<'a>) -> Self {
        let pool = source.pool(player);
        Self {
            slots: slots(&pool.slots),
            compiled: &pool.runs,
            union: &source.union,
            has_copies: pool.has_copies,
            why_empty: source.why_empty,
        }
    }
}

impl Payout {
    /// The cards that an entry with plain rules draws from, if there are any. They may be put in
    /// `buffer`. It is a short cut to the slots of [`pool`](Self::pool).
    #[inline(always)]
    pub(in crate::resolve) fn plain_cards<'a>(
        &'a self,
        context: &Context<'a>,
        catalogue: &Catalogue,
        buffer: &'a mut Vec<PrintingIx>,
    ) -> Option<&'a [PrintingIx]> {
        let cards = match self {
            Self::Cards { source, .. } => &source.pool(context.colors).slots,
            Self::DeckCards(filter, _) => {
                filter.pool(context.enemy_deck, context.colors, catalogue, buffer).ok()?
            }
            _ => return None,
        };
        Some(cards).filter(|cards| !cards.is_empty())
    }

    /// The cards of an entry whose pool is one run that refuses nothing, with their picker under
    /// `weightBy`. It is another short cut to [`pool`](Self::pool).
    #[inline(always)]
    pub(in crate::resolve) fn lone_run(
        &self,
        player: Colors,
        values: &[i64],
    ) -> Option<(&[PrintingIx], Option<&Weighted>)> {
        let Self::Cards { source, rules, .. } = self else { return None };
        let pool = source.pool(player);
        let ([run], true) = (&*pool.runs, rules.grants_every_pick) else { return None };
        let slots = match rules.moving_bounds {
            0 => run.slots.clone(),
            1 => {
                let bound = Layout::sorting_query(rules, &source.union)?.moving_bounds().next()?;
                run.within(&bound.range(values).ok()?)
            }
            _ => return None,
        };
        let cards = &pool.slots[slots.start as usize..slots.end as usize];
        (!cards.is_empty()).then_some((cards, run.picker.as_ref()))
    }

    /// Every slot that it can draw for some values of the variables, and perhaps more.
    pub(crate) fn widest_pool(&self, context: &Context<'_>, catalogue: &Catalogue) -> Vec<Prize> {
        if let Self::Items(source, _) = self {
            return source.pool(context.colors).slots.to_vec();
        }
        let mut buffer = Vec::new();
        let cards = self.plain_cards(context, catalogue, &mut buffer).unwrap_or_default();
        cards.iter().map(|&card| Prize::Card(card)).collect()
    }

    /// The pool of an entry that draws cards or items; `None` for the other types.
    #[inline]
    pub(crate) fn pool<'a>(
        &'a self,
        context: &Context<'a>,
        values: &[i64],
        resolver: &'a Resolver,
        space: &'a mut PoolSpace,
    ) -> Option<Result<OpenPool<'a>, NoPool>> {
        let catalogue = resolver.catalogue();
        let player = context.colors;
        let rules = self.rules()?;
        let base = match self {
            Self::Cards { source, .. } => Base::of(source, player, Slots::Cards),
            Self::Items(source, _) => Base::of(source, player, Slots::Items),
            Self::DeckCards(filter, _) => {
                let slots =
                    match filter.pool(context.enemy_deck, player, catalogue, &mut space.deck) {
                        Ok(cards) => Slots::Cards(cards),
                        Err(cause) => return Some(Err(NoPool { cause, reason: None })),
                    };
                Base {
                    slots,
                    compiled: &[],
                    union: &filter.union,
                    has_copies: true,
                    why_empty: None,
                }
            }
            _ => return None,
        };
        let is_settled = base.open_runs(rules, values, catalogue, &mut space.runs);
        if space.runs.is_empty() {
            let reason = base.why_empty.or(rules.why_none_now);
            return Some(Err(NoPool { cause: ShortfallCause::EmptyPool, reason }));
        }
        let mut moving = None;
        if !is_settled {
            values.clone_into(&mut space.values);
            moving = Some(Moving { union: base.union, player, values: &space.values });
        }
        let Base { slots, compiled, has_copies, .. } = base;
        Some(Ok(OpenPool {
            slots,
            runs: &space.runs,
            compiled,
            rules,
            has_copies,
            resolver,
            moving,
        }))
    }
}

impl Base<'_> {
    /// Writes the runs over `open`, and says whether that has dealt with every moving bound.
    #[inline]
    fn open_runs(
        &self,
        rules: &Rules,
        values: &[i64],
        catalogue: &Catalogue,
        open: &mut Vec<OpenRun>,
    ) -> bool {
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
        if let (Slots::Cards(deck), []) = (self.slots, self.compiled) {
            for_each_run_of_deck(deck, rules, catalogue, |tier, slots| add(0, tier, slots));
            return rules.moving_bounds == 0;
        }
        let mut range = None;
        if rules.moving_bounds > 0 {
            let mut bounds =
                Layout::sorting_query(rules, self.union).into_iter().flat_map(Query::moving_bounds);
            range = bounds.next().and_then(|bound| bound.range(values).ok());
        }
        for (position, run) in self.compiled.iter().enumerate() {
            add(position, run.tier, range.as_ref().map_or(run.slots.clone(), |it| run.within(it)));
        }
        rules.moving_bounds == usize::from(range.is_some())
    }
}

/// A deck's copies are sorted by tier already.
fn for_each_run_of_deck(
    deck: &[PrintingIx],
    rules: &Rules,
    catalogue: &Catalogue,
    mut visit: impl FnMut(Tier, Range<u32>),
) {
    if rules.rarity_weights.is_none() {
        return visit(Tier::default(), 0..deck.len() as u32);
    }
    let mut start = 0;
    for tier in catalogue.tiers.iter() {
        let end = deck.partition_point(|&copy| catalogue.printing(copy).tier <= tier) as u32;
        visit(tier, start..end);
        start = end;
    }
}

impl OpenPool<'_> {
    #[inline]
    pub(in crate::resolve) fn prize(&self, slot: usize) -> Prize {
        match self.slots {
            Slots::Cards(cards) => Prize::Card(cards[slot]),
            Slots::Items(items) => items[slot],
        }
    }

    /// Whether every slot of its runs passes the entry's filter.
    #[inline]
    pub(crate) fn is_settled(&self) -> bool {
        self.moving.is_none()
    }

    /// Whether a slot of its runs passes the moving bounds.
    #[inline]
    pub(in crate::resolve) fn admits(&self, prize: Prize) -> bool {
        let Some(Moving { union, player, values }) = self.moving else { return true };
        let found = match prize {
            Prize::Card(printing) => Some((printing, self.resolver.scope())),
            Prize::Item(name) => self.resolver.item_in_scope(name),
            Prize::UnknownItem { .. } => None,
        };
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
