//! Finding the folders of a plane, or of a lone file.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use super::Drafts;
use super::disk::{Disk, or_here};
use crate::adventure::files::{COMMANDER_PRECONS, COMMON, PRECONS};
use crate::adventure::{FileKind, PlaneSpec};
use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log};
use crate::resolve::Resolver;
use crate::spec::RewardSpec;
use crate::walk::{confined, files_under, real_path, within};

/// A folder that holds one of these is taken for a plane, if it is given as one.
const MAIN_PARTS: [&str; 3] = ["config.json", "world", "maps"];
/// Where else a plane keeps files.
const OTHER_PARTS: [&str; 3] = ["decks", "custom_cards", "editions"];

/// Opens the plane in `folder`, over the `common` beside it. If those stand in a Forge
/// `res/adventure`, precons come from that `res`. The files are read when the plane is compiled.
///
/// Paths in them may have backslashes and the wrong case. They cannot lead outside those folders,
/// even through a link. For a `common` that is elsewhere, see [`PlaneFolders`].
///
/// # Errors
/// If `folder` cannot be read, or has no `config.json`, `world` or `maps` and no `common` beside it.
pub fn load_plane(folder: impl AsRef<Path>) -> Result<PlaneSpec, Error> {
    PlaneFolders::new(folder).open(&Drafts::new())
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
    PlaneFolders::of_lone_file(file).open(&Drafts::new())?.give_decks(entries, resolver)
}

/// Where a plane's files are: its own folder, and the `common` that it lies over.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct PlaneFolders {
    own: PathBuf,
    common: Option<PathBuf>,
    is_plane: bool,
}

impl PlaneFolders {
    /// The plane in `folder`, over the `common` beside it if there is one.
    pub fn new(folder: impl AsRef<Path>) -> Self {
        let own = folder.as_ref().to_owned();
        // Of a link to a plane, `common` stands beside the link or else beside what it leads to.
        let common = [parent(&own), own.join("..")].iter().find_map(|above| child(above, "common"));
        Self { own, common, is_plane: true }
    }

    /// As [`new`](Self::new), if `folder` has `world` or `maps`, or `common` beside it. Any other
    /// folder is a [`Game`](crate::Game)'s, and so is one with tables and none of Forge's lists or maps.
    pub fn of_folder(folder: impl AsRef<Path>) -> Option<Self> {
        let plane = Self::new(folder);
        let has_folder = |name| child(plane.own(), name).is_some_and(|it| it.is_dir());
        let has_layout = plane.common.is_some() || has_folder("world") || has_folder("maps");
        (has_layout && !plane.holds_only_a_game()).then_some(plane)
    }

    /// Whether it has tables that a game would read, and no list or map that a plane would.
    fn holds_only_a_game(&self) -> bool {
        if has_list(self.own()) || self.common().is_some_and(has_list) {
            return false;
        }
        let is_map = |path: &String| FileKind::at(path) == Some(FileKind::Map);
        let is_table = |path: &String| {
            matches!(FileKind::in_game(path), Some(FileKind::Rewards | FileKind::Tables))
                && !path.to_lowercase().starts_with("decks/")
        };
        let own = paths_under(self.own());
        own.iter().any(is_table)
            && !own.iter().any(is_map)
            && !self.common().is_some_and(|common| paths_under(common).iter().any(is_map))
    }

    /// The plane that `file` is part of, if it is. For a file of `common` that is the first plane
    /// beside it that does not replace the file, or else `common` alone.
    pub fn of_file(file: impl AsRef<Path>) -> Option<Self> {
        let file = plain(file.as_ref())?;
        let mut folders = file.ancestors().skip(1);
        let folder = folders.find(|folder| is_plane_of(folder, &file))?;
        if !folder.file_name().is_some_and(|name| name.eq_ignore_ascii_case("common")) {
            return Some(Self::new(folder));
        }
        let path = within(folder, &file)?;
        let neighbours = fs::read_dir(folder.parent()?).ok()?.flatten().map(|entry| entry.path());
        let uses_it = |plane: &PathBuf| {
            has_main_part(plane) && Disk::default().descend(plane, &path).is_none()
        };
        let plane = neighbours.filter(|plane| plane != folder).filter(uses_it).min();
        Some(Self::new(plane.as_deref().unwrap_or(folder)))
    }

    /// The folder of a `file` that is part of no plane. Only the decks and templates that it names
    /// are read from there, and the enemies and shops that it names are taken on trust.
    pub fn of_lone_file(file: impl AsRef<Path>) -> Self {
        Self { own: parent(file.as_ref()), common: None, is_plane: false }
    }

    /// Makes it a plane over this `common`. Precons then come from the `res` that holds that.
    #[must_use]
    pub fn over(self, common: impl Into<PathBuf>) -> Self {
        Self { common: Some(common.into()), is_plane: true, ..self }
    }

    /// The plane's own folder.
    pub fn own(&self) -> &Path {
        or_here(&self.own)
    }

    /// Its `common`, if it has one.
    pub fn common(&self) -> Option<&Path> {
        self.common.as_deref()
    }

    /// Whether it is a plane, and not the folder of a [lone file](Self::of_lone_file).
    pub fn is_plane(&self) -> bool {
        self.is_plane
    }

    /// The path by which the plane knows `file`, such as `../common/world/enemies.json`, wherever
    /// its folders are. `None` for a file outside them.
    pub fn path_of(&self, file: impl AsRef<Path>) -> Option<String> {
        let file = plain(file.as_ref())?;
        let in_folder = |folder: &Path| {
            let real = || within(&fs::canonicalize(folder).ok()?, &fs::canonicalize(&file).ok()?);
            within(&plain(folder)?, &file).or_else(real)
        };
        let in_common = || Some(format!("{COMMON}{}", in_folder(self.common()?)?));
        in_common().or_else(|| in_folder(self.own()))
    }

    /// The plane's files, which are read when it is compiled: from `drafts`, or else from the disk.
    ///
    /// # Errors
    /// If a folder cannot be read, or there is no `common` and no `config.json`, `world` or `maps`.
    pub fn open(&self, drafts: &Drafts) -> Result<PlaneSpec, Error> {
        let Self { own, common, is_plane } = self;
        if !is_plane {
            return Ok(on_disk(Disk::of_lone_file(own.clone(), drafts.clone())));
        }
        fs::read_dir(self.own()).map_err(|error| unreadable_at(own, &error))?;
        if let Some(common) = common {
            fs::read_dir(common).map_err(|error| unreadable_at(common, &error))?;
        } else if !has_main_part(own) {
            let help = "a plane holds `config.json`, `world` or `maps`, or has `common` beside it";
            let fault = Diagnostic::error(Code::Io, "this folder is not a plane").with_help(help);
            return Err(fault.at(Location::of_file(own.to_string_lossy())).into());
        }
        let mut disk = Disk::of_plane(drafts.clone());
        disk.add_root(COMMON, common.clone());
        let adventure = parent(common.as_ref().unwrap_or(own));
        // A path may climb out of these folders and come back in.
        for adventure_name in names(&adventure) {
            for name in names(own) {
                disk.add_root(&format!("../../{adventure_name}/{name}/"), Some(own.clone()));
            }
            disk.add_root(&format!("../../{adventure_name}/common/"), common.clone());
        }
        for name in names(own) {
            disk.add_root(&format!("../{name}/"), Some(own.clone()));
        }
        let res = parent(&adventure);
        for prefix in [PRECONS, COMMANDER_PRECONS] {
            disk.add_root(prefix, disk.descend(&res, prefix.trim_start_matches("../")));
        }
        disk.add_root("", Some(own.clone()));
        Ok(on_disk(disk))
    }
}

/// Whether `folder`, which is above `file`, is its plane. Many a folder has a `config.json` or a
/// `decks` and is no plane, so neither is enough alone.
fn is_plane_of(folder: &Path, file: &Path) -> bool {
    let Some(path) = within(folder, file).map(|path| path.to_lowercase()) else { return false };
    let part = path.split('/').next().unwrap_or_default();
    let has = |path: &str| Disk::default().descend(folder, path).is_some();
    let is_list = FileKind::at(&path).and_then(FileKind::path).is_some() && part == "world";
    if is_list || part == "maps" || has_list(folder) {
        return true;
    }
    let is_in_a_part = MAIN_PARTS.contains(&part) || OTHER_PARTS.contains(&part);
    let has_config = part != "config.json" && has("config.json");
    is_in_a_part && (has_config || has("maps") || child(&parent(folder), "common").is_some())
}

/// Whether `folder` has one of the lists that Forge keeps in `world`.
fn has_list(folder: &Path) -> bool {
    let lists = [FileKind::Enemies, FileKind::Shops, FileKind::Items, FileKind::Quests];
    let mut paths = lists.into_iter().filter_map(FileKind::path);
    paths.any(|path| Disk::default().descend(folder, path).is_some())
}

/// Returns the path of each file within `folder`. Whoever loads the folder reports what cannot be listed.
fn paths_under(folder: &Path) -> Vec<String> {
    let Ok(real) = real_path(folder) else { return Vec::new() };
    let files = files_under(folder, |path| confined(path, &real), &mut Log::default());
    files.iter().filter_map(|file| within(folder, file)).collect()
}

fn has_main_part(folder: &Path) -> bool {
    MAIN_PARTS.iter().any(|part| child(folder, part).is_some())
}

fn child(folder: &Path, name: &str) -> Option<PathBuf> {
    Disk::default().child(folder, name)
}

/// An absolute path with no `..`. Links are kept where they can be, since a link to a plane may
/// have `common` beside it.
fn plain(path: &Path) -> Option<PathBuf> {
    if path.components().any(|part| part == Component::ParentDir) {
        return fs::canonicalize(path).ok();
    }
    std::path::absolute(path).ok()
}

/// A folder's name as it was written, and as it is once links are followed.
fn names(folder: &Path) -> impl Iterator<Item = String> + use<> {
    let name = |path: &Path| Some(path.file_name()?.to_string_lossy().into_owned());
    let real = fs::canonicalize(or_here(folder)).ok();
    name(folder).into_iter().chain(real.as_deref().and_then(name))
}

/// The folder above `path`: as it was written where that will do, since diagnostics show it.
fn parent(path: &Path) -> PathBuf {
    match path.parent() {
        Some(parent) if path.file_name().is_some() => parent.to_owned(),
        _ => path.join(".."),
    }
}

fn on_disk(disk: Disk) -> PlaneSpec {
    let mut spec = PlaneSpec::new();
    spec.files.folders = Some(Arc::new(disk));
    spec
}
