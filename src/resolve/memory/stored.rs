//! The stored form of a memory.
//!
//! Version 1 was two types, each of a version and one map: the variables, and the pity counters. A
//! format that names its fields tells them apart by the name of the map. One that goes by position
//! cannot, so there the program must say which of the two it stored.

use std::collections::BTreeMap;
use std::fmt;

use serde::de::value::MapAccessDeserializer;
use serde::de::{Error as _, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Memory;
use crate::version::{Version, next_field};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Memory", deny_unknown_fields)]
struct Stored {
    version: Version<2>,
    #[serde(default)]
    values: BTreeMap<String, i64>,
    #[serde(default)]
    misses: BTreeMap<String, u32>,
}

/// What a value of version 1 is known to be.
#[derive(Clone, Copy)]
enum FirstVersion {
    Variables,
    PityCounters,
    Unknown,
}

impl Memory {
    /// Reads a memory, or the `Variables` of release 0.1. Only a format that does not name its fields,
    /// such as postcard, needs this: `#[serde(deserialize_with = "Memory::or_variables")]`.
    ///
    /// # Errors
    /// If the data is neither.
    pub fn or_variables<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        FirstVersion::Variables.read(from)
    }

    /// As [`or_variables`](Self::or_variables), for the `PityCounters` of release 0.1.
    ///
    /// # Errors
    /// If the data is neither.
    pub fn or_pity_counters<'de, D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        FirstVersion::PityCounters.read(from)
    }
}

impl Serialize for Memory {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        Stored { version: Version, values: self.owned_variables(), misses: self.misses.clone() }
            .serialize(to)
    }
}

impl<'de> Deserialize<'de> for Memory {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        FirstVersion::Unknown.read(from)
    }
}

impl FirstVersion {
    fn read<'de, D: Deserializer<'de>>(self, from: D) -> Result<Memory, D::Error> {
        // RON would hold a struct to the name that is asked for, and the three types differ in theirs.
        let Stored { values, misses, .. } = if from.is_human_readable() {
            from.deserialize_any(self)?
        } else {
            from.deserialize_struct("Memory", &["version", "values", "misses"], self)?
        };
        Ok(Memory { by_name: values, misses, ..Memory::new() })
    }
}

impl<'de> Visitor<'de> for FirstVersion {
    type Value = Stored;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a player's memory")
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<Stored, A::Error> {
        Stored::deserialize(MapAccessDeserializer::new(fields))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut fields: A) -> Result<Stored, A::Error> {
        let number: u32 = next_field(&mut fields, "version")?;
        let version = Version::check(number)?;
        let (has_values, has_misses) = match (number, self) {
            (1, Self::Variables) => (true, false),
            (1, Self::PityCounters) => (false, true),
            (1, Self::Unknown) => {
                return Err(A::Error::custom(
                    "this format does not say whether release 0.1 stored variables or pity counters \
                     here; read it with `Memory::or_variables` or `Memory::or_pity_counters`",
                ));
            }
            _ => (true, true),
        };
        let mut stored = Stored { version, values: BTreeMap::new(), misses: BTreeMap::new() };
        if has_values {
            stored.values = next_field(&mut fields, "values")?;
        }
        if has_misses {
            stored.misses = next_field(&mut fields, "misses")?;
        }
        Ok(stored)
    }
}
