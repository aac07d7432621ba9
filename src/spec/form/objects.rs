//! The forms of objects: those with declared keys, and those whose keys are names.

use std::collections::BTreeMap;
use std::marker::PhantomData;

use super::{Form, Shape};
use crate::diagnostic::Log;
use crate::json::Json;
use crate::spec::key::{Key, read_keys, write_keys};
use crate::spec::write::Written;

/// A struct that is written as an object with keys of its own, which are read into its default.
pub(crate) trait Keyed: Default + 'static {
    const KEYS: &'static [Key<Self>];

    const OTHER_KEYS: OtherKeys = OtherKeys::Refused;
}

/// What becomes of the keys that an object does not declare.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum OtherKeys {
    Refused,
    /// They are the game's, but for those that look like a slip.
    Ignored,
}

/// The object of a [`Keyed`] struct.
pub(crate) struct Part<T>(PhantomData<T>);

impl<T: Keyed> Form for Part<T> {
    type Value = T;
    const SHAPE: &'static Shape = &Shape::Object {
        keys: || T::KEYS.iter().map(|key| key.about).collect(),
        other_keys: T::OTHER_KEYS,
    };

    fn read(json: Json<'_>, log: &mut Log) -> Option<T> {
        let object = json.object(log);
        let object = log.keep(object)?;
        let names: Vec<&str> = T::KEYS.iter().map(|key| key.about.name).collect();
        match T::OTHER_KEYS {
            OtherKeys::Refused => object.deny_unknown(&names, log),
            OtherKeys::Ignored => object.warn_of_slips(&names, log),
        }
        let mut part = T::default();
        read_keys(T::KEYS, &object, &mut part, log);
        Some(part)
    }

    fn write(part: &T) -> Written {
        Written::Object(write_keys(T::KEYS, part))
    }
}

/// An object from names to values. `K` is the form of its names, as the schema is to give it.
pub(crate) struct Map<K, V>(PhantomData<(K, V)>);

impl<K: Form, V: Form> Form for Map<K, V> {
    type Value = BTreeMap<String, V::Value>;
    const SHAPE: &'static Shape = &Shape::Map(K::SHAPE, V::SHAPE);

    fn read(json: Json<'_>, log: &mut Log) -> Option<Self::Value> {
        let object = json.names(log);
        let mut values = BTreeMap::new();
        for field in log.keep(object)?.fields() {
            if let Some(value) = V::read(field.value, log) {
                values.insert(field.key.trim().to_owned(), value);
            }
        }
        Some(values).filter(|values| !values.is_empty())
    }

    fn write(values: &Self::Value) -> Written {
        Written::Object(
            values.iter().map(|(name, value)| (name.clone(), V::write(value))).collect(),
        )
    }
}
