use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::{self, Read};
use std::string::FromUtf8Error;
use std::sync::{Arc, OnceLock};

use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{Code, Diagnostic, Error, Location};
use crate::limits;

/// Text to be read, with the file name that diagnostics will give. Cheap to clone.
///
/// Every reader takes `impl Into<Source>`, so a plain string will do where there is no file.
///
/// ```
/// let source = spoils::Source::new("goblin.json", r#"{"type": "gold", "cuont": 5}"#);
/// assert_eq!(
///     spoils::parse(source).unwrap_err().to_string(),
///     "goblin.json:1:18 (cuont): error[unknown-key]: unknown key `cuont`; did you mean `count`?",
/// );
/// ```
#[derive(Clone)]
pub struct Source(Arc<Text>);

struct Text {
    name: Option<String>,
    text: String,
    had_byte_order_mark: bool,
    line_starts: OnceLock<Vec<usize>>,
}

impl Source {
    /// Names some text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::build(Some(name.into()), text.into(), false)
    }

    /// Decodes a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the bytes are in any other encoding.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let name = name.into();
        let bytes = bytes.into();
        let mut decoded = Vec::with_capacity(bytes.len());
        if let Err(error) = as_utf8(&bytes[..]).read_to_end(&mut decoded) {
            return Err(unreadable(&error).at(Location::of_file(name)).into());
        }
        check_not_wide(&decoded).map_err(|fault| fault.at(Location::of_file(&name)))?;
        // The decoder changes nothing but UTF-16, which it knows by its byte-order mark.
        let was_utf16 = decoded != bytes;
        drop(bytes);
        let text = String::from_utf8(decoded).map_err(|error| Self::not_utf8(&name, &error))?;
        let source = Self::build(Some(name), text, was_utf16);
        // What the decoder puts in place of half a character must not become part of a name.
        if was_utf16 && let Some(at) = source.text().find(char::REPLACEMENT_CHARACTER) {
            return Err(misencoded("is damaged UTF-16")
                .at(Location::new(&source, at..at + 1))
                .into());
        }
        Ok(source)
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

    /// The file's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The text, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    fn build(name: Option<String>, mut text: String, was_utf16: bool) -> Self {
        let marks = text.len() - text.trim_start_matches('\u{feff}').len();
        text.drain(..marks);
        // Old Mac line ends. The length stays the same, and so do all offsets.
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n");
        }
        let line_starts = OnceLock::new();
        let had_byte_order_mark = was_utf16 || marks > 0;
        Self(Arc::new(Text { name, text, had_byte_order_mark, line_starts }))
    }

    /// Points at the first byte that is not UTF-8.
    fn not_utf8(name: &str, error: &FromUtf8Error) -> Diagnostic {
        let source = Self::new(name, String::from_utf8_lossy(error.as_bytes()));
        let mark = if source.had_byte_order_mark() { '\u{feff}'.len_utf8() } else { 0 };
        let at = error.utf8_error().valid_up_to().saturating_sub(mark);
        misencoded("is not UTF-8; it may be Windows-1252 or Latin-1")
            .at(Location::new(&source, at..at + 1))
    }

    pub(crate) fn had_byte_order_mark(&self) -> bool {
        self.0.had_byte_order_mark
    }

    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        if self.text().len() <= limits::FILE_BYTES {
            return Ok(());
        }
        Err(Self::too_large().at(self.name().map(Location::of_file).unwrap_or_default()))
    }

    fn too_large() -> Diagnostic {
        let mebibytes = limits::FILE_BYTES >> 20;
        Diagnostic::error(Code::Limit, format!("the file is over the limit of {mebibytes} MiB"))
    }

    /// The place of `part`, which is a slice of this source's text.
    pub(crate) fn locate(&self, part: &str) -> Location {
        let start = part.as_ptr().addr().saturating_sub(self.text().as_ptr().addr());
        Location::new(self, start..start.saturating_add(part.len()))
    }

    pub(super) fn line_at(&self, offset: usize) -> usize {
        self.line_starts().partition_point(|&start| start <= offset)
    }

    pub(super) fn column_at(&self, offset: usize) -> usize {
        let line_start = self.line_starts()[self.line_at(offset) - 1];
        self.text()[line_start..offset].chars().count() + 1
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let later = self.text().match_indices('\n').map(|(at, _)| at + 1);
            [0].into_iter().chain(later).collect()
        })
    }
}

/// The crate's one text decoder. It turns UTF-16 with a byte-order mark into UTF-8, and passes all
/// else on as it is, so that a reader refuses other encodings and never guesses at them.
pub(crate) fn as_utf8(bytes: impl Read) -> impl Read {
    DecodeReaderBytesBuilder::new().utf8_passthru(true).build(bytes)
}

/// Refuses decoded text that starts with a zero byte, which would only fail later as bad syntax.
pub(crate) fn check_not_wide(decoded: &[u8]) -> Result<(), Diagnostic> {
    if decoded.iter().take(2).any(|&byte| byte == 0) {
        return Err(misencoded(
            "holds zero bytes: it is UTF-32, UTF-16 with no byte-order mark, or binary",
        ));
    }
    Ok(())
}

pub(crate) fn unreadable(error: &io::Error) -> Diagnostic {
    Diagnostic::error(Code::Io, format!("cannot be read: {error}"))
}

fn misencoded(how: &str) -> Diagnostic {
    Diagnostic::error(Code::Encoding, format!("the file {how}")).with_help("save it as UTF-8")
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self::build(None, text, false)
    }
}

impl From<&str> for Source {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<&String> for Source {
    fn from(text: &String) -> Self {
        text.clone().into()
    }
}

impl From<&Source> for Source {
    fn from(source: &Source) -> Self {
        source.clone()
    }
}

impl PartialEq for Source {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || (self.name(), self.text()) == (other.name(), other.text())
    }
}

impl Eq for Source {}

impl Hash for Source {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.name(), self.text().len()).hash(state);
    }
}

impl fmt::Debug for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Source").field("name", &self.name()).finish_non_exhaustive()
    }
}
