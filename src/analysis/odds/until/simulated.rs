//! A wait as simulated players have it, each of whom rolls from the start until they reach the goal.

use super::goal::Target;
use super::{Goal, Simulation, Wait};
use crate::analysis::Figure;
use crate::analysis::chain::QUANTILES;
use crate::analysis::odds::figure::Moments;
use crate::analysis::odds::player::Player;
use crate::analysis::odds::study::Study;
use crate::resolve::Loot;
use crate::rng::RewardRng;

const MOST_PLAYERS: u32 = 20_000;
/// Entries visited and cards drawn, after which no further player starts.
const BUDGET: f64 = 40_000_000.0;
/// One player gets at most this share of the budget.
const LONGEST_WAIT: f64 = 1.0 / 40.0;

impl Study<'_> {
    pub(super) fn simulate_wait(&self, target: &Target, goal: &Goal<'_>) -> Wait {
        let least_work = self.work_of_a_roll();
        let mut rng = RewardRng::stream(0, "until");
        let mut waits = Vec::new();
        let mut simulation = Simulation { players: 0, stopped_after: None };
        let mut work = 0.0;
        while simulation.players < MOST_PLAYERS && work < BUDGET {
            let ended = self.one_wait(target, least_work, &mut rng);
            if ended.has_reached {
                waits.push(ended.rolls);
            } else {
                simulation.stopped_after =
                    Some(simulation.stopped_after.map_or(ended.rolls, |it| it.min(ended.rolls)));
            }
            simulation.players += 1;
            work += ended.work;
            if let Some(report) = goal.progress {
                report(
                    (work / BUDGET)
                        .max(f64::from(simulation.players) / f64::from(MOST_PLAYERS))
                        .min(1.0),
                );
            }
        }
        waits.sort_unstable();
        Wait::of_sample(&waits, simulation, goal)
    }

    fn one_wait(&self, target: &Target, least_work: f64, rng: &mut RewardRng) -> Ended {
        let catalogue = self.table.resolver.catalogue();
        let mut left = target.clone();
        let mut player = Player::new(self);
        let mut loot = Loot::new();
        let mut ended = Ended { has_reached: false, rolls: 0, work: 0.0 };
        while !ended.has_reached && ended.work < BUDGET * LONGEST_WAIT {
            player.roll(rng, &mut loot);
            player.keep(&loot);
            left.take_off(&loot.contents, catalogue);
            ended.has_reached = left.gain_needed() == 0;
            ended.rolls += 1;
            ended.work += least_work.max(loot.len() as f64);
        }
        ended
    }
}

/// How one player's rolls ended.
struct Ended {
    has_reached: bool,
    rolls: u64,
    work: f64,
}

impl Wait {
    /// `waits` are sorted, and are those of the players who reached the goal.
    fn of_sample(waits: &[u64], simulation: Simulation, goal: &Goal<'_>) -> Self {
        let players = simulation.players;
        let chance_by =
            |rolls: u64| Figure::share(waits.partition_point(|&it| it <= rolls) as u32, players);
        let [median, p90, p99] = QUANTILES
            .map(|share| waits.get((share * f64::from(players)).ceil() as usize - 1).copied());
        let mut moments = Moments::default();
        waits.iter().for_each(|&rolls| moments.add(rolls as f64));
        let mut distinct = waits.to_vec();
        distinct.dedup();
        Self {
            ever: chance_by(u64::MAX),
            mean: simulation
                .stopped_after
                .is_none()
                .then(|| Figure::sampled_mean(moments, players, 0.0)),
            median,
            p90,
            p99,
            worst: None,
            within: goal.within.map(chance_by),
            curve: distinct.into_iter().map(|rolls| (rolls, chance_by(rolls))).collect(),
            simulation: Some(simulation),
        }
    }
}
