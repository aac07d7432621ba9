//! From a plane's files to a [`Plane`]. A fault is logged, and costs only the part that it is in.
//!
//! The config, shared tables, items and the plane's own cards come first, since the resolver is
//! built from them. A [`Reader`] then compiles enemies and shops, the maps that name them, and
//! quests. It reads a deck when something first names it, and notes each table as a source.

mod biomes;
mod card_prices;
mod decks;
mod dialogs;
mod file_kind;
mod forge_lints;
mod items;
pub(crate) mod levels;
mod map_flags;
#[cfg_attr(not(feature = "forge"), path = "maps/absent.rs")]
mod maps;
mod new_game;
mod template;
mod world;

use std::sync::Arc;

pub(super) use decks::KnownDecks;
pub use file_kind::FileKind;

use super::files::{EDITIONS, Files, SCRIPTS};
use super::map_flags::MapFlags;
use super::needs::ItemNeeds;
use super::roster::Roster;
use super::{Plane, PlaneSpec};
use crate::diagnostic::{Diagnostic, Location, Log, Severity, Source};
use crate::json::{Document, Json};
use crate::resolve::places::{Owners, Presence};
use crate::resolve::{Config, Places, PlayerTable, Resolver, ResolverBuilder, RewardSource};
use crate::spec::fields::{amount, flag, parse_list, required_name, text};
use crate::spec::items::ItemFile;
use crate::spec::{Origin, RewardSpec, read_entries, read_tables};

/// Each suggestion is a pass over all names, so a plane of nothing but slips gets only this many.
const MOST_SUGGESTIONS: u32 = 500;

pub(super) struct Reader<'a> {
    files: &'a Files,
    resolver: &'a Resolver,
    pub(super) log: Log,
    sources: Vec<RewardSource>,
    /// Where each outermost entry was written.
    written: Vec<Origin>,
    item_needs: ItemNeeds,
    map_flags: MapFlags,
    owners: Owners,
    decks: decks::Cache,
    suggestions_left: u32,
}

/// `build` makes the resolver, once `builder` has all that the files add to it.
pub(super) fn plane(
    spec: &PlaneSpec,
    mut builder: ResolverBuilder,
    known_decks: &mut KnownDecks,
    build: impl FnOnce(ResolverBuilder, &mut Log) -> Resolver,
) -> Plane {
    let files = &spec.files;
    let mut log = Log::default();
    let config = find_file(files, "config.json", &mut log).unwrap_or_default();
    if let Some(source) = &config {
        builder.config = overlay(builder.config, Config::read(source, &mut log));
    }
    if builder.config.use_price_list {
        builder.listed_prices = card_prices::read(files, &mut log);
    }
    let item_source = find_file(files, "world/items.json", &mut log).unwrap_or_default();
    let item_file = item_source.and_then(|source| ItemFile::parse(source, &mut log));
    let mut fatal = log.clone();
    let tables = match find_file(files, "world/tables.json", &mut log) {
        Ok(Some(source)) => read_tables(&source, &mut log),
        _ => Default::default(),
    };
    let host_tables = std::mem::take(&mut builder.tables);
    builder = builder.tables(tables).tables(host_tables.into_values());
    let mut items = Vec::new();
    if let Some(file) = &item_file {
        items = file.read(&levels::ITEM, &mut log);
        let host_items = builder.items.take().unwrap_or_default();
        builder = builder.items(items.iter().map(|read| read.item.clone())).items(host_items);
    }
    let resolver = build(builder, &mut log);

    let is_in_config = |it: &Diagnostic| {
        config.as_ref().is_some_and(|source| source.name() == it.location().file())
    };
    fatal.extend(log.clone().into_vec().into_iter().filter(is_in_config));
    let fatal = fatal.distinct();
    let mut reader = Reader { log, ..Reader::new(files, &resolver) };
    reader.decks.known = std::mem::take(known_decks).for_next_plane();
    // Compiled for their findings, since nothing may use them yet.
    for (_, entries) in resolver.0.tables.values() {
        reader.compile(entries);
    }
    let enemies = reader.enemies();
    let shops = reader.shops(spec.prices.as_ref());
    let maps = reader.maps(&enemies, &shops);
    let on_maps = reader.map_flags.end();
    let quests = reader.quests();
    let item_dialogs = reader.item_dialogs(&items);
    let everywhere = reader.map_flags.since(&on_maps);
    reader.log.extend(reader.map_flags.shut(&everywhere, &mut reader.sources));
    reader.only_warning(|reader| {
        if let Some(config) = &config {
            reader.check_new_game(config);
        }
        reader.check_biomes(&enemies);
    });
    reader.check_included_decks();

    *known_decks = reader.decks.known;
    // A list that could not be read may hold the very items that are needed.
    let has_broken_list = enemies.is_broken || shops.is_broken;
    let item_needs = if has_broken_list { ItemNeeds::default() } else { reader.item_needs };
    let places =
        Places::loaded(&resolver, reader.sources, reader.written, reader.owners, reader.log);
    let events = Vec::new();
    let mut plane = Plane {
        places,
        enemies,
        shops,
        maps,
        quests,
        events,
        item_dialogs,
        item_needs,
        findings_of_rules: fatal,
    };
    plane.check_item_needs();
    plane
}

/// The files from which [`plane`] makes the resolver.
pub(super) fn files_of_resolver(files: &Files) -> Vec<Source> {
    let paths = ["config.json", "world/cardprices.txt", "world/tables.json", "world/items.json"];
    let mut sources = Vec::from_iter(paths.map(|path| match files.find_fixed(path) {
        Ok(source) => source.unwrap_or_else(|| "".into()),
        Err(fault) => fault.to_string().into(),
    }));
    let mut faults = Log::default();
    for folder in [SCRIPTS, EDITIONS] {
        sources.extend(files.read_all(folder, ".txt", &mut faults));
    }
    sources.extend(faults.into_vec().iter().map(|fault| fault.to_string().into()));
    sources
}

/// The plane's config, under each part that the host has set.
fn overlay(host: Config, mut config: Config) -> Config {
    let default = Config::default();
    if host.legality != default.legality {
        config.legality = host.legality;
    }
    if host.difficulties != default.difficulties
        || host.default_difficulty != default.default_difficulty
    {
        config.difficulties = host.difficulties;
        config.default_difficulty = host.default_difficulty;
    }
    config.name = host.name.or(config.name);
    config.custom_rewards.extend(host.custom_rewards);
    if !host.rarities.is_empty() {
        config.rarities = host.rarities;
    }
    config.flags.extend(host.flags);
    config.variables.extend(host.variables);
    config.constants.extend(host.constants);
    config.prices.extend(host.prices);
    config.use_price_list &= host.use_price_list;
    config
}

/// A file is there but cannot be used. The fault is in the log.
struct Broken;

/// One of the files that have a fixed path, if the plane has it.
fn find_file(files: &Files, path: &str, log: &mut Log) -> Result<Option<Source>, Broken> {
    let Some(source) = log.keep(files.find_fixed(path)).ok_or(Broken)? else { return Ok(None) };
    let whole_file = || Location::of_file(source.name().unwrap_or(path));
    log.extend(forge_lints::path(path, files).map(|lint| lint.at(whole_file())));
    Ok(Some(source))
}

/// As [`find_file`], for one that holds a list.
fn list_file(files: &Files, path: &str, log: &mut Log) -> Result<Option<Arc<Document>>, Broken> {
    let Some(source) = find_file(files, path, log)? else { return Ok(None) };
    parse_list(&source, log).ok_or(Broken).map(Some)
}

impl<'a> Reader<'a> {
    pub(super) fn new(files: &'a Files, resolver: &'a Resolver) -> Self {
        Self {
            files,
            resolver,
            log: Log::default(),
            sources: Vec::new(),
            written: Vec::new(),
            item_needs: ItemNeeds::default(),
            map_flags: MapFlags::default(),
            owners: Owners::default(),
            decks: decks::Cache::default(),
            suggestions_left: MOST_SUGGESTIONS,
        }
    }

    /// Runs `check`, and logs its errors as warnings. It is for what a plane does not keep, where a
    /// fault leaves nothing out.
    fn only_warning(&mut self, check: impl FnOnce(&mut Self)) {
        let earlier = std::mem::take(&mut self.log);
        check(self);
        for finding in std::mem::replace(&mut self.log, earlier).into_vec() {
            let severity = finding.severity().min(Severity::Warning);
            self.log.push(finding.with_severity(severity));
        }
    }

    /// The table of a list of entries, which is empty if there is no list.
    fn table(&mut self, list: Option<Json<'_>>) -> PlayerTable {
        let entries = list.map(read_entries).unwrap_or_default();
        self.written.extend(entries.iter().map(|entry| entry.origin.clone()));
        self.compile(&entries)
    }

    fn compile(&mut self, entries: &[RewardSpec]) -> PlayerTable {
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

    /// The enemy or shop that a map or a biome names. Why there is none is logged.
    fn named<'r, T>(
        &mut self,
        roster: &'r Roster<T>,
        name: &str,
        at: impl Fn() -> Location,
    ) -> Option<&'r T> {
        if let Some((member, known_as)) = roster.find(name) {
            let stray_whitespace = roster.stray_whitespace(name, known_as);
            let fault = stray_whitespace.or_else(|| forge_lints::name(name, &known_as.written));
            self.log.extend(fault.map(|fault| fault.at(at())));
            return Some(member);
        }
        if roster.is_broken {
            return None;
        }
        let unknown = if self.suggestions_left > 0 {
            self.suggestions_left -= 1;
            roster.unknown_with_nearest(name)
        } else {
            roster.unknown(name)
        };
        self.log.push(unknown.at(at()));
        None
    }
}
