//! The open vocabularies. Each has the words that the runtime knows, and takes any other.

use std::borrow::Cow;

use serde::{Deserialize, Serialize};

macro_rules! vocabulary {
    ($summary:literal $type:ident { $($word:ident $name:literal $doc:literal,)* }) => {
        #[doc = $summary]
        #[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(transparent)]
        pub struct $type(Cow<'static, str>);

        impl $type {
            $(#[doc = $doc] pub const $word: Self = Self::new($name);)*

            /// One of your own. Names that start with `:` are the runtime's.
            pub const fn new(name: &'static str) -> Self {
                Self(Cow::Borrowed(name))
            }

            /// The name.
            pub fn as_str(&self) -> &str {
                &self.0
            }
        }

        impl From<String> for $type {
            fn from(name: String) -> Self {
                Self(Cow::Owned(name))
            }
        }
    };
}

vocabulary!("A number that a side has." Stat {
    CREDITS ":credits" "Starts at 5.",
    CLICKS ":clicks" "Set when a turn begins.",
    CLICKS_PER_TURN ":clicks-per-turn" "Starts at 3 for the Corp and 4 for the Runner.",
    HAND_SIZE ":hand-size" "Starts at 5.",
    MEMORY ":memory" "What active cards leave free of the Runner's 4.",
    AGENDA_POINTS ":agenda-points" "Includes the cards in the side's score area.",
    DECK_CARDS ":deck-cards" "Cards added to each `deckCard` reward.",
    GOLD_FLAT ":gold-flat" "Gold added to each reward of gold.",
    GOLD_PERCENT ":gold-percent" "The percentage by which each reward of gold then grows.",
});

vocabulary!("A kind of counter on a card." Counter {
    ADVANCEMENT ":advancement" "Added by advancing.",
    RECURRING ":recurring" "The card's recurring credits.",
    BOOST ":boost" "Adds to strength until [`Game::reset_run`](super::Game::reset_run).",
});

vocabulary!("Something that cards can react to. A card that it concerns is its first target." Event {
    CORP_TURN_BEGINS ":corp-turn-begins" "After the Corp's recurring credits are refilled.",
    CORP_TURN_ENDS ":corp-turn-ends" "The Corp's turn ends.",
    RUNNER_TURN_BEGINS ":runner-turn-begins" "After the Runner's recurring credits are refilled.",
    RUNNER_TURN_ENDS ":runner-turn-ends" "The Runner's turn ends.",
    PLAY ":play" "A card was played, and has resolved.",
    PRE_INSTALL ":pre-install" "An install is about to be paid for.",
    INSTALL ":install" "A card was installed.",
    REZ ":rez" "A card was rezzed.",
    DEREZ ":derez" "A card was derezzed.",
    ADVANCE ":advance" "A card was advanced, which merely placing a counter is not.",
    AGENDA_SCORED ":agenda-scored" "An agenda was scored.",
    AGENDA_STOLEN ":agenda-stolen" "An agenda was stolen.",
    PRE_ACCESS ":pre-access" "Before a card's `access` ability.",
    ACCESS ":access" "After a card's `access` ability, and before it is stolen or trashed.",
    PRE_HARM ":pre-harm" "Before a window: see [`Game::attempt`](super::Game::attempt).",
    TRASH ":trash" "A card is about to be discarded. The second target is the cause.",
    CARD_MOVED ":card-moved" "A card moved. The second target is the zone that it left.",
});

vocabulary!("A fact about a card, which does nothing until it is asked for." Flag {
    UNTRASHABLE ":untrashable" "The card survives trashing, unless its host leaves.",
    CANNOT_LOWER_STRENGTH ":cannot-lower-strength" "Other cards cannot take from its strength.",
    STOPS_STEALING ":stops-stealing" "On a Corp card in play: accessed agendas are not stolen.",
    ABILITIES_WHEN_STOLEN ":abilities-when-stolen" "The Runner can use the stolen agenda.",
});

impl Stat {
    /// Whether `in_play` pays it out for real. Other stats are totalled when they are asked for.
    pub(super) fn is_spent(&self) -> bool {
        [Self::CREDITS, Self::CLICKS].contains(self)
    }

    pub(super) fn floor(&self) -> i64 {
        let signed = [Self::MEMORY, Self::AGENDA_POINTS, Self::HAND_SIZE].contains(self);
        if signed || Self::BONUSES.contains(self) { i64::MIN } else { 0 }
    }
}
