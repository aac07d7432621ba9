//! The format version that all stored data carries.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

/// Writes `N`, and refuses to read anything else, so that newer data is never half understood.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Version<const N: u32>;

impl<const N: u32> Serialize for Version<N> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(N)
    }
}

impl<'de, const N: u32> Deserialize<'de> for Version<N> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match crate::loose::whole(deserializer)? {
            version if version == N => Ok(Self),
            version => Err(D::Error::custom(format_args!(
                "this data has format version {version}, but this release of spoils reads version {N}"
            ))),
        }
    }
}
