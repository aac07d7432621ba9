//! Filters that mean one thing here and another to Forge's engine.

use spoils::analysis::{CheckOptions, check_file};
use spoils::{Code, Context};

use crate::library::resolver;

/// The help of each finding that Forge would pay something else.
fn advice(fields: &str) -> Vec<String> {
    let json = format!(r#"{{"type": "card", "count": 1, {fields}}}"#);
    let options = CheckOptions::new().forge(true);
    let findings = check_file(json, &resolver(), &Context::new(), &options);
    let differences = findings.iter().filter(|finding| finding.code() == Code::ForgeDiffers);
    differences.map(|finding| finding.help().unwrap().to_owned()).collect()
}

#[test]
fn a_word_or_set_that_forge_would_not_match_comes_with_its_spelling() {
    assert_eq!(advice(r#""subTypes": ["elf"]"#), ["write `Elf`"]);
    assert_eq!(advice(r#""subTypes": ["Kindred"]"#), ["write `Kindred` under `cardTypes`"]);
    assert_eq!(advice(r#""editions": ["A2", "bbb"]"#), ["write `AAA`", "write `BBB`"]);
    assert!(advice(r#""subTypes": ["Elf"], "editions": ["AAA"]"#).is_empty());
}

#[test]
fn colorless_differs_beside_some_colours_but_not_alone_or_beside_all() {
    for colors in [r#""colorless", "red""#, r#""colorless", "colorID""#] {
        assert_eq!(advice(&format!(r#""colors": [{colors}]"#)), ["use a `Union` of the two"]);
    }
    let all = r#""colorless", "white", "blue", "black", "red", "green""#;
    for colors in [r#""colorless""#, r#""red""#, all] {
        assert!(advice(&format!(r#""colors": [{colors}]"#)).is_empty(), "{colors}");
    }
}

#[test]
fn a_keyword_that_matches_only_up_to_its_colon_differs() {
    assert_eq!(
        advice(r#""keyWords": ["Cycling"]"#),
        [r#"search the text instead: `"cardText": "Cycling"`"#]
    );
    assert!(advice(r#""keyWords": ["Cycling:2", "First Strike"]"#).is_empty());
}

#[test]
fn a_deck_need_in_another_case_differs_but_for_its_kind() {
    let help = "mind the case, as in `Ability$Graveyard`";
    assert_eq!(advice(r#""deckNeeds": ["Ability$graveyard"]"#), [help]);
    assert!(advice(r#""deckNeeds": ["ability$Grave"]"#).is_empty());
}

#[test]
fn a_missing_comma_that_forge_refuses_is_called_one() {
    let options = CheckOptions::new().forge(true);
    let findings =
        check_file(r#"{"type": "gold" "count": 1}"#, &resolver(), &Context::new(), &options);
    let refusal = findings.iter().find(|finding| finding.code() == Code::ForgeRefuses).unwrap();
    assert!(refusal.message().contains("comma"), "{refusal}");
}
