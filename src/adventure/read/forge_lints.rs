//! What this reader forgives in a plane's files, and Forge's engine does not.
//!
//! Maps, the keys of objects, reward entries and JSON syntax have lints of their own.

use crate::adventure::files::{Files, normalized};
use crate::diagnostic::{Code, Diagnostic, Log, Remedy};
use crate::json::Json;

/// For a value that Forge takes only as one object.
pub(super) fn lone_object(json: Json<'_>, log: &mut Log) {
    if json.is_list() {
        log.push(json.warning(Code::ForgeRefuses, "Forge needs an object here"));
    }
}

/// Forge hands a path to the system as it is written. The caller gives the lint its place.
pub(super) fn path(written: &str, files: &Files) -> Option<Diagnostic> {
    let plain = normalized(written);
    let real = files.spelling(&plain)?;
    let message = if written != written.trim() {
        format!("Forge does not find \"{written}\", with its outer whitespace")
    } else if written.contains('\\') {
        format!("Forge finds `{written}` only on Windows")
    } else if plain != real {
        format!("Forge finds `{written}` only where file names ignore case, as on Windows")
    } else {
        return None;
    };
    let lint = Diagnostic::warning(Code::ForgeDiffers, message);
    let lint = lint.with_help(format!("the file's path is `{real}`"));
    Some(lint.with_remedy(Remedy::respell(written, &real)))
}

/// Forge compares the names of enemies and shops exactly. The caller gives the lint its place.
pub(super) fn name(written: &str, proper: &str) -> Option<Diagnostic> {
    let proper = proper.trim();
    if written.trim() == proper {
        return None;
    }
    let message = format!("Forge does not find `{written}`, since it compares names exactly");
    Some(Diagnostic::warning(Code::ForgeDiffers, message).respell(written.trim(), proper))
}
