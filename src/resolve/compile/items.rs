//! Entries that give items: by name, or from the catalogue through a filter.

use std::slice;
use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::caches::SourceKey;
use super::{Compiler, Cost, TooDeep, duplicates};
use crate::cards::Colors;
use crate::diagnostic::{Code, Diagnostic};
use crate::filter::{Conditions, ItemIndex, Label, Union};
use crate::resolve::entry::{Payout, Site};
use crate::resolve::pool::{Layout, Picks, Pool, Prize, Rules, Slot, Source, Supply};
use crate::sort;
use crate::spec::{CardFilter, RewardSpec, Type};
use crate::text::fold;

/// The items of an entry that has no filter.
#[derive(Default)]
struct Listed {
    prizes: Vec<Prize>,
    /// What to say of a pick of each name that the catalogue lacks.
    unknown_items: FxHashMap<Label, Label>,
    /// Why there are no prizes, unless an error has said so.
    if_none: Option<&'static str>,
}

impl Compiler<'_> {
    pub(super) fn named_items(
        &mut self,
        spec: &RewardSpec,
        names: &[String],
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        duplicates::check_names(names, site, &mut self.log);
        let mut listed = Listed::default();
        for name in names.iter().filter(|name| !name.trim().is_empty()) {
            match self.resolver.item_name(name) {
                Ok(proper) => {
                    let label = self.caches.item_names.entry(fold(proper));
                    listed
                        .prizes
                        .push(Prize::Item(*label.or_insert_with(|| self.catalogue.intern(proper))));
                }
                Err(warning) => {
                    let reason = self.catalogue.intern(warning.message());
                    let in_list = site.origin.field("itemNames", Some(name));
                    self.log
                        .push(warning.at(in_list.unwrap_or_else(|| site.field("itemName", None))));
                    let name = self.catalogue.intern(name);
                    listed.prizes.push(Prize::UnknownItem { name });
                    listed.unknown_items.insert(name, reason);
                }
            }
        }
        // An entry that names nothing has an error already.
        self.listed_items(spec, listed, site, depth)
    }

    pub(super) fn sketchbooks(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let items = self.resolver.items().iter().filter(|item| !item.quest_item);
        let mut names: Vec<&str> = items.map(|item| item.name.as_str()).collect();
        names.retain(|name| fold(name).contains("landscape sketchbook"));
        sort::ascending(&mut names);
        names.dedup();
        let prizes = names.iter().map(|name| Prize::Item(self.catalogue.intern(name))).collect();
        let if_none = Some("no item has `Landscape Sketchbook` in its name");
        self.listed_items(spec, Listed { prizes, if_none, ..Listed::default() }, site, depth)
    }

    fn listed_items(
        &mut self,
        spec: &RewardSpec,
        Listed { prizes, unknown_items, if_none }: Listed,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let errors_before = self.log.error_count();
        let index = self.resolver.item_scope().map(|scope| scope.index);
        let (rules, cost) = self.rules(spec, &[], index, site, depth)?;
        let why_none = || if_none.map(str::to_owned);
        let source = self.item_source(Union::Members(Vec::new()), prizes, &rules, why_none);
        let source = Arc::new(Source { unknown_items, ..source });
        self.check_source(&source, &rules, site, errors_before);
        Ok((Payout::Picks(Picks::new(Supply::Items(source), rules)), cost))
    }

    pub(super) fn filtered_items(
        &mut self,
        spec: &RewardSpec,
        filter: &CardFilter,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let Some(scope) = self.resolver.item_scope() else {
            let message = "an entry of type `item` needs `itemName` or `itemNames`";
            let error = Diagnostic::error(Code::MissingField, message)
                .with_help("to draw items by a filter, give the resolver an item catalogue");
            self.log.push(error.at(site.location()));
            return Ok((Payout::Nothing, Cost::default()));
        };
        let errors_before = self.log.error_count();
        self.log.extend(self.resolver.0.items.as_ref().and_then(|items| items.fault.clone()));
        let query =
            self.query_in(scope, &filter.as_applied(Type::AnyItem, None), slice::from_ref(site));
        let queries = slice::from_ref(&query);
        let (rules, cost) = self.rules(spec, queries, Some(scope.index), site, depth)?;
        let key = SourceKey::new(site.kind, queries, &rules, self.catalogue);
        let source = self.caches.sources.get(&key).unwrap_or_else(|| {
            let union = Union::Lone(Arc::clone(&query));
            let found = union.pool(scope, Colors::ALL, Conditions::NONE);
            let prizes = found.into_iter().map(|it| Prize::Item(ItemIndex::label(it))).collect();
            let why_none = || Some(Union::Lone(Arc::clone(&query)).why_empty(scope, Colors::ALL));
            let source = self.item_source(union, prizes, &rules, why_none);
            self.caches.sources.insert(key, source)
        });
        self.check_source(&source, &rules, site, errors_before);
        Ok((Payout::Picks(Picks::new(Supply::Items(source), rules)), cost))
    }

    /// The one pool of `prizes`. If there are none, `why_none` is asked for the reason.
    fn item_source(
        &self,
        union: Union,
        prizes: Vec<Prize>,
        rules: &Rules,
        why_none: impl FnOnce() -> Option<String>,
    ) -> Source {
        let catalogue = self.catalogue;
        let mut slots: Vec<_> = prizes.into_iter().map(Slot::new).collect();
        let lacking_stat = self.lacking_stat(&slots, rules);
        let mut why_empty = if slots.is_empty() { why_none() } else { None };
        let had_slots = !slots.is_empty();
        let runs = Layout::new(rules, &union, catalogue).arrange(&mut slots, catalogue);
        if had_slots && slots.is_empty() {
            why_empty = Some(super::cards::why_weightless("item", rules));
        }
        let names: FxHashSet<_> = slots.iter().map(|slot| slot.prize().name(catalogue)).collect();
        let pool = Pool { has_copies: names.len() < slots.len(), slots: slots.into(), runs };
        let why_empty = why_empty.map(|why| catalogue.intern(&why));
        Source {
            union,
            pools: vec![Arc::new(pool)],
            why_empty,
            lacking_stat,
            unknown_items: FxHashMap::default(),
        }
    }
}
