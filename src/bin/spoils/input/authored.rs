//! One file that an author names or opens: what it is, and where it belongs.

use std::path::{Path, PathBuf};

use spoils::adventure::{FileKind, PlaneSpec};
use spoils::formats::forge::PlaneFolders;
use spoils::{Code, Diagnostic, Game, GameBuilder, Source};

use super::rule_files::replace;
use crate::args::Inputs;

#[derive(Clone)]
pub struct AuthoredFile {
    pub path: PathBuf,
    pub source: Source,
    /// `None` if it seems to have nothing to do with rewards.
    pub kind: Option<FileKind>,
    pub folders: PlaneFolders,
    pub game: Option<PlaceInGame>,
}

#[derive(Clone)]
pub struct PlaceInGame {
    pub folder: PathBuf,
    /// The way to the file from there.
    pub path: String,
}

impl AuthoredFile {
    pub fn new(path: &Path, source: Source, inputs: &Inputs) -> Self {
        let plane = PlaneFolders::of_file(path).filter(|_| path.as_os_str() != "-");
        let is_in_plane = plane.as_ref().is_some_and(|plane| !super::is_game(plane.own(), inputs));
        if !is_in_plane && let Some(file) = Self::in_game(path, &source, inputs) {
            return file;
        }
        let path_in_plane = plane.as_ref().and_then(|plane| plane.path_of(path));
        let kind = path_in_plane.and_then(|path| FileKind::at(&path));
        let kind = kind.or_else(|| FileKind::of(&source));
        let lone = PlaneFolders::of_lone_file(path);
        let folders = match plane {
            _ if !is_part_of_planes(kind) => lone,
            Some(plane) => super::with_common(plane, inputs),
            None if inputs.common.is_some() => super::with_common(lone, inputs),
            None => lone,
        };
        Self { path: path.to_owned(), source, kind, folders, game: None }
    }

    fn in_game(path: &Path, source: &Source, inputs: &Inputs) -> Option<Self> {
        let (folder, within) = Game::folder_of(path).filter(|_| path.as_os_str() != "-")?;
        let kind = match FileKind::in_game(&within) {
            // One such as `tables-old.json` stands in for the file of its kind.
            kind @ (None | Some(FileKind::Rewards)) => FileKind::of(source).or(kind),
            kind => kind,
        };
        let is_of_games = matches!(
            kind?,
            FileKind::Rewards
                | FileKind::Tables
                | FileKind::Config
                | FileKind::Items
                | FileKind::Cards
                | FileKind::Relics
        );
        (is_of_games && super::is_game(&folder, inputs)).then(|| Self {
            path: path.to_owned(),
            source: source.clone(),
            kind,
            folders: PlaneFolders::of_lone_file(path),
            game: Some(PlaceInGame { folder, path: within }),
        })
    }

    pub fn game_folder(&self) -> Option<&Path> {
        self.game.as_ref().map(|game| &*game.folder)
    }

    /// Whether it is read with a game, if only one of the files that options name. Nothing of Forge's
    /// then stands in for what the game lacks.
    pub fn has_game(&self, inputs: &Inputs) -> bool {
        let has_own_data =
            [&inputs.config, &inputs.items, &inputs.tables].iter().any(|it| it.is_some());
        match self.kind {
            _ if self.game.is_some() => true,
            Some(FileKind::Tables) => !self.folders.is_plane(),
            None | Some(FileKind::Rewards) => has_own_data || !inputs.mods.is_empty(),
            _ => false,
        }
    }

    /// Whether a check of this file reports `finding`. Those in the other files of its game or plane are
    /// left out, unless an option names them.
    pub fn is_concerned_by(&self, finding: &Diagnostic, inputs: &Inputs) -> bool {
        let file = finding.location().file();
        match &self.game {
            _ if file == self.source.name() => true,
            Some(_) => inputs.named_files().any(|path| path.to_str() == file),
            None => !self.folders.is_plane(),
        }
    }

    pub fn add_to_game(&self, builder: GameBuilder) -> GameBuilder {
        let source = self.source.clone();
        let kind = self.kind.unwrap_or(FileKind::Rewards);
        match &self.game {
            Some(game) if self.is_in_place() => builder.file(&game.path, source),
            Some(game) => replace(builder.without(game.table_name()), kind, source),
            None => replace(builder, kind, source),
        }
    }

    /// The same file with another text. One that is half typed stays the kind that it was.
    pub fn edited(&self, source: Source, inputs: &Inputs) -> Self {
        if self.kind_by_path().is_none() && parses(&source) {
            let afresh = Self::new(&self.path, source.clone(), inputs);
            if afresh.kind.is_some() {
                return afresh;
            }
        }
        Self { source, ..self.clone() }
    }

    /// Whether it is a part of a game or a plane that stands in for no other file.
    pub fn is_in_place(&self) -> bool {
        if let Some(game) = &self.game {
            return FileKind::in_game(&game.path) == self.kind;
        }
        let is_named_by_others = self.kind == Some(FileKind::GeneratedDeck);
        self.folders.is_plane() && (self.kind_by_path().is_some() || is_named_by_others)
    }

    fn kind_by_path(&self) -> Option<FileKind> {
        let path = self.folders.path_of(&self.path).filter(|_| self.folders.is_plane())?;
        FileKind::at(&path)
    }

    /// Puts it into the plane. One such as `enemies-old.json` stands in for the file of its kind.
    pub fn add_to(&self, spec: PlaneSpec) -> PlaneSpec {
        let mut path = self.folders.path_of(&self.path).unwrap_or_default();
        if FileKind::at(&path) != self.kind {
            match self.kind.and_then(FileKind::path) {
                Some(fixed) => path = fixed.to_owned(),
                None if self.kind == Some(FileKind::GeneratedDeck) && !is_json(&path) => {
                    path += ".json";
                }
                None => {}
            }
        }
        spec.file(&path, &self.source).include(&path)
    }
}

impl PlaceInGame {
    pub fn table_name(&self) -> &str {
        self.path.rsplit_once('.').map_or(&self.path, |(name, _)| name)
    }
}

fn is_part_of_planes(kind: Option<FileKind>) -> bool {
    !matches!(kind, None | Some(FileKind::Rewards | FileKind::Cards))
}

fn parses(source: &Source) -> bool {
    !spoils::parse(source).is_err_and(|error| error.code() == Code::Syntax)
}

fn is_json(path: &str) -> bool {
    path.to_lowercase().ends_with(".json")
}
