//! What every loader of cards gives, and how it fails.

use super::MemoryDatabase;
use crate::diagnostic::{Diagnostic, Error, Log, Severity};

/// The cards of a file or folder, and what could not be used of it.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LoadedCards {
    /// The cards and their sets.
    pub cards: MemoryDatabase,
    /// Records that were skipped, and facts that the format lacks.
    pub warnings: Vec<Diagnostic>,
}

/// The error of a load that gave no cards, with the first warnings, which usually say why.
pub(crate) fn fail_with_causes(fault: Diagnostic, warnings: Vec<Diagnostic>) -> Error {
    let causes = warnings.into_iter().take(5).map(|cause| cause.with_severity(Severity::Error));
    let mut log = Log::default();
    log.extend([fault.clone()].into_iter().chain(causes));
    log.finish().err().unwrap_or_else(|| fault.into())
}
