//! Loot by names, which outlives its resolver and survives a change of cards.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::{Grant, Loot, PackRef, Shortfall};
use crate::cards::{Rarity, write_card};
use crate::filter::CardRef;
use crate::text::Escaped;
use crate::version::{Migrating, Version};

/// A [`Loot`] by names. It serializes with a format version.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct OwnedLoot {
    version: Version<1>,
    /// What was won, in the order drawn.
    pub grants: Vec<OwnedGrant>,
    /// What could not be paid.
    pub shortfalls: Vec<OwnedShortfall>,
}

/// Reads an [`OwnedLoot`] of the newest version.
#[derive(Deserialize)]
#[serde(remote = "OwnedLoot", rename = "OwnedLoot", deny_unknown_fields)]
struct SavedLoot {
    version: Version<1>,
    grants: Vec<OwnedGrant>,
    shortfalls: Vec<OwnedShortfall>,
}

impl<'de> Deserialize<'de> for OwnedLoot {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        const FIELDS_BY_VERSION: &[usize] = &[3];
        SavedLoot::deserialize(Migrating::new(from, FIELDS_BY_VERSION))
    }
}

/// A [`Shortfall`] in words.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OwnedShortfall {
    /// The position of the table's entry, from 0.
    pub entry: usize,
    /// The reason.
    pub reason: String,
}

/// A card's printing by name. [`Resolver::card`](crate::Resolver::card) finds it again from its
/// [`request`](Self::request).
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct OwnedCard {
    /// The card's name.
    pub name: String,
    /// The code of its set.
    pub set: String,
    /// Its rarity there.
    pub rarity: Rarity,
    /// Its collector number.
    pub number: String,
}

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

/// Declares the variants of [`OwnedGrant`], which serde needs once more for each stored form.
macro_rules! grant_enum {
    ($(#[$attribute:meta])* $visibility:vis $name:ident) => {
        $(#[$attribute])*
        $visibility enum $name {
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
            /// One item.
            Item {
                /// Its name.
                name: String,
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
    };
}

grant_enum! {
    /// A [`Grant`] by names. In JSON it reads as `{"type": "gold", "amount": 12}`.
    #[derive(Clone, Debug, PartialEq, Eq, Hash)]
    #[non_exhaustive]
    pub OwnedGrant
}

grant_enum! {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "OwnedGrant", tag = "type", rename_all = "camelCase")]
    InText
}

// Binary formats such as postcard cannot read a tag that stands among the fields. They store a
// variant by its position, so new ones go last.
grant_enum! {
    #[derive(Serialize, Deserialize)]
    #[serde(remote = "OwnedGrant")]
    InBinary
}

impl Serialize for OwnedGrant {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        if to.is_human_readable() {
            InText::serialize(self, to)
        } else {
            InBinary::serialize(self, to)
        }
    }
}

impl<'de> Deserialize<'de> for OwnedGrant {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        if from.is_human_readable() {
            InText::deserialize(from)
        } else {
            InBinary::deserialize(from)
        }
    }
}

impl OwnedCard {
    /// `Name|SET|[number]`, as decks and [`Resolver::card`](crate::Resolver::card) take it.
    pub fn request(&self) -> String {
        format!("{}|{}|[{}]", self.name, self.set, self.number)
    }
}

impl From<CardRef<'_>> for OwnedCard {
    fn from(card: CardRef<'_>) -> Self {
        Self {
            name: card.name().into(),
            set: card.set().into(),
            rarity: card.rarity(),
            number: card.number().into(),
        }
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
            Grant::Item(name) => Self::Item { name: name.into() },
            Grant::Card(card) => Self::Card(card.into()),
            Grant::CardPack(pack) => Self::CardPack(pack.into()),
            Grant::Deck(deck) => Self::Deck(deck.into()),
            Grant::Custom { name, amount } => Self::Custom { name: name.into(), amount },
        }
    }
}

impl From<Shortfall<'_>> for OwnedShortfall {
    fn from(shortfall: Shortfall<'_>) -> Self {
        Self { entry: shortfall.entry, reason: shortfall.reason.into() }
    }
}

impl From<&Loot> for OwnedLoot {
    fn from(loot: &Loot) -> Self {
        Self {
            shortfalls: loot.shortfalls().map(Into::into).collect(),
            ..loot.iter().map(OwnedGrant::from).collect()
        }
    }
}

impl FromIterator<OwnedGrant> for OwnedLoot {
    fn from_iter<I: IntoIterator<Item = OwnedGrant>>(grants: I) -> Self {
        Self { grants: grants.into_iter().collect(), ..Self::default() }
    }
}

impl<'a> IntoIterator for &'a OwnedLoot {
    type Item = &'a OwnedGrant;
    type IntoIter = std::slice::Iter<'a, OwnedGrant>;

    fn into_iter(self) -> Self::IntoIter {
        self.grants.iter()
    }
}

impl fmt::Display for OwnedCard {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_card(f, &self.name, [&self.set, self.rarity.as_str()], None)
    }
}

impl fmt::Display for OwnedGrant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Gold { amount } => write!(f, "{amount} gold"),
            Self::Life { amount } => write!(f, "{amount} life"),
            Self::Shards { amount: 1 } => f.write_str("1 shard"),
            Self::Shards { amount } => write!(f, "{amount} shards"),
            Self::Item { name } => Escaped(name).fmt(f),
            Self::Card(card) => card.fmt(f),
            Self::CardPack(pack) => {
                write!(f, "{} (pack of {})", Escaped(&pack.name), pack.cards.len())
            }
            Self::Deck(deck) => write!(f, "{} (deck of {})", Escaped(&deck.name), deck.cards.len()),
            Self::Custom { name, amount } => write!(f, "{amount} {}", Escaped(name)),
        }
    }
}

impl fmt::Display for OwnedShortfall {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "entry {} fell short: {}", self.entry, Escaped(&self.reason))
    }
}

/// A line for each grant and each shortfall, or `nothing`.
impl fmt::Display for OwnedLoot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let grants = self.grants.iter().map(ToString::to_string);
        let lines: Vec<_> = grants.chain(self.shortfalls.iter().map(ToString::to_string)).collect();
        if lines.is_empty() {
            return f.write_str("nothing");
        }
        f.write_str(&lines.join("\n"))
    }
}
