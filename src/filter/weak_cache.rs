//! A cache that keeps nothing alive, so that memory follows the tables that are in use.

use std::borrow::Borrow;
use std::hash::Hash;
use std::sync::{Arc, Weak};

use rustc_hash::FxHashMap;

/// Finds a value for as long as something else holds it.
pub(crate) struct WeakCache<K, V> {
    values: FxHashMap<K, Weak<V>>,
    /// The size at which the keys of dropped values are next cleared out.
    sweep_at: usize,
}

impl<K, V> Default for WeakCache<K, V> {
    fn default() -> Self {
        Self { values: FxHashMap::default(), sweep_at: 0 }
    }
}

impl<K: Hash + Eq, V> WeakCache<K, V> {
    pub(crate) fn get<Q: Hash + Eq + ?Sized>(&self, key: &Q) -> Option<Arc<V>>
    where
        K: Borrow<Q>,
    {
        self.values.get(key)?.upgrade()
    }

    /// The value under `key`, which is made if nothing holds one.
    pub(crate) fn get_or_insert_with(&mut self, key: K, make: impl FnOnce() -> V) -> Arc<V> {
        self.get(&key).unwrap_or_else(|| self.insert(key, make()))
    }

    pub(crate) fn insert(&mut self, key: K, value: V) -> Arc<V> {
        // Sweeping only once the size has doubled keeps the cost of each insertion constant.
        if self.values.len() >= self.sweep_at {
            self.values.retain(|_, value| value.strong_count() > 0);
            self.values.shrink_to(2 * self.values.len());
            self.sweep_at = 2 * self.values.len() + 16;
        }
        let value = Arc::new(value);
        self.values.insert(key, Arc::downgrade(&value));
        value
    }
}
