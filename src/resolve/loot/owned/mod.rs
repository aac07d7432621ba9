//! Loot by names, which outlives its resolver and survives a change of cards.

mod award;
mod card;
mod grant;
mod item;

use std::collections::VecDeque;
use std::fmt;

pub use award::OwnedAward;
pub use card::OwnedCard;
pub use grant::{OwnedGrant, OwnedPack};
pub use item::OwnedItem;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Award, Loot, Shortfall};
use crate::text::Escaped;
use crate::version::{Migrating, Version};

/// A [`Loot`] by names. It serializes with a format version.
#[derive(Clone, Debug, Default)]
pub struct OwnedLoot {
    /// What was won, in the order drawn. [`awards`](Self::awards) has all else that is known of each.
    pub grants: Vec<OwnedGrant>,
    /// What could not be paid.
    pub shortfalls: Vec<OwnedShortfall>,
    /// The awards as they were added, up to the last that says more than its grant does.
    added: Vec<OwnedAward>,
}

impl OwnedLoot {
    /// Each of the [`grants`](Self::grants), with an item's id, rarity and variant, and with what it
    /// replaced. These stay with a grant when others are removed or moved. Of equal grants, such as
    /// two finishes of one item, the first is taken for the first that was won.
    pub fn awards(&self) -> impl Iterator<Item = OwnedAward> {
        let mut unclaimed = FxHashMap::<_, VecDeque<_>>::default();
        for award in &self.added {
            unclaimed.entry(&award.grant).or_default().push_back(award);
        }
        self.grants.iter().map(move |grant| {
            let added = unclaimed.get_mut(grant).and_then(VecDeque::pop_front);
            OwnedAward {
                grant: grant.clone(),
                ..added.cloned().unwrap_or_else(|| grant.clone().into())
            }
        })
    }

    /// Adds the grants and shortfalls of `later`.
    pub(crate) fn append(&mut self, later: Self) {
        if later.added.is_empty() {
            self.grants.extend(later.grants);
        } else {
            let all: Self = self.awards().chain(later.awards()).collect();
            self.grants = all.grants;
            self.added = all.added;
        }
        self.shortfalls.extend(later.shortfalls);
    }
}

impl From<&Loot> for OwnedLoot {
    fn from(loot: &Loot) -> Self {
        Self {
            shortfalls: loot.shortfalls().map(Into::into).collect(),
            ..loot.awards().map(OwnedAward::from).collect()
        }
    }
}

/// Loot of one award, such as the one of three that the player chose.
impl From<Award<'_>> for OwnedLoot {
    fn from(award: Award<'_>) -> Self {
        Self::from_iter([OwnedAward::from(award)])
    }
}

impl FromIterator<OwnedGrant> for OwnedLoot {
    fn from_iter<I: IntoIterator<Item = OwnedGrant>>(grants: I) -> Self {
        Self { grants: grants.into_iter().collect(), ..Self::default() }
    }
}

impl FromIterator<OwnedAward> for OwnedLoot {
    fn from_iter<I: IntoIterator<Item = OwnedAward>>(awards: I) -> Self {
        let mut added: Vec<_> = awards.into_iter().collect();
        let grants = added.iter().map(|award| award.grant.clone()).collect();
        let last_detailed = added.iter().rposition(OwnedAward::has_details);
        added.truncate(last_detailed.map_or(0, |position| position + 1));
        Self { grants, shortfalls: Vec::new(), added }
    }
}

impl<'a> IntoIterator for &'a OwnedLoot {
    type Item = &'a OwnedGrant;
    type IntoIter = std::slice::Iter<'a, OwnedGrant>;

    fn into_iter(self) -> Self::IntoIter {
        self.grants.iter()
    }
}

impl PartialEq for OwnedLoot {
    fn eq(&self, other: &Self) -> bool {
        self.awards().eq(other.awards()) && self.shortfalls == other.shortfalls
    }
}

impl Eq for OwnedLoot {}

/// A line for each grant and each shortfall, or `nothing`.
impl fmt::Display for OwnedLoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let awards = self.awards().map(|award| award.to_string());
        let lines: Vec<_> = awards.chain(self.shortfalls.iter().map(ToString::to_string)).collect();
        if lines.is_empty() {
            return f.write_str("nothing");
        }
        f.write_str(&lines.join("\n"))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "OwnedLoot", deny_unknown_fields)]
struct Saved {
    version: Version<2>,
    /// Version 1 had grants here, each of which reads as an award.
    grants: Vec<OwnedAward>,
    shortfalls: Vec<OwnedShortfall>,
}

impl Serialize for OwnedLoot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let grants = self.awards().collect();
        Saved { version: Version, grants, shortfalls: self.shortfalls.clone() }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for OwnedLoot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS_BY_VERSION: &[usize] = &[3, 3];
        let saved = Saved::deserialize(Migrating::new(from, FIELDS_BY_VERSION))?;
        Ok(Self { shortfalls: saved.shortfalls, ..saved.grants.into_iter().collect() })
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
