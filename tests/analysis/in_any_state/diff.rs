//! Silence means the same loot in every state.

use serde_json::{Value, json};
use spoils::analysis::{Diff, Difference, Measure, Reach, Sighted, Version, diff};
use spoils::{Context, Places};

use super::{boss, game, game_with, item, items, set, when, with};
use crate::support::newcomer;

pub(super) fn compare<'a>(old: &'a Places, new: &'a Places) -> Diff<'a> {
    let [old, new] = [old, new].map(|places| Version::new(places, newcomer(), &Context::new()));
    diff(old, new, Reach::Anywhere)
}

/// The situation in which a place differs, and its two means there.
fn figures(place: &Difference<'_>, measure: Measure) -> (String, f64, f64) {
    let mean =
        |row: &Option<spoils::analysis::Row<'_>>| row.as_ref().unwrap().mean(measure).value();
    (place.situation.to_string(), mean(&place.old), mean(&place.new))
}

fn paths(place: &Difference<'_>) -> Vec<String> {
    place.entries.iter().map(|location| location.path().to_owned()).collect()
}

fn gold(count: impl Into<Value>) -> Value {
    json!({"type": "gold", "count": count.into()})
}

#[test]
fn a_fallback_that_the_first_roll_never_reaches_is_compared() {
    let first = item("A", with(when("n == 0"), json!({"set": {"n": 1}})));
    let [old, new] = [20, 20_000]
        .map(|count| boss(json!([{"type": "firstOf", "entries": [first, gold(count)]}])));
    let place = &compare(&old, &new).places[0];
    assert_eq!(figures(place, Measure::Gold), ("`n` is 1".to_owned(), 20.0, 20_000.0));
    assert_eq!(paths(place), ["boss[0].entries[1]"]);
}

#[test]
fn a_formula_is_described_where_its_values_differ() {
    let [old, new] = ["3 + 2 * (n + 1)", "5 * (n + 1)"]
        .map(|count| boss(json!([item("A", json!({})), gold(count)])));
    let place = &compare(&old, &new).places[0];
    assert_eq!(figures(place, Measure::Gold), ("`n` is 1".to_owned(), 7.0, 10.0));
    assert_eq!(paths(place), ["boss[1]"]);
}

#[test]
fn a_pity_is_described_where_only_one_is_due() {
    let pitied = |after| {
        boss(json!([item("A", json!({"probability": 0.01, "pity": {"key": "k", "after": after}}))]))
    };
    let (old, new) = (pitied(60), pitied(10));
    let place = &compare(&old, &new).places[0];
    assert_eq!(figures(place, Measure::Items), ("the pity `k` has 9 misses".to_owned(), 0.01, 1.0));
}

#[test]
fn a_shared_table_behind_a_condition_changes_the_table_that_uses_it() {
    let hoard = with(json!({"type": "table", "table": "hoard"}), when("n >= 7"));
    let [old, new] = [5, 6].map(|count| game(&json!({"boss": [hoard], "hoard": [gold(count)]})));
    let found = compare(&old, &new);
    let place = found.places.iter().find(|it| it.source.name() == "boss").unwrap();
    assert_eq!(figures(place, Measure::Gold), ("`n` is 7".to_owned(), 5.0, 6.0));
    assert_eq!(paths(place), ["hoard[0]"]);
}

#[test]
fn an_item_that_only_a_high_level_reaches_is_lost_when_it_is_deleted() {
    let tables =
        json!({"boss": [{"type": "item", "tags": ["gear"], "stats": {"level": {"max": "n"}}}]});
    let mut fewer = items();
    fewer.as_array_mut().unwrap().retain(|item| item["name"] != "Tier 9");
    let (old, new) = (game(&tables), game_with(&tables, &fewer));
    let found = compare(&old, &new);
    assert_eq!(
        (&found.places[0].lost[..], found.places[0].situation.to_string()),
        (&["Tier 9".to_owned()][..], "`n` is 9".to_owned())
    );
    assert_eq!(found.unobtainable, [(Sighted::Item, "Tier 9".to_owned())]);
}

#[test]
fn an_item_that_moves_behind_a_condition_can_still_be_had() {
    let (old, new) =
        (boss(json!([item("A", json!({}))])), boss(json!([item("A", when("n >= 2"))])));
    let found = compare(&old, &new);
    assert!(
        found.places.len() == 1 && found.places[0].lost.is_empty() && found.unobtainable.is_empty()
    );
}

#[test]
fn a_key_that_moves_to_another_entry_is_a_change() {
    let moved = |key: Value, other: Value| {
        let pair = |a: &Value, b: &Value| boss(json!([item("A", a.clone()), item("B", b.clone())]));
        compare(&pair(&key, &other), &pair(&other, &key)).places.len()
    };
    assert_eq!(moved(json!({"count": 2}), json!({"count": 3})), 1);
    assert_eq!(moved(json!({"maxOwned": 1}), json!({})), 1);
    assert_eq!(moved(json!({"variants": {"none": 1, "foil": 1}}), json!({})), 1);
}

#[test]
fn what_comes_together_is_a_change_though_every_chance_is_the_same() {
    let half = json!({"probability": 0.5});
    let pair = |a, b| json!({"type": "group", "probability": 0.5, "entries": [item(a, json!({})), item(b, json!({}))]});
    let (old, new) = (
        boss(json!([pair("A", "B"), item("C", half.clone())])),
        boss(json!([pair("A", "C"), item("B", half)])),
    );
    assert_eq!(compare(&old, &new).places.len(), 1);
}

#[test]
fn the_order_of_entries_counts_only_where_one_goes_by_another() {
    let swapped =
        |a: &Value, b: &Value| compare(&boss(json!([a, b])), &boss(json!([b, a]))).places.len();
    let capped = item("A", json!({"maxOwned": 1}));
    assert_eq!(swapped(&set("n", "n + 1"), &gold("n")), 1);
    assert_eq!(swapped(&set("n", "1"), &set("n", "2")), 1);
    assert_eq!(swapped(&capped, &item("A", json!({"probability": 0.5}))), 1);
    assert_eq!(swapped(&set("n", "n + 1"), &gold("m")), 0);
    assert_eq!(swapped(&gold("n"), &item("A", when("n > 2"))), 0);
    assert_eq!(swapped(&capped, &item("B", json!({"maxOwned": 1}))), 0);
    let counting = |name| item(name, json!({"probability": 0.5, "set": {"n": "n + 1"}}));
    assert_eq!(swapped(&counting("A"), &counting("B")), 0);

    let nested = |inner, outer| {
        boss(json!([{"type": "group", "set": {"n": outer}, "entries": [set("n", inner)]}]))
    };
    assert_eq!(compare(&nested("1", "2"), &nested("2", "1")).places.len(), 1);
}

#[test]
fn the_same_loot_written_otherwise_is_no_change() {
    let plain = |name| item(name, json!({}));
    let one_of = |entries: Value| json!({"type": "oneOf", "entries": entries});
    for (old, new) in [
        (gold("2 * (n + 1)"), gold("n + n + 2")),
        (item("A", when("n > m")), item("A", when("m < n"))),
        (json!({"type": "item", "itemNames": ["A", "B"]}), one_of(json!([plain("B"), plain("A")]))),
        (
            item("A", json!({"probability": 0.25})),
            one_of(json!([plain("A"), {"type": "nothing", "weight": 3}])),
        ),
        (
            json!({"type": "firstOf", "entries": [item("A", json!({"probability": 0.5})), plain("B")]}),
            one_of(json!([plain("A"), plain("B")])),
        ),
        (
            json!([set("n", "n + 1"), plain("A"), gold("n")]),
            json!([{"type": "group", "entries": [plain("A"), set("n", "1 + n")]}, gold("n")]),
        ),
    ] {
        let (before, after) = (boss(old), boss(new.clone()));
        assert!(compare(&before, &after).is_empty(), "{new}");
    }
}
