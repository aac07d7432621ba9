//! Finding the folders of a plane, or of a lone reward file.

use std::fs;
use std::path::{Path, PathBuf};

use super::disk::{Disk, or_here};
use crate::adventure::{COMMANDER_PRECONS, COMMON, PRECONS, PlaneSpec};
use crate::diagnostic::{Code, Diagnostic, Error, Location};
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
    disk.add_root(COMMON, common.clone());
    // A path may climb out of these folders and come back in.
    for adventure_name in names(&adventure) {
        for name in names(folder) {
            disk.add_root(&format!("../../{adventure_name}/{name}/"), Some(folder.to_owned()));
        }
        disk.add_root(&format!("../../{adventure_name}/common/"), common.clone());
    }
    for name in names(folder) {
        disk.add_root(&format!("../{name}/"), Some(folder.to_owned()));
    }
    let res = parent(&adventure);
    for prefix in [PRECONS, COMMANDER_PRECONS] {
        disk.add_root(prefix, disk.descend(&res, prefix.trim_start_matches("../")));
    }
    disk.add_root("", Some(folder.to_owned()));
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
    let disk = Disk::of_reward_file(parent(file.as_ref()));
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

/// The folder above `path`: as it was written where that will do, since diagnostics show it.
fn parent(path: &Path) -> PathBuf {
    match path.parent() {
        Some(parent) if path.file_name().is_some() => parent.to_owned(),
        _ => path.join(".."),
    }
}
