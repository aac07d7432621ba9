//! A plane's files, by paths that start from the plane's own folder.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::diagnostic::{Diagnostic, Source};

pub(crate) const COMMON: &str = "../common/";
pub(crate) const PRECONS: &str = "../../quest/precons/";
pub(crate) const COMMANDER_PRECONS: &str = "../../quest/commanderprecons/";

/// Files that are not held in memory.
pub(crate) trait Folders: Send + Sync {
    /// The file at a [`normalized`] path, in any case; `None` if there is none.
    fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic>;

    /// Whether there is a `common` folder to fall back on.
    fn has_common(&self) -> bool;

    /// The paths of the `.tmx` files, or why a folder could not be searched.
    fn maps(&self) -> Vec<Result<String, Diagnostic>>;
}

#[derive(Clone, Default)]
pub(super) struct Files {
    /// Each with its path, by that path in lower case. They hide those in `folders`.
    given: BTreeMap<String, (String, Source)>,
    pub(super) folders: Option<Arc<dyn Folders>>,
}

impl Files {
    pub(super) fn insert(&mut self, path: &str, source: Source) {
        let path = normalized(path);
        let is_named = source.name().is_some();
        let source = if is_named { source } else { Source::new(&path, source.text()) };
        self.given.insert(path.to_lowercase(), (path, source));
    }

    /// The file at exactly this [`normalized`] path.
    pub(super) fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        match (self.given.get(&path.to_lowercase()), &self.folders) {
            (Some((_, source)), _) => Ok(Some(source.clone())),
            (None, Some(folders)) => folders.read(path),
            (None, None) => Ok(None),
        }
    }

    /// The plane's file at this [`normalized`] path, or else `common`'s. They are never merged.
    pub(super) fn find(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        let found = self.read(path)?;
        if found.is_some() || path.starts_with("../") || path.starts_with('/') {
            return Ok(found);
        }
        let path = format!("{COMMON}{path}");
        let on_disk = self.folders.as_ref().is_some_and(|folders| folders.has_common());
        if on_disk || self.given.contains_key(&path.to_lowercase()) {
            self.read(&path)
        } else {
            Ok(None)
        }
    }

    /// Each map's name, which is its path within the plane or within `common`, and its path here.
    pub(super) fn maps(&self, faults: &mut impl Extend<Diagnostic>) -> Vec<(String, String)> {
        let given = self.given.iter().filter(|(key, _)| key.ends_with(".tmx"));
        let given = given.map(|(_, (path, _))| Ok(path.clone()));
        let mut maps = BTreeMap::new();
        for path in given.chain(self.folders.iter().flat_map(|folders| folders.maps())) {
            match path {
                Ok(path) => match path.strip_prefix(COMMON) {
                    Some(name) => {
                        maps.entry(name.to_lowercase()).or_insert((name.to_owned(), path.clone()));
                    }
                    None => drop(maps.insert(path.to_lowercase(), (path.clone(), path))),
                },
                Err(fault) => faults.extend([fault]),
            }
        }
        maps.into_values().collect()
    }
}

/// With forward slashes, no `.`, and `..` only at the start. An absolute path starts with `/`.
pub(super) fn normalized(path: &str) -> String {
    let path = path.trim();
    let is_absolute = path.starts_with(['/', '\\']) || path.as_bytes().get(1) == Some(&b':');
    let mut parts = Vec::new();
    for part in path.split(['/', '\\']) {
        match (part, parts.last()) {
            ("" | ".", _) => {}
            ("..", Some(&last)) if last != ".." => drop(parts.pop()),
            _ => parts.push(part),
        }
    }
    format!("{}{}", if is_absolute { "/" } else { "" }, parts.join("/"))
}
