//! Forge's card scripts and editions, from their texts. Both Forge's `res` folder and a plane
//! hold them.
//!
//! A script gives a card's facts, and an edition gives it printings. An edition's booster is read
//! last, since its slots can draw on any edition.

mod alterations;
mod booster;
mod edition;
mod foils;
mod overlay;
mod script;
mod scripted;
mod sheet;
mod slips;
mod terms;

use edition::Edition;
pub(crate) use overlay::Overlay;
pub(crate) use script::Script;
use scripted::Scripted;
use sheet::Sheets;

use crate::cards::MemoryDatabase;
use crate::diagnostic::{Diagnostic, Source};

/// The scripted cards that an edition prints, and every edition as a set.
pub(crate) fn database(
    scripts: Vec<Script>,
    editions: &[Source],
    warnings: &mut Vec<Diagnostic>,
) -> MemoryDatabase {
    let mut scripted = Scripted::new(Vec::new(), scripts, warnings);
    let editions = Edition::parse_all(editions, warnings);
    let printed = scripted.print(&editions, vec![Vec::new(); editions.len()]);

    let mut cards = MemoryDatabase::new();
    let sheets = Sheets::new(&scripted, &editions, &printed);
    for position in 0..editions.len() {
        cards.insert_set(booster::set_with_boosters(&sheets, position));
    }
    cards.add_all(scripted.into_printed());
    cards
}
