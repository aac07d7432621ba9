//! The figures of a run of rolls, from the chain of a table's states.
//!
//! A mean is the sum, over the states, of how often each is visited times what a roll from there
//! gives. A name's chance is that of having gained one by the end.

use std::cell::{LazyCell, OnceCell};

use super::decks::EventOdds;
use super::figure::Figure;
use super::ladder::climb;
use super::model::{Model, Names, Sorter};
use super::simulation::{self, TooLong};
use super::steps::{Extent, figures_of_all, gain_chain, mean_within, means_chain};
use super::study::{Scope, Study};
use super::summarizers::{Appraiser, Counted, Event, Means, Statistic, Total, Totals, printing_of};
use super::walk::{Summarizer, roughly};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::analysis::chain::Chain;
use crate::resolve::pool::Prize;

/// With more kinds of names than this, one chain for them all is tried before one for each.
const FEW_KINDS: usize = 16;

/// A run of the rolls of a study.
pub(super) struct Run<'s> {
    study: &'s Study<'s>,
    rolls: u64,
    trial: OnceCell<Result<(), TooLong>>,
}

impl<'s> Run<'s> {
    pub(super) fn new(study: &'s Study<'s>, rolls: u64) -> Self {
        Self { study, rolls, trial: OnceCell::new() }
    }

    /// Fails unless the run can be simulated.
    pub(super) fn try_once(&self) -> Result<(), TooLong> {
        *self.trial.get_or_init(|| simulation::try_a_run(self.study, self.rolls))
    }
}

/// Returns each total with its chance, or none if they can neither be computed nor simulated.
pub(super) fn distribution(run: &Run<'_>, counted: &Counted) -> Vec<(u64, Figure)> {
    computed_distribution(run.study, run.rolls, counted).unwrap_or_else(|TooLarge| {
        match run.try_once() {
            Ok(()) => simulation::counts(run.study, counted).distribution(),
            Err(TooLong(_)) => Vec::new(),
        }
    })
}

pub(super) fn computed_distribution(
    study: &Study<'_>,
    rolls: u64,
    counted: &Counted,
) -> Result<Vec<(u64, Figure)>, TooLarge> {
    let walk = |names| {
        gain_chain(&study.models(), counted, names, Extent::of_rolls(rolls), &study.budget.part(6))
    };
    let solve = |chain: Chain| {
        let totals = chain.totals_after(rolls, &study.budget.part(2))?.into_iter();
        Ok(Ok(totals.map(|(total, chance)| (total, Figure::exact(chance))).collect()))
    };
    climb(walk, solve, || Err(TooLarge))
}

pub(super) fn means(run: &Run<'_>) -> Result<Vec<(Total, Figure)>, TooLong> {
    let Run { study, rolls, .. } = *run;
    let means = Means(Appraiser { own_prices: None, resolver: &study.table.resolver });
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
            run.try_once()?;
            // A rough walk tells which totals can come, and bounds them.
            let mut guesses = Totals::default();
            for model in &models {
                let guess = roughly(&means, &model.with_any_holdings(), &[position]);
                means.mix_in(&mut guesses, guess, 1.0);
            }
            let mean =
                |total, most| sums.mean((position, total), most * rolls as f64).or_if_unseen(0.0);
            Ok(guesses.into_iter().map(|(total, it)| (total, mean(total, it.most))).collect())
        };
        all.extend(climb(walk, solve, simulate)?);
    }
    Ok(all)
}

pub(super) fn by_event(run: &Run<'_>, statistic: Statistic) -> Result<Vec<EventOdds>, TooLong> {
    let Run { study, rolls, .. } = *run;
    let models = study.models();
    let kinds = Sorter::default().sort_table(&models);
    if kinds.len() > FEW_KINDS
        && let Ok(all) = figures_of_all(&models, statistic, rolls, &study.budget.part(1))
    {
        return Ok(all.into_iter().map(EventOdds::of_summary).collect());
    }

    // The events of one group have the same figure.
    let mut groups = Vec::new();
    if statistic == Statistic::Chance {
        groups.push((Counted::Anything, vec![EventOdds::new(Event::AnyGrant, Figure::default())]));
    }
    for (_, members) in kinds.iter() {
        let odds = |&prize: &Prize| EventOdds {
            printing: printing_of(prize),
            ..EventOdds::new(Event::Name(prize.name(models[0].catalogue)), Figure::default())
        };
        if !matches!(members.prizes[0], Prize::UnknownItem { .. }) {
            groups.push((Counted::name(members.first), members.prizes.iter().map(odds).collect()));
        }
    }
    let mut all = Vec::new();
    for (counted, events) in &groups {
        let budget = study.budget.part(2 * groups.len());
        let walk = |names| {
            let budget = budget.part(1);
            budget.spend(Work::Visit, 2 * kinds.name_count())?;
            match statistic {
                Statistic::Chance => chance_within(&models, counted, 1, names, rolls, &budget),
                Statistic::Mean => mean_within(&models, counted, names, rolls, &budget),
            }
        };
        let for_all = |figure| {
            let figure = Figure::exact(figure);
            Ok(Ok(Vec::from_iter(events.iter().map(|&odds| EventOdds { figure, ..odds }))))
        };
        let sampled = |&odds: &EventOdds| {
            let figure = simulation::of_event(study, Scope::Table, odds.event, statistic);
            EventOdds { figure: figure.or_if_unseen(0.0), ..odds }
        };
        all.extend(climb(walk, for_all, || {
            run.try_once().map(|()| events.iter().map(sampled).collect())
        })?);
    }
    Ok(all)
}

/// Returns the chance that what is `counted` comes to `amount` or more in so many `rolls`.
pub(super) fn chance_within(
    models: &[Model<'_>],
    counted: &Counted,
    amount: u64,
    names: Names,
    rolls: u64,
    budget: &Budget,
) -> Result<f64, TooLarge> {
    let chain =
        gain_chain(models, counted, names, Extent { gain: amount, rolls }, &budget.part(1))?;
    chain.chance_within(amount, rolls, &budget.part(1))
}
