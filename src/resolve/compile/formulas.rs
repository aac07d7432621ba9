//! An entry's formulas, its conditions, its `let` and its `set`.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::{Compiler, Cost, misleading};
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::{Compiled, Expression, Fault, Formula, FromNumber};
use crate::limits;
use crate::resolve::Resolver;
use crate::resolve::entry::{Entry, Site, visit_all};
use crate::resolve::extras::{AmountFormulas, Assignment, Extras};
use crate::resolve::makeup::{Fact, Makeup};
use crate::resolve::weights::Weight;
use crate::spec::{RewardSpec, Type, keys};

impl Compiler<'_> {
    /// Gives `entry` its extras, if it has any.
    pub(super) fn add_extras(
        &mut self,
        spec: &RewardSpec,
        makeup: Option<Arc<Makeup>>,
        entry: &mut Entry,
    ) {
        let when = &spec.when;
        let names_any = !(when.difficulties.is_empty()
            && when.flags.is_empty()
            && when.without_flags.is_empty());
        let mut extras = Extras {
            when: names_any.then(|| when.clone()),
            condition: when.formula.as_ref().and_then(|it| self.formula(it, "when", &entry.site)),
            pity: spec.pity.clone(),
            set: self.assignments(&spec.set, "set", &entry.site),
            makeup,
            ..Extras::default()
        };
        if let Some(formula) = &spec.probability
            && spec.plain_probability().is_none()
        {
            extras.chance = self.formula(formula, "probability", &entry.site);
        }
        if let Some(chance) = extras.chance.as_ref().and_then(Compiled::constant) {
            entry.chance = chance;
            extras.chance = None;
        }
        if keys::applies("count", entry.site.kind) {
            extras.amount = self.amount_formulas(spec, entry);
            extras.bindings = self.assignments(&spec.bindings, "let", &entry.site);
        }
        extras.has_late_amount = !extras.bindings.is_empty()
            || extras.amount.as_ref().is_some_and(|amount| {
                amount.stack.is_some()
                    || amount.iter().any(|it| it.expression.chance_term().is_some())
            });
        if spec.distinct && keys::applies("distinct", entry.site.kind) {
            let why = "nothing is left that `distinct`, `unique` and `maxOwned` allow";
            extras.distinct = Some(self.catalogue.intern(why));
        }

        extras.divisions = divisions(entry, &extras);
        entry.extras = (!extras.is_empty()).then(|| Box::new(extras));
    }

    /// Compiles the formulas of the amount. One that reads no variable is worked out into the entry's own quantity.
    fn amount_formulas(&mut self, spec: &RewardSpec, entry: &mut Entry) -> Option<AmountFormulas> {
        let site = &*entry.site;
        let count = spec.count.as_ref().filter(|it| it.as_whole().is_none());
        let count = count.and_then(|it| self.drawn_formula(it, "count", site));
        let added = spec.add_max_count.as_ref().filter(|it| it.as_whole().is_none());
        let added = added.filter(|_| !self.ignores_extra(site.kind));
        let added = added.and_then(|it| self.formula(it, "addMaxCount", site));
        let stack = spec.stack.as_ref().filter(|_| site.kind.pays_points());
        let stack = stack.and_then(|it| self.drawn_formula(it, "stack", site));
        self.check_stack(stack.as_ref(), site);
        if stack.is_some() || count.iter().chain(&added).any(|formula| formula.constant().is_none())
        {
            let most = site.unit_cost.most_units_after(Cost::default());
            return Some(AmountFormulas { count, add_max_count: added, stack, most });
        }
        let mut amount = |key: &str, formula: Option<Compiled<i64>>| {
            let formula = formula?;
            let whole = formula.constant()?;
            // A `count` of 0 with nothing added makes a dead entry, which has its own finding.
            let is_news = spec.add_max_count.is_some()
                && misleading::false_range(&formula.text, key, site).is_none();
            if whole < 0 && is_news {
                let message = format!("this comes to {whole}, and so counts as 0");
                self.log
                    .push(Diagnostic::warning(Code::Misleading, message).at(site.field(key, None)));
            }
            if whole > limits::AMOUNT.into() {
                let message = format!("the amount is over the limit of {}", limits::AMOUNT);
                self.log.push(Diagnostic::error(Code::Limit, message).at(site.field(key, None)));
            }
            Some(whole.clamp(0, limits::AMOUNT.into()) as u32)
        };
        entry.quantity = entry.quantity.with(amount("count", count), amount("addMaxCount", added));
        None
    }

    fn ignores_extra(&self, kind: Type) -> bool {
        self.resolver.0.amounts.ignores_extra(kind)
    }

    fn assignments(
        &mut self,
        written: &BTreeMap<String, Formula>,
        key: &str,
        site: &Site,
    ) -> Vec<Assignment> {
        let declared = &self.resolver.0.variables;
        let mut assignments = Vec::new();
        for (name, formula) in written {
            let slot =
                declared.slot(name).map_err(|unknown| unknown.at(site.key_within(key, name)));
            let slot = self.log.keep(slot);
            if let (Some(slot), Some(value)) = (slot, self.drawn_formula(formula, key, site)) {
                assignments.push(Assignment { slot, value, bounds: declared.bounds(slot) });
            }
        }
        assignments
    }

    /// Compiles a weight. A broken formula is reported, and counts as 1.
    pub(super) fn weight(&mut self, formula: &Formula, key: &str, site: &Site) -> Weight {
        if let Some(number) = formula.as_number() {
            return Weight::fixed(number);
        }
        let Some(compiled) = self.formula(formula, key, site) else { return Weight::fixed(1.0) };
        match compiled.constant() {
            Some(number) => Weight::fixed(number),
            None => Weight::Formula(Box::new(compiled)),
        }
    }

    fn formula<T: FromNumber>(
        &mut self,
        formula: &Formula,
        key: &str,
        site: &Site,
    ) -> Option<Compiled<T>> {
        self.log.extend(misleading::false_range(formula, key, site));
        let compiled = formula.compile(&self.resolver.0.variables, &mut self.table_budget);
        self.log.keep(compiled.map_err(|fault| located(fault, formula, key, site, self.resolver)))
    }

    /// Compiles a formula that may have chance terms.
    pub(super) fn drawn_formula(
        &mut self,
        formula: &Formula,
        key: &str,
        site: &Site,
    ) -> Option<Compiled<i64>> {
        self.log.extend(misleading::false_range(formula, key, site));
        let compiled = formula.compile_drawn(&self.resolver.0.variables, &mut self.table_budget);
        self.log.keep(compiled.map_err(|fault| located(fault, formula, key, site, self.resolver)))
    }
}

fn located(
    Fault { finding, span }: Fault,
    formula: &Formula,
    key: &str,
    site: &Site,
    resolver: &Resolver,
) -> Diagnostic {
    let name = &formula.as_str()[span.clone()];
    if finding.code() == Code::UnknownVariable && Fact::new(name, resolver).is_stat() {
        let whose = if matches!(key, "variants" | "with" | "stack") { "item" } else { "owner" };
        let place = if whose == "item" { "" } else { "within `parts`, " };
        let help =
            format!("declare it under `variables`; or {place}read the stat as `{whose}.{name}`");
        return finding.with_help(help).at(site.formula(key, formula.as_str(), span));
    }
    finding.at(site.formula(key, formula.as_str(), span))
}

/// Returns the formulas that can divide by zero while the entry pays, and whose values are known before.
fn divisions(entry: &Entry, extras: &Extras) -> Vec<Expression> {
    let mut tried = Vec::from_iter(entry.formulas_of_picks().iter().map(|it| it.expression));
    let weights = entry.formulas_of_makeup().into_iter().filter(|it| it.key == "variants");
    tried.extend(weights.map(|it| it.expression).filter(|it| it.is_settled_by_variables()));
    // Unless something changes the variables meanwhile, a `set` comes to the same before as after.
    let parts = extras.makeup.as_ref().map_or(entry.parts(), |makeup| &makeup.parts);
    if !extras.set.is_empty()
        && !extras.has_late_amount
        && !sets_any(entry.children())
        && !sets_any(parts)
    {
        let set = extras.set.iter().map(|assignment| &assignment.value.expression);
        tried.extend(set.filter(|it| it.chance_term().is_none()));
    }
    tried.into_iter().filter(|it| it.may_divide_by_zero()).cloned().collect()
}

/// Returns what the chance terms of the entry's amount, `let` and `set` can cost.
pub(super) fn cost_of_draws(entry: &Entry) -> Cost {
    let amounts = entry.amount_formulas().into_iter().flat_map(AmountFormulas::iter);
    let assigned = entry.bindings().iter().chain(entry.assignments()).map(|it| &it.value);
    Cost::steps(amounts.chain(assigned).map(|it| it.expression.most_steps() as usize).sum())
}

fn sets_any(entries: &[Entry]) -> bool {
    let mut found = false;
    visit_all(entries, |entry| found |= !entry.assignments().is_empty());
    found
}

impl Extras {
    fn is_empty(&self) -> bool {
        let has_no_test = self.when.is_none() && self.condition.is_none() && self.chance.is_none();
        let has_no_formula = self.amount.is_none() && self.divisions.is_empty();
        let changes_nothing =
            self.set.is_empty() && self.bindings.is_empty() && self.pity.is_none();
        has_no_test
            && has_no_formula
            && changes_nothing
            && self.distinct.is_none()
            && self.makeup.is_none()
    }
}
