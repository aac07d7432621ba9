//! From specs to entries. All that can fail or be slow happens here.

mod boosters;
mod caches;
mod cards;
mod cost;
mod dead;
mod decks;
mod duplicates;
mod facts;
mod fields;
pub(crate) mod forge_amounts;
mod formulas;
mod items;
mod makeup;
mod misleading;
mod needs_player;
mod nested;
mod rules;

pub(crate) use caches::Caches;
pub(crate) use cost::Cost;
pub(crate) use facts::{Standing, Vocabulary, names_in_catalogue, owners_read};
pub(super) use needs_player::{Claim, refuse_keys_that_need_player};
use std::cell::LazyCell;
use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::entry::{Chance, Entry, EntryId, Payout, Quantity, Site};
use super::makeup::Makeup;
use super::{Amounts, Context, Resolver, ShortfallCause};
use crate::diagnostic::{Code, Diagnostic, Log, Subcode};
use crate::filter::{Catalogue, Legality};
use crate::formula::TableBudget;
use crate::spec::{RewardKind, RewardSpec, Type};

pub(super) struct Compiler<'a> {
    resolver: &'a Resolver,
    catalogue: &'a Catalogue,
    caches: &'a mut Caches,
    log: Log,
    /// The shared tables being compiled, outermost first.
    open_tables: Vec<&'a str>,
    /// The shared tables whose findings are in `log`, by folded name.
    logged_tables: FxHashSet<String>,
    table_budget: TableBudget,
    /// The circumstances in which the cost of a roll is counted.
    richest: Context<'static>,
}

/// Nesting passed the limit, which ends the work on a whole top-level entry.
struct TooDeep;

impl<'a> Compiler<'a> {
    pub(super) fn new(resolver: &'a Resolver, caches: &'a mut Caches) -> Self {
        Self {
            resolver,
            catalogue: resolver.catalogue(),
            caches,
            log: Log::default(),
            open_tables: Vec::new(),
            logged_tables: FxHashSet::default(),
            table_budget: TableBudget::default(),
            richest: resolver.richest_context(),
        }
    }

    /// One entry for each spec, and all findings. A spec with errors becomes a barren entry.
    pub(super) fn compile(
        mut self,
        specs: &[RewardSpec],
        standing: Standing,
    ) -> (Vec<Entry>, Vec<Diagnostic>) {
        let vocabulary = LazyCell::new(|| Vocabulary::of_entries(specs));
        let mut entries = Vec::with_capacity(specs.len());
        let mut total = Cost::default();
        for (position, spec) in specs.iter().enumerate() {
            let site = Site::new(spec, format!("[{position}]"));
            let errors_before = self.log.error_count();
            let compiled = self.outermost(spec, &site, total);
            if let Ok((entry, _)) = &compiled
                && self.resolver.0.variables.has_facts()
            {
                facts::check(entry, standing, &vocabulary, self.resolver, &mut self.log);
            }
            match self.log.keep(compiled.map_err(|fault| fault.at(site.location()))) {
                Some((entry, new_total)) if self.log.error_count() == errors_before => {
                    total = new_total;
                    entries.push(*entry);
                }
                _ => entries.push(self.broken(site)),
            }
        }
        duplicates::check_sequence(specs, &entries, &mut self.log);
        (entries, self.log.distinct())
    }

    /// An entry that is within no other, and the cost of a roll that spent `so_far` before it.
    fn outermost(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        so_far: Cost,
    ) -> Result<(Box<Entry>, Cost), Diagnostic> {
        fields::check_unweighted(spec, site, &mut self.log);
        if let Some(remains) = spec.origin.remains() {
            self.check_remains(remains);
        }
        let (entry, cost) =
            self.entry(spec, site.clone(), 1).map_err(|TooDeep| Cost::too_deep())?;
        Ok((entry, so_far.and(cost).within_limits()?))
    }

    /// Reports the names and patterns that are wrong in what remains of an entry with errors. Other
    /// findings, such as an empty pool, may only follow from what could not be read.
    fn check_remains(&mut self, remains: &RewardSpec) {
        const ABOUT_NAMES: [Code; 10] = [
            Code::NotInSet,
            Code::Pattern,
            Code::UnknownCard,
            Code::UnknownCustom,
            Code::UnknownFlag,
            Code::UnknownItem,
            Code::UnknownSet,
            Code::UnknownTable,
            Code::UnknownVariable,
            Code::UnknownWord,
        ];
        let mut apart = Compiler::new(self.resolver, self.caches);
        // Nesting that is too deep ends the search, and the entry has an error already.
        let _ = apart.entry(remains, Site::new(remains, String::new()), 1);
        let findings = apart.log.into_vec().into_iter();
        let is_about_name = |finding: &Diagnostic| {
            ABOUT_NAMES.contains(&finding.code()) || finding.is(Subcode::UnknownRarity)
        };
        self.log.extend(findings.filter(is_about_name));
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
            RewardKind::FirstOf(entries) => self.first_of(entries, &site, depth)?,
            RewardKind::Group(entries) => self.group(entries, &site, depth)?,
            RewardKind::Table(name) => self.table(name, &site, depth)?,
            _ => self.leaf(spec, &site, depth)?,
        };
        self.log.extend(spec.missing_key().map(|fault| fault.at(site.location())));
        let mut makeup = None;
        if site.kind.holds_entries() {
            makeup = self.makeup(spec, &site, depth)?;
        }
        let cost = makeup.as_ref().map_or(cost, |makeup| cost.made_up(makeup.cost));
        Cost::check_depth(depth + cost.depth)?;
        Ok(self.assemble(spec, site, payout, makeup, cost))
    }

    /// The payout of an entry that is not made of others, and the cost of one unit of its amount.
    fn leaf(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        Ok(match &spec.kind {
            RewardKind::Gold => (Payout::Gold, Cost::default()),
            RewardKind::Life => (Payout::Life, Cost::default()),
            RewardKind::Shards => (Payout::Shards, Cost::default()),
            RewardKind::Custom(name) => (self.custom(name, site), Cost::default()),
            RewardKind::Item(names) => self.named_items(spec, names, site, depth)?,
            RewardKind::AnyItem(filter) => self.filtered_items(spec, filter, site, depth)?,
            RewardKind::LandSketchbookShop => self.sketchbooks(spec, site, depth)?,
            RewardKind::Card(_) | RewardKind::Union(..) => self.cards(spec, site, depth)?,
            RewardKind::DeckCard(filter) => self.deck_cards(spec, filter, site, depth)?,
            RewardKind::CardPack(deck) => self.card_pack(deck, site),
            RewardKind::Deck(name, price) => self.whole_deck(name, *price, site),
            RewardKind::CardPackShop(filter) => self.boosters(filter, site),
            RewardKind::Nothing
            | RewardKind::OneOf(_)
            | RewardKind::FirstOf(_)
            | RewardKind::Group(_)
            | RewardKind::Table(_) => (Payout::Nothing, Cost::default()),
        })
    }

    fn assemble(
        &mut self,
        spec: &RewardSpec,
        site: Site,
        payout: Payout,
        makeup: Option<Arc<Makeup>>,
        unit: Cost,
    ) -> (Box<Entry>, Cost) {
        let amounts = self.resolver.0.amounts;
        let (per_paying, per_pick) = Cost::refusals(&payout);
        let unit = unit.and(per_pick);
        let unit_cost = if spec.distinct { unit.made_distinct() } else { unit };
        let mut entry = Entry {
            chance: Chance::new(spec.plain_probability(), amounts),
            quantity: Quantity::new(spec, amounts),
            counted_amount: 1,
            extras: None,
            payout,
            site: Box::new(Site { id: self.caches.next_entry_id.take_next(), unit_cost, ..site }),
        };
        self.add_extras(spec, makeup, &mut entry);
        if entry.amount_formulas().is_none() {
            let most = entry.plain_terms(&self.richest).amount.most;
            entry.counted_amount = most.try_into().unwrap_or(u32::MAX);
        }
        let mut cost = unit
            .of_entry(entry.counted_amount.into())
            .and(per_paying)
            .and(formulas::cost_of_draws(&entry));
        if entry.is_distinct() {
            cost = cost.made_distinct();
        }
        entry.site.cost = cost;
        dead::check(spec, &mut entry, amounts, &mut self.log);
        misleading::check(spec, &entry, self.catalogue, &mut self.log);
        if amounts == Amounts::Forge {
            self.log.extend(forge_amounts::faults(spec, &entry.site));
        }
        (Box::new(entry), cost)
    }

    fn broken(&mut self, site: Site) -> Entry {
        let reason = self.catalogue.intern("the entry has errors");
        let payout = Payout::Barren(ShortfallCause::BrokenEntry, reason);
        Entry {
            chance: Chance::ALWAYS,
            quantity: Quantity::ONE,
            counted_amount: 1,
            extras: None,
            payout,
            site: Box::new(Site { id: self.caches.next_entry_id.take_next(), ..site }),
        }
    }

    /// Warns that the entry has nothing to draw from.
    fn warn_empty(&mut self, why: &str, site: &Site) {
        let mut warning =
            Diagnostic::warning(Code::EmptyPool, format!("this entry can never pay: {why}"));
        let has_only_items =
            self.resolver.cards().next().is_none() && !self.resolver.items().is_empty();
        if site.kind == Type::Card && has_only_items {
            warning = warning.with_help("to draw items, write `\"type\": \"item\"`");
        }
        self.log.push(warning.at(site.location()));
    }

    fn barren(&mut self, why: &str, site: &Site) -> Payout {
        self.warn_empty(why, site);
        Payout::Barren(ShortfallCause::EmptyPool, self.catalogue.intern(why))
    }

    fn custom(&mut self, name: &str, site: &Site) -> Payout {
        let registered = &self.resolver.0.customs;
        let known = self.resolver.custom(name);
        if known.is_none() {
            let error = Diagnostic::error(
                Code::UnknownCustom,
                format!("no custom reward is named `{name}`"),
            )
            .with_help("the game registers these, or a config lists them in `customRewards`")
            .suggest(name, registered.iter().map(String::as_str));
            self.log.push(error.at(site.field("name", None)));
        }
        Payout::Custom(self.catalogue.intern(known.unwrap_or(name)))
    }
}

impl Site {
    pub(crate) fn new(spec: &RewardSpec, path: String) -> Self {
        Self {
            id: EntryId::default(),
            kind: Type::of(&spec.kind),
            origin: spec.origin.clone(),
            path,
            is_dead: false,
            unit_cost: Cost::default(),
            cost: Cost::default(),
        }
    }

    pub(crate) fn of_legal_cards(legality: &Legality) -> Self {
        const KEY: &str = "legalCards";
        Self {
            id: EntryId::default(),
            kind: Type::Card,
            origin: legality.origin.within(KEY),
            path: KEY.to_owned(),
            is_dead: false,
            unit_cost: Cost::default(),
            cost: Cost::default(),
        }
    }

    pub(crate) fn child(&self, spec: &RewardSpec, key: &str, position: usize) -> Self {
        // Long paths are of use only where there is no file to point into.
        if spec.origin.is_known() {
            return Self::new(spec, String::new());
        }
        Self::new(spec, format!("{}.{key}[{position}]", self.path))
    }
}
