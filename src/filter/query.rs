//! A filter with its words looked up, and the pool that it gives.
//!
//! A query is a list of tests, each marked with the condition that it stands for. Most tests are
//! sets of cards, so a pool is mostly an intersection of bitsets. Only the tests of a printing make
//! it look at cards one by one.
//!
//! A bound of `stats` that reads a variable is *moving*: the pool holds whatever could pass it, and a
//! roll asks [`Query::passes_now`] of the cards that it draws.
//!
//! Every method takes the conditions to `waive`, whose tests it passes over. That is how
//! explanations ask "what if" of the very code that builds pools.

use std::sync::Arc;

use fixedbitset::FixedBitSet;

use super::color_test::ColorTest;
use super::pattern::Matches;
use super::postings::Postings;
use super::{
    Catalogue, Condition, Conditions, Index, Legal, MovingBound, PrintingIx, Remark, Tier, TierSet,
};
use crate::cards::Colors;
use crate::formula::Declared;
use crate::spec::ColorFilter;

/// The cards and the rules that queries run against.
#[derive(Clone, Copy)]
pub(crate) struct Scope<'a> {
    pub(crate) index: &'a Index,
    pub(crate) legal: &'a Legal,
    pub(crate) variables: &'a Declared,
}

impl<'a> Scope<'a> {
    pub(crate) fn catalogue(self) -> &'a Catalogue {
        &self.index.catalogue
    }
}

pub(super) enum Test {
    /// The one candidate, legal or not, and the set that its printing must be from.
    Named {
        card: usize,
        set: Option<u32>,
    },
    /// The candidates, legal or not: one for each copy in a deck, sorted.
    Deck(Arc<[PrintingIx]>),
    /// The card is among any of these.
    Cards(Vec<Arc<Postings>>),
    /// Apart from `Cards`, since the player's colours can bear on it.
    Colors {
        filter: ColorFilter,
        exact: bool,
    },
    ColorCount(ColorTest),
    /// The printing is from one of these sets. With `any_printing`, a card whose first such
    /// printing fails a later test may come in another.
    Sets {
        sets: FixedBitSet,
        any_printing: bool,
    },
    /// The printing has one of these rarities.
    Rarities(TierSet),
    /// The printing does not pass this query.
    Not(Box<Query>),
    Moving(MovingBound),
}

#[derive(Default)]
pub(crate) struct Query {
    pub(super) tests: Vec<(Condition, Test)>,
    pub(super) remarks: Vec<Remark>,
    /// Held so that the cache of patterns keeps it for as long as the query is in use.
    pub(super) pattern: Option<Arc<Matches>>,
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
            Some(Test::Named { card, .. }) => {
                self.printing_of(*card, scope, player, waive).into_iter().collect()
            }
            Some(Test::Deck(copies)) => {
                let passes = |&copy: &_| self.passes_copy(copy, scope.catalogue(), player, waive);
                copies.iter().copied().filter(passes).collect()
            }
            _ => self.pool_of_legal_cards(scope, player, waive),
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
        if colors != ColorTest::ANY {
            cards.intersect_with(&scope.index.cards_of_colors(colors));
        }
        let catalogue = scope.catalogue();
        let is_not_excluded = |&it: &_| !self.excludes(it, catalogue, player, waive);
        if self.tests_sets(waive) || waive.has_restriction() {
            return cards
                .ones()
                .filter_map(|card| self.legal_printing(card, scope, waive))
                .filter(is_not_excluded)
                .collect();
        }
        // Every card is in its preferred printing, whose rarity is indexed.
        let mut of_rarities = scope.index.no_cards();
        for tier in catalogue.tiers.iter().filter(|&tier| self.passes_tier(tier, waive)) {
            of_rarities.union_with(&scope.legal.by_tier[tier.index()]);
        }
        cards.intersect_with(&of_rarities);
        let mut pool = Vec::with_capacity(cards.count_ones(..));
        pool.extend(cards.ones().map(|card| scope.legal.preferred[card]));
        if self.negation(waive).is_some() {
            pool.retain(is_not_excluded);
        }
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
        let printing = match self.candidates(waive) {
            Some(&Test::Named { card: named, .. }) if named != card => None,
            Some(&Test::Named { set, .. }) => {
                let in_set = |&it: &_| set.is_none_or(|set| catalogue.printing(it).set == set);
                let is_legal = |&it: &_| scope.legal.allows_printing(catalogue, it, waive);
                let printings = catalogue.printings_of(card).filter(in_set);
                let others = printings.clone().filter(|printing| !is_legal(printing));
                self.choose(printings.filter(is_legal).chain(others), catalogue, waive)
            }
            Some(Test::Deck(copies)) => catalogue.printings_of(card).find(|&printing| {
                copies.binary_search(&printing).is_ok()
                    && self.passes_copy(printing, catalogue, player, waive)
            }),
            _ => self.legal_printing(card, scope, waive),
        };
        printing.filter(|&printing| !self.excludes(printing, catalogue, player, waive))
    }

    fn legal_printing(
        &self,
        card: usize,
        scope: Scope<'_>,
        waive: Conditions,
    ) -> Option<PrintingIx> {
        if !scope.legal.allows_card(card, waive) {
            return None;
        }
        let catalogue = scope.catalogue();
        let is_legal = |&printing: &_| scope.legal.allows_printing(catalogue, printing, waive);
        self.choose(catalogue.printings_of(card).filter(is_legal), catalogue, waive)
    }

    /// The printing that is granted, of a candidate's `printings` in preferred order.
    pub(super) fn choose(
        &self,
        printings: impl Iterator<Item = PrintingIx>,
        catalogue: &Catalogue,
        waive: Conditions,
    ) -> Option<PrintingIx> {
        let any_printing =
            self.tests(waive).any(|test| matches!(test, Test::Sets { any_printing: true, .. }));
        printings
            .filter(|&printing| self.passes_set(catalogue.printing(printing).set, waive))
            .take(if any_printing { usize::MAX } else { 1 })
            .find(|&printing| self.passes_tier(catalogue.printing(printing).tier, waive))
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
            && !self.excludes(copy, catalogue, player, waive)
    }

    pub(super) fn passes_card(
        &self,
        card: usize,
        catalogue: &Catalogue,
        player: Colors,
        waive: Conditions,
    ) -> bool {
        let is_among_cards = self.tests(waive).all(|test| match test {
            Test::Cards(any_of) => any_of.iter().any(|cards| cards.contains(card)),
            _ => true,
        });
        is_among_cards && self.color_test(player, waive).passes(catalogue.cards[card].colors)
    }

    pub(crate) fn passes_set(&self, set: u32, waive: Conditions) -> bool {
        self.tests(waive).all(|test| match test {
            Test::Sets { sets, .. } => sets.contains(set as usize),
            _ => true,
        })
    }

    pub(crate) fn passes_tier(&self, tier: Tier, waive: Conditions) -> bool {
        self.tests(waive).all(|test| match test {
            Test::Rarities(listed) => listed.has(tier),
            _ => true,
        })
    }

    pub(crate) fn color_test(&self, player: Colors, waive: Conditions) -> ColorTest {
        let mut passing = ColorTest::ANY;
        for test in self.tests(waive) {
            match *test {
                Test::Colors { filter, exact } => {
                    passing = passing.and(ColorTest::of_filter(filter, exact, player));
                }
                Test::ColorCount(counts) => passing = passing.and(counts),
                _ => {}
            }
        }
        passing
    }

    /// The cards that pass every test but those of colour and printing.
    pub(crate) fn tested_cards(&self, index: &Index, waive: Conditions) -> FixedBitSet {
        let mut cards = index.no_cards();
        cards.insert_range(..);
        let mut passing = index.no_cards();
        for test in self.tests(waive) {
            let Test::Cards(any_of) = test else { continue };
            passing.clear();
            for postings in any_of {
                postings.add_to(&mut passing);
            }
            cards.intersect_with(&passing);
        }
        cards
    }

    pub(crate) fn depends_on_player(&self) -> bool {
        let mut tests = self.with_negations().flat_map(|query| query.tests(Conditions::NONE));
        tests.any(|test| matches!(test, Test::Colors { filter, .. } if filter.player))
    }

    pub(super) fn tests_sets(&self, waive: Conditions) -> bool {
        self.tests(waive).any(|test| matches!(test, Test::Sets { .. }))
    }

    /// The fields of the entry that the query has.
    pub(crate) fn conditions(&self) -> Conditions {
        self.tests.iter().map(|&(condition, _)| condition).collect()
    }

    /// What is doubtful or wrong in the filter.
    pub(crate) fn remarks(&self) -> &[Remark] {
        &self.remarks
    }

    pub(super) fn tests(&self, waive: Conditions) -> impl Iterator<Item = &Test> {
        let in_force = self.tests.iter().filter(move |(condition, _)| !waive.has(*condition));
        in_force.map(|(_, test)| test)
    }

    /// The test that names the candidates. Without one, they are the legal cards.
    pub(super) fn candidates(&self, waive: Conditions) -> Option<&Test> {
        self.tests(waive).find(|test| matches!(test, Test::Named { .. } | Test::Deck(_)))
    }
}
