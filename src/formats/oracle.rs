//! The facts of a face, which Scryfall and MTGJSON both copy from Magic's Oracle database.

use std::borrow::Cow;

use super::magic;
use crate::cards::{Card, Colors, Date, Rarity};
use crate::diagnostic::Diagnostic;

/// Layouts of things that are not cards for rewards. The list of those that are keeps growing.
const OTHER_LAYOUTS: [&str; 8] = [
    "art_series",
    "double_faced_token",
    "emblem",
    "front_card",
    "planar",
    "scheme",
    "token",
    "vanguard",
];
/// Types of sets that hold only tokens, or replicas such as gold-bordered cards.
const OTHER_SET_TYPES: [&str; 3] = ["memorabilia", "minigame", "token"];
/// Keywords in one record. Each may cost a search of the card's text.
const MOST_KEYWORDS: usize = 100;

pub(super) fn is_card_layout(layout: &str) -> bool {
    !OTHER_LAYOUTS.contains(&layout)
}

pub(super) fn is_card_set(set_type: &str) -> bool {
    !OTHER_SET_TYPES.contains(&set_type)
}

/// One face. The error says why it cannot be used.
pub(super) fn face(name: &str, type_line: &str, text: &str) -> Result<Card<'static>, String> {
    if name.trim().is_empty() {
        return Err("its name is empty".to_owned());
    }
    if type_line.len() > magic::LONGEST_TYPE_LINE {
        return Err(format!("its type line is over {} bytes long", magic::LONGEST_TYPE_LINE));
    }
    // Subtypes always follow a dash here, so an unknown word such as `Stickers` is a card type.
    let mut type_line = front(type_line).replace('’', "'").replace('–', "—").replace(" - ", "—");
    if !type_line.contains('—') {
        type_line.push('—');
    }
    let mut card = Card::new(name.trim().to_owned()).type_line(&type_line).text(text.to_owned());
    card.ante = text.contains("playing for ante");
    Ok(card)
}

/// The front's part of a name or type line such as `A // B`.
pub(super) fn front(joined: &str) -> &str {
    joined.split_once(" // ").map_or(joined, |(front, _)| front)
}

pub(super) fn colors(letters: &[String]) -> Result<Colors, String> {
    letters.iter().map(|letter| letter.parse::<Colors>().map_err(reason)).collect()
}

/// Rounds down, for the cards that cost half a mana.
pub(super) fn mana_value(value: f64) -> Result<u32, String> {
    if !(0.0..=f64::from(u32::MAX)).contains(&value) {
        return Err(format!("its mana value is {value}"));
    }
    Ok(value as u32)
}

pub(super) fn rarity(word: Option<&str>, card: &Card<'_>) -> Result<&'static Rarity, String> {
    if magic::is_basic(card) {
        return Ok(&Rarity::BasicLand);
    }
    match word {
        None => Ok(&Rarity::Unrated),
        Some(word) if word.eq_ignore_ascii_case("bonus") => Ok(&Rarity::Special),
        Some(word) => Rarity::named(word).ok_or_else(|| format!("unknown rarity `{word}`")),
    }
}

pub(super) fn date(text: Option<&str>) -> Result<Option<Date>, String> {
    text.map(|text| text.parse().map_err(reason)).transpose()
}

pub(super) fn keywords(words: Option<&[String]>) -> Result<Vec<Cow<'static, str>>, String> {
    let words = words.unwrap_or_default();
    if words.len() > MOST_KEYWORDS {
        return Err(format!("it has over {MOST_KEYWORDS} keywords"));
    }
    Ok(words.iter().map(|word| magic::keyword(word)).collect())
}

pub(super) fn text(field: &Option<String>) -> &str {
    field.as_deref().unwrap_or_default()
}

pub(super) fn needed<T>(value: Option<T>, key: &str) -> Result<T, String> {
    value.ok_or_else(|| format!("it has no `{key}`"))
}

fn reason(fault: Diagnostic) -> String {
    fault.message().to_owned()
}
