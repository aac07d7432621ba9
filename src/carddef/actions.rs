//! Playing, installing, rezzing and derezzing.

use super::error::require;
use super::state::Status;
use super::{
    Answer, CardHandle, Cause, Choices, Cost, Event, Game, Kind, Measure, Reason, Result, Side,
    Terms, Value, Zone,
};

const CENTRAL_SERVERS: [&str; 3] = ["HQ", "R&D", "Archives"];

/// The state that a card is installed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum InstallState {
    /// Inactive, as Corp cards are by default. A Runner card then has no printed cost or host.
    FaceDown,
    /// Active, as Runner cards are by default. A Corp card's own ability does not resolve.
    FaceUp,
    /// For a Corp card: rezzed at once, on these terms.
    Rezzed(Terms),
}

/// How to install a card. [`Terms`] alone convert into one.
#[derive(Clone, Debug)]
pub struct Install {
    terms: Terms,
    zone: Option<Zone>,
    state: Option<InstallState>,
}

impl Install {
    /// An install that leaves the rest to the card's definition and to its player.
    pub fn new(terms: Terms) -> Self {
        Self { terms, zone: None, state: None }
    }

    /// Names the server or the host, so that `hosting` and `can_host` are not asked.
    #[must_use]
    pub fn at(self, zone: Zone) -> Self {
        Self { zone: Some(zone), ..self }
    }

    /// Overrides the card's `install_state`.
    #[must_use]
    pub fn state(self, state: InstallState) -> Self {
        Self { state: Some(state), ..self }
    }
}

impl From<Terms> for Install {
    fn from(terms: Terms) -> Self {
        Self::new(terms)
    }
}

impl Game {
    /// Plays an event or operation and discards it, or a current, which trashes any other.
    ///
    /// # Errors
    /// Refused for any other card, or if its costs or its own ability cannot be met.
    pub fn play(&mut self, card: CardHandle, terms: Terms) -> Result {
        let def = self.def(card)?;
        let call = self.call(card, &[])?;
        let playable = matches!(def.kind, Kind::Event | Kind::Operation | Kind::Current);
        require(playable && self.state.card(card)?.zone != Zone::PlayArea, Reason::WrongCard)?;
        def.keys.own.as_ref().map_or(Ok(()), |own| own.check(self, &call))?;
        let printed = Cost::credits(def.keys.cost.unwrap_or(0));
        self.atomic(|game| {
            // It leaves the hand first, so that damage paid for it cannot hit it.
            game.shift(card, Zone::PlayArea, false)?;
            game.pay(&call, &terms.price(&[printed], &def.keys.additional_cost))?;
            if def.kind == Kind::Current {
                for old in game.select(|it| it.zone == Zone::PlayArea && it.is_active()) {
                    game.trash(old, Cause::Unpreventable)?;
                }
                game.activate(card, false)?;
            }
            if let Some(own) = &def.keys.own {
                own.perform(game, call.clone())??;
            }
            if def.kind != Kind::Current && game.state.card(card)?.zone == Zone::PlayArea {
                game.shift(card, Zone::Discard, false)?;
            }
            game.emit(call.side, Event::PLAY, &[Value::Card(card)])
        })
    }

    /// What installing a card face up would cost now.
    ///
    /// # Errors
    /// If the card does not exist.
    pub fn install_cost(&self, card: CardHandle, terms: Terms) -> Result<Vec<Cost>> {
        let def = self.def(card)?;
        let owner = self.state.card(card)?.owner;
        let mut costs =
            self.query(card, def.keys.install_cost_bonus.as_ref(), &[]).unwrap_or_default();
        let printed = def.keys.cost.filter(|_| owner == Side::Runner);
        let others = self.adjustments(card, Measure::InstallCost);
        costs.extend(printed.into_iter().chain(others).map(Cost::credits));
        Ok(terms.price(&costs, &[]))
    }

    /// Installs a card. Its player picks a [`Value::Zone`] unless the caller or the card names one.
    ///
    /// # Errors
    /// Refused if the card is in play or is not of a type to install, the zone is wrong for it, no
    /// zone is chosen, or the cost cannot be paid.
    pub fn install(&mut self, card: CardHandle, how: impl Into<Install>) -> Result {
        let how = how.into();
        let def = self.def(card)?;
        let before = self.state.card(card)?.clone();
        let (side, usual) = match def.kind {
            Kind::Agenda | Kind::Asset | Kind::Upgrade | Kind::Ice => {
                (Side::Corp, InstallState::FaceDown)
            }
            Kind::Program | Kind::Hardware | Kind::Resource => (Side::Runner, InstallState::FaceUp),
            _ => return Err(Reason::WrongCard.into()),
        };
        let is_free = !before.installed && !matches!(before.zone, Zone::Scored(_));
        require(before.owner == side && is_free, Reason::WrongCard)?;
        let state = how.state.or(def.keys.install_state).unwrap_or(usual);
        let is_blank = side == Side::Runner && state == InstallState::FaceDown;
        let root = def.keys.root.clone().map(Zone::Server);
        self.atomic(|game| {
            let zone = match how.zone.or(root.clone()) {
                Some(zone) => zone,
                None if is_blank || (side == Side::Runner && def.keys.hosting.is_none()) => {
                    Zone::Rig
                }
                None => game.choose_zone(card, side)?,
            };
            let fits = matches!(
                (side, &zone),
                (_, Zone::Hosted(_)) | (Side::Corp, Zone::Server(_)) | (Side::Runner, Zone::Rig)
            );
            require(fits && root.is_none_or(|root| root == zone), Reason::WrongZone)?;
            let target = [Value::Card(card)];
            game.emit(side, Event::PRE_INSTALL, &target)?;
            let price = if is_blank {
                how.terms.price(&[], &[])
            } else {
                game.install_cost(card, how.terms)?
            };
            game.pay(&game.call(card, &[])?, &price)?;
            if game.has_moved(card, &before) || !game.shift(card, zone, true)? {
                return Ok(());
            }
            if side == Side::Runner && !is_blank && game.is_face_down(card) {
                game.activate(card, true)?;
            }
            game.emit(side, Event::INSTALL, &target)?;
            match state {
                _ if side == Side::Runner || !game.is_face_down(card) => Ok(()),
                InstallState::FaceDown => Ok(()),
                InstallState::FaceUp => game.activate(card, false),
                InstallState::Rezzed(terms) => game.rez(card, terms),
            }
        })
    }

    /// Rezzes an installed Corp card.
    ///
    /// # Errors
    /// Refused for an agenda or a card that is not unrezzed, or if `rez_req` or the cost forbids it.
    pub fn rez(&mut self, card: CardHandle, terms: Terms) -> Result {
        let def = self.def(card)?;
        let call = self.call(card, &[])?;
        let can_rez = call.side == Side::Corp && def.kind != Kind::Agenda;
        require(can_rez && self.is_face_down(card), Reason::WrongCard)?;
        let req = def.keys.rez_req.as_ref().filter(|_| terms != Terms::Forced);
        require(self.query(card, req, &[]) != Some(false), Reason::Requirement)?;
        let credits = def.keys.cost.into_iter().chain(self.adjustments(card, Measure::RezCost));
        let basic: Vec<_> = credits.map(Cost::credits).collect();
        let terms = if terms == Terms::Action { Terms::NoClick } else { terms };
        self.atomic(|game| {
            game.pay(&call, &terms.price(&basic, &def.keys.additional_cost))?;
            if !game.is_face_down(card) {
                return Ok(());
            }
            game.activate(card, true)?;
            game.emit(Side::Corp, Event::REZ, &[Value::Card(card)])
        })
    }

    /// Turns a rezzed card face down. It keeps its counters.
    ///
    /// # Errors
    /// Refused for any other card.
    pub fn derez(&mut self, card: CardHandle) -> Result {
        let def = self.def(card)?;
        let state = self.state.card(card)?;
        let is_rezzed = state.installed && state.status == Status::Active;
        require(
            is_rezzed && state.owner == Side::Corp && def.kind != Kind::Agenda,
            Reason::WrongCard,
        )?;
        self.atomic(|game| {
            game.deactivate(card)?;
            game.trigger(def.keys.derez_effect.as_ref(), game.call(card, &[])?)?;
            game.emit(Side::Corp, Event::DEREZ, &[Value::Card(card)])
        })
    }

    fn is_face_down(&self, card: CardHandle) -> bool {
        self.card(card).is_some_and(|card| card.installed && !card.is_active())
    }

    fn choose_zone(&mut self, card: CardHandle, side: Side) -> Result<Zone> {
        let def = self.def(card)?;
        let accepts = |&host: &CardHandle| match &def.keys.hosting {
            Some(filter) => filter(self, host),
            None => {
                let can_host = self.defs[host.0].keys.can_host.as_ref();
                !self.is_face_down(host)
                    && self.query(host, can_host, &[Value::Card(card)]) == Some(true)
            }
        };
        let hosts = self.select(|host| host.installed).into_iter().filter(accepts);
        let mut zones: Vec<_> = hosts.map(Zone::Hosted).collect();
        if def.keys.hosting.is_none() {
            zones.extend(self.servers(def.kind).into_iter().map(Zone::Server));
        }
        require(!zones.is_empty(), Reason::NoChoice)?;
        let choices = Choices::OneOf(zones.into_iter().map(Value::Zone).collect());
        match self.ask(side, Some(card), &[], "Install it where?", choices)? {
            Answer::Pick(Value::Zone(zone)) => Ok(zone),
            _ => Err(Reason::NoChoice.into()),
        }
    }

    /// The servers that a card of this type can go to, ending with a new one.
    fn servers(&self, kind: Kind) -> Vec<String> {
        let mut names = Vec::from(CENTRAL_SERVERS.map(String::from));
        for (_, card, _) in self.all() {
            if let Zone::Server(name) = &card.zone
                && !names.contains(name)
            {
                names.push(name.clone());
            }
        }
        names.extend(
            (1..).map(|number| format!("Server {number}")).find(|new| !names.contains(new)),
        );
        if !matches!(kind, Kind::Ice | Kind::Upgrade) {
            names.drain(..CENTRAL_SERVERS.len());
        }
        names
    }
}
