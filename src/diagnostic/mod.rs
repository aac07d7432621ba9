//! Errors, warnings and notes, and the places in a file that they point to.

#[cfg(any(feature = "disk", feature = "scryfall", feature = "mtgjson"))]
pub(crate) mod bytes;
mod code;
mod error;
mod fix;
mod location;
mod remedy;
mod source;
mod unescaped;

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

pub use code::Code;
pub(crate) use code::Subcode;
pub use error::Error;
pub(crate) use error::Log;
pub(crate) use fix::Edit;
pub use fix::Fix;
pub use location::Location;
pub(crate) use remedy::Remedy;
pub use source::Source;
pub(crate) use unescaped::Unescaped;

use crate::limits::NESTING;
use crate::text::{Escaped, all_nearest, join_words};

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
    extras: Extras,
}

/// What follows from a finding and its place, and so takes no part in comparing two.
#[derive(Clone, Debug, Default)]
struct Extras {
    owner: Option<Arc<str>>,
    remedy: Option<Box<Remedy>>,
    subcode: Option<Subcode>,
}

impl PartialEq for Extras {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Extras {}

impl Hash for Extras {
    fn hash<H: Hasher>(&self, _: &mut H) {}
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

    /// In a plane, the [owner](crate::RewardSource::owner) of the enemy, shop, map object,
    /// quest or item that it lies in. In a deck it is the one who names the deck, if just one does.
    pub fn owner(&self) -> Option<&str> {
        self.0.extras.owner.as_deref()
    }

    /// The change to its file that mends it, if one is known.
    pub fn fix(&self) -> Option<Fix> {
        let remedy = self.0.extras.remedy.as_ref()?;
        // What is harmless as it stands, such as banning a set that is not loaded, is not worth a
        // wrong guess.
        if !remedy.is_safe && self.severity() == Severity::Note {
            return None;
        }
        remedy.fix(self.location())
    }

    fn new(severity: Severity, code: Code, message: &str) -> Self {
        let message = Escaped(message).to_string();
        let location = Location::default();
        let extras = Extras::default();
        Self(Arc::new(Parts { severity, code, message, help: None, location, extras }))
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

    /// The error for `what`, which has more than `limit` of `unit`.
    pub(crate) fn over_limit(what: &str, limit: usize, unit: &str) -> Self {
        Self::error(Code::Limit, format!("{what} is over the limit of {limit} {unit}"))
    }

    pub(crate) fn too_deep() -> Self {
        Self::error(Code::Limit, format!("nesting is deeper than the limit of {NESTING} levels"))
    }

    /// The error for `what`, which this build cannot read.
    pub(crate) fn needs_feature(what: &str, feature: &str) -> Self {
        Self::error(Code::Syntax, format!("{what} needs the feature `{feature}` of spoils"))
            .with_help("turn it on in Cargo.toml")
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

    pub(crate) fn with_code(mut self, code: Code) -> Self {
        Arc::make_mut(&mut self.0).code = code;
        self
    }

    pub(crate) fn with_help(mut self, help: impl AsRef<str>) -> Self {
        Arc::make_mut(&mut self.0).help = Some(Escaped(help.as_ref()).to_string());
        self
    }

    pub(crate) fn with_subcode(mut self, subcode: Subcode) -> Self {
        Arc::make_mut(&mut self.0).extras.subcode = Some(subcode);
        self
    }

    /// The word that its fix would write in place of another.
    pub(crate) fn meant(&self) -> Option<&str> {
        Some(self.0.extras.remedy.as_ref()?.words()?.1)
    }

    pub(crate) fn is(&self, subcode: Subcode) -> bool {
        self.0.extras.subcode == Some(subcode)
    }

    pub(crate) fn with_owner(mut self, owner: &Arc<str>) -> Self {
        Arc::make_mut(&mut self.0).extras.owner = Some(Arc::clone(owner));
        self
    }

    pub(crate) fn with_remedy(mut self, remedy: impl Into<Option<Remedy>>) -> Self {
        Arc::make_mut(&mut self.0).extras.remedy = remedy.into().map(Box::new);
        self
    }

    /// Says how to spell what is `written`, and offers that as a safe fix.
    pub(crate) fn respell(self, written: &str, proper: &str) -> Self {
        self.with_help(format!("write `{proper}`")).with_remedy(Remedy::respell(written, proper))
    }

    /// Suggests the name nearest to `word`, if one is close. If no other is as close, it is a fix.
    pub(crate) fn suggest<'a>(self, word: &str, names: impl IntoIterator<Item = &'a str>) -> Self {
        self.suggest_first(word, &all_nearest(word, names))
    }

    /// The part of [`suggest`](Self::suggest) that is compiled once for every kind of iterator.
    fn suggest_first(self, word: &str, nearest: &[&str]) -> Self {
        let Some(name) = nearest.first() else { return self };
        let guess = (nearest.len() == 1).then(|| Remedy::guess(word.trim(), name));
        self.with_help(format!("did you mean `{name}`?")).with_remedy(guess)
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
