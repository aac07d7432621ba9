//! A game, and the rule that an operation happens whole or not at all.

use std::fmt;
use std::sync::Arc;

use super::error::{MOST_DEPTH, MOST_STEPS};
use super::{
    Answer, Call, CardDef, CardHandle, Counter, Definitions, GameError, Harm, LogEntry, Result,
    Side, Stat, State, Value,
};
use crate::rng::{RewardRng, sample};

/// Definitions at work on a [`State`]. The host and the cards' effects use the same methods.
///
/// An operation that returns an error has changed nothing, the generator included. Besides the
/// refusals that each one lists, any can return the error of an effect that it sets off,
/// [`GameError::NeedsAnswer`], or [`GameError::UnknownCard`] for a handle that no card has.
#[derive(Clone)]
pub struct Game {
    pub(super) definitions: Definitions,
    /// Each card's definition, in the order of `state.cards`.
    pub(super) defs: Vec<Arc<CardDef>>,
    pub(super) state: State,
    pub(super) log: Vec<LogEntry>,
    /// The harms being attempted, innermost last, with what is left of each.
    pub(super) threats: Vec<(Harm, i64)>,
    pub(super) run: Run,
    pub(super) most_steps: u32,
}

/// What lasts only as long as the outermost operation.
#[derive(Clone, Default)]
pub(super) struct Run {
    depth: u32,
    steps: u32,
    /// The next is last.
    pub(super) answers: Vec<Answer>,
    /// Kept so that an effect which ignores an error cannot hide a prompt or a loop.
    pub(super) failure: Option<GameError>,
}

impl Game {
    /// A game with no cards, before the Corp's first turn. It draws from `rng` alone.
    pub fn new(definitions: &Definitions, rng: RewardRng) -> Self {
        Self {
            definitions: definitions.clone(),
            defs: Vec::new(),
            state: State::new(rng),
            log: Vec::new(),
            threats: Vec::new(),
            run: Run::default(),
            most_steps: MOST_STEPS,
        }
    }

    /// Takes up a saved game.
    ///
    /// # Errors
    /// If a card has no definition, or is hosted on itself or on a card that does not exist.
    pub fn restore(definitions: &Definitions, state: State) -> Result<Self> {
        let mut game = Self::new(definitions, state.rng.clone());
        for (index, card) in state.cards.iter().enumerate() {
            state.check_hosts(CardHandle(index))?;
            game.defs.push(definitions.find(&card.name)?);
        }
        Ok(Self { state, ..game })
    }

    /// All that there is to save.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The messages of abilities since the last call. They are not saved.
    pub fn take_log(&mut self) -> Vec<LogEntry> {
        std::mem::take(&mut self.log)
    }

    /// Adds to a side's stat. A loss stops at 0, except of memory, hand size, agenda points and
    /// the bonuses to rewards.
    ///
    /// # Errors
    /// If the sum overflows.
    pub fn gain(&mut self, side: Side, stat: Stat, amount: i64) -> Result {
        let sum = self.state.pool(side, &stat).checked_add(amount).ok_or(GameError::Overflow)?;
        let sum = sum.max(stat.floor());
        self.state.stats.entry(side).or_default().insert(stat, sum);
        Ok(())
    }

    /// Adds counters to a card. A loss stops at 0.
    ///
    /// # Errors
    /// If the sum overflows.
    pub fn add_counters(&mut self, card: CardHandle, counter: Counter, amount: i64) -> Result {
        let held = self.state.card_mut(card)?.counters.entry(counter).or_insert(0);
        *held = held.checked_add(amount).ok_or(GameError::Overflow)?.max(0);
        Ok(())
    }

    /// A uniform number in `0..bound` from the game's generator; 0 if `bound` is.
    pub fn random(&mut self, bound: u32) -> u32 {
        sample::below(&mut self.state.rng, bound)
    }

    pub(super) fn def(&self, card: CardHandle) -> Result<Arc<CardDef>> {
        self.defs.get(card.0).cloned().ok_or(GameError::UnknownCard)
    }

    pub(super) fn call(&self, card: CardHandle, targets: &[Value]) -> Result<Call> {
        let side = self.state.card(card)?.side();
        Ok(Call { card, side, actor: side, targets: targets.to_vec() })
    }

    /// Runs `operation`, and undoes it if it fails.
    ///
    /// The state is copied first and put back on an error. Operations nest, and a card's closure
    /// may ignore a refusal. Any other error is kept in `run.failure`, so that it fails every
    /// operation around it even if a closure drops it.
    pub(super) fn atomic<T>(
        &mut self,
        operation: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        if self.run.depth >= MOST_DEPTH || self.run.steps >= self.most_steps {
            self.run.failure.get_or_insert(GameError::TriggerLoop);
        }
        if let Some(failure) = &self.run.failure {
            return Err(failure.clone());
        }
        let state = self.state.clone();
        let threats = self.threats.clone();
        let logged = self.log.len();
        self.run.steps += 1;
        self.run.depth += 1;
        let mut result = operation(self);
        self.run.depth -= 1;
        if let Some(failure) = self.run.failure.take() {
            result = Err(failure);
        }
        if let Err(error) = &result {
            self.defs.truncate(state.cards.len());
            self.log.truncate(logged);
            self.state = state;
            self.threats = threats;
            if self.run.depth > 0 && !matches!(error, GameError::Refused(_)) {
                self.run.failure = Some(error.clone());
            }
        }
        if self.run.depth == 0 {
            self.run.steps = 0;
        }
        result
    }
}

impl fmt::Debug for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Game").field("cards", &self.state.cards.len()).finish_non_exhaustive()
    }
}
