//! The prints of makeups and of `let`, which wrap the print of what they stand over.

use std::slice;

use rustc_hash::FxHashSet;

use super::entries::Printer;
use super::order::{Printed, Shared};
use super::print::Print;
use crate::resolve::entry::{Entry, visit_loose};
use crate::resolve::makeup::{Makeup, NumberFormula, Picked, Reads, Spelling, Variants};

impl<'a> Printer<'_, 'a> {
    /// Returns the print of what the entry's makeup does to picks, which is 1 if it does nothing.
    pub(super) fn makeup(&self, entry: &'a Entry) -> Printed<'a> {
        let Some(makeup) = entry.makeup() else { return Printed::nothing() };
        let Some(facts) = self.facts(entry, makeup) else { return Printed::nothing() };
        let mut all = self.sequence(&makeup.parts, false);
        for formula in entry.formulas_of_makeup() {
            all.note_reads(formula.expression);
        }

        // Plain variants still stand in the way of those further out.
        let variants = makeup.variants.as_ref().map(|it| self.variants(it));
        let variants = variants.filter(|&it| it != Print::ONE || self.has_layers);
        let number = |it: &NumberFormula| {
            Print::symbol((self.text(it.name), self.prizes.formula(&it.value)))
        };
        let numbers: Print = makeup.numbers.iter().map(number).sum();
        let stack = makeup.stack.as_ref().filter(|it| it.constant() != Some(1));
        let stack = stack.map(|it| self.prizes.formula(it));
        if (variants, numbers, stack, all.print) != (None, Print::ZERO, None, Print::ONE) {
            all.print = Print::symbol((variants, numbers, stack, all.print, facts));
        }
        all
    }

    fn text(&self, name: Spelling) -> &str {
        self.prizes.resolver.catalogue().label(name.key)
    }

    fn variants(&self, Variants { names, weights, .. }: &Variants) -> Print {
        let symbols =
            names.iter().map(|name| name.map_or(Print::ONE, |it| Print::symbol(self.text(it))));
        let options = weights.each.iter().map(|it| self.prizes.weight(it)).zip(symbols);
        match weights.each.iter().any(|weight| weight.formula().is_some()) {
            true => options.map(Print::symbol).sum(),
            false => Print::mixed(options),
        }
    }

    /// Returns the print of the facts that the makeup reads of each prize, unless nothing is picked.
    fn facts(&self, entry: &Entry, makeup: &Makeup) -> Option<Print> {
        let catalogue = self.prizes.resolver.catalogue();
        let Reads { variants, numbers, stack, parts } = &makeup.reads;
        let reads = Vec::from_iter([variants, numbers, stack, parts].into_iter().flatten());
        let mut has_picks = false;
        let mut prints = FxHashSet::default();
        visit_loose(slice::from_ref(entry), |inner| {
            has_picks |= inner.payout.rules().is_some();
            let pool = if reads.is_empty() {
                Vec::new()
            } else {
                inner.payout.widest_pool(&self.context, catalogue)
            };
            for prize in pool {
                for read in &reads {
                    let value = read.fact.of(Picked::plain(prize), catalogue).to_bits();
                    prints.insert(Print::symbol((
                        self.prizes.prize(prize),
                        catalogue.label(read.fact.key),
                        value,
                    )));
                }
            }
        });
        has_picks.then(|| prints.into_iter().sum())
    }

    /// Returns the print of `paid` under the entry's `let`. What that binds is shared with no other entry.
    pub(super) fn bound(&self, entry: &Entry, mut paid: Printed<'a>) -> Printed<'a> {
        let mut bindings = Vec::from_iter(entry.bindings());
        bindings.retain(|it| {
            let is_used = paid.accesses.remove(&Shared::Variable(it.slot)).is_some();
            is_used || it.value.expression.may_divide_by_zero()
        });
        let mut values = Print::ZERO;
        for binding in bindings {
            let variable = self.prizes.resolver.0.variables.at(binding.slot);
            values = values + Print::symbol((variable, self.prizes.formula(&binding.value)));
            paid.note_reads(&binding.value.expression);
        }
        if values != Print::ZERO && paid.print != Print::ONE {
            paid.print = Print::symbol(("let", values, paid.print));
        }
        paid
    }
}
