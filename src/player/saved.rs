//! The stored form of an inventory. Binary formats go by position, so its order is frozen too.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::counts::{Counts, Tally};
use super::{Asset, Inventory, Refusal};
use crate::resolve::{OwnedCard, OwnedPack};
use crate::text::Escaped;
use crate::version::Version;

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
    fn from(Inventory { counts, cards, equipped, packs, decks }: Inventory) -> Self {
        let Counts { gold, shards, life, max_life, items: Tally(items), custom, .. } = counts;
        let cards = cards.into_values().flatten().map(|(card, copies)| Stack { card, copies });
        let (version, cards, custom) = (Version, cards.collect(), custom.0);
        Self { version, gold, shards, life, max_life, cards, items, equipped, packs, decks, custom }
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
        let mut inventory = Self { counts, cards: BTreeMap::new(), equipped, packs, decks };
        for Stack { card, copies } in saved.cards.into_iter().filter(|stack| stack.copies > 0) {
            inventory.counts.add_cards(&card, copies).map_err(overflow)?;
            inventory.file_card(&card, copies);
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
