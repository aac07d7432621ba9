//! What `--csv` prints.

use std::io::{self, Write};

use spoils::Escaped;
use spoils::analysis::Figure;

use super::json::interval;

/// Writes a header and its rows. Other people's text in them has been through [`text`].
pub fn write(
    out: &mut dyn Write,
    header: &[impl AsRef<str>],
    rows: impl IntoIterator<Item = Vec<String>>,
) -> io::Result<()> {
    // Through memory, since the writer's own errors hide that a pipe was closed.
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(header.iter().map(AsRef::as_ref))?;
    for row in rows {
        writer.write_record(row)?;
    }
    out.write_all(&writer.into_inner().map_err(|failed| failed.into_error())?)
}

/// A name as a cell, with an apostrophe before one that a spreadsheet would take for a formula.
pub fn text(name: &str) -> String {
    let is_formula = name.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{}", if is_formula { "'" } else { "" }, Escaped(name))
}

/// To twelve digits, so that 0.3 does not show as 0.30000000000000004.
pub fn number(number: f64) -> String {
    format!("{number:.11e}").parse().unwrap_or(number).to_string()
}

/// The cells of a figure: its value, and the ends of its interval if it was simulated.
pub fn figure(figure: Figure) -> [String; 3] {
    let [low, high] = interval(figure).map(|ends| ends.map(number)).unwrap_or_default();
    [number(figure.value()), low, high]
}
