//! Reading a game. Totals are worked out when asked for, so none is ever stale.

use std::sync::Arc;

use super::{
    CardDef, CardHandle, CardState, Counter, Event, Flag, Game, Kind, Measure, Query, Side, Stat,
    Value, Zone,
};
use crate::text::fold;

fn total(parts: impl IntoIterator<Item = i64>) -> i64 {
    parts.into_iter().fold(0, i64::saturating_add)
}

/// These never fail: a card that does not exist has no counters, flags or subtypes, and sums saturate.
impl Game {
    /// A card, if it exists.
    pub fn card(&self, card: CardHandle) -> Option<&CardState> {
        self.state.cards.get(card.0)
    }

    /// A card's type, if it exists.
    pub fn kind(&self, card: CardHandle) -> Option<Kind> {
        Some(self.defs.get(card.0)?.kind)
    }

    /// Whether a card has a printed subtype, whatever its case.
    pub fn has_subtype(&self, card: CardHandle, subtype: &str) -> bool {
        self.defs.get(card.0).is_some_and(|def| def.keys.subtypes.contains(&fold(subtype)))
    }

    /// A side's cards in a zone, in the order that they came. The top of a deck is last.
    pub fn cards(&self, side: Side, zone: &Zone) -> Vec<CardHandle> {
        self.select(|card| card.side() == side && card.zone == *zone)
    }

    /// The cards that pass `filter`, in the order that they last moved.
    pub fn select(&self, filter: impl Fn(&CardState) -> bool) -> Vec<CardHandle> {
        let mut found: Vec<_> = self.all().filter(|(_, card, _)| filter(card)).collect();
        found.sort_by_key(|(_, card, _)| card.moved_at);
        found.into_iter().map(|(id, ..)| id).collect()
    }

    /// How many of a counter are on a card.
    pub fn counters(&self, card: CardHandle, counter: Counter) -> i64 {
        self.card(card).and_then(|card| card.counters.get(&counter)).copied().unwrap_or(0)
    }

    /// A side's stat, with all that its cards add.
    pub fn stat(&self, side: Side, stat: Stat) -> i64 {
        let mut parts = vec![self.state.pool(side, &stat)];
        for (id, card, def) in self.all().filter(|(_, card, _)| card.side() == side) {
            let keys = &def.keys;
            if card.is_active() && !stat.is_spent() {
                let bonuses = keys.in_play.iter().filter(|(given, _)| *given == stat);
                parts.extend(bonuses.map(|&(_, amount)| i64::from(amount)));
                parts.extend(keys.memory.filter(|_| stat == Stat::MEMORY).map(|used| -used));
            }
            if stat == Stat::AGENDA_POINTS && card.zone == Zone::Scored(side) {
                let replaced = keys.agendapoints_runner.as_ref().filter(|_| side == Side::Runner);
                parts.extend(self.query(id, replaced, &[]).or(keys.points));
            }
        }
        total(parts).max(stat.floor())
    }

    /// Printed strength, `strength_bonus`, boosts and other cards' adjustments. It has no floor.
    pub fn strength(&self, card: CardHandle) -> Option<i64> {
        let keys = &self.defs.get(card.0)?.keys;
        let bonus = self.query(card, keys.strength_bonus.as_ref(), &[]);
        let own = [keys.strength, bonus, Some(self.counters(card, Counter::BOOST))];
        let firm = self.has_flag(card, Flag::CANNOT_LOWER_STRENGTH);
        let others = self.adjustments(card, Measure::Strength).filter(|&by| by > 0 || !firm);
        Some(total(own.into_iter().flatten().chain(others)))
    }

    /// The advancement that an agenda needs: printed, `advancement_cost_bonus` and other cards'
    /// adjustments, and at least 0. `None` for any other card.
    pub fn advancement_cost(&self, card: CardHandle) -> Option<i64> {
        let keys = &self.defs.get(card.0).filter(|def| def.kind == Kind::Agenda)?.keys;
        let own =
            [keys.advancement_cost, self.query(card, keys.advancement_cost_bonus.as_ref(), &[])];
        let others = self.adjustments(card, Measure::AdvancementCost);
        Some(total(own.into_iter().flatten().chain(others)).max(0))
    }

    /// Whether a flag holds for a card, in any zone.
    pub fn has_flag(&self, card: CardHandle, flag: Flag) -> bool {
        let mut flags = self.defs.get(card.0).into_iter().flat_map(|def| &def.keys.flags);
        flags.any(|(name, holds)| *name == flag && self.query(card, Some(holds), &[]) == Some(true))
    }

    /// Whether a flag holds for any of a side's active cards, or of the Corp's unrezzed ones.
    pub fn any_flag(&self, side: Side, flag: Flag) -> bool {
        self.all().any(|(id, card, _)| {
            let in_play = card.is_active() || (card.installed && side == Side::Corp);
            card.side() == side && in_play && self.has_flag(id, flag.clone())
        })
    }

    /// Whose turn it is.
    pub fn turn(&self) -> Side {
        self.state.turn
    }

    /// How often an event has happened this turn. Its own handlers do not yet see it counted.
    pub fn times_this_turn(&self, event: Event) -> u64 {
        self.state.turn_events.get(&event).copied().unwrap_or(0)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = (CardHandle, &CardState, &Arc<CardDef>)> {
        let cards = self.state.cards.iter().zip(&self.defs).enumerate();
        cards.map(|(index, (card, def))| (CardHandle(index), card, def))
    }

    /// The answer of one of a card's keys, if it has that key.
    pub(super) fn query<T>(
        &self,
        card: CardHandle,
        key: Option<&Arc<dyn Query<T>>>,
        targets: &[Value],
    ) -> Option<T> {
        Some(key?(self, &self.call(card, targets).ok()?))
    }

    /// What each active card adds to a number of `target`.
    pub(super) fn adjustments(&self, target: CardHandle, of: Measure) -> impl Iterator<Item = i64> {
        self.all().filter(|(_, card, _)| card.is_active()).flat_map(move |(id, _, def)| {
            let matching = def.keys.adjustments.iter().filter(move |(measure, _)| *measure == of);
            matching.filter_map(move |(_, by)| self.query(id, Some(by), &[Value::Card(target)]))
        })
    }
}
