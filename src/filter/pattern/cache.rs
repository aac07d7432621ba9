//! Running each pattern over the cards once, however many entries have it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::engine::search;
use crate::diagnostic::Diagnostic;
use crate::filter::postings::Postings;
use crate::filter::{Index, WeakCache};

/// Patterns kept although no table uses them, since a deck's template tries several filters with
/// one pattern before it keeps any.
const RECENT: usize = 16;

/// The cards that a pattern matches, and the findings about it.
pub(crate) struct Matches {
    pub(in crate::filter) cards: Arc<Postings>,
    pub(in crate::filter) findings: Vec<Diagnostic>,
}

#[derive(Default)]
pub(crate) struct PatternCache {
    by_pattern: WeakCache<String, Matches>,
    recent: VecDeque<Arc<Matches>>,
}

impl PatternCache {
    /// A pattern that cannot be run matches no card, and has the error among its findings.
    pub(in crate::filter) fn matches(&mut self, source: &str, index: &Index) -> Arc<Matches> {
        if let Some(known) = self.by_pattern.get(source) {
            return known;
        }
        let (cards, findings) = search(source, &index.texts, &index.trigrams)
            .unwrap_or_else(|error| (Vec::new(), vec![error]));
        let cards = Arc::new(Postings::new(cards, index.card_count()));
        let matches = self.by_pattern.insert(source.to_owned(), Matches { cards, findings });
        self.recent.truncate(RECENT - 1);
        self.recent.push_front(Arc::clone(&matches));
        matches
    }
}
