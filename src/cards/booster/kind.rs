use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::{BoosterSheet, LayoutSlot, by_name};
use crate::cards::setters::setters;
use crate::cards::stored::{is_default, serialize_fields};
use crate::limits;
use crate::loose;

/// One product of a set, such as its collector booster.
///
/// ```
/// use spoils::{BoosterKind, BoosterLayout, BoosterSheet, CardSet};
///
/// let pack = BoosterKind::new()
///     .sheet("common", BoosterSheet::new().rarity("common", 1))
///     .sheet("shiny", BoosterSheet::new().rarity("rare", 1).variant("foil"))
///     .layout(BoosterLayout::new(9).slot(5, "common"))
///     .layout(BoosterLayout::new(1).slot(4, "common").slot(1, "shiny"));
/// let set = CardSet::new("CORE").booster_kind("default", pack);
/// assert_eq!(set.booster_kinds()["default"].layouts.len(), 2);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a kind of booster")]
#[non_exhaustive]
pub struct BoosterKind {
    /// The name shown to the player. If it is empty, the pack is named after its set and kind.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub name: String,
    /// The sheets, by the names that layouts and swaps call them.
    #[serde(default, deserialize_with = "by_name")]
    pub sheets: BTreeMap<String, BoosterSheet>,
    /// Each pack has one of these, picked by weight.
    #[serde(default, deserialize_with = "loose::list")]
    pub layouts: Vec<BoosterLayout>,
    /// What is done to a pack once it is filled, in order.
    #[serde(default, deserialize_with = "loose::list")]
    pub swaps: Vec<BoosterSwap>,
    /// What the source says of this booster that could not be read. A reward that can give the
    /// booster warns of it.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub unread: Vec<String>,
}

serialize_fields! {
    BoosterKind as "BoosterKind" {
        name: "name" unless is_default,
        sheets: "sheets" unless is_default,
        layouts: "layouts" unless is_default,
        swaps: "swaps" unless is_default,
        unread: "unread" unless is_default,
    }
}

impl BoosterKind {
    /// A kind with no sheets or layouts so far.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the name shown to the player.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Adds a sheet, in place of any of that name.
    #[must_use]
    pub fn sheet(mut self, name: impl Into<String>, sheet: BoosterSheet) -> Self {
        self.sheets.insert(name.into(), sheet);
        self
    }

    /// Adds a layout.
    #[must_use]
    pub fn layout(mut self, layout: BoosterLayout) -> Self {
        self.layouts.push(layout);
        self
    }

    /// Adds a swap.
    #[must_use]
    pub fn swap(mut self, swap: BoosterSwap) -> Self {
        self.swaps.push(swap);
        self
    }

    /// Says why no pack of this kind can be made, whatever cards there are.
    pub(crate) fn check(&self) -> Result<(), String> {
        let total: u128 = self.layouts.iter().map(|layout| u128::from(layout.weight)).sum();
        if total == 0 {
            return Err("it has no layout with a weight above 0".to_owned());
        }
        if total > u64::MAX.into() {
            return Err("the weights of its layouts add up to 2^64 or more".to_owned());
        }
        if self.swaps.len() > limits::BOOSTER_SWAPS {
            return Err(format!("it is over the limit of {} swaps", limits::BOOSTER_SWAPS));
        }
        for slot in self.layouts.iter().flat_map(|layout| &layout.slots) {
            if !self.sheet_named(&slot.sheet)?.fixed && slot.count > u8::MAX.into() {
                return Err(format!("a slot is over the limit of {} cards", u8::MAX));
            }
        }
        for swap in &self.swaps {
            for name in [&swap.sheet].into_iter().chain(&swap.among).chain(&swap.unless) {
                self.sheet_named(name)?;
            }
        }
        match self.sheets.iter().find(|(_, sheet)| sheet.listed_weight() > u64::MAX.into()) {
            Some((name, _)) => Err(format!("the weights of `{name:.80}` add up to 2^64 or more")),
            None => Ok(()),
        }
    }

    fn sheet_named(&self, name: &str) -> Result<&BoosterSheet, String> {
        self.sheets.get(name).ok_or_else(|| format!("it has no sheet named `{name:.80}`"))
    }
}

/// One way to fill a pack.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a layout")]
#[non_exhaustive]
pub struct BoosterLayout {
    /// Its share of the packs.
    #[serde(default = "one", deserialize_with = "whole_or_one")]
    pub weight: u64,
    /// The slots, in the order in which the pack holds their cards.
    #[serde(deserialize_with = "loose::list")]
    pub slots: Vec<LayoutSlot>,
}

serialize_fields! {
    BoosterLayout as "BoosterLayout" {
        weight: "weight" unless is_one,
        slots: "slots",
    }
}

impl BoosterLayout {
    /// A layout with this weight, and no slots so far.
    pub fn new(weight: u64) -> Self {
        Self { weight, slots: Vec::new() }
    }

    /// Adds a slot that takes `count` cards from a sheet.
    #[must_use]
    pub fn slot(mut self, count: u32, sheet: impl Into<String>) -> Self {
        self.slots.push(LayoutSlot::new(count, sheet));
        self
    }

    /// As [`slot`](Self::slot), for one that gives no name which the pack already holds.
    #[must_use]
    pub fn slot_of_new_names(mut self, count: u32, sheet: impl Into<String>) -> Self {
        self.slots.push(LayoutSlot { new_names: true, ..LayoutSlot::new(count, sheet) });
        self
    }
}

/// A card that takes the place of the pack's first card of its rarity, with rare and mythic rare
/// as one. The place keeps its variant. If the pack has no such card, nothing happens.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a swap")]
#[non_exhaustive]
pub struct BoosterSwap {
    /// The sheet from which the card is picked.
    pub sheet: String,
    /// If set, only a card that is on this sheet gives way.
    #[serde(default)]
    pub among: Option<String>,
    /// If set, a pack that holds a card of this sheet is left as it is.
    #[serde(default)]
    pub unless: Option<String>,
}

serialize_fields! {
    BoosterSwap as "BoosterSwap" {
        sheet: "sheet",
        among: "among" unless is_default,
        unless: "unless" unless is_default,
    }
}

impl BoosterSwap {
    /// Swaps a card of this sheet into every pack.
    pub fn new(sheet: impl Into<String>) -> Self {
        Self { sheet: sheet.into(), among: None, unless: None }
    }

    setters! {
        among(sheet: impl Into<String>) = Some(sheet.into());
        unless(sheet: impl Into<String>) = Some(sheet.into());
    }
}

pub(super) fn one<T: From<u8>>() -> T {
    1.into()
}

pub(super) fn is_one<T: From<u8> + PartialEq>(number: &T) -> bool {
    *number == one()
}

pub(super) fn whole_or_one<'de, D: Deserializer<'de>, T: loose::Whole + From<u8>>(
    from: D,
) -> Result<T, D::Error> {
    loose::whole_or(from, Some(one()))
}
