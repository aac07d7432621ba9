//! The cards and the plane that are measured: the corpus's, or else generated ones.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Deserialize;
use spoils::adventure::{Plane, PlaneSpec};
use spoils::formats::forge::{load_cards, load_plane};
use spoils::{
    CardFilter, Context, MemoryDatabase, Resolver, RewardKind, RewardRng, RewardSpec, RewardTable,
};
use tempfile::TempDir;

use crate::generated;
use crate::report::count;

const PLANE: &str = "adventure/Shandalar";
pub const ENEMIES: &str = "adventure/common/world/enemies.json";
pub const SHOPS: &str = "adventure/Shandalar/world/shops.json";
pub const ZIP: &str = "cardsfolder/cardsfolder.zip";

pub struct Data {
    /// A Forge `res` folder.
    pub res: PathBuf,
    pub cards: MemoryDatabase,
    /// With no config.
    pub plane: Plane,
    /// The plane's.
    pub resolver: Resolver,
    pub enemies: Vec<Owner>,
    pub shops: Vec<Owner>,
    generated: Option<TempDir>,
}

/// The entries of an enemy or a shop, as written.
#[derive(Deserialize)]
pub struct Owner {
    #[serde(default)]
    pub rewards: Vec<RewardSpec>,
}

impl Data {
    pub fn load() -> Self {
        let (res, generated) = match std::env::var_os("SPOILS_CORPUS") {
            Some(corpus) => (Path::new(&corpus).join("forge-res"), None),
            None => {
                let folder = generated::res();
                (folder.path().to_owned(), Some(folder))
            }
        };
        let cards = cards_of(&res);
        let plane = unrestricted_plane(&res).compile(&cards).unwrap();
        let owners = |path: PathBuf| serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
        Self {
            enemies: owners(res.join(ENEMIES)),
            shops: owners(res.join(SHOPS)),
            resolver: plane.resolver().clone(),
            plane,
            res,
            cards,
            generated,
        }
    }

    pub fn describe(&self) -> String {
        let source = match self.generated {
            Some(_) => "SPOILS_CORPUS is not set, so this is measured on generated data",
            None => "Measured on the corpus",
        };
        let [cards, enemies, shops] =
            [self.cards.cards().len(), self.enemies.len(), self.shops.len()].map(count);
        format!("{source}: {cards} cards, {enemies} enemies and {shops} shops.")
    }

    pub fn owners(&self) -> impl Iterator<Item = &Owner> {
        self.enemies.iter().chain(&self.shops)
    }

    pub fn table(&self, entry: RewardSpec) -> RewardTable {
        self.resolver.compile(&[entry]).unwrap()
    }

    /// Entries for one card out of 100, and out of every legal card, with the sizes of their pools.
    pub fn small_and_large_pools(&self) -> [(RewardSpec, usize); 2] {
        let cards = self.cards.cards();
        let spread = cards.iter().step_by(cards.len() / 100).take(100);
        let small = RewardSpec::union(spread.map(|card| CardFilter::new().card_name(&*card.name)));
        [small, RewardSpec::card(CardFilter::new())].map(|entry| {
            let size = self.pool(&entry).len();
            (entry, size)
        })
    }

    /// The sorted names that a `card` or `union` entry can give.
    pub fn pool(&self, entry: &RewardSpec) -> Vec<String> {
        let all = RewardSpec::new(entry.kind.clone()).count(self.cards.cards().len() as u32);
        let loot = self.table(all.unique(true)).roll(&Context::new(), &mut RewardRng::from_seed(0));
        let mut names: Vec<_> = loot.cards().map(|card| card.name().to_owned()).collect();
        names.sort_unstable();
        names
    }
}

pub fn cards_of(res: &Path) -> MemoryDatabase {
    load_cards(res).unwrap_or_else(|error| panic!("{error}")).cards
}

pub fn plane_of(res: &Path) -> PlaneSpec {
    load_plane(res.join(PLANE)).unwrap_or_else(|error| panic!("{error}"))
}

/// The plane without its config, so that its pools are as large as they can be.
pub fn unrestricted_plane(res: &Path) -> PlaneSpec {
    plane_of(res).file("config.json", "{}")
}

/// The filter of an entry, or those of its members.
pub fn filters_of(entry: &RewardSpec) -> Vec<&CardFilter> {
    match &entry.kind {
        RewardKind::Card(filter) | RewardKind::DeckCard(filter) => vec![filter],
        RewardKind::Union(_, members) => members.iter().flat_map(filters_of).collect(),
        _ => Vec::new(),
    }
}
