//! Sorting cards into classes that no entry tells apart.
//!
//! All start in one class. Each pool then splits every class by how it treats the members, so two
//! cards end up together only if every pool gives them the same chance.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::draw::Prize;
use super::model::Model;
use crate::cards::Rarity;
use crate::filter::PrintingIx;
use crate::resolve::entry::{Entry, visit_all};

/// A class, by its number. What has not been told apart yet is in the default one.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Class(usize);

/// What tells a member apart. Chances are held as their bits, so that they can be keys.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Feature {
    /// Of a printing: it is in the pool of this number.
    InPool { pool: u32, rarity: Rarity, chance: u64 },
    /// Of a card: it has a printing of this class, and this chance to drop from elsewhere.
    HasPrinting { class: Class, other_chance: u64 },
}

#[derive(Clone, Default)]
pub(super) struct Classes<T> {
    pub(super) members: FxHashMap<T, Class>,
    /// Where the members of a class go that have a certain feature.
    successors: FxHashMap<(Class, Feature), Class>,
    pools_seen: u32,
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
        visit_all(entries, |entry| {
            let Some(draw) = model.draw(&entry.payout, entry.amount(model.moment())) else {
                return;
            };
            self.pools_seen += 1;
            let pool = self.pools_seen;
            for (prize, chance) in draw.prizes {
                if let Prize::Card(printing) = prize {
                    let rarity = model.catalogue.printing(printing).rarity;
                    self.split(
                        printing,
                        Feature::InPool { pool, rarity, chance: chance.to_bits() },
                    );
                }
            }
        });
    }
}
