//! Files in RON and TOML, by their extension.

use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use spoils::{
    Code, Config, Error, MemoryDatabase, Resolver, RewardSpec, Source, parse, parse_items,
};

use crate::properties::{entries, seeded};

const CHEST_RON: &str = include_str!("../fuzz/seeds/notations/chest.ron");
const CHEST_TOML: &str = include_str!("../fuzz/seeds/notations/chest.toml");
const CHEST_JSON: &str = r#"[
    {"type": "gold", "count": 20, "addMaxCount": 10},
    {"count": 2, "rarityWeights": {"common": 3, "rare": 1}, "cardText": "\\d+ damage"},
    {"type": "oneOf", "entries": [
        {"type": "item", "itemName": "Healing Potion", "weight": 3, "when": {"withoutFlags": ["night"]}},
        {"type": "nothing"},
        {"type": "shards", "count": 16}]}]"#;

#[derive(Serialize, Deserialize)]
struct TomlFile {
    entries: Vec<RewardSpec>,
}

fn in_ron(text: &str) -> Source {
    Source::new("loot.ron", text)
}

fn in_toml(text: &str) -> Source {
    Source::new("loot.toml", text)
}

/// The code, line and column of the first fault.
fn first_fault(error: &Error) -> (Code, usize, usize) {
    let place = error.diagnostics()[0].location();
    (error.code(), place.line().unwrap(), place.column().unwrap())
}

#[test]
fn the_three_notations_give_the_same_entries() {
    let expected = parse(CHEST_JSON).unwrap();
    assert_eq!(parse(in_ron(CHEST_RON)).unwrap(), expected);
    assert_eq!(parse(Source::new("LOOT.TOML", CHEST_TOML)).unwrap(), expected);
    assert_eq!(ron::from_str::<Vec<RewardSpec>>(CHEST_RON).unwrap(), expected);
    assert_eq!(toml::from_str::<TomlFile>(CHEST_TOML).unwrap().entries, expected);
}

/// Holds RON to the JSON, in a file and through serde.
fn assert_means(ron: &str, json: &str) {
    let expected = parse(json).unwrap();
    assert_eq!(parse(in_ron(ron)).unwrap(), expected, "{ron}");
    assert_eq!([ron::from_str::<RewardSpec>(ron).unwrap()], &expected[..], "{ron}");
}

#[test]
fn an_entry_in_ron_may_be_a_variant_a_struct_or_a_map() {
    for ron in [
        "Gold(5)",
        "Gold(count: 5)",
        "Gold((count: 5))",
        "Gold(type: Gold, count: 5)",
        "(r#type: Gold, count: 5.0,)",
        "Drop(type: \"gold\", count: Some(5))",
        "{\"type\": \"gold\", \"count\": 5}",
    ] {
        assert_means(ron, r#"{"type": "gold", "count": 5}"#);
    }
    assert_means("Reward(count: 1, rarity: MythicRare)", r#"{"count": 1, "rarity": "mythic"}"#);
    assert_means("(Count: 3)", r#"{"count": 3}"#);
    assert_means("Item(\"old_key\")", r#"{"type": "item", "itemNames": ["old_key"]}"#);
    assert_means("Table(\"boss_loot\")", r#"{"type": "table", "table": "boss_loot"}"#);
    let group = r#"{"type": "group", "entries": [{"type": "life", "count": 1}]}"#;
    for ron in ["Group([Life(1)])", "Group(Life(1))", "Group(entries: Life(1))"] {
        assert_means(ron, group);
    }
    assert_means(
        "Life(count: 1, when: Conditions(flags: [first_win]))",
        r#"{"type": "life", "count": 1, "when": {"flags": ["first_win"]}}"#,
    );
}

#[test]
fn the_names_of_tables_are_kept_as_they_are_written() {
    for source in [
        in_ron(r#"{"boss_loot": [Gold(1)], "bossloot": Gold(2), Gold: Gold(3)}"#),
        in_toml(
            "boss_loot = [{type = 'gold', count = 1}]\n[[bossloot]]\ntype = 'gold'\ncount = 2\n\
             [Gold]\ntype = 'gold'\ncount = 3",
        ),
    ] {
        let tables = spoils::parse_tables(source).unwrap();
        assert_eq!(tables["boss_loot"], [RewardSpec::gold(1)]);
        assert_eq!(tables["bossloot"], [RewardSpec::gold(2)]);
        assert_eq!(tables["Gold"], [RewardSpec::gold(3)]);
    }
}

#[test]
fn a_config_and_items_read_as_their_json_does() {
    let json = r#"{"allowAnte": true, "legalCards": {"rarity": "rare"},
        "difficulties": [{"name": "very_hard", "rewardMaxFactor": 0.5}]}"#;
    let ron = r#"Config(allow_ante: true, legal_cards: Some(Card(rarity: [Rare])),
        difficulties: [Difficulty(name: "very_hard", reward_max_factor: 0.5)])"#;
    let toml = "allow_ante = true\nlegal_cards.rarity = 'rare'\n\
        [[difficulties]]\nname = 'very_hard'\nreward_max_factor = 0.5";
    let expected = Config::from_json(json).unwrap();
    assert_eq!(Config::from_json(in_ron(ron)).unwrap(), expected);
    assert_eq!(Config::from_json(in_toml(toml)).unwrap(), expected);
    assert_eq!(ron::from_str::<Config>(ron).unwrap(), expected);
    assert_eq!(toml::from_str::<Config>(toml).unwrap(), expected);

    let expected = parse_items(r#"[{"name": "Cap", "equipmentSlot": "Head", "cost": 5}]"#).unwrap();
    let ron = r#"[Item(name: "Cap", type: Hat, equipment_slot: Some(Head), cost: 5)]"#;
    let toml = "[[items]]\nname = 'Cap'\nequipment_slot = 'Head'\ncost = 5";
    assert_eq!(parse_items(in_ron(ron)).unwrap(), expected);
    assert_eq!(parse_items(in_toml(toml)).unwrap(), expected);
}

#[test]
fn a_fault_has_its_line_and_column() {
    for (source, expected) in [
        (in_ron("[\n  Gold(cuont: 5),\n]"), (Code::UnknownKey, 2, 8)),
        (in_ron("[\n  Glod(count: 5),\n]"), (Code::UnknownType, 2, 3)),
        (in_ron("[\n  Gold(type: Life),\n]"), (Code::InvalidValue, 2, 14)),
        (in_ron("[\n  Gold(-5),\n]"), (Code::InvalidValue, 2, 8)),
        (in_ron("[\n  Gold(1)\n  Gold(2),\n]"), (Code::Syntax, 3, 3)),
        (in_ron("[\n  Gold(count = 1)]"), (Code::Syntax, 2, 14)),
        (in_ron("[\n  Gold(1),\n  Item(\"Cap"), (Code::Syntax, 3, 8)),
        (in_ron("[\n  Gold(count: 1,"), (Code::Syntax, 2, 7)),
        (in_ron("// nothing\n"), (Code::Syntax, 1, 1)),
        (in_toml("[[entries]]\ntype = 'gold'\ncuont = 5"), (Code::UnknownKey, 3, 1)),
        (
            in_toml("[[entries]]\ncount = 1\n[[entries]]\ntype = 'table'"),
            (Code::MissingField, 3, 1),
        ),
        (in_toml("[[entries]]\ntype = gold"), (Code::Syntax, 2, 8)),
        (in_toml("count = 1\ncount = 2"), (Code::Syntax, 2, 1)),
    ] {
        let error = parse(&source).unwrap_err();
        assert_eq!(first_fault(&error), expected, "{error}");
    }
}

#[test]
fn a_finding_of_compiling_points_at_a_key_in_snake_case() {
    let cards = MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap();
    let entries =
        parse(in_ron("[\n  Card(count: 1,\n    sub_types: [Goblin, Gobiln]),\n]")).unwrap();
    let table = Resolver::new(&cards).compile(&entries).unwrap();
    let slip = table.warnings().iter().find(|it| it.code() == Code::UnknownWord).unwrap();
    assert_eq!((slip.location().line(), slip.location().column()), (Some(3), Some(25)));
}

#[test]
fn depth_and_size_are_limited() {
    let nested =
        |levels: usize| format!("{}Gold(1){}", "Group([".repeat(levels), "])".repeat(levels));
    let on_a_small_stack =
        std::thread::Builder::new().stack_size(crate::support::PROMISED_STACK).spawn(move || {
            assert!(parse(in_ron(&nested(127))).is_ok());
            for source in [
                in_ron(&nested(128)),
                in_ron(&"Some(".repeat(100_000)),
                in_ron(&format!("[{}]", "(),".repeat(500_001))),
                in_toml(&format!("a = {}", "[".repeat(100_000))),
                in_toml(&format!("{}a = 1", "a.".repeat(100_000))),
                in_toml(&"[[entries]]\n".repeat(500_001)),
            ] {
                let error = parse(&source).unwrap_err();
                assert_eq!(error.code(), Code::Limit, "{error}");
            }
        });
    on_a_small_stack.unwrap().join().unwrap();
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn what_serde_writes_is_read_as_a_file(entries in entries()) {
        let ron = ron::ser::to_string_pretty(&entries, Default::default()).unwrap();
        prop_assert_eq!(&parse(in_ron(&ron)).unwrap(), &entries, "{}", ron);
        let file = TomlFile { entries };
        let toml = toml::to_string(&file).unwrap();
        prop_assert_eq!(&parse(in_toml(&toml)).unwrap(), &file.entries, "{}", toml);
    }
}

#[test]
fn a_no_break_space_in_toml_is_named() {
    for text in ["type =\u{a0}\"gold\"", "count =\u{a0}5", "count\u{a0}= 5"] {
        let error = parse(in_toml(text)).unwrap_err();
        assert!(error.to_string().contains("no-break"), "{error}");
    }
}
