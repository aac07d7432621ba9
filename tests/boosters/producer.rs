//! MTGJSON's sheets, opened as the program that produces them does.

use serde_json::{Value, json};
use spoils::{MemoryDatabase, Resolver, RewardTable};

use crate::{assert_exact, assert_exact_odds_hold, different_packs, figure, shop};

/// A card's id is its name's first letter, with a number for a second art.
fn card(id: &str, kind: &str, colors: &[&str], identity: &[&str]) -> Value {
    json!({"uuid": id, "name": &id[..1], "number": id, "type": kind, "manaValue": 1, "rarity": "common",
        "colors": colors, "colorIdentity": identity})
}

/// A pack of `count` cards of one sheet, after `import`.
fn table(cards: &[Value], count: u32, sheet: &Value) -> RewardTable {
    let kind = json!({"boosters": [{"weight": 1, "contents": {"only": count}}], "sheets": {"only": sheet}});
    let set = json!({"code": "NEW", "booster": {"default": kind}, "cards": cards, "tokens": [{"uuid": "T"}]});
    let loaded = spoils::formats::read_cards("NEW.json", set.to_string().as_bytes()).unwrap();
    shop(&Resolver::new(&MemoryDatabase::from_json(loaded.cards.to_json()).unwrap()), "")
}

#[test]
fn two_arts_of_a_card_never_come_together() {
    let cards = ["A", "A2", "B", "C"].map(|id| card(id, "Creature", &[], &[]));
    for is_balanced in [false, true] {
        let table = table(
            &cards,
            2,
            &json!({"cards": {"A": 2, "A2": 1, "B": 3, "C": 3}, "balanceColors": is_balanced}),
        );
        assert_eq!(different_packs(&table), ["A B", "A C", "B A", "B C", "C A", "C B"]);
        assert_exact(figure(&table, "holds A"), 2.0 / 3.0);
        assert_exact_odds_hold(&table);
    }
}

#[test]
fn a_sheet_is_balanced_by_colour_identity_with_lands_aside() {
    let cards = [
        card("A", "Creature", &[], &["U"]),
        card("B", "Creature", &["U"], &["U"]),
        card("C", "Land", &[], &["U"]),
        card("D", "Creature", &["U"], &["U", "R"]),
    ];
    let table = table(
        &cards,
        2,
        &json!({"cards": {"A": 1, "B": 1, "C": 1, "D": 1}, "balanceColors": true}),
    );
    assert_eq!(different_packs(&table), ["A C", "A D", "B C", "B D"]);
    assert_exact_odds_hold(&table);
}

#[test]
fn a_sheets_tokens_are_not_taken_for_cards_of_another_set() {
    let table =
        table(&[card("A", "Creature", &[], &[])], 1, &json!({"cards": {"A": 2, "T": 1, "X": 1}}));
    let causes = Vec::from_iter(table.warnings().iter().map(|it| it.help().unwrap()));
    assert_eq!(
        causes,
        [
            "they are of other sets; load those too",
            "they are tokens or the like, which are never rewards"
        ]
    );
}
