//! The computed odds of each type of entry.

use serde_json::json;
use spoils::analysis::{Figure, Measure};
use spoils::{Card, CardSet, Context, Deck, PlayerTable, Printing, Rarity};

use crate::odds::{assert_exactly, chance_of};
use crate::support::{builder, cards, compile_for_player, newcomer, slot, with_slots};

/// Compiles with the custom reward `xp`, the deck `trio`, and a booster of one card for FUN.
#[track_caller]
pub fn table(json: &str) -> PlayerTable {
    let mut cards = cards();
    cards.insert_set(with_slots(CardSet::new("FUN"), [slot(1, json!({"common": 1}))]));
    let trio = Deck::new("Trio").card(2, "Ember Drake").card(1, "Gear Smith");
    compile_for_player(&builder().custom("xp").deck("trio", trio).build(&cards).unwrap(), json)
}

/// One booster with this slot, of a set whose commons are A to J and whose rare is Z.
fn booster(slot: serde_json::Value) -> PlayerTable {
    let mut cards = cards();
    let card =
        |name: char, rarity| Card::new(name.to_string()).printing(Printing::new("TEN", rarity));
    cards.extend(('A'..='J').map(|name| card(name, Rarity::Common)));
    cards.insert(card('Z', Rarity::Rare));
    cards.insert_set(with_slots(CardSet::new("TEN"), [slot]));
    compile_for_player(
        &builder().build(&cards).unwrap(),
        r#"{"type": "cardPackShop", "editions": ["TEN"]}"#,
    )
}

fn chance_in(table: &PlayerTable, card: &str) -> Figure {
    chance_of(&table.odds(newcomer(), &Context::new()).total.cards(), card)
}

/// Rolls `entries` two times in three, and else gives a cap. The odds cannot follow a `maxOwned` on
/// unknown items, so they simulate what it bears on.
pub fn simulated(entries: &str) -> String {
    let names = r#"["Red Cap", "Lost Sock", "Lost Hat"]"#;
    format!(r#"{{"type": "item", "itemNames": {names}, "maxOwned": 9, "otherwise": [{entries}]}}"#)
}

/// Allows twice the 95% interval, so that the seed is no matter of luck.
#[track_caller]
pub fn assert_about(figure: Figure, expected: f64) {
    let interval = figure.interval().expect("the figure is simulated");
    let width = interval.end() - interval.start();
    assert!(width < 0.03, "{figure:?} is vague");
    assert!((figure.value() - expected).abs() <= width + 1e-12, "{figure:?} is not {expected}");
}

#[test]
fn an_amount_of_0_does_not_count_as_paying() {
    let kinds = [
        r#""type": "gold""#,
        r#""type": "life""#,
        r#""type": "item", "itemName": "Red Cap""#,
        r#""cardName": "Sun Jewel""#,
    ];
    for kind in kinds {
        for (extra, pays) in [(0, 0.0), (3, 0.75)] {
            let table = table(&format!(r#"{{{kind}, "count": 0, "addMaxCount": {extra}}}"#));
            assert_exactly(table.odds(newcomer(), &Context::new()).total.pays(), pays);
        }
    }
}

#[test]
fn what_cannot_come_is_not_listed() {
    let all = r#"[{}, {"type": "item", "itemName": "Red Cap"}, {"type": "custom", "name": "xp"}]"#;
    for json in [
        format!(r#"{{"type": "group", "count": 0, "entries": {all}}}"#),
        format!(r#"{{"type": "group", "probability": 0, "entries": {all}}}"#),
        format!(r#"{{"type": "group", "when": {{"flags": ["night"]}}, "entries": {all}}}"#),
        format!(
            r#"{{"type": "oneOf", "entries": [
                {{"type": "nothing"}}, {{"type": "group", "weight": 0, "entries": {all}}}]}}"#
        ),
        r#"{"type": "custom", "name": "xp", "count": 0}"#.to_owned(),
    ] {
        let table = table(&json);
        let odds = table.odds(newcomer(), &Context::new());
        for odds in [&odds.total, &odds.entries[0].gives] {
            assert_eq!((odds.cards(), odds.rarity_names()), (vec![], vec![]), "{json}");
            assert_eq!((odds.items(), odds.customs()), (vec![], vec![]), "{json}");
        }
    }
}

#[test]
fn shards_and_custom_rewards_have_a_mean_and_a_worth() {
    let table = table(
        r#"[{"type": "shards", "count": 3}, {"type": "custom", "name": "xp", "count": 10, "addMaxCount": 5}]"#,
    );
    let odds = table.odds(newcomer(), &Context::new()).total;
    assert_exactly(odds.mean(Measure::Shards), 3.0);
    let [("xp", mean)] = odds.customs()[..] else { panic!("only xp can come") };
    assert_exactly(mean, 12.5);
    assert_exactly(odds.worth(), 3.0 * 20.0 + 12.5);
}

#[test]
fn a_pack_is_worth_a_packs_price_and_a_deck_its_cost_or_else_its_cards() {
    for (json, worth) in [
        (r#"{"type": "cardPack", "cardPack": {"main": ["2 Ember Drake", "Gear Smith"]}}"#, 1000.0),
        (r#"{"type": "deck", "sourceDeck": "trio", "cost": 900}"#, 900.0),
        (r#"{"type": "deck", "sourceDeck": "trio"}"#, 650.0),
    ] {
        let table = table(json);
        let odds = table.odds(newcomer(), &Context::new()).total;
        assert_exactly(odds.worth(), worth);
        assert_exactly(odds.mean(Measure::Packs), 1.0);
        assert_exactly(odds.mean(Measure::Cards), 3.0);
        assert_exactly(chance_of(&odds.cards(), "Ember Drake"), 1.0);
    }
}

#[test]
fn an_unknown_item_keeps_its_share_of_the_picks() {
    let table = table(
        r#"{"type": "item", "itemNames": ["Red Cap", "Red Cap", "Oak Shield", "Lost Sock"]}"#,
    );
    let odds = table.odds(newcomer(), &Context::new()).total;
    assert_exactly(odds.pays(), 0.75);
    let [("Oak Shield", shield), ("Red Cap", cap)] = odds.items()[..] else {
        panic!("{:?}", odds.items())
    };
    assert_exactly(shield, 0.25);
    assert_exactly(cap, 0.5);
}

#[test]
fn a_raritys_weight_is_shared_among_its_cards() {
    let table = table(r#"{"rarityWeights": {"common": 1, "rare": 3}}"#);
    assert_exactly(chance_in(&table, "Gear Smith"), 0.25 / 2.0);
    assert_exactly(chance_in(&table, "Sun Jewel"), 0.75 / 5.0);
}

#[test]
fn a_card_that_several_options_give_has_the_sum_of_their_chances() {
    let table = table(
        r#"{"type": "oneOf", "entries": [{"cardName": "Gear Smith"}, {"colors": ["white"], "weight": 3}]}"#,
    );
    assert_exactly(chance_in(&table, "Gear Smith"), 0.25 + 0.75 / 2.0);
}

#[test]
fn a_table_that_is_reached_in_2_to_the_60_ways_is_worked_out_at_once() {
    let level = |below: u32| {
        let option = format!(r#"{{"type": "table", "table": "t{below}"}}"#);
        format!(r#""t{}": {{"type": "oneOf", "entries": [{option}, {option}]}}"#, below + 1)
    };
    let levels = (0..60).map(level).collect::<Vec<_>>().join(",");
    let tables = spoils::parse_tables(format!(r#"{{"t0": {{"type": "gold"}}, {levels}}}"#));
    let resolver = builder().tables(tables.unwrap()).build(&cards()).unwrap();
    let table = compile_for_player(&resolver, r#"{"type": "table", "table": "t60"}"#);
    assert_exactly(table.odds(newcomer(), &Context::new()).total.mean(Measure::Gold), 1.0);
}

#[test]
fn an_even_slot_is_computed_with_the_repeats_that_its_redraws_let_through() {
    let chance = |count| chance_in(&booster(slot(count, json!({"common": 1}))), "A");
    for count in 1..=5 {
        assert_exactly(chance(count), f64::from(count) / 10.0);
    }
    // A pick repeats a card when all of its 32 tries do. Any card is as likely as another, so its
    // chance is a tenth of the mean number of different cards.
    let mut by_different = [0.0; 11];
    by_different[0] = 1.0;
    for _pick in 0..10 {
        for different in (0..10).rev() {
            let is_new = by_different[different] * (1.0 - (different as f64 / 10.0).powi(32));
            by_different[different] -= is_new;
            by_different[different + 1] += is_new;
        }
    }
    let mean: f64 = (0..=10).map(|different| different as f64 * by_different[different]).sum();
    assert!(mean < 9.99);
    assert_exactly(chance(10), mean / 10.0);
}

#[test]
fn an_uneven_slot_is_computed_for_one_card_and_simulated_for_more() {
    let slot = |count| slot(count, json!({"common": 1, "rare": 10}));
    assert_exactly(chance_in(&booster(slot(1)), "Z"), 0.5);
    assert_about(chance_in(&booster(slot(2)), "Z"), 0.5 + 0.5 * 10.0 / 19.0);
}

#[test]
fn a_sheet_of_one_card_fills_its_whole_slot() {
    let table = booster(slot(3, json!({"rare": 1})));
    assert_exactly(chance_in(&table, "Z"), 1.0);
    assert_exactly(table.odds(newcomer(), &Context::new()).total.mean(Measure::Cards), 3.0);
}

#[test]
fn a_slot_of_no_cards_gives_none() {
    let table = booster(slot(0, json!({"common": 1})));
    assert_eq!(table.odds(newcomer(), &Context::new()).total.cards(), []);
}

#[test]
fn a_card_that_is_on_a_sheet_in_two_printings_has_the_chance_of_either() {
    let mut slot = slot(3, json!({"common": 1}));
    slot["cards"] = ["OLD", "NEW"].map(|set| json!({"name": "Alley Lynx", "set": set})).into();
    let misses_both = (10.0 / 12.0) * (9.0 / 11.0) * (8.0 / 10.0);
    assert_exactly(chance_in(&booster(slot), "Alley Lynx"), 1.0 - misses_both);
}

#[test]
fn a_fallback_counts_toward_a_later_cap() {
    let table = table(
        r#"[{"type": "item", "itemName": "Red Cap", "count": 2, "maxOwned": 1,
             "otherwise": [{"type": "item", "itemName": "Oak Shield"}]},
            {"type": "item", "itemName": "Oak Shield", "maxOwned": 1}]"#,
    );
    let odds = table.odds(newcomer(), &Context::new());
    assert_exactly(odds.entries[1].gives.pays(), 0.0);
    assert_exactly(odds.total.mean(Measure::Items), 2.0);
}
