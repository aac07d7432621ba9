//! Finding the scripts and editions of a `res` folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::CardLoader;
use super::script_zip::{SCRIPT_BYTES, ScriptZip, is_text, too_large};
use crate::cards::loaded::LoadedCards;
use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::walk::{files_under, real_path};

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
    fs::read_dir(res).map_err(|error| unreadable_at(res, &error))?;
    let scripts = files_in(&res.join("cardsfolder"))?;
    let editions = files_in(&res.join("editions"))?;

    let mut loader = CardLoader::new();
    for path in scripts.iter().filter(|path| is_text(path)) {
        loader = loader.file(read_file(path, SCRIPT_BYTES), CardLoader::script);
    }
    let is_zip = |name: &std::ffi::OsStr| name.eq_ignore_ascii_case("cardsfolder.zip");
    for path in scripts.iter().filter(|path| path.file_name().is_some_and(is_zip)) {
        let mut zip = ScriptZip::open(path)?;
        for entry in zip.scripts()? {
            loader = match zip.read(entry) {
                Err(error) if error.code() == Code::Limit => return Err(error),
                script => loader.file(script, CardLoader::script),
            };
        }
    }
    for path in editions.iter().filter(|path| is_text(path)) {
        loader = loader.file(read_file(path, EDITION_BYTES), CardLoader::edition);
    }
    loader.finish_at(Location::of_file(res.to_string_lossy()))
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Diagnostic> {
    let mut faults = Log::default();
    let files = files_under(folder, real_path, &mut faults);
    match faults.into_vec().into_iter().next() {
        Some(fault) => {
            Err(fault.with_help("a Forge `res` folder holds `cardsfolder` and `editions`"))
        }
        None => Ok(files),
    }
}

fn read_file(path: &Path, limit: u64) -> Result<Source, Error> {
    let mut bytes = Vec::with_capacity(8 << 10);
    let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
    let name = path.to_string_lossy();
    if read.map_err(|error| unreadable_at(path, &error))? as u64 > limit {
        return Err(too_large(&name, limit).into());
    }
    bytes.shrink_to_fit();
    Source::from_bytes(name, bytes)
}
