//! One file that an author names or opens: what it is, and where it belongs.

use std::path::{Path, PathBuf};

use spoils::adventure::{FileKind, PlaneSpec};
use spoils::formats::forge::PlaneFolders;
use spoils::{Code, Source};

use crate::args::Inputs;

#[derive(Clone)]
pub struct AuthoredFile {
    pub path: PathBuf,
    pub source: Source,
    /// `None` if it seems to have nothing to do with rewards.
    pub kind: Option<FileKind>,
    pub folders: PlaneFolders,
}

impl AuthoredFile {
    pub fn new(path: &Path, source: Source, inputs: &Inputs) -> Self {
        let plane = PlaneFolders::of_file(path).filter(|_| path.as_os_str() != "-");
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
        Self { path: path.to_owned(), source, kind, folders }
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

    /// Whether it is a part of a plane that stands in for no other file.
    pub fn is_in_place(&self) -> bool {
        let is_named_by_others = self.kind == Some(FileKind::GeneratedDeck);
        self.folders.is_plane() && (self.kind_by_path().is_some() || is_named_by_others)
    }

    fn kind_by_path(&self) -> Option<FileKind> {
        let path = self.folders.path_of(&self.path).filter(|_| self.folders.is_plane())?;
        FileKind::at(&path)
    }

    /// Whether it is checked by compiling a plane with it, if only a plane of this one file.
    pub fn is_part_of_planes(&self) -> bool {
        is_part_of_planes(self.kind)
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

fn is_part_of_planes(kind: Option<FileKind>) -> bool {
    !matches!(kind, None | Some(FileKind::Rewards | FileKind::Cards))
}

fn parses(source: &Source) -> bool {
    !spoils::parse(source).is_err_and(|error| error.code() == Code::Syntax)
}

fn is_json(path: &str) -> bool {
    path.to_lowercase().ends_with(".json")
}
