use std::fmt;

use rustc_hash::FxHashSet;

use super::{Code, Diagnostic, Location};

/// Why reading or compiling failed: every error that was found, not only the first.
#[derive(Clone, PartialEq, Eq, thiserror::Error)]
pub struct Error(Box<[Diagnostic]>);

impl Error {
    /// All the errors, in the order found. There is at least one.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.0
    }

    /// The first error's code.
    pub fn code(&self) -> Code {
        self.0[0].code()
    }

    /// The first error's place.
    pub fn location(&self) -> &Location {
        self.0[0].location()
    }
}

impl From<Diagnostic> for Error {
    fn from(diagnostic: Diagnostic) -> Self {
        Self(Box::new([diagnostic]))
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut separator = "";
        for diagnostic in &self.0 {
            write!(f, "{separator}{diagnostic}")?;
            separator = "\n";
        }
        Ok(())
    }
}

impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// Collects diagnostics, so that work goes on after a fault and one run finds them all.
#[derive(Clone, Debug, Default)]
pub(crate) struct Log {
    found: Vec<Diagnostic>,
    errors: usize,
}

impl Log {
    pub(crate) fn push(&mut self, diagnostic: Diagnostic) {
        if diagnostic.is_error() {
            self.errors += 1;
        }
        self.found.push(diagnostic);
    }

    /// Returns the value, or records why there is none.
    pub(crate) fn keep<T>(&mut self, result: Result<T, Diagnostic>) -> Option<T> {
        result.map_err(|diagnostic| self.push(diagnostic)).ok()
    }

    pub(crate) fn error_count(&self) -> usize {
        self.errors
    }

    pub(crate) fn into_vec(self) -> Vec<Diagnostic> {
        self.found
    }

    /// The findings, each once, in the order in which they first came.
    pub(crate) fn distinct(mut self) -> Vec<Diagnostic> {
        #[expect(
            clippy::mutable_key_type,
            reason = "a source's cache of line starts is not hashed"
        )]
        let mut seen = FxHashSet::default();
        self.found.retain(|finding| seen.insert(finding.clone()));
        self.found
    }

    /// Fails with the errors if there are any, and otherwise returns the warnings and notes.
    pub(crate) fn finish(self) -> Result<Vec<Diagnostic>, Error> {
        if self.errors == 0 {
            return Ok(self.found);
        }
        Err(Error(self.found.into_iter().filter(Diagnostic::is_error).collect()))
    }
}

impl Extend<Diagnostic> for Log {
    fn extend<I: IntoIterator<Item = Diagnostic>>(&mut self, diagnostics: I) {
        for diagnostic in diagnostics {
            self.push(diagnostic);
        }
    }
}
