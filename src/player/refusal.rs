use super::{Asset, Unmet};
use crate::text::{Escaped, join_words};

/// Why a change to a player was not made. Nothing has changed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The player does not meet these requirements, or cannot pay them.
    #[error("this needs {}", join_words(.0, "and"))]
    Missing(Vec<Unmet>),
    /// An amount would no longer fit in 64 bits.
    #[error("the player cannot hold that much: {0}")]
    Overflow(Asset),
    /// The item of this name is `unique`, and the player has it.
    #[error("the player already has `{}`, which is unique", Escaped(.0))]
    AlreadyHeld(String),
    /// The item of this name has no slot, or is not in the catalogue.
    #[error("`{}` cannot be equipped", Escaped(.0))]
    NotEquipment(String),
    /// There is no pack, shop slot or choice at this position.
    #[error("there is nothing at position {0}")]
    NothingAt(usize),
    /// A dialog has this many choices, and was not given one pick for each.
    #[error("this needs one pick for each choice, of which it has {0}")]
    Picks(usize),
    /// A condition or an action of the dialog has an error in its file.
    #[error("this dialog has errors")]
    BrokenDialog,
    /// The shop's slot has been bought.
    #[error("that is sold out")]
    SoldOut,
    /// The shop has no price for restocking.
    #[error("this shop does not restock")]
    NoRestock,
    /// A reason that the game's own [`Player`](crate::Player) gave.
    #[error("{}", Escaped(.0))]
    Other(String),
    /// The stock was drawn by the shop of this name, or by another branch of it.
    #[error("this stock is not of this shop, but of `{}`", Escaped(.0))]
    ForeignStock(String),
    /// The offer has been accepted before, or the outcome paid.
    #[error("this has been paid already")]
    AlreadyPaid,
    /// Since the offer was rolled, the player has changed in something that it went by: a variable, a
    /// pity counter, or their copies of what is offered under `maxOwned` or `ifOwned`.
    #[error("this offer is out of date")]
    Outdated,
    /// The player has enough items of this name, but not with the variant, numbers and parts asked for.
    #[error("the player has too few `{}` with just that variant, numbers and parts", Escaped(.0))]
    NotAlike(String),
}
