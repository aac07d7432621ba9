//! Other people's file formats. These are the only calls of the library that touch the disk.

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
