//! For each trait that a filter can ask for, the cards that have it.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::pattern::Trigrams;
use super::postings::Postings;
use super::{Catalogue, ColorTest, Condition, Stat};
use crate::cards::Colors;
use crate::diagnostic::{Code, Diagnostic};
use crate::text::fold;

/// A kind of word that cards have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Facet {
    CardType,
    SuperType,
    SubType,
    /// A whole line, such as `Flying` or `Cycling:2`.
    KeywordLine,
    /// What stands before the first colon of a keyword line that has one.
    KeywordName,
    DeckHint,
    Tag,
}

impl Facet {
    pub(super) const ALL: [Self; 7] = [
        Self::CardType,
        Self::SuperType,
        Self::SubType,
        Self::KeywordLine,
        Self::KeywordName,
        Self::DeckHint,
        Self::Tag,
    ];
    pub(super) const COUNT: usize = Self::ALL.len();

    /// The filter that asks for the facet's words.
    pub(super) fn condition(self) -> Condition {
        match self {
            Self::CardType => Condition::CardTypes,
            Self::SuperType => Condition::SuperTypes,
            Self::SubType => Condition::SubTypes,
            Self::KeywordLine | Self::KeywordName => Condition::KeyWords,
            Self::DeckHint => Condition::DeckNeeds,
            Self::Tag => Condition::Tags,
        }
    }

    /// Where to look for a word of `subTypes`, since Forge's wiki lists one card type among them.
    pub(crate) fn of_sub_type(word: &str) -> Self {
        if Self::CardType.key(word) == "kindred" { Self::CardType } else { Self::SubType }
    }

    /// The form in which the facet's words are compared.
    pub(super) fn key(self, word: &str) -> String {
        let mut key = fold(word);
        if matches!(self, Self::CardType | Self::SuperType | Self::SubType) {
            key.retain(|c| !c.is_whitespace());
        }
        if self == Self::CardType && key == "tribal" { "kindred".to_owned() } else { key }
    }
}

pub(crate) struct Word {
    /// As cards write it.
    pub(crate) spelling: Box<str>,
    pub(super) cards: Arc<Postings>,
}

/// What one name means among the cards of an index.
#[derive(Clone, Default)]
pub(crate) struct StatAndTag {
    pub(crate) stat: Option<Arc<Stat>>,
    pub(crate) tag: Option<Arc<Postings>>,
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
    /// The cards that a rule of the legality may keep out, each with that rule.
    pub(super) flagged: Vec<(u32, Condition)>,
    /// By their folded names.
    pub(super) stats: FxHashMap<String, Arc<Stat>>,
    /// The devoid cards, each with the colours of its cost.
    pub(crate) devoid: Vec<(u32, Colors)>,
}

impl Index {
    pub(crate) fn card_count(&self) -> usize {
        self.texts.len()
    }

    pub(crate) fn word(&self, facet: Facet, word: &str) -> Option<&Word> {
        self.words[facet as usize].get(&facet.key(word))
    }

    pub(crate) fn stat(&self, name: &str) -> Result<&Arc<Stat>, Diagnostic> {
        self.stats.get(&fold(name)).ok_or_else(|| {
            let message = format!("no {} has the stat `{name}`", self.catalogue.noun);
            Diagnostic::warning(Code::UnknownWord, message).suggest(name, self.stat_names())
        })
    }

    /// Returns the stat and the tag of this name, as far as any card has them.
    pub(crate) fn stat_and_tag(&self, name: &str) -> StatAndTag {
        StatAndTag {
            stat: self.stats.get(&fold(name)).cloned(),
            tag: self.word(Facet::Tag, name).map(|tag| Arc::clone(&tag.cards)),
        }
    }

    pub(crate) fn stat_names(&self) -> impl Iterator<Item = &str> {
        self.stats.values().map(|stat| &*stat.spelling)
    }

    pub(crate) fn spellings(&self, facet: Facet) -> impl Iterator<Item = &str> {
        self.words[facet as usize].values().map(|word| &*word.spelling)
    }

    /// For a `need` written `Kind$text`, the deck hints of that kind which contain the text.
    pub(crate) fn deck_hints_like(&self, need: &str) -> Vec<&Word> {
        let need = fold(need);
        let Some((wanted_kind, text)) = need.split_once('$') else { return Vec::new() };
        let mut hints = Vec::new();
        for (key, hint) in &self.words[Facet::DeckHint as usize] {
            if let Some((kind, value)) = key.split_once('$')
                && kind.trim() == wanted_kind.trim()
                && value.contains(text.trim())
            {
                hints.push(hint);
            }
        }
        hints
    }

    pub(super) fn cards_of_colors(&self, test: ColorTest) -> FixedBitSet {
        let mut cards = self.no_cards();
        for colors in Colors::combinations().filter(|&colors| test.passes(colors)) {
            self.by_colors[colors.index()].add_to(&mut cards);
        }
        cards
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
