//! The scripts in `cardsfolder.zip`, inflated within limits.
//!
//! The sizes that the zip declares are checked before anything is inflated, and each entry is then
//! held to its declared size. Entries are read raw and share one inflater, since there are tens of
//! thousands and each is short.

use std::fmt::Display;
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::Path;

use flate2::{Crc, Decompress, FlushDecompress};
use zip::{CompressionMethod, ZipArchive};

use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Source};

/// Bytes in a script. Forge's longest has about 20,000.
pub(super) const SCRIPT_BYTES: u64 = 256 << 10;
/// What any zip may inflate to. Past it, [`ZIP_RATIO`] applies.
const ZIP_ALLOWANCE: u64 = 16 << 20;
/// How many times its own size a zip may inflate to. Forge's inflates to less than twice.
const ZIP_RATIO: u64 = 8;
/// What no zip may pass, inflated or not.
const ZIP_BYTES: u64 = 256 << 20;

pub(super) struct ScriptZip {
    name: String,
    archive: ZipArchive<Cursor<Vec<u8>>>,
    size: u64,
    inflater: Decompress,
    deflated: Vec<u8>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Entry {
    name: String,
    index: usize,
}

impl ScriptZip {
    pub(super) fn open(path: &Path) -> Result<Self, Diagnostic> {
        let name = path.to_string_lossy().into_owned();
        let fault = |error| unreadable_at(path, &error);
        let mut file = File::open(path).map_err(fault)?;
        let size = file.metadata().map_err(fault)?.len();
        if size > ZIP_BYTES {
            return Err(too_large(&name, ZIP_BYTES));
        }
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(fault)?;
        let archive = ZipArchive::new(Cursor::new(bytes)).map_err(|why| damaged(&name, why))?;
        Ok(Self { name, archive, size, inflater: Decompress::new(false), deflated: Vec::new() })
    }

    /// The scripts in the order of their paths, if the sizes that the zip declares are in bounds.
    pub(super) fn scripts(&self) -> Result<Vec<Entry>, Diagnostic> {
        let mut scripts = Vec::with_capacity(self.archive.len());
        let mut total = 0_u64;
        for index in 0..self.archive.len() {
            let entry =
                self.archive.by_index_data(index).map_err(|why| damaged(&self.name, why))?;
            // Entries may share their deflated bytes, so those count too.
            total = total.saturating_add(entry.size().max(entry.compressed_size()));
            let path = String::from_utf8_lossy(entry.name_raw());
            let is_hidden =
                path.split(['/', '\\']).any(|part| part.starts_with('.') && part != ".");
            if is_text(Path::new(&*path)) && !is_hidden {
                let name = [&self.name, "/", &path].concat();
                if entry.size() > SCRIPT_BYTES {
                    return Err(too_large(&name, SCRIPT_BYTES));
                }
                scripts.push(Entry { name, index });
            }
        }
        let limit = (self.size * ZIP_RATIO).clamp(ZIP_ALLOWANCE, ZIP_BYTES);
        if total > limit {
            let message = format!("the zip inflates to {total} bytes, over its limit of {limit}");
            return Err(Diagnostic::error(Code::Limit, message).at(Location::of_file(&self.name)));
        }
        scripts.sort();
        Ok(scripts)
    }

    pub(super) fn read(&mut self, Entry { name, index }: Entry) -> Result<Source, Error> {
        let mut entry = self.archive.by_index_raw(index).map_err(|why| damaged(&name, why))?;
        let size = entry.size() as usize;
        self.deflated.clear();
        entry.read_to_end(&mut self.deflated).map_err(|why| damaged(&name, why))?;
        let bytes = match entry.compression() {
            _ if entry.encrypted() => return Err(damaged(&name, "it is encrypted").into()),
            CompressionMethod::Stored => self.deflated.clone(),
            CompressionMethod::Deflated => {
                // The inflater stops at the capacity, and is fastest with some room to spare.
                let mut bytes = vec![0; size + 320];
                self.inflater.reset(false);
                let done =
                    self.inflater.decompress(&self.deflated, &mut bytes, FlushDecompress::Finish);
                let length = self.inflater.total_out() as usize;
                if length <= size {
                    done.map_err(|why| damaged(&name, why))?;
                }
                bytes.truncate(length);
                bytes
            }
            _ => return Err(damaged(&name, "it is neither stored nor deflated").into()),
        };
        if bytes.len() > size {
            let message = format!("the entry inflates past the {size} bytes that the zip declares");
            return Err(Diagnostic::error(Code::Limit, message).at(Location::of_file(name)).into());
        }
        let mut checksum = Crc::new();
        checksum.update(&bytes);
        if checksum.sum() != entry.crc32() {
            return Err(damaged(&name, "its checksum is wrong").into());
        }
        Source::from_bytes(name, bytes)
    }
}

pub(super) fn is_text(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("txt"))
}

pub(super) fn too_large(name: &str, limit: u64) -> Diagnostic {
    Diagnostic::error(Code::Limit, format!("the file is over the limit of {} KiB", limit >> 10))
        .at(Location::of_file(name))
}

fn damaged(name: &str, why: impl Display) -> Diagnostic {
    Diagnostic::error(Code::CardData, format!("cannot be unzipped: {why}"))
        .at(Location::of_file(name))
}
