//! From a card file's bytes to UTF-8: gzip and UTF-16 are undone.
//!
//! These readers pass a [`Diagnostic`] up inside each `io::Error`.

use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use crate::diagnostic::bytes::unreadable;
use crate::diagnostic::{Code, Diagnostic};

/// How many times its size any stretch of a gzip file may inflate to. Card files inflate about
/// tenfold, and a run of one byte a thousandfold.
const GZIP_RATIO: usize = 200;
/// Bytes by which a stretch may pass that ratio.
const GZIP_ALLOWANCE: usize = 4 << 20;

const GZIP: &[u8] = b"\x1f\x8b";

/// The help for a file that is in none of the card formats.
pub(super) const WHAT_IS_READ: &str = "expected JSON in the format of spoils, Scryfall or MTGJSON, \
    or CSV with a column `name`, plain or gzipped; unpack any other archive first, such as zip, xz, bz2 or tar";

pub(super) fn decode<'a>(file: impl Read + 'a) -> Result<Box<dyn Read + 'a>, Diagnostic> {
    let (head, mut reader) = look_ahead(Box::new(Counted { file, unclaimed: 0 }))?;
    if head.starts_with(GZIP) {
        let decoder = MultiGzDecoder::new(BufReader::new(Counted { file: reader, unclaimed: 0 }));
        reader = Box::new(Gunzip { decoder, allowance: GZIP_ALLOWANCE });
    }
    let text = DecodeReaderBytesBuilder::new().utf8_passthru(true).build(reader);
    let (head, text) = look_ahead(Box::new(text))?;
    // JSON has no zero bytes. Left to its reader, an archive would be a fault of syntax.
    if head.contains(&0) {
        let message = "the file is not text, or is UTF-32, or UTF-16 with no byte-order mark";
        return Err(Diagnostic::error(Code::CardData, message).with_help(WHAT_IS_READ));
    }
    Ok(text)
}

/// The fault that one of these readers passed up.
pub(super) fn fault_in(error: io::Error) -> Diagnostic {
    error.downcast().unwrap_or_else(|error| unreadable(&error))
}

pub(super) fn truncated() -> Diagnostic {
    Diagnostic::error(Code::Syntax, "the file is truncated").with_help("fetch or copy it again")
}

/// The first bytes, and a reader that still starts with them.
fn look_ahead<'a>(
    mut reader: Box<dyn Read + 'a>,
) -> Result<(Vec<u8>, Box<dyn Read + 'a>), Diagnostic> {
    let mut head = Vec::new();
    reader.by_ref().take(512).read_to_end(&mut head).map_err(fault_in)?;
    Ok((head.clone(), Box::new(Cursor::new(head).chain(reader))))
}

/// Counts a reader's bytes, and marks its errors so that they are not taken for a decoder's.
struct Counted<R> {
    file: R,
    /// Bytes read since [`Gunzip`] last asked.
    unclaimed: usize,
}

impl<R: Read> Read for Counted<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.file.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::Interrupted => error,
            _ => io::Error::other(fault_in(error)),
        })?;
        self.unclaimed = self.unclaimed.saturating_add(count);
        Ok(count)
    }
}

/// Inflates gzip, and fails where the output grows out of all proportion to the input.
struct Gunzip<R> {
    decoder: MultiGzDecoder<BufReader<Counted<R>>>,
    /// Bytes that may still come out. Each byte that goes in adds [`GZIP_RATIO`]. It is capped, so
    /// that a long harmless start cannot make room for a huge stretch later.
    allowance: usize,
}

impl<R: Read> Read for Gunzip<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = self.decoder.read(buffer).map_err(|error| match error.kind() {
            ErrorKind::Interrupted | ErrorKind::Other => error,
            ErrorKind::UnexpectedEof => io::Error::other(truncated()),
            _ => {
                let message = format!("the gzip data is damaged: {error}");
                io::Error::other(Diagnostic::error(Code::CardData, message))
            }
        })?;
        let taken = std::mem::take(&mut self.decoder.get_mut().get_mut().unclaimed);
        let earned = self.allowance.saturating_add(taken.saturating_mul(GZIP_RATIO));
        let Some(left) = earned.checked_sub(count) else {
            let message =
                format!("the file inflates past the limit of {GZIP_RATIO} times its size");
            return Err(io::Error::other(Diagnostic::error(Code::Limit, message)));
        };
        self.allowance = left.min(GZIP_ALLOWANCE);
        Ok(count)
    }
}
