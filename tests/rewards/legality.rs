//! What a config keeps out.

use spoils::{CardSet, Code, Config, Difficulty, Legality};

use crate::library::{self, resolver, resolver_with};
use crate::{NO_CARDS, names, printings, support};

#[test]
fn ante_cards_are_out_unless_the_host_lets_them_in() {
    let json = r#"{"colors": ["black"]}"#;
    assert_eq!(names(&resolver(), json), ["Séance Lord"]);
    let mut legality = Legality::default();
    legality.allow_ante = true;
    let lenient = library::builder().legality(legality).build(&library::cards()).unwrap();
    assert_eq!(names(&lenient, json), ["Séance Lord", "Wager"]);
}

#[test]
fn conjured_and_commander_only_cards_are_out_and_rebalanced_ones_in() {
    assert_eq!(
        names(&support::resolver(), r#"{"cardTypes": ["Creature"]}"#),
        ["A-Storm Drake", "Alley Lynx", "Ember Drake", "Gear Smith", "Joke Goblin", "Storm Drake"]
    );
}

#[test]
fn a_restricted_set_takes_its_printings_and_their_rarities_with_it() {
    let resolver = resolver_with(r#"{"restrictedEditions": ["bbb"]}"#);
    assert_eq!(printings(&resolver, r#"{"colors": "W,U"}"#), ["Dawn Cat|AAA", "Tide Elf|CCC"]);
    assert_eq!(names(&resolver, r#"{"colors": "W,U", "rarity": "common"}"#), ["Dawn Cat"]);
    assert_eq!(names(&resolver, r#"{"cardTypes": "Enchantment"}"#), NO_CARDS);
}

#[test]
fn allowed_editions_override_restricted_ones() {
    let resolver = resolver_with(r#"{"allowedEditions": ["PRO"], "restrictedEditions": ["PRO"]}"#);
    assert_eq!(printings(&resolver, "{}"), ["Ash Elf|PRO", "Tin Cup|PRO"]);
}

#[test]
fn restricted_cards_and_legal_cards_narrow_every_pool() {
    let config = r#"{"restrictedCards": ["ash elf"], "legalCards": {"subTypes": ["Elf"]}}"#;
    assert_eq!(names(&resolver_with(config), "{}"), ["Elf Call", "Tide Elf"]);
}

#[test]
fn a_named_card_is_given_legal_or_not_in_a_legal_printing_if_it_has_one() {
    let resolver = resolver_with(r#"{"restrictedEditions": "BBB", "restrictedCards": "Dawn Cat"}"#);
    for (request, granted) in [
        ("Dawn Cat", "Dawn Cat|AAA"),
        ("Dawn Cat|BBB", "Dawn Cat|BBB"),
        ("Prism", "Prism|BBB"),
        ("Wager", "Wager|AAA"),
    ] {
        assert_eq!(printings(&resolver, &format!(r#"{{"cardName": "{request}"}}"#)), [granted]);
    }
}

#[test]
fn slips_in_a_config_are_warned_of_and_keys_for_other_things_are_not() {
    let config = r#"{"screenWidth": 480, "restrictedCards": ["Dawn Kat"], "customReward": []}"#;
    let codes = support::codes(resolver_with(config).warnings());
    assert_eq!(codes, [Code::UnknownKey, Code::UnknownCard]);
}

#[test]
fn a_broken_legal_cards_filter_is_an_error_and_not_a_wider_pool() {
    let misspelt = Config::from_json(r#"{"legalCards": {"rarty": "common"}}"#);
    assert_eq!(misspelt.unwrap_err().code(), Code::UnknownKey);
    let config = Config::from_json(r#"{"legalCards": {"cardText": "("}}"#).unwrap();
    let error = library::builder().config(config).build(&library::cards()).unwrap_err();
    assert_eq!((error.code(), error.location().line()), (Code::Pattern, Some(1)));
}

#[test]
fn a_configs_difficulties_replace_the_built_in_ones() {
    let resolver = resolver_with(
        r#"{"difficulties": [{"name": "Story", "rewardMaxFactor": 3},
                             {"name": "Grim", "rewardMaxFactor": 0.7, "startingDifficulty": true}]}"#,
    );
    assert_eq!(resolver.difficulty("story"), Difficulty::new("Story", 3.0));
    assert_eq!(Ok(resolver.default_difficulty()), Difficulty::new("Grim", 0.7));
    assert_eq!(resolver.difficulty("Hard").unwrap_err().code(), Code::UnknownDifficulty);
}

#[test]
fn an_absent_set_is_warned_of_unless_it_is_a_code_that_is_restricted() {
    let warnings = |key: &str, set: &str| {
        let mut cards = library::cards();
        cards.insert_set(CardSet::new("DWN").name("Dawn"));
        let config = Config::from_json(format!(r#"{{"{key}": ["AAA", "{set}"]}}"#)).unwrap();
        support::codes(library::builder().config(config).build(&cards).unwrap().warnings())
    };
    assert_eq!(warnings("restrictedEditions", "ZZ_1"), []);
    assert_eq!(warnings("restrictedEditions", "BBB;CCC"), [Code::UnknownSet]);
    assert_eq!(warnings("restrictedEditions", "Dawn"), [Code::UnknownSet]);
    assert_eq!(warnings("allowedEditions", "ZZ_1"), [Code::UnknownSet]);
}
