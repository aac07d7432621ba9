use std::collections::BTreeMap;

use super::Asset;
use super::asset::same_name;
use crate::resolve::{OwnedCard, OwnedGrant};

/// All of an inventory that can overflow. It is small, so a change is tried on a copy.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Counts {
    pub(super) gold: u64,
    pub(super) shards: u64,
    pub(super) life: u64,
    pub(super) max_life: u64,
    /// Of all cards together, which bounds those of each.
    pub(super) cards: u64,
    pub(super) items: Tally,
    pub(super) custom: Tally,
}

/// Amounts above 0, by names that ignore case.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(pub(super) BTreeMap<String, u64>);

impl Counts {
    /// Fails with what overflowed.
    pub(super) fn add(&mut self, grant: &OwnedGrant) -> Result<(), Asset> {
        match grant {
            OwnedGrant::Gold { amount } => grow(&mut self.gold, *amount).ok_or(Asset::Gold),
            OwnedGrant::Shards { amount } => grow(&mut self.shards, *amount).ok_or(Asset::Shards),
            OwnedGrant::Life { amount } => grow(&mut self.max_life, *amount)
                .and(grow(&mut self.life, *amount))
                .ok_or(Asset::Life),
            OwnedGrant::Item { name } => {
                self.items.add(name, 1).ok_or_else(|| Asset::Item(name.clone()))
            }
            OwnedGrant::Custom { name, amount } => {
                self.custom.add(name, *amount).ok_or_else(|| Asset::Custom(name.clone()))
            }
            OwnedGrant::Card(card) => self.add_cards(card, 1),
            OwnedGrant::Deck(deck) => {
                deck.cards.iter().try_for_each(|card| self.add_cards(card, 1))
            }
            OwnedGrant::CardPack(_) => Ok(()),
        }
    }

    pub(super) fn add_cards(&mut self, card: &OwnedCard, copies: u64) -> Result<(), Asset> {
        grow(&mut self.cards, copies).ok_or_else(|| Asset::Card(card.name.clone()))
    }
}

fn grow(total: &mut u64, amount: u64) -> Option<()> {
    total.checked_add(amount).map(|sum| *total = sum)
}

impl Tally {
    pub(super) fn get(&self, name: &str) -> u64 {
        self.iter().find(|(known, _)| same_name(known, name)).map_or(0, |(_, amount)| amount)
    }

    /// `None` if the amount would overflow.
    pub(super) fn add(&mut self, name: &str, amount: u64) -> Option<()> {
        match self.0.iter_mut().find(|(known, _)| same_name(known, name)) {
            Some((_, total)) => return grow(total, amount),
            None if amount > 0 => drop(self.0.insert(name.to_owned(), amount)),
            None => {}
        }
        Some(())
    }

    pub(super) fn take(&mut self, name: &str, amount: u64) {
        self.0.retain(|known, total| {
            if same_name(known, name) {
                *total = total.saturating_sub(amount);
            }
            *total > 0
        });
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, &amount)| (name.as_str(), amount))
    }
}
