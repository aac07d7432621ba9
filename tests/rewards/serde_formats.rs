//! Entries and configs through serde, in formats other than JSON.

#[allow(dead_code)]
#[path = "../saves/formats.rs"]
mod formats;

use formats::Format;
use proptest::prelude::*;
use serde::{Deserialize, Serialize};
use spoils::{CardFilter, Code, Config, Date, Difficulty, Rarity, RewardSpec};

use crate::model;
use crate::properties::{entries, seeded};

/// As a game keeps them, with something after each that must be read too.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Level {
    rewards: Vec<RewardSpec>,
    config: Config,
    depth: u8,
}

fn config() -> impl Strategy<Value = Config> {
    (model::legality(), 0.0..100.0, 0..2_usize).prop_map(|(legality, factor, default)| {
        let mut config = Config::default();
        config.legality = legality;
        config.difficulties = vec![Difficulty::HARD, Difficulty::new("Story", factor).unwrap()];
        config.default_difficulty = config.difficulties[default];
        config.custom_rewards = vec!["xp".to_owned()];
        config
    })
}

proptest! {
    #![proptest_config(seeded(48))]

    #[test]
    fn entries_and_configs_come_back_the_same_in_every_format(rewards in entries(), config in config()) {
        let level = Level { rewards, config, depth: 7 };
        for format in Format::ALL {
            let read: Level = format.read(&format.write(&level).unwrap()).unwrap();
            prop_assert_eq!(&read, &level, "{:?}", format);
        }
    }
}

#[test]
fn a_bare_word_in_ron_is_that_word() {
    let read = |text| ron::from_str::<RewardSpec>(text).unwrap();
    assert_eq!(read("(type: gold, count: 10)"), RewardSpec::gold(10));
    assert_eq!(read("(type: Gold, count: Some(10), probability: None)"), RewardSpec::gold(10));
    let rares = RewardSpec::card(CardFilter::new().rarity([Rarity::Rare]));
    assert_eq!(read("(count: 1, rarity: [Rare])"), rares);
    let weighted = RewardSpec::card(CardFilter::new()).rarity_weights([(Rarity::Rare, 3)]);
    assert_eq!(read("(count: 1, rarityWeights: {Rare: 3})"), weighted);
}

#[test]
fn what_ron_can_say_and_an_entry_cannot_is_an_error() {
    for text in ["(rarity: [()])", "(rarity: [None])", "(type: glod)", "Purse(count: 1)"] {
        assert!(ron::from_str::<RewardSpec>(text).is_err(), "{text}");
    }
}

#[test]
fn a_null_never_lifts_a_condition() {
    for text in [
        r#"{"rarity": [null]}"#,
        r#"{"colors": ["red", null]}"#,
        r#"{"subTypes": [null]}"#,
        r#"{"manaCosts": [null]}"#,
        r#"{"rarityWeights": {"rare": null}}"#,
        r#"{"when": {"flags": [null]}}"#,
        r#"{"type": "cardPackShop", "editions": [null]}"#,
    ] {
        assert_eq!(spoils::parse(text).unwrap_err().code(), Code::InvalidValue, "{text}");
        assert!(serde_json::from_str::<RewardSpec>(text).is_err(), "{text}");
    }
    let config = Config::from_json(r#"{"allowedEditions": [null]}"#);
    assert_eq!(config.unwrap_err().code(), Code::InvalidValue);
}

#[test]
fn a_toml_date_is_a_date() {
    let read: RewardSpec = toml::from_str("count = 1\nminDate = 2021-06-18").unwrap();
    let date = Date::new(2021, 6, 18).unwrap();
    assert_eq!(read, RewardSpec::card(CardFilter::new().min_date(date)));
}

#[test]
fn an_entry_that_is_a_plain_map_in_message_pack_is_read() {
    let plain = rmp_serde::to_vec(&serde_json::json!({"type": "gold", "count": 10})).unwrap();
    assert_eq!(rmp_serde::from_slice::<RewardSpec>(&plain).unwrap(), RewardSpec::gold(10));
}

#[test]
fn a_probability_that_is_no_number_is_not_written_as_an_absent_one() {
    assert!(serde_json::to_string(&RewardSpec::gold(1).probability(f64::NAN)).is_err());
}

#[test]
fn any_format_may_use_snake_case_through_serde() {
    let read =
        serde_json::from_str::<RewardSpec>(r#"{"type": "gold", "count": 1, "add_max_count": 2}"#);
    assert_eq!(read.unwrap(), RewardSpec::gold(1).add_max_count(2));
}

#[test]
fn a_lone_key_with_a_capital_is_not_taken_for_the_name_of_a_struct() {
    let config = r#"{"LegalCards": {"Not": {"rarity": ["rare"]}}}"#;
    let read: Config = serde_json::from_str(config).unwrap();
    assert_ne!(read, Config::default());
    assert_eq!(read, Config::from_json(config).unwrap());
}

/// A saved offer knows its table by a hash of this text. Each expected one is what 0.2.0 wrote.
#[test]
fn entries_are_written_as_earlier_releases_wrote_them() {
    let read = |text: &str| spoils::parse(text).unwrap().remove(0);
    let built = RewardSpec::card(CardFilter::new().rarity(["epic", "rare"]))
        .probability("1.0")
        .count("2.0")
        .add_max_count("1e1")
        .weight("3.0")
        .rarity_weights([("epic", "1"), ("rare", "2.0")]);
    let cases = [
        (
            read(r#"{"rarity": ["epic", "Mythic", "Divine", "c"]}"#),
            r#"{"type":"card","rarity":["mythicrare","common","epic","Divine"]}"#,
        ),
        (
            read(
                r#"{"rarityWeights": {"epic": 2, "mythic": 0.5, "Zenith": 1, "rare": 10,
                    "common": "90 - luck", "uncommon": 30.0, "basicland": 0}}"#,
            ),
            r#"{"type":"card","rarityWeights":{"basicland":0,"uncommon":30,"rare":10,"Zenith":1,"common":"90 - luck","epic":2,"mythicrare":0.5}}"#,
        ),
        (
            read(
                r#"{"type": "item", "not": {"rarity": ["epic", "rare"]}, "probability": 1.0,
                    "count": "2.0", "addMaxCount": 0, "weight": 1.50}"#,
            ),
            r#"{"type":"item","probability":1,"count":2,"weight":1.5,"not":{"rarity":["rare","epic"]}}"#,
        ),
        (
            built,
            r#"{"type":"card","probability":1,"count":2,"addMaxCount":10,"weight":3,"rarityWeights":{"rare":2,"epic":1},"rarity":["rare","epic"]}"#,
        ),
    ];
    for (entry, text) in cases {
        assert_eq!(serde_json::to_string(&entry).unwrap(), text);
        assert_eq!(read(text), entry);
    }
}
