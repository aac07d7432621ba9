//! Divisions by zero that no variable bears on: those that a draw or a picked item can bring about.

use std::slice;

use rustc_hash::FxHashSet;

use crate::analysis::budget::{Budget, Work};
use crate::analysis::spread::Spread;
use crate::diagnostic::{Code, Diagnostic, Log};
use crate::formula::Whose;
use crate::resolve::entry::{Entry, visit_all, visit_loose};
use crate::resolve::extras::FormulaUse;
use crate::resolve::makeup::{Fact, FactSlot, Picked};
use crate::resolve::pool::Prize;
use crate::resolve::{Context, PlayerTable};

/// A formula is left unjudged once it has taken more values than this.
const MOST_VALUES: usize = 100_000;

pub(super) fn check_drawn_divisions(table: &PlayerTable, log: &mut Log) {
    visit_all(&table.entries, |entry| {
        for formula in entry.formulas() {
            let expression = formula.expression;
            if expression.is_settled_by_variables()
                || !expression.may_divide_by_zero()
                || !expression.variables().is_empty()
            {
                continue;
            }
            if let Some(when) = when_it_fails(formula, entry, table) {
                let finding =
                    Diagnostic::warning(Code::Formula, format!("this formula has no value {when}"))
                        .with_help(
                            "nothing then comes of it; guard its division with `if` or `max`",
                        );
                log.push(finding.at(formula.site.formula(
                    formula.key,
                    formula.text.as_str(),
                    0..formula.text.as_str().len(),
                )));
            }
        }
    });
}

/// Says for which draws or which prize the formula fails, if it is known to.
fn when_it_fails(formula: FormulaUse<'_>, entry: &Entry, table: &PlayerTable) -> Option<String> {
    let budget = Budget::of(Work::Figure, MOST_VALUES);
    let fails = |values: &[i64]| {
        Spread::of(formula.expression, values, &budget).is_ok_and(|it| it.no_value > 0.0)
    };
    let mut reads = Vec::new();
    for read in formula.expression.facts() {
        let fact = Fact::new(&read.name, &table.resolver);
        // What an owner, a variant or a rolled number can be is not followed here.
        (read.whose == Whose::Item && (fact.is_stat() || fact.is_tag())).then_some(())?;
        reads.push(FactSlot { fact, slot: read.slot });
    }
    if reads.is_empty() {
        return fails(&[]).then(|| "for some draws".to_owned());
    }

    let catalogue = table.resolver.catalogue();
    let mut prizes = Vec::new();
    visit_loose(slice::from_ref(entry), |inner| {
        if inner.id() == entry.id() || entry.payout.rules().is_none() {
            prizes.extend(inner.payout.widest_pool(&Context::new(), catalogue));
        }
    });
    let mut values = Context::new().values(table);
    let mut tried = FxHashSet::default();
    let is_failing = |&prize: &Prize| {
        let facts = Vec::from_iter(Picked::plain(prize).facts(&reads, catalogue));
        facts.iter().for_each(|&(slot, held)| values[slot] = held);
        let is_made = matches!(prize, Prize::Item(_))
            || (matches!(prize, Prize::Card(_)) && formula.key != "with");
        is_made && tried.insert(facts) && fails(&values)
    };
    let prize = prizes.into_iter().find(is_failing)?;
    Some(format!("for `{}`", prize.name(catalogue).as_str(catalogue)))
}
