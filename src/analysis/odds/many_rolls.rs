//! The odds of many rolls in a row.
//!
//! Entries that remember nothing, and that nothing remembers, give the same in each roll, so their
//! figures follow from those of one. For the others the chain is stepped through. A mean is the sum,
//! over the states, of how often each is visited times what a roll from there gives. A name's chance
//! is that of having gained one by the end.

use std::cell::LazyCell;

use super::decks::EventOdds;
use super::figure::Figure;
use super::ladder::climb;
use super::measure::Measure;
use super::model::{EntrySet, Model, Names, Question, Relevance, Sorter, Span};
use super::steps::{Extent, gain_chain, means_chain};
use super::study::{Horizon, Scope, Study};
use super::subject::Subject;
use super::summarizers::{
    Appraiser, Chances, Counted, Event, Means, Total, Totals, either, printing_of,
};
use super::walk::{Summarizer, roughly};
use super::{one_roll, simulation};
use crate::analysis::budget::{self, Budget};
use crate::analysis::chain::Chain;
use crate::resolve::entry::Entry;
use crate::resolve::pool::Prize;

/// What all the rolls give together.
#[derive(Default)]
pub(super) struct Figures {
    /// The means, in which a total may be listed in several parts.
    pub(super) means: Vec<(Total, Figure)>,
    /// The chance of all that can happen, sorted by event.
    pub(super) chances: Vec<EventOdds>,
}

/// Returns `None` if something has to be simulated, and the rolls are too many for that.
pub(super) fn figures(subject: Subject<'_>, study: &Study<'_>, rolls: u64) -> Option<Figures> {
    if rolls == 0 {
        return Some(Figures::default());
    }
    let remembering = remembering_entries(&study.model());
    let (chained, free): (Vec<&Entry>, Vec<&Entry>) =
        subject.table.entries.iter().partition(|entry| remembering.contains(&entry.id()));
    let free = subject.table.part(&free);
    let mut all = repeated(&Subject { table: &free, ..subject }.study(Horizon::NextRoll), rolls);

    let chained = subject.table.part(&chained);
    let chained = Subject { table: &chained, ..subject }.study(Horizon::Rolls(rolls));
    all.means.extend(chained_means(&chained, rolls)?);
    all.chances.extend(chained_chances(&chained, rolls)?);
    all.chances.retain(|odds| odds.chance.value() > 0.0);
    EventOdds::merge(&mut all.chances, either);
    Some(all)
}

/// Returns each total with its chance, or none if they can neither be computed nor simulated.
pub(super) fn distribution(study: &Study<'_>, rolls: u64, measure: Measure) -> Vec<(u64, Figure)> {
    let counted = Counted::Measure(measure);
    let walk = |names| {
        let budget = Budget::new(budget::MANY_ROLLS);
        gain_chain(&study.models(), &counted, names, Extent::of_rolls(rolls), &budget)
    };
    let solve = |chain: Chain| {
        let totals = chain.totals_after(rolls)?.into_iter();
        Ok(totals.map(|(total, chance)| (total, Figure::exact(chance))).collect())
    };
    let simulate = || simulation::distribution(study, Scope::Table, &counted).unwrap_or_default();
    climb(walk, solve, simulate)
}

/// Returns the table's entries that read what a roll can change, and those that change it.
fn remembering_entries(model: &Model<'_>) -> EntrySet {
    let budget = Budget::new(budget::MANY_ROLLS);
    let mut remembering = EntrySet::default();
    for position in model.all_positions().chunks(1) {
        let question = Question::new(position, Span::ManyRolls, Names::InClosedForm);
        let Ok(relevance) = Relevance::new(model, question, &budget) else {
            return model.entries.iter().map(Entry::id).collect();
        };
        if !relevance.carried.is_empty() {
            remembering.extend(relevance.entries.iter().map(|top| top.entry.id()));
        }
    }
    // The entries that draw from the enemy's deck all have the same one in a roll.
    let from_deck = model.entries.iter().filter(|entry| one_roll::reaches_deck(entry));
    let from_deck: EntrySet = from_deck.map(Entry::id).collect();
    if !remembering.is_disjoint(&from_deck) {
        remembering.extend(from_deck);
    }
    remembering
}

/// Returns the figures of a table whose rolls are all alike and independent.
fn repeated(study: &Study<'_>, rolls: u64) -> Figures {
    let rolls = rolls as f64;
    let mut means = one_roll::means(study, &study.table.resolver.worth()).concat();
    for (_, mean) in &mut means {
        *mean = mean.map(|mean| mean * rolls);
    }
    let mut chances = one_roll::chances(study, Scope::Table, Chances::AllButCards);
    chances.extend(one_roll::chances(study, Scope::Table, Chances::EveryCard));
    for odds in &mut chances {
        odds.chance = odds.chance.map(|chance| -((-chance.min(1.0)).ln_1p() * rolls).exp_m1());
    }
    Figures { means, chances }
}

fn chained_means(study: &Study<'_>, rolls: u64) -> Option<Vec<(Total, Figure)>> {
    let resolver = &study.table.resolver;
    let means = Means(Appraiser { prices: &resolver.worth(), resolver });
    let models = study.models();
    let entries = study.table.entries.len();
    let sums = LazyCell::new(|| simulation::sums(study, means.0));
    let mut all = Vec::new();
    for position in 0..entries {
        let walk = |names| {
            let budget = Budget::new(budget::MANY_ROLLS / entries as u64);
            means_chain(&models, &means, position, names, Extent::of_rolls(rolls), &budget)
        };
        let solve = |(chain, by_state): (Chain, Vec<Totals>)| {
            let mut totals = Totals::default();
            for (one_roll, visits) in by_state.into_iter().zip(chain.visits_within(rolls)?) {
                if visits > 0.0 {
                    means.mix_in(&mut totals, one_roll, visits);
                }
            }
            Ok(Some(Vec::from_iter(totals.into_iter().map(|(total, it)| (total, it.figure)))))
        };
        let simulate = || {
            let sums = sums.as_ref()?;
            // A rough walk tells which totals can come, and bounds them.
            let mut guesses = Totals::default();
            for model in &models {
                let guess = roughly(&means, &model.with_any_holdings(), &[position]);
                means.mix_in(&mut guesses, guess, 1.0);
            }
            let mean =
                |total, most| sums.mean(position, total, most * rolls as f64).or_if_unseen(0.0);
            Some(guesses.into_iter().map(|(total, it)| (total, mean(total, it.most))).collect())
        };
        all.extend(climb(walk, solve, simulate)?);
    }
    Some(all)
}

fn chained_chances(study: &Study<'_>, rolls: u64) -> Option<Vec<EventOdds>> {
    let models = study.models();
    let kinds = Sorter::default().sort_table(&models);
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
        let walk = |names| {
            let budget = Budget::new(budget::MANY_ROLLS / (kinds.len() as u64 + 1));
            budget.spend(kinds.name_count())?;
            gain_chain(&models, counted, names, Extent { gain: 1, rolls }, &budget)
        };
        let solve = |chain: Chain| {
            let chance = Figure::exact(chain.chance_within(1, rolls)?);
            Ok(Some(Vec::from_iter(events.iter().map(|&odds| EventOdds { chance, ..odds }))))
        };
        let sampled = |&odds: &EventOdds| {
            let chance = simulation::chance(study, Scope::Table, odds.event)?.or_if_unseen(0.0);
            Some(EventOdds { chance, ..odds })
        };
        all.extend(climb(walk, solve, || events.iter().map(sampled).collect())?);
    }
    Some(all)
}
