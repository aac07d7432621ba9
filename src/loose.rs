//! For serde's `deserialize_with`: values as spreadsheets and scripts export them.

use std::borrow::Cow;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected a number or text")]
enum Scalar {
    Whole(u64),
    Number(f64),
    Text(String),
}

/// `null` is the default.
pub(crate) fn or_default<'de, D: Deserializer<'de>, T: Deserialize<'de> + Default>(
    from: D,
) -> Result<T, D::Error> {
    Ok(Option::deserialize(from)?.unwrap_or_default())
}

/// `4`, `4.0` or `"4"`; `null` is 0.
pub(crate) fn whole<'de, D: Deserializer<'de>>(from: D) -> Result<u32, D::Error> {
    if !from.is_human_readable() {
        return u32::deserialize(from);
    }
    let written = text(from)?;
    let number = if written.is_empty() { Ok(0.0) } else { written.trim().parse::<f64>() };
    number
        .ok()
        .filter(|&number| f64::from(number as u32) == number)
        .map(|number| number as u32)
        .ok_or_else(|| {
            D::Error::custom(format_args!(
                "`{written}` is not a whole number from 0 to {}",
                u32::MAX
            ))
        })
}

/// `"12"` or `12`; `null` is empty.
pub(crate) fn text<'de, D: Deserializer<'de>>(from: D) -> Result<Cow<'static, str>, D::Error> {
    if !from.is_human_readable() {
        return Cow::deserialize(from);
    }
    Ok(match Option::deserialize(from)? {
        None => Cow::Borrowed(""),
        Some(Scalar::Whole(number)) => number.to_string().into(),
        Some(Scalar::Number(number)) => number.to_string().into(),
        Some(Scalar::Text(text)) => text.into(),
    })
}
