use std::collections::BTreeMap;

use super::setters::{all, setters};
use super::{ItemId, Rarity};
use crate::diagnostic::{Diagnostic, Location};

const DEFAULT_COST: u32 = 1000;

/// An item that rewards can name, with the facts that bear on rewards and shops.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Item {
    /// The name. Rewards find it whatever their case.
    pub name: String,
    /// Text for the player.
    pub description: String,
    /// The name of its picture, which authors sometimes write in place of its name.
    pub icon: String,
    /// Its price in gold before modifiers. If none is given, it is that of its rarity in the
    /// resolver's prices, or else 1,000.
    pub cost: u32,
    /// Where it is worn, if it can be equipped. One item fits in each slot.
    pub slot: Option<String>,
    /// Whether it belongs to a quest, which keeps it out of `landSketchbookShop`.
    pub quest_item: bool,
    /// Whether a player can hold only one.
    pub unique: bool,
    /// Cards that it adds to each `deckCard` entry while equipped.
    pub card_reward_bonus: u32,
    /// What it multiplies shop prices by while equipped.
    pub gold_modifier: Option<f64>,
    /// The game's own number for it, which grants hand back.
    pub id: Option<ItemId>,
    /// How rare it is.
    pub rarity: Rarity,
    /// The game's own words for it, such as `cursed`, which `tags` and `allTags` test.
    pub tags: Vec<String>,
    /// The game's own numbers for it, such as `level`, for `stats` and `weightBy`. Each is finite.
    pub stats: BTreeMap<String, f64>,
    pub(crate) origin: ItemOrigin,
}

/// What an item's reader leaves for the resolver. All origins compare equal, so that equality is
/// that of the content.
#[derive(Clone, Debug, Default)]
pub(crate) struct ItemOrigin {
    /// Where its name is written.
    pub(crate) name_at: Option<Location>,
    /// Where its rarity is written, which only the resolver can judge.
    pub(crate) rarity_at: Option<Location>,
    /// The warnings about its file, if it is the first there.
    pub(crate) warnings: Vec<Diagnostic>,
    /// `Some` for an item in JSON, where a game may have its own use for `rarity`, `tags` and
    /// `stats`. Their faults, which the first item holds, are errors only for a filter on items.
    pub(crate) excused: Option<Vec<Diagnostic>>,
    /// Whether its cost was given, even if that is the default.
    pub(crate) states_cost: bool,
}

impl PartialEq for ItemOrigin {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Item {
    /// An item with a name and the default cost.
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            description: String::new(),
            icon: String::new(),
            cost: DEFAULT_COST,
            slot: None,
            quest_item: false,
            unique: false,
            card_reward_bonus: 0,
            gold_modifier: None,
            id: None,
            rarity: Rarity::Unrated,
            tags: Vec::new(),
            stats: BTreeMap::new(),
            origin: ItemOrigin::default(),
        }
    }

    pub(crate) fn has_own_cost(&self) -> bool {
        self.origin.states_cost || self.cost != DEFAULT_COST
    }

    setters! {
        id(id: ItemId) = Some(id);
        rarity(rarity: impl Into<Rarity>) = rarity.into();
        tags(tags: impl IntoIterator<Item = impl Into<String>>) = all(tags);
        slot(slot: impl Into<String>) = Some(slot.into());
        unique(unique: bool) = unique;
        card_reward_bonus(card_reward_bonus: u32) = card_reward_bonus;
        gold_modifier(gold_modifier: f64) = Some(gold_modifier);
    }

    /// Adds a stat, such as `.stat("level", 3)`.
    #[must_use]
    pub fn stat(mut self, name: impl Into<String>, value: impl Into<f64>) -> Self {
        self.stats.insert(name.into(), value.into());
        self
    }

    /// Sets the price.
    #[must_use]
    pub fn cost(mut self, cost: u32) -> Self {
        self.origin.states_cost = true;
        Self { cost, ..self }
    }
}
