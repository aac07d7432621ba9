use crate::args::Import;
use crate::failure::Failure;
use crate::input;
use crate::output::{self, counted};

pub fn run(args: &Import) -> Result<(), Failure> {
    let cards = input::load_cards(&args.cards)?;
    output::replace_file(&args.output, (cards.to_json() + "\n").as_bytes())?;
    let (sets, cards) = (counted(cards.sets().len(), "set"), counted(cards.cards().len(), "card"));
    output::note(&format!("wrote {cards} and {sets} to {}", args.output.display()));
    Ok(())
}
