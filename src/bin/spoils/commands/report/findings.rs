//! The findings, each with the source lines that it points at.

use std::ops::Range;

use rustc_hash::FxHashMap;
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
    #[serde(skip_serializing_if = "Option::is_none")]
    owner: Option<String>,
    quote: Option<Quote>,
}

/// The position of a finding among the folded ones, and of one occurrence of it.
pub type Position = (usize, usize);

/// The folded findings by where they are and whose, so that a source need not look through them all.
pub struct Index<'a> {
    folded: &'a [Vec<&'a Diagnostic>],
    /// The findings of each file, sorted by the byte at which they start.
    by_file: FxHashMap<Option<&'a str>, Vec<(usize, Position)>>,
    by_owner: FxHashMap<&'a str, Vec<Position>>,
}

impl<'a> Index<'a> {
    pub fn new(folded: &'a [Vec<&'a Diagnostic>]) -> Self {
        let mut index =
            Self { folded, by_file: FxHashMap::default(), by_owner: FxHashMap::default() };
        for (position, occurrences) in folded.iter().enumerate() {
            for (occurrence, finding) in occurrences.iter().enumerate() {
                let (location, position) = (finding.location(), (position, occurrence));
                index
                    .by_file
                    .entry(location.file())
                    .or_default()
                    .push((bytes(location).start, position));
                if let Some(owner) = finding.owner() {
                    index.by_owner.entry(owner).or_default().push(position);
                }
            }
        }
        index.by_file.values_mut().for_each(|findings| findings.sort_unstable());
        index
    }

    pub fn at(&self, (position, occurrence): Position) -> &'a Diagnostic {
        self.folded[position][occurrence]
    }

    /// The findings that start within `location`.
    pub fn starting_in(&self, location: &Location) -> Vec<Position> {
        let in_file = self.by_file.get(&location.file()).map_or(&[][..], Vec::as_slice);
        let Range { start, end } = bytes(location);
        let from_start = &in_file[in_file.partition_point(|it| it.0 < start)..];
        from_start.iter().take_while(move |it| it.0 <= end).map(|it| it.1).collect()
    }

    pub fn of_owner(&self, owner: &str) -> impl Iterator<Item = Position> {
        self.by_owner.get(owner.trim()).into_iter().flatten().copied()
    }
}

fn bytes(location: &Location) -> Range<usize> {
    location.snippet().map(|(_, span)| span).unwrap_or_default()
}

impl Finding {
    pub fn new(same: &[&Diagnostic], files: &FileNames) -> Option<Self> {
        let first = same.first()?;
        let occurrence = |finding: &&Diagnostic| Occurrence {
            place: files.describe(finding.location()),
            owner: finding.owner().map(shown),
            quote: quote(finding.location()),
        };
        Some(Self {
            severity: first.severity().to_string(),
            code: first.code().as_str(),
            meaning: first.code().summary(),
            message: first.message().to_owned(),
            help: first.help().map(str::to_owned),
            occurrences: same.iter().map(occurrence).collect(),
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
