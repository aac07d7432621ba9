use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::text::{folded_hash, same_name};

/// A map in the order of its names, which also finds a name in another case or with other accents
/// without a pass over the rest.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ByName<T> {
    values: BTreeMap<String, T>,
    /// The keys of `values` by their [`folded_hash`], in order. No list is empty.
    spellings: FxHashMap<u64, Vec<String>>,
}

impl<T: Default> ByName<T> {
    /// The names here that fold as `name` does.
    pub(super) fn spellings(&self, name: &str) -> impl Iterator<Item = &str> {
        let same_hash = self.spellings.get(&folded_hash(name)).map_or(&[][..], Vec::as_slice);
        same_hash.iter().map(String::as_str).filter(move |known| same_name(known, name))
    }

    /// The value under exactly this spelling.
    pub(super) fn get(&self, spelling: &str) -> Option<&T> {
        self.values.get(spelling)
    }

    /// The value under exactly this spelling, which starts as the default.
    pub(super) fn get_or_insert(&mut self, spelling: &str) -> &mut T {
        let same_hash = self.spellings.entry(folded_hash(spelling)).or_default();
        if let Err(position) = same_hash.binary_search_by(|known| known.as_str().cmp(spelling)) {
            same_hash.insert(position, spelling.to_owned());
        }
        self.values.entry(spelling.to_owned()).or_default()
    }

    pub(super) fn remove(&mut self, spelling: &str) {
        self.values.remove(spelling);
        let hash = folded_hash(spelling);
        let same_hash = self.spellings.entry(hash).or_default();
        same_hash.retain(|known| known != spelling);
        if same_hash.is_empty() {
            self.spellings.remove(&hash);
        }
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = (&str, &T)> {
        self.values.iter().map(|(name, value)| (name.as_str(), value))
    }
}
