//! Cards and items from a spreadsheet's CSV export.
//!
//! [`rows`] finds the header and cuts the text into cells that know their places. Each header is
//! then a key from [`keys`], a stat if its column holds numbers, or else left out with a warning.

mod keys;
mod numbers;
mod rows;

use rustc_hash::FxHashSet;

use self::keys::Record;
use self::numbers::{DecimalMark, looks_like_number};
use self::rows::{Cell, Row, Sheet};
use super::memory::check_repeats;
use super::{Card, Item, MemoryDatabase};
use crate::diagnostic::{Code, Diagnostic, Error, Location, Log, Source};
use crate::text::fold;

/// After this many errors, the rest of a sheet is not read.
const MOST_ERRORS: usize = 100;
/// Every record keeps a copy of a stat's name.
const STAT_NAME_BYTES: usize = 100;

impl MemoryDatabase {
    /// Reads a spreadsheet's CSV export, with a header row and a card in each later row. Its
    /// warnings come out in [`Resolver::warnings`](crate::Resolver::warnings). A sheet of items is read
    /// by the same rules.
    ///
    /// | A column | Is |
    /// |---|---|
    /// | With a key as its header | That key. Case, spaces, `_` and `-` do not matter. An empty cell is an absent key |
    /// | A list, such as `tags` | Parted by `\|`, commas or line ends. In `otherNames`, a cell with `\|` keeps its commas |
    /// | A flag | `true`, `yes`, `y`, `x` or `1`; `false`, `no`, `n` or `0` |
    /// | Any other, if at least half of its filled cells are numbers | A stat of that name. A cell that is no number is an error |
    /// | Any other, or one with no header | Left out, with a warning. A header that is one slip from a key is an error |
    ///
    /// Commas, semicolons or tabs part the columns, or what Excel's `sep=` line says. Empty rows
    /// and columns, up to 99 rows of titles above the header, and a repeated header change nothing.
    /// A last row of `Total` and numbers is left out, with a warning. A line with no delimiter,
    /// which may be a note, is read as a row, and the first gets a warning.
    ///
    /// A number may be `2.5`, `2,5`, `1,234.5`, `1.234,5`, `1 234` or `5%`, which is 0.05. One such
    /// as `1,250` could be two numbers, so it goes by the decimal mark of the sheet's other
    /// numbers. In a key that is whole, such as `cost`, it is 1,250 whatever they show, and `1.000`
    /// is 1,000 unless they show a decimal point. For any other, if they show none, a comma is
    /// decimal between semicolons, a point is decimal between commas or tabs, and anything else is
    /// an error.
    ///
    /// ```
    /// let mut cards = spoils::MemoryDatabase::from_csv("Name;Rarity;Tags;Drop\nLash;epic;fire|attack;2,5")?;
    /// cards.declare_rarities(["common", "epic"]); // Or leave that to the config.
    /// assert_eq!(cards.cards()[0].tags, ["fire", "attack"]);
    /// assert_eq!(cards.cards()[0].stats["Drop"], 2.5);
    /// # Ok::<(), spoils::Error>(())
    /// ```
    ///
    /// # Errors
    /// If no header has `name`, a cell does not suit its column, there are no cards, or rows give
    /// one name to cards with different facts or one id to different cards.
    pub fn from_csv(source: impl Into<Source>) -> Result<Self, Error> {
        let source = source.into();
        let mut log = Log::default();
        let rows = read::<Card<'static>>(&source, &mut log);
        let mut database = Self::of_file(&source, log.finish()?);
        if rows.is_empty() {
            let fault = Diagnostic::error(Code::CardData, "the file holds no cards");
            return Err(fault.at(Location::new(&source, 0..0)).into());
        }
        let mut cards = Vec::with_capacity(rows.len());
        let mut places = Vec::with_capacity(rows.len());
        for row in rows {
            for rarity in row.record.rarities() {
                database.note_rarity(rarity, || row.rarity_at.clone().unwrap_or_default());
            }
            cards.push(row.record);
            places.push(row.name_at);
        }
        check_repeats(&cards, |position| places[position].clone())?;
        database.add_all(cards);
        Ok(database)
    }
}

/// Whether a row near the top has a cell `name`.
pub(super) fn has_header(text: &str) -> bool {
    rows::find_header(text, |_| false).is_some()
}

/// What a row gave, and the places that later findings point at.
pub(crate) struct Located<T> {
    pub(crate) record: T,
    pub(crate) name_at: Location,
    pub(crate) rarity_at: Option<Location>,
}

pub(crate) fn read_items(source: &Source, log: &mut Log) -> Vec<Located<Item>> {
    read(source, log)
}

enum Column<T: 'static> {
    Key(&'static keys::Key<T>),
    Stat,
    LeftOut,
}

fn read<T: Record>(source: &Source, log: &mut Log) -> Vec<Located<T>> {
    let sheet = Sheet::read(source, |header| T::key(header).is_some());
    let Some(mut sheet) = log.keep(sheet) else { return Vec::new() };
    log.extend(take_totals(&mut sheet));
    log.extend(sheet.warning.clone());
    let errors_before = log.error_count();
    let columns = columns::<T>(&sheet, log);
    let numbers = sheet.cells().filter(|cell| match columns[cell.column] {
        Column::Key((key, _)) => keys::NUMBER_KEYS.contains(key),
        Column::Stat => true,
        Column::LeftOut => false,
    });
    let mark = DecimalMark::of(numbers.map(|cell| &*cell.text), sheet.delimiter);
    let mut records = Vec::with_capacity(sheet.rows.len());
    for row in &sheet.rows {
        if log.error_count() - errors_before >= MOST_ERRORS {
            break;
        }
        records.extend(record(row, &sheet, &columns, mark, log));
    }
    records
}

/// Takes out a last row such as `Total,,11,1263.5`, whose sums would outweigh every other row.
fn take_totals(sheet: &mut Sheet<'_>) -> Option<Diagnostic> {
    const LABELS: [&str; 4] = ["total", "totals", "grand total", "sum"];
    let [_, .., last] = sheet.rows.as_slice() else { return None };
    let (label, sums) = last.split_first()?;
    let is_totals = LABELS.contains(&fold(label.text.trim_end_matches(':')).as_str())
        && !sums.is_empty()
        && sums.iter().all(|cell| looks_like_number(&cell.text));
    if !is_totals {
        return None;
    }
    let place = sheet.locate(label);
    sheet.rows.pop();
    let warning = Diagnostic::warning(Code::CardData, "this row of totals is left out");
    Some(warning.with_help("delete it; if it is a card or an item, move it up").at(place))
}

fn record<T: Record>(
    row: &Row,
    sheet: &Sheet<'_>,
    columns: &[Column<T>],
    mark: DecimalMark,
    log: &mut Log,
) -> Option<Located<T>> {
    let mut record = T::blank();
    let mut name_at = None;
    let mut rarity_at = None;
    for cell in row {
        let outcome = match columns[cell.column] {
            Column::Key(&(key, set)) => {
                match key {
                    "name" => name_at = Some(sheet.locate(cell)),
                    "rarity" => rarity_at = Some(sheet.locate(cell)),
                    _ => {}
                }
                set(&mut record, keys::Value { text: &cell.text, mark })
            }
            Column::Stat => {
                mark.read(&cell.text).map(|value| record.add_stat(sheet.title(cell.column), value))
            }
            Column::LeftOut => Ok(()),
        };
        log.keep(outcome.map_err(|fault| fault.at(sheet.locate(cell))));
    }
    if name_at.is_none() {
        let fault = Diagnostic::error(Code::MissingField, "this row has no `name`");
        log.push(fault.with_help("give it one, or delete the row").at(sheet.locate(&row[0])));
    }
    Some(Located { record, name_at: name_at?, rarity_at })
}

/// What each column is, by its header and its cells.
fn columns<T: Record>(sheet: &Sheet<'_>, log: &mut Log) -> Vec<Column<T>> {
    let mut tallies = vec![FilledCells::default(); sheet.header.len()];
    for cell in sheet.cells() {
        tallies[cell.column].add(cell);
    }
    let keys: Vec<_> = sheet.header.iter().map(|header| T::key(&header.text)).collect();
    let is_absent = |wanted: &&str| !keys.iter().flatten().any(|(key, _)| key == wanted);
    let absent: Vec<_> = T::KEYS.iter().map(|&(key, _)| key).filter(is_absent).collect();

    let mut seen = FxHashSet::default();
    let mut columns = Vec::with_capacity(keys.len());
    for ((header, key), tally) in sheet.header.iter().zip(keys).zip(tallies) {
        let column = match key {
            Some(key) => Ok(Column::Key(key)),
            None => other_column(header, tally, &absent),
        };
        let name = key.map_or_else(|| fold(&header.text), |(key, _)| (*key).to_owned());
        let finding = match column {
            Ok(Column::Key(_) | Column::Stat) if !seen.insert(name.clone()) => {
                let message = format!("an earlier column is `{}` too", header.text);
                Diagnostic::error(Code::DuplicateKey, message).with_help("rename or delete one")
            }
            Ok(column) => {
                columns.push(column);
                continue;
            }
            Err(finding) => finding,
        };
        let shown = if header.text.is_empty() { tally.first.unwrap_or(header) } else { header };
        log.push(finding.at(sheet.locate(shown)));
        columns.push(Column::LeftOut);
    }
    columns
}

/// The filled cells of a column.
#[derive(Clone, Copy, Default)]
struct FilledCells<'a> {
    first: Option<&'a Cell>,
    numbers: usize,
    others: usize,
}

impl<'a> FilledCells<'a> {
    fn add(&mut self, cell: &'a Cell) {
        self.first.get_or_insert(cell);
        if looks_like_number(&cell.text) {
            self.numbers += 1;
        } else {
            self.others += 1;
        }
    }
}

/// A column that is no key. If at least half of it is numbers, it is a stat and the rest are slips.
/// Otherwise the finding says why it is left out.
fn other_column<T>(
    header: &Cell,
    tally: FilledCells<'_>,
    absent_keys: &[&str],
) -> Result<Column<T>, Diagnostic> {
    let title = &*header.text;
    if tally.first.is_none() {
        return Ok(Column::LeftOut);
    }
    if title.is_empty() {
        let warning =
            Diagnostic::warning(Code::UnknownKey, "this column has no header, and is left out");
        return Err(warning.with_help("give it one, or delete it"));
    }
    if title.len() > STAT_NAME_BYTES && tally.numbers >= tally.others {
        return Err(Diagnostic::over_limit("a stat's name", STAT_NAME_BYTES, "bytes"));
    }
    if tally.numbers >= tally.others {
        return Ok(Column::Stat);
    }
    if let Some(meant) = absent_keys.iter().find(|key| keys::is_slip_for(title, key)) {
        let fault = Diagnostic::error(Code::UnknownKey, format!("unknown column `{title}`"));
        return Err(fault.with_help(format!("did you mean `{meant}`?")));
    }
    let message = format!("the column `{title}` is neither a key nor numbers, and is left out");
    let warning = Diagnostic::warning(Code::UnknownKey, message);
    let help = "to draw by its words, put them under `tags`";
    Err(warning.with_help(help).suggest(title, absent_keys.iter().copied()))
}
