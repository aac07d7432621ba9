//! What a player is after.

use std::fmt;

/// What a player is after: something to get, or a whole collection. See
/// [`PlayerTable::until`](crate::PlayerTable::until) and [`haul`](crate::PlayerTable::haul).
///
/// ```
/// use spoils::analysis::{Goal, Having};
///
/// let gold = Goal::get("gold").amount(500);
/// let any_mythic = Goal::any().having(Having::rarity("mythic"));
/// let flaming_sword = Goal::get("Sword").having(Having::part("Flaming")).having(Having::at_least("damage", 15));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Goal<'a> {
    pub(super) what: What,
    pub(super) having: Vec<Having>,
    pub(super) amount: u64,
    pub(super) within: Option<u64>,
    pub(super) progress: Option<&'a dyn Fn(f64)>,
}

#[derive(Clone, Debug)]
pub(super) enum What {
    Named(String),
    Card(String),
    Item(String),
    Custom(String),
    AnyCardOrItem,
    EveryCardAndItem,
}

/// Something that a card or an item must have to count toward a [`Goal`]. Names ignore case.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Having(pub(super) Trait);

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Trait {
    Tag(String),
    Rarity(String),
    Variant(String),
    Part(String),
    Within(String, f64, f64),
}

impl<'a> Goal<'a> {
    fn new(what: What) -> Self {
        Self { what, having: Vec::new(), amount: 1, within: None, progress: None }
    }

    /// To have one of `gold`, `shards` or `life`, or of the card, the item or the custom reward of this name.
    pub fn get(name: impl Into<String>) -> Self {
        Self::new(What::Named(name.into()))
    }

    /// To have the card of this name, though something else may have it too.
    pub fn card(name: impl Into<String>) -> Self {
        Self::new(What::Card(name.into()))
    }

    /// To have the item of this name, though something else may have it too.
    pub fn item(name: impl Into<String>) -> Self {
        Self::new(What::Item(name.into()))
    }

    /// To have the custom reward of this name, though something else may have it too.
    pub fn custom(name: impl Into<String>) -> Self {
        Self::new(What::Custom(name.into()))
    }

    /// To have any card or item.
    pub fn any() -> Self {
        Self::new(What::AnyCardOrItem)
    }

    /// To have one of every card and item that rolls of the table can give, now or after other rolls.
    pub fn collect() -> Self {
        Self::new(What::EveryCardAndItem)
    }

    /// Counts only the copies that also have this.
    pub fn having(mut self, having: Having) -> Self {
        self.having.push(having);
        self
    }

    /// Sets how many are wanted. In a wait for a card or an item by its name alone, the copies that the
    /// player has already count; all else is counted from the first roll.
    pub fn amount(self, amount: u64) -> Self {
        Self { amount, ..self }
    }

    /// Asks a wait for the chance within so many rolls too.
    pub fn within(self, rolls: u64) -> Self {
        Self { within: Some(rolls), ..self }
    }

    /// Has the simulation of a wait call `report` now and then, with the share of it that is done.
    pub fn progress(self, report: &'a dyn Fn(f64)) -> Self {
        Self { progress: Some(report), ..self }
    }
}

impl Having {
    /// It has this tag.
    pub fn tag(name: impl Into<String>) -> Self {
        Self(Trait::Tag(name.into()))
    }

    /// It has this rarity.
    pub fn rarity(name: impl Into<String>) -> Self {
        Self(Trait::Rarity(name.into()))
    }

    /// It has this variant. The plain one is `none`.
    pub fn variant(name: impl Into<String>) -> Self {
        Self(Trait::Variant(name.into()))
    }

    /// The item of this name is among its parts, at any depth.
    pub fn part(name: impl Into<String>) -> Self {
        Self(Trait::Part(name.into()))
    }

    /// Its rolled number of this name, or else its stat, is `least` or more. It fails if it has neither.
    pub fn at_least(name: impl Into<String>, least: impl Into<f64>) -> Self {
        Self(Trait::Within(name.into(), least.into(), f64::INFINITY))
    }

    /// Its rolled number of this name, or else its stat, is `most` or less. It fails if it has neither.
    pub fn at_most(name: impl Into<String>, most: impl Into<f64>) -> Self {
        Self(Trait::Within(name.into(), f64::NEG_INFINITY, most.into()))
    }
}

impl fmt::Debug for Goal<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Goal")
            .field("what", &self.what)
            .field("having", &self.having)
            .field("amount", &self.amount)
            .field("within", &self.within)
            .finish_non_exhaustive()
    }
}
