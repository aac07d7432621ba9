//! A card file's short way to write a kind of booster with one layout: a plain list of slots.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::kind::{is_one, one, whole_or_one};
use super::{BoosterKind, BoosterLayout, BoosterSheet};
use crate::cards::Rarity;
use crate::cards::stored::{is_default, serialize_fields};
use crate::loose;

/// The kind that a list of slots stands for, with a sheet for each slot.
pub(crate) fn kind_of_slots(slots: &[ListedSlot]) -> BoosterKind {
    let mut kind = BoosterKind::new();
    let mut layout = BoosterLayout::new(1);
    for (slot, number) in slots.iter().zip(1..) {
        let name = format!("slot {number}");
        kind = kind.sheet(&name, slot.sheet());
        layout = layout.slot(slot.count.into(), name);
    }
    kind.layout(layout)
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename = "BoosterSlot", deny_unknown_fields, expecting = "a booster slot")]
pub(crate) struct ListedSlot {
    /// How many cards the slot gives.
    #[serde(deserialize_with = "loose::whole")]
    pub(crate) count: u8,
    /// The weight of each card of the set that has the rarity.
    #[serde(default, deserialize_with = "weights_by_rarity")]
    pub(crate) rarities: BTreeMap<Rarity, u32>,
    /// Single cards, for a slot that rarities cannot describe.
    #[serde(default, deserialize_with = "loose::list")]
    pub(crate) cards: Vec<ListedCard>,
}

serialize_fields! {
    ListedSlot as "BoosterSlot" {
        count: "count",
        rarities: "rarities" unless is_default,
        cards: "cards" unless is_default,
    }
}

impl ListedSlot {
    pub(crate) fn sheet(&self) -> BoosterSheet {
        let mut sheet = BoosterSheet::new();
        for (rarity, &weight) in &self.rarities {
            sheet = sheet.rarity(rarity.clone(), weight.into());
        }
        for ListedCard { name, set, weight } in &self.cards {
            let card = set.as_ref().map_or_else(|| name.clone(), |set| format!("{name}|{set}"));
            sheet = sheet.card(card, (*weight).into());
        }
        sheet
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename = "SheetCard", deny_unknown_fields, expecting = "a card of a booster slot")]
pub(crate) struct ListedCard {
    /// The card's name.
    pub(crate) name: String,
    /// The set of its printing, if that is not the booster's.
    #[serde(default)]
    pub(crate) set: Option<String>,
    /// Its share of the slot's draws.
    #[serde(default = "one", deserialize_with = "whole_or_one")]
    pub(crate) weight: u32,
}

serialize_fields! {
    ListedCard as "SheetCard" {
        name: "name",
        set: "set" unless is_default,
        weight: "weight" unless is_one,
    }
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
