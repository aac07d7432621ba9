//! Rolling a table many times, for the figures that cannot be computed.
//!
//! The rolls are those of the game, from a fixed seed. Each trial is by a new player: one roll, or a
//! run of rolls, or the wait for a goal. The number of trials falls as their work grows, so that no
//! table takes long.

mod player;

use std::collections::BTreeMap;

use player::Player;
use rustc_hash::FxHashMap;

use super::figure::{Figure, Moments};
use super::measure::Measure;
use super::model::{Horizon, Model};
use super::study::{EntryPasses, Hits, Passes, Scope, Seen, Study};
use super::summarizers::{Appraiser, Counted, Event, Statistic, Target, Total, rated_tier};
use super::units::Units;
use crate::analysis::budget::Work;
use crate::resolve::Loot;
use crate::resolve::entry::{Amount, Entry};
use crate::resolve::loot::{Contents, Copies, Won};
use crate::rng::RewardRng;
use crate::sort;

const MOST_TRIALS: u32 = 20_000;
const FEWEST_TRIALS: u32 = 10;
/// One run of rolls, or one wait, may take this part of the budget.
const LONGEST_TRIALS_TO_A_BUDGET: usize = 20;

/// Has new players go through `trial` until there are enough or the budget is spent, and returns
/// their number. Each trial is told the share of the simulation that is done.
fn run_trials(study: &Study<'_>, stream: &str, trial: &mut dyn FnMut(&mut Player<'_>, f64)) -> u32 {
    // A caller asks several questions about some rolls, and only one about a wait.
    let parts = match study.horizon {
        Horizon::NextRoll | Horizon::LongRun => 10,
        Horizon::Rolls(_) => 3,
        Horizon::Wait => 1,
    };
    let budget = study.budget.part(parts).left(Work::Roll);
    let mut player = Player::new(study, RewardRng::stream(0, stream));
    let mut trials = 0;
    while trials < FEWEST_TRIALS || (trials < MOST_TRIALS && player.work() < budget) {
        let spent = player.work() as f64 / budget as f64;
        player.start_over();
        trial(&mut player, spent.max(f64::from(trials) / f64::from(MOST_TRIALS)).min(1.0));
        trials += 1;
    }
    trials
}

fn longest_trial(study: &Study<'_>) -> usize {
    let least = study.budget.left(Work::Roll).min(MOST_TRIALS as usize);
    study.budget.part(LONGEST_TRIALS_TO_A_BUDGET).left(Work::Roll).max(least)
}

/// A run of rolls is too long to be simulated. So many rolls would not be.
#[derive(Clone, Copy)]
pub(super) struct TooLong(pub(super) u64);

/// Tries one run of so many `rolls`. No figure of a run may be simulated unless this has succeeded.
pub(super) fn try_a_run(study: &Study<'_>, rolls: u64) -> Result<(), TooLong> {
    let limit = longest_trial(study);
    let mut player = Player::new(study, RewardRng::stream(0, "odds"));
    player.start_over();
    for done in 0..rolls {
        player.roll_and_keep();
        if player.work() > limit && done > 0 {
            return Err(TooLong(done));
        }
    }
    Ok(())
}

/// Calls `observe` with the loot of each trial of the study's rolls, and returns their number.
fn sample_loot(study: &Study<'_>, observe: &mut dyn FnMut(&Loot)) -> u32 {
    run_trials(study, "odds", &mut |player, _| {
        let Horizon::Rolls(rolls) = study.horizon else {
            player.roll(None);
            return observe(&player.loot);
        };
        let mut all = Loot::new();
        for _ in 0..rolls {
            player.roll_and_keep();
            all.add_grants(&player.loot);
        }
        observe(&all);
    })
}

/// Returns the share of the trials in which `event` happened, or the mean of its copies.
pub(super) fn of_event(
    study: &Study<'_>,
    scope: Scope,
    event: Event,
    statistic: Statistic,
) -> Figure {
    let seen = study.samples.events.get_or_init(|| events(study));
    match statistic {
        Statistic::Chance => seen.chance((scope, event)),
        Statistic::Mean => seen.mean((scope, event), 1.0),
    }
}

/// Returns the scopes that a grant of the entry at `position` counts in. Many rolls are asked about
/// only as a whole.
fn scopes(study: &Study<'_>, position: u32) -> impl Iterator<Item = Scope> + Clone {
    let own = (study.horizon == Horizon::NextRoll).then_some(Scope::Entry(position as usize));
    own.into_iter().chain([Scope::Table])
}

fn events(study: &Study<'_>) -> Seen<(Scope, Event)> {
    let catalogue = study.table.resolver.catalogue();
    let mut moments = FxHashMap::<_, Moments>::default();
    let mut sums = FxHashMap::<_, f64>::default();
    let trials = sample_loot(study, &mut |loot| {
        for &paid in &loot.contents.grants {
            let of_name = |it: Copies| (Event::Name(it.prize.name(catalogue)), it.count);
            for (event, copies) in
                loot.contents.prizes(paid).map(of_name).chain([(Event::AnyGrant, 1)])
            {
                for scope in scopes(study, paid.entry) {
                    *sums.entry((scope, event)).or_default() += copies as f64;
                }
            }
        }
        sums.drain().for_each(|(key, sum)| moments.entry(key).or_default().add(sum));
    });
    Seen { trials, moments }
}

/// Returns the terms under which the table's entries are rolled.
pub(super) fn passes<'s>(study: &'s Study<'_>) -> &'s Passes {
    study.samples.passes.get_or_init(|| {
        let model = study.model();
        let mut entries = vec![EntryPasses::default(); model.entries.len()];
        let mut rng = RewardRng::stream(0, "amounts");
        let trials = run_trials(study, "odds", &mut |player, _| {
            player.roll(Some(&mut |position, values, memory| {
                let entry = &model.entries[position];
                let model = Model { values, ..model };
                let Some(terms) = model.terms(entry) else { return };
                let chance = terms.rate_after(terms.pity.map_or(0, |it| memory.misses(&it.key)));
                let amount =
                    terms.amount.unwrap_or_else(|| draw_late_amount(entry, model, &mut rng));
                let seen = &mut entries[position];
                seen.chance.add(chance);
                seen.mean.add(
                    chance * Units::from(amount).mean_paid(&entry.payout, model.context.modifiers),
                );
                if chance > 0.0 {
                    seen.amounts = Some(amount.widened_by(seen.amounts));
                }
            }));
        });
        Passes { trials, entries }
    })
}

/// Draws the entry's `let`, and then its amount.
fn draw_late_amount(entry: &Entry, model: Model<'_>, rng: &mut RewardRng) -> Amount {
    let mut values = model.values.to_vec();
    for binding in entry.bindings() {
        let Ok(result) = binding.value.draw(model.values, rng) else { return Amount::ZERO };
        values[binding.slot] = binding.bounded(result);
    }
    let drawn = entry.draw_late_amount(Model { values: &values, ..model }.moment(), rng);
    Amount::exactly(drawn.map_or(0, |(amount, _)| amount))
}

/// Returns what each entry, by its position, added to each total in the trials.
pub(super) fn sums(study: &Study<'_>, appraiser: Appraiser<'_>) -> Seen<(usize, Total)> {
    let catalogue = study.table.resolver.catalogue();
    let mut moments = FxHashMap::<_, Moments>::default();
    let mut sums = FxHashMap::<_, f64>::default();
    let trials = sample_loot(study, &mut |loot| {
        for (&paid, grant) in loot.contents.grants.iter().zip(loot) {
            let mut add =
                |total, amount| *sums.entry((paid.entry as usize, total)).or_default() += amount;
            let (total, worth, amount) = totals_of(paid.won, &loot.contents);
            add(total, amount as f64);
            add(worth, appraiser.grant(grant));
            let packed = (total == Total::Of(Measure::Packs)).then_some(Total::Of(Measure::Cards));
            for Copies { prize, variant, count } in loot.contents.prizes(paid) {
                let tier = rated_tier(prize, catalogue).map(Total::OfTier);
                for total in [packed, tier, variant.map(Total::OfVariant)].into_iter().flatten() {
                    add(total, count as f64);
                }
            }
        }
        sums.drain().for_each(|(key, sum)| moments.entry(key).or_default().add(sum));
    });
    Seen { trials, moments }
}

/// Returns the total that a grant counts toward, the total of its worth, and its amount.
fn totals_of(won: Won, contents: &Contents) -> (Total, Total, u64) {
    let (measure, amount) = match won {
        Won::Custom(name, amount) => {
            return (Total::Custom(name), Total::WorthOfCustom(name), amount);
        }
        Won::Gold(amount) => (Measure::Gold, amount),
        Won::Life(amount) => (Measure::Life, amount),
        Won::Shards(amount) => (Measure::Shards, amount),
        Won::Item(_) | Won::RolledItem(_) => {
            (Measure::Items, contents.loose(won).map_or(0, |it| it.count))
        }
        Won::Card(..) => (Measure::Cards, 1),
        Won::Pack(_) | Won::Deck(_) => (Measure::Packs, 1),
    };
    (Total::Of(measure), Total::WorthOf(measure), amount)
}

/// Returns each total that came, from the least, with its share of the trials.
pub(super) fn distribution(
    study: &Study<'_>,
    scope: Scope,
    measure: Measure,
) -> Vec<(u64, Figure)> {
    let Hits { trials, counts } = study.samples.totals.get_or_init(|| totals(study));
    let own = counts
        .iter()
        .filter(|&(&(its_scope, its_measure, _), _)| (its_scope, its_measure) == (scope, measure));
    let mut hits = Vec::from_iter(own.map(|(&(.., total), &hits)| (total, hits)));
    let without_any = trials - hits.iter().map(|(_, hits)| hits).sum::<u32>();
    hits.extend((without_any > 0).then_some((0, without_any)));
    sort::ascending(&mut hits);
    hits.into_iter().map(|(total, hits)| (total, Figure::share(hits, *trials))).collect()
}

fn totals(study: &Study<'_>) -> Hits<(Scope, Measure, u64)> {
    let mut counts = FxHashMap::default();
    let mut sums = FxHashMap::<_, u64>::default();
    let trials = sample_loot(study, &mut |loot| {
        for &paid in &loot.contents.grants {
            let (Total::Of(measure), _, amount) = totals_of(paid.won, &loot.contents) else {
                continue;
            };
            let packed =
                if measure == Measure::Packs { loot.contents.prizes(paid).count() } else { 0 };
            for (measure, amount) in [(measure, amount), (Measure::Cards, packed as u64)] {
                for scope in scopes(study, paid.entry).filter(|_| amount > 0) {
                    let sum = sums.entry((scope, measure)).or_default();
                    *sum = sum.saturating_add(amount);
                }
            }
        }
        sums.drain().for_each(|((scope, measure), sum)| {
            *counts.entry((scope, measure, sum)).or_default() += 1
        });
    });
    Hits { trials, counts }
}

/// What all the rolls of each trial added to a count.
pub(super) struct Counts {
    /// Each total that came, from the least, with the number of its trials.
    pub(super) totals: Vec<(u64, u32)>,
    pub(super) moments: Moments,
}

pub(super) fn counts(study: &Study<'_>, counted: &Counted) -> Counts {
    let catalogue = study.table.resolver.catalogue();
    let mut totals = BTreeMap::<u64, u32>::new();
    let mut moments = Moments::default();
    sample_loot(study, &mut |Loot { contents, .. }| {
        let amounts =
            contents.grants.iter().map(|&paid| counted.amount_in(paid, contents, catalogue));
        let total = amounts.fold(0, u64::saturating_add);
        *totals.entry(total).or_default() += 1;
        moments.add(total as f64);
    });
    Counts { totals: totals.into_iter().collect(), moments }
}

impl Counts {
    /// Returns the share of the trials whose total was `least` or more.
    pub(super) fn share_from(&self, least: u64) -> Figure {
        let enough = self.totals.iter().filter(|(total, _)| *total >= least);
        Figure::share(enough.map(|(_, hits)| hits).sum(), self.moments.count())
    }

    pub(super) fn distribution(&self) -> Vec<(u64, Figure)> {
        self.totals
            .iter()
            .map(|&(total, hits)| (total, Figure::share(hits, self.moments.count())))
            .collect()
    }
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
    let players = run_trials(study, "until", &mut |player, done| {
        report(done);
        let limit = player.work() + longest_trial(study);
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
