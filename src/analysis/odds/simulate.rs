//! Rolling a table many times, for the figures that have no closed form.
//!
//! The rolls are those of the game, from a fixed seed, with pity counters of their own that carry
//! from each roll to the next. Their number falls as a roll's work grows, so that no table takes long.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chances::Event;
use super::figure::Moments;
use super::means::{Total, rarity_total};
use super::model::Model;
use super::study::{Scope, Study};
use super::walk::{Summarizer, summarize};
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::filter::PrintingIx;
use crate::formula::Variables;
use crate::resolve::entry::{Amount, Entry, Payout};
use crate::resolve::loot::{Contents, Won};
use crate::resolve::{Loot, PityCounters};
use crate::rng::RewardRng;
use crate::rng::sample::below;

const MOST_ROLLS: f64 = 20_000.0;
const FEWEST_ROLLS: f64 = 10.0;
/// Entries visited and cards drawn, over all rolls.
const BUDGET: f64 = 2_000_000.0;

/// In how many rolls each event happened.
#[derive(Default)]
pub(super) struct Hits {
    rolls: u32,
    counts: FxHashMap<(Scope, Event), HitCount>,
}

#[derive(Default)]
struct HitCount {
    rolls: u32,
    /// So that a second copy in one roll is not counted.
    last_roll: u32,
}

impl Hits {
    pub(super) fn chance(&self, scope: Scope, event: Event) -> Figure {
        Figure::share(self.counts.get(&(scope, event)).map_or(0, |it| it.rolls), self.rolls)
    }

    fn add(&mut self, entry: usize, event: Event) {
        for scope in [Scope::Table, Scope::Entry(entry)] {
            let count = self.counts.entry((scope, event)).or_default();
            count.rolls += u32::from(count.last_roll != self.rolls);
            count.last_roll = self.rolls;
        }
    }
}

/// What each entry added to each total.
pub(super) struct Sums {
    rolls: u32,
    moments: BTreeMap<(usize, Total), Moments>,
}

impl Sums {
    /// `most` is the most that one roll can give.
    pub(super) fn mean(&self, entry: usize, total: Total, most: f64) -> Figure {
        let seen = self.moments.get(&(entry, total)).copied().unwrap_or_default();
        Figure::sampled_mean(seen.padded_to(self.rolls), self.rolls, most)
    }
}

impl Study<'_> {
    pub(super) fn simulate_hits(&self) -> Hits {
        let catalogue = self.table.resolver.catalogue();
        let mut hits = Hits::default();
        self.simulate(|loot| {
            hits.rolls += 1;
            for paid in &loot.contents.grants {
                let entry = paid.entry as usize;
                hits.add(entry, Event::AnyGrant);
                if let Won::Item(name) = paid.won {
                    hits.add(entry, Event::Item(name));
                }
                for &card in cards(&paid.won, &loot.contents) {
                    hits.add(entry, Event::card(card, catalogue));
                }
            }
        });
        hits
    }

    pub(super) fn simulate_sums(&self, appraiser: Appraiser<'_>) -> Sums {
        let catalogue = self.table.resolver.catalogue();
        let mut moments = BTreeMap::<_, Moments>::new();
        let rolls = self.simulate(|loot| {
            let mut sums = BTreeMap::<_, f64>::new();
            for (paid, grant) in loot.contents.grants.iter().zip(loot) {
                let mut add = |total, amount: f64| {
                    *sums.entry((paid.entry as usize, total)).or_default() += amount;
                };
                let (total, worth, amount) = totals_of(paid.won);
                add(total, amount as f64);
                add(worth, appraiser.grant(grant));
                for &card in cards(&paid.won, &loot.contents) {
                    add(rarity_total(card, catalogue), 1.0);
                    if total != Total::Of(Measure::Cards) {
                        add(Total::Of(Measure::Cards), 1.0);
                    }
                }
            }
            for (key, sum) in sums {
                moments.entry(key).or_default().add(sum);
            }
        });
        Sums { rolls, moments }
    }

    /// Each total of `measure` that came, from the least, with its share of the rolls.
    pub(super) fn simulate_distribution(
        &self,
        scope: Scope,
        measure: Measure,
    ) -> Vec<(u64, Figure)> {
        let mut seen = BTreeMap::<u64, u32>::new();
        let rolls = self.simulate(|loot| {
            let mut sum = 0_u64;
            for paid in &loot.contents.grants {
                if scope == Scope::Table || scope == Scope::Entry(paid.entry as usize) {
                    sum = sum.saturating_add(amount_of(measure, paid.won, &loot.contents));
                }
            }
            *seen.entry(sum).or_default() += 1;
        });
        seen.into_iter().map(|(total, hits)| (total, Figure::share(hits, rolls))).collect()
    }

    /// Calls `observe` with each roll, and returns how many there were.
    fn simulate(&self, mut observe: impl FnMut(&Loot)) -> u32 {
        let mut most_work: f64 = 0.0;
        for deck in &self.decks {
            let work = work_of_a_roll(&deck.widest_model(self.model()), &self.table.entries);
            most_work = most_work.max(work + deck.work_to_build());
        }
        let rolls = (BUDGET / most_work).clamp(FEWEST_ROLLS, MOST_ROLLS) as u32;
        let mut counters = PityCounters::new();
        let mut rng = RewardRng::stream(0, "odds");
        let mut loot = Loot::new();
        let context = self.context.pity(&mut counters);
        let names = self.table.resolver.variables().map(|(name, _)| name);
        let starts: Variables = names.zip(self.values.iter().copied()).collect();
        for _ in 0..rolls {
            let position = match self.decks.len() {
                1 => 0,
                count => below(&mut rng, count as u32),
            };
            let deck = self.decks[position as usize].build(&mut rng);
            let context = deck.as_ref().map_or(context, |deck| context.enemy_deck(deck));
            let mut variables = starts.clone();
            self.table.roll_into(&context.variables(&mut variables), &mut rng, &mut loot);
            observe(&loot);
        }
        rolls
    }
}

/// About how many entries a roll visits and cards or items it draws, on average.
pub(super) fn work_of_a_roll(model: &Model<'_>, entries: &[Entry]) -> f64 {
    summarize(&Work, model, entries)
}

struct Work;

impl Summarizer for Work {
    type Summary = f64;

    fn nothing(&self) -> f64 {
        1.0
    }

    fn leaf(&self, _: &Model<'_>, payout: &Payout, amount: Amount) -> f64 {
        let each = match payout {
            Payout::Cards { .. } | Payout::DeckCards(..) | Payout::Items(..) => 1,
            Payout::Pack(pack) => pack.cards.len() as u64,
            Payout::Boosters(boosters) => boosters.iter().map(|it| it.size()).max().unwrap_or(0),
            _ => 0,
        };
        1.0 + amount.mean() * each as f64
    }

    fn and(&self, first: f64, second: f64) -> f64 {
        first + second
    }

    fn or(&self, options: impl Iterator<Item = (f64, f64)>) -> f64 {
        options.map(|(work, share)| work * share).sum()
    }

    fn repeat(&self, one: f64, amount: Amount) -> f64 {
        1.0 + one * amount.mean()
    }
}

/// The total that a grant counts toward, that of its worth, and what it adds to the first.
fn totals_of(won: Won) -> (Total, Total, u64) {
    let (measure, amount) = match won {
        Won::Custom(name, amount) => {
            return (Total::Custom(name), Total::WorthOfCustom(name), amount);
        }
        Won::Gold(amount) => (Measure::Gold, amount),
        Won::Life(amount) => (Measure::Life, amount),
        Won::Shards(amount) => (Measure::Shards, amount),
        Won::Item(_) => (Measure::Items, 1),
        Won::Card(_) => (Measure::Cards, 1),
        Won::Pack(_) | Won::Deck(_) => (Measure::Packs, 1),
    };
    (Total::Of(measure), Total::WorthOf(measure), amount)
}

fn amount_of(measure: Measure, won: Won, contents: &Contents) -> u64 {
    if measure == Measure::Cards {
        return cards(&won, contents).len() as u64;
    }
    let (total, _, amount) = totals_of(won);
    if total == Total::Of(measure) { amount } else { 0 }
}

/// A loose card, or those in a pack.
fn cards<'a>(won: &'a Won, contents: &'a Contents) -> &'a [PrintingIx] {
    match won {
        Won::Card(card) => std::slice::from_ref(card),
        Won::Pack(pack) | Won::Deck(pack) => {
            &contents.pack_cards[contents.packs[*pack as usize].cards.clone()]
        }
        _ => &[],
    }
}
