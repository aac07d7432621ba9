//! Moving cards, and their entering and leaving play.

use std::mem;

use super::error::require;
use super::state::Status;
use super::{
    CardHandle, CardState, Cause, Counter, Event, Game, Kind, Reason, Result, Side, Value, Zone,
};

impl Game {
    /// Makes a copy of the named card for `owner`. An identity is active at once.
    ///
    /// # Errors
    /// If no definition has the name. Refused unless the zone is a deck, hand or discard pile, is
    /// out of the game, or is [`Zone::Identity`] for an identity.
    pub fn create(&mut self, owner: Side, name: &str, zone: Zone) -> Result<CardHandle> {
        let is_identity = self.definitions.find(name)?.kind == Kind::Identity;
        if zone.is_pile() {
            return self.add_card(owner, name, zone);
        }
        require(is_identity && zone == Zone::Identity, Reason::WrongZone)?;
        self.atomic(|game| {
            let card = game.add_card(owner, name, zone)?;
            game.activate(card, true).map(|()| card)
        })
    }

    /// Moves a card. If that takes it out of play, what it hosts is trashed and it is deactivated.
    ///
    /// # Errors
    /// Refused for a move into play, which is for [`install`](Self::install) and
    /// [`play`](Self::play). As [`host`](Self::host) for a move onto a card.
    pub fn move_to(&mut self, card: CardHandle, zone: Zone) -> Result {
        let installed = self.state.card(card)?.installed && zone.holds_installed();
        let is_open = zone.is_pile() || matches!(zone, Zone::Hosted(_) | Zone::Scored(_));
        require(installed || is_open, Reason::WrongZone)?;
        self.atomic(|game| game.shift(card, zone, installed).map(drop))
    }

    /// Puts a card on another. It stays installed and active if it was, and does not become so.
    ///
    /// # Errors
    /// If the card would host itself. Refused if the host is not in play.
    pub fn host(&mut self, card: CardHandle, host: CardHandle) -> Result {
        self.move_to(card, Zone::Hosted(host))
    }

    /// Moves the top `count` cards of a side's deck to its hand, or as many as there are.
    ///
    /// # Errors
    /// If an effect fails.
    pub fn draw(&mut self, side: Side, count: usize) -> Result {
        self.atomic(|game| {
            for _ in 0..count {
                let Some(top) = game.cards(side, &Zone::Deck).pop() else { break };
                game.move_to(top, Zone::Hand)?;
            }
            Ok(())
        })
    }

    /// Shuffles a side's deck.
    pub fn shuffle(&mut self, side: Side) {
        let deck = self.cards(side, &Zone::Deck);
        // Fisher and Yates, on the times of the last moves, which are what orders a zone.
        for last in (1..deck.len()).rev() {
            let a = deck[last].0;
            let b = deck[self.random(last as u32 + 1) as usize].0;
            let cards = &mut self.state.cards;
            (cards[a].moved_at, cards[b].moved_at) = (cards[b].moved_at, cards[a].moved_at);
        }
    }

    pub(super) fn add_card(&mut self, owner: Side, name: &str, zone: Zone) -> Result<CardHandle> {
        let def = self.definitions.find(name)?;
        let now = self.state.tick()?;
        self.state.cards.push(CardState {
            name: def.name.clone(),
            owner,
            installed: zone.holds_installed(),
            zone,
            status: Status::Inactive,
            counters: Default::default(),
            moved_at: now,
            changed_at: now,
        });
        self.defs.push(def);
        Ok(CardHandle(self.defs.len() - 1))
    }

    pub(super) fn has_moved(&self, card: CardHandle, before: &CardState) -> bool {
        self.card(card).is_none_or(|now| now.zone != before.zone)
    }

    /// A whole move. Returns `false` if what it set off moved the card elsewhere first.
    pub(super) fn shift(&mut self, card: CardHandle, zone: Zone, installed: bool) -> Result<bool> {
        let before = self.state.card(card)?.clone();
        if !(before.installed && installed) {
            // An effect of one hosted card can move another, so each is looked for afresh.
            while let Some(&hosted) = self.select(|it| it.zone == Zone::Hosted(card)).first() {
                self.trash(hosted, Cause::HostLeft)?;
            }
            self.deactivate(card)?;
            if self.has_moved(card, &before) {
                return Ok(false);
            }
            self.state.set_status(card, Status::Inactive)?;
            if !matches!(zone, Zone::Scored(_)) {
                self.state.card_mut(card)?.counters.clear();
            }
        }
        self.state.card_mut(card)?.installed = installed;
        let left = self.place(card, zone)?;
        self.announce_move(card, left).map(|()| true)
    }

    /// Changes a card's zone and nothing else, and returns the one that it left.
    pub(super) fn place(&mut self, card: CardHandle, zone: Zone) -> Result<Zone> {
        if let Zone::Hosted(host) = zone {
            require(!self.state.card(host)?.zone.is_pile(), Reason::WrongZone)?;
        }
        self.state.card_mut(card)?.moved_at = self.state.tick()?;
        let left = mem::replace(&mut self.state.card_mut(card)?.zone, zone);
        self.state.check_hosts(card).map(|()| left)
    }

    pub(super) fn announce_move(&mut self, card: CardHandle, left: Zone) -> Result {
        let call = self.call(card, &[Value::Zone(left.clone())])?;
        let side = call.side;
        self.trigger(self.def(card)?.keys.move_zone.as_ref(), call)?;
        self.emit(side, Event::CARD_MOVED, &[Value::Card(card), Value::Zone(left)])
    }

    pub(super) fn activate(&mut self, card: CardHandle, with_own_ability: bool) -> Result {
        let def = self.def(card)?;
        if !def.keys.data.is_empty() {
            let counters = &mut self.state.card_mut(card)?.counters;
            counters.retain(|counter, _| *counter == Counter::ADVANCEMENT);
            counters.extend(def.keys.data.iter().map(|(name, n)| (name.clone(), i64::from(*n))));
        }
        self.refill(card)?;
        self.state.set_status(card, Status::Active)?;
        self.pay_out_in_play(card, 1)?;
        self.trigger(def.keys.own.as_ref().filter(|_| with_own_ability), self.call(card, &[])?)
    }

    /// Does nothing to a card that is not active. Counters stay.
    pub(super) fn deactivate(&mut self, card: CardHandle) -> Result {
        let before = self.state.card(card)?.clone();
        if before.status != Status::Active {
            return Ok(());
        }
        self.state.set_status(card, Status::Leaving)?;
        // A swapped agenda has left the Corp's score area by now, and is still the Corp's to undo.
        let mut call = self.call(card, &[])?;
        call.side = before.owner;
        call.actor = before.owner;
        self.trigger(self.def(card)?.keys.leave_play.as_ref(), call)?;
        if before.installed {
            self.pay_out_in_play(card, -1)?;
        }
        match self.state.card(card)?.status {
            Status::Leaving => self.state.set_status(card, Status::Inactive),
            _ => Ok(()),
        }
    }

    pub(super) fn pay_out_in_play(&mut self, card: CardHandle, sign: i64) -> Result {
        let def = self.def(card)?;
        let side = self.state.card(card)?.owner;
        for (stat, amount) in def.keys.in_play.iter().filter(|(stat, _)| stat.is_spent()) {
            self.gain(side, stat.clone(), sign * i64::from(*amount))?;
        }
        Ok(())
    }
}
