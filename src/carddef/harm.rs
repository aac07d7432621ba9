//! Damage, trashing, and the windows in which they can be prevented.

use super::error::require;
use super::state::{Status, User};
use super::{
    Answer, CardHandle, Choices, Event, Flag, Game, Kind, Once, Reason, Result, Side, Stat, Value,
    Zone,
};

/// Something that cards may prevent.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Harm {
    /// Net damage.
    NetDamage,
    /// Meat damage.
    MeatDamage,
    /// Brain damage, which also lowers hand size.
    BrainDamage,
    /// The trashing of an installed card of this type.
    Trash(Kind),
    /// Tags.
    Tag,
    /// The exposing of a card.
    Expose,
    /// One of your own.
    Other(String),
}

/// Why a card is trashed. Only the first two can be prevented.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cause {
    /// A card's effect.
    Effect,
    /// The Runner paid its trash cost.
    Access,
    /// An effect that cannot be prevented, or a rule.
    Unpreventable,
    /// It pays for an ability.
    Cost,
    /// It was lost from the hand to damage.
    Damage,
    /// Its host left play.
    HostLeft,
}

impl Game {
    /// Threatens a side with some harm, and returns how much of it is left for the caller to deal.
    ///
    /// [`Event::PRE_HARM`] comes first. Then, while some is left and the side's cards that list
    /// the harm under `prevent` have an ability to use, the side picks a [`Value::Ability`] or
    /// ends the window with [`Answer::No`].
    ///
    /// # Errors
    /// If an effect fails.
    pub fn attempt(&mut self, side: Side, harm: Harm, amount: i64) -> Result<i64> {
        self.attempt_on(side, harm, amount, None)
    }

    /// The harm that is being attempted, and how much of it is left.
    pub fn threat(&self) -> Option<(&Harm, i64)> {
        self.threats.last().map(|(harm, left)| (harm, *left))
    }

    /// Takes `amount` off the harm that is being attempted. A negative amount adds to it.
    ///
    /// # Errors
    /// Refused if there is none.
    pub fn avert(&mut self, amount: i64) -> Result {
        let (_, left) = self.threats.last_mut().ok_or(Reason::NoThreat)?;
        *left = left.saturating_sub(amount).max(0);
        Ok(())
    }

    /// Attempts damage on the Runner, who loses a random card from hand for each point left.
    ///
    /// # Errors
    /// If an effect fails.
    pub fn damage(&mut self, harm: Harm, amount: i64) -> Result {
        self.atomic(|game| {
            let left = game.attempt(Side::Runner, harm.clone(), amount)?;
            game.unpreventable_damage(harm, left)
        })
    }

    /// As [`damage`](Self::damage), without the event and the window.
    ///
    /// # Errors
    /// If an effect fails.
    pub fn unpreventable_damage(&mut self, harm: Harm, amount: i64) -> Result {
        self.atomic(|game| {
            if harm == Harm::BrainDamage {
                game.gain(Side::Runner, Stat::HAND_SIZE, -amount.max(0))?;
            }
            // Only cards held now are at risk, not those that a lost card draws.
            let mut hand = game.cards(Side::Runner, &Zone::Hand);
            for _ in 0..amount.min(hand.len() as i64) {
                let lost = hand.remove(game.random(hand.len() as u32) as usize);
                if game.state.card(lost)?.zone == Zone::Hand {
                    game.trash(lost, Cause::Damage)?;
                }
            }
            Ok(())
        })
    }

    /// Trashes a card: its flag, a window, the event, the move, then its `trash_effect`. Returns
    /// `false` if the card was untrashable, was saved, or was moved by another effect first.
    ///
    /// # Errors
    /// Refused if the card is already discarded.
    pub fn trash(&mut self, card: CardHandle, cause: Cause) -> Result<bool> {
        let def = self.def(card)?;
        let before = self.state.card(card)?.clone();
        require(before.zone != Zone::Discard, Reason::WrongCard)?;
        if cause != Cause::HostLeft && self.has_flag(card, Flag::UNTRASHABLE) {
            return Ok(false);
        }
        self.atomic(|game| {
            let preventable = before.installed && matches!(cause, Cause::Effect | Cause::Access);
            if preventable
                && game.attempt_on(before.side(), Harm::Trash(def.kind), 1, Some(card))? == 0
            {
                return Ok(false);
            }
            if game.has_moved(card, &before) {
                return Ok(false);
            }
            let actor = if cause == Cause::Access { Side::Runner } else { before.side() };
            game.emit(actor, Event::TRASH, &[Value::Card(card), Value::Cause(cause)])?;
            if game.has_moved(card, &before) || !game.shift(card, Zone::Discard, false)? {
                return Ok(false);
            }
            game.state.used.remove(&(Once::PerTurn, User::Card(card)));
            let effect = def.keys.trash_effect.as_ref();
            let effect = effect.filter(|(_, when_inactive)| *when_inactive || before.is_active());
            let call = game.call(card, &[Value::Cause(cause)])?;
            game.trigger(effect.map(|(ability, _)| ability), call).map(|()| true)
        })
    }

    fn attempt_on(
        &mut self,
        side: Side,
        harm: Harm,
        amount: i64,
        victim: Option<CardHandle>,
    ) -> Result<i64> {
        self.window(side, harm, amount, victim, |game, usable| {
            game.ask(side, victim, &[], "Use an ability to prevent this?", Choices::OneOf(usable))
        })
    }

    /// [`attempt`](Self::attempt), with `pick` in the player's place.
    pub(super) fn window(
        &mut self,
        side: Side,
        harm: Harm,
        amount: i64,
        victim: Option<CardHandle>,
        mut pick: impl FnMut(&mut Self, Vec<Value>) -> Result<Answer>,
    ) -> Result<i64> {
        if amount <= 0 {
            return Ok(0);
        }
        self.atomic(|game| {
            game.threats.push((harm, amount));
            game.emit(side, Event::PRE_HARM, victim.map(Value::Card).as_slice())?;
            while let Some(usable) = game.defences(side) {
                let Answer::Pick(Value::Ability(card, index)) = pick(game, usable)? else { break };
                game.use_ability(card, index, &[])?;
            }
            Ok(game.threats.pop().map_or(0, |(_, left)| left))
        })
    }

    /// The abilities that a side can use against the threat, if any of it and of them is left.
    fn defences(&self, side: Side) -> Option<Vec<Value>> {
        let (harm, _) = self.threat().filter(|&(_, left)| left > 0)?;
        let mut usable = Vec::new();
        for (id, card, def) in self.all().filter(|(_, _, def)| def.keys.prevent.contains(harm)) {
            if card.status == Status::Active && card.side() == side {
                let call = self.call(id, &[]).ok()?;
                let abilities = def.keys.abilities.iter().enumerate();
                let ready = abilities.filter(|(_, ability)| ability.check(self, &call).is_ok());
                usable.extend(ready.map(|(index, _)| Value::Ability(id, index)));
            }
        }
        Some(usable).filter(|usable| !usable.is_empty())
    }
}
