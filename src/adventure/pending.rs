//! What a player will own once the earlier actions of a dialog's node are carried out.

use rustc_hash::FxHashMap;

use crate::filter::CardRef;
use crate::player::Asset;
use crate::resolve::{Holdings, Memory, OwnedGrant};
use crate::text::fold;

/// A node's tables are all rolled before any is paid. Each is rolled against these holdings, so
/// that `maxOwned` counts what the actions before it give and take.
pub(super) struct PendingHoldings<'a> {
    owned: &'a dyn Holdings,
    /// The gains and losses of cards and items, by their folded names.
    changes: FxHashMap<Asset, Change>,
    /// The node's rolls update a copy of the player's memory.
    memory: Memory,
}

#[derive(Clone, Copy, Default)]
struct Change {
    gained: u32,
    lost: u32,
}

impl<'a> PendingHoldings<'a> {
    pub(super) fn new(owned: &'a dyn Holdings) -> Self {
        Self { owned, changes: FxHashMap::default(), memory: owned.memory().clone() }
    }

    pub(super) fn gain(&mut self, grant: &OwnedGrant) {
        let (thing, copies) = match grant {
            OwnedGrant::Card(card) => (Asset::Card(fold(&card.name)), 1),
            OwnedGrant::Item { item, count } => (Asset::Item(fold(&item.name)), *count),
            _ => return,
        };
        let change = self.changes.entry(thing).or_default();
        change.gained = change.gained.saturating_add(copies.try_into().unwrap_or(u32::MAX));
    }

    pub(super) fn lose(&mut self, asset: &Asset, amount: u64) {
        let thing = match asset {
            Asset::Card(name) => Asset::Card(fold(name)),
            Asset::Item(name) => Asset::Item(fold(name)),
            _ => return,
        };
        let change = self.changes.entry(thing).or_default();
        change.lost = change.lost.saturating_add(amount.try_into().unwrap_or(u32::MAX));
    }

    /// Losses come first, since an offer takes only from what the player had before it.
    fn copies(&self, thing: &Asset, owned: u32) -> u32 {
        let change = self.changes.get(thing).copied().unwrap_or_default();
        owned.saturating_sub(change.lost).saturating_add(change.gained)
    }
}

impl Holdings for PendingHoldings<'_> {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        let owned = self.owned.card_copies(card);
        self.copies(&Asset::Card(fold(card.name())), owned)
    }

    fn item_copies(&self, name: &str) -> u32 {
        let owned = self.owned.item_copies(name);
        self.copies(&Asset::Item(fold(name)), owned)
    }

    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.memory
    }
}
