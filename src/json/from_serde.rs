//! From any serde format to a [`Document`], so that one reader serves them all.

use std::fmt;

use serde::Deserialize;
use serde::de::{self, DeserializeSeed, Deserializer, MapAccess, SeqAccess, Visitor};

use super::{Document, Json, Member, Node, Value, ron_names};
use crate::diagnostic::{Diagnostic, Log, Source};
use crate::limits;

/// Formats such as postcard do not say what kind each value is, so they hold a map with this one
/// key, whose value is JSON text.
pub(crate) const JSON_TEXT_KEY: &str = "$json";

/// The keys under which serde_json (with `arbitrary_precision`) and toml hand over a value as text.
const NUMBER_KEY: &str = "$serde_json::private::Number";
const DATE_KEY: &str = "$__toml_private_datetime";

impl Document {
    /// Runs one of the crate's readers on a value from serde. Any error that it logs fails it.
    pub(crate) fn read_from_serde<'de, D: Deserializer<'de>, T>(
        deserializer: D,
        read: impl FnOnce(Json<'_>, &mut Log) -> Option<T>,
    ) -> Result<T, D::Error> {
        let mut root = if deserializer.is_human_readable() {
            let Buffered::Whole(Attempt(root)) = Buffered::deserialize(deserializer)?;
            root.map_err(de::Error::custom)?
        } else {
            Node::unplaced(deserializer.deserialize_map(NodeSeed::TOP)?)
        };
        ron_names::resolve(&mut root, false);
        let document = match root.json_text() {
            Some(text) => {
                Self::parse(&Source::from(text), &mut Log::default()).map_err(de::Error::custom)?
            }
            None => Self::without_source(root),
        };
        let mut log = Log::default();
        let value = read(document.root(), &mut log);
        log.finish().map_err(de::Error::custom)?;
        value.ok_or_else(|| de::Error::custom("expected a value"))
    }
}

/// One value, whatever it is.
#[cfg(feature = "ron")]
pub(super) fn value<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Value, D::Error> {
    deserializer.deserialize_any(NodeSeed::TOP)
}

impl Node {
    fn unplaced(value: Value) -> Self {
        Self { span: 0..0, value }
    }

    fn json_text(&self) -> Option<&str> {
        let Value::Object(members) = &self.value else { return None };
        match members.as_slice() {
            [Member { key, node: Node { value: Value::String(text), .. }, .. }]
                if &**key == JSON_TEXT_KEY =>
            {
                Some(text)
            }
            _ => None,
        }
    }
}

/// serde reads an untagged enum into a buffer first. RON tells that buffer its bare words, such as
/// the `gold` of `(type: gold)`, where it gives any other reader a nameless `()`.
#[derive(Deserialize)]
#[serde(untagged)]
enum Buffered {
    Whole(Attempt),
}

/// Keeps the error, which an untagged enum would replace with one that says nothing.
struct Attempt(Result<Node, String>);

impl<'de> Deserialize<'de> for Attempt {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let root = NodeSeed::TOP.deserialize(deserializer);
        Ok(Self(root.map_err(|error| error.to_string())))
    }
}

#[derive(Clone, Copy)]
struct NodeSeed {
    depth: usize,
}

impl NodeSeed {
    const TOP: Self = Self { depth: 1 };

    fn inner<E: de::Error>(self) -> Result<Self, E> {
        match self.depth {
            0..=limits::NESTING => Ok(Self { depth: self.depth + 1 }),
            _ => Err(E::custom(Diagnostic::too_deep())),
        }
    }
}

impl<'de> DeserializeSeed<'de> for NodeSeed {
    type Value = Node;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Node, D::Error> {
        deserializer.deserialize_any(self).map(Node::unplaced)
    }
}

impl<'de> Visitor<'de> for NodeSeed {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a number, text, list or object")
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_none<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_some<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self.inner()?)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_i64<E>(self, number: i64) -> Result<Value, E> {
        Ok(Value::Number(number.to_string().into()))
    }

    fn visit_u64<E>(self, number: u64) -> Result<Value, E> {
        Ok(Value::Number(number.to_string().into()))
    }

    // Widening to f64 first would turn 0.7 into 0.699999988.
    fn visit_f32<E>(self, number: f32) -> Result<Value, E> {
        Ok(Value::Number(number.to_string().into()))
    }

    fn visit_f64<E>(self, number: f64) -> Result<Value, E> {
        Ok(Value::Number(number.to_string().into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(Value::String(text.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut sequence: A) -> Result<Value, A::Error> {
        let inner = self.inner()?;
        let mut items = Vec::new();
        while let Some(item) = sequence.next_element_seed(inner)? {
            items.push(item);
        }
        Ok(Value::Array(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Value, A::Error> {
        let inner = self.inner()?;
        let mut members = Vec::new();
        while let Some(key) = map.next_key::<Box<str>>()? {
            match &*key {
                NUMBER_KEY => return Ok(Value::Number(map.next_value()?)),
                DATE_KEY => return Ok(Value::String(map.next_value()?)),
                _ => {}
            }
            let node = if &*key == JSON_TEXT_KEY {
                Node::unplaced(Value::String(map.next_value()?))
            } else {
                map.next_value_seed(inner)?
            };
            members.push(Member { key, key_span: 0..0, node });
        }
        Ok(Value::Object(members))
    }
}
