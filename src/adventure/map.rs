use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Arena, Dialog, Enemy};
use crate::player::{Asset, Requirements, Shop};
use crate::resolve::places::Presence;
use crate::resolve::{Difficulty, PlayerTable};
use crate::rng::RewardRng;
use crate::rng::sample::below;

/// The objects of a Tiled map that bear on rewards.
#[derive(Clone, Debug)]
pub struct Map {
    pub(super) name: String,
    pub(super) objects: Vec<MapObject>,
}

/// A chest, enemy, dialog, shop or arena on a [`Map`], with all that its template gives it.
#[derive(Clone, Debug)]
pub struct MapObject {
    pub(super) id: u32,
    pub(super) name: String,
    /// The map's name and the id, which set this object's streams apart.
    pub(super) place: String,
    pub(super) presence: Presence,
    pub(super) chest: Option<PlayerTable>,
    pub(super) enemy: Option<Enemy>,
    pub(super) arena: Option<Arc<Arena>>,
    /// Rarest first. The last always qualifies.
    pub(super) shop_lists: Vec<ShopList>,
    pub(super) dialog: Option<Arc<[Dialog]>>,
    pub(super) defeat_dialog: Option<Arc<[Dialog]>>,
}

#[derive(Clone, Debug)]
pub(super) struct ShopList {
    /// The least roll, out of 100, at which it is used.
    pub(super) least_roll: u32,
    pub(super) restock_price: Option<u32>,
    pub(super) shops: Arc<[Shop]>,
}

impl Map {
    /// Its path within the plane or within `common`, such as `maps/crypt.tmx`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its objects, in the order written.
    pub fn objects(&self) -> &[MapObject] {
        &self.objects
    }

    /// The object that has this id in Tiled.
    pub fn object(&self, id: u32) -> Option<&MapObject> {
        self.objects.iter().find(|object| object.id == id)
    }

    /// The shop that stands at each shop object in this world, as a branch of its own with the
    /// map's restock price. A shop stands twice on a map only where its list has no other.
    pub fn shops(&self, world_seed: u64) -> Vec<(&MapObject, Shop)> {
        let mut chosen = Vec::new();
        let mut taken = FxHashSet::default();
        for object in self.objects.iter().filter(|object| !object.shop_lists.is_empty()) {
            let mut rng = object.rng(world_seed);
            let roll = below(&mut rng, 100);
            let Some(list) = object.shop_lists.iter().find(|list| roll >= list.least_roll) else {
                continue;
            };
            let mut free: Vec<_> =
                list.shops.iter().filter(|shop| !taken.contains(&shop.name)).collect();
            if free.is_empty() {
                free.extend(list.shops.iter());
            }
            let position = below(&mut rng, free.len() as u32) as usize;
            let Some(&shop) = free.get(position) else { continue };
            taken.insert(&shop.name);
            let mut branch = shop.clone().at(&object.place);
            branch.restock_price = list.restock_price.map(price_in_shards);
            chosen.push((object, branch));
        }
        chosen
    }
}

impl MapObject {
    /// Its id in Tiled.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// Its name in Tiled, or its template's. It may be empty.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Its map's name and its id, such as `maps/crypt.tmx#4`: a key for what a game saves of it.
    pub fn place(&self) -> &str {
        &self.place
    }

    /// Whether it is there at `difficulty`, by the property that the difficulty's
    /// [spawn rank](Difficulty::spawn_rank) picks, such as `spawn.Hard`.
    pub fn spawns_at(&self, difficulty: Difficulty) -> bool {
        self.presence.at(difficulty)
    }

    /// This object's own generator in a world, so that a chest holds the same whenever it is
    /// opened.
    pub fn rng(&self, world_seed: u64) -> RewardRng {
        RewardRng::stream(world_seed, &format!("map/{}", self.place))
    }

    /// What it holds, if it is a chest or other loot.
    pub fn chest(&self) -> Option<&PlayerTable> {
        self.chest.as_ref()
    }

    /// Who it is, if it is an enemy: with the map's `deckOverride` and extra `reward`.
    pub fn enemy(&self) -> Option<&Enemy> {
        self.enemy.as_ref()
    }

    /// Its tournament, if it is an arena.
    pub fn arena(&self) -> Option<&Arena> {
        self.arena.as_deref()
    }

    /// The nodes at which its conversation can start; none if it has no `dialog`.
    pub fn dialog(&self) -> &[Dialog] {
        self.dialog.as_deref().unwrap_or_default()
    }

    /// The same for `defeatDialog`, which follows a win over it.
    pub fn defeat_dialog(&self) -> &[Dialog] {
        self.defeat_dialog.as_deref().unwrap_or_default()
    }
}

/// Forge's shops restock for shards.
pub(super) fn price_in_shards(shards: u32) -> Requirements {
    Requirements::new().at_least(Asset::Shards, shards.into())
}
