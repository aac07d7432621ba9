//! Planes, from their files to the player's pocket and into a save.

#[path = "../support/mod.rs"]
mod support;

mod decks;
mod dialogs;
mod enemies;
mod events;
#[cfg(feature = "forge")]
mod folders;
#[cfg(feature = "forge")]
mod forge_lints;
#[cfg(all(feature = "forge", feature = "carddef"))]
mod game;
mod inventory;
mod loading;
#[cfg(feature = "forge")]
mod map_flags;
#[cfg(feature = "forge")]
mod maps;
mod max_owned;
mod memory;
mod mistakes;
#[cfg(feature = "forge")]
mod own_cards;
mod own_player;
mod packs;
#[cfg(feature = "forge")]
mod presence;
#[cfg(feature = "forge")]
mod recompiling;
mod requirements;
#[cfg(feature = "forge")]
mod resaved;
mod rules;
mod saves;
mod shops;

use spoils::adventure::{Plane, PlaneSpec, Recompiler};
use spoils::{
    Asset, Code, Item, MemoryDatabase, OwnedGrant, OwnedLoot, Requirements, Resolver, RewardRng,
};

/// Each file is a path and its text.
fn spec(files: &[(&str, &str)]) -> PlaneSpec {
    files.iter().fold(PlaneSpec::new(), |spec, &(path, text)| spec.file(path, text))
}

/// A plane on the ten cards of `support`, which must have nothing wrong with it.
#[track_caller]
fn plane(files: &[(&str, &str)]) -> Plane {
    let plane = faulty_plane(files);
    assert_eq!(plane.warnings(), []);
    plane
}

/// The plane as a check sees it, whatever is wrong with it.
fn faulty_plane(files: &[(&str, &str)]) -> Plane {
    Plane::clone(&Recompiler::new(&support::cards(), Resolver::builder()).compile(&spec(files)))
}

/// The code, file and line of each warning.
fn faults(plane: &Plane) -> Vec<(Code, &str, usize)> {
    let places = plane.warnings().iter().map(|fault| (fault.code(), fault.location()));
    places.map(|(code, at)| (code, at.file().unwrap_or(""), at.line().unwrap_or(0))).collect()
}

fn sample_cards() -> MemoryDatabase {
    MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap()
}

/// The cards of `support`, with items that do something.
fn outfitter() -> Resolver {
    let items = [
        Item::new("Crown").slot("Head").unique(true).card_reward_bonus(2).cost(3000),
        Item::new("Hat").slot("Head").gold_modifier(0.5),
        Item::new("Satchel").slot("Body").card_reward_bonus(2).gold_modifier(0.4),
        Item::new("Scarf").slot("Neck").gold_modifier(0.57),
        Item::new("Cake").cost(100),
    ];
    Resolver::builder().items(items).custom("xp").build(&support::cards()).unwrap()
}

/// One roll of a reward file.
#[track_caller]
fn loot(resolver: &Resolver, json: &str) -> OwnedLoot {
    support::roll(&support::compile(resolver, json)).to_owned_loot()
}

fn items(names: &[&str]) -> OwnedLoot {
    names.iter().map(|&name| OwnedGrant::item(name)).collect()
}

fn texts(things: impl IntoIterator<Item: ToString>) -> Vec<String> {
    things.into_iter().map(|thing| thing.to_string()).collect()
}

/// A restock's price.
fn shards(amount: u64) -> Requirements {
    Requirements::new().at_least(Asset::Shards, amount)
}

fn rng() -> RewardRng {
    RewardRng::from_seed(1)
}
