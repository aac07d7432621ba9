use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use crate::cards::Rarity;
use crate::cards::stored::{is_default, serialize_fields};
use crate::loose;

/// Some cards of a booster, all drawn from one pool: the set's cards of the listed `rarities`,
/// together with the listed `cards`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a booster slot")]
#[non_exhaustive]
pub struct BoosterSlot {
    /// How many cards the slot gives.
    #[serde(deserialize_with = "loose::whole")]
    pub count: u8,
    /// The weight of each card of the set that has the rarity.
    #[serde(default, deserialize_with = "weights_by_rarity")]
    pub rarities: BTreeMap<Rarity, u32>,
    /// Single cards, for a slot that rarities cannot describe.
    #[serde(default, deserialize_with = "loose::list")]
    pub cards: Vec<SheetCard>,
}

serialize_fields! {
    BoosterSlot as "BoosterSlot" {
        count: "count",
        rarities: "rarities" unless is_default,
        cards: "cards" unless is_default,
    }
}

impl BoosterSlot {
    /// A slot of `count` cards, whose pool is empty so far.
    pub fn new(count: u8) -> Self {
        Self { count, ..Self::default() }
    }

    /// Adds the set's cards of a rarity, each with `weight`.
    #[must_use]
    pub fn rarity(mut self, rarity: impl Into<Rarity>, weight: u32) -> Self {
        self.rarities.insert(rarity.into(), weight);
        self
    }
}

/// One card of a [`BoosterSlot`].
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a card of a booster slot")]
#[non_exhaustive]
pub struct SheetCard {
    /// The card's name.
    pub name: String,
    /// The set of its printing, if that is not the booster's.
    #[serde(default)]
    pub set: Option<String>,
    /// Its share of the slot's draws.
    #[serde(default = "one", deserialize_with = "whole_or_one")]
    pub weight: u32,
}

serialize_fields! {
    SheetCard as "SheetCard" {
        name: "name",
        set: "set" unless is_default,
        weight: "weight" unless is_one,
    }
}

impl SheetCard {
    /// A card of the booster's own set, with weight 1.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), set: None, weight: 1 }
    }
}

fn one() -> u32 {
    1
}

fn is_one(weight: &u32) -> bool {
    *weight == one()
}

fn whole_or_one<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    loose::whole_or(from, Some(one()))
}

fn weights_by_rarity<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<Rarity, u32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Weight(#[serde(deserialize_with = "loose::whole")] u32);

    let weights: BTreeMap<Rarity, Weight> = loose::or_default(from)?;
    Ok(weights.into_iter().map(|(rarity, Weight(weight))| (rarity, weight)).collect())
}
