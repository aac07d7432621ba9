//! `spoils find`: where a card or an item drops.

use std::io::{self, Write};

use serde::Serialize;
use spoils::Escaped;
use spoils::analysis::{self, Sighted, Sighting};

use crate::args::Find;
use crate::failure::Failure;
use crate::input::{Circumstances, LoadedPlane};
use crate::output::json::Chance;
use crate::output::{self, Align, Columns, DOUBTFUL, PLAIN};

#[derive(Serialize)]
struct Line<'a> {
    kind: &'a str,
    owner: &'a str,
    #[serde(flatten)]
    chance: Chance,
    #[serde(rename = "type")]
    what: &'a str,
    file: Option<&'a str>,
    line: Option<usize>,
    #[serde(rename = "afterWins", skip_serializing_if = "std::ops::Not::not")]
    is_after_wins: bool,
}

pub fn run(args: &Find, out: &mut dyn Write) -> Result<(), Failure> {
    let loaded = LoadedPlane::load(&args.plane, &args.inputs)?;
    loaded.show_errors(&args.inputs)?;
    loaded.are_samples.mention();
    let circumstances =
        Circumstances::new(&args.inputs, loaded.places.resolver(), loaded.relics.as_ref())?;
    let search =
        analysis::find(&loaded.places, &args.name, &circumstances.player, &circumstances.context())
            .map_err(Failure::Argument)?;
    let name = Escaped(&args.name);
    if args.json {
        if let Some(why) = &search.why_nowhere {
            output::note(&format!("`{}` drops nowhere: {why}", args.name));
        }
        for sighting in &search.sightings {
            output::json::line(out, &line(sighting))?;
        }
    } else if let Some(why) = &search.why_nowhere {
        writeln!(out, "{name} drops {DOUBTFUL}nowhere{DOUBTFUL:#}: {why}")?;
    } else {
        let places = output::counted(search.sightings.len(), "place");
        writeln!(out, "{name} drops in {places} on {}:", circumstances.difficulty)?;
        show(&search.sightings, args.all, out)?;
    }
    Ok(())
}

fn show(sightings: &[Sighting<'_>], all: bool, out: &mut dyn Write) -> io::Result<()> {
    let shown = output::first_few(sightings, all);
    let mut columns = Columns::new([Align::Right, Align::Left, Align::Left, Align::Left]);
    for sighting in shown {
        let remark = if sighting.what == Sighted::Item {
            "(the item)"
        } else if sighting.is_after_wins {
            "(after wins)"
        } else {
            ""
        };
        let chance = output::percent(sighting.chance);
        columns.row(
            PLAIN,
            [&chance, sighting.source.kind().as_str(), sighting.source.owner(), remark],
        );
    }
    columns.write(out)?;
    output::mention_rest(out, sightings.len() - shown.len())
}

fn line<'a>(sighting: &Sighting<'a>) -> Line<'a> {
    let source = sighting.source;
    Line {
        kind: source.kind().as_str(),
        owner: source.owner(),
        chance: sighting.chance.into(),
        what: sighting.what.as_str(),
        file: source.location().file(),
        line: source.location().line(),
        is_after_wins: sighting.is_after_wins,
    }
}
