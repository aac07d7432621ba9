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
    rarities: BTreeMap<&'static str, Mean>,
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
        let total = |&measure: &Measure| {
            let outcomes = odds.distribution(measure).into_iter();
            let distribution = outcomes
                .map(|(amount, chance)| Outcome { amount, chance: chance.into() })
                .collect();
            (measure.to_string(), Total { mean: odds.mean(measure).into(), distribution })
        };
        Self {
            cards: odds
                .cards()
                .into_iter()
                .map(|(card, chance)| named(card.name(), chance))
                .collect(),
            items: odds.items().into_iter().map(|(name, chance)| named(name, chance)).collect(),
            pays: odds.pays().into(),
            worth: odds.worth().into(),
            rarities: odds
                .rarities()
                .into_iter()
                .map(|(rarity, mean)| (rarity.as_str(), mean.into()))
                .collect(),
            customs: odds.customs().into_iter().map(|(name, mean)| (name, mean.into())).collect(),
            totals: Measure::ALL
                .iter()
                .filter(|&&measure| odds.mean(measure).value() > 0.0)
                .map(total)
                .collect(),
        }
    }
}
