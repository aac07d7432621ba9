//! Grants and packs by names.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize};

use super::{OwnedCard, OwnedItem, StoredGrant};
use crate::resolve::{Grant, PackRef};
use crate::text::Escaped;

/// A pack or deck, with its cards by name.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OwnedPack {
    /// The name shown to the player.
    pub name: String,
    /// The code of the set, if this is a set's booster.
    pub set: Option<String>,
    /// The shop price that the entry gave in `cost`.
    pub cost: Option<u32>,
    /// The cards inside, one for each copy.
    #[serde(deserialize_with = "cards_of_pack")]
    pub cards: Vec<OwnedCard>,
}

/// Serde reads a grant ahead to find its `type`. RON's `OwnedCard(..)`, which it writes under
/// `struct_names`, then arrives as a map from that name to the card.
fn cards_of_pack<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<OwnedCard>, D::Error> {
    #[derive(Deserialize)]
    #[serde(
        untagged,
        expecting = "expected a card, with `name`, `set`, `number` and a known `rarity`"
    )]
    enum Written {
        Plain(OwnedCard),
        Named {
            #[serde(rename = "OwnedCard")]
            card: OwnedCard,
        },
    }

    if !from.is_human_readable() {
        return Vec::deserialize(from);
    }
    let written = Vec::<Written>::deserialize(from)?;
    Ok(written.into_iter().map(|(Written::Plain(card) | Written::Named { card })| card).collect())
}

/// A [`Grant`] by names. In JSON it reads as `{"type": "gold", "amount": 12}`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "StoredGrant", into = "StoredGrant")]
#[non_exhaustive]
pub enum OwnedGrant {
    /// An amount of gold.
    Gold {
        /// How much.
        amount: u64,
    },
    /// An amount by which current and maximum life rise.
    Life {
        /// How much.
        amount: u64,
    },
    /// An amount of mana shards.
    Shards {
        /// How many.
        amount: u64,
    },
    /// Copies of one item.
    Item {
        /// Which item, with its id, rarity, variant, numbers and parts.
        item: OwnedItem,
        /// How many copies.
        count: u64,
    },
    /// One card.
    Card(OwnedCard),
    /// One unopened pack or booster.
    CardPack(OwnedPack),
    /// One whole deck.
    Deck(OwnedPack),
    /// An amount of something that the host registered.
    Custom {
        /// The name, as it was registered.
        name: String,
        /// How much.
        amount: u64,
    },
}

impl OwnedGrant {
    /// One plain copy of the item of this name.
    pub fn item(name: impl Into<String>) -> Self {
        Self::Item { item: OwnedItem::new(name), count: 1 }
    }
}

impl From<PackRef<'_>> for OwnedPack {
    fn from(pack: PackRef<'_>) -> Self {
        let cards = pack.cards().map(Into::into).collect();
        Self { name: pack.name().into(), set: pack.set().map(Into::into), cost: pack.cost(), cards }
    }
}

impl From<Grant<'_>> for OwnedGrant {
    fn from(grant: Grant<'_>) -> Self {
        match grant {
            Grant::Gold(amount) => Self::Gold { amount },
            Grant::Life(amount) => Self::Life { amount },
            Grant::Shards(amount) => Self::Shards { amount },
            Grant::Item { item, count } => Self::Item { item: item.into(), count },
            Grant::Card(card) => Self::Card(card.into()),
            Grant::CardPack(pack) => Self::CardPack(pack.into()),
            Grant::Deck(deck) => Self::Deck(deck.into()),
            Grant::Custom { name, amount } => Self::Custom { name: name.into(), amount },
        }
    }
}

impl fmt::Display for OwnedGrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gold { amount } => write!(f, "{amount} gold"),
            Self::Life { amount } => write!(f, "{amount} life"),
            Self::Shards { amount: 1 } => f.write_str("1 shard"),
            Self::Shards { amount } => write!(f, "{amount} shards"),
            Self::Item { item, count: 1 } => item.fmt(f),
            Self::Item { item, count } => write!(f, "{count} {item}"),
            Self::Card(card) => card.fmt(f),
            Self::CardPack(pack) => {
                write!(f, "{} (pack of {})", Escaped(&pack.name), pack.cards.len())
            }
            Self::Deck(deck) => write!(f, "{} (deck of {})", Escaped(&deck.name), deck.cards.len()),
            Self::Custom { name, amount } => write!(f, "{amount} {}", Escaped(name)),
        }
    }
}
