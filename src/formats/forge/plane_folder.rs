//! A plane's files on disk, and the folders that its paths must stay within.

use std::collections::{BTreeSet, HashMap};
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use crate::adventure::{COMMANDER_PRECONS, COMMON, Folders, PRECONS, PlaneSpec};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};
use crate::formats::unreadable;
use crate::resolve::Resolver;
use crate::spec::RewardSpec;

/// Opens the plane in `folder`, over the `common` beside it. If those stand in a Forge
/// `res/adventure`, precons come from that `res`. The files are read when the plane is compiled.
///
/// Paths in them may have backslashes and the wrong case. They cannot lead outside those folders,
/// even through a link.
///
/// # Errors
/// If `folder` cannot be read, or has no `config.json`, `world` or `maps` and no `common` beside it.
pub fn load_plane(folder: impl AsRef<Path>) -> Result<PlaneSpec, Error> {
    let folder = folder.as_ref();
    fs::read_dir(folder).map_err(|error| unreadable(folder, &error))?;
    let mut disk = Disk::default();
    // Of a link to a plane, `common` stands beside the link or else beside what it leads to.
    let has_common = |above: &PathBuf| disk.child(above, "common").is_some();
    let adventure = [parent(folder), folder.join("..")]
        .into_iter()
        .find(has_common)
        .unwrap_or_else(|| parent(folder));
    let common = disk.child(&adventure, "common");
    let has_part = |part: &&str| disk.child(folder, part).is_some();
    if common.is_none() && !["config.json", "world", "maps"].iter().any(has_part) {
        let fault = Diagnostic::error(Code::Io, "this folder is not a plane")
            .with_help("a plane holds `config.json`, `world` or `maps`, or has `common` beside it");
        return Err(fault.at(Location::of_file(folder.to_string_lossy())).into());
    }
    disk.add(COMMON, common.clone());
    // A path may climb out of these folders and come back in.
    let above = names(&adventure).map(|name| format!("../../{name}/"));
    for climb in above.chain(["../".to_owned()]) {
        names(folder)
            .for_each(|name| disk.add(&format!("{climb}{name}/"), Some(folder.to_owned())));
        if climb != "../" {
            disk.add(&format!("{climb}common/"), common.clone());
        }
    }
    for prefix in [PRECONS, COMMANDER_PRECONS] {
        disk.add(prefix, disk.descend(&parent(&adventure), prefix.trim_start_matches("../")));
    }
    disk.add("", Some(folder.to_owned()));
    Ok(PlaneSpec::in_folders(disk))
}

/// Gives `resolver` the decks that the `entries` of a lone reward file name, from the folder of
/// that `file`, and returns the warnings about them. Call it before compiling the entries, which
/// reports any deck that is missing.
///
/// # Errors
/// If a deck cannot be read or has errors, its path is absolute, or it is outside that folder and
/// is not a `.dck` file.
pub fn load_decks(
    file: impl AsRef<Path>,
    entries: &[RewardSpec],
    resolver: &Resolver,
) -> Result<Vec<Diagnostic>, Error> {
    let mut disk = Disk { allows_any_dck: true, ..Disk::default() };
    disk.add("", Some(parent(file.as_ref())));
    let mut findings = PlaneSpec::in_folders(disk).supply_decks(entries, resolver).finish()?;
    findings.retain(Diagnostic::concerns_hosts);
    Ok(findings)
}

/// A folder's name as it was written, and as it is once links are followed.
fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let real = fs::canonicalize(or_here(folder)).ok();
    name(folder).into_iter().chain(real.as_deref().and_then(name))
}

/// As it was written where that will do, since diagnostics show it.
fn parent(path: &Path) -> PathBuf {
    path.file_name().and(path.parent()).map_or_else(|| path.join(".."), Path::to_owned)
}

/// The parent of a bare name is the empty path, which the system does not take for `.`.
fn or_here(folder: &Path) -> &Path {
    if folder.as_os_str().is_empty() { Path::new(".") } else { folder }
}

#[derive(Default)]
struct Disk {
    /// What a path starts with, in lower case, and the folder that it is then in, if that exists.
    roots: Vec<(String, Option<PathBuf>)>,
    /// The same folders, with no links in their paths.
    allowed: Vec<PathBuf>,
    /// Whether a `.dck` file may be anywhere, as those of a lone reward file may.
    allows_any_dck: bool,
    /// The names in a folder, by their lower case. A folder is listed only if a name is not in it.
    listings: Mutex<HashMap<PathBuf, HashMap<String, OsString>>>,
}

impl Disk {
    fn add(&mut self, prefix: &str, folder: Option<PathBuf>) {
        self.allowed.extend(folder.iter().flat_map(|folder| fs::canonicalize(or_here(folder))));
        self.roots.push((prefix.to_ascii_lowercase(), folder));
    }

    fn descend(&self, folder: &Path, path: &str) -> Option<PathBuf> {
        let mut names = path.split('/').filter(|name| !name.is_empty());
        names.try_fold(folder.to_owned(), |folder, name| self.child(&folder, name))
    }

    /// What `folder` holds under `name`, in that case or else in any.
    fn child(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let exact = folder.join(name);
        if exact.symlink_metadata().is_ok() {
            return Some(exact);
        }
        let mut listings = self.listings.lock().unwrap_or_else(PoisonError::into_inner);
        let listing = listings.entry(folder.to_owned()).or_insert_with(|| {
            let entries = fs::read_dir(or_here(folder)).into_iter().flatten().flatten();
            let names: BTreeSet<_> = entries.map(|entry| entry.file_name()).collect();
            names.into_iter().map(|name| (name.to_string_lossy().to_lowercase(), name)).collect()
        });
        listing.get(&name.to_lowercase()).map(|name| folder.join(name))
    }

    /// Where `path` really is, once links are followed.
    fn confine(&self, path: &Path) -> Result<PathBuf, Diagnostic> {
        let real = fs::canonicalize(or_here(path)).map_err(|error| unreadable(path, &error))?;
        if self.allowed.iter().any(|folder| real.starts_with(folder)) || self.is_free(&real) {
            return Ok(real);
        }
        Err(outside("a link in this path").at(Location::of_file(path.to_string_lossy())))
    }

    fn is_free(&self, path: &Path) -> bool {
        self.allows_any_dck && path.extension().is_some_and(|end| end.eq_ignore_ascii_case("dck"))
    }

    fn find_maps(&self, prefix: &str, root: &Path, found: &mut Vec<Result<String, Diagnostic>>) {
        // Folders behind links come last, so that a map is known by its plain path.
        let mut pending = BTreeSet::from([(false, prefix.to_owned(), root.to_owned())]);
        let mut visited = BTreeSet::new();
        while let Some((is_linked, prefix, folder)) = pending.pop_first() {
            let entries = match self.confine(&folder).map(|real| visited.insert(real)) {
                Ok(true) => fs::read_dir(&folder).map_err(|error| unreadable(&folder, &error)),
                Ok(false) => continue,
                Err(fault) => Err(fault),
            };
            let Ok(entries) = entries.map_err(|fault| found.push(Err(fault))) else { continue };
            for entry in entries.flatten() {
                let (name, path) = (entry.file_name().to_string_lossy().into_owned(), entry.path());
                let Some(kind) = entry.file_type().ok().filter(|_| !name.starts_with('.')) else {
                    continue;
                };
                if kind.is_dir() || (kind.is_symlink() && path.is_dir()) {
                    pending.insert((
                        is_linked || kind.is_symlink(),
                        format!("{prefix}{name}/"),
                        path,
                    ));
                } else if name.to_ascii_lowercase().ends_with(".tmx") {
                    found.push(Ok(format!("{prefix}{name}")));
                }
            }
        }
    }
}

impl Folders for Disk {
    fn read(&self, path: &str) -> Result<Option<Source>, Diagnostic> {
        let lower_case = path.to_ascii_lowercase();
        let root = self.roots.iter().find(|(prefix, _)| lower_case.starts_with(prefix));
        let Some((prefix, folder)) = root else { return Ok(None) };
        let within = &path[prefix.len()..];
        let climbs = within.split('/').next() == Some("..") && !self.is_free(within.as_ref());
        if climbs || within.starts_with('/') {
            return Err(outside(&format!("`{path}`")));
        }
        let Some(file) = folder.as_ref().and_then(|folder| self.descend(folder, within)) else {
            return Ok(None);
        };
        let real = self.confine(&file)?;
        // Opening a pipe would block.
        let opened = if real.is_file() {
            File::open(real)
        } else {
            Err(std::io::Error::other("it is not a file"))
        };
        let opened = opened.map_err(|error| unreadable(&file, &error))?;
        let source = Source::from_reader(file.to_string_lossy(), opened);
        source.map(Some).map_err(|error| error.diagnostics()[0].clone())
    }

    fn has_common(&self) -> bool {
        self.roots.iter().any(|(prefix, folder)| prefix == COMMON && folder.is_some())
    }

    fn maps(&self) -> Vec<Result<String, Diagnostic>> {
        let mut found = Vec::new();
        for (prefix, folder) in &self.roots {
            if let ("" | COMMON, Some(folder)) = (prefix.as_str(), folder) {
                self.find_maps(prefix, folder, &mut found);
            }
        }
        // The system lists files in any order.
        found.sort_by(|a, b| a.as_ref().ok().cmp(&b.as_ref().ok()));
        found
    }
}

fn outside(what: &str) -> Diagnostic {
    Diagnostic::error(Code::UnsafePath, format!("{what} leads outside the folders that were given"))
}
