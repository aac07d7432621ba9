//! Turning a filter's words into a query, and saying which of them lead nowhere.

use std::sync::Arc;

use fixedbitset::FixedBitSet;
use rustc_hash::FxHashMap;

use super::catalogue::Request;
use super::pattern::Pattern;
use super::postings::Postings;
use super::query::{Candidates, Test};
use super::{Condition, Facet, Index, PrintingIx, Query};
use crate::cards::{Colors, Rarity};
use crate::diagnostic::{Code, Diagnostic};
use crate::spec::{CardFilter, ColorType};
use crate::text::fold;

/// A finding about a field. It has no place yet, since entries with equal filters share it.
#[derive(Clone)]
pub(crate) struct Remark {
    pub(crate) key: &'static str,
    /// The element of the field's list that is meant.
    pub(crate) word: Option<String>,
    pub(crate) finding: Diagnostic,
}

/// The cards that each pattern matches, and the findings about it.
#[derive(Default)]
pub(crate) struct PatternCache(FxHashMap<String, (Arc<Postings>, Vec<Diagnostic>)>);

pub(crate) struct Lowering<'a> {
    index: &'a Index,
    patterns: &'a mut PatternCache,
    tests: Vec<Test>,
    remarks: Vec<Remark>,
}

impl<'a> Lowering<'a> {
    pub(crate) fn new(index: &'a Index, patterns: &'a mut PatternCache) -> Self {
        Self { index, patterns, tests: Vec::new(), remarks: Vec::new() }
    }

    /// The filter has no blanks. `deck` holds the sorted copies of its `source_deck`, if found.
    pub(crate) fn lower(
        mut self,
        filter: &CardFilter,
        deck: Option<Arc<[PrintingIx]>>,
    ) -> (Query, Vec<Remark>) {
        let candidates = self.candidates(filter, deck);
        self.words(Condition::CardTypes, Facet::CardType, &filter.card_types);
        self.words(Condition::SuperTypes, Facet::SuperType, &filter.super_types);
        self.words(Condition::KeyWords, Facet::Keyword, &filter.key_words);
        self.sub_types(filter);
        self.mana_costs(&filter.mana_costs);
        self.deck_needs(&filter.deck_needs);
        filter.card_text.iter().for_each(|text| self.card_text(text));
        self.check_colors(filter);
        let is_listed = |rarity| filter.rarity.contains(&Rarity::ALL[rarity]);
        let query = Query {
            candidates,
            colors: filter.colors,
            exact_colors: filter.match_all_colors == Some(true),
            color_type: filter.color_type.unwrap_or(ColorType::Any),
            editions: self.editions(&filter.editions),
            min_date: filter.min_date,
            rarities: (!filter.rarity.is_empty()).then(|| std::array::from_fn(is_listed)),
            tests: self.tests,
        };
        (query, self.remarks)
    }

    fn candidates(&mut self, filter: &CardFilter, deck: Option<Arc<[PrintingIx]>>) -> Candidates {
        let Some(text) = filter.card_name.as_deref() else {
            if deck.is_none() && filter.source_deck.is_some() {
                self.test(Condition::SourceDeck, Vec::new());
            }
            return deck.map_or(Candidates::Legal, Candidates::Deck);
        };
        if filter.source_deck.is_some() {
            self.unused("sourceDeck", "beside `cardName`");
        }
        let (catalogue, request) = (&*self.index.catalogue, Request::parse(text));
        if let Some(card) = catalogue.find_card(request.name) {
            let set = request.set.and_then(|code| {
                let set = catalogue.set_of_card(card, code);
                set.map_err(|finding| self.remark("cardName", None, finding)).ok()
            });
            return Candidates::Named { card, set };
        }
        let part = fold(text);
        let holds_part = |&card: &u32| fold(&catalogue.cards[card as usize].name).contains(&part);
        let cards: Vec<u32> = match filter.has_conditions() {
            true => (0..self.index.card_count() as u32).filter(holds_part).collect(),
            false => Vec::new(),
        };
        let finding = match cards.is_empty() {
            true => catalogue.unknown_card(request.name),
            false => {
                differs(format!("Forge pays nothing, since no card is named exactly `{text}`"))
            }
        };
        self.remark("cardName", None, finding);
        self.test(
            Condition::CardName,
            vec![Arc::new(Postings::new(cards, self.index.card_count()))],
        );
        Candidates::Legal
    }

    fn words(&mut self, condition: Condition, facet: Facet, words: &[String]) {
        if !words.is_empty() {
            let any_of =
                words.iter().filter_map(|word| self.word(condition, facet, word)).collect();
            self.test(condition, any_of);
        }
    }

    fn word(&mut self, condition: Condition, facet: Facet, word: &str) -> Option<Arc<Postings>> {
        let (index, key) = (self.index, condition.as_str());
        let is_card_type = facet == Facet::SubType && is_kindred(word);
        let Some(found) = index.word(if is_card_type { Facet::CardType } else { facet }, word)
        else {
            self.remark(key, Some(word), self.unknown_word(key, facet, word));
            return None;
        };
        if is_card_type || *found.spelling != *word {
            let place = if is_card_type { " under `cardTypes`" } else { "" };
            let finding = differs(format!("Forge matches no card for `{word}` in `{key}`"));
            self.remark(
                key,
                Some(word),
                finding.with_help(format!("write `{}`{place}", found.spelling)),
            );
        }
        Some(Arc::clone(&found.cards))
    }

    fn unknown_word(&self, key: &str, facet: Facet, word: &str) -> Diagnostic {
        let finding =
            Diagnostic::warning(Code::UnknownWord, format!("no card has `{word}` in its `{key}`"));
        let facets = [
            (Facet::CardType, "cardTypes"),
            (Facet::SuperType, "superTypes"),
            (Facet::SubType, "subTypes"),
            (Facet::Keyword, "keyWords"),
        ];
        match facets.iter().find(|&&(other, _)| self.index.word(other, word).is_some()) {
            Some((_, other_key)) => finding.with_help(format!("it belongs under `{other_key}`")),
            None => finding
                .suggest(word, self.index.words[facet as usize].values().map(|w| &*w.spelling)),
        }
    }

    fn sub_types(&mut self, filter: &CardFilter) {
        if filter.match_all_sub_types != Some(true) {
            return self.words(Condition::SubTypes, Facet::SubType, &filter.sub_types);
        }
        if filter.sub_types.is_empty() {
            return self.unused("matchAllSubTypes", "without `subTypes`");
        }
        let mut distinct = Vec::new();
        for word in &filter.sub_types {
            self.words(Condition::SubTypes, Facet::SubType, std::slice::from_ref(word));
            distinct.extend((!is_kindred(word)).then(|| Facet::SubType.key(word)));
        }
        distinct.sort();
        distinct.dedup();
        let of_that_count = self.index.by_sub_type_count.get(&(distinct.len() as u32));
        self.test(Condition::SubTypes, of_that_count.into_iter().cloned().collect());
    }

    fn mana_costs(&mut self, values: &[u32]) {
        if !values.is_empty() {
            let any_of = values.iter().filter_map(|value| self.index.by_mana_value.get(value));
            self.test(Condition::ManaCosts, any_of.cloned().collect());
        }
    }

    fn deck_needs(&mut self, needs: &[String]) {
        let (hints, mut any_of) = (&self.index.words[Facet::DeckHint as usize], Vec::new());
        for need in needs {
            let wanted = need.split_once('$').map(|(kind, text)| (fold(kind), fold(text)));
            let is_wanted = |hint: &str| match (hint.split_once('$'), &wanted) {
                (Some((kind, value)), Some(wanted)) => {
                    kind.trim() == wanted.0 && value.contains(&wanted.1)
                }
                _ => false,
            };
            let found_before = any_of.len();
            let matching = hints.iter().filter(|(hint, _)| is_wanted(hint));
            any_of.extend(matching.map(|(_, hint)| Arc::clone(&hint.cards)));
            if any_of.len() == found_before {
                let message = format!("no card has a deck hint like `{need}`");
                let finding = Diagnostic::warning(Code::UnknownWord, message)
                    .with_help("the form is `Kind$text`, such as `Ability$Graveyard`")
                    .suggest(need, hints.values().map(|hint| &*hint.spelling));
                self.remark("deckNeeds", Some(need), finding);
            }
        }
        if !needs.is_empty() {
            self.test(Condition::DeckNeeds, any_of);
        }
    }

    fn card_text(&mut self, source: &str) {
        let Index { texts, trigrams, .. } = self.index;
        let (cards, findings) = self.patterns.0.entry(source.to_owned()).or_insert_with(|| {
            let matched = Pattern::new(source).and_then(|pattern| {
                let cards = pattern.matching(texts, trigrams)?;
                let findings = pattern.into_warnings(texts, &cards);
                Ok((cards, findings))
            });
            let (cards, findings) = matched.unwrap_or_else(|error| (Vec::new(), vec![error]));
            (Arc::new(Postings::new(cards, texts.len())), findings)
        });
        let (cards, findings) = (Arc::clone(cards), findings.clone());
        findings.into_iter().for_each(|finding| self.remark("cardText", None, finding));
        self.test(Condition::CardText, vec![cards]);
    }

    fn editions(&mut self, codes: &[String]) -> Option<FixedBitSet> {
        codes.first()?;
        let catalogue = &*self.index.catalogue;
        let mut sets = FixedBitSet::with_capacity(catalogue.sets.len());
        for code in codes {
            let Some(set) = catalogue.find_set(code) else {
                self.remark("editions", Some(code), catalogue.unknown_set(code));
                continue;
            };
            sets.insert(set as usize);
            let proper = &catalogue.sets[set as usize].code;
            if proper != code {
                let finding = differs(format!("Forge matches no card for the set `{code}`"));
                self.remark("editions", Some(code), finding.with_help(format!("write `{proper}`")));
            }
        }
        let printed_in = sets.ones().map(|set| Arc::clone(&self.index.by_set[set])).collect();
        self.test(Condition::Editions, printed_in);
        Some(sets)
    }

    fn check_colors(&mut self, filter: &CardFilter) {
        let colors = filter.colors;
        let has_some = colors.player || ![Colors::COLORLESS, Colors::ALL].contains(&colors.listed);
        match filter.match_all_colors {
            Some(true) if !colors.is_set() => self.unused("matchAllColors", "without `colors`"),
            Some(false) | None if colors.colorless && has_some => {
                let finding = differs("Forge ignores `colorless` beside a colour".to_owned());
                self.remark("colors", None, finding.with_help("use a `Union` of the two"));
            }
            _ => {}
        }
    }

    fn test(&mut self, condition: Condition, any_of: Vec<Arc<Postings>>) {
        self.tests.push(Test { condition, any_of });
    }

    fn unused(&mut self, key: &'static str, circumstance: &str) {
        let message = format!("`{key}` does nothing {circumstance}");
        self.remark(key, None, Diagnostic::warning(Code::UnusedField, message));
    }

    fn remark(&mut self, key: &'static str, word: Option<&str>, finding: Diagnostic) {
        self.remarks.push(Remark { key, word: word.map(str::to_owned), finding });
    }
}

/// Forge's wiki lists this card type among subtypes.
fn is_kindred(word: &str) -> bool {
    Facet::CardType.key(word) == "kindred"
}

fn differs(message: String) -> Diagnostic {
    Diagnostic::warning(Code::ForgeDiffers, message)
}
