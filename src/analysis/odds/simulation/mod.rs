//! Rolling a table many times, for the figures that cannot be computed.
//!
//! The rolls are those of the game, from a fixed seed. A trial is one roll, with pity counters that
//! carry on from the last; or a run of rolls by a new player; or a new player's wait for a goal. The
//! number of trials falls as their work grows, so that no table takes long.
//!
//! A figure is `None` if the study may not be sampled, or if its runs are too long for that.

mod player;

use player::{Player, work_of_a_roll};
use rustc_hash::{FxHashMap, FxHashSet};

use super::figure::{Figure, Moments};
use super::measure::Measure;
use super::study::{Hits, Horizon, Scope, Study};
use super::summarizers::{Appraiser, ByTotal, Counted, Event, Target, Total, rated_tier};
use crate::analysis::budget;
use crate::limits;
use crate::resolve::Loot;
use crate::resolve::loot::Won;
use crate::rng::RewardRng;

const MOST_TRIALS: u32 = 20_000;
const FEWEST_TRIALS: u32 = 10;

/// Has `player` go through trials until there are enough or the budget is spent, and returns their
/// number. Each trial is told the share of the simulation that is done.
fn run_trials(
    mut player: Player<'_>,
    budget: u64,
    trial: &mut dyn FnMut(&mut Player<'_>, f64),
) -> u32 {
    let mut trials = 0;
    while trials < FEWEST_TRIALS || (trials < MOST_TRIALS && player.work() < budget) {
        let spent = player.work() as f64 / budget as f64;
        trial(&mut player, spent.max(f64::from(trials) / f64::from(MOST_TRIALS)).min(1.0));
        trials += 1;
    }
    trials
}

/// Returns the most rolls in a row that can be simulated.
pub(super) fn longest_run(study: &Study<'_>) -> u64 {
    (limits::SIMULATED_RUN as f64 / work_of_a_roll(study)) as u64
}

/// Calls `observe` with the loot of each trial of the study's rolls, and returns their number.
fn sample_loot(study: &Study<'_>, observe: &mut dyn FnMut(&Loot)) -> Option<u32> {
    let player = study.may_sample.then(|| Player::new(study, RewardRng::stream(0, "odds")))?;
    match study.horizon {
        Horizon::Rolls(rolls) if rolls > longest_run(study) => None,
        Horizon::Rolls(rolls) => {
            Some(run_trials(player, budget::SIMULATED_RUNS, &mut |player, _| {
                player.start_over();
                let mut all = Loot::new();
                for _ in 0..rolls {
                    player.roll_and_keep();
                    all.add_grants(&player.loot);
                }
                observe(&all);
            }))
        }
        horizon => Some(run_trials(player, budget::SIMULATED_ROLLS, &mut |player, _| {
            if horizon == Horizon::NextRoll {
                player.reset_variables();
            }
            player.roll();
            observe(&player.loot);
        })),
    }
}

/// Returns the share of the trials in which `event` happened.
pub(super) fn chance(study: &Study<'_>, scope: Scope, event: Event) -> Option<Figure> {
    let hits = study.hits.get_or_init(|| hits(study)).as_ref()?;
    Some(Figure::share(hits.counts.get(&(scope, event)).copied().unwrap_or(0), hits.trials))
}

fn hits(study: &Study<'_>) -> Option<Hits> {
    let catalogue = study.table.resolver.catalogue();
    let mut counts = FxHashMap::default();
    let mut happened = FxHashSet::default();
    let trials = sample_loot(study, &mut |loot| {
        for &paid in &loot.contents.grants {
            let names = loot.contents.prizes(paid).map(|(prize, _)| prize.name(catalogue));
            for event in names.map(Event::Name).chain([Event::AnyGrant]) {
                happened.insert((Scope::Table, event));
                happened.insert((Scope::Entry(paid.entry as usize), event));
            }
        }
        happened.drain().for_each(|key| *counts.entry(key).or_default() += 1);
    })?;
    Some(Hits { trials, counts })
}

/// What each entry, by its position, added to each total in the trials.
pub(super) struct Sums {
    trials: u32,
    moments: FxHashMap<(usize, Total), Moments>,
}

impl Sums {
    /// Returns the mean of a total, of which one trial can give at most `most`.
    pub(super) fn mean(&self, position: usize, total: Total, most: f64) -> Figure {
        let seen = self.moments.get(&(position, total)).copied().unwrap_or_default();
        Figure::sampled_mean(seen.padded_to(self.trials), self.trials, most)
    }
}

pub(super) fn sums(study: &Study<'_>, appraiser: Appraiser<'_>) -> Option<Sums> {
    let catalogue = study.table.resolver.catalogue();
    let mut moments = FxHashMap::<_, Moments>::default();
    let mut sums = FxHashMap::<_, f64>::default();
    let trials = sample_loot(study, &mut |loot| {
        for (&paid, grant) in loot.contents.grants.iter().zip(loot) {
            let mut add =
                |total, amount| *sums.entry((paid.entry as usize, total)).or_default() += amount;
            let (total, worth, amount) = totals_of(paid.won);
            add(total, amount as f64);
            add(worth, appraiser.grant(grant));
            let packed = (total == Total::Of(Measure::Packs)).then_some(Total::Of(Measure::Cards));
            for (prize, variant) in loot.contents.prizes(paid) {
                let tier = rated_tier(prize, catalogue).map(Total::OfTier);
                for total in [packed, tier, variant.map(Total::OfVariant)].into_iter().flatten() {
                    add(total, 1.0);
                }
            }
        }
        sums.drain().for_each(|(key, sum)| moments.entry(key).or_default().add(sum));
    })?;
    Some(Sums { trials, moments })
}

/// Returns the total that a grant counts toward, the total of its worth, and its amount.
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

/// Returns each total that came, from the least, with its share of the trials.
pub(super) fn distribution(
    study: &Study<'_>,
    scope: Scope,
    counted: &Counted,
) -> Option<Vec<(u64, Figure)>> {
    let catalogue = study.table.resolver.catalogue();
    let mut hits = ByTotal::new();
    let trials = sample_loot(study, &mut |loot| {
        let mut total = 0_u64;
        for &paid in &loot.contents.grants {
            if scope == Scope::Table || scope == Scope::Entry(paid.entry as usize) {
                total = total.saturating_add(counted.amount_in(paid, &loot.contents, catalogue));
            }
        }
        *hits.entry(total).or_default() += 1.0;
    })?;
    Some(
        hits.into_iter().map(|(total, hits)| (total, Figure::share(hits as u32, trials))).collect(),
    )
}

/// How long some players took to reach a goal.
pub(super) struct Waits {
    /// The rolls of each player who reached the goal, sorted.
    pub(super) waits: Vec<u64>,
    pub(super) players: u32,
    /// The fewest rolls after which a player was stopped short of the goal.
    pub(super) stopped_after: Option<u64>,
}

pub(super) fn waits(study: &Study<'_>, target: &Target, progress: Option<&dyn Fn(f64)>) -> Waits {
    let catalogue = study.table.resolver.catalogue();
    let report = |done| progress.inspect(|report| report(done));
    let mut waits = Vec::new();
    let mut stopped = Vec::new();
    let player = Player::new(study, RewardRng::stream(0, "until"));
    let players = run_trials(player, budget::SIMULATED_WAITS, &mut |player, done| {
        report(done);
        player.start_over();
        let limit = player.work() + budget::ONE_SIMULATED_WAIT;
        let mut left = target.clone();
        let mut rolls = 0;
        while left.gain_needed() > 0 && player.work() < limit {
            player.roll_and_keep();
            left.take_off(&player.loot.contents, catalogue);
            rolls += 1;
        }
        if left.gain_needed() == 0 { waits.push(rolls) } else { stopped.push(rolls) }
    });
    report(1.0);
    waits.sort_unstable();
    Waits { waits, players, stopped_after: stopped.into_iter().min() }
}
