//! A small invented game with rarities, tags, stats and variables of its own.

use std::collections::BTreeMap;

use spoils::{
    Card, CardId, Config, Context, Inventory, Item, ItemId, Loot, Memory, MemoryDatabase,
    PlayerTable, Resolver, ResolverBuilder, RewardRng, RewardTable,
};

use crate::support;

const CONFIG: &str = r#"{
    "rarities": ["junk", "common", "epic", "legendary"],
    "flags": ["night", "cursed"],
    "customRewards": ["dust"],
    "variables": {
        "luck": 0,
        "level": {"start": 1, "min": 0, "max": 9},
        "a": 0,
        "b": 0,
        "owed": {"start": 0, "min": 0, "max": 1}
    }
}"#;

pub fn cards() -> MemoryDatabase {
    let card = |id, name, rarity, tags: &[&'static str], level: i32| {
        let card = Card::new(name).id(CardId::new(id)).rarity(rarity);
        card.tags(tags.iter().copied()).stat("level", level)
    };
    let cards = [
        card(1, "Ash Dart", "common", &["fire", "attack"], 1).stat("drop", 6),
        card(2, "Cinder Lash", "epic", &["fire", "attack"], 3).stat("drop", 2.5),
        card(3, "Ember Ward", "common", &["fire"], 2).stat("drop", 1.5),
        card(4, "Frost Jab", "junk", &["ice", "attack"], 1),
        card(5, "Hex Flame", "legendary", &["fire", "cursed"], 5).stat("drop", 0),
        Card::new("Blank Slate").id(CardId::new(6)).rarity("junk"),
    ];
    cards.into_iter().collect()
}

pub fn builder() -> ResolverBuilder {
    let item = |id, name, rarity, tag, level: i32| {
        Item::new(name).id(ItemId::new(id)).rarity(rarity).tags([tag]).stat("level", level)
    };
    let mut key = item(14, "Gate Key", "epic", "relic", 1);
    key.quest_item = true;
    let items = [
        item(11, "Brass Lamp", "common", "relic", 1),
        item(12, "Sun Idol", "epic", "relic", 4),
        item(13, "Red Tonic", "common", "potion", 2),
        key,
    ];
    Resolver::builder().config(Config::from_json(CONFIG).unwrap()).items(items)
}

pub fn resolver() -> Resolver {
    builder().build(&cards()).unwrap()
}

#[track_caller]
pub fn table(json: &str) -> RewardTable {
    support::compile(&resolver(), json)
}

/// The names of the cards and items, in the order granted.
pub fn names(loot: &Loot) -> Vec<&str> {
    loot.cards().map(|card| card.name()).chain(loot.items().map(|(item, _)| item.name())).collect()
}

#[track_caller]
pub fn player_table(json: &str) -> PlayerTable {
    support::compile_for_player(&resolver(), json)
}

/// A player as a save has them, whose variables may be undeclared or out of bounds.
fn player_with(values: &[(&str, i64)]) -> Inventory {
    let values = BTreeMap::from_iter(values.iter().copied());
    let saved = serde_json::json!({"version": 2, "values": values});
    let mut player = Inventory::new();
    *player.memory_mut() = serde_json::from_value(saved).unwrap();
    player
}

/// One roll from `values`, and the memory as it left it.
#[track_caller]
pub fn roll_with(json: &str, values: &[(&str, i64)]) -> (Loot, Memory) {
    let mut player = player_with(values);
    let loot = player_table(json).roll(&mut player, &Context::new(), &mut RewardRng::from_seed(1));
    (loot, player.memory().clone())
}

/// The share of many rolls from `values` in which each key comes.
#[track_caller]
pub fn shares(
    json: &str,
    values: &[(&str, i64)],
    key: impl Fn(&Loot) -> String,
) -> BTreeMap<String, f64> {
    const ROLLS: u32 = 20_000;
    let (table, player) = (player_table(json), player_with(values));
    let mut rng = RewardRng::from_seed(1);
    let mut shares = BTreeMap::new();
    for _ in 0..ROLLS {
        let loot = table.roll(&mut player.clone(), &Context::new(), &mut rng);
        *shares.entry(key(&loot)).or_default() += 1.0 / f64::from(ROLLS);
    }
    shares
}

/// Holds the names that rolls from `values` give, joined by `+`, to their `weights`.
#[track_caller]
pub fn assert_draws(json: &str, values: &[(&str, i64)], weights: &[(&str, f64)]) {
    assert_shares(&shares(json, values, |loot| names(loot).join("+")), weights);
}

/// Allows over four standard errors, and no key that has no weight.
#[track_caller]
pub fn assert_shares(shares: &BTreeMap<String, f64>, weights: &[(&str, f64)]) {
    let total: f64 = weights.iter().map(|(_, weight)| weight).sum();
    assert_eq!(shares.len(), weights.len(), "{shares:?}");
    for (key, weight) in weights {
        let share = shares.get(*key).copied().unwrap_or_default();
        assert!((share - weight / total).abs() < 0.015, "`{key}` in {shares:?}");
    }
}
