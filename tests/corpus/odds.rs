//! What the published plane's enemies and shops advertise is what they pay.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use spoils::adventure::Plane;
use spoils::analysis::{Figure, Measure, Odds};
use spoils::formats::forge::load_plane;
use spoils::{
    Context, Difficulty, Grant, Inventory, Loot, Prices, Resolver, RewardRng, SourceKind,
};

use crate::{CARDS, corpus};

const ROLLS: usize = 400;
/// In standard errors. The test makes some ten thousand comparisons.
const TOLERANCE: f64 = 5.0;
/// How many of a place's likeliest cards are compared one by one.
const SINGLE_CARDS: usize = 5;
/// The cards of a roll without their repeats. Its mean is the sum of all cards' chances.
const NAMES: &str = "different cards";

/// Forge's prices, with a shard at what its trader asks.
struct TradersWorth;

impl Prices for TradersWorth {
    fn shard(&self) -> u64 {
        20
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn every_enemy_and_shop_pays_what_it_advertises() {
    let plane =
        load_plane(corpus("forge-res/adventure/Shandalar")).unwrap().compile(&*CARDS).unwrap();
    let resolver = plane.resolver();
    let mut contexts =
        resolver.difficulties().iter().map(|&it| Context::new().difficulty(it)).cycle();
    let mut rng = RewardRng::from_seed(11);
    let mut faults = Vec::new();
    assert_eq!((plane.enemies().len(), plane.shops().len()), (447, 233));

    for (enemy, context) in plane.enemies().iter().zip(&mut contexts) {
        let rolls = (0..ROLLS).map(|_| {
            enemy.encounter(0, Difficulty::NORMAL, &mut rng).loot(
                &mut Inventory::new(),
                &context,
                &mut rng,
            )
        });
        let source = enemy.source();
        faults.extend(compare(
            &enemy.name,
            &source.odds(&Inventory::new(), &context).total,
            rolls,
            resolver,
        ));
    }
    for (source, context) in shop_sources(&plane).zip(&mut contexts) {
        let rolls =
            (0..ROLLS).map(|_| source.table().roll(&mut Inventory::new(), &context, &mut rng));
        faults.extend(compare(
            source.owner(),
            &source.odds(&Inventory::new(), &context).total,
            rolls,
            resolver,
        ));
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn shop_sources(plane: &Plane) -> impl Iterator<Item = &spoils::RewardSource> {
    let shops = plane.sources().iter().filter(|source| source.kind() == SourceKind::Shop);
    assert_eq!(shops.clone().count(), plane.shops().len());
    shops
}

/// Each figure that the rolls do not bear out, and each name that came unannounced.
fn compare(
    owner: &str,
    odds: &Odds<'_>,
    rolls: impl Iterator<Item = Loot>,
    resolver: &Resolver,
) -> Vec<String> {
    let mut cards = odds.cards();
    assert!(cards.iter().all(|(_, chance)| chance.value() > 0.0), "{owner}");
    let announced: HashSet<&str> = cards.iter().map(|(card, _)| card.name()).collect();
    let mut faults = Vec::new();
    let mut paid = Vec::new();
    for loot in rolls {
        let (totals, names) = totals(&loot, resolver);
        let unannounced = names.iter().filter(|name| !announced.contains(*name));
        faults.extend(unannounced.map(|name| format!("{owner}: {name} is not advertised")));
        paid.push(totals);
    }

    let mut figures = advertised(odds);
    figures.insert(NAMES.to_owned(), cards.iter().map(|&(_, chance)| chance).sum());
    cards.sort_by(|a, b| b.1.value().total_cmp(&a.1.value()));
    figures.extend(cards.iter().take(SINGLE_CARDS).map(|(card, it)| (card.name().to_owned(), *it)));
    for (name, figure) in figures {
        let values: Vec<f64> =
            paid.iter().map(|it| it.get(&name).copied().unwrap_or(0.0)).collect();
        // A rare grant may not come at all, and then the rolls have no spread to go by.
        let rare_grant = if name == "worth" {
            5000.0
        } else if name == "gold" {
            200.0
        } else {
            2.0
        };
        if let Some(mean) = mean_if_far(&values, figure, rare_grant) {
            faults.push(format!("{owner}: {name} is advertised as {figure:?}, and paid {mean}"));
        }
    }
    faults
}

fn mean_if_far(values: &[f64], figure: Figure, rare_grant: f64) -> Option<f64> {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / count;
    let slack = TOLERANCE * ((variance / count).sqrt() + rare_grant / count);
    let interval = figure.interval().unwrap_or(figure.value()..=figure.value());
    if mean < interval.start() - slack || mean > interval.end() + slack { Some(mean) } else { None }
}

fn advertised(odds: &Odds<'_>) -> BTreeMap<String, Figure> {
    let mut figures = BTreeMap::new();
    figures.insert("pays".to_owned(), odds.pays());
    figures.insert("worth".to_owned(), odds.worth());
    figures.extend(Measure::ALL.iter().map(|&measure| (measure.to_string(), odds.mean(measure))));
    figures
        .extend(odds.rarity_names().into_iter().map(|(rarity, mean)| (rarity.to_string(), mean)));
    figures.extend(odds.items().into_iter().map(|(name, it)| (format!("item {name}"), it)));
    let counts = odds.distribution(Measure::Cards).into_iter();
    figures.extend(counts.map(|(count, chance)| (format!("{count} cards"), chance)));
    figures
}

/// What one roll gave, by the keys of the figures, and the names of its cards.
fn totals<'a>(loot: &'a Loot, resolver: &Resolver) -> (BTreeMap<String, f64>, BTreeSet<&'a str>) {
    let mut totals = BTreeMap::<String, f64>::new();
    let mut add =
        |key: &str, amount: u64| *totals.entry(key.to_owned()).or_default() += amount as f64;
    let mut cards = Vec::new();
    let mut items = BTreeSet::new();
    for grant in loot {
        add("worth", TradersWorth.grant(grant, resolver));
        match grant {
            Grant::Gold(amount) => add("gold", amount),
            Grant::Life(amount) => add("life", amount),
            Grant::Shards(amount) => add("shards", amount),
            Grant::Card(card) => cards.push(card),
            Grant::Item { item, count } => {
                add("items", count);
                items.insert(item.name());
            }
            Grant::CardPack(pack) | Grant::Deck(pack) => {
                add("packs", 1);
                cards.extend(pack.cards());
            }
            other => panic!("unexpected {other}"),
        }
    }
    let names: BTreeSet<&str> = cards.iter().map(|card| card.name()).collect();
    add("pays", u64::from(!loot.is_empty()));
    add("cards", cards.len() as u64);
    add(&format!("{} cards", cards.len()), 1);
    add(NAMES, names.len() as u64);
    cards.iter().for_each(|card| add(card.rarity().as_str(), 1));
    names.iter().for_each(|name| add(name, 1));
    items.iter().for_each(|name| add(&format!("item {name}"), 1));
    (totals, names)
}
