//! `spoils import`: cards in the format that a game can ship.

use std::path::PathBuf;

use spoils::formats::LoadedCards;

use crate::args::Import;
use crate::failure::Failure;
use crate::input;
use crate::output::{self, Product, counted};

pub fn run(args: &Import) -> Result<(), Failure> {
    let inputs = Vec::from_iter(args.cards.iter().map(PathBuf::as_path));
    output::protect_inputs(&args.output, Product::Cards, &inputs)?;
    let LoadedCards { cards, warnings, .. } = input::load_cards(&args.cards)?;
    output::findings::warn(&warnings);
    output::replace_file(&args.output, (cards.to_json() + "\n").as_bytes())?;
    let sets = counted(cards.sets().len(), "set");
    let cards = counted(cards.cards().len(), "card");
    output::note(&format!("wrote {cards} and {sets} to {}", args.output.display()));
    Ok(())
}
