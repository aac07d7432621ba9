//! Odds for scripts. A simulated figure has its 95% interval beside it.

use std::collections::BTreeMap;

use serde::Serialize;
use spoils::analysis::{EntryOdds, Figure, Measure, Odds};

use crate::output::json::{Chance, Interval, interval};

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry<'a> {
    chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    chance_interval: Option<Interval>,
    min: u64,
    max: u64,
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    mean_interval: Option<Interval>,
    #[serde(flatten)]
    gives: Gives<'a>,
}

#[derive(Serialize)]
pub struct Gives<'a> {
    cards: Vec<Named<'a>>,
    items: Vec<Named<'a>>,
    pays: Chance,
    worth: Mean,
    #[serde(rename = "worthByKind")]
    worth_by_kind: BTreeMap<&'a str, Mean>,
    rarities: BTreeMap<&'a str, Mean>,
    variants: BTreeMap<&'a str, Mean>,
    customs: BTreeMap<&'a str, Mean>,
    totals: BTreeMap<String, Total>,
}

#[derive(Serialize)]
struct Named<'a> {
    name: &'a str,
    #[serde(flatten)]
    chance: Chance,
}

#[derive(Serialize)]
struct Total {
    #[serde(flatten)]
    mean: Mean,
    distribution: Vec<Outcome>,
}

#[derive(Serialize)]
struct Outcome {
    amount: u64,
    #[serde(flatten)]
    chance: Chance,
}

#[derive(Serialize)]
struct Mean {
    mean: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<Interval>,
}

impl From<Figure> for Mean {
    fn from(figure: Figure) -> Self {
        Self { mean: figure.value(), interval: interval(figure) }
    }
}

impl<'a> From<&EntryOdds<'a>> for Entry<'a> {
    fn from(odds: &EntryOdds<'a>) -> Self {
        Self {
            chance: odds.chance.value(),
            chance_interval: interval(odds.chance),
            min: odds.min,
            max: odds.max,
            mean: odds.mean.value(),
            mean_interval: interval(odds.mean),
            gives: Gives::from(&odds.gives),
        }
    }
}

impl<'a> From<&Odds<'a>> for Gives<'a> {
    fn from(odds: &Odds<'a>) -> Self {
        let named = |name, chance: Figure| Named { name, chance: chance.into() };
        let cards = odds.cards().into_iter();
        let items = odds.items().into_iter();
        Self {
            cards: cards.map(|(card, chance)| named(card.name(), chance)).collect(),
            items: items.map(|(name, chance)| named(name, chance)).collect(),
            pays: odds.pays().into(),
            worth: odds.worth().into(),
            worth_by_kind: means(odds.worth_by_kind()),
            rarities: means(odds.rarity_names()),
            variants: means(odds.variants()),
            customs: means(odds.customs()),
            totals: totals(odds),
        }
    }
}

fn means(by_name: Vec<(&str, Figure)>) -> BTreeMap<&str, Mean> {
    by_name.into_iter().map(|(name, mean)| (name, mean.into())).collect()
}

/// Of each measure that can come.
fn totals(odds: &Odds<'_>) -> BTreeMap<String, Total> {
    let mut totals = BTreeMap::new();
    for &measure in Measure::ALL {
        let mean = odds.mean(measure);
        if mean.value() == 0.0 {
            continue;
        }
        let outcomes = odds.distribution(measure).into_iter();
        let distribution =
            outcomes.map(|(amount, chance)| Outcome { amount, chance: chance.into() }).collect();
        totals.insert(measure.to_string(), Total { mean: mean.into(), distribution });
    }
    totals
}
