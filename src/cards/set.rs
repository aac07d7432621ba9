use serde::Deserialize;

use super::stored::{is_default, serialize_fields};
use super::{BoosterSlot, Date};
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
    /// The slots of its booster; empty if it has none.
    #[serde(default, deserialize_with = "loose::list")]
    pub booster: Vec<BoosterSlot>,
    /// Slots of the source's booster that could not be read, as written there. A reward that can
    /// give this booster warns of them.
    #[serde(default, deserialize_with = "loose::or_default")]
    pub unread_booster_slots: Vec<String>,
}

serialize_fields! {
    CardSet as "CardSet" {
        code: "code",
        name: "name" unless is_default,
        date: "date" unless is_default,
        aliases: "aliases" unless is_default,
        booster: "booster" unless is_default,
        unread_booster_slots: "unreadBoosterSlots" unless is_default,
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
}
