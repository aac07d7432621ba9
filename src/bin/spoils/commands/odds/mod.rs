//! `spoils odds`: the chances, amounts and worth of each entry, or of many rolls.

mod csv;
mod haul;
mod json;
mod text;

use std::io::{self, Write};

use spoils::analysis::{Measure, Odds, TableOdds};

use crate::args;
use crate::failure::Failure;
use crate::input::{Subject, Wanted};
use crate::output::{self, Object, counted};

pub fn run(args: &args::Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    let Subject { place, circumstances, .. } = &subject;
    let (player, context) = (&circumstances.player, circumstances.context());
    if let Some(get) = &args.get {
        haul::run(Wanted { get, having: &args.having }, args, &subject, out)?;
    } else if let Some(rolls) = args.rolls {
        let odds = output::while_busy(|| place.odds_over(rolls, player, &context));
        let odds = odds.map_err(Failure::Argument)?;
        mention_simulation(&odds);
        total(&odds, &format!("in {}", counted(rolls as usize, "roll")), args, &subject, out)?;
    } else if args.long_run {
        let odds = output::while_busy(|| place.long_run_odds(player, &context))?;
        mention_simulation(&odds);
        total(&odds, "in the long run", args, &subject, out)?;
    } else {
        next_roll(&place.odds(player, &context), args, &subject, out)?;
    }
    subject.verdict()
}

fn next_roll(
    odds: &TableOdds<'_>,
    args: &args::Odds,
    subject: &Subject,
    out: &mut dyn Write,
) -> io::Result<()> {
    if args.json && !args.total {
        return odds
            .entries
            .iter()
            .try_for_each(|it| subject.write_json(json::entry(it, &subject.resolver), out));
    }
    let is_for_people = !args.json && !args.csv;
    if is_for_people && !args.total {
        text::entries(&odds.entries, subject, args.all, out)?;
    }
    total(&odds.total, "in all", args, subject, out)?;
    if is_for_people {
        text::difficulties(subject, out)?;
    }
    Ok(())
}

fn total(
    odds: &Odds<'_>,
    title: &str,
    args: &args::Odds,
    subject: &Subject,
    out: &mut dyn Write,
) -> io::Result<()> {
    if args.csv {
        csv::write(odds, &subject.resolver, out)
    } else if args.json {
        subject.write_json(json::with_odds(Object::new(), odds, &subject.resolver), out)
    } else {
        text::total(odds, title, &subject.resolver, args.all, out)?;
        text::worth(odds, &subject.resolver, out)
    }
}

fn mention_simulation(odds: &Odds<'_>) {
    let means = Measure::ALL.iter().map(|&measure| odds.mean(measure));
    if means.chain([odds.pays(), odds.worth()]).any(|figure| figure.interval().is_some()) {
        output::note(
            "some figures have too many cases to compute, and are simulated; they have intervals",
        );
    }
}
