//! What one roll of an entry or a table gives.

use serde::Serialize;
use spoils::Resolver;
use spoils::analysis::{Figure, Measure, Odds};

use super::drops::{CardGrouper, CardLists, Group};
use super::estimate::{Estimate, means};
use super::shared::Shared;
use super::shown;

const MOST_BARS: u64 = 24;

#[derive(Serialize, PartialEq, Eq, Hash)]
pub struct Gives {
    pays: Estimate,
    worth: Estimate,
    /// Positions in [`Lists::amounts`].
    amounts: Vec<usize>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    rarities: Vec<(&'static str, Estimate)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    customs: Vec<(String, Estimate)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    items: Vec<(usize, Estimate)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards: Vec<Group>,
}

/// The distribution of gold, cards or the like.
#[derive(Serialize, PartialEq, Eq, Hash)]
struct Amounts {
    measure: String,
    mean: Estimate,
    /// The chance of getting none, which the bars leave out.
    none: Estimate,
    least: u64,
    most: u64,
    /// How many amounts each bar covers, from `least` on; the last stops at `most`.
    step: u64,
    bars: Vec<Estimate>,
}

/// All that sources refer to by position.
#[derive(Serialize)]
pub struct Lists {
    gives: Vec<Gives>,
    amounts: Vec<Amounts>,
    items: Vec<String>,
    #[serde(flatten)]
    cards: CardLists,
}

/// Gathers the [`Lists`].
pub struct Ledger<'a> {
    gives: Shared<Gives>,
    amounts: Shared<Amounts>,
    items: Shared<String>,
    pub cards: CardGrouper<'a>,
}

impl<'a> Ledger<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        let mut items = Shared::new();
        for item in resolver.items() {
            items.add(shown(&item.name));
        }
        let cards = CardGrouper::new(resolver);
        Self { gives: Shared::new(), amounts: Shared::new(), items, cards }
    }

    /// Adds the mean of `odds`, which holds those against each of an enemy's decks, and returns its
    /// position.
    pub fn add(&mut self, odds: &[&Odds<'_>]) -> usize {
        let (each, decks) = (|| odds.iter(), odds.len());
        let amounts = Measure::ALL.iter().filter_map(|&measure| Amounts::new(odds, measure));
        let gives = Gives {
            pays: Estimate::mean(each().map(|odds| odds.pays()), decks),
            worth: Estimate::mean(each().map(|odds| odds.worth()), decks),
            amounts: amounts.map(|amounts| self.amounts.add(amounts)).collect(),
            rarities: (means(each().flat_map(|odds| odds.rarities()), decks).into_iter())
                .map(|(rarity, mean)| (rarity.as_str(), mean))
                .collect(),
            customs: (means(each().flat_map(|odds| odds.customs()), decks).into_iter())
                .map(|(name, mean)| (shown(name), mean))
                .collect(),
            items: (means(each().flat_map(|odds| odds.items()), decks).into_iter())
                .map(|(name, chance)| (self.items.add(shown(name)), chance))
                .collect(),
            cards: self.cards.groups(odds, &[]),
        };
        self.gives.add(gives)
    }

    pub fn into_lists(self) -> Lists {
        Lists {
            gives: self.gives.into_vec(),
            amounts: self.amounts.into_vec(),
            items: self.items.into_vec(),
            cards: self.cards.into_lists(),
        }
    }
}

impl Amounts {
    /// `None` if there is never any.
    fn new(odds: &[&Odds<'_>], measure: Measure) -> Option<Self> {
        let average = |figures: Vec<Figure>| Estimate::mean(figures, odds.len());
        let mean = average(odds.iter().map(|odds| odds.mean(measure)).collect());
        if mean.value() == 0.0 {
            return None;
        }
        let (none, some): (Vec<_>, Vec<_>) = (odds.iter())
            .flat_map(|odds| odds.distribution(measure))
            .partition(|&(amount, _)| amount == 0);
        // A simulation can miss what is rare, and then there are no bars.
        let least = some.iter().map(|&(amount, _)| amount).min().unwrap_or(0);
        let most = some.iter().map(|&(amount, _)| amount).max().unwrap_or(0);
        let step = (most - least) / MOST_BARS + 1;
        let bar_of = |amount: u64| ((amount - least) / step) as usize;
        let mut bars = vec![Vec::new(); if some.is_empty() { 0 } else { bar_of(most) + 1 }];
        some.into_iter().for_each(|(amount, chance)| bars[bar_of(amount)].push(chance));
        Some(Self {
            measure: measure.to_string(),
            mean,
            none: average(none.into_iter().map(|(_, chance)| chance).collect()),
            least,
            most,
            step,
            bars: bars.into_iter().map(average).collect(),
        })
    }
}
