//! A build that lacks a feature names it, at the place in the file that needs it.

// With every feature on, nothing is left of this file.
#![cfg(not(feature = "cli"))]

use spoils::{Diagnostic, MemoryDatabase, Resolver, Severity, Source};

#[track_caller]
fn assert_names(feature: &str, finding: &Diagnostic, place: &str) {
    let shown = finding.to_string();
    assert_eq!(finding.severity(), Severity::Error, "{shown}");
    assert!(shown.starts_with(place) && shown.contains(&format!("`{feature}`")), "{shown}");
}

fn refusal(name: &str, text: &str) -> Diagnostic {
    let entries = spoils::parse(Source::new(name, text));
    let table = entries.and_then(|entries| Resolver::new(&MemoryDatabase::new()).compile(&entries));
    table.unwrap_err().diagnostics()[0].clone()
}

#[test]
#[cfg(not(feature = "patterns"))]
fn a_pattern_needs_its_feature() {
    let finding = refusal("a.json", r#"{"count": 1, "cardText": "Flying"}"#);
    assert_names("patterns", &finding, "a.json:1:26");
}

#[test]
#[cfg(all(feature = "patterns", not(feature = "lookaround")))]
fn look_around_needs_its_feature() {
    let finding = refusal("a.json", r#"{"count": 1, "cardText": "(?=Flying)"}"#);
    assert_names("lookaround", &finding, "a.json:1:26");
}

#[test]
#[cfg(not(feature = "ron"))]
fn ron_needs_its_feature() {
    assert_names("ron", &refusal("a.ron", "Gold(count: 5)"), "a.ron");
}

#[test]
#[cfg(not(feature = "toml"))]
fn toml_needs_its_feature() {
    assert_names("toml", &refusal("a.toml", "type = 'gold'"), "a.toml");
}

#[test]
#[cfg(not(feature = "csv"))]
fn a_spreadsheet_needs_its_feature() {
    let error = spoils::parse_items(Source::new("items.csv", "name\nRope\n")).unwrap_err();
    assert_names("csv", &error.diagnostics()[0], "items.csv:1:1");
}

#[test]
#[cfg(all(feature = "adventure", not(feature = "forge")))]
fn maps_and_card_scripts_need_forge() {
    for path in ["maps/crypt.tmx", "custom_cards/imp.txt", "editions/own.txt"] {
        let spec = spoils::adventure::PlaneSpec::new().file(path, "");
        assert_names("forge", &spec.compile(&MemoryDatabase::new()).unwrap().warnings()[0], path);
    }
}

#[test]
fn text_may_start_with_a_byte_order_mark_in_any_build() {
    let entries = spoils::parse("\u{feff}{\"type\": \"gold\", \"count\": 5}").unwrap();
    assert_eq!(entries, [spoils::RewardSpec::gold(5)]);
}
