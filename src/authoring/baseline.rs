//! The findings that a plane is known to have, so that only new ones need be reported.
//!
//! A finding is known by its file, owner, code and message, and never by its line. Where one owner
//! has several alike, a hash of the text that each points at tells which of them is the new one. So
//! findings are paired with records in two rounds: first those whose text is the same too, and then
//! any that are left, whose entries have been edited since.

use std::collections::HashMap;
use std::fmt::Write;

use serde::{Deserialize, Serialize};

use crate::adventure::FileKind;
use crate::diagnostic::{Code, Diagnostic, Error, Source, Subcode};
use crate::json;
use crate::rng::fnv1a;
use crate::version::Version;

/// Enough of a finding's text to tell it from its neighbours.
const MOST_HASHED: usize = 1_000;

/// A record of findings, which survives moved lines and another checkout's path.
///
/// Both methods that take findings also take `path_of`, which gives a file's name without all that
/// differs between machines. On a disk that is `formats::forge::PlaneFolders::path_of`.
///
/// ```
/// use spoils::analysis::{CheckOptions, check_file};
/// use spoils::authoring::Baseline;
/// use spoils::{Context, MemoryDatabase, Resolver};
///
/// let resolver = Resolver::new(&MemoryDatabase::new());
/// let check = |text| check_file(text, &resolver, &Context::new(), &CheckOptions::new());
/// let saved = Baseline::new(&check(r#"[{"cuont": 1}]"#), str::to_owned).to_json();
///
/// let later = check("[{\"rarty\": \"rare\"},\n {\"cuont\": 1}]");
/// let new = Baseline::from_json(saved)?.unknown(&later, str::to_owned);
/// assert_eq!(new, later[..1]);
/// # Ok::<(), spoils::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a baseline with `format`, `version` and `findings`")]
pub struct Baseline {
    format: Format,
    version: Version<1>,
    findings: Vec<Record>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Format {
    #[serde(rename = "spoils-baseline")]
    Baseline,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a finding of a baseline")]
struct Record {
    file: String,
    owner: Option<String>,
    code: String,
    message: String,
    hash: String,
}

impl Baseline {
    /// Records those of `findings` that it [can](Self::can_record).
    pub fn new(findings: &[Diagnostic], path_of: impl Fn(&str) -> String) -> Self {
        let mut findings = Vec::from_iter(records(findings, path_of).into_iter().flatten());
        findings.sort();
        Self { format: Format::Baseline, version: Version, findings }
    }

    /// Whether `finding` may be accepted. A fault that hides others, as broken syntax does, may not,
    /// since anything could then be put behind it.
    pub fn can_record(finding: &Diagnostic) -> bool {
        match finding.code() {
            Code::Io | Code::Encoding | Code::Syntax | Code::Limit | Code::UnsafePath => false,
            // What the variables can come to is not worked out beside a broken formula.
            Code::Formula | Code::UnknownVariable => !finding.is_error(),
            _ => !finding.is(Subcode::LeftUnread),
        }
    }

    /// Reads what [`to_json`](Self::to_json) wrote.
    ///
    /// # Errors
    /// If it is no baseline, or one of a later release.
    pub fn from_json(source: impl Into<Source>) -> Result<Self, Error> {
        Ok(json::deserialize(&source.into())?)
    }

    /// JSON with one finding on each line, sorted, so that it merges well.
    pub fn to_json(&self) -> String {
        let mut text = r#"{"format": "spoils-baseline", "version": 1, "findings": ["#.to_owned();
        let mut separator = "";
        for record in &self.findings {
            let line = serde_json::to_string(record).unwrap_or_default();
            let _ = write!(text, "{separator}\n  {line}");
            separator = ",";
        }
        text + "\n]}\n"
    }

    /// How many findings it records.
    pub fn len(&self) -> usize {
        self.findings.len()
    }

    /// Whether it records none.
    pub fn is_empty(&self) -> bool {
        self.findings.is_empty()
    }

    /// Those of `findings` that are new, in their order. A record stands for one finding, so a
    /// second copy of a known fault is new.
    pub fn unknown(
        &self,
        findings: &[Diagnostic],
        path_of: impl Fn(&str) -> String,
    ) -> Vec<Diagnostic> {
        let mut unpaired = HashMap::<Record, usize>::new();
        for record in &self.findings {
            *unpaired.entry(record.clone()).or_default() += 1;
        }
        let mut new: Vec<_> = findings.iter().zip(records(findings, path_of)).collect();
        new.retain(|(_, record)| record.as_ref().is_none_or(|it| !take_one(&mut unpaired, it)));

        let mut with_any_text = HashMap::new();
        for (record, count) in unpaired {
            *with_any_text.entry(record.without_hash()).or_default() += count;
        }
        new.retain(|(_, record)| {
            record.clone().is_none_or(|it| !take_one(&mut with_any_text, &it.without_hash()))
        });
        new.into_iter().map(|(finding, _)| finding.clone()).collect()
    }
}

fn take_one(counts: &mut HashMap<Record, usize>, record: &Record) -> bool {
    let Some(count @ 1..) = counts.get_mut(record) else { return false };
    *count -= 1;
    true
}

/// Returns the record of each finding that can have one.
fn records(findings: &[Diagnostic], path_of: impl Fn(&str) -> String) -> Vec<Option<Record>> {
    let file = |finding: &Diagnostic| path_of(finding.location().file().unwrap_or_default());
    findings.iter().map(|it| Baseline::can_record(it).then(|| Record::new(it, &file(it)))).collect()
}

impl Record {
    fn new(finding: &Diagnostic, file: &str) -> Self {
        use FileKind::{Enemies, Items, Map, Quests, Shops};
        // A deck's owner changes when someone else takes the deck up, and its faults do not.
        let has_own_owners =
            matches!(FileKind::at(file), Some(Enemies | Shops | Items | Quests | Map));
        let text = finding.location().snippet().map_or("", |(text, span)| &text[span]);
        let text: String = text.chars().filter(|c| !c.is_whitespace()).take(MOST_HASHED).collect();
        Self {
            file: file.to_owned(),
            owner: finding.owner().filter(|_| has_own_owners).map(str::to_owned),
            code: finding.code().to_string(),
            message: gist(finding.message()).to_owned(),
            hash: format!("{:08x}", (fnv1a(&text) >> 64) as u32),
        }
    }

    fn without_hash(self) -> Self {
        Self { hash: String::new(), ..self }
    }
}

/// A message up to its first semicolon outside quotes. What follows that, such as how many cards a
/// wider filter would find, changes with the cards and the config.
fn gist(message: &str) -> &str {
    let mut is_quoted = false;
    let is_end = |c: char| {
        is_quoted ^= c == '`';
        c == ';' && !is_quoted
    };
    message.split(is_end).next().unwrap_or(message)
}
