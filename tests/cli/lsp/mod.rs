//! `spoils lsp`, through the protocol.

mod answers;
mod clients;
mod editor;
mod findings;
mod games;
mod robustness;

use editor::Editor;
use tempfile::TempDir;

use crate::planes::plane;

const CARDS: &str = r#"{"format": "spoils-cards", "version": 2, "rarities": ["junk", "epic"],
  "sets": [{"code": "OLD", "name": "Old Times"}, {"code": "NEW", "name": "New Times"}],
  "cards": [
    {"name": "Ant", "cardTypes": ["Creature"], "subTypes": ["Insect"], "tags": ["small"],
     "stats": {"legs": 6}, "printings": [{"set": "OLD", "rarity": "junk"}]},
    {"name": "Giant Ant", "cardTypes": ["Creature"], "subTypes": ["Insect"], "tags": ["fierce"],
     "printings": [{"set": "NEW", "rarity": "epic"}]},
    {"name": "Éclair \"Deluxe\"", "cardTypes": ["Artifact"], "subTypes": ["Food"],
     "printings": [{"set": "NEW", "rarity": "common"}]}]}"#;
const CONFIG: &str = r#"{"variables": {"luck": 2, "level": 1}, "flags": ["night"],
  "customRewards": ["dust"]}"#;
const ITEMS: &str = r#"[{"name": "Cap"},
  {"description": "🗡️ à deux", "name": "Épée", "tags": ["sharp"], "stats": {"edge": 3}}]"#;
const TABLES: &str = r#"{"purse": [{"type": "gold", "count": 5}],
  "hoard": [{"type": "gold", "count": 50}]}"#;

/// A small game's plane, in a folder whose name a URI must escape.
struct Game {
    _folder: TempDir,
    plane: String,
    cards: String,
}

impl Game {
    fn new() -> Self {
        let (folder, _) = plane(&[
            ("cards.json", CARDS),
            ("Île 1/config.json", CONFIG),
            ("Île 1/world/enemies.json", "[]"),
            ("Île 1/world/tables.json", TABLES),
            ("common/world/items.json", ITEMS),
            ("common/decks/ants.dck", "[Main]\n3 Ant\n1 Giant Ant\n"),
        ]);
        let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
        Self { plane: path("Île 1"), cards: path("cards.json"), _folder: folder }
    }

    fn path(&self, path: &str) -> String {
        format!("{}/{path}", self.plane)
    }

    fn beside(&self, path: &str) -> String {
        self.cards.replace("cards.json", path)
    }

    fn editor(&self) -> Editor {
        Editor::start(&["--cards", &self.cards, "--no-forge"])
    }
}

/// The text of an `enemies.json` whose one enemy has these entries.
fn enemy_with(entries: &str) -> String {
    format!(r#"[{{"name": "Queen", "deck": ["decks/ants.dck"], "rewards": [{entries}]}}]"#)
}
