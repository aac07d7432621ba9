use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashSet;
use serde::Deserialize;

use super::booster::{ListedSlot, Packed, TEMPLATE, kind_of_slots};
use super::setters::setters;
use super::stored::{is_default, serialize_fields};
use super::{BoosterKind, Date};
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
    /// The kind `template` in its short form, unless `boosters` has a kind of that name.
    #[serde(default, deserialize_with = "loose::list")]
    pub(crate) booster: Vec<ListedSlot>,
    /// Slots of the source's booster that could not be read, as written there. A reward that can
    /// give this booster warns of them.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub unread_booster_slots: Vec<String>,
    #[serde(default)]
    pub(crate) boosters: Packed<BoosterKind>,
    /// MTGJSON's ids of its printings, each with its `Name|[number]`. By these, a sheet names a
    /// printing in a set of which its own file knows nothing else. A token or the like has an empty text.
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

    setters! {
        name(name: impl Into<String>) = name.into();
        date(date: Date) = Some(date);
    }

    /// Adds a kind of booster, in place of any of that name.
    #[must_use]
    pub fn booster_kind(mut self, name: impl Into<String>, kind: BoosterKind) -> Self {
        self.boosters.edit(|kinds| drop(kinds.insert(name.into(), kind)));
        self
    }

    /// Its kinds of booster, by the names that an entry's `booster` gives. An entry without that
    /// key takes the first that there is of `template`, `play`, `draft` and `default`. A card
    /// file's plain list of slots is the kind `template`.
    pub fn booster_kinds(&self) -> Cow<'_, BTreeMap<String, BoosterKind>> {
        let mut kinds = self.boosters.get();
        if !self.booster.is_empty() && !kinds.contains_key(TEMPLATE) {
            kinds.to_mut().insert(TEMPLATE.to_owned(), kind_of_slots(&self.booster));
        }
        kinds
    }

    /// Whether its kind `template` was written as a plain list of slots.
    pub(crate) fn template_is_a_list(&self) -> bool {
        !self.booster.is_empty() && !self.boosters.get().contains_key(TEMPLATE)
    }

    /// Whether it has a plain booster, or the kind that stands for one.
    pub(crate) fn has_template(&self) -> bool {
        !self.booster.is_empty() || self.boosters.get().contains_key(TEMPLATE)
    }

    /// Takes the kinds of booster that it lacks from another description of the same set.
    pub(crate) fn add_boosters_of(&mut self, mut other: Self) {
        if !self.has_template() {
            self.booster = other.booster;
            add_missing(&mut self.unread_booster_slots, other.unread_booster_slots);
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

pub(super) fn add_missing(known: &mut Vec<String>, new: Vec<String>) {
    if !new.is_empty() {
        let mut seen: FxHashSet<_> = known.iter().cloned().collect();
        known.extend(new.into_iter().filter(|word| seen.insert(word.clone())));
    }
}
