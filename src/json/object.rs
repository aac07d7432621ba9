//! Reading an object's fields, whatever the case and spacing of their keys.

use std::borrow::Cow;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::format::Format;
use super::{Json, Member, Value};
use crate::diagnostic::{Code, Diagnostic, Location, Log, Subcode};
use crate::text::{nearest, same_word};

/// An object in which each key stands once.
pub(crate) struct Object<'a> {
    json: Json<'a>,
    members: Vec<&'a Member>,
}

/// One key and its value.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    /// As it is written. To compare it with the keys of a format, take [`word`](Self::word).
    pub(crate) key: &'a str,
    pub(crate) value: Json<'a>,
    member: &'a Member,
    object: Json<'a>,
}

impl<'a> Json<'a> {
    /// A key or a fixed word of this document, as it is to be compared with those that the crate
    /// knows. Outside JSON it may be in snake_case. Never for a name that is the user's own.
    pub(crate) fn word<'w>(self, written: &'w str) -> Cow<'w, str> {
        if self.is_json() || !written.trim_matches('_').contains('_') {
            return written.into();
        }
        written.replace('_', "").into()
    }

    /// This value as an object. Repeated keys are reported to `log`.
    pub(crate) fn object(self, log: &mut Log) -> Result<Object<'a>, Diagnostic> {
        Object::new(self, &|key| self.word(key), log)
    }

    /// As [`object`](Self::object), for one whose keys are the user's own names.
    pub(crate) fn names(self, log: &mut Log) -> Result<Object<'a>, Diagnostic> {
        Object::new(self, &|key| key.into(), log)
    }
}

impl<'a> Field<'a> {
    pub(crate) fn word(self) -> Cow<'a, str> {
        self.value.word(self.key)
    }

    pub(crate) fn key_location(self) -> Location {
        /// Among more keys than this, any test is taken to pass, since each asks for a pass over them.
        const MOST_SIBLINGS: usize = 1000;
        let (object, span) = (self.object.place(), self.member.key_span.clone());
        self.value.document.locate(&span).among_keys(Arc::new(move |test| {
            let Value::Object(members) = &object.json().node.value else { return false };
            members.len() > MOST_SIBLINGS
                || members.iter().any(|it| it.key_span != span && test(&it.key))
        }))
    }

    /// Returns the text that gives its object one more `key` and `word`, if it is put before this field.
    pub(crate) fn member_before(self, key: &str, word: &str) -> Option<String> {
        let location = self.key_location();
        let (text, span) = location.snippet()?;
        let starts_line = text[..span.start]
            .trim_end_matches([' ', '\t'])
            .chars()
            .next_back()
            .is_none_or(|it| it == '\n');
        Some(match self.value.document.format {
            Format::Toml if starts_line => {
                format!("{key} = \"{word}\"{}", if text.contains("\r\n") { "\r\n" } else { "\n" })
            }
            Format::Toml => format!("{key} = \"{word}\", "),
            Format::Ron if !text[span].starts_with('"') => format!("{key}: \"{word}\", "),
            _ => format!("\"{key}\": \"{word}\", "),
        })
    }

    /// Whether the value is `null` itself, which Forge refuses for a number.
    pub(crate) fn is_null(self) -> bool {
        matches!(self.member.node.value, Value::Null)
    }
}

impl<'a> Object<'a> {
    /// Keys repeat each other if `word` makes them alike.
    fn new(
        json: Json<'a>,
        word: &dyn Fn(&str) -> Cow<'_, str>,
        log: &mut Log,
    ) -> Result<Self, Diagnostic> {
        let Value::Object(written) = &json.node.value else {
            return Err(json.expected_holder("an object"));
        };
        let written = &written[usize::from(json.struct_name().is_some())..];
        let mut positions = FxHashMap::default();
        let mut members: Vec<&Member> = Vec::with_capacity(written.len());
        for member in written {
            let key = word(&member.key).replace(char::is_whitespace, "").to_ascii_lowercase();
            let position = *positions.entry(key).or_insert(members.len());
            if let Some(earlier) = members.get_mut(position) {
                *earlier = member;
                let message = format!("`{}` is given twice; this one wins", member.key);
                let location = json.document.locate(&member.key_span);
                log.push(Diagnostic::warning(Code::DuplicateKey, message).at(location));
            } else {
                members.push(member);
            }
        }
        Ok(Self { json, members })
    }

    pub(crate) fn json(&self) -> Json<'a> {
        self.json
    }

    /// Every field, absent values included.
    pub(crate) fn fields(&self) -> impl Iterator<Item = Field<'a>> {
        self.members.iter().map(|&member| {
            let value = Json { node: &member.node, ..self.json };
            Field { key: &member.key, value, member, object: self.json }
        })
    }

    /// The value of `key`, unless it is absent.
    pub(crate) fn get(&self, key: &str) -> Option<Json<'a>> {
        let field = self.fields().find(|field| same_word(&field.word(), key));
        field.map(|field| field.value).filter(|value| !value.is_absent())
    }

    /// Reads an optional field. A bad value is logged, and comes back as `None`.
    pub(crate) fn read<T>(
        &self,
        key: &str,
        log: &mut Log,
        read: impl FnOnce(Json<'a>) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        log.keep(read(self.get(key)?))
    }

    /// Reads a field that must be there. `owner` completes "... needs `key`".
    pub(crate) fn require<T>(
        &self,
        owner: &str,
        key: &str,
        log: &mut Log,
        read: impl FnOnce(Json<'a>) -> Result<T, Diagnostic>,
    ) -> Option<T> {
        let missing = || self.json.error(Code::MissingField, format!("{owner} needs `{key}`"));
        let value = self.get(key).ok_or_else(missing).and_then(read);
        log.keep(value.map_err(|fault| fault.with_subcode(Subcode::LeftUnread)))
    }

    /// The elements of an optional list.
    pub(crate) fn items(&self, key: &str) -> impl Iterator<Item = Json<'a>> + use<'a> {
        self.get(key).into_iter().flat_map(Json::items)
    }

    /// Reads an optional list. Bad elements are logged and left out.
    pub(crate) fn list<T>(
        &self,
        key: &str,
        log: &mut Log,
        mut read: impl FnMut(Json<'a>) -> Result<T, Diagnostic>,
    ) -> Vec<T> {
        let elements = self.get(key).into_iter().flat_map(Json::elements);
        elements.filter_map(|element| log.keep(read(element))).collect()
    }

    /// Reads an optional name, without outer spaces. A blank one is absent.
    pub(crate) fn name(&self, key: &str, log: &mut Log) -> Option<String> {
        self.read(key, log, Json::name).filter(|name| !name.is_empty())
    }

    /// Logs an error for each key outside `known`.
    pub(crate) fn deny_unknown(&self, known: &[&str], log: &mut Log) {
        for field in self.unknown(known) {
            let fault = Diagnostic::error(Code::UnknownKey, format!("unknown key `{}`", field.key));
            log.push(fault.expecting(field.key, known).at(field.key_location()));
        }
    }

    /// For objects that also hold keys of no concern here: warns only of those that look like a
    /// slip for one of the `wanted` keys that is missing.
    pub(crate) fn warn_of_slips(&self, wanted: &[&str], log: &mut Log) {
        for field in self.unknown(wanted) {
            let is_slip = |meant: &&str| {
                strsim::osa_distance(&field.word().to_lowercase(), &meant.to_lowercase()) == 1
                    && self.get(meant).is_none()
            };
            if let Some(meant) = nearest(&field.word(), wanted.iter().copied()).filter(is_slip) {
                let message = format!("unknown key `{}` is ignored", field.key);
                let slip = Diagnostic::warning(Code::UnknownKey, message).at(field.key_location());
                log.push(slip.suggest(field.key, [meant]));
            }
        }
    }

    /// The fields outside `known`, to be handed on to the host.
    pub(crate) fn others(&self, known: &[&str]) -> serde_json::Map<String, serde_json::Value> {
        let present = self.unknown(known).filter(|field| !field.value.is_absent());
        present.map(|field| (field.key.trim().to_owned(), field.member.node.to_value())).collect()
    }

    fn unknown(&self, known: &[&str]) -> impl Iterator<Item = Field<'a>> {
        self.fields().filter(|field| !known.iter().any(|key| same_word(key, &field.word())))
    }
}
