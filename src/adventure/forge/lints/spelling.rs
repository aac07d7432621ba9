//! Spellings that this crate's reader forgives and Forge's does not.

use super::{Role, differs, refuses};
use crate::cards::Rarity;
use crate::diagnostic::{Diagnostic, Log, Remedy};
use crate::json::{Field, Json};
use crate::spec::form::Shape;
use crate::spec::key::About;
use crate::spec::{ColorType, Type, keys};
use crate::text::same_word;

/// Lints the keys and fixed words of one entry of type `kind`, without those within it.
pub(super) fn entry(json: Json<'_>, kind: Type, role: Role, log: &mut Log) {
    // Of any other format, the reader has said that Forge cannot read it at all.
    if !json.is_json() {
        return;
    }
    // The reader has reported what is wrong with the object itself.
    let Ok(object) = json.object(&mut Log::default()) else { return };
    for field in object.fields() {
        let Some(key) = keys::find(field.key, kind) else { continue };
        log.extend(check_key(field, key).map(|finding| finding.at(field.key_location())));
        let is_ignored_type = matches!(key.shape, Shape::Type) && role == Role::UnionMember;
        if !key.is_in_forge || !key.types.contains(kind) || is_ignored_type {
            continue;
        }
        let shape = if let Shape::List(element) = key.shape { element } else { key.shape };
        for value in field.value.items() {
            let Ok(word) = value.text() else { continue };
            log.extend(check_word(word, shape).map(|finding| finding.at(value.location())));
        }
        let is_empty_list = field.value.is_list() && field.value.items().next().is_none();
        if key.name == "itemNames" && is_empty_list {
            let message = "Forge fails on an empty `itemNames`, even beside `itemName`";
            log.push(refuses(message).at(field.value.location()));
        }
    }
}

fn check_key(field: Field<'_>, key: &About) -> Option<Diagnostic> {
    let name = key.name;
    if !key.is_in_forge {
        return Some(refuses(format!("Forge refuses `{name}`, which only spoils reads")));
    }
    if field.key != name {
        let finding = refuses(format!("Forge refuses the key `{}`", field.key));
        return Some(finding.respell(field.key, name));
    }
    match key.shape {
        Shape::List(_) if !field.value.is_list() && !field.is_null() => {
            let finding = refuses(format!("Forge needs a list for `{name}`"));
            let remedy = Remedy::put_in_list().at(field.value.location());
            Some(finding.with_help("put it in `[...]`").with_remedy(remedy))
        }
        Shape::Whole { .. } | Shape::Number { .. } | Shape::Either(..)
            if field.value.is_absent() =>
        {
            Some(
                refuses(format!("Forge needs a number for `{name}`"))
                    .with_help("leave the key out"),
            )
        }
        Shape::Either(..) if field.value.number().is_err() => {
            Some(refuses(format!("Forge needs a number for `{name}`, and has no formulas")))
        }
        _ => None,
    }
}

fn check_word(word: &str, shape: &Shape) -> Option<Diagnostic> {
    match shape {
        Shape::Type => check_type(word),
        Shape::Rarity => check_rarity(word),
        Shape::FilterColor | Shape::Color => check_color(word),
        Shape::ColorType => check_color_type(word),
        Shape::Date if word.trim().parse::<u16>().is_ok() => Some(
            differs("Forge reads a bare year as today").with_help("add the month, as in `2021-01`"),
        ),
        _ => None,
    }
}

fn check_type(word: &str) -> Option<Diagnostic> {
    let (proper, kind) = Type::find(word)?;
    if kind.is_extension() {
        return Some(differs(format!(
            "Forge pays nothing for `{proper}`, which only spoils knows"
        )));
    }
    if word == proper {
        return None;
    }
    let finding = differs(format!("Forge pays nothing for the type `{word}`"));
    Some(finding.respell(word, proper))
}

fn check_rarity(word: &str) -> Option<Diagnostic> {
    let Some(rarity) = Rarity::named(word) else {
        return Some(differs(format!(
            "Forge matches no card for the rarity `{word}`, which it lacks"
        )));
    };
    let proper = match rarity {
        Rarity::BasicLand => "Basic Land",
        Rarity::MythicRare => "Mythic Rare",
        Rarity::Unrated => "Unknown",
        other => other.as_str(),
    };
    let is_named = [proper, rarity.as_str()].iter().any(|name| name.eq_ignore_ascii_case(word));
    if is_named || Rarity::from_letter(word).is_some() {
        return None;
    }
    let finding = differs(format!("Forge matches no card for the rarity `{word}`"));
    Some(finding.respell(word, proper))
}

fn check_color(text: &str) -> Option<Diagnostic> {
    const PLAYER: &str = "colorID";
    let is_misspelt_player = text.eq_ignore_ascii_case(PLAYER) && text != PLAYER;
    if !text.contains([',', ' ']) && !is_misspelt_player {
        return None;
    }
    let mut proper = Vec::new();
    for word in text.split(',').map(str::trim) {
        proper.push(if same_word(word, PLAYER) { PLAYER } else { word }.to_owned());
    }
    proper.retain(|word| !word.is_empty());
    let finding = differs(format!("Forge reads `{text}` as no colour"));
    let finding = finding.with_help(format!("write `\"{}\"`", proper.join("\", \"")));
    let is_better = !proper.is_empty() && !proper.iter().any(|word| word.contains(' '));
    Some(finding.with_remedy(is_better.then(|| Remedy::split(proper))))
}

fn check_color_type(word: &str) -> Option<Diagnostic> {
    let mut names = ColorType::ALL.into_iter().map(ColorType::as_str);
    let proper = names.find(|name| same_word(name, word) && *name != word)?;
    let finding = refuses(format!("Forge fails on the `colorType` `{word}`"));
    Some(finding.respell(word, proper))
}
