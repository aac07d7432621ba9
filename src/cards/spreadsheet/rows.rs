//! From a CSV text to a header and rows of cells, each with its place.

use std::ops::Range;

use csv::{ReaderBuilder, StringRecord};

use crate::diagnostic::{Code, Diagnostic, Location, Source};
use crate::limits;

const DELIMITERS: [u8; 3] = *b",;\t";
/// The header is among this many rows from the top, and within this many bytes.
const TITLE_ROWS: usize = 100;
const TITLE_BYTES: usize = 1 << 20;

pub(super) struct Cell {
    /// Without quotes or outer spaces.
    pub(super) text: Box<str>,
    pub(super) column: usize,
    span: Range<usize>,
}

/// The cells that are filled, of which there is at least one.
pub(super) type Row = Vec<Cell>;

pub(super) struct Sheet<'a> {
    source: &'a Source,
    pub(super) delimiter: u8,
    /// A cell for every column, filled or not.
    pub(super) header: Vec<Cell>,
    pub(super) rows: Vec<Row>,
    pub(super) warning: Option<Diagnostic>,
}

impl<'a> Sheet<'a> {
    pub(super) fn read(
        source: &'a Source,
        is_key: impl Fn(&str) -> bool,
    ) -> Result<Self, Diagnostic> {
        source.check_size()?;
        let text = source.text();
        let Some((start, delimiter)) = find_header(text, is_key) else {
            return Err(no_header(source));
        };
        let mut sheet =
            Self { source, delimiter, header: Vec::new(), rows: Vec::new(), warning: None };
        if text.bytes().filter(|&byte| byte == delimiter || byte == b'\n').count()
            > limits::SHEET_DELIMITERS
        {
            return Err(sheet.over_limit(limits::SHEET_DELIMITERS, "cells", start));
        }
        let mut filled = 0;
        for (at, record) in records(text, start, delimiter) {
            if record.len() > limits::SHEET_COLUMNS {
                return Err(sheet.over_limit(limits::SHEET_COLUMNS, "columns", at));
            }
            let cells = sheet.cut(&record, at)?;
            filled += cells.iter().filter(|cell| !cell.text.is_empty()).count();
            sheet.add(cells)?;
            if filled > limits::SHEET_CELLS {
                return Err(sheet.over_limit(limits::SHEET_CELLS, "filled cells", at));
            }
            if sheet.rows.len() > limits::JSON_OBJECTS {
                return Err(sheet.over_limit(limits::JSON_OBJECTS, "rows", at));
            }
        }
        Ok(sheet)
    }

    /// Every filled cell below the header.
    pub(super) fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.rows.iter().flatten()
    }

    pub(super) fn title(&self, column: usize) -> &str {
        self.header.get(column).map_or("", |header| &header.text)
    }

    pub(super) fn locate(&self, cell: &Cell) -> Location {
        let title = self.title(cell.column).chars().take(60).collect();
        Location::new(self.source, cell.span.clone()).with_path(title)
    }

    fn add(&mut self, mut cells: Vec<Cell>) -> Result<(), Diagnostic> {
        if self.header.is_empty() {
            self.header = cells;
            return Ok(());
        }
        if let Some(last) = cells.last()
            && last.span.end == self.source.text().len()
            && !self.title(cells.len()).is_empty()
            && !cells[0].text.is_empty()
        {
            let message = "the last row has too few cells; the file may be cut short";
            self.warning = Some(Diagnostic::warning(Code::CardData, message).at(self.locate(last)));
        } else if let [only] = cells.as_slice()
            && !only.text.is_empty()
            && !self.title(1).is_empty()
            && self.warning.is_none()
        {
            let warning = Diagnostic::warning(Code::CardData, "this row has only one cell");
            let help = "if it is a note or a heading, delete it";
            self.warning = Some(warning.with_help(help).at(self.locate(only)));
        }
        cells.retain(|cell| !cell.text.is_empty());
        if let Some(extra) = cells.iter().find(|cell| cell.column >= self.header.len()) {
            let fault = Diagnostic::error(Code::Syntax, "this row has more cells than the header");
            let delimiter = char::from(self.delimiter).escape_default();
            let help = format!("put a cell that holds `{delimiter}` in double quotes");
            return Err(fault.with_help(help).at(self.locate(extra)));
        }
        // Exports that were joined keep their headers.
        let is_title = |cell: &Cell| cell.text.eq_ignore_ascii_case(self.title(cell.column));
        if !cells.is_empty() && (cells.len() == 1 || !cells.iter().all(is_title)) {
            cells.shrink_to_fit();
            self.rows.push(cells);
        }
        Ok(())
    }

    /// Finds each field of the record that starts at `at` again in the text. That gives its place,
    /// and shows up the quotes that the `csv` crate forgives, such as one that is never closed.
    fn cut(&self, record: &StringRecord, mut at: usize) -> Result<Vec<Cell>, Diagnostic> {
        let mut cells = Vec::with_capacity(record.len());
        for (column, field) in record.iter().enumerate() {
            let rest = self.source.text().get(at..).unwrap_or_default();
            let mut length = field.len();
            if rest.starts_with('"') {
                let quoted = format!("\"{}\"", field.replace('"', "\"\""));
                if !rest.starts_with(&quoted) {
                    return Err(self.bad_quote("is never closed, or text follows its end", at));
                }
                length = quoted.len();
            } else if field.trim_start().starts_with('"') {
                return Err(self.bad_quote("has a space before it", at));
            }
            let text = field.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            let text = text.replace("\r\n", "\n").into();
            cells.push(Cell { text, column, span: at..at + length });
            at += length + 1;
        }
        Ok(cells)
    }

    fn bad_quote(&self, how: &str, at: usize) -> Diagnostic {
        Diagnostic::error(Code::Syntax, format!("this quote {how}"))
            .with_help("put the whole cell in quotes, and double each quote within it")
            .at(Location::new(self.source, at..at + 1))
    }

    fn over_limit(&self, limit: usize, what: &str, at: usize) -> Diagnostic {
        Diagnostic::over_limit("the sheet", limit, what).at(Location::new(self.source, at..at))
    }
}

/// Where the header starts, and the delimiter. Each delimiter is tried on the top rows, and of those
/// that then have a cell `name`, the first with the most keys wins. So a title above it, or Excel's
/// `sep=;`, is passed over.
pub(super) fn find_header(text: &str, is_key: impl Fn(&str) -> bool) -> Option<(usize, u8)> {
    let mut best = None;
    for (at, delimiter, record) in top_rows(text) {
        if !record.iter().any(|cell| cell.trim().eq_ignore_ascii_case("name")) {
            continue;
        }
        let keys = record.iter().filter(|cell| is_key(cell)).count();
        let has_columns = record.iter().filter(|cell| !cell.trim().is_empty()).count() > 1;
        let rank = (keys, has_columns, std::cmp::Reverse(at));
        if best.is_none_or(|(best_rank, _)| rank > best_rank) {
            best = Some((rank, (at, delimiter)));
        }
    }
    best.map(|(_, header)| header)
}

/// Each of the top rows as each delimiter cuts it, with its start. `sep=` leaves only its own.
fn top_rows(text: &str) -> impl Iterator<Item = (usize, u8, StringRecord)> {
    let end = (0..=TITLE_BYTES.min(text.len())).rfind(|&end| text.is_char_boundary(end));
    let top = &text[..end.unwrap_or_default()];
    let first_line = top.lines().next().unwrap_or_default().trim_matches('"');
    let delimiters = match first_line.to_ascii_lowercase().as_bytes() {
        [b's', b'e', b'p', b'=', delimiter, ..]
            if delimiter.is_ascii_punctuation() && *delimiter != b'"' =>
        {
            vec![*delimiter]
        }
        _ => DELIMITERS.to_vec(),
    };
    delimiters.into_iter().flat_map(move |delimiter| {
        let rows = records(top, 0, delimiter).take(TITLE_ROWS);
        rows.map(move |(at, record)| (at, delimiter, record))
    })
}

/// The records from `start` on, each with its own start.
fn records(text: &str, start: usize, delimiter: u8) -> impl Iterator<Item = (usize, StringRecord)> {
    let mut builder = ReaderBuilder::new();
    builder.delimiter(delimiter).has_headers(false).flexible(true);
    // Reading cannot fail: the text is in memory, is UTF-8, and rows may be of any length.
    let records = builder.from_reader(&text.as_bytes()[start..]).into_records().flatten();
    records.map(move |record| {
        let after_last = start + record.position().map_or(0, |position| position.byte() as usize);
        let rest = text.get(after_last..).unwrap_or_default();
        (text.len() - rest.trim_start_matches(['\r', '\n']).len(), record)
    })
}

fn no_header(source: &Source) -> Diagnostic {
    let fault = Diagnostic::error(Code::MissingField, "no header row has a column `name`");
    let is_near = |cell: &&str| {
        let cell = cell.trim().to_lowercase();
        cell.len() < 20 && (cell.contains("name") || strsim::osa_distance(&cell, "name") == 1)
    };
    for (at, _, record) in top_rows(source.text()) {
        if let Some(near) = record.iter().find(is_near) {
            let start = at + source.text()[at..].find(near).unwrap_or_default();
            let help = format!("did you mean `name`, in place of `{}`?", near.trim());
            return fault.with_help(help).at(Location::new(source, start..start + near.len()));
        }
    }
    let help = "start with a row such as `name,rarity,tags`, parted by commas, semicolons or tabs";
    fault.with_help(help).at(Location::new(source, 0..0))
}
