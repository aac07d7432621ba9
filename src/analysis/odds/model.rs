//! A table's circumstances, against one deck: what the walk reads.

use super::dependencies::Dependencies;
use crate::filter::Catalogue;
use crate::resolve::entry::{Choice, Entry};
use crate::resolve::terms::{Moment, Terms};
use crate::resolve::{Context, PreparedDeck, Resolver};

#[derive(Clone, Copy)]
pub(super) struct Model<'a> {
    pub(super) context: Context<'a>,
    /// The variables, as the roll begins.
    pub(super) values: &'a [i64],
    pub(super) resolver: &'a Resolver,
    pub(super) catalogue: &'a Catalogue,
    pub(super) dependencies: &'a Dependencies<'a>,
    /// A place that is not in the game pays nothing.
    pub(super) is_present: bool,
}

impl<'a> Model<'a> {
    pub(super) fn against(self, deck: &'a PreparedDeck) -> Self {
        Self { context: self.context.enemy_deck(deck), ..self }
    }

    pub(super) fn moment(&self) -> Moment<'_> {
        Moment { context: &self.context, values: self.values }
    }

    /// `None` if the entry is not rolled at all.
    pub(super) fn terms<'e>(&self, entry: &'e Entry) -> Option<Terms<'e>> {
        if self.is_present { entry.terms(self.moment()).ok() } else { None }
    }

    /// The entries that a pick can land on, each with its chance.
    pub(super) fn options<'e>(&self, choice: &'e Choice) -> Vec<(&'e Entry, f64)> {
        let weights = choice.weights(self.moment());
        let total: f64 = weights.clone().sum();
        let options = choice.entries.iter().zip(weights).filter(|&(_, weight)| weight > 0.0);
        options.map(|(entry, weight)| (entry, weight / total)).collect()
    }
}

impl Terms<'_> {
    /// The chance that the entry passes; with pity, in the long run.
    pub(in crate::analysis) fn pass_rate(self) -> f64 {
        let chance = self.chance.as_f64();
        let Some(pity) = self.pity else { return chance };
        let after = f64::from(pity.after);
        if chance == 0.0 {
            return 1.0 / after;
        }
        // One payment for each run, whose length is geometric and cut off at `after`.
        (chance / -((-chance).ln_1p() * after).exp_m1()).min(1.0)
    }
}
