//! Listing the files under a folder.

use std::collections::{BTreeSet, VecDeque};
use std::fs;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Location, Log};

/// The files under `root` at any depth, in the order of their paths, but for names that start with
/// a dot. A broken link is among them, so that reading it reports it. `resolve` gives a folder's
/// path with no links in it, or refuses the folder. Why a folder was not listed is logged.
///
/// A link to a folder is walked after all plain folders, and no folder is walked twice. So a loop
/// of links ends, and a file is known by its plain path, which a map's random streams depend on.
pub(crate) fn files_under(
    root: &Path,
    resolve: impl Fn(&Path) -> Result<PathBuf, Diagnostic>,
    log: &mut Log,
) -> Vec<PathBuf> {
    let mut files = Vec::new();
    let mut refusals = Log::default();
    let mut visited = BTreeSet::new();
    let mut is_new =
        |folder: &Path| refusals.keep(resolve(folder)).is_some_and(|real| visited.insert(real));
    let mut roots = VecDeque::from([root.to_owned()]);
    while let Some(root) = roots.pop_front() {
        if !is_new(&root) {
            continue;
        }
        let walk = WalkDir::new(&root).min_depth(1).sort_by_file_name().into_iter();
        let is_wanted = |entry: &DirEntry| {
            !has_dot_name(entry) && (!entry.file_type().is_dir() || is_new(entry.path()))
        };
        for entry in walk.filter_entry(is_wanted) {
            match entry {
                Ok(file) if file.file_type().is_file() => files.push(file.into_path()),
                Ok(link) if link.file_type().is_symlink() => match fs::metadata(link.path()) {
                    Ok(target) if target.is_dir() => roots.push_back(link.into_path()),
                    // Opening a pipe would block.
                    Ok(target) if !target.is_file() => {}
                    _ => files.push(link.into_path()),
                },
                Ok(_) => {}
                Err(error) => {
                    let path = error.path().unwrap_or(&root).to_owned();
                    log.push(unreadable_at(&path, &error.into()));
                }
            }
        }
    }
    log.extend(refusals.into_vec());
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    files
}

/// The path with no links in it.
pub(crate) fn real_path(path: &Path) -> Result<PathBuf, Diagnostic> {
    fs::canonicalize(path).map_err(|error| unreadable_at(path, &error))
}

/// Returns `path` with no links in it, unless that leads outside `folder`, which has none itself.
pub(crate) fn confined(path: &Path, folder: &Path) -> Result<PathBuf, Diagnostic> {
    let target = real_path(path)?;
    if target.starts_with(folder) {
        return Ok(target);
    }
    let fault = Diagnostic::error(Code::UnsafePath, "this link leads outside the game's folder");
    Err(fault.at(Location::of_file(path.to_string_lossy())))
}

/// The way from `folder` down to `file`, with forward slashes.
pub(crate) fn within(folder: &Path, file: &Path) -> Option<String> {
    let names = file.strip_prefix(folder).ok()?.iter().map(|name| name.to_string_lossy());
    Some(Vec::from_iter(names).join("/"))
}

fn has_dot_name(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}
