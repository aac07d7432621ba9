//! Lists without repeats, which keep the page small.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// A list that holds each value once, for others to refer to by position.
pub struct Shared<T>(FxHashMap<T, usize>);

impl<T: Hash + Eq> Shared<T> {
    pub fn new() -> Self {
        Self(FxHashMap::default())
    }

    /// The position of `value`, which is added if it is new.
    pub fn add(&mut self, value: T) -> usize {
        let next = self.0.len();
        *self.0.entry(value).or_insert(next)
    }

    pub fn into_vec(self) -> Vec<T> {
        let mut placed: Vec<_> = self.0.into_iter().collect();
        placed.sort_unstable_by_key(|&(_, position)| position);
        placed.into_iter().map(|(value, _)| value).collect()
    }
}
