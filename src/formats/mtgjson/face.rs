//! The record that MTGJSON has for each face of a card.

use serde::Deserialize;

use crate::cards::{Card, Colors};
use crate::formats::oracle::{self, needed, text};

/// An entry of `cards`: one face of one printing.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "a card object")]
pub(super) struct Face {
    pub(super) uuid: Option<String>,
    name: String,
    face_name: Option<String>,
    flavor_name: Option<String>,
    printed_name: Option<String>,
    face_printed_name: Option<String>,
    language: Option<String>,
    color_identity: Option<Vec<String>>,
    /// Version 4 has the names of all faces here, and only this face's in `name`.
    names: Option<Vec<String>>,
    pub(super) side: Option<String>,
    pub(super) layout: Option<String>,
    #[serde(rename = "type")]
    type_line: Option<String>,
    text: Option<String>,
    colors: Option<Vec<String>>,
    mana_cost: Option<String>,
    mana_value: Option<f64>,
    /// The older name of `manaValue`. Some files have both.
    converted_mana_cost: Option<f64>,
    keywords: Option<Vec<String>>,
    pub(super) number: Option<String>,
    pub(super) rarity: Option<String>,
    pub(super) set_code: Option<String>,
    pub(super) printings: Option<Vec<String>>,
    pub(super) is_funny: Option<bool>,
    pub(super) is_oversized: Option<bool>,
    pub(super) promo_types: Option<Vec<String>>,
}

impl Face {
    pub(super) fn is_front(&self) -> bool {
        if text(&self.layout) == "meld" && self.names.is_some() {
            // Version 4 gives the three cards of a meld a side each. Only the result has no cost.
            return self.mana_cost.is_some() || text(&self.type_line).contains("Land");
        }
        matches!(text(&self.side), "" | "a")
    }

    pub(super) fn full_name(&self) -> String {
        let names = self.names.as_ref().filter(|names| !names.is_empty());
        names.map_or_else(|| self.name.clone(), |names| names.join(" // "))
    }

    /// Whether it is one half of a split card.
    pub(super) fn is_split(&self) -> bool {
        ["split", "aftermath"].contains(&text(&self.layout))
    }

    /// Returns the colour identity, if a booster would balance `card` otherwise by its colours.
    pub(super) fn unusual_identity(&self, card: &Card<'_>) -> Option<Colors> {
        let identity = oracle::colors(self.color_identity.as_ref()?).ok()?;
        let is_land = card.card_types.iter().any(|word| word == "Land");
        (!is_land && (self.is_split() || identity != card.colors)).then_some(identity)
    }

    pub(super) fn card(&self) -> Result<Card<'static>, String> {
        let name = self.face_name.as_deref().unwrap_or_else(|| oracle::front(&self.name));
        let type_line = needed(self.type_line.as_ref(), "type")?;
        let mut card = oracle::face(name, type_line, text(&self.text))?;
        card.colors = oracle::colors(needed(self.colors.as_ref(), "colors")?)?;
        let mana_value = needed(self.mana_value.or(self.converted_mana_cost), "manaValue")?;
        card.mana_value = oracle::mana_value(mana_value)?;
        card.keywords = oracle::keywords(self.keywords.as_deref())?;
        let full_name = self.full_name();
        let is_english = self.language.as_deref().is_none_or(|it| it == "English");
        let printed = [&self.printed_name, &self.face_printed_name]
            .into_iter()
            .flatten()
            .filter(|_| is_english);
        let names = full_name
            .split(" // ")
            .chain(self.flavor_name.as_deref())
            .chain(printed.flat_map(|it| it.split(" // ")));
        Ok(card.other_names(names.map(str::to_owned)))
    }
}
