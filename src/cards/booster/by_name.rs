//! Reading the maps from names that boosters are made of.

use std::collections::BTreeMap;
use std::fmt;
use std::marker::PhantomData;

use serde::de::{Error, MapAccess, Visitor};
use serde::{Deserialize, Deserializer};

use crate::loose;
use crate::text::Escaped;

/// As [`by_name`], of whole numbers.
pub(crate) fn weights<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<String, u64>, D::Error> {
    #[derive(Deserialize)]
    #[serde(transparent)]
    struct Weight(#[serde(deserialize_with = "loose::whole")] u64);

    let weights: BTreeMap<String, Weight> = by_name(from)?;
    Ok(weights.into_iter().map(|(name, Weight(weight))| (name, weight)).collect())
}

/// A map in which no name may come twice; `null` is empty. A fault in a value keeps its place.
pub(super) fn by_name<'de, D, T>(from: D) -> Result<BTreeMap<String, T>, D::Error>
where
    D: Deserializer<'de>,
    T: Deserialize<'de>,
{
    if !from.is_human_readable() {
        return BTreeMap::deserialize(from);
    }
    from.deserialize_any(MapOrNull(PhantomData))
}

struct MapOrNull<T>(PhantomData<T>);

impl<'de, T: Deserialize<'de>> Visitor<'de> for MapOrNull<T> {
    type Value = BTreeMap<String, T>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object with names as its keys")
    }

    fn visit_unit<E>(self) -> Result<Self::Value, E> {
        Ok(BTreeMap::new())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Self::Value, A::Error> {
        let mut map = BTreeMap::new();
        while let Some(name) = members.next_key::<String>()? {
            if map.contains_key(&name) {
                return Err(A::Error::custom(format_args!("`{}` is here twice", Escaped(&name))));
            }
            map.insert(name, members.next_value()?);
        }
        Ok(map)
    }
}
