use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::text::fold;

/// A plane's enemies or shops, in the order written, by names that ignore case.
#[derive(Clone)]
pub(super) struct Roster<T> {
    pub(super) all: Vec<T>,
    /// As written, outer spaces and all.
    names: Vec<(String, Location)>,
    positions: FxHashMap<String, usize>,
    noun: &'static str,
    unknown: Code,
    /// Whether its file could not be read, so that a name it lacks says nothing new.
    pub(super) is_broken: bool,
}

impl<T> Roster<T> {
    pub(super) fn new(noun: &'static str, unknown: Code) -> Self {
        let (all, names, positions) = Default::default();
        Self { all, names, positions, noun, unknown, is_broken: false }
    }

    /// Of two with one name, the name finds the first.
    pub(super) fn push(&mut self, name: &str, location: Location, value: T, log: &mut Log) {
        let first = *self.positions.entry(fold(name)).or_insert(self.all.len());
        if first < self.all.len() {
            let message = format!("an earlier {} is named `{name}` too, and hides this", self.noun);
            log.push(Diagnostic::warning(Code::DuplicateName, message).at(location.clone()));
        }
        self.names.push((name.to_owned(), location));
        self.all.push(value);
    }

    pub(super) fn get(&self, name: &str) -> Option<&T> {
        self.positions.get(&fold(name)).map(|&position| &self.all[position])
    }

    pub(super) fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::error(self.unknown, format!("no {} is named `{name}`", self.noun))
    }

    pub(super) fn unknown_with_nearest(&self, name: &str) -> Diagnostic {
        self.unknown(name).suggest(name, self.names.iter().map(|(name, _)| name.trim()))
    }

    /// The error of a name that finds something only once outer spaces are ignored.
    #[cfg(feature = "forge")]
    pub(super) fn stray_whitespace(&self, name: &str) -> Option<Diagnostic> {
        let (written, location) = &self.names[*self.positions.get(&fold(name))?];
        let help = if written.eq_ignore_ascii_case(name) {
            return None;
        } else if written != written.trim() {
            format!("remove the stray whitespace from \"{written}\" at {location}")
        } else if name != name.trim() {
            format!("remove the stray whitespace from \"{name}\"")
        } else {
            return None;
        };
        Some(self.unknown(name).with_help(help))
    }
}
