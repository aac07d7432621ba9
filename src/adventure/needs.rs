//! The items that dialogs need, and whether a player can ever get them.
//!
//! A node that needs an item locks every source in it and behind it. Starting from what a new game
//! gives and the sources with no lock, each item that is won takes its locks off, which may open
//! more sources. What is still needed at the end is out of reach: nothing gives it, or only a place
//! behind a lock that stays shut.

use std::ops::Range;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic, Location};
use crate::resolve::RewardSource;
use crate::resolve::entry::visit_loose;
use crate::resolve::places::Presence;
use crate::text::fold;

/// Forge's engine hands these out itself, as the prizes of its events.
const GIVEN_BY_FORGE: [&str; 3] =
    ["Challenge Coin", "Silver Challenge Coin", "Bronze Challenge Coin"];

#[derive(Clone, Default)]
pub(super) struct ItemNeeds {
    pub(super) needs: Vec<Need>,
    /// The `startItems` of all difficulties.
    pub(super) start_items: Vec<String>,
}

/// One condition that asks for an item.
#[derive(Clone)]
pub(super) struct Need {
    pub(super) item: String,
    pub(super) location: Location,
    /// The positions, among the plane's sources, of those that it locks.
    pub(super) locks: Range<usize>,
}

impl ItemNeeds {
    /// A warning for each need that cannot be met from `sources`.
    pub(super) fn unobtainable(&self, sources: &[RewardSource]) -> Vec<Diagnostic> {
        if self.needs.is_empty() {
            return Vec::new();
        }
        let gifts: Vec<_> = sources.iter().map(items_given).collect();
        let obtainable = self.obtainable(&gifts);
        let given_somewhere: FxHashSet<_> = gifts.iter().flatten().collect();
        let mut findings = Vec::new();
        for Need { item, location, .. } in &self.needs {
            let folded = fold(item);
            if obtainable.contains(&folded) {
                continue;
            }
            let message = if given_somewhere.contains(&folded) {
                format!("this needs `{item}`, which is given only behind a need that cannot be met")
            } else {
                format!("this needs `{item}`, which nothing in the plane grants or sells")
            };
            findings.push(Diagnostic::warning(Code::Unobtainable, message).at(location.clone()));
        }
        findings
    }

    /// The folded names of the items within reach. `gifts` has those of each source.
    fn obtainable(&self, gifts: &[Vec<String>]) -> FxHashSet<String> {
        let mut lock_counts = vec![0_usize; gifts.len()];
        let mut locks_by_item = FxHashMap::<_, Vec<_>>::default();
        for need in &self.needs {
            for source in need.locks.clone() {
                lock_counts[source] += 1;
            }
            locks_by_item.entry(fold(&need.item)).or_default().push(need.locks.clone());
        }

        let at_the_start = self.start_items.iter().map(String::as_str).chain(GIVEN_BY_FORGE);
        let mut just_won: Vec<_> = at_the_start.map(fold).collect();
        for (items, _) in gifts.iter().zip(&lock_counts).filter(|&(_, &count)| count == 0) {
            just_won.extend_from_slice(items);
        }
        let mut obtainable = FxHashSet::default();
        while let Some(item) = just_won.pop() {
            for source in locks_by_item.remove(&item).unwrap_or_default().into_iter().flatten() {
                lock_counts[source] -= 1;
                if lock_counts[source] == 0 {
                    just_won.extend_from_slice(&gifts[source]);
                }
            }
            obtainable.insert(item);
        }
        obtainable
    }
}

/// The folded names of the items that a source can give in some circumstances.
fn items_given(source: &RewardSource) -> Vec<String> {
    let mut names = Vec::new();
    if source.presence == Presence::Never {
        return names;
    }
    let table = source.table();
    visit_loose(&table.entries, |entry| {
        let terms = entry.widest_terms();
        if (terms.chance.as_f64() > 0.0 || terms.pity.is_some()) && terms.amount.most > 0 {
            let catalogue = table.resolver.catalogue();
            names.extend(entry.payout.item_names().map(|name| fold(catalogue.label(name))));
        }
    });
    names
}
