//! Events and turns. Handlers are found by looking at the cards, so none is ever left registered.

use std::cmp::Reverse;

use super::definition::Recurring;
use super::error::require;
use super::state::Status;
use super::{
    Ability, Call, CardDef, CardHandle, CardState, Counter, Event, Game, Once, Reason, Result,
    Side, Stat, Value, Zone,
};

fn is_heard(card: &CardState) -> bool {
    matches!(card.status, Status::Active | Status::Listening)
}

fn live_handlers<'a>(card: &CardState, def: &'a CardDef) -> &'a [(Event, Ability)] {
    match card.status {
        _ if is_heard(card) => &def.keys.events,
        Status::Inactive if card.installed && card.owner == Side::Corp => &def.keys.derezzed_events,
        _ => &[],
    }
}

impl Game {
    /// Raises an event on behalf of `actor`.
    ///
    /// The handlers are fixed first: those of the side whose turn it is, then the other's, and
    /// within a side the card that became live last goes first. One is passed over if its card has
    /// since moved or turned over, if it is suppressed, or if its ability may not start.
    ///
    /// # Errors
    /// If a handler fails.
    pub fn emit(&mut self, actor: Side, event: Event, targets: &[Value]) -> Result {
        self.dispatch(actor, event, targets, None)
    }

    /// Lets an inactive card's `events` be heard where it lies, until it moves.
    ///
    /// # Errors
    /// Refused if the card is active or installed.
    pub fn listen(&mut self, card: CardHandle) -> Result {
        let state = self.state.card(card)?;
        require(!state.is_active() && !state.installed, Reason::WrongCard)?;
        self.state.set_status(card, Status::Listening)
    }

    /// Begins a side's turn: forgets per-turn uses and events, sets its clicks, refills its
    /// recurring credits, then raises its event.
    ///
    /// # Errors
    /// If a handler fails.
    pub fn begin_turn(&mut self, side: Side) -> Result {
        let event = match side {
            Side::Corp => Event::CORP_TURN_BEGINS,
            Side::Runner => Event::RUNNER_TURN_BEGINS,
        };
        self.atomic(|game| {
            game.state.turn = side;
            game.state.used.retain(|(once, _)| *once != Once::PerTurn);
            game.state.turn_events.clear();
            for stats in game.state.stats.values_mut() {
                stats.remove(&Stat::CLICKS);
            }
            game.gain(side, Stat::CLICKS, game.stat(side, Stat::CLICKS_PER_TURN))?;
            for card in game.select(|card| card.side() == side && card.is_active()) {
                match &game.def(card)?.keys.recurring {
                    // An earlier card's function may have taken it out of play.
                    Some(_) if !game.state.card(card)?.is_active() => {}
                    Some(_) if game.is_suppressed(side, card, &event, &[]) => {}
                    Some(Recurring::Computed(fill)) => fill(game, &game.call(card, &[])?)?,
                    _ => game.refill(card)?,
                }
            }
            game.emit(side, event, &[])
        })
    }

    /// Raises the event for the end of the current turn.
    ///
    /// # Errors
    /// If a handler fails.
    pub fn end_turn(&mut self) -> Result {
        match self.state.turn {
            Side::Corp => self.emit(Side::Corp, Event::CORP_TURN_ENDS, &[]),
            Side::Runner => self.emit(Side::Runner, Event::RUNNER_TURN_ENDS, &[]),
        }
    }

    /// Forgets per-run uses and strength boosts. Call it as a run starts and as it ends.
    pub fn reset_run(&mut self) {
        self.state.used.retain(|(once, _)| *once != Once::PerRun);
        for card in &mut self.state.cards {
            card.counters.remove(&Counter::BOOST);
        }
    }

    /// Shuffles a side's hand into its deck, draws five, then runs its identity's `mulligan`.
    ///
    /// # Errors
    /// If an effect fails.
    pub fn mulligan(&mut self, side: Side) -> Result {
        self.atomic(|game| {
            for card in game.cards(side, &Zone::Hand) {
                game.move_to(card, Zone::Deck)?;
            }
            game.shuffle(side);
            game.draw(side, 5)?;
            for identity in game.cards(side, &Zone::Identity) {
                game.trigger(
                    game.def(identity)?.keys.mulligan.as_ref(),
                    game.call(identity, &[])?,
                )?;
            }
            Ok(())
        })
    }

    pub(super) fn refill(&mut self, card: CardHandle) -> Result {
        if let Some(Recurring::Fixed(credits)) = self.def(card)?.keys.recurring {
            self.state.card_mut(card)?.counters.insert(Counter::RECURRING, credits.into());
        }
        Ok(())
    }

    /// As [`emit`](Self::emit). `extra` is a handler of an inactive card, which counts as its owner's.
    pub(super) fn dispatch(
        &mut self,
        actor: Side,
        event: Event,
        targets: &[Value],
        extra: Option<(CardHandle, &Ability)>,
    ) -> Result {
        let mut queue = Vec::new();
        for (id, card, def) in self.all() {
            let live = live_handlers(card, def).iter().filter(|(heard, _)| *heard == event);
            let extra = extra.filter(|&(of, _)| of == id).map(|(_, handler)| (card.owner, handler));
            for (side, handler) in live.map(|(_, handler)| (card.side(), handler)).chain(extra) {
                let call = Call { card: id, side, actor, targets: targets.to_vec() };
                queue.push((call, (card.changed_at, card.moved_at), handler.clone()));
            }
        }
        queue.sort_by_key(|(call, stamps, _)| (call.side != self.state.turn, Reverse(stamps.0)));
        if !queue.is_empty() {
            self.atomic(|game| {
                for (call, stamps, handler) in queue {
                    let card = game.state.card(call.card)?;
                    let unchanged = (card.changed_at, card.moved_at) == stamps;
                    if unchanged && !game.is_suppressed(actor, call.card, &event, targets) {
                        game.trigger(Some(&handler), call)?;
                    }
                }
                Ok(())
            })?;
        }
        let times = self.state.turn_events.entry(event).or_insert(0);
        *times = times.saturating_add(1);
        Ok(())
    }

    fn is_suppressed(
        &self,
        actor: Side,
        receiver: CardHandle,
        event: &Event,
        args: &[Value],
    ) -> bool {
        self.all().filter(|(_, card, _)| is_heard(card)).any(|(id, card, def)| {
            def.keys.suppress.iter().filter(|(silenced, _)| silenced == event).any(|(_, req)| {
                let targets = [&[Value::Card(receiver)], args].concat();
                req(self, &Call { card: id, side: card.side(), actor, targets })
            })
        })
    }
}
