//! What makes an entry depend on the state of the game.

/// A promise that an entry pays after a run of failed probability rolls.
///
/// The misses are counted in the caller's [`PityCounters`](crate::PityCounters).
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pity {
    /// The counter's name. Entries with one key share a counter.
    pub key: String,
    /// The roll that is sure to pay: with 20, the one after 19 misses in a row.
    pub after: u32,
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

    pub(crate) fn is_always(&self) -> bool {
        *self == Self::default()
    }
}
