use spoils::analysis::{CheckOptions, check_file, check_plane};
use spoils::{Code, Context, Deck, Diagnostic, Severity};

use crate::planes::plane;
use crate::support::{self, codes};

fn check(json: &str) -> Vec<Diagnostic> {
    check_with(json, &CheckOptions::new())
}

fn check_with(json: &str, options: &CheckOptions) -> Vec<Diagnostic> {
    check_file(json, &support::resolver(), &Context::new(), options)
}

#[track_caller]
fn assert_says(finding: &Diagnostic, words: &[&str]) {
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
fn a_sound_file_has_no_findings() {
    let json = r#"[{"type": "gold", "count": 5}, {"type": "card", "count": 1, "colors": ["red"]}]"#;
    assert_eq!(check_with(json, &CheckOptions::new().forge(true)), []);
}

#[test]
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
