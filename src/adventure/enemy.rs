use std::sync::Arc;

use crate::cards::Deck;
use crate::resolve::deck_plan::BuiltDeck;
use crate::resolve::{Context, DeckPlan, Difficulty, Holdings, Loot, PlayerTable, PreparedDeck};
use crate::rng::RandomSource;
use crate::rng::sample::below;

/// Someone to fight, with decks to play and loot to drop.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Enemy {
    /// The name by which maps and [`Plane::enemy`](super::Plane::enemy) find it.
    pub name: String,
    /// The name shown to the player: `nameOverride`, or else `name`.
    pub display_name: String,
    /// Its starting life.
    pub life: u32,
    /// Whether it is a boss.
    pub boss: bool,
    /// Whether its deck is picked at random, and not by the player's wins.
    pub randomize_deck: bool,
    /// Whether it plays the player's own deck. Give that to [`Encounter::with_deck`].
    pub copy_player_deck: bool,
    /// Its `nextEnemy`, who fights beside it in the same duel. That one has decks, and no rewards.
    pub next: Option<Arc<Enemy>>,
    /// `None` for a deck that could not be read, so that the others keep their positions.
    pub(super) decks: Arc<[Option<DeckPlan>]>,
    rewards: PlayerTable,
    /// What a map adds. It has the same resolver as `rewards`.
    pub(super) extra_rewards: Option<PlayerTable>,
}

/// One fight with an [`Enemy`]: the deck that it plays, and so the loot that it can drop.
#[derive(Clone, Debug)]
pub struct Encounter {
    deck: Option<BuiltDeck>,
    rewards: PlayerTable,
}

impl Enemy {
    /// An enemy with no deck.
    pub fn new(name: impl Into<String>, rewards: impl Into<PlayerTable>) -> Self {
        let name = name.into();
        Self {
            display_name: name.clone(),
            name,
            life: 0,
            boss: false,
            randomize_deck: false,
            copy_player_deck: false,
            next: None,
            decks: Arc::new([]),
            rewards: rewards.into(),
            extra_rewards: None,
        }
    }

    /// Sets the decks that it may play.
    #[must_use]
    pub fn with_decks(self, decks: impl IntoIterator<Item = DeckPlan>) -> Self {
        Self { decks: decks.into_iter().map(Some).collect(), ..self }
    }

    /// The decks that it may play, without those that could not be read.
    pub fn decks(&self) -> impl Iterator<Item = &DeckPlan> {
        self.decks.iter().flatten()
    }

    /// Its own `rewards`, without those that a map adds.
    pub fn rewards(&self) -> &PlayerTable {
        &self.rewards
    }

    /// Picks its deck for one fight, and generates it if need be. `win_lead` is the player's wins
    /// over this enemy less their losses. As in Forge, the deck is the one at `win_lead` times a third
    /// of the difficulty's [`enemy_life_factor`](Difficulty::enemy_life_factor), rounded down, or else
    /// the last. On Normal, every third win brings the next deck.
    pub fn encounter<R: RandomSource + ?Sized>(
        &self,
        win_lead: u32,
        difficulty: Difficulty,
        rng: &mut R,
    ) -> Encounter {
        let count = self.decks.len() as u32;
        let position = if self.randomize_deck {
            below(rng, count)
        } else {
            difficulty.deck_position(win_lead).min(count.saturating_sub(1))
        };
        let plan = self.decks.get(position as usize).and_then(Option::as_ref);
        Encounter { deck: plan.map(|plan| plan.build_prepared(rng)), rewards: self.all_rewards() }
    }

    /// Its own rewards, followed by those that its map adds.
    pub(super) fn all_rewards(&self) -> PlayerTable {
        let tables: Vec<_> = [&self.rewards].into_iter().chain(&self.extra_rewards).collect();
        PlayerTable::joined(&self.rewards.resolver, &tables)
    }
}

impl Encounter {
    /// Makes the enemy play `deck` instead.
    #[must_use]
    pub fn with_deck(self, deck: Deck) -> Self {
        Self { deck: Some(BuiltDeck::new(deck, &self.rewards.resolver)), ..self }
    }

    /// The deck that the enemy plays. Without one, its `deckCard` entries fall short.
    pub fn deck(&self) -> Option<&Deck> {
        self.deck.as_ref().map(|deck| &*deck.list)
    }

    /// The same deck, for [`Context::enemy_deck`] when you roll other tables against it.
    pub fn prepared_deck(&self) -> Option<&PreparedDeck> {
        self.deck.as_ref().map(|deck| &deck.prepared)
    }

    /// The enemy's rewards, followed by those that its map adds.
    pub fn rewards(&self) -> &PlayerTable {
        &self.rewards
    }

    /// `context` with the enemy's deck, in which to roll the [`rewards`](Self::rewards) through
    /// equipment or to ask for their odds.
    pub fn context<'a>(&'a self, context: &Context<'a>) -> Context<'a> {
        match self.prepared_deck() {
            Some(deck) => context.enemy_deck(deck),
            None => *context,
        }
    }

    /// Rolls the [`rewards`](Self::rewards) against the enemy's deck.
    pub fn loot<R: RandomSource + ?Sized>(
        &self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        rng: &mut R,
    ) -> Loot {
        self.rewards.roll(player, &self.context(context), rng)
    }
}
