//! The stored form of an inventory. Binary formats go by position, so its order is frozen too.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::counts::{Counts, Tally};
use super::{Asset, Inventory, Refusal};
use crate::resolve::{OwnedCard, OwnedPack};
use crate::text::Escaped;
use crate::version::{Migrating, Version};

/// How many fields [`Saved`] had in each version.
const FIELDS_BY_VERSION: &[usize] = &[11];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Inventory", rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Saved {
    version: Version<1>,
    gold: u64,
    shards: u64,
    life: u64,
    max_life: u64,
    cards: Vec<Stack>,
    items: BTreeMap<String, u64>,
    equipped: BTreeMap<String, String>,
    packs: Vec<OwnedPack>,
    decks: Vec<OwnedPack>,
    custom: BTreeMap<String, u64>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stack {
    card: OwnedCard,
    copies: u64,
}

impl From<Inventory> for Saved {
    fn from(inventory: Inventory) -> Self {
        let stacks = inventory.cards().map(|(card, copies)| Stack { card: card.clone(), copies });
        let owned = |(name, amount): (&str, u64)| (name.to_owned(), amount);
        Self {
            version: Version,
            gold: inventory.gold(),
            shards: inventory.shards(),
            life: inventory.life(),
            max_life: inventory.max_life(),
            cards: stacks.collect(),
            items: inventory.items().map(owned).collect(),
            custom: inventory.custom_amounts().map(owned).collect(),
            equipped: inventory.equipped,
            packs: inventory.packs,
            decks: inventory.decks,
        }
    }
}

impl<'de> Deserialize<'de> for Inventory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(Migrating::new(from, FIELDS_BY_VERSION))?;
        saved.try_into().map_err(D::Error::custom)
    }
}

impl TryFrom<Saved> for Inventory {
    type Error = String;

    fn try_from(saved: Saved) -> Result<Self, String> {
        let Saved { gold, shards, life, max_life, equipped, packs, decks, .. } = saved;
        if life > max_life {
            return Err(format!("life is {life}, over its maximum of {max_life}"));
        }
        let items = tally(saved.items, Asset::Item)?;
        if let Some(item) = equipped.values().find(|item| items.get(item) == 0) {
            return Err(format!("`{}` is equipped, but is not among the items", Escaped(item)));
        }
        let custom = tally(saved.custom, Asset::Custom)?;
        let counts = Counts { gold, shards, life, max_life, cards: 0, items, custom };
        let mut inventory = Self { counts, equipped, packs, decks, ..Self::default() };
        for Stack { card, copies } in saved.cards.into_iter().filter(|stack| stack.copies > 0) {
            inventory.counts.add_cards(&card, copies).map_err(overflow)?;
            inventory.store_card(&card, copies);
        }
        Ok(inventory)
    }
}

fn tally(amounts: BTreeMap<String, u64>, asset: fn(String) -> Asset) -> Result<Tally, String> {
    let mut tally = Tally::default();
    for (name, amount) in amounts {
        tally.add(&name, amount).ok_or_else(|| overflow(asset(name)))?;
    }
    Ok(tally)
}

fn overflow(asset: Asset) -> String {
    Refusal::Overflow(asset).to_string()
}
