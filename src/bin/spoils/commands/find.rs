use std::io::Write;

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
}

pub fn run(args: &Find, out: &mut dyn Write) -> Result<(), Failure> {
    let loaded = LoadedPlane::load(&args.plane, &args.inputs)?;
    loaded.show_errors(&args.inputs)?;
    loaded.are_samples.mention();
    let circumstances =
        Circumstances::new(&args.inputs, loaded.plane.resolver(), loaded.relics.as_ref())?;
    let search = analysis::find(&loaded.plane, &args.name, &circumstances.context())
        .map_err(Failure::Argument)?;
    match (&search.why_nowhere, args.json) {
        (Some(why), true) => output::note(&format!("`{}` drops nowhere: {why}", args.name)),
        (Some(why), false) => {
            writeln!(out, "{} drops {DOUBTFUL}nowhere{DOUBTFUL:#}: {why}", Escaped(&args.name))?
        }
        (None, true) => search
            .sightings
            .iter()
            .try_for_each(|sighting| output::json::line(out, &line(sighting)))?,
        (None, false) => {
            let places = output::counted(search.sightings.len(), "place");
            writeln!(
                out,
                "{} drops in {places} on {}:",
                Escaped(&args.name),
                circumstances.difficulty
            )?;
            let (shown, rest) = output::first_few(&search.sightings, args.all);
            let mut columns = Columns::new([Align::Right, Align::Left, Align::Left, Align::Left]);
            for sighting in shown {
                let (source, remark) = (
                    sighting.source,
                    if sighting.what == Sighted::Item { "(the item)" } else { "" },
                );
                columns.row(
                    PLAIN,
                    [
                        &output::percent(sighting.chance),
                        source.kind().as_str(),
                        source.owner(),
                        remark,
                    ],
                );
            }
            columns.write(out)?;
            rest.iter().try_for_each(|rest| writeln!(out, "  {rest}"))?;
        }
    }
    Ok(())
}

fn line<'a>(sighting: &Sighting<'a>) -> Line<'a> {
    let source = sighting.source;
    Line {
        kind: source.kind().as_str(),
        owner: source.owner(),
        chance: sighting.chance.into(),
        what: if sighting.what == Sighted::Item { "item" } else { "card" },
        file: source.location().file(),
        line: source.location().line(),
    }
}
