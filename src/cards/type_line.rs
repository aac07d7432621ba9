//! Sorting the words of a Magic type line.

use std::borrow::Cow;

use super::Card;

const SUPER_TYPES: [&str; 7] = ["Basic", "Elite", "Host", "Legendary", "Ongoing", "Snow", "World"];
const CARD_TYPES: [&str; 15] = [
    "Artifact",
    "Battle",
    "Conspiracy",
    "Creature",
    "Dungeon",
    "Enchantment",
    "Instant",
    "Kindred",
    "Land",
    "Phenomenon",
    "Plane",
    "Planeswalker",
    "Scheme",
    "Sorcery",
    "Vanguard",
];

impl Card<'_> {
    /// Adds the types of a Magic type line, such as `Legendary Creature — Elf Druid`.
    ///
    /// Without a dash, every word that is not one of Magic's supertypes or card types is a subtype.
    #[must_use]
    pub fn type_line(mut self, line: &str) -> Self {
        let dash = line.split_once('—').or_else(|| line.split_once(" - "));
        let (head, tail) = dash.unwrap_or((line, ""));
        for word in words(head) {
            let word = if word == "Tribal" { "Kindred" } else { word };
            let among = |known: &[&'static str]| known.iter().copied().find(|&known| known == word);
            if let Some(known) = among(&SUPER_TYPES) {
                add(&mut self.super_types, known.into());
            } else if let Some(known) = among(&CARD_TYPES) {
                add(&mut self.card_types, known.into());
            } else if dash.is_some() {
                add(&mut self.card_types, word.to_owned().into());
            } else {
                add(&mut self.sub_types, word.to_owned().into());
            }
        }
        for word in words(tail) {
            add(&mut self.sub_types, word.to_owned().into());
        }
        self
    }
}

/// Splits at spaces, but for `Time Lord`, which is one subtype.
fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut words = text.split_whitespace().peekable();
    std::iter::from_fn(move || match words.next()? {
        "Time" if words.next_if_eq(&"Lord").is_some() => Some("Time Lord"),
        word => Some(word),
    })
}

fn add<'a>(words: &mut Vec<Cow<'a, str>>, word: Cow<'a, str>) {
    if !words.contains(&word) {
        // Most lists hold one or two words, and a database has three lists for every card.
        words.reserve_exact(1);
        words.push(word);
    }
}
