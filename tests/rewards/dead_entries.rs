//! Entries that can never pay, and chances that cannot be held.

use spoils::{Amounts, Code};

use crate::library;
use crate::support::{codes, compile, compile_for_player};

fn warnings(json: &str) -> Vec<Code> {
    codes(compile_for_player(&library::resolver(), json).warnings())
}

#[test]
fn an_entry_that_its_own_keys_rule_out_is_dead() {
    for json in [
        r#"{"type": "gold", "when": {"flags": ["a", "night"], "withoutFlags": ["night"]}}"#,
        r#"{"type": "oneOf", "entries": [{"type": "gold", "weight": 0}, {"type": "life"}]}"#,
        r#"{"type": "gold", "count": 0}"#,
        r#"{"type": "group", "count": 0, "entries": [{}]}"#,
    ] {
        assert_eq!(warnings(json), [Code::DeadEntry], "{json}");
    }
}

#[test]
fn an_entry_that_something_can_still_make_pay_is_not_dead() {
    for json in [
        r#"{"type": "gold", "count": 0, "addMaxCount": 1}"#,
        r#"{"type": "deckCard", "count": 0}"#,
        r#"{"type": "gold", "probability": 0, "pity": {"key": "a", "after": 3}}"#,
        r#"{"type": "gold", "when": {"flags": ["day"], "withoutFlags": ["night"]}}"#,
    ] {
        assert_eq!(warnings(json), [], "{json}");
    }
}

#[test]
fn under_forges_amounts_an_extra_of_1_adds_nothing() {
    let resolver = library::builder().amounts(Amounts::Forge).build(&library::cards()).unwrap();
    let with_extra = |extra: u32| {
        let json = format!(r#"{{"type": "gold", "count": 0, "addMaxCount": {extra}}}"#);
        codes(compile(&resolver, &json).warnings())
    };
    assert_eq!(with_extra(1), [Code::DeadEntry]);
    assert_eq!(with_extra(2), []);
}

#[test]
#[cfg(feature = "adventure")]
fn an_owner_whose_entries_are_all_dead_never_pays() {
    use spoils::analysis::{CheckOptions, check_plane};

    let dead = r#"{"type": "gold", "count": 1, "when": {"flags": ["a"], "withoutFlags": ["a"]}}"#;
    let enemies = format!(
        r#"[{{"name": "Miser", "rewards": [{dead}]}},
            {{"name": "Donor", "rewards": [{dead}, {{"type": "life", "count": 1}}]}}]"#
    );
    let plane = spoils::adventure::PlaneSpec::new()
        .file("world/enemies.json", enemies)
        .compile(&library::cards())
        .unwrap();
    let found = codes(&check_plane(&plane, &CheckOptions::new()));
    assert_eq!(found, [Code::NeverPays, Code::DeadEntry, Code::DeadEntry]);
}

#[test]
fn a_chance_that_rounding_changes_is_a_warning() {
    let of = |chance: &str| warnings(&format!(r#"{{"type": "gold", "probability": {chance}}}"#));
    for chance in ["1e-10", "1.4e-9", "0.9999999999"] {
        assert_eq!(of(chance), [Code::Probability], "{chance}");
    }
    for chance in ["1e-9", "0.333333333333", "0.000001234", "1"] {
        assert_eq!(of(chance), [], "{chance}");
    }
}
