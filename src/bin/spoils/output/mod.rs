//! Showing results: styles, numbers, JSON lines and files.

mod columns;
pub mod csv;
mod file;
pub mod findings;
pub mod json;
pub mod worth;

use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
pub use columns::{Align, Columns};
pub use file::{INPUT_EXTENSIONS, Product, is_read_only, protect_inputs, replace_file};
pub use json::Object;
use spoils::analysis::{Figure, Measure, Odds, Situation};
use spoils::{Escaped, ItemRef, Rarity};

pub const PLAIN: Style = Style::new();
pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default();
pub const DOUBTFUL: Style = AnsiColor::Yellow.on_default();
pub const BAD: Style = AnsiColor::Red.on_default().bold();

/// Rows of a long list that are shown without `--all`.
const FIRST_FEW: usize = 12;

pub fn rarity_style(rarity: Rarity) -> Style {
    match rarity {
        Rarity::Uncommon => AnsiColor::Cyan.on_default(),
        Rarity::Rare => AnsiColor::Yellow.on_default(),
        Rarity::MythicRare => AnsiColor::Red.on_default(),
        Rarity::Special => AnsiColor::Magenta.on_default(),
        _ => PLAIN,
    }
}

/// The name of an item's rarity, unless it has none.
pub fn item_rarity(item: ItemRef<'_>) -> Option<&str> {
    Some(item.rarity_name()).filter(|&name| name != Rarity::Unrated.as_str())
}

/// The measures of which some can come.
pub fn measures(odds: &Odds<'_>) -> impl Iterator<Item = Measure> {
    Measure::ALL.iter().copied().filter(|&measure| odds.mean(measure).value() > 0.0)
}

// If standard error is closed, there is nowhere left to say so.
pub fn error(message: &str) {
    let _ = writeln!(anstream::stderr(), "{BAD}error{BAD:#}: {}", Escaped(message));
}

pub fn note(message: &str) {
    let _ = writeln!(anstream::stderr(), "{BOLD}note{BOLD:#}: {}", Escaped(message));
}

/// Shows on a terminal that `work` is under way, if it takes a while.
pub fn while_busy<T>(work: impl FnOnce() -> T) -> T {
    let spinner = indicatif::ProgressBar::new_spinner().with_message("working out the odds");
    spinner.enable_steady_tick(std::time::Duration::from_millis(200));
    let result = work();
    spinner.finish_and_clear();
    result
}

/// The part of a list that is shown.
pub fn first_few<T>(list: &[T], all: bool) -> &[T] {
    if all || list.len() <= FIRST_FEW + 1 { list } else { &list[..FIRST_FEW] }
}

/// Ends a list of which so many rows were left out.
pub fn mention_rest(out: &mut dyn Write, left_out: usize) -> io::Result<()> {
    if left_out > 0 {
        writeln!(out, "  {DIM}and {left_out} more; --all lists them{DIM:#}")?;
    }
    Ok(())
}

/// "1 card" or "2 cards".
pub fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// "2" or "2 to 5".
pub fn span(least: u64, most: u64) -> String {
    if least == most { least.to_string() } else { format!("{least} to {most}") }
}

/// A chance to three digits, with its interval if it was simulated.
pub fn percent(chance: Figure) -> String {
    with_interval(chance, percent_of)
}

/// A mean to three digits or more, with its interval if it was simulated.
pub fn number(mean: Figure) -> String {
    with_interval(mean, three_digits)
}

/// As [`percent`], where there is no room for an interval.
pub fn brief_percent(chance: Figure) -> String {
    marked(chance, percent_of)
}

/// As [`number`], where there is no room for an interval.
pub fn brief_number(mean: Figure) -> String {
    marked(mean, three_digits)
}

fn marked(figure: Figure, show: fn(f64) -> String) -> String {
    format!("{}{}", if figure.interval().is_some() { "~" } else { "" }, show(figure.value()))
}

/// An interval whose ends are the same to these digits says nothing, and is left out.
fn with_interval(figure: Figure, show: fn(f64) -> String) -> String {
    match json::interval(figure).map(|ends| ends.map(show)) {
        Some([low, high]) if low != high => format!("{} ({low} to {high})", marked(figure, show)),
        _ => marked(figure, show),
    }
}

pub fn percent_of(chance: f64) -> String {
    match chance * 100.0 {
        99.95..99.999_999 => ">99.9%".to_owned(),
        percent => format!("{}%", three_digits(percent)),
    }
}

pub fn three_digits(number: f64) -> String {
    let decimals = (2.0 - number.log10().floor()).clamp(0.0, 12.0) as usize;
    let text = format!("{number:.decimals$}");
    if text.contains('.') {
        text.trim_end_matches('0').trim_end_matches('.').to_owned()
    } else {
        text
    }
}

/// Says when something comes that the next roll cannot give.
pub fn later(situation: &Situation, is_after_wins: bool) -> String {
    match (situation.is_empty(), is_after_wins) {
        (true, true) => "after wins".to_owned(),
        (false, true) => format!("after wins, when {situation}"),
        (false, false) => format!("later, when {situation}"),
        (true, false) => {
            "perhaps later: the search could neither find it nor rule it out".to_owned()
        }
    }
}
