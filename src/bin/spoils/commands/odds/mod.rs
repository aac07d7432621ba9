mod json;
mod text;

use std::io::Write;

use crate::args::Odds;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output;
use crate::output::json::ForOneDeck;

pub fn run(args: &Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    let deck = subject.first_deck();
    let context = subject.context(deck.as_ref());
    let odds = subject.table.odds(&context);
    let deck_varies = subject.deck_varies();
    if args.json && args.total {
        output::json::line(out, &ForOneDeck { line: json::Gives::from(&odds.total), deck_varies })?;
    } else if args.json {
        odds.entries.iter().try_for_each(|entry| {
            output::json::line(out, &ForOneDeck { line: json::Entry::from(entry), deck_varies })
        })?;
    } else {
        if !args.total {
            text::entries(&odds.entries, subject.table.pools(&context), args.all, out)?;
        }
        text::total(&odds.total, args.all, out)?;
        text::difficulties(&subject, &context, out)?;
    }
    subject.verdict()
}
