//! An entry's `variants`, `with`, `stack` and `parts`.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::{Compiler, Cost, TooDeep, owners_read};
use crate::diagnostic::{Code, Diagnostic};
use crate::formula::{Compiled, Expression, FactUse, Whose};
use crate::limits;
use crate::resolve::entry::{Entry, Payout, Site, visit_loose};
use crate::resolve::makeup::{
    Fact, FactSlot, Makeup, NumberFormula, PLAIN, Reads, Spelling, Variants,
};
use crate::resolve::weights::{Weight, Weights};
use crate::spec::{RewardSpec, Type, keys};
use crate::text::same_word;

impl Compiler<'_> {
    /// Returns the makeup of an entry that picks or holds others, unless it has none of the keys.
    pub(super) fn makeup(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        depth: usize,
    ) -> Result<Option<Arc<Makeup>>, TooDeep> {
        let is_for_items = !(spec.numbers.is_empty() && spec.parts.is_empty())
            && keys::applies("parts", site.kind);
        if spec.variants.is_empty() && spec.stack.is_none() && !is_for_items {
            return Ok(None);
        }
        let parts = if is_for_items { &spec.parts[..] } else { &[] };
        let (parts, cost) = self.sequence(parts, "parts", site, depth)?;
        let numbers = if is_for_items { self.numbers(spec, site) } else { Vec::new() };
        Ok(Some(self.assemble_makeup(spec, site, numbers, parts, cost)))
    }

    // This is kept out of the frame of the recursion, whose stack it would double.
    #[inline(never)]
    fn assemble_makeup(
        &mut self,
        spec: &RewardSpec,
        site: &Site,
        numbers: Vec<NumberFormula>,
        parts: Vec<Entry>,
        cost_of_parts: Cost,
    ) -> Arc<Makeup> {
        self.check_parts(&parts, cost_of_parts, site);
        let variants = self.variants(spec, site);
        let stack = spec.stack.as_ref().and_then(|it| self.drawn_formula(it, "stack", site));
        self.check_stack(stack.as_ref(), site);

        let weights = variants.iter().flat_map(|it| &it.weights.each).filter_map(Weight::formula);
        let weights = Vec::from_iter(weights.map(|it| &it.expression));
        let of_numbers = Vec::from_iter(numbers.iter().map(|it| &it.value.expression));
        let of_stack = Vec::from_iter(stack.iter().map(|it| &it.expression));
        let reads = Reads {
            variants: self.read_of_item(&weights),
            numbers: self.read_of_item(&of_numbers),
            stack: self.read_of_item(&of_stack),
            parts: self.fact_slots(owners_read(&parts).into_iter().map(|(_, fact)| fact)),
        };
        let formulas = weights.iter().chain(&of_numbers).chain(&of_stack);
        let steps: u64 = formulas.map(|formula| 1 + formula.most_steps()).sum();
        let mut cost = Cost::steps(steps.max(1) as usize + reads.parts.len());
        if !parts.is_empty() {
            cost = cost.and(cost_of_parts.as_parts());
        }
        let id = self.caches.next_entry_id.take_next();
        let (numbers, parts) = (numbers.into(), parts.into());
        Arc::new(Makeup { id, variants, numbers, stack, parts, reads, cost })
    }

    fn variants(&mut self, spec: &RewardSpec, site: &Site) -> Option<Variants> {
        if spec.variants.is_empty() {
            return None;
        }
        let mut names = Vec::new();
        let mut weights = Vec::new();
        for (name, formula) in &spec.variants {
            let is_plain = same_word(name, PLAIN) || name.trim().is_empty();
            names.push((!is_plain).then(|| Spelling::new(name, self.catalogue)));
            weights.push(self.weight(formula, "variants", site));
        }
        if weights.iter().all(Weight::is_zero) {
            let error = Diagnostic::error(Code::InvalidValue, "`variants` needs a weight above 0");
            self.log.push(error.at(site.field("variants", None)));
        }
        let may_divide_by_zero =
            weights.iter().filter_map(Weight::formula).any(|it| it.expression.may_divide_by_zero());
        Some(Variants { names: names.into(), weights: Weights::new(weights), may_divide_by_zero })
    }

    fn numbers(&mut self, spec: &RewardSpec, site: &Site) -> Vec<NumberFormula> {
        let mut keys = FxHashSet::default();
        let mut numbers = Vec::new();
        for (written, formula) in &spec.numbers {
            let name = Spelling::new(written, self.catalogue);
            let fault = if written.trim().is_empty() {
                Some(Diagnostic::error(Code::InvalidValue, "a number of `with` needs a name"))
            } else {
                let message = format!("`with` has `{written}` twice, since names ignore case");
                (!keys.insert(name.key)).then(|| Diagnostic::error(Code::DuplicateName, message))
            };
            self.log.extend(fault.map(|fault| fault.at(site.key_within("with", written))));
            let value = self.drawn_formula(formula, "with", site);
            numbers.extend(value.map(|value| NumberFormula { name, value }));
        }
        numbers
    }

    /// Reports a stack that is always more than a roll can give.
    pub(super) fn check_stack(&mut self, stack: Option<&Compiled<i64>>, site: &Site) {
        let is_of_cards = keys::applies("variants", site.kind) && !keys::applies("with", site.kind);
        let limit = if is_of_cards { limits::GRANTS } else { limits::AMOUNT.into() };
        if stack.and_then(Compiled::constant).is_some_and(|copies| copies > limit as i64) {
            let message = format!("the stack is over the limit of {limit}");
            self.log.push(Diagnostic::error(Code::Limit, message).at(site.field("stack", None)));
        }
    }

    fn check_parts(&mut self, parts: &[Entry], cost: Cost, site: &Site) {
        if !parts.is_empty() && cost.part_levels == limits::PART_LEVELS {
            let message =
                format!("parts nest deeper than the limit of {} levels", limits::PART_LEVELS);
            self.log.push(Diagnostic::error(Code::Limit, message).at(site.field("parts", None)));
        }
        visit_loose(parts, |entry| {
            let holds_entries = entry.site.kind.holds_entries();
            if entry.draws_items() || holds_entries || matches!(entry.payout, Payout::Nothing) {
                return;
            }
            let message = format!(
                "a part is an item, and this entry is of type `{}`",
                entry.site.kind.name()
            );
            let remedy = match entry.site.kind {
                Type::Card => "an item needs `\"type\": \"item\"`",
                _ => "to give it too, put both in a `group`",
            };
            let help = format!("it is among the `parts` at {}; {remedy}", site.location());
            let fault = Diagnostic::error(Code::InvalidValue, message).with_help(help);
            self.log.push(fault.at(entry.site.location()));
        });
    }

    fn read_of_item(&self, formulas: &[&Expression]) -> Box<[FactSlot]> {
        let facts = formulas.iter().flat_map(|formula| formula.facts());
        self.fact_slots(facts.filter(|fact| fact.whose == Whose::Item))
    }

    /// Looks each of the facts up once.
    fn fact_slots<'f>(&self, uses: impl Iterator<Item = &'f FactUse>) -> Box<[FactSlot]> {
        let mut slots = FxHashSet::default();
        let look_up =
            |it: &FactUse| FactSlot { fact: Fact::new(&it.name, self.resolver), slot: it.slot };
        uses.filter(|it| slots.insert(it.slot)).map(look_up).collect()
    }
}
