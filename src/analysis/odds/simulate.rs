//! Rolling a table many times, for the figures that have no closed form.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::outlook::{Event, Total};
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::loot::{Contents, Won};
use crate::resolve::{Context, Loot, PityCounters, RewardTable};
use crate::rng::RewardRng;

const MOST_ROLLS: f64 = 20_000.0;
const FEWEST_ROLLS: f64 = 10.0;
/// Entries visited and cards drawn, over all rolls.
const BUDGET: f64 = 2_000_000.0;

/// Calls `observe` with each of as many rolls as `effort` for each allows, and returns how many.
/// The seed is fixed, and the caller's pity counters are left alone.
pub(super) fn simulate(
    table: &RewardTable,
    context: &Context<'_>,
    effort: f64,
    mut observe: impl FnMut(&Loot),
) -> u32 {
    let rolls = (BUDGET / effort).clamp(FEWEST_ROLLS, MOST_ROLLS) as u32;
    let (mut counters, mut rng, mut loot) =
        (PityCounters::new(), RewardRng::stream(0, "odds"), Loot::new());
    let context = context.pity(&mut counters);
    for _ in 0..rolls {
        table.roll_into(&context, &mut rng, &mut loot);
        observe(&loot);
    }
    rolls
}

/// What one entry, or a whole table, gave over the rolls so far.
#[derive(Default)]
pub(super) struct Tally {
    rolls: u32,
    /// The rolls in which each event happened, and the last of them.
    hits: FxHashMap<Event, (u32, u32)>,
    /// The sum over rolls, and the sum of squares.
    sums: BTreeMap<Total, (f64, f64)>,
}

impl Tally {
    /// Counts a roll's grants: those of one entry, or all.
    pub(super) fn observe(
        &mut self,
        loot: &Loot,
        entry: Option<usize>,
        catalogue: &Catalogue,
        appraiser: Appraiser<'_>,
    ) {
        self.rolls += 1;
        let mut totals: BTreeMap<Total, f64> = BTreeMap::new();
        let grants = loot.contents.grants.iter().zip(loot);
        for (paid, grant) in
            grants.filter(|(paid, _)| entry.is_none_or(|entry| entry == paid.entry as usize))
        {
            self.hit(Event::AnyGrant);
            *totals.entry(Total::Worth).or_default() += appraiser.grant(grant);
            for_each_total(paid.won, &loot.contents, |total, amount| {
                *totals.entry(total).or_default() += amount as f64
            });
            if let Won::Item(name) = paid.won {
                self.hit(Event::Item(name));
            }
            for &card in cards(&paid.won, &loot.contents) {
                self.hit(Event::Card(catalogue.card_of(card)));
                *totals.entry(Total::CardsOf(catalogue.printing(card).rarity)).or_default() += 1.0;
            }
        }
        for (total, amount) in totals {
            let (sum, sum_of_squares) = self.sums.entry(total).or_default();
            *sum += amount;
            *sum_of_squares += amount * amount;
        }
    }

    fn hit(&mut self, event: Event) {
        let (hits, last_roll) = self.hits.entry(event).or_default();
        *hits += u32::from(*last_roll != self.rolls);
        *last_roll = self.rolls;
    }

    pub(super) fn chance(&self, event: Event) -> Figure {
        Figure::share(self.hits.get(&event).map_or(0, |&(hits, _)| hits), self.rolls)
    }

    pub(super) fn mean(&self, total: Total) -> Figure {
        let (sum, sum_of_squares) = self.sums.get(&total).copied().unwrap_or_default();
        Figure::mean(sum, sum_of_squares, self.rolls)
    }
}

/// Calls `add` with what a grant adds to each measure, and to a custom amount.
pub(super) fn for_each_total(won: Won, contents: &Contents, mut add: impl FnMut(Total, u64)) {
    match won {
        Won::Gold(amount) => add(Total::Of(Measure::Gold), amount),
        Won::Life(amount) => add(Total::Of(Measure::Life), amount),
        Won::Shards(amount) => add(Total::Of(Measure::Shards), amount),
        Won::Custom(name, amount) => add(Total::Custom(name), amount),
        Won::Item(_) => add(Total::Of(Measure::Items), 1),
        Won::Card(_) => add(Total::Of(Measure::Cards), 1),
        Won::Pack(_) | Won::Deck(_) => {
            add(Total::Of(Measure::Packs), 1);
            add(Total::Of(Measure::Cards), cards(&won, contents).len() as u64);
        }
    }
}

fn cards<'a>(won: &'a Won, contents: &'a Contents) -> &'a [PrintingIx] {
    match won {
        Won::Card(card) => std::slice::from_ref(card),
        Won::Pack(pack) | Won::Deck(pack) => {
            &contents.pack_cards[contents.packs[*pack as usize].cards.clone()]
        }
        _ => &[],
    }
}
