//! Other people's file formats. This is the only library code that touches the disk.

#[cfg(feature = "forge")]
pub mod forge;
#[cfg(feature = "mtgjson")]
pub mod mtgjson;
#[cfg(feature = "scryfall")]
pub mod scryfall;

mod any_format;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
mod collector;
mod input;
#[cfg_attr(not(all(feature = "scryfall", feature = "mtgjson")), allow(dead_code))]
mod json_stream;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
mod oracle;

use std::path::Path;

pub use any_format::{load_cards, read_cards};

use crate::cards::MemoryDatabase;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
use crate::cards::magic;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Severity};

/// The cards of a file or folder, and what could not be used of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadedCards {
    /// The cards and their sets.
    pub cards: MemoryDatabase,
    /// Records that were skipped, and facts that the format lacks.
    pub warnings: Vec<Diagnostic>,
}

fn unreadable(path: &Path, error: &std::io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot be read: {error}"))
        .at(Location::of_file(path.to_string_lossy()))
}

/// The error of a load that gave no cards, with the first warnings, which usually say why.
fn fail_with_causes(fault: Diagnostic, warnings: Vec<Diagnostic>) -> Error {
    let causes = warnings.into_iter().take(5).map(|cause| cause.with_severity(Severity::Error));
    let mut log = Log::default();
    log.extend([fault.clone()].into_iter().chain(causes));
    log.finish().err().unwrap_or_else(|| fault.into())
}
