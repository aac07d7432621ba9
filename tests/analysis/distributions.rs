//! The chance of each total.

use spoils::Context;
use spoils::analysis::Measure::{self, Cards, Gold, Items, Life, Packs, Shards};

use crate::odds::assert_exactly;
use crate::odds_by_type::{assert_about, simulated, table};
use crate::support::newcomer;

/// `shares` has each total that can come, with its weight.
#[track_caller]
fn assert_computed(json: &str, measure: Measure, shares: &[(u64, u32)]) {
    let distribution = table(json).odds(newcomer(), &Context::new()).total.distribution(measure);
    let totals = distribution.iter().map(|&(total, _)| total);
    assert!(totals.eq(shares.iter().map(|&(total, _)| total)), "{distribution:?}");
    let whole: u32 = shares.iter().map(|&(_, share)| share).sum();
    for ((_, chance), &(_, share)) in distribution.into_iter().zip(shares) {
        assert_exactly(chance, f64::from(share) / f64::from(whole));
    }
}

#[test]
fn each_measure_counts_its_own_type_alone() {
    let json = r#"[{"type": "life", "count": 1, "addMaxCount": 2},
                   {"type": "shards", "count": 1000000, "addMaxCount": 1}]"#;
    assert_computed(json, Life, &[(1, 1), (2, 1), (3, 1)]);
    assert_computed(json, Shards, &[(1_000_000, 1), (1_000_001, 1)]);
    assert_computed(json, Gold, &[(0, 1)]);
}

#[test]
fn packs_and_decks_count_once_each_and_so_does_each_card_inside() {
    let deck = r#"{"type": "deck", "sourceDeck": "trio", "probability": 0.25}"#;
    assert_computed(deck, Packs, &[(0, 3), (1, 1)]);
    assert_computed(deck, Cards, &[(0, 3), (3, 1)]);
    // One of the three sets has a booster of one card, and the others of three.
    let boosters = r#"{"type": "cardPackShop", "count": 2}"#;
    assert_computed(boosters, Packs, &[(2, 1)]);
    assert_computed(boosters, Cards, &[(2, 1), (4, 4), (6, 4)]);
}

#[test]
fn cards_run_out_only_under_unique_or_in_an_empty_pool() {
    let draws = |fields| format!(r#"{{"count": 1, "addMaxCount": 2, {fields}}}"#);
    assert_computed(&draws(r#""sourceDeck": "trio""#), Cards, &[(1, 1), (2, 1), (3, 1)]);
    assert_computed(&draws(r#""sourceDeck": "trio", "unique": true"#), Cards, &[(1, 1), (2, 2)]);
    assert_computed(&draws(r#""colors": ["green"]"#), Cards, &[(0, 1)]);
}

#[test]
fn items_run_out_under_unique_and_picks_of_unknown_ones_are_lost() {
    let twice_the_cap = r#"{"type": "item", "count": 3, "unique": true,
                            "itemNames": ["Red Cap", "Red Cap", "Oak Shield"]}"#;
    assert_computed(twice_the_cap, Items, &[(2, 1)]);
    let one_unknown =
        r#"{"type": "item", "count": 2, "itemNames": ["Red Cap", "Oak Shield", "Lost Sock"]}"#;
    assert_computed(one_unknown, Items, &[(0, 1), (1, 4), (2, 4)]);
}

#[test]
fn a_choice_is_made_anew_for_each_unit_of_its_amount() {
    let json = r#"{"type": "oneOf", "count": 1, "addMaxCount": 1,
                   "entries": [{"type": "gold"}, {"type": "nothing", "weight": 3}]}"#;
    assert_computed(json, Gold, &[(0, 21), (1, 10), (2, 1)]);
}

#[test]
fn a_choice_with_nothing_open_that_has_weight_gives_0() {
    let json = r#"{"type": "oneOf", "entries": [
        {"type": "gold", "weight": 0}, {"type": "gold", "when": {"flags": ["night"]}}]}"#;
    assert_computed(json, Gold, &[(0, 1)]);
}

#[test]
fn a_simulated_distribution_counts_only_its_own_entry_and_measure() {
    let coin = simulated(
        r#"{"type": "gold", "count": 1, "addMaxCount": 1}, {"type": "life", "count": 9}"#,
    );
    let json = &format!(r#"[{{"type": "gold", "count": 100}}, {coin}]"#);
    let table = table(json);
    let odds = table.odds(newcomer(), &Context::new());
    for (odds, least) in [(&odds.entries[1].gives, 0), (&odds.total, 100)] {
        let (totals, chances): (Vec<_>, Vec<_>) = odds.distribution(Gold).into_iter().unzip();
        assert_eq!(totals, [least, least + 1, least + 2]);
        chances.into_iter().for_each(|chance| assert_about(chance, 1.0 / 3.0));
    }
    assert_computed(json, Shards, &[(0, 1)]);
}

#[test]
fn entries_with_too_many_pairs_of_totals_are_simulated() {
    let purse = r#"{"type": "gold", "addMaxCount": 20000}"#;
    let table = table(&format!("[{purse}, {purse}]"));
    let odds = table.odds(newcomer(), &Context::new());
    assert_exactly(odds.entries[0].gives.distribution(Gold)[0].1, 1.0 / 20_001.0);
    assert!(odds.total.distribution(Gold)[0].1.interval().is_some());
}
