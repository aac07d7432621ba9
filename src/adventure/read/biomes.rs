//! The enemies that roam the world's biomes. A plane keeps none of this, and only checks that each
//! of them exists.

use super::levels::{BIOME, WORLD};
use super::{FileKind, Reader, find_file, forge_lints};
use crate::adventure::Enemy;
use crate::adventure::files::normalized;
use crate::adventure::roster::Roster;
use crate::diagnostic::{Code, Source};
use crate::json::Document;

impl Reader<'_> {
    pub(super) fn check_biomes(&mut self, enemies: &Roster<Enemy>) {
        let mut biomes = match find_file(self.files, "world/world.json", &mut self.log) {
            Ok(Some(world)) => self.named_biomes(&world),
            // A mod may replace some biomes, and leave `world.json` to the game that it overlays.
            Ok(None) => self.files.read_all("world/biomes/", ".json", &mut self.log),
            Err(_) => Vec::new(),
        };
        for path in self.files.included(Some(FileKind::Biome)) {
            biomes.extend(self.log.keep(self.files.read(path)).flatten());
        }
        for source in biomes {
            let document = Document::parse(&source, &mut self.log);
            let Some(document) = self.log.keep(document) else { continue };
            let Some(biome) = BIOME.read(document.root(), &mut self.log) else { continue };
            for json in biome.items("enemies") {
                if let Some(name) = self.log.keep(json.text()) {
                    self.named(enemies, name, || json.location());
                }
            }
        }
    }

    /// The files that the world's `biomesNames` lists.
    fn named_biomes(&mut self, world: &Source) -> Vec<Source> {
        let document = Document::parse(world, &mut self.log);
        let Some(document) = self.log.keep(document) else { return Vec::new() };
        let Some(world) = WORLD.read(document.root(), &mut self.log) else { return Vec::new() };
        let mut biomes = Vec::new();
        for json in world.items("biomesNames") {
            let Some(path) = self.log.keep(json.text()) else { continue };
            self.log
                .extend(forge_lints::path(path, self.files).map(|lint| lint.at(json.location())));
            match self.files.find(&normalized(path)) {
                Ok(Some(source)) => biomes.push(source),
                Ok(None) => {
                    let message = format!("the biome `{path}` was not found");
                    self.log.push(json.error(Code::Io, message));
                }
                Err(fault) => self.log.push(fault.or_at(|| json.location())),
            }
        }
        biomes
    }
}
