use spoils::analysis::{CheckOptions, check_plane};
use spoils::{Code, Diagnostic, Severity};

use crate::check::{assert_says, check};
use crate::planes::plane;
use crate::support::codes;

#[test]
fn a_deck_card_is_fine_if_any_deck_of_the_enemy_fills_it() {
    let enemies = r#"[
        {"name": "Both", "deck": ["a.dck", "b.dck"], "rewards": [{"type": "deckCard", "colors": ["red"]}]},
        {"name": "Mimic", "copyPlayerDeck": true, "rewards": [{"type": "deckCard"}]},
        {"name": "One", "deck": ["a.dck"], "rewards": [{"type": "deckCard", "colors": ["red"]}]}
    ]"#;
    let decks = [("a.dck", "[Main]\n1 Gear Smith"), ("b.dck", "[Main]\n1 Ember Drake")];
    let found = check_plane(
        &plane(&[("world/enemies.json", enemies), decks[0], decks[1]]),
        &CheckOptions::new(),
    );
    assert_eq!(codes(&found), [Code::EmptyDeckPool]);
    assert_eq!(found[0].location().line(), Some(4));
}

#[test]
fn a_deck_card_in_a_shop_can_never_pay() {
    let shops = r#"[{"name": "Stall", "rewards": [{"type": "deckCard", "count": 2}]}]"#;
    let found = check_plane(&plane(&[("world/shops.json", shops)]), &CheckOptions::new());
    assert_eq!(codes(&found), [Code::NeverPays, Code::NoDeck]);
}

#[test]
fn a_shop_of_forbidden_cards_is_flagged_with_the_restriction() {
    let shops = r#"[{"name": "Jokes", "rewards": [{"type":"card","count":4,"editions":["FUN"]}]}]"#;
    let config = r#"{"restrictedEditions": ["FUN"]}"#;
    let found = check_plane(
        &plane(&[("world/shops.json", shops), ("config.json", config)]),
        &CheckOptions::new(),
    );
    assert_eq!(codes(&found), [Code::NeverPays, Code::EmptyPool]);
    assert_says(&found[1], &["restrictedEditions"]);
}

#[test]
fn a_set_is_suggested_only_where_it_would_make_sense() {
    let help = |json| check(json)[0].help().map(str::to_owned);
    assert_eq!(help(r#"{"cardName": "Storm Drake|NEV"}"#).unwrap(), "did you mean `NEW`?");
    assert_eq!(help(r#"{"cardName": "Storm Drake|OLE"}"#), None);

    let config = r#"{"restrictedEditions": ["FUM", "OLD", "OLE"]}"#;
    let found = check_plane(&plane(&[("config.json", config)]), &CheckOptions::new());
    assert_eq!(
        found.iter().map(Diagnostic::help).collect::<Vec<_>>(),
        [Some("did you mean `FUN`?"), None]
    );
    assert!(found.iter().all(|finding| finding.severity() == Severity::Note));
}

#[cfg(feature = "forge")]
mod in_maps {
    use super::*;
    use crate::planes::map;

    fn check_map(text: &str, shops: &str) -> Vec<Diagnostic> {
        check_plane(
            &plane(&[("maps/cave.tmx", text), ("world/shops.json", shops)]),
            &CheckOptions::new(),
        )
    }

    #[test]
    fn a_chest_with_a_misspelt_item_can_never_pay() {
        let text =
            map(&[("reward", "reward", r#"[{"type":"item","count":1,"itemName":"Iron Bots"}]"#)]);
        let found = check_map(&text, "[]");
        assert_eq!(codes(&found), [Code::NeverPays, Code::UnknownItem]);
        assert_says(&found[1], &["maps/cave.tmx:3:", "object[id=1]", "Iron Boots"]);
        let (source, span) = found[1].location().snippet().unwrap();
        assert_eq!(&source[span], "&quot;Iron Bots&quot;");
    }

    #[test]
    fn a_broken_chest_does_not_hide_the_next() {
        let text = map(&[
            ("reward", "reward", r#"[{"type":"gold","count":5},{"type":"gold","count":"#),
            ("reward", "reward", r#"[{"type":"gold","count":5,"colors":["red"]}]"#),
        ]);
        let found = check_map(&text, "[]");
        assert_eq!(codes(&found), [Code::Syntax, Code::UnusedField]);
        assert_says(&found[0], &["maps/cave.tmx:3:"]);
        assert_says(&found[1], &["maps/cave.tmx:4:"]);
    }

    #[test]
    fn an_unreadable_dialog_is_an_error_and_a_nonstandard_one_a_note() {
        let text = map(&[
            ("dialog", "dialog", r#"[{"text": "Hello"]"#),
            (
                "dialog",
                "dialog",
                r#"[{"action": [{"grantRewards": [{"count": 1, "cardName": "Embre Drake"}]}]}]"#,
            ),
            ("dialog", "dialog", r#"[{"text": "Hello",}]"#),
        ]);
        let found = check_map(&text, "[]");
        let of = |code| found.iter().find(|finding| finding.code() == code).unwrap();
        assert_says(of(Code::Syntax), &["cave.tmx:3:", "error"]);
        assert_says(of(Code::UnknownCard), &["cave.tmx:4:", "Ember Drake"]);
        assert_says(of(Code::NonstandardJson), &["cave.tmx:5:", "note"]);
    }

    #[test]
    fn a_prize_for_more_wins_than_an_arena_has_rounds_does_nothing() {
        let arena = r#"{"rounds": 1, "rewards": [[{"type": "gold"}], [{"type": "life"}]]}"#;
        let plane = plane(&[("maps/pit.tmx", &map(&[("arena", "arena", arena)]))]);
        assert_eq!(codes(&check_plane(&plane, &CheckOptions::new())), [Code::UnusedField]);
        assert_eq!(plane.sources().len(), 1);
    }

    #[test]
    fn a_shop_whose_name_ends_in_a_space_is_not_found() {
        let shops = r#"[{"name": "RedShop ", "rewards": [{"count": 1}]}]"#;
        let found = check_map(&map(&[("shop", "shopList", "RedShop")]), shops);
        assert_eq!(codes(&found), [Code::UnknownShop]);
        assert_says(&found[0], &["cave.tmx:3:", "whitespace", "world/shops.json:1:11"]);
    }
}
