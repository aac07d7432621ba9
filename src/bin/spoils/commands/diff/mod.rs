//! `spoils diff`: what a player would notice between two games, planes or files.

mod markdown;
mod words;

use std::io::{self, Write};

use serde_json::Value;
use spoils::analysis::{self, Diff, Reach, Sighted, Version};
use spoils::{Escaped, Location};

use super::table::line;
use crate::args::{self, DiffFormat};
use crate::failure::Failure;
use crate::input::Loaded;
use crate::output::{self, BOLD, DIM, Object, json};

pub fn run(args: &args::Diff, out: &mut dyn Write) -> Result<(), Failure> {
    let inputs = &args.inputs;
    let [old, new] = Loaded::pair(&args.old, &args.new, inputs)?;
    old.show_errors(inputs);
    let after = new.prepare(inputs)?;
    let mut before = old.circumstances(inputs)?;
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

    let style = words::Style {
        usual_difficulty: after.difficulty,
        is_complete: args.all,
        resolvers: [old.places.resolver(), new.places.resolver()],
    };
    let shown = match if args.json { DiffFormat::Json } else { args.format } {
        _ if diff.is_empty() => Ok(()),
        DiffFormat::Json => write_json(&diff, style, out),
        DiffFormat::Markdown => markdown::write(&diff, style, out),
        DiffFormat::Text => write_text(&diff, style, out),
    };
    // A reader that stops early does not make the two alike.
    if args.exit_code && !diff.is_empty() {
        return Err(Failure::AlreadyShown);
    }
    shown?;
    old.verdict().and(new.verdict())
}

fn write_json(diff: &Diff<'_>, style: words::Style<'_>, out: &mut dyn Write) -> io::Result<()> {
    let entry = |it: &Location| Object::new().with("file", it.file()).with("line", it.line());
    for place in &diff.places {
        Object::new()
            .with("kind", place.source.kind().as_str())
            .with("owner", place.source.owner())
            .with("change", words::change(place))
            .with("old", place.old.as_ref().map(|row| line::json(row, style.resolvers[0])))
            .with("new", place.new.as_ref().map(|row| line::json(row, style.resolvers[1])))
            .with("gained", &place.gained)
            .with("lost", &place.lost)
            .with("difficulty", place.difficulty.name())
            .with("flags", json::flags(&place.situation, true))
            .with_situation(&place.situation)
            .with("entries", Vec::from_iter(place.entries.iter().map(entry)))
            .with("summary", style.changes(place, &str::to_owned).join("; "))
            .write(out)?;
    }
    for (what, name) in &diff.unobtainable {
        let line = line_without_rows("unobtainable", name, "removed", &[name]);
        line.with("type", what.as_str()).write(out)?;
    }
    for &change in &diff.difficulties {
        let (difficulty, change, summary) = words::difficulty(change, &str::to_owned);
        let line = line_without_rows("difficulty", difficulty.name(), change, &[]);
        line.with("summary", summary).write(out)?;
    }
    Ok(())
}

fn line_without_rows(kind: &str, owner: &str, change: &str, lost: &[&str]) -> Object {
    Object::new()
        .with("kind", kind)
        .with("owner", owner)
        .with("change", change)
        .with("old", Value::Null)
        .with("new", Value::Null)
        .with("gained", Value::Array(Vec::new()))
        .with("lost", lost)
}

fn write_text(diff: &Diff<'_>, style: words::Style<'_>, out: &mut dyn Write) -> io::Result<()> {
    let plain = |name: &str| Escaped(name).to_string();
    let shown = style.first_places(&diff.places);
    for place in shown {
        let kind = place.source.kind();
        let name = Escaped(place.source.name());
        let change = words::change(place);
        let worth =
            if style.has_worth() { format!(": {}", words::worth(place)) } else { String::new() };
        writeln!(out, "{change} {kind} {BOLD}{name}{BOLD:#}{worth}")?;
        for change in style.changes(place, &plain) {
            writeln!(out, "  {change}")?;
        }
    }
    output::mention_rest(out, diff.places.len() - shown.len())?;
    for (heading, names) in unobtainable_by_type(diff) {
        writeln!(out, "{BOLD}{heading}{BOLD:#}: {}", style.list(&names, &plain))?;
    }
    for &change in &diff.difficulties {
        writeln!(out, "{}", words::difficulty(change, &plain).2)?;
    }
    writeln!(out, "{DIM}{}{DIM:#}", words::tally(diff))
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
