//! Spellings that this reader forgives and Forge's does not.

use super::keys::{self, Type};
use crate::cards::Rarity;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::json::{Json, Object};

const EXTENSIONS: &[&str] = &[
    "weight",
    "unique",
    "rarityWeights",
    "maxOwned",
    "pity",
    "when",
    "entries",
    "table",
    "name",
    "$schema",
];
const NUMBERS: &[&str] = &["probability", "count", "addMaxCount", "startDate", "endDate"];
const LISTS: &[&str] = &[
    "itemNames",
    "editions",
    "colors",
    "rarity",
    "cardTypes",
    "superTypes",
    "subTypes",
    "keyWords",
    "deckNeeds",
    "manaCosts",
    "cardUnion",
    "rotation",
];

pub(super) fn check_keys(entry: &Object<'_>, log: &mut Log) {
    for field in entry.fields() {
        let Some(key) = keys::find(field.key) else { continue };
        let (fault, help) = if EXTENSIONS.contains(&key) {
            (format!("Forge refuses `{key}`, which only spoils reads"), None)
        } else if key != field.key {
            (format!("Forge refuses the key `{}`", field.key), Some(format!("write `{key}`")))
        } else if LISTS.contains(&key) && !field.value.is_list() && !field.is_null() {
            (format!("Forge needs a list for `{key}`"), Some("put it in `[...]`".to_owned()))
        } else if NUMBERS.contains(&key) && field.value.is_absent() {
            (format!("Forge needs a number for `{key}`"), Some("leave the key out".to_owned()))
        } else {
            continue;
        };
        let warning = Diagnostic::warning(Code::ForgeRefuses, fault).at(field.key_location());
        log.push(help.into_iter().fold(warning, Diagnostic::with_help));
    }
}

pub(super) fn check_type(json: Json<'_>, proper: &str, read: Type, log: &mut Log) {
    let written = json.text().unwrap_or_default();
    if read.is_extension() {
        let message = format!("Forge pays nothing for `{proper}`, which only spoils knows");
        log.push(json.warning(Code::ForgeDiffers, message));
    } else if written != proper {
        let message = format!("Forge pays nothing for the type `{written}`");
        log.push(json.warning(Code::ForgeDiffers, message).with_help(format!("write `{proper}`")));
    }
}

pub(super) fn check_rarity(json: Json<'_>, read: Rarity) -> Option<Diagnostic> {
    let written = json.text().ok()?;
    let proper = match read {
        Rarity::BasicLand => "Basic Land",
        Rarity::MythicRare => "Mythic Rare",
        Rarity::Unrated => "Unknown",
        other => other.as_str(),
    };
    let is_known = Rarity::from_letter(written).is_some()
        || [proper, read.as_str()].iter().any(|known| known.eq_ignore_ascii_case(written));
    let message = || format!("Forge matches no card for the rarity `{written}`");
    (!is_known)
        .then(|| json.warning(Code::ForgeDiffers, message()).with_help(format!("write `{proper}`")))
}

pub(super) fn check_color(json: Json<'_>) -> Option<Diagnostic> {
    let written = json.text().ok()?;
    let is_misspelt_player = written.eq_ignore_ascii_case("colorID") && written != "colorID";
    if !written.contains([',', ' ']) && !is_misspelt_player {
        return None;
    }
    let proper = |word: &str| match word.trim() {
        word if word.eq_ignore_ascii_case("colorID") => "\"colorID\"".to_owned(),
        word => format!("\"{word}\""),
    };
    let words: Vec<String> = written.split(',').map(proper).collect();
    let warning = json.warning(Code::ForgeDiffers, format!("Forge reads `{written}` as no colour"));
    Some(warning.with_help(format!("write `{}`", words.join(", "))))
}
