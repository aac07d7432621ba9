//! Finding the scripts and editions of a `res` folder.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::CardLoader;
use super::script_zip::{SCRIPT_BYTES, ScriptZip, is_text, too_large};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Severity, Source};
use crate::formats::{LoadedCards, unreadable};

/// Bytes in an edition file. Forge's longest has about 100,000.
const EDITION_BYTES: u64 = 4 << 20;

/// Loads the cards of Forge's `res` folder: the scripts in `cardsfolder`, loose or in
/// `cardsfolder.zip`, and the sets in `editions`. A loose script wins over a zipped one.
///
/// A single script or edition that cannot be used is skipped with a warning.
///
/// # Errors
/// [`Code::Io`] if one of those folders or the zip cannot be read, [`Code::Limit`] if the zip
/// inflates to too much, and [`Code::CardData`] if it is damaged or there are no cards.
pub fn load_cards(res: impl AsRef<Path>) -> Result<LoadedCards, Error> {
    let res = res.as_ref();
    fs::read_dir(res).map_err(|error| unreadable(res, &error))?;
    let files = |folder| {
        let help = "a Forge `res` folder holds `cardsfolder` and `editions`";
        files_under(&res.join(folder)).map_err(|fault| fault.with_help(help))
    };
    let (scripts, editions) = (files("cardsfolder")?, files("editions")?);

    let mut loader = CardLoader::new();
    for path in scripts.iter().filter(|path| is_text(path)) {
        loader = add(loader, read_file(path, SCRIPT_BYTES), CardLoader::script);
    }
    let is_zip = |name: &std::ffi::OsStr| name.eq_ignore_ascii_case("cardsfolder.zip");
    for path in scripts.iter().filter(|path| path.file_name().is_some_and(is_zip)) {
        let mut zip = ScriptZip::open(path)?;
        for entry in zip.scripts()? {
            loader = match zip.read(entry) {
                Err(error) if error.code() == Code::Limit => return Err(error),
                script => add(loader, script, CardLoader::script),
            };
        }
    }
    for path in editions.iter().filter(|path| is_text(path)) {
        loader = add(loader, read_file(path, EDITION_BYTES), CardLoader::edition);
    }
    loader.finish_at(Location::of_file(res.to_string_lossy()))
}

fn add(
    loader: CardLoader,
    file: Result<Source, Error>,
    add_source: fn(CardLoader, Source) -> CardLoader,
) -> CardLoader {
    match file {
        Ok(source) => add_source(loader, source),
        Err(error) => {
            loader.warning(error.diagnostics()[0].clone().with_severity(Severity::Warning))
        }
    }
}

/// The files at any depth, in order, but for those with a name or folder that starts with a dot.
fn files_under(root: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let (mut files, mut folders) = (Vec::new(), BTreeSet::from([root.to_owned()]));
    // Links can lead back up the tree.
    let mut visited = BTreeSet::new();
    while let Some(folder) = folders.pop_first() {
        let fault = |error| unreadable(&folder, &error);
        if !visited.insert(fs::canonicalize(&folder).map_err(fault)?) {
            continue;
        }
        for entry in fs::read_dir(&folder).map_err(fault)? {
            let entry = entry.map_err(fault)?;
            if entry.file_name().as_encoded_bytes().starts_with(b".") {
                continue;
            }
            let (path, mut kind) = (entry.path(), entry.file_type().map_err(fault)?);
            if kind.is_symlink() {
                kind = fs::metadata(&path).map_or(kind, |target| target.file_type());
            }
            // A broken link stays, so that reading it warns. A pipe would block.
            if kind.is_dir() {
                folders.insert(path);
            } else if kind.is_file() || kind.is_symlink() {
                files.push(path);
            }
        }
    }
    files.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(files)
}

fn read_file(path: &Path, limit: u64) -> Result<Source, Error> {
    let mut bytes = Vec::with_capacity(8 << 10);
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let name = path.to_string_lossy();
    if read.map_err(|error| unreadable(path, &error))? as u64 > limit {
        return Err(too_large(&name, limit).into());
    }
    bytes.shrink_to_fit();
    Source::from_bytes(name, bytes)
}
