//! For serde's `deserialize_with`: values as people, spreadsheets and scripts write them.
//!
//! A text format says what kind of value comes next, so these readers take each kind that can
//! mean the same. A binary format may not say, and is asked for exactly the type that was written.

use std::fmt;
use std::marker::PhantomData;

use serde::de::value::{MapAccessDeserializer, SeqAccessDeserializer};
use serde::de::{self, Error as _, IntoDeserializer, MapAccess, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::text::Escaped;

/// A list, map, text or flag, for which `null` is the default.
pub(crate) fn or_default<'de, D, T>(from: D) -> Result<T, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de> + Default,
{
    if !from.is_human_readable() {
        return T::deserialize(from);
    }
    // Reading an `Option` instead would make RON demand `Some(..)` around the value.
    from.deserialize_any(OrDefault(PhantomData))
}

/// `"12"` or `12`, or a date that TOML writes without quotes. `null` is empty.
pub(crate) fn text<'de, D: Deserializer<'de>, T: From<String>>(from: D) -> Result<T, D::Error> {
    if !from.is_human_readable() {
        return String::deserialize(from).map(T::from);
    }
    from.deserialize_any(AsText).map(T::from)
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

/// Passes every value but `null` on to `T`, which takes it or says what it expected.
struct OrDefault<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de> + Default> Visitor<'de> for OrDefault<T> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a list, a map, text or a flag")
    }

    fn visit_unit<E>(self) -> Result<T, E> {
        Ok(T::default())
    }

    fn visit_none<E>(self) -> Result<T, E> {
        Ok(T::default())
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<T, D::Error> {
        T::deserialize(from)
    }

    fn visit_bool<E: de::Error>(self, flag: bool) -> Result<T, E> {
        T::deserialize(flag.into_deserializer())
    }

    fn visit_u64<E: de::Error>(self, number: u64) -> Result<T, E> {
        T::deserialize(number.into_deserializer())
    }

    fn visit_i64<E: de::Error>(self, number: i64) -> Result<T, E> {
        T::deserialize(number.into_deserializer())
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        T::deserialize(text.into_deserializer())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<T, A::Error> {
        T::deserialize(SeqAccessDeserializer::new(list))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<T, A::Error> {
        T::deserialize(MapAccessDeserializer::new(map))
    }
}

struct AsText;

impl<'de> Visitor<'de> for AsText {
    type Value = String;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number or text")
    }

    fn visit_none<E>(self) -> Result<String, E> {
        Ok(String::new())
    }

    fn visit_unit<E>(self) -> Result<String, E> {
        Ok(String::new())
    }

    fn visit_some<D: Deserializer<'de>>(self, from: D) -> Result<String, D::Error> {
        from.deserialize_any(self)
    }

    fn visit_u64<E>(self, number: u64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_i64<E>(self, number: i64) -> Result<String, E> {
        Ok(number.to_string())
    }

    fn visit_f64<E>(self, number: f64) -> Result<String, E> {
        // A large float keeps its exponent, so that it cannot pass for an exact integer.
        if number.abs() >= 1e15 {
            return Ok(format!("{number:e}"));
        }
        Ok(number.to_string())
    }

    fn visit_str<E>(self, text: &str) -> Result<String, E> {
        Ok(text.to_owned())
    }

    /// TOML hands over a date, and serde_json with `arbitrary_precision` a number, as a map from
    /// a private key to its text.
    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<String, A::Error> {
        match map.next_key::<String>()?.as_deref() {
            Some("$__toml_private_datetime" | "$serde_json::private::Number") => map.next_value(),
            _ => Err(A::Error::invalid_type(Unexpected::Map, &self)),
        }
    }
}
