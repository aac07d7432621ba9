//! What a roll knows of its player.

use super::Memory;
use crate::filter::CardRef;

/// The player, as a roll sees them: what they own, and what earlier rolls remember of them.
/// [`Inventory`](crate::Inventory) is one. Implement this to roll for your own type instead.
///
/// ```
/// use spoils::{CardRef, Holdings, Memory};
///
/// struct Hero {
///     bag: Vec<String>,
///     memory: Memory,
/// }
///
/// impl Holdings for Hero {
///     fn card_copies(&self, _card: CardRef<'_>) -> u32 {
///         0
///     }
///
///     fn item_copies(&self, name: &str) -> u32 {
///         self.bag.iter().filter(|held| *held == name).count() as u32
///     }
///
///     fn memory(&self) -> &Memory {
///         &self.memory
///     }
///
///     fn memory_mut(&mut self) -> &mut Memory {
///         &mut self.memory
///     }
/// }
/// ```
pub trait Holdings {
    /// The player's copies of the card, in all its printings together, for `maxOwned` and `ifOwned`.
    fn card_copies(&self, card: CardRef<'_>) -> u32;

    /// The player's copies of the item. Ignore case, as reward files do.
    fn item_copies(&self, name: &str) -> u32;

    /// What rolls remember of the player. Save it with the rest of them.
    fn memory(&self) -> &Memory;

    /// The same memory, for `set` and `pity` to update.
    fn memory_mut(&mut self) -> &mut Memory;
}

/// A player who owns nothing, and of whom nothing is remembered at first.
#[derive(Default)]
pub(crate) struct Newcomer(Memory);

impl Newcomer {
    /// The newcomer that a question is about, since a question changes nobody.
    pub(crate) fn unchanging() -> &'static Self {
        static NEWCOMER: Newcomer = Newcomer(Memory::new());
        &NEWCOMER
    }
}

impl Holdings for Newcomer {
    fn card_copies(&self, _card: CardRef<'_>) -> u32 {
        0
    }

    fn item_copies(&self, _name: &str) -> u32 {
        0
    }

    fn memory(&self) -> &Memory {
        &self.0
    }

    fn memory_mut(&mut self) -> &mut Memory {
        &mut self.0
    }
}
