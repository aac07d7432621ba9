//! The findings, each with the source lines that it points at.

use serde::Serialize;
use spoils::{Diagnostic, Location};

use super::places::Places;
use super::shown;

/// The most characters that are quoted before a fault, and from its start on.
const QUOTED_BEFORE: usize = 60;
const QUOTED_FROM: usize = 160;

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
    /// The source line: before the fault, the fault, and after it.
    quote: Option<[String; 3]>,
}

impl Finding {
    pub fn new(same: &[&Diagnostic], places: &Places) -> Option<Self> {
        let first = same.first()?;
        let occurrence = |location: &Location| Occurrence {
            place: places.describe(location),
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

/// The first line of a place, cut short where it is long.
fn quote(location: &Location) -> Option<[String; 3]> {
    let (text, span) = location.snippet()?;
    let in_line = |c: &char| !matches!(c, '\n' | '\r');
    let before: Vec<_> =
        text[..span.start].chars().rev().take_while(in_line).take(QUOTED_BEFORE).collect();
    let before: String = before.into_iter().rev().collect();
    let rest: String = text[span.start..].chars().take_while(in_line).take(QUOTED_FROM).collect();
    let (fault, after) = rest.split_at(span.len().min(rest.len()));
    let parts = [before.trim_start(), fault, after].map(|part| shown(&part.replace('\t', " ")));
    // A lone bracket says nothing.
    if parts.concat().trim_end().len() > 1 { Some(parts) } else { None }
}
