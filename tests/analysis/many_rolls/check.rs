//! What `check` says of the values that variables can come to.

use spoils::analysis::{CheckOptions, check_file};
use spoils::{Code, Context, Diagnostic};

use super::resolver;

fn findings(variables: &str, entries: &str) -> Vec<Diagnostic> {
    check_file(entries, &resolver(variables), &Context::new(), &CheckOptions::new())
}

/// Each finding's code, and its line.
fn found(variables: &str, entries: &str) -> Vec<(Code, usize)> {
    let place = |finding: &Diagnostic| (finding.code(), finding.location().line().unwrap());
    findings(variables, entries).iter().map(place).collect()
}

const COUNTER: &str = r#"{"type": "nothing", "set": {"n": "if(n == 4, 0, n + 2)"}}"#;

#[test]
fn an_entry_is_dead_if_no_state_that_can_be_reached_lets_it_pay() {
    let with =
        |key: &str| found(r#""n": 0"#, &format!("[{COUNTER},\n{{\"type\": \"gold\", {key}}}]"));
    for dead in [r#""when": {"if": "n == 3"}"#, r#""probability": "n - 4""#, r#""count": "n / 5""#]
    {
        assert_eq!(with(dead), [(Code::DeadEntry, 2)], "{dead}");
    }
    assert_eq!(with(r#""when": {"if": "n == 4", "flags": ["night"]}"#), []);
}

#[test]
fn an_entry_of_a_choice_is_dead_if_it_is_never_picked_or_reached() {
    let one_of = r#"{"type": "oneOf", "entries": [{"type": "gold"},
        {"type": "life", "weight": "n - 4"}]}"#;
    assert_eq!(found(r#""n": 0"#, &format!("[{COUNTER}, {one_of}]")), [(Code::DeadEntry, 2)]);
    let first_of = r#"{"type": "firstOf", "entries": [{"type": "gold", "when": {"if": "n < 5"}},
        {"type": "group", "entries": [{"type": "life"}]}]}"#;
    assert_eq!(found(r#""n": 0"#, &format!("[{COUNTER}, {first_of}]")), [(Code::DeadEntry, 2)]);
}

#[test]
fn a_variable_that_no_entry_sets_may_hold_anything_within_its_bounds() {
    let gate = r#"{"type": "gold", "when": {"if": "level * level == 1369"}}"#;
    assert_eq!(found(r#""level": {"start": 1, "min": 1, "max": 37}"#, gate), []);
    assert_eq!(
        found(r#""level": {"start": 1, "min": 1, "max": 36}"#, gate),
        [(Code::DeadEntry, 1)]
    );
    assert_eq!(found(r#""level": 1"#, gate), []);
}

#[test]
fn a_counter_with_no_end_hides_no_dead_entry_and_makes_none() {
    let entries = format!(
        r#"[{COUNTER}, {{"type": "gold", "count": "100 / (wins + 1)", "set": {{"wins": "wins + 1"}}}},
        {{"type": "life", "when": {{"if": "wins == 123456789"}}}},
        {{"type": "shards", "when": {{"if": "n == 1"}}}}]"#
    );
    assert_eq!(found(r#""n": 0, "wins": 0"#, &entries), [(Code::DeadEntry, 3)]);
}

#[test]
fn a_division_that_can_be_by_zero_is_found_with_its_values() {
    let findings =
        findings(r#""luck": 1"#, r#"{"type": "gold", "count": "9 + 100 / (luck - 137)"}"#);
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].message(), "this divides by zero when `luck` is 137");
    assert_eq!((findings[0].code(), findings[0].location().column()), (Code::Formula, Some(36)));

    let by = |divisor: &str| {
        let weighted = format!(
            r#"{{"type": "oneOf", "entries": [{{"type": "gold", "weight": "9 / ({divisor})"}}]}}"#
        );
        found(r#""n": 0"#, &format!("[{COUNTER},\n{weighted}]"))
    };
    assert_eq!((by("n - 2"), by("n - 3")), (vec![(Code::Formula, 2)], vec![]));
}

#[test]
fn a_guarded_division_is_no_finding() {
    for guarded in [
        r#"{"type": "gold", "count": "if(luck == 0, 1, 10 / luck)"}"#,
        r#"{"type": "gold", "count": "10 / luck", "when": {"if": "luck != 0"}}"#,
        r#"{"type": "group", "when": {"if": "luck > 0"}, "entries": [{"type": "gold", "count": "10 / luck"}]}"#,
        r#"{"type": "firstOf", "entries": [{"type": "life", "when": {"if": "not luck"}}, {"type": "gold", "count": "10 / luck"}]}"#,
    ] {
        assert_eq!(found(r#""luck": 0"#, guarded), [], "{guarded}");
    }
}

#[test]
fn a_variable_that_nothing_reads_is_found_where_it_is_declared() {
    let findings = findings(r#""wins": 0"#, r#"{"type": "gold", "set": {"wins": 1}}"#);
    assert_eq!(findings.len(), 1);
    assert_eq!(
        (findings[0].code(), findings[0].location().path()),
        (Code::UnusedField, "variables.wins")
    );
}
