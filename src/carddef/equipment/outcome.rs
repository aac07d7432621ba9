//! What equipment hands back.

use serde::{Deserialize, Deserializer, Serialize};

use crate::player::{Asset, Player, Receipt, Refusal, Requirements, trade};
use crate::resolve::{OwnedLoot, Resolver};
use crate::text::Escaped;
use crate::version::{Migrating, Version};

/// Why [`Equipment`](super::Equipment) did nothing. It is as it was, and so is all that it was lent.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum EquipmentError {
    /// No definition has this name.
    #[error("`{}` has no definition", Escaped(.0))]
    Undefined(String),
    /// The item of this name is not equipped.
    #[error("`{}` is not equipped", Escaped(.0))]
    NotEquipped(String),
    /// No equipped item has the ability with its conditions met and its cost in charges.
    #[error("no equipped item can do that now")]
    Unavailable,
    /// The shop has no price for restocking, so there is none to waive.
    #[error("this shop does not restock")]
    NoRestock,
    /// The stock is that of another shop or branch.
    #[error("this stock is not of this shop")]
    ForeignStock,
    /// The offer was rolled from a table with other entries.
    #[error("this offer is not of this table")]
    ForeignTable,
}

/// What the player is due, and what they lose. Nothing reaches them until it is paid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[must_use = "pay it, or what it holds is lost"]
pub struct Outcome {
    version: Version<2>,
    /// What was won: a table's loot first, then what items added.
    pub loot: OwnedLoot,
    /// The items that broke. They are no longer equipped, and the player should lose one of each.
    pub broken: Vec<String>,
    paid: bool,
}

/// Reads an [`Outcome`] of the newest version.
#[derive(Deserialize)]
#[serde(remote = "Outcome", rename = "Outcome", deny_unknown_fields)]
struct SavedOutcome {
    version: Version<2>,
    loot: OwnedLoot,
    broken: Vec<String>,
    #[serde(default)]
    paid: bool,
}

impl<'de> Deserialize<'de> for Outcome {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS_BY_VERSION: &[usize] = &[3, 4];
        SavedOutcome::deserialize(Migrating::new(from, FIELDS_BY_VERSION))
    }
}

impl Outcome {
    /// Gives `player` the loot, and takes away a copy of each broken item or card that they have.
    /// An outcome pays only once, even after a save.
    ///
    /// # Errors
    /// If the outcome has been paid before, or the player cannot hold the loot. Nothing then changes.
    pub fn pay(
        &mut self,
        player: &mut (impl Player + ?Sized),
        resolver: &Resolver,
    ) -> Result<Receipt, Refusal> {
        if self.paid {
            return Err(Refusal::AlreadyPaid);
        }
        let mut lost = Requirements::new();
        for name in &self.broken {
            let assets = [Asset::Item(name.clone()), Asset::Card(name.clone())];
            if let Some(held) = assets.into_iter().find(|asset| player.amount(asset) > 0) {
                lost = lost.at_least(held, 1);
            }
        }
        let receipt = trade(player, &lost, self.loot.iter().cloned().collect(), resolver)?;
        self.paid = true;
        Ok(receipt)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.loot.append(other.loot);
        self.broken.extend(other.broken);
    }
}

/// A roll that the player has not yet accepted. It serializes, with a format version.
#[derive(Clone, Debug, Eq, Serialize)]
#[must_use = "accept it, or what it holds is lost"]
pub struct Offer {
    pub(super) version: Version<2>,
    pub(super) source: String,
    /// Deck cards, flat gold and percent gold, as they were for the first roll.
    pub(super) bonuses: [i32; 3],
    pub(super) loot: OwnedLoot,
    /// What items have added so far, which a reroll leaves alone.
    pub(super) extras: Outcome,
    /// The fingerprint of the table. Version 1 had none, so any table rerolls such an offer.
    pub(super) table: Option<u32>,
}

/// Reads an [`Offer`] of the newest version.
#[derive(Deserialize)]
#[serde(remote = "Offer", rename = "Offer", deny_unknown_fields)]
struct SavedOffer {
    version: Version<2>,
    source: String,
    bonuses: [i32; 3],
    loot: OwnedLoot,
    extras: Outcome,
    #[serde(default)]
    table: Option<u32>,
}

impl<'de> Deserialize<'de> for Offer {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS_BY_VERSION: &[usize] = &[5, 6];
        SavedOffer::deserialize(Migrating::new(from, FIELDS_BY_VERSION))
    }
}

/// Equal in what is offered and on what terms, whether or not it knows its table.
impl PartialEq for Offer {
    fn eq(&self, other: &Self) -> bool {
        self.source == other.source
            && self.bonuses == other.bonuses
            && self.loot == other.loot
            && self.extras == other.extras
    }
}

impl Offer {
    /// What the table gave, which a reroll replaces.
    pub fn loot(&self) -> &OwnedLoot {
        &self.loot
    }
}
