//! A wait for people: its figures, and a chart of the chance so far.

use std::io::{self, Write};

use spoils::Escaped;
use spoils::analysis::Wait;

use crate::args::Until;
use crate::output::{Align, BOLD, Columns, DOUBTFUL, PLAIN, first_few, number, percent};

/// The most bars in the chart.
const BARS: u64 = 15;
const LONGEST_BAR: f64 = 40.0;
/// The chart goes on until the curve has made this share of its rise.
const SHOWN: f64 = 0.995;

pub fn show(wait: &Wait, args: &Until, out: &mut dyn Write) -> io::Result<()> {
    let what = super::wanted(args).map_or("every card and item".to_owned(), |it| it.to_string());
    let title = match args.amount {
        1 => format!("rolls until {what}"),
        amount => format!("rolls until {amount} of {what}"),
    };
    if wait.ever.is_some_and(|ever| ever.value() == 0.0 && ever.interval().is_none()) {
        return writeln!(out, "{BOLD}{title}{BOLD:#}: {DOUBTFUL}{}{DOUBTFUL:#}", never(wait, args));
    }
    if wait.worst == Some(0) {
        return writeln!(out, "{BOLD}{title}{BOLD:#}: none, as the player has that already");
    }
    writeln!(out, "{BOLD}{title}{BOLD:#}")?;
    figures(wait, args.within, out)?;
    chart(wait, out)
}

/// Says what never comes.
fn never(wait: &Wait, args: &Until) -> String {
    let shown = first_few(&wait.never, false);
    let mut names = Vec::from_iter(shown.iter().map(|name| Escaped(name).to_string()));
    if shown.len() < wait.never.len() {
        names.push(format!("and {} more", wait.never.len() - shown.len()));
    }
    match (&names[..], args.amount) {
        ([], _) if args.get.is_some() => "it never comes".to_owned(),
        ([], _) => "never: each can come, but no player gets them all".to_owned(),
        (_, amount) => {
            format!("never, since a player never comes to {amount} of {}", names.join("; "))
        }
    }
}

fn figures(wait: &Wait, within: Option<u64>, out: &mut dyn Write) -> io::Result<()> {
    let mut columns = Columns::new([Align::Left, Align::Left]);
    let or_unknown = |figure: Option<String>| figure.unwrap_or_else(|| "not known".to_owned());
    let is_certain = wait.ever.is_some_and(|ever| ever.value() == 1.0);
    if wait.mean.is_none() {
        columns.row(
            if is_certain { PLAIN } else { DOUBTFUL },
            ["chance at all", &or_unknown(wait.ever.map(percent))],
        );
    }
    if wait.mean.is_some() || is_certain {
        columns.row(PLAIN, ["on average", &or_unknown(wait.mean.map(number))]);
    }
    let about = if wait.simulation.is_some() { "~" } else { "" };
    for (label, rolls) in [("50% by", wait.median), ("90% by", wait.p90), ("99% by", wait.p99)] {
        if let Some(rolls) = rolls {
            columns.row(PLAIN, [label, &format!("{about}{rolls}")]);
        }
    }
    let worst = match wait.worst {
        Some(rolls) => rolls.to_string(),
        None if wait.simulation.is_some() && wait.mean.is_none_or(|it| it.interval().is_some()) => {
            "not known".to_owned()
        }
        None => "no bound".to_owned(),
    };
    columns.row(PLAIN, ["at worst", &worst]);
    if let Some(rolls) = within {
        columns.row(BOLD, [&format!("within {rolls}"), &or_unknown(wait.within.map(percent))]);
    }
    columns.write(out)
}

fn chart(wait: &Wait, out: &mut dyn Write) -> io::Result<()> {
    let Some(&(_, top)) = wait.curve.last() else { return Ok(()) };
    let rolls_to = |share: f64| {
        let point = wait.curve.iter().find(|(_, chance)| chance.value() >= share * top.value());
        point.map_or(0, |&(rolls, _)| rolls)
    };
    let first = rolls_to(1.0 - SHOWN);
    let last = rolls_to(SHOWN);
    let step = round_step((last - first) / BARS + 1);

    writeln!(out, "\n{BOLD}chance so far{BOLD:#}")?;
    let mut columns = Columns::new([Align::Right, Align::Right, Align::Left]);
    for bar in first.div_ceil(step)..=last.div_ceil(step) {
        let end = wait.worst.or(wait.simulation.and_then(|it| it.stopped_after));
        let rolls = bar.saturating_mul(step).min(end.unwrap_or(u64::MAX));
        let chance = wait.chance_by(rolls);
        let length = (chance.value() * LONGEST_BAR).round() as usize;
        columns.row(PLAIN, [&rolls.to_string(), &percent(chance), &"#".repeat(length)]);
    }
    columns.write(out)
}

/// The first of 1, 2, 5, 10, 20 and so on that is at least `least`.
fn round_step(least: u64) -> u64 {
    let power = 10_u64.pow(least.ilog10());
    let steps = [1, 2, 5].map(|digit| power.saturating_mul(digit));
    steps.into_iter().find(|&step| step >= least).unwrap_or(power.saturating_mul(10))
}
