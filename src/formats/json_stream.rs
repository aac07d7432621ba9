//! Walks the outer arrays and objects of a JSON file of any size, holding only a window of it.
//! `serde_json` reads each record from that window, which is several times faster than from a
//! reader, bounds what one value can allocate, and lets a bad record be skipped.

use std::io::Read;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::error::Category;

use super::input::{self, fault_in, truncated};
use crate::diagnostic::{Code, Diagnostic, Location};

/// Bytes in one record. The window holds at least this much of what comes next.
const RECORD_BYTES: usize = 4 << 20;
/// The window counts towards the peak of a load, so it is only a little more than a record.
const WINDOW_BYTES: usize = RECORD_BYTES + (1 << 20);

pub(super) struct JsonStream<'a> {
    file: Location,
    reader: Box<dyn Read + 'a>,
    at_end: bool,
    window: Vec<u8>,
    /// Where the next token is in the window.
    next: usize,
    /// A place in the window, no later than `next`, whose line and column are known.
    counted: Position,
}

#[derive(Clone, Copy)]
struct Position {
    offset: usize,
    line: usize,
    column: usize,
}

impl<'a> JsonStream<'a> {
    pub(super) fn open(name: String, reader: impl Read + 'a) -> Result<Self, Diagnostic> {
        let file = Location::of_file(name);
        let reader = input::decode(reader).map_err(|fault| fault.at(file.clone()))?;
        let counted = Position { offset: 0, line: 1, column: 1 };
        let window = Vec::with_capacity(WINDOW_BYTES);
        let mut stream = Self { file, reader, at_end: false, window, next: 0, counted };
        stream.fill()?;
        if stream.window.starts_with("\u{feff}".as_bytes()) {
            stream.next = 3;
            stream.counted.offset = 3;
        }
        Ok(stream)
    }

    pub(super) fn file(&self) -> Location {
        self.file.clone()
    }

    /// Frees the window, and gives the file's place.
    pub(super) fn close(self) -> Location {
        self.file
    }

    /// As much of what comes next as has been read.
    pub(super) fn ahead(&self) -> &[u8] {
        &self.window[self.next..]
    }

    /// Everything that has not been walked.
    pub(super) fn into_rest(mut self, limit: usize) -> Result<Vec<u8>, Diagnostic> {
        self.window.drain(..self.next);
        let room = (limit + 1).saturating_sub(self.window.len()) as u64;
        let ends_mid_character =
            |text| str::from_utf8(text).is_err_and(|why| why.error_len().is_none());
        let fault = match self.reader.take(room).read_to_end(&mut self.window) {
            Ok(_) if self.window.len() > limit => {
                Diagnostic::over_limit("the file", limit >> 20, "MiB")
            }
            Ok(_) if ends_mid_character(&self.window) => truncated(),
            Ok(_) => return Ok(self.window),
            Err(error) => fault_in(error),
        };
        Err(fault.at(self.file))
    }

    /// The first byte of the next token, or `None` at the end of the file.
    pub(super) fn peek(&mut self) -> Result<Option<u8>, Diagnostic> {
        let mut blanks = 0;
        while blanks <= RECORD_BYTES {
            self.fill()?;
            let start = self.next;
            match self.ahead() {
                [] => return Ok(None),
                // Files that were joined keep their marks.
                [0xef, 0xbb, 0xbf, ..] => self.next += 3,
                ahead @ [first, ..] if first.is_ascii_whitespace() => {
                    self.next = self.window.len() - ahead.trim_ascii_start().len();
                }
                [first, ..] => return Ok(Some(*first)),
            }
            blanks += self.next - start;
        }
        Err(Diagnostic::over_limit("a run of white space", RECORD_BYTES >> 20, "MiB")
            .at(self.locate(0)))
    }

    /// Takes the punctuation if it comes next.
    pub(super) fn take(&mut self, punctuation: u8) -> Result<bool, Diagnostic> {
        let found = self.peek()? == Some(punctuation);
        if found {
            self.next += 1;
        }
        Ok(found)
    }

    /// The place of the next token.
    pub(super) fn here(&mut self) -> Location {
        self.counted = self.place(self.next);
        self.locate(0)
    }

    /// Reads the next value. The inner error is of one that is valid JSON of the wrong shape.
    pub(super) fn value<T: DeserializeOwned>(&mut self) -> Result<Result<T, String>, Diagnostic> {
        self.peek()?;
        let (value, length) = match self.parse::<T>() {
            Ok((value, length)) => (Ok(value), length),
            Err(error) if error.is_data() => {
                let (_, length) = self.parse::<IgnoredAny>().map_err(|why| self.explain(&why))?;
                (Err(without_place(&error)), length)
            }
            Err(error) => return Err(self.explain(&error)),
        };
        self.next += length;
        Ok(value)
    }

    /// Parses the next value without moving past it.
    pub(super) fn look<T: DeserializeOwned>(&self) -> serde_json::Result<T> {
        self.parse().map(|(value, _)| value)
    }

    /// Reads the next value only if it is a valid `T` that `wanted` accepts.
    pub(super) fn value_if<T: DeserializeOwned>(&mut self, wanted: fn(&T) -> bool) -> Option<T> {
        let (value, length) = self.parse().ok().filter(|(value, _)| wanted(value))?;
        self.next += length;
        Some(value)
    }

    /// Passes over the next value, which may be larger than a record if its members are not.
    pub(super) fn skip(&mut self) -> Result<(), Diagnostic> {
        let skip_one = |stream: &mut Self| stream.value::<IgnoredAny>().map(drop);
        match self.peek()? {
            Some(b'[') => self.elements(skip_one),
            Some(b'{') => self.members(|stream, _| skip_one(stream)),
            _ => skip_one(self),
        }
    }

    /// Walks an array. `visit` must read or skip one value.
    pub(super) fn elements(
        &mut self,
        visit: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.between(*b"[]", visit)
    }

    /// Walks an object. `visit` gets each key, and must read or skip its value.
    pub(super) fn members(
        &mut self,
        mut visit: impl FnMut(&mut Self, &str) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        self.between(*b"{}", |stream| {
            if stream.peek()? != Some(b'"') {
                return Err(stream.expected("a key in quotes"));
            }
            let key: String = stream.value()?.unwrap_or_default();
            if !stream.take(b':')? {
                return Err(stream.expected("`:`"));
            }
            stream.peek()?;
            visit(stream, &key)
        })
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let fault = match self.ahead() {
            [] => truncated(),
            _ => Diagnostic::error(Code::Syntax, format!("expected {what}")),
        };
        fault.at(self.locate(0))
    }

    fn between(
        &mut self,
        [open, close]: [u8; 2],
        mut visit: impl FnMut(&mut Self) -> Result<(), Diagnostic>,
    ) -> Result<(), Diagnostic> {
        if !self.take(open)? {
            return Err(self.expected(&format!("`{}`", char::from(open))));
        }
        while !self.take(close)? {
            visit(self)?;
            if !self.take(b',')? && self.peek()? != Some(close) {
                return Err(self.expected(&format!("`,` or `{}`", char::from(close))));
            }
        }
        Ok(())
    }

    /// Drops what has been walked and reads on, unless a whole record is still ahead.
    fn fill(&mut self) -> Result<(), Diagnostic> {
        if self.at_end || self.ahead().len() > RECORD_BYTES {
            return Ok(());
        }
        self.counted = Position { offset: 0, ..self.place(self.next) };
        self.window.drain(..std::mem::take(&mut self.next));
        let room = WINDOW_BYTES - self.window.len();
        let read = self.reader.by_ref().take(room as u64).read_to_end(&mut self.window);
        self.at_end = read.map_err(|error| fault_in(error).at(self.file()))? < room;
        Ok(())
    }

    /// The next value and its length.
    fn parse<T: DeserializeOwned>(&self) -> serde_json::Result<(T, usize)> {
        let record = &self.ahead()[..self.ahead().len().min(RECORD_BYTES)];
        let mut values = serde_json::Deserializer::from_slice(record).into_iter();
        let value = values.next().unwrap_or_else(|| serde_json::from_slice(record))?;
        Ok((value, values.byte_offset()))
    }

    /// Turns `serde_json`'s error, whose place is within the record, into a fault in the file.
    fn explain(&self, error: &serde_json::Error) -> Diagnostic {
        let lines = self.ahead().split_inclusive(|&byte| byte == b'\n');
        let line_start: usize = lines.take(error.line().saturating_sub(1)).map(<[u8]>::len).sum();
        let offset = (line_start + error.column().saturating_sub(1)).min(self.ahead().len());
        let through_fault = &self.ahead()[..self.ahead().len().min(offset + 4)];
        let is_misencoded =
            str::from_utf8(through_fault).is_err_and(|why| why.error_len().is_some());
        let fault = match error.classify() {
            Category::Eof if self.ahead().len() > RECORD_BYTES => {
                return Diagnostic::over_limit("a record", RECORD_BYTES >> 20, "MiB")
                    .at(self.locate(0));
            }
            Category::Eof => truncated(),
            // `serde_json` takes a skipped number that breaks off for an invalid one.
            _ if matches!(self.ahead()[offset..], [b'.' | b'-' | b'+' | b'e' | b'E']) => {
                truncated()
            }
            _ if is_misencoded => Diagnostic::error(Code::Encoding, "the file is not UTF-8")
                .with_help("save it as UTF-8"),
            _ => Diagnostic::error(Code::Syntax, without_place(error)),
        };
        fault.at(self.locate(offset))
    }

    fn locate(&self, ahead: usize) -> Location {
        let Position { line, column, .. } = self.place(self.next + ahead);
        self.file().with_line_and_column(line, column)
    }

    /// The line and column at `offset` in the window, counted on from the last known place.
    fn place(&self, offset: usize) -> Position {
        let passed = &self.window[self.counted.offset..offset];
        let breaks = passed.iter().filter(|&&byte| byte == b'\n').count();
        let (first_column, last_line) = match breaks {
            0 => (self.counted.column, passed),
            _ => (1, passed.rsplit(|&byte| byte == b'\n').next().unwrap_or_default()),
        };
        // Bytes of the form 10xxxxxx continue a character.
        let characters = last_line.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        Position { offset, line: self.counted.line + breaks, column: first_column + characters }
    }
}

/// The message alone, since its line and column are those within the record.
fn without_place(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    message.truncate(message.rfind(" at line ").unwrap_or(message.len()));
    message.chars().take(200).collect()
}
