//! A plane's files on disk, and the folders that its paths must stay within.
//!
//! A path in a plane's file starts from the plane's folder. Its start picks one of a few roots,
//! such as `../common/`, and the rest is looked up there a name at a time, in any case. The file
//! is read only if it is still within a root once links are followed.

use std::collections::HashMap;
use std::ffi::OsString;
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use super::Drafts;
use crate::adventure::files::{COMMON, Folders};
use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Location, Log, Source};
use crate::walk::{files_under, within};

#[derive(Default)]
pub(super) struct Disk {
    roots: Vec<Root>,
    /// The roots' folders, with no links in their paths.
    allowed: Vec<PathBuf>,
    /// Whether it is seen from a file of no plane, whose decks and templates may be anywhere.
    is_lone: bool,
    drafts: Drafts,
    /// For each folder that has been listed, its names by their lower case.
    listings: Mutex<HashMap<PathBuf, HashMap<String, Vec<OsString>>>>,
}

struct Root {
    /// What a path within it starts with, in lower case.
    prefix: String,
    /// `None` if the folder does not exist.
    folder: Option<PathBuf>,
}

impl Disk {
    /// A disk with no roots yet.
    pub(super) fn of_plane(drafts: Drafts) -> Self {
        Self { drafts, ..Self::default() }
    }

    /// The disk as a lone file in `folder` sees it.
    pub(super) fn of_lone_file(folder: PathBuf, drafts: Drafts) -> Self {
        let mut disk = Self { is_lone: true, drafts, ..Self::default() };
        disk.add_root("", Some(folder));
        disk
    }

    /// Of the roots that a path starts with, the one added first counts.
    pub(super) fn add_root(&mut self, prefix: &str, folder: Option<PathBuf>) {
        if let Some(folder) = &folder {
            self.allowed.extend(fs::canonicalize(or_here(folder)));
        }
        self.roots.push(Root { prefix: prefix.to_ascii_lowercase(), folder });
    }

    /// What `folder` holds at `path`, which has forward slashes.
    pub(super) fn descend(&self, folder: &Path, path: &str) -> Option<PathBuf> {
        let mut names = path.split('/').filter(|name| !name.is_empty());
        names.try_fold(folder.to_owned(), |folder, name| self.child(&folder, name))
    }

    /// What `folder` holds under `name`, in that case or else in any.
    pub(super) fn child(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if exact.symlink_metadata().is_ok() {
            return Some(exact);
        }
        Some(folder.join(self.listed_name(folder, name)?))
    }

    /// `name` as `folder` spells it. Only a listing tells, where the system ignores case.
    fn listed_name(&self, folder: &Path, name: &str) -> Option<OsString> {
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| names_in(folder));
        let spellings = listing.get(&name.to_lowercase())?;
        spellings.iter().find(|&spelling| spelling == name).or(spellings.iter().max()).cloned()
    }

    /// The root that `path` starts with, and the rest of the path.
    fn split<'p>(&self, path: &'p str) -> Option<(&Root, &'p str)> {
        let lower_case = path.to_ascii_lowercase();
        let root = self.roots.iter().find(|root| lower_case.starts_with(&root.prefix))?;
        Some((root, &path[root.prefix.len()..]))
    }

    /// Where `path` really is, once links are followed.
    fn confine(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let real = fs::canonicalize(or_here(path)).map_err(|error| unreadable_at(path, &error))?;
        if self.allowed.iter().any(|folder| real.starts_with(folder)) || self.may_be_anywhere(&real)
        {
            return Ok(real);
        }
        Err(outside("a link in this path").at(Location::of_file(path.to_string_lossy())))
    }

    fn may_be_anywhere(&self, path: &Path) -> bool {
        let ending = path.extension().unwrap_or_default();
        self.is_lone && (ending.eq_ignore_ascii_case("dck") || ending.eq_ignore_ascii_case("tx"))
    }
}

impl Folders for Disk {
    fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        let Some((root, within)) = self.split(path) else { return Ok(None) };
        let climbs = within.split('/').next() == Some("..");
        if (climbs && !self.may_be_anywhere(within.as_ref())) || within.starts_with('/') {
            return Err(outside(&format!("`{path}`")));
        }
        let Some(folder) = &root.folder else { return Ok(None) };
        let Some(file) = self.descend(folder, within) else { return Ok(None) };
        let real = self.confine(&file)?;
        // Opening a pipe would block.
        if !real.is_file() {
            return Err(unreadable_at(&file, &io::Error::other("it is not a file")));
        }
        let source = match self.drafts.read_as(&real, &file) {
            Ok(None) => {
                let opened = File::open(real).map_err(|error| unreadable_at(&file, &error))?;
                Source::from_reader(file.to_string_lossy(), opened).map(Some)
            }
            draft => draft,
        };
        source.map_err(|error| error.diagnostics()[0].clone())
    }

    fn spelling(&self, path: &str) -> Option<String> {
        let (root, within) = self.split(path)?;
        let mut on_disk = root.folder.clone()?;
        let mut names = Vec::new();
        for name in within.split('/') {
            let listed = self.listed_name(&on_disk, name)?;
            names.push(listed.to_string_lossy().into_owned());
            on_disk.push(listed);
        }
        let start = &path[..root.prefix.len()];
        Some(format!("{start}{}", names.join("/")))
    }

    fn is_plane(&self) -> bool {
        !self.is_lone
    }

    fn has_common(&self) -> bool {
        self.roots.iter().any(|root| root.prefix == COMMON && root.folder.is_some())
    }

    fn list(&self, folder: &str, log: &mut Log) -> Vec<String> {
        let mut paths = Vec::new();
        for root in self.roots.iter().filter(|root| matches!(&*root.prefix, "" | COMMON)) {
            let Some(top) = &root.folder else { continue };
            let Some(start) = self.descend(top, folder) else { continue };
            for file in files_under(&start, |folder| self.confine(folder), log) {
                paths.extend(within(top, &file).map(|path| format!("{}{path}", root.prefix)));
            }
        }
        paths
    }
}

/// The names in `folder` by their lower case; none if it cannot be read.
fn names_in(folder: &Path) -> HashMap<String, Vec<OsString>> {
    let mut names = HashMap::<_, Vec<_>>::new();
    let Ok(entries) = fs::read_dir(or_here(folder)) else { return names };
    for entry in entries.flatten() {
        let name = entry.file_name();
        names.entry(name.to_string_lossy().to_lowercase()).or_default().push(name);
    }
    names
}

/// The parent of a bare name is the empty path, which the system does not take for `.`.
pub(super) fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

fn outside(what: &str) -> Diagnostic {
    Diagnostic::error(Code::UnsafePath, format!("{what} leads outside the folders that were given"))
}
