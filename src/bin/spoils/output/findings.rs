//! Diagnostics as rustc shows them.

use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use indexmap::IndexMap;
use spoils::{Diagnostic, Escaped, Location, Severity};

/// The width to which a quoted line is cut.
const WIDTH: usize = 120;
/// The last column at which a line is quoted, since quoting costs time for all that comes before.
const LAST_QUOTED_COLUMN: usize = 20_000;
/// The most characters that are quoted from a place on.
const MOST_QUOTED: usize = 2_000;
/// Further places that a folded finding lists.
const PLACES_LISTED: usize = 4;
/// Distinct findings that commands other than `check` show.
const MOST_WARNINGS: usize = 20;

/// Shows findings on standard error.
pub fn warn(findings: &[Diagnostic]) {
    let folded = fold(findings);
    let _ = write(&mut anstream::stderr().lock(), folded.iter().take(MOST_WARNINGS));
    if folded.len() > MOST_WARNINGS {
        super::note(&format!("and {} more findings", folded.len() - MOST_WARNINGS));
    }
}

/// What is wrong and what to do about it, on one line.
pub fn with_help(finding: &Diagnostic) -> String {
    match finding.help() {
        Some(help) => format!("{}; {help}", finding.message()),
        None => finding.message().to_owned(),
    }
}

/// Gathers the findings that differ only in their place, in the order of the first of each.
pub fn fold(findings: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let mut groups = IndexMap::<_, Vec<_>>::new();
    for finding in findings {
        let key = (finding.severity(), finding.code(), finding.message(), finding.help());
        groups.entry(key).or_default().push(finding);
    }
    groups.into_values().collect()
}

/// Shows the first finding of each group in full, and where its repeats are.
pub fn write<'a>(
    out: &mut dyn Write,
    groups: impl IntoIterator<Item = &'a Vec<&'a Diagnostic>>,
) -> io::Result<()> {
    let renderer = Renderer::styled().term_width(WIDTH);
    for (first, repeats) in groups.into_iter().filter_map(|group| group.split_first()) {
        writeln!(out, "{}\n", renderer.render(&[describe(first, repeats)]))?;
    }
    Ok(())
}

fn describe<'a>(finding: &'a Diagnostic, repeats: &[&Diagnostic]) -> Group<'a> {
    let level = match finding.severity() {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::NOTE,
    };
    let mut group =
        Group::with_title(level.primary_title(finding.message()).id(finding.code().as_str()));
    let location = finding.location();
    let file = location.file().map(|file| Escaped(file).to_string());
    let path = match location.path() {
        "" => None,
        path => Some(Escaped(path).to_string()),
    };
    if let Some((text, span)) = quote(location) {
        let snippet = Snippet::source(text).path(file).line_start(location.line().unwrap_or(1));
        group = group.element(snippet.annotation(AnnotationKind::Primary.span(span).label(path)));
    } else {
        let at = |origin: Origin<'a>| match location.line().zip(location.column()) {
            Some((line, column)) => origin.line(line).char_column(column),
            None => origin,
        };
        group = group.elements(file.map(Origin::path).map(at));
        group = group.elements(path.map(|path| Level::NOTE.message(format!("at {path}"))));
    }
    let owner = finding.owner().map(|owner| Escaped(owner).to_string());
    group = group.elements(owner.map(|owner| Level::NOTE.with_name("owner").message(owner)));
    group = group.elements(finding.help().map(|help| Level::HELP.message(help)));
    if !repeats.is_empty() {
        group = group.element(Level::NOTE.message(places(repeats)));
    }
    group
}

/// The source lines of a place, safe to print, and the place within them.
fn quote(location: &Location) -> Option<(String, Range<usize>)> {
    let (text, span) = location.snippet()?;
    let column = location.column().filter(|&column| column <= LAST_QUOTED_COLUMN)?;
    let shown = |c: char| if c.is_control() && c != '\t' { char::REPLACEMENT_CHARACTER } else { c };
    let before: Vec<char> = text[..span.start].chars().rev().take(column - 1).collect();
    let mut quoted: String = before.into_iter().rev().map(shown).collect();
    let mut marked = quoted.len()..quoted.len();
    let mut rest = text[span.start..].char_indices().take(MOST_QUOTED).peekable();
    while let Some((at, c)) = rest.next() {
        match c {
            '\n' | '\r' if at >= span.len() => break,
            '\r' if matches!(rest.peek(), Some((_, '\n'))) => {}
            '\n' | '\r' => quoted.push('\n'),
            _ => quoted.push(shown(c)),
        }
        if at < span.len() {
            marked.end = quoted.len();
        }
    }
    if quoted.is_empty() { None } else { Some((quoted, marked)) }
}

fn places(repeats: &[&Diagnostic]) -> String {
    let mut text = format!("also in {}:", super::counted(repeats.len(), "other place"));
    for repeat in repeats.iter().take(PLACES_LISTED) {
        text += &format!("\n{}", repeat.location());
        if let Some(owner) = repeat.owner() {
            text += &format!(", in {}", Escaped(owner));
        }
    }
    text + if repeats.len() > PLACES_LISTED { "\n..." } else { "" }
}
