//! Judging where `item.NAME` and `owner.NAME` stand, and whether the game has such a name.
//!
//! A shared table may read a number that only its user rolls, so the names are judged for each
//! outermost entry, and not once for the table.

use std::collections::BTreeMap;
use std::slice;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::diagnostic::{Code, Diagnostic, Log};
use crate::filter::Facet;
use crate::formula::{FactUse, Whose};
use crate::resolve::Resolver;
use crate::resolve::entry::{Entry, visit_all, visit_loose};
use crate::resolve::extras::FormulaUse;
use crate::resolve::makeup::Fact;
use crate::spec::{RewardKind, RewardSpec};
use crate::text::fold;

/// Where the entries that are compiled will be rolled.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Standing {
    Outermost,
    /// They are a shared table that may be rolled within `parts`.
    PerhapsParts,
}

/// The names that some entries bring into a game, each by its folded form.
#[derive(Default)]
pub(crate) struct Vocabulary {
    pub(crate) numbers: FxHashMap<String, String>,
    pub(crate) variants: FxHashMap<String, String>,
    /// The shared tables that some `parts` roll.
    tables_of_parts: FxHashSet<String>,
}

impl Vocabulary {
    pub(super) fn of_entries<'a>(entries: impl IntoIterator<Item = &'a RewardSpec>) -> Self {
        let mut all = Self::default();
        for spec in entries.into_iter().flat_map(RewardSpec::with_descendants) {
            all.numbers.extend(spec.numbers.keys().map(|name| (fold(name), name.clone())));
            all.variants.extend(spec.variants.keys().map(|name| (fold(name), name.clone())));
            all.tables_of_parts.extend(tables_named(&spec.parts));
        }
        all
    }

    pub(crate) fn of_tables(tables: &BTreeMap<String, (String, Vec<RewardSpec>)>) -> Self {
        let mut all = Self::of_entries(tables.values().flat_map(|(_, entries)| entries));
        let mut pending = Vec::from_iter(all.tables_of_parts.iter().cloned());
        while let Some(name) = pending.pop() {
            let inner = tables.get(&name).into_iter().flat_map(|(_, it)| tables_named(it));
            pending.extend(inner.filter(|name| all.tables_of_parts.insert(name.clone())));
        }
        all
    }

    pub(crate) fn standing_of(&self, table: &str) -> Standing {
        match self.tables_of_parts.contains(&fold(table)) {
            true => Standing::PerhapsParts,
            false => Standing::Outermost,
        }
    }
}

/// Returns the folded names of the shared tables that `entries`, or any within them, name.
fn tables_named(entries: &[RewardSpec]) -> impl Iterator<Item = String> {
    entries.iter().flat_map(RewardSpec::with_descendants).filter_map(|spec| match &spec.kind {
        RewardKind::Table(name) => Some(fold(name)),
        _ => None,
    })
}

/// Returns each `owner.NAME` that `entries` read of the item whose parts they are.
pub(crate) fn owners_read(entries: &[Entry]) -> Vec<(FormulaUse<'_>, &FactUse)> {
    let mut all = Vec::new();
    visit_loose(entries, |entry| {
        for formula in entry.formulas() {
            let facts = formula.expression.facts().filter(|fact| fact.whose == Whose::Owner);
            all.extend(facts.map(|fact| (formula, fact)));
        }
    });
    all
}

/// Reports the faults of the facts within an outermost entry. `own` has the names of its file.
pub(super) fn check(
    outermost: &Entry,
    standing: Standing,
    own: &Vocabulary,
    resolver: &Resolver,
    log: &mut Log,
) {
    let judge = Judge { vocabularies: [own, &resolver.0.vocabulary], resolver };
    let mut report = |formula: FormulaUse<'_>, fact: &FactUse, fault: Diagnostic| {
        let place = formula.site.formula(formula.key, formula.text.as_str(), fact.span.clone());
        log.push(fault.at(place));
    };
    let outermost = slice::from_ref(outermost);
    if standing == Standing::Outermost {
        for (formula, fact) in owners_read(outermost) {
            let message = format!("`owner.{}` has no owner outside `parts`", fact.name);
            let help = format!(
                "in `variants`, `with` and `stack`, `item.{}` reads the picked item",
                fact.name
            );
            report(formula, fact, Diagnostic::error(Code::Formula, message).with_help(help));
        }
    }
    visit_all(outermost, |entry| {
        for formula in entry.formulas() {
            for fact in formula.expression.facts() {
                let fault = match fact.whose {
                    Whose::Item => judge.fault_of_item(fact, formula.key, entry),
                    Whose::Owner if standing == Standing::Outermost => judge.unknown(fact),
                    Whose::Owner => None,
                };
                fault.into_iter().for_each(|fault| report(formula, fact, fault));
            }
        }
    });
}

struct Judge<'a> {
    vocabularies: [&'a Vocabulary; 2],
    resolver: &'a Resolver,
}

impl Judge<'_> {
    fn fault_of_item(&self, fact: &FactUse, key: &str, entry: &Entry) -> Option<Diagnostic> {
        let name = &*fact.name;
        let error = |message: String| Some(Diagnostic::error(Code::Formula, message));
        match key {
            "variants" | "with" | "stack" if entry.makeup().is_some() => {}
            _ => {
                let only = "only the `variants`, `with` and `stack` of cards and items can read";
                let fault = error(format!("no item is picked here: {only} `item.{name}`"))?;
                return Some(fault.with_help(format!(
                    "within `parts`, `owner.{name}` reads the item that they belong to"
                )));
            }
        }
        if key == "stack" || self.is_in_catalogue(name) {
            return self.unknown(fact);
        }
        match (key, self.is_variant(name), self.is_number(name)) {
            ("with", true, _) => None,
            ("with", _, true) => {
                error(format!("the numbers of `with` cannot read each other, and `{name}` is one"))
            }
            (_, true, _) | (_, _, true) => {
                error(format!("`{name}` is not yet drawn when the `variants` are weighed"))
            }
            _ => self.unknown(fact),
        }
    }

    fn unknown(&self, fact: &FactUse) -> Option<Diagnostic> {
        let name = &*fact.name;
        if self.is_in_catalogue(name) || self.is_variant(name) || self.is_number(name) {
            return None;
        }
        let message =
            format!("nothing has a number, a stat, a tag, a rarity or a variant `{name}`");
        let rolled =
            self.vocabularies.iter().flat_map(|it| it.numbers.values().chain(it.variants.values()));
        let mut known = names_in_catalogue(self.resolver);
        known.extend(rolled.map(String::as_str));
        crate::sort::ascending(&mut known);
        Some(Diagnostic::error(Code::UnknownVariable, message).suggest(name, known))
    }

    fn is_in_catalogue(&self, name: &str) -> bool {
        let fact = Fact::new(name, self.resolver);
        fact.is_stat() || fact.is_tag() || fact.is_rarity()
    }

    fn is_variant(&self, name: &str) -> bool {
        self.vocabularies.iter().any(|it| it.variants.contains_key(&fold(name)))
    }

    fn is_number(&self, name: &str) -> bool {
        self.vocabularies.iter().any(|it| it.numbers.contains_key(&fold(name)))
    }
}

/// Returns the stats, tags and rarities of the resolver's cards and items.
pub(crate) fn names_in_catalogue(resolver: &Resolver) -> Vec<&str> {
    let indexes = resolver.item_scope().into_iter().chain([resolver.scope()]).map(|it| it.index);
    let names = indexes.flat_map(|index| index.stat_names().chain(index.spellings(Facet::Tag)));
    names.chain(resolver.rarities()).collect()
}
