//! What few entries have, and so is kept apart: conditions, pity, formulas, `let` and `set`.

use std::ops::RangeInclusive;
use std::sync::Arc;

use super::entry::{Amount, Chance, Entry, Payout, Site};
use super::makeup::Makeup;
use crate::filter::Label;
use crate::formula::{Compiled, Expression, Formula};
use crate::spec::{Pity, When};

#[derive(Clone, Default)]
pub(crate) struct Extras {
    /// The entry's `when`, if that names difficulties or flags.
    pub(crate) when: Option<When>,
    /// The `if` of the entry's `when`.
    pub(crate) condition: Option<Compiled<bool>>,
    pub(crate) pity: Option<Pity>,
    /// A formula for the probability, which wins over the entry's fixed chance.
    pub(crate) chance: Option<Compiled<Chance>>,
    pub(crate) amount: Option<AmountFormulas>,
    /// The formulas that can divide by zero while the entry pays, and so are tried first.
    pub(crate) divisions: Vec<Expression>,
    pub(crate) set: Vec<Assignment>,
    /// The assignments of the entry's `let`.
    pub(crate) bindings: Vec<Assignment>,
    /// Whether the amount is worked out only once the entry has passed, since it is drawn by a chance
    /// term or stands under a `let`.
    pub(crate) has_late_amount: bool,
    /// The makeup that the entry gives to the picks of the entries within it.
    pub(crate) makeup: Option<Arc<Makeup>>,
    /// What to say of a pool that `distinct` leaves nothing of, if the entry has that key.
    pub(crate) distinct: Option<Label>,
}

#[derive(Clone)]
pub(crate) struct AmountFormulas {
    pub(crate) count: Option<Compiled<i64>>,
    pub(crate) add_max_count: Option<Compiled<i64>>,
    /// The `stack` of gold or the like, which multiplies the amount.
    pub(crate) stack: Option<Compiled<i64>>,
    /// The most units that one roll can afford.
    pub(super) most: u64,
}

impl AmountFormulas {
    pub(crate) fn iter(&self) -> impl Iterator<Item = &Compiled<i64>> {
        self.count.iter().chain(&self.add_max_count).chain(&self.stack)
    }
}

/// One variable of a `set` or a `let`.
#[derive(Clone)]
pub(crate) struct Assignment {
    pub(crate) slot: usize,
    pub(crate) value: Compiled<i64>,
    pub(crate) bounds: RangeInclusive<i64>,
}

/// A formula that reads variables, or is that of a `set`, with where it was written.
#[derive(Clone, Copy)]
pub(crate) struct FormulaUse<'a> {
    pub(crate) site: &'a Site,
    pub(crate) key: &'static str,
    pub(crate) text: &'a Formula,
    pub(crate) expression: &'a Expression,
}

impl<'a> FormulaUse<'a> {
    pub(crate) fn new<T>(site: &'a Site, key: &'static str, formula: &'a Compiled<T>) -> Self {
        Self { site, key, text: &formula.text, expression: &formula.expression }
    }
}

impl Entry {
    /// The assignments of the entry's `set`.
    pub(crate) fn assignments(&self) -> &[Assignment] {
        self.extras.as_ref().map_or(&[], |extras| &extras.set)
    }

    /// The assignments of the entry's `let`.
    pub(crate) fn bindings(&self) -> &[Assignment] {
        self.extras.as_ref().map_or(&[], |extras| &extras.bindings)
    }

    pub(crate) fn has_late_amount(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.has_late_amount)
    }

    /// The `stack` that multiplies what the entry itself grants.
    pub(crate) fn own_stack(&self) -> Option<&Compiled<i64>> {
        match self.payout.rules() {
            Some(rules) => rules.makeup.as_ref()?.stack.as_ref(),
            None => self.amount_formulas()?.stack.as_ref(),
        }
    }

    pub(crate) fn pity(&self) -> Option<&Pity> {
        self.extras.as_ref()?.pity.as_ref()
    }

    /// The entry's `when`, if that names difficulties or flags.
    pub(crate) fn when(&self) -> Option<&When> {
        self.extras.as_ref()?.when.as_ref()
    }

    /// The `if` of the entry's `when`.
    pub(crate) fn condition(&self) -> Option<&Compiled<bool>> {
        self.extras.as_ref()?.condition.as_ref()
    }

    /// Whether the entry has nothing to say about whether it pays, or how often: it just does, once.
    pub(crate) fn is_paid_once(&self) -> bool {
        let terms = self.widest_terms();
        self.extras.is_none() && terms.chance.is_certain() && terms.amount == Amount::exactly(1)
    }

    /// Whether the entry's `when` names difficulties or flags.
    pub(crate) fn needs_circumstances(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.when.is_some())
    }

    pub(crate) fn is_distinct(&self) -> bool {
        self.extras.as_ref().is_some_and(|extras| extras.distinct.is_some())
    }

    /// All the entry's own formulas, and for a `oneOf` the weights of its entries.
    pub(crate) fn formulas(&self) -> Vec<FormulaUse<'_>> {
        let site = &*self.site;
        let mut all = self.formulas_of_picks();
        all.extend(self.formulas_of_makeup());
        if let Some(extras) = &self.extras {
            all.extend(extras.condition.iter().map(|it| FormulaUse::new(site, "when", it)));
            all.extend(extras.chance.iter().map(|it| FormulaUse::new(site, "probability", it)));
            if let Some(AmountFormulas { count, add_max_count, stack, .. }) = &extras.amount {
                all.extend(stack.iter().map(|it| FormulaUse::new(site, "stack", it)));
                all.extend(count.iter().map(|it| FormulaUse::new(site, "count", it)));
                all.extend(add_max_count.iter().map(|it| FormulaUse::new(site, "addMaxCount", it)));
            }
            all.extend(extras.bindings.iter().map(|it| FormulaUse::new(site, "let", &it.value)));
            all.extend(extras.set.iter().map(|it| FormulaUse::new(site, "set", &it.value)));
        }
        if let Payout::OneOf(choice) = &self.payout {
            for (entry, weight) in choice.entries.iter().zip(&choice.weights.each) {
                all.extend(weight.formula().map(|it| FormulaUse::new(&entry.site, "weight", it)));
            }
        }
        all
    }

    /// The formulas that the entry's terms depend on, with any that may pass it over by dividing by zero.
    pub(crate) fn formulas_of_terms(&self) -> Vec<&Expression> {
        let Some(extras) = &self.extras else { return Vec::new() };
        let mut all: Vec<_> = extras.divisions.iter().collect();
        all.extend(extras.condition.iter().map(|it| &it.expression));
        all.extend(extras.chance.iter().map(|it| &it.expression));
        all.extend(extras.amount.iter().flat_map(AmountFormulas::iter).map(|it| &it.expression));
        all
    }

    /// The formulas that bear on which cards or items the entry picks.
    pub(crate) fn formulas_of_picks(&self) -> Vec<FormulaUse<'_>> {
        let mut all = Vec::new();
        let Some(rules) = self.payout.rules() else { return all };
        let mut add = |key, formula| all.push(FormulaUse::new(&self.site, key, formula));
        for formula in self.payout.queries().iter().flat_map(|query| query.formulas()) {
            add("stats", formula);
        }
        for formula in rules.rarity_weights.iter().flatten().filter_map(|it| it.formula()) {
            add("rarityWeights", formula);
        }
        all
    }

    /// The formulas of the entry's `variants`, `with` and `stack`, where those go to cards or items.
    pub(crate) fn formulas_of_makeup(&self) -> Vec<FormulaUse<'_>> {
        let Some(makeup) = self.makeup() else { return Vec::new() };
        let site = &*self.site;
        let weights = makeup.variants.iter().flat_map(|variants| &variants.weights.each);
        let weights =
            weights.filter_map(|it| Some(FormulaUse::new(site, "variants", it.formula()?)));
        let numbers = makeup.numbers.iter().map(|it| FormulaUse::new(site, "with", &it.value));
        let stack = makeup.stack.iter().map(|it| FormulaUse::new(site, "stack", it));
        weights.chain(numbers).chain(stack).collect()
    }
}
