//! `spoils odds`: the chances, amounts and worth of each entry.

mod csv;
mod json;
mod text;

use std::io::Write;

use crate::args::Odds;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output;
use crate::output::json::WithDeckFlag;

pub fn run(args: &Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    subject.mention_decks();
    let odds = subject.odds(&subject.circumstances.context());
    let deck_varies = subject.deck_varies();
    if args.csv {
        csv::write(&odds.total, out)?;
    } else if args.json && args.total {
        let line = json::Gives::from(&odds.total);
        output::json::line(out, &WithDeckFlag { line, deck_varies })?;
    } else if args.json {
        for entry in &odds.entries {
            let line = json::Entry::from(entry);
            output::json::line(out, &WithDeckFlag { line, deck_varies })?;
        }
    } else {
        if !args.total {
            text::entries(&odds.entries, &subject.pools(), args.all, out)?;
        }
        text::total(&odds.total, args.all, out)?;
        text::worth(&odds.total, subject.resolver.prices(), out)?;
        text::difficulties(&subject, out)?;
    }
    subject.verdict()
}
