use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Rarity, is_default};

/// Some cards of a booster, all drawn from one pool: the set's cards of the listed `rarities`,
/// together with the listed `cards`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a booster slot")]
#[non_exhaustive]
pub struct BoosterSlot {
    /// How many cards the slot gives.
    pub count: u8,
    /// The weight of each card of the set that has the rarity.
    #[serde(default, skip_serializing_if = "is_default")]
    pub rarities: BTreeMap<Rarity, u32>,
    /// Single cards, for a slot that rarities cannot describe.
    #[serde(default, skip_serializing_if = "is_default")]
    pub cards: Vec<SheetCard>,
}

impl BoosterSlot {
    /// A slot of `count` cards, whose pool is empty so far.
    pub fn new(count: u8) -> Self {
        Self { count, ..Self::default() }
    }

    /// Adds the set's cards of a rarity, each with `weight`.
    #[must_use]
    pub fn rarity(mut self, rarity: Rarity, weight: u32) -> Self {
        self.rarities.insert(rarity, weight);
        self
    }
}

/// One card of a [`BoosterSlot`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a card of a booster slot")]
#[non_exhaustive]
pub struct SheetCard {
    /// The card's name.
    pub name: String,
    /// The set of its printing, if that is not the booster's.
    #[serde(default, skip_serializing_if = "is_default")]
    pub set: Option<String>,
    /// Its share of the slot's draws.
    #[serde(default = "one", skip_serializing_if = "is_one")]
    pub weight: u32,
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
    *weight == 1
}
