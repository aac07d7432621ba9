use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::spec::Pity;
use crate::version::Version;

/// A player's runs of misses, by the `key` of each `pity`. Lend them to rolls with
/// [`Context::pity`](crate::Context::pity), and save them with serde.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct PityCounters {
    version: Version<1>,
    misses: BTreeMap<String, u32>,
}

impl PityCounters {
    /// No misses so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// How many rolls in a row have missed under `key`.
    pub fn misses(&self, key: &str) -> u32 {
        self.misses.get(key).copied().unwrap_or(0)
    }

    /// Sets the run of misses under `key`.
    pub fn set_misses(&mut self, key: &str, misses: u32) {
        match self.misses.get_mut(key) {
            Some(counter) => *counter = misses,
            None => drop(self.misses.insert(key.to_owned(), misses)),
        }
    }

    /// Counts a roll whose probability `passed` or did not, and says whether it pays.
    pub(super) fn record(&mut self, pity: &Pity, passed: bool) -> bool {
        let run = self.misses(&pity.key).saturating_add(1);
        let pays = passed || run >= pity.after;
        self.set_misses(&pity.key, if pays { 0 } else { run });
        pays
    }
}
