//! From specs to entries. All that can fail or be slow happens here.

mod boosters;
mod cards;
mod cost;
mod decks;
mod fields;
mod nested;

use std::sync::Arc;

use cost::Cost;
use rustc_hash::{FxHashMap, FxHashSet};

use super::entry::{Chance, Entry, Gate, ItemSlot, Limits, Payout, Quantity, Site};
use super::{Resolver, ShortfallCause};
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::filter::{Catalogue, PatternCache};
use crate::spec::keys::Type;
use crate::spec::{RewardKind, RewardSpec};
use crate::text::fold;

/// What a resolver has worked out so far, for all its tables to share.
#[derive(Default)]
pub(crate) struct Caches {
    pub(super) patterns: PatternCache,
    cards: cards::Cache,
    decks: decks::Cache,
    boosters: boosters::Cache,
    tables: FxHashMap<String, Arc<nested::SharedTable>>,
}

pub(super) struct Compiler<'a> {
    resolver: &'a Resolver,
    catalogue: &'a Catalogue,
    caches: &'a mut Caches,
    log: Log,
    /// The shared tables being compiled, outermost first.
    open_tables: Vec<&'a str>,
    /// The shared tables whose findings are in `log`, by folded name.
    logged_tables: FxHashSet<String>,
}

/// Nesting passed the limit, which ends the work on a whole top-level entry.
struct TooDeep;

impl<'a> Compiler<'a> {
    pub(super) fn new(resolver: &'a Resolver, caches: &'a mut Caches) -> Self {
        let catalogue = resolver.catalogue();
        let (log, open_tables, logged_tables) = Default::default();
        Self { resolver, catalogue, caches, log, open_tables, logged_tables }
    }

    /// One entry for each spec, and all findings. A spec with errors becomes a barren entry.
    pub(super) fn compile(mut self, specs: &[RewardSpec]) -> (Vec<Entry>, Vec<Diagnostic>) {
        let (mut entries, mut total) = (Vec::with_capacity(specs.len()), Cost::default());
        for (position, spec) in specs.iter().enumerate() {
            let site = Site::new(spec, format!("[{position}]"));
            let errors = self.log.error_count();
            fields::check_unweighted(spec, &site, &mut self.log);
            spec.origin.remains().into_iter().for_each(|remains| self.check_names(remains));
            let compiled = match self.entry(spec, site.clone(), 1) {
                Ok((entry, cost)) => total.and(cost).within_limits().map(|total| (entry, total)),
                Err(TooDeep) => Err(Cost::too_deep()),
            };
            let compiled = self.log.keep(compiled.map_err(|fault| fault.at(site.location())));
            entries.push(match compiled.filter(|_| self.log.error_count() == errors) {
                Some((entry, new_total)) => {
                    total = new_total;
                    *entry
                }
                None => self.broken(site),
            });
        }
        (entries, distinct(self.log))
    }

    /// Reports the names and patterns that are wrong in what remains of an entry with errors. Other
    /// findings, such as an empty pool, may only follow from what could not be read.
    fn check_names(&mut self, remains: &RewardSpec) {
        use Code::{
            NotInSet, Pattern, UnknownCard, UnknownCustom, UnknownItem, UnknownSet, UnknownTable,
            UnknownWord,
        };
        let mut apart = Compiler::new(self.resolver, self.caches);
        let _ = apart.entry(remains, Site::new(remains, String::new()), 1);
        self.log.extend(apart.log.into_vec().into_iter().filter(|finding| {
            matches!(
                finding.code(),
                NotInSet
                    | Pattern
                    | UnknownCard
                    | UnknownCustom
                    | UnknownItem
                    | UnknownSet
                    | UnknownTable
                    | UnknownWord
            )
        }));
    }

    // Only nested entries are compiled within this frame, which keeps the recursion's stack small.
    fn entry(
        &mut self,
        spec: &RewardSpec,
        site: Site,
        depth: usize,
    ) -> Result<(Box<Entry>, Cost), TooDeep> {
        Cost::check_depth(depth)?;
        self.log.extend(spec.origin.findings().iter().cloned());
        fields::check(spec, &site, self.resolver, &mut self.log);
        let (payout, cost) = match &spec.kind {
            RewardKind::OneOf(entries) => self.one_of(spec, entries, &site, depth)?,
            RewardKind::Group(entries) => self.group(entries, &site, depth)?,
            RewardKind::Table(name) => self.table(name, &site, depth)?,
            _ => self.leaf(spec, &site, depth)?,
        };
        Ok(self.assemble(spec, site, payout, cost))
    }

    /// The payout of an entry with no entries within it, and the cost of one unit of its amount.
    fn leaf(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let limits = Limits { unique: spec.unique, max_owned: spec.max_owned };
        let one = Cost::grants(1);
        Ok(match &spec.kind {
            RewardKind::Gold => (Payout::Gold, Cost::default()),
            RewardKind::Life => (Payout::Life, Cost::default()),
            RewardKind::Shards => (Payout::Shards, Cost::default()),
            RewardKind::Custom(name) => (self.custom(name, site), Cost::default()),
            RewardKind::Item(names) => (self.items(names, limits, site), one),
            RewardKind::LandSketchbookShop => (self.sketchbooks(limits, site), one),
            RewardKind::Card(_) | RewardKind::Union(..) => {
                (self.cards(spec, limits, site, depth)?, one)
            }
            RewardKind::DeckCard(filter) => (self.deck_cards(spec, filter, limits, site), one),
            RewardKind::CardPack(deck) => self.card_pack(deck, site),
            RewardKind::Deck(name, price) => self.whole_deck(name, *price, site),
            RewardKind::CardPackShop(filter) => self.boosters(filter, site),
            RewardKind::Nothing
            | RewardKind::OneOf(_)
            | RewardKind::Group(_)
            | RewardKind::Table(_) => (Payout::Nothing, Cost::default()),
        })
    }

    fn assemble(
        &self,
        spec: &RewardSpec,
        site: Site,
        payout: Payout,
        unit: Cost,
    ) -> (Box<Entry>, Cost) {
        let amounts = self.resolver.0.amounts;
        let has_gate = spec.pity.is_some() || !spec.when.is_always();
        let entry = Entry {
            chance: Chance::new(spec.probability, amounts),
            quantity: Quantity::new(spec, amounts),
            gate: has_gate
                .then(|| Box::new(Gate { when: spec.when.clone(), pity: spec.pity.clone() })),
            payout,
            site: Box::new(site),
        };
        let cost =
            unit.of_entry(entry.widest_terms().amount.most).and(Cost::refusals(&entry.payout));
        (Box::new(entry), cost)
    }

    fn broken(&self, site: Site) -> Entry {
        let reason = self.catalogue.intern("the entry has errors");
        let payout = Payout::Barren(ShortfallCause::BrokenEntry, reason);
        Entry {
            chance: Chance::ALWAYS,
            quantity: Quantity::ONE,
            gate: None,
            payout,
            site: Box::new(site),
        }
    }

    /// Warns that the entry has nothing to draw from.
    fn warn_empty(&mut self, why: &str, site: &Site) {
        let warning =
            Diagnostic::warning(Code::EmptyPool, format!("this entry can never pay: {why}"));
        self.log.push(warning.at(site.location()));
    }

    fn barren(&mut self, why: &str, site: &Site) -> Payout {
        self.warn_empty(why, site);
        Payout::Barren(ShortfallCause::EmptyPool, self.catalogue.intern(why))
    }

    fn custom(&mut self, name: &str, site: &Site) -> Payout {
        let registered = &self.resolver.0.customs;
        let known = registered.iter().find(|known| fold(known) == fold(name));
        if known.is_none() {
            let error = Diagnostic::error(
                Code::UnknownCustom,
                format!("no custom reward is named `{name}`"),
            )
            .with_help("the game registers these, or a config lists them in `customRewards`")
            .suggest(name, registered.iter().map(String::as_str));
            self.log.push(error.at(site.field("name", None)));
        }
        Payout::Custom(self.catalogue.intern(known.map_or(name, String::as_str)))
    }

    fn items(&mut self, names: &[String], limits: Limits, site: &Site) -> Payout {
        let names = || names.iter().filter(|name| !name.trim().is_empty());
        if names().next().is_none() {
            self.log.push(RewardSpec::missing("itemName", Type::Item).at(site.location()));
        }
        // With no catalogue to give an item's proper name, its first spelling here stands for it.
        let mut labels = FxHashMap::default();
        let slot = |name: &String| match self.resolver.item_name(name) {
            Ok(proper) => {
                let label = labels.entry(fold(proper));
                let name = *label.or_insert_with(|| self.catalogue.intern(proper));
                ItemSlot { name, fault: None }
            }
            Err(warning) => {
                let fault = Some(self.catalogue.intern(warning.message()));
                let listed = site.origin.field("itemNames", Some(name));
                self.log.push(warning.at(listed.unwrap_or_else(|| site.field("itemName", None))));
                ItemSlot { name: self.catalogue.intern(name), fault }
            }
        };
        Payout::Items(names().map(slot).collect(), limits)
    }

    fn sketchbooks(&mut self, limits: Limits, site: &Site) -> Payout {
        let items = self.resolver.items().iter().filter(|item| !item.quest_item);
        let mut names: Vec<&str> = items.map(|item| item.name.as_str()).collect();
        names.retain(|name| fold(name).contains("landscape sketchbook"));
        names.sort_unstable();
        names.dedup();
        let slot = |name: &&str| ItemSlot { name: self.catalogue.intern(name), fault: None };
        match names.as_slice() {
            [] => self.barren("no item has `Landscape Sketchbook` in its name", site),
            names => Payout::Items(names.iter().map(slot).collect(), limits),
        }
    }
}

impl Site {
    fn new(spec: &RewardSpec, path: String) -> Self {
        Self { kind: Type::of(&spec.kind), origin: spec.origin.clone(), path }
    }

    fn child(&self, spec: &RewardSpec, key: &str, position: usize) -> Self {
        // Long paths are of use only where there is no file to point into.
        let is_located = spec.origin.is_known();
        Self::new(
            spec,
            if is_located { String::new() } else { format!("{}.{key}[{position}]", self.path) },
        )
    }
}

/// The findings without repeats, which come from tables and decks that are used more than once.
fn distinct(log: Log) -> Vec<Diagnostic> {
    let (mut findings, mut seen) = (log.into_vec(), FxHashSet::default());
    findings.retain(|finding| seen.insert(finding.clone()));
    findings
}
