//! Sorting cards into classes that no entry tells apart.
//!
//! All start in one class. Each pool then splits every class by how it treats the members, so two
//! cards end up together only if every pool gives them the same chance.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::draw::{Asking, Prize};
use super::model::Model;
use crate::filter::{PrintingIx, Tier};
use crate::resolve::entry::{Entry, visit_all};

/// A class, by its number. What has not been told apart yet is in the default one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Class(usize);

/// What tells a member apart. Chances and weights are held as their bits, so that they can be keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    /// It has a slot in the pool or sheet of this number. An unknown item has no tier. `own` is
    /// whatever else the question tells apart.
    Slot { pool: u32, tier: Option<Tier>, weight: u64, own: u64 },
    /// Of a card: it has a printing of this class, and this chance to drop from elsewhere.
    HasPrinting { class: Class, other_chance: u64 },
}

#[derive(Clone)]
pub(super) struct Classes<T> {
    pub(super) members: FxHashMap<T, Class>,
    /// Where the members of a class go that have a certain feature.
    successors: FxHashMap<(Class, Feature), Class>,
    pools_seen: u32,
}

impl<T> Default for Classes<T> {
    fn default() -> Self {
        Self { members: FxHashMap::default(), successors: FxHashMap::default(), pools_seen: 0 }
    }
}

impl<T: Hash + Eq> Classes<T> {
    /// Moves `member` away from those of its class that lack `feature`.
    pub(super) fn split(&mut self, member: T, feature: Feature) {
        let class = self.members.entry(member).or_default();
        let unused = Class(self.successors.len() + 1);
        *class = *self.successors.entry((*class, feature)).or_insert(unused);
    }
}

impl Classes<PrintingIx> {
    /// Tells printings apart by their rarity and their chance in each pool of `entries`.
    pub(super) fn split_by_pools(&mut self, model: &Model<'_>, entries: &[Entry]) {
        let rough = Model { is_rough: true, ..*model };
        visit_all(entries, |entry| {
            let amount = entry.amount(model.moment());
            let asking = Asking { amount, is_distinct: false, lists_cards: true };
            let Some(draw) = rough.draw(entry, asking) else { return };
            self.pools_seen += 1;
            let pool = self.pools_seen;
            for (prize, chance) in draw.prizes {
                if let Prize::Card(printing) = prize {
                    let tier = Some(model.catalogue.printing(printing).tier);
                    self.split(
                        printing,
                        Feature::Slot { pool, tier, weight: chance.to_bits(), own: 0 },
                    );
                }
            }
        });
    }
}
