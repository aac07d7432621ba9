//! Diagnostics as rustc shows them.

use std::collections::HashMap;
use std::io::{self, Write};
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use spoils::{Diagnostic, Escaped, Location, Severity};

/// Characters of a source line that are quoted before a finding, and from its start on.
const QUOTED: (usize, usize) = (60, 100);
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

/// Gathers the findings that differ only in their place, in the order of the first of each.
pub fn fold(findings: &[Diagnostic]) -> Vec<Vec<&Diagnostic>> {
    let (mut groups, mut positions) = (Vec::<Vec<_>>::new(), HashMap::new());
    for finding in findings {
        let key = (finding.severity(), finding.code(), finding.message(), finding.help());
        let position = *positions.entry(key).or_insert_with(|| {
            groups.push(Vec::new());
            groups.len() - 1
        });
        groups[position].push(finding);
    }
    groups
}

/// Shows the first finding of each group in full, and where its repeats are.
pub fn write<'a>(
    out: &mut dyn Write,
    groups: impl IntoIterator<Item = &'a Vec<&'a Diagnostic>>,
) -> io::Result<()> {
    let renderer = Renderer::styled().term_width(QUOTED.0 + QUOTED.1 + 20);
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
    let (location, path) = (finding.location(), Escaped(finding.location().path()).to_string());
    if let Some(file) = location.file() {
        let mut origin = Origin::path(Escaped(file).to_string());
        if let Some((line, column)) = location.line().zip(location.column()) {
            origin = origin.line(line).char_column(column);
        }
        group = group.element(origin);
    }
    match quote(location) {
        Some((text, span)) => {
            let mark = AnnotationKind::Primary
                .span(span)
                .label(Some(path).filter(|path| !path.is_empty()));
            group = group.element(
                Snippet::source(text).line_start(location.line().unwrap_or(1)).annotation(mark),
            );
        }
        None if !path.is_empty() => {
            group = group.element(Level::NOTE.message(format!("at {path}")))
        }
        None => {}
    }
    group = group.elements(finding.help().map(|help| Level::HELP.message(help)));
    group.elements((!repeats.is_empty()).then(|| Level::NOTE.message(places(repeats))))
}

/// The part of the source line around a place, safe to print, and the place within it.
fn quote(location: &Location) -> Option<(String, Range<usize>)> {
    let (text, span) = location.snippet()?;
    let shown = |c: char| match c {
        '\t' => ' ',
        _ if c.is_control() => char::REPLACEMENT_CHARACTER,
        _ => c,
    };
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let mut before: Vec<char> =
        text[..span.start].chars().rev().take_while(in_line).take(QUOTED.0).collect();
    if before.len() == QUOTED.0 {
        before.extend(['.'; 3]);
    }
    let mut quoted: String = before.into_iter().rev().map(shown).collect();
    let mut marked = quoted.len()..quoted.len();
    for (index, (at, c)) in
        text[span.start..].char_indices().take_while(|(_, c)| in_line(c)).enumerate()
    {
        if index == QUOTED.1 {
            quoted.push_str("...");
            break;
        }
        quoted.push(shown(c));
        if at < span.len() {
            marked.end = quoted.len();
        }
    }
    Some((quoted, marked)).filter(|(quoted, _)| !quoted.is_empty())
}

fn places(repeats: &[&Diagnostic]) -> String {
    let mut text = format!("also in {}:", super::counted(repeats.len(), "other place"));
    for repeat in repeats.iter().take(PLACES_LISTED) {
        text += &format!("\n{}", repeat.location());
    }
    text + if repeats.len() > PLACES_LISTED { "\n..." } else { "" }
}
