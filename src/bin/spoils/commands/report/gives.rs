//! What one roll of an entry or a table gives.

use std::collections::BTreeMap;

use serde::{Serialize, Serializer};
use spoils::analysis::{Figure, LaterDrops, Measure, Odds, Sighted};
use spoils::{Places, Rarity, Resolver};

use super::drops::{CardLists, Group};
use super::estimate::Estimate;
use super::packed::Packed;
use super::sources::Source;
use super::waits::Curve;
use super::{Distinct, add, shown};
use crate::output::worth::prices_used;
use crate::output::{self, measures};

const MOST_BARS: u64 = 24;

/// The mean of a name is left out unless it is so many times its chance, and so reads otherwise.
const NOTABLY_MORE: f64 = 1.005;
/// A distribution from too few trials gets no chart.
const WIDEST_INTERVAL: f64 = 0.1;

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
    #[serde(skip_serializing_if = "has_none")]
    /// Each item has its chance and its mean.
    items: Packed<Vec<(usize, Estimate, Option<Estimate>)>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    cards: Vec<Group>,
}

fn has_none<T>(list: &Packed<Vec<T>>) -> bool {
    list.0.is_empty()
}

/// What a source gives only in another situation.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Later {
    /// The situation in words.
    when: String,
    /// Whether nothing but the enemy's deck has to change.
    is_only_after_wins: bool,
    /// Whether the items come as parts of others, in which case they may come loose too.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    are_parts: bool,
    items: Packed<Vec<(usize, Option<Estimate>)>>,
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
    bars: Packed<Vec<Estimate>>,
}

/// All that sources refer to by position.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Lists<'a> {
    #[serde(skip)]
    resolver: &'a Resolver,
    #[serde(skip)]
    source_count: usize,
    has_worth: bool,
    gives: Distinct<Gives>,
    amounts: Distinct<Amounts>,
    pub curves: Distinct<Curve>,
    /// The prices that bear on some worth, in words.
    prices: Distinct<Vec<String>>,
    #[serde(serialize_with = "all_shown")]
    pub items: Distinct<String>,
    /// By item, of those that have one.
    item_rarities: BTreeMap<usize, String>,
    #[serde(flatten)]
    pub cards: CardLists<'a>,
}

fn all_shown<S: Serializer>(names: &Distinct<String>, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(names.iter().map(|name| shown(name)))
}

impl<'a> Lists<'a> {
    pub fn new(places: &'a Places) -> Self {
        let resolver = places.resolver();
        let items = Distinct::from_iter(resolver.items().iter().map(|item| item.name.clone()));
        let rarity = |(position, name): (usize, &String)| {
            let rarity = resolver
                .item(name)
                .map(|item| &item.rarity)
                .filter(|&it| *it != Rarity::Unrated)?;
            let spelt = resolver.rarities().find(|known| Rarity::from(*known) == *rarity);
            Some((position, shown(spelt.unwrap_or(rarity.as_str()))))
        };
        Self {
            resolver,
            has_worth: resolver.has_worth(),
            source_count: places.sources().len(),
            item_rarities: items.iter().enumerate().filter_map(rarity).collect(),
            items,
            gives: Distinct::default(),
            amounts: Distinct::default(),
            curves: Distinct::default(),
            prices: Distinct::default(),
            cards: CardLists::new(resolver),
        }
    }

    /// The position of each card and item that none of `sources` gives at a difficulty.
    pub fn missing(&self, sources: &[Source], difficulty: usize) -> Vec<(Sighted, usize)> {
        let mut is_set_given = vec![false; self.cards.card_sets.len()];
        let mut is_item_given = vec![false; self.items.len()];
        for source in sources {
            let gives = &self.gives[source.gives_at(difficulty)];
            let later = source.later_at(difficulty);
            for &(.., set) in gives.cards.iter().chain(later.iter().flat_map(|it| &it.cards)) {
                is_set_given[set] = true;
            }
            let later_items = later.iter().flat_map(|it| &it.items.0).map(|it| it.0);
            for item in gives.items.0.iter().map(|it| it.0).chain(later_items) {
                is_item_given[item] = true;
            }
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

    /// The position of an item.
    pub fn item(&mut self, name: &str) -> usize {
        self.items.get_index_of(name).unwrap_or_else(|| add(&mut self.items, name.to_owned()))
    }

    /// Returns the set of the cards among `names`, and the positions of the items.
    pub fn names(&mut self, names: &[(Sighted, &str)]) -> (usize, Vec<usize>) {
        let named = |wanted| names.iter().filter(move |it| it.0 == wanted).map(|it| it.1);
        let items = Distinct::from_iter(named(Sighted::Item).map(|name| self.item(name)));
        (self.cards.set_of(named(Sighted::Card)), Vec::from_iter(items))
    }

    /// Returns the names of the rarities that some card or item has, from the lowest.
    pub fn rarities(&self) -> Vec<String> {
        let of_cards = self.gives.iter().flat_map(|gives| &gives.rarities).map(|(name, _)| name);
        let used = Distinct::from_iter(of_cards.chain(self.item_rarities.values()));
        self.resolver.rarities().map(shown).filter(|name| used.contains(name)).collect()
    }

    pub fn later(&mut self, drops: &LaterDrops<'_>) -> Later {
        Later {
            when: output::later(&drops.situation, drops.is_after_wins),
            is_only_after_wins: drops.is_after_wins && drops.situation.is_empty(),
            items: Packed(
                drops.items.iter().map(|&(name, it)| (self.item(name), it.map(Estimate))).collect(),
            ),
            are_parts: false,
            cards: self
                .cards
                .groups(drops.cards.iter().map(|&(card, chance)| (card, [chance, None]))),
        }
    }

    pub fn parts(&mut self, names: &[&str]) -> Option<Later> {
        (!names.is_empty()).then(|| Later {
            when: "as a part".to_owned(),
            is_only_after_wins: false,
            are_parts: true,
            items: Packed(names.iter().map(|name| (self.item(name), None)).collect()),
            cards: Vec::new(),
        })
    }

    /// Adds `odds`, and returns their position.
    pub fn add(&mut self, odds: &Odds<'_>) -> usize {
        let amounts = Vec::from_iter(
            measures(odds).map(|measure| Amounts::new(odds, measure, self.source_count)),
        );
        let named = |means: Vec<(&str, Figure)>| {
            means.into_iter().map(|(name, it)| (shown(name), Estimate(it))).collect()
        };
        let mut drops = odds.drops();
        for drop in &mut drops {
            drop.mean.take_if(|mean| mean.value() < NOTABLY_MORE * drop.chance.value());
        }
        let cards = drops.iter().filter_map(|it| Some((it.card?, [Some(it.chance), it.mean])));
        let items = drops.iter().filter(|it| it.card.is_none());
        let worth_by_kind = if self.has_worth { odds.worth_by_kind() } else { Vec::new() };
        let rarities = odds.rarity_names();
        let priced: Vec<_> = worth_by_kind.iter().chain(&rarities).map(|&(name, _)| name).collect();
        let gives = Gives {
            pays: Estimate(odds.pays()),
            worth: Estimate(odds.worth()),
            worth_by_kind: named(worth_by_kind),
            prices: add(&mut self.prices, prices_used(self.resolver.prices(), &priced)),
            amounts: amounts.into_iter().map(|amounts| add(&mut self.amounts, amounts)).collect(),
            rarities: named(rarities),
            variants: named(odds.variants()),
            customs: named(odds.customs()),
            items: Packed(
                items
                    .map(|it| (self.item(it.name), Estimate(it.chance), it.mean.map(Estimate)))
                    .collect(),
            ),
            cards: self.cards.groups(cards),
        };
        add(&mut self.gives, gives)
    }
}

impl Amounts {
    fn new(odds: &Odds<'_>, measure: Measure, source_count: usize) -> Self {
        let mut distribution = odds.distribution_among(source_count, measure);
        let is_vague = |chance: Figure| {
            chance.interval().is_some_and(|it| it.end() - it.start() > WIDEST_INTERVAL)
        };
        if distribution.iter().any(|&(_, chance)| is_vague(chance)) {
            distribution.clear();
        }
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
        Self {
            measure: measure.to_string(),
            mean: Estimate(odds.mean(measure)),
            none: Estimate(none.iter().map(|&(_, chance)| chance).sum()),
            least,
            most,
            step,
            bars: Packed(bars.into_iter().map(Estimate).collect()),
        }
    }
}
