mod json;
mod text;

use std::io::Write;

use crate::args::Odds;
use crate::failure::Failure;
use crate::input::Subject;
use crate::output;

pub fn run(args: &Odds, out: &mut dyn Write) -> Result<(), Failure> {
    let subject = Subject::load(&args.target, &args.inputs)?;
    let deck = subject.first_deck();
    let context = subject.context(deck.as_ref());
    let odds = subject.table.odds(&context);
    if args.json && args.total {
        output::json::line(out, &json::Gives::from(&odds.total))?;
    } else if args.json {
        odds.entries
            .iter()
            .try_for_each(|entry| output::json::line(out, &json::Entry::from(entry)))?;
    } else {
        if !args.total {
            text::entries(&odds.entries, subject.table.pools(&context), args.all, out)?;
        }
        text::total(&odds.total, args.all, out)?;
        text::difficulties(&subject, &context, out)?;
    }
    subject.verdict()
}
