//! How a card and a printing are written, where that differs from their structs: a card may give a
//! `rarity` in place of `printings`.

use std::borrow::Cow;
use std::collections::BTreeMap;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::stored::{is_default, serialize_fields};
use super::{Card, CardId, Colors, Printing};
use crate::loose;

/// The fields are in the order in which [`Card`] writes them.
#[derive(Deserialize)]
#[serde(rename = "Card", rename_all = "camelCase", deny_unknown_fields, expecting = "a card")]
struct WrittenCard<'a> {
    name: Cow<'a, str>,
    #[serde(default)]
    id: Option<CardId>,
    #[serde(default, deserialize_with = "loose::or_default")]
    other_names: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    colors: Colors,
    #[serde(default, deserialize_with = "whole_or_zero")]
    mana_value: u32,
    #[serde(default, deserialize_with = "loose::or_default")]
    super_types: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    card_types: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    sub_types: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    keywords: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    text: Cow<'a, str>,
    #[serde(default, deserialize_with = "loose::or_default")]
    deck_hints: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    ante: bool,
    #[serde(default, deserialize_with = "loose::or_default")]
    commander_only: bool,
    #[serde(default, deserialize_with = "loose::or_default")]
    rebalanced: bool,
    #[serde(default, deserialize_with = "loose::list")]
    printings: Vec<Printing<'a>>,
    #[serde(default, deserialize_with = "loose::or_default")]
    tags: Vec<Cow<'a, str>>,
    #[serde(default, deserialize_with = "stats")]
    stats: BTreeMap<Cow<'a, str>, f64>,
    #[serde(default, deserialize_with = "loose::or_default")]
    devoid_of: Colors,
    #[serde(default, deserialize_with = "loose::text")]
    rarity: String,
}

serialize_fields! {
    Card<'_> as "Card" {
        name: "name",
        id: "id" unless is_default,
        other_names: "otherNames" unless is_default,
        colors: "colors" unless is_default,
        mana_value: "manaValue" unless is_default,
        super_types: "superTypes" unless is_default,
        card_types: "cardTypes" unless is_default,
        sub_types: "subTypes" unless is_default,
        keywords: "keywords" unless is_default,
        text: "text" unless is_default,
        deck_hints: "deckHints" unless is_default,
        ante: "ante" unless is_default,
        commander_only: "commanderOnly" unless is_default,
        rebalanced: "rebalanced" unless is_default,
        printings: "printings" unless is_default,
        tags: "tags" unless is_default,
        stats: "stats" unless is_default,
        devoid_of: "devoidOf" unless is_default,
    } and blank "rarity"
}

impl<'de> Deserialize<'de> for Card<'_> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let written = WrittenCard::deserialize(from)?;
        let card = Self {
            name: written.name,
            id: written.id,
            other_names: written.other_names,
            colors: written.colors,
            mana_value: written.mana_value,
            super_types: written.super_types,
            card_types: written.card_types,
            sub_types: written.sub_types,
            keywords: written.keywords,
            text: written.text,
            deck_hints: written.deck_hints,
            ante: written.ante,
            commander_only: written.commander_only,
            rebalanced: written.rebalanced,
            printings: written.printings,
            tags: written.tags,
            stats: written.stats,
            devoid_of: written.devoid_of,
        };
        match written.rarity.trim() {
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
