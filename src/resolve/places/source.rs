//! One place that pays. `analysis` works out its odds and pools.

use std::fmt;
use std::sync::Arc;

use super::presence::Presence;
use crate::diagnostic::Location;
use crate::resolve::{Context, DeckPlan, PlayerTable, PreparedDeck};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// One place in a game that holds a reward table, from [`Places::sources`](super::Places::sources).
#[derive(Clone, Debug)]
pub struct RewardSource {
    pub(crate) kind: SourceKind,
    pub(crate) owner: String,
    pub(crate) name: String,
    pub(crate) location: Location,
    pub(crate) table: PlayerTable,
    pub(crate) is_choice: bool,
    pub(crate) presence: Presence,
    pub(crate) decks: Vec<PreparedDeck>,
    /// The plan that each of `decks` was built from.
    pub(crate) plans: Vec<DeckPlan>,
    pub(crate) deck_certainty: DeckCertainty,
    /// The enemy's decks, of which one that could not be read keeps its position.
    pub(crate) listed_plans: Arc<[Option<DeckPlan>]>,
    /// How many of `listed_plans` a first fight picks among.
    pub(crate) first_fight_plans: usize,
}

/// How much a source's [`decks`](RewardSource::decks) say of the decks that players will meet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum DeckCertainty {
    /// They are all of them.
    Listed,
    /// Some are examples of generated decks.
    Sampled,
    /// The enemy plays the player's deck, or is itself unknown.
    Unknown,
}

/// The kind of a [`RewardSource`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum SourceKind {
    /// An enemy's rewards, or those that a map adds to them.
    Enemy,
    /// A shop's stock.
    Shop,
    /// A chest or other loot on a map.
    Chest,
    /// A round of an arena.
    Arena,
    /// An action of a dialog on a map.
    Dialog,
    /// An action of a quest's dialog, or the quest's `reward`.
    Quest,
    /// An action of an item's `dialogOnUse`.
    Item,
    /// A tier of an event's prizes.
    Event,
    /// A table that belongs to no plane: see [`Places::new`](super::Places::new).
    Table,
}

impl RewardSource {
    pub(crate) fn new(
        kind: SourceKind,
        owner: &str,
        location: Location,
        table: &PlayerTable,
    ) -> Self {
        Self {
            kind,
            owner: owner.to_owned(),
            name: owner.to_owned(),
            location,
            table: table.clone(),
            is_choice: false,
            presence: Presence::Always,
            decks: Vec::new(),
            plans: Vec::new(),
            deck_certainty: DeckCertainty::Listed,
            listed_plans: Arc::new([]),
            first_fight_plans: 0,
        }
    }

    /// The same place, with other entries.
    pub(crate) fn with_table(&self, table: &PlayerTable) -> Self {
        Self { table: table.clone(), ..self.clone() }
    }

    /// What kind of place it is.
    pub fn kind(&self) -> SourceKind {
        self.kind
    }

    /// The `name` of the enemy, shop, quest, item or event. For what stands on a map, the
    /// object's name with the map's and its id: `Reliquary (maps/crypt.tmx #4)`.
    pub fn owner(&self) -> &str {
        &self.owner
    }

    /// The name by which [`Places::source`](super::Places::source) finds it: its owner, with a number
    /// if an earlier place has the same owner, as in `Quiet Neighbours (2)`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was written.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// What it pays.
    pub fn table(&self) -> &PlayerTable {
        &self.table
    }

    /// Whether the player takes only one of the grants of a roll.
    pub fn is_choice(&self) -> bool {
        self.is_choice
    }

    /// Whether a player can come to it at the context's difficulty. They cannot if its map object
    /// does not spawn there, if its enemy does not exist, or if it
    /// is in or behind a dialog's node that is disabled or broken.
    pub fn is_present(&self, context: &Context<'_>) -> bool {
        self.presence.at(context.difficulty)
    }

    /// The decks that the enemy may play and that could be read, generated ones from a fixed seed.
    /// Empty for all other kinds.
    pub fn decks(&self) -> &[PreparedDeck] {
        &self.decks
    }

    /// What each of its [`decks`](Self::decks) came from, in the same order.
    pub fn deck_plans(&self) -> &[DeckPlan] {
        &self.plans
    }

    /// `context` against each of its [`decks`](Self::decks), or as it is if there are none.
    pub fn contexts<'a>(&'a self, context: &Context<'a>) -> Vec<Context<'a>> {
        match self.decks.as_slice() {
            [_, ..] if self.table.needs_enemy_deck() => {
                self.decks.iter().map(|deck| context.enemy_deck(deck)).collect()
            }
            _ => vec![*context],
        }
    }

    /// Whether what it pays depends on which of several decks the enemy plays, or on a generated one.
    pub fn deck_varies(&self) -> bool {
        let varies = self.plans.len() > 1 || self.plans.iter().any(DeckPlan::is_generated);
        varies && self.table.needs_enemy_deck()
    }

    /// Those of its [`deck_plans`](Self::deck_plans) that the enemy may play in a first fight: all
    /// if it picks at random, and otherwise the first. Its odds are over these.
    pub fn first_fight_decks(&self) -> impl Iterator<Item = &DeckPlan> {
        self.first_fight_plans().iter().flatten()
    }

    /// Picks one of its [`first_fight_decks`](Self::first_fight_decks) as an encounter does, and
    /// generates it if need be.
    pub fn pick_deck<R: RandomSource + ?Sized>(&self, rng: &mut R) -> Option<PreparedDeck> {
        let plans = self.first_fight_plans();
        let plan = plans.get(below(rng, plans.len() as u32) as usize)?.as_ref()?;
        Some(plan.build_prepared(rng).prepared)
    }

    /// The decks of a first fight, each as likely. With one that could not be read, the enemy has none.
    pub(crate) fn first_fight_plans(&self) -> &[Option<DeckPlan>] {
        &self.listed_plans[..self.first_fight_plans]
    }

    /// The decks that the enemy plays only once the player leads in wins, in that order.
    pub(crate) fn later_plans(&self) -> &[Option<DeckPlan>] {
        &self.listed_plans[self.first_fight_plans..]
    }

    pub(crate) fn deck_certainty(&self) -> DeckCertainty {
        self.deck_certainty
    }
}

impl SourceKind {
    /// Its name in lower case, such as `enemy`.
    pub fn as_str(self) -> &'static str {
        match self {
            Self::Enemy => "enemy",
            Self::Shop => "shop",
            Self::Chest => "chest",
            Self::Arena => "arena",
            Self::Dialog => "dialog",
            Self::Quest => "quest",
            Self::Item => "item",
            Self::Event => "event",
            Self::Table => "table",
        }
    }
}

impl fmt::Display for SourceKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}
