//! Everything that changes in a game, as plain data.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::{Counter, Event, GameError, Once, Result, Stat};
use crate::rng::RewardRng;
use crate::version::Version;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Side {
    /// Installs face down, rezzes, advances and scores.
    Corp,
    /// Installs face up, accesses and steals.
    Runner,
}

/// One copy of a card in one game. It stays valid when the card moves and when the game is saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(transparent)]
pub struct CardHandle(pub(super) usize);

/// Where a card is.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Zone {
    /// Its owner's deck.
    Deck,
    /// Its owner's hand.
    Hand,
    /// Its owner's discard pile.
    Discard,
    /// Out of the game.
    Removed,
    /// Where an identity stays.
    Identity,
    /// Where a played card resolves, and a current stays.
    PlayArea,
    /// The Runner's installed cards.
    Rig,
    /// In or protecting the Corp's server of this name.
    Server(String),
    /// On another card.
    Hosted(CardHandle),
    /// A side's score area.
    Scored(Side),
}

impl Zone {
    pub(super) fn holds_installed(&self) -> bool {
        matches!(self, Self::Rig | Self::Server(_) | Self::Hosted(_))
    }

    pub(super) fn is_pile(&self) -> bool {
        matches!(self, Self::Deck | Self::Hand | Self::Discard | Self::Removed)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum Status {
    Inactive,
    /// Inactive, but its `events` are heard.
    Listening,
    Active,
    /// During `leave_play`: its events are gone, and its `in_play` still counts.
    Leaving,
}

/// What is true of one card now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct CardState {
    pub(super) name: String,
    pub(super) owner: Side,
    pub(super) zone: Zone,
    pub(super) installed: bool,
    pub(super) status: Status,
    pub(super) counters: BTreeMap<Counter, i64>,
    /// The clock at its last move, which orders a zone.
    pub(super) moved_at: u64,
    /// The clock when its handlers last changed, which orders triggers.
    pub(super) changed_at: u64,
}

impl CardState {
    /// Its definition's name.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whose card it is: the Runner's once it is stolen, and otherwise its owner's.
    pub fn side(&self) -> Side {
        if let Zone::Scored(side) = self.zone { side } else { self.owner }
    }

    /// Where it is.
    pub fn zone(&self) -> &Zone {
        &self.zone
    }

    /// Whether it is installed. A hosted card need not be.
    pub fn is_installed(&self) -> bool {
        self.installed
    }

    /// Whether it is in effect. For an installed card that means rezzed, or face up.
    pub fn is_active(&self) -> bool {
        matches!(self.status, Status::Active | Status::Leaving)
    }
}

/// Who shares the one use of an ability.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) enum User {
    Card(CardHandle),
    Key(String),
}

/// A game without its definitions. It saves with serde, under a format version, and
/// [`Game::restore`](super::Game::restore) takes it up again.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct State {
    version: Version<1>,
    pub(super) turn: Side,
    pub(super) stats: BTreeMap<Side, BTreeMap<Stat, i64>>,
    pub(super) cards: Vec<CardState>,
    pub(super) used: BTreeSet<(Once, User)>,
    pub(super) turn_events: BTreeMap<Event, u64>,
    pub(super) rng: RewardRng,
    clock: u64,
}

impl State {
    pub(super) fn new(rng: RewardRng) -> Self {
        let opening = |clicks| {
            BTreeMap::from([
                (Stat::CREDITS, 5),
                (Stat::HAND_SIZE, 5),
                (Stat::CLICKS_PER_TURN, clicks),
            ])
        };
        let mut runner = opening(4);
        runner.insert(Stat::MEMORY, 4);
        Self {
            version: Version,
            turn: Side::Corp,
            stats: BTreeMap::from([(Side::Corp, opening(3)), (Side::Runner, runner)]),
            cards: Vec::new(),
            used: BTreeSet::new(),
            turn_events: BTreeMap::new(),
            rng,
            clock: 0,
        }
    }

    pub(super) fn card(&self, card: CardHandle) -> Result<&CardState> {
        self.cards.get(card.0).ok_or(GameError::UnknownCard)
    }

    pub(super) fn card_mut(&mut self, card: CardHandle) -> Result<&mut CardState> {
        self.cards.get_mut(card.0).ok_or(GameError::UnknownCard)
    }

    /// What a side has of a stat apart from its cards, which is all that it can spend.
    pub(super) fn pool(&self, side: Side, stat: &Stat) -> i64 {
        self.stats.get(&side).and_then(|stats| stats.get(stat)).copied().unwrap_or(0)
    }

    pub(super) fn tick(&mut self) -> Result<u64> {
        self.clock = self.clock.checked_add(1).ok_or(GameError::Overflow)?;
        Ok(self.clock)
    }

    pub(super) fn set_status(&mut self, card: CardHandle, status: Status) -> Result {
        let now = self.tick()?;
        let card = self.card_mut(card)?;
        card.status = status;
        card.changed_at = now;
        Ok(())
    }

    /// Fails unless the chain of hosts under `card` comes to an end.
    pub(super) fn check_hosts(&self, mut card: CardHandle) -> Result {
        for _ in 0..=self.cards.len() {
            let Zone::Hosted(host) = self.card(card)?.zone else { return Ok(()) };
            card = host;
        }
        Err(GameError::HostingCycle)
    }
}
