//! What loads here, and would fail or differ in Forge.

use spoils::Code::{self, ForgeDiffers, ForgeRefuses};
use spoils::adventure::Plane;
use spoils::analysis::{CheckOptions, check_plane};

use crate::folders::{adventure, load};
use crate::maps::{cave, object, template};
use crate::{faults, plane};

const GOLD: &str = r#"[{"type": "gold", "count": 5}]"#;
const WORLD: &[(&str, &str)] = &[
    ("world/enemies.json", r#"[{"name": "Drake"}]"#),
    ("world/shops.json", r#"[{"name": "Stall"}]"#),
];

/// The code and help of each lint, in a plane that has no other finding.
fn lints(plane: &Plane) -> Vec<(Code, String)> {
    assert_eq!(check_plane(plane, &CheckOptions::new()), []);
    let lints = check_plane(plane, &CheckOptions::new().forge(true));
    lints.iter().map(|lint| (lint.code(), lint.help().unwrap_or_default().to_owned())).collect()
}

#[test]
fn a_path_that_only_windows_would_find_is_given_as_it_really_is() {
    for written in [r"Decks\\Gob.dck", r"decks\\gob.dck", "decks/Gob.dck"] {
        let rewards = format!(r#"[{{"sourceDeck": "{written}", "count": 1}}]"#);
        let enemies = format!(r#"[{{"name": "E", "deck": ["{written}"], "rewards": {rewards}}}]"#);
        let expected = vec![(ForgeDiffers, "the file's path is `decks/gob.dck`".to_owned()); 2];
        let in_memory = [("world/enemies.json", &*enemies), ("decks/gob.dck", "1 Mountain")];
        assert_eq!(lints(&plane(&in_memory)), expected, "{written}");
        let on_disk =
            [("Isle/world/enemies.json", &*enemies), ("common/decks/gob.dck", "1 Mountain")];
        assert_eq!(lints(&load(&adventure(&on_disk))), expected, "{written}");
    }
}

#[test]
fn a_fixed_file_and_a_template_must_be_in_the_right_case_too() {
    let misnamed = load(&adventure(&[("Isle/world/Shops.json", "[]")]));
    assert_eq!(lints(&misnamed), [(ForgeDiffers, "the file's path is `world/Shops.json`".into())]);
    let pot = template(r#"type="reward""#, &[("reward", GOLD)]);
    let map = cave(&[object(r#"id="1" template="Pot.tx""#, &[])], &[("maps/pot.tx", &pot)]);
    assert_eq!(lints(&map), [(ForgeDiffers, "the file's path is `maps/pot.tx`".into())]);
}

#[test]
fn a_key_in_another_case_is_refused_in_every_file() {
    for (file, text, key) in [
        ("world/enemies.json", r#"[{"Name": "E"}]"#, "name"),
        ("world/shops.json", r#"[{"name": "S", "restockprice": 2}]"#, "restockPrice"),
        ("world/items.json", r#"[{"name": "I", "effect": {"GoldModifier": 2}}]"#, "goldModifier"),
        (
            "world/quests.json",
            r#"[{"name": "Q", "epilogue": {"action": [{"addgold": 2}]}}]"#,
            "addGold",
        ),
        ("config.json", r#"{"RestrictedCards": []}"#, "restrictedCards"),
        ("config.json", r#"{"difficulties": [{"name": "D", "spawnrank": 1}]}"#, "spawnRank"),
    ] {
        assert_eq!(lints(&plane(&[(file, text)])), [(ForgeRefuses, format!("write `{key}`"))]);
    }
}

#[test]
fn a_map_must_spell_types_properties_and_names_as_forge_does() {
    for (attributes, properties, fix) in [
        (r#"class="reward""#, [("reward", GOLD)], r#"type="reward""#),
        (r#"type="Reward""#, [("reward", GOLD)], r#"type="reward""#),
        ("", [("reward", GOLD)], r#"type="reward""#),
        (r#"type="rotating""#, [("rotation", "Stall")], r#"type="Rotating""#),
        (r#"type="reward""#, [("Reward", GOLD)], "reward"),
        (r#"type="enemy""#, [("enemy", "drake")], "Drake"),
        (r#"type="shop""#, [("shopList", "STALL")], "Stall"),
    ] {
        let plane = cave(&[object(attributes, &properties)], WORLD);
        assert_eq!(lints(&plane), [(ForgeDiffers, format!("write `{fix}`"))], "{attributes}");
    }
}

#[test]
fn a_class_is_no_fault_beside_a_type_and_is_one_fault_in_a_template() {
    let objects = [1, 2].map(|id| object(&format!(r#"id="{id}" template="pot.tx""#), &[]));
    let count = |attributes, properties: &[_]| {
        let pot = template(attributes, &[properties, &[("reward", GOLD)]].concat());
        lints(&cave(&objects, &[("maps/pot.tx", &pot)])).len()
    };
    assert_eq!(count(r#"class="reward""#, &[]), 1);
    assert_eq!(count(r#"class="reward" type="reward""#, &[]), 0);
    assert_eq!(count(r#"class="reward""#, &[("type", "reward")]), 0);
    assert_eq!(count(r#"type="reward""#, &[("Type", "enemy")]), 0);
}

#[test]
fn a_property_that_is_a_slip_or_belongs_elsewhere_is_a_warning_even_without_forge() {
    for name in ["rewards", "spawn.Hrad", "grantRewards", "entryFee"] {
        let plane = cave(&[object(r#"type="reward""#, &[("reward", GOLD), (name, "5")])], &[]);
        assert_eq!(faults(&plane), [(Code::UnknownKey, "maps/cave.tmx", 2)], "{name}");
    }
}
