//! What this reader forgives in a plane's files, and Forge's engine does not.
//!
//! Every `forge-refuses` and `forge-differs` finding about those files is made here. Reward entries
//! and JSON syntax have lints of their own.

use super::levels::Level;
#[cfg(feature = "forge")]
use super::{
    levels::MAP_OBJECT,
    object_kind::ObjectKind,
    tiled::{Property, TiledObject},
};
use crate::adventure::files::{Files, normalized};
#[cfg(feature = "forge")]
use crate::diagnostic::Location;
use crate::diagnostic::{Code, Diagnostic, Log, Remedy};
use crate::json::{Json, Object};
use crate::text::same_word;

/// Forge fails on a whole file for one key in the wrong case, or one lone value for a list.
pub(super) fn keys(object: &Object<'_>, level: &Level, log: &mut Log) {
    if !object.json().is_json() {
        return;
    }
    for field in object.fields() {
        let Some(key) = level.find(field.key) else { continue };
        if key != field.key {
            let message = format!("Forge refuses the key `{}`", field.key);
            let lint = Diagnostic::warning(Code::ForgeRefuses, message).at(field.key_location());
            log.push(lint.respell(field.key, key));
        }
        if level.lists.contains(&key) && !field.value.is_absent() {
            list(field.value, log);
        }
    }
}

/// Forge fails on a whole file for a key that it lacks.
pub(super) fn own_keys(object: &Object<'_>, keys: &[&str], log: &mut Log) {
    for field in object.fields() {
        if object.json().is_json() && keys.iter().any(|key| same_word(key, field.key)) {
            let message = format!("Forge lacks the key `{}`", field.key);
            log.push(Diagnostic::warning(Code::ForgeRefuses, message).at(field.key_location()));
        }
    }
}

/// For a value that Forge takes only as a list.
pub(super) fn list(json: Json<'_>, log: &mut Log) {
    if json.is_json() && !json.is_list() {
        let lint = json.warning(Code::ForgeRefuses, "Forge needs a list here");
        log.push(lint.with_help("put it in `[...]`").with_remedy(Remedy::put_in_list()));
    }
}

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

/// As [`path`], for a template whose path is `written` at `place`, from its map's folder.
#[cfg(feature = "forge")]
pub(super) fn template_path(
    written: &str,
    place: Location,
    from_plane: &str,
    files: &Files,
) -> Option<Diagnostic> {
    let lint = path(from_plane, files)?;
    // The two paths end in the same names, and before those the written one only climbs.
    let real = files.spelling(from_plane)?;
    let plain = normalized(written);
    let mut names: Vec<_> = plain.split('/').collect();
    for (name, real) in names.iter_mut().rev().zip(real.rsplit('/')) {
        if name.to_lowercase() == real.to_lowercase() {
            *name = real;
        }
    }
    let proper = names.join("/");
    let remedy = (proper != written).then(|| Remedy::respell(written, &proper).at(place));
    Some(lint.with_remedy(remedy))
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

/// Forge knows an object only by a `type` that is spelt exactly, and never by its properties.
#[cfg(feature = "forge")]
pub(super) fn object_type(object: &TiledObject, kind: ObjectKind, log: &mut Log) {
    let proper = kind.forge_name();
    let seen = type_in_forge(object);
    if seen.as_ref().is_some_and(|(name, _)| *name == proper) {
        return;
    }
    let has_only_a_class =
        |holder: &&TiledObject| holder.class_attribute.is_some() && holder.type_attribute.is_none();
    let (message, location) = match (object.lineage().find(has_only_a_class), seen) {
        (Some(holder), _) if object.type_property().is_none() => {
            let message = "Forge reads an object's `type=`, and ignores its `class=`";
            (message.to_owned(), holder.location.clone())
        }
        (_, Some((name, location))) => {
            (format!("Forge does not take the type `{name}` for `{proper}`"), location)
        }
        // The template that is lost may well have said it.
        _ if object.lineage().any(|holder| holder.has_lost_template) => return,
        _ => ("Forge ignores an object with no type".to_owned(), object.location.clone()),
    };
    let lint = Diagnostic::warning(Code::ForgeDiffers, message).at(location);
    let lint = lint.with_help(format!("write `type=\"{proper}\"`"));
    log.push(lint.with_remedy(retype(object, proper)));
}

/// Mends a type that is the `proper` one in another case or under `class`. Any other may mean
/// something to the game.
#[cfg(feature = "forge")]
fn retype(object: &TiledObject, proper: &str) -> Option<Remedy> {
    let (written, place) = match object.type_property() {
        Some(property) => (property.text(), property.locate(property.text())),
        None => {
            let attribute = object.nearest_type_attribute()?;
            if attribute.is_class && attribute.value.eq_ignore_ascii_case(proper) {
                return Some(Remedy::respell("class", "type").at(attribute.name_place.clone()));
            }
            (attribute.value.as_str(), attribute.value_place.clone())
        }
    };
    let is_misspelt = written != proper && written.trim().eq_ignore_ascii_case(proper);
    is_misspelt.then(|| Remedy::respell(written, proper).at(place))
}

/// The type that Forge sees, and where it is written.
#[cfg(feature = "forge")]
fn type_in_forge(object: &TiledObject) -> Option<(&str, Location)> {
    if let Some(property) = object.type_property() {
        return Some((property.text(), property.locate(property.text())));
    }
    let holder = object.lineage().find(|holder| holder.type_attribute.is_some())?;
    Some((&holder.type_attribute.as_ref()?.value, holder.location.clone()))
}

/// Forge looks a property up by its exact name. The caller gives the lint its place.
#[cfg(feature = "forge")]
pub(super) fn property_name(property: &Property) -> Option<Diagnostic> {
    let written = &property.name;
    let proper = MAP_OBJECT.find(written).filter(|&proper| proper != written)?;
    let message = format!("Forge ignores the property `{written}`");
    let lint = Diagnostic::warning(Code::ForgeDiffers, message);
    let remedy = Remedy::respell(written, proper).at(property.name_place());
    Some(lint.with_help(format!("write `{proper}`")).with_remedy(remedy))
}
