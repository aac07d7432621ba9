//! The chance that a roll gives at least one of something.
//!
//! Each event is followed by itself. Of two independent parts it is missed only if both miss it;
//! among options its chances add up by their shares; and over a uniform number of repeats the
//! misses are a geometric series. An event that no dependent part can bring about stays exact.

use rustc_hash::FxHashMap;

use super::draw::{Count, Method, Prize};
use super::model::Model;
use super::walk::Summarizer;
use crate::filter::{Catalogue, Label, PrintingIx};
use crate::resolve::entry::{Amount, BoosterPool, Payout};

/// Up to this share of a sheet, a slot's redraws fail to avoid a repeat under once in 10^12.
const SHARE_WITHOUT_REPEATS: f64 = 0.42;

/// Something of which a roll may give at least one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Event {
    AnyGrant,
    /// In any printing, by its position in the catalogue.
    Card(u32),
    Item(Label),
}

impl Event {
    pub(super) fn card(printing: PrintingIx, catalogue: &Catalogue) -> Self {
        Self::Card(catalogue.printing(printing).card)
    }
}

#[derive(Clone, Copy, Default)]
pub(super) struct Chance {
    pub(super) value: f64,
    /// Of a card, the most preferred of the printings in which it comes.
    pub(super) printing: PrintingIx,
    pub(super) is_dependent: bool,
}

impl Chance {
    fn is_certain(self) -> bool {
        self.value >= 1.0 && !self.is_dependent
    }
}

/// Every event that can happen.
pub(super) type Events = FxHashMap<Event, Chance>;

/// Which events to follow. There may be tens of thousands of cards, so they are asked for apart.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Chances {
    AllButCards,
    EveryCard,
    OneCard(u32),
}

impl Summarizer for Chances {
    type Summary = Events;

    fn nothing(&self) -> Events {
        Events::default()
    }

    fn leaf(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Events {
        if *self != Self::AllButCards {
            return self.cards(model, payout, amount);
        }
        let mut events = match payout {
            Payout::Items(..) => self.draw(model, payout, amount),
            _ => Events::default(),
        };
        add(&mut events, Event::AnyGrant, any_grant(model, payout, amount));
        events
    }

    fn and(&self, mut first: Events, mut second: Events) -> Events {
        if first.len() < second.len() {
            std::mem::swap(&mut first, &mut second);
        }
        for (event, other) in second {
            let chance = first.entry(event).or_insert(Chance { value: 0.0, ..other });
            let is_certain = chance.is_certain() || other.is_certain();
            chance.value = either(chance.value, other.value);
            chance.printing = chance.printing.min(other.printing);
            chance.is_dependent = !is_certain && (chance.is_dependent || other.is_dependent);
        }
        first
    }

    fn or(&self, options: impl Iterator<Item = (Events, f64)>) -> Events {
        let mut mixed = Events::default();
        for (mut option, share) in options {
            option.values_mut().for_each(|chance| chance.value *= share);
            if mixed.is_empty() {
                mixed = option;
                continue;
            }
            for (event, chance) in option {
                add(&mut mixed, event, chance);
            }
        }
        mixed
    }

    fn repeat(&self, one: Events, amount: Amount) -> Events {
        mapped(one, |chance| amount.any_success(chance))
    }

    fn mark_dependent(&self, summary: &mut Events) {
        summary.values_mut().for_each(|chance| chance.is_dependent = true);
    }
}

impl Chances {
    fn cards(self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Events {
        match payout {
            Payout::Items(..) => Events::default(),
            Payout::Pack(pack) => {
                let mut events = Events::default();
                for &card in &pack.cards {
                    self.add_card(&mut events, card, 1.0, model.catalogue);
                }
                mapped(events, |_| 1.0)
            }
            Payout::Boosters(boosters) => {
                let each = boosters.iter().map(|booster| {
                    let slots =
                        booster.slots.iter().map(|it| self.booster_slot(it, model.catalogue));
                    let all = slots.fold(Events::default(), |all, slot| self.and(all, slot));
                    (all, 1.0 / boosters.len() as f64)
                });
                self.repeat(self.or(each), amount)
            }
            _ => self.draw(model, payout, amount),
        }
    }

    fn draw(self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Events {
        let mut one = Events::default();
        let Some(draw) = model.draw(payout, amount) else { return one };
        if self == Self::EveryCard {
            one.reserve(draw.prizes.len());
        }
        for &(prize, value) in &draw.prizes {
            match prize {
                Prize::Card(card) => self.add_card(&mut one, card, value, model.catalogue),
                Prize::Item(name) => {
                    add(&mut one, Event::Item(name), Chance { value, ..Chance::default() });
                }
                Prize::UnknownItem { .. } => {}
            }
        }
        match draw.method {
            Method::Independent => self.repeat(one, amount),
            Method::EvenWithoutRepeats => {
                let picks = amount.capped_mean(draw.count.most_picks);
                mapped(one, |chance| chance * picks)
            }
            Method::Dependent => {
                self.mark_dependent(&mut one);
                self.repeat(one, amount)
            }
        }
    }

    fn booster_slot(self, slot: &BoosterPool, catalogue: &Catalogue) -> Events {
        let mut one = Events::default();
        for (card, chance) in slot.chances() {
            self.add_card(&mut one, card, chance, catalogue);
        }
        let count = f64::from(slot.count);
        let size = slot.cards.len() as f64;
        if slot.count <= 1 || slot.cards.len() == 1 {
            return mapped(one, |chance| chance * count.min(1.0));
        }
        if !slot.is_even() || count - 1.0 > size * SHARE_WITHOUT_REPEATS {
            self.mark_dependent(&mut one);
        }
        // Hypergeometric, since a card may be on the sheet in several printings.
        mapped(one, |chance| {
            let miss = |drawn: u8| 1.0 - chance * size / (size - f64::from(drawn)).max(1.0);
            1.0 - (0..slot.count).map(|drawn| miss(drawn).max(0.0)).product::<f64>()
        })
    }

    fn add_card(
        self,
        events: &mut Events,
        printing: PrintingIx,
        value: f64,
        catalogue: &Catalogue,
    ) {
        let card = catalogue.printing(printing).card;
        if self == Self::EveryCard || self == Self::OneCard(card) {
            add(events, Event::Card(card), Chance { value, printing, is_dependent: false });
        }
    }
}

/// The chance of at least one of two independent events.
pub(super) fn either(first: f64, second: f64) -> f64 {
    if first >= 1.0 || second >= 1.0 { 1.0 } else { first + second * (1.0 - first) }
}

fn any_grant(model: &Model<'_>, payout: &Payout, amount: Amount) -> Chance {
    let exact = |value| Chance { value, ..Chance::default() };
    match payout {
        Payout::Gold => exact(amount.share_where(|drawn| model.context.modifiers.gold(drawn) > 0)),
        Payout::Life
        | Payout::Shards
        | Payout::Custom(_)
        | Payout::Pack(_)
        | Payout::Boosters(_) => exact(amount.any_success(1.0)),
        _ => match model.count(payout, amount) {
            Some(Count { success, is_dependent, .. }) => {
                Chance { is_dependent, ..exact(amount.any_success(success)) }
            }
            None => exact(0.0),
        },
    }
}

/// Adds a way for `event` to happen that excludes those so far.
fn add(events: &mut Events, event: Event, way: Chance) {
    if way.value > 0.0 {
        let chance = events.entry(event).or_insert(Chance { value: 0.0, ..way });
        chance.value += way.value;
        chance.printing = chance.printing.min(way.printing);
        chance.is_dependent |= way.is_dependent;
    }
}

fn mapped(mut events: Events, new_chance: impl Fn(f64) -> f64) -> Events {
    // Most cards of a pool have one chance, and mapping it takes logarithms.
    let mut last_old = f64::NAN;
    let mut last_new = 0.0;
    events.retain(|_, chance| {
        if chance.value != last_old {
            last_old = chance.value;
            last_new = new_chance(last_old);
        }
        chance.value = last_new;
        last_new > 0.0
    });
    events
}
