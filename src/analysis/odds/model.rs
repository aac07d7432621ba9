//! A table's circumstances, against one deck: what the walk reads.

use super::dependencies::Dependencies;
use super::starts::Starts;
use crate::filter::Catalogue;
use crate::resolve::entry::{Amount, Choice, Entry};
use crate::resolve::terms::{Moment, Terms};
use crate::resolve::{Context, PreparedDeck, Resolver};
use crate::spec::Pity;

/// Stands in for a chance that is not known.
pub(super) const SOMETIMES: f64 = 0.5;

#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    /// All the table's.
    pub(super) entries: &'a [Entry],
    pub(super) context: Context<'a>,
    pub(super) values: &'a [i64],
    pub(super) resolver: &'a Resolver,
    pub(super) catalogue: &'a Catalogue,
    pub(super) dependencies: &'a Dependencies<'a>,
    pub(super) starts: &'a Starts,
    pub(super) deck: DeckRole,
    /// A place that is not in the game pays nothing.
    pub(super) is_present: bool,
    /// If so, a variable that entries set may hold anything, and whatever reads one is guessed.
    pub(super) is_rough: bool,
    /// If so, the player may have come to own more than the context says.
    pub(super) may_own_more: bool,
}

/// What the context's deck is to the enemy.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum DeckRole {
    TheOnlyOne,
    OneOfSeveral,
    /// It has every card that a generated deck can have.
    StandIn,
}

/// What the odds need of an entry's terms.
#[derive(Clone, Copy)]
pub(super) struct Passing<'e> {
    /// Before pity.
    pub(super) chance: f64,
    pub(super) pity: Option<&'e Pity>,
    pub(super) amount: Amount,
}

impl<'a> Model<'a> {
    pub(super) fn against(self, deck: &'a PreparedDeck) -> Self {
        Self { context: self.context.enemy_deck(deck), ..self }
    }

    pub(super) fn with_any_holdings(self) -> Self {
        Self { may_own_more: true, ..self }
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        Moment { context: &self.context, values: self.values }
    }

    /// `None` if the entry is not rolled at all.
    pub(super) fn passing<'e>(&self, entry: &'e Entry) -> Option<Passing<'e>> {
        if !self.is_present {
            return None;
        }
        if self.is_rough && self.dependencies.moves_with_variables(entry) {
            let most =
                entry.amount(self.moment()).most.max(1).min(entry.widest_terms().amount.most);
            let amount = Amount { least: most.min(1), most };
            let guess = Passing { chance: SOMETIMES, pity: None, amount };
            return entry.is_allowed(&self.context).then_some(guess);
        }
        entry.terms(self.moment()).ok().map(Passing::from)
    }

    /// The weight of each entry, which is 0 for one that a pick cannot land on.
    pub(super) fn weights(&self, choice: &Choice) -> Vec<f64> {
        let mut weights: Vec<f64> = choice.weights(self.moment()).collect();
        if !self.is_rough {
            return weights;
        }
        let guess = weights.iter().copied().fold(1.0, f64::max);
        for ((weight, entry), written) in
            weights.iter_mut().zip(&choice.entries).zip(&choice.weights.each)
        {
            let may_move =
                written.formula().is_some_and(|it| self.dependencies.changes(&it.expression))
                    || (self.dependencies.moves_with_variables(entry) && !written.is_zero());
            if *weight == 0.0 && may_move && entry.is_allowed(&self.context) {
                *weight = guess;
            }
        }
        weights
    }
}

impl<'e> From<Terms<'e>> for Passing<'e> {
    fn from(terms: Terms<'e>) -> Self {
        Self { chance: terms.chance.as_f64(), pity: terms.pity, amount: terms.amount }
    }
}

impl Passing<'_> {
    /// The chance that the entry passes; with pity, in the long run.
    pub(super) fn rate(self) -> f64 {
        let Some(pity) = self.pity else { return self.chance };
        let after = f64::from(pity.after);
        if self.chance == 0.0 {
            return 1.0 / after;
        }
        // One payment for each run, whose length is geometric and cut off at `after`.
        (self.chance / -((-self.chance).ln_1p() * after).exp_m1()).min(1.0)
    }

    /// The chance that it passes after a run of `misses`.
    pub(super) fn rate_after(self, misses: u32) -> f64 {
        let is_due = self.pity.is_some_and(|pity| misses.saturating_add(1) >= pity.after);
        if is_due { 1.0 } else { self.chance }
    }
}
