//! Findings as the workflow commands of GitHub Actions, which show beside a pull request's lines.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

use spoils::{Diagnostic, Escaped, Severity};

use crate::output::findings;

pub fn write(out: &mut dyn Write, found: &[Diagnostic]) -> io::Result<()> {
    for finding in found {
        let command = match finding.severity() {
            Severity::Error => "error",
            Severity::Warning => "warning",
            _ => "notice",
        };
        let mut message = findings::with_help(finding);
        if let Some(owner) = finding.owner() {
            message = format!("{}: {message}", Escaped(owner));
        }
        writeln!(out, "::{command} {}::{}", properties(finding).join(","), escape_data(&message))?;
    }
    Ok(())
}

fn properties(finding: &Diagnostic) -> Vec<String> {
    let start = finding.location();
    let end = start.end();
    let mut properties = Vec::new();
    properties
        .extend(start.file().map(|file| format!("file={}", escape_property(&from_here(file)))));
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

/// GitHub knows a file by its path from the top of the checkout, which is where a step runs.
fn from_here(file: &str) -> String {
    let (Ok(real), Ok(here)) = (fs::canonicalize(file), fs::canonicalize(".")) else {
        return file.to_owned();
    };
    let path = real.strip_prefix(here).unwrap_or(Path::new(file));
    path.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")
}

fn escape_data(text: &str) -> String {
    let escaped = text.replace('%', "%25").replace('\r', "%0D").replace('\n', "%0A");
    Escaped(&escaped).to_string()
}

fn escape_property(text: &str) -> String {
    escape_data(text).replace(':', "%3A").replace(',', "%2C")
}
