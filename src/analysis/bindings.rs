//! Going through entries with the variables as each `let` around them has them.

use std::collections::BTreeMap;

use rustc_hash::FxHashSet;

use super::budget::{Budget, Work};
use super::reach::ends;
use super::spread::Spread;
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::extras::Assignment;
use crate::resolve::{Context, PlayerTable};

/// Of a `let` with more values, only so many are tried, with the least and the greatest among them.
const MOST_VALUES: usize = 256;

/// Once so many ways to bind the variables have been tried, each further entry is visited only once.
const MOST_WAYS: usize = 4096;

/// The value of each bound variable, by slot.
type Bound = BTreeMap<usize, i64>;

/// Calls `visit` with each of `entries` and all within them but parts, in each context that it may draw in.
pub(super) fn visit_bound<'a>(
    table: &PlayerTable,
    entries: &'a [Entry],
    context: &Context<'_>,
    visit: &mut dyn FnMut(&'a Entry, &Context<'_>),
) {
    let slots = slots_of_pools(entries);
    let mut seen = FxHashSet::default();
    let mut ways = FxHashSet::default();
    let mut pending = Vec::from_iter(entries.iter().rev().map(|entry| (entry, Bound::new())));
    while let Some((entry, outer)) = pending.pop() {
        let mut all = vec![outer.clone()];
        for binding in entry.bindings().iter().filter(|it| slots.contains(&it.slot)) {
            let values = values_of(binding, &with(&outer, table, context, |it| it.values(table)));
            for bound in std::mem::take(&mut all).into_iter().take(MOST_VALUES) {
                let with_value = |&value| {
                    Bound::from_iter(bound.clone().into_iter().chain([(binding.slot, value)]))
                };
                all.extend(values.iter().map(with_value));
            }
        }
        for bound in all {
            if ways.len() < MOST_WAYS {
                ways.insert(bound.clone());
            }
            let key = ways.contains(&bound).then(|| bound.clone());
            if seen.insert((entry.id(), key)) {
                with(&bound, table, context, |context| visit(entry, context));
                pending.extend(entry.children().iter().rev().map(|child| (child, bound.clone())));
            }
        }
    }
}

/// Returns the slots of the variables that a pool or a `let` reads.
fn slots_of_pools(entries: &[Entry]) -> FxHashSet<usize> {
    let mut slots = FxHashSet::default();
    visit_all(entries, |entry| {
        slots.extend(entry.formulas_of_picks().iter().flat_map(|it| it.expression.variables()));
        slots.extend(entry.bindings().iter().flat_map(|it| it.value.expression.variables()));
    });
    slots
}

/// Returns the values that a `let` can give its variable.
fn values_of(binding: &Assignment, before: &[i64]) -> Vec<i64> {
    let formula = &binding.value.expression;
    let budget = Budget::of(Work::Figure, MOST_VALUES * MOST_VALUES);
    let spread = Spread::of(formula, before, &budget);
    let spread = spread.map(|it| it.clamped(*binding.bounds.start(), *binding.bounds.end()));
    match spread.and_then(|it| it.values(&budget)) {
        Ok(values) if values.len() <= MOST_VALUES => {
            values.into_iter().map(|(value, _)| value).collect()
        }
        _ => {
            let Some((least, most)) = ends(formula, &|slot| (before[slot], before[slot]), before)
            else {
                return Vec::new();
            };
            let (least, most) = (binding.bounded(least), binding.bounded(most));
            let step = most.abs_diff(least) / (MOST_VALUES as u64 - 1) + 1;
            (0..MOST_VALUES as i64)
                .map(|position| most.min(least + position * step as i64))
                .collect()
        }
    }
}

/// Calls `ask` with the context in which the game would supply the `bound` values.
fn with<T>(
    bound: &Bound,
    table: &PlayerTable,
    context: &Context<'_>,
    ask: impl FnOnce(&Context<'_>) -> T,
) -> T {
    if bound.is_empty() {
        return ask(context);
    }
    let declared = &table.resolver.0.variables;
    let mut inputs = context.inputs.cloned().unwrap_or_else(|| table.resolver.inputs());
    for (&slot, &value) in bound {
        _ = inputs.set(declared.at(slot).0, value);
    }
    ask(&context.inputs(&inputs))
}
