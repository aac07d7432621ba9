//! Findings as one types, and their fixes.

use std::fs;

use serde_json::json;

use super::editor::{Editor, uri};
use super::{Game, TABLES, enemy_with};

const NONE: [&str; 0] = [];

#[test]
fn findings_follow_the_unsaved_text() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    for (entry, expected) in [
        (r#"{"type": "gold"}"#, None),
        (r#"{"type": "gold", "cuont": 1}"#, Some(r#"unknown-key "cuont""#)),
        (r#"{"type": "item", "itemName": "Hat"}"#, Some(r#"unknown-item "Hat""#)),
        (r#"{"type": "item", "itemName": "Cap"}"#, None),
        (r#"{"editions": ["OLD", "ODD"]}"#, Some(r#"unknown-set "ODD""#)),
    ] {
        let found = editor.write(&file, &enemy_with(&format!("{entry}, {{}}"))).findings(&file);
        assert_eq!(found, Vec::from_iter(expected), "{entry}");
    }
    editor.close(&file);
    assert_eq!(editor.findings(&file), NONE);
    assert_eq!(fs::read_to_string(&file).unwrap(), "[]");
    assert_eq!(editor.shown, NONE);
}

#[test]
fn a_finding_about_many_lines_leaves_those_within_it_in_sight() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    editor.write(&file, "[{\r\n\"name\": \"Imp\",\r\n\"rewards\": [{\"cuont\": 1}]\r\n}]");
    assert_eq!(
        editor.findings(&file),
        ["never-pays {\r\n\"name\": \"Imp\",", "unknown-key \"cuont\""]
    );
}

#[test]
fn an_edit_to_one_file_reaches_the_others_whether_or_not_it_is_saved() {
    let game = Game::new();
    let mut editor = game.editor();
    let [enemies, tables] = ["world/enemies.json", "world/tables.json"].map(|it| game.path(it));
    editor.write(&enemies, &enemy_with(r#"{"type": "table", "table": "vault"}, {}"#));
    let unknown = [r#"unknown-table "vault""#];
    assert_eq!(editor.findings(&enemies), unknown);
    let renamed = TABLES.replace("hoard", "vault");
    assert_eq!(editor.write(&tables, &renamed).findings(&enemies), NONE);
    editor.close(&tables);
    assert_eq!(editor.findings(&enemies), unknown);

    fs::write(&tables, renamed).unwrap();
    let changes = json!({"changes": [{"uri": uri(&tables), "type": 2}]});
    editor.notify("workspace/didChangeWatchedFiles", changes);
    assert_eq!(editor.findings(&enemies), NONE);
}

#[test]
fn places_are_right_past_accents_emoji_and_any_line_end() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    let line = r#"{"name": "Reine é 👑🐜", "rewards": [{"subTypes": ["Ins‸ekt"]}]}"#;
    for start in ["[", "[ // 🐜\n", "[\r\n\r\n\t", "\u{feff}[", "\u{feff}[\n"] {
        let text = format!("{start}{line}]");
        let found = editor.write(&file, &text).findings(&file);
        assert!(found.contains(&r#"unknown-word "Insekt""#.to_owned()), "{start:?} {found:?}");
        assert_eq!(editor.completions(), ["Insect"]);
        assert_eq!(editor.act("Write `Insect`"), text.replace("Ins‸ekt", "Insect"));
    }
}

#[test]
fn an_edit_may_come_as_a_range() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.beside("loot.json"));
    assert_eq!(
        editor.write(&file, r#"{"$schema": "é🐜.js", "cuont": 1}"#).findings(&file).len(),
        1
    );
    let at = |character| json!({"line": 0, "character": character});
    let change = json!({"range": {"start": at(24), "end": at(26)}, "text": "ou"});
    let file_id = json!({"uri": uri(&file), "version": 9});
    editor.notify(
        "textDocument/didChange",
        json!({"textDocument": file_id, "contentChanges": [change]}),
    );
    assert_eq!(editor.findings(&file), NONE);
}

#[test]
fn one_action_makes_all_safe_fixes_and_no_guess() {
    let game = Game::new();
    let (mut editor, file) = (Editor::start(&["--forge"]), game.beside("loot.json"));
    editor.write(&file, r#"[{"Co‸unt": 2 "cardText": "{T}"}, {"subTypes": ["Goblim"]}]"#);
    assert_eq!(
        editor.act("Make all safe fixes in this file"),
        r#"[{"count": 2, "cardText": "\\{T\\}"}, {"subTypes": ["Goblim"]}]"#
    );
    assert!(editor.findings(&file).contains(&r#"unknown-word "Goblim""#.to_owned()));
    assert!(editor.shown[0].contains("built-in samples"), "{:?}", editor.shown);
}

#[test]
fn json_that_is_not_about_rewards_is_left_alone() {
    let game = Game::new();
    let mut editor = game.editor();
    let file = game.beside("package.json");
    for text in [r#"{"private": true, "version": "1.0"}"#, r#"{"private": true, "‸"#] {
        assert_eq!(editor.write(&file, text).findings(&file), NONE);
        assert_eq!(editor.completions(), NONE);
    }
}

#[test]
fn cards_that_cannot_be_loaded_are_mentioned_once() {
    let game = Game::new();
    let mut editor = Editor::start(&["--cards", &game.beside("lost.json")]);
    let file = game.path("world/enemies.json");
    for text in ["[]", "[ ]"] {
        assert_eq!(editor.write(&file, text).findings(&file), NONE);
    }
    assert!(editor.shown.len() == 1 && editor.shown[0].contains("lost.json"), "{:?}", editor.shown);
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn a_published_file_has_the_findings_of_check_before_and_after_an_edit() {
    let corpus = std::env::var("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    let file = format!("{corpus}/forge-res/adventure/Shandalar/world/shops.json");
    let checked = crate::spoils(&["check", &file, "--json"]).lines();
    let expected: Vec<_> = checked.iter().map(|it| it["code"].as_str().unwrap()).collect();
    assert!(expected.len() > 20);
    let (mut editor, text) = (Editor::start(&[]), fs::read_to_string(&file).unwrap());
    let before = editor.write(&file, &text).findings(&file);
    assert_eq!(Vec::from_iter(before.iter().map(|it| it.split(' ').next().unwrap())), expected);
    assert_eq!(editor.write(&file, &format!("\n{text}")).findings(&file), before);
}
