//! Loot by names, which outlives its resolver and survives a change of cards.

mod card;
mod grant;
mod item;
mod stored;
mod stored_item;

use std::fmt;
use std::ops::Index;

pub use card::OwnedCard;
pub use grant::{OwnedGrant, OwnedPack};
pub use item::OwnedItem;
use serde::{Deserialize, Serialize};
pub(crate) use stored::StoredGrant;

use super::{Grant, Loot, Shortfall};
use crate::text::Escaped;
use crate::version::Version;

/// A [`Loot`] by names. It serializes with a format version. Iterate over `&loot` for its grants.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct OwnedLoot {
    version: Version<3>,
    pub(crate) grants: Vec<StoredGrant>,
    /// What could not be paid.
    pub shortfalls: Vec<OwnedShortfall>,
}

impl OwnedLoot {
    pub(super) fn of_stored(grants: Vec<StoredGrant>) -> Self {
        Self { grants, ..Self::default() }
    }

    /// The grants, in the order in which they were drawn.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &OwnedGrant> + Clone {
        self.grants.iter().map(|stored| &stored.grant)
    }

    /// How many grants there are.
    pub fn len(&self) -> usize {
        self.grants.len()
    }

    /// Whether there are no grants.
    pub fn is_empty(&self) -> bool {
        self.grants.is_empty()
    }

    /// The name of the card or item that `ifOwned` replaced with the grant at `position`.
    pub fn instead_of(&self, position: usize) -> Option<&str> {
        self.grants.get(position)?.instead_of.as_deref()
    }

    /// Adds a grant at the end.
    pub fn push(&mut self, grant: OwnedGrant) {
        self.grants.push(grant.into());
    }

    /// Keeps only the grants that `is_kept` says yes to.
    pub fn retain(&mut self, mut is_kept: impl FnMut(&OwnedGrant) -> bool) {
        self.grants.retain(|stored| is_kept(&stored.grant));
    }

    /// Adds the grants and shortfalls of `later`.
    pub fn append(&mut self, later: Self) {
        self.grants.extend(later.grants);
        self.shortfalls.extend(later.shortfalls);
    }
}

impl From<&Loot> for OwnedLoot {
    fn from(loot: &Loot) -> Self {
        let grants = loot.iter().enumerate().map(|(position, grant)| StoredGrant {
            grant: grant.into(),
            instead_of: loot.instead_of(position).map(Into::into),
        });
        let shortfalls = loot.shortfalls().map(Into::into).collect();
        Self { version: Version, grants: grants.collect(), shortfalls }
    }
}

/// Makes loot of one grant, such as the one of three that the player chose.
impl From<Grant<'_>> for OwnedLoot {
    fn from(grant: Grant<'_>) -> Self {
        Self::from_iter([grant.into()])
    }
}

impl FromIterator<OwnedGrant> for OwnedLoot {
    fn from_iter<I: IntoIterator<Item = OwnedGrant>>(grants: I) -> Self {
        Self::of_stored(grants.into_iter().map(Into::into).collect())
    }
}

impl<'a> IntoIterator for &'a OwnedLoot {
    type Item = &'a OwnedGrant;
    type IntoIter = Box<dyn ExactSizeIterator<Item = &'a OwnedGrant> + 'a>;

    fn into_iter(self) -> Self::IntoIter {
        Box::new(self.iter())
    }
}

impl Index<usize> for OwnedLoot {
    type Output = OwnedGrant;

    fn index(&self, position: usize) -> &OwnedGrant {
        &self.grants[position].grant
    }
}

/// Shows a line for each grant and each shortfall, or `nothing`.
impl fmt::Display for OwnedLoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grants = self.grants.iter().map(|StoredGrant { grant, instead_of }| match instead_of {
            Some(name) => format!("{grant}, instead of {}", Escaped(name)),
            None => grant.to_string(),
        });
        let lines: Vec<_> = grants.chain(self.shortfalls.iter().map(ToString::to_string)).collect();
        if lines.is_empty() {
            return f.write_str("nothing");
        }
        f.write_str(&lines.join("\n"))
    }
}

/// A [`Shortfall`] in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OwnedShortfall {
    /// The position of the table's entry, from 0.
    pub entry: usize,
    /// The reason.
    pub reason: String,
}

impl From<Shortfall<'_>> for OwnedShortfall {
    fn from(shortfall: Shortfall<'_>) -> Self {
        Self { entry: shortfall.entry, reason: shortfall.reason.into() }
    }
}

impl fmt::Display for OwnedShortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entry {} fell short: {}", self.entry, Escaped(&self.reason))
    }
}
