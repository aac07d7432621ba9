//! What a roll knows of the moment and of the player.

use std::cell::Cell;
use std::collections::{BTreeSet, HashSet};
use std::fmt;
use std::hash::BuildHasher;
use std::ops::Add;

use super::{Difficulty, PityCounters, PreparedDeck, Resolver};
use crate::cards::Colors;
use crate::filter::CardRef;
use crate::formula::Variables;
use crate::spec::When;

/// The circumstances of a roll. It only borrows, so make one whenever you roll, on each thread
/// that rolls.
///
/// The default is normal difficulty, a player of all five colours who owns nothing, no enemy and
/// no flags.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub(crate) difficulty: Difficulty,
    pub(crate) colors: Colors,
    pub(crate) enemy_deck: Option<&'a PreparedDeck>,
    pub(crate) modifiers: Modifiers,
    pub(crate) flags: Option<&'a dyn Flags>,
    pub(crate) holdings: Option<&'a dyn Holdings>,
    pub(crate) pity: Option<&'a Cell<PityCounters>>,
    pub(crate) variables: Lent<'a>,
}

/// The variables of a context.
#[derive(Clone, Copy)]
pub(crate) enum Lent<'a> {
    /// Formulas read these, or else the starts, and no entry can set one.
    ToRead(Option<&'a Variables>),
    ToSet(&'a Cell<Variables>),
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
            holdings: None,
            pity: None,
            variables: Lent::ToRead(None),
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

    /// Sets what the player owns, which `maxOwned` and `ifOwned` count.
    #[must_use]
    pub fn holdings(self, holdings: &'a dyn Holdings) -> Self {
        Self { holdings: Some(holdings), ..self }
    }

    /// Lends the counters that entries with `pity` read and update as they are rolled.
    #[must_use]
    pub fn pity(self, counters: &'a mut PityCounters) -> Self {
        Self { pity: Some(Cell::from_mut(counters)), ..self }
    }

    /// Lends the variables that formulas read and that `set` updates as entries are rolled. Without
    /// them each variable is at its start, and an entry with a `set` is passed over.
    #[must_use]
    pub fn variables(self, variables: &'a mut Variables) -> Self {
        Self { variables: Lent::ToSet(Cell::from_mut(variables)), ..self }
    }

    /// The circumstances in which amounts reach furthest.
    pub(crate) fn most_generous() -> Self {
        let modifiers = Modifiers::NONE.deck_cards(Modifiers::MOST_DECK_CARDS);
        Self::new().difficulty(Difficulty::RICHEST).modifiers(modifiers)
    }

    /// The value of each of the resolver's variables, as a roll would begin with.
    pub(crate) fn values(&self, resolver: &Resolver) -> Vec<i64> {
        let declared = &resolver.0.variables;
        match self.variables {
            Lent::ToRead(variables) => declared.values(variables).collect(),
            Lent::ToSet(home) => declared.values(Some(&Borrowed::new(home).variables)).collect(),
        }
    }

    /// A copy of the lent counters, or else new ones.
    pub(crate) fn pity_counters(&self) -> PityCounters {
        let Some(lent) = self.pity else { return PityCounters::new() };
        let counters = lent.take();
        lent.set(counters.clone());
        counters
    }

    pub(crate) fn satisfies(&self, when: &When) -> bool {
        let is_set = |flag: &String| self.flags.is_some_and(|flags| flags.is_set(flag));
        let is_current = |name: &String| self.difficulty.is_named(name);
        (when.difficulties.is_empty() || when.difficulties.iter().any(is_current))
            && when.flags.iter().all(is_set)
            && !when.without_flags.iter().any(is_set)
    }
}

/// Variables that are out of their context. They go back even if one of the game's callbacks panics.
pub(super) struct Borrowed<'a> {
    home: &'a Cell<Variables>,
    pub(super) variables: Variables,
}

impl<'a> Borrowed<'a> {
    #[inline]
    pub(super) fn new(home: &'a Cell<Variables>) -> Self {
        Self { home, variables: home.take() }
    }
}

impl Drop for Borrowed<'_> {
    #[inline]
    fn drop(&mut self) {
        self.home.swap(Cell::from_mut(&mut self.variables));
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
            .finish_non_exhaustive()
    }
}

/// A player's standing bonuses. Those of several sources are joined with `+`, in any order.
///
/// Gold bonuses apply to each grant of gold after it is drawn, so they never change what else
/// drops: first the flat bonus, then the percentage, rounded once to nearest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Modifiers {
    /// Cards added to each `deckCard` entry that passes. No more than 3 count.
    pub deck_cards: u32,
    /// Gold added to each grant of gold.
    pub gold_flat: i32,
    /// The percentage by which each grant of gold then grows.
    pub gold_percent: i32,
}

impl Modifiers {
    /// No bonus.
    pub const NONE: Self = Self { deck_cards: 0, gold_flat: 0, gold_percent: 0 };

    const MOST_DECK_CARDS: u32 = 3;

    /// Sets the cards added to each `deckCard` entry.
    #[must_use]
    pub fn deck_cards(self, deck_cards: u32) -> Self {
        Self { deck_cards, ..self }
    }

    /// Sets the gold added to each grant of gold.
    #[must_use]
    pub fn gold_flat(self, gold_flat: i32) -> Self {
        Self { gold_flat, ..self }
    }

    /// Sets the percentage by which each grant of gold grows.
    #[must_use]
    pub fn gold_percent(self, gold_percent: i32) -> Self {
        Self { gold_percent, ..self }
    }

    #[inline]
    pub(crate) fn extra_deck_cards(self) -> u64 {
        self.deck_cards.min(Self::MOST_DECK_CARDS).into()
    }

    #[inline(always)]
    pub(super) fn changes_gold(self) -> bool {
        self.gold_flat != 0 || self.gold_percent != 0
    }

    /// What a drawn amount of gold becomes. None stays none.
    #[inline(always)]
    pub(crate) fn gold(self, drawn: u64) -> u64 {
        if self.changes_gold() && drawn > 0 { self.gold_with_bonuses(drawn) } else { drawn }
    }

    fn gold_with_bonuses(self, drawn: u64) -> u64 {
        let percent = 100_u64.saturating_add_signed(self.gold_percent.into());
        let base = drawn.saturating_add_signed(self.gold_flat.into());
        u64::try_from((u128::from(base) * u128::from(percent) + 50) / 100).unwrap_or(u64::MAX)
    }
}

impl Add for Modifiers {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            deck_cards: self.deck_cards.saturating_add(other.deck_cards),
            gold_flat: self.gold_flat.saturating_add(other.gold_flat),
            gold_percent: self.gold_percent.saturating_add(other.gold_percent),
        }
    }
}

/// What a player owns, for `maxOwned` and for requirements.
pub trait Holdings {
    /// Copies of the card, in all its printings together.
    fn card_copies(&self, card: CardRef<'_>) -> u32;

    /// Copies of the item. Ignore case, as reward files do.
    fn item_copies(&self, name: &str) -> u32;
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
