//! What makes an entry depend on the state of the game.

use super::RewardSpec;
use crate::formula::Formula;

/// A promise that an entry pays after a run of failed probability rolls.
///
/// The misses are counted in the player's [`Memory`](crate::Memory).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pity {
    /// The counter's name. Entries with one key share a counter.
    pub key: String,
    /// The roll that is sure to pay: with 20, the one after 19 misses in a row.
    pub after: u32,
}

impl Default for Pity {
    fn default() -> Self {
        Self { key: String::new(), after: 1 }
    }
}

/// The circumstances in which an entry counts. The default is always.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct When {
    /// If not empty, the difficulty must have one of these names.
    pub difficulties: Vec<String>,
    /// Flags that must all be set.
    pub flags: Vec<String>,
    /// Flags of which none may be set.
    pub without_flags: Vec<String>,
    /// A formula that must not be 0 (`if`).
    pub formula: Option<Formula>,
}

impl When {
    /// No condition so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a difficulty at which the entry counts.
    #[must_use]
    pub fn difficulty(mut self, name: impl Into<String>) -> Self {
        self.difficulties.push(name.into());
        self
    }

    /// Adds a flag that must be set.
    #[must_use]
    pub fn flag(mut self, name: impl Into<String>) -> Self {
        self.flags.push(name.into());
        self
    }

    /// Adds a flag that must not be set.
    #[must_use]
    pub fn without_flag(mut self, name: impl Into<String>) -> Self {
        self.without_flags.push(name.into());
        self
    }

    /// Sets a formula that must not be 0, such as `level >= 10`.
    #[must_use]
    pub fn formula(self, formula: impl Into<Formula>) -> Self {
        Self { formula: Some(formula.into()), ..self }
    }

    pub(crate) fn is_always(&self) -> bool {
        *self == Self::default()
    }
}

/// What is paid in place of a card or item that the player has enough of.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct IfOwned {
    /// The copies from which a pick is replaced, counting what the roll has granted so far.
    pub copies: u32,
    /// Rolled once for each pick that is replaced.
    pub entries: Vec<RewardSpec>,
}

impl Default for IfOwned {
    fn default() -> Self {
        Self { copies: 1, entries: Vec::new() }
    }
}
