//! What `--json` prints.

use std::io::{self, Write};

use serde::Serialize;
use spoils::analysis::Figure;

/// Writes one JSON object on a line.
pub fn line(out: &mut dyn Write, value: &impl Serialize) -> io::Result<()> {
    let json = serde_json::to_string(value)?;
    // JSON itself escapes only the controls below the space.
    let is_control =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    let mut rest = json.as_str();
    while let Some((at, control)) = rest.char_indices().find(|&(_, c)| is_control(c)) {
        write!(out, "{}\\u{:04x}", &rest[..at], u32::from(control))?;
        rest = &rest[at + control.len_utf8()..];
    }
    writeln!(out, "{rest}")
}

/// A line, with whether it is about an enemy whose deck varies.
#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct WithDeckFlag<T> {
    #[serde(flatten)]
    pub line: T,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub deck_varies: bool,
}

/// The 95% interval of a simulated figure.
pub type Interval = [f64; 2];

pub fn interval(figure: Figure) -> Option<Interval> {
    figure.interval().map(|interval| [*interval.start(), *interval.end()])
}

#[derive(Serialize)]
pub struct Chance {
    chance: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    interval: Option<Interval>,
}

impl From<Figure> for Chance {
    fn from(figure: Figure) -> Self {
        Self { chance: figure.value(), interval: interval(figure) }
    }
}
