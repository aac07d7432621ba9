//! What a card is and does, apart from any game.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

use super::{
    Ability, CardHandle, Cost, Counter, Effect, Event, Flag, Game, GameError, Harm, InstallState,
    Query, Result, Stat,
};
use crate::text::fold;

/// A card's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Kind {
    /// Active from the start.
    Identity,
    /// Installed by the Corp, and scored or stolen.
    Agenda,
    /// Installed by the Corp.
    Asset,
    /// Installed by the Corp, in central servers too.
    Upgrade,
    /// Installed by the Corp to protect a server.
    Ice,
    /// Played by the Corp.
    Operation,
    /// Played by the Runner.
    Event,
    /// Played by either side, and active until another is played.
    Current,
    /// Installed by the Runner.
    Program,
    /// Installed by the Runner.
    Hardware,
    /// Installed by the Runner.
    Resource,
}

/// When an installed card can be advanced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Advanceable {
    /// Rezzed or not.
    Always,
    /// Only while it is rezzed.
    WhileRezzed,
    /// Only while it is not.
    WhileUnrezzed,
}

/// A number of one card that another can change: see [`CardDef::adjust`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Measure {
    /// Its strength.
    Strength,
    /// The advancement that it needs to be scored.
    AdvancementCost,
    /// The credits to install it.
    InstallCost,
    /// The credits to rez it.
    RezCost,
    /// The credits to steal it.
    StealCost,
}

type CardFilter = dyn Fn(&Game, CardHandle) -> bool + Send + Sync;

/// A card's printed facts and its behaviour. Each key has a method of its name; where a key holds
/// a list or a map, each call adds one entry.
#[derive(Clone)]
pub struct CardDef {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) keys: Keys,
}

#[derive(Clone, Default)]
pub(super) struct Keys {
    pub(super) subtypes: Vec<String>,
    pub(super) cost: Option<i64>,
    pub(super) trash_cost: Option<i64>,
    pub(super) memory: Option<i64>,
    pub(super) strength: Option<i64>,
    pub(super) advancement_cost: Option<i64>,
    pub(super) points: Option<i64>,
    pub(super) own: Option<Ability>,
    pub(super) adjustments: Vec<(Measure, Arc<dyn Query<i64>>)>,

    pub(super) abilities: Vec<Ability>,
    pub(super) data: Vec<(Counter, u32)>,
    pub(super) events: Vec<(Event, Ability)>,
    pub(super) in_play: Vec<(Stat, i32)>,
    pub(super) leave_play: Option<Ability>,
    pub(super) prevent: Vec<Harm>,
    pub(super) recurring: Option<Recurring>,
    pub(super) mulligan: Option<Ability>,
    pub(super) access: Option<Ability>,
    pub(super) advanceable: Option<Advanceable>,
    pub(super) derezzed_events: Vec<(Event, Ability)>,
    pub(super) derez_effect: Option<Ability>,
    pub(super) root: Option<String>,
    pub(super) strength_bonus: Option<Arc<dyn Query<i64>>>,
    /// With whether it fires for an inactive card too.
    pub(super) trash_effect: Option<(Ability, bool)>,
    pub(super) rez_req: Option<Arc<dyn Query<bool>>>,
    pub(super) can_host: Option<Arc<dyn Query<bool>>>,
    pub(super) advancement_cost_bonus: Option<Arc<dyn Query<i64>>>,
    pub(super) agendapoints_runner: Option<Arc<dyn Query<i64>>>,
    pub(super) install_state: Option<InstallState>,
    pub(super) steal_cost_bonus: Option<Arc<dyn Query<Vec<Cost>>>>,
    pub(super) steal_req: Option<Arc<dyn Query<bool>>>,
    pub(super) stolen: Option<Ability>,
    pub(super) swapped: Option<Ability>,
    pub(super) install_cost_bonus: Option<Arc<dyn Query<Vec<Cost>>>>,
    pub(super) hosting: Option<Arc<CardFilter>>,
    pub(super) additional_cost: Vec<Cost>,
    pub(super) flags: Vec<(Flag, Arc<dyn Query<bool>>)>,
    pub(super) move_zone: Option<Ability>,
    pub(super) suppress: Vec<(Event, Arc<dyn Query<bool>>)>,
}

#[derive(Clone)]
pub(super) enum Recurring {
    Fixed(u32),
    Computed(Arc<dyn Effect>),
}

impl CardDef {
    /// A card that costs nothing and does nothing.
    pub fn new(name: impl Into<String>, kind: Kind) -> Self {
        Self { name: name.into(), kind, keys: Keys::default() }
    }

    builders! {
        /// Adds a printed subtype.
        subtype(subtype: &str) => subtypes.push(fold(subtype));
        /// The printed credits to play or rez it, or for the Runner to install it.
        cost(credits: u32) => cost.replace(credits.into());
        /// The printed credits for the Runner to trash it on access.
        trash_cost(credits: u32) => trash_cost.replace(credits.into());
        /// The printed memory that it takes up while active.
        memory(units: u32) => memory.replace(units.into());
        /// The printed strength.
        strength(strength: i32) => strength.replace(strength.into());
        /// The printed advancement requirement.
        advancement_cost(counters: u32) => advancement_cost.replace(counters.into());
        /// The printed agenda points.
        points(points: i32) => points.replace(points.into());
        /// Its own ability, for when it is played, rezzed or scored, or the Runner installs it.
        /// An identity's resolves when it is created.
        own(ability: Ability) => own.replace(ability);
        /// While active, adds to a number of any card, which is the target.
        adjust(measure: Measure, by: impl Query<i64>) => adjustments.push((measure, Arc::new(by)));

        /// `abilities`: one that [`Game::use_ability`] triggers by its index.
        ability(ability: Ability) => abilities.push(ability);
        /// Counters that each activation sets, in place of all but advancement.
        data(counter: Counter, amount: u32) => data.push((counter, amount));
        /// `events`: a handler that is live while the card is active.
        event(event: Event, handler: Ability) => events.push((event, handler));
        /// What its side has more of while it is active.
        in_play(stat: Stat, amount: i32) => in_play.push((stat, amount));
        /// Runs as it stops being active, while it is still in its zone with its counters.
        leave_play(effect: impl Effect) => leave_play.replace(Ability::new(effect));
        /// While it is active, this harm opens a window in which its abilities can be used.
        prevent(harm: Harm) => prevent.push(harm);
        /// Sets [`Counter::RECURRING`] on activation and whenever its side's turn begins.
        recurring(credits: u32) => recurring.replace(Recurring::Fixed(credits));
        /// `recurring` as a function, which does its own filling when its side's turn begins.
        recurring_with(fill: impl Effect) => recurring.replace(Recurring::Computed(Arc::new(fill)));
        /// For an identity: runs after the new hand is drawn.
        mulligan(effect: impl Effect) => mulligan.replace(Ability::new(effect));

        /// Resolves when the Runner accesses it, in any zone, rezzed or not.
        access(ability: Ability) => access.replace(ability);
        /// Lets it be advanced. An agenda needs no such leave.
        advanceable(when: Advanceable) => advanceable.replace(when);
        /// `derezzed-events`: a handler that is live only while it is installed and unrezzed.
        derezzed_event(event: Event, handler: Ability) => derezzed_events.push((event, handler));
        /// Resolves when it is derezzed, after `leave_play`.
        derez_effect(ability: Ability) => derez_effect.replace(ability);
        /// `init`: the only server that it can be installed in.
        init_root(server: &str) => root.replace(server.to_owned());
        /// Adds to its own strength, as ICE or as an icebreaker.
        strength_bonus(bonus: impl Query<i64>) => strength_bonus.replace(Arc::new(bonus));
        /// Resolves once it is discarded, if it was trashed while active. The target is the cause.
        trash_effect(ability: Ability) => trash_effect.replace((ability, false));
        /// `trash_effect`, whether it was active or not.
        #[doc(alias = "when-inactive", alias = "when-unrezzed", alias = "while-unrezzed")]
        trash_effect_when_inactive(ability: Ability) => trash_effect.replace((ability, true));
        /// Must hold for it to be rezzed, unless the rez is forced.
        rez_req(req: impl Query<bool>) => rez_req.replace(Arc::new(req));
        /// Whether, while rezzed, it is offered as a host for the target that the Corp installs.
        can_host(accepts: impl Query<bool>) => can_host.replace(Arc::new(accepts));

        /// Adds to its own advancement requirement, face down too.
        advancement_cost_bonus(by: impl Query<i64>) => advancement_cost_bonus.replace(Arc::new(by));
        /// What it is worth to the Runner, in place of its printed points.
        agendapoints_runner(to: impl Query<i64>) => agendapoints_runner.replace(Arc::new(to));
        /// How it is installed, unless the caller says otherwise.
        install_state(state: InstallState) => install_state.replace(state);
        /// What the Runner must pay to steal it on access.
        steal_cost_bonus(costs: impl Query<Vec<Cost>>) => steal_cost_bonus.replace(Arc::new(costs));
        /// Must hold for it to be stolen on access.
        steal_req(req: impl Query<bool>) => steal_req.replace(Arc::new(req));
        /// Resolves as the Corp's trigger when it has been stolen.
        stolen(ability: Ability) => stolen.replace(ability);
        /// Resolves when it is swapped into the Corp's score area.
        swapped(ability: Ability) => swapped.replace(ability);

        /// Adds to the cost of installing it. A negative amount is a discount.
        install_cost_bonus(by: impl Query<Vec<Cost>>) => install_cost_bonus.replace(Arc::new(by));
        /// It is installed on another installed card, chosen among those that pass.
        hosting(filter: impl Fn(&Game, CardHandle) -> bool + Send + Sync + 'static)
            => hosting.replace(Arc::new(filter));

        /// Paid with the printed cost to play or rez it.
        additional_cost(cost: Cost) => additional_cost.push(cost);
        /// `flags`: one that [`Game::has_flag`] finds in any zone, whenever `holds` does.
        flag(flag: Flag, holds: impl Query<bool>) => flags.push((flag, Arc::new(holds)));
        /// Runs after each of its moves, active or not. The target is the zone that it left.
        move_zone(effect: impl Effect) => move_zone.replace(Ability::new(effect));
        /// While its events are live, keeps `event` from each card for which `req` holds. The
        /// targets are that card, then the event's own.
        suppress(event: Event, req: impl Query<bool>) => suppress.push((event, Arc::new(req)));
    }
}

impl fmt::Debug for CardDef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("CardDef").field("name", &self.name).finish_non_exhaustive()
    }
}

/// Definitions by name, whatever its case and accents. Cheap to clone, and shared between games.
#[derive(Clone, Debug, Default)]
pub struct Definitions(Arc<BTreeMap<String, Arc<CardDef>>>);

impl Definitions {
    /// Gathers definitions.
    ///
    /// # Errors
    /// If two share a name.
    pub fn new(definitions: impl IntoIterator<Item = CardDef>) -> Result<Self> {
        let mut all = Self::default();
        for def in definitions {
            all.insert(def)?;
        }
        Ok(all)
    }

    pub(super) fn insert(&mut self, def: CardDef) -> Result {
        let twin = Arc::make_mut(&mut self.0).insert(fold(&def.name), Arc::new(def));
        twin.map_or(Ok(()), |twin| Err(GameError::DuplicateDefinition(twin.name.clone())))
    }

    pub(super) fn find(&self, name: &str) -> Result<Arc<CardDef>> {
        self.0.get(&fold(name)).cloned().ok_or_else(|| GameError::UnknownDefinition(name.into()))
    }
}
