//! Reading entries. Every fault in a file is found in one pass.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::form::{Form, Shape};
use super::key::read_keys;
use super::types::{Needs, Type};
use super::write::Written;
use super::{Origin, RewardSpec, ignored, keys};
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity, Source};
use crate::json::{Document, Json, Object};
use crate::text::{join_words, same_word};

/// Reads a reward file: one entry, or a list of them.
///
/// It forgives comments, trailing and missing commas, keys in any case, and the other habits that
/// `docs/file-formats.md` lists. A source whose name ends in `.ron` or `.toml` is read as that,
/// with the feature of the same name. Its warnings stay with the entries, and come out with those
/// of compiling in [`PlayerTable::warnings`](crate::PlayerTable::warnings).
///
/// # Errors
/// With every fault that would change what an entry pays: broken syntax, an unknown key or word,
/// or a value out of range.
pub fn parse(source: impl Into<Source>) -> Result<Vec<RewardSpec>, Error> {
    let mut log = Log::default();
    let specs = read_file(&source.into(), &mut log);
    for spec in &specs {
        log.extend(spec.origin.findings().iter().cloned());
    }
    log.finish().map(|_| specs)
}

/// Reads a file of shared tables, for [`ResolverBuilder::tables`](crate::ResolverBuilder::tables):
/// an object that gives each table's name its entries.
///
/// # Errors
/// As [`parse`], and if a name is given twice.
pub fn parse_tables(source: impl Into<Source>) -> Result<BTreeMap<String, Vec<RewardSpec>>, Error> {
    let mut log = Log::default();
    let tables = read_tables(&source.into(), &mut log);
    for spec in tables.values().flatten() {
        log.extend(spec.origin.findings().iter().cloned());
    }
    log.finish().map(|_| tables)
}

/// As [`parse`]. Only faults of the file as a whole go to `log`: see [`read_entry`].
pub(crate) fn read_file(source: &Source, log: &mut Log) -> Vec<RewardSpec> {
    let document = Document::parse(source, log);
    let Some(document) = log.keep(document) else { return Vec::new() };
    if document.root().is_absent() {
        log.push(document.root().expected("an entry or a list of entries"));
    }
    read_entries(list_of_entries(document.root()))
}

/// Returns the entries at the top of a reward file.
pub(crate) fn list_of_entries(root: Json<'_>) -> Json<'_> {
    root.top_list(&["entries", "rewards"])
}

/// As [`parse_tables`]. Only faults of the file as a whole go to `log`: see [`read_entry`].
pub(crate) fn read_tables(source: &Source, log: &mut Log) -> BTreeMap<String, Vec<RewardSpec>> {
    let mut tables = BTreeMap::new();
    let document = Document::parse(source, log);
    let Some(document) = log.keep(document) else { return tables };
    let mut repeats = Log::default();
    let Some(object) = log.keep(document.root().names(&mut repeats)) else { return tables };
    // A name that is given twice would lose a whole table.
    log.extend(repeats.into_vec().into_iter().map(|repeat| repeat.with_severity(Severity::Error)));
    for table in object.fields() {
        tables.insert(table.key.trim().to_owned(), read_entries(list_of_entries(table.value)));
    }
    tables
}

/// Reads one entry or a list of them, each as [`read_entry`] does.
pub(crate) fn read_entries(json: Json<'_>) -> Vec<RewardSpec> {
    json.items().map(read_entry).collect()
}

/// Reads an entry, and keeps all findings in its origin, where compiling picks them up. One with
/// errors becomes a blank, so that the entries after it keep their numbers.
pub(crate) fn read_entry(json: Json<'_>) -> RewardSpec {
    let mut log = Log::default();
    match entry(json, &mut log) {
        Some(spec) if log.error_count() == 0 => {
            RewardSpec { origin: Origin::new(json, log.into_vec()), ..spec }
        }
        remains => RewardSpec {
            origin: Origin::of_broken(json, log.into_vec(), remains.map(Box::new)),
            ..RewardSpec::nothing()
        },
    }
}

impl<'de> Deserialize<'de> for RewardSpec {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Document::read_from_serde(deserializer, |json, log| {
            let spec = read_entry(json);
            log.extend(spec.origin.findings().iter().cloned());
            Some(spec)
        })
    }
}

/// The form of an entry within another.
pub(super) struct Entry;

impl Form for Entry {
    type Value = RewardSpec;
    const SHAPE: &'static Shape = &Shape::Entry;

    fn read(json: Json<'_>, log: &mut Log) -> Option<RewardSpec> {
        entry(json, log)
    }

    fn write(spec: &RewardSpec) -> Written {
        spec.written()
    }
}

/// The form of a `card` or `union` entry within a union.
pub(super) struct UnionMember;

impl Form for UnionMember {
    type Value = RewardSpec;
    const SHAPE: &'static Shape = &Shape::UnionMember;

    fn read(json: Json<'_>, log: &mut Log) -> Option<RewardSpec> {
        let member = entry(json, log);
        member.iter().for_each(|member| check_member(member, json, log));
        member
    }

    fn write(spec: &RewardSpec) -> Written {
        spec.written()
    }
}

// This is kept out of the frame of the recursion.
#[inline(never)]
fn check_member(member: &RewardSpec, json: Json<'_>, log: &mut Log) {
    let kind = Type::of(&member.kind);
    if !matches!(kind, Type::Card | Type::Union) {
        let place = member.origin.field("type", None).unwrap_or_else(|| json.location());
        log.push(RewardSpec::not_a_member(kind).at(place));
    }
}

/// `None` if too little could be read to say what the entry is.
fn entry(json: Json<'_>, log: &mut Log) -> Option<RewardSpec> {
    let origin = Origin::new(json, Vec::new());
    if json.is_variant("Nothing") {
        return Some(RewardSpec { origin, ..RewardSpec::nothing() });
    }
    let object = json.object(log);
    let object = log.keep(object)?;
    let kind = read_type(&object, log);
    check_keys(&object, kind, log);

    // With an unknown type, the keys that all types share are still read, for their own faults.
    let known_kind = kind.unwrap_or(Type::Nothing);
    let mut spec = RewardSpec { origin, ..RewardSpec::new(known_kind.blank()) };
    let errors_before = log.error_count();
    let own_keys = keys::OF_TYPES.iter().filter(|key| key.applies_to(known_kind));
    read_keys(own_keys, &object, &mut spec, log);
    // A needed key whose value is wrong has been reported, and is not also missing.
    let has_needs = log.error_count() > errors_before || check_needs(&spec, &object, log);
    if let Some(filter) = spec.kind.filter_mut() {
        read_keys(keys::FILTER, &object, filter, log);
    }
    read_keys(keys::SHARED, &object, &mut spec, log);
    (kind.is_some() && has_needs).then_some(spec)
}

fn read_type(object: &Object<'_>, log: &mut Log) -> Option<Type> {
    let Some(json) = log.keep(type_word(object))? else { return Some(Type::Card) };
    let word = log.keep(json.text())?;
    let Some((_, kind)) = Type::find(&json.word(word)) else {
        let mut valid: Vec<&str> =
            Type::ALL.iter().flat_map(|kind| kind.spellings()).copied().collect();
        valid.dedup();
        let fault = json.error(Code::UnknownType, format!("unknown type `{word}`"));
        let all = join_words(valid.iter().map(|word| format!("`{word}`")), "or");
        let help =
            format!("expected {all}; a reward of the game's own is a `custom` with a `name`");
        log.push(fault.with_help(help).suggest(word, valid));
        return None;
    };
    // A name that is there but blank is an error, and must not widen the pool to every item.
    let names_items = |key: &str| ["itemName", "itemNames"].iter().any(|name| same_word(name, key));
    if kind == Type::Item && !object.fields().any(|field| names_items(&field.word())) {
        return Some(Type::AnyItem);
    }
    Some(kind)
}

/// The value of `type`. In RON the entry's name may stand for it, as in `Gold(count: 5)`.
fn type_word<'a>(object: &Object<'a>) -> Result<Option<Json<'a>>, Diagnostic> {
    const PLAIN_STRUCTS: [&str; 5] = ["RewardSpec", "Reward", "Entry", "CardFilter", "Filter"];
    let given = object.get(keys::TYPE.name);
    let Some(name) = object.json().struct_name() else { return Ok(given) };
    let Some(given) = given else {
        return Ok((!PLAIN_STRUCTS.contains(&name.text()?)).then_some(name));
    };
    let kind = |json: Json<'_>| Some(Type::find(&json.word(json.text().ok()?))?.1);
    if kind(name).is_some_and(|named| Some(named) != kind(given)) {
        let message = format!("`{}` gives another type than this", name.text()?);
        return Err(given.error(Code::InvalidValue, message).with_help("leave one of them out"));
    }
    Ok(Some(given))
}

/// Reports the keys that the format lacks, and those that the entry has no place for. Compiling
/// reports the shared keys that do nothing, since code can set those too.
fn check_keys(object: &Object<'_>, kind: Option<Type>, log: &mut Log) {
    for field in object.fields() {
        if let Some(fault) = object.json().lacks_field_names(field.key) {
            log.push(fault);
            continue;
        }
        let Some(key) = keys::find(&field.word(), kind.unwrap_or(Type::Card)) else {
            let fault = Diagnostic::error(Code::UnknownKey, format!("unknown key `{}`", field.key));
            let names = keys::ALL.iter().map(|key| key.name);
            log.push(fault.suggest(field.key, names).at(field.key_location()));
            continue;
        };
        let Some(kind) = kind else { continue };
        if key.types.contains(kind) || field.value.items().next().is_none() {
            continue;
        }
        if !keys::SHARED.iter().any(|kept| kept.about.name == key.name) {
            log.push(ignored::finding(key, field, object, kind));
        }
    }
}

/// Whether the entry has the keys that its type needs.
fn check_needs(spec: &RewardSpec, object: &Object<'_>, log: &mut Log) -> bool {
    if let Some(fault) = spec.missing_key() {
        log.push(fault.at(object.json().location()));
        return false;
    }
    let kind = Type::of(&spec.kind);
    let (Needs::AnyOf(names) | Needs::ExactlyOneOf(names)) = kind.needs() else { return true };
    let is_given = |json: Json<'_>| {
        json.items().any(|item| !item.text().is_ok_and(|text| same_word(text, "")))
    };
    let given: Vec<_> =
        names.iter().filter(|name| object.get(name).is_some_and(is_given)).collect();
    let [loser, .., winner] = given[..] else { return true };
    if matches!(kind.needs(), Needs::ExactlyOneOf(_)) {
        log.push(RewardSpec::lacks_needs(kind).at(object.json().location()));
        return false;
    }
    let message = format!("`{loser}` does nothing beside `{winner}`");
    log.extend(object.get(loser).map(|json| json.warning(Code::UnusedField, message)));
    true
}

/// Findings that the reader shares with compiling, which must also judge specs built in code.
impl RewardSpec {
    /// The error, if the entry lacks a key that its type needs.
    pub(crate) fn missing_key(&self) -> Option<Diagnostic> {
        let kind = Type::of(&self.kind);
        let (Needs::AnyOf(names) | Needs::ExactlyOneOf(names)) = kind.needs() else { return None };
        let mut needed = keys::OF_TYPES.iter().filter(|key| names.contains(&key.about.name));
        if needed.any(|key| key.is_set(self)) {
            return None;
        }
        Some(Self::lacks_needs(kind))
    }

    fn lacks_needs(kind: Type) -> Diagnostic {
        let quoted = |name: &&str| format!("`{name}`");
        let needs = match kind.needs() {
            Needs::Nothing => "nothing".to_owned(),
            Needs::AnyOf(names) => join_words(names.iter().map(quoted), "or"),
            Needs::ExactlyOneOf(names) => {
                format!("exactly one of {}", join_words(names.iter().map(quoted), "and"))
            }
        };
        let message = format!("an entry of type `{}` needs {needs}", kind.name());
        Diagnostic::error(Code::MissingField, message)
    }

    pub(crate) fn unused(key: &str, kind: Type) -> Diagnostic {
        let message = format!("`{key}` does nothing in an entry of type `{}`", kind.name());
        Diagnostic::warning(Code::UnusedField, message)
    }

    pub(crate) fn not_a_member(kind: Type) -> Diagnostic {
        let message = format!("a union's member is a `card` or a `union`, not `{}`", kind.name());
        Diagnostic::error(Code::InvalidValue, message).with_help("to mix types, use a `oneOf`")
    }
}
