use rustc_hash::FxHashMap;

use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::text::fold;

/// A plane's enemies or shops, in the order written, by names that ignore case.
#[derive(Clone)]
pub(super) struct Roster<T> {
    pub(super) all: Vec<T>,
    /// By their folded forms.
    names: FxHashMap<String, Name>,
    /// Names that count only where none of `names` does.
    other_names: FxHashMap<String, Name>,
    noun: &'static str,
    unknown_code: Code,
    /// Whether its file could not be read, so that a name it lacks says nothing new.
    pub(super) is_broken: bool,
}

/// A name that finds a member of a [`Roster`].
#[derive(Clone)]
pub(super) struct Name {
    /// As written, outer spaces and all.
    pub(super) written: String,
    location: Location,
    position: usize,
}

impl<T> Roster<T> {
    pub(super) fn new(noun: &'static str, unknown_code: Code) -> Self {
        Self {
            all: Vec::new(),
            names: FxHashMap::default(),
            other_names: FxHashMap::default(),
            noun,
            unknown_code,
            is_broken: false,
        }
    }

    /// Of two with one name, the name finds the first.
    pub(super) fn push(&mut self, name: &str, location: Location, value: T, log: &mut Log) {
        let folded = fold(name);
        if self.names.contains_key(&folded) {
            let message = format!("an earlier {} is named `{name}` too, and hides this", self.noun);
            log.push(Diagnostic::warning(Code::DuplicateName, message).at(location));
        } else {
            let position = self.all.len();
            self.names.insert(folded, Name { written: name.to_owned(), location, position });
        }
        self.all.push(value);
    }

    /// Gives the member that was pushed last another name, which others may share.
    pub(super) fn add_other_name(&mut self, name: &str, location: Location) {
        let other = Name { written: name.to_owned(), location, position: self.all.len() - 1 };
        self.other_names.entry(fold(name)).or_insert(other);
    }

    /// The member of this name, and the name by which it was found.
    pub(super) fn find(&self, name: &str) -> Option<(&T, &Name)> {
        let folded = fold(name);
        let found = self.names.get(&folded).or_else(|| self.other_names.get(&folded))?;
        Some((&self.all[found.position], found))
    }

    /// The member of this name, or else an error with the nearest name.
    pub(super) fn get(&self, name: &str) -> Result<&T, Diagnostic> {
        match self.find(name) {
            Some((member, _)) => Ok(member),
            None => Err(self.unknown_with_nearest(name)),
        }
    }

    pub(super) fn unknown(&self, name: &str) -> Diagnostic {
        Diagnostic::error(self.unknown_code, format!("no {} is named `{name}`", self.noun))
    }

    pub(super) fn unknown_with_nearest(&self, name: &str) -> Diagnostic {
        let known = self.names.values().chain(self.other_names.values());
        self.unknown(name).suggest(name, known.map(|known| known.written.trim()))
    }

    /// The error of a name that leads to `found` only once outer spaces are ignored.
    pub(super) fn stray_whitespace(&self, name: &str, found: &Name) -> Option<Diagnostic> {
        let Name { written, location, .. } = found;
        if written.eq_ignore_ascii_case(name) {
            return None;
        }
        let help = if written != written.trim() {
            format!("remove the stray whitespace from \"{written}\" at {location}")
        } else if name != name.trim() {
            format!("remove the stray whitespace from \"{name}\"")
        } else {
            return None;
        };
        Some(self.unknown(name).with_help(help))
    }
}
