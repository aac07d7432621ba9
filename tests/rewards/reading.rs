//! What the reader forgives.

use spoils::{CardFilter, Code, ColorType, Colors, Rarity, RewardKind, RewardSpec, parse};

use crate::{library, support};

#[track_caller]
fn assert_read_as(expected: RewardSpec, texts: &[&str]) {
    for text in texts {
        assert_eq!(parse(*text), Ok(vec![expected.clone()]), "{text}");
    }
}

#[test]
fn a_file_is_one_entry_or_a_list_which_may_be_empty() {
    assert_read_as(
        RewardSpec::gold(2),
        &[r#"{"type": "gold", "count": 2}"#, r#"[{"type": "gold", "count": 2}]"#],
    );
    assert_eq!(parse("[]"), Ok(vec![]));
    let loot = support::roll(&support::compile(&library::resolver(), "[]"));
    assert_eq!((loot.len(), loot.shortfalls().count()), (0, 0));
}

#[test]
fn comments_commas_and_unquoted_keys_are_forgiven() {
    assert_read_as(
        RewardSpec::gold(2),
        &[
            "// before\n{\"type\": \"gold\", /* within */ \"count\": 2} // after",
            r#"[{"type": "gold", "count": 2,},]"#,
            "{\"type\": \"gold\"\n\"count\": 2}",
            r#"{"type": "gold" "count": 2}"#,
            r#"{type: "gold", count: 2}"#,
            "{type: 'gold', count: 2}",
            "{\r\n\t\"type\": \"gold\", // note\r\n\t\"count\": 2\r\n}\r\n",
        ],
    );
    assert_eq!(parse("[{count: 1}\n{count: 2}]"), parse("[{count: 1}, {count: 2}]"));
    assert_read_as(
        RewardSpec::item(["a", "b"]),
        &[r#"{type: "item", count: 1, itemNames: ["a" "b"]}"#],
    );
}

#[test]
fn a_comment_mark_within_a_name_is_part_of_the_name() {
    let split = RewardSpec::card(CardFilter::new().card_name("Ebb // Flow"));
    assert_read_as(split, &[r#"{"count": 1, "cardName": "Ebb // Flow"}"#]);
}

#[test]
#[cfg(feature = "forge")]
fn every_encoding_that_editors_save_reads_alike() {
    let text = "\u{feff}{\"count\": 1,\r\n\"cardName\": \"Séance Lord\"}";
    let utf16 = |unit: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(unit).collect::<Vec<_>>();
    for bytes in [text.into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)] {
        let entries = parse(spoils::Source::from_bytes("a.json", bytes).unwrap()).unwrap();
        assert_eq!(entries, [RewardSpec::card(CardFilter::new().card_name("Séance Lord"))]);
        assert_eq!(library::resolver().compile(&entries).unwrap().warnings(), []);
    }
}

#[test]
#[cfg(feature = "forge")]
fn other_encodings_are_refused_where_they_first_tell() {
    let refusal =
        |bytes: &[u8]| spoils::Source::from_bytes("a.json", bytes).and_then(parse).unwrap_err();
    let latin_1 = refusal(b"{\"cardName\": \"S\xe9ance\"}");
    assert_eq!((latin_1.code(), latin_1.location().column()), (Code::Encoding, Some(16)));
    assert!(latin_1.to_string().contains("Latin-1"), "{latin_1}");
    let utf_16_with_no_mark = refusal(b"{\0}\0");
    assert_eq!(utf_16_with_no_mark.location().column(), Some(2), "{utf_16_with_no_mark}");
}

#[test]
fn keys_and_fixed_words_ignore_case_and_spaces() {
    let filter = CardFilter::new()
        .super_types(["Snow"])
        .rarity([Rarity::MythicRare, Rarity::BasicLand])
        .colors(Colors::RED)
        .color_type(ColorType::MonoColor);
    assert_read_as(
        RewardSpec::deck_card(filter).add_max_count(3),
        &[r#"{"TYPE": "Deck Card", "Count": 1, "add max count": 3, "superTypes ": ["Snow"],
              "rarity": ["Mythic Rare", "Basic Land"], "colors": [" RED "], "colorType": "mono color"}"#],
    );
    assert_read_as(
        RewardSpec::union([CardFilter::new()]),
        &[
            r#"{"type": "Union", "count": 1, "cardUnion": [{"count": 1}]}"#,
            r#"{"type": "union", "count": 1, "cardunion": [{"type": "Card", "count": 1}]}"#,
        ],
    );
}

#[test]
fn old_names_of_types_and_a_missing_type_are_understood() {
    assert_read_as(RewardSpec::shards(1), &[r#"{"type": "mana", "count": 1}"#]);
    assert_read_as(
        RewardSpec::card(CardFilter::new()),
        &[
            r#"{"type": "randomCard", "count": 1}"#,
            r#"{"count": 1}"#,
            r#"{"type": "", "count": 1}"#,
        ],
    );
}

#[test]
fn rarities_have_letters_and_colours_have_letters_and_commas() {
    assert_read_as(
        RewardSpec::card(CardFilter::new().rarity(Rarity::ALL[..6].to_vec())),
        &[
            r#"{"count": 1, "rarity": ["L", "C", "U", "R", "M", "S"]}"#,
            r#"{"count": 1, "rarity": ["basicland", "common", "uncommon", "rare", "mythic", "special"]}"#,
        ],
    );
    assert_read_as(
        RewardSpec::card(CardFilter::new().colors(Colors::RED | Colors::GREEN)),
        &[
            r#"{"count": 1, "colors": ["R", "g"]}"#,
            r#"{"count": 1, "colors": ["Red,Green"]}"#,
            r#"{"count": 1, "colors": "red, green"}"#,
            r#"{"count": 1, "colors": ["RG"]}"#,
        ],
    );
}

#[test]
fn values_may_be_quoted_or_stand_alone_for_a_list() {
    let filter = CardFilter::new()
        .sub_types(["Elf"])
        .match_all_sub_types(true)
        .mana_costs([3])
        .editions(["10"]);
    assert_read_as(
        RewardSpec::card(filter).count(2).probability(0.5),
        &[
            r#"{"count": "2", "probability": "0.5", "subTypes": ["Elf"], "matchAllSubTypes": "true",
                "manaCosts": ["3"], "editions": [10]}"#,
            r#"{"count": 2.0, "probability": 5e-1, "subTypes": "Elf", "matchAllSubTypes": true,
                "manaCosts": 3, "editions": "10"}"#,
        ],
    );
}

#[test]
fn null_and_empty_values_set_no_condition() {
    assert_read_as(
        RewardSpec::new(RewardKind::Card(Box::default())),
        &[
            r#"{"type": null, "count": null, "probability": null, "colors": null, "pity": null}"#,
            r#"{"colors": [], "rarity": [], "editions": [], "subTypes": [""], "manaCosts": []}"#,
            r#"{"cardName": "", "cardText": "", "colorType": "", "minDate": "", "sourceDeck": ""}"#,
        ],
    );
}

#[test]
fn of_two_equal_keys_the_last_wins_with_a_warning() {
    let table =
        support::compile(&library::resolver(), r#"{"type": "gold", "count": 1, "Count": 7}"#);
    assert_eq!(support::roll(&table).gold(), 7);
    assert_eq!(support::codes(table.warnings()), [Code::DuplicateKey]);
    assert_eq!(table.warnings()[0].location().column(), Some(30));
}

#[test]
fn rotation_is_kept_and_pays_nothing() {
    let json = r#"{"type": "gold", "count": 1, "rotation": [{"type": "gold", "count": 9}]}"#;
    assert_eq!(parse(json).unwrap()[0].rotation, [RewardSpec::gold(9)]);
    assert_eq!(support::roll(&support::compile(&library::resolver(), json)).gold(), 1);
}
