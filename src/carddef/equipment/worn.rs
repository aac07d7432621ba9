//! What a player wears. Each operation lays it out as a game, plays that, and reads it back, so
//! a save holds only what equipment needs.

use std::collections::{BTreeMap, BTreeSet};

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::relics::Payout;
use super::rule::{BROKEN, CHARGES, WEARER};
use super::{EquipmentError, Outcome, Relics, Result};
use crate::carddef::state::{Status, User};
use crate::carddef::{self, CardHandle, Game, Once, Zone};
use crate::player::Asset;
use crate::resolve::{Context, Holdings, Modifiers, OwnedGrant};
use crate::rng::RewardRng;
use crate::text::{Escaped, fold};
use crate::version::Version;

/// Why a game of equipment cannot fail. Abilities are checked before they are used.
const CLOSED: &str = "the vocabulary has no prompts, no loops and no large numbers";

/// One player's equipped items, and the charges of all that they have worn.
///
/// It follows one copy of each name, and leaves slots to [`Inventory`](crate::Inventory). Any
/// method that can make an item pay takes the player and the [`Context`] to roll that for, and returns an
/// [`Outcome`].
#[derive(Clone, Debug)]
pub struct Equipment {
    pub(super) relics: Relics,
    state: EquipmentState,
}

/// [`Equipment`] without its definitions. It serializes by names, with a format version.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct EquipmentState {
    version: Version<1>,
    seed: u64,
    /// In the order that they were last equipped.
    #[serde(deserialize_with = "distinct")]
    items: Vec<Held>,
    /// The rules that have had their `once` this period.
    used: BTreeSet<String>,
    /// How many streams have been drawn under each name.
    draws: BTreeMap<String, u64>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Held {
    name: String,
    equipped: bool,
    charges: u32,
}

fn distinct<'de, D: Deserializer<'de>>(saved: D) -> Result<Vec<Held>, D::Error> {
    let items = Vec::<Held>::deserialize(saved)?;
    let mut seen = BTreeSet::new();
    match items.iter().find(|held| !seen.insert(fold(&held.name))) {
        Some(twin) => Err(D::Error::custom(format!("`{}` is listed twice", Escaped(&twin.name)))),
        None => Ok(items),
    }
}

impl Equipment {
    /// Nothing equipped. Rerolls and the items' own drops draw from streams of `world_seed`.
    pub fn new(relics: &Relics, world_seed: u64) -> Self {
        let state = EquipmentState {
            version: Version,
            seed: world_seed,
            items: Vec::new(),
            used: BTreeSet::new(),
            draws: BTreeMap::new(),
        };
        Self::restore(relics, state)
    }

    /// Takes up saved equipment. An item whose definition has gone is kept and does nothing: see
    /// [`undefined`](Self::undefined).
    pub fn restore(relics: &Relics, state: EquipmentState) -> Self {
        Self { relics: relics.clone(), state }
    }

    /// All that there is to save.
    pub fn state(&self) -> &EquipmentState {
        &self.state
    }

    /// The items of a restored state that have no definition now.
    pub fn undefined(&self) -> impl Iterator<Item = &str> {
        let names = self.state.items.iter().map(|held| held.name.as_str());
        names.filter(|name| !self.relics.contains(name))
    }

    /// The equipped items, in the order that they were put on.
    pub fn equipped(&self) -> impl Iterator<Item = &str> {
        self.state.items.iter().filter(|held| held.equipped).map(|held| held.name.as_str())
    }

    /// An item's charges, equipped or not. `None` until it is first equipped, and once it breaks.
    pub fn charges(&self, name: &str) -> Option<u32> {
        Some(self.state.items[self.position(name)?].charges)
    }

    /// The standing bonuses of the equipped items.
    pub fn modifiers(&self) -> Modifiers {
        self.relics.modifiers(self.equipped())
    }

    /// Puts an item or card on, unless it is on. Only the first time gives it its `charges`.
    ///
    /// # Errors
    /// If it has no definition.
    pub fn equip(&mut self, name: &str) -> Result {
        let def = self.relics.0.definitions.find(name);
        let def = def.map_err(|_| EquipmentError::Undefined(name.into()))?;
        let charges = def.keys.data.first().map_or(0, |&(_, charges)| charges);
        let held = match self.position(name) {
            Some(position) if self.state.items[position].equipped => return Ok(()),
            Some(position) => self.state.items.remove(position),
            None => Held { name: def.name.clone(), equipped: false, charges },
        };
        self.state.items.push(Held { equipped: true, ..held });
        Ok(())
    }

    /// Takes an item off, which fires its `unequip` triggers. It keeps its charges.
    ///
    /// # Errors
    /// If it is not equipped.
    pub fn unequip(
        &mut self,
        name: &str,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Outcome> {
        let position = self.position(name).filter(|&position| self.state.items[position].equipped);
        let position = position.ok_or_else(|| EquipmentError::NotEquipped(name.into()))?;
        if !self.relics.contains(name) {
            self.state.items[position].equipped = false;
            return Ok(Outcome::default());
        }
        let name = fold(name);
        let ((), outcome) = self.play(player, context, |game| {
            for item in game.select(|card| fold(card.name()) == name) {
                game.deactivate(item)?;
            }
            Ok(())
        });
        Ok(outcome)
    }

    /// Equips those of `names` that have a definition, and unequips all else. Whenever an
    /// inventory's equipped items change, call it with them and with any cards that are to stay on.
    pub fn wear(
        &mut self,
        names: impl IntoIterator<Item = impl AsRef<str>>,
        player: &mut dyn Holdings,
        context: &Context<'_>,
    ) -> Outcome {
        let names: Vec<_> = names.into_iter().map(|name| fold(name.as_ref())).collect();
        let mut leaving: Vec<_> = self.equipped().map(str::to_owned).collect();
        leaving.retain(|name| !names.contains(&fold(name)));
        let mut outcome = Outcome::default();
        for parting in leaving.iter().flat_map(|name| self.unequip(name, player, context)) {
            outcome.append(parting);
        }
        for name in &names {
            // Most items have no definition, and are simply worn.
            _ = self.equip(name);
        }
        outcome
    }

    /// Forgets an unequipped item that the player has parted with, so that the next copy comes
    /// with its own charges. Returns whether there was one.
    pub fn forget(&mut self, name: &str) -> bool {
        let position = self.position(name).filter(|&position| !self.state.items[position].equipped);
        let Some(position) = position else { return false };
        self.state.items.remove(position);
        true
    }

    fn position(&self, name: &str) -> Option<usize> {
        let name = fold(name);
        self.state.items.iter().position(|held| fold(&held.name) == name)
    }

    /// The next stream of this name.
    pub(super) fn stream(&mut self, name: &str, source: &str) -> RewardRng {
        let draws = self.state.draws.entry(name.to_owned()).or_insert(0);
        *draws = draws.wrapping_add(1);
        RewardRng::stream(self.state.seed, &format!("equipment/{name}/{draws}/{source}"))
    }

    /// The equipped items as active cards, each with its position in the state.
    pub(super) fn lay_out(&self) -> (Game, Vec<(usize, CardHandle)>) {
        let mut game = Game::new(&self.relics.0.definitions, RewardRng::from_seed(0));
        // Nothing can loop, however many items there are.
        game.most_steps = u32::MAX;
        let mut cards = Vec::new();
        for (position, held) in self.state.items.iter().enumerate() {
            if held.equipped && self.relics.contains(&held.name) {
                let card = game.add_card(WEARER, &held.name, Zone::Rig).expect(CLOSED);
                game.add_counters(card, CHARGES, held.charges.into()).expect(CLOSED);
                game.state.set_status(card, Status::Active).expect(CLOSED);
                cards.push((position, card));
            }
        }
        let marks = self.state.used.iter().map(|key| (Once::PerTurn, User::Key(key.clone())));
        game.state.used.extend(marks);
        (game, cards)
    }

    /// Runs `operation`, keeps what it did to the items, and settles what they owe.
    pub(super) fn play<T>(
        &mut self,
        player: &mut dyn Holdings,
        context: &Context<'_>,
        operation: impl FnOnce(&mut Game) -> carddef::Result<T>,
    ) -> (T, Outcome) {
        let (mut game, cards) = self.lay_out();
        let value = operation(&mut game).expect(CLOSED);
        let mut outcome = self.settle(&game, player, context);
        for &(position, card) in cards.iter().rev() {
            let held = &mut self.state.items[position];
            held.charges = game.counters(card, CHARGES).try_into().unwrap_or(u32::MAX);
            held.equipped = game.card(card).is_some_and(|card| card.is_active());
            if game.counters(card, BROKEN) > 0 {
                outcome.broken.insert(0, self.state.items.remove(position).name);
            }
        }
        let keys = game.state.used.into_iter().filter_map(|(_, user)| match user {
            User::Key(key) => Some(key),
            User::Card(_) => None,
        });
        self.state.used = keys.collect();
        (value, outcome)
    }

    /// Pays in the order of names and from a stream for each rule, so that neither the order of
    /// equipping nor other items change what one gives.
    fn settle(&mut self, game: &Game, player: &mut dyn Holdings, context: &Context<'_>) -> Outcome {
        let relics = self.relics.clone();
        let context = context.modifiers(Modifiers::NONE);
        let names: BTreeSet<_> = game.all().map(|(_, card, _)| fold(card.name())).collect();
        let mut outcome = Outcome::default();
        for relic in names.iter().filter_map(|name| relics.find(name)) {
            for (stat, payout) in &relic.payouts {
                match (payout, game.state.pool(WEARER, stat).unsigned_abs()) {
                    (_, 0) => {}
                    (Payout::Charges(asset), amount) => outcome.loot.push(match asset {
                        Asset::Life => OwnedGrant::Life { amount },
                        Asset::Shards => OwnedGrant::Shards { amount },
                        _ => OwnedGrant::Gold { amount },
                    }),
                    // A rule fires at most once in an operation.
                    (Payout::Table(table), _) => {
                        let mut loot = table
                            .roll(player, &context, &mut self.stream(stat.as_str(), ""))
                            .to_owned_loot();
                        for shortfall in &mut loot.shortfalls {
                            shortfall.reason =
                                format!("in the grant of `{}`, {}", relic.name, shortfall.reason);
                        }
                        outcome.loot.append(loot);
                    }
                }
            }
        }
        outcome
    }
}
