//! From a card file's bytes to UTF-8: gzip and UTF-16 are undone, and other wrappings are named.
//!
//! These readers pass a [`Diagnostic`] up inside each `io::Error`.

use std::io::{self, BufReader, Cursor, ErrorKind, Read};

use flate2::bufread::MultiGzDecoder;

use crate::diagnostic::{Code, Diagnostic, Source};

/// How many times its size any stretch of a gzip file may inflate to. Card files inflate about
/// tenfold, and a run of one byte a thousandfold.
const GZIP_RATIO: usize = 200;
/// Bytes by which a stretch may pass that ratio.
const GZIP_ALLOWANCE: usize = 4 << 20;

const GZIP: &[u8] = b"\x1f\x8b";
/// Each with its mark, and where the mark stands.
const ARCHIVES: [(&str, &[u8], usize); 7] = [
    ("gzip", GZIP, 0),
    ("zip", b"PK\x03\x04", 0),
    ("xz", b"\xfd7zXZ\0", 0),
    ("bz2", b"BZh", 0),
    ("zstd", b"\x28\xb5\x2f\xfd", 0),
    ("7z", b"7z\xbc\xaf", 0),
    ("tar", b"ustar\0", 257),
];

pub(super) fn decode<'a>(file: impl Read + 'a) -> Result<Box<dyn Read + 'a>, Diagnostic> {
    let (mut head, mut reader) = look_ahead(Box::new(Counted { file, unclaimed: 0 }))?;
    if head.starts_with(GZIP) {
        let decoder = MultiGzDecoder::new(BufReader::new(Counted { file: reader, unclaimed: 0 }));
        (head, reader) = look_ahead(Box::new(Gunzip { decoder, allowance: GZIP_ALLOWANCE }))?;
    }
    let is_marked = |mark, at| head.get(at..).is_some_and(|rest: &[u8]| rest.starts_with(mark));
    let is_gnu_tar = is_marked(b"ustar  \0", 257).then_some("tar");
    let archive = ARCHIVES.iter().find(|(_, mark, at)| is_marked(mark, *at)).map(|found| found.0);
    if let Some(kind) = archive.or(is_gnu_tar) {
        let fault = Diagnostic::error(Code::CardData, format!("the cards are in a {kind} archive"));
        return Err(fault.with_help("unpack it first: only plain and gzipped JSON is read"));
    }
    let unit = match head[..] {
        [0xff, 0xfe, a, b, ..] if [a, b] != [0, 0] => u16::from_le_bytes,
        [0xfe, 0xff, ..] => u16::from_be_bytes,
        [0xff, 0xfe, ..] | [0, ..] | [_, 0, ..] => {
            let named = Source::from_bytes("", &head[..head.len().min(4)]).err();
            return named.map_or(Ok(reader), |error| Err(error.diagnostics()[0].clone()));
        }
        _ => return Ok(reader),
    };
    Ok(Box::new(Utf16 { reader, unit, decoded: Cursor::default() }))
}

/// The fault that one of these readers passed up.
pub(super) fn fault_in(error: io::Error) -> Diagnostic {
    let unreadable = |error| Diagnostic::error(Code::Io, format!("cannot be read: {error}"));
    error.downcast().unwrap_or_else(unreadable)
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

struct Gunzip<R> {
    decoder: MultiGzDecoder<BufReader<Counted<R>>>,
    /// Each byte that goes in earns some, up to a cap, so that padding cannot pay for a bomb.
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

struct Utf16<R> {
    reader: R,
    unit: fn([u8; 2]) -> u16,
    decoded: Cursor<String>,
}

impl<R: Read> Read for Utf16<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.decoded.position() == self.decoded.get_ref().len() as u64 {
            let mut bytes = Vec::new();
            self.reader.by_ref().take(1 << 16).read_to_end(&mut bytes)?;
            let starts_pair = |&last| (0xd800..0xdc00).contains(&(self.unit)(last));
            if bytes.last_chunk().is_some_and(starts_pair) {
                self.reader.by_ref().take(2).read_to_end(&mut bytes)?;
            }
            let (pairs, []) = bytes.as_chunks() else { return Err(io::Error::other(truncated())) };
            let text = char::decode_utf16(pairs.iter().copied().map(self.unit));
            let damaged = |_| Diagnostic::error(Code::Encoding, "the file is damaged UTF-16");
            let text: Result<String, _> = text.collect();
            self.decoded = Cursor::new(text.map_err(damaged).map_err(io::Error::other)?);
        }
        self.decoded.read(buffer)
    }
}
