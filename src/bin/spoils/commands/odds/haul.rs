//! `spoils odds --get`: how many of one thing come.

use std::io::{self, Write};

use spoils::analysis::Haul;

use super::{json, text};
use crate::args;
use crate::failure::Failure;
use crate::input::{Subject, Wanted};
use crate::output::json::interval;
use crate::output::{self, Align, BOLD, Columns, Object, PLAIN, counted, csv, number, percent};

pub fn run(
    wanted: Wanted<'_>,
    args: &args::Odds,
    subject: &Subject,
    out: &mut dyn Write,
) -> Result<(), Failure> {
    let Subject { place, circumstances, resolver, .. } = subject;
    let (goal, rolls) = (wanted.goal(resolver)?, args.rolls.unwrap_or(1));
    let haul = output::while_busy(|| {
        place.haul(&goal, rolls, &circumstances.player, &circumstances.context())
    });
    let haul = haul.map_err(|error| wanted.failure(error, resolver))?;
    if haul.chance.value() == 0.0 {
        wanted.mention_part(subject);
    }
    if is_simulated(&haul) {
        output::note(
            "the distribution has too many cases to compute; it and its percentiles are simulated",
        );
    }

    if args.json {
        subject.write_json(line(&haul), out)?;
    } else if args.csv {
        let rows = haul.distribution.iter().map(|&(amount, chance)| {
            [vec![amount.to_string()], csv::figure(chance).to_vec()].concat()
        });
        csv::write(out, &["amount", "chance", "low", "high"], rows)?;
    } else {
        writeln!(out, "{BOLD}{wanted} in {}{BOLD:#}", counted(rolls as usize, "roll"))?;
        show(&haul, out)?;
    }
    Ok(())
}

fn is_simulated(haul: &Haul) -> bool {
    haul.distribution.iter().any(|(_, chance)| chance.interval().is_some())
}

fn line(haul: &Haul) -> Object {
    Object::new()
        .with("chance", haul.chance.value())
        .with("mean", haul.mean.value())
        .with("median", haul.median)
        .with("p90", haul.p90)
        .with("p99", haul.p99)
        .with("distribution", json::distribution(&haul.distribution))
        .with_some("chanceInterval", interval(haul.chance))
        .with_some("meanInterval", interval(haul.mean))
}

fn show(haul: &Haul, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = Columns::new([Align::Left, Align::Left]);
    columns.row(PLAIN, ["one or more", &percent(haul.chance)]);
    columns.row(PLAIN, ["on average", &number(haul.mean)]);
    let about = if is_simulated(haul) { "~" } else { "" };
    for (label, amount) in
        [("50% up to", haul.median), ("90% up to", haul.p90), ("99% up to", haul.p99)]
    {
        if let Some(amount) = amount {
            columns.row(PLAIN, [label, &format!("{about}{amount}")]);
        }
    }
    columns.write(out)?;
    if haul.distribution.len() > 1 {
        writeln!(out, "\n{BOLD}chance of each amount{BOLD:#}")?;
        text::chart(&haul.distribution, out)?;
    }
    Ok(())
}
