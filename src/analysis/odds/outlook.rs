//! What something gives on average, and how such outlooks combine.

use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::Measure;
use crate::cards::Rarity;
use crate::filter::{Label, PrintingIx};

/// Something of which a roll may give at least one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Event {
    AnyGrant,
    Card(usize),
    Item(Label),
}

/// Something that adds up over a roll's grants.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Total {
    Of(Measure),
    CardsOf(Rarity),
    Custom(Label),
    Worth,
    /// Entries visited and cards drawn, by which a simulation paces itself.
    Effort,
}

#[derive(Clone, Copy)]
pub(super) struct CardChance {
    pub(super) chance: f64,
    /// The most preferred of the printings in which the card comes.
    pub(super) printing: PrintingIx,
}

#[derive(Clone, Default)]
pub(super) struct Outlook {
    /// Of all events but cards.
    pub(super) chances: FxHashMap<Event, f64>,
    pub(super) means: BTreeMap<Total, f64>,
    /// By the card's position in the catalogue. There may be tens of thousands.
    pub(super) cards: FxHashMap<u32, CardChance>,
    /// Whether there is no closed form, so that the keys are right but the figures are not.
    pub(super) needs_simulation: bool,
}

impl Outlook {
    pub(super) fn add_chance(&mut self, event: Event, chance: f64) {
        if chance > 0.0 {
            *self.chances.entry(event).or_default() += chance;
        }
    }

    pub(super) fn add_mean(&mut self, total: Total, mean: f64) {
        if mean > 0.0 {
            *self.means.entry(total).or_default() += mean;
        }
    }

    pub(super) fn add_card(&mut self, card: u32, printing: PrintingIx, chance: f64) {
        if chance > 0.0 {
            *self.card(card, printing) += chance;
        }
    }

    /// The chance of a card that comes in `printing`, which is 0 if the card is new.
    pub(super) fn card(&mut self, card: u32, printing: PrintingIx) -> &mut f64 {
        let known = self.cards.entry(card).or_insert(CardChance { chance: 0.0, printing });
        known.printing = printing.min(known.printing);
        &mut known.chance
    }

    pub(super) fn chance(&self, event: Event) -> f64 {
        self.chances.get(&event).copied().unwrap_or(0.0)
    }

    /// Adds something that happens as well, independently.
    pub(super) fn and(&mut self, other: &Self) {
        for (&event, &chance) in &other.chances {
            let known = self.chances.entry(event).or_default();
            *known += chance * (1.0 - *known);
        }
        if self.cards.is_empty() {
            self.cards.clone_from(&other.cards);
        } else {
            self.cards.reserve(other.cards.len().saturating_sub(self.cards.len()));
            for (&card, its) in &other.cards {
                let known = self.card(card, its.printing);
                *known += its.chance * (1.0 - *known);
            }
        }
        self.add_all_but_chances(other, 1.0);
    }

    /// Adds something that happens instead, this `share` of the time.
    pub(super) fn or(&mut self, other: &Self, share: f64) {
        other.chances.iter().for_each(|(&event, &chance)| self.add_chance(event, chance * share));
        for (&card, its) in &other.cards {
            self.add_card(card, its.printing, its.chance * share);
        }
        self.add_all_but_chances(other, share);
    }

    fn add_all_but_chances(&mut self, other: &Self, share: f64) {
        other.means.iter().for_each(|(&total, &mean)| self.add_mean(total, mean * share));
        self.needs_simulation |= other.needs_simulation;
    }

    /// All but the chances and printings of single cards, which are most of its size.
    pub(super) fn without_cards(self) -> Self {
        Self { cards: FxHashMap::default(), ..self }
    }

    /// Maps every chance by `chance_of`, and multiplies every mean by `times`.
    pub(super) fn scaled(mut self, times: f64, chance_of: impl Fn(f64) -> f64) -> Self {
        // Most cards of a pool have one chance, and mapping it takes logarithms.
        let mut last = (f64::NAN, 0.0);
        let mut map = |chance: &mut f64| {
            if *chance != last.0 {
                last = (*chance, chance_of(*chance));
            }
            *chance = last.1;
            last.1 > 0.0
        };
        self.chances.retain(|_, chance| map(chance));
        self.cards.retain(|_, card| map(&mut card.chance));
        self.means.values_mut().for_each(|mean| *mean *= times);
        self.means.retain(|_, mean| *mean > 0.0);
        self
    }
}
