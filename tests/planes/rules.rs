//! The files that every table of a plane goes by: its config, its items and its prices.

use spoils::{Card, CardSet, Code, MemoryDatabase, Prices, Printing, Rarity};

use crate::{faulty_plane, plane, spec, support};

#[test]
fn a_plane_whose_rules_cannot_be_read_does_not_load_and_is_still_checked() {
    for (path, text, code) in [
        ("config.json", r#"{"restrictedCards": ["Ember Drake""#, Code::Syntax),
        ("config.json", r#"["Ember Drake"]"#, Code::InvalidValue),
        ("config.json", r#"{"restrictedCard": ["Ember Drake"]}"#, Code::UnknownKey),
        ("config.json", r#"{"legalCards": {"cardText": "("}}"#, Code::Pattern),
        ("world/items.json", r#"[{"name": "Crown", "unique": true"#, Code::Syntax),
    ] {
        let files = [(path, text), ("world/enemies.json", r#"[{"name": "Rat"}]"#)];
        let error = spec(&files).compile(&support::cards()).unwrap_err();
        assert_eq!((error.code(), error.location().file()), (code, Some(path)), "{text}");
        assert_eq!(faulty_plane(&files).enemies().len(), 1);
    }
}

#[test]
fn a_sets_code_prices_its_booster_though_a_card_has_a_face_of_that_name() {
    let split = Card::new("Fire // Ice").other_names(["Fire", "Ice"]);
    let mut cards =
        MemoryDatabase::from_iter([split.printing(Printing::new("ICE", Rarity::Common))]);
    cards.insert_set(CardSet::new("ICE"));
    for (line, of_pack, of_card) in [("ICE = 300", 300, 50), ("Ice = 7", 1000, 7)] {
        let plane = spec(&[("world/cardprices.txt", line)]).compile(&cards).unwrap();
        let (prices, card) = (plane.resolver().prices(), plane.resolver().card("Fire").unwrap());
        assert_eq!((prices.pack(Some("ICE")), prices.card(card)), (of_pack, of_card));
    }
}

#[test]
fn a_generated_deck_may_have_a_first_of() {
    let deck = r#"{"mainDeck": [{"type": "firstOf", "entries": [{"cardName": "Ember Drake"}]}]}"#;
    let plane = plane(&[
        ("world/enemies.json", r#"[{"name": "Rat", "deck": ["rat.json"]}]"#),
        ("rat.json", deck),
    ]);
    assert_eq!(plane.enemies()[0].source().decks().len(), 1);
}
