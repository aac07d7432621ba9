//! Cards from a file or folder of any format, told by its content.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use regex::bytes::Regex;

use super::LoadedCards;
use super::input::WHAT_IS_READ;
use super::json_stream::JsonStream;
use crate::cards::{MemoryDatabase, is_spreadsheet};
use crate::diagnostic::bytes::unreadable_at;
use crate::diagnostic::{Code, Diagnostic, Error, Source};

/// Bytes in a file of the crate's own format, which is read whole.
const OWN_FORMAT_BYTES: usize = 128 << 20;

/// Loads a Forge `res` folder, or a card file as [`read_cards`] does.
///
/// # Errors
/// If the path cannot be read, its format's feature is off, or its format's reader fails.
pub fn load_cards(path: impl AsRef<Path>) -> Result<LoadedCards, Error> {
    let path = path.as_ref();
    if path.is_dir() {
        #[cfg(feature = "forge")]
        return super::forge::load_cards(path);
        #[cfg(not(feature = "forge"))]
        return Err(needs_feature(
            "Forge",
            crate::diagnostic::Location::of_file(path.to_string_lossy()),
        ));
    }
    let file = File::open(path).map_err(|error| unreadable_at(path, &error))?;
    read_cards(path.to_string_lossy(), file)
}

/// Reads a card file in the crate's own format, Scryfall's or MTGJSON's, or a spreadsheet's CSV,
/// gzipped or not. The reader needs no buffer; wrap it to show progress. A rarity that the file does
/// not declare is left for the resolver to judge, since a config or another file may declare it.
///
/// ```
/// let file = r#"{"format": "spoils-cards", "version": 1, "cards": [{"name": "Ember Drake"}]}"#;
/// let loaded = spoils::formats::read_cards("cards.json", file.as_bytes())?;
/// assert_eq!(loaded.cards.cards().len(), 1);
/// # Ok::<(), spoils::Error>(())
/// ```
///
/// # Errors
/// If the file is in none of these formats or in one whose feature is off, cannot be read, is
/// truncated, passes a limit, or holds no cards.
pub fn read_cards(name: impl Into<String>, reader: impl Read) -> Result<LoadedCards, Error> {
    let name = name.into();
    let mut stream = JsonStream::open(name.clone(), reader)?;
    match Format::of(&name, stream.ahead()) {
        Some(Format::Own) => {
            let source = Source::from_bytes(name, stream.into_rest(OWN_FORMAT_BYTES)?)?;
            MemoryDatabase::read_card_file(&source).map(loaded)
        }
        #[cfg(feature = "csv")]
        Some(Format::Spreadsheet) => {
            let source = Source::from_bytes(name, stream.into_rest(crate::limits::FILE_BYTES)?)?;
            MemoryDatabase::from_csv(source).map(loaded)
        }
        #[cfg(not(feature = "csv"))]
        Some(Format::Spreadsheet) => Err(needs_feature("CSV", stream.file())),
        #[cfg(feature = "scryfall")]
        Some(Format::Scryfall) => super::scryfall::read(stream),
        #[cfg(not(feature = "scryfall"))]
        Some(Format::Scryfall) => Err(needs_feature("Scryfall", stream.file())),
        #[cfg(feature = "mtgjson")]
        Some(Format::Mtgjson) => super::mtgjson::read(stream),
        #[cfg(not(feature = "mtgjson"))]
        Some(Format::Mtgjson) => Err(needs_feature("MTGJSON", stream.file())),
        None => {
            // That it is truncated or not JSON says more than that it holds no cards.
            if matches!(stream.peek()?, Some(b'[' | b'{')) {
                stream.skip()?;
            }
            let fault = Diagnostic::error(Code::CardData, "the file holds no cards");
            Err(fault.with_help(WHAT_IS_READ).at(stream.file()).into())
        }
    }
}

fn loaded(mut cards: MemoryDatabase) -> LoadedCards {
    LoadedCards { warnings: cards.take_warnings(), cards }
}

#[derive(Clone, Copy)]
enum Format {
    Own,
    Spreadsheet,
    Scryfall,
    Mtgjson,
}

impl Format {
    fn of(name: &str, start: &[u8]) -> Option<Self> {
        let is_json = matches!(start.trim_ascii_start().first(), Some(b'[' | b'{'));
        if is_json && let Some(format) = Self::of_json(start) {
            return Some(format);
        }
        if is_spreadsheet(name, &String::from_utf8_lossy(start)) {
            return Some(Self::Spreadsheet);
        }
        Self::of_json(start)
    }

    /// Looks for what only one format has, since a tool may have reordered or dropped keys.
    fn of_json(start: &[u8]) -> Option<Self> {
        let marks = [
            (Self::Own, r#"format["']?\s*:\s*["']spoils-cards"#),
            (Self::Scryfall, r#""(object|oracle_id|type_line|card_faces)"\s*:"#),
            (Self::Mtgjson, r#""(baseSetSize|convertedManaCost|colorIdentity|layout|uuid)"\s*:"#),
            (Self::Mtgjson, r#""(data|code)"\s*:(?s:.*)"type"\s*:"#),
            // Its `format` is missing or comes after the cards.
            (Self::Own, r#""cards"\s*:"#),
        ];
        for (format, mark) in marks {
            if Regex::new(&format!("(?-u){mark}")).is_ok_and(|mark| mark.is_match(start)) {
                return Some(format);
            }
        }
        None
    }
}

#[cfg(not(all(feature = "forge", feature = "scryfall", feature = "mtgjson", feature = "csv")))]
fn needs_feature(format: &str, place: crate::diagnostic::Location) -> Error {
    Diagnostic::error(Code::CardData, format!("this build cannot read {format}'s cards"))
        .with_help(format!("turn on the `{}` feature of spoils", format.to_lowercase()))
        .at(place)
        .into()
}
