//! An item by name.

use std::cmp::Ordering;
use std::collections::BTreeMap;
use std::fmt;
use std::hash::{Hash, Hasher};

use crate::cards::{ItemId, Rarity, write_card};
use crate::filter::{ItemRef, write_numbers_and_parts};

/// An [`ItemRef`] by names. As there, two are equal if their names, variants, numbers and parts are.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnedItem {
    /// The item's name.
    pub name: String,
    /// The id that the game gave it.
    pub id: Option<ItemId>,
    pub(super) rarity_name: String,
    /// The finish of this copy, such as `golden`, unless it is plain.
    pub variant: Option<String>,
    /// The numbers that `with` rolled for it.
    pub numbers: BTreeMap<String, i64>,
    /// The items that belong to it, each with its number of copies.
    pub parts: Vec<(OwnedItem, u64)>,
}

/// What tells apart the copies of one item. A plain copy comes first.
type Identity<'a> = (&'a Option<String>, &'a BTreeMap<String, i64>, &'a [(OwnedItem, u64)]);

impl OwnedItem {
    /// A plain item of which only the name is known.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            id: None,
            rarity_name: Rarity::Unrated.as_str().to_owned(),
            variant: None,
            numbers: BTreeMap::new(),
            parts: Vec::new(),
        }
    }

    /// The item's rarity.
    pub fn rarity(&self) -> Rarity {
        Rarity::from(&self.rarity_name)
    }

    /// The item's rarity, as the game spells it.
    pub fn rarity_name(&self) -> &str {
        &self.rarity_name
    }

    pub(crate) fn has_rarity(&self) -> bool {
        self.rarity_name() != Rarity::Unrated.as_str()
    }

    pub(crate) fn has_numbers_or_parts(&self) -> bool {
        !self.numbers.is_empty() || !self.parts.is_empty()
    }

    /// Whether nothing was drawn for this copy.
    pub(crate) fn is_plain(&self) -> bool {
        self.variant.is_none() && !self.has_numbers_or_parts()
    }

    /// Whether more than its name is known.
    pub(crate) fn has_details(&self) -> bool {
        self.id.is_some() || self.has_rarity() || !self.is_plain()
    }

    /// Returns this item and all its parts, each before its own and with its depth and its copies.
    pub(crate) fn with_descendants(&self) -> impl Iterator<Item = (usize, &Self, u64)> {
        let mut pending = vec![(0, self, 1)];
        std::iter::from_fn(move || {
            let (depth, item, copies) = pending.pop()?;
            pending
                .extend(item.parts.iter().rev().map(|(part, copies)| (depth + 1, part, *copies)));
            Some((depth, item, copies))
        })
    }

    fn identity(&self) -> Identity<'_> {
        (&self.variant, &self.numbers, &self.parts)
    }
}

impl From<ItemRef<'_>> for OwnedItem {
    fn from(item: ItemRef<'_>) -> Self {
        Self {
            name: item.name().into(),
            id: item.id(),
            rarity_name: item.rarity_name().into(),
            variant: item.variant().map(Into::into),
            numbers: item.numbers().map(|(name, value)| (name.into(), value)).collect(),
            parts: item.parts().map(|(part, copies)| (part.into(), copies)).collect(),
        }
    }
}

impl PartialEq for OwnedItem {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OwnedItem {}

impl PartialOrd for OwnedItem {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// Items are ordered by name, and then by variant, numbers and parts.
impl Ord for OwnedItem {
    fn cmp(&self, other: &Self) -> Ordering {
        (&self.name, self.identity()).cmp(&(&other.name, other.identity()))
    }
}

impl Hash for OwnedItem {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, self.identity()).hash(state);
    }
}

impl fmt::Display for OwnedItem {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, &self.name, ["", self.rarity_name()], self.variant.as_deref())?;
        let numbers = self.numbers.iter().map(|(name, &value)| (name.as_str(), value));
        write_numbers_and_parts(f, numbers, self.parts.iter().map(|(part, copies)| (part, *copies)))
    }
}
