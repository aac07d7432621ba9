//! What a resolver has worked out so far, for all its tables to share.
//!
//! What entries can ask for without end (filters, patterns and pools) is held weakly, and goes with
//! the last table that uses it. Decks, boosters and shared tables are as many as the resolver was
//! given, and stay.

use std::hash::BuildHasher;
use std::sync::Arc;

use rustc_hash::{FxBuildHasher, FxHashMap};

use super::needs_player::Claims;
use super::{boosters, decks, nested};
use crate::cards::Deck;
use crate::filter::{Catalogue, Label, Noun, PatternCache, Query, Scope, TierSet, WeakCache};
use crate::resolve::enemy_deck::DeckFilter;
use crate::resolve::entry::EntryId;
use crate::resolve::pool::{Pool, Rules, Slot, Source};
use crate::spec::{CardFilter, DeckRef, Type};

/// A query's address. It stands for the query in the key of a value that holds that query, so it
/// cannot be reused while the value can be found.
pub(super) type QueryId = usize;

pub(super) fn id(query: &Arc<Query>) -> QueryId {
    Arc::as_ptr(query).addr()
}

/// All that a source's pools depend on.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct SourceKey {
    kind: Type,
    queries: Vec<QueryId>,
    tiers: Option<TierSet>,
    weight_by: Option<Box<str>>,
}

impl SourceKey {
    pub(super) fn new(
        kind: Type,
        queries: &[Arc<Query>],
        rules: &Rules,
        catalogue: &Catalogue,
    ) -> Self {
        Self {
            kind,
            queries: queries.iter().map(id).collect(),
            tiers: rules.tiers_with_weight(catalogue),
            weight_by: rules.weight_by.as_ref().map(|stat| stat.spelling.clone()),
        }
    }
}

#[derive(Default)]
pub(crate) struct Caches {
    pub(super) next_entry_id: EntryId,
    pub(in crate::resolve) claims: Claims,
    patterns: PatternCache,
    /// Queries by their filter, what it is put to, and the edition of the deck that it names.
    queries: WeakCache<Box<(CardFilter, Noun, Option<decks::Edition>)>, Query>,
    pub(super) sources: WeakCache<SourceKey, Source>,
    pub(super) deck_filters: WeakCache<QueryId, DeckFilter>,
    /// Pools by the hash of their slots, since filters that differ often come to the same cards.
    pools: WeakCache<u64, Pool>,
    pub(super) decks: decks::Cache,
    pub(super) boosters: boosters::Cache,
    /// With no catalogue to give an item's proper name, the first spelling that is compiled stands for it.
    /// The keys are the folded names.
    pub(super) item_names: FxHashMap<String, Label>,
    /// Shared tables by their folded names.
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

    /// Returns caches that know nothing but the decks which these were given.
    pub(crate) fn with_only_decks(&self) -> Self {
        Self { decks: self.decks.as_given(), ..Self::default() }
    }

    /// The query of a filter that has no blanks.
    pub(crate) fn query(&mut self, filter: &CardFilter, scope: Scope<'_>) -> Arc<Query> {
        let path = filter.source_deck.clone().map(DeckRef::Path);
        let deck = path.and_then(|path| self.decks.find(&path, scope));
        let key = (filter.clone(), scope.catalogue().noun, deck.as_ref().map(|deck| deck.edition));
        if let Some(known) = self.queries.get(&key) {
            return known;
        }
        let copies = deck.map(|deck| Arc::clone(&deck.sorted_copies));
        // The matches of patterns are kept by their text, and are those of the cards.
        let mut of_items = PatternCache::default();
        let patterns = match scope.catalogue().noun {
            Noun::Card => &mut self.patterns,
            Noun::Item => &mut of_items,
        };
        let query = Query::new(filter, copies, scope, patterns);
        self.queries.insert(Box::new(key), query)
    }

    /// The pool that `build` makes of `slots`, which it shares with an earlier pool if it can.
    pub(super) fn pool(
        &mut self,
        slots: Vec<Slot>,
        build: impl FnOnce(Arc<[Slot]>) -> Pool,
    ) -> Arc<Pool> {
        let hash = FxBuildHasher.hash_one(&slots);
        match self.pools.get(&hash) {
            Some(known) if *known.slots == *slots => Arc::new(build(Arc::clone(&known.slots))),
            _ => self.pools.insert(hash, build(slots.into())),
        }
    }
}
