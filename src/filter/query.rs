//! A filter with its words looked up, and the pool that it gives.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::color_test::ColorTest;
use super::postings::Postings;
use super::{Catalogue, Condition, Conditions, Index, Legal, PrintingIx};
use crate::cards::{Colors, Date, Rarity};
use crate::spec::{ColorFilter, ColorType};

/// The cards and the rules that queries run against.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) index: &'a Index,
    pub(crate) legal: &'a Legal,
}

impl<'a> Scope<'a> {
    pub(crate) fn catalogue(self) -> &'a Catalogue {
        &self.index.catalogue
    }
}

pub(super) enum Candidates {
    Legal,
    Named {
        card: usize,
        set: Option<u32>,
    },
    /// One for each copy, sorted.
    Deck(Arc<[PrintingIx]>),
}

/// A card passes if it is in any of the postings.
pub(super) struct Test {
    pub(super) condition: Condition,
    pub(super) any_of: Vec<Arc<Postings>>,
}

/// Every method takes the conditions to `waive`, which is how explanations ask "what if".
pub(crate) struct Query {
    pub(super) candidates: Candidates,
    pub(super) tests: Vec<Test>,
    pub(super) colors: ColorFilter,
    pub(super) exact_colors: bool,
    pub(super) color_type: ColorType,
    pub(super) editions: Option<FixedBitSet>,
    pub(super) min_date: Option<Date>,
    pub(super) rarities: Option<[bool; Rarity::COUNT]>,
}

impl Query {
    /// The pool in the order of names. A deck's cards stand once for each copy.
    pub(crate) fn pool(
        &self,
        scope: Scope<'_>,
        player: Colors,
        waive: Conditions,
    ) -> Vec<PrintingIx> {
        match self.candidates(waive) {
            Candidates::Named { card, .. } => {
                self.printing_of(*card, scope, player, waive).into_iter().collect()
            }
            Candidates::Deck(copies) => {
                let passes = |&copy: &_| self.passes_copy(copy, scope.catalogue(), player, waive);
                copies.iter().copied().filter(passes).collect()
            }
            Candidates::Legal => self.pool_of_legal_cards(scope, player, waive),
        }
    }

    fn pool_of_legal_cards(
        &self,
        scope: Scope<'_>,
        player: Colors,
        waive: Conditions,
    ) -> Vec<PrintingIx> {
        let mut cards = self.tested_cards(scope.index, waive);
        let colors = self.color_test(player, waive);
        let mut any_of = scope.index.no_cards();
        if colors != ColorTest::ANY {
            for combination in
                Colors::combinations().filter(|&combination| colors.passes(combination))
            {
                scope.index.by_colors[combination.index()].add_to(&mut any_of);
            }
            cards.intersect_with(&any_of);
            any_of.clear();
        }
        if self.editions.is_some() || self.min_date.is_some() || waive.has_restriction() {
            return cards
                .ones()
                .filter_map(|card| self.legal_printing(card, scope, waive))
                .collect();
        }
        // Every card is in its preferred printing, whose rarity is indexed.
        for &rarity in Rarity::ALL.iter().filter(|&&rarity| self.passes_rarity(rarity, waive)) {
            any_of.union_with(&scope.legal.by_rarity[rarity as usize]);
        }
        cards.intersect_with(&any_of);
        let mut pool = Vec::with_capacity(cards.count_ones(..));
        pool.extend(cards.ones().map(|card| scope.legal.preferred[card]));
        pool
    }

    /// The printing in which the pool has `card`, if it has it.
    pub(crate) fn printing_of(
        &self,
        card: usize,
        scope: Scope<'_>,
        player: Colors,
        waive: Conditions,
    ) -> Option<PrintingIx> {
        let catalogue = scope.catalogue();
        if !self.passes_card(card, catalogue, player, waive) {
            return None;
        }
        match *self.candidates(waive) {
            Candidates::Legal => self.legal_printing(card, scope, waive),
            Candidates::Named { card: named, set } => {
                let in_set =
                    |&printing: &_| set.is_none_or(|set| catalogue.printing(printing).set == set);
                let printings = catalogue.printings_of(card).filter(in_set);
                let is_legal =
                    |&printing: &_| scope.legal.allows_printing(catalogue, printing, waive);
                let others = printings.clone().filter(|printing| !is_legal(printing));
                self.choose(printings.filter(is_legal).chain(others), catalogue, waive)
                    .filter(|_| card == named)
            }
            Candidates::Deck(ref copies) => catalogue.printings_of(card).find(|&p| {
                copies.binary_search(&p).is_ok() && self.passes_copy(p, catalogue, player, waive)
            }),
        }
    }

    fn legal_printing(
        &self,
        card: usize,
        scope: Scope<'_>,
        waive: Conditions,
    ) -> Option<PrintingIx> {
        let catalogue = scope.catalogue();
        let is_legal = |&printing: &_| scope.legal.allows_printing(catalogue, printing, waive);
        let printings = catalogue.printings_of(card).filter(is_legal);
        scope.legal.allows_card(card, waive).then(|| self.choose(printings, catalogue, waive))?
    }

    /// The printing that is granted, of a candidate's `printings`.
    fn choose(
        &self,
        printings: impl Iterator<Item = PrintingIx>,
        catalogue: &Catalogue,
        waive: Conditions,
    ) -> Option<PrintingIx> {
        let names_sets = self.editions.is_some() && !waive.has(Condition::Editions);
        printings
            .filter(|&printing| self.passes_set(catalogue.printing(printing).set, catalogue, waive))
            .take(if names_sets { usize::MAX } else { 1 })
            .find(|&printing| self.passes_rarity(catalogue.printing(printing).rarity, waive))
    }

    /// Whether a deck's copy passes, in the printing that the deck has.
    pub(crate) fn passes_copy(
        &self,
        copy: PrintingIx,
        catalogue: &Catalogue,
        player: Colors,
        waive: Conditions,
    ) -> bool {
        self.choose([copy].into_iter(), catalogue, waive).is_some()
            && self.passes_card(catalogue.card_of(copy), catalogue, player, waive)
    }

    fn passes_card(
        &self,
        card: usize,
        catalogue: &Catalogue,
        player: Colors,
        waive: Conditions,
    ) -> bool {
        self.tests(waive).all(|test| test.any_of.iter().any(|cards| cards.contains(card)))
            && self.color_test(player, waive).passes(catalogue.cards[card].colors)
    }

    pub(crate) fn passes_set(&self, set: u32, catalogue: &Catalogue, waive: Conditions) -> bool {
        let is_listed = |sets: &FixedBitSet| sets.contains(set as usize);
        let is_recent = |least| catalogue.sets[set as usize].date >= Some(least);
        (self.editions.as_ref().is_none_or(is_listed) || waive.has(Condition::Editions))
            && (self.min_date.is_none_or(is_recent) || waive.has(Condition::MinDate))
    }

    pub(crate) fn passes_rarity(&self, rarity: Rarity, waive: Conditions) -> bool {
        self.rarities.is_none_or(|listed| listed[rarity as usize]) || waive.has(Condition::Rarity)
    }

    pub(crate) fn color_test(&self, player: Colors, waive: Conditions) -> ColorTest {
        let mut test = ColorTest::ANY;
        if !waive.has(Condition::Colors) {
            test = ColorTest::of_filter(self.colors, self.exact_colors, player);
        }
        if self.color_type != ColorType::Any && !waive.has(Condition::ColorType) {
            test = test.and(ColorTest::of_type(self.color_type));
        }
        test
    }

    /// The cards that pass every test but those of colour and printing.
    pub(crate) fn tested_cards(&self, index: &Index, waive: Conditions) -> FixedBitSet {
        let mut any_of = index.no_cards();
        let mut cards = any_of.clone();
        cards.insert_range(..);
        for test in self.tests(waive) {
            any_of.clear();
            test.any_of.iter().for_each(|postings| postings.add_to(&mut any_of));
            cards.intersect_with(&any_of);
        }
        cards
    }

    pub(crate) fn depends_on_player(&self) -> bool {
        self.colors.player
    }

    /// The fields of the entry that the query has.
    pub(crate) fn conditions(&self) -> Conditions {
        let others = [
            (Condition::CardName, matches!(self.candidates, Candidates::Named { .. })),
            (Condition::SourceDeck, matches!(self.candidates, Candidates::Deck(_))),
            (Condition::Colors, self.colors.is_set()),
            (Condition::ColorType, self.color_type != ColorType::Any),
            (Condition::MinDate, self.min_date.is_some()),
            (Condition::Rarity, self.rarities.is_some()),
        ];
        let others =
            others.into_iter().filter_map(|(condition, is_set)| is_set.then_some(condition));
        self.tests.iter().map(|test| test.condition).chain(others).collect()
    }

    fn tests(&self, waive: Conditions) -> impl Iterator<Item = &Test> {
        self.tests.iter().filter(move |test| !waive.has(test.condition))
    }

    fn candidates(&self, waive: Conditions) -> &Candidates {
        match self.candidates {
            Candidates::Named { .. } if waive.has(Condition::CardName) => &Candidates::Legal,
            Candidates::Deck(_) if waive.has(Condition::SourceDeck) => &Candidates::Legal,
            _ => &self.candidates,
        }
    }
}
