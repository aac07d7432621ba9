//! Other people's file formats. This is the only library code that touches the disk.

#[cfg(feature = "forge")]
pub mod forge;

use crate::cards::MemoryDatabase;
use crate::diagnostic::Diagnostic;

/// The cards of a file or folder, and what could not be used of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadedCards {
    /// The cards and their sets.
    pub cards: MemoryDatabase,
    /// Records that were skipped, and facts that the format lacks.
    pub warnings: Vec<Diagnostic>,
}
