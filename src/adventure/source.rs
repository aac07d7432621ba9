//! The places of a plane that pay. `analysis` works out their odds and pools.

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::Enemy;
use super::presence::Presence;
use crate::diagnostic::Location;
use crate::resolve::{Context, DeckPlan, PreparedDeck, RewardTable};
use crate::rng::RandomSource;
use crate::rng::sample::below;
use crate::text::fold;

/// One place in a plane that holds a reward table, from [`Plane::sources`](super::Plane::sources).
#[derive(Clone, Debug)]
pub struct RewardSource {
    pub(super) kind: SourceKind,
    pub(super) owner: String,
    pub(super) name: String,
    pub(super) location: Location,
    pub(super) table: RewardTable,
    pub(super) is_choice: bool,
    pub(super) presence: Presence,
    pub(super) decks: Vec<PreparedDeck>,
    /// What each of `decks` came from.
    pub(super) plans: Vec<DeckPlan>,
    pub(super) deck_certainty: DeckCertainty,
    /// The enemy's decks, of which one that could not be read keeps its position.
    pub(super) listed_plans: Arc<[Option<DeckPlan>]>,
    /// How many of these a first fight picks among.
    pub(super) first_fight_plans: usize,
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
    /// A table that belongs to no plane: see [`Plane::of_tables`](super::Plane::of_tables).
    Table,
}

impl RewardSource {
    pub(super) fn new(
        kind: SourceKind,
        owner: &str,
        location: Location,
        table: &RewardTable,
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

    /// Makes it the loot of a fight with `enemy`.
    pub(super) fn against(self, enemy: Option<&Enemy>) -> Self {
        let Some(enemy) = enemy else {
            return Self { deck_certainty: DeckCertainty::Unknown, ..self };
        };
        let deck_certainty = if enemy.copy_player_deck {
            DeckCertainty::Unknown
        } else if enemy.decks().any(DeckPlan::is_generated) {
            DeckCertainty::Sampled
        } else {
            DeckCertainty::Listed
        };
        let count = enemy.decks.len();
        Self {
            decks: enemy.decks().map(|plan| plan.example().clone()).collect(),
            plans: enemy.decks().cloned().collect(),
            deck_certainty,
            listed_plans: Arc::clone(&enemy.decks),
            first_fight_plans: if enemy.randomize_deck { count } else { count.min(1) },
            ..self
        }
    }

    /// The same place, with other entries.
    pub(crate) fn with_table(&self, table: &RewardTable) -> Self {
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

    /// The name by which [`Plane::source`](super::Plane::source) finds it: its owner, with a number
    /// if an earlier place has the same owner, as in `Quiet Neighbours (2)`.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where it was written.
    pub fn location(&self) -> &Location {
        &self.location
    }

    /// What it pays.
    pub fn table(&self) -> &RewardTable {
        &self.table
    }

    /// Whether the player takes only one of the grants of a roll.
    pub fn is_choice(&self) -> bool {
        self.is_choice
    }

    /// Whether a player can come to it at the context's difficulty. They cannot if its map object
    /// does not [spawn](super::MapObject::spawns_at) there, if its enemy does not exist, or if it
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
    /// if it picks at random, and otherwise the first. Its [`odds`](Self::odds) are over these.
    pub fn first_fight_decks(&self) -> impl Iterator<Item = &DeckPlan> {
        self.first_fight_plans().iter().flatten()
    }

    /// Picks one of its [`first_fight_decks`](Self::first_fight_decks) as
    /// [`Enemy::encounter`] does, and generates it if need be.
    pub fn pick_deck<R: RandomSource + ?Sized>(&self, rng: &mut R) -> Option<PreparedDeck> {
        let plans = self.first_fight_plans();
        let plan = plans.get(below(rng, plans.len() as u32) as usize)?.as_ref()?;
        Some(plan.build_prepared(rng).prepared)
    }

    /// Each is as likely. With one that could not be read, the enemy has no deck.
    pub(crate) fn first_fight_plans(&self) -> &[Option<DeckPlan>] {
        &self.listed_plans[..self.first_fight_plans]
    }

    /// Those that the enemy plays only once the player leads in wins, in that order.
    pub(crate) fn later_plans(&self) -> &[Option<DeckPlan>] {
        &self.listed_plans[self.first_fight_plans..]
    }

    pub(crate) fn deck_certainty(&self) -> DeckCertainty {
        self.deck_certainty
    }
}

/// Gives each of `sources` a name that no other has.
pub(super) fn name_apart(sources: &mut [RewardSource]) {
    // For each name that is taken, the last number that was tried after it.
    let mut taken: FxHashMap<String, u32> = sources.iter().map(|it| (fold(&it.owner), 0)).collect();
    for source in sources {
        let owner = fold(&source.owner);
        let mut number = taken[&owner] + 1;
        source.name.clone_from(&source.owner);
        if number > 1 {
            while taken.contains_key(&format!("{owner} ({number})")) {
                number += 1;
            }
            source.name += &format!(" ({number})");
        }
        taken.insert(owner, number);
    }
}

impl Enemy {
    /// A fight with it as a place that pays, to ask for its [odds](RewardSource::odds). That counts
    /// what a map adds to its rewards. The place has no location.
    pub fn source(&self) -> RewardSource {
        let tables: Vec<_> = [self.rewards()].into_iter().chain(&self.extra_rewards).collect();
        let table = RewardTable::joined(&self.rewards().resolver, &tables);
        RewardSource::new(SourceKind::Enemy, &self.name, Location::default(), &table)
            .against(Some(self))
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
