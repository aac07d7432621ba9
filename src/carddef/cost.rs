//! Costs: merged by resource, checked as a whole, then paid.

use std::fmt;

use super::{
    Answer, Call, Cause, Choices, Counter, Flag, Game, Harm, Reason, Result, Stat, Value, Zone,
};
use crate::text::Escaped;

/// One part of a price. Parts of one resource are summed, and a sum below 0 is 0.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cost {
    /// From the paying side.
    Stat(Stat, i64),
    /// From the card.
    Counter(Counter, i64),
    /// Net damage, which is always affordable.
    NetDamage(i64),
    /// Agendas of the paying side's choice, which leave the game.
    Forfeit(i64),
    /// Trashing the card, which opens no window.
    TrashSelf,
}

impl Cost {
    /// A cost in credits.
    pub const fn credits(amount: i64) -> Self {
        Self::Stat(Stat::CREDITS, amount)
    }

    /// A cost in clicks.
    pub const fn clicks(amount: i64) -> Self {
        Self::Stat(Stat::CLICKS, amount)
    }

    pub(super) fn amount(&self) -> i64 {
        match *self {
            Self::Stat(_, n) | Self::Counter(_, n) | Self::NetDamage(n) | Self::Forfeit(n) => n,
            Self::TrashSelf => 1,
        }
    }

    pub(super) fn with_amount(&self, amount: i64) -> Self {
        let mut cost = self.clone();
        if let Self::Stat(_, n) | Self::Counter(_, n) | Self::NetDamage(n) | Self::Forfeit(n) =
            &mut cost
        {
            *n = amount;
        }
        cost
    }
}

/// Such as `credits (3)` or `power counters (1)`.
impl fmt::Display for Cost {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, suffix) = match self {
            Self::Stat(stat, _) => (stat.as_str(), ""),
            Self::Counter(counter, _) => (counter.as_str(), " counters"),
            Self::NetDamage(_) => ("net damage", ""),
            Self::Forfeit(_) => ("forfeited agendas", ""),
            Self::TrashSelf => return f.write_str("trashing the card"),
        };
        write!(f, "{}{suffix} ({})", Escaped(name.trim_start_matches(':')), self.amount())
    }
}

pub(super) fn merge(costs: &[Cost]) -> Vec<Cost> {
    let mut merged: Vec<Cost> = Vec::new();
    for cost in costs {
        match merged.iter_mut().find(|other| other.with_amount(0) == cost.with_amount(0)) {
            Some(sum) => *sum = sum.with_amount(sum.amount().saturating_add(cost.amount())),
            None => merged.push(cost.clone()),
        }
    }
    merged.retain(|cost| cost.amount() > 0);
    // Trashing clears the card's counters, so it comes after they are paid.
    merged.sort_by_key(|cost| !matches!(cost, Cost::Stat(..) | Cost::Counter(..)));
    merged
}

/// What is paid to play, install, rez or advance a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Terms {
    /// Every cost, and a click for all but a rez.
    Action,
    /// Every cost, and no click, as when another card's effect does it.
    NoClick,
    /// Only the `additional_cost`.
    AdditionalOnly,
    /// Nothing.
    Free,
    /// Nothing, and `rez_req` is not asked.
    Forced,
}

impl Terms {
    pub(super) fn price(self, basic: &[Cost], additional: &[Cost]) -> Vec<Cost> {
        merge(&match self {
            Self::Action => [&[Cost::clicks(1)], basic, additional].concat(),
            Self::NoClick => [basic, additional].concat(),
            Self::AdditionalOnly => additional.to_vec(),
            Self::Free | Self::Forced => Vec::new(),
        })
    }
}

impl Game {
    /// The most of this cost's resource that can be paid.
    fn means(&self, call: &Call, cost: &Cost) -> i64 {
        match cost {
            Cost::Stat(stat, _) => self.state.pool(call.side, stat),
            Cost::Counter(counter, _) => self.counters(call.card, counter.clone()),
            Cost::NetDamage(_) => i64::MAX,
            Cost::Forfeit(_) => self.cards(call.side, &Zone::Scored(call.side)).len() as i64,
            Cost::TrashSelf => i64::from(
                self.card(call.card).is_some_and(|card| card.zone != Zone::Discard)
                    && !self.has_flag(call.card, Flag::UNTRASHABLE),
            ),
        }
    }

    pub(super) fn within_means(&self, call: &Call, choices: Choices) -> Choices {
        let Choices::Spend(most) = choices else { return choices };
        Choices::Spend(most.with_amount(most.amount().min(self.means(call, &most))))
    }

    pub(super) fn afford(&self, call: &Call, costs: &[Cost]) -> Result<(), Reason> {
        let short = merge(costs).into_iter().find(|cost| cost.amount() > self.means(call, cost));
        short.map_or(Ok(()), |cost| Err(Reason::CannotPay(cost)))
    }

    /// Returns what was paid.
    pub(super) fn pay(&mut self, call: &Call, costs: &[Cost]) -> Result<Vec<Cost>> {
        self.afford(call, costs)?;
        let costs = merge(costs);
        for cost in costs.iter().cloned() {
            match cost {
                Cost::Stat(stat, amount) => self.gain(call.side, stat, -amount)?,
                Cost::Counter(counter, amount) => self.add_counters(call.card, counter, -amount)?,
                Cost::NetDamage(amount) => self.damage(Harm::NetDamage, amount)?,
                Cost::Forfeit(count) => (0..count).try_for_each(|_| self.forfeit(call))?,
                Cost::TrashSelf => self.trash(call.card, Cause::Cost).map(drop)?,
            }
        }
        Ok(costs)
    }

    fn forfeit(&mut self, call: &Call) -> Result {
        let agendas = self.cards(call.side, &Zone::Scored(call.side));
        let agendas = Choices::OneOf(agendas.into_iter().map(Value::Card).collect());
        match self.ask(call.side, Some(call.card), &[], "Forfeit which agenda?", agendas)? {
            Answer::Pick(Value::Card(agenda)) => self.move_to(agenda, Zone::Removed),
            _ => Err(Reason::NoChoice.into()),
        }
    }
}
