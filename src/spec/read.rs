//! Reading entries. Every fault in a file is found in one pass.

use std::collections::BTreeMap;

use serde::{Deserialize, Deserializer};

use super::keys::{self, Type};
use super::read_filter::{booster_filter, card_filter};
use super::{DeckRef, Origin, Pity, RewardKind, RewardSpec, When, forge_dialect};
use crate::cards::{Deck, DeckLine, Rarity};
use crate::diagnostic::{Code, Diagnostic, Error, Log, Severity, Source};
use crate::json::{Document, Json, Object};
use crate::limits;

/// Reads a reward file: one entry, or a list of them.
///
/// It forgives comments, trailing and missing commas, keys in any case, and the other habits that
/// `docs/reward-format.md` lists. Its warnings stay with the entries, and come out with those of
/// compiling in [`RewardTable::warnings`](crate::RewardTable::warnings).
///
/// # Errors
/// With every fault that would change what an entry pays: broken syntax, an unknown key or word,
/// or a value out of range.
pub fn parse(source: impl Into<Source>) -> Result<Vec<RewardSpec>, Error> {
    let mut log = Log::default();
    let specs = read_file(&source.into(), &mut log);
    specs.iter().for_each(|spec| log.extend(spec.origin.findings().iter().cloned()));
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
    tables.values().flatten().for_each(|spec| log.extend(spec.origin.findings().iter().cloned()));
    log.finish().map(|_| tables)
}

/// As [`parse`]. Only faults of the file as a whole go to `log`: see [`read_entry`].
pub(crate) fn read_file(source: &Source, log: &mut Log) -> Vec<RewardSpec> {
    let document = Document::parse(source, log);
    let Some(document) = log.keep(document) else { return Vec::new() };
    if document.root().is_absent() {
        log.push(document.root().expected("an entry or a list of entries"));
    }
    read_entries(document.root())
}

/// As [`parse_tables`]. Only faults of the file as a whole go to `log`: see [`read_entry`].
pub(crate) fn read_tables(source: &Source, log: &mut Log) -> BTreeMap<String, Vec<RewardSpec>> {
    let tables = Document::parse(source, log).and_then(|document| {
        let mut repeats = Log::default();
        let object = document.root().object(&mut repeats)?;
        log.extend(
            repeats.into_vec().into_iter().map(|repeat| repeat.with_severity(Severity::Error)),
        );
        Ok(object
            .fields()
            .map(|table| (table.key.trim().to_owned(), read_entries(table.value)))
            .collect())
    });
    log.keep(tables).unwrap_or_default()
}

/// Reads one entry or a list of them, each as [`read_entry`] does.
pub(crate) fn read_entries(json: Json<'_>) -> Vec<RewardSpec> {
    json.items().map(read_entry).collect()
}

/// Reads an entry, and keeps all findings in its origin, where compiling picks them up. One with
/// errors becomes a blank, so that the entries after it keep their numbers.
pub(crate) fn read_entry(json: Json<'_>) -> RewardSpec {
    let mut log = Log::default();
    match entry(json, Role::Entry, &mut log) {
        Some(spec) if log.error_count() == 0 => {
            RewardSpec { origin: Origin::new(json, log.into_vec()), ..*spec }
        }
        remains => RewardSpec {
            origin: Origin::of_broken(json, log.into_vec(), remains),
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

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Entry,
    UnionMember,
}

// Boxed, and with the bulk of the work in other functions, to keep the recursion's frames small.
fn entry(json: Json<'_>, role: Role, log: &mut Log) -> Option<Box<RewardSpec>> {
    let object = json.object(log);
    let object = log.keep(object)?;
    let kind = read_type(&object, role, log);
    check_keys(&object, kind, log);
    let inner = match kind {
        Some(Type::Union) => entries(&object, "cardUnion", Role::UnionMember, log),
        Some(Type::OneOf | Type::Group) => entries(&object, "entries", Role::Entry, log),
        _ => Vec::new(),
    };
    let rotation = entries(&object, "rotation", Role::Entry, log);
    assemble(&object, kind, inner, rotation, log)
}

fn entries(object: &Object<'_>, key: &str, role: Role, log: &mut Log) -> Vec<RewardSpec> {
    let mut read = Vec::new();
    for json in object.items(key) {
        if let Some(spec) = entry(json, role, log) {
            read.push(*spec);
        }
    }
    read
}

fn read_type(object: &Object<'_>, role: Role, log: &mut Log) -> Option<Type> {
    let Some(json) = object.get("type") else { return Some(Type::Card) };
    let word = log.keep(json.text())?;
    let Some((proper, kind)) = Type::find(word) else {
        let fault = json.error(Code::UnknownType, format!("unknown type `{word}`"));
        log.push(fault.expecting(word, &keys::TYPES.map(|(name, _)| name)));
        return None;
    };
    match (role, kind) {
        (Role::Entry, _) => forge_dialect::check_type(json, proper, kind, log),
        (Role::UnionMember, Type::Card | Type::Union) => {}
        (Role::UnionMember, _) => log.push(RewardSpec::not_a_member(kind).at(json.location())),
    }
    Some(kind)
}

fn check_keys(object: &Object<'_>, kind: Option<Type>, log: &mut Log) {
    for field in object.fields() {
        let finding = match (keys::find(field.key), kind) {
            (None, _) => {
                Diagnostic::error(Code::UnknownKey, format!("unknown key `{}`", field.key))
                    .suggest(field.key, keys::all())
            }
            (Some(key), Some(kind))
                if !keys::SHARED.contains(&key)
                    && !kind.keys().any(|used| used == key)
                    && field.value.items().next().is_some() =>
            {
                let owner =
                    keys::TYPES.into_iter().find(|(_, other)| other.keys().any(|k| k == key));
                let unused = RewardSpec::unused(key, kind);
                match owner.filter(|_| object.get("type").is_none()) {
                    Some((name, _)) => unused.with_help(format!("add `\"type\": \"{name}\"`")),
                    None => unused,
                }
            }
            _ => continue,
        };
        log.push(finding.at(field.key_location()));
    }
    forge_dialect::check_keys(object, log);
}

fn assemble(
    object: &Object<'_>,
    kind: Option<Type>,
    inner: Vec<RewardSpec>,
    rotation: Vec<RewardSpec>,
    log: &mut Log,
) -> Option<Box<RewardSpec>> {
    let amount = |json: Json<'_>| json.whole(0..=limits::AMOUNT);
    let kind = kind.and_then(|kind| read_kind(object, kind, inner, log));
    let spec = RewardSpec {
        probability: object.read("probability", log, |json| match json.number()? {
            ..0.0 => Err(json.expected("a probability from 0 to 1")),
            probability => Ok(probability),
        }),
        count: object.read("count", log, amount),
        add_max_count: object.read("addMaxCount", log, amount).unwrap_or(0),
        weight: object.read("weight", log, amount),
        unique: object.read("unique", log, Json::flag).unwrap_or(false),
        rarity_weights: rarity_weights(object, log).unwrap_or_default(),
        max_owned: object.read("maxOwned", log, amount),
        pity: pity(object, log),
        when: when(object, log).unwrap_or_default(),
        rotation,
        origin: Origin::new(object.json(), Vec::new()),
        kind: kind?,
    };
    Some(Box::new(spec))
}

fn read_kind(
    object: &Object<'_>,
    kind: Type,
    inner: Vec<RewardSpec>,
    log: &mut Log,
) -> Option<RewardKind> {
    let require_any = |key: &str, log: &mut Log| {
        if object.items(key).next().is_none() {
            log.push(RewardSpec::missing(key, kind).at(object.json().location()));
        }
    };
    Some(match kind {
        Type::Gold => RewardKind::Gold,
        Type::Life => RewardKind::Life,
        Type::Shards => RewardKind::Shards,
        Type::LandSketchbookShop => RewardKind::LandSketchbookShop,
        Type::Nothing => RewardKind::Nothing,
        Type::Card => RewardKind::Card(card_filter(object, log)),
        Type::DeckCard => RewardKind::DeckCard(card_filter(object, log)),
        Type::CardPackShop => RewardKind::CardPackShop(booster_filter(object, log)),
        Type::CardPack => RewardKind::CardPack(pack(object, log).unwrap_or_default()),
        Type::Item => RewardKind::Item(item_names(object, log)),
        Type::Group => RewardKind::Group(inner),
        Type::Union => {
            require_any("cardUnion", log);
            RewardKind::Union(card_filter(object, log), inner)
        }
        Type::OneOf => {
            require_any("entries", log);
            RewardKind::OneOf(inner)
        }
        Type::Table => {
            RewardKind::Table(object.require("a `table` entry", "table", log, Json::name)?)
        }
        Type::Custom => {
            RewardKind::Custom(object.require("a `custom` entry", "name", log, Json::name)?)
        }
        Type::Deck => {
            let cost = object.read("cost", log, |json| json.whole(0..=limits::AMOUNT));
            RewardKind::Deck(deck_ref(object, log)?, cost)
        }
    })
}

fn item_names(object: &Object<'_>, log: &mut Log) -> Vec<String> {
    let errors = log.error_count();
    let (one, mut names) = (object.name("itemName", log), object.names("itemNames", log));
    if names.is_empty() {
        let empty_list = object
            .fields()
            .find(|field| keys::find(field.key) == Some("itemNames") && field.value.is_list());
        let fault = "Forge fails on an empty `itemNames`, even beside `itemName`";
        log.extend(
            empty_list
                .filter(|_| one.is_some())
                .map(|field| field.value.warning(Code::ForgeRefuses, fault)),
        );
        names.extend(one);
    } else if let Some(json) = object.get("itemName") {
        log.push(json.warning(Code::UnusedField, "`itemName` does nothing beside `itemNames`"));
    }
    if names.is_empty() && log.error_count() == errors {
        log.push(RewardSpec::missing("itemName", Type::Item).at(object.json().location()));
    }
    names
}

fn deck_ref(object: &Object<'_>, log: &mut Log) -> Option<DeckRef> {
    let given = [
        object.name("sourceDeck", log).map(DeckRef::Path),
        object.name("precon", log).map(DeckRef::Precon),
        object.name("commanderPrecon", log).map(DeckRef::CommanderPrecon),
    ];
    let mut given = given.into_iter().flatten();
    let only = given.next().filter(|_| given.next().is_none());
    let message =
        "a `deck` entry needs exactly one of `sourceDeck`, `precon` and `commanderPrecon`";
    log.keep(only.ok_or_else(|| object.json().error(Code::MissingField, message)))
}

/// The value of `key` as an object with no keys but `known`.
fn part<'a>(object: &Object<'a>, key: &str, known: &[&str], log: &mut Log) -> Option<Object<'a>> {
    let part = object.get(key)?.object(log);
    log.keep(part).inspect(|part| part.deny_unknown(known, log))
}

fn pack(object: &Object<'_>, log: &mut Log) -> Option<Box<Deck>> {
    let pack = part(object, "cardPack", &["name", "main", "sideboard", "commander"], log)?;
    let line = |json: Json<'_>| DeckLine::read(json.text()?.trim(), |_| json.location());
    Some(Box::new(Deck {
        name: pack.name("name", log).unwrap_or_default(),
        main: pack.list("main", log, line),
        sideboard: pack.list("sideboard", log, line),
        commander: pack.list("commander", log, line),
    }))
}

fn rarity_weights(object: &Object<'_>, log: &mut Log) -> Option<BTreeMap<Rarity, u32>> {
    let weights = object.get("rarityWeights")?.object(log);
    let mut read = BTreeMap::new();
    for field in log.keep(weights)?.fields().filter(|field| !field.value.is_absent()) {
        let rarity = field.key.parse().map_err(|fault: Diagnostic| fault.at(field.key_location()));
        let (rarity, weight) = (log.keep(rarity), log.keep(field.value.whole(0..=limits::AMOUNT)));
        let Some((rarity, weight)) = rarity.zip(weight) else { continue };
        if read.insert(rarity, weight).is_some() {
            let message = format!("`{rarity}` is given twice; this one wins");
            log.push(Diagnostic::warning(Code::DuplicateKey, message).at(field.key_location()));
        }
    }
    Some(read)
}

fn pity(object: &Object<'_>, log: &mut Log) -> Option<Pity> {
    let pity = part(object, "pity", &["key", "after"], log)?;
    let key = pity.require("`pity`", "key", log, Json::name);
    let after = pity.require("`pity`", "after", log, |json| json.whole(1..=limits::AMOUNT));
    Some(Pity { key: key?, after: after? })
}

fn when(object: &Object<'_>, log: &mut Log) -> Option<When> {
    let when = part(object, "when", &["difficulties", "flags", "withoutFlags"], log)?;
    Some(When {
        difficulties: when.names("difficulties", log),
        flags: when.names("flags", log),
        without_flags: when.names("withoutFlags", log),
    })
}

/// Findings that the reader shares with compiling, which must also judge specs built in code.
impl RewardSpec {
    pub(crate) fn missing(key: &str, kind: Type) -> Diagnostic {
        let message = format!("an entry of type `{}` needs `{key}`", kind.name());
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
