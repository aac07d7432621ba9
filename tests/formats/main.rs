//! Other people's card files, on invented cards.

mod any_format;
mod corpus;
mod forge_boosters;
mod forge_cards;
mod forge_folder;
mod forge_slips;
mod merge;
mod mtgjson;
mod ordinary_files;
mod own_format;
mod peak_memory;
mod scryfall;
#[cfg(feature = "csv")]
mod spreadsheets;
mod vocabulary;

use std::path::PathBuf;

use serde_json::Value;
use spoils::formats::LoadedCards;
use spoils::{Card, Code};

fn card<'a>(loaded: &'a LoadedCards, name: &str) -> &'a Card<'static> {
    let found = loaded.cards.cards().iter().find(|card| card.name == name);
    found.unwrap_or_else(|| panic!("no `{name}` among {:?}", names(loaded)))
}

fn names(loaded: &LoadedCards) -> Vec<&str> {
    loaded.cards.cards().iter().map(|card| &*card.name).collect()
}

/// Each printing as `SET number rarity`.
fn printings(card: &Card<'_>) -> Vec<String> {
    card.printings.iter().map(|p| format!("{} {} {}", p.set, p.number, p.rarity)).collect()
}

fn warning_codes(loaded: &LoadedCards) -> Vec<Code> {
    loaded.warnings.iter().map(|warning| warning.code()).collect()
}

/// `base` with the members of `changes`.
fn with(mut base: Value, changes: Value) -> Value {
    base.as_object_mut().unwrap().extend(changes.as_object().unwrap().clone());
    base
}

fn corpus_path(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("SPOILS_CORPUS").expect("SPOILS_CORPUS is not set")).join(path)
}

fn utf16(text: &str, unit: fn(u16) -> [u8; 2]) -> Vec<u8> {
    [0xfeff].into_iter().chain(text.encode_utf16()).flat_map(unit).collect()
}
