//! Entries that remember: `set`, `when.if`, `firstOf`, `distinct`, `otherwise` and `ifOwned`.

use spoils::{Code, Context, Loot, Memory, RewardRng, ShortfallCause};

use crate::game::{self, assert_draws, names, roll_with};
use crate::support::{Owner, roll_for_newcomer};
use crate::{distinct, shortfalls, support};

#[test]
fn a_set_is_stored_once_after_the_entry_has_paid() {
    let json = r#"[{"type": "gold", "count": "10 + a", "set": {"a": "a + 1"}},
        {"type": "group", "count": 3, "entries": [{"type": "nothing"}], "set": {"a": "a + 1"}},
        {"type": "gold", "count": "100 * a"}]"#;
    let (loot, memory) = roll_with(json, &[]);
    assert_eq!((loot.gold(), memory.variable("a")), (210, Some(2)));
}

#[test]
fn a_set_works_all_its_formulas_out_before_it_stores_any() {
    let swap = r#"{"type": "nothing", "set": {"a": "b", "b": "a"}}"#;
    let (_, memory) = roll_with(swap, &[("a", 1), ("b", 2)]);
    assert_eq!((memory.variable("a"), memory.variable("b")), (Some(2), Some(1)));
}

#[test]
fn a_set_is_rounded_down_and_kept_within_bounds() {
    let json = r#"{"type": "nothing", "set": {"level": 50, "owed": -3, "a": "-1 / 2"}}"#;
    let (_, memory) = roll_with(json, &[]);
    assert_eq!(["level", "owed", "a"].map(|name| memory.variable(name).unwrap()), [9, 0, -1]);
}

#[test]
fn an_entry_that_does_not_pass_sets_nothing() {
    for keys in [r#""probability": "luck""#, r#""when": {"if": "level > 1"}"#] {
        let (_, memory) = roll_with(&format!(r#"{{{keys}, "set": {{"a": 1}}}}"#), &[]);
        assert_eq!(memory.variable("a"), None, "{keys}");
    }
}

#[test]
fn without_a_player_formulas_read_the_starts_and_a_set_is_refused() {
    let loot = support::roll(&game::table(r#"{"type": "gold", "count": "5 * level"}"#));
    assert_eq!((loot.len(), loot.gold(), shortfalls(&loot)), (1, 5, vec![]));
    let setter = spoils::parse(r#"{"type": "life", "set": {"a": 1}}"#).unwrap();
    assert_eq!(game::resolver().compile(&setter).unwrap_err().code(), Code::NeedsPlayer);
}

#[test]
fn each_unit_sees_the_variables_as_the_one_before_left_them() {
    for kind in ["oneOf", "firstOf", "group"] {
        let json = format!(
            r#"{{"type": "{kind}", "count": 4, "entries": [
                {{"type": "gold", "count": "a", "when": {{"if": "a < 4"}}, "set": {{"a": "a + 1"}}}}]}}"#
        );
        assert_eq!(roll_with(&json, &[("a", 1)]).0.gold(), 1 + 2 + 3, "{kind}");
    }
}

#[test]
fn a_memory_keeps_names_that_a_resolver_does_not_declare_and_is_read_within_bounds() {
    let (_, memory) = roll_with(r#"{"set": {"a": "level"}}"#, &[("retired", 7), ("level", 99)]);
    let saved = serde_json::to_string(&memory).unwrap();
    assert_eq!(saved, r#"{"version":2,"values":{"a":9,"level":99,"retired":7},"misses":{}}"#);
    assert_eq!(serde_json::from_str::<Memory>(&saved).unwrap(), memory);
}

#[test]
fn first_of_pays_the_first_entry_that_holds_and_passes() {
    let json = r#"{"type": "firstOf", "entries": [
        {"cardName": "Hex Flame", "when": {"if": "owed"}},
        {"cardName": "Cinder Lash", "probability": 0.25},
        {"cardName": "Ash Dart", "probability": 0.5}]}"#;
    assert_draws(json, &[], &[("Cinder Lash", 2.0), ("Ash Dart", 3.0), ("", 3.0)]);
    assert_draws(json, &[("owed", 1)], &[("Hex Flame", 1.0)]);
}

#[test]
fn an_entry_after_one_that_always_passes_is_dead() {
    let table = game::table(r#"{"type": "firstOf", "entries": [{"type": "gold"}, {}]}"#);
    assert_eq!(support::codes(table.warnings()), [Code::DeadEntry]);
}

#[test]
fn distinct_spans_all_entries_within_and_no_others() {
    for kind in ["group", "oneOf", "firstOf"] {
        let json = format!(
            r#"[{{"tags": ["fire"], "count": 9}},
                {{"type": "{kind}", "count": 6, "distinct": true, "entries": [
                    {{"type": "group", "entries": [{{"tags": ["fire"]}}]}}]}}]"#
        );
        let loot = support::roll(&game::table(&json));
        assert_eq!(names(&loot).len(), 9 + 4, "{kind}");
        assert_eq!(distinct(&names(&loot)[9..]).len(), 4, "{kind}");
        assert_eq!(shortfalls(&loot), [(ShortfallCause::Exhausted, 1); 2], "{kind}");
    }
}

#[test]
fn under_distinct_the_entry_is_chosen_as_usual_and_draws_from_what_is_left() {
    let json = r#"{"type": "oneOf", "count": 2, "distinct": true, "entries": [
        {"type": "item", "itemName": "Sun Idol"}, {"type": "item", "rarity": "common"}]}"#;
    let weights = [
        ("Sun Idol", 2.0),
        ("Sun Idol+Brass Lamp", 1.0),
        ("Sun Idol+Red Tonic", 1.0),
        ("Brass Lamp+Sun Idol", 1.0),
        ("Red Tonic+Sun Idol", 1.0),
        ("Brass Lamp+Red Tonic", 1.0),
        ("Red Tonic+Brass Lamp", 1.0),
    ];
    assert_draws(json, &[], &weights);
}

#[test]
fn otherwise_is_rolled_for_each_unit_that_the_pool_cannot_pay() {
    for (keys, unpaid) in [
        (r#""rarity": "common", "unique": true"#, 3),
        (r#""stats": {"level": {"min": "level + 20"}}"#, 5),
        (r#""type": "item", "tags": ["relic"], "maxOwned": 2"#, 1),
        (r#""type": "deckCard""#, 5),
        (r#""allTags": ["fire", "ice"]"#, 5),
    ] {
        let json =
            format!(r#"{{{keys}, "count": 5, "otherwise": [{{"type": "gold", "count": 10}}]}}"#);
        let (loot, _) = roll_with(&json, &[]);
        assert_eq!((loot.len(), loot.gold()), (5, 10 * unpaid), "{keys}");
        assert_eq!(shortfalls(&loot), [], "{keys}");
    }
}

#[test]
fn if_owned_replaces_picks_from_so_many_copies_on_and_names_them() {
    let instead_of = |loot: &Loot| -> Vec<_> {
        (0..loot.len()).map(|position| loot.instead_of(position).map(str::to_owned)).collect()
    };
    for (keys, name) in [
        (r#""rarity": "epic""#, "Cinder Lash"),
        (r#""type": "item", "rarity": "epic""#, "Sun Idol"),
    ] {
        let table = game::player_table(&format!(
            r#"{{{keys}, "count": 3,
                "ifOwned": {{"copies": 2, "entries": [{{"type": "custom", "name": "dust"}}]}}}}"#
        ));
        let name = Some(name.to_owned());
        assert_eq!(instead_of(&roll_for_newcomer(&table)), [None, None, name.clone()]);
        let mut player = Owner::of(1, &["Cinder Lash", "Sun Idol"]);
        let loot = table.roll(&mut player, &Context::new(), &mut RewardRng::from_seed(1));
        assert_eq!(instead_of(&loot), [None, name.clone(), name]);
        assert_eq!(names(&loot).len(), 1);
    }
}

#[test]
fn a_replacement_may_draw_from_the_same_pool() {
    let json = r#"{"rarity": "common", "count": 2,
        "ifOwned": {"copies": 1, "entries": [{"rarity": "common", "maxOwned": 1}]}}"#;
    assert_draws(json, &[], &[("Ash Dart+Ember Ward", 1.0), ("Ember Ward+Ash Dart", 1.0)]);
}

#[test]
fn a_table_that_reaches_itself_through_a_fallback_is_a_cycle() {
    let again = r#"[{"type": "table", "table": "loop"}]"#;
    for keys in [
        format!(r#""otherwise": {again}"#),
        format!(r#""ifOwned": {{"copies": 1, "entries": {again}}}"#),
    ] {
        let tables = spoils::parse_tables(format!(r#"{{"loop": {{{keys}}}}}"#)).unwrap();
        let entries = spoils::parse(again).unwrap();
        let resolver = game::builder().tables(tables).build(&game::cards());
        let error =
            resolver.and_then(|resolver| resolver.compile_for_player(&entries)).unwrap_err();
        assert_eq!(error.diagnostics()[0].code(), Code::Cycle, "{keys}");
    }
}
