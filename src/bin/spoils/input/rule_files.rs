//! The files of `--config`, `--items`, `--tables` and `--relics`.

use spoils::adventure::{FileKind, PlaneSpec};
use spoils::formats::forge::Drafts;
use spoils::{GameBuilder, Source};

use crate::args::Inputs;
use crate::failure::Failure;

#[derive(Clone, PartialEq)]
pub struct RuleFiles(Vec<(FileKind, Source)>);

impl RuleFiles {
    pub fn read(inputs: &Inputs, drafts: &Drafts) -> Result<Self, Failure> {
        let mut files = Vec::new();
        for (kind, path) in [
            (FileKind::Config, &inputs.config),
            (FileKind::Items, &inputs.items),
            (FileKind::Tables, &inputs.tables),
            (FileKind::Relics, &inputs.relics),
        ] {
            if let Some(path) = path {
                files.push((kind, drafts.read(path)?.map_or_else(|| super::read(path), Ok)?));
            }
        }
        Ok(Self(files))
    }

    pub fn relics(&self) -> Vec<Source> {
        let relics = self.0.iter().filter(|(kind, _)| *kind == FileKind::Relics);
        relics.map(|(_, source)| source.clone()).collect()
    }

    /// Puts them in place of the plane's own.
    pub fn add_to(self, mut spec: PlaneSpec) -> PlaneSpec {
        for (kind, source) in self.0 {
            spec = spec.file(kind.path().unwrap_or_default(), source);
        }
        spec
    }

    /// Puts them in place of the game's own.
    pub fn add_to_game(self, builder: GameBuilder) -> GameBuilder {
        self.0.into_iter().fold(builder, |builder, (kind, source)| replace(builder, kind, source))
    }
}

/// Puts `source` in place of the game's one file of this kind. A reward file has no such place.
pub fn replace(builder: GameBuilder, kind: FileKind, source: Source) -> GameBuilder {
    let name = match kind {
        FileKind::Config => "config",
        FileKind::Items => "items",
        FileKind::Cards => "cards",
        FileKind::Relics => "relics",
        FileKind::Tables => "tables",
        _ => return builder,
    };
    // The source's own name says what format it is in.
    builder.without(name).file(&format!("{name}.json"), source)
}
