//! One slot of a layout, and how it is stored.

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::kind::{is_one, one, whole_or_one};
use crate::cards::stored::{is_default, serialize_fields};
use crate::loose;

/// A binary format cannot take another field, so there this is added to the count of a slot with new names.
const NEW_NAMES_MARK: u32 = 1 << 31;

/// Some cards of a [`BoosterLayout`](super::BoosterLayout), all from one sheet.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct LayoutSlot {
    /// How many cards it gives, up to 255. A fixed sheet comes whole for any count but 0.
    pub count: u32,
    /// The sheet's name.
    pub sheet: String,
    /// Whether it avoids every name that the pack already holds, and not only those that it has given.
    pub new_names: bool,
}

impl LayoutSlot {
    pub(crate) fn new(count: u32, sheet: impl Into<String>) -> Self {
        Self { count, sheet: sheet.into(), new_names: false }
    }
}

#[derive(Deserialize)]
#[serde(
    rename = "LayoutSlot",
    rename_all = "camelCase",
    deny_unknown_fields,
    expecting = "a slot of a layout"
)]
struct InText {
    #[serde(default = "one", deserialize_with = "whole_or_one")]
    count: u32,
    sheet: String,
    #[serde(default, deserialize_with = "loose::or_default")]
    new_names: bool,
}

serialize_fields! {
    InText as "LayoutSlot" {
        count: "count" unless is_one,
        sheet: "sheet",
        new_names: "newNames" unless is_default,
    }
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "LayoutSlot", deny_unknown_fields)]
struct InBinary {
    count: u32,
    sheet: String,
}

impl Serialize for LayoutSlot {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { count, sheet, new_names } = self.clone();
        if to.is_human_readable() {
            return InText { count, sheet, new_names }.serialize(to);
        }
        InBinary { count: if new_names { count | NEW_NAMES_MARK } else { count }, sheet }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for LayoutSlot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            let InText { count, sheet, new_names } = InText::deserialize(from)?;
            return Ok(Self { count, sheet, new_names });
        }
        let InBinary { count, sheet } = InBinary::deserialize(from)?;
        Ok(match count.checked_sub(NEW_NAMES_MARK) {
            Some(count @ 0..=255) => Self { count, sheet, new_names: true },
            _ => Self::new(count, sheet),
        })
    }
}
