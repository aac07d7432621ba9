//! What a resolver has worked out so far, for all its tables to share.
//!
//! What entries can ask for without end (filters, patterns and pools) is held weakly, and goes with
//! the last table that uses it. Decks, boosters and shared tables are as many as the resolver was
//! given, and stay.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{boosters, decks, nested};
use crate::cards::Deck;
use crate::filter::{PatternCache, PrintingIx, Query, Scope, WeakCache};
use crate::resolve::entry::{CardSource, DeckFilter, Pool, RarityWeights};
use crate::spec::{CardFilter, DeckRef, Type};

/// A query's address. It stands for the query in the key of a value that holds that query, so it
/// cannot be reused while the value can be found.
pub(super) type QueryId = usize;

pub(super) fn id(query: &Arc<Query>) -> QueryId {
    Arc::as_ptr(query).addr()
}

#[derive(Default)]
pub(crate) struct Caches {
    patterns: PatternCache,
    /// By the filter, and the edition of the deck that it names.
    queries: WeakCache<Box<(CardFilter, Option<decks::Edition>)>, Query>,
    pub(super) sources: WeakCache<(Type, Vec<QueryId>, Option<RarityWeights>), CardSource>,
    pub(super) deck_filters: WeakCache<QueryId, DeckFilter>,
    /// By the hash of their slots, since filters that differ often come to the same cards.
    pools: WeakCache<u64, Pool>,
    pub(super) decks: decks::Cache,
    pub(super) boosters: boosters::Cache,
    /// By folded name.
    pub(super) tables: FxHashMap<String, Arc<nested::SharedTable>>,
}

impl Caches {
    /// Tables that are compiled from now on get this deck, whatever an earlier one got.
    pub(crate) fn add_deck(&mut self, name: &DeckRef, deck: Deck) {
        let outdates_tables = self.decks.add(name, deck);
        if outdates_tables {
            self.tables.clear();
        }
    }

    /// The query of a filter that has no blanks.
    pub(crate) fn query(&mut self, filter: &CardFilter, scope: Scope<'_>) -> Arc<Query> {
        let path = filter.source_deck.clone().map(DeckRef::Path);
        let deck = path.and_then(|path| self.decks.find(&path, scope));
        let key = (filter.clone(), deck.as_ref().map(|deck| deck.edition));
        if let Some(known) = self.queries.get(&key) {
            return known;
        }
        let copies = deck.map(|deck| Arc::clone(&deck.sorted_copies));
        let query = Query::new(filter, copies, scope.index, &mut self.patterns);
        self.queries.insert(Box::new(key), query)
    }

    /// The pool that `build` makes of `slots`, which it shares with an earlier pool if it can.
    pub(super) fn pool(
        &mut self,
        slots: Vec<PrintingIx>,
        build: impl FnOnce(Arc<[PrintingIx]>) -> Pool,
    ) -> Arc<Pool> {
        let hash = FxBuildHasher.hash_one(&slots);
        match self.pools.get(&hash) {
            Some(known) if *known.slots == *slots => Arc::new(build(Arc::clone(&known.slots))),
            _ => self.pools.insert(hash, build(slots.into())),
        }
    }
}
