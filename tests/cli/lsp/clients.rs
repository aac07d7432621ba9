//! The ways in which editors differ.

use serde_json::json;

use super::editor::uri;
use super::{Editor, Game, enemy_with};
use crate::folder::Folder;

#[test]
fn a_file_gets_findings_and_fixes_under_each_spelling_of_its_uri() {
    let folder = Folder::of(&[
        ("Mod [v2] é/config.json", r#"{"rarities": ["junk"]}"#),
        ("Mod [v2] é/rat.json", "[]"),
    ]);
    let path = format!("{}/Mod [v2] é/rat.json", folder.0.path().display());
    let spellings = [format!("file://{}", path.replace(' ', "%20")), uri(&path)];
    let mut editor = Editor::start(&[]);
    for (uri, text) in spellings
        .iter()
        .zip([r#"{"type": "gold", "cuont": 1}"#, r#"{"type": "gold", "cuont": 1, "x": 1}"#])
    {
        editor.notify(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": uri, "version": 1, "text": text}}),
        );
    }
    let at = json!({"line": 0, "character": 19});
    let asked = json!({"textDocument": {"uri": spellings[0]}, "range": {"start": at, "end": at}, "context": {}});
    let actions = editor.request("textDocument/codeAction", asked);
    assert_eq!(actions["result"][0]["edit"]["changes"][&spellings[0]][0]["newText"], "count");
    assert_eq!(spellings.each_ref().map(|uri| editor.findings[uri].len()), [1, 2]);
}

#[test]
fn the_server_waits_for_initialize_and_then_does_as_the_editor_can() {
    let game = Game::new();
    let mut editor = Editor::launch(&["--cards", &game.cards, "--no-forge", "--clientProcessId=7"]);
    assert_eq!(editor.request("shutdown", json!(null))["error"]["code"], -32002);
    editor.initialize(json!({
        "textDocument": {"hover": {"contentFormat": ["plaintext"]}},
        "workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}},
    }));
    let enemies = game.path("world/enemies.json");
    let hover = editor.write(&enemies, &enemy_with(r#"{"ty‸pe": "deckCard"}"#)).ask("hover");
    assert_eq!(hover["contents"]["kind"], "plaintext");
    let text = hover["contents"]["value"].as_str().unwrap();
    assert!(text.contains("Giant Ant") && !text.contains(['`', '*']), "{text}");
    assert_eq!(editor.registrations[0]["method"], "workspace/didChangeWatchedFiles");

    let mut change = |path: &str, kind: u8| {
        editor.notify(
            "workspace/didChangeWatchedFiles",
            json!({"changes": [{"uri": uri(path), "type": kind}]}),
        );
        editor.findings(&enemies).join(" ")
    };
    std::fs::write(&game.cards, super::CARDS.replace("Ant\"", "Bee\"")).unwrap();
    assert!(change(&game.cards, 2).contains("empty-deck-pool"));
    let deck = game.beside("common/decks/ants.dck");
    std::fs::remove_file(&deck).unwrap();
    assert!(change(&deck, 3).contains("unknown-deck"));
}
