use std::borrow::Cow;
use std::collections::{BTreeMap, BTreeSet};

use serde::Deserialize;

use super::booster::{Packed, TEMPLATE};
use super::stored::{is_default, serialize_fields};
use super::{BoosterKind, BoosterSlot, Date};
use crate::loose;

/// A set of cards, which Forge calls an edition.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "camelCase", deny_unknown_fields, expecting = "a set")]
#[non_exhaustive]
pub struct CardSet {
    /// The code that printings carry.
    pub code: String,
    /// The full name, which boosters are named after.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub name: String,
    /// The release date. A set without one counts as older than all others.
    #[serde(default)]
    pub date: Option<Date>,
    /// Other codes that find the set.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub aliases: Vec<String>,
    /// The slots of a plain booster; empty if it has none. They are the kind `template`, unless
    /// the set [has one](Self::booster_kinds) of that name, which says more exactly what they are.
    #[serde(default, deserialize_with = "loose::list")]
    pub booster: Vec<BoosterSlot>,
    /// Slots of the source's booster that could not be read, as written there. A reward that can
    /// give this booster warns of them.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub unread_booster_slots: Vec<String>,
    #[serde(default)]
    pub(crate) boosters: Packed<BoosterKind>,
    /// MTGJSON's ids of its printings, each with its `Name|[number]`. By these, a sheet names a
    /// printing in a set of which its own file knows nothing else.
    #[serde(default)]
    pub(crate) printing_ids: Packed<String>,
}

serialize_fields! {
    CardSet as "CardSet" {
        code: "code",
        name: "name" unless is_default,
        date: "date" unless is_default,
        aliases: "aliases" unless is_default,
        booster: "booster" unless is_default,
        unread_booster_slots: "unreadBoosterSlots" unless is_default,
        boosters: "boosters" unless Packed::is_empty,
        printing_ids: "printingIds" unless Packed::is_empty,
    }
}

impl CardSet {
    /// A set with a code and nothing else.
    pub fn new(code: impl Into<String>) -> Self {
        Self { code: code.into(), ..Self::default() }
    }

    /// Sets the full name.
    #[must_use]
    pub fn name(self, name: impl Into<String>) -> Self {
        Self { name: name.into(), ..self }
    }

    /// Sets the release date.
    #[must_use]
    pub fn date(self, date: Date) -> Self {
        Self { date: Some(date), ..self }
    }

    /// Sets the booster's slots.
    #[must_use]
    pub fn booster(self, slots: impl IntoIterator<Item = BoosterSlot>) -> Self {
        Self { booster: slots.into_iter().collect(), ..self }
    }

    /// Adds a kind of booster, in place of any of that name.
    #[must_use]
    pub fn booster_kind(mut self, name: impl Into<String>, kind: BoosterKind) -> Self {
        self.boosters.edit(|kinds| drop(kinds.insert(name.into(), kind)));
        self
    }

    /// Its kinds of booster, by the names that an entry's `booster` gives. An entry without that
    /// key takes the first that there is of `template`, `play`, `draft` and `default`.
    pub fn booster_kinds(&self) -> Cow<'_, BTreeMap<String, BoosterKind>> {
        self.boosters.get()
    }

    /// Whether it has a plain booster, or the kind that stands for one.
    pub(crate) fn has_template(&self) -> bool {
        !self.booster.is_empty() || self.boosters.get().contains_key(TEMPLATE)
    }

    /// Takes the kinds of booster that it lacks from another description of the same set.
    pub(crate) fn add_boosters_of(&mut self, mut other: Self) {
        if !self.has_template() {
            self.booster = other.booster;
            let mut seen: BTreeSet<_> = self.unread_booster_slots.iter().cloned().collect();
            other.unread_booster_slots.retain(|slot| seen.insert(slot.clone()));
            self.unread_booster_slots.extend(other.unread_booster_slots);
        } else if other.has_template() {
            other.boosters.edit(|kinds| drop(kinds.remove(TEMPLATE)));
        }
        self.boosters.absorb(other.boosters);
        self.printing_ids.absorb(other.printing_ids);
    }

    /// Rewrites the codes in its boosters for which `recode` has another.
    pub(crate) fn recode_boosters(&mut self, recode: &impl Fn(&str) -> Option<String>) {
        for card in self.booster.iter_mut().flat_map(|slot| &mut slot.cards) {
            if let Some(code) = card.set.as_deref().and_then(recode) {
                card.set = Some(code);
            }
        }
        self.boosters.edit(|kinds| {
            for sheet in kinds.values_mut().flat_map(|kind| kind.sheets.values_mut()) {
                sheet.recode_sets(recode);
            }
        });
    }
}
