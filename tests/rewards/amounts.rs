//! How much an entry pays, under both readings.

use spoils::{Amounts, Context, Difficulty, Grant, Loot, Modifiers, Resolver};

use crate::support::{self, compile, roll, rolls};
use crate::{distinct, library};

fn resolver(amounts: Amounts) -> Resolver {
    library::builder().amounts(amounts).build(&library::cards()).unwrap()
}

/// The gold, or else the number of grants, that many rolls show.
fn seen(amounts: Amounts, difficulty: Difficulty, json: &str) -> Vec<u64> {
    let loots =
        rolls(&compile(&resolver(amounts), json), &Context::new().difficulty(difficulty), 800);
    distinct(loots.iter().map(|loot| loot.gold().max(loot.len() as u64)))
}

#[track_caller]
fn assert_readings(json: &str, documented: &[u64], forge: &[u64]) {
    assert_eq!(seen(Amounts::Documented, Difficulty::NORMAL, json), documented);
    assert_eq!(seen(Amounts::Forge, Difficulty::NORMAL, json), forge);
}

#[test]
fn forge_leaves_out_the_top_of_the_extra() {
    assert_readings(r#"{"type": "gold", "count": 10, "addMaxCount": 2}"#, &[10, 11, 12], &[10, 11]);
    assert_readings(r#"{"count": 1, "addMaxCount": 1}"#, &[1, 2], &[1]);
}

#[test]
fn a_probability_of_0_is_never_or_in_forge_always() {
    assert_readings(r#"{"type": "gold", "count": 5, "probability": 0}"#, &[0], &[5]);
}

#[test]
fn forge_ignores_a_unions_extra() {
    let json = r#"{"type": "union", "count": 1, "addMaxCount": 3, "cardUnion": [{}]}"#;
    assert_readings(json, &[1, 2, 3, 4], &[1]);
}

#[test]
fn a_missing_count_is_1_or_in_forge_0_but_a_pack_or_deck_is_always_one() {
    assert_readings(r#"{"type": "gold"}"#, &[1], &[0]);
    assert_readings("{}", &[1], &[0]);
    assert_readings(r#"{"type": "cardPack", "cardPack": {"main": ["Prism"]}}"#, &[1], &[1]);
    assert_readings(r#"{"type": "deck", "sourceDeck": "decks/mixed.dck", "count": 3}"#, &[1], &[1]);
}

#[test]
fn one_probability_roll_covers_the_whole_entry_and_over_1_is_1() {
    assert_readings(r#"{"count": 4, "probability": 0.5}"#, &[0, 4], &[0, 4]);
    assert_readings(r#"{"count": 4, "probability": 30}"#, &[4], &[4]);
}

#[test]
fn difficulty_scales_the_extra_with_halves_up_and_never_the_count() {
    let json = r#"{"type": "gold", "count": 10, "addMaxCount": 5}"#;
    for (&difficulty, most) in Difficulty::BUILT_IN.iter().zip([18, 15, 13, 10]) {
        assert_eq!(seen(Amounts::Documented, difficulty, json), Vec::from_iter(10..=most));
    }
}

#[test]
fn a_factor_rounds_as_it_does_on_paper() {
    let json = r#"{"type": "gold", "count": 0, "addMaxCount": 45}"#;
    let seen = seen(Amounts::Documented, Difficulty::new("Lean", 0.7).unwrap(), json);
    assert_eq!(seen, Vec::from_iter(0..=32));
}

#[test]
fn a_factor_runs_from_0_to_100() {
    for factor in [-0.1, 100.1, f64::NAN, f64::INFINITY] {
        assert!(Difficulty::new("Odd", factor).is_err(), "{factor}");
    }
    assert_eq!(Difficulty::new("Rich", 100.0).unwrap().factor(), 100.0);
}

#[test]
fn gold_life_and_shards_are_one_grant_each_and_none_at_0() {
    let json = r#"[{"type": "gold", "count": 3}, {"type": "life", "count": 2}, {"type": "life", "count": 0},
                   {"type": "shards", "count": 4}, {"type": "gold", "count": 0}]"#;
    let loot = roll(&compile(&library::resolver(), json));
    assert_eq!(Vec::from_iter(&loot), [Grant::Gold(3), Grant::Life(2), Grant::Shards(4)]);
}

#[test]
fn items_are_one_grant_each_and_the_list_wins_over_the_name() {
    let json =
        r#"{"type": "item", "count": 2, "itemName": "Red Cap", "itemNames": ["OAK shield"]}"#;
    let loot = roll(&compile(&support::resolver(), json));
    assert_eq!((loot.len(), loot.item_copies("Oak Shield")), (2, 2));
}

#[test]
fn a_gold_bonus_changes_the_gold_and_nothing_else() {
    let json = r#"[{"type": "gold", "count": 0, "addMaxCount": 20}, {"count": 3}]"#;
    let table = compile(&library::resolver(), json);
    let bonus = Context::new().modifiers(Modifiers::NONE.gold_flat(1).gold_percent(100));
    let pairs = rolls(&table, &Context::new(), 100).into_iter().zip(rolls(&table, &bonus, 100));
    pairs.for_each(|(plain, boosted): (Loot, Loot)| {
        assert_eq!(boosted.gold(), if plain.gold() == 0 { 0 } else { (plain.gold() + 1) * 2 });
        assert!(plain.cards().eq(boosted.cards()));
    });
}
