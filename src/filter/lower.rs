//! Lowering: turning each key of a filter into tests, and saying which of its words lead nowhere.
//!
//! There is one function for each filter that `condition.rs` declares.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::lowering::{Lowering, Remark};
use super::pattern::Matches;
use super::postings::Postings;
use super::query::Test;
use super::{ColorTest, Condition, Facet, MovingBound, Request};
use crate::cards::Rarity;
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::Compiled;
use crate::sort;
use crate::spec::{CardFilter, ColorType};
use crate::text::fold;

pub(super) fn card_name(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let Some(text) = filter.card_name.as_deref() else { return Vec::new() };
    let index = lowering.index;
    let catalogue = &*index.catalogue;
    let request = Request::parse(text, catalogue);
    if let Some(card) = catalogue.find_card(request.name) {
        let mut set = None;
        match request.set.map(|code| catalogue.set_of_card(card, code)) {
            Some(Ok(named)) => set = Some(named),
            Some(Err(finding)) => lowering.remark(None, finding),
            None => {}
        }
        return vec![Test::Named { card, set }];
    }
    // Beside other filters, a name that no card has is a part of a name.
    let mut cards = Vec::new();
    if !lowering.query.tests.is_empty() {
        let part = fold(text);
        let holds_part = |&card: &u32| fold(&catalogue.cards[card as usize].name).contains(&part);
        cards.extend((0..index.card_count() as u32).filter(holds_part));
    }
    if cards.is_empty() {
        lowering.remark(None, catalogue.unknown_card(request.name));
    }
    vec![Test::Cards(vec![Arc::new(Postings::new(cards, index.card_count()))])]
}

pub(super) fn source_deck(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    if filter.source_deck.is_none() {
        return Vec::new();
    }
    if filter.card_name.is_some() {
        lowering.unused("sourceDeck", "beside `cardName`");
        return Vec::new();
    }
    // No card passes a deck that is missing, which whoever looked for it reports.
    vec![lowering.deck.take().map_or(Test::Cards(Vec::new()), Test::Deck)]
}

pub(super) fn colors(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let exact = filter.match_all_colors == Some(true);
    if filter.colors.is_set() {
        return vec![Test::Colors { filter: filter.colors, exact }];
    }
    if exact {
        lowering.unused("matchAllColors", "without `colors`");
    }
    Vec::new()
}

pub(super) fn color_type(_: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    match filter.color_type {
        None | Some(ColorType::Any) => Vec::new(),
        Some(color_type) => vec![Test::ColorCount(ColorTest::of_type(color_type))],
    }
}

pub(super) fn card_types(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    lowering.any_word(&filter.card_types, |_| &[Facet::CardType])
}

pub(super) fn super_types(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    lowering.any_word(&filter.super_types, |_| &[Facet::SuperType])
}

pub(super) fn key_words(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    lowering.any_word(&filter.key_words, |_| &[Facet::KeywordLine, Facet::KeywordName])
}

pub(super) fn sub_types(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let facets = |word: &str| -> &'static [Facet] {
        match Facet::of_sub_type(word) {
            Facet::CardType => &[Facet::CardType],
            _ => &[Facet::SubType],
        }
    };
    if filter.match_all_sub_types != Some(true) {
        return lowering.any_word(&filter.sub_types, facets);
    }
    if filter.sub_types.is_empty() {
        lowering.unused("matchAllSubTypes", "without `subTypes`");
        return Vec::new();
    }
    // A card has exactly these if it has each, and no more than so many.
    let mut tests = Vec::new();
    let mut distinct = Vec::new();
    for word in &filter.sub_types {
        tests.extend(lowering.any_word(std::slice::from_ref(word), facets));
        if Facet::of_sub_type(word) == Facet::SubType {
            distinct.push(Facet::SubType.key(word));
        }
    }
    sort::ascending(&mut distinct);
    distinct.dedup();
    let of_that_count = lowering.index.by_sub_type_count.get(&(distinct.len() as u32));
    tests.push(Test::Cards(of_that_count.into_iter().cloned().collect()));
    tests
}

pub(super) fn mana_costs(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    if filter.mana_costs.is_empty() {
        return Vec::new();
    }
    let by_value = &lowering.index.by_mana_value;
    let any_of = filter.mana_costs.iter().filter_map(|value| by_value.get(value));
    vec![Test::Cards(any_of.cloned().collect())]
}

pub(super) fn deck_needs(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    if filter.deck_needs.is_empty() {
        return Vec::new();
    }
    let index = lowering.index;
    let mut any_of = Vec::new();
    for need in &filter.deck_needs {
        let hints = index.deck_hints_like(need);
        if hints.is_empty() {
            let message = format!("no card has a deck hint like `{need}`");
            let finding = Diagnostic::warning(Code::UnknownWord, message)
                .with_help("the form is `Kind$text`, such as `Ability$Graveyard`")
                .suggest(need, index.spellings(Facet::DeckHint));
            lowering.remark(Some(need), finding);
        }
        any_of.extend(hints.into_iter().map(|hint| Arc::clone(&hint.cards)));
    }
    vec![Test::Cards(any_of)]
}

pub(super) fn card_text(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let Some(pattern) = &filter.card_text else { return Vec::new() };
    let matches: Arc<Matches> = lowering.patterns.matches(pattern, lowering.index);
    for finding in &matches.findings {
        lowering.remark(None, finding.clone());
    }
    let test = Test::Cards(vec![Arc::clone(&matches.cards)]);
    lowering.query.pattern = Some(matches);
    vec![test]
}

pub(super) fn editions(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    if filter.editions.is_empty() {
        return Vec::new();
    }
    let index = lowering.index;
    let mut sets = FixedBitSet::with_capacity(index.catalogue.sets.len());
    for code in &filter.editions {
        match index.catalogue.find_set(code) {
            Some(set) => sets.insert(set as usize),
            None => lowering.remark(Some(code), index.catalogue.unknown_set(code)),
        }
    }
    // The first test only spares the second a look at every card's printings.
    let printed_in = sets.ones().map(|set| Arc::clone(&index.by_set[set])).collect();
    vec![Test::Cards(printed_in), Test::Sets { sets, any_printing: true }]
}

pub(super) fn min_date(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let Some(least) = filter.min_date else { return Vec::new() };
    let all = &lowering.index.catalogue.sets;
    let sets = (0..all.len()).filter(|&set| all[set].date >= Some(least)).collect();
    vec![Test::Sets { sets, any_printing: false }]
}

pub(super) fn rarity(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    if filter.rarity.is_empty() {
        return Vec::new();
    }
    let mut tiers = Vec::new();
    for name in filter.rarity.iter().map(Rarity::as_str) {
        match lowering.index.catalogue.tiers.find(name) {
            Ok(tier) => tiers.push(tier),
            Err(unknown) => lowering.remark(Some(name), unknown),
        }
    }
    vec![Test::Rarities(tiers.into_iter().collect())]
}

pub(super) fn tags(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    lowering.any_word(&filter.tags, |_| &[Facet::Tag])
}

pub(super) fn all_tags(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let each = filter.all_tags.chunks(1);
    each.flat_map(|tag| lowering.any_word(tag, |_| &[Facet::Tag])).collect()
}

pub(super) fn stats(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let index = lowering.index;
    let mut tests = Vec::new();
    for (name, range) in &filter.stats {
        let min = range.min.as_ref().and_then(|formula| lowering.formula(formula));
        let max = range.max.as_ref().and_then(|formula| lowering.formula(formula));
        let stat = index.stat(name).cloned().unwrap_or_else(|unknown| {
            lowering.remark(Some(name), unknown);
            Arc::default()
        });
        let least = min.as_ref().and_then(Compiled::constant).unwrap_or(f64::MIN);
        let most = max.as_ref().and_then(Compiled::constant).unwrap_or(f64::MAX);
        let cards = Postings::new(stat.cards_within(&(least..=most)), index.card_count());
        tests.push(Test::Cards(vec![Arc::new(cards)]));

        let min = min.filter(|end| end.constant().is_none());
        let max = max.filter(|end| end.constant().is_none());
        if min.is_some() || max.is_some() {
            tests.push(Test::Moving(MovingBound { stat, min, max }));
        }
    }
    tests
}

pub(super) fn not(lowering: &mut Lowering<'_>, filter: &CardFilter) -> Vec<Test> {
    let Some(inner) = &filter.except else { return Vec::new() };
    if inner.source_deck.is_some() {
        let error = Diagnostic::error(Code::InvalidValue, "`sourceDeck` cannot stand within `not`");
        lowering.remark(Some("sourceDeck"), error);
    }
    let apart = Lowering::new(lowering.index, lowering.variables, lowering.patterns, None);
    let mut query = apart.lower(inner);
    for remark in query.remarks.drain(..) {
        let word = remark.word.or(Some(remark.key.to_owned()));
        lowering.query.remarks.push(Remark { key: Condition::Not.as_str(), word, ..remark });
    }
    vec![Test::Not(Box::new(query))]
}
