//! For each trait that a filter can ask for, the cards that have it.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::Catalogue;
use super::pattern::Trigrams;
use super::postings::Postings;
use crate::text::fold;

/// A kind of word that cards have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facet {
    CardType,
    SuperType,
    SubType,
    Keyword,
    DeckHint,
}

impl Facet {
    pub(super) const COUNT: usize = 5;

    /// The form in which the facet's words are compared.
    pub(super) fn key(self, word: &str) -> String {
        let mut key = fold(word);
        if !matches!(self, Self::Keyword | Self::DeckHint) {
            key.retain(|c| !c.is_whitespace());
        }
        if self == Self::CardType && key == "tribal" { "kindred".to_owned() } else { key }
    }
}

pub(crate) struct Word {
    /// As cards write it.
    pub(super) spelling: Box<str>,
    pub(super) cards: Arc<Postings>,
}

pub(crate) struct Index {
    pub(crate) catalogue: Arc<Catalogue>,
    /// Each card's rules text, with `\n` for line breaks and none at the end.
    pub(crate) texts: Vec<Box<str>>,
    pub(super) trigrams: Trigrams,
    pub(super) words: [FxHashMap<String, Word>; Facet::COUNT],
    /// By `Colors::index`.
    pub(super) by_colors: Vec<Postings>,
    pub(super) by_set: Vec<Arc<Postings>>,
    pub(super) by_mana_value: FxHashMap<u32, Arc<Postings>>,
    pub(super) by_sub_type_count: FxHashMap<u32, Arc<Postings>>,
    pub(super) ante: Vec<u32>,
    pub(super) commander_only: Vec<u32>,
    pub(super) rebalanced: Vec<u32>,
}

impl Index {
    pub(crate) fn card_count(&self) -> usize {
        self.texts.len()
    }

    pub(crate) fn word(&self, facet: Facet, word: &str) -> Option<&Word> {
        self.words[facet as usize].get(&facet.key(word))
    }

    /// The cards that were printed in `set`.
    pub(crate) fn cards_of_set(&self, set: u32) -> FixedBitSet {
        let mut cards = self.no_cards();
        self.by_set[set as usize].add_to(&mut cards);
        cards
    }

    pub(super) fn no_cards(&self) -> FixedBitSet {
        FixedBitSet::with_capacity(self.card_count())
    }
}
