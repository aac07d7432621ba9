//! What is left to ask of a card of a pool once the variables are known, laid out for the analyses.

use super::{Catalogue, Conditions, MovingBound, PrintingIx, Query, Scope, Union};
use crate::cards::Colors;

/// The moving bounds that one card must meet. It passes if it passes for any member of the union.
#[derive(Default)]
pub(crate) struct MovingTests<'a> {
    /// A member that never has the card has no test.
    pub(crate) members: Vec<Option<MovingTest<'a>>>,
}

/// The moving bounds that one card must meet under one query.
pub(crate) struct MovingTest<'a> {
    /// Each bound, with the card's value of its stat.
    pub(crate) bounds: Vec<(&'a MovingBound, Option<f64>)>,
    /// The test of the query's `not`, if that can keep the card out.
    pub(crate) unless: Option<Box<Self>>,
}

impl Union {
    /// The tests that [`passes_now`](Self::passes_now) puts to a printing of the pool.
    pub(crate) fn moving_tests(
        &self,
        printing: PrintingIx,
        scope: Scope<'_>,
        player: Colors,
    ) -> MovingTests<'_> {
        let catalogue = scope.catalogue();
        let card = catalogue.card_of(printing);
        let mut members = Vec::new();
        for query in self.queries() {
            let has_card = matches!(self, Self::Lone(_))
                || query.printing_of(card, scope, player, Conditions::NONE).is_some();
            members.push(has_card.then(|| query.moving_test(printing, catalogue, player)));
        }
        MovingTests { members }
    }
}

impl Query {
    fn moving_test(
        &self,
        printing: PrintingIx,
        catalogue: &Catalogue,
        player: Colors,
    ) -> MovingTest<'_> {
        let card = catalogue.card_of(printing);
        let negation = self.negation(Conditions::NONE);
        let negation = negation.filter(|inner| inner.matches(printing, catalogue, player));
        MovingTest {
            bounds: self.moving_bounds().map(|bound| (bound, bound.stat.of(card))).collect(),
            unless: negation.map(|inner| Box::new(inner.moving_test(printing, catalogue, player))),
        }
    }
}

impl MovingTests<'_> {
    /// The tests of a card that no bound bears on.
    pub(crate) fn none() -> Self {
        Self { members: vec![Some(MovingTest { bounds: Vec::new(), unless: None })] }
    }

    /// The card's stats as bits, for each member and each level of `not`. Two cards of a pool that
    /// have the same always pass or fail together.
    pub(crate) fn stats(&self) -> Vec<Vec<Vec<Option<u64>>>> {
        let of_level = |test: &MovingTest<'_>| {
            test.bounds.iter().map(|(_, stat)| stat.map(f64::to_bits)).collect()
        };
        let of_member = |member: &Option<MovingTest<'_>>| {
            std::iter::successors(member.as_ref(), |it| it.unless.as_deref())
                .map(of_level)
                .collect()
        };
        self.members.iter().map(of_member).collect()
    }
}
