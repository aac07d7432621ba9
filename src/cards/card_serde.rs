//! How a card and a printing are written. A card may give a `rarity` in place of `printings`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::card_keys::card_keys;
use super::stored::{is_default, serialize_fields};
use super::{Card, CardId, Colors, Printing, Rarity};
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

/// A stat that is `null` is left out.
fn stats<'de, 'a, D: Deserializer<'de>>(from: D) -> Result<BTreeMap<Cow<'a, str>, f64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Stat(#[serde(deserialize_with = "loose::finite")] Option<f64>);

    let written: BTreeMap<Cow<'a, str>, Stat> = loose::or_default(from)?;
    Ok(written.into_iter().filter_map(|(name, Stat(value))| Some((name, value?))).collect())
}

serialize_fields! {
    Printing<'_> as "Printing" {
        set: "set" unless is_default,
        rarity: "rarity",
        number: "number" unless is_default,
        conjured: "conjured" unless is_default,
    }
}

/// Reads a printing's rarity, where a blank stands for none.
pub(super) fn rarity<'de, D: Deserializer<'de>>(from: D) -> Result<Rarity, D::Error> {
    let name: String = loose::text(from)?;
    Ok(if name.trim().is_empty() { Rarity::Unrated } else { name.trim().into() })
}
