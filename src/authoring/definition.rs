//! From a name to where it is defined.

use super::OpenFile;
use super::open_file::top;
use crate::adventure::FileKind;
use crate::diagnostic::{Location, Log, Source};
use crate::json::{Document, Json};
use crate::spec::Named;
use crate::text::{fold, same_name};

impl OpenFile<'_> {
    /// Where the deck, table, item, enemy or biome is defined whose name is at `offset`.
    pub fn definition_at(&self, offset: usize) -> Option<Location> {
        let document = Document::parse(self.source, &mut Log::default()).ok()?;
        let step = self.steps_to(document.root(), offset).pop()?;
        let name = step.json.text().ok()?;
        match step.layout.named()? {
            Named::Decks | Named::Biomes => Some(Location::new(&self.read(name)?, 0..0)),
            Named::Tables => {
                self.search(FileKind::Tables, |root| table_named(root, name)).or_else(|| {
                    let (_, entries) = self.resolver.0.tables.get(&fold(name))?;
                    entries.first()?.origin.location()
                })
            }
            Named::Items => self
                .search(FileKind::Items, |root| object_named(root, name))
                .or_else(|| self.resolver.item(name)?.origin.name_at.clone()),
            Named::Enemies => self.search(FileKind::Enemies, |root| object_named(root, name)),
            _ => None,
        }
    }

    fn read(&self, path: &str) -> Option<Source> {
        self.files?.read(path).ok()?
    }

    /// Looks in the one file of a kind, which may be this one.
    fn search(
        &self,
        kind: FileKind,
        find: impl Fn(Json<'_>) -> Option<Location>,
    ) -> Option<Location> {
        let file = if kind == self.kind { self.source.clone() } else { self.read(kind.path()?)? };
        find(Document::parse(&file, &mut Log::default()).ok()?.root())
    }
}

fn table_named(root: Json<'_>, name: &str) -> Option<Location> {
    let tables = root.names(&mut Log::default()).ok()?;
    let table = tables.fields().find(|table| same_name(table.key, name))?;
    Some(table.key_location())
}

fn object_named(root: Json<'_>, name: &str) -> Option<Location> {
    let log = &mut Log::default();
    let mut names = top(root).items().filter_map(|json| json.object(log).ok()?.get("name"));
    let found = names.find(|json| json.text().is_ok_and(|text| same_name(text, name)))?;
    Some(found.location())
}
