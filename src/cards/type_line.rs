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
            match (among(&SUPER_TYPES), among(&CARD_TYPES)) {
                (Some(word), _) => add(&mut self.super_types, word.into()),
                (_, Some(word)) => add(&mut self.card_types, word.into()),
                _ if dash.is_some() => add(&mut self.card_types, word.to_owned().into()),
                _ => add(&mut self.sub_types, word.to_owned().into()),
            }
        }
        words(tail).for_each(|word| add(&mut self.sub_types, word.to_owned().into()));
        self
    }
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    let mut words = text.split_whitespace().peekable();
    std::iter::from_fn(move || match words.next()? {
        "Time" if words.next_if_eq(&"Lord").is_some() => Some("Time Lord"),
        word => Some(word),
    })
}

fn add<'a>(words: &mut Vec<Cow<'a, str>>, word: Cow<'a, str>) {
    if !words.contains(&word) {
        words.reserve_exact(1);
        words.push(word);
    }
}
