//! `spoils find`: where a card or an item drops.

use std::io::{self, Write};

use spoils::Escaped;
use spoils::analysis::{self, Figure, Sighted, Sighting};

use crate::args::Find;
use crate::failure::Failure;
use crate::input::Loaded;
use crate::output::{self, Align, Columns, DOUBTFUL, Object, PLAIN, json};

pub fn run(args: &Find, out: &mut dyn Write) -> Result<(), Failure> {
    let loaded = Loaded::any(&args.plane, &args.inputs)?;
    let circumstances = loaded.prepare(&args.inputs)?;
    let context = circumstances.context();
    let search = analysis::find(&loaded.places, &args.name, &circumstances.player, &context)
        .map_err(Failure::Argument)?;
    let name = Escaped(&args.name);
    if args.json {
        if let Some(why) = &search.why_nowhere {
            output::note(&format!("`{}` drops nowhere: {why}", args.name));
        }
        for sighting in &search.sightings {
            line(sighting).write(out)?;
        }
    } else if let Some(why) = &search.why_nowhere {
        writeln!(out, "{name} drops {DOUBTFUL}nowhere{DOUBTFUL:#}: {why}")?;
    } else {
        let places = output::counted(search.sightings.len(), "place");
        writeln!(out, "{name} drops in {places}{}:", circumstances.on_difficulty())?;
        let has_cards = loaded.places.resolver().cards().next().is_some();
        show(&search.sightings, has_cards, args.all, out)?;
    }
    loaded.verdict()
}

fn show(
    sightings: &[Sighting<'_>],
    has_cards: bool,
    all: bool,
    out: &mut dyn Write,
) -> io::Result<()> {
    let shown = output::first_few(sightings, all);
    let mut columns = Columns::new([Align::Right, Align::Left, Align::Left, Align::Left]);
    for sighting in shown {
        let mut remarks = Vec::new();
        remarks
            .extend((has_cards && sighting.what == Sighted::Item).then(|| "the item".to_owned()));
        remarks.extend((sighting.what == Sighted::Part).then(|| "as a part".to_owned()));
        remarks.extend(sighting.later.as_ref().map(|it| output::later(it, sighting.is_after_wins)));
        let remark =
            if remarks.is_empty() { String::new() } else { format!("({})", remarks.join("; ")) };
        let chance = sighting.chance.map_or_else(|| "?".to_owned(), output::percent);
        columns.row(
            PLAIN,
            [&chance, sighting.source.kind().as_str(), sighting.source.owner(), &remark],
        );
    }
    columns.write(out)?;
    output::mention_rest(out, sightings.len() - shown.len())
}

fn line(sighting: &Sighting<'_>) -> Object {
    let source = sighting.source;
    let line = Object::new()
        .with("kind", source.kind().as_str())
        .with("owner", source.owner())
        .with("chance", sighting.chance.map(Figure::value))
        .with_some("interval", sighting.chance.and_then(json::interval))
        .with("type", sighting.what.as_str())
        .with("file", source.location().file())
        .with("line", source.location().line())
        .with_flag("afterWins", sighting.is_after_wins);
    let Some(situation) = &sighting.later else { return line };
    let flags = Some(json::flags(situation, true)).filter(|flags| !flags.is_empty());
    line.with("later", true).with_some("flags", flags).with_situation(situation)
}
