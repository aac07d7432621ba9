//! A table, with all that its odds depend on.

use std::cell::OnceCell;
use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::decks::EnemyDeck;
use super::figure::{Figure, Moments};
use super::measure::Measure;
use super::model::{DeckRole, Dependencies, Horizon, Model};
use super::steps::{OneRoll, Settled};
use super::summarizers::Event;
use crate::analysis::budget::Budget;
use crate::resolve::entry::Amount;
use crate::resolve::{Context, PlayerTable};

pub(super) struct Study<'a> {
    pub(super) table: &'a PlayerTable,
    pub(super) context: Context<'a>,
    /// The values of the variables before the first roll, by slot.
    pub(super) first_values: Vec<i64>,
    /// The enemy's decks, of which there is at least one.
    pub(super) decks: Vec<EnemyDeck<'a>>,
    pub(super) is_present: bool,
    pub(super) horizon: Horizon,
    pub(super) dependencies: Dependencies<'a>,
    /// What one question about the table may spend. It is divided, and never spent itself.
    pub(super) budget: Budget,
    pub(super) roll: OneRoll,
    /// Where the table settles, in a study of the long run.
    pub(super) settled: Option<Settled>,
    pub(super) samples: Samples,
}

/// What simulations have found. Each is run once, when a figure first needs it.
#[derive(Default)]
pub(super) struct Samples {
    pub(super) events: OnceCell<Seen<(Scope, Event)>>,
    /// The totals above 0.
    pub(super) totals: OnceCell<Hits<(Scope, Measure, u64)>>,
    pub(super) passes: OnceCell<Passes>,
}

/// The entries that a figure is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Table,
    Entry(usize),
}

/// The number of simulated trials in which each of some things happened.
pub(super) struct Hits<K> {
    pub(super) trials: u32,
    pub(super) counts: FxHashMap<K, u32>,
}

/// The amounts of each of some things, in the simulated trials that had any.
pub(super) struct Seen<K> {
    pub(super) trials: u32,
    pub(super) moments: FxHashMap<K, Moments>,
}

impl<K: Hash + Eq> Seen<K> {
    /// Returns the share of the trials that had any.
    pub(super) fn chance(&self, key: K) -> Figure {
        Figure::share(self.moments.get(&key).map_or(0, |seen| seen.count()), self.trials)
    }

    /// Returns the mean amount, of which one trial is thought to give at most `most`.
    pub(super) fn mean(&self, key: K, most: f64) -> Figure {
        let seen = self.moments.get(&key).copied().unwrap_or_default();
        Figure::sampled_mean(seen.padded_to(self.trials), self.trials, most)
    }
}

/// The terms under which each entry of the table was rolled in simulated trials.
pub(super) struct Passes {
    pub(super) trials: u32,
    pub(super) entries: Vec<EntryPasses>,
}

#[derive(Clone, Copy, Default)]
pub(super) struct EntryPasses {
    /// The probability that the entry passes.
    pub(super) chance: Moments,
    /// That probability times the mean of what the entry then pays.
    pub(super) mean: Moments,
    /// The least and the greatest amount under which it could pass.
    pub(super) amounts: Option<Amount>,
}

impl Study<'_> {
    /// Returns the model against the context's deck.
    pub(super) fn model(&self) -> Model<'_> {
        let is_one_deck = matches!(self.decks[..], [EnemyDeck::OfContext | EnemyDeck::Listed(_)]);
        Model {
            entries: &self.table.entries,
            context: self.context,
            first_values: &self.first_values,
            values: &self.first_values,
            resolver: &self.table.resolver,
            catalogue: self.table.resolver.catalogue(),
            dependencies: &self.dependencies,
            deck: if is_one_deck { DeckRole::TheOnlyOne } else { DeckRole::OneOfSeveral },
            is_present: self.is_present,
            horizon: self.horizon,
            is_rough: false,
            may_own_more: false,
        }
    }

    /// Returns a model against each of the enemy's decks.
    pub(super) fn models(&self) -> Vec<Model<'_>> {
        self.decks.iter().map(|deck| deck.model(self.model())).collect()
    }

    pub(super) fn positions(&self, scope: Scope) -> Vec<usize> {
        match scope {
            Scope::Table => self.model().all_positions(),
            Scope::Entry(position) => vec![position],
        }
    }
}
