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
    /// A file that could not be read has no place.
    place: Option<Place>,
    findings: Vec<Diagnostic>,
    /// Of an entry with errors, what could be read, in which compiling can find further faults.
    remains: Option<Box<RewardSpec>>,
    /// Of a config, the origin of the config that it was laid over.
    under: Origin,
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
        let place = Some(json.place());
        Self(Some(Arc::new(Reading { place, findings, remains, under: Self::default() })))
    }

    /// Returns the origin of something that could not be read at all, for these reasons.
    pub(crate) fn of_faults(findings: Vec<Diagnostic>) -> Self {
        Self(Some(Arc::new(Reading {
            place: None,
            findings,
            remains: None,
            under: Self::default(),
        })))
    }

    /// Returns the origin of an object whose keys were laid over those of another.
    pub(crate) fn over(self, under: Self) -> Self {
        let Some(top) = &self.0 else { return under };
        let findings = [under.findings(), &top.findings].concat();
        Self(Some(Arc::new(Reading { place: top.place.clone(), findings, remains: None, under })))
    }

    /// Returns the value as each layer has it, from the top.
    fn layers(&self) -> impl Iterator<Item = Json<'_>> {
        std::iter::successors(Some(self), |origin| Some(&origin.0.as_ref()?.under))
            .filter_map(Self::json)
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
        match self.layers().find_map(|json| json.member(key)) {
            Some(json) => Self::new(json, Vec::new()),
            None => Self::default(),
        }
    }

    /// The value as it was written.
    pub(crate) fn json(&self) -> Option<Json<'_>> {
        Some(self.0.as_ref()?.place.as_ref()?.json())
    }

    pub(crate) fn location(&self) -> Option<Location> {
        let of_first_fault = || Some(self.findings().first()?.location().clone());
        self.json().map(Json::location).or_else(of_first_fault)
    }

    /// The place of `key`'s value, or of `word` within it.
    pub(crate) fn field(&self, key: &str, word: Option<&str>) -> Option<Location> {
        Some(self.value(key, word)?.location())
    }

    /// The place of the key `name`, in the object that is the value of `key`.
    pub(crate) fn key_within(&self, key: &str, name: &str) -> Option<Location> {
        self.layers().find_map(|json| {
            // The reader has reported what is wrong with the object itself.
            let object = json.member(key)?.names(&mut Log::default()).ok()?;
            Some(object.fields().find(|field| field.key.trim() == name)?.key_location())
        })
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
        let values = || self.layers().filter_map(|json| json.member(key));
        word.and_then(|word| values().find_map(|value| value.find(word)))
            .or_else(|| values().next())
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
