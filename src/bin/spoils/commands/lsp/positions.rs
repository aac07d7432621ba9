//! The protocol's names for places: URIs, and lines and columns in UTF-16.

use std::path::{Path, PathBuf};

use lsp_types::{Position, Range};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};

const ESCAPED_IN_PATHS: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b':').remove(b'-').remove(b'.').remove(b'_').remove(b'~');

/// An editor's text, with the start of each line. Offsets start after any byte-order mark, as those
/// of a `Source` do.
pub struct Lines {
    text: String,
    marks: usize,
    starts: Vec<usize>,
}

impl Lines {
    pub fn new(text: String) -> Self {
        let marks = text.len() - text.trim_start_matches('\u{feff}').len();
        let ends_line = |&(at, _): &(usize, &str)| !text[at..].starts_with("\r\n");
        let ends = text.match_indices(['\n', '\r']).filter(ends_line);
        let starts = [0].into_iter().chain(ends.map(|(at, _)| at + 1)).collect();
        Self { text, marks, starts }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn range(&self, span: std::ops::Range<usize>) -> Range {
        Range::new(self.position(span.start), self.position(span.end))
    }

    fn position(&self, offset: usize) -> Position {
        let offset = offset + self.marks;
        let line = self.starts.partition_point(|&start| start <= offset) - 1;
        let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
        Position::new(line as u32, before.encode_utf16().count() as u32)
    }

    /// A position past the end of its line, or of the text, is at that end.
    pub fn offset(&self, position: Position) -> usize {
        let mut offset = *self.starts.get(position.line as usize).unwrap_or(&self.text.len());
        let mut units = 0;
        for c in self.text[offset..].chars().take_while(|c| !matches!(c, '\n' | '\r')) {
            units += c.len_utf16();
            if units > position.character as usize {
                break;
            }
            offset += c.len_utf8();
        }
        offset.saturating_sub(self.marks)
    }

    /// The text with `new` in place of `range`.
    pub fn replaced(&self, range: Range, new: &str) -> String {
        let start = self.offset(range.start) + self.marks;
        let end = start.max(self.offset(range.end) + self.marks);
        [&self.text[..start], new, &self.text[end..]].concat()
    }
}

/// The file that a URI names. A buffer that is no file gets its name, as if in the current folder.
pub fn path_of(uri: &str) -> PathBuf {
    let (scheme, rest) = uri.split_once(':').unwrap_or(("", uri));
    let after_host = rest.strip_prefix("//").map_or(rest, |it| it.trim_start_matches(|c| c != '/'));
    let path = percent_decode_str(after_host).decode_utf8_lossy();
    let is_file = scheme.eq_ignore_ascii_case("file");
    let has_drive = cfg!(windows) && path.as_bytes().get(2) == Some(&b':');
    if is_file && !has_drive { PathBuf::from(&*path) } else { path.trim_start_matches('/').into() }
}

/// As [`path_of`], with no links in it if the file exists.
pub fn real_path_of(uri: &str) -> PathBuf {
    let path = path_of(uri);
    path.canonicalize().unwrap_or(path)
}

pub fn uri_of(file: &Path) -> Option<String> {
    let path = std::path::absolute(file).ok()?;
    let path = path.to_str()?.replace(std::path::MAIN_SEPARATOR, "/");
    let encoded = utf8_percent_encode(path.trim_start_matches('/'), ESCAPED_IN_PATHS);
    Some(format!("file:///{encoded}"))
}
