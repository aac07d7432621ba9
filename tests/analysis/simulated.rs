//! Which figures are simulated, and what their intervals mean.

use spoils::analysis::{Figure, Measure};
use spoils::{Context, PlayerTable};

use crate::odds::{assert_exactly, chance_of};
use crate::odds_by_type::{assert_about, simulated, table};
use crate::support::{builder, cards, compile_for_player, newcomer};

/// What a table that is cheap to roll gets.
const ROLLS: f64 = 20_000.0;

/// 10 gold and a shield, two times in three.
fn two_of_three() -> String {
    simulated(r#"{"type": "gold", "count": 10}, {"type": "item", "itemName": "Oak Shield"}"#)
}

fn mean(table: &PlayerTable, measure: Measure) -> Figure {
    table.odds(newcomer(), &Context::new()).total.mean(measure)
}

fn is_distribution_simulated(table: &PlayerTable, measure: Measure) -> bool {
    table.odds(newcomer(), &Context::new()).total.distribution(measure)[0].1.interval().is_some()
}

#[track_caller]
fn assert_computed(table: &PlayerTable, measure: Measure, expected: f64) {
    assert_exactly(mean(table, measure), expected);
    assert!(!is_distribution_simulated(table, measure));
}

#[track_caller]
fn assert_life_in_the_long_run(table: &PlayerTable, expected: f64) {
    let odds = table.long_run_odds(newcomer(), &Context::new()).unwrap();
    assert_exactly(odds.mean(Measure::Life), expected);
    assert_eq!(odds.distribution(Measure::Life)[0].1.interval(), None);
}

/// With a probability of 0.5, it pays two times in three.
fn pity(key: &str, probability: f64) -> String {
    format!(
        r#"{{"type": "life", "probability": {probability}, "pity": {{"key": "{key}", "after": 2}}}}"#
    )
}

fn group(count: u32, entry: &str) -> String {
    format!(r#"{{"type": "group", "count": {count}, "entries": [{entry}]}}"#)
}

#[test]
fn pity_is_computed_where_entries_share_a_key_or_keep_step() {
    let pair = |first, second| table(&format!("[{first}, {second}]"));
    assert_life_in_the_long_run(&pair(pity("a", 0.5), pity("b", 0.5)), 4.0 / 3.0);
    assert_life_in_the_long_run(&pair(pity("a", 0.5), pity("a", 0.5)), 4.0 / 3.0);

    assert_life_in_the_long_run(&table(&pity("a", 0.0)), 0.5);
    // Both pay on every second roll, and not independently on three in four.
    assert_exactly(
        pair(pity("a", 0.0), pity("b", 0.0))
            .long_run_odds(newcomer(), &Context::new())
            .unwrap()
            .pays(),
        0.5,
    );
}

#[test]
fn pity_is_computed_where_one_entry_can_run_twice_in_a_roll() {
    let once = group(1, &pity("a", 0.5));
    assert_life_in_the_long_run(&table(&once), 2.0 / 3.0);
    assert_life_in_the_long_run(&table(&group(2, &once)), 4.0 / 3.0);

    let tables = spoils::parse_tables(format!(r#"{{"shared": {once}}}"#)).unwrap();
    let resolver = builder().tables(tables).build(&cards()).unwrap();
    let shared = r#"{"type": "table", "table": "shared"}"#;
    assert_life_in_the_long_run(&compile_for_player(&resolver, shared), 2.0 / 3.0);
    let twice = compile_for_player(&resolver, &format!("[{shared}, {shared}]"));
    assert_life_in_the_long_run(&twice, 4.0 / 3.0);
    assert_computed(&twice, Measure::Life, 0.5 + 0.75);
}

#[test]
fn a_choice_is_computed_even_if_it_is_unique() {
    let choice = |fields| {
        let entries = r#"[{"type": "life"}, {"type": "nothing"}, {"type": "nothing"}]"#;
        table(&format!(r#"{{"type": "oneOf", {fields}, "entries": {entries}}}"#))
    };
    assert_computed(&choice(r#""count": 2"#), Measure::Life, 2.0 / 3.0);
    assert_computed(&choice(r#""count": 1, "unique": true"#), Measure::Life, 1.0 / 3.0);
    assert_computed(&choice(r#""count": 2, "unique": true"#), Measure::Life, 2.0 / 3.0);
}

#[test]
fn unique_cards_are_computed_even_if_their_chances_differ() {
    let chance = |fields: &str| {
        let table = table(&format!(r#"{{"unique": true, {fields}}}"#));
        chance_of(&table.odds(newcomer(), &Context::new()).entries[0].gives.cards(), "Gear Smith")
    };
    assert_exactly(chance(r#""count": 1, "sourceDeck": "trio""#), 1.0 / 3.0);
    assert_exactly(chance(r#""count": 2, "sourceDeck": "trio""#), 1.0);
    // Gear Smith and Alley Lynx.
    let white = r#""colors": ["white"], "count": 1, "addMaxCount": 4"#;
    assert_exactly(chance(white), 0.5 * 0.2 + 0.8);
    let weighed = format!(r#"{white}, "rarityWeights": {{"common": 1, "rare": 3}}"#);
    assert_exactly(chance(&weighed), 0.25 * 0.2 + 0.8);
}

#[test]
fn unique_items_are_computed_even_if_one_is_unknown() {
    let items = |last| {
        let names = format!(r#"["Red Cap", "Oak Shield", "{last}"]"#);
        table(&format!(r#"{{"type": "item", "count": 2, "unique": true, "itemNames": {names}}}"#))
    };
    assert_computed(&items("Iron Boots"), Measure::Items, 2.0);
    assert_computed(&items("Lost Sock"), Measure::Items, 4.0 / 3.0);
}

#[test]
fn a_cap_that_is_reached_is_computed() {
    let capped = table(r#"{"cardName": "Sun Jewel", "count": 3, "maxOwned": 2}"#);
    assert_computed(&capped, Measure::Cards, 2.0);
    let empty = table(r#"{"colors": ["green"], "count": 3, "maxOwned": 2, "unique": true}"#);
    assert_exactly(empty.odds(newcomer(), &Context::new()).total.pays(), 0.0);
}

#[test]
fn an_entry_that_never_passes_is_no_cause_to_simulate() {
    let entries = r#"{"maxOwned": 1, "probability": 0}, {"probability": 0.5}"#;
    assert_computed(&table(&group(1, entries)), Measure::Cards, 0.5);
}

#[test]
fn a_card_that_only_computed_entries_give_stays_computed() {
    let table =
        table(&format!(r#"[{}, {{"cardName": "Sun Jewel", "probability": 0.5}}]"#, two_of_three()));
    assert_exactly(
        chance_of(&table.odds(newcomer(), &Context::new()).total.cards(), "Sun Jewel"),
        0.5,
    );
}

#[test]
fn a_simulated_draw_leaves_the_rest_of_its_entry_and_table_computed() {
    let jewel = simulated(r#"{"cardName": "Sun Jewel"}"#);
    let entries = format!(
        r#"{jewel}, {{"type": "gold", "count": 3}}, {{"type": "deck", "sourceDeck": "trio"}}"#
    );
    let table =
        table(&format!(r#"[{}, {{"type": "life", "probability": 0.5}}]"#, group(1, &entries)));
    let total = table.odds(newcomer(), &Context::new()).total;
    for (measure, mean) in [(Measure::Gold, 3.0), (Measure::Life, 0.5), (Measure::Packs, 1.0)] {
        assert_exactly(total.mean(measure), mean);
    }
    assert_about(total.mean(Measure::Cards), 3.0 + 2.0 / 3.0);
    let rarities =
        total.rarity_names().into_iter().map(|(rarity, mean)| format!("{rarity} {mean:.1}"));
    assert_eq!(rarities.collect::<Vec<_>>(), ["common 1.0", "rare ~2.7"]);
    assert_about(chance_of(&total.cards(), "Sun Jewel"), 2.0 / 3.0);
    assert_exactly(chance_of(&total.cards(), "Gear Smith"), 1.0);
}

#[test]
fn a_simulation_counts_every_type() {
    let entries = r#"{"cardName": "Sun Jewel", "variants": {"foil": 1}}, {"type": "item", "itemName": "Oak Shield"},
        {"type": "gold", "count": 3}, {"type": "life", "count": 4}, {"type": "shards", "count": 5},
        {"type": "custom", "name": "xp", "count": 6}, {"type": "deck", "sourceDeck": "trio"}"#;
    let table = table(&simulated(entries));
    let total = table.odds(newcomer(), &Context::new()).total;
    let share = total.items()[0].1;
    assert_about(share, 2.0 / 3.0);
    let assert_share_of = |figure: Figure, each: f64| {
        assert!(
            figure.interval().is_some() && (figure.value() - each * share.value()).abs() < 1e-9,
            "{figure}"
        );
    };
    for (&measure, each) in Measure::ALL.iter().zip([3.0, 4.0, 5.0, 4.0, 0.0, 1.0]) {
        if measure != Measure::Items {
            assert_share_of(total.mean(measure), each);
            assert!(is_distribution_simulated(&table, measure));
        }
    }
    assert_share_of(total.customs()[0].1, 6.0);
    assert_share_of(total.rarity_names()[1].1, 3.0);
    assert_share_of(total.variants()[0].1, 1.0);
}

#[test]
fn each_end_of_a_chances_interval_is_1_96_of_its_own_standard_errors_away() {
    let chance = table(&two_of_three()).odds(newcomer(), &Context::new()).total.items()[0].1;
    let (low, high) = chance.interval().unwrap().into_inner();
    for (end, expected) in [(low, -1.96), (high, 1.96)] {
        let errors = (end - chance.value()) / (end * (1.0 - end) / ROLLS).sqrt();
        assert!((errors - expected).abs() < 1e-9, "{chance:?}: {errors}");
    }
}

#[test]
fn a_means_interval_is_1_96_standard_errors_and_a_little_for_the_sample_size() {
    let gold = mean(&table(&two_of_three()), Measure::Gold);
    let (low, high) = gold.interval().unwrap().into_inner();
    let variance = gold.value() * (10.0 - gold.value());
    let spread = 1.96 * (1.0 + 2.2 / ROLLS) * (variance / ROLLS).sqrt();
    assert!((gold.value() - spread - low).abs() < 1e-9, "{gold:?}");
    assert!((gold.value() + spread - high).abs() < 1e-9, "{gold:?}");
}

#[test]
fn a_costly_table_gets_fewer_rolls_and_a_wider_interval() {
    let width = |count| {
        let table = table(&format!(r#"[{}, {{"count": {count}}}]"#, two_of_three()));
        let interval =
            table.odds(newcomer(), &Context::new()).total.items()[0].1.interval().unwrap();
        interval.end() - interval.start()
    };
    assert!(width(5000) > 4.0 * width(20));
}

#[test]
fn figures_add_up_with_their_intervals() {
    let simulated = mean(&table(&two_of_three()), Measure::Gold);
    let computed = mean(&table(r#"{"type": "gold", "count": 3}"#), Measure::Gold);
    assert_exactly([computed; 3].into_iter().sum(), 9.0);
    let (low, high) = simulated.interval().unwrap().into_inner();
    for sum in [simulated + computed, computed + simulated] {
        assert_eq!(sum.value(), simulated.value() + 3.0);
        assert_eq!(sum.interval(), Some(low + 3.0..=high + 3.0));
    }
}
