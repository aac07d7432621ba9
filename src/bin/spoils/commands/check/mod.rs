//! `spoils check`: every fault of a file, a game or a plane, and mending those that can be.

mod github;
mod json;
mod mend;
mod patch;
mod text;

use std::io::Write;
use std::path::Path;

use spoils::adventure::FileKind;
use spoils::analysis::CheckOptions;
use spoils::authoring::Baseline;
use spoils::formats::forge::{Drafts, PlaneFolders};
use spoils::{Code, Diagnostic, Severity};

use crate::args::{Check, FindingsFormat};
use crate::failure::Failure;
use crate::input::{self, AuthoredFile, Checked, Checker, Whole};
use crate::output::{self, Product, counted};

/// One game, plane or file, to be checked as often as fixing it takes.
struct Job<'a> {
    args: &'a Check,
    whole: Whole,
    /// Absent for a whole game or plane.
    file: Option<AuthoredFile>,
    options: CheckOptions,
    baseline: Option<Baseline>,
    checker: Checker<'a>,
}

/// What one check of a [`Job`] has to report.
struct Outcome {
    checked: Checked,
    /// How many findings the baseline kept out.
    known: usize,
    /// How many of those `--fix` would have mended.
    known_with_fix: usize,
    /// How many errors the game or the plane has outside the file that was asked about.
    errors_elsewhere: usize,
}

pub fn run(args: &Check, out: &mut dyn Write) -> Result<(), Failure> {
    if let Some(path) = &args.write_baseline {
        output::protect_inputs(path, Product::Baseline, &args.inputs.paths_with(&args.path))?;
    }
    let mut job = match Job::new(args) {
        Err(Failure::Input(error)) if error.code() != Code::Io => {
            return report(error.diagnostics(), args, out);
        }
        job => job?,
    };
    let mut outcome = job.check(&Drafts::new())?;
    if args.fix {
        let (mended, after) = mend::mend(&mut job, &outcome.checked.findings)?;
        if args.dry_run {
            let shown = mended.show_patch(out);
            job.mention_baseline(&outcome);
            return verdict(&outcome.checked.findings, args).and(Ok(shown?));
        }
        mended.save()?;
        outcome = after.unwrap_or(outcome);
    }
    job.mention_what_is_left_out(&outcome);
    match &args.write_baseline {
        Some(path) => write_baseline(path, &job, &outcome.checked, out),
        None => report(&outcome.checked.findings, args, out),
    }
}

fn write_baseline(
    path: &Path,
    job: &Job<'_>,
    checked: &Checked,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let can_record =
        |finding: &Diagnostic| !checked.is_cut_short() && Baseline::can_record(finding);
    let (recorded, hiding): (Vec<_>, Vec<_>) =
        checked.findings.iter().cloned().partition(can_record);
    // An earlier baseline may have records of the findings that are hidden now.
    if hiding.is_empty() || !path.is_file() {
        output::replace_file(
            path,
            Baseline::new(&recorded, |file| job.path_of(file)).to_json().as_bytes(),
        )?;
        output::note(&format!(
            "recorded {} in {}",
            counted(recorded.len(), "finding"),
            path.display()
        ));
    } else {
        output::note(&format!("{} is left as it is", path.display()));
    }
    if hiding.is_empty() {
        return Ok(());
    }
    output::note(
        "a fault that hides others is never recorded; mend these, and write the baseline again",
    );
    report(&hiding, job.args, out).and(Err(Failure::AlreadyShown))
}

fn report(found: &[Diagnostic], args: &Check, out: &mut dyn Write) -> Result<(), Failure> {
    let shown = match if args.json { FindingsFormat::Json } else { args.format } {
        FindingsFormat::Text => text::write(out, found, args),
        FindingsFormat::Json => json::write(out, found),
        FindingsFormat::Github => github::write(out, found),
    };
    // A reader that stops early does not make the input sound.
    verdict(found, args).and(shown.map_err(Failure::from))
}

fn verdict(found: &[Diagnostic], args: &Check) -> Result<(), Failure> {
    let least_failing = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = found.iter().any(|finding| finding.severity() >= least_failing);
    if fails { Err(Failure::AlreadyShown) } else { Ok(()) }
}

impl<'a> Job<'a> {
    fn new(args: &'a Check) -> Result<Self, Failure> {
        let Check { path, inputs, .. } = args;
        if args.fix && !args.dry_run && path.as_os_str() == "-" {
            return Err(Failure::usage(
                "--fix cannot write to standard input; name a file, or add --dry-run",
            ));
        }
        let baseline = match args.baseline.as_deref().map(input::read) {
            Some(Err(Failure::Input(error))) => return Err(Failure::Argument(error)),
            Some(source) => Some(Baseline::from_json(source?).map_err(Failure::Argument)?),
            None => None,
        };
        let mut file = None;
        let whole = if !path.is_dir() {
            Whole::around(file.insert(AuthoredFile::new(path, input::read(path)?, inputs)), inputs)
        } else if input::is_game(path, inputs) {
            input::mention_outer_game(path);
            Whole::Game(Some(path.clone()))
        } else {
            Whole::Plane(input::with_common(PlaneFolders::new(path), inputs))
        };
        let options = args.selection.options(&whole);
        Ok(Self { args, whole, file, options, baseline, checker: Checker::new(inputs) })
    }

    fn check(&mut self, drafts: &Drafts) -> Result<Outcome, Failure> {
        if let Some(file) = &mut self.file
            && let Some(draft) = drafts.read(&file.path)?
        {
            file.source = draft;
        }
        let files = Vec::from_iter(&self.file);
        let mut checked = self.checker.check(&self.whole, &files, drafts, &self.options)?;
        let mut errors_elsewhere = 0;
        if let Some(file) = &self.file
            && checked.compiled.is_some()
        {
            let is_elsewhere = |it: &mut Diagnostic| !file.is_concerned_by(it, &self.args.inputs);
            let others = checked.findings.extract_if(.., is_elsewhere);
            errors_elsewhere = others.filter(|it| it.severity() == Severity::Error).count();
        }
        let with_fix = |found: &[Diagnostic]| mend::fixes(found, self.args.guess).count();
        let (all, all_with_fix) = (checked.findings.len(), with_fix(&checked.findings));
        if let Some(baseline) = self.baseline.as_ref().filter(|_| !checked.is_cut_short()) {
            checked.findings = baseline.unknown(&checked.findings, |file| self.path_of(file));
        }
        let known_with_fix = all_with_fix - with_fix(&checked.findings);
        let known = all - checked.findings.len();
        Ok(Outcome { checked, known, known_with_fix, errors_elsewhere })
    }

    /// The game or the plane that the file is a part of, in words.
    fn around_file(&self) -> Option<String> {
        match &self.whole {
            _ if self.file.is_none() => None,
            Whole::Game(folder) => Some(format!("game {}", folder.as_ref()?.display())),
            whole => Some(format!("plane {}", whole.plane()?.own().display())),
        }
    }

    /// A file's name in a baseline. One outside the game or the plane, such as an edition, goes by its last part.
    fn path_of(&self, file: &str) -> String {
        let last_part = || Path::new(file).file_name().unwrap_or_default().to_string_lossy().into();
        let within = match (&self.whole, &self.file) {
            (_, Some(named)) => named.folders.path_of(file),
            (Whole::Plane(folders), None) => folders.path_of(file),
            (Whole::Game(folder), None) => {
                folder.as_ref().and_then(|it| PlaneFolders::new(it).path_of(file))
            }
        };
        within.unwrap_or_else(last_part)
    }

    fn mention_what_is_left_out(&self, outcome: &Outcome) {
        let Outcome { checked, errors_elsewhere, .. } = outcome;
        if let Some(folders) = self.whole.plane() {
            input::mention_missing_common(folders);
        }
        let plane = checked.compiled.as_ref().and_then(|compiled| compiled.plane.as_deref());
        if let Some(plane) = plane.filter(|_| self.file.is_none()) {
            input::mention_empty_plane(plane);
        }
        checked.are_samples.explain(&checked.findings);
        if let Some(whole) = self.around_file() {
            let rest = match errors_elsewhere {
                0 => String::new(),
                &errors => format!(", whose other files have {}", counted(errors, "error")),
            };
            output::note(&format!("checked as part of the {whole}{rest}"));
        } else if self.file.as_ref().is_some_and(|file| file.kind == Some(FileKind::Map)) {
            output::note("the map is in no plane, so its enemies and shops are not looked up");
        }
        self.mention_baseline(outcome);
    }

    fn mention_baseline(&self, outcome: &Outcome) {
        let Some(baseline) = &self.baseline else { return };
        let Outcome { known, known_with_fix, .. } = outcome;
        let mut note = format!("the baseline hides {}", counted(*known, "finding"));
        if baseline.len() > *known && self.around_file().is_none() {
            let gone = baseline.len() - known;
            note += &format!(", and has {gone} more that --write-baseline would now drop");
        }
        output::note(&note);
        if self.args.fix && *known_with_fix > 0 {
            output::note(&format!("without --baseline, --fix mends {known_with_fix} of them"));
        }
    }
}
