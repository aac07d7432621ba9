//! What the config gives a new game: items, decks and sets. A plane keeps none of it, and only
//! checks that each name leads somewhere.

use super::Reader;
use super::levels::{CONFIG, DIFFICULTY};
use crate::diagnostic::{Location, Log, Source};
use crate::json::{Document, Json};

/// The keys of a difficulty that give a deck for each colour.
const DECK_LISTS: [&str; 4] =
    ["starterDecks", "constructedStarterDecks", "pileDecks", "commanderDecks"];

impl Reader<'_> {
    /// The config's syntax and the form of its difficulties have been reported already.
    pub(super) fn check_new_game(&mut self, config: &Source) {
        let Ok(document) = Document::parse(config, &mut Log::default()) else { return };
        if !document.root().is_object() {
            return;
        }
        let Some(config) = CONFIG.read(document.root(), &mut self.log) else { return };
        for json in config.items("difficulties").filter(|json| json.is_object()) {
            let Some(difficulty) = DIFFICULTY.read(json, &mut self.log) else { continue };
            for json in difficulty.items("startItems") {
                let name = self.check_item(json);
                self.item_needs.start_items.extend(name);
            }
            for decks in DECK_LISTS.iter().filter_map(|key| difficulty.get(key)) {
                self.check_decks(decks);
            }
        }
        for json in config.items("starterEditions") {
            if let Some(code) = self.log.keep(json.text()) {
                self.check_set(code, || json.location());
            }
        }
        if let Some(json) = config.get("starterDecksByEdition") {
            let sets = json.object(&mut self.log);
            let Some(sets) = self.log.keep(sets) else { return };
            for set in sets.fields().filter(|set| !set.value.is_absent()) {
                self.check_set(set.key, || set.key_location());
                self.check_decks(set.value);
            }
        }
    }

    /// The name in `json`, with a warning if the catalogue lacks it.
    pub(super) fn check_item(&mut self, json: Json<'_>) -> Option<String> {
        let name = self.log.keep(json.name())?;
        if let Err(unknown) = self.resolver.item_name(&name) {
            self.log.push(unknown.at(json.location()));
        }
        Some(name)
    }

    /// Reads each deck of an object such as `{"W": "decks/white.dck"}`.
    fn check_decks(&mut self, json: Json<'_>) {
        let decks = json.object(&mut self.log);
        let Some(decks) = self.log.keep(decks) else { return };
        for json in decks.fields().map(|field| field.value).filter(|json| !json.is_absent()) {
            self.deck_named(json);
        }
    }

    fn check_set(&mut self, code: &str, at: impl Fn() -> Location) {
        let catalogue = self.resolver.catalogue();
        // Forge's own config lists `(All)`, for a start that keeps to no set.
        if catalogue.find_set(code).is_none() && !code.trim().eq_ignore_ascii_case("(All)") {
            self.log.push(catalogue.unknown_set(code).at(at()));
        }
    }
}
