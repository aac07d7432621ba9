//! What this reader forgives in a map, and Forge's engine does not.

use super::object_kind::ObjectKind;
use super::tiled::{Property, TiledObject};
use crate::adventure::files::{Files, normalized};
use crate::adventure::levels::MAP_OBJECT;
use crate::adventure::read::forge_lints::path;
use crate::diagnostic::{Code, Diagnostic, Location, Log, Remedy};

/// As [`path`], for a template whose path is `written` at `place`, from its map's folder.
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

/// Forge knows an object only by a `type` that is spelt exactly, and never by its properties.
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
fn type_in_forge(object: &TiledObject) -> Option<(&str, Location)> {
    if let Some(property) = object.type_property() {
        return Some((property.text(), property.locate(property.text())));
    }
    let holder = object.lineage().find(|holder| holder.type_attribute.is_some())?;
    Some((&holder.type_attribute.as_ref()?.value, holder.location.clone()))
}

/// Forge looks a property up by its exact name. The caller gives the lint its place.
pub(super) fn property_name(property: &Property) -> Option<Diagnostic> {
    let written = &property.name;
    let proper = MAP_OBJECT.find(written).filter(|&proper| proper != written)?;
    let message = format!("Forge ignores the property `{written}`");
    let lint = Diagnostic::warning(Code::ForgeDiffers, message);
    let remedy = Remedy::respell(written, proper).at(property.name_place());
    Some(lint.with_help(format!("write `{proper}`")).with_remedy(remedy))
}
