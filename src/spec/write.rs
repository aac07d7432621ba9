//! Writing entries, in the spellings that Forge reads too.

use serde::ser::{Error as _, Serialize, Serializer};

use super::key::write_keys;
use super::{RewardSpec, Type, keys};
use crate::json::JSON_TEXT_KEY;

/// A value as it is to be written, in any format.
pub(crate) enum Written {
    Flag(bool),
    Whole(i64),
    Number(f64),
    Text(String),
    List(Vec<Written>),
    Object(Vec<(String, Written)>),
}

impl Written {
    pub(crate) fn text(text: impl ToString) -> Self {
        Self::Text(text.to_string())
    }

    pub(super) fn is_one(&self) -> bool {
        matches!(self, Self::Whole(1))
    }

    /// Serializes the whole of an entry or a config, so that any format can read it back.
    pub(crate) fn store<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            return self.serialize(serializer);
        }
        let text = serde_json::to_string(self).map_err(S::Error::custom)?;
        serializer.collect_map([(JSON_TEXT_KEY, text)])
    }
}

impl Serialize for Written {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Whole(number) => serializer.serialize_i64(*number),
            // JSON would write `null`, which reads back as an absent key.
            Self::Number(number) if !number.is_finite() => {
                Err(S::Error::custom(format_args!("`{number}` is not a number that can be stored")))
            }
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(values) => serializer.collect_seq(values),
            Self::Object(fields) => {
                serializer.collect_map(fields.iter().map(|(key, it)| (key, it)))
            }
        }
    }
}

impl RewardSpec {
    pub(super) fn written(&self) -> Written {
        let kind = Type::of(&self.kind);
        let mut fields = vec![(keys::TYPE.name.to_owned(), Written::text(kind.name()))];
        fields.extend(write_keys(keys::SHARED, self));
        if let Some(filter) = self.kind.filter() {
            fields.extend(write_keys(keys::FILTER, filter));
        }
        fields.extend(write_keys(keys::OF_TYPES.iter().filter(|key| key.applies_to(kind)), self));
        Written::Object(fields)
    }
}

impl Serialize for RewardSpec {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.written().store(serializer)
    }
}
