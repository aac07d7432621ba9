//! `spoils odds`: the chances, amounts and worth of each entry, or of many rolls.

mod csv;
mod json;
mod text;

use std::io::Write;

use spoils::analysis::{Measure, Odds};

use crate::args;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output;
use crate::output::json::WithDeckFlag;

pub fn run(args: &args::Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    let context = subject.circumstances.context();
    if let Some(rolls) = args.rolls {
        let odds =
            output::while_busy(|| subject.odds_over(rolls, &context)).map_err(Failure::Argument)?;
        mention_simulation(&odds);
        total(
            &odds,
            &format!("in {}", output::counted(rolls as usize, "roll")),
            args,
            &subject,
            out,
        )?;
    } else if args.long_run {
        let odds = output::while_busy(|| subject.long_run_odds(&context));
        mention_simulation(&odds);
        total(&odds, "in the long run", args, &subject, out)?;
    } else {
        next_roll(args, &subject, out)?;
    }
    subject.verdict()
}

fn next_roll(args: &args::Odds, subject: &Subject, out: &mut dyn Write) -> Result<(), Failure> {
    let odds = subject.odds(&subject.circumstances.context());
    if args.json && !args.total {
        for entry in &odds.entries {
            let line = json::Entry::from(entry);
            output::json::line(out, &WithDeckFlag { line, deck_varies: subject.deck_varies() })?;
        }
        return Ok(());
    }
    let is_for_people = !args.json && !args.csv;
    if is_for_people && !args.total {
        text::entries(&odds.entries, &subject.pools(), args.all, out)?;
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
) -> Result<(), Failure> {
    if args.csv {
        csv::write(odds, &subject.resolver, out)?;
    } else if args.json {
        let line = json::Gives::from(odds);
        output::json::line(out, &WithDeckFlag { line, deck_varies: subject.deck_varies() })?;
    } else {
        text::total(odds, title, args.all, out)?;
        text::worth(odds, subject.resolver.prices(), out)?;
    }
    Ok(())
}

fn mention_simulation(odds: &Odds<'_>) {
    let means = Measure::ALL.iter().map(|&measure| odds.mean(measure));
    if means.chain([odds.pays(), odds.worth()]).any(|figure| figure.interval().is_some()) {
        output::note(
            "some figures have too many cases to compute, and are simulated; they have intervals",
        );
    }
}
