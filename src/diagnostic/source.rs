use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use super::{Diagnostic, Location};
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
    /// The number of characters before each block, so that a file of one long line is not counted
    /// from its start for every column.
    block_starts: OnceLock<Vec<usize>>,
}

/// The bytes in a block of text.
const BLOCK: usize = 256;

/// Returns the number of characters that start in `bytes`, which may begin or end within one.
fn characters_in(bytes: &[u8]) -> usize {
    bytes.iter().filter(|&&byte| byte & 0b1100_0000 != 0b1000_0000).count()
}

impl Source {
    /// Names some text.
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self::build(Some(name.into()), text.into(), false)
    }

    /// The file's name, if it has one.
    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// The text, without any byte-order mark.
    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// `had_mark` says whether a decoder has taken a byte-order mark off the text.
    pub(super) fn build(name: Option<String>, mut text: String, had_mark: bool) -> Self {
        let marks = text.len() - text.trim_start_matches('\u{feff}').len();
        text.drain(..marks);
        // Old Mac line ends. The length stays the same, and so do all offsets.
        if !text.contains('\n') && text.contains('\r') {
            text = text.replace('\r', "\n");
        }
        let (line_starts, block_starts) = Default::default();
        let had_byte_order_mark = had_mark || marks > 0;
        Self(Arc::new(Text { name, text, had_byte_order_mark, line_starts, block_starts }))
    }

    pub(crate) fn had_byte_order_mark(&self) -> bool {
        self.0.had_byte_order_mark
    }

    pub(crate) fn check_size(&self) -> Result<(), Diagnostic> {
        if self.text().len() <= limits::FILE_BYTES {
            return Ok(());
        }
        Err(Self::too_large().at(self.whole_file()))
    }

    pub(super) fn too_large() -> Diagnostic {
        Diagnostic::over_limit("the file", limits::FILE_BYTES >> 20, "MiB")
    }

    /// The place of the file as a whole, which does not keep its text alive.
    pub(crate) fn whole_file(&self) -> Location {
        self.name().map(Location::of_file).unwrap_or_default()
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
        self.characters_before(offset) - self.characters_before(line_start) + 1
    }

    fn characters_before(&self, offset: usize) -> usize {
        let bytes = self.text().as_bytes();
        let block_starts = self.0.block_starts.get_or_init(|| {
            let mut starts = vec![0];
            for (position, block) in bytes.chunks_exact(BLOCK).enumerate() {
                starts.push(starts[position] + characters_in(block));
            }
            starts
        });
        let block = offset / BLOCK;
        block_starts[block] + characters_in(&bytes[block * BLOCK..offset])
    }

    fn line_starts(&self) -> &[usize] {
        self.0.line_starts.get_or_init(|| {
            let later = self.text().match_indices('\n').map(|(at, _)| at + 1);
            [0].into_iter().chain(later).collect()
        })
    }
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
