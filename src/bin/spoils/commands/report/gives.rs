//! What one roll of an entry or a table gives.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use spoils::analysis::{Figure, Measure, Odds, Sighted};
use spoils::{ItemRef, Rarity, Resolver};

use super::drops::{CardGrouper, CardLists, Group};
use super::estimate::Estimate;
use super::shared::Shared;
use super::shown;
use super::sources::Source;
use super::waits::Curve;
use crate::output::worth::prices_used;

const MOST_BARS: u64 = 24;

#[derive(Serialize, PartialEq, Eq, Hash)]
#[serde(rename_all = "camelCase")]
pub struct Gives {
    pays: Estimate,
    worth: Estimate,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    worth_by_kind: Vec<(String, Estimate)>,
    /// A position in [`Lists::prices`].
    prices: usize,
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
#[serde(rename_all = "camelCase")]
pub struct Lists {
    gives: Vec<Gives>,
    amounts: Vec<Amounts>,
    curves: Vec<Curve>,
    /// The prices that bear on some worth, in words.
    prices: Vec<Vec<String>>,
    #[serde(serialize_with = "all_shown")]
    items: Vec<String>,
    /// By item, of those that can drop and have one.
    item_rarities: BTreeMap<usize, String>,
    #[serde(flatten)]
    cards: CardLists,
}

fn all_shown<S: Serializer>(names: &[String], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(names.iter().map(|name| shown(name)))
}

impl Lists {
    pub fn item_name(&self, item: usize) -> &str {
        &self.items[item]
    }

    /// The position of each card and item that none of `sources` gives at a difficulty.
    pub fn missing(&self, sources: &[Source], difficulty: usize) -> Vec<(Sighted, usize)> {
        let mut is_set_given = vec![false; self.cards.card_sets.len()];
        let mut is_item_given = vec![false; self.items.len()];
        for source in sources {
            let gives = &self.gives[source.gives_at(difficulty)];
            for &(_, _, set) in gives.cards.iter().chain(source.later_cards_at(difficulty)) {
                is_set_given[set] = true;
            }
            gives.items.iter().for_each(|&(item, _)| is_item_given[item] = true);
        }
        let mut is_card_given = vec![false; self.cards.card_names.len()];
        for (set, _) in self.cards.card_sets.iter().zip(is_set_given).filter(|it| it.1) {
            set.0.iter().for_each(|&card| is_card_given[card as usize] = true);
        }
        let mut missing = Vec::new();
        for (what, is_given) in [(Sighted::Card, is_card_given), (Sighted::Item, is_item_given)] {
            missing.extend((0..is_given.len()).filter(|&at| !is_given[at]).map(|at| (what, at)));
        }
        missing
    }
}

/// Gathers the [`Lists`].
pub struct ListBuilder<'a> {
    resolver: &'a Resolver,
    gives: Shared<Gives>,
    amounts: Shared<Amounts>,
    prices: Shared<Vec<String>>,
    items: Shared<String>,
    item_rarities: BTreeMap<usize, String>,
    pub curves: Shared<Curve>,
    pub cards: CardGrouper<'a>,
}

impl<'a> ListBuilder<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        let mut items = Shared::new();
        for item in resolver.items() {
            items.add(item.name.clone());
        }
        Self {
            resolver,
            gives: Shared::new(),
            amounts: Shared::new(),
            prices: Shared::new(),
            items,
            item_rarities: BTreeMap::new(),
            curves: Shared::new(),
            cards: CardGrouper::new(resolver),
        }
    }

    /// The position of an item.
    pub fn item(&mut self, name: &str) -> usize {
        self.items.add(name.to_owned())
    }

    pub fn note_rarity(&mut self, item: ItemRef<'_>) {
        if item.rarity_name() != Rarity::Unrated.as_str() {
            let position = self.item(item.name());
            self.item_rarities.insert(position, shown(item.rarity_name()));
        }
    }

    /// Adds `odds`, and returns their position.
    pub fn add(&mut self, odds: &Odds<'_>) -> usize {
        let amounts = Measure::ALL.iter().filter_map(|&measure| Amounts::new(odds, measure));
        let named = |means: Vec<(&str, Figure)>| {
            means.into_iter().map(|(name, it)| (shown(name), Estimate(it))).collect()
        };
        let items = odds.items().into_iter();
        let (worth_by_kind, rarities) = (odds.worth_by_kind(), odds.rarity_names());
        let priced: Vec<_> = worth_by_kind.iter().chain(&rarities).map(|&(name, _)| name).collect();
        let gives = Gives {
            pays: Estimate(odds.pays()),
            worth: Estimate(odds.worth()),
            worth_by_kind: named(worth_by_kind),
            prices: self.prices.add(prices_used(self.resolver.prices(), &priced)),
            amounts: amounts.map(|amounts| self.amounts.add(amounts)).collect(),
            rarities: named(rarities),
            variants: named(odds.variants()),
            customs: named(odds.customs()),
            items: items.map(|(name, it)| (self.item(name), Estimate(it))).collect(),
            cards: self.cards.groups(&odds.cards()),
        };
        self.gives.add(gives)
    }

    pub fn finish(self) -> Lists {
        Lists {
            gives: self.gives.into_vec(),
            amounts: self.amounts.into_vec(),
            curves: self.curves.into_vec(),
            prices: self.prices.into_vec(),
            items: self.items.into_vec(),
            item_rarities: self.item_rarities,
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
