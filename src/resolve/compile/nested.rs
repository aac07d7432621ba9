//! Entries that hold other entries: `oneOf`, `firstOf`, `group` and `table`.

use std::sync::Arc;

use super::{Compiler, Cost, TooDeep, dead, duplicates, fields};
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::entry::{Choice, Entry, Payout, Site};
use crate::resolve::weights::{Weight, Weights};
use crate::spec::RewardSpec;
use crate::text::{fold, nearest, same_name};

/// A named table, compiled once however many entries use it.
pub(super) struct SharedTable {
    entries: Arc<[Entry]>,
    cost: Cost,
    findings: Vec<Diagnostic>,
}

impl<'a> Compiler<'a> {
    pub(super) fn one_of(
        &mut self,
        spec: &RewardSpec,
        specs: &[RewardSpec],
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let mut entries = Vec::with_capacity(specs.len());
        let mut cost = Cost::default();
        for (position, inner) in specs.iter().enumerate() {
            let (entry, its_cost) =
                self.entry(inner, site.child(inner, "entries", position), depth + 1)?;
            entries.push(*entry);
            cost = cost.or(its_cost);
        }
        let mut weights = Vec::with_capacity(specs.len());
        for (inner, entry) in specs.iter().zip(&entries) {
            weights.push(match &inner.weight {
                Some(formula) => self.weight(formula, "weight", &entry.site),
                None => Weight::fixed(1.0),
            });
        }
        if specs
            .iter()
            .all(|inner| inner.weight.as_ref().is_some_and(|it| it.as_whole() == Some(0)))
        {
            let message = "a `oneOf` needs an entry with a weight above 0";
            let error = Diagnostic::error(Code::InvalidValue, message);
            self.log.push(error.at(site.field("entries", None)));
            return Ok((Payout::Nothing, cost));
        }
        for (weight, entry) in weights.iter().zip(&mut entries) {
            dead::check_weight(weight, entry, &mut self.log);
        }

        duplicates::check_choice(specs, &entries, &weights, &mut self.log);
        let conditions =
            entries.iter().filter_map(|entry| entry.extras.as_ref()?.condition.as_ref());
        let mut formulas: Vec<_> = conditions.map(|condition| &condition.expression).collect();
        formulas.extend(weights.iter().filter_map(|weight| Some(&weight.formula()?.expression)));
        let choice = Choice {
            may_divide_by_zero: formulas.iter().any(|formula| formula.may_divide_by_zero()),

            entries,
            weights: Weights::new(weights),
            unique: spec.unique,
            has_conditions: specs.iter().any(|inner| !inner.when.is_always()),
        };
        if choice.unique || choice.has_conditions || choice.weights.picker.is_none() {
            // Such a pick may have to look at every entry.
            cost = cost.and(Cost::steps(specs.len()));
        }
        Ok((Payout::OneOf(Box::new(choice)), cost))
    }

    pub(super) fn first_of(
        &mut self,
        specs: &[RewardSpec],
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let (mut entries, costs) = self.unweighted(specs, "entries", site, depth)?;
        dead::check_unreached(&mut entries, &mut self.log);
        duplicates::check_sequence(specs, &entries, &mut self.log);
        // Each entry may be tried, and one pays.
        let cost =
            costs.into_iter().fold(Cost::default(), Cost::or).and(Cost::steps(specs.len().max(1)));
        Ok((Payout::FirstOf(entries.into()), cost))
    }

    pub(super) fn group(
        &mut self,
        specs: &[RewardSpec],
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        if specs.is_empty() {
            self.warn_empty("it has no `entries`", site);
        }
        let (entries, cost) = self.repeated_sequence(specs, site, depth)?;
        Ok((Payout::Group(entries), cost))
    }

    fn repeated_sequence(
        &mut self,
        specs: &[RewardSpec],
        site: &Site,
        depth: usize,
    ) -> Result<(Arc<[Entry]>, Cost), TooDeep> {
        let (entries, cost) = self.sequence(specs, "entries", site, depth)?;
        // Even an empty group takes a step each time that it is repeated.
        Ok((entries.into(), cost.and(Cost::steps(specs.is_empty().into()))))
    }

    /// The entries under `key`, and the cost of rolling them all.
    pub(super) fn sequence(
        &mut self,
        specs: &[RewardSpec],
        key: &str,
        site: &Site,
        depth: usize,
    ) -> Result<(Vec<Entry>, Cost), TooDeep> {
        let (entries, costs) = self.unweighted(specs, key, site, depth)?;
        duplicates::check_sequence(specs, &entries, &mut self.log);
        Ok((entries, costs.into_iter().fold(Cost::default(), Cost::and)))
    }

    /// The entries under `key`, and the cost of each.
    fn unweighted(
        &mut self,
        specs: &[RewardSpec],
        key: &str,
        site: &Site,
        depth: usize,
    ) -> Result<(Vec<Entry>, Vec<Cost>), TooDeep> {
        let mut entries = Vec::with_capacity(specs.len());
        let mut costs = Vec::with_capacity(specs.len());
        for (position, spec) in specs.iter().enumerate() {
            let site = site.child(spec, key, position);
            fields::check_unweighted(spec, &site, &mut self.log);
            let (entry, cost) = self.entry(spec, site, depth + 1)?;
            entries.push(*entry);
            costs.push(cost);
        }
        Ok((entries, costs))
    }

    pub(super) fn table(
        &mut self,
        name: &str,
        site: &Site,
        depth: usize,
    ) -> Result<(Payout, Cost), TooDeep> {
        let key = fold(name);
        let table = match (self.caches.tables.get(&key), self.resolver.0.tables.get(&key)) {
            (Some(table), _) => Arc::clone(table),
            (None, Some((name, specs))) if !self.open_tables.contains(&name.as_str()) => {
                let table = Arc::new(self.shared_table(name, specs, site, depth)?);
                self.caches.tables.insert(key.clone(), Arc::clone(&table));
                table
            }
            (None, defined) => {
                let fault = self.unusable_table(name, defined.map(|(name, _)| name.as_str()));
                self.log.push(fault.at(site.field("table", None)));
                return Ok((Payout::Nothing, Cost::default()));
            }
        };
        Cost::check_depth(depth + table.cost.depth)?;
        if self.logged_tables.insert(key) {
            self.log.extend(table.findings.iter().cloned());
        } else {
            // One error is enough to mark this use as broken too.
            self.log.extend(table.findings.iter().find(|finding| finding.is_error()).cloned());
        }
        Ok((Payout::Group(Arc::clone(&table.entries)), table.cost))
    }

    /// Compiles a table apart from the entry that first asks for it, so that it has findings of its own.
    fn shared_table(
        &mut self,
        name: &'a str,
        specs: &[RewardSpec],
        asked_at: &Site,
        depth: usize,
    ) -> Result<SharedTable, TooDeep> {
        let mut apart = Compiler::new(self.resolver, self.caches);
        apart.open_tables = [&self.open_tables[..], &[name]].concat();
        let site = Site { path: name.to_owned(), ..asked_at.clone() };
        let (entries, cost) = apart.repeated_sequence(specs, &site, depth)?;
        Ok(SharedTable { entries, cost, findings: apart.log.distinct() })
    }

    fn unusable_table(&self, name: &str, defined_as: Option<&str>) -> Diagnostic {
        let Some(name) = defined_as else {
            let names = self.resolver.0.tables.values().map(|(name, _)| name.as_str());
            return Diagnostic::error(Code::UnknownTable, format!("no table is named `{name}`"))
                .suggest(name, names);
        };
        let cycle: Vec<&str> =
            self.open_tables.iter().copied().skip_while(|&open| open != name).collect();
        let message = format!("a table refers to itself: {} -> {name}", cycle.join(" -> "));
        let fault = Diagnostic::error(Code::Cycle, message);
        if cycle.len() > 1 {
            return fault;
        }
        let others =
            self.resolver.0.tables.values().map(|(it, _)| it.as_str()).filter(|&it| it != name);
        let in_a_folder =
            others.clone().find(|it| it.rsplit('/').next().is_some_and(|it| same_name(it, name)));
        fault.with_help(match in_a_folder.or_else(|| nearest(name, others)) {
            Some(meant) => {
                format!("it replaces no earlier table; did you mean to name it `{meant}`?")
            }
            None => "only a mod's table may name itself, which means the table that it replaces"
                .to_owned(),
        })
    }
}
