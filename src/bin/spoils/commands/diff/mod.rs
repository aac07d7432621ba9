//! `spoils diff`: what a player would notice between two planes or two reward files.

mod markdown;
mod words;

use std::io::{self, Write};

use serde::Serialize;
use spoils::Escaped;
use spoils::analysis::{self, Diff, Difference, Reach, Sighted, Version};

use super::table::line::Line as RowLine;
use crate::args::{self, DiffFormat};
use crate::failure::Failure;
use crate::input::{Circumstances, LoadedPlane};
use crate::output::{self, BOLD, DIM};

/// The places that people are shown without `--all`.
const FIRST_PLACES: usize = 40;

#[derive(Serialize)]
struct Line<'a> {
    kind: &'a str,
    owner: &'a str,
    change: &'a str,
    old: Option<RowLine<'a>>,
    new: Option<RowLine<'a>>,
    gained: &'a [String],
    lost: &'a [String],
    #[serde(flatten)]
    more: More<'a>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum More<'a> {
    Place {
        difficulty: &'a str,
        flags: &'a [String],
        summary: String,
    },
    Unobtainable {
        #[serde(rename = "type")]
        what: &'a str,
    },
}

pub fn run(args: &args::Diff, out: &mut dyn Write) -> Result<(), Failure> {
    let inputs = &args.inputs;
    let [old, new] = LoadedPlane::load_pair(&args.old, &args.new, inputs)?;
    old.show_errors(inputs)?;
    new.show_errors(inputs)?;
    new.are_samples.mention();
    let mut before = Circumstances::new(inputs, old.places.resolver(), old.relics.as_ref())?;
    let after = Circumstances::new(inputs, new.places.resolver(), new.relics.as_ref())?;
    // The two may start new games at different difficulties.
    if let Ok(namesake) = old.places.resolver().difficulty(after.difficulty.name()) {
        before.difficulty = namesake;
    }
    let is_narrowed = inputs.difficulty.is_some() || !inputs.flag.is_empty();
    let diff = analysis::diff(
        Version::new(&old.places, &before.player, &before.context()),
        Version::new(&new.places, &after.player, &after.context()),
        if is_narrowed { Reach::AsGiven } else { Reach::Anywhere },
    );

    let style = words::Style { usual_difficulty: after.difficulty, is_complete: args.all };
    let shown = match args.format {
        _ if diff.is_empty() => Ok(()),
        _ if args.json => write_json(&diff, style, out),
        DiffFormat::Json => write_json(&diff, style, out),
        DiffFormat::Markdown => markdown::write(&diff, style, out),
        DiffFormat::Text => write_text(&diff, style, out),
    };
    // A reader that stops early does not make the two alike.
    if args.exit_code && !diff.is_empty() { Err(Failure::AlreadyShown) } else { Ok(shown?) }
}

fn write_json(diff: &Diff<'_>, style: words::Style, out: &mut dyn Write) -> io::Result<()> {
    for place in &diff.places {
        let summary = style.changes(place, &str::to_owned).join("; ");
        let line = Line {
            kind: place.source.kind().as_str(),
            owner: place.source.owner(),
            change: words::change(place),
            old: place.old.as_ref().map(RowLine::from),
            new: place.new.as_ref().map(RowLine::from),
            gained: &place.gained,
            lost: &place.lost,
            more: More::Place { difficulty: place.difficulty.name(), flags: &place.flags, summary },
        };
        output::json::line(out, &line)?;
    }
    for (what, name) in &diff.unobtainable {
        let line = Line {
            kind: "unobtainable",
            owner: name,
            change: "removed",
            old: None,
            new: None,
            gained: &[],
            lost: std::slice::from_ref(name),
            more: More::Unobtainable { what: what.as_str() },
        };
        output::json::line(out, &line)?;
    }
    Ok(())
}

fn write_text(diff: &Diff<'_>, style: words::Style, out: &mut dyn Write) -> io::Result<()> {
    let plain = |name: &str| Escaped(name).to_string();
    let shown = first_places(diff, style);
    for place in shown {
        let kind = place.source.kind();
        let name = Escaped(place.source.name());
        writeln!(
            out,
            "{} {kind} {BOLD}{name}{BOLD:#}: {}",
            words::change(place),
            words::worth(place)
        )?;
        for change in style.changes(place, &plain) {
            writeln!(out, "  {change}")?;
        }
    }
    output::mention_rest(out, diff.places.len() - shown.len())?;
    for (heading, names) in unobtainable_by_type(diff) {
        writeln!(out, "{BOLD}{heading}{BOLD:#}: {}", style.list(&names, &plain))?;
    }
    writeln!(out, "{DIM}{}{DIM:#}", words::tally(diff))
}

fn first_places<'d, 'a>(diff: &'d Diff<'a>, style: words::Style) -> &'d [Difference<'a>] {
    if style.is_complete {
        &diff.places
    } else {
        &diff.places[..diff.places.len().min(FIRST_PLACES)]
    }
}

/// A heading and the names, for the cards and for the items, if there are any.
fn unobtainable_by_type(diff: &Diff<'_>) -> Vec<(String, Vec<String>)> {
    let mut lists = Vec::new();
    for wanted in [Sighted::Card, Sighted::Item] {
        let of_type = diff.unobtainable.iter().filter(|(what, _)| *what == wanted);
        let names: Vec<_> = of_type.map(|(_, name)| name.clone()).collect();
        if !names.is_empty() {
            let count = output::counted(names.len(), wanted.as_str());
            lists.push((format!("{count} can no longer be had anywhere"), names));
        }
    }
    lists
}
