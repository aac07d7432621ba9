//! A card by name, and its stored form.
//!
//! The first release stored four fields and no version, and a format such as postcard has no end
//! mark to tell four from six. So there a card that has more puts [`MORE_FIELDS`] before its rarity.
//! Any other card is stored as it always was, inside whatever type.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use serde::de::value::MapAccessDeserializer;
use serde::de::{MapAccess, SeqAccess, Visitor};
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::cards::{CardId, Rarity, write_card};
use crate::filter::CardRef;
use crate::version::next_field;

pub(super) const MORE_FIELDS: char = '\u{2}';

/// A card's printing by name. [`Resolver::card`](crate::Resolver::card) finds it again from its
/// [`request`](Self::request).
///
/// Comparisons leave the id out, as those of [`CardRef`] do, since an older save has none.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OwnedCard {
    /// The card's name.
    pub name: String,
    /// The code of its set.
    pub set: String,
    rarity_name: String,
    /// Its collector number.
    pub number: String,
    /// The id that the game gave it.
    pub id: Option<CardId>,
    /// The finish of this copy, such as `foil`, unless it is plain.
    pub variant: Option<String>,
}

impl OwnedCard {
    /// `Name|SET|[number]`, as decks and [`Resolver::card`](crate::Resolver::card) take it.
    pub fn request(&self) -> String {
        format!("{}|{}|[{}]", self.name, self.set, self.number)
    }

    /// The printing's rarity.
    pub fn rarity(&self) -> Rarity {
        Rarity::from(&self.rarity_name)
    }

    /// The printing's rarity, as the game spells it.
    pub fn rarity_name(&self) -> &str {
        &self.rarity_name
    }
}

impl From<CardRef<'_>> for OwnedCard {
    fn from(card: CardRef<'_>) -> Self {
        Self {
            name: card.name().into(),
            set: card.set().into(),
            rarity_name: card.rarity_name().into(),
            number: card.number().into(),
            id: card.given_id(),

            variant: card.variant().map(Into::into),
        }
    }
}

impl PartialEq for OwnedCard {
    fn eq(&self, other: &Self) -> bool {
        self.cmp(other).is_eq()
    }
}

impl Eq for OwnedCard {}

impl PartialOrd for OwnedCard {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl Ord for OwnedCard {
    fn cmp(&self, other: &Self) -> Ordering {
        // Only two spellings need converting, which allocates, to see if they are one rarity.
        let by_rarity = || {
            if self.rarity_name == other.rarity_name {
                return Ordering::Equal;
            }
            self.rarity().cmp(&other.rarity())
        };
        (&self.name, &self.set)
            .cmp(&(&other.name, &other.set))
            .then_with(by_rarity)
            .then_with(|| (&self.number, &self.variant).cmp(&(&other.number, &other.variant)))
    }
}

impl Hash for OwnedCard {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (&self.name, &self.set, &self.number, &self.variant).hash(state);
    }
}

impl fmt::Display for OwnedCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, &self.name, [&self.set, self.rarity_name()], self.variant.as_deref())
    }
}

impl Serialize for OwnedCard {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let is_marked = !to.is_human_readable() && (self.id.is_some() || self.variant.is_some());
        let writes_id = is_marked || self.id.is_some();
        let writes_variant = is_marked || self.variant.is_some();
        let count = 4 + usize::from(writes_id) + usize::from(writes_variant);
        let mut fields = to.serialize_struct("OwnedCard", count)?;
        fields.serialize_field("name", &self.name)?;
        fields.serialize_field("set", &self.set)?;
        if is_marked {
            fields.serialize_field("rarity", &format!("{MORE_FIELDS}{}", self.rarity_name()))?;
        } else {
            fields.serialize_field("rarity", self.rarity_name())?;
        }
        fields.serialize_field("number", &self.number)?;
        if writes_id {
            fields.serialize_field("id", &self.id)?;
        }
        if writes_variant {
            fields.serialize_field("variant", &self.variant)?;
        }
        fields.end()
    }
}

impl<'de> Deserialize<'de> for OwnedCard {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS: &[&str] = &["name", "set", "rarity", "number", "id", "variant"];
        let Saved { name, set, rarity, number, id, variant } =
            from.deserialize_struct("OwnedCard", FIELDS, SavedVisitor)?;
        let rarity_name = rarity.strip_prefix(MORE_FIELDS).unwrap_or(&rarity).to_owned();
        Ok(Self { name, set, rarity_name, number, id, variant })
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Saved {
    name: String,
    set: String,
    rarity: String,
    number: String,
    id: Option<CardId>,
    variant: Option<String>,
}

struct SavedVisitor;

impl<'de> Visitor<'de> for SavedVisitor {
    type Value = Saved;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a card")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Saved, A::Error> {
        Saved::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Saved, A::Error> {
        let mut saved = Saved {
            name: next_field(&mut fields, "name")?,
            set: next_field(&mut fields, "set")?,
            rarity: next_field(&mut fields, "rarity")?,
            number: next_field(&mut fields, "number")?,
            id: None,
            variant: None,
        };
        if saved.rarity.starts_with(MORE_FIELDS) {
            saved.id = next_field(&mut fields, "id")?;
            saved.variant = next_field(&mut fields, "variant")?;
        }
        Ok(saved)
    }
}
