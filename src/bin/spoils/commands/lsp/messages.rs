//! What the editor sends.
//!
//! A URI stays text here. Editors leave characters such as `[` unescaped, which the `Uri` of `lsp-types`
//! refuses, and each knows its files only by its own spelling.

use lsp_types::{CodeActionKind, Position, Range, TextDocumentContentChangeEvent};
use serde::Deserialize;
use serde_json::Value;

use super::hover::Markup;

/// A message about one file, with the rest of its parameters.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct About<Rest, File = Named> {
    pub text_document: File,
    #[serde(flatten)]
    pub rest: Rest,
}

#[derive(Deserialize)]
pub struct Named {
    pub uri: String,
}

#[derive(Deserialize)]
pub struct Opened {
    pub uri: String,
    pub version: i32,
    pub text: String,
}

#[derive(Deserialize)]
pub struct Edited {
    pub uri: String,
    pub version: i32,
}

#[derive(Deserialize)]
pub struct Nothing {}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Edits {
    pub content_changes: Vec<TextDocumentContentChangeEvent>,
}

#[derive(Deserialize)]
pub struct Cursor {
    pub position: Position,
}

#[derive(Deserialize)]
pub struct Selection {
    pub range: Range,
    pub context: Wanted,
}

#[derive(Deserialize)]
pub struct Wanted {
    pub only: Option<Vec<CodeActionKind>>,
}

/// The files that have changed on the disk.
#[derive(Deserialize)]
pub struct DiskChanges {
    #[serde(default)]
    pub changes: Vec<Named>,
}

/// What the editor has said that it can do.
#[derive(Clone, Copy)]
pub struct Abilities {
    pub markup: Markup,
    pub watches_files: bool,
}

impl Abilities {
    /// Reads the parameters of `initialize`.
    pub fn of(params: &Value) -> Self {
        let capabilities = &params["capabilities"];
        let prefers_plain =
            capabilities["textDocument"]["hover"]["contentFormat"][0] == "plaintext";
        Self {
            markup: if prefers_plain { Markup::Plain } else { Markup::Markdown },
            watches_files: capabilities["workspace"]["didChangeWatchedFiles"]["dynamicRegistration"]
                == true,
        }
    }
}
