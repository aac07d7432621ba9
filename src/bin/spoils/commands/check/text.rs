//! Findings for people, and the counts that close them.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::io::{self, Write};

use spoils::{Diagnostic, Severity};

use crate::args::Check;
use crate::output::{Align, BAD, BOLD, Columns, DOUBTFUL, GOOD, PLAIN, counted, findings};

/// The owners that are listed without `--all`.
const MOST_OWNERS: usize = 10;

pub fn write(out: &mut dyn Write, found: &[Diagnostic], args: &Check) -> io::Result<()> {
    let groups = if args.all {
        found.iter().map(|finding| vec![finding]).collect()
    } else {
        findings::fold(found)
    };
    findings::write(out, &groups)?;
    by_code(out, found)?;
    by_owner(out, found, args.all)?;
    totals(out, found)
}

/// The findings that have each key, the largest group first.
fn ranked<'a>(
    found: &'a [Diagnostic],
    key: impl Fn(&'a Diagnostic) -> Option<&'a str>,
) -> Vec<(&'a str, Vec<&'a Diagnostic>)> {
    let mut groups = BTreeMap::<_, Vec<_>>::new();
    for finding in found {
        if let Some(key) = key(finding) {
            groups.entry(key).or_default().push(finding);
        }
    }
    let mut groups = Vec::from_iter(groups);
    groups.sort_by_key(|(_, group)| Reverse(group.len()));
    groups
}

fn by_code(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    if found.is_empty() {
        return Ok(());
    }
    let mut columns = Columns::new([Align::Right, Align::Left, Align::Left]);
    for (code, group) in ranked(found, |finding| Some(finding.code().as_str())) {
        columns.row(PLAIN, [&group.len().to_string(), code, &what_mends(&group)]);
    }
    writeln!(out, "{BOLD}by code{BOLD:#}")?;
    columns.write(out)
}

fn what_mends(group: &[&Diagnostic]) -> String {
    let fixes: Vec<_> = group.iter().filter_map(|finding| finding.fix()).collect();
    let safe = fixes.iter().filter(|fix| fix.is_safe()).count();
    match (safe, fixes.len() - safe) {
        (0, 0) => String::new(),
        (safe, 0) => format!("--fix mends {safe}"),
        (0, guesses) => format!("--fix --guess mends {guesses}"),
        (safe, guesses) => format!("--fix mends {safe}, and with --guess {guesses} more"),
    }
}

fn by_owner(out: &mut dyn Write, found: &[Diagnostic], all: bool) -> io::Result<()> {
    let owners = ranked(found, Diagnostic::owner);
    if owners.is_empty() {
        return Ok(());
    }
    let shown = if all { owners.len() } else { owners.len().min(MOST_OWNERS) };
    let mut columns = Columns::new([Align::Right, Align::Left]);
    for (owner, group) in &owners[..shown] {
        columns.row(PLAIN, [&group.len().to_string(), owner]);
    }
    writeln!(out, "{BOLD}by owner{BOLD:#}")?;
    columns.write(out)?;
    crate::output::mention_rest(out, owners.len() - shown)
}

fn totals(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    let count = |severity| found.iter().filter(|finding| finding.severity() == severity).count();
    let errors = count(Severity::Error);
    let warnings = count(Severity::Warning);
    let notes = count(Severity::Note);
    let style = if errors > 0 {
        BAD
    } else if warnings > 0 {
        DOUBTFUL
    } else {
        GOOD
    };
    writeln!(
        out,
        "{style}{}, {}, {}{style:#}",
        counted(errors, "error"),
        counted(warnings, "warning"),
        counted(notes, "note")
    )
}
