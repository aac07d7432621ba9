//! Mistakes in a plane's files that would otherwise pass in silence.

use spoils::adventure::{Event, Plane};
use spoils::analysis::{CheckOptions, check_plane};
use spoils::{Code, Diagnostic, RewardSpec};

use crate::{faults, faulty_plane, plane};

const ITEMS: (&str, &str) = ("world/items.json", r#"[{"name": "Key"}, {"name": "Rope"}]"#);

fn quest(dialog: &str) -> String {
    format!(r#"[{{"name": "Errand", "epilogue": {dialog}}}]"#)
}

#[test]
fn a_known_key_at_the_wrong_level_is_told_where_it_belongs() {
    let quests = "world/quests.json";
    for (file, text, home) in [
        (quests, quest(r#"{"options": [{"grantRewards": [{"type": "gold"}]}]}"#), "`action`"),
        (quests, quest(r#"{"addGold": 5}"#), "`action`"),
        (quests, quest(r#"{"setQuestFlag": {"key": "met"}}"#), "`action`"),
        (quests, quest(r#"{"hasGold": 5}"#), "`condition`"),
        (quests, quest(r#"{"rewards": [{"type": "gold"}]}"#), "`grantRewards`"),
        (quests, quest(r#"{"action": [{"hasGold": 5}]}"#), "`condition`"),
        (quests, quest(r#"{"action": [{"options": [{}]}]}"#), "node"),
        (quests, quest(r#"{"action": [{"cardName": "Mountain"}]}"#), "`grantRewards`"),
        (quests, quest(r#"{"condition": [{"addGold": -5}]}"#), "`action`"),
        (quests, r#"[{"name": "Q", "stages": [{"offerDialog": {}}]}]"#.into(), "on the quest"),
        (quests, r#"[{"name": "Q", "addGold": 5}]"#.into(), "`action`"),
        ("world/enemies.json", r#"[{"name": "E", "probability": 0.5}]"#.into(), "`rewards`"),
        ("world/enemies.json", r#"[{"name": "E", "type": "gold"}]"#.into(), "`rewards`"),
        ("world/enemies.json", r#"[{"name": "E", "deckOverride": "a"}]"#.into(), "map"),
        ("world/shops.json", r#"[{"name": "S", "count": 8}]"#.into(), "`rewards`"),
        ("world/items.json", r#"[{"name": "I", "goldModifier": 0.5}]"#.into(), "`effect`"),
        ("world/items.json", r#"[{"name": "I", "effect": {"cost": 5}}]"#.into(), "on the item"),
        ("config.json", r#"{"rewardMaxFactor": 2}"#.into(), "`difficulties`"),
        (
            "config.json",
            r#"{"difficulties": [{"name": "D", "restrictedCards": ["X"]}]}"#.into(),
            "top of `config.json`",
        ),
    ] {
        let plane = faulty_plane(&[(file, &text)]);
        assert_eq!(faults(&plane), [(Code::UnknownKey, file, 1)], "{text}");
        assert!(plane.warnings()[0].help().unwrap().contains(home), "{}", plane.warnings()[0]);
    }
}

#[test]
fn a_templates_key_outside_the_template_is_told_where_it_belongs() {
    let plane = faulty_plane(&[
        ("world/enemies.json", r#"[{"name": "E", "deck": ["a.json"]}]"#),
        ("a.json", r#"{"mainDeck": [{"cardName": "Mountain"}], "rares": 0.5}"#),
    ]);
    assert_eq!(plane.warnings()[0].help(), Some("it belongs in the deck's `template`"));
}

#[test]
fn a_games_own_keys_are_no_mistake() {
    plane(&[
        ("config.json", r#"{"name": "My plane"}"#),
        ("world/enemies.json", r#"[{"name": "E", "colors": "R", "taunt": "Boo"}]"#),
        ("world/items.json", r#"[{"name": "I", "rarity": "Rare", "type": "Boots"}]"#),
        ("world/quests.json", &quest(r#"{"portrait": "a.png", "action": [{"playSound": "a"}]}"#)),
    ]);
}

#[test]
fn what_the_config_gives_a_new_game_must_exist_and_is_only_a_warning() {
    let config = r#"{"difficulties": [{"name": "Normal",
        "startItems": ["Key", "Roep"],
        "starterDecks": {"W": "fine.dck", "U": "lost.dck"},
        "constructedStarterDecks": {"W": "lost.dck"},
        "pileDecks": {"W": "broken.json"},
        "commanderDecks": {"W": "lost.dck"}}],
        "starterEditions": ["OLD", "(All)", "XYZ"],
        "starterDecksByEdition": {"ZYX": {"W": "lost.dck"}}}"#;
    let decks = [("fine.dck", "1 Mountain"), ("broken.json", "{")];
    let plane = faulty_plane(&[("config.json", config), ITEMS, decks[0], decks[1]]);
    let at = |code, line| (code, "config.json", line);
    let expected = [
        at(Code::UnknownItem, 2),
        at(Code::UnknownDeck, 3),
        at(Code::UnknownDeck, 4),
        (Code::Syntax, "broken.json", 1),
        at(Code::UnknownDeck, 6),
        at(Code::UnknownSet, 7),
        at(Code::UnknownSet, 8),
        at(Code::UnknownDeck, 8),
    ];
    assert_eq!(faults(&plane), expected);
    assert!(plane.deny_errors().is_ok());
}

#[test]
fn an_enemys_equipment_must_exist() {
    let enemies = ("world/enemies.json", r#"[{"name": "E", "equipment": ["Rope", "Robe"]}]"#);
    assert_eq!(faults(&faulty_plane(&[enemies, ITEMS])), [(Code::UnknownItem, enemies.0, 1)]);
}

#[test]
fn a_biomes_enemies_must_exist() {
    let enemies = ("world/enemies.json", r#"[{"name": "Drake", "nameOverride": "Wyrm"}]"#);
    let biome = ("../common/world/biomes/red.json", r#"{"enemies": ["Drake", "Wyrm", "Drak"]}"#);
    let unknown = (Code::UnknownEnemy, biome.0, 1);
    assert_eq!(faults(&faulty_plane(&[enemies, biome])), [unknown]);

    let world = |text| faulty_plane(&[enemies, biome, ("world/world.json", text)]);
    let both = world(r#"{"biomesNames": ["world/biomes/red.json", "world/biomes/lost.json"]}"#);
    assert_eq!(faults(&both), [(Code::Io, "world/world.json", 1), unknown]);
    assert_eq!(both.warnings()[1].help(), Some("did you mean `Drake`?"));
    assert_eq!(world(r#"{"biomesNames": []}"#).warnings(), []);
}

const DOOR: &str = r#"{"condition": [{"item": "key"}], "action": [{"addItem": "Rope"}]}"#;

fn unobtainable(plane: &Plane) -> Vec<Diagnostic> {
    let mut findings = check_plane(plane, &CheckOptions::new());
    findings.retain(|finding| finding.code() == Code::Unobtainable);
    findings
}

#[test]
fn an_item_that_a_dialog_needs_must_come_from_somewhere() {
    let quests = quest(DOOR);
    let with = |files: &[(&str, &str)]| {
        plane(&[&[ITEMS, ("world/quests.json", &*quests)], files].concat())
    };
    let findings = unobtainable(&with(&[]));
    assert_eq!(findings.len(), 1);
    assert_eq!(findings[0].location().path(), "[0].epilogue.condition[0].item");

    let key = r#"{"type": "item", "itemNames": ["Rope", "Key"]}"#;
    let sold = format!(r#"[{{"name": "S", "rewards": [{key}]}}]"#);
    let nested =
        format!(r#"[{{"name": "E", "rewards": [{{"type": "oneOf", "entries": [{key}]}}]}}]"#);
    for file in [
        ("world/shops.json", &*sold),
        ("world/enemies.json", &nested),
        ("config.json", r#"{"difficulties": [{"name": "Easy", "startItems": ["Key"]}]}"#),
    ] {
        assert_eq!(unobtainable(&with(&[file])), [], "{}", file.0);
    }

    let mut plane = with(&[]);
    let event = Event::new("Draft", plane.resolver()).tier(1.., &[RewardSpec::item(["Key"])]);
    plane.add_event(event.unwrap());
    assert_eq!(unobtainable(&plane), []);
}

#[test]
fn an_item_behind_its_own_need_is_out_of_reach_and_one_behind_a_need_that_is_met_is_not() {
    let count = |options: &[&str]| {
        let quests = quest(&format!(r#"{{"options": [{}]}}"#, options.join(",")));
        unobtainable(&faulty_plane(&[ITEMS, ("world/quests.json", &quests)])).len()
    };
    let cliff =
        r#"{"condition": [{"item": "Rope"}], "options": [{"action": [{"addItem": "Key"}]}]}"#;
    assert_eq!(count(&[DOOR, cliff]), 2);
    assert_eq!(count(&[cliff, DOOR, r#"{"action": [{"addItem": "Key"}]}"#]), 0);
    assert_eq!(count(&[DOOR, r#"{"isDisabled": true, "action": [{"addItem": "Key"}]}"#]), 1);
    let never =
        r#"{"action": [{"grantRewards": [{"type": "item", "itemName": "Key", "count": 0}]}]}"#;
    assert_eq!(count(&[DOOR, never]), 1);
    assert_eq!(count(&[r#"{"condition": [{"item": "Key", "not": true}]}"#]), 0);
}

#[test]
fn a_fault_in_a_shared_table_that_nothing_uses_is_reported() {
    let tables = ("world/tables.json", r#"{"spare": [{"cardName": "Nobody"}]}"#);
    assert_eq!(faults(&faulty_plane(&[tables]))[0], (Code::UnknownCard, tables.0, 1));
}
