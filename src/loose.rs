//! For serde's `deserialize_with`: values as people, spreadsheets and scripts write them.
//!
//! A text format says what kind of value comes next, so these readers take each kind that can
//! mean the same. A binary format may not say, and is asked for exactly the type that was written.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::value::SeqAccessDeserializer;
use serde::de::{Error as _, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::text::Escaped;

/// A value that serde has read ahead. Asked directly for an `Option`, RON demands `Some(..)`, and
/// asked for any value, it passes off a bare word such as `Rare` as `null`. Here it gives the word.
#[derive(Deserialize)]
#[serde(untagged)]
enum ReadAhead<T> {
    Valid(Option<T>),
    /// Kept so that `T` can say what is wrong with it.
    Invalid(serde_json::Value),
}

/// Text, a flag, or a collection of plain values, for which `null` is the default.
pub(crate) fn or_default<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    if !from.is_human_readable() {
        return T::deserialize(from);
    }
    match ReadAhead::deserialize(from)? {
        ReadAhead::Valid(value) => Ok(value.unwrap_or_default()),
        ReadAhead::Invalid(value) => T::deserialize(value).map_err(D::Error::custom),
    }
}

/// A list of structs; `null` is empty. It is not read ahead, so a fault in one keeps its place.
pub(crate) fn list<'de, D, T>(from: D) -> Result<Vec<T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    if !from.is_human_readable() {
        return Vec::deserialize(from);
    }
    from.deserialize_any(ListOrNull(PhantomData))
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number or text")]
enum Scalar {
    Whole(u64),
    Number(f64),
    Text(String),
    /// TOML hands over a date, and serde_json with `arbitrary_precision` a number, as a map from
    /// a private key to its text.
    Wrapped(BTreeMap<PrivateKey, String>),
}

#[derive(PartialEq, Eq, PartialOrd, Ord, Deserialize)]
enum PrivateKey {
    #[serde(rename = "$__toml_private_datetime")]
    Date,
    #[serde(rename = "$serde_json::private::Number")]
    Number,
}

/// `"12"` or `12`, or a date that TOML writes without quotes. `null` is empty.
pub(crate) fn text<'de, D: Deserializer<'de>, T: From<String>>(from: D) -> Result<T, D::Error> {
    if !from.is_human_readable() {
        return String::deserialize(from).map(T::from);
    }
    let text = match or_default(from)? {
        None => String::new(),
        Some(Scalar::Whole(number)) => number.to_string(),
        // A large float keeps its exponent, so that it cannot pass for an exact integer.
        Some(Scalar::Number(number)) if number.abs() >= 1e15 => format!("{number:e}"),
        Some(Scalar::Number(number)) => number.to_string(),
        Some(Scalar::Text(text)) => text,
        Some(Scalar::Wrapped(map)) if !map.is_empty() => map.into_values().collect(),
        Some(Scalar::Wrapped(_)) => return Err(D::Error::custom("expected a number or text")),
    };
    Ok(text.into())
}

/// `2.5` or `"2.5"`, but nothing infinite. `null` and `""` are none.
pub(crate) fn finite<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    let written: String =
        if from.is_human_readable() { text(from)? } else { f64::deserialize(from)?.to_string() };
    if written.is_empty() {
        return Ok(None);
    }
    match written.trim().parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(Some(number)),
        _ => Err(D::Error::custom(format_args!("`{}` is not a number", Escaped(&written)))),
    }
}

/// An unsigned integer type.
pub(crate) trait Whole: TryFrom<u64> + for<'de> Deserialize<'de> {
    const MAX: u64;
}

impl Whole for u8 {
    const MAX: u64 = u8::MAX as u64;
}

impl Whole for u32 {
    const MAX: u64 = u32::MAX as u64;
}

impl Whole for u64 {
    const MAX: u64 = u64::MAX;
}

/// `4`, `4.0` or `"4"`.
pub(crate) fn whole<'de, D: Deserializer<'de>, T: Whole>(from: D) -> Result<T, D::Error> {
    whole_or(from, None)
}

/// As [`whole`], where `null` and `""` stand for `blank`, if there is one.
pub(crate) fn whole_or<'de, D, T>(from: D, blank: Option<T>) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Whole,
{
    if !from.is_human_readable() {
        return T::deserialize(from);
    }
    let written: String = text(from)?;
    if written.is_empty() {
        return blank.ok_or_else(|| D::Error::custom("a whole number is needed here"));
    }
    parse_whole(&written).ok_or_else(|| {
        let written = Escaped(&written);
        D::Error::custom(format_args!("`{written}` is not a whole number from 0 to {}", T::MAX))
    })
}

/// Reads `4`, `4.0` or `4e3`.
pub(crate) fn parse_whole<T: Whole>(written: &str) -> Option<T> {
    /// From here on, a float may already have been rounded to a neighbour.
    const FIRST_INEXACT: f64 = (1_u64 << f64::MANTISSA_DIGITS) as f64;

    let written = written.trim();
    if let Ok(number) = written.parse::<u64>() {
        return number.try_into().ok();
    }
    let number: f64 = written.parse().ok()?;
    if number.fract() != 0.0 || !(0.0..FIRST_INEXACT).contains(&number) {
        return None;
    }
    (number as u64).try_into().ok()
}

struct ListOrNull<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for ListOrNull<T> {
    type Value = Vec<T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list")
    }

    fn visit_unit<E>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }

    fn visit_none<E>(self) -> Result<Vec<T>, E> {
        Ok(Vec::new())
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<Vec<T>, D::Error> {
        Vec::deserialize(from)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, items: A) -> Result<Vec<T>, A::Error> {
        Vec::deserialize(SeqAccessDeserializer::new(items))
    }
}
