//! Abilities, and the order in which one resolves.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::error::require;
use super::state::{Status, User};
use super::{
    Answer, CardHandle, Cause, Choices, Cost, Counter, Flag, Game, Reason, Result, Side, Stat, Zone,
};

/// A closure that reads the game: `|game, call| ...`. It must depend on nothing else, and must not
/// ask for the very number that it is part of.
pub trait Query<T>: Fn(&Game, &Call) -> T + Send + Sync + 'static {}
impl<T, F: Fn(&Game, &Call) -> T + Send + Sync + 'static> Query<T> for F {}

/// A closure that changes the game: `|game, call| ...`. It must touch nothing else, since it is run
/// again after each prompt.
pub trait Effect: Fn(&mut Game, &Call) -> Result + Send + Sync + 'static {}
impl<F: Fn(&mut Game, &Call) -> Result + Send + Sync + 'static> Effect for F {}

/// A target, or one of a prompt's choices.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Value {
    /// A number.
    Number(i64),
    /// A word or a label.
    Text(String),
    /// A card.
    Card(CardHandle),
    /// A zone, such as a server.
    Zone(Zone),
    /// Why a card was trashed.
    Cause(Cause),
    /// A card's ability, by index.
    Ability(CardHandle, usize),
}

/// What a [`Query`] or an [`Effect`] is called about.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Call {
    /// The card whose definition holds the closure.
    pub card: CardHandle,
    /// That card's side, which pays the ability's cost.
    pub side: Side,
    /// In an event, the side that raised it. Otherwise the same as `side`.
    pub actor: Side,
    /// The event's arguments, the caller's targets, or the answer to the ability's prompt.
    pub targets: Vec<Value>,
}

impl Call {
    /// The first target, if it is a card.
    pub fn target(&self) -> Option<CardHandle> {
        if let Some(&Value::Card(card)) = self.targets.first() { Some(card) } else { None }
    }

    /// The first target, if it is a number.
    pub fn number(&self) -> Option<i64> {
        if let Some(&Value::Number(number)) = self.targets.first() { Some(number) } else { None }
    }
}

/// How often an ability can be used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub enum Once {
    /// Once until either side's turn begins.
    PerTurn,
    /// Once until [`Game::reset_run`].
    PerRun,
}

/// The message of an ability that resolved.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LogEntry {
    /// The ability's card.
    pub card: CardHandle,
    /// What was paid for it.
    pub paid: Vec<Cost>,
    /// The message.
    pub text: String,
}

/// Something that a card does, in this order: check `once` and `req`; ask `optional`; ask `prompt`
/// and check `req` again with the answer; pay; record `once`; log `msg`; run the effect.
#[derive(Clone)]
pub struct Ability {
    effect: Arc<dyn Effect>,
    keys: Keys,
}

#[derive(Clone, Default)]
struct Keys {
    req: Option<Arc<dyn Query<bool>>>,
    costs: Vec<Cost>,
    once: Option<Once>,
    once_key: Option<String>,
    optional: Option<String>,
    prompt: Option<(String, Arc<dyn Query<Choices>>)>,
    player: Option<Side>,
    otherwise: Option<Arc<Ability>>,
    msg: Option<Arc<dyn Query<String>>>,
}

impl Ability {
    /// An ability that is free and always allowed.
    pub fn new(effect: impl Effect) -> Self {
        Self { effect: Arc::new(effect), keys: Keys::default() }
    }

    builders! {
        /// Nothing is paid or done unless this holds.
        req(req: impl Query<bool>) => req.replace(Arc::new(req));
        /// Adds a cost. Costs are paid together or not at all.
        cost(cost: Cost) => costs.push(cost);
        /// Limits its use. The abilities of one card share that use.
        once(once: Once) => once.replace(once);
        /// Shares the use that `once` allows between all abilities with this key, on any card.
        once_key(key: &str) => once_key.replace(key.to_owned());
        /// Asks yes or no first. A yes that cannot be paid for counts as no.
        optional(question: &str) => optional.replace(question.to_owned());
        /// Asks for a choice, which replaces the targets. Without choices it does not resolve.
        prompt(question: &str, choices: impl Query<Choices>)
            => prompt.replace((question.to_owned(), Arc::new(choices)));
        /// Puts its questions to this side, and not to the card's.
        player(side: Side) => player.replace(side);
        /// Resolves in its place when a question is answered with no.
        otherwise(ability: Ability) => otherwise.replace(Arc::new(ability));
        /// Text for [`Game::take_log`].
        msg(text: &str) => msg.replace({
            let text = text.to_owned();
            Arc::new(move |_: &Game, _: &Call| text.clone())
        });
        /// `msg`, worked out after paying and before the effect.
        msg_with(text: impl Query<String>) => msg.replace(Arc::new(text));
    }

    fn mark(&self, call: &Call) -> Option<(Once, User)> {
        let user = self.keys.once_key.clone().map_or(User::Card(call.card), User::Key);
        Some((self.keys.once?, user))
    }

    /// Whether it may start. An optional ability is offered even when it cannot be paid for.
    pub(super) fn check(&self, game: &Game, call: &Call) -> Result<(), Reason> {
        if self.mark(call).is_some_and(|mark| game.state.used.contains(&mark)) {
            Err(Reason::AlreadyUsed)
        } else if self.keys.req.as_ref().is_some_and(|req| !req(game, call)) {
            Err(Reason::Requirement)
        } else if self.keys.optional.is_some() {
            Ok(())
        } else {
            game.afford(call, &self.keys.costs)
        }
    }

    /// All that follows `check`. The inner error says why it did not start, and is no failure for
    /// a trigger; the outer one comes from an ability that did.
    pub(super) fn perform(&self, game: &mut Game, mut call: Call) -> Result<Result<(), Reason>> {
        let keys = &self.keys;
        let mut costs = self.keys.costs.clone();
        let player = keys.player.unwrap_or(call.side);
        let card = Some(call.card);
        if let Some(question) = &keys.optional {
            let yes = game.ask(player, card, &costs, question, Choices::YesOrNo)? == Answer::Yes;
            if !yes || game.afford(&call, &costs).is_err() {
                return game.trigger(keys.otherwise.as_deref(), call).map(Ok);
            }
        }
        if let Some((question, choices)) = &keys.prompt {
            let choices = game.within_means(&call, choices(game, &call));
            if choices.is_empty() {
                return Ok(Err(Reason::NoChoice));
            }
            call.targets = match game.ask(player, card, &costs, question, choices.clone())? {
                Answer::Pick(value) => vec![value],
                Answer::Cards(cards) => cards.into_iter().map(Value::Card).collect(),
                _ => return game.trigger(keys.otherwise.as_deref(), call).map(Ok),
            };
            if let (Choices::Spend(cost), Some(amount)) = (choices, call.number()) {
                costs.push(cost.with_amount(amount));
            }
            if let Err(refusal) = self.check(game, &call) {
                return Ok(Err(refusal));
            }
        }
        if let Err(refusal) = game.afford(&call, &costs) {
            return Ok(Err(refusal));
        }
        let paid = game.pay(&call, &costs)?;
        game.state.used.extend(self.mark(&call));
        if let Some(msg) = &keys.msg {
            game.log.push(LogEntry { card: call.card, paid, text: msg(game, &call) });
        }
        (self.effect)(game, &call).map(Ok)
    }
}

impl fmt::Debug for Ability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Ability").field("costs", &self.keys.costs).finish_non_exhaustive()
    }
}

impl Game {
    /// Uses one of an active card's abilities, counted from 0.
    ///
    /// # Errors
    /// Refused if the card is inactive, or the ability's `once`, `req` or cost forbids it.
    pub fn use_ability(&mut self, card: CardHandle, index: usize, targets: &[Value]) -> Result {
        let def = self.def(card)?;
        let state = self.state.card(card)?;
        let kept = state.zone == Zone::Scored(Side::Runner)
            && self.has_flag(card, Flag::ABILITIES_WHEN_STOLEN);
        require(state.status == Status::Active || kept, Reason::WrongCard)?;
        self.resolve(card, def.keys.abilities.get(index).ok_or(Reason::NoAbility)?, targets)
    }

    /// Resolves any ability as this card's, which is how an effect asks a further question.
    ///
    /// # Errors
    /// Refused if the ability's `once`, `req` or cost forbids it, or it has nothing to choose from.
    pub fn resolve(&mut self, card: CardHandle, ability: &Ability, targets: &[Value]) -> Result {
        let call = self.call(card, targets)?;
        ability.check(self, &call)?;
        self.atomic(|game| Ok(ability.perform(game, call)??))
    }

    /// Moves one of an active card's recurring credits to its side's pool.
    ///
    /// # Errors
    /// Refused if the card is inactive or has none left.
    pub fn take_recurring(&mut self, card: CardHandle) -> Result {
        require(self.state.card(card)?.is_active(), Reason::WrongCard)?;
        let take = Ability::new(|game, call| game.gain(call.side, Stat::CREDITS, 1));
        self.resolve(card, &take.cost(Cost::Counter(Counter::RECURRING, 1)), &[])
    }

    /// Resolves an ability that nobody asked for, so one that may not start is passed over.
    pub(super) fn trigger(&mut self, ability: Option<&Ability>, call: Call) -> Result {
        match ability.filter(|ability| ability.check(self, &call).is_ok()) {
            Some(ability) => ability.perform(self, call).map(drop),
            None => Ok(()),
        }
    }
}
