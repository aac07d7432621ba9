//! What can never pay at a place, with its source line.

use serde::Serialize;
use spoils::analysis::Pool;
use spoils::{Code, Diagnostic, Location, RewardSource, Severity};

use super::file_names::FileNames;
use super::findings::{Quote, quote};

#[derive(Serialize)]
pub struct Dead {
    why: String,
    help: Option<String>,
    place: String,
    quote: Option<Quote>,
}

/// Each entry that cannot pay, or else the whole place if it cannot. `findings` are those about it.
pub fn of(
    source: &RewardSource,
    pools: &[Pool<'_>],
    findings: &[&Diagnostic],
    files: &FileNames,
) -> Vec<Dead> {
    let at = |location: &Location, why: String| Dead {
        why,
        help: None,
        place: files.describe(location),
        quote: quote(location),
    };
    let found = |finding: &&Diagnostic| Dead {
        help: finding.help().map(str::to_owned),
        ..at(finding.location(), finding.message().to_owned())
    };
    if pools.is_empty() {
        return vec![at(source.location(), format!("this {} has no entries", source.kind()))];
    }
    let fatal: Vec<_> = findings.iter().copied().filter(|it| is_fatal(it, pools)).collect();
    let mut dead: Vec<_> = fatal.iter().map(found).collect();
    // An entry that is switched off may be meant to be, and so is no finding.
    for location in pools.iter().filter(|pool| pool.is_switched_off()).map(Pool::location) {
        if !fatal.iter().any(|finding| location.contains(finding.location())) {
            dead.push(at(&location, "this entry's probability or count is 0".to_owned()));
        }
    }
    if dead.is_empty() {
        dead.extend(findings.iter().filter(|it| it.code() == Code::NeverPays).map(found));
    }
    dead
}

fn is_fatal(finding: &Diagnostic, pools: &[Pool<'_>]) -> bool {
    match finding.code() {
        Code::EmptyPool | Code::EmptyDeckPool | Code::NoDeck | Code::DeadEntry => true,
        // An entry with an error is left out.
        _ => {
            finding.severity() == Severity::Error
                && pools.iter().any(|pool| pool.location().contains(finding.location()))
        }
    }
}
