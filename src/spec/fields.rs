//! Reading the lists and plain fields of a game's own objects, such as items and enemies.

use std::sync::Arc;

use super::level::lint_list_for_forge;
use crate::diagnostic::{Log, Source};
use crate::json::{Document, Json, Object};

/// The document of a file that holds a list.
pub(crate) fn parse_list(source: &Source, log: &mut Log) -> Option<Arc<Document>> {
    let document = Document::parse(source, log);
    let document = log.keep(document)?;
    let root = document.root();
    if !root.is_list() && !root.is_object() {
        log.push(root.expected_holder("a list"));
        return None;
    }
    lint_list_for_forge(root, log);
    Some(document)
}

/// The `name` that `owner` must have, as written.
pub(crate) fn required_name<'a>(
    object: &Object<'a>,
    owner: &str,
    log: &mut Log,
) -> Option<(&'a str, Json<'a>)> {
    object.require(owner, "name", log, |json| {
        let name = json.text()?;
        if name.trim().is_empty() { Err(json.expected("a name")) } else { Ok((name, json)) }
    })
}

pub(crate) fn text(object: &Object<'_>, key: &str, log: &mut Log) -> String {
    object.read(key, log, Json::text).unwrap_or_default().to_owned()
}

pub(crate) fn flag(object: &Object<'_>, key: &str, log: &mut Log) -> bool {
    object.read(key, log, Json::flag).unwrap_or(false)
}

pub(crate) fn amount(object: &Object<'_>, key: &str, log: &mut Log) -> Option<u32> {
    object.read(key, log, |json| json.whole(0..=crate::limits::AMOUNT))
}
