//! Rolling a table many times, for the figures that have no closed form.
//!
//! The rolls are those of the game, from a fixed seed. A trial is one roll, with pity counters that
//! carry on from the last; or a run of rolls by a new player. The number of trials falls as their work
//! grows, so that no table takes long.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::chances::Event;
use super::counted::Counted;
use super::decks::EnemyDeck;
use super::draw::Draw;
use super::figure::Moments;
use super::means::{Total, rated_tier};
use super::model::Model;
use super::player::Player;
use super::study::{Scope, Study};
use super::walk::{Summarizer, roughly};
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::limits;
use crate::resolve::Loot;
use crate::resolve::entry::Amount;
use crate::resolve::loot::Won;
use crate::rng::RewardRng;

const MOST_TRIALS: f64 = 20_000.0;
const FEWEST_TRIALS: f64 = 10.0;
/// Entries visited and cards drawn, over all trials of one roll.
const BUDGET: f64 = 2_000_000.0;
/// The same over all runs of rolls.
const BUDGET_OF_RUNS: f64 = 20.0 * limits::SIMULATED_RUN as f64;

/// What is simulated.
#[derive(Clone, Copy)]
pub(super) struct Trials<'a> {
    study: &'a Study<'a>,
    /// The rolls in a run, unless a trial is one roll.
    run: Option<u64>,
}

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
    pub(super) fn trials(&self) -> Trials<'_> {
        Trials { study: self, run: None }
    }

    /// `None` if one run would take too long.
    pub(super) fn trials_of_runs(&self, rolls: u64) -> Option<Trials<'_>> {
        let fits = self.work_of_a_roll() * rolls as f64 <= limits::SIMULATED_RUN as f64;
        fits.then_some(Trials { study: self, run: Some(rolls) })
    }

    /// Against the deck for which it is most.
    pub(super) fn work_of_a_roll(&self) -> f64 {
        let against = |deck: &EnemyDeck<'_>| {
            work_of_a_roll(&deck.widest_model(self.model())) + deck.work_to_build()
        };
        self.decks.iter().map(against).fold(1.0, f64::max)
    }
}

impl Trials<'_> {
    pub(super) fn hits(self) -> Hits {
        let catalogue = self.study.table.resolver.catalogue();
        let mut hits = Hits::default();
        self.simulate(|loot| {
            hits.rolls += 1;
            for paid in &loot.contents.grants {
                let entry = paid.entry as usize;
                hits.add(entry, Event::AnyGrant);
                for (prize, _) in loot.contents.prizes(*paid) {
                    hits.add(entry, Event::Name(prize.name(catalogue)));
                }
            }
        });
        hits
    }

    pub(super) fn sums(self, appraiser: Appraiser<'_>) -> Sums {
        let catalogue = self.study.table.resolver.catalogue();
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
                for (prize, variant) in loot.contents.prizes(*paid) {
                    let packed = Some(Total::Of(Measure::Cards))
                        .filter(|_| total == Total::Of(Measure::Packs));
                    let tier = rated_tier(prize, catalogue).map(Total::OfTier);
                    for total in [packed, tier, variant.map(Total::OfVariant)].into_iter().flatten()
                    {
                        add(total, 1.0);
                    }
                }
            }
            for (key, sum) in sums {
                moments.entry(key).or_default().add(sum);
            }
        });
        Sums { rolls, moments }
    }

    /// Each total that came, from the least, with its share of the trials.
    pub(super) fn distribution(self, scope: Scope, counted: &Counted) -> Vec<(u64, Figure)> {
        let catalogue = self.study.table.resolver.catalogue();
        let mut seen = BTreeMap::<u64, u32>::new();
        let rolls = self.simulate(|loot| {
            let mut sum = 0_u64;
            for paid in &loot.contents.grants {
                if scope == Scope::Table || scope == Scope::Entry(paid.entry as usize) {
                    sum = sum.saturating_add(counted.amount_in(*paid, &loot.contents, catalogue));
                }
            }
            *seen.entry(sum).or_default() += 1;
        });
        seen.into_iter().map(|(total, hits)| (total, Figure::share(hits, rolls))).collect()
    }

    /// Calls `observe` with the loot of each trial, and returns how many there were.
    fn simulate(self, mut observe: impl FnMut(&Loot)) -> u32 {
        let budget = if self.run.is_some() { BUDGET_OF_RUNS } else { BUDGET };
        let work = self.study.work_of_a_roll() * self.run.unwrap_or(1) as f64;
        let planned = (budget / work).clamp(FEWEST_TRIALS, MOST_TRIALS) as u32;
        let mut rng = RewardRng::stream(0, "odds");
        let mut player = Player::new(self.study);
        let mut loot = Loot::new();
        let mut granted = 0.0;
        for trial in 1..=planned {
            if let Some(rolls) = self.run {
                loot = self.run_of(rolls, &mut rng);
            } else {
                if !self.study.model().starts.is_long_run {
                    player.reset_variables();
                }
                player.roll(&mut rng, &mut loot);
            }
            observe(&loot);
            // The plan cannot know what amounts the variables will come to.
            granted += (loot.len() + loot.contents.pack_cards.len()) as f64;
            if granted > 2.0 * budget && f64::from(trial) >= FEWEST_TRIALS {
                return trial;
            }
        }
        planned
    }

    /// All that a new player is granted.
    fn run_of(self, rolls: u64, rng: &mut RewardRng) -> Loot {
        let mut player = Player::new(self.study);
        let mut all = Loot::new();
        let mut loot = Loot::new();
        for _ in 0..rolls {
            player.roll(rng, &mut loot);
            player.keep(&loot);
            all.add_grants(&loot);
        }
        all
    }
}

/// About how many entries a roll visits and cards or items it draws, on average.
pub(super) fn work_of_a_roll(model: &Model<'_>) -> f64 {
    roughly(&Work, model, model.entries)
}

struct Work;

impl Summarizer for Work {
    type Summary = f64;

    fn nothing(&self) -> f64 {
        1.0
    }

    fn draw(&self, _: &Model<'_>, _: &Draw, amount: Amount) -> f64 {
        1.0 + amount.mean()
    }

    fn and(&self, first: f64, second: f64) -> f64 {
        first + second
    }

    fn scale(&self, work: &mut f64, share: f64) {
        *work *= share;
    }

    fn mix_in(&self, mixed: &mut f64, work: f64, share: f64) {
        *mixed += work * share;
    }

    fn repeat(&self, one: f64, amount: Amount) -> f64 {
        1.0 + one * amount.mean()
    }

    fn lists_cards(&self) -> bool {
        false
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
