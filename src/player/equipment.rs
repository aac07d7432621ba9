//! What an inventory wears, and what that does to rolls.

use super::{Asset, Inventory, Refusal, Requirements};
use crate::cards::Item;
use crate::resolve::{Context, Modifiers, Resolver};
use crate::text::same_name;

impl Inventory {
    /// Puts an item that the player has into its slot, and returns the name of the one that was
    /// there.
    ///
    /// # Errors
    /// If the player lacks the item, or `resolver` knows no slot for it.
    pub fn equip(&mut self, name: &str, resolver: &Resolver) -> Result<Option<String>, Refusal> {
        Requirements::new().at_least(Asset::Item(name.to_owned()), 1).check(self)?;
        let Some(Item { name, slot: Some(slot), .. }) = resolver.item(name) else {
            return Err(Refusal::NotEquipment(name.to_owned()));
        };
        let replaced = self.unequip(slot);
        // The catalogue may have moved it to another slot since it was put on.
        self.equipped.retain(|_, worn| !same_name(worn, name));
        self.equipped.insert(slot.clone(), name.clone());
        Ok(replaced)
    }

    /// Empties a slot, whose name ignores case, and returns the name of what was there.
    pub fn unequip(&mut self, slot: &str) -> Option<String> {
        let slot = self.equipped.keys().find(|known| same_name(known, slot))?.clone();
        self.equipped.remove(&slot)
    }

    /// Each slot that is filled, and the name of its item.
    pub fn equipped(&self) -> impl Iterator<Item = (&str, &str)> {
        self.equipped.iter().map(|(slot, item)| (slot.as_str(), item.as_str()))
    }

    /// The equipped items' `cardRewardBonus`, for [`Context::modifiers`].
    pub fn modifiers(&self, resolver: &Resolver) -> Modifiers {
        let bonuses = self.worn(resolver).map(|item| item.card_reward_bonus);
        Modifiers::NONE.deck_cards(bonuses.fold(0, u32::saturating_add))
    }

    /// The circumstances of a roll for this player: their [`modifiers`](Self::modifiers), at the
    /// resolver's default difficulty.
    pub fn context(&self, resolver: &Resolver) -> Context<'static> {
        Context::new().difficulty(resolver.default_difficulty()).modifiers(self.modifiers(resolver))
    }

    pub(super) fn worn<'a>(&self, resolver: &'a Resolver) -> impl Iterator<Item = &'a Item> {
        self.equipped.values().filter_map(|name| resolver.item(name))
    }
}
