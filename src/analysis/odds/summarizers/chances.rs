//! The chance that a roll gives at least one of something.
//!
//! Each event is followed by itself. Of two independent parts it is missed only if both miss it;
//! among options its chances add up by their shares; and over a uniform number of repeats the
//! misses are a geometric series. An event that no dependent part can bring about stays exact.

use rustc_hash::FxHashMap;

use crate::analysis::odds::model::{Draw, Method, Model};
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::filter::PrintingIx;
use crate::resolve::booster::TRIES_FOR_A_NEW_CARD;
use crate::resolve::entry::{Amount, Payout};
use crate::resolve::pool::{Name, Prize};

/// Something of which a roll may give at least one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Event {
    AnyGrant,
    Name(Name),
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Chance {
    pub(crate) value: f64,
    /// The most preferred of the printings in which a card comes.
    pub(crate) printing: PrintingIx,
    pub(crate) is_dependent: bool,
}

impl Chance {
    fn is_certain(self) -> bool {
        self.value >= 1.0 && !self.is_dependent
    }
}

/// The chance of every event that can happen.
pub(crate) type Events = FxHashMap<Event, Chance>;

/// Which events to follow. There may be tens of thousands of cards, so they are asked for apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Chances {
    AllButCards,
    EveryCard,
    OneCard(u32),
    Everything,
}

impl Summarizer for Chances {
    type Summary = Events;

    fn nothing(&self) -> Events {
        Events::default()
    }

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: Amount) -> Events {
        let is_gold = matches!(payout, Payout::Gold);
        let grants =
            |drawn| if is_gold { model.context.modifiers.gold(drawn) > 0 } else { drawn > 0 };
        self.any_grant(amount.share_where(grants), false)
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: Amount) -> Events {
        let mut names = Events::default();
        if matches!(self, Self::EveryCard | Self::Everything) {
            names.reserve(draw.prizes.len());
        }
        let is_dependent = draw.method == Method::Dependent;
        for (prize, value) in draw.granted() {
            let name = prize.name(model.catalogue);
            if self.follows(prize, name) {
                let printing = printing_of(prize);
                let chance = Chance { value, printing, is_dependent };
                add(&mut names, Event::Name(name), chance);
            }
        }
        let slots = draw.prizes.len() as f64;
        let own_slots = |chance: f64| (chance * slots).round();
        map_chances(&mut names, &|chance| match draw.method {
            Method::Independent | Method::Dependent => amount.any_success(chance),
            Method::EvenWithoutRepeats => any_of(own_slots(chance), slots, amount),
            Method::EvenWithFewRepeats => any_with_redraws(own_slots(chance), slots, amount.most),
        });
        names.extend(
            self.any_grant(amount.any_success(draw.count.success), draw.count.is_dependent),
        );
        names
    }

    fn pack(&self, _: Pack<'_>) -> Events {
        self.any_grant(1.0, false)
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

    fn scale(&self, summary: &mut Events, share: f64) {
        for chance in summary.values_mut() {
            chance.value *= share;
        }
    }

    fn mix_in(&self, mixed: &mut Events, mut option: Events, share: f64) {
        self.scale(&mut option, share);
        if mixed.len() < option.len() {
            std::mem::swap(mixed, &mut option);
        }
        for (event, chance) in option {
            add(mixed, event, chance);
        }
    }

    fn repeat(&self, mut one: Events, amount: Amount) -> Events {
        map_chances(&mut one, &|chance| amount.any_success(chance));
        one
    }

    fn mark_dependent(&self, summary: &mut Events) {
        summary.values_mut().for_each(|chance| chance.is_dependent = true);
    }

    fn size(summary: &Events) -> usize {
        summary.len()
    }

    fn lists_cards(&self) -> bool {
        *self != Self::AllButCards
    }
}

impl Chances {
    fn follows(self, prize: Prize, name: Name) -> bool {
        match (self, prize) {
            (Self::AllButCards, Prize::Item(_)) | (Self::EveryCard, Prize::Card(_)) => true,
            (Self::OneCard(card), _) => name == Name::Card(card),
            (Self::Everything, _) => true,
            _ => false,
        }
    }

    fn any_grant(self, value: f64, is_dependent: bool) -> Events {
        let mut events = Events::default();
        if matches!(self, Self::AllButCards | Self::Everything) {
            add(&mut events, Event::AnyGrant, Chance { value, is_dependent, ..Chance::default() });
        }
        events
    }
}

/// Returns the chance that picks which take no slot twice take any of `own` of the `slots`.
fn any_of(own: f64, slots: f64, amount: Amount) -> f64 {
    if own == 1.0 {
        return amount.capped_mean(slots as u64) / slots;
    }
    // Only a pack has a name in several such slots, and its count is fixed.
    let miss = |drawn: u64| (1.0 - own / (slots - drawn as f64)).max(0.0);
    1.0 - (0..amount.most).map(miss).product::<f64>()
}

/// Does as [`any_of`] for a pack's `count` cards, where a repeat is redrawn only so many times.
fn any_with_redraws(own: f64, slots: f64, count: u64) -> f64 {
    // `missed[n]` is the chance of n different cards so far, none of them from the `own` slots.
    let mut missed = vec![1.0];
    for given in 0..count {
        let tries = if (given as f64) < slots { TRIES_FOR_A_NEW_CARD } else { 1 };
        missed.push(0.0);
        for seen in (0..missed.len() - 1).rev().filter(|&seen| (seen as f64) < slots) {
            let unseen = slots - seen as f64;
            let repeats = (seen as f64 / slots).powi(tries);
            missed[seen + 1] += missed[seen] * (1.0 - repeats) * (unseen - own).max(0.0) / unseen;
            missed[seen] *= repeats;
        }
    }
    1.0 - missed.iter().sum::<f64>()
}

/// Returns the chance of at least one of two independent events.
pub(crate) fn either(first: f64, second: f64) -> f64 {
    if first >= 1.0 || second >= 1.0 { 1.0 } else { first + second * (1.0 - first) }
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

/// Returns the printing of a card. An item gets the default, which no one reads.
pub(crate) fn printing_of(prize: Prize) -> PrintingIx {
    if let Prize::Card(printing) = prize { printing } else { PrintingIx::default() }
}

/// Replaces the chance of each event, and drops the events that then cannot happen.
fn map_chances(events: &mut Events, new_chance: &dyn Fn(f64) -> f64) {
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
}
