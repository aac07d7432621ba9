//! The files of `--config`, `--items`, `--tables` and `--relics`.

use std::path::PathBuf;

use spoils::adventure::{FileKind, PlaneSpec};
use spoils::formats::forge::Drafts;
use spoils::{Config, MemoryDatabase, Resolver, Source, parse_items};

use crate::args::Inputs;
use crate::failure::Failure;

#[derive(Clone, PartialEq)]
pub struct RuleFiles {
    config: Option<Source>,
    items: Option<Source>,
    pub tables: Option<Source>,
    pub relics: Option<Source>,
}

impl RuleFiles {
    pub fn read(inputs: &Inputs, drafts: &Drafts) -> Result<Self, Failure> {
        let read = |path: &Option<PathBuf>| {
            let Some(path) = path else { return Ok(None) };
            drafts.read(path)?.map_or_else(|| super::read(path), Ok).map(Some)
        };
        Ok(Self {
            config: read(&inputs.config)?,
            items: read(&inputs.items)?,
            tables: read(&inputs.tables)?,
            relics: read(&inputs.relics)?,
        })
    }

    /// Puts them in place of the plane's own.
    pub fn add_to(self, mut spec: PlaneSpec) -> PlaneSpec {
        let files = [
            (FileKind::Config, self.config),
            (FileKind::Items, self.items),
            (FileKind::Tables, self.tables),
            (FileKind::Relics, self.relics),
        ];
        for (kind, source) in files {
            if let Some((path, source)) = kind.path().zip(source) {
                spec = spec.file(path, source);
            }
        }
        spec
    }

    /// The resolver for a lone reward file.
    pub fn resolver(&self, inputs: &Inputs, cards: &MemoryDatabase) -> Result<Resolver, Failure> {
        let mut builder = super::builder(inputs);
        if let Some(config) = &self.config {
            builder = builder.config(Config::from_json(config)?);
        }
        if let Some(items) = &self.items {
            builder = builder.items(parse_items(items)?);
        }
        if let Some(tables) = &self.tables {
            builder = builder.tables(spoils::parse_tables(tables)?);
        }
        let resolver = builder.build(cards)?;
        super::check_prices(inputs, &resolver)?;
        Ok(resolver)
    }
}
