//! The prints of cards, items, pools and packs.
//!
//! A name's symbol stands for its rarity, its price and an item's id too. Which printing of a card comes makes no
//! other difference.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::formulas::of_formula;
use super::print::Print;
use crate::filter::{MovingBound, MovingTest, PrintingIx};
use crate::formula::Compiled;
use crate::resolve::booster::{Booster, Names, Part, Sheet, Slot, Swap};
use crate::resolve::entry::{Entry, FixedPack, Payout};
use crate::resolve::pool::{Picks, Prize, Rules, Source};
use crate::resolve::terms::{PoolSpace, WeightedRun};
use crate::resolve::weights::Weight;
use crate::resolve::{Context, Grant, PreparedDeck, Prices, Resolver};
use crate::text::fold;

/// The prints of what one resolver's tables give. Tables share pools and boosters, which are known
/// here by their addresses.
pub(super) struct PrizePrints<'a> {
    pub(super) resolver: &'a Resolver,
    every_card: OnceCell<PreparedDeck>,
    cards: RefCell<FxHashMap<PrintingIx, Print>>,
    plain_pools: RefCell<FxHashMap<(*const Source, usize), Print>>,
    boosters: RefCell<FxHashMap<*const Booster, Print>>,
}

/// What the print of one pick depends on, besides its entry.
#[derive(Clone, Copy)]
pub(super) struct Pick<'p> {
    pub(super) context: Context<'p>,
    /// Whether the pick may be refused, so that it matters how the pool is made up.
    pub(super) is_limited: bool,
    /// The print of what comes for an item that the catalogue lacks.
    pub(super) otherwise: Print,
    /// The only cards that make a difference, if not all do.
    pub(super) only: Option<&'p FxHashSet<PrintingIx>>,
}

impl<'a> PrizePrints<'a> {
    pub(super) fn new(resolver: &'a Resolver) -> Self {
        Self {
            resolver,
            every_card: OnceCell::new(),
            cards: RefCell::default(),
            plain_pools: RefCell::default(),
            boosters: RefCell::default(),
        }
    }

    /// Returns a deck with one copy of each card, which stands for a deck that is not known.
    pub(super) fn every_card(&self) -> &PreparedDeck {
        self.every_card.get_or_init(|| {
            let catalogue = self.resolver.catalogue();
            let copies =
                (0..catalogue.cards.len()).filter_map(|card| catalogue.printings_of(card).next());
            PreparedDeck::of_copies(copies.collect(), self.resolver.scope())
        })
    }

    pub(super) fn formula<T>(&self, formula: &Compiled<T>) -> Print {
        of_formula(&formula.expression, &self.resolver.0.variables)
    }

    pub(super) fn weight(&self, weight: &Weight) -> Print {
        match weight {
            Weight::Fixed(weight) => Print::decimal(*weight),
            Weight::Formula(formula) => self.formula(formula),
        }
    }

    /// Returns the symbol of one gold, life, shard or custom reward.
    pub(super) fn point(&self, grant: Grant<'_>) -> Print {
        let name = match grant {
            Grant::Custom { name, .. } => fold(name),
            _ => String::new(),
        };
        Print::symbol((
            std::mem::discriminant(&grant),
            name,
            self.resolver.worth().grant(grant, self.resolver),
        ))
    }

    pub(super) fn prize(&self, prize: Prize) -> Print {
        let catalogue = self.resolver.catalogue();
        let work_out = || {
            let price = prize
                .grant(None, catalogue)
                .map(|it| self.resolver.worth().grant(it, self.resolver));
            let name = fold(prize.name(catalogue).as_str(catalogue));
            let rarity = catalogue.tiers.name(prize.tier(catalogue));
            let id = match prize.grant(None, catalogue) {
                Some(Grant::Item { item, .. }) => item.id(),
                _ => None,
            };
            Print::symbol((
                matches!(prize, Prize::Card(_)),
                id,
                name,
                rarity,
                price,
                prize.most_held(self.resolver),
            ))
        };
        match prize {
            Prize::Card(printing) => {
                *self.cards.borrow_mut().entry(printing).or_insert_with(work_out)
            }
            _ => work_out(),
        }
    }

    /// Returns the print of one pick from the entry's pool, or 0 if that is always empty.
    pub(super) fn pool(&self, entry: &Entry, picks: &Picks, pick: Pick<'_>) -> Print {
        let rules = &*picks.rules;
        if rules.reads_variables() {
            return self.moving_pool(entry, picks, &pick.context);
        }
        match picks.supply.source().filter(|_| {
            rules.is_plain && rules.makeup.is_none() && !pick.is_limited && pick.only.is_none()
        }) {
            Some(source) => {
                let key = (std::ptr::from_ref(source), pick.context.colors.index());
                *self
                    .plain_pools
                    .borrow_mut()
                    .entry(key)
                    .or_insert_with(|| self.fixed_pool(entry, pick))
            }
            None => self.fixed_pool(entry, pick),
        }
    }

    fn fixed_pool(&self, entry: &Entry, pick: Pick<'_>) -> Print {
        let mut space = PoolSpace::default();
        let Some(Ok(pool)) = entry.payout.pool(&pick.context, &[], self.resolver, &mut space)
        else {
            return Print::ZERO;
        };
        let of_slot = |(prize, weight): (Prize, f64)| {
            let print = match prize {
                _ if pick.is_limited => self.prize(prize),
                Prize::UnknownItem { .. } => pick.otherwise,
                Prize::Card(card) if pick.only.is_some_and(|only| !only.contains(&card)) => {
                    Print::ONE
                }
                _ => self.prize(prize),
            };
            (Print::decimal(weight), print)
        };
        let of_run = |WeightedRun { weight, slots }| {
            let run = Print::mixed(slots.into_iter().map(of_slot));
            (
                Print::decimal(weight),
                if pick.is_limited { Print::symbol(("run", run)) } else { run },
            )
        };
        Print::mixed(pool.weighted_runs(|_| true).into_iter().map(of_run))
    }

    /// Returns a print of the pool with the formulas that let each slot in.
    fn moving_pool(&self, entry: &Entry, picks: &Picks, context: &Context<'_>) -> Print {
        let catalogue = self.resolver.catalogue();
        let Rules { rarity_weights, weight_by, .. } = &*picks.rules;
        let tiers = Vec::from_iter(rarity_weights.iter().flatten().map(|it| self.weight(it)));
        let of_slot = |prize: Prize| {
            let weight = weight_by.as_ref().map_or(1.0, |stat| prize.weight(stat, catalogue));
            let tier_weight = tiers.get(prize.tier(catalogue).index());
            let tests = picks.moving_tests(prize, context, self.resolver);
            let tests: Print = tests.members.iter().flatten().map(|it| self.test(it)).sum();
            Print::symbol((self.prize(prize), weight.to_bits(), tier_weight, tests))
        };
        entry.payout.widest_pool(context, catalogue).into_iter().map(of_slot).sum()
    }

    fn test(&self, test: &MovingTest<'_>) -> Print {
        let of_bound = |&(bound, stat): &(&MovingBound, Option<f64>)| {
            let ends = [&bound.min, &bound.max].map(|end| end.as_ref().map(|it| self.formula(it)));
            Print::symbol((stat.map(f64::to_bits), ends))
        };
        let bounds: Print = test.bounds.iter().map(of_bound).sum();
        Print::symbol((bounds, test.unless.as_ref().map(|it| self.test(it))))
    }

    /// Returns the print of one of the entry's packs.
    pub(super) fn pack(&self, payout: &Payout) -> Print {
        match payout {
            Payout::Pack(pack) => self.fixed_pack(pack),
            Payout::Boosters(boosters) => Print::mixed(boosters.iter().map(|booster| {
                let mut known = self.boosters.borrow_mut();
                (
                    Print::ONE,
                    *known.entry(Arc::as_ptr(booster)).or_insert_with(|| self.booster(booster)),
                )
            })),
            _ => Print::ONE,
        }
    }

    fn fixed_pack(&self, FixedPack { name, cards, is_deck, cost }: &FixedPack) -> Print {
        let cards: Print = cards.iter().map(|&card| self.prize(card.into())).product();
        let price =
            if *is_deck { cost.map(u64::from) } else { Some(self.resolver.worth().pack(None)) };
        Print::symbol((self.resolver.catalogue().label(*name), cards, is_deck, price))
    }

    fn booster(&self, booster: &Booster) -> Print {
        let catalogue = self.resolver.catalogue();
        let sheet = |sheet: &Sheet| -> Print {
            sheet
                .weighted()
                .map(|(&card, weight)| Print::whole(weight) * self.prize(card.into()))
                .sum()
        };
        let part = |Part { count, sheet: cards, repeats, variant }: &Part| {
            Print::symbol((
                count,
                sheet(cards),
                *repeats as u8,
                variant.map(|it| catalogue.label(it)),
            ))
        };
        let slot = |slot: &Slot| {
            Print::mixed(
                slot.weighted()
                    .map(|(parts, it)| (Print::whole(it), parts.iter().map(part).product())),
            )
        };
        let slots = Vec::from_iter(booster.slots.iter().map(slot));
        let layout = |(layout, weight): (&Vec<usize>, u64)| {
            (Print::whole(weight), layout.iter().map(|&it| slots[it]).product())
        };
        let named = |names: &Option<Names>| {
            let named = booster
                .printings
                .iter()
                .filter(|&&it| names.as_ref().is_some_and(|names| names.has(it, catalogue)));
            (names.is_some(), named.map(|&card| self.prize(card.into())).sum::<Print>())
        };
        let swap = |swap: &Swap| (sheet(&swap.sheet), named(&swap.among), named(&swap.unless));
        let price = self
            .resolver
            .worth()
            .pack(booster.set.map(|set| catalogue.sets[set as usize].code.as_str()));
        let layouts = Print::mixed(booster.layouts.weighted().map(layout));
        Print::symbol((
            catalogue.label(booster.name),
            price,
            layouts,
            Vec::from_iter(booster.swaps.iter().map(swap)),
        ))
    }
}
