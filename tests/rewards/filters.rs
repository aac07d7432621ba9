//! Which cards are in a pool, and in which printing.

use spoils::{CardFilter, Colors, Context, RewardSpec};

use crate::library::{self, resolver};
use crate::{NO_CARDS, names, printings, printings_in, support};

#[track_caller]
fn passing(fields: &str) -> Vec<String> {
    names(&resolver(), &format!("{{{fields}}}"))
}

#[track_caller]
fn granted(fields: &str) -> Vec<String> {
    printings(&resolver(), &format!("{{{fields}}}"))
}

const COLORLESS: [&str; 3] = ["Island", "Snowy Peak", "Tin Cup"];

#[test]
fn a_card_passes_colors_if_it_has_some_and_all_are_listed() {
    assert_eq!(passing(r#""colors": ["red"]"#), ["Ash Elf"]);
    assert_eq!(passing(r#""colors": ["red", "blue"]"#), ["Ash Elf", "Steam Bolt", "Tide Elf"]);
}

#[test]
fn colourless_cards_pass_when_named_or_when_all_five_are_listed() {
    assert_eq!(passing(r#""colors": ["colorless"]"#), COLORLESS);
    assert_eq!(
        passing(r#""colors": ["colorless", "red"]"#),
        [&["Ash Elf"], &COLORLESS[..]].concat()
    );
    assert_eq!(passing(r#""colors": ["W", "U", "B", "R", "G"]"#), passing(""));
}

#[test]
fn match_all_colors_wants_exactly_those() {
    assert_eq!(passing(r#""colors": ["red", "blue"], "matchAllColors": true"#), ["Steam Bolt"]);
    assert_eq!(passing(r#""colors": ["W,U,B,R,G"], "matchAllColors": true"#), ["Prism"]);
    assert_eq!(passing(r#""colors": ["colorless"], "matchAllColors": true"#), COLORLESS);
}

#[test]
fn color_id_adds_the_players_colours() {
    let pool = |json, player| printings_in(&resolver(), json, &Context::new().colors(player));
    let (own, with_red) = (r#"{"colors": ["colorID"]}"#, r#"{"colors": ["colorID", "red"]}"#);
    assert_eq!(pool(own, Colors::WHITE), ["Dawn Cat|BBB"]);
    assert_eq!(pool(with_red, Colors::BLUE), granted(r#""colors": ["red", "blue"]"#));
    assert_eq!(pool(own, Colors::COLORLESS), granted(r#""colors": ["colorless"]"#));
    assert_eq!(pool(with_red, Colors::COLORLESS), ["Ash Elf|AAA"]);
    assert_eq!(printings(&resolver(), own), granted(""));
}

#[test]
fn one_table_pays_each_player_in_their_own_colours() {
    let table = support::compile(&resolver(), r#"{"colors": ["colorID"], "subTypes": ["Elf"]}"#);
    assert_eq!(table.warnings(), []);
    let roll = |colors| support::rolls(&table, &Context::new().colors(colors), 1).remove(0);
    assert_eq!(support::card_names(&roll(Colors::RED)), ["Ash Elf"]);
    assert_eq!(support::card_names(&roll(Colors::GREEN)), ["Elf Call"]);
    let white = roll(Colors::WHITE);
    assert!(white.is_empty() && white.shortfalls().any(|short| short.reason.contains("colours")));
}

#[test]
fn color_type_counts_colours() {
    assert_eq!(passing(r#""colorType": "Any""#), passing(""));
    assert_eq!(passing(r#""colorType": "Colorless""#), COLORLESS);
    assert_eq!(passing(r#""colorType": "MultiColor""#), ["Ebb // Flow", "Prism", "Steam Bolt"]);
    assert_eq!(passing(r#""colorType": "MonoColor", "colors": "U,R""#), ["Ash Elf", "Tide Elf"]);
}

#[test]
fn the_words_of_a_list_combine_with_or_and_fields_with_and() {
    assert_eq!(passing(r#""cardTypes": ["artifact", "Enchantment"]"#), ["Prism", "Tin Cup"]);
    assert_eq!(passing(r#""superTypes": ["Snow", "Legendary"]"#), ["Ash Elf", "Snowy Peak"]);
    assert_eq!(passing(r#""subTypes": ["Cat", "Wizard", "Yeti"]"#), ["Dawn Cat", "Tide Elf"]);
    assert_eq!(passing(r#""subTypes": ["Elf"], "cardTypes": ["Sorcery"]"#), ["Elf Call"]);
    assert_eq!(passing(r#""manaCosts": [1, 6]"#), ["Dawn Cat", "Ebb // Flow"]);
    assert_eq!(passing(r#""manaCosts": [0]"#), COLORLESS);
}

#[test]
fn tribal_is_kindred_and_time_lord_is_one_word() {
    for fields in
        [r#""cardTypes": "Tribal""#, r#""cardTypes": "Kindred""#, r#""subTypes": "Tribal""#]
    {
        assert_eq!(passing(fields), ["Elf Call"]);
    }
    assert_eq!(passing(r#""subTypes": ["Time Lord"]"#), ["Séance Lord"]);
    assert_eq!(passing(r#""subTypes": ["Lord"]"#), NO_CARDS);
}

#[test]
fn match_all_sub_types_wants_exactly_the_list() {
    let exactly = |list| passing(&format!(r#""subTypes": {list}, "matchAllSubTypes": true"#));
    assert_eq!(exactly(r#"["Elf"]"#), ["Ash Elf", "Elf Call"]);
    assert_eq!(exactly(r#"["Wizard", "Elf", "elf"]"#), ["Tide Elf"]);
    assert_eq!(exactly(r#"["Elf", "Yeti"]"#), NO_CARDS);
}

#[test]
fn a_keyword_is_a_whole_line_or_what_comes_before_its_colon() {
    assert_eq!(passing(r#""keyWords": ["first strike", "Cycling"]"#), ["Dawn Cat", "Tide Elf"]);
    assert_eq!(passing(r#""keyWords": ["cycling:2"]"#), ["Tide Elf"]);
    assert_eq!(passing(r#""keyWords": ["Strike", "Cycling:3"]"#), NO_CARDS);
}

#[test]
fn deck_needs_finds_text_within_a_hint_of_that_kind() {
    assert_eq!(passing(r#""deckNeeds": ["ability$YARD"]"#), ["Tide Elf"]);
    assert_eq!(passing(r#""deckNeeds": ["Type$Graveyard", "Type$Cat"]"#), ["Dawn Cat"]);
}

#[test]
fn card_text_searches_rules_and_reminders_but_not_names_or_types() {
    assert_eq!(passing(r#""cardText": "TAP.*peek""#), ["Steam Bolt"]);
    assert_eq!(passing(r#""cardText": "Steam|Instant""#), NO_CARDS);
}

#[test]
fn printings_are_preferred_by_not_special_then_date_then_code_then_source() {
    assert_eq!(
        granted(r#""manaCosts": [1, 2, 3], "colors": "W,U,R""#),
        ["Ash Elf|AAA", "Dawn Cat|BBB", "Steam Bolt|CCC", "Tide Elf|BBB"]
    );
    assert_eq!(resolver().card("Steam Bolt").unwrap().number(), "9");
}

#[test]
fn without_editions_rarity_tests_only_the_preferred_printing() {
    assert_eq!(passing(r#""rarity": ["common"]"#), ["Elf Call", "Snowy Peak", "Tide Elf"]);
    assert_eq!(passing(r#""rarity": ["special"]"#), ["Tin Cup"]);
}

#[test]
fn with_editions_the_first_printing_of_a_listed_rarity_is_granted() {
    assert_eq!(granted(r#""editions": ["pro"]"#), ["Ash Elf|PRO", "Tin Cup|PRO"]);
    assert_eq!(granted(r#""editions": ["A2"], "subTypes": "Cat""#), ["Dawn Cat|AAA"]);
    let cat = |rest| granted(&format!(r#""subTypes": "Cat", "editions": {rest}"#));
    assert_eq!(cat(r#"["AAA", "BBB"]"#), ["Dawn Cat|BBB"]);
    assert_eq!(cat(r#"["AAA", "BBB"], "rarity": "common""#), ["Dawn Cat|AAA"]);
    assert_eq!(cat(r#"["BBB"], "rarity": "common""#), NO_CARDS);
}

#[test]
fn min_date_drops_printings_from_before_its_first_day() {
    let elves = |date| granted(&format!(r#""subTypes": "Elf", "minDate": "{date}""#));
    assert_eq!(elves("2001-05-10"), ["Ash Elf|AAA", "Elf Call|AAA", "Tide Elf|BBB"]);
    for date in ["2001-05-11", "2010", "2010-02"] {
        assert_eq!(elves(date), ["Ash Elf|PRO", "Tide Elf|BBB"]);
    }
    assert_eq!(elves("2010-02-02"), ["Ash Elf|PRO"]);
}

#[test]
fn a_name_ignores_case_and_accents_and_may_be_a_faces() {
    assert_eq!(passing(r#""cardName": "SEANCE lord""#), ["Séance Lord"]);
    assert_eq!(passing(r#""cardName": "Flow""#), ["Ebb // Flow"]);
    assert_eq!(passing(r#""cardName": "Prism""#), ["Prism"]);
}

#[test]
fn a_name_may_choose_its_set_and_keeps_all_if_that_has_no_printing() {
    assert_eq!(granted(r#""cardName": "Dawn Cat|a2""#), ["Dawn Cat|AAA"]);
    assert_eq!(granted(r#""cardName": "Dawn Cat|CCC""#), ["Dawn Cat|BBB"]);
    assert_eq!(granted(r#""cardName": "Dawn Cat", "editions": ["AAA"]"#), ["Dawn Cat|AAA"]);
}

#[test]
fn filters_apply_to_a_named_card() {
    assert_eq!(passing(r#""cardName": "Dawn Cat", "colors": ["red"]"#), NO_CARDS);
}

#[test]
fn a_name_that_no_card_has_is_a_part_of_names_only_beside_a_filter() {
    assert_eq!(passing(r#""cardName": "elf", "manaCosts": [2]"#), ["Elf Call", "Tide Elf"]);
    assert_eq!(passing(r#""cardName": "elf""#), NO_CARDS);
    assert_eq!(passing(r#""cardName": "wage", "colors": "black""#), NO_CARDS);
}

#[test]
fn an_empty_string_sets_no_condition_in_code_either() {
    let size = |filter| {
        let table = resolver().compile(&[RewardSpec::card(filter)]).unwrap();
        table.pools(&Context::new()).next().unwrap().cards().len()
    };
    let deck = CardFilter::new().source_deck("decks/mixed.dck");
    assert_eq!(size(deck.card_name("")), library::deck().lines().count());
    assert_eq!(size(CardFilter::new().source_deck("").sub_types([""])), passing("").len());
    assert_eq!(size(CardFilter::new().card_name("elf").card_text("")), 0);
}

#[test]
fn a_union_has_each_name_once_in_its_first_members_printing() {
    let members = r#"[{"cardName": "Dawn Cat|AAA"}, {"cardTypes": "Creature", "colors": "W,U"}]"#;
    let union = format!(r#""type": "union", "cardUnion": {members}"#);
    assert_eq!(granted(&union), ["Dawn Cat|AAA", "Tide Elf|BBB"]);
    let lands =
        r#""type": "union", "cardUnion": {"sourceDeck": "decks/mixed.dck", "cardTypes": "Land"}"#;
    assert_eq!(granted(lands), ["Island|AAA", "Snowy Peak|AAA"]);
}

#[test]
fn a_unions_filter_goes_to_each_member_that_lacks_the_field_at_any_depth() {
    let union = r#""type": "union", "colors": "red", "cardUnion": [
        {"subTypes": "Elf"},
        {"colors": "white"},
        {"type": "union", "cardTypes": "Instant", "cardUnion": [{"colors": "U,B"}, {"manaCosts": 2}]}]"#;
    assert_eq!(passing(union), ["Ash Elf", "Dawn Cat", "Ebb // Flow"]);
}

#[test]
fn a_members_amounts_mean_nothing() {
    let json = r#"{"type": "union", "count": 2,
        "cardUnion": [{"cardName": "Prism", "count": 0, "probability": 0, "addMaxCount": 9}]}"#;
    let loot = support::roll(&support::compile(&resolver(), json));
    assert_eq!(support::card_names(&loot), ["Prism", "Prism"]);
}
