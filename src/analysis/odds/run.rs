//! The figures of a run of rolls, from the chain of a table's states.
//!
//! A mean is the sum, over the states, of how often each is visited times what a roll from there
//! gives. A name's chance is that of having gained one by the end.

use std::cell::LazyCell;

use super::decks::EventOdds;
use super::figure::Figure;
use super::ladder::climb;
use super::measure::Measure;
use super::model::Sorter;
use super::simulation::{self, TooLong};
use super::steps::{Extent, chances_of_all, gain_chain, means_chain};
use super::study::{Scope, Study};
use super::summarizers::{Appraiser, Counted, Event, Means, Total, Totals, printing_of};
use super::walk::{Summarizer, roughly};
use crate::analysis::budget::Work;
use crate::analysis::chain::Chain;
use crate::resolve::pool::Prize;

/// With more kinds of names than this, one chain for them all is tried before one for each.
const FEW_KINDS: usize = 16;

type MeansAndChances = (Vec<(Total, Figure)>, Vec<EventOdds>);
/// Says whether the run can be simulated.
type Trial<'t> = &'t dyn Fn() -> Result<(), TooLong>;

pub(super) fn figures(study: &Study<'_>, rolls: u64) -> Result<MeansAndChances, TooLong> {
    let trial = LazyCell::new(|| simulation::try_a_run(study, rolls));
    Ok((means(study, rolls, &|| *trial)?, chances(study, rolls, &|| *trial)?))
}

/// Returns each total with its chance, or none if they can neither be computed nor simulated.
pub(super) fn distribution(study: &Study<'_>, rolls: u64, measure: Measure) -> Vec<(u64, Figure)> {
    let counted = Counted::Measure(measure);
    let walk = |names| {
        gain_chain(&study.models(), &counted, names, Extent::of_rolls(rolls), &study.budget.part(6))
    };
    let solve = |chain: Chain| {
        let totals = chain.totals_after(rolls, &study.budget.part(2))?.into_iter();
        Ok(totals.map(|(total, chance)| (total, Figure::exact(chance))).collect())
    };
    let simulate = || match simulation::try_a_run(study, rolls) {
        Ok(()) => simulation::distribution(study, Scope::Table, measure),
        Err(TooLong(_)) => Vec::new(),
    };
    climb(walk, solve, simulate)
}

fn means(
    study: &Study<'_>,
    rolls: u64,
    try_a_run: Trial<'_>,
) -> Result<Vec<(Total, Figure)>, TooLong> {
    let resolver = &study.table.resolver;
    let means = Means(Appraiser { prices: &resolver.worth(), resolver });
    let models = study.models();
    let budget = study.budget.part(2 * study.table.len());
    let sums = LazyCell::new(|| simulation::sums(study, means.0));
    let mut all = Vec::new();
    for position in 0..study.table.len() {
        let walk = |names| {
            means_chain(&models, &means, position, names, Extent::of_rolls(rolls), &budget.part(1))
        };
        let solve = |(chain, by_state): (Chain, Vec<Totals>)| {
            let mut totals = Totals::default();
            for (one_roll, visits) in
                by_state.into_iter().zip(chain.visits_within(rolls, &budget.part(1))?)
            {
                if visits > 0.0 {
                    means.mix_in(&mut totals, one_roll, visits);
                }
            }
            Ok(Ok(Vec::from_iter(totals.into_iter().map(|(total, it)| (total, it.figure)))))
        };
        let simulate = || {
            try_a_run()?;
            // A rough walk tells which totals can come, and bounds them.
            let mut guesses = Totals::default();
            for model in &models {
                let guess = roughly(&means, &model.with_any_holdings(), &[position]);
                means.mix_in(&mut guesses, guess, 1.0);
            }
            let mean =
                |total, most| sums.mean(position, total, most * rolls as f64).or_if_unseen(0.0);
            Ok(guesses.into_iter().map(|(total, it)| (total, mean(total, it.most))).collect())
        };
        all.extend(climb(walk, solve, simulate)?);
    }
    Ok(all)
}

fn chances(study: &Study<'_>, rolls: u64, try_a_run: Trial<'_>) -> Result<Vec<EventOdds>, TooLong> {
    let models = study.models();
    let kinds = Sorter::default().sort_table(&models);
    if kinds.len() > FEW_KINDS
        && let Ok(all) = chances_of_all(&models, rolls, &study.budget.part(1))
    {
        return Ok(all.into_iter().map(EventOdds::of_summary).collect());
    }

    // The events of one group have the same chance: that of gaining any of what is counted.
    let mut groups =
        vec![(Counted::Anything, vec![EventOdds::new(Event::AnyGrant, Figure::default())])];
    for (_, members) in kinds.iter() {
        let odds = |&prize: &Prize| EventOdds {
            printing: printing_of(prize),
            ..EventOdds::new(Event::Name(prize.name(models[0].catalogue)), Figure::default())
        };
        if !matches!(members.prizes[0], Prize::UnknownItem { .. }) {
            groups.push((
                Counted::Names(vec![members.first]),
                members.prizes.iter().map(odds).collect(),
            ));
        }
    }
    let mut all = Vec::new();
    for (counted, events) in &groups {
        let budget = study.budget.part(2 * groups.len());
        let walk = |names| {
            let budget = budget.part(1);
            budget.spend(Work::Visit, 2 * kinds.name_count())?;
            gain_chain(&models, counted, names, Extent { gain: 1, rolls }, &budget)
        };
        let solve = |chain: Chain| {
            let chance = Figure::exact(chain.chance_within(1, rolls, &budget)?);
            Ok(Ok(Vec::from_iter(events.iter().map(|&odds| EventOdds { chance, ..odds }))))
        };
        let sampled = |&odds: &EventOdds| {
            let chance = simulation::chance(study, Scope::Table, odds.event).or_if_unseen(0.0);
            EventOdds { chance, ..odds }
        };
        all.extend(climb(walk, solve, || {
            try_a_run().map(|()| events.iter().map(sampled).collect())
        })?);
    }
    Ok(all)
}
