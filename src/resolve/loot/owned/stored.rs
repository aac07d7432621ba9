//! The stored form of a grant.
//!
//! The first version stored a *bare* grant, in which an item is only a name. A grant with no more
//! to say is still stored so. Any other has more keys in text, and a further variant in binary.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{DeserializeSeed, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::stored_item::PartsInText;
use super::{OwnedCard, OwnedGrant, OwnedItem, OwnedPack};
use crate::cards::ItemId;

/// A grant as loot and shops store it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct StoredGrant {
    pub(crate) grant: OwnedGrant,
    /// The name of the card or item that `ifOwned` replaced with the grant.
    pub(crate) instead_of: Option<String>,
}

impl From<OwnedGrant> for StoredGrant {
    fn from(grant: OwnedGrant) -> Self {
        Self { grant, instead_of: None }
    }
}

impl From<StoredGrant> for OwnedGrant {
    fn from(stored: StoredGrant) -> Self {
        stored.grant
    }
}

impl Serialize for StoredGrant {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { grant, instead_of } = self.clone();
        let facts = ItemFacts::of(&grant);
        let is_bare = facts == ItemFacts::default() && instead_of.is_none();
        match (to.is_human_readable(), grant) {
            (true, grant) if is_bare => BareInText::serialize(&grant, to),
            (true, grant) => InText { grant, facts, instead_of }.serialize(to),
            (false, grant) if is_bare => BareInBinary::serialize(&grant, to),
            (false, OwnedGrant::Item { item, count })
                if count != 1 || item.has_numbers_or_parts() =>
            {
                InBinary::Stack { item, count, instead_of }.serialize(to)
            }
            (false, grant) => {
                let ItemFacts { id, rarity, variant, .. } = facts;
                InBinary::Detailed { grant, id, rarity, variant, instead_of }.serialize(to)
            }
        }
    }
}

impl<'de> Deserialize<'de> for StoredGrant {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            from.deserialize_any(InTextVisitor)
        } else {
            InBinary::deserialize(from).map(Self::from)
        }
    }
}

/// Declares the variants of a bare grant, which serde needs once for each way to store them.
macro_rules! bare_variants {
    ($(#[$attribute:meta])* enum $name:ident { $($more:tt)* }) => {
        #[derive(Serialize, Deserialize)]
        $(#[$attribute])*
        enum $name {
            Gold { amount: u64 },
            Life { amount: u64 },
            Shards { amount: u64 },
            Item {
                #[serde(rename = "name", serialize_with = "write_name", deserialize_with = "read_name")]
                item: OwnedItem,
                #[serde(skip, default = "one")]
                count: u64,
            },
            Card(OwnedCard),
            CardPack(OwnedPack),
            Deck(OwnedPack),
            Custom { name: String, amount: u64 },
            $($more)*
        }
    };
}

bare_variants! {
    #[serde(remote = "OwnedGrant", tag = "type", rename_all = "camelCase")]
    enum BareInText {}
}

// A binary format cannot read a tag that stands among the fields, and stores a variant by position.
bare_variants! {
    #[serde(remote = "OwnedGrant")]
    enum BareInBinary {}
}

bare_variants! {
    #[serde(rename = "OwnedGrant")]
    enum InBinary {
        Detailed {
            #[serde(with = "BareInBinary")]
            grant: OwnedGrant,
            id: Option<ItemId>,
            rarity: Option<String>,
            variant: Option<String>,
            instead_of: Option<String>,
        },
        Stack { item: OwnedItem, count: u64, instead_of: Option<String> },
    }
}

fn write_name<S: Serializer>(item: &OwnedItem, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(&item.name)
}

fn read_name<'de, D: Deserializer<'de>>(from: D) -> Result<OwnedItem, D::Error> {
    String::deserialize(from).map(OwnedItem::new)
}

fn one() -> u64 {
    1
}

impl From<InBinary> for StoredGrant {
    fn from(stored: InBinary) -> Self {
        match stored {
            InBinary::Gold { amount } => OwnedGrant::Gold { amount }.into(),
            InBinary::Life { amount } => OwnedGrant::Life { amount }.into(),
            InBinary::Shards { amount } => OwnedGrant::Shards { amount }.into(),
            InBinary::Item { item, count } => OwnedGrant::Item { item, count }.into(),
            InBinary::Card(card) => OwnedGrant::Card(card).into(),
            InBinary::CardPack(pack) => OwnedGrant::CardPack(pack).into(),
            InBinary::Deck(deck) => OwnedGrant::Deck(deck).into(),
            InBinary::Custom { name, amount } => OwnedGrant::Custom { name, amount }.into(),
            InBinary::Detailed { grant, id, rarity, variant, instead_of } => {
                let facts = ItemFacts { id, rarity, variant, ..ItemFacts::default() };
                Self { grant: facts.added_to(grant), instead_of }
            }
            InBinary::Stack { item, count, instead_of } => {
                Self { grant: OwnedGrant::Item { item, count }, instead_of }
            }
        }
    }
}

#[derive(Serialize, Deserialize)]
struct InText {
    #[serde(flatten, with = "BareInText")]
    grant: OwnedGrant,
    #[serde(flatten)]
    facts: ItemFacts,
    #[serde(rename = "insteadOf", skip_serializing_if = "Option::is_none")]
    instead_of: Option<String>,
}

/// What the grant of an item has that a bare one lacks.
#[derive(Default, PartialEq, Serialize, Deserialize)]
struct ItemFacts {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<ItemId>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rarity: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    variant: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    count: Option<u64>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    with: BTreeMap<String, i64>,
    #[serde(default, skip_serializing_if = "PartsInText::is_empty")]
    parts: PartsInText,
}

impl ItemFacts {
    fn of(grant: &OwnedGrant) -> Self {
        let OwnedGrant::Item { item, count } = grant else { return Self::default() };
        Self {
            id: item.id,
            rarity: item.has_rarity().then(|| item.rarity_name().to_owned()),
            variant: item.variant.clone(),
            count: Some(*count).filter(|&count| count != 1),
            with: item.numbers.clone(),
            parts: PartsInText(item.parts.clone()),
        }
    }

    fn added_to(self, mut bare: OwnedGrant) -> OwnedGrant {
        if let OwnedGrant::Item { item, count } = &mut bare {
            item.id = self.id;
            item.variant = self.variant;
            item.numbers = self.with;
            item.parts = self.parts.0;
            if let Some(rarity) = self.rarity {
                item.rarity_name = rarity;
            }
            *count = self.count.unwrap_or(1);
        }
        bare
    }
}

/// A struct with `flatten` asks for a map, but RON has written a bare grant as a struct.
struct InTextVisitor;

impl<'de> Visitor<'de> for InTextVisitor {
    type Value = StoredGrant;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a grant")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<StoredGrant, A::Error> {
        let InText { grant, facts, instead_of } =
            InText::deserialize(MapAccessDeserializer::new(KeysAsText(fields)))?;
        Ok(StoredGrant { grant: facts.added_to(grant), instead_of })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, fields: A) -> Result<StoredGrant, A::Error> {
        BareInText::deserialize(SeqAccessDeserializer::new(fields)).map(Into::into)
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
