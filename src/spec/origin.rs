use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::RewardSpec;
use crate::diagnostic::{Diagnostic, Location, Log};
use crate::json::{Json, Place};

/// Where a value was read from, and what the reader had to say of it. Empty for one built in code.
///
/// Carrying the reader's findings here lets compiling report them with its own, however the value
/// travelled in between. All origins compare equal, so that equality is that of the content.
#[derive(Clone, Default)]
pub(crate) struct Origin(Option<Arc<Reading>>);

struct Reading {
    place: Place,
    findings: Vec<Diagnostic>,
    /// Of an entry with errors, what could be read, in which compiling can find further faults.
    remains: Option<Box<RewardSpec>>,
}

impl Origin {
    pub(crate) fn new(json: Json<'_>, findings: Vec<Diagnostic>) -> Self {
        Self::of_broken(json, findings, None)
    }

    pub(super) fn of_broken(
        json: Json<'_>,
        findings: Vec<Diagnostic>,
        remains: Option<Box<RewardSpec>>,
    ) -> Self {
        Self(Some(Arc::new(Reading { place: json.place(), findings, remains })))
    }

    pub(crate) fn remains(&self) -> Option<&RewardSpec> {
        self.0.as_ref()?.remains.as_deref()
    }

    pub(crate) fn is_known(&self) -> bool {
        self.0.is_some()
    }

    pub(crate) fn findings(&self) -> &[Diagnostic] {
        self.0.as_ref().map_or(&[], |read| &read.findings)
    }

    /// The origin of the value of `key`, in the object here.
    pub(crate) fn within(&self, key: &str) -> Self {
        match self.json().and_then(|json| json.member(key)) {
            Some(json) => Self::new(json, Vec::new()),
            None => Self::default(),
        }
    }

    /// The value as it was written.
    pub(crate) fn json(&self) -> Option<Json<'_>> {
        Some(self.0.as_ref()?.place.json())
    }

    pub(crate) fn location(&self) -> Option<Location> {
        Some(self.json()?.location())
    }

    /// The place of `key`'s value, or of `word` within it.
    pub(crate) fn field(&self, key: &str, word: Option<&str>) -> Option<Location> {
        Some(self.value(key, word)?.location())
    }

    /// The place of the key `name`, in the object that is the value of `key`.
    pub(crate) fn key_within(&self, key: &str, name: &str) -> Option<Location> {
        // The reader has reported what is wrong with the object itself.
        let object = self.json()?.member(key)?.names(&mut Log::default()).ok()?;
        Some(object.fields().find(|field| field.key.trim() == name)?.key_location())
    }

    /// The place of some `bytes` of a `formula` that stands under `key`.
    pub(crate) fn formula(
        &self,
        key: &str,
        formula: &str,
        bytes: Range<usize>,
    ) -> Option<Location> {
        Some(self.value(key, Some(formula))?.location_within(bytes))
    }

    /// The value of `key`, or `word` within that value if it is there.
    fn value(&self, key: &str, word: Option<&str>) -> Option<Json<'_>> {
        let value = self.json()?.member(key)?;
        Some(word.and_then(|word| value.find(word)).unwrap_or(value))
    }
}

impl PartialEq for Origin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Origin {}

impl fmt::Debug for Origin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.location().fmt(f)
    }
}
