//! `spoils check`: every fault of a reward file or a plane.

use std::io::{self, Write};

use serde::Serialize;
use spoils::analysis::{self, CheckOptions};
use spoils::carddef::equipment::Relics;
use spoils::formats::forge;
use spoils::{Diagnostic, Severity};

use crate::args::Check;
use crate::failure::Failure;
use crate::input::{self, Circumstances, LoadedPlane};
use crate::output::{self, BAD, DOUBTFUL, GOOD, counted, findings};

#[derive(Serialize)]
struct Line<'a> {
    severity: String,
    code: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    column: Option<usize>,
    message: String,
    path: &'a str,
    help: Option<&'a str>,
}

pub fn run(args: &Check, out: &mut dyn Write) -> Result<(), Failure> {
    let is_plane = args.path.is_dir();
    let options = CheckOptions::new()
        .forge(args.forge || (is_plane && !args.no_forge))
        .allow(args.allow.clone());
    let outcome = if is_plane { check_plane(args, &options) } else { check_file(args, &options) };
    let found = match outcome {
        // A fault in a config or a deck is a finding too.
        Err(Failure::Input(error)) if error.code() != spoils::Code::Io => {
            error.diagnostics().to_vec()
        }
        outcome => options.select(outcome?),
    };
    let least_failing = if args.deny_warnings { Severity::Warning } else { Severity::Error };
    let fails = found.iter().any(|finding| finding.severity() >= least_failing);
    let shown = if args.json {
        found.iter().try_for_each(|finding| output::json::line(out, &line(finding)))
    } else {
        show(&found, args.all, out)
    };
    // A reader that stops early does not make the input sound.
    if fails { Err(Failure::AlreadyShown) } else { Ok(shown?) }
}

fn check_file(args: &Check, options: &CheckOptions) -> Result<Vec<Diagnostic>, Failure> {
    let source = input::read_rewards(&args.path)?;
    let (resolver, are_samples) = input::load_resolver(&args.inputs)?;
    let relics = input::read_optional(args.inputs.relics.as_deref())?;
    let circumstances = Circumstances::new(&args.inputs, &resolver, relics.as_ref())?;
    let decks = forge::load_decks(&args.path, &analysis::readable_entries(&source), &resolver);
    let mut found = decks.unwrap_or_else(|error| error.diagnostics().to_vec());
    found.extend(analysis::check_file(source, &resolver, &circumstances.context(), options));
    found.extend(relics.iter().flat_map(|relics| Relics::check(relics, &resolver)));
    are_samples.explain(&found);
    Ok(found)
}

fn check_plane(args: &Check, options: &CheckOptions) -> Result<Vec<Diagnostic>, Failure> {
    let loaded = LoadedPlane::load(&args.path, &args.inputs)?;
    let found = loaded.check(options);
    loaded.are_samples.explain(&found);
    Ok(found)
}

fn line(finding: &Diagnostic) -> Line<'_> {
    let location = finding.location();
    Line {
        severity: finding.severity().to_string(),
        code: finding.code().as_str(),
        file: location.file(),
        line: location.line(),
        column: location.column(),
        message: match finding.help() {
            Some(help) => format!("{}; {help}", finding.message()),
            None => finding.message().to_owned(),
        },
        path: location.path(),
        help: finding.help(),
    }
}

fn show(found: &[Diagnostic], unfolded: bool, out: &mut dyn Write) -> io::Result<()> {
    let groups = if unfolded {
        found.iter().map(|finding| vec![finding]).collect()
    } else {
        findings::fold(found)
    };
    findings::write(out, &groups)?;
    let count = |severity| found.iter().filter(|finding| finding.severity() == severity).count();
    let errors = count(Severity::Error);
    let warnings = count(Severity::Warning);
    let notes = count(Severity::Note);
    let style = if errors > 0 {
        BAD
    } else if warnings > 0 {
        DOUBTFUL
    } else {
        GOOD
    };
    writeln!(
        out,
        "{style}{}, {}, {}{style:#}",
        counted(errors, "error"),
        counted(warnings, "warning"),
        counted(notes, "note")
    )
}
