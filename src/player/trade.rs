//! The one way in which shops, dialogs and loot change a player.

use rustc_hash::FxHashSet;

use super::{Asset, Refusal, Requirements};
use crate::resolve::{OwnedAward, OwnedGrant, Resolver};

/// A player, as shops, dialogs and requirements see one. [`Inventory`](crate::Inventory) is one;
/// implement this to use your own type instead.
///
/// ```
/// use spoils::{Asset, OwnedGrant, Player, Refusal, Requirements};
///
/// struct Hero {
///     coins: u64,
///     bag: Vec<OwnedGrant>,
/// }
///
/// impl Player for Hero {
///     fn amount(&self, asset: &Asset) -> u64 {
///         if *asset == Asset::Gold { self.coins } else { 0 }
///     }
///
///     fn give(&mut self, grants: &[OwnedGrant]) -> Result<(), Refusal> {
///         self.bag.extend_from_slice(grants);
///         Ok(())
///     }
///
///     fn take(&mut self, _gold: &Asset, amount: u64) {
///         self.coins -= amount;
///     }
/// }
///
/// let mut hero = Hero { coins: 30, bag: Vec::new() };
/// let refusal = Requirements::new().at_least(Asset::Gold, 50).pay(&mut hero).unwrap_err();
/// assert_eq!(refusal.to_string(), "this needs 50 gold (has 30)");
/// ```
pub trait Player {
    /// How much of `asset` the player has; 0 for what your game lacks.
    fn amount(&self, asset: &Asset) -> u64;

    /// Adds all of `grants`, or none. In a trade this comes before [`take`](Self::take).
    ///
    /// # Errors
    /// If the player cannot hold them, which calls the whole trade off.
    fn give(&mut self, grants: &[OwnedGrant]) -> Result<(), Refusal>;

    /// As [`give`](Self::give), with each item's id, rarity and variant. This crate calls this one,
    /// so implement it too if your game needs those.
    ///
    /// # Errors
    /// Those of `give`.
    fn give_awards(&mut self, awards: &[OwnedAward]) -> Result<(), Refusal> {
        self.give(&Vec::from_iter(awards.iter().map(|award| award.grant.clone())))
    }

    /// Removes `amount` of `asset`. This crate never asks for more than the player has.
    fn take(&mut self, asset: &Asset, amount: u64);

    /// Raises current life, up to the maximum. The default suits a game without life.
    fn heal(&mut self, _amount: u64) {}

    /// What shop prices are multiplied by for this player.
    fn gold_modifier(&self, _resolver: &Resolver) -> f64 {
        1.0
    }
}

/// What became of some grants.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Receipt {
    /// Those that the player now has.
    pub received: Vec<OwnedGrant>,
    /// `unique` items that the player had already.
    pub declined: Vec<OwnedGrant>,
}

/// Takes `price` and gives `goods`: both or neither.
pub(crate) fn trade(
    player: &mut (impl Player + ?Sized),
    price: &Requirements,
    goods: Vec<OwnedAward>,
    resolver: &Resolver,
) -> Result<Receipt, Refusal> {
    price.check(player)?;
    let mut receipt = Receipt::default();
    let mut unique_items = FxHashSet::default();
    let mut accepted = Vec::new();
    for award in goods {
        if let OwnedGrant::Item { name } = &award.grant
            && let Some(item) = resolver.item(name)
            && item.unique
        {
            let asset = Asset::Item(item.name.clone());
            let is_repeat = !unique_items.insert(&item.name);
            // A copy that is handed over as part of the price makes room for the new one.
            if is_repeat || player.amount(&asset) > price.least(&asset) {
                receipt.declined.push(award.grant);
                continue;
            }
        }
        receipt.received.push(award.grant.clone());
        accepted.push(award);
    }
    player.give_awards(&accepted)?;
    price.take_from(player);
    Ok(receipt)
}
