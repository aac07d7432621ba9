//! Entries that hold other entries: `oneOf`, `group` and `table`.

use std::sync::Arc;

use super::{Compiler, Cost, TooDeep, dead, distinct, fields};
use crate::diagnostic::{Code, Diagnostic};
use crate::resolve::entry::{Choice, Entry, Payout, Site};
use crate::rng::Weighted;
use crate::spec::RewardSpec;
use crate::text::fold;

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
        let weights: Vec<u32> = specs.iter().map(|inner| inner.weight.unwrap_or(1)).collect();
        let Some(picker) = Weighted::new(&weights) else {
            let error = Diagnostic::error(
                Code::InvalidValue,
                "a `oneOf` needs an entry with a weight above 0",
            );
            self.log.push(error.at(site.field("entries", None)));
            return Ok((Payout::Nothing, cost));
        };
        for (&weight, entry) in weights.iter().zip(&mut entries) {
            dead::check_weight(weight, entry, &mut self.log);
        }
        let unique = spec.unique;
        let has_conditions = specs.iter().any(|inner| !inner.when.is_always());
        if unique || has_conditions {
            // Such a pick may have to look at every entry.
            cost = cost.and(Cost::steps(entries.len()));
        }
        let choice = Choice { entries, weights, picker, unique, has_conditions };
        Ok((Payout::OneOf(Box::new(choice)), cost))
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
        let (entries, cost) = self.sequence(specs, site, depth)?;
        Ok((Payout::Group(entries), cost))
    }

    fn sequence(
        &mut self,
        specs: &[RewardSpec],
        site: &Site,
        depth: usize,
    ) -> Result<(Arc<[Entry]>, Cost), TooDeep> {
        let mut entries = Vec::with_capacity(specs.len());
        // Even an empty group takes a step each time that it is repeated.
        let mut cost = Cost::steps(specs.is_empty().into());
        for (position, spec) in specs.iter().enumerate() {
            let site = site.child(spec, "entries", position);
            fields::check_unweighted(spec, &site, &mut self.log);
            let (entry, its_cost) = self.entry(spec, site, depth + 1)?;
            entries.push(*entry);
            cost = cost.and(its_cost);
        }
        Ok((entries.into(), cost))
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
        let (entries, cost) = apart.sequence(specs, &site, depth)?;
        for (position, spec) in specs.iter().enumerate() {
            apart.lint_for_forge(spec, &site.child(spec, "entries", position));
        }
        Ok(SharedTable { entries, cost, findings: distinct(apart.log) })
    }

    fn unusable_table(&self, name: &str, defined_as: Option<&str>) -> Diagnostic {
        let Some(name) = defined_as else {
            let names = self.resolver.0.tables.values().map(|(name, _)| name.as_str());
            return Diagnostic::error(Code::UnknownTable, format!("no table is named `{name}`"))
                .suggest(name, names);
        };
        let cycle: Vec<&str> =
            self.open_tables.iter().copied().skip_while(|&open| open != name).collect();
        Diagnostic::error(
            Code::Cycle,
            format!("a table refers to itself: {} -> {name}", cycle.join(" -> ")),
        )
    }
}
