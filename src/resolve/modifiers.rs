//! A player's bonuses to what entries pay.

use std::ops::Add;

/// A player's standing bonuses. The bonuses of several sources are joined with `+`, in any order.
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

    pub(super) const MOST_DECK_CARDS: u32 = 3;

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

    #[inline]
    pub(super) fn changes_gold(self) -> bool {
        self.gold_flat != 0 || self.gold_percent != 0
    }

    /// What a drawn amount of gold becomes. None stays none.
    #[inline]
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
