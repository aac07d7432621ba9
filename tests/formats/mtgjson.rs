use serde_json::{Value, json};
use spoils::formats::LoadedCards;
use spoils::formats::mtgjson::read_cards;
use spoils::{Code, Colors, Date};

use crate::{card, names, printings, warning_codes, with};

pub fn face(name: &str, changes: Value) -> Value {
    let base = json!({
        "name": name, "layout": "normal", "manaValue": 2.0, "convertedManaCost": 2.0,
        "colors": ["R"], "type": "Creature — Dragon", "number": "7", "rarity": "rare",
    });
    with(base, changes)
}

pub fn set(cards: &[Value]) -> Value {
    json!({
        "cards": cards, "code": "OLD", "name": "Old Times", "releaseDate": "1995-08-01",
        "type": "core", "tokens": [face("Token", json!({}))], "decks": [{"cards": [1]}],
    })
}

fn load(file: &Value) -> LoadedCards {
    read_cards("cards.json", file.to_string().as_bytes()).unwrap()
}

#[test]
fn a_set_loads_bare_wrapped_or_among_all_printings() {
    let old = set(&[face("Ant", json!({}))]);
    let bare = load(&old);
    assert_eq!(names(&bare), ["Ant"]);
    assert_eq!(printings(card(&bare, "Ant")), ["OLD 7 rare"]);
    assert_eq!(bare.cards.sets()[0].date, Date::new(1995, 8, 1));
    let replicas = with(old.clone(), json!({"code": "WC", "type": "memorabilia"}));
    let all = json!({"OLD": old, "WC": replicas, "ART": with(set(&[]), json!({"code": "ART"}))});
    for file in [json!({"meta": {"version": "5"}, "data": old}), json!({"data": all}), all] {
        let loaded = load(&file);
        assert_eq!((loaded.cards.to_json(), loaded.warnings), (bare.cards.to_json(), vec![]));
    }
}

#[test]
fn faces_become_cards_in_any_order() {
    let side = |name, layout, side, face_name, changes| {
        with(face(name, json!({"layout": layout, "side": side, "faceName": face_name})), changes)
    };
    let mut faces = [
        side("Ebb // Surge", "aftermath", "b", "Surge", json!({"type": "Sorcery", "manaValue": 5})),
        side("Ebb // Surge", "aftermath", "a", "Ebb", json!({"colors": ["U"], "manaValue": 5})),
        side("Grub // Moth", "transform", "a", "Grub", json!({})),
        side("Grub // Moth", "transform", "b", "Moth", json!({"colors": ["W"]})),
        side("Half // Titan", "meld", "a", "Half", json!({})),
        side("Titan", "meld", "b", "Titan", json!({})),
        face("Realm", json!({"layout": "planar"})),
    ];
    let loaded = load(&set(&faces));
    assert_eq!(names(&loaded), ["Ebb // Surge", "Grub", "Half"]);
    let [split, grub, _] = loaded.cards.cards() else { unreachable!() };
    assert_eq!((split.colors, split.mana_value), (Colors::BLUE | Colors::RED, 5));
    assert_eq!(split.card_types, ["Creature", "Sorcery"]);
    assert_eq!(split.other_names, ["Ebb", "Surge"]);
    assert_eq!(printings(split), ["OLD 7 rare"]);
    assert_eq!((grub.colors, &*grub.other_names[0]), (Colors::RED, "Moth"));
    faces.reverse();
    assert_eq!(load(&set(&faces)).cards.to_json(), loaded.cards.to_json());
}

#[test]
fn half_a_split_card_is_a_warning() {
    let half = face("Ebb // Surge", json!({"layout": "split", "side": "a", "faceName": "Ebb"}));
    let loaded = load(&set(&[half, face("Ant", json!({}))]));
    assert_eq!((names(&loaded), warning_codes(&loaded)), (vec!["Ant"], vec![Code::CardData]));
}

#[test]
fn version_4_loads() {
    let half = |name, side| {
        face(
            name,
            json!({"layout": "split", "names": ["Ebb", "Surge"], "side": side, "manaValue": null}),
        )
    };
    let loaded = load(&set(&[half("Surge", "b"), half("Ebb", "a")]));
    assert_eq!(card(&loaded, "Ebb // Surge").mana_value, 2);
}

#[test]
fn atomic_cards_load_and_say_that_they_have_no_rarities() {
    let atomic =
        |name, sets| [face(name, json!({"rarity": null, "number": null, "printings": sets}))];
    let data =
        json!({"Ant": atomic("Ant", json!(["OLD", "NEW"])), "Bee": atomic("Bee", json!(null))});
    let loaded = load(&json!({"data": data}));
    assert_eq!(printings(card(&loaded, "Ant")), ["NEW  unrated", "OLD  unrated"]);
    assert_eq!(card(&loaded, "Bee").printings, []);
    assert!(loaded.warnings[0].message().contains("no rarities"));
}
