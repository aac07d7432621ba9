//! Broken text and broken messages, and how the server ends.

use serde_json::{Value, json};

use super::editor::{Editor, uri};
use super::{Game, enemy_with};

#[test]
fn every_request_is_answered_at_each_stage_of_typing() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("world/enemies.json"));
    let text = enemy_with(
        "{'count': 1, /*é*/ \"cardName\": \"2 É\\\"🐜|\", // 🐜\r\n\"set\": {x: \"é\"}}",
    );
    for (at, _) in text.char_indices().skip(1) {
        let (typed, rest) = text.split_at(at);
        for marked in [format!("{typed}‸{rest}"), format!("{typed}‸")] {
            editor.write(&file, &marked);
            for method in ["hover", "completion", "definition", "codeAction"] {
                editor.ask(method);
            }
        }
        let found = editor.findings(&file);
        assert!(found.iter().any(|it| it.starts_with("syntax")), "{typed} {found:?}");
    }
    for text in
        ["‸", "]}‸", "\"‸", "\0‸", "\u{feff}‸", "[\"\\‸", &("[{\"a\":".repeat(50_000) + "‸")]
    {
        assert!(editor.write(&file, text).completions().is_empty());
        assert_eq!(editor.hover(), "");
    }
}

#[test]
fn names_outlast_a_config_that_is_half_typed() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.path("config.json"));
    editor.write(&file, r#"{"customRewards": ["gems"]}"#).findings(&file);
    editor.write(&file, r#"{"customRewards": ["gems"], "prices": {"ge‸"#);
    assert_eq!(editor.completions(), ["gems"]);
}

#[test]
fn a_broken_message_is_refused_and_the_next_is_served() {
    let game = Game::new();
    let (mut editor, file) = (game.editor(), game.beside("loot.json"));
    editor.write(&file, r#"{"type": "go‸"}"#);
    let bodies: [&[u8]; 5] = [b"", b"{", b"[]", b"\xff\xfe", br#"{"method": 5}"#];
    let headers: [&[u8]; 4] = [
        b"Content-Length: many\r\n\r\n{}",
        b"Content-Length: 99999999999\r\n\r\n",
        b"Content-Length: 2\r\n\r\n{\"cut\": 1}",
        b"\xffhello\r\n\r\n",
    ];
    for body in bodies {
        editor.send(body);
        assert_eq!(editor.completions(), ["gold"]);
    }
    for header in headers {
        editor.send_bytes(header);
        assert_eq!(editor.completions(), ["gold"]);
    }
    assert_eq!(editor.refusals.len(), bodies.len() + headers.len());
    assert!(editor.refusals.iter().all(|error| error["code"] == -32700));

    editor.notify("textDocument/didChange", json!({"textDocument": 7}));
    editor.notify("textDocument/didDance", Value::Null);
    assert_eq!(editor.request("textDocument/hover", json!([1]))["error"]["code"], -32602);
    assert_eq!(editor.request("textDocument/dance", json!({}))["error"]["code"], -32601);
    for file in [uri(&file), uri("/never/opened.json"), "untitled:1".to_owned()] {
        let position = json!({"line": u32::MAX, "character": u32::MAX});
        let params = json!({"textDocument": {"uri": file}, "position": position});
        assert_eq!(editor.request("textDocument/hover", params).get("result"), Some(&Value::Null));
    }
    assert_eq!(editor.completions(), ["gold"]);
}

#[test]
fn it_ends_as_the_protocol_says() {
    let mut editor = Editor::start(&["--stdio"]);
    assert_eq!(editor.request("shutdown", Value::Null).get("result"), Some(&Value::Null));
    assert_eq!(editor.request("textDocument/hover", json!({}))["error"]["code"], -32600);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.quit(), Some(0));

    let mut editor = Editor::start(&[]);
    editor.notify("exit", Value::Null);
    assert_eq!(editor.quit(), Some(1));
    assert_eq!(Editor::start(&[]).quit(), Some(0));
    assert_eq!(crate::spoils(&["lsp", "--config", "-"]).status, 2);
}
