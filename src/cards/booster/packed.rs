//! A map from names that may be kept compressed.
//!
//! MTGJSON's sheets list each printing many times over, and would take more memory than the cards.
//! They are needed once, when a resolver is built, so until then its reader keeps them deflated.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

type Map<T> = BTreeMap<String, T>;

pub(crate) trait Value: Clone + Eq + fmt::Debug + Serialize + DeserializeOwned {}

impl<T: Clone + Eq + fmt::Debug + Serialize + DeserializeOwned> Value for T {}

#[derive(Clone)]
pub(crate) enum Packed<T> {
    Plain(Map<T>),
    /// Its JSON. It is not empty.
    #[cfg(feature = "mtgjson")]
    Deflated(Box<[u8]>),
}

impl<T: Value> Packed<T> {
    #[cfg(feature = "mtgjson")]
    pub(crate) fn deflated(map: Map<T>) -> Self {
        use std::io::Write;

        if map.is_empty() {
            return Self::Plain(map);
        }
        let json = serde_json::to_vec(&map).expect("it holds only text, numbers and lists");
        let mut encoder =
            flate2::write::DeflateEncoder::new(Vec::new(), flate2::Compression::best());
        let bytes = encoder.write_all(&json).and_then(|()| encoder.finish());
        Self::Deflated(bytes.expect("a vector takes any bytes").as_slice().into())
    }

    pub(crate) fn get(&self) -> Cow<'_, Map<T>> {
        match self {
            Self::Plain(map) => Cow::Borrowed(map),
            #[cfg(feature = "mtgjson")]
            Self::Deflated(bytes) => {
                let json = std::io::read_to_string(flate2::read::DeflateDecoder::new(&**bytes));
                let map = json.and_then(|json| Ok(serde_json::from_str(&json)?));
                Cow::Owned(map.expect("it reads back what `deflated` wrote"))
            }
        }
    }

    pub(crate) fn is_empty(&self) -> bool {
        matches!(self, Self::Plain(map) if map.is_empty())
    }

    /// Changes the map, which is plain from then on.
    pub(crate) fn edit(&mut self, change: impl FnOnce(&mut Map<T>)) {
        let mut map = match std::mem::take(self) {
            Self::Plain(map) => map,
            #[cfg(feature = "mtgjson")]
            deflated => deflated.get().into_owned(),
        };
        change(&mut map);
        *self = Self::Plain(map);
    }

    /// Takes from `other` the names that it lacks.
    pub(crate) fn absorb(&mut self, other: Self) {
        if self.is_empty() {
            *self = other;
        } else if !other.is_empty() {
            self.edit(|own| {
                for (name, value) in other.get().into_owned() {
                    own.entry(name).or_insert(value);
                }
            });
        }
    }

    /// The bytes that it takes if it is deflated.
    #[cfg(feature = "mtgjson")]
    pub(crate) fn deflated_size(&self) -> usize {
        if let Self::Deflated(bytes) = self { bytes.len() } else { 0 }
    }
}

impl<T> Default for Packed<T> {
    fn default() -> Self {
        Self::Plain(Map::new())
    }
}

impl<T: Value> PartialEq for Packed<T> {
    fn eq(&self, other: &Self) -> bool {
        self.get() == other.get()
    }
}

impl<T: Value> Eq for Packed<T> {}

impl<T: Value> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        self.get().serialize(to)
    }
}

impl<'de, T: Value> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        super::by_name(from).map(Self::Plain)
    }
}

impl<T: Value> fmt::Debug for Packed<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.get().fmt(f)
    }
}
