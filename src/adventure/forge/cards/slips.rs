//! Typing slips in scripts and editions.
//!
//! Both formats ignore what they do not know, so a slip silently costs a card its colours or a set
//! its booster. They have many keys of no concern here, so only a key that is very near one that is
//! read gets a warning.

use super::edition::Section;
use crate::diagnostic::{Code, Diagnostic, Source};

const METADATA_KEYS: &[&str] = &[
    "Code",
    "Code2",
    "Alias",
    "Name",
    "Date",
    "Booster",
    "DraftBooster",
    "CollectorBooster",
    "SetBooster",
    "BoosterSlots",
    "FoilChanceInBooster",
    "FoilAlwaysInCommonSlot",
    "AdditionalSheetForFoils",
    "ChanceReplaceCommonWith",
    "BoosterMustContain",
    "BoosterReplaceSlotFromPrintSheet",
    "SheetReplaceCardFromSheet",
    "SheetReplaceCardFromSheet2",
];
const SLOT_KEYS: &[&str] = &["Base", "Replace", "ExcludeDrawnNames"];
const SECTIONS: &[&str] = &["metadata", "cards"];
const SCRIPT_KEYS: &[&str] =
    &["Name", "ManaCost", "Colors", "Types", "Oracle", "AlternateMode", "CopyFaceFrom"];

/// For a `key` that a script's reader does not know. It is a slice of `source`.
pub(super) fn in_script(key: &str, source: &Source) -> Option<Diagnostic> {
    // These are nearly all the lines of all scripts.
    if key.len() < 4 || key == "SVar" || key.starts_with('#') {
        return None;
    }
    Some(unknown("key", key, near(key, SCRIPT_KEYS)?, source))
}

pub(super) fn in_edition(section: &Section<'_>, source: &Source, warnings: &mut Vec<Diagnostic>) {
    if let Some(meant) = slip_for(section.name, SECTIONS) {
        warnings.push(unknown("section", section.name, meant, source));
    }
    let is_metadata = section.is("metadata");
    for line in &section.lines {
        let warning = match line.split_once('=') {
            Some((key, _)) => key_slip(key.trim_end(), is_metadata, source),
            None if is_metadata => missing_equals(line, source),
            None => None,
        };
        warnings.extend(warning);
    }
}

fn key_slip(key: &str, is_metadata: bool, source: &Source) -> Option<Diagnostic> {
    let keys = if is_metadata { METADATA_KEYS } else { SLOT_KEYS };
    if !is_metadata && is_among(key, METADATA_KEYS) {
        let warning = Diagnostic::warning(Code::CardData, format!("`{key}` does nothing here"));
        return Some(warning.with_help("it belongs under `[metadata]`").at(source.locate(key)));
    }
    Some(unknown("key", key, slip_for(key, keys)?, source))
}

fn missing_equals(line: &str, source: &Source) -> Option<Diagnostic> {
    let key = line.split([' ', ':']).next().filter(|key| is_among(key, METADATA_KEYS))?;
    let warning = Diagnostic::warning(Code::CardData, "this line has no `=`, and is ignored");
    Some(warning.with_help(format!("write `{key}=`")).at(source.locate(line)))
}

fn unknown(what: &str, written: &str, meant: &str, source: &Source) -> Diagnostic {
    Diagnostic::warning(Code::CardData, format!("unknown {what} `{written}` is ignored"))
        .with_help(format!("did you mean `{meant}`?"))
        .at(source.locate(written))
}

fn is_among(word: &str, known: &[&str]) -> bool {
    known.iter().any(|known| known.eq_ignore_ascii_case(word))
}

/// As [`near`], for an edition's words, whose case does not matter.
fn slip_for(word: &str, known: &[&'static str]) -> Option<&'static str> {
    if is_among(word, known) { None } else { near(word, known) }
}

/// The first of `known` that is at most one edit from `word`, and one more for each full 16 of its
/// letters. Case does not count.
fn near(word: &str, known: &[&'static str]) -> Option<&'static str> {
    known.iter().copied().find(|known| {
        let most_edits = 1 + known.len() / 16;
        known.len().abs_diff(word.len()) <= most_edits
            && strsim::osa_distance(&known.to_lowercase(), &word.to_lowercase()) <= most_edits
    })
}
