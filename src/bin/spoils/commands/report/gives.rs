//! What one roll of an entry or a table gives.

use serde::Serialize;
use spoils::Resolver;
use spoils::analysis::{Figure, Measure, Odds};

use super::drops::{CardGrouper, CardLists, Group};
use super::estimate::Estimate;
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
    rarities: Vec<(String, Estimate)>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    variants: Vec<(String, Estimate)>,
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
pub struct ListBuilder<'a> {
    gives: Shared<Gives>,
    amounts: Shared<Amounts>,
    items: Shared<String>,
    pub cards: CardGrouper<'a>,
}

impl<'a> ListBuilder<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        let mut items = Shared::new();
        for item in resolver.items() {
            items.add(shown(&item.name));
        }
        let cards = CardGrouper::new(resolver);
        Self { gives: Shared::new(), amounts: Shared::new(), items, cards }
    }

    /// Adds `odds`, and returns their position.
    pub fn add(&mut self, odds: &Odds<'_>) -> usize {
        let amounts = Measure::ALL.iter().filter_map(|&measure| Amounts::new(odds, measure));
        let named = |means: Vec<(&str, Figure)>| {
            means.into_iter().map(|(name, it)| (shown(name), Estimate(it))).collect()
        };
        let items = odds.items().into_iter();
        let gives = Gives {
            pays: Estimate(odds.pays()),
            worth: Estimate(odds.worth()),
            amounts: amounts.map(|amounts| self.amounts.add(amounts)).collect(),
            rarities: named(odds.rarity_names()),
            variants: named(odds.variants()),
            customs: named(odds.customs()),
            items: items.map(|(name, it)| (self.items.add(shown(name)), Estimate(it))).collect(),
            cards: self.cards.groups(&odds.cards()),
        };
        self.gives.add(gives)
    }

    pub fn finish(self) -> Lists {
        Lists {
            gives: self.gives.into_vec(),
            amounts: self.amounts.into_vec(),
            items: self.items.into_vec(),
            cards: self.cards.finish(),
        }
    }
}

impl Amounts {
    /// `None` if there is never any.
    fn new(odds: &Odds<'_>, measure: Measure) -> Option<Self> {
        let mean = odds.mean(measure);
        if mean.value() == 0.0 {
            return None;
        }
        let distribution = odds.distribution(measure);
        let (none, some) = distribution.split_at(distribution.partition_point(|it| it.0 == 0));
        // A simulation can miss what is rare, and then there are no bars.
        let least = some.first().map_or(0, |&(amount, _)| amount);
        let most = some.last().map_or(0, |&(amount, _)| amount);
        let step = (most - least) / MOST_BARS + 1;
        let mut bars: Vec<Figure> = Vec::new();
        for &(amount, chance) in some {
            let bar = ((amount - least) / step) as usize;
            bars.resize(bar + 1, Figure::default());
            bars[bar] = bars[bar] + chance;
        }
        Some(Self {
            measure: measure.to_string(),
            mean: Estimate(mean),
            none: Estimate(none.iter().map(|&(_, chance)| chance).sum()),
            least,
            most,
            step,
            bars: bars.into_iter().map(Estimate).collect(),
        })
    }
}
