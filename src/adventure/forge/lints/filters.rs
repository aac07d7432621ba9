//! Filters that find other cards in Forge than here.

use super::{ForgeLints, Role, differs};
use crate::cards::Colors;
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Condition, Conditions, Facet, Request};
use crate::resolve::entry::Site;
use crate::spec::CardFilter;

impl ForgeLints<'_> {
    /// Lints the words of `filter`, which are those written at `site`.
    pub(super) fn filter(&mut self, filter: &CardFilter, site: &Site) {
        let mut each = |key: &str, words: &[String], lint: &dyn Fn(&str) -> Option<Diagnostic>| {
            for word in words {
                self.log.extend(lint(word).map(|finding| finding.at(site.field(key, Some(word)))));
            }
        };
        let words = Words { index: self.scope.index };
        let typed = |key, facet| move |word: &str| words.spelling(key, facet, word);
        each("cardTypes", &filter.card_types, &typed("cardTypes", Facet::CardType));
        each("superTypes", &filter.super_types, &typed("superTypes", Facet::SuperType));
        each("subTypes", &filter.sub_types, &|word| words.sub_type(word));
        each("keyWords", &filter.key_words, &|word| words.keyword(word));
        each("deckNeeds", &filter.deck_needs, &|need| words.deck_need(need));
        each("editions", &filter.editions, &|code| words.edition(code));
        each("cardText", filter.card_text.as_slice(), &line_break);

        self.devoid(filter, site);
        let colors = filter.colors;
        let has_color = colors.player || ![Colors::COLORLESS, Colors::ALL].contains(&colors.listed);
        if colors.colorless && has_color && filter.match_all_colors != Some(true) {
            let finding = differs("Forge ignores `colorless` beside a colour");
            self.log
                .push(finding.with_help("use a `Union` of the two").at(site.field("colors", None)));
        }
    }

    /// Forge gives a devoid card the colours of its cost. Nearly every pool of a colour has a few
    /// such, so this speaks only where they are a good part of it.
    fn devoid(&mut self, filter: &CardFilter, site: &Site) {
        const ONE_IN: usize = 10;
        let scope = self.scope;
        if !filter.colors.is_set() || scope.index.devoid.is_empty() {
            return;
        }
        let query = self.caches.query(filter, scope);
        let test = query.color_test(Colors::ALL, Conditions::NONE);
        let any_color = Conditions::NONE.with(Condition::Colors).with(Condition::ColorType);
        let is_decided = |&&(card, cost): &&(u32, Colors)| {
            test.passes(cost) != test.passes(Colors::COLORLESS)
                && query.printing_of(card as usize, scope, Colors::ALL, any_color).is_some()
        };
        let decided: Vec<_> = scope.index.devoid.iter().filter(is_decided).collect();
        let Some(example) = decided.iter().map(|&&(card, _)| card as usize).min() else { return };
        if decided.len() * ONE_IN < query.pool(scope, Colors::ALL, Conditions::NONE).len() {
            return;
        }
        let does = if test.passes(Colors::COLORLESS) { "leaves out" } else { "adds" };
        let message = format!(
            "Forge goes by the colours of a devoid card's cost, and so {does} {}, such as `{}`",
            decided.len(),
            scope.catalogue().cards[example].name
        );
        self.log.push(differs(message).at(site.field("colors", None)));
    }

    /// Forge takes a `cardName` as a whole name, and then looks at no other filter.
    pub(super) fn card_name(&mut self, filter: &CardFilter, site: &Site, role: Role) {
        let Some(text) = &filter.card_name else { return };
        let query = self.caches.query(filter, self.scope);
        let message = if self
            .scope
            .catalogue()
            .find_card(Request::parse(text, self.scope.catalogue()).name)
            .is_some()
        {
            let is_empty = query.pool(self.scope, Colors::ALL, Conditions::NONE).is_empty();
            if !is_empty || role == Role::UnionMember {
                return;
            }
            "Forge pays this card, since it ignores the filters beside a `cardName`".to_owned()
        } else if query.remarks().iter().any(|remark| remark.finding.code() == Code::UnknownCard) {
            return;
        } else {
            format!("Forge pays nothing, since no card is named exactly `{text}`")
        };
        self.log.push(differs(message).at(site.field("cardName", None)));
    }

    /// Whether the filter names a deck, and tests its cards too.
    pub(super) fn narrows_a_deck(&mut self, filter: &CardFilter) -> bool {
        if filter.source_deck.is_none() {
            return false;
        }
        let conditions = self.caches.query(filter, self.scope).conditions();
        conditions.without(Condition::SourceDeck).without(Condition::CardName) != Conditions::NONE
    }
}

/// Lints of one word each. A word that no card has at all is reported by compiling.
#[derive(Clone, Copy)]
struct Words<'a> {
    index: &'a crate::filter::Index,
}

impl Words<'_> {
    fn spelling(self, key: &str, facet: Facet, word: &str) -> Option<Diagnostic> {
        let proper = &*self.index.word(facet, word)?.spelling;
        if proper == word {
            return None;
        }
        Some(no_match(key, word).respell(word, proper))
    }

    fn sub_type(self, word: &str) -> Option<Diagnostic> {
        if Facet::of_sub_type(word) == Facet::SubType {
            return self.spelling("subTypes", Facet::SubType, word);
        }
        let proper = &self.index.word(Facet::CardType, word)?.spelling;
        Some(no_match("subTypes", word).with_help(format!("write `{proper}` under `cardTypes`")))
    }

    fn keyword(self, word: &str) -> Option<Diagnostic> {
        let Some(before_colon) = self.index.word(Facet::KeywordName, word) else {
            return self.spelling("keyWords", Facet::KeywordLine, word);
        };
        let message =
            format!("Forge needs a whole keyword line, and misses those that start `{word}:`");
        let help =
            format!("search the text instead: `\"cardText\": \"{}\"`", before_colon.spelling);
        Some(differs(message).with_help(help))
    }

    fn deck_need(self, need: &str) -> Option<Diagnostic> {
        let (_, text) = need.split_once('$')?;
        let hints = self.index.deck_hints_like(need);
        if hints.iter().any(|hint| hint.spelling.contains(text.trim())) {
            return None;
        }
        let proper = hints.iter().map(|hint| &hint.spelling).min()?;
        Some(no_match("deckNeeds", need).with_help(format!("mind the case, as in `{proper}`")))
    }

    fn edition(self, code: &str) -> Option<Diagnostic> {
        let catalogue = &self.index.catalogue;
        let proper = &catalogue.sets[catalogue.find_set(code)? as usize].code;
        if proper == code {
            return None;
        }
        let finding = differs(format!("Forge matches no card for the set `{code}`"));
        Some(finding.respell(code, proper))
    }
}

fn no_match(key: &str, word: &str) -> Diagnostic {
    differs(format!("Forge matches no card for `{word}` in `{key}`"))
}

fn line_break(pattern: &str) -> Option<Diagnostic> {
    if !pattern.contains('\n') && !pattern.contains(r"\n") {
        return None;
    }
    Some(differs("Forge's rules text has a backslash and an `n` in place of each line break"))
}
