//! Draws that depend on what has come before: in the roll, or in the player's collection.

use spoils::analysis::{Goal, Having, Measure};
use spoils::{Context, Rarity};

use super::{assert_exact, chance, mean_of_rarity, table, until};
use crate::support::{self, Owner, compile_for_player, newcomer};

#[test]
fn collecting_even_cards_is_the_coupon_collectors_problem() {
    let any = table("", "{}");
    let harmonic = |count: u32| (1..=count).map(|n| 1.0 / f64::from(n)).sum::<f64>();
    assert_exact(until(&any, Goal::collect()).mean, 15.0 * harmonic(15));

    let player = Owner::of(1, &["rare 1", "common 2"]);
    let wait = any.until(&Goal::collect(), &player, &Context::new()).unwrap();
    assert_exact(wait.mean, 15.0 * harmonic(13));
}

#[test]
fn collecting_uneven_items_in_several_copies_is_exact() {
    let pair = |weight| {
        format!(
            r#"{{"type": "oneOf", "entries": [{{"type": "item", "itemName": "A", "weight": {weight}}}, {{"type": "item", "itemName": "B"}}]}}"#
        )
    };
    assert_exact(until(&table("", &pair(3)), Goal::collect()).mean, 4.0 + 4.0 / 3.0 - 1.0);
    assert_exact(until(&table("", &pair(1)), Goal::collect().amount(2)).mean, 5.5);
}

#[test]
fn what_is_granted_joins_the_collection() {
    let protected = table(
        "",
        r#"{"rarity": "rare", "maxOwned": 1, "otherwise": [{"type": "gold", "count": 7}]}"#,
    );
    let wait = until(&protected, Goal::get("rare 3"));
    assert_exact(wait.mean, 2.5);
    assert_eq!(wait.worst, Some(4));
    assert_exact(until(&protected, Goal::get("rare 3").amount(2)).ever.unwrap(), 0.0);
    assert_exact(until(&protected, Goal::get("gold")).mean, 5.0);

    let six = protected.odds_over(6, newcomer(), &Context::new()).unwrap();
    assert_exact(six.mean(Measure::Gold), 14.0);
    assert_exact(
        chance(&protected.odds_over(3, newcomer(), &Context::new()).unwrap(), "rare 2"),
        0.75,
    );
    // The long run is that of the collection as it is.
    assert_exact(
        protected.long_run_odds(newcomer(), &Context::new()).unwrap().mean(Measure::Gold),
        0.0,
    );
}

#[test]
fn what_the_player_has_counts_toward_the_goal() {
    let rares = table("", r#"{"rarity": "rare"}"#);
    let (player, context) = (Owner::of(1, &["rare 1"]), Context::new());
    assert_exact(rares.until(&Goal::get("rare 1"), &player, &context).unwrap().mean, 0.0);
    assert_exact(rares.until(&Goal::get("rare 1").amount(3), &player, &context).unwrap().mean, 8.0);
}

#[test]
fn duplicates_turn_to_dust_also_within_one_roll() {
    let dusted = r#"{"rarity": "rare", "count": 2, "ifOwned": {"copies": 1, "entries": [{"type": "shards", "count": 16}]}}"#;
    let dusted = table("", dusted);
    assert_exact(dusted.odds(newcomer(), &Context::new()).total.mean(Measure::Shards), 4.0);

    let player = Owner::of(1, &["rare 1"]);
    let odds = dusted.odds(&player, &Context::new()).total;
    assert_exact(odds.mean(Measure::Shards), 4.0 + 7.0);
    assert_exact(chance(&odds, "rare 1"), 0.0);
    assert_exact(chance(&odds, "rare 2"), 7.0 / 16.0);
}

#[test]
fn distinct_entries_draw_from_what_is_left() {
    let pack = table(
        "",
        r#"{"type": "group", "distinct": true, "entries": [{"rarity": "rare", "count": 3}, {}]}"#,
    );
    let odds = pack.odds(newcomer(), &Context::new()).total;
    assert_exact(mean_of_rarity(&odds, Rarity::Rare), 3.0 + 1.0 / 12.0);
    assert_exact(chance(&odds, "rare 1"), 0.75 + 0.25 / 12.0);
    assert_exact(chance(&odds, "common 1"), 1.0 / 12.0);
    assert_exact(until(&pack, Goal::any().having(Having::rarity("common"))).mean, 2.0);
}

#[test]
fn a_pool_that_runs_out_sets_a_variable_for_later_entries() {
    let entries = r#"[
        {"rarity": "rare", "unique": true, "count": 3, "addMaxCount": 3, "otherwise": [{"type": "nothing", "set": {"short": "short + 1"}}]},
        {"type": "gold", "count": "short"}]"#;
    let entries = table(r#""short": 0"#, entries);
    assert_exact(entries.odds(newcomer(), &Context::new()).total.mean(Measure::Gold), 0.75);
}

#[test]
fn a_unique_choice_is_followed_pick_by_pick() {
    let entry = |number: u32| {
        format!(
            r#"{{"type": "item", "itemName": "I{number}", "weight": {}}}"#,
            1 + u32::from(number == 0)
        )
    };
    let entries: Vec<_> = (0..41).map(entry).collect();
    let choice = table(
        "",
        &format!(
            r#"{{"type": "oneOf", "unique": true, "count": 20, "entries": [{}]}}"#,
            entries.join(",")
        ),
    );
    let misses: f64 = (21..=40).map(|left| f64::from(left) / f64::from(left + 2)).product();
    assert_exact(until(&choice, Goal::get("I0")).mean, 1.0 / (1.0 - misses));
}

#[test]
fn until_looks_inside_packs() {
    let boosters = compile_for_player(&support::resolver(), r#"{"type": "cardPackShop"}"#);
    let odds = boosters.odds(newcomer(), &Context::new()).total;
    let one = chance(&odds, "Ember Drake").value();
    assert!(one > 0.0 && one < 1.0);
    assert_exact(until(&boosters, Goal::get("Ember Drake")).mean, 1.0 / one);
    assert_exact(until(&boosters, Goal::get("Ember Drake").amount(3)).mean, 3.0 / one);
    assert_exact(until(&boosters, Goal::any().having(Having::rarity("rare")).amount(3)).mean, 3.0);
}
