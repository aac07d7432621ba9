//! Other people's file formats. These are the only calls of the library that touch the disk.
//!
//! A card file may be gzipped, and may be UTF-8 or UTF-16 with a byte-order mark. A truncated file
//! and a file with no cards are errors, though JSON Lines that were cut between two lines look
//! whole. The order of files and records does not change the database.
//!
//! # Cards from any source
//!
//! - A split card is both halves: the name `A // B`, all types, colours and keywords, the sum of
//!   the mana values, and the texts on separate lines. Any other layout is its front face. The name
//!   of any face finds the card.
//! - Colour is not colour identity, and devoid cards are colourless.
//! - `Tribal` is read as `Kindred`, and `Time Lord` is one subtype.
//! - Tokens, emblems, art cards, meld results, planes, phenomena, schemes, vanguards, conspiracies,
//!   dungeons, attractions, contraptions and stickers are left out.
//! - A name that starts with `A-` is a rebalanced card.
//!
//! # Where Scryfall and MTGJSON differ from Forge
//!
//! - They have no deck hints, and no marks for commander-only and conjured cards.
//! - Keywords are bare words, such as `Cycling` where Forge has `Cycling:2`.
//! - The supertype `Basic` gives the rarity `basicland`, and `bonus` is `special`.
//! - Half a point of mana value is rounded down.
//! - Set codes are put in capitals, and a Scryfall set's date is that of its earliest card in the
//!   file.
//! - There is one printing for each set and collector number, whatever the language.
//! - Oversized cards, sets of memorabilia, and a playtest card that has a real card's name are left
//!   out.

#[cfg(feature = "forge")]
pub mod forge;
#[cfg(feature = "mtgjson")]
pub mod mtgjson;
#[cfg(feature = "scryfall")]
pub mod scryfall;

mod any_format;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
mod collector;
mod input;
mod json_stream;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
mod oracle;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
mod shared_words;

pub use any_format::{load_cards, read_cards};

pub use crate::cards::loaded::LoadedCards;
use crate::cards::loaded::fail_with_causes;
#[cfg(any(feature = "scryfall", feature = "mtgjson"))]
use crate::cards::magic;
use crate::diagnostic::{Error, Severity, Subcode};

/// Merges the results of loading several files, in order, as [`MemoryDatabase::merge`](crate::MemoryDatabase::merge) does.
///
/// A sound file in which every record is left out, such as a set of tokens, is an error alone.
/// Here it is a warning, unless no file has cards.
///
/// # Errors
/// The first other error among `loads`, after which no more are asked for.
pub fn merge_cards(
    loads: impl IntoIterator<Item = Result<LoadedCards, Error>>,
) -> Result<LoadedCards, Error> {
    let mut all = LoadedCards::default();
    let mut first_without_cards = None;
    for load in loads {
        match load {
            Ok(loaded) => {
                all.cards.merge(loaded.cards);
                all.warnings.extend(loaded.warnings);
                all.warnings.extend(all.cards.take_warnings());
            }
            Err(error) if error.diagnostics()[0].is(Subcode::OnlyTokens) => {
                let faults = error.diagnostics().iter().cloned();
                all.warnings.extend(faults.map(|fault| fault.with_severity(Severity::Warning)));
                first_without_cards.get_or_insert(error);
            }
            Err(error) => return Err(error),
        }
    }
    match first_without_cards {
        Some(error) if all.cards.cards().is_empty() => Err(error),
        _ => Ok(all),
    }
}
