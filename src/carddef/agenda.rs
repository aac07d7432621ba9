//! Advancing, scoring, accessing, stealing and swapping.

use super::cost::merge;
use super::error::require;
use super::state::Status;
use super::{
    Advanceable, Answer, Call, CardHandle, Cause, Choices, Cost, Counter, Event, Flag, Game, Kind,
    Measure, Reason, Result, Side, Terms, Value, Zone,
};

impl Game {
    /// Advances an installed card, which costs a credit.
    ///
    /// # Errors
    /// Refused unless it is an agenda or its `advanceable` allows it, or if the Corp cannot pay.
    pub fn advance(&mut self, card: CardHandle, terms: Terms) -> Result {
        let def = self.def(card)?;
        let state = self.state.card(card)?;
        let allowed = match def.keys.advanceable {
            Some(Advanceable::Always) => true,
            Some(Advanceable::WhileRezzed) => state.is_active(),
            Some(Advanceable::WhileUnrezzed) => !state.is_active(),
            None => def.kind == Kind::Agenda,
        };
        require(allowed && state.installed, Reason::WrongCard)?;
        self.atomic(|game| {
            game.pay(&game.call(card, &[])?, &terms.price(&[Cost::credits(1)], &[]))?;
            game.add_counters(card, Counter::ADVANCEMENT, 1)?;
            game.emit(Side::Corp, Event::ADVANCE, &[Value::Card(card)])
        })
    }

    /// Scores an installed agenda, which becomes active and resolves its own ability.
    ///
    /// # Errors
    /// Refused for any other card, or if it is not advanced enough.
    pub fn score(&mut self, card: CardHandle) -> Result {
        let installed = self.state.card(card)?.installed;
        let needed = self.advancement_cost(card).filter(|_| installed).ok_or(Reason::WrongCard)?;
        require(self.counters(card, Counter::ADVANCEMENT) >= needed, Reason::Requirement)?;
        self.atomic(|game| {
            // A face-up agenda stays in play, so its `leave_play` is not due.
            if game.state.card(card)?.status == Status::Active {
                game.pay_out_in_play(card, -1)?;
                game.state.set_status(card, Status::Inactive)?;
            }
            let area = Zone::Scored(Side::Corp);
            if game.shift(card, area.clone(), false)? && game.state.card(card)?.zone == area {
                game.activate(card, true)?;
                game.emit(Side::Corp, Event::AGENDA_SCORED, &[Value::Card(card)])?;
            }
            Ok(())
        })
    }

    /// The Runner accesses a card. After its `access` ability, unless that moved it, an agenda is
    /// stolen and a card with a trash cost may be trashed. A cost is offered only if it can be paid.
    ///
    /// # Errors
    /// Refused unless the card is the Corp's and is outside the score areas.
    pub fn access(&mut self, card: CardHandle) -> Result {
        let def = self.def(card)?;
        let before = self.state.card(card)?.clone();
        let is_scored = matches!(before.zone, Zone::Scored(_));
        require(before.owner == Side::Corp && !is_scored, Reason::WrongCard)?;
        self.atomic(|game| {
            game.emit(Side::Runner, Event::PRE_ACCESS, &[Value::Card(card)])?;
            if game.has_moved(card, &before) {
                return Ok(());
            }
            game.trigger(def.keys.access.as_ref(), game.call(card, &[])?)?;
            game.emit(Side::Runner, Event::ACCESS, &[Value::Card(card)])?;
            if game.has_moved(card, &before) {
                Ok(())
            } else if def.kind == Kind::Agenda {
                game.offer_steal(card)
            } else if let Some(credits) =
                def.keys.trash_cost.filter(|_| before.zone != Zone::Discard)
                && !game.has_flag(card, Flag::UNTRASHABLE)
                && game.runner_pays(card, "Pay to trash it?", &[Cost::credits(credits)])?
            {
                game.trash(card, Cause::Access).map(drop)
            } else {
                Ok(())
            }
        })
    }

    /// The Runner takes an agenda, without its `steal_req` and `steal_cost_bonus`.
    ///
    /// # Errors
    /// Refused for any other card, or for one that the Runner has already.
    pub fn steal(&mut self, card: CardHandle) -> Result {
        let def = self.def(card)?;
        let area = Zone::Scored(Side::Runner);
        require(
            def.kind == Kind::Agenda && self.state.card(card)?.zone != area,
            Reason::WrongCard,
        )?;
        self.atomic(|game| {
            if !game.shift(card, area, false)? {
                return Ok(());
            }
            let stolen = def.keys.stolen.as_ref().map(|ability| (card, ability));
            game.dispatch(Side::Runner, Event::AGENDA_STOLEN, &[Value::Card(card)], stolen)
        })
    }

    /// Exchanges an agenda that the Corp has for one that the Runner has. The newcomer becomes
    /// active without its `data` and own ability; its `swapped` resolves; the other is deactivated.
    ///
    /// # Errors
    /// Refused unless each is in that side's score area.
    pub fn swap(&mut self, scored: CardHandle, stolen: CardHandle) -> Result {
        self.atomic(|game| {
            let corp = Zone::Scored(Side::Corp);
            let runner = Zone::Scored(Side::Runner);
            require(game.place(scored, runner.clone())? == corp, Reason::WrongCard)?;
            require(
                scored != stolen && game.place(stolen, corp.clone())? == runner,
                Reason::WrongCard,
            )?;
            game.state.set_status(stolen, Status::Active)?;
            game.trigger(game.def(stolen)?.keys.swapped.as_ref(), game.call(stolen, &[])?)?;
            game.deactivate(scored)?;
            game.announce_move(scored, corp)?;
            game.announce_move(stolen, runner)
        })
    }

    fn offer_steal(&mut self, card: CardHandle) -> Result {
        let keys = &self.def(card)?.keys;
        if self.any_flag(Side::Corp, Flag::STOPS_STEALING)
            || self.query(card, keys.steal_req.as_ref(), &[]) == Some(false)
        {
            return Ok(());
        }
        let mut costs = self.query(card, keys.steal_cost_bonus.as_ref(), &[]).unwrap_or_default();
        costs.extend(self.adjustments(card, Measure::StealCost).map(Cost::credits));
        if merge(&costs).is_empty() || self.runner_pays(card, "Pay to steal it?", &costs)? {
            self.steal(card)?;
        }
        Ok(())
    }

    fn runner_pays(&mut self, card: CardHandle, question: &str, costs: &[Cost]) -> Result<bool> {
        let call = Call { side: Side::Runner, ..self.call(card, &[])? };
        let agreed = self.afford(&call, costs).is_ok()
            && self.ask(Side::Runner, Some(card), costs, question, Choices::YesOrNo)?
                == Answer::Yes;
        if agreed {
            self.pay(&call, costs)?;
        }
        Ok(agreed)
    }
}
