//! A query in the making, and what lowering each of its filters can draw on.

use std::ops::Range;
use std::sync::Arc;

use super::pattern::PatternCache;
use super::query::Test;
use super::{Condition, Facet, Index, PrintingIx, Query, Scope};
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::{Compiled, Declared, Fault, Formula, TableBudget};
use crate::spec::CardFilter;

/// A finding about a field. It has no place yet, since entries with equal filters share it.
#[derive(Clone)]
pub(crate) struct Remark {
    pub(crate) key: &'static str,
    /// The element of the field's list that is meant.
    pub(crate) word: Option<String>,
    /// The bytes that are meant, if the word is a formula.
    pub(crate) span: Option<Range<usize>>,
    pub(crate) finding: Diagnostic,
}

/// A query in the making.
pub(crate) struct Lowering<'a> {
    pub(super) index: &'a Index,
    pub(super) variables: &'a Declared,
    pub(super) patterns: &'a mut PatternCache,
    /// The sorted copies of the filter's `sourceDeck`, if it was found.
    pub(super) deck: Option<Arc<[PrintingIx]>>,
    /// The condition that is being lowered.
    condition: Condition,
    pub(super) query: Query,
}

impl Query {
    /// The filter has no blanks. `deck` holds the sorted copies of its `source_deck`, if found.
    pub(crate) fn new(
        filter: &CardFilter,
        deck: Option<Arc<[PrintingIx]>>,
        scope: Scope<'_>,
        patterns: &mut PatternCache,
    ) -> Self {
        Lowering::new(scope.index, scope.variables, patterns, deck).lower(filter)
    }
}

impl<'a> Lowering<'a> {
    pub(super) fn new(
        index: &'a Index,
        variables: &'a Declared,
        patterns: &'a mut PatternCache,
        deck: Option<Arc<[PrintingIx]>>,
    ) -> Self {
        let condition = Condition::CardName;
        Self { index, variables, patterns, deck, condition, query: Query::default() }
    }

    pub(super) fn lower(mut self, filter: &CardFilter) -> Query {
        // `cardName` comes last, since what it means depends on whether there are other tests.
        let (name, others): (Vec<_>, Vec<_>) =
            Condition::filters().partition(|&(condition, _)| condition == Condition::CardName);
        for (condition, lower) in others.into_iter().chain(name) {
            self.condition = condition;
            for test in lower(&mut self, filter) {
                self.query.tests.push((condition, test));
            }
        }
        self.query
    }

    pub(super) fn formula(&mut self, formula: &Formula) -> Option<Compiled<f64>> {
        match formula.compile(self.variables, &mut TableBudget::of_one_formula()) {
            Ok(compiled) => Some(compiled),
            Err(Fault { finding, span }) => {
                let key = self.condition.as_str();
                let word = Some(formula.as_str().to_owned());
                self.query.remarks.push(Remark { key, word, span: Some(span), finding });
                None
            }
        }
    }

    /// The test that a card has one of `words`, each of which is looked for in its `facets`.
    pub(super) fn any_word(
        &mut self,
        words: &[String],
        facets: fn(&str) -> &'static [Facet],
    ) -> Vec<Test> {
        if words.is_empty() {
            return Vec::new();
        }
        let mut any_of = Vec::new();
        for word in words {
            let found_before = any_of.len();
            let found = facets(word).iter().filter_map(|&facet| self.index.word(facet, word));
            any_of.extend(found.map(|found| Arc::clone(&found.cards)));
            if any_of.len() == found_before {
                self.remark(Some(word), self.unknown_word(word, facets(word)));
            }
        }
        vec![Test::Cards(any_of)]
    }

    fn unknown_word(&self, word: &str, facets: &[Facet]) -> Diagnostic {
        let noun = self.index.catalogue.noun;
        let key =
            if self.condition == Condition::AllTags { Condition::Tags } else { self.condition };
        let message = format!("no {noun} has `{word}` in its `{}`", key);
        let finding = Diagnostic::warning(Code::UnknownWord, message);
        match Facet::ALL.iter().find(|&&other| self.index.word(other, word).is_some()) {
            Some(other) => finding.with_help(format!("it belongs under `{}`", other.condition())),
            None => finding.suggest(word, facets.iter().flat_map(|&it| self.index.spellings(it))),
        }
    }

    pub(super) fn unused(&mut self, key: &'static str, circumstance: &str) {
        let message = format!("`{key}` does nothing {circumstance}");
        let finding = Diagnostic::warning(Code::UnusedField, message);
        self.query.remarks.push(Remark { key, word: None, span: None, finding });
    }

    /// A finding about the condition under way, or about `word` in its list.
    pub(super) fn remark(&mut self, word: Option<&str>, finding: Diagnostic) {
        let key = self.condition.as_str();
        self.query.remarks.push(Remark { key, word: word.map(str::to_owned), span: None, finding });
    }
}
