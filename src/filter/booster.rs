//! A set's plain list of slots with its names looked up, which takes a fifth of the room.

use super::Catalogue;
use crate::cards::BoosterSlot;

pub(crate) struct SlotRecord {
    pub(crate) count: u8,
    /// The weight of each card of a rarity, by the rarity's name.
    pub(crate) rarities: Vec<(String, u64)>,
    pub(crate) listed: Vec<ListedCard>,
    /// The names listed that are no card's.
    pub(crate) unknown: Vec<String>,
}

pub(crate) struct ListedCard {
    pub(crate) card: u32,
    /// Absent if the set that was named is unknown.
    pub(crate) set: Option<u32>,
    pub(crate) weight: u32,
}

impl SlotRecord {
    /// A slot of the booster of `own_set`.
    pub(super) fn new(slot: BoosterSlot, own_set: u32, catalogue: &Catalogue) -> Self {
        let rarities = slot
            .rarities
            .iter()
            .map(|(rarity, &weight)| (rarity.as_str().into(), weight.into()))
            .collect();
        let mut listed = Vec::with_capacity(slot.cards.len());
        let mut unknown = Vec::new();
        for written in slot.cards {
            let Some(card) = catalogue.find_card(&written.name) else {
                unknown.push(written.name);
                continue;
            };
            let set = written.set.map_or(Some(own_set), |code| catalogue.find_set(&code));
            listed.push(ListedCard { card: card as u32, set, weight: written.weight });
        }
        Self { count: slot.count, rarities, listed, unknown }
    }
}
