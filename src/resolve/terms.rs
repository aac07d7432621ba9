//! What an entry means in a context.
//!
//! A compiled entry still leaves things to the moment: whether its `when` holds, how far the
//! difficulty scales its amount, which entries of a `oneOf` are in the running, and which cards it
//! draws from. Each of these is worked out here and nowhere else. The roll draws from the answers,
//! the odds sum over them, and compiling bounds a roll's cost by them, so the three cannot differ.

use super::amount::Amount;
use super::entry::{Chance, Choice, Entry, Limits, Payout, Tiers};
use super::{Context, Difficulty, Modifiers, ShortfallCause};
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::spec::Pity;

/// How likely an entry is to pay, and how much it pays then.
#[derive(Clone, Copy)]
pub(crate) struct Terms<'a> {
    pub(crate) chance: Chance,
    /// Makes it pay after a run of misses, whatever the chance.
    pub(crate) pity: Option<&'a Pity>,
    /// With the player's bonus to deck cards, and before any bonus to gold.
    pub(crate) amount: Amount,
}

impl Entry {
    /// `None` if the entry's `when` does not hold.
    #[inline(always)]
    pub(crate) fn terms(&self, context: &Context<'_>) -> Option<Terms<'_>> {
        let mut pity = None;
        if let Some(gate) = &self.gate {
            if !context.satisfies(&gate.when) {
                return None;
            }
            pity = gate.pity.as_ref();
        }
        Some(Terms { chance: self.chance, pity, amount: self.amount(context) })
    }

    /// The amount of its [`terms`](Self::terms), whether or not its `when` holds.
    #[inline(always)]
    pub(crate) fn amount(&self, context: &Context<'_>) -> Amount {
        self.quantity.amount(&context.difficulty, context.modifiers)
    }

    /// Terms that cover every context: the best chance, and the least and the greatest amount.
    pub(crate) fn widest_terms(&self) -> Terms<'_> {
        let best_bonus = Modifiers::NONE.deck_cards(Modifiers::MOST_DECK_CARDS);
        let poorest = self.quantity.amount(&Difficulty::INSANE, Modifiers::NONE);
        let richest = self.quantity.amount(&Difficulty::RICHEST, best_bonus);
        Terms {
            chance: self.chance,
            pity: self.gate.as_ref().and_then(|gate| gate.pity.as_ref()),
            amount: Amount { least: poorest.least, most: richest.most },
        }
    }
}

impl Choice {
    /// The weight of each entry, which is 0 where its `when` does not hold.
    pub(crate) fn weights<'a>(
        &'a self,
        context: &'a Context<'_>,
    ) -> impl Iterator<Item = u32> + Clone + 'a {
        (0..self.entries.len()).map(move |position| self.weight(position, context))
    }

    pub(super) fn weight(&self, position: usize, context: &Context<'_>) -> u32 {
        match &self.entries[position].gate {
            Some(gate) if !context.satisfies(&gate.when) => 0,
            _ => self.weights[position],
        }
    }
}

/// The cards that an entry draws from, of which there is at least one.
pub(crate) struct CardPool<'a> {
    pub(super) slots: &'a [PrintingIx],
    /// Absent where every slot is as likely.
    pub(super) tiers: Option<Tiers>,
    pub(crate) limits: Limits,
    /// Whether a card may have more than one slot.
    pub(crate) has_copies: bool,
}

/// Why an entry has nothing to draw from.
#[derive(Clone, Copy)]
pub(crate) struct NoPool {
    pub(crate) cause: ShortfallCause,
    /// What compiling found, if it could say more than the cause does.
    pub(crate) reason: Option<Label>,
}

impl Payout {
    /// The pool of a `card`, `union` or `deckCard`; `None` for the other types. It may be put in
    /// `buffer`.
    #[inline(always)]
    pub(crate) fn card_pool<'a>(
        &'a self,
        context: &Context<'a>,
        catalogue: &Catalogue,
        buffer: &'a mut Vec<PrintingIx>,
    ) -> Option<Result<CardPool<'a>, NoPool>> {
        let mut reason = None;
        let pool = match self {
            Self::Cards { source, limits, .. } => {
                let pool = source.pool(context.colors);
                reason = source.why_empty;
                CardPool {
                    slots: &pool.slots,
                    tiers: source.weights.map(|_| pool.tiers),
                    limits: *limits,
                    has_copies: pool.has_copies,
                }
            }
            Self::DeckCards(filter, limits, weights) => {
                let slots = match filter.pool(context.enemy_deck, context.colors, catalogue, buffer)
                {
                    Ok(slots) => slots,
                    Err(cause) => return Some(Err(NoPool { cause, reason })),
                };
                let tiers = weights.as_deref().map(|by| Tiers::new(slots, Some(by), catalogue));
                CardPool { slots, tiers, limits: *limits, has_copies: true }
            }
            _ => return None,
        };
        let has_no_weight = pool.tiers.as_ref().is_some_and(|tiers| tiers.as_slice().is_empty());
        if pool.slots.is_empty() || has_no_weight {
            return Some(Err(NoPool { cause: ShortfallCause::EmptyPool, reason }));
        }
        Some(Ok(pool))
    }
}

impl CardPool<'_> {
    /// Each slot that can be drawn, with its chance in a first draw that nothing refuses.
    pub(crate) fn chances(&self) -> Vec<(PrintingIx, f64)> {
        let tiers = self.tiers();
        let total: f64 = tiers.as_slice().iter().map(|tier| f64::from(tier.weight)).sum();
        let mut chances = Vec::with_capacity(self.slots.len());
        for tier in tiers.as_slice() {
            let chance = f64::from(tier.weight) / total / f64::from(tier.len);
            let slots = &self.slots[tier.start as usize..][..tier.len as usize];
            chances.extend(slots.iter().map(|&slot| (slot, chance)));
        }
        chances
    }

    /// Whether every slot is as likely as any other.
    pub(crate) fn is_even(&self) -> bool {
        self.tiers().as_slice().len() == 1
    }

    #[inline]
    pub(super) fn tiers(&self) -> Tiers {
        self.tiers.unwrap_or_else(|| Tiers::single(self.slots.len()))
    }
}
