use super::Asset;
use super::by_name::ByName;
use crate::resolve::{OwnedCard, OwnedGrant};

/// All of an inventory that can overflow.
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

/// Amounts above 0, by names that ignore case. A name keeps the spelling that came first.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Tally(ByName<u64>);

impl Counts {
    /// Adds all of `grants`, or fails with what would overflow and adds none.
    pub(super) fn add_all(&mut self, grants: &[OwnedGrant]) -> Result<(), Asset> {
        let mut trial = self.copy_for(grants);
        for grant in grants {
            trial.add(grant)?;
        }
        for grant in grants {
            self.add(grant)?;
        }
        Ok(())
    }

    /// A copy with only the items and custom amounts that `grants` name, so that trying a change
    /// does not take longer as the inventory grows.
    fn copy_for(&self, grants: &[OwnedGrant]) -> Self {
        let mut copy = Self { items: Tally::default(), custom: Tally::default(), ..*self };
        for grant in grants {
            match grant {
                OwnedGrant::Item { item, .. } => {
                    copy.items.set(&item.name, self.items.get(&item.name))
                }
                OwnedGrant::Custom { name, .. } => copy.custom.set(name, self.custom.get(name)),
                _ => {}
            }
        }
        copy
    }

    fn add(&mut self, grant: &OwnedGrant) -> Result<(), Asset> {
        match grant {
            OwnedGrant::Gold { amount } => {
                self.gold = self.gold.checked_add(*amount).ok_or(Asset::Gold)?;
            }
            OwnedGrant::Shards { amount } => {
                self.shards = self.shards.checked_add(*amount).ok_or(Asset::Shards)?;
            }
            OwnedGrant::Life { amount } => {
                self.max_life = self.max_life.checked_add(*amount).ok_or(Asset::Life)?;
                self.life = self.life.checked_add(*amount).ok_or(Asset::Life)?;
            }
            OwnedGrant::Item { item, count } => {
                self.items.add(&item.name, *count).ok_or_else(|| Asset::Item(item.name.clone()))?;
            }
            OwnedGrant::Custom { name, amount } => {
                self.custom.add(name, *amount).ok_or_else(|| Asset::Custom(name.clone()))?;
            }
            OwnedGrant::Card(card) => self.add_cards(card, 1)?,
            OwnedGrant::Deck(deck) => {
                for card in &deck.cards {
                    self.add_cards(card, 1)?;
                }
            }
            OwnedGrant::CardPack(_) => {}
        }
        Ok(())
    }

    pub(super) fn add_cards(&mut self, card: &OwnedCard, copies: u64) -> Result<(), Asset> {
        let total = self.cards.checked_add(copies);
        self.cards = total.ok_or_else(|| Asset::Card(card.name.clone()))?;
        Ok(())
    }
}

impl Tally {
    pub(super) fn get(&self, name: &str) -> u64 {
        self.0.spellings(name).filter_map(|spelling| self.0.get(spelling)).sum()
    }

    /// `None` if the amount would overflow.
    pub(super) fn add(&mut self, name: &str, amount: u64) -> Option<()> {
        self.set(name, self.get(name).checked_add(amount)?);
        Some(())
    }

    pub(super) fn take(&mut self, name: &str, amount: u64) {
        self.set(name, self.get(name).saturating_sub(amount));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.iter().map(|(name, &amount)| (name, amount))
    }

    fn set(&mut self, name: &str, amount: u64) {
        let spelling = self.0.spellings(name).next().unwrap_or(name).to_owned();
        if amount == 0 {
            self.0.remove(&spelling);
        } else {
            *self.0.get_or_insert(&spelling) = amount;
        }
    }
}
