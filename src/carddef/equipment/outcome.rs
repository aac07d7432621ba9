//! What equipment hands back.

use serde::{Deserialize, Serialize};

use crate::player::{Asset, Player, Receipt, Refusal, Requirements, trade};
use crate::resolve::{OwnedLoot, Resolver};
use crate::text::Escaped;
use crate::version::Version;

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
}

/// What the player is due, and what they lose. Nothing reaches them until it is paid.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use = "pay it, or what it holds is lost"]
pub struct Outcome {
    version: Version<1>,
    /// What was won: a table's loot first, then what items added.
    pub loot: OwnedLoot,
    /// The items that broke. They are no longer equipped, and the player should lose one of each.
    pub broken: Vec<String>,
}

impl Outcome {
    /// Gives `player` the loot, and takes away a copy of each broken item or card that they have.
    ///
    /// # Errors
    /// If the player cannot hold the loot. They are then unchanged.
    pub fn pay(
        &self,
        player: &mut (impl Player + ?Sized),
        resolver: &Resolver,
    ) -> Result<Receipt, Refusal> {
        let held = self.broken.iter().filter_map(|name| {
            let assets = [Asset::Item(name.clone()), Asset::Card(name.clone())];
            assets.into_iter().find(|asset| player.amount(asset) > 0)
        });
        let lost = held.fold(Requirements::new(), |lost, asset| lost.at_least(asset, 1));
        trade(player, &lost, self.loot.grants.clone(), resolver)
    }

    pub(super) fn append(&mut self, other: Self) {
        self.loot.grants.extend(other.loot.grants);
        self.loot.shortfalls.extend(other.loot.shortfalls);
        self.broken.extend(other.broken);
    }
}

/// A roll that the player has not yet accepted. It serializes, with a format version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[must_use = "accept it, or what it holds is lost"]
pub struct Offer {
    pub(super) version: Version<1>,
    pub(super) source: String,
    /// Deck cards, flat gold and percent gold, as they were for the first roll.
    pub(super) bonuses: [i32; 3],
    pub(super) loot: OwnedLoot,
    /// What items have added so far, which a reroll leaves alone.
    pub(super) extras: Outcome,
}

impl Offer {
    /// What the table gave, which a reroll replaces.
    pub fn loot(&self) -> &OwnedLoot {
        &self.loot
    }
}
