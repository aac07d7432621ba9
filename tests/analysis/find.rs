use spoils::adventure::Plane;
use spoils::analysis::find;
use spoils::{Code, Context, Difficulty};

use crate::planes::plane;
use crate::support::newcomer;

fn sightings<'a>(plane: &'a Plane, name: &str, context: &Context<'_>) -> Vec<(&'a str, f64)> {
    let found = find(plane, name, newcomer(), context).unwrap().sightings;
    found
        .iter()
        .map(|sighting| (sighting.source.owner(), sighting.chance.unwrap().value()))
        .collect()
}

fn why_nowhere(plane: &Plane, name: &str) -> String {
    find(plane, name, newcomer(), &Context::new()).unwrap().why_nowhere.unwrap()
}

fn two_enemies_and_a_shop() -> Plane {
    let enemies = r#"[
        {"name": "Tamer", "deck": ["a.dck", "b.dck"], "randomizeDeck": true, "rewards": [{"type": "deckCard", "count": 1}]},
        {"name": "Whelp", "rewards": [
            {"cardName": "Ember Drake", "probability": 0.5},
            {"type": "item", "itemNames": ["Red Cap", "Iron Boots"], "when": {"difficulties": ["hard"]}}
        ]}
    ]"#;
    plane(&[
        ("world/enemies.json", enemies),
        (
            "world/shops.json",
            r#"[{"name": "Roost", "rewards": [{"count": 2, "editions": ["OLD"], "rarity": ["rare"]}]}]"#,
        ),
        ("a.dck", "[Main]\n1 Ember Drake\n3 Gear Smith"),
        ("b.dck", "[Main]\n1 Gear Smith"),
    ])
}

#[test]
fn a_card_is_found_best_first_and_averaged_over_decks() {
    let plane = two_enemies_and_a_shop();
    let found = sightings(&plane, "ember drake", &Context::new());
    assert_eq!(
        found.iter().map(|&(owner, _)| owner).collect::<Vec<_>>(),
        ["Roost", "Whelp", "Tamer"]
    );
    for ((_, chance), expected) in found.into_iter().zip([0.75, 0.5, 0.125]) {
        assert!((chance - expected).abs() < 1e-9, "{chance} is not {expected}");
    }
}

#[test]
fn an_item_is_found_only_in_the_circumstances_that_pay_it() {
    let plane = two_enemies_and_a_shop();
    let hard = Context::new().difficulty(Difficulty::HARD);
    assert_eq!(sightings(&plane, "Red Cap", &hard), [("Whelp", 0.5)]);
    assert!(why_nowhere(&plane, "Red Cap").contains("`when`"));
    assert_eq!(why_nowhere(&plane, "Oak Shield"), "no entry names it");
}

#[test]
fn a_restricted_card_drops_nowhere_and_says_so() {
    let shops =
        r#"[{"name": "Forge", "rewards": [{"type":"card","count":4,"cardTypes":["Artifact"]}]}]"#;
    let plane = plane(&[
        ("world/shops.json", shops),
        ("config.json", r#"{"restrictedCards":["Sun Jewel"]}"#),
    ]);
    let why = why_nowhere(&plane, "Sun Jewel");
    assert!(
        ["`Forge`", "passes", "restrictedCards"].iter().all(|word| why.contains(word)),
        "{why}"
    );
}

#[test]
fn an_unknown_name_is_an_error_with_the_nearest() {
    let error =
        find(&two_enemies_and_a_shop(), "Iron Bots", newcomer(), &Context::new()).unwrap_err();
    assert_eq!(error.code(), Code::UnknownCard);
    assert!(error.to_string().contains("Iron Boots"), "{error}");
}

#[test]
fn a_card_that_few_generated_decks_hold_is_found_with_an_interval() {
    let enemies = r#"[{"name": "Drafter", "deck": ["draft.json"], "rewards": [{"type": "deckCard", "colors": ["red", "white"]}]}]"#;
    let deck = r#"{"name": "Draft", "mainDeck": [
        {"cardName": "Gear Smith", "count": 1, "addMaxCount": 1},
        {"cardName": "Ember Drake", "count": 1, "probability": 0.001},
        {"cardName": "Sun Jewel", "count": 1, "probability": 0.5}
    ]}"#;
    let plane = plane(&[("world/enemies.json", enemies), ("draft.json", deck)]);
    let found = find(&plane, "Ember Drake", newcomer(), &Context::new()).unwrap().sightings;
    let (interval, exact) =
        (found[0].chance.unwrap().interval().unwrap(), 0.001 * (1.0 / 2.0 + 1.0 / 3.0) / 2.0);
    assert!(
        interval.contains(&exact) && interval.end() - interval.start() < exact / 5.0,
        "{interval:?}"
    );
    assert_eq!(sightings(&plane, "Sun Jewel", &Context::new()), []);
}
