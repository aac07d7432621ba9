//! The stats that shape rewards.

use super::{Game, Side, Stat};
use crate::resolve::Modifiers;

impl Stat {
    /// The fields of a `Modifiers`, in their order.
    pub(super) const BONUSES: [Self; 3] = [Self::DECK_CARDS, Self::GOLD_FLAT, Self::GOLD_PERCENT];
}

impl Game {
    /// A side's [`Stat::DECK_CARDS`], [`Stat::GOLD_FLAT`] and [`Stat::GOLD_PERCENT`], for
    /// [`Context::modifiers`](crate::Context::modifiers).
    pub fn modifiers(&self, side: Side) -> Modifiers {
        from_stats(Stat::BONUSES.map(|stat| self.stat(side, stat)))
    }
}

/// `modifiers` as amounts of [`Stat::BONUSES`].
pub(super) fn to_stats(modifiers: Modifiers) -> [i32; 3] {
    let deck_cards = modifiers.deck_cards.try_into().unwrap_or(i32::MAX);
    [deck_cards, modifiers.gold_flat, modifiers.gold_percent]
}

pub(super) fn from_stats(amounts: [i64; 3]) -> Modifiers {
    let [cards, flat, percent] = amounts.map(|n| n.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
    Modifiers::NONE.deck_cards(cards.max(0) as u32).gold_flat(flat).gold_percent(percent)
}
