//! The stored form of an item.
//!
//! An item has no version of its own, so in a binary format a mark before its rarity says that its
//! numbers and parts follow. The parts are then listed flat, so that no save can overflow the stack.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::card::MORE_FIELDS;
use super::{OwnedGrant, OwnedItem};
use crate::cards::ItemId;
use crate::limits;
use crate::version::next_field;

/// An item's parts, which text has as a list of grants.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Vec<OwnedGrant>", into = "Vec<OwnedGrant>")]
pub(super) struct PartsInText(pub(super) Vec<(OwnedItem, u64)>);

impl PartsInText {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

impl From<PartsInText> for Vec<OwnedGrant> {
    fn from(parts: PartsInText) -> Self {
        parts.0.into_iter().map(|(item, count)| OwnedGrant::Item { item, count }).collect()
    }
}

impl TryFrom<Vec<OwnedGrant>> for PartsInText {
    type Error = String;

    fn try_from(grants: Vec<OwnedGrant>) -> Result<Self, String> {
        let part = |grant| match grant {
            OwnedGrant::Item { item, count } => Ok((item, count)),
            other => Err(format!("a part is an item, and `{other}` is none")),
        };
        grants.into_iter().map(part).collect::<Result<_, _>>().map(Self)
    }
}

/// An item in a format that names its fields. One that is binary too has flat parts.
#[derive(Deserialize)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
struct NamedFields {
    name: String,
    id: Option<ItemId>,
    rarity: String,
    variant: Option<String>,
    #[serde(default)]
    with: BTreeMap<String, i64>,
    #[serde(default)]
    parts: PartsInText,
    #[serde(default)]
    flat_parts: Vec<FlatPart>,
}

/// A part in a binary format. It belongs to the last one before it whose depth is one less.
#[derive(Serialize, Deserialize)]
struct FlatPart {
    depth: u8,
    count: u64,
    name: String,
    id: Option<ItemId>,
    rarity: String,
    variant: Option<String>,
    with: BTreeMap<String, i64>,
}

impl Serialize for OwnedItem {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let has_more = self.has_numbers_or_parts();
        let is_text = to.is_human_readable();
        let mark = if has_more && !is_text { MORE_FIELDS.to_string() } else { String::new() };
        let mut fields = to.serialize_struct("OwnedItem", if has_more { 6 } else { 4 })?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("id", &self.id)?;
        fields.serialize_field("rarity", &(mark + self.rarity_name()))?;
        fields.serialize_field("variant", &self.variant)?;
        if has_more {
            fields.serialize_field("with", &self.numbers)?;
            if is_text {
                fields.serialize_field("parts", &PartsInText(self.parts.clone()))?;
            } else {
                fields.serialize_field("flatParts", &flat_parts(self))?;
            }
        }
        fields.end()
    }
}

fn flat_parts(item: &OwnedItem) -> Vec<FlatPart> {
    let flat = |(depth, part, count): (usize, &OwnedItem, u64)| FlatPart {
        depth: depth.try_into().unwrap_or(u8::MAX),
        count,
        name: part.name.clone(),
        id: part.id,
        rarity: part.rarity_name.clone(),
        variant: part.variant.clone(),
        with: part.numbers.clone(),
    };
    item.with_descendants().skip(1).map(flat).collect()
}

/// Gives `item` the parts of a flat list.
fn with_flat_parts(mut item: OwnedItem, parts: Vec<FlatPart>) -> Result<OwnedItem, &'static str> {
    for FlatPart { depth, count, name, id, rarity, variant, with } in parts {
        if !(1..=limits::PART_LEVELS).contains(&depth.into()) {
            return Err("the parts of an item nest deeper than their limit");
        }
        let mut owner = &mut item;
        for _ in 1..depth {
            owner = &mut owner.parts.last_mut().ok_or("a part belongs to no item")?.0;
        }
        let part =
            OwnedItem { name, id, rarity_name: rarity, variant, numbers: with, parts: Vec::new() };
        owner.parts.push((part, count));
    }
    Ok(item)
}

impl<'de> Deserialize<'de> for OwnedItem {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &["name", "id", "rarity", "variant", "with", "parts"];
        from.deserialize_struct("OwnedItem", FIELDS, ItemVisitor)
    }
}

struct ItemVisitor;

impl<'de> Visitor<'de> for ItemVisitor {
    type Value = OwnedItem;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an item")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<OwnedItem, A::Error> {
        let NamedFields { name, id, rarity, variant, with, parts, flat_parts } =
            NamedFields::deserialize(MapAccessDeserializer::new(fields))?;
        let rarity_name = rarity.strip_prefix(MORE_FIELDS).unwrap_or(&rarity).to_owned();
        let item = OwnedItem { name, id, rarity_name, variant, numbers: with, parts: parts.0 };
        with_flat_parts(item, flat_parts).map_err(A::Error::custom)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<OwnedItem, A::Error> {
        let mut item = OwnedItem::new(next_field::<_, String>(&mut fields, "name")?);
        item.id = next_field(&mut fields, "id")?;
        item.rarity_name = next_field(&mut fields, "rarity")?;
        item.variant = next_field(&mut fields, "variant")?;
        let Some(rarity) = item.rarity_name.strip_prefix(MORE_FIELDS) else { return Ok(item) };
        item.rarity_name = rarity.to_owned();
        item.numbers = next_field(&mut fields, "with")?;
        with_flat_parts(item, next_field(&mut fields, "flatParts")?).map_err(A::Error::custom)
    }
}
