use spoils::analysis::{CheckOptions, check_file};
use spoils::{Code, Context, Deck, Diagnostic};

use crate::support::{self, codes};

pub fn check(json: &str) -> Vec<Diagnostic> {
    check_with(json, &CheckOptions::new())
}

fn check_with(json: &str, options: &CheckOptions) -> Vec<Diagnostic> {
    check_file(json, &support::resolver(), &Context::new(), options)
}

#[track_caller]
pub fn assert_says(finding: &Diagnostic, words: &[&str]) {
    let text = finding.to_string();
    assert!(words.iter().all(|word| text.contains(word)), "{words:?} are not all in: {text}");
}

#[test]
fn one_run_finds_every_fault_in_the_order_of_the_file() {
    let found = check(
        r#"[
        {"type": "card", "cardName": "Storm Drake|OLD"},
        {"type": "gold", "cuont": 5},
        {"type": "gold", "count": 5, "subTypes": ["Cat"]},
        {"type": "card", "editions": ["NEW", "NEV"]},
        {"type": "glod"},
        {"type": "card", "cardText": "(Flying"},
        {"type": "card", "subTypes": ["Cat", "Dargon"]},
        {"type": "deckCard"}
    ]"#,
    );
    let places: Vec<_> = found.iter().map(|f| (f.location().line().unwrap(), f.code())).collect();
    let expected = [
        Code::NotInSet,
        Code::UnknownKey,
        Code::UnusedField,
        Code::UnknownSet,
        Code::UnknownType,
        Code::Pattern,
        Code::UnknownWord,
        Code::NoDeck,
    ];
    assert_eq!(places, (2..).zip(expected).collect::<Vec<_>>());
}

#[test]
fn an_error_hides_no_wrong_name_in_its_entry_and_causes_no_false_alarm() {
    let found = check(r#"{"rarty": 1, "editions": ["NEV"], "cardText": "("}"#);
    assert_eq!(codes(&found), [Code::UnknownKey, Code::UnknownSet, Code::Pattern]);
    let found = check(r#"{"colors": ["blue", "rde"], "subTypes": ["Dragon"]}"#);
    assert_eq!(codes(&found), [Code::InvalidValue]);
}

#[test]
#[cfg(feature = "forge")]
fn a_sound_file_has_no_findings() {
    let json = r#"[{"type": "gold", "count": 5}, {"type": "card", "count": 1, "colors": ["red"]}]"#;
    assert_eq!(check_with(json, &CheckOptions::new().forge(true)), []);
}

#[test]
#[cfg(feature = "forge")]
fn what_forge_would_do_otherwise_is_reported_only_on_request() {
    for json in [
        r#"{"type": "union", "count": 1, "cardUnion": [{"colors": ["red"]}]}"#,
        r#"{"type": "Card", "count": 1}"#,
        r#"{"type": "card", "count": 1, "rarity": ["mythic", "rare"]}"#,
        r#"{"type": "gold", "count": 1, "probability": 0}"#,
        r#"{"type": "card", "count": 1, "unique": true}"#,
        r#"{"type": "card", "count": 1, "colors": "red"}"#,
        r#"{"type": "nothing", "count": 1}"#,
        r#"{"type": "item", "count": 1, "itemNames": [], "itemName": "Red Cap"}"#,
        r#"{"type": "card", "count": 1, "cardText": "^[^\\n]*$"}"#,
    ] {
        assert_eq!(check(json), [], "{json}");
        let found = check_with(json, &CheckOptions::new().forge(true));
        assert!(!found.is_empty() && found.iter().all(|f| f.code().is_about_forge()), "{json}");
    }
}

#[test]
fn an_allowed_code_is_left_out() {
    let json = r#"{"type": "card", "cardName": "Nobody"}"#;
    assert_eq!(codes(&check(json)), [Code::EmptyPool, Code::UnknownCard]);
    let options = CheckOptions::new().allow([Code::EmptyPool]);
    assert_eq!(codes(&check_with(json, &options)), [Code::UnknownCard]);
}

#[test]
fn an_icon_in_place_of_an_item_names_the_item() {
    let found = check(r#"{"type":"item","count":1,"itemName":"GiftBox"}"#);
    assert_eq!(codes(&found), [Code::UnknownItem]);
    assert_says(&found[0], &["icon", "Red Cap"]);
}

#[test]
fn a_deck_card_that_the_deck_cannot_fill_names_the_filter() {
    let resolver = support::resolver();
    let deck = resolver.prepare_deck(&Deck::from_dck("[Main]\n2 Gear Smith").unwrap());
    let check =
        |json| check_file(json, &resolver, &Context::new().enemy_deck(&deck), &CheckOptions::new());
    assert_eq!(check(r#"{"type": "deckCard", "rarity": ["common"]}"#), []);
    let found = check(r#"{"type": "deckCard", "rarity": ["rare"], "colors": ["white"]}"#);
    assert_eq!(codes(&found), [Code::EmptyDeckPool]);
    assert!(found[0].message().ends_with("some would without `rarity`"), "{found:?}");
}
