//! An entry's formulas, its conditions and its `set`.

use super::{Compiler, Cost};
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::{Compiled, Fault, Formula, FromNumber};
use crate::limits;
use crate::resolve::entry::{Entry, Site, visit_all};
use crate::resolve::extras::{AmountFormulas, Assignment, Extras};
use crate::resolve::weights::Weight;
use crate::spec::{RewardSpec, Type, keys};

impl Compiler<'_> {
    /// Gives `entry` its extras, if it has any.
    pub(super) fn add_extras(&mut self, spec: &RewardSpec, entry: &mut Entry) {
        let when = &spec.when;
        let names_any = !(when.difficulties.is_empty()
            && when.flags.is_empty()
            && when.without_flags.is_empty());
        let mut extras = Extras {
            when: names_any.then(|| when.clone()),
            condition: when.formula.as_ref().and_then(|it| self.formula(it, "when", &entry.site)),
            pity: spec.pity.clone(),
            set: self.assignments(spec, &entry.site),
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
        }
        if spec.distinct && keys::applies("distinct", entry.site.kind) {
            let why = "nothing is left that `distinct`, `unique` and `maxOwned` allow";
            extras.distinct = Some(self.catalogue.intern(why));
        }

        let mut tried: Vec<_> = entry.formulas_of_picks().iter().map(|it| it.expression).collect();
        // Unless entries within change the variables, a `set` comes to the same before as after.
        if !extras.set.is_empty() && !sets_any(entry.children()) {
            tried.extend(extras.set.iter().map(|assignment| &assignment.value.expression));
        }
        tried.retain(|expression| !expression.divisions().is_empty());
        extras.divisions = tried.into_iter().cloned().collect();
        entry.extras = (!extras.is_empty()).then(|| Box::new(extras));
    }

    /// Compiles the formulas of the amount. One that reads no variable is worked out into the entry's own quantity.
    fn amount_formulas(&mut self, spec: &RewardSpec, entry: &mut Entry) -> Option<AmountFormulas> {
        let site = &*entry.site;
        let count = spec.count.as_ref().filter(|it| it.as_whole().is_none());
        let count = count.and_then(|it| self.formula(it, "count", site));
        let added = spec.add_max_count.as_ref().filter(|it| it.as_whole().is_none());
        let added = added.filter(|_| !self.ignores_extra(site.kind));
        let added = added.and_then(|it| self.formula(it, "addMaxCount", site));
        if count.iter().chain(&added).any(|formula| formula.constant().is_none()) {
            let most = site.unit_cost.most_units_after(Cost::default());
            return Some(AmountFormulas { count, add_max_count: added, most });
        }
        let mut amount = |key: &str, formula: Option<Compiled<i64>>| {
            let whole = formula?.constant()?;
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

    fn assignments(&mut self, spec: &RewardSpec, site: &Site) -> Vec<Assignment> {
        let declared = &self.resolver.0.variables;
        let mut assignments = Vec::new();
        for (name, formula) in &spec.set {
            let slot =
                declared.slot(name).map_err(|unknown| unknown.at(site.key_within("set", name)));
            let slot = self.log.keep(slot);
            if let (Some(slot), Some(value)) = (slot, self.formula(formula, "set", site)) {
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
        let compiled = formula.compile(&self.resolver.0.variables, &mut self.table_budget);
        let locate =
            |Fault { finding, span }| finding.at(site.formula(key, formula.as_str(), span));
        self.log.keep(compiled.map_err(locate))
    }
}

fn sets_any(entries: &[Entry]) -> bool {
    let mut found = false;
    visit_all(entries, |entry| found |= !entry.assignments().is_empty());
    found
}

impl Extras {
    fn is_empty(&self) -> bool {
        let Self { when, condition, pity, chance, amount, divisions, set, distinct } = self;
        let is_plain =
            when.is_none() && condition.is_none() && pity.is_none() && distinct.is_none();
        is_plain && chance.is_none() && amount.is_none() && divisions.is_empty() && set.is_empty()
    }
}
