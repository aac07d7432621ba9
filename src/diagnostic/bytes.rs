//! From the bytes of a file to text and back, for the features that read files.

use std::io::{self, Read};
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};

use super::{Code, Diagnostic, Error, Fix, Location, Source};
use crate::limits;

/// These come with the features that read files: `disk`, `forge`, `scryfall` and `mtgjson`.
impl Source {
    /// Decodes a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// In a deck, whose `name` ends in `.dck` or `.dek`, a byte that is not UTF-8 becomes `U+FFFD`, as it
    /// does in Forge. A card's name that has one is then unknown.
    ///
    /// # Errors
    /// If the bytes of any other file are malformed, as those of another encoding are.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let bytes = bytes.into();
        let (text, encoding, is_malformed) = UTF_8.decode(&bytes);
        let has_mark = Encoding::for_bom(&bytes).is_some();
        let name: String = name.into();
        let is_deck = [".dck", ".dek"].iter().any(|ending| name.to_lowercase().ends_with(ending));
        let source = Self::build(Some(name), text.into_owned(), has_mark);
        if !is_malformed || (is_deck && encoding == UTF_8) {
            return Ok(source);
        }
        let at = source.text().find(char::REPLACEMENT_CHARACTER).unwrap_or_default();
        let fault =
            Diagnostic::error(Code::Encoding, format!("the file is not {}", encoding.name()));
        let fault = fault.with_help("save it as UTF-8, and not as Windows-1252 or Latin-1");
        Err(fault.at(Location::new(&source, at..at + 1)).into())
    }

    /// Reads and decodes a reward or plane file, stopping at the limit of 64 MiB.
    ///
    /// # Errors
    /// If reading fails, the limit is passed, or [`from_bytes`](Self::from_bytes) would fail.
    pub fn from_reader(name: impl Into<String>, reader: impl Read) -> Result<Self, Error> {
        let mut bytes = Vec::new();
        let fault = match reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut bytes) {
            Ok(0..=limits::FILE_BYTES) => return Self::from_bytes(name, bytes),
            Ok(_) => Self::too_large(),
            Err(error) => unreadable(&error),
        };
        Err(fault.at(Location::of_file(name)).into())
    }
}

pub(crate) fn unreadable(error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot be read: {error}"))
}

pub(crate) fn unreadable_at(path: &Path, error: &io::Error) -> Diagnostic {
    unreadable(error).at(Location::of_file(path.to_string_lossy()))
}

/// This comes with the features that read files: `disk`, `forge`, `scryfall` and `mtgjson`.
impl Fix {
    /// The bytes of a `file` with the [compatible](Self::compatible) `fixes` made. Every other byte
    /// stays, and so do the encoding, a byte-order mark and line ends.
    ///
    /// ```
    /// use spoils::{Fix, Source};
    ///
    /// let file = b"\xEF\xBB\xBF{\"type\": \"gold\", \"cuont\": 5} // small change\r\n";
    /// let error = spoils::parse(Source::from_bytes("purse.json", *file)?).unwrap_err();
    /// let fix = error.diagnostics()[0].fix().unwrap();
    /// assert_eq!((fix.text().as_str(), fix.is_safe()), ("count", false));
    /// assert_eq!(
    ///     Fix::apply(&[fix], file)?,
    ///     b"\xEF\xBB\xBF{\"type\": \"gold\", \"count\": 5} // small change\r\n",
    /// );
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If `file` does not hold the text that the fixes were found in.
    pub fn apply(fixes: &[Self], file: &[u8]) -> Result<Vec<u8>, Error> {
        let Some(first) = fixes.first() else { return Ok(file.to_vec()) };
        let name = first.source.name().unwrap_or_default();
        let text = first.source.text();
        let is_of_one_file = fixes.iter().all(|fix| fix.source == first.source);
        if !is_of_one_file || Source::from_bytes(name, file)?.text() != text {
            let fault = Diagnostic::error(Code::Io, "the file has changed since it was checked");
            return Err(fault.at(Location::of_file(name)).into());
        }
        let mut in_file = offsets_in(file, text);
        let mut mended = Vec::new();
        let mut kept_from = 0;
        for (span, new) in Self::compatible(fixes).into_iter().flat_map(|fix| &fix.edits) {
            mended.extend(&file[kept_from..in_file(span.start)]);
            mended.extend(encode_like(file, new));
            kept_from = in_file(span.end);
        }
        mended.extend(&file[kept_from..]);
        Ok(mended)
    }
}

/// Returns a function from offsets in `text`, which must not decrease, to those in the `file` that it was
/// decoded from.
fn offsets_in<'a>(file: &'a [u8], text: &'a str) -> impl FnMut(usize) -> usize + 'a {
    let mut widths = Vec::<u8>::new();
    if matches!(file, [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..]) {
        widths.extend(text.chars().map(|letter| 2 * letter.len_utf16() as u8));
    } else {
        for chunk in file.utf8_chunks() {
            widths.extend(chunk.valid().chars().map(|letter| letter.len_utf8() as u8));
            widths.extend(Some(chunk.invalid().len() as u8).filter(|&bytes| bytes > 0));
        }
    }
    // The text is all that follows the byte-order marks.
    widths.drain(..widths.len() - text.chars().count());
    let mut in_file = file.len() - widths.iter().map(|&it| usize::from(it)).sum::<usize>();
    let mut letters = text.char_indices().zip(widths).peekable();
    move |offset| {
        while let Some((_, width)) = letters.next_if(|&((at, _), _)| at < offset) {
            in_file += usize::from(width);
        }
        in_file
    }
}

/// `text` in the encoding of `file`.
fn encode_like(file: &[u8], text: &str) -> Vec<u8> {
    match file {
        [0xFF, 0xFE, ..] => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        [0xFE, 0xFF, ..] => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        _ => text.into(),
    }
}
