//! The one way in which shops, dialogs and loot change a player.

use rustc_hash::FxHashSet;

use super::{Asset, Refusal, Requirements};
use crate::resolve::{OwnedGrant, Resolver};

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
    /// The grants that the player now has.
    pub received: Vec<OwnedGrant>,
    /// The copies of `unique` items beyond the one that the player can have.
    pub declined: Vec<OwnedGrant>,
}

/// Takes `price` and gives `goods`: both or neither.
pub(crate) fn trade(
    player: &mut (impl Player + ?Sized),
    price: &Requirements,
    goods: Vec<OwnedGrant>,
    resolver: &Resolver,
) -> Result<Receipt, Refusal> {
    price.check(player)?;
    let mut receipt = Receipt::default();
    let mut unique_items = FxHashSet::default();
    for grant in goods {
        let unique = match &grant {
            OwnedGrant::Item { item, count } if *count > 0 => {
                resolver.item(&item.name).filter(|it| it.unique).map(|known| (known, item, *count))
            }
            _ => None,
        };
        let Some((known, item, count)) = unique else {
            receipt.received.push(grant);
            continue;
        };
        let asset = Asset::Item(known.name.clone());
        // A copy that is handed over as part of the price makes room for the new one.
        let has_room =
            unique_items.insert(&known.name) && player.amount(&asset) <= price.least(&asset);
        let copies = |count| OwnedGrant::Item { item: item.clone(), count };
        let surplus = count - u64::from(has_room);
        receipt.received.extend(has_room.then(|| copies(1)));
        receipt.declined.extend((surplus > 0).then(|| copies(surplus)));
    }
    player.give(&receipt.received)?;
    price.take_from(player);
    Ok(receipt)
}
