//! How a card and a printing are written, where that differs from their structs: a card may give a
//! `rarity` in place of `printings`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::card_keys::card_keys;
use super::stored::{is_default, serialize_fields};
use super::{Card, CardId, Colors, Printing};
use crate::loose;

type Words<'a> = Vec<Cow<'a, str>>;

macro_rules! stored_card {
    (
        $name:ident: $name_type:ty = $name_key:literal $name_forms:tt $name_doc:literal;
        $($field:ident: $type:ty = $key:literal ($read:literal, $($other_forms:tt)*) $doc:literal;)*
    ) => {
        #[derive(Deserialize)]
        #[serde(rename = "Card", deny_unknown_fields, expecting = "a card")]
        struct WrittenCard<'a> {
            $name: $name_type,
            $(#[serde(rename = $key, default, deserialize_with = $read)] $field: $type,)*
            #[serde(default, deserialize_with = "loose::text")]
            rarity: String,
        }

        impl<'a> WrittenCard<'a> {
            fn into_card_and_rarity(self) -> (Card<'a>, String) {
                (Card { $name: self.$name, $($field: self.$field),* }, self.rarity)
            }
        }

        serialize_fields! {
            Card<'_> as "Card" {
                $name: $name_key,
                $($field: $key unless is_default,)*
            } and blank "rarity"
        }
    };
}
card_keys!(stored_card);

impl<'de> Deserialize<'de> for Card<'_> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let (card, rarity) = WrittenCard::deserialize(from)?.into_card_and_rarity();
        match rarity.trim() {
            "" => Ok(card),
            rarity if card.printings.is_empty() => Ok(card.rarity(rarity)),
            _ => Err(D::Error::custom(
                "a card has `rarity` or `printings`, not both; give each printing its rarity",
            )),
        }
    }
}

fn whole_or_zero<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    loose::whole_or(from, Some(0))
}

/// One that is `null` is left out.
fn stats<'de, 'a, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Cow<'a, str>, f64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Stat(#[serde(deserialize_with = "loose::finite")] Option<f64>);

    let written: BTreeMap<Cow<'a, str>, Stat> = loose::or_default(from)?;
    Ok(written.into_iter().filter_map(|(name, Stat(value))| Some((name, value?))).collect())
}

#[derive(Deserialize)]
#[serde(rename = "Printing", deny_unknown_fields, expecting = "a printing")]
struct WrittenPrinting<'a> {
    #[serde(default, deserialize_with = "loose::or_default")]
    set: Cow<'a, str>,
    #[serde(default, deserialize_with = "loose::text")]
    rarity: Cow<'a, str>,
    #[serde(default, deserialize_with = "loose::text")]
    number: Cow<'a, str>,
    #[serde(default, deserialize_with = "loose::or_default")]
    conjured: bool,
}

serialize_fields! {
    WrittenPrinting<'_> as "Printing" {
        set: "set" unless is_default,
        rarity: "rarity",
        number: "number" unless is_default,
        conjured: "conjured" unless is_default,
    }
}

impl Serialize for Printing<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Self { set, rarity, number, conjured } = self;
        let written = WrittenPrinting {
            set: Cow::Borrowed(set),
            rarity: rarity.as_str().into(),
            number: Cow::Borrowed(number),
            conjured: *conjured,
        };
        written.serialize(to)
    }
}

impl<'de> Deserialize<'de> for Printing<'_> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let WrittenPrinting { set, rarity, number, conjured } = WrittenPrinting::deserialize(from)?;
        let printing = Self { set, number, conjured, ..Self::default() };
        match rarity.trim() {
            "" => Ok(printing),
            rarity => Ok(Self { rarity: rarity.into(), ..printing }),
        }
    }
}
