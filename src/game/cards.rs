//! The cards of all of a game's layers, as one database.

use rustc_hash::FxHashSet;

use crate::cards::{Card, CardDatabase, CardSet, Item, MemoryDatabase, is_spreadsheet};
use crate::diagnostic::{Diagnostic, Error, Location, Source};
use crate::text::fold;

/// Databases from the lowest layer up. A card or a set hides those of its name in lower layers.
pub(super) struct LayeredCards<'a>(pub(super) Vec<&'a dyn CardDatabase>);

impl CardDatabase for LayeredCards<'_> {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        let mut hidden = FxHashSet::default();
        for (level, layer) in self.0.iter().enumerate().rev() {
            // Within one layer, records with one name are printings of one card.
            let mut names = Vec::new();
            layer.for_each_card(&mut |card| {
                names.extend((level > 0).then(|| fold(&card.name)));
                if hidden.is_empty() || !hidden.contains(&fold(&card.name)) {
                    visit(card);
                }
            });
            hidden.extend(names);
        }
    }

    fn for_each_set(&self, visit: &mut dyn FnMut(&CardSet)) {
        let mut seen = FxHashSet::default();
        for layer in self.0.iter().rev() {
            layer.for_each_set(&mut |set| {
                if seen.insert(fold(&set.code)) {
                    visit(set);
                }
            });
        }
    }

    fn for_each_item(&self, visit: &mut dyn FnMut(&Item)) {
        self.0.iter().rev().for_each(|layer| layer.for_each_item(visit));
    }

    fn rarities(&self) -> Vec<String> {
        let mut seen = FxHashSet::default();
        self.0
            .iter()
            .flat_map(|layer| layer.rarities())
            .filter(|name| seen.insert(fold(name)))
            .collect()
    }

    fn warnings(&self) -> Vec<Diagnostic> {
        self.0.iter().flat_map(|layer| layer.warnings()).collect()
    }

    fn locate_rarity(&self, name: &str) -> Option<Location> {
        self.0.iter().rev().find_map(|layer| layer.locate_rarity(name))
    }
}

#[inline] // As `MemoryDatabase::read_card_file`.
pub(super) fn read(source: &Source) -> Result<MemoryDatabase, Error> {
    if !is_spreadsheet(source.name().unwrap_or_default(), source.text()) {
        return MemoryDatabase::read_card_file(source);
    }
    #[cfg(feature = "csv")]
    return MemoryDatabase::from_csv(source);
    #[cfg(not(feature = "csv"))]
    Err(Diagnostic::needs_feature("a spreadsheet", "csv").at(source.whole_file()).into())
}
