//! Findings that depend on what can ever happen.
//!
//! The tables are rolled in every way and in any order, from the variables' starts, at any difficulty
//! and with any flags and holdings. A variable that no entry sets is the game's, and may hold anything
//! within its bounds.

use rustc_hash::FxHashSet;

use super::makeups::check_makeups;
use crate::analysis::reach::{Division, Fates, Freedom, Reachability};
use crate::cards::Colors;
use crate::diagnostic::{Code, Diagnostic, Log, Severity};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::pool::{Prize, Supply};
use crate::resolve::{Context, PlayerTable, Resolver, ShortfallCause};
use crate::text::join_words;

/// How much of a game some tables are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    /// The tables are those of one file, whose config other files may use too.
    OneFile,
    WholeGame,
}

pub(super) fn check_reach(
    tables: &[&PlayerTable],
    resolver: &Resolver,
    coverage: Coverage,
    log: &mut Log,
) {
    check_unread_variables(tables, resolver, coverage, log);
    tables.iter().for_each(|table| check_makeups(table, log));
    let reachability = Reachability::new(tables, resolver, Context::new(), Freedom::Play);
    // A shared table is compiled once for those that use it, and once by itself.
    #[expect(clippy::mutable_key_type, reason = "a source's cache of line starts is not hashed")]
    let mut paying_places = FxHashSet::default();
    let mut alive = FxHashSet::default();
    let mut findings = Vec::new();
    for table in tables.iter().filter(|table| may_hide_an_entry(table)) {
        let Fates { dead, divisions } =
            reachability.fates(table, &|entry| !alive.contains(&entry.id()));
        log.extend(divisions.iter().map(|division| divides_by_zero(division, resolver)));
        let is_dead = |entry: &&Entry| dead.contains(&entry.id());
        findings.extend(
            table.entries.iter().filter(is_dead).filter_map(|it| never_pays(it, None, table)),
        );
        visit_all(&table.entries, |entry| {
            if !is_dead(&entry) {
                if alive.insert(entry.id()) {
                    paying_places.insert(entry.site.location());
                }
                let parts = entry.parts().iter().filter(is_dead);
                findings.extend(parts.filter_map(|part| never_pays(part, None, table)));
                let children = entry.children().iter().filter(is_dead);
                findings.extend(children.filter_map(|child| never_pays(child, Some(entry), table)));
            }
        });
    }
    log.extend(findings.into_iter().filter(|finding| !paying_places.contains(finding.location())));
}

/// Whether an entry can be dead for a reason that compiling does not see.
fn may_hide_an_entry(table: &PlayerTable) -> bool {
    let mut found = !table.variables.is_empty();
    visit_all(&table.entries, |entry| {
        found |= entry.needs_circumstances()
            || (entry.payout.rules().is_some() && !entry.children().is_empty());
    });
    found
}

fn check_unread_variables(
    tables: &[&PlayerTable],
    resolver: &Resolver,
    coverage: Coverage,
    log: &mut Log,
) {
    if resolver.variables().next().is_none() {
        return;
    }
    let mut read = FxHashSet::default();
    let mut set = FxHashSet::default();
    let mut has_broken_entry = false;
    for table in tables {
        visit_all(&table.entries, |entry| {
            has_broken_entry |=
                matches!(entry.payout, Payout::Barren(ShortfallCause::BrokenEntry, _));
            read.extend(entry.formulas().iter().flat_map(|formula| formula.expression.variables()));
            set.extend(entry.assignments().iter().chain(entry.bindings()).map(|it| it.slot));
        });
    }
    // What a broken entry reads is not known.
    if has_broken_entry {
        return;
    }
    for (slot, (name, _)) in
        resolver.variables().enumerate().filter(|(slot, _)| !read.contains(slot))
    {
        let mut unused = Diagnostic::warning(
            Code::UnusedField,
            format!("no formula reads the variable `{name}`"),
        );
        if coverage == Coverage::OneFile && !set.contains(&slot) {
            unused = unused.with_severity(Severity::Note).with_help("another file may");
        }
        log.push(unused.at(resolver.place_of_variable(name)));
    }
}

fn divides_by_zero(
    Division { formula, span, values }: &Division<'_>,
    resolver: &Resolver,
) -> Diagnostic {
    let value =
        |&(slot, value): &(usize, i64)| format!("`{}` is {value}", resolver.0.variables.at(slot).0);
    let values = join_words(values.iter().map(value), "and");
    Diagnostic::warning(
        Code::Formula,
        format!("this {} when {values}", formula.text.fault_at(span)),
    )
    .with_help("nothing then comes of it; guard it with `if`, `max` or a `when`")
    .at(formula.site.formula(formula.key, formula.text.as_str(), span.clone()))
}

/// Returns the finding for a dead entry within `holder`, unless its own keys say why it is dead.
fn never_pays(entry: &Entry, holder: Option<&Entry>, table: &PlayerTable) -> Option<Diagnostic> {
    if entry.site.is_dead || entry.is_switched_off() {
        return None;
    }
    let rules = holder.and_then(|holder| holder.payout.rules());
    let (why, severity) = match rules.filter(|_| entry.formulas_of_terms().is_empty()) {
        Some(rules) if rules.replacements().iter().any(|it| it.id() == entry.id()) => {
            ("no pick can find the player with that many copies", Severity::Warning)
        }
        Some(rules) if rules.if_owned.is_some() => (
            "`otherwise` is for a pool that runs out, and `ifOwned` takes nothing out of this one",
            Severity::Warning,
        ),
        // Such an `otherwise` may be there for other cards or items than these.
        Some(_) => ("`otherwise` is for a pool that runs out, and this one cannot", Severity::Note),
        None if table.variables.is_empty() => ("no flags let it", Severity::Warning),
        None => ("no values that the variables can come to let it", Severity::Warning),
    };
    let finding = Diagnostic::warning(Code::DeadEntry, format!("this entry never pays: {why}"));
    Some(finding.with_severity(severity).at(entry.site.location()))
}

/// Whether the table can grant anything in some circumstances.
pub(super) fn can_pay(table: &PlayerTable, has_deck: bool) -> bool {
    let has_something = |entry: &Entry| match &entry.payout {
        _ if entry.site.is_dead => false,
        Payout::Picks(picks) => match &picks.supply {
            Supply::Cards(source) => !source.is_always_empty(),
            Supply::Items(source) => source
                .pool(Colors::ALL)
                .slots
                .iter()
                .any(|slot| matches!(slot.prize(), Prize::Item(_))),
            Supply::EnemyDeck(_) => has_deck,
        },
        _ => true,
    };
    // Other tables may set its variables to anything.
    let reachability = Reachability::new(&[], &table.resolver, Context::new(), Freedom::Play);
    reachability.can_any_pay(table, &has_something)
}
