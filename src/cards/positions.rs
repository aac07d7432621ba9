use std::hash::{BuildHasher, Hash};

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

/// A map from keys to positions in a list, which stores no keys: `key_at` reads them from the list.
#[derive(Clone, Default)]
pub(crate) struct Positions(HashTable<u32>);

impl Positions {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self(HashTable::with_capacity(capacity))
    }

    pub(crate) fn get<K: Hash + Eq>(&self, key: &K, key_at: impl Fn(usize) -> K) -> Option<usize> {
        let found = self.0.find(FxBuildHasher.hash_one(key), |&at| key_at(at as usize) == *key);
        found.map(|&at| at as usize)
    }

    /// The position that `key` already has, or else `position`, which it has from now on.
    pub(crate) fn get_or_insert<K: Hash + Eq>(
        &mut self,
        key: &K,
        position: usize,
        key_at: impl Fn(usize) -> K,
    ) -> usize {
        let entry = self.0.entry(
            FxBuildHasher.hash_one(key),
            |&at| key_at(at as usize) == *key,
            |&at| FxBuildHasher.hash_one(key_at(at as usize)),
        );
        *entry.or_insert(position as u32).get() as usize
    }
}
