//! The decks that enemies and entries name, each read once.
//!
//! A generated deck is made of entries, which can name decks and shared tables in turn. So before
//! any entries are compiled, the decks that they name are read, depth first, and given to the
//! resolver. The stack of what is open finds a deck that leads back to itself.

use rustc_hash::{FxHashMap, FxHashSet};

use super::levels::DECK;
use super::{FileKind, Reader, forge_lints};
use crate::adventure::files::{COMMANDER_PRECONS, PRECONS, normalized};
use crate::cards::Deck;
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Severity, Source};
use crate::json::{Document, Json};
use crate::limits;
use crate::resolve::{DeckPlan, PlayerTable};
use crate::spec::{DeckRef, Origin, RewardKind, RewardSpec, read_entries};
use crate::text::fold;

#[derive(Default)]
pub(super) struct Cache {
    /// By path, in lower case.
    read: FxHashMap<String, Result<DeckPlan, Unusable>>,
    /// The name of each one's file, by the same.
    files: FxHashMap<String, String>,
    supplied: FxHashSet<DeckRef>,
    /// The shared tables whose decks have been supplied, or are being.
    searched: FxHashSet<String>,
    /// What is being read, outermost first.
    open: Vec<Open>,
    /// How often that has led back to itself, or too deep.
    dead_ends: usize,
    /// How often an entry has named a deck or a shared table.
    references: usize,
    pub(super) known: KnownDecks,
}

/// What is known of decks from earlier planes of the same resolver.
#[derive(Default)]
pub(in crate::adventure) struct KnownDecks {
    /// The decks of the last plane, and of this one, by their paths as written.
    earlier: FxHashMap<String, KnownDeck>,
    current: FxHashMap<String, KnownDeck>,
    /// All that the resolver was ever given.
    supplied: FxHashSet<String>,
    /// Whether one of those is missing now.
    pub(in crate::adventure) has_lost_one: bool,
}

/// A deck that depends on nothing but its file and the resolver.
struct KnownDeck {
    source: Source,
    plan: Option<DeckPlan>,
    findings: Vec<Diagnostic>,
    written: Vec<Origin>,
}

impl KnownDecks {
    pub(super) fn for_next_plane(self) -> Self {
        Self { earlier: self.current, supplied: self.supplied, ..Self::default() }
    }
}

#[derive(PartialEq)]
enum Open {
    Deck(String),
    Table(String),
}

#[derive(Clone)]
enum Unusable {
    Missing,
    /// To be reported wherever it is asked for, unless it has a place of its own.
    Fault(Diagnostic),
    Reported,
}

impl Reader<'_> {
    pub(in crate::adventure) fn lone_deck(mut self, path: &str) -> Result<DeckPlan, Error> {
        let plan = self.deck_at(path, || Location::of_file(path));
        let mut log = Log::default();
        log.extend(self.log.distinct().into_iter().map(|finding| match finding.code() {
            Code::UnknownDeck if plan.is_none() => finding.with_severity(Severity::Error),
            _ => finding,
        }));
        log.finish()?;
        plan.ok_or_else(|| missing(path).with_severity(Severity::Error).into())
    }

    /// The deck whose path is in `json`. Why there is none is logged.
    pub(super) fn deck_named(&mut self, json: Json<'_>) -> Option<DeckPlan> {
        let path = self.log.keep(json.text())?;
        self.deck_at(path, || json.location())
    }

    /// The deck at `path`. Why there is none is logged.
    pub(super) fn deck_at(
        &mut self,
        path: &str,
        asked_at: impl Fn() -> Location,
    ) -> Option<DeckPlan> {
        self.log.extend(forge_lints::path(path, self.files).map(|lint| lint.at(asked_at())));
        let plan = self.plan(path);
        self.note_use(path, &asked_at);
        match plan {
            Ok(plan) => return Some(plan),
            Err(Unusable::Missing) => self.log.push(missing(path).at(asked_at())),
            Err(Unusable::Fault(fault)) => self.log.push(fault.or_at(asked_at)),
            Err(Unusable::Reported) => {}
        }
        None
    }

    /// Gives the resolver the decks that `entries` name, directly or through shared tables.
    pub(in crate::adventure) fn supply_decks(&mut self, entries: &[RewardSpec]) {
        for spec in entries.iter().flat_map(RewardSpec::with_descendants) {
            match &spec.kind {
                RewardKind::Table(name) => self.search_table(name, spec),
                RewardKind::Deck(name, _) => self.supply(name, spec),
                RewardKind::Card(filter) | RewardKind::Union(filter, _) => {
                    if let Some(path) = &filter.source_deck {
                        self.supply(&DeckRef::Path(path.clone()), spec);
                    }
                }
                _ => {}
            }
        }
    }

    fn supply(&mut self, name: &DeckRef, spec: &RewardSpec) {
        self.decks.references += 1;
        let (key, written) = name.field();
        let written_at =
            || spec.origin.field(key, None).or_else(|| spec.origin.location()).unwrap_or_default();
        if let DeckRef::Path(path) = name {
            self.log.extend(forge_lints::path(path, self.files).map(|lint| lint.at(written_at())));
        }
        let is_file = written.to_ascii_lowercase().ends_with(".dck");
        let in_folder = |folder| format!("{folder}{written}{}", if is_file { "" } else { ".dck" });
        let path = match name {
            DeckRef::Path(path) => path.clone(),
            DeckRef::Precon(_) => in_folder(PRECONS),
            DeckRef::CommanderPrecon(_) => in_folder(COMMANDER_PRECONS),
        };
        let plan = self.plan(&path);
        self.note_use(&path, written_at);
        if self.decks.supplied.contains(name) {
            return;
        }
        // One that is there but unusable is supplied empty, or compiling would call it missing too.
        let deck = match plan {
            Ok(plan) => Deck::clone(&plan.sample.list),
            Err(Unusable::Missing) => {
                self.decks.known.has_lost_one |=
                    self.decks.known.supplied.contains(&plain_name(name));
                return;
            }
            Err(Unusable::Reported) => Deck::default(),
            Err(Unusable::Fault(fault)) => {
                self.log.push(fault.or_at(written_at));
                self.give_to_resolver(name, Deck::default());
                return;
            }
        };
        self.give_to_resolver(name, deck);
        self.decks.supplied.insert(name.clone());
    }

    fn give_to_resolver(&mut self, name: &DeckRef, deck: Deck) {
        self.resolver.add_deck(name, deck);
        self.decks.known.supplied.insert(plain_name(name));
    }

    pub(super) fn check_included_decks(&mut self) {
        // The path of a generated deck does not tell what it is.
        for path in self.files.included(Some(FileKind::Deck)).chain(self.files.included(None)) {
            if let Err(Unusable::Fault(fault)) = self.plan(path) {
                self.log.push(fault.or_at(|| Location::of_file(path)));
            }
        }
    }

    fn note_use(&mut self, path: &str, named_at: impl Fn() -> Location) {
        if let Some(file) = self.decks.files.get(&normalized(path).to_lowercase()) {
            self.owners.add_deck_use(named_at(), file);
        }
    }

    /// Supplies the decks of the shared table that `spec` names. It reports only a cycle through a
    /// deck, since compiling reports tables that are unknown, too deep, or in a cycle by themselves.
    fn search_table(&mut self, name: &str, spec: &RewardSpec) {
        self.decks.references += 1;
        let resolver = self.resolver;
        let key = fold(name);
        let Some((_, entries)) = resolver.0.tables.get(&key) else { return };
        let this = Open::Table(key.clone());
        let mut cycle = self.decks.open.iter().skip_while(|&open| *open != this);
        if cycle.any(|open| matches!(open, Open::Deck(_))) {
            let fault = self.cycle(&this);
            self.log.push(fault.at(spec.origin.location().unwrap_or_default()));
        } else if self.decks.open.len() < limits::NESTING && self.decks.searched.insert(key) {
            self.decks.open.push(this);
            self.supply_decks(entries);
            self.decks.open.pop();
        }
    }

    fn cycle(&mut self, start: &Open) -> Diagnostic {
        self.decks.dead_ends += 1;
        let cycle = self.decks.open.iter().skip_while(|&open| open != start).chain([start]);
        let names: Vec<_> = cycle.map(|(Open::Deck(name) | Open::Table(name))| &**name).collect();
        let message = format!("a generated deck refers to itself: {}", names.join(" -> "));
        Diagnostic::error(Code::Cycle, message)
    }

    fn plan(&mut self, path: &str) -> Result<DeckPlan, Unusable> {
        let path = normalized(path);
        let key = path.to_lowercase();
        if let Some(known) = self.decks.read.get(&key) {
            return known.clone();
        }
        let this = Open::Deck(key.clone());
        if self.decks.open.contains(&this) {
            return Err(Unusable::Fault(self.cycle(&this)));
        }
        if self.decks.open.len() >= limits::NESTING {
            self.decks.dead_ends += 1;
            let message = format!("decks refer to decks past the limit of {}", limits::NESTING);
            return Err(Unusable::Fault(Diagnostic::error(Code::Limit, message)));
        }
        self.decks.open.push(this);
        let file = self.files.find(&path);
        if let Ok(Some(source)) = &file {
            self.decks.files.insert(key.clone(), source.name().unwrap_or_default().to_owned());
        }
        let plan = match file {
            Ok(Some(source)) => self.read_or_reuse(source, &path).ok_or(Unusable::Reported),
            Ok(None) => Err(Unusable::Missing),
            Err(fault) => Err(Unusable::Fault(fault)),
        };
        self.decks.open.pop();
        self.decks.read.insert(key, plan.clone());
        plan
    }

    fn read_or_reuse(&mut self, source: Source, path: &str) -> Option<DeckPlan> {
        let references = self.decks.references;
        let earlier = self.decks.known.earlier.remove(path).filter(|it| it.source == source);
        let deck = earlier.unwrap_or_else(|| self.read_deck(source, path));
        self.log.extend(deck.findings.iter().cloned());
        self.written.extend_from_slice(&deck.written);
        let plan = deck.plan.clone();
        if self.decks.references == references {
            self.decks.known.current.insert(path.to_owned(), deck);
        }
        plan
    }

    fn read_deck(&mut self, source: Source, path: &str) -> KnownDeck {
        let outer = std::mem::take(&mut self.log);
        let first_written = self.written.len();
        let is_generated = path.to_lowercase().ends_with(".json");
        let plan =
            if is_generated { self.generated(&source, stem(path)) } else { self.listed(&source) };
        let findings = std::mem::replace(&mut self.log, outer).into_vec();
        KnownDeck { source, plan, findings, written: self.written.split_off(first_written) }
    }

    fn listed(&mut self, source: &Source) -> Option<DeckPlan> {
        match Deck::from_dck(source) {
            Ok(deck) => {
                let plan = DeckPlan::fixed(deck, self.resolver);
                self.log.extend(plan.warnings().iter().cloned());
                Some(plan)
            }
            Err(error) => {
                self.log.extend(error.diagnostics().iter().cloned());
                None
            }
        }
    }

    fn generated(&mut self, source: &Source, stem: &str) -> Option<DeckPlan> {
        let document = Document::parse(source, &mut self.log);
        let document = self.log.keep(document)?;
        let fields = DECK.read(document.root(), &mut self.log)?;
        let entries = |key| fields.get(key).map(read_entries).filter(|entries| !entries.is_empty());
        let main = entries("mainDeck");
        let sideboard = entries("sideBoard");
        let dead_ends = self.decks.dead_ends;
        for entries in main.iter().chain(&sideboard) {
            self.supply_decks(entries);
        }
        if self.decks.dead_ends > dead_ends {
            return None;
        }

        let packs = fields.get("jumpstartPacks").filter(|packs| packs.items().next().is_some());
        let mut log = Log::default();
        let main = match (main, packs, fields.get("template")) {
            (Some(entries), ..) => Some(self.card_table(&entries, &mut log)),
            (None, Some(packs), _) => super::template::jumpstart(packs, self.resolver, &mut log),
            (None, None, Some(json)) => super::template::template(json, self.resolver, &mut log),
            (None, None, None) => {
                let message = "a generated deck needs `mainDeck`, `jumpstartPacks` or `template`";
                log.push(fields.json().error(Code::MissingField, message));
                None
            }
        };
        let sideboard = sideboard.map(|entries| self.card_table(&entries, &mut log));
        let name = fields.read("name", &mut log, Json::name).unwrap_or_else(|| stem.to_owned());
        let Some(main) = main else {
            self.log.extend(log.into_vec());
            return None;
        };
        let mut plan = DeckPlan::generated(name, main, sideboard);
        let size_faults = plan.sample.prepared.warnings().iter();
        log.extend(size_faults.map(|fault| fault.clone().or_at(|| fields.json().location())));
        let findings = log.distinct();
        plan.warnings = findings.iter().filter(|found| found.concerns_hosts()).cloned().collect();
        self.log.extend(findings);
        Some(plan)
    }

    /// Compiles the entries of a generated deck, with a warning for each that gives no card.
    fn card_table(&mut self, entries: &[RewardSpec], log: &mut Log) -> PlayerTable {
        use RewardKind::{Card, FirstOf, Group, Nothing, OneOf, Table, Union};
        for spec in entries.iter().flat_map(RewardSpec::with_descendants) {
            if !matches!(
                spec.kind,
                Card(_) | Union(..) | OneOf(_) | FirstOf(_) | Group(_) | Table(_) | Nothing
            ) {
                let warning = Diagnostic::warning(Code::UnusedField, "this adds no card to a deck");
                log.push(warning.at(spec.origin.location().unwrap_or_default()));
            }
        }
        self.written.extend(entries.iter().map(|entry| entry.origin.clone()));
        self.resolver.compile_leniently(entries, log)
    }
}

fn missing(path: &str) -> Diagnostic {
    Diagnostic::warning(Code::UnknownDeck, format!("the deck `{path}` was not found"))
}

/// The same for all names that the resolver may take for one deck.
fn plain_name(name: &DeckRef) -> String {
    let (key, written) = name.field();
    format!("{key} {}", normalized(written).to_lowercase())
}

fn stem(path: &str) -> &str {
    let file = path.rsplit('/').next().unwrap_or(path);
    file.rsplit_once('.').map_or(file, |(stem, _)| stem)
}
