//! Which places are there, at which difficulty.

use spoils::adventure::Plane;
use spoils::{Code, Config, Context, Difficulty};

use crate::maps::{DRAKE, GOLD, at, cave, object, template};
use crate::{faults, faulty_plane, plane, rng};

const GIFT: &str = r#"[{"action": [{"addItem": "Key"}]}]"#;

fn present(plane: &Plane, difficulty: Difficulty) -> Vec<&str> {
    let context = Context::new().difficulty(difficulty);
    let sources = plane.sources().iter().filter(|source| source.is_present(&context));
    sources.map(|source| source.owner()).collect()
}

fn chest_without(id: u32, name: &str) -> String {
    object(&format!(r#"id="{id}""#), &[("reward", GOLD), (&format!("spawn.{name}"), "false")])
}

#[test]
fn a_chest_that_is_not_on_hard_is_not_on_insane_either() {
    let plane = cave(&[chest_without(1, "Hard")], &[]);
    let counts = Difficulty::BUILT_IN.iter().map(|&difficulty| present(&plane, difficulty).len());
    assert_eq!(Vec::from_iter(counts), [1, 1, 0, 0]);
}

#[test]
fn a_difficultys_rank_picks_the_property_and_without_one_its_name_does() {
    let config = r#"{"difficulties": [{"name": "Story", "spawnRank": 0}, {"name": "Brutal"},
        {"name": "Hard", "spawnRank": 1}, {"name": "Insane", "spawnRank": 2},
        {"name": "Doom", "spawnRank": 3}]}"#;
    let names = ["Easy", "Normal", "Hard", "Insane", "Brutal"];
    let chests = Vec::from_iter((0..).zip(names).map(|(id, name)| chest_without(id, name)));
    let plane = cave(&chests, &[("config.json", config)]);
    let missed = |difficulty: &str| {
        let difficulty = plane.resolver().difficulty(difficulty).unwrap();
        let absent = (0..).zip(names).filter(|&(id, _)| !at(&plane, id).spawns_at(difficulty));
        Vec::from_iter(absent.map(|(_, name)| name))
    };
    assert_eq!(missed("Story"), ["Easy"]);
    assert_eq!(missed("Brutal"), ["Brutal"]);
    assert_eq!(missed("Hard"), ["Normal"]);
    assert_eq!(missed("Insane"), ["Hard", "Insane"]);
    assert_eq!(missed("Doom"), ["Insane"]);
}

#[test]
fn a_bad_rank_or_life_factor_is_a_warning_and_the_difficulty_stays() {
    let config = r#"{"difficulties": [{"name": "Normal", "spawnRank": 7,
        "enemyLifeFactor": "double"}]}"#;
    assert_eq!(
        Config::from_json(config).unwrap().difficulties,
        [Difficulty::new("Normal", 1.0).unwrap()]
    );
    let plane = faulty_plane(&[("config.json", config)]);
    let expected = [(Code::Limit, "config.json", 1), (Code::InvalidValue, "config.json", 2)];
    assert_eq!(faults(&plane), expected);
}

#[test]
fn nothing_of_an_enemy_that_does_not_exist_is_present() {
    let fight = |id: u32, name| {
        let properties = [("enemy", name), ("reward", GOLD), ("defeatDialog", GIFT)];
        object(&format!(r#"id="{id}""#), &properties)
    };
    let arena = format!(r#"{{"enemyPool": ["Nobody"], "rewards": [{GOLD}]}}"#);
    let objects = [fight(1, "Nobody"), fight(2, "Drake"), object("id='3'", &[("arena", &arena)])];
    let plane = cave(&objects, DRAKE);
    let on_the_map = "Drake (maps/cave.tmx #2)";
    assert_eq!(present(&plane, Difficulty::NORMAL), ["Drake", on_the_map, on_the_map]);
    assert_eq!(plane.sources().len(), 6);
}

#[test]
fn what_is_in_or_behind_a_disabled_or_broken_node_is_not_present() {
    let quest = |name: &str, fields: &str| {
        format!(
            r#"{{"name": "{name}", "epilogue": {{"options": [{{{fields},
                "action": [{{"addItem": "Key"}}], "options": {GIFT}}}]}}}}"#
        )
    };
    let quests = [
        quest("Disabled", r#""isDisabled": true"#),
        quest("Broken", r#""condition": [{"hasGold": "lots"}]"#),
        quest("Open", r#""isDisabled": false"#),
    ];
    let plane = faulty_plane(&[("world/quests.json", &format!("[{}]", quests.join(",")))]);
    assert_eq!(present(&plane, Difficulty::NORMAL), ["Open", "Open"]);
}

#[test]
fn an_inherited_dialog_is_present_wherever_one_of_its_objects_is() {
    let objects = [
        object(r#"id="1" template="sage.tx""#, &[("spawn.Hard", "false")]),
        object(r#"id="2" template="sage.tx""#, &[]),
    ];
    let plane = cave(&objects, &[("maps/sage.tx", &template("", &[("dialog", GIFT)]))]);
    assert_eq!(present(&plane, Difficulty::HARD), ["dialog (maps/cave.tmx #2)"]);
}

#[test]
fn at_forges_pace_an_enemy_changes_decks_by_a_third_of_the_life_factor() {
    let plane = plane(&[
        ("config.json", r#"{"difficulties": [{"name": "Brutal", "enemyLifeFactor": 3}]}"#),
        ("world/enemies.json", r#"[{"name": "Drake", "deck": ["0.dck", "1.dck", "2.dck"]}]"#),
        ("0.dck", "1 Mountain"),
        ("1.dck", "2 Mountain"),
        ("2.dck", "3 Mountain"),
    ]);
    let positions = |difficulty| {
        [0, 1, 2, 3, 4, 6, u32::MAX].map(|lead| {
            let fight = plane.enemy("Drake").unwrap().encounter(lead, difficulty, &mut rng());
            fight.deck().unwrap().main[0].count - 1
        })
    };
    assert_eq!(positions(Difficulty::EASY), [0, 0, 0, 0, 1, 1, 2]);
    assert_eq!(positions(Difficulty::NORMAL), [0, 0, 0, 1, 1, 2, 2]);
    assert_eq!(positions(Difficulty::INSANE), [0, 0, 1, 2, 2, 2, 2]);
    assert_eq!(positions(plane.resolver().default_difficulty()), [0, 1, 2, 2, 2, 2, 2]);
}
