//! Errors, warnings and notes, and the places in a file that they point to.

mod code;
mod error;
mod location;
mod source;

use std::fmt;
use std::sync::Arc;

pub use code::Code;
pub use error::Error;
pub(crate) use error::Log;
pub use location::Location;
pub use source::Source;
#[cfg(any(feature = "forge", feature = "scryfall", feature = "mtgjson"))]
pub(crate) use source::{as_utf8, check_not_wide, unreadable};

use crate::text::{Escaped, join_words, nearest};

/// How much a [`Diagnostic`] matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Severity {
    /// Worth knowing, and harmless.
    Note,
    /// The input works, but probably not as its author meant.
    Warning,
    /// The input cannot be used as it stands.
    Error,
}

impl fmt::Display for Severity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Note => "note",
            Self::Warning => "warning",
            Self::Error => "error",
        })
    }
}

/// One error, warning or note, with a stable [`Code`] and the place that it concerns.
#[derive(Clone, PartialEq, Eq, Hash, thiserror::Error)]
#[error(transparent)]
pub struct Diagnostic(Arc<Parts>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
struct Parts {
    severity: Severity,
    code: Code,
    message: String,
    help: Option<String>,
    location: Location,
}

impl Diagnostic {
    /// How much it matters.
    pub fn severity(&self) -> Severity {
        self.0.severity
    }

    /// Its kind. Match on this: codes are stable, and the wording of messages is not.
    pub fn code(&self) -> Code {
        self.0.code
    }

    /// What is wrong, on one line and with control characters escaped.
    pub fn message(&self) -> &str {
        &self.0.message
    }

    /// What to do about it, such as the nearest valid word.
    pub fn help(&self) -> Option<&str> {
        self.0.help.as_deref()
    }

    /// Where it is.
    pub fn location(&self) -> &Location {
        &self.0.location
    }

    fn new(severity: Severity, code: Code, message: &str) -> Self {
        let message = Escaped(message).to_string();
        Self(Arc::new(Parts { severity, code, message, help: None, location: Location::default() }))
    }

    pub(crate) fn error(code: Code, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Error, code, message.as_ref())
    }

    pub(crate) fn warning(code: Code, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Warning, code, message.as_ref())
    }

    pub(crate) fn note(code: Code, message: impl AsRef<str>) -> Self {
        Self::new(Severity::Note, code, message.as_ref())
    }

    pub(crate) fn at(mut self, location: Location) -> Self {
        Arc::make_mut(&mut self.0).location = location;
        self
    }

    /// Gives it a place if it has none.
    pub(crate) fn or_at(self, location: impl FnOnce() -> Location) -> Self {
        if *self.location() == Location::default() { self.at(location()) } else { self }
    }

    pub(crate) fn with_severity(mut self, severity: Severity) -> Self {
        Arc::make_mut(&mut self.0).severity = severity;
        self
    }

    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        Arc::make_mut(&mut self.0).help = Some(Escaped(help.as_ref()).to_string());
        self
    }

    /// Suggests the name nearest to `word`, if one is close.
    pub(crate) fn suggest<'a>(self, word: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        match nearest(word, names) {
            Some(name) => self.with_help(format!("did you mean `{name}`?")),
            None => self,
        }
    }

    /// Suggests the nearest of a closed list of words, or else lists them all.
    pub(crate) fn expecting(self, word: &str, valid: &[&str]) -> Self {
        let all = join_words(valid.iter().map(|word| format!("`{word}`")), "or");
        self.with_help(format!("expected {all}")).suggest(word, valid.iter().copied())
    }

    /// Whether a game should hear of it. Notes, and what Forge would do, are for the checker,
    /// except a note on a deck list, which bears on what is paid.
    pub(crate) fn concerns_hosts(&self) -> bool {
        let matters = self.severity() > Severity::Note || self.code() == Code::DeckList;
        matters && !self.code().is_about_forge()
    }

    pub(crate) fn is_error(&self) -> bool {
        self.severity() == Severity::Error
    }
}

impl fmt::Display for Parts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.location != Location::default() {
            write!(f, "{}: ", self.location)?;
        }
        write!(f, "{}[{}]: {}", self.severity, self.code, self.message)?;
        if let Some(help) = &self.help {
            write!(f, "; {help}")?;
        }
        Ok(())
    }
}

// `unwrap` and a `main` that returns an error print this form, so it is the readable one.
impl fmt::Debug for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
