//! Finding `common`, and checking one file as what it is.

use crate::gating::found;
use crate::planes::plane;
use crate::{PLANE, spoils};

#[test]
fn common_is_the_one_named_or_beside_the_plane_or_with_the_cards() {
    let enemy = |name: &str| format!(r#"[{{"name": "{name}", "life": -1}}]"#);
    let (folder, _) = plane(&[
        ("away/Isle/world/shops.json", "[]"),
        ("near/Isle/config.json", "{}"),
        ("near/common/world/enemies.json", &enemy("Beside")),
        ("base/world/enemies.json", &enemy("Named")),
        ("res/adventure/common/world/enemies.json", &enemy("Forge's")),
        ("res/cardsfolder/ant.txt", "Name:Ant"),
        ("res/editions/Old.txt", "[metadata]\nCode=OLD\n[cards]\nC Ant"),
    ]);
    let [away, near, base, res, lost] = ["away/Isle", "near/Isle", "base", "res", "lost"]
        .map(|path| format!("{}/{path}", folder.path().display()));
    let owners = |args: &[&str]| found(args, ["owner", "line"]);
    assert_eq!(owners(&[&near, "--cards", &res, "--common", &base]), ["Named 1"]);
    assert_eq!(owners(&[&near, "--cards", &res]), ["Beside 1"]);
    assert_eq!(owners(&[&away, "--cards", &res]), ["Forge's 1"]);
    assert!(spoils(&["check", &away]).stderr.contains("no `common`"));
    assert!(spoils(&["find", &away, "Mountain"]).stderr.contains("no `common`"));
    assert!(!spoils(&["check", &near]).stderr.contains("no `common`"));
    assert_eq!(spoils(&["check", &away, "--common", &lost]).status, 2);
}

#[test]
fn each_file_of_the_sample_plane_is_sound_alone() {
    let mut folders = vec![std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("data/adventure")];
    let mut files = 0;
    while let Some(path) = folders.pop() {
        if let Ok(entries) = path.read_dir() {
            folders.extend(entries.map(|entry| entry.unwrap().path()));
            continue;
        }
        let run = spoils(&["check", path.to_str().unwrap()]);
        assert_eq!(run.stdout, "0 errors, 0 warnings, 0 notes\n", "{}", path.display());
        assert!(run.stderr.contains("Emberfall"), "{}", path.display());
        files += 1;
    }
    assert!(files > 20);
}

#[test]
fn a_file_of_a_plane_has_its_own_findings_and_knows_the_others() {
    let map = r#"<map><object id="1" type="enemy"><properties><property name="enemy" value="Imp"/></properties></object>
        <object id="2" type="enemy"><properties><property name="enemy" value="Nobody"/></properties></object></map>"#;
    let template = r#"<template><object type="reward"><properties>
        <property name="reward" value='[{"cuont": 1}]'/></properties></object></template>"#;
    let files = [
        (
            "common/world/enemies.json",
            r#"[{"name": "Imp", "equipment": ["Cap", "Hat"]}]"#,
            "unknown-item 1",
        ),
        ("Plane/world/items.json", r#"[{"name": "Cap", "Cost": 5}]"#, "forge-refuses 1"),
        ("Plane/world/enemies-new.json", r#"[{"name": "Imp", "life": -1}]"#, "invalid-value 1"),
        ("Plane/world/tables.json", r#"{"a": [{"type": "gold", "count": -1}]}"#, "invalid-value 1"),
        ("Plane/world/biomes/fen.json", r#"{"enemies": ["Imp", "Nobody"]}"#, "unknown-enemy 1"),
        ("Plane/config.json", r#"{"restrictedCards": ["Nobody"]}"#, "unknown-card 1"),
        ("Plane/maps/deep/cave.tmx", map, "unknown-enemy 2"),
        ("Plane/maps/unused.tx", template, "unknown-key 2"),
        ("Plane/decks/unused.dck", "[Main]\n1 Nobody", "unknown-card 2"),
        ("Plane/decks/unused.json", r#"{"template": {"count": 0}}"#, "invalid-value 1"),
    ];
    let (folder, _) = plane(&files.map(|(path, text, _)| (path, text)));
    for (path, _, expected) in files {
        let file = format!("{}/{path}", folder.path().display());
        assert_eq!(found(&[&file], ["code", "line"]), [expected], "{path}");
    }
}

#[test]
fn a_file_of_no_plane_is_told_by_its_name_and_keys() {
    let map = r#"<map><object id="1" type="enemy"><properties><property name="enemy" value="Imp"/>
        <property name="reward" value='[{"cuont": 1}]'/></properties></object></map>"#;
    let files = [
        ("a.json", r#"[{"name": "Imp", "deck": ["gone.dck"]}]"#, "unknown-deck [0].deck[0]"),
        ("b.json", r#"[{"name": "Stall", "restockPrice": -1}]"#, "invalid-value [0].restockPrice"),
        (
            "c.json",
            r#"{"prize": [{"type": "table", "table": "lost"}, {"type": "gold"}]}"#,
            "unknown-table prize[0].table",
        ),
        ("d.json", r#"{"allowedEditions": ["ZZZZZ"]}"#, "unknown-set allowedEditions[0]"),
        (
            "e.json",
            r#"{"format": "spoils-cards", "version": 1, "cards": [{"nmae": 1}]}"#,
            "invalid-value ",
        ),
        ("f.json", r#"{"rarty": ["rare"]}"#, "unknown-key rarty"),
        ("g.toml", "[[items]]\nname = 'Cap'\nquest_item = 5", "invalid-value items[0].quest_item"),
        ("h.txt", "1 Nobody", "unknown-card "),
        ("items.json", r#"[{"name": "Cap", "cost": -1}]"#, "invalid-value [0].cost"),
        ("shops.json", r#"[{"type": "gold", "count": -1}]"#, "invalid-value [0].count"),
        ("config.json", r#"{"restrictedCards": ["Nobody"]}"#, "unknown-card restrictedCards[0]"),
        ("cave.tmx", map, "unknown-key object[id=1].reward[0].cuont"),
    ];
    for (path, text, expected) in files {
        let (folder, _) = plane(&[(path, text)]);
        let file = format!("{}/{path}", folder.path().display());
        assert_eq!(
            found(&[&file, "--allow", "never-pays"], ["code", "path"]),
            [expected],
            "{path}"
        );
    }
}

#[test]
fn a_planes_figures_say_which_amounts_they_use() {
    let note =
        |amounts| spoils(&["odds", PLANE, "--enemy", "Turnip Goblin", "--amounts", amounts]).stderr;
    assert!(note("documented").contains("wiki documents them; --amounts forge gives Forge's own"));
    assert!(note("forge").contains("amounts are Forge's own"));
}
