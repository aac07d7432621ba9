//! The stored form of an inventory. Binary formats go by position, so its order is frozen too.

use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::belongings::Belongings;
use super::counts::{Counts, Tally};
use super::{Asset, Inventory, Refusal};
use crate::resolve::{Memory, OwnedCard, OwnedItem, OwnedPack};
use crate::text::Escaped;
use crate::version::{Migrating, Version};

/// How many fields [`Saved`] had in each version.
const FIELDS_BY_VERSION: &[usize] = &[11, 13, 13];

#[derive(Serialize, Deserialize)]
#[serde(rename = "Inventory", rename_all = "camelCase", deny_unknown_fields)]
pub(super) struct Saved {
    version: Version<3>,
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
    /// Of the copies in `items`, those of which more than the name is known.
    #[serde(default)]
    item_details: Vec<ItemStack>,
    /// Version 2 had only the variables here.
    #[serde(default, alias = "variables", deserialize_with = "Memory::or_variables")]
    memory: Memory,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct ItemStack {
    item: OwnedItem,
    copies: u64,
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
        let item_stacks = inventory.belongings.detailed_items();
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
            item_details: item_stacks
                .map(|(item, copies)| ItemStack { item: item.clone(), copies })
                .collect(),
            memory: inventory.memory,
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
        let Saved { gold, shards, life, max_life, equipped, packs, decks, memory, .. } = saved;
        if life > max_life {
            return Err(format!("life is {life}, over its maximum of {max_life}"));
        }
        let items = tally(saved.items, Asset::Item)?;
        if let Some(item) = equipped.values().find(|item| items.get(item) == 0) {
            return Err(format!("`{}` is equipped, but is not among the items", Escaped(item)));
        }
        let custom = tally(saved.custom, Asset::Custom)?;
        let mut belongings = Belongings::default();
        belongings.counts = Counts { gold, shards, life, max_life, cards: 0, items, custom };
        for Stack { card, copies } in saved.cards.into_iter().filter(|stack| stack.copies > 0) {
            belongings.counts.add_cards(&card, copies).map_err(overflow)?;
            belongings.store_card(&card, copies);
        }
        for ItemStack { item, copies } in saved.item_details.iter().filter(|it| it.copies > 0) {
            if *copies > belongings.bare_copies(&item.name) {
                let name = Escaped(&item.name);
                return Err(format!("`{name}` has details for more copies than there are"));
            }
            belongings.describe_item(item, *copies);
        }
        Ok(Self { belongings, memory, equipped, packs, decks })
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
