//! From a plane's files to a [`Plane`]. A fault is logged, and costs only the part that it is in.

mod decks;
mod dialogs;
mod items;
#[cfg(feature = "forge")]
mod maps;
mod template;
#[cfg(feature = "forge")]
mod tiled;
mod world;
#[cfg(feature = "forge")]
mod xml;

use std::collections::hash_map::Entry;
use std::sync::Arc;

pub use items::parse_items;
use rustc_hash::{FxHashMap, FxHashSet};

use super::files::Files;
use super::presence::Presence;
use super::shop::SharedPrices;
use super::{Plane, RewardSource};
use crate::diagnostic::{Code, Diagnostic, Log, Source};
use crate::json::{Document, Json, Object};
use crate::resolve::{Config, Resolver, ResolverBuilder, RewardTable};
use crate::spec::{RewardSpec, read_entries, read_tables};
use crate::text::fold;

pub(super) struct Reader<'a> {
    files: &'a Files,
    resolver: &'a Resolver,
    pub(super) log: Log,
    sources: Vec<RewardSource>,
    decks: decks::Cache,
    /// How many more unknown names get a suggestion.
    suggestions_left: u32,
}

pub(super) fn plane(
    files: &Files,
    prices: &SharedPrices,
    mut builder: ResolverBuilder,
    build: impl FnOnce(ResolverBuilder, &mut Log) -> Resolver,
) -> Plane {
    let mut log = Log::default();
    if let Some(source) = log.keep(files.find("config.json")).flatten() {
        builder.config = overlay(builder.config, Config::read(&source, &mut log));
    }
    let tables = log.keep(files.find("world/tables.json")).flatten();
    let tables = tables.map(|source| read_tables(&source, &mut log)).unwrap_or_default();
    for (name, entries) in &tables {
        builder.tables.entry(fold(name)).or_insert_with(|| (name.clone(), entries.clone()));
    }
    let item_list = list_file(files, "world/items.json", &mut log).ok().flatten();
    let items = item_list.as_ref().map(|list| items::read(list.root(), &mut log));
    if let Some(items) = &items {
        builder = builder.items(items.iter().map(|(item, _)| item.clone()));
    }
    let resolver = build(builder, &mut log);

    let mut reader = Reader { log, ..Reader::new(files, &resolver) };
    // Compiled for their findings, since nothing may use them yet.
    tables.values().for_each(|entries| drop(reader.compile(entries)));
    let (enemies, shops) = (reader.enemies(), reader.shops(prices));
    let maps = reader.maps(&enemies, &shops);
    let quests = reader.quests();
    let mut item_dialogs = FxHashMap::default();
    for (item, dialog) in items.into_iter().flatten() {
        let first_source = reader.sources.len();
        let Some(dialog) = dialog.and_then(|json| reader.item_dialog(&item.name, json)) else {
            continue;
        };
        match item_dialogs.entry(fold(&item.name)) {
            Entry::Vacant(vacancy) => drop(vacancy.insert(dialog)),
            Entry::Occupied(_) => reader.restrict(first_source, &Presence::Never),
        }
    }

    let (sources, findings) = (reader.sources, distinct(reader.log));
    let warnings = findings.iter().filter(|finding| finding.concerns_hosts()).cloned().collect();
    let events = Vec::new();
    Plane {
        resolver,
        enemies,
        shops,
        maps,
        quests,
        events,
        item_dialogs,
        sources,
        findings,
        warnings,
    }
}

/// The plane's config, under each part that the host has set.
fn overlay(host: Config, mut config: Config) -> Config {
    let default = Config::default();
    if host.legality != default.legality {
        config.legality = host.legality;
    }
    let has_default_difficulties =
        host.default_difficulty.is_identical(&default.default_difficulty)
            && host.difficulties.len() == default.difficulties.len()
            && host.difficulties.iter().zip(&default.difficulties).all(|(a, b)| a.is_identical(b));
    if !has_default_difficulties {
        config.difficulties = host.difficulties;
        config.default_difficulty = host.default_difficulty;
    }
    config.custom_rewards.extend(host.custom_rewards);
    config
}

fn distinct(log: Log) -> Vec<Diagnostic> {
    let (mut findings, mut seen) = (log.into_vec(), FxHashSet::default());
    findings.retain(|finding| seen.insert(finding.clone()));
    findings
}

/// The fault is in the log.
struct Broken;

/// One of the `world` files, if the plane has it.
fn list_file(files: &Files, path: &str, log: &mut Log) -> Result<Option<Arc<Document>>, Broken> {
    let source = log.keep(files.find(path)).ok_or(Broken)?;
    source.map(|source| parse_list(&source, log).ok_or(Broken)).transpose()
}

fn parse_list(source: &Source, log: &mut Log) -> Option<Arc<Document>> {
    let document = Document::parse(source, log);
    let document = log.keep(document)?;
    let root = document.root();
    if !root.is_list() && !root.is_object() {
        log.push(root.expected("a list"));
        return None;
    }
    check_is_list(root, log);
    Some(document)
}

fn check_is_list(json: Json<'_>, log: &mut Log) {
    if !json.is_list() {
        let warning = json.warning(Code::ForgeRefuses, "Forge needs a list here");
        log.push(warning.with_help("put it in `[...]`"));
    }
}

/// `json` as an object, which may hold other keys than those `wanted`.
fn object<'a>(json: Json<'a>, wanted: &[&str], log: &mut Log) -> Option<Object<'a>> {
    let object = json.object(log);
    log.keep(object).inspect(|object| object.warn_of_slips(wanted, log))
}

/// The `name` that `owner` must have, as written.
fn required_name<'a>(
    object: &Object<'a>,
    owner: &str,
    log: &mut Log,
) -> Option<(&'a str, Json<'a>)> {
    object.require(owner, "name", log, |json| match json.text()? {
        blank if blank.trim().is_empty() => Err(json.expected("a name")),
        name => Ok((name, json)),
    })
}

fn text(object: &Object<'_>, key: &str, log: &mut Log) -> String {
    object.read(key, log, Json::text).unwrap_or_default().to_owned()
}

fn flag(object: &Object<'_>, key: &str, log: &mut Log) -> bool {
    object.read(key, log, Json::flag).unwrap_or(false)
}

fn amount(object: &Object<'_>, key: &str, log: &mut Log) -> Option<u32> {
    object.read(key, log, |json| json.whole(0..=crate::limits::AMOUNT))
}

impl<'a> Reader<'a> {
    pub(super) fn new(files: &'a Files, resolver: &'a Resolver) -> Self {
        let (log, sources, decks) = Default::default();
        Self { files, resolver, log, sources, decks, suggestions_left: 500 }
    }

    /// The table of a list of entries, which is empty if there is no list.
    fn table(&mut self, list: Option<Json<'_>>) -> RewardTable {
        list.inspect(|&list| check_is_list(list, &mut self.log));
        self.compile(&list.map(read_entries).unwrap_or_default())
    }

    fn compile(&mut self, entries: &[RewardSpec]) -> RewardTable {
        self.supply_decks(entries);
        self.resolver.compile_leniently(entries, &mut self.log)
    }

    /// Limits the sources from position `first` on to `presence`, but for those that are limited
    /// already.
    fn restrict(&mut self, first: usize, presence: &Presence) {
        for source in &mut self.sources[first..] {
            if source.presence == Presence::Always {
                source.presence = presence.clone();
            }
        }
    }

    /// Each suggestion is a pass over all names, so a plane of nothing but slips gets only some.
    #[cfg_attr(not(feature = "forge"), allow(dead_code))]
    fn may_suggest(&mut self) -> bool {
        self.suggestions_left = self.suggestions_left.saturating_sub(1);
        self.suggestions_left > 0
    }

    #[cfg(not(feature = "forge"))]
    fn maps<E, S>(&mut self, _enemies: &E, _shops: &S) -> Vec<super::Map> {
        for super::files::Listed { path, .. } in self.files.list("", ".tmx", &mut self.log) {
            let fault = Diagnostic::error(Code::Syntax, "maps need the `forge` feature of spoils");
            self.log.push(fault.at(crate::diagnostic::Location::of_file(path)));
        }
        Vec::new()
    }
}
