//! From Tiled's objects to chests, enemies, dialogs, shops and arenas.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::tiled::{Property, Tiled, TiledObject};
use super::{Reader, amount, check_is_list, object};
use crate::adventure::map::ShopList;
use crate::adventure::presence::{Presence, RANK_NAMES};
use crate::adventure::roster::Roster;
use crate::adventure::{
    Arena, Dialog, Enemy, Event, Map, MapObject, RewardSource, Shop, SourceKind,
};
use crate::diagnostic::{Code, Diagnostic, Location};
use crate::resolve::{Difficulty, RewardTable};

/// Each list's property, the least roll out of 100 that reaches it, and its restock price.
const SHOP_LISTS: [(&str, u32, Option<u32>); 5] = [
    ("mythicShopList", 96, Some(5)),
    ("rareShopList", 86, Some(4)),
    ("uncommonShopList", 56, Some(3)),
    ("commonShopList", 0, Some(2)),
    ("shopList", 0, None),
];
const ROTATING_LIST: [(&str, u32, Option<u32>); 1] = [("rotation", 0, Some(7))];

struct MapReader<'r, 'a> {
    reader: &'r mut Reader<'a>,
    enemies: &'r Roster<Enemy>,
    shops: &'r Roster<Shop>,
    all_shops: Arc<[Shop]>,
    // What has been made of each property, by its serial. Objects that inherit a dialog or an arena
    // share its sources only if they are present at the same difficulties.
    tables: FxHashMap<usize, Option<RewardTable>>,
    dialogs: FxHashMap<(usize, Presence), Option<Arc<[Dialog]>>>,
    arenas: FxHashMap<(usize, Presence), Option<Arc<Arena>>>,
    shop_lists: FxHashMap<usize, Arc<[Shop]>>,
}

impl Reader<'_> {
    pub(super) fn maps(&mut self, enemies: &Roster<Enemy>, shops: &Roster<Shop>) -> Vec<Map> {
        let mut tiled = Tiled::new(self.files);
        let paths = self.files.list("", ".tmx", &mut self.log);
        let (tables, dialogs, arenas, shop_lists) = Default::default();
        let all_shops = shops.all.as_slice().into();
        let mut maps = MapReader {
            reader: self,
            enemies,
            shops,
            all_shops,
            tables,
            dialogs,
            arenas,
            shop_lists,
        };
        let read = |crate::adventure::files::Listed { name, path }| {
            let objects = tiled.map(&path, &mut maps.reader.log)?;
            Some(maps.map(name, &objects))
        };
        paths.into_iter().filter_map(read).collect()
    }

    /// The enemy or shop that a map names.
    fn named<'r, T>(
        &mut self,
        roster: &'r Roster<T>,
        name: &str,
        at: impl Fn() -> Location,
    ) -> Option<&'r T> {
        let found = roster.get(name);
        let fault = match found {
            Some(_) => roster.stray_whitespace(name),
            None if roster.is_broken => None,
            None if self.may_suggest() => Some(roster.unknown_with_nearest(name)),
            None => Some(roster.unknown(name)),
        };
        self.log.extend(fault.map(|fault| fault.at(at())));
        found
    }
}

/// The object's type. If that says nothing, as when its template is lost, its properties tell.
fn class(object: &TiledObject) -> &str {
    let has = |name| object.get(name).is_some();
    match object.class() {
        class @ ("reward" | "enemy" | "arena" | "shop" | "rotating") => class,
        _ if has("enemy") => "enemy",
        _ if has("arena") => "arena",
        _ if has("reward") => "reward",
        _ if SHOP_LISTS.iter().any(|&(list, ..)| has(list)) => "shop",
        _ if has("dialog") => "dialog",
        _ => "",
    }
}

impl MapReader<'_, '_> {
    fn map(&mut self, name: String, objects: &[TiledObject]) -> Map {
        let (mut read, mut ids) = (Vec::new(), FxHashSet::default());
        for object in objects.iter().filter(|object| !class(object).is_empty()) {
            let id = object.id.unwrap_or(0);
            if !ids.insert(id) {
                let message = "an earlier object has the same id, and so draws the same luck";
                let warning = Diagnostic::warning(Code::DuplicateName, message);
                self.reader.log.push(warning.at(object.location.clone()));
            }
            read.push(self.object(object, id, &name));
        }
        Map { name, objects: read }
    }

    fn object(&mut self, object: &TiledObject, id: u32, map: &str) -> MapObject {
        let class = class(object);
        let enemy_name = object.get("enemy").map(|name| name.text().trim());
        let title = enemy_name.or(Some(object.name()).filter(|name| !name.is_empty()));
        let owner = format!("{} ({map} #{id})", title.unwrap_or(class));
        let presence = self.presence(object);
        let first_source = self.reader.sources.len();
        let chest = if class == "reward" { self.chest(object, &owner) } else { None };
        let enemy = if class == "enemy" { self.enemy(object, &owner) } else { None };
        let is_nobody = class == "enemy" && enemy.is_none();
        let pays = if is_nobody { Presence::Never } else { presence.clone() };
        let read = MapObject {
            id,
            name: object.name().to_owned(),
            place: format!("{map}#{id}"),
            presence,
            chest,
            enemy,
            arena: object.get("arena").and_then(|property| self.arena(property, &owner, &pays)),
            shop_lists: match class {
                "shop" => self.shop_lists(object, &SHOP_LISTS),
                "rotating" => self.shop_lists(object, &ROTATING_LIST),
                _ => Vec::new(),
            },
            dialog: object.get("dialog").and_then(|at| self.dialog(at, &owner, &pays)),
            defeat_dialog: object.get("defeatDialog").and_then(|at| self.dialog(at, &owner, &pays)),
        };
        self.reader.restrict(first_source, &pays);
        read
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

    fn table(&mut self, property: &Property) -> Option<RewardTable> {
        let read = || {
            let document = property.json(&mut self.reader.log)?;
            Some(self.reader.table(Some(document.root())))
        };
        self.tables.entry(property.serial).or_insert_with(read).clone()
    }

    fn chest(&mut self, object: &TiledObject, owner: &str) -> Option<RewardTable> {
        let table = match object.get("reward") {
            Some(property) => self.table(property)?,
            None => self.reader.table(None),
        };
        let source = RewardSource::new(SourceKind::Chest, owner, object.location.clone(), &table);
        self.reader.sources.push(source);
        Some(table)
    }

    fn enemy(&mut self, object: &TiledObject, owner: &str) -> Option<Enemy> {
        let extra_rewards = object.get("reward").and_then(|property| self.table(property));
        let deck = object
            .get("deckOverride")
            .map(|path| self.reader.deck_at(path.text(), || path.locate(path.text())));
        let mut enemy = object.get("enemy").and_then(|name| {
            self.reader.named(self.enemies, name.text(), || name.locate(name.text())).cloned()
        });
        let mut tables = Vec::from_iter(extra_rewards.clone());
        if let Some(enemy) = &mut enemy {
            enemy.extra_rewards = extra_rewards;
            if let Some(deck) = deck {
                enemy.decks = Arc::new([deck]);
                // With another deck its own table pays other cards, and so is another source.
                tables.extend(Some(enemy.rewards().clone()).filter(RewardTable::needs_enemy_deck));
            }
        }
        for table in tables {
            let source =
                RewardSource::new(SourceKind::Enemy, owner, object.location.clone(), &table);
            self.reader.sources.push(source.against(enemy.as_ref()));
        }
        enemy
    }

    fn dialog(
        &mut self,
        property: &Property,
        owner: &str,
        presence: &Presence,
    ) -> Option<Arc<[Dialog]>> {
        let read = || {
            let document = property.json(&mut self.reader.log)?;
            check_is_list(document.root(), &mut self.reader.log);
            Some(self.reader.dialogs(document.root(), (SourceKind::Dialog, owner)).into())
        };
        self.dialogs.entry((property.serial, presence.clone())).or_insert_with(read).clone()
    }

    fn arena(
        &mut self,
        property: &Property,
        owner: &str,
        presence: &Presence,
    ) -> Option<Arc<Arena>> {
        let (reader, roster) = (&mut *self.reader, self.enemies);
        let read = || {
            let document = property.json(&mut reader.log)?;
            let keys = ["enemyPool", "rounds", "entryFee", "rewards"];
            let fields = object(document.root(), &keys, &mut reader.log)?;
            let enemies = fields.items("enemyPool").filter_map(|json| {
                let name = reader.log.keep(json.text())?;
                reader.named(roster, name, || json.location()).cloned()
            });
            let enemies: Vec<_> = enemies.collect();
            let has_nobody_to_fight = enemies.is_empty() && fields.items("enemyPool").count() > 0;
            let first_source = reader.sources.len();
            let mut event = Event::new(owner, reader.resolver);
            let rounds = amount(&fields, "rounds", &mut reader.log);
            for (wins, list) in (1..).zip(fields.items("rewards")) {
                let table = reader.table(Some(list));
                if let Some(rounds) = rounds.filter(|&rounds| wins > rounds) {
                    let message =
                        format!("these prizes need {wins} wins, but `rounds` is {rounds}");
                    reader.log.push(list.warning(Code::UnusedField, message));
                    continue;
                }
                let source = RewardSource::new(SourceKind::Arena, owner, list.location(), &table);
                reader.sources.push(source);
                event.tiers.push((wins..=u32::MAX, table));
            }
            if has_nobody_to_fight {
                reader.restrict(first_source, &Presence::Never);
            }
            let rounds = rounds.unwrap_or(event.tiers.len() as u32);
            let entry_fee = amount(&fields, "entryFee", &mut reader.log).unwrap_or(0);
            Some(Arc::new(Arena { enemies, rounds, entry_fee, event }))
        };
        self.arenas.entry((property.serial, presence.clone())).or_insert_with(read).clone()
    }

    fn shop_lists(
        &mut self,
        object: &TiledObject,
        kinds: &[(&str, u32, Option<u32>)],
    ) -> Vec<ShopList> {
        let no_restock = object.get("noRestock").and_then(|flag| flag.flag(&mut self.reader.log));
        let mut lists = Vec::new();
        for &(name, least_roll, price) in kinds {
            let Some(list) = object.get(name) else { continue };
            let shops = self.shop_lists.entry(list.serial).or_insert_with(|| {
                let names = list.text().split(',').map(str::trim).filter(|name| !name.is_empty());
                let find = |name| self.reader.named(self.shops, name, || list.locate(name));
                names.filter_map(find).cloned().collect()
            });
            let restock_price = price.filter(|_| no_restock != Some(true));
            lists.push(ShopList { least_roll, restock_price, shops: Arc::clone(shops) });
        }
        let any = ShopList { least_roll: 0, restock_price: None, shops: self.all_shops.clone() };
        lists.push(any);
        lists
    }
}
