//! On generated tables, what the odds advertise is what seeded rolls pay.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;
use spoils::analysis::{Figure, Measure, Odds};
use spoils::{
    Amounts, BoosterFilter, CardFilter, CardSet, Colors, Context, Deck, Difficulty, Grant,
    Inventory, Loot, Modifiers, Prices, Rarity, Resolver, RewardKind, RewardRng, RewardSpec, When,
};

use crate::support;
use crate::support::{slot, with_slots};

const ROLLS: u32 = 2_500;
/// In standard errors. A run makes some thousands of comparisons.
const TOLERANCE: f64 = 5.0;

fn deck() -> Deck {
    Deck::new("Mixed")
        .card(3, "Ember Drake")
        .card(2, "Alley Lynx|OLD")
        .card(1, "Alley Lynx|NEW")
        .card(4, "Mountain")
}

fn kind() -> impl Strategy<Value = RewardKind> {
    let (red, from_deck) =
        (CardFilter::new().colors(Colors::RED), CardFilter::new().source_deck("mixed"));
    let leaves = vec![
        RewardKind::Gold,
        RewardKind::Shards,
        RewardKind::Nothing,
        RewardKind::Custom("xp".to_owned()),
        RewardKind::Table("shared".to_owned()),
        RewardKind::Deck("mixed".into(), None),
        RewardKind::CardPackShop(BoosterFilter::default()),
        RewardSpec::card_pack(deck()).kind,
        RewardSpec::item(["Red Cap", "Iron Boots", "Oak Shield"]).kind,
        RewardSpec::item(["Red Cap", "Red Cap", "Oak Shield", "No Such Item"]).kind,
        RewardSpec::card(CardFilter::new()).kind,
        RewardSpec::card(CardFilter::new().colors(Colors::GREEN)).kind,
        RewardSpec::card(from_deck.clone()).kind,
        RewardSpec::union([red, from_deck]).kind,
        RewardSpec::deck_card(CardFilter::new()).kind,
    ];
    prop::sample::select(leaves).prop_recursive(2, 8, 3, |inner| {
        let entries = prop::collection::vec(entry(inner), 1..4);
        prop_oneof![
            entries.clone().prop_map(RewardKind::OneOf),
            entries.prop_map(RewardKind::Group)
        ]
    })
}

fn entry(
    kind: impl Strategy<Value = RewardKind> + Clone,
) -> impl Strategy<Value = RewardSpec> + Clone {
    let sometimes = || prop::bool::weighted(0.15);
    let amounts =
        (prop::sample::select(&[1.0, 1.0, 0.6, 0.2, 0.0][..]), 0..3_u32, 0..3_u32, 1..4_u32);
    let pity = prop::option::weighted(0.2, (prop::sample::select(&["a", "b", "c"][..]), 2..5_u32));
    (kind, amounts, pity, (sometimes(), sometimes(), sometimes(), sometimes())).prop_map(
        |(
            kind,
            (probability, count, extra, weight),
            pity,
            (unique, weighs, caps, only_on_easy),
        )| {
            let mut spec =
                RewardSpec::new(kind).probability(probability).count(count).add_max_count(extra);
            spec = spec.weight(weight).unique(unique);
            spec = pity.into_iter().fold(spec, |spec, (key, after)| spec.pity(key, after));
            if weighs {
                spec = spec.rarity_weights([(Rarity::Common, 5), (Rarity::Rare, 1)]);
            }
            spec.max_owned = caps.then_some(2);
            spec.when(if only_on_easy { When::new().difficulty("easy") } else { When::new() })
        },
    )
}

fn resolver(amounts: Amounts) -> Resolver {
    let mut cards = support::cards();
    let slots = [slot(2, json!({"common": 1})), slot(2, json!({"special": 1, "common": 3}))];
    cards.insert_set(with_slots(CardSet::new("FUN"), [slots[0].clone()]));
    cards.insert_set(with_slots(CardSet::new("BIG"), slots));
    let card = |name: &str, rarity| {
        spoils::Card::new(name.to_owned()).printing(spoils::Printing::new("BIG", rarity))
    };
    cards.extend(["P", "Q", "R"].map(|name| card(name, Rarity::Common)));
    cards.insert(card("S", Rarity::Special));
    let shared =
        [RewardSpec::life(1).probability(0.5), RewardSpec::item(["Red Cap"]).probability(0.3)];
    let builder = support::builder().amounts(amounts).deck("mixed", deck()).table("shared", shared);
    builder.custom("xp").price("shards", 70).build(&cards).unwrap()
}

/// What one roll gave of each named total.
fn totals<'a>(
    grants: impl Iterator<Item = Grant<'a>>,
    resolver: &Resolver,
) -> BTreeMap<String, f64> {
    let (mut totals, mut seen) = (BTreeMap::new(), BTreeSet::new());
    let mut add =
        |name: &str, amount: u64| *totals.entry(name.to_owned()).or_default() += amount as f64;
    for grant in grants {
        seen.insert("pays".to_owned());
        add("worth", resolver.prices().grant(grant, resolver));
        let mut cards = Vec::new();
        match grant {
            Grant::Gold(amount) => add("gold", amount),
            Grant::Life(amount) => add("life", amount),
            Grant::Shards(amount) => add("shards", amount),
            Grant::Custom { name, amount } => add(name, amount),
            Grant::Item { item, count } => {
                add("items", count);
                seen.insert(item.name().to_owned());
            }
            Grant::Card(card) => cards.push(card),
            Grant::CardPack(pack) | Grant::Deck(pack) => {
                add("packs", 1);
                cards.extend(pack.cards());
            }
            other => panic!("unexpected {other}"),
        }
        for card in cards {
            add("cards", 1);
            add(card.rarity().as_str(), 1);
            seen.insert(card.name().to_owned());
        }
    }
    for measure in ["gold", "cards", "items"] {
        seen.insert(format!("{measure} = {}", totals.get(measure).unwrap_or(&0.0)));
    }
    totals.extend(seen.into_iter().map(|event| (event, 1.0)));
    totals
}

fn advertised(odds: &Odds<'_>) -> BTreeMap<String, Figure> {
    let mut figures =
        BTreeMap::from([("pays".to_owned(), odds.pays()), ("worth".to_owned(), odds.worth())]);
    figures.extend(Measure::ALL.iter().map(|&measure| (measure.to_string(), odds.mean(measure))));
    figures
        .extend(odds.rarity_names().into_iter().map(|(rarity, mean)| (rarity.to_string(), mean)));
    figures.extend(odds.cards().into_iter().map(|(card, chance)| (card.name().to_owned(), chance)));
    figures.extend(
        [odds.items(), odds.customs()]
            .concat()
            .into_iter()
            .map(|(name, figure)| (name.to_owned(), figure)),
    );
    for measure in [Measure::Gold, Measure::Cards, Measure::Items] {
        let distribution = odds.distribution(measure);
        assert!(
            (distribution.iter().map(|(_, chance)| chance.value()).sum::<f64>() - 1.0).abs() < 1e-9
        );
        figures.extend(
            distribution
                .into_iter()
                .map(|(total, chance)| (format!("{measure} = {total}"), chance)),
        );
    }
    figures
}

fn compare(odds: &Odds<'_>, rolls: &[BTreeMap<String, f64>]) -> Result<(), TestCaseError> {
    let advertised = advertised(odds);
    for name in rolls.iter().flat_map(BTreeMap::keys).filter(|name| !name.contains('=')) {
        prop_assert!(advertised.contains_key(name), "{name} was paid but not advertised");
    }
    for (name, figure) in &advertised {
        let values: Vec<f64> =
            rolls.iter().map(|roll| roll.get(name).copied().unwrap_or(0.0)).collect();
        let rolls = f64::from(ROLLS);
        let mean = values.iter().sum::<f64>() / rolls;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / rolls;
        // A rare event may not come at all, and then the sample has no variance to go by.
        let largest =
            values.iter().copied().fold(if name == "worth" { 2000.0 } else { 4.0 }, f64::max);
        let own_error =
            figure.interval().map_or(0.0, |interval| (interval.end() - interval.start()) / 4.0);
        let error = (variance / rolls).sqrt() + own_error + largest / rolls / 2.0;
        prop_assert!(
            (mean - figure.value()).abs() <= TOLERANCE * error,
            "{name}: paid {mean}, advertised {figure:?}"
        );
    }
    Ok(())
}

proptest! {
    #![proptest_config(Config { cases: 32, rng_seed: RngSeed::Fixed(6), failure_persistence: None, max_shrink_iters: 64, ..Config::default() })]

    #[test]
    fn the_odds_of_generated_tables_match_seeded_rolls(
        specs in prop::collection::vec(entry(kind().boxed()), 1..4),
        amounts in prop::sample::select(&[Amounts::Documented, Amounts::Forge][..]),
        difficulty in prop::sample::select(Difficulty::BUILT_IN),
        has_bonuses: bool,
    ) {
        let resolver = resolver(amounts);
        let Ok(table) = resolver.compile_for_player(&specs) else { return Err(TestCaseError::reject("past the limits")) };
        let deck = resolver.prepare_deck(&deck());
        let bonuses = if has_bonuses { Modifiers::NONE.deck_cards(1).gold_flat(-1).gold_percent(50) } else { Modifiers::NONE };
        let mut player = Inventory::new();
        player.memory_mut().set_misses("a", 1);
        let context = Context::new().difficulty(difficulty).enemy_deck(&deck).modifiers(bonuses);
        let mut rng = RewardRng::from_seed(99);
        let rolls: Vec<Loot> = (0..ROLLS).map(|_| table.roll(&mut player.clone(), &context, &mut rng)).collect();

        let odds = table.odds(&player, &context);
        compare(&odds.total, &rolls.iter().map(|loot| totals(loot.iter(), &resolver)).collect::<Vec<_>>())?;
        let last = specs.len() - 1;
        let of_last = |loot: &Loot| totals(loot.with_entries().filter(|&(entry, _)| entry == last).map(|(_, grant)| grant), &resolver);
        compare(&odds.entries[last].gives, &rolls.iter().map(of_last).collect::<Vec<_>>())?;
    }
}
