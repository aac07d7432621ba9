//! The findings, each with the source lines that it points at.

use serde::Serialize;
use spoils::{Diagnostic, Location};

use super::file_names::FileNames;
use super::shown;

/// The most characters that are quoted before a fault, and from its start on.
const QUOTED_BEFORE: usize = 60;
const QUOTED_FROM: usize = 240;

/// A source line: before the fault, the fault, and after it.
pub type Quote = [String; 3];

/// Findings that differ only in their place.
#[derive(Serialize)]
pub struct Finding {
    severity: String,
    code: &'static str,
    meaning: &'static str,
    message: String,
    help: Option<String>,
    occurrences: Vec<Occurrence>,
}

#[derive(Serialize)]
struct Occurrence {
    place: String,
    quote: Option<Quote>,
}

impl Finding {
    pub fn new(same: &[&Diagnostic], files: &FileNames) -> Option<Self> {
        let first = same.first()?;
        let occurrence = |location: &Location| Occurrence {
            place: files.describe(location),
            quote: quote(location),
        };
        Some(Self {
            severity: first.severity().to_string(),
            code: first.code().as_str(),
            meaning: first.code().summary(),
            message: first.message().to_owned(),
            help: first.help().map(str::to_owned),
            occurrences: same.iter().map(|finding| occurrence(finding.location())).collect(),
        })
    }
}

/// The line of a place, cut short where it is long. A place of several lines is joined into one,
/// since its first is often a lone bracket.
pub fn quote(location: &Location) -> Option<Quote> {
    let (text, span) = location.snippet()?;
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let before: Vec<_> =
        text[..span.start].chars().rev().take_while(in_line).take(QUOTED_BEFORE).collect();
    let before: String = before.into_iter().rev().collect();
    let mut lines = text[span.clone()].lines();
    let first = lines.next().unwrap_or_default().chars();
    let mut joined = first.chain(lines.flat_map(|line| " ".chars().chain(line.trim().chars())));
    let mut fault: String = joined.by_ref().take(QUOTED_FROM).collect();
    let room = QUOTED_FROM - fault.chars().count();
    let after: String = text[span.end..].chars().take_while(in_line).take(room).collect();
    fault.extend(joined.next().map(|_| '…'));
    let parts = [before.trim_start(), &fault, &after].map(|part| shown(&part.replace('\t', " ")));
    if parts.concat().trim().is_empty() { None } else { Some(parts) }
}
