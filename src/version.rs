//! The format version that all stored data carries, and how older versions are read.
//!
//! A stored struct starts with its [`Version`], and grows only at its end. To add a field:
//!
//! 1. Put it last, with `#[serde(default)]`, and raise the `Version`.
//! 2. Read the struct through [`Migrating`], and add the new number of fields to its list.
//! 3. Add a fixture of the new version beside the old ones in `tests/saves`.
//!
//! A struct with no version of its own cannot grow in a binary format, but by a mark such as that of
//! `OwnedCard`. An enum can, by a new last variant.

use std::fmt;

use serde::de::{DeserializeSeed, Error as _, IntoDeserializer, MapAccess, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::loose;

/// Writes `N`, and refuses to read a later version, so that newer data is never half understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        to.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        Self::check(loose::whole(from)?)
    }
}

impl<const N: u32> Version<N> {
    /// Fails unless this release reads data of `version`.
    pub(crate) fn check<E: serde::de::Error>(version: u32) -> Result<Self, E> {
        if (1..=N).contains(&version) {
            return Ok(Self);
        }
        let known = if N == 1 { "version 1".to_owned() } else { format!("versions 1 to {N}") };
        Err(E::custom(format_args!(
            "this data has format version {version}, but this release of spoils reads {known}"
        )))
    }
}

/// Reads the next field of a struct from a format that goes by position.
pub(crate) fn next_field<'de, A: SeqAccess<'de>, T: Deserialize<'de>>(
    fields: &mut A,
    key: &'static str,
) -> Result<T, A::Error> {
    fields.next_element()?.ok_or_else(|| A::Error::missing_field(key))
}

/// Wraps a deserializer, so that the newest form of a struct reads its older versions too.
///
/// Where a format names the fields, those that an old version lacks are simply absent. A format
/// such as postcard stores one value after another with no end mark, so there the struct would
/// run on into whatever follows it. This reads the version first, and ends the struct after as
/// many fields as that version had.
pub(crate) struct Migrating<T> {
    inner: T,
    /// The number of fields in version 1, in version 2 and so on, the version among them.
    fields_by_version: &'static [usize],
}

impl<T> Migrating<T> {
    pub(crate) fn new(inner: T, fields_by_version: &'static [usize]) -> Self {
        Self { inner, fields_by_version }
    }
}

impl<'de, D: Deserializer<'de>> Deserializer<'de> for Migrating<D> {
    type Error = D::Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        name: &'static str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, D::Error> {
        self.inner.deserialize_struct(name, fields, Migrating::new(visitor, self.fields_by_version))
    }

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, D::Error> {
        self.inner.deserialize_any(visitor)
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

impl<'de, V: Visitor<'de>> Visitor<'de> for Migrating<V> {
    type Value = V::Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.inner.expecting(f)
    }

    fn visit_map<A: MapAccess<'de>>(self, fields: A) -> Result<V::Value, A::Error> {
        self.inner.visit_map(fields)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut rest: A) -> Result<V::Value, A::Error> {
        let version: u32 = next_field(&mut rest, "version")?;
        // An unknown version gets no further than its `Version`, which refuses it.
        let count = self.fields_by_version.get((version as usize).wrapping_sub(1)).unwrap_or(&1);
        self.inner.visit_seq(Fields { version: Some(version), rest, left: count - 1 })
    }
}

/// The version that has been read already, and then `left` more fields.
struct Fields<A> {
    version: Option<u32>,
    rest: A,
    left: usize,
}

impl<'de, A: SeqAccess<'de>> SeqAccess<'de> for Fields<A> {
    type Error = A::Error;

    fn next_element_seed<T: DeserializeSeed<'de>>(
        &mut self,
        seed: T,
    ) -> Result<Option<T::Value>, A::Error> {
        if let Some(version) = self.version.take() {
            return seed.deserialize(version.into_deserializer()).map(Some);
        }
        if self.left == 0 {
            return Ok(None);
        }
        self.left -= 1;
        self.rest.next_element_seed(seed)
    }
}
