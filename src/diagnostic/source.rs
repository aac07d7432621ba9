use std::fmt;
use std::hash::{Hash, Hasher};
use std::io::Read;
use std::sync::{Arc, OnceLock};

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
        Self::build(Some(name.into()), text.into())
    }

    /// Decodes a file's bytes: UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If the bytes are in any other encoding.
    pub fn from_bytes(name: impl Into<String>, bytes: impl Into<Vec<u8>>) -> Result<Self, Error> {
        let (name, bytes) = (name.into(), bytes.into());
        let text = match bytes.as_slice() {
            [0xff, 0xfe, 0, 0, ..] | [0, 0, 0xfe, 0xff, ..] => Err(misencoded("is UTF-32")),
            [0xff, 0xfe, ..] => utf16(&bytes, u16::from_le_bytes),
            [0xfe, 0xff, ..] => utf16(&bytes, u16::from_be_bytes),
            [1..=255, 0, ..] | [0, 1..=255, ..] => {
                Err(misencoded("holds zero bytes: it is UTF-16 with no byte-order mark, or binary"))
            }
            _ => return Self::from_utf8(name, bytes),
        };
        match text {
            Ok(text) => Ok(Self::new(name, text)),
            Err(diagnostic) => Err(diagnostic.at(Location::of_file(name)).into()),
        }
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
            Err(error) => Diagnostic::error(Code::Io, format!("cannot be read: {error}")),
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

    fn build(name: Option<String>, mut text: String) -> Self {
        let marks = text.len() - text.trim_start_matches('\u{feff}').len();
        text.drain(..marks);
        // Old Mac line ends. The length stays the same, and so do all offsets.
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n");
        }
        let line_starts = OnceLock::new();
        Self(Arc::new(Text { name, text, had_byte_order_mark: marks > 0, line_starts }))
    }

    fn from_utf8(name: String, bytes: Vec<u8>) -> Result<Self, Error> {
        match String::from_utf8(bytes) {
            Ok(text) => Ok(Self::new(name, text)),
            Err(error) => {
                let source = Self::new(name, String::from_utf8_lossy(error.as_bytes()));
                let mark = if source.had_byte_order_mark() { '\u{feff}'.len_utf8() } else { 0 };
                let at = error.utf8_error().valid_up_to().saturating_sub(mark);
                let fault = misencoded("is not UTF-8; it may be Windows-1252 or Latin-1");
                Err(fault.at(Location::new(&source, at..at + 1)).into())
            }
        }
    }

    pub(crate) fn had_byte_order_mark(&self) -> bool {
        self.0.had_byte_order_mark
    }

    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        match self.text().len() {
            0..=limits::FILE_BYTES => Ok(()),
            _ => Err(Self::too_large().at(self.name().map(Location::of_file).unwrap_or_default())),
        }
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

fn utf16(bytes: &[u8], unit: fn([u8; 2]) -> u16) -> Result<String, Diagnostic> {
    let (pairs, odd_byte) = bytes.as_chunks();
    let text: Result<String, _> = char::decode_utf16(pairs.iter().copied().map(unit)).collect();
    text.ok().filter(|_| odd_byte.is_empty()).ok_or_else(|| misencoded("is damaged UTF-16"))
}

fn misencoded(how: &str) -> Diagnostic {
    Diagnostic::error(Code::Encoding, format!("the file {how}")).with_help("save it as UTF-8")
}

impl From<String> for Source {
    fn from(text: String) -> Self {
        Self::build(None, text)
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
