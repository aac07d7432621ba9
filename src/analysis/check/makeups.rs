//! Findings on makeups, amounts, chance terms and `let` that hold for all values of the variables.

use std::ops::Range;
use std::slice;

use rustc_hash::FxHashSet;

use crate::analysis::budget::{Budget, Work};
use crate::analysis::reach::ends;
use crate::analysis::spread::Spread;
use crate::diagnostic::{Code, Diagnostic, Location, Log};
use crate::formula::{ChanceTerm, Number, Whose};
use crate::resolve::entry::{Entry, visit_all, visit_loose};
use crate::resolve::extras::FormulaUse;
use crate::resolve::makeup::{Fact, FactSlot, Picked};
use crate::resolve::pool::Prize;
use crate::resolve::{Context, PlayerTable};

/// A formula is left unjudged once it has taken more values than this.
const MOST_VALUES: usize = 100_000;

pub(super) fn check_makeups(table: &PlayerTable, log: &mut Log) {
    visit_all(&table.entries, |entry| {
        for formula in entry.formulas() {
            log.extend(slips(formula));
            log.extend(failure(formula, entry, table));
            log.extend(never_positive(formula, entry, table));
        }
        log.extend(idle_makeup(entry));
        log.extend(idle_bindings(entry, table));
    });
}

fn place(formula: FormulaUse<'_>, span: Range<usize>) -> Location {
    formula.site.formula(formula.key, formula.text.as_str(), span)
}

/// Finds the fractions that are lost to rounding, and the chances that were written as percentages.
fn slips(formula: FormulaUse<'_>) -> Vec<Diagnostic> {
    const WHOLE: &str = "count in smaller units, such as hundredths";
    let is_fraction = |number: Number| number.compare(number.floor()).is_ne();
    let warning = |message: &str, help: &str, span| {
        Diagnostic::warning(Code::Misleading, message).with_help(help).at(place(formula, span))
    };
    let mut found = Vec::new();
    for (term, span, [first, second]) in formula.expression.chance_terms() {
        match term {
            ChanceTerm::Uniform if first.into_iter().chain(second).any(is_fraction) => {
                found.push(warning(
                    "a range gives only whole numbers, and its ends are rounded down",
                    WHOLE,
                    span,
                ));
            }
            ChanceTerm::Binomial if second.is_some_and(|chance| chance.to_f64() > 1.0) => {
                found.push(warning(
                    "this chance is over 1, so every try succeeds",
                    "write 40% as `40%` or `0.4`",
                    span,
                ));
            }
            _ => {}
        }
    }
    if formula.key == "with"
        && formula.expression.is_constant()
        && formula.expression.value(&[]).is_ok_and(is_fraction)
    {
        found.push(warning(
            "the numbers of `with` are whole, and this is rounded down",
            WHOLE,
            0..formula.text.as_str().len(),
        ));
    }
    found
}

/// Finds an amount that is never above 0 within the bounds of its variables, unless that makes the whole
/// entry dead, which the search for dead entries reports.
fn never_positive(
    formula: FormulaUse<'_>,
    entry: &Entry,
    table: &PlayerTable,
) -> Option<Diagnostic> {
    let expression = formula.expression;
    let is_whole_amount =
        !entry.quantity.has_extra() && entry.amount_formulas()?.add_max_count.is_none();
    let is_news = match formula.key {
        "addMaxCount" => true,
        "count" => !is_whole_amount || expression.variables().is_empty(),
        _ => false,
    };
    if !is_news || expression.is_constant() || expression.facts().next().is_some() {
        return None;
    }
    let (_, most) =
        ends(expression, &|slot| table.resolver.0.variables.bounds(slot).into_inner(), &[])?;
    let finding = Diagnostic::warning(Code::Misleading, "this amount is never above 0");
    (most <= 0).then(|| finding.at(place(formula, 0..formula.text.as_str().len())))
}

/// Finds a formula that some draw or some prize leaves without a value, or a stack that is always empty.
fn failure(formula: FormulaUse<'_>, entry: &Entry, table: &PlayerTable) -> Option<Diagnostic> {
    let expression = formula.expression;
    let is_own_stack =
        formula.key == "stack" && entry.own_stack().is_some() && entry.children().is_empty();
    let is_of_interest = is_own_stack || expression.may_divide_by_zero();
    if !is_of_interest || expression.is_settled_by_variables() || !expression.variables().is_empty()
    {
        return None;
    }
    let spreads = spreads_by_prize(formula, entry, table)?;
    let whole = place(formula, 0..formula.text.as_str().len());
    if let Some((prize, _)) = spreads.iter().find(|(_, spread)| spread.no_value > 0.0) {
        let catalogue = table.resolver.catalogue();
        let when = prize.map_or("some draws".to_owned(), |it| {
            format!("`{}`", it.name(catalogue).as_str(catalogue))
        });
        let finding =
            Diagnostic::warning(Code::Formula, format!("this formula has no value for {when}"));
        return Some(
            finding
                .with_help("nothing then comes of it; guard its division with `if` or `max`")
                .at(whole),
        );
    }
    let is_empty =
        !spreads.is_empty() && spreads.iter().flat_map(|it| &it.1.runs).all(|run| run.most <= 0);
    (is_own_stack && is_empty && entry.assignments().is_empty()).then(|| {
        Diagnostic::warning(Code::DeadEntry, "this entry never pays: its `stack` is never above 0")
            .at(whole)
    })
}

/// Returns the formula's spread for one prize of each sort that it tells apart, if all are known.
fn spreads_by_prize(
    formula: FormulaUse<'_>,
    entry: &Entry,
    table: &PlayerTable,
) -> Option<Vec<(Option<Prize>, Spread)>> {
    let budget = Budget::of(Work::Figure, MOST_VALUES);
    let mut reads = Vec::new();
    for read in formula.expression.facts() {
        let fact = Fact::new(&read.name, &table.resolver);
        // What an owner, a variant or a rolled number can be is not followed here.
        (read.whose == Whose::Item && !may_be_drawn(&fact, formula.key, table)).then_some(())?;
        reads.push(FactSlot { fact, slot: read.slot });
    }
    if reads.is_empty() {
        return Some(vec![(None, Spread::of(formula.expression, &[], &budget).ok()?)]);
    }

    let catalogue = table.resolver.catalogue();
    let mut prizes = Vec::new();
    visit_loose(slice::from_ref(entry), |inner| {
        if inner.id() == entry.id() || entry.payout.rules().is_none() {
            prizes.extend(inner.payout.widest_pool(&Context::new(), catalogue));
        }
    });
    prizes.retain(|it| {
        matches!(it, Prize::Item(_)) || (matches!(it, Prize::Card(_)) && formula.key != "with")
    });
    let mut values = Context::new().values(table);
    let mut tried = FxHashSet::default();
    let mut spreads = Vec::new();
    for prize in prizes {
        let facts = Vec::from_iter(Picked::plain(prize).facts(&reads, catalogue));
        facts.iter().for_each(|&(slot, held)| values[slot] = held);
        if tried.insert(facts) {
            spreads.push((Some(prize), Spread::of(formula.expression, &values, &budget).ok()?));
        }
    }
    Some(spreads)
}

/// Whether the fact may be a variant or a rolled number, where a formula under `key` reads it.
fn may_be_drawn(fact: &Fact, key: &str, table: &PlayerTable) -> bool {
    let mut found = !fact.is_stat() && !fact.is_tag();
    if key == "stack" && !found {
        visit_all(&table.entries, |entry| {
            found |= entry
                .makeup()
                .is_some_and(|it| it.numbers.iter().any(|it| it.name.key == fact.key));
        });
    }
    found
}

/// Finds the keys of a makeup that no pick within the entry can get.
fn idle_makeup(entry: &Entry) -> Vec<Diagnostic> {
    let Some(makeup) = entry.makeup().filter(|_| entry.payout.rules().is_none()) else {
        return Vec::new();
    };
    let (mut has_picks, mut has_items) = (false, false);
    visit_loose(entry.children(), |inner| {
        has_picks |= inner.payout.rules().is_some();
        has_items |= inner.draws_items();
    });
    let keys = [
        ("variants", makeup.variants.is_some() && !has_picks, "cards and items"),
        ("stack", makeup.stack.is_some() && !has_picks, "cards and items"),
        ("with", !makeup.numbers.is_empty() && !has_items, "items"),
        ("parts", !makeup.parts.is_empty() && !has_items, "items"),
    ];
    let finding = |(key, _, takers): (&str, bool, &str)| {
        let message =
            format!("`{key}` does nothing here: it goes to {takers}, and none is picked within");
        Diagnostic::warning(Code::UnusedField, message).at(entry.site.field(key, None))
    };
    keys.into_iter().filter(|it| it.1).map(finding).collect()
}

/// Finds the variables of a `let` that nothing reads while it holds.
fn idle_bindings(entry: &Entry, table: &PlayerTable) -> Vec<Diagnostic> {
    if entry.bindings().is_empty() {
        return Vec::new();
    }
    let mut read = FxHashSet::default();
    visit_all(slice::from_ref(entry), |inner| {
        let is_outside =
            |key| inner.id() == entry.id() && matches!(key, "when" | "probability" | "let" | "set");
        read.extend(
            inner
                .formulas()
                .iter()
                .filter(|it| !is_outside(it.key))
                .flat_map(|it| it.expression.variables()),
        );
    });
    let finding = |slot| {
        let (name, _) = table.resolver.0.variables.at(slot);
        Diagnostic::warning(Code::UnusedField, format!("nothing reads `{name}` while this `let` holds"))
            .with_help("it does not hold for the entry's own `when`, `probability`, `weight` and `set`; for those, put it on a `group` around the entry")
            .at(entry.site.key_within("let", name))
    };
    entry
        .bindings()
        .iter()
        .map(|it| it.slot)
        .filter(|slot| !read.contains(slot))
        .map(finding)
        .collect()
}
