use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::read;
use super::rule::Use;
use crate::carddef::{Definitions, Stat};
use crate::diagnostic::{Diagnostic, Error, Log, Source};
use crate::player::Asset;
use crate::resolve::{Modifiers, PlayerTable, Resolver};
use crate::text::fold;

/// What items and cards do while equipped, by name, ignoring case and accents. Cheap to clone.
/// The default has no definitions, for a plane without any.
#[derive(Clone, Default)]
pub struct Relics(pub(super) Arc<Compiled>);

#[derive(Default)]
pub(super) struct Compiled {
    /// By folded name.
    pub(super) relics: BTreeMap<String, Relic>,
    pub(super) definitions: Definitions,
    pub(super) warnings: Vec<Diagnostic>,
}

#[derive(Default)]
pub(super) struct Relic {
    pub(super) name: String,
    pub(super) bonus: Modifiers,
    /// What each of its abilities is for.
    pub(super) uses: Vec<Use>,
    /// With the stat in which its rule notes how much is owed.
    pub(super) payouts: Vec<(Stat, Payout)>,
}

pub(super) enum Payout {
    Table(PlayerTable),
    Charges(Asset),
}

impl Relics {
    /// Reads one definition or a list of them, as forgivingly as a reward file.
    ///
    /// # Errors
    /// With every fault in the file, those of the rewards that it grants included.
    pub fn load(source: impl Into<Source>, resolver: &Resolver) -> Result<Self, Error> {
        Self::load_layers(&[source.into()], resolver)
    }

    /// As [`load`](Self::load), for a game's [`relic_files`](crate::Game::relic_files). A later file
    /// replaces the definitions of the same names, and adds the rest.
    ///
    /// # Errors
    /// With every fault in the files.
    pub fn load_layers(files: &[Source], resolver: &Resolver) -> Result<Self, Error> {
        let mut log = Log::default();
        let (relics, definitions) = read::files(files, resolver, &mut log);
        let warnings = log.finish()?.into_iter().filter(Diagnostic::concerns_hosts).collect();
        Ok(Self(Arc::new(Compiled { relics, definitions, warnings })))
    }

    /// Every error, warning and note about a file, in the order of their places.
    pub fn check(source: impl Into<Source>, resolver: &Resolver) -> Vec<Diagnostic> {
        let mut log = Log::default();
        read::files(&[source.into()], resolver, &mut log);
        let mut findings = log.into_vec();
        // Forge never reads this file.
        findings.retain(|finding| !finding.code().is_about_forge());
        findings.sort_by_cached_key(|it| (it.location().line(), it.location().column()));
        findings
    }

    /// What loading found doubtful, such as a name that no item or card has.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.0.warnings
    }

    /// The names that have a definition, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.relics.values().map(|relic| relic.name.as_str())
    }

    /// Whether `name` has a definition.
    pub fn contains(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    /// The standing bonuses of these items together. Each counts once, and one without a
    /// definition adds nothing.
    pub fn modifiers(&self, names: impl IntoIterator<Item = impl AsRef<str>>) -> Modifiers {
        let found = names.into_iter().filter_map(|name| self.find(name.as_ref()));
        let distinct: BTreeMap<_, _> = found.map(|relic| (&relic.name, relic.bonus)).collect();
        distinct.into_values().fold(Modifiers::NONE, |sum, bonus| sum + bonus)
    }

    pub(super) fn find(&self, name: &str) -> Option<&Relic> {
        self.0.relics.get(&fold(name))
    }
}

impl fmt::Debug for Relics {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.names()).finish()
    }
}
