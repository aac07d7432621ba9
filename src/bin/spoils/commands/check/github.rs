//! Findings as the workflow commands of GitHub Actions, which show beside a pull request's lines.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use spoils::{Diagnostic, Escaped, Severity};

use crate::output::{counted, findings};

/// GitHub shows so many commands of each kind from one step beside the lines. The rest are only in its log.
const MOST_SHOWN: usize = 10;

pub fn write(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    let [errors, warnings, notes] = [Severity::Error, Severity::Warning, Severity::Note]
        .map(|severity| Vec::from_iter(found.iter().filter(|it| it.severity() == severity)));
    errors.iter().try_for_each(|finding| write_finding(out, "error", finding))?;
    warnings.iter().try_for_each(|finding| write_finding(out, "warning", finding))?;
    if [&errors, &warnings, &notes].iter().any(|it| it.len() > MOST_SHOWN) {
        // The count is a notice itself, and so comes before the notes and takes the place of one.
        let kinds = [
            (&errors, MOST_SHOWN, "more error"),
            (&warnings, MOST_SHOWN, "more warning"),
            (&notes, MOST_SHOWN - 1, "more note"),
        ];
        let over = kinds.into_iter().filter(|(all, shown, _)| all.len() > *shown);
        let rest = Vec::from_iter(over.map(|(all, shown, noun)| counted(all.len() - shown, noun)))
            .join(", ");
        writeln!(
            out,
            "::notice title=spoils::GitHub shows {MOST_SHOWN} of each kind; the step's log has {rest}"
        )?;
    }
    notes.iter().try_for_each(|finding| write_finding(out, "notice", finding))
}

fn write_finding(out: &mut dyn Write, command: &str, finding: &Diagnostic) -> io::Result<()> {
    let mut message = findings::with_help(finding);
    if let Some(owner) = finding.owner() {
        message = format!("{}: {message}", Escaped(owner));
    }
    writeln!(out, "::{command} {}::{}", properties(finding).join(","), escape_data(&message))
}

fn properties(finding: &Diagnostic) -> Vec<String> {
    let start = finding.location();
    let end = start.end();
    let mut properties = Vec::new();
    properties
        .extend(start.file().map(|file| format!("file={}", escape_property(&in_checkout(file)))));
    let mut numbers = vec![("line", start.line()), ("endLine", end.line())];
    // GitHub takes columns only within one line.
    if start.line() == end.line() {
        numbers.extend([("col", start.column()), ("endColumn", end.column())]);
    }
    for (name, number) in numbers {
        properties.extend(number.map(|number| format!("{name}={number}")));
    }
    properties.push(format!("title={}", finding.code()));
    properties
}

/// GitHub knows a file by its path from the top of the checkout, wherever the step runs. Outside any
/// checkout, the path is from the current folder.
fn in_checkout(file: &str) -> String {
    let (Ok(real), Ok(here)) = (fs::canonicalize(file), fs::canonicalize(".")) else {
        return file.to_owned();
    };
    let workspace = std::env::var_os("GITHUB_WORKSPACE").and_then(|it| fs::canonicalize(it).ok());
    let top = real
        .ancestors()
        .find(|&folder| Some(folder) == workspace.as_deref() || folder.join(".git").exists());
    let path = real.strip_prefix(top.unwrap_or(&here)).unwrap_or(Path::new(file));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn escape_data(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    Escaped(&escaped).to_string()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
