use std::fmt;
use std::ops::Deref;

use rustc_hash::FxHashMap;

use super::files::normalized;
use super::needs::ItemNeeds;
use super::roster::Roster;
use super::{Dialog, Enemy, Event, Map, Quest};
use crate::diagnostic::{Diagnostic, Error, Location, Log};
use crate::player::Shop;
use crate::resolve::{Places, RewardSource, SourceKind};
use crate::text::fold;

/// A compiled plane, from [`PlaneSpec::compile`](super::PlaneSpec::compile). It holds nothing of
/// any player's, so one serves every game and thread.
///
/// It dereferences to its [`Places`], which have its resolver, its warnings and all that pays.
#[derive(Clone)]
pub struct Plane {
    pub(super) places: Places,
    pub(super) enemies: Roster<Enemy>,
    pub(super) shops: Roster<Shop>,
    pub(super) maps: Vec<Map>,
    pub(super) quests: Vec<Quest>,
    pub(super) events: Vec<Event>,
    /// By the item's folded name.
    pub(super) item_dialogs: FxHashMap<String, Dialog>,
    pub(super) item_needs: ItemNeeds,
    /// The findings about its config, and about its lists of prices and items as wholes.
    pub(super) findings_of_rules: Vec<Diagnostic>,
}

impl Plane {
    /// The plane, for a game that would rather not start than leave anything out.
    ///
    /// # Errors
    /// With all the errors among its [`warnings`](Places::warnings).
    pub fn deny_errors(self) -> Result<Self, Error> {
        let mut log = Log::default();
        log.extend(self.warnings().iter().cloned());
        log.finish().map(|_| self)
    }

    /// Returns the plane, unless an error in its rules could make any of its tables pay wrongly.
    pub(super) fn with_sound_rules(self) -> Result<Self, Error> {
        let mut log = Log::default();
        log.extend(self.findings_of_rules.iter().cloned());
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
    /// [`sources`](Places::sources) and its warnings among the plane's.
    pub fn add_event(&mut self, event: Event) {
        let location = Location::default().with_path(event.name().to_owned());
        let source =
            |table| RewardSource::new(SourceKind::Event, event.name(), location.clone(), table);
        self.places.add(event.tiers().map(|(_, table)| source(table)).collect());
        self.check_item_needs();
        self.events.push(event);
    }

    /// Finds the items that are out of reach, which depends on all the places.
    pub(super) fn check_item_needs(&mut self) {
        self.places.provisional_findings = self.item_needs.unobtainable(self.places.sources());
    }
}

impl Deref for Plane {
    type Target = Places;

    fn deref(&self) -> &Places {
        &self.places
    }
}

impl fmt::Debug for Plane {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Plane")
            .field("enemies", &self.enemies().len())
            .field("shops", &self.shops().len())
            .field("maps", &self.maps.len())
            .field("quests", &self.quests.len())
            .field("warnings", &self.warnings().len())
            .finish_non_exhaustive()
    }
}
