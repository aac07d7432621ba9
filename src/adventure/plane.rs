use std::fmt;

use rustc_hash::FxHashMap;

use super::files::normalized;
use super::needs::ItemNeeds;
use super::read::Owners;
use super::roster::Roster;
use super::source::name_apart;
use super::{Dialog, Enemy, Event, Map, Quest, RewardSource, SourceKind};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log};
use crate::player::Shop;
use crate::resolve::Resolver;
use crate::text::{fold, same_name};

/// A compiled plane, from [`PlaneSpec::compile`](super::PlaneSpec::compile). It holds nothing of
/// any player's, so one serves every game and thread.
#[derive(Clone)]
pub struct Plane {
    pub(super) resolver: Resolver,
    pub(super) enemies: Roster<Enemy>,
    pub(super) shops: Roster<Shop>,
    pub(super) maps: Vec<Map>,
    pub(super) quests: Vec<Quest>,
    pub(super) events: Vec<Event>,
    /// By the item's folded name.
    pub(super) item_dialogs: FxHashMap<String, Dialog>,
    pub(super) sources: Vec<RewardSource>,
    pub(super) item_needs: ItemNeeds,
    pub(super) owners: Owners,
    pub(super) findings: Vec<Diagnostic>,
    pub(super) warnings: Vec<Diagnostic>,
}

impl Plane {
    /// The resolver, with the plane's config, items, tables and decks.
    pub fn resolver(&self) -> &Resolver {
        &self.resolver
    }

    /// The warnings about the plane's files, and the errors of what was left out. Show these to
    /// the plane's author.
    pub fn warnings(&self) -> &[Diagnostic] {
        &self.warnings
    }

    /// The plane, for a game that would rather not start than leave anything out.
    ///
    /// # Errors
    /// With all the errors among its [`warnings`](Self::warnings).
    pub fn deny_errors(self) -> Result<Self, Error> {
        let mut log = Log::default();
        log.extend(self.warnings.iter().cloned());
        log.finish().map(|_| self)
    }

    /// The enemy of this name, ignoring case, or else the first that has it as its `nameOverride`.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn enemy(&self, name: &str) -> Result<&Enemy, Error> {
        Ok(self.enemies.get(name)?)
    }

    /// The shop of this name, ignoring case.
    ///
    /// # Errors
    /// If there is none, with the nearest name.
    pub fn shop(&self, name: &str) -> Result<&Shop, Error> {
        Ok(self.shops.get(name)?)
    }

    /// The map of this [name](Map::name), such as `maps/crypt.tmx`, ignoring case.
    pub fn map(&self, name: &str) -> Option<&Map> {
        let name = fold(&normalized(name));
        self.maps.iter().find(|map| fold(map.name()) == name)
    }

    /// The first quest of this name, ignoring case.
    pub fn quest(&self, name: &str) -> Option<&Quest> {
        let name = fold(name);
        self.quests.iter().find(|quest| fold(&quest.name) == name)
    }

    /// The `dialogOnUse` of the item of this name, ignoring case.
    pub fn item_dialog(&self, name: &str) -> Option<&Dialog> {
        self.item_dialogs.get(&fold(name))
    }

    /// The enemies, in the order written.
    pub fn enemies(&self) -> &[Enemy] {
        &self.enemies.all
    }

    /// The shops, in the order written.
    pub fn shops(&self) -> &[Shop] {
        &self.shops.all
    }

    /// The maps, by name.
    pub fn maps(&self) -> &[Map] {
        &self.maps
    }

    /// The quests, in the order written.
    pub fn quests(&self) -> &[Quest] {
        &self.quests
    }

    /// The events that were [added](Self::add_event).
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Adds an event, since no file holds those, so that it is among the
    /// [`sources`](Self::sources) and its warnings among the plane's.
    pub fn add_event(&mut self, event: Event) {
        for (_, table) in event.tiers() {
            let location = Location::default().with_path(event.name().to_owned());
            self.sources.push(RewardSource::new(SourceKind::Event, event.name(), location, table));
            self.findings.extend_from_slice(table.warnings());
            self.warnings.extend_from_slice(table.warnings());
        }
        name_apart(&mut self.sources);
        self.events.push(event);
    }

    /// Every place that holds a reward table, for tools that search or check a whole plane.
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
        let mut unknown =
            Diagnostic::error(Code::InvalidValue, format!("no place is named `{name}`"));
        // What stands on a map has a long name, of which people type a part.
        if let Some(longer) = names.clone().find(|known| fold(known).contains(&fold(name))) {
            unknown = unknown.with_help(format!("did you mean `{longer}`?"));
        }
        Err(unknown.suggest(name, names).into())
    }

    /// A finding about the plane's files, with its owner.
    pub(crate) fn with_owner(&self, finding: Diagnostic) -> Diagnostic {
        self.owners.label(finding)
    }

    /// All findings, each once: notes, those about Forge, and items that are out of reach. Those
    /// are worked out last, since an event that was added may give them.
    pub(crate) fn findings(&self) -> Vec<Diagnostic> {
        let mut findings = self.findings.clone();
        findings.extend(self.item_needs.unobtainable(&self.sources));
        findings
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("enemies", &self.enemies().len())
            .field("shops", &self.shops().len())
            .field("maps", &self.maps.len())
            .field("quests", &self.quests.len())
            .field("findings", &self.findings.len())
            .finish_non_exhaustive()
    }
}
