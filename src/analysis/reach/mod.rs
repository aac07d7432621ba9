//! Findings that depend on which values the variables can come to.
//!
//! The tables are rolled in every way, in any order, from the variables' starts. What matters is only
//! what can happen, at any difficulty and with any flags. A variable that no entry sets is the game's,
//! and is *free*: it is tried at each value within its bounds, or at a sample if those are too many.
//!
//! A division is reported only with values that were reached. An entry is reported as dead only if
//! the search was complete. So where it is not, the variables that it could not follow are made free,
//! which can only add to what happens, and it is run again.

mod samples;
mod search;

use std::collections::BTreeSet;

use rustc_hash::FxHashSet;
use search::{Found, search};

use crate::diagnostic::{Code, Diagnostic, Log, Severity};
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::{PlayerTable, Resolver};

/// If this many searches are all incomplete, no entry is called dead.
const MOST_SEARCHES: usize = 6;

/// How much of a game some tables are.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Coverage {
    /// The tables are those of one file, whose config other files may use too.
    OneFile,
    WholePlane,
}

pub(super) fn check_variables(
    tables: &[&PlayerTable],
    resolver: &Resolver,
    coverage: Coverage,
    log: &mut Log,
) {
    let tables: Vec<&PlayerTable> =
        tables.iter().copied().filter(|it| !it.variables.is_empty()).collect();
    let mut read = BTreeSet::new();
    let mut set = BTreeSet::new();
    for table in &tables {
        visit_all(&table.entries, |entry| {
            read.extend(entry.formulas().iter().flat_map(|formula| formula.expression.variables()));
            set.extend(entry.assignments().iter().map(|assignment| assignment.slot));
        });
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

    let mut free: BTreeSet<usize> =
        (0..resolver.variables().count()).filter(|it| !set.contains(it)).collect();
    for round in 0..MOST_SEARCHES {
        let found = search(&tables, resolver, &free);
        if round == 0 {
            log.extend(found.divisions.iter().cloned());
        }
        if found.is_complete && found.unfollowed.is_subset(&free) {
            return report_dead(&tables, &found, log);
        }
        free.extend(found.unfollowed);
    }
}

fn report_dead(tables: &[&PlayerTable], found: &Found, log: &mut Log) {
    // A shared table is compiled once for those that use it, and once by itself.
    #[expect(clippy::mutable_key_type, reason = "a source's cache of line starts is not hashed")]
    let mut paying_places = FxHashSet::default();
    let mut dead: Vec<&Entry> = Vec::new();
    for table in tables {
        dead.extend(table.entries.iter().filter(|entry| !found.pays(entry)));
        visit_all(&table.entries, |entry| {
            if found.pays(entry) {
                paying_places.insert(entry.site.location());
                dead.extend(entry.children().iter().filter(|child| !found.pays(child)));
            }
        });
    }
    for entry in dead {
        let terms = entry.widest_terms();
        let is_told = entry.site.is_dead || (terms.chance.is_never() && terms.pity.is_none());
        let place = entry.site.location();
        if !is_told && terms.amount.most > 0 && !paying_places.contains(&place) {
            let message = "this entry never pays: no values that the variables can come to let it";
            log.push(Diagnostic::warning(Code::DeadEntry, message).at(place));
        }
    }
}
