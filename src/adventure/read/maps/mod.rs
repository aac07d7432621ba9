//! From Tiled's objects to chests, enemies, dialogs, shops and arenas.
//!
//! Many objects can inherit one property from a template. What is made of a property is kept by
//! its serial, so that it is read and compiled once.

mod arenas;
mod lints;
mod object_kind;
mod shop_lists;
mod tiled;

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use self::object_kind::ObjectKind;
use self::shop_lists::{ROTATION, SHOP_LISTS};
use self::tiled::{Property, Tiled, TiledObject};
use super::levels::MAP_OBJECT;
use super::{FileKind, Reader};
use crate::adventure::map_flags::Stretch;
use crate::adventure::roster::Roster;
use crate::adventure::{Arena, Dialog, Enemy, Map, MapObject};
use crate::diagnostic::{Code, Diagnostic, Location, Remedy};
use crate::player::Shop;
use crate::resolve::places::{Presence, RANK_NAMES};
use crate::resolve::{Difficulty, PlayerTable, RewardSource, SourceKind};
use crate::spec::level::lint_list_for_forge;

struct MapReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    enemies: &'r Roster<Enemy>,
    shops: &'r Roster<Shop>,
    all_shops: Arc<[Shop]>,
    named_shops: FxHashMap<usize, Arc<[Shop]>>,
    tables: FxHashMap<usize, Option<PlayerTable>>,
    // Objects share a dialog's or an arena's sources only if they are present alike.
    dialogs: FxHashMap<(usize, Presence), ReadDialog>,
    arenas: FxHashMap<(usize, Presence), Option<Arc<Arena>>>,
    /// The serials of the objects and templates whose properties' names have been checked.
    checked: FxHashSet<usize>,
    /// What each dialog of the map under way does with map flags, unless one could not be read.
    flags_on_map: Option<Vec<Stretch>>,
}

/// The nodes of a dialog, unless it could not be read, and what they do with map flags.
type ReadDialog = (Option<Arc<[Dialog]>>, Stretch);

/// What the sources of one object have in common.
struct ObjectFacts {
    owner: String,
    presence: Presence,
}

impl Reader<'_> {
    pub(super) fn maps(&mut self, enemies: &Roster<Enemy>, shops: &Roster<Shop>) -> Vec<Map> {
        let mut tiled = Tiled::new(self.files);
        let files = self.files.list("", ".tmx", &mut self.log);
        let mut map_reader = MapReader {
            reader: self,
            enemies,
            shops,
            all_shops: shops.all.as_slice().into(),
            named_shops: FxHashMap::default(),
            tables: FxHashMap::default(),
            dialogs: FxHashMap::default(),
            arenas: FxHashMap::default(),
            checked: FxHashSet::default(),
            flags_on_map: None,
        };
        let mut maps = Vec::new();
        for file in files {
            if let Some(objects) = tiled.map(&file.path, &mut map_reader.reader.log) {
                map_reader.flags_on_map = Some(Vec::new());
                maps.push(map_reader.map(file.name, &objects));
                map_reader.reader.map_flags.maps.extend(map_reader.flags_on_map.take());
            }
        }
        for path in map_reader.reader.files.included(Some(FileKind::Template)) {
            let template = tiled.template(path, &mut map_reader.reader.log);
            let template = template.map_err(|fault| fault.or_at(|| Location::of_file(path)));
            if let Some(template) = map_reader.reader.log.keep(template) {
                map_reader.check_template(path, &template);
            }
        }
        maps
    }
}

impl MapReader<'_, '_> {
    /// Reads a template as if it stood on a map, and keeps only the findings.
    fn check_template(&mut self, path: &str, template: &TiledObject) {
        let sources = self.reader.sources.len();
        let needs = self.reader.item_needs.needs.len();
        let owners = std::mem::take(&mut self.reader.owners);
        self.map(path.to_owned(), std::slice::from_ref(template));
        self.reader.sources.truncate(sources);
        self.reader.item_needs.needs.truncate(needs);
        self.reader.owners = owners;
    }

    fn map(&mut self, name: String, tiled_objects: &[TiledObject]) -> Map {
        let mut objects = Vec::new();
        let mut ids = FxHashSet::default();
        for object in tiled_objects {
            let Some(kind) = ObjectKind::of(object) else {
                self.note_if_retyped(object);
                continue;
            };
            let id = object.id.unwrap_or(0);
            if !ids.insert(id) {
                let message = "an earlier object has the same id, and so draws the same luck";
                let warning = Diagnostic::warning(Code::DuplicateName, message);
                self.reader.log.push(warning.at(object.location.clone()));
            }
            lints::object_type(object, kind, &mut self.reader.log);
            self.check_property_names(object);
            objects.push(self.object(object, kind, id, &name));
        }
        Map { name, objects }
    }

    /// Says so if only its property `type` keeps an object from paying.
    fn note_if_retyped(&mut self, object: &TiledObject) {
        if let Some(property) = object.type_property()
            && let Some(kind) = ObjectKind::by_properties(object)
        {
            let name = kind.forge_name();
            let message = format!("with this `type`, the object's `{name}` properties do nothing");
            let note = Diagnostic::note(Code::UnusedField, message);
            self.reader.log.push(note.at(property.locate(property.text())));
        }
    }

    fn check_property_names(&mut self, object: &TiledObject) {
        let unchecked = object.lineage().filter(|holder| self.checked.insert(holder.serial));
        let properties = Vec::from_iter(unchecked.flat_map(TiledObject::own_properties));
        let mut slips = FxHashMap::<&str, usize>::default();
        for meant in properties.iter().filter_map(|property| MAP_OBJECT.slip_for(&property.name)) {
            *slips.entry(meant).or_default() += 1;
        }
        for property in properties {
            let name = &property.name;
            let finding = if MAP_OBJECT.find(name).is_some() {
                lints::property_name(property)
            } else if let Some(meant) = MAP_OBJECT.slip_for(name) {
                let message = format!("unknown property `{name}` is ignored");
                let slip = Diagnostic::warning(Code::UnknownKey, message);
                let is_free = object.get(meant).is_none() && slips[meant] == 1;
                let guess = is_free.then(|| Remedy::guess(name, meant).at(property.name_place()));
                Some(slip.with_help(format!("did you mean `{meant}`?")).with_remedy(guess))
            } else {
                MAP_OBJECT.misplaced(name)
            };
            self.reader.log.extend(finding.map(|finding| finding.at(property.tag.clone())));
        }
    }

    fn object(&mut self, object: &TiledObject, kind: ObjectKind, id: u32, map: &str) -> MapObject {
        let title = match (object.get("enemy"), object.name()) {
            (Some(enemy), _) => enemy.text().trim().to_owned(),
            (None, "") => kind.forge_name().to_lowercase(),
            (None, name) => name.to_owned(),
        };
        let presence = self.presence(object);
        let mut place =
            ObjectFacts { owner: format!("{title} ({map} #{id})"), presence: presence.clone() };
        self.reader.owners.add(&place.owner, object.extent.clone());
        let first_source = self.reader.sources.len();
        let mut chest = None;
        let mut enemy = None;
        let mut shop_lists = Vec::new();
        match kind {
            ObjectKind::Chest => chest = self.chest(object, &place.owner),
            ObjectKind::Enemy => enemy = self.enemy(object, &place.owner),
            ObjectKind::Shop => shop_lists = self.shop_lists(object, SHOP_LISTS),
            ObjectKind::RotatingShop => shop_lists = self.shop_lists(object, ROTATION),
            ObjectKind::Arena | ObjectKind::Dialog => {}
        }
        if kind == ObjectKind::Enemy && enemy.is_none() {
            place.presence = Presence::Never;
        }
        let arena = object.get("arena").and_then(|json| self.arena(json, &place));
        let dialog = object.get("dialog").and_then(|json| self.dialog(json, &place));
        let defeat_dialog = object.get("defeatDialog").and_then(|json| self.dialog(json, &place));
        self.reader.restrict(first_source, &place.presence);
        MapObject {
            id,
            name: object.name().to_owned(),
            place: format!("{map}#{id}"),
            presence,
            chest,
            enemy,
            arena,
            shop_lists,
            dialog,
            defeat_dialog,
        }
    }

    /// Reads the `spawn.` properties of the ranks, and of the plane's own difficulties.
    fn presence(&mut self, object: &TiledObject) -> Presence {
        let own_names = self.reader.resolver.difficulties().iter().map(Difficulty::name);
        let mut ruled_out = Vec::new();
        for name in RANK_NAMES.into_iter().chain(own_names) {
            let Some(property) = object.get(&format!("spawn.{name}")) else { continue };
            if property.flag(&mut self.reader.log) == Some(false) {
                ruled_out.push(name.to_owned());
            }
        }
        if ruled_out.is_empty() { Presence::Always } else { Presence::Except(ruled_out) }
    }

    fn table(&mut self, property: &Property) -> Option<PlayerTable> {
        let read = || {
            let document = property.json(&mut self.reader.log)?;
            lint_list_for_forge(document.root(), &mut self.reader.log);
            Some(self.reader.table(Some(document.root())))
        };
        self.tables.entry(property.serial).or_insert_with(read).clone()
    }

    fn chest(&mut self, object: &TiledObject, owner: &str) -> Option<PlayerTable> {
        let table = match object.get("reward") {
            Some(property) => self.table(property)?,
            None => self.reader.table(None),
        };
        let source = RewardSource::new(SourceKind::Chest, owner, object.location.clone(), &table);
        self.reader.sources.push(source);
        Some(table)
    }

    /// The map's own copy of the enemy, with the object's deck and extra rewards.
    fn enemy(&mut self, object: &TiledObject, owner: &str) -> Option<Enemy> {
        let extra_rewards = object.get("reward").and_then(|property| self.table(property));
        let deck_override = object
            .get("deckOverride")
            .map(|path| self.reader.deck_at(path.text(), || path.locate(path.text())));
        let mut enemy = object.get("enemy").and_then(|name| {
            self.reader.named(self.enemies, name.text(), || name.locate(name.text())).cloned()
        });
        let mut tables = Vec::from_iter(extra_rewards.clone());
        if let Some(enemy) = &mut enemy {
            enemy.extra_rewards = extra_rewards;
            if let Some(deck) = deck_override {
                enemy.decks = Arc::new([deck]);
                // With another deck its own table pays other cards, and so is another source.
                if enemy.rewards().needs_enemy_deck() {
                    tables.push(enemy.rewards().clone());
                }
            }
        }
        for table in tables {
            let source =
                RewardSource::new(SourceKind::Enemy, owner, object.location.clone(), &table);
            self.reader.sources.push(source.against(enemy.as_ref()));
        }
        enemy
    }

    fn dialog(&mut self, property: &Property, place: &ObjectFacts) -> Option<Arc<[Dialog]>> {
        let read = || {
            let earlier = self.reader.map_flags.end();
            let nodes = property.json(&mut self.reader.log).map(|document| {
                lint_list_for_forge(document.root(), &mut self.reader.log);
                self.reader.dialogs(document.root(), (SourceKind::Dialog, &place.owner)).into()
            });
            (nodes, self.reader.map_flags.since(&earlier))
        };
        let (nodes, flags) = self
            .dialogs
            .entry((property.serial, place.presence.clone()))
            .or_insert_with(read)
            .clone();
        match (&nodes, &mut self.flags_on_map) {
            (Some(_), Some(on_map)) => on_map.push(flags),
            _ => self.flags_on_map = None,
        }
        nodes
    }

    fn arena(&mut self, property: &Property, place: &ObjectFacts) -> Option<Arc<Arena>> {
        let read = || {
            let document = property.json(&mut self.reader.log)?;
            self.reader.arena(document.root(), &place.owner, self.enemies).map(Arc::new)
        };
        self.arenas.entry((property.serial, place.presence.clone())).or_insert_with(read).clone()
    }
}
