//! A grant with all else that is known of it, and its stored forms.
//!
//! Programs match on the fields of an [`OwnedGrant`], so it cannot have more. An award holds the
//! rest. One with nothing to add is stored exactly as its grant is, so what the first release
//! stored as grants reads as awards. Otherwise text has more keys, and binary a further variant.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::grant::grant_enum;
use super::{OwnedCard, OwnedGrant, OwnedItem, OwnedPack};
use crate::cards::{ItemId, Rarity};
use crate::resolve::Award;
use crate::text::Escaped;

/// An [`Award`] by names. In JSON it reads as its grant does, with any of `id`, `rarity`, `variant`
/// and `insteadOf` added.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OwnedAward {
    /// What was won.
    pub grant: OwnedGrant,
    /// If that is an item, its id, rarity and variant.
    pub item: Option<OwnedItem>,
    /// The name of the card or item that `ifOwned` replaced with it.
    pub instead_of: Option<String>,
}

impl OwnedAward {
    /// Whether it says more than its grant does.
    pub(super) fn has_details(&self) -> bool {
        self.instead_of.is_some() || self.item.as_ref().is_some_and(OwnedItem::has_details)
    }
}

impl From<Award<'_>> for OwnedAward {
    fn from(award: Award<'_>) -> Self {
        Self {
            grant: award.grant.into(),
            item: award.item.map(Into::into),
            instead_of: award.instead_of.map(Into::into),
        }
    }
}

impl From<OwnedGrant> for OwnedAward {
    fn from(grant: OwnedGrant) -> Self {
        let item = match &grant {
            OwnedGrant::Item { name } => Some(OwnedItem::named(name)),
            _ => None,
        };
        Self { grant, item, instead_of: None }
    }
}

impl fmt::Display for OwnedAward {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.item {
            Some(item) => item.fmt(f)?,
            None => self.grant.fmt(f)?,
        }
        match &self.instead_of {
            Some(name) => write!(f, ", instead of {}", Escaped(name)),
            None => Ok(()),
        }
    }
}

/// As its grant, with an item's rarity and variant, and what it replaced.
impl fmt::Display for Award<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OwnedAward::from(*self).fmt(f)
    }
}

impl Serialize for OwnedAward {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if !self.has_details() {
            return self.grant.serialize(to);
        }
        let Self { grant, item, instead_of } = self.clone();
        let item = item.map(ItemKeys::from).unwrap_or_default();
        if to.is_human_readable() {
            return InText { grant, item, instead_of }.serialize(to);
        }
        let ItemKeys { id, rarity, variant } = item;
        InBinary::Detailed { grant, id, rarity, variant, instead_of }.serialize(to)
    }
}

impl<'de> Deserialize<'de> for OwnedAward {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(InTextVisitor)
        } else {
            InBinary::deserialize(from).map(Self::from)
        }
    }
}

#[derive(Serialize, Deserialize)]
struct InText {
    #[serde(flatten)]
    grant: OwnedGrant,
    #[serde(flatten)]
    item: ItemKeys,
    #[serde(rename = "insteadOf", skip_serializing_if = "Option::is_none")]
    instead_of: Option<String>,
}

/// What an item has besides its name.
#[derive(Default, Serialize, Deserialize)]
struct ItemKeys {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<ItemId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rarity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
}

impl From<OwnedItem> for ItemKeys {
    fn from(item: OwnedItem) -> Self {
        let rarity = item.has_rarity().then(|| item.rarity_name().to_owned());
        Self { id: item.id, rarity, variant: item.variant }
    }
}

impl ItemKeys {
    /// The award of `grant`, on which these bear only if it is an item.
    fn award(self, grant: OwnedGrant, instead_of: Option<String>) -> OwnedAward {
        let OwnedGrant::Item { name } = &grant else {
            return OwnedAward { grant, item: None, instead_of };
        };
        let rarity = self.rarity.as_deref().unwrap_or(Rarity::Unrated.as_str());
        let item = OwnedItem::new(name.clone(), self.id, rarity, self.variant);
        OwnedAward { grant, item: Some(item), instead_of }
    }
}

/// A struct with `flatten` asks for a map, but RON has written a plain grant as a struct.
struct InTextVisitor;

impl<'de> Visitor<'de> for InTextVisitor {
    type Value = OwnedAward;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a grant")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<OwnedAward, A::Error> {
        let text = InText::deserialize(MapAccessDeserializer::new(KeysAsText(fields)))?;
        Ok(text.item.award(text.grant, text.instead_of))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<OwnedAward, A::Error> {
        OwnedGrant::deserialize(SeqAccessDeserializer::new(fields)).map(Into::into)
    }
}

/// Serde asks for a field's name as an identifier, which RON will not read from the quoted key of a
/// map. As text it reads both that and a struct's bare key.
struct KeysAsText<A>(A);

impl<'de, A: MapAccess<'de>> MapAccess<'de> for KeysAsText<A> {
    type Error = A::Error;

    fn next_key_seed<K: DeserializeSeed<'de>>(
        &mut self,
        seed: K,
    ) -> Result<Option<K::Value>, A::Error> {
        let key: Option<String> = self.0.next_key()?;
        key.map(|key| seed.deserialize(key.into_deserializer())).transpose()
    }

    fn next_value_seed<V: DeserializeSeed<'de>>(&mut self, seed: V) -> Result<V::Value, A::Error> {
        self.0.next_value_seed(seed)
    }
}

grant_enum! {
    #[derive(Serialize, Deserialize)]
    #[serde(rename = "OwnedGrant")]
    InBinary
    Detailed {
        grant: OwnedGrant,
        id: Option<ItemId>,
        rarity: Option<String>,
        variant: Option<String>,
        instead_of: Option<String>,
    },
}

impl From<InBinary> for OwnedAward {
    fn from(stored: InBinary) -> Self {
        let grant = match stored {
            InBinary::Gold { amount } => OwnedGrant::Gold { amount },
            InBinary::Life { amount } => OwnedGrant::Life { amount },
            InBinary::Shards { amount } => OwnedGrant::Shards { amount },
            InBinary::Item { name } => OwnedGrant::Item { name },
            InBinary::Card(card) => OwnedGrant::Card(card),
            InBinary::CardPack(pack) => OwnedGrant::CardPack(pack),
            InBinary::Deck(deck) => OwnedGrant::Deck(deck),
            InBinary::Custom { name, amount } => OwnedGrant::Custom { name, amount },
            InBinary::Detailed { grant, id, rarity, variant, instead_of } => {
                return ItemKeys { id, rarity, variant }.award(grant, instead_of);
            }
        };
        grant.into()
    }
}
