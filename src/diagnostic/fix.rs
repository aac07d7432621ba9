//! Changes to a file that mend a finding, and making them in the file's own bytes.

use std::ops::Range;

use super::{Code, Diagnostic, Error, Location, Source};

/// New text for some bytes of a file, from [`Diagnostic::fix`].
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
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Fix {
    source: Source,
    /// From the first edit to the last, or more.
    span: Range<usize>,
    /// In order. What lies between them is never written, and so cannot be damaged.
    edits: Vec<Edit>,
    is_safe: bool,
}

/// Some bytes of a text, and what is to stand there.
pub(crate) type Edit = (Range<usize>, String);

impl Fix {
    pub(super) fn new(
        source: &Source,
        span: Range<usize>,
        edits: Vec<Edit>,
        is_safe: bool,
    ) -> Self {
        Self { source: source.clone(), span, edits, is_safe }
    }

    /// The bytes that it replaces, of the file's [text](Source::text). Empty where it only inserts.
    pub fn span(&self) -> Range<usize> {
        self.span.clone()
    }

    /// The place of its [`span`](Self::span).
    pub fn location(&self) -> Location {
        Location::new(&self.source, self.span())
    }

    /// What is to stand in place of the span, escaped as the file needs it.
    pub fn text(&self) -> String {
        let old = self.source.text();
        let mut new = String::new();
        let mut kept_from = self.span.start;
        for (span, text) in &self.edits {
            new += &old[kept_from..span.start];
            new += text;
            kept_from = span.end;
        }
        new + &old[kept_from..self.span.end]
    }

    /// Whether it cannot change what was meant. If not, it is a guess at a misspelt name.
    pub fn is_safe(&self) -> bool {
        self.is_safe
    }

    /// Those of one file's `fixes` that can be made together, in order and each once. Of two that
    /// touch, the later is left out: checking the mended file finds it again.
    pub fn compatible(fixes: &[Self]) -> Vec<&Self> {
        let mut sorted = Vec::from_iter(fixes);
        sorted.sort_by_key(|fix| (fix.span.start, !fix.is_safe));
        let mut chosen = Vec::<&Self>::new();
        for fix in sorted {
            if chosen.last().is_none_or(|last| last.span.end < fix.span.start) {
                chosen.push(fix);
            }
        }
        chosen
    }

    /// The bytes of a `file` with the [compatible](Self::compatible) `fixes` made. Every other byte
    /// stays, and so do the encoding, a byte-order mark and line ends.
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
        // The text is all that follows the byte-order marks. Only its length is taken from it,
        // since it has line feeds where the file has lone carriage returns.
        let length = |text: &str| encode_like(file, text).len();
        let mut in_file = file.len() - length(text);
        let mut in_text = 0;
        let mut mended = file[..in_file].to_vec();
        for (span, new) in Self::compatible(fixes).into_iter().flat_map(|fix| &fix.edits) {
            let kept = length(&text[in_text..span.start]);
            mended.extend(&file[in_file..in_file + kept]);
            mended.extend(encode_like(file, new));
            in_file += kept + length(&text[span.clone()]);
            in_text = span.end;
        }
        mended.extend(&file[in_file..]);
        Ok(mended)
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
