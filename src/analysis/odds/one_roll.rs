//! The figures of one roll: averaged over the decks, and taken up the ladder where they must be.

use std::cell::LazyCell;
use std::hash::Hash;
use std::slice;

use rustc_hash::FxHashMap;

use super::decks::{self, EnemyDeck, EventOdds};
use super::figure::Figure;
use super::ladder::climb;
use super::measure::Measure;
use super::model::{Kinds, Model, Names, Question, Sorter, Span};
use super::simulation;
use super::steps::{summarize, summarize_exactly};
use super::study::{Scope, Study};
use super::summarizers::{
    Appraiser, ByEvent, ByTotal, Counted, Distribution, Estimate, Event, MeanCount, Means, OfEvent,
    Statistic, Total, Wanted,
};
use super::walk::{Plan, Summarizer};
use crate::analysis::budget::{Budget, TooLarge, Work};
use crate::resolve::Prices;
use crate::resolve::entry::{Entry, visit_all};

/// Returns the means of each entry.
pub(super) fn means(
    study: &Study<'_>,
    own_prices: Option<&dyn Prices>,
) -> Vec<Vec<(Total, Figure)>> {
    let means = Means(Appraiser { own_prices, resolver: &study.table.resolver });
    let sums = LazyCell::new(|| simulation::sums(study, means.0));
    let of_entry = |position| {
        let positions = [position];
        let closed_forms = average(study, &positions, &mut |model| {
            summarize(&means, model, &study.roll, &positions)
        });
        let followed = LazyCell::new(|| {
            let question = Question::new(&positions, Span::OneRoll, Names::Followed);
            let budget = budget_with_names(study, &positions);
            summarize_exactly(&means, &study.models(), &study.roll.starts, question, budget)
        });
        let mut figures = Vec::new();
        for (total, guess) in closed_forms {
            let walk = |names| match names {
                Names::InClosedForm => guess.computed(),
                Names::Followed => {
                    let totals = followed.as_ref().or(Err(TooLarge))?;
                    totals.get(&total).copied().unwrap_or_default().computed()
                }
            };
            let simulate = || sums.mean((position, total), guess.most).at_least(guess.known_part);
            figures.push((total, climb(walk, Ok, simulate).or_if_unseen(guess.figure.value())));
        }
        figures.retain(|(_, mean)| mean.value() > 0.0);
        figures
    };
    (0..study.table.entries.len()).map(of_entry).collect()
}

/// Returns the figure of each wanted event that can happen, sorted by event. It may list more.
pub(super) fn by_event(study: &Study<'_>, scope: Scope, asked: ByEvent) -> Vec<EventOdds> {
    refine(study, scope, asked.statistic, closed_forms(study, scope, asked))
}

/// Returns the figures as the walk gives them, some of which may be stand-ins.
pub(super) fn closed_forms(study: &Study<'_>, scope: Scope, mut asked: ByEvent) -> Vec<EventOdds> {
    let positions = study.positions(scope);
    let statistic = asked.statistic;
    let mut all = Vec::new();
    if asked.wanted == Wanted::AllButCards {
        let estimate = |OfEvent { value, is_dependent, .. }| {
            let figure = statistic.bounded(value);
            Estimate { is_dependent, ..Estimate::exact(figure, figure.max(1.0)) }
        };
        let averages = average(study, &positions, &mut |model| {
            let events = summarize(&asked, model, &study.roll, &positions);
            events.into_iter().map(|(event, of_event)| (event, estimate(of_event))).collect()
        });
        for (event, Estimate { figure, is_dependent, .. }) in averages {
            all.push(EventOdds { is_dependent, ..EventOdds::new(event, figure) });
        }
    } else {
        // Entries that need no deck may have large pools, and are gone through only once.
        let (from_deck, others): (Vec<_>, Vec<_>) =
            positions.iter().partition(|&&position| depends_on_deck(study, &[position]));
        let cards = summarize(&asked, &study.model(), &study.roll, &others);
        all.extend(cards.into_iter().map(EventOdds::of_summary));
        if !from_deck.is_empty() {
            // A generated deck pools the samples of many cards, so it needs them all.
            if study.decks.iter().any(|deck| matches!(deck, EnemyDeck::Generated(_))) {
                asked.wanted = Wanted::EveryCard;
            }
            let cards = |model: &Model<'_>| summarize(&asked, model, &study.roll, &from_deck);
            all.extend(decks::average_cards(&study.decks, study.model(), &cards));
        }
    }
    EventOdds::merge(&mut all, &|first, second| statistic.of_both(first, second));
    all.iter_mut().for_each(|odds| odds.figure = odds.figure.map(|it| statistic.bounded(it)));
    all
}

/// Replaces the stand-ins among `figures`, and drops the events that cannot happen after all.
pub(super) fn refine(
    study: &Study<'_>,
    scope: Scope,
    statistic: Statistic,
    mut figures: Vec<EventOdds>,
) -> Vec<EventOdds> {
    let positions = study.positions(scope);
    let budget = budget_with_names(study, &positions);
    let follow = |counted: Counted, budget: Budget| {
        let figure = match statistic {
            Statistic::Mean => followed(study, &positions, &counted, &MeanCount(&counted), budget)?,
            Statistic::Chance => {
                let summarizer = Distribution::up_to(1, &counted, &budget);
                match followed(study, &positions, &counted, &summarizer, budget)?.totals() {
                    [(0, _), (_, chance)] => chance.min(1.0),
                    [(0, _)] => 0.0,
                    _ => 1.0,
                }
            }
        };
        Ok(Figure::exact(figure))
    };

    // Names of one kind have one figure, which is worked out once.
    let kinds = LazyCell::new(|| kinds(study, &positions, &budget.part(1)));
    let mut by_kind = FxHashMap::default();
    for odds in &mut figures {
        let EventOdds { event, figure, is_dependent, .. } = *odds;
        let walk = |names| match (names, event) {
            (Names::InClosedForm, _) if is_dependent => Err(TooLarge),
            (Names::InClosedForm, _) => Ok(figure.or_if_unseen(0.0)),
            (Names::Followed, Event::AnyGrant) => follow(Counted::Anything, budget.part(1)),
            (Names::Followed, Event::Name(name)) => {
                let kinds = kinds.as_ref().or(Err(TooLarge))?;
                let kind = kinds.of(name).ok_or(TooLarge)?;
                *by_kind.entry(kind).or_insert_with(|| {
                    follow(Counted::name(kinds.members(kind).first), budget.part(kinds.len()))
                })
            }
        };
        let simulate =
            || simulation::of_event(study, scope, event, statistic).or_if_unseen(figure.value());
        odds.figure = climb(walk, Ok, simulate);
    }
    figures.retain(|odds| odds.figure.value() > 0.0);
    figures
}

/// Returns each total that can come, from the least, with its chance.
pub(super) fn distribution(
    study: &Study<'_>,
    scope: Scope,
    measure: Measure,
) -> Vec<(u64, Figure)> {
    let positions = study.positions(scope);
    let counted = Counted::Measure(measure);
    let budget = study.roll.budget(&positions, &study.model(), Names::InClosedForm);
    let summarizer = Distribution::of(&counted, &budget);
    let mut is_complete = true;
    let mut against_one_deck = |model: &Model<'_>| {
        let totals = summarize(&summarizer, model, &study.roll, &positions);
        is_complete &= totals.is_some();
        let totals = totals.iter().flat_map(ByTotal::totals);
        totals.map(|&(total, chance)| (total, Estimate::exact(chance, 1.0))).collect()
    };
    // A deck gives nothing but cards, unless other entries depend on those.
    let estimates = if measure == Measure::Cards || study.dependencies.depends_on_earlier_picks {
        average(study, &positions, &mut against_one_deck)
    } else {
        against_one_deck(&study.model())
    };
    let mut totals: Vec<u64> = estimates.keys().copied().collect();
    totals.sort_unstable();
    let closed_form = || totals.iter().map(|total| (*total, estimates[total].figure)).collect();

    let walk = |names| match names {
        Names::InClosedForm => is_complete.then(closed_form).ok_or(TooLarge),
        Names::Followed => {
            let budget = budget_with_names(study, &positions);
            let summarizer = Distribution::of(&counted, &budget);
            Ok(followed(study, &positions, &counted, &summarizer, budget)?.figures())
        }
    };
    let simulate = || simulation::distribution(study, scope, measure);
    let mut chances: Vec<_> = climb(walk, Ok, simulate);
    chances.retain(|(_, chance)| chance.value() > 0.0);
    chances
}

/// Sums up what is `counted`, with the names followed.
fn followed<T>(
    study: &Study<'_>,
    positions: &[usize],
    counted: &Counted,
    summarizer: &impl Summarizer<Summary = Option<T>>,
    budget: Budget,
) -> Result<T, TooLarge> {
    let models = study.models();
    let givers = counted.givers(&models);
    let question = Question::new(positions, Span::OneRoll, Names::Followed).given_by(&givers);
    summarize_exactly(summarizer, &models, &study.roll.starts, question, budget)?.ok_or(TooLarge)
}

/// Sorts the names that the entries give. It fails if the kinds are so many that one's share of the
/// `budget` would not even list the names.
fn kinds(study: &Study<'_>, positions: &[usize], budget: &Budget) -> Result<Kinds, TooLarge> {
    let question = Question::new(positions, Span::OneRoll, Names::Followed);
    let models = study.models();
    let kinds = Plan::new(&models, question, Sorter::default(), budget)?.kinds.ok_or(TooLarge)?;
    budget.spend(Work::Figure, kinds.len().saturating_mul(kinds.name_count()))?;
    Ok(kinds)
}

fn budget_with_names(study: &Study<'_>, positions: &[usize]) -> Budget {
    study.roll.budget(positions, &study.model(), Names::Followed)
}

/// Averages some figures of the entries at `positions` over the decks, if they depend on the deck.
fn average<K: Hash + Eq + Copy>(
    study: &Study<'_>,
    positions: &[usize],
    figures: &mut dyn FnMut(&Model<'_>) -> FxHashMap<K, Estimate>,
) -> FxHashMap<K, Estimate> {
    if depends_on_deck(study, positions) {
        decks::average(&study.decks, study.model(), figures)
    } else {
        figures(&study.model())
    }
}

/// Where entries depend on one another, any of them may depend on the enemy's own decks.
fn depends_on_deck(study: &Study<'_>, positions: &[usize]) -> bool {
    let has_own_decks = !matches!(study.decks[..], [EnemyDeck::OfContext]);
    let mut entries = positions.iter().map(|&position| &study.table.entries[position]);
    has_own_decks && (study.dependencies.has_memory() || entries.any(reaches_deck))
}

/// Whether the entry, or any within it, draws from the enemy's deck.
fn reaches_deck(entry: &Entry) -> bool {
    let mut found = false;
    visit_all(slice::from_ref(entry), |inner| found |= inner.draws_from_deck());
    found
}
