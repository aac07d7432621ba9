//! Places: the named tables of a game, each with its kind, its file and its line.

mod owners;
mod presence;
mod source;

use std::fmt;

pub(crate) use owners::Owners;
pub(crate) use presence::{Presence, RANK_NAMES};
use rustc_hash::FxHashMap;
pub(crate) use source::DeckCertainty;
pub use source::{RewardSource, SourceKind};

use super::{PlayerTable, Resolver};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log};
use crate::sort;
use crate::spec::Origin;
use crate::text::{fold, same_name};

/// All the places of a game that pay, with the resolver that compiled them. It is what the tools
/// take that search, compare or check a whole game. A [`Game`](crate::Game) or a plane dereferences to its own.
///
/// ```
/// use spoils::{MemoryDatabase, Places, Resolver, RewardSpec};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let places = Places::new(&resolver, [("purse", resolver.compile(&[RewardSpec::gold(30)])?)]);
/// assert_eq!(places.source("Purse")?.table().len(), 1);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone)]
pub struct Places {
    resolver: Resolver,
    sources: Vec<RewardSource>,
    /// The folder or the file that holds them all, if that is known.
    pub(crate) home: Location,
    /// All that loading found, each once, with the notes and the findings about Forge.
    findings: Vec<Diagnostic>,
    /// The findings that a game should hear of.
    warnings: Vec<Diagnostic>,
    /// Findings that hold only for the sources as they stand, so that a new source replaces them.
    pub(crate) provisional_findings: Vec<Diagnostic>,
    pub(crate) owners: Owners,
    /// Where each outermost entry was written, for the checks that read it again.
    pub(crate) written: Vec<Origin>,
}

impl Places {
    /// A place for each of `tables`, under its name. `resolver` is the one that compiled them.
    /// Their `deckCard` entries draw from the context's deck.
    pub fn new(
        resolver: &Resolver,
        tables: impl IntoIterator<Item = (impl AsRef<str>, impl Into<PlayerTable>)>,
    ) -> Self {
        Self::of_tables(resolver, tables, Log::default())
    }

    /// A place for each of the resolver's shared tables. An entry with errors pays nothing and is among
    /// the [`warnings`](Self::warnings), so that one broken table leaves the others working.
    pub fn of_shared_tables(resolver: &Resolver) -> Self {
        Self::of_shared_tables_after(resolver, Log::default())
    }

    /// As [`of_shared_tables`](Self::of_shared_tables), with what has been logged so far.
    pub(crate) fn of_shared_tables_after(resolver: &Resolver, mut log: Log) -> Self {
        let mut tables = Vec::new();
        for (name, entries) in resolver.0.tables.values() {
            let standing = resolver.0.vocabulary.standing_of(name);
            tables.push((name, resolver.compile_standing(entries, standing, &mut log)));
        }
        sort::by_key(&mut tables, |&(name, _)| name);
        Self::of_tables(resolver, tables, log)
    }

    fn of_tables(
        resolver: &Resolver,
        tables: impl IntoIterator<Item = (impl AsRef<str>, impl Into<PlayerTable>)>,
        mut log: Log,
    ) -> Self {
        log.extend(resolver.warnings().iter().cloned());
        let mut sources = Vec::new();
        let mut written = Vec::new();
        for (name, table) in tables {
            let table: PlayerTable = table.into();
            let location = table.entries.first().map(|it| it.site.location()).unwrap_or_default();
            let source = RewardSource::new(SourceKind::Table, name.as_ref(), location, &table);
            sources.push(RewardSource { deck_certainty: DeckCertainty::Unknown, ..source });
            written.extend(table.entries.iter().map(|entry| entry.site.origin.clone()));
            log.extend(table.warnings().iter().cloned());
        }
        Self::loaded(resolver, sources, written, Owners::default(), log)
    }

    /// The places that a reader has found, with all that it has logged.
    pub(crate) fn loaded(
        resolver: &Resolver,
        mut sources: Vec<RewardSource>,
        written: Vec<Origin>,
        owners: Owners,
        log: Log,
    ) -> Self {
        name_apart(&mut sources);
        let owners = owners.settle();
        let findings: Vec<_> = log.distinct().into_iter().map(|it| owners.label(it)).collect();
        let file = sources.first().and_then(|first| first.location().file());
        let only_file = file.filter(|_| sources.iter().all(|it| it.location().file() == file));
        Self {
            resolver: resolver.clone(),
            home: only_file.map(Location::of_file).unwrap_or_default(),
            sources,
            warnings: findings.iter().filter(|finding| finding.concerns_hosts()).cloned().collect(),
            findings,
            provisional_findings: Vec::new(),
            owners,
            written,
        }
    }

    /// Adds places that no file holds, with the warnings of their tables.
    pub(crate) fn add(&mut self, sources: Vec<RewardSource>) {
        for source in sources {
            self.findings.extend_from_slice(source.table().warnings());
            self.warnings.extend_from_slice(source.table().warnings());
            self.sources.push(source);
        }
        name_apart(&mut self.sources);
    }

    /// The `name` in the config, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.resolver.0.name.as_deref()
    }

    /// The resolver, with the game's config, items, tables and decks.
    pub fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    /// Every place that holds a reward table.
    pub fn sources(&self) -> &[RewardSource] {
        &self.sources
    }

    /// The place of this [name](RewardSource::name), ignoring case.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn source(&self, name: &str) -> Result<&RewardSource, Error> {
        if let Some(source) = self.sources.iter().find(|source| same_name(source.name(), name)) {
            return Ok(source);
        }
        let names = self.sources.iter().map(RewardSource::name);
        let mut unknown = if self.sources.iter().all(|it| it.kind() == SourceKind::Table) {
            Diagnostic::error(Code::UnknownTable, format!("no table is named `{name}`"))
        } else {
            Diagnostic::error(Code::InvalidValue, format!("no place is named `{name}`"))
        };
        // What stands on a map has a long name, of which people type a part.
        if let Some(longer) = names.clone().find(|known| fold(known).contains(&fold(name))) {
            unknown = unknown.with_help(format!("did you mean `{longer}`?"));
        }
        Err(unknown.suggest(name, names).at(self.home.clone()).into())
    }

    /// The warnings about the game's files, and the errors of what was left out. Show these to
    /// their author.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// All findings so far, of which the [`warnings`](Self::warnings) are some.
    pub(crate) fn findings(&self) -> impl Iterator<Item = &Diagnostic> {
        self.findings.iter().chain(&self.provisional_findings)
    }
}

impl fmt::Debug for Places {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Places")
            .field("sources", &self.sources.len())
            .field("warnings", &self.warnings.len())
            .finish_non_exhaustive()
    }
}

/// Gives each of `sources` a name that no other has.
fn name_apart(sources: &mut [RewardSource]) {
    // For each name that is taken, the last number that was tried after it.
    let mut taken: FxHashMap<String, u32> = sources.iter().map(|it| (fold(&it.owner), 0)).collect();
    for source in sources {
        let owner = fold(&source.owner);
        let mut number = taken[&owner] + 1;
        source.name.clone_from(&source.owner);
        if number > 1 {
            while taken.contains_key(&format!("{owner} ({number})")) {
                number += 1;
            }
            source.name += &format!(" ({number})");
        }
        taken.insert(owner, number);
    }
}
