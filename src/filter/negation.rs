//! The tests of a query that are no set of cards: `not`, and bounds that read variables.

use super::query::Test;
use super::{Catalogue, Conditions, MovingBound, PrintingIx, Query};
use crate::cards::Colors;
use crate::formula::Compiled;

impl Query {
    /// The query of its `not`.
    pub(crate) fn negation(&self, waive: Conditions) -> Option<&Self> {
        self.tests(waive).find_map(|test| match test {
            Test::Not(inner) => Some(&**inner),
            _ => None,
        })
    }

    /// This query, that of its `not`, that of the latter's `not`, and so on.
    pub(crate) fn with_negations(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(Some(self), |query| query.negation(Conditions::NONE))
    }

    /// Whether its `not` keeps the printing out, whatever the variables hold.
    pub(super) fn excludes(
        &self,
        printing: PrintingIx,
        catalogue: &Catalogue,
        player: Colors,
        waive: Conditions,
    ) -> bool {
        self.negation(waive)
            .is_some_and(|inner| !inner.is_moving() && inner.matches(printing, catalogue, player))
    }

    /// Whether a printing that is about to be granted passes, legal or not. A card is "of a set" if
    /// it has any printing there, as it is for `editions` itself.
    pub(super) fn matches(
        &self,
        printing: PrintingIx,
        catalogue: &Catalogue,
        player: Colors,
    ) -> bool {
        let strict = Conditions::NONE;
        let record = catalogue.printing(printing);
        let card = record.card as usize;
        if let Some(&Test::Named { card: named, set }) = self.candidates(strict)
            && (named != card || set.is_some_and(|set| set != record.set))
        {
            return false;
        }
        let has_printing = if self.tests_sets(strict) {
            self.choose(catalogue.printings_of(card), catalogue, strict).is_some()
        } else {
            self.passes_tier(record.tier, strict)
        };
        has_printing
            && self.passes_card(card, catalogue, player, strict)
            && !self.excludes(printing, catalogue, player, strict)
    }

    /// Its own moving bounds, without those within its `not`.
    pub(crate) fn moving_bounds(&self) -> impl Iterator<Item = &MovingBound> {
        self.tests(Conditions::NONE).filter_map(|test| match test {
            Test::Moving(bound) => Some(bound),
            _ => None,
        })
    }

    /// The ends of all its moving bounds.
    pub(crate) fn formulas(&self) -> impl Iterator<Item = &Compiled<f64>> {
        self.with_negations().flat_map(Self::moving_bounds).flat_map(MovingBound::formulas)
    }

    /// Whether variables bear on what passes.
    pub(crate) fn is_moving(&self) -> bool {
        self.formulas().next().is_some()
    }

    /// Whether a printing of the pool also passes the moving bounds, with these `values`.
    pub(crate) fn passes_now(
        &self,
        printing: PrintingIx,
        catalogue: &Catalogue,
        player: Colors,
        values: &[i64],
    ) -> bool {
        let card = catalogue.card_of(printing);
        let is_excluded = |inner: &Self| {
            inner.matches(printing, catalogue, player)
                && inner.passes_now(printing, catalogue, player, values)
        };
        self.moving_bounds().all(|bound| bound.passes(card, values))
            && !self.negation(Conditions::NONE).is_some_and(is_excluded)
    }
}
