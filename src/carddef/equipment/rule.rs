//! The closed vocabulary, and the closures that it compiles to.
//!
//! A closure cannot roll or pay, so it notes what is owed as a stat, to be settled afterwards.

use crate::carddef::bonuses::to_stats;
use crate::carddef::{
    Ability, Call, CardHandle, Cost, Counter, Event, Game, Once, Result, Side, Stat, Value,
};
use crate::player::Asset;
use crate::resolve::{Modifiers, OwnedGrant};

/// Equipment needs only one side.
pub(super) const WEARER: Side = Side::Runner;
/// One counter serves for charges whether they recur or not.
pub(super) const CHARGES: Counter = Counter::RECURRING;
/// Marks an item that broke. Trashing it would clear its charges before they could be cashed out.
pub(super) const BROKEN: Counter = Counter::new(":broken");

pub(super) const MOMENTS: [(&str, Moment); 4] = [
    ("roll", Moment::Roll),
    ("granted", Moment::Granted),
    ("period", Moment::Period),
    ("unequip", Moment::Unequip),
];

/// When an item's trigger fires: its `on`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Moment {
    /// Before a table is rolled.
    Roll,
    /// When a roll is accepted.
    Granted,
    /// When a period begins.
    Period,
    /// When the item is taken off, or breaks.
    Unequip,
}

impl Moment {
    /// Unequipping is no event: only the item itself hears of it.
    pub(super) fn event(self) -> Option<Event> {
        match self {
            Self::Roll => Some(Event::new(":roll")),
            Self::Granted => Some(Event::new(":granted")),
            Self::Period => Some(Event::RUNNER_TURN_BEGINS),
            Self::Unequip => None,
        }
    }
}

/// What an ability is for: its `use`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Use {
    Reroll,
    Restock,
    Prevent(Asset),
}

pub(super) const GRANT_TYPES: [&str; 8] =
    ["gold", "life", "shards", "item", "card", "cardPack", "deck", "custom"];

pub(super) fn type_of(grant: &OwnedGrant) -> &'static str {
    match grant {
        OwnedGrant::Gold { .. } => "gold",
        OwnedGrant::Life { .. } => "life",
        OwnedGrant::Shards { .. } => "shards",
        OwnedGrant::Item { .. } => "item",
        OwnedGrant::Card(_) => "card",
        OwnedGrant::CardPack(_) => "cardPack",
        OwnedGrant::Deck(_) => "deck",
        OwnedGrant::Custom { .. } => "custom",
    }
}

/// An `if`.
#[derive(Clone, Default)]
pub(super) struct Test {
    /// Folded.
    pub(super) sources: Vec<String>,
    pub(super) types: Vec<&'static str>,
    pub(super) charges: u32,
}

impl Test {
    /// `facts` are the folded source, then the types that were granted.
    pub(super) fn holds(&self, game: &Game, item: CardHandle, facts: &[Value]) -> bool {
        let mut words = facts.iter().filter_map(|fact| match fact {
            Value::Text(word) => Some(word.as_str()),
            _ => None,
        });
        let source = words.next().unwrap_or_default();
        let covers = |wanted: &String| {
            source.strip_prefix(wanted).is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
        };
        (self.sources.is_empty() || self.sources.iter().any(covers))
            && (self.types.is_empty() || words.any(|word| self.types.contains(&word)))
            && game.counters(item, CHARGES) >= self.charges.into()
    }
}

/// A trigger or an ability.
#[derive(Clone, Default)]
pub(super) struct Rule {
    /// The item and the rule's position. It names the rule's random stream and its `once` mark.
    pub(super) key: String,
    pub(super) test: Test,
    pub(super) cost: u32,
    pub(super) once: bool,
    pub(super) bonus: Modifiers,
    pub(super) grant: Option<Stat>,
    pub(super) add_charges: i32,
    pub(super) cash_out: Option<Stat>,
    pub(super) prevent: Option<u32>,
    pub(super) breaks: bool,
    pub(super) fragile: bool,
}

impl Rule {
    pub(super) fn compile(self) -> Ability {
        let rule = self.clone();
        let test = self.test;
        let ability = Ability::new(move |game, call| rule.apply(game, call))
            .req(move |game, call| test.holds(game, call.card, &call.targets))
            .cost(Cost::Counter(CHARGES, self.cost.into()));
        if self.once { ability.once(Once::PerTurn).once_key(&self.key) } else { ability }
    }

    fn apply(&self, game: &mut Game, call: &Call) -> Result {
        for (stat, amount) in Stat::BONUSES.into_iter().zip(to_stats(self.bonus)) {
            game.gain(WEARER, stat, amount.into())?;
        }
        if let Some(owed) = &self.grant {
            game.gain(WEARER, owed.clone(), 1)?;
        }
        game.add_counters(call.card, CHARGES, self.add_charges.into())?;
        if let Some(owed) = &self.cash_out {
            let charges = game.counters(call.card, CHARGES);
            game.add_counters(call.card, CHARGES, -charges)?;
            game.gain(WEARER, owed.clone(), charges)?;
        }
        if let Some(amount) = self.prevent {
            game.avert(amount.into())?;
        }
        if self.breaks || (self.fragile && game.counters(call.card, CHARGES) == 0) {
            game.add_counters(call.card, BROKEN, 1)?;
            game.deactivate(call.card)?;
        }
        Ok(())
    }
}
