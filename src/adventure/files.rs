//! A plane's files, by paths that start from the plane's own folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::FileKind;
use crate::diagnostic::{Diagnostic, Log, Source};

pub(super) const SCRIPTS: &str = "custom_cards/";
pub(super) const EDITIONS: &str = "editions/";
pub(super) const COMMON: &str = "../common/";
pub(super) const PRECONS: &str = "../../quest/precons/";
pub(super) const COMMANDER_PRECONS: &str = "../../quest/commanderprecons/";

/// Files that are not held in memory. Paths are [`normalized`], and may be in any case.
pub(super) trait Folders: Send + Sync {
    /// The file at `path`; `None` if there is none.
    fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic>;

    /// `path` in the case that its file and folders have; `None` if there is no such file.
    fn spelling(&self, path: &str) -> Option<String>;

    /// Whether they are a plane's. Around a lone file, only what that file names is read.
    fn is_plane(&self) -> bool;

    /// Whether there is a `common` folder to fall back on.
    fn has_common(&self) -> bool;

    /// The paths of the files under the plane's `folder` and under `common`'s, at any depth.
    fn list(&self, folder: &str, log: &mut Log) -> Vec<String>;
}

#[derive(Clone, Default)]
pub(super) struct Files {
    /// By path in lower case. They hide those in `folders`.
    given: BTreeMap<String, GivenFile>,
    pub(super) folders: Option<Arc<dyn Folders>>,
    /// The paths of files that are to be checked even if nothing names them.
    pub(super) included: Vec<String>,
}

#[derive(Clone)]
struct GivenFile {
    path: String,
    source: Source,
}

/// A file that [`Files::list`] found.
pub(super) struct Listed {
    /// Its path within the plane or within `common`.
    pub(super) name: String,
    /// Its path for [`Files::read`].
    pub(super) path: String,
}

impl Files {
    pub(super) fn insert(&mut self, path: &str, source: Source) {
        let path = normalized(path);
        let is_named = source.name().is_some();
        let source = if is_named { source } else { Source::new(&path, source.text()) };
        self.given.insert(path.to_lowercase(), GivenFile { path, source });
    }

    /// The file at exactly this [`normalized`] path.
    pub(super) fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        match (self.given.get(&path.to_lowercase()), &self.folders) {
            (Some(file), _) => Ok(Some(file.source.clone())),
            (None, Some(folders)) => folders.read(path),
            (None, None) => Ok(None),
        }
    }

    /// The plane's file at this [`normalized`] path, or else `common`'s. They are never merged.
    pub(super) fn find(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        if let Some(source) = self.read(path)? {
            return Ok(Some(source));
        }
        match self.in_common(path) {
            Some(path) => self.read(&path),
            None => Ok(None),
        }
    }

    /// Whether these are only the files that were given, and those that they name.
    pub(super) fn is_lone(&self) -> bool {
        self.folders.as_ref().is_some_and(|folders| !folders.is_plane())
    }

    /// As [`find`](Self::find), for a file that is read without anything naming it.
    pub(super) fn find_fixed(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        if self.is_lone() && !self.given.contains_key(path) { Ok(None) } else { self.find(path) }
    }

    /// The [`included`](Self::included) paths of one kind.
    pub(super) fn included(&self, kind: Option<FileKind>) -> impl Iterator<Item = &String> {
        self.included.iter().filter(move |path| FileKind::at(path) == kind)
    }

    /// `path` in the case of the file that [`find`](Self::find) gives for it.
    pub(super) fn spelling(&self, path: &str) -> Option<String> {
        let spell = |path: &str| match self.given.get(&path.to_lowercase()) {
            Some(file) => Some(file.path.clone()),
            None => self.folders.as_ref()?.spelling(path),
        };
        if let Some(own) = spell(path) {
            return Some(own);
        }
        let common = spell(&self.in_common(path)?)?;
        Some(common.get(COMMON.len()..)?.to_owned())
    }

    /// Where `common` would hold the file at `path`, if that is worth a look.
    fn in_common(&self, path: &str) -> Option<String> {
        if path.starts_with("../") || path.starts_with('/') {
            return None;
        }
        let path = format!("{COMMON}{path}");
        let is_on_disk = self.folders.as_ref().is_some_and(|folders| folders.has_common());
        (is_on_disk || self.given.contains_key(&path.to_lowercase())).then_some(path)
    }

    /// The files under `folder` whose names end in `ending`, by name. Both are in lower case, and
    /// `folder` is empty or ends in a slash. A plane's file hides `common`'s of the same name.
    pub(super) fn list(&self, folder: &str, ending: &str, log: &mut Log) -> Vec<Listed> {
        let mut paths: Vec<_> = self.given.values().map(|file| file.path.clone()).collect();
        if let Some(folders) = self.folders.as_ref().filter(|folders| folders.is_plane()) {
            paths.extend(folders.list(folder, log));
        }
        let mut listed = BTreeMap::new();
        for path in paths {
            let name = path.strip_prefix(COMMON).unwrap_or(&path).to_owned();
            let key = name.to_lowercase();
            let is_hidden = path.starts_with(COMMON) && listed.contains_key(&key);
            if key.starts_with(folder) && key.ends_with(ending) && !is_hidden {
                listed.insert(key, Listed { name, path });
            }
        }
        listed.into_values().collect()
    }

    /// The texts of the files that [`list`](Self::list) finds, the plane's before `common`'s.
    pub(super) fn read_all(&self, folder: &str, ending: &str, log: &mut Log) -> Vec<Source> {
        let mut files = self.list(folder, ending, log);
        files.sort_by_key(|file| file.path.starts_with(COMMON));
        files.iter().filter_map(|file| log.keep(self.read(&file.path))?).collect()
    }
}

/// With forward slashes, no `.`, and `..` only at the start. An absolute path starts with `/`.
pub(super) fn normalized(path: &str) -> String {
    let path = path.trim();
    let has_drive = path.as_bytes().get(1) == Some(&b':');
    let root = if has_drive || path.starts_with(['/', '\\']) { "/" } else { "" };
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        let can_climb_back = parts.last().is_some_and(|&last| last != "..");
        match part {
            "" | "." => {}
            ".." if can_climb_back => parts.truncate(parts.len() - 1),
            _ => parts.push(part),
        }
    }
    format!("{root}{}", parts.join("/"))
}
