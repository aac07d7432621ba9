//! A table, with all that its odds depend on.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::decks::EnemyDeck;
use super::model::{DeckRole, Dependencies, Model};
use super::steps::Starts;
use super::summarizers::Event;
use crate::resolve::{Context, PlayerTable};

pub(super) struct Study<'a> {
    pub(super) table: &'a PlayerTable,
    pub(super) context: Context<'a>,
    /// The value of each of the resolver's variables before the first roll.
    pub(super) first_values: Vec<i64>,
    /// The enemy's decks, of which there is at least one.
    pub(super) decks: Vec<EnemyDeck<'a>>,
    pub(super) is_present: bool,
    pub(super) horizon: Horizon,
    /// Whether figures may be simulated. If not, the walk's stand-ins take their place.
    pub(super) may_sample: bool,
    pub(super) dependencies: Dependencies<'a>,
    pub(super) starts: Starts,
    /// The simulated hits, once a chance has needed them.
    pub(super) hits: OnceCell<Option<Hits>>,
}

/// The rolls that a study is of.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Horizon {
    NextRoll,
    /// The study is of one roll after very many.
    LongRun,
    /// The study is of so many rolls in a row, together.
    Rolls(u64),
}

/// The entries that a figure is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Table,
    Entry(usize),
}

/// The number of simulated trials in which each event happened.
pub(super) struct Hits {
    pub(super) trials: u32,
    pub(super) counts: FxHashMap<(Scope, Event), u32>,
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
            is_long_run: self.horizon == Horizon::LongRun,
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
