//! The chance that a roll gives at least one of each name, or the mean of its copies.
//!
//! Each event is followed by itself. Of two independent parts it is missed only if both miss it;
//! among options its chances add up by their shares; and over a uniform number of repeats the
//! misses are a geometric series. An event that no dependent part can bring about stays exact.

use rustc_hash::FxHashMap;

use crate::analysis::odds::model::{Draw, Method, Model, Yield};
use crate::analysis::odds::units::Units;
use crate::analysis::odds::walk::{Pack, Summarizer};
use crate::filter::PrintingIx;
use crate::resolve::booster::TRIES_FOR_A_NEW_CARD;
use crate::resolve::entry::Payout;
use crate::resolve::pool::{Name, Prize};

/// Something of which a roll may give at least one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum Event {
    AnyGrant,
    Name(Name),
}

/// The figure of one event.
#[derive(Clone, Copy, Default)]
pub(crate) struct OfEvent {
    pub(crate) value: f64,
    /// The most preferred of the printings in which a card comes.
    pub(crate) printing: PrintingIx,
    pub(crate) is_dependent: bool,
}

/// What is told of each event.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Statistic {
    /// The figure is the chance that it happens at all.
    Chance,
    /// The figure is the mean number of copies.
    Mean,
}

impl Statistic {
    /// Returns the figure of two independent parts together.
    pub(crate) fn of_both(self, first: f64, second: f64) -> f64 {
        match self {
            Self::Chance if first >= 1.0 || second >= 1.0 => 1.0,
            Self::Chance => first + second * (1.0 - first),
            Self::Mean => first + second,
        }
    }

    /// Returns the figure of as many independent parts as the amount, each with the figure `one`.
    pub(crate) fn repeated(self, one: f64, amount: &Units) -> f64 {
        match self {
            Self::Chance => amount.any_success(one),
            Self::Mean => one * amount.mean(),
        }
    }

    /// Undoes what rounding may have added to a certainty.
    pub(crate) fn bounded(self, figure: f64) -> f64 {
        if self == Self::Chance { figure.min(1.0) } else { figure }
    }

    fn of_pick(self, of_pick: &Yield) -> f64 {
        if self == Self::Chance { of_pick.arrives() } else { of_pick.mean_copies() }
    }
}

/// The figure of every event that can happen.
pub(crate) type Events = FxHashMap<Event, OfEvent>;

/// Which events to follow. There may be tens of thousands of cards, so they are asked for apart.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Wanted {
    AllButCards,
    EveryCard,
    OneCard(u32),
    Everything,
}

/// Sums up the `wanted` events, each by itself.
#[derive(Clone, Copy)]
pub(crate) struct ByEvent {
    pub(crate) wanted: Wanted,
    pub(crate) statistic: Statistic,
}

impl Summarizer for ByEvent {
    type Summary = Events;

    fn nothing(&self) -> Events {
        Events::default()
    }

    fn points(&self, model: &Model<'_>, payout: &Payout, amount: &Units) -> Events {
        let is_gold = matches!(payout, Payout::Gold);
        let grants =
            |drawn| if is_gold { model.context.modifiers.gold(drawn) > 0 } else { drawn > 0 };
        self.any_grant(amount.average(|amount| amount.share_where(grants)), false)
    }

    fn draw(&self, model: &Model<'_>, draw: &Draw, amount: &Units) -> Events {
        let mut names = Events::default();
        if matches!(self.wanted, Wanted::EveryCard | Wanted::Everything) {
            names.reserve(draw.prizes.len());
        }
        let is_dependent = draw.method == Method::Dependent;
        let of_class = Vec::from_iter(draw.yields.iter().map(|it| self.statistic.of_pick(it)));
        for (prize, chance, class) in draw.granted() {
            let name = prize.name(model.catalogue);
            if self.wanted.has(prize, name) {
                let (value, printing) = (chance * of_class[class], printing_of(prize));
                add(&mut names, Event::Name(name), OfEvent { value, printing, is_dependent });
            }
        }

        let slots = draw.prizes.len() as f64;
        let own_slots = |chance: f64| (chance * slots).round();
        let mean_picks = amount.capped_mean(draw.count.most_picks);
        map_figures(&mut names, &|one| match draw.method {
            _ if self.statistic == Statistic::Mean => one * mean_picks,
            Method::Independent | Method::Dependent => amount.any_success(one),
            // Only a pack has a name in several such slots, and its count is fixed.
            Method::EvenWithoutRepeats if own_slots(one) <= 1.0 => one * mean_picks,
            Method::EvenWithoutRepeats => any_of(own_slots(one), slots, amount.most()),
            Method::EvenWithFewRepeats => any_with_redraws(own_slots(one), slots, amount.most()),
        });

        let (arrives, _) = draw.mean_of(Yield::arrives);
        let may_lose = draw.yields.iter().any(|it| it.lost > 0.0);
        let is_dependent =
            draw.count.is_dependent || (may_lose && draw.method != Method::Independent);
        names.extend(self.any_grant(amount.any_success(arrives), is_dependent));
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
            let chance = first.entry(event).or_insert(OfEvent { value: 0.0, ..other });
            let is_sure = |it: OfEvent| it.value >= 1.0 && !it.is_dependent;
            let is_certain =
                self.statistic == Statistic::Chance && (is_sure(*chance) || is_sure(other));
            chance.value = self.statistic.of_both(chance.value, other.value);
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

    fn repeat(&self, mut one: Events, amount: &Units) -> Events {
        map_figures(&mut one, &|figure| self.statistic.repeated(figure, amount));
        one
    }

    fn mark_dependent(&self, summary: &mut Events) {
        summary.values_mut().for_each(|chance| chance.is_dependent = true);
    }

    fn size(summary: &Events) -> usize {
        summary.len()
    }

    fn lists_cards(&self) -> bool {
        self.wanted != Wanted::AllButCards
    }
}

impl Wanted {
    pub(crate) fn chances(self) -> ByEvent {
        ByEvent { wanted: self, statistic: Statistic::Chance }
    }

    fn has(self, prize: Prize, name: Name) -> bool {
        match (self, prize) {
            (Self::AllButCards, Prize::Item(_)) | (Self::EveryCard, Prize::Card(_)) => true,
            (Self::OneCard(card), _) => name == Name::Card(card),
            (Self::Everything, _) => true,
            _ => false,
        }
    }
}

impl ByEvent {
    fn any_grant(self, value: f64, is_dependent: bool) -> Events {
        let mut events = Events::default();
        if self.statistic == Statistic::Chance
            && matches!(self.wanted, Wanted::AllButCards | Wanted::Everything)
        {
            add(
                &mut events,
                Event::AnyGrant,
                OfEvent { value, is_dependent, ..OfEvent::default() },
            );
        }
        events
    }
}

/// Returns the chance that picks which take no slot twice take any of `own` of the `slots`.
fn any_of(own: f64, slots: f64, picks: u64) -> f64 {
    let miss = |drawn: u64| (1.0 - own / (slots - drawn as f64)).max(0.0);
    1.0 - (0..picks).map(miss).product::<f64>()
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

/// Adds a way for `event` to happen that excludes those so far.
fn add(events: &mut Events, event: Event, way: OfEvent) {
    if way.value > 0.0 {
        let chance = events.entry(event).or_insert(OfEvent { value: 0.0, ..way });
        chance.value += way.value;
        chance.printing = chance.printing.min(way.printing);
        chance.is_dependent |= way.is_dependent;
    }
}

/// Returns the printing of a card. An item gets the default, which no one reads.
pub(crate) fn printing_of(prize: Prize) -> PrintingIx {
    if let Prize::Card(printing) = prize { printing } else { PrintingIx::default() }
}

/// Replaces the figure of each event, and drops the events that then cannot happen.
fn map_figures(events: &mut Events, new_figure: &dyn Fn(f64) -> f64) {
    // Most cards of a pool have one chance, and mapping it takes logarithms.
    let mut last_old = f64::NAN;
    let mut last_new = 0.0;
    events.retain(|_, chance| {
        if chance.value != last_old {
            last_old = chance.value;
            last_new = new_figure(last_old);
        }
        chance.value = last_new;
        last_new > 0.0
    });
}
