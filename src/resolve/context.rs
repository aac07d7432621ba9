//! The circumstances of a roll.

use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::hash::BuildHasher;
use std::sync::Arc;

use super::{Difficulty, Holdings, Inputs, Modifiers, Newcomer, PlayerTable, PreparedDeck};
use crate::cards::Colors;
use crate::formula::Declared;
use crate::spec::When;

/// The circumstances of a roll. No roll changes it. It only borrows, so make one whenever you roll.
///
/// The default is normal difficulty, all five colours, and no enemy, bonuses, flags or inputs.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) difficulty: Difficulty,
    pub(crate) colors: Colors,
    pub(crate) enemy_deck: Option<&'a PreparedDeck>,
    pub(crate) modifiers: Modifiers,
    pub(crate) flags: Option<&'a dyn Flags>,
    pub(crate) inputs: Option<&'a Inputs>,
    /// The player whom a question is about. A roll changes its player, and so holds them apart.
    player: Option<&'a dyn Holdings>,
}

impl<'a> Context<'a> {
    /// The default circumstances.
    pub const fn new() -> Self {
        Self {
            difficulty: Difficulty::NORMAL,
            colors: Colors::ALL,
            enemy_deck: None,
            modifiers: Modifiers::NONE,
            flags: None,
            inputs: None,
            player: None,
        }
    }

    /// Sets the difficulty.
    #[must_use]
    pub fn difficulty(self, difficulty: Difficulty) -> Self {
        Self { difficulty, ..self }
    }

    /// Sets the player's colours, which `colorID` stands for.
    #[must_use]
    pub fn colors(self, colors: Colors) -> Self {
        Self { colors, ..self }
    }

    /// Sets the deck that `deckCard` draws from.
    #[must_use]
    pub fn enemy_deck(self, deck: &'a PreparedDeck) -> Self {
        Self { enemy_deck: Some(deck), ..self }
    }

    /// Sets the player's bonuses.
    #[must_use]
    pub fn modifiers(self, modifiers: Modifiers) -> Self {
        Self { modifiers, ..self }
    }

    /// Sets the flags that `when` tests, such as `&["night"]`.
    #[must_use]
    pub fn flags(self, flags: &'a dyn Flags) -> Self {
        Self { flags: Some(flags), ..self }
    }

    /// Sets the variables that the game supplies. Any other is as the player's memory has it, or else
    /// at its start.
    #[must_use]
    pub fn inputs(self, inputs: &'a Inputs) -> Self {
        Self { inputs: Some(inputs), ..self }
    }

    /// These circumstances, for a question about the next rolls of `player`.
    pub(crate) fn about(self, player: &'a dyn Holdings) -> Self {
        Self { player: Some(player), ..self }
    }

    /// The player whom a question is about.
    pub(crate) fn player(&self) -> &'a dyn Holdings {
        self.player.unwrap_or(Newcomer::unchanging())
    }

    /// The circumstances in which amounts reach furthest.
    pub(crate) fn most_generous() -> Self {
        let modifiers = Modifiers::NONE.deck_cards(Modifiers::MOST_DECK_CARDS);
        Self::new().difficulty(Difficulty::RICHEST).modifiers(modifiers)
    }

    /// The value that the game supplies for the variable in `slot`.
    #[inline]
    pub(crate) fn input(&self, slot: usize, declared: &Arc<Declared>) -> Option<i64> {
        self.inputs?.at(slot, declared)
    }

    /// The value with which a roll begins for the variable in `slot`, of which the player's memory
    /// has `remembered`.
    #[inline(always)]
    pub(super) fn first_value(
        &self,
        slot: usize,
        declared: &Arc<Declared>,
        remembered: Option<i64>,
    ) -> i64 {
        match self.input(slot, declared).or(remembered) {
            Some(value) => declared.within_bounds(slot, value),
            None => declared.at(slot).1.start,
        }
    }

    /// The values with which the player's next roll of `table` would begin, by slot. Those that the
    /// table does not use are 0.
    pub(crate) fn values(&self, table: &PlayerTable) -> Vec<i64> {
        let declared = &table.resolver.0.variables;
        let mut values = table.blank_values();
        for &slot in &*table.variables {
            values[slot] = self.value(slot, declared);
        }
        values
    }

    /// The value with which the player's next roll would begin, for the variable in `slot`.
    pub(crate) fn value(&self, slot: usize, declared: &Arc<Declared>) -> i64 {
        self.first_value(slot, declared, self.player().memory().variable(declared.at(slot).0))
    }

    pub(crate) fn is_set(&self, flag: &str) -> bool {
        self.flags.is_some_and(|flags| flags.is_set(flag))
    }

    /// Whether the difficulty is one of those that `when` names, if it names any.
    pub(crate) fn has_difficulty_of(&self, when: &When) -> bool {
        let is_current = |name: &String| self.difficulty.is_named(name);
        when.difficulties.is_empty() || when.difficulties.iter().any(is_current)
    }

    pub(crate) fn satisfies(&self, when: &When) -> bool {
        let is_set = |flag: &String| self.is_set(flag);
        self.has_difficulty_of(when)
            && when.flags.iter().all(is_set)
            && !when.without_flags.iter().any(is_set)
    }
}

impl Default for Context<'_> {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Context<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Context")
            .field("difficulty", &self.difficulty)
            .field("colors", &self.colors)
            .field("enemy_deck", &self.enemy_deck)
            .field("modifiers", &self.modifiers)
            .field("inputs", &self.inputs)
            .finish_non_exhaustive()
    }
}

/// The flags of the game that are set, for `when`. Arrays, slices, vectors and sets of strings
/// serve.
///
/// ```
/// let weather: &[&str] = &["night", "rain"];
/// let context = spoils::Context::new().flags(&weather);
/// ```
pub trait Flags {
    /// Whether the flag of exactly this name is set.
    fn is_set(&self, flag: &str) -> bool;
}

impl<S: AsRef<str>, const N: usize> Flags for [S; N] {
    fn is_set(&self, flag: &str) -> bool {
        self.iter().any(|set| set.as_ref() == flag)
    }
}

impl<S: AsRef<str>> Flags for &[S] {
    fn is_set(&self, flag: &str) -> bool {
        self.iter().any(|set| set.as_ref() == flag)
    }
}

impl<S: AsRef<str>> Flags for Vec<S> {
    fn is_set(&self, flag: &str) -> bool {
        self.iter().any(|set| set.as_ref() == flag)
    }
}

impl Flags for BTreeSet<String> {
    fn is_set(&self, flag: &str) -> bool {
        self.contains(flag)
    }
}

impl<H: BuildHasher> Flags for HashSet<String, H> {
    fn is_set(&self, flag: &str) -> bool {
        self.contains(flag)
    }
}
