use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cards::Rarity;
use crate::cards::stored::{is_default, serialize_fields};
use crate::loose;

/// Some cards of a booster, all drawn from one pool: the set's cards of the listed `rarities`,
/// together with the listed `cards`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(from = "StoredSlot")]
#[non_exhaustive]
pub struct BoosterSlot {
    /// How many cards the slot gives.
    pub count: u8,
    /// The weight of each card of the set that has the rarity.
    pub rarities: BTreeMap<Rarity, u32>,
    /// The same for the game's own rarities, by name. A file lists them among the others.
    pub own_rarities: BTreeMap<String, u32>,
    /// Single cards, for a slot that rarities cannot describe.
    pub cards: Vec<SheetCard>,
}

#[derive(Deserialize)]
#[serde(rename = "BoosterSlot", deny_unknown_fields, expecting = "a booster slot")]
struct StoredSlot {
    #[serde(deserialize_with = "loose::whole")]
    count: u8,
    #[serde(default, deserialize_with = "weights_by_rarity")]
    rarities: BTreeMap<RarityName, u32>,
    #[serde(default, deserialize_with = "loose::list")]
    cards: Vec<SheetCard>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(untagged, from = "String")]
enum RarityName {
    BuiltIn(Rarity),
    Own(String),
}

impl From<String> for RarityName {
    fn from(name: String) -> Self {
        name.parse().map_or(Self::Own(name), Self::BuiltIn)
    }
}

serialize_fields! {
    StoredSlot as "BoosterSlot" {
        count: "count",
        rarities: "rarities" unless is_default,
        cards: "cards" unless is_default,
    }
}

impl From<StoredSlot> for BoosterSlot {
    fn from(stored: StoredSlot) -> Self {
        let slot = Self { cards: stored.cards, ..Self::new(stored.count) };
        stored.rarities.into_iter().fold(slot, |slot, (name, weight)| slot.with(name, weight))
    }
}

impl Serialize for BoosterSlot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let mut rarities = BTreeMap::new();
        for (&rarity, &weight) in &self.rarities {
            rarities.insert(RarityName::BuiltIn(rarity), weight);
        }
        for (name, &weight) in &self.own_rarities {
            rarities.insert(RarityName::Own(name.clone()), weight);
        }
        StoredSlot { count: self.count, rarities, cards: self.cards.clone() }.serialize(to)
    }
}

impl BoosterSlot {
    /// A slot of `count` cards, whose pool is empty so far.
    pub fn new(count: u8) -> Self {
        Self { count, ..Self::default() }
    }

    /// Adds the set's cards of a rarity, each with `weight`.
    #[must_use]
    pub fn rarity(self, rarity: Rarity, weight: u32) -> Self {
        self.with(RarityName::BuiltIn(rarity), weight)
    }

    /// As [`rarity`](Self::rarity), by the name of one of the game's own or of a built-in one.
    #[must_use]
    pub fn rarity_name(self, name: impl Into<String>, weight: u32) -> Self {
        self.with(name.into().into(), weight)
    }

    fn with(mut self, name: RarityName, weight: u32) -> Self {
        match name {
            RarityName::BuiltIn(rarity) => self.rarities.insert(rarity, weight),
            RarityName::Own(name) => self.own_rarities.insert(name, weight),
        };
        self
    }

    /// The weights of all its rarities, by name.
    pub(crate) fn rarity_names(&self) -> impl Iterator<Item = (&str, u64)> {
        let built_in = self.rarities.iter().map(|(rarity, &weight)| (rarity.as_str(), weight));
        let own = self.own_rarities.iter().map(|(name, &weight)| (name.as_str(), weight));
        built_in.chain(own).map(|(name, weight)| (name, weight.into()))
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
) -> Result<BTreeMap<RarityName, u32>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Weight(#[serde(deserialize_with = "loose::whole")] u32);

    let weights: BTreeMap<RarityName, Weight> = loose::or_default(from)?;
    Ok(weights.into_iter().map(|(rarity, Weight(weight))| (rarity, weight)).collect())
}
