//! `--fix`.
//!
//! Two fixes may touch, and one may bring the next to light: a key in the right case shows that its
//! value needs brackets. So fixes are made in drafts, which are checked again until nothing is left
//! to mend. Only then is each file written, once and atomically.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Diagnostic, Fix};

use super::{Job, Outcome, patch};
use crate::failure::Failure;
use crate::output::{self, counted};

/// Only lists within lists need more than a few rounds, and those are limited to this depth.
const MOST_ROUNDS: usize = 128;

/// The files that fixes change, by their paths with no links in them.
#[derive(Default)]
pub struct Mended(BTreeMap<PathBuf, MendedFile>);

struct MendedFile {
    /// As findings give it.
    name: String,
    old: Vec<u8>,
    new: Vec<u8>,
    fixes: usize,
}

/// Makes the fixes of `found` in memory. If there are any, it also returns the last check.
pub fn mend(job: &mut Job<'_>, found: &[Diagnostic]) -> Result<(Mended, Option<Outcome>), Failure> {
    let mut mended = Mended::default();
    let mut drafts = Drafts::new();
    let mut last: Option<Outcome> = None;
    for round in 0..MOST_ROUNDS {
        let found = last.as_ref().map_or(found, |last| &last.checked.findings);
        let mut by_file = fixes_by_file(found, job.args.guess);
        let all_files = by_file.len();
        by_file.retain(|real, _| !is_of_forge(real, job));
        if round == 0 && by_file.len() < all_files {
            output::note("the files of the `res` folder that are not the plane's are left alone");
        }
        for real in by_file.keys().filter(|real| round == 0 && output::is_read_only(real)) {
            output::note(&format!("{} is read-only, and is left as it is", real.display()));
        }
        by_file.retain(|real, _| !output::is_read_only(real));
        if by_file.is_empty() {
            break;
        }
        for (real, fixes) in by_file {
            let new = mended.apply(&real, &fixes, job)?;
            drafts.insert(real, new);
        }
        last = Some(job.check(&drafts)?);
    }
    Ok((mended, last))
}

pub fn fixes(found: &[Diagnostic], with_guesses: bool) -> impl Iterator<Item = Fix> {
    found.iter().filter_map(Diagnostic::fix).filter(move |fix| fix.is_safe() || with_guesses)
}

/// A file that is known by two names has the fixes of only the first, since they are the same.
fn fixes_by_file(found: &[Diagnostic], with_guesses: bool) -> BTreeMap<PathBuf, Vec<Fix>> {
    let mut by_name = BTreeMap::<String, Vec<Fix>>::new();
    for fix in fixes(found, with_guesses) {
        if let Some(name) = fix.location().file() {
            by_name.entry(name.to_owned()).or_default().push(fix);
        }
    }
    let mut by_file = BTreeMap::new();
    for (name, fixes) in by_name {
        // Standard input has no path.
        let real = fs::canonicalize(&name).unwrap_or_else(|_| "-".into());
        by_file.entry(real).or_insert(fixes);
    }
    by_file
}

/// Whether a file is the game's and not the author's: a precon, or part of a `common` that was
/// found only through `--cards`.
fn is_of_forge(file: &Path, job: &Job<'_>) -> bool {
    let Some(folders) = job.whole.plane() else { return false };
    let inputs = &job.args.inputs;
    let is_under = |folder: &Path| fs::canonicalize(folder).is_ok_and(|it| file.starts_with(it));
    let beside = PlaneFolders::new(folders.own());
    let own_common = inputs.common.as_deref().or(beside.common());
    if is_under(folders.own()) || own_common.is_some_and(is_under) {
        return false;
    }
    !inputs.named_files().any(is_under)
}

impl Mended {
    /// Returns the file's new content.
    fn apply(&mut self, real: &Path, fixes: &[Fix], job: &Job<'_>) -> Result<&[u8], Failure> {
        let name = fixes[0].location().file().unwrap_or_default().to_owned();
        let old = match (self.0.get(real), &job.file) {
            (Some(_), _) => Vec::new(),
            (None, Some(file)) if real.as_os_str() == "-" => file.source.text().into(),
            (None, _) => read(real)?,
        };
        let unchanged = MendedFile { name, new: old.clone(), old, fixes: 0 };
        let file = self.0.entry(real.to_owned()).or_insert(unchanged);
        file.new = Fix::apply(fixes, &file.new)?;
        file.fixes += Fix::compatible(fixes).len();
        Ok(&file.new)
    }

    pub fn show_patch(&self, out: &mut dyn Write) -> io::Result<()> {
        for file in self.0.values() {
            patch::write(out, &file.name, &file.old, &file.new)?;
        }
        output::note(&format!("--fix would make {}", self.summary()));
        Ok(())
    }

    pub fn save(&self) -> Result<(), Failure> {
        for (real, file) in &self.0 {
            if read(real)? != file.old {
                let message = format!("{} has changed since it was checked; run again", file.name);
                return Err(Failure::Usage(message));
            }
            output::replace_file(real, &file.new)?;
        }
        output::note(&format!("made {}", self.summary()));
        Ok(())
    }

    fn summary(&self) -> String {
        match self.0.values().map(|file| file.fixes).sum() {
            0 => "no fixes".to_owned(),
            1 => "1 fix".to_owned(),
            fixes => format!("{fixes} fixes in {}", counted(self.0.len(), "file")),
        }
    }
}

fn read(path: &Path) -> Result<Vec<u8>, Failure> {
    fs::read(path).map_err(|why| Failure::unreadable(path, &why))
}
