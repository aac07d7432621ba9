//! Numbers as spreadsheets show them, in any country.
//!
//! Most say for themselves which mark is the decimal one: `2,5`, `0.125`, `1.234,5`. One like
//! `1,250` does not, so it goes by the sheet's other numbers, then by its delimiter, and is
//! otherwise refused.

use crate::diagnostic::{Code, Diagnostic};

/// The decimal mark of a sheet, as far as it can be told.
#[derive(Clone, Copy)]
pub(super) enum DecimalMark {
    /// Its numbers show it, so the other mark parts thousands.
    Shown(char),
    /// It is the one that usually goes with the delimiter.
    Usual(char),
    /// Its numbers use both.
    Mixed,
}

impl DecimalMark {
    pub(super) fn of<'a>(numbers: impl Iterator<Item = &'a str>, delimiter: u8) -> Self {
        let mut shown = None;
        for text in numbers.filter(|text| text.contains(['.', ','])) {
            let mark = match (parse(text, '.'), parse(text, ',')) {
                (Some(_), None) => '.',
                (None, Some(_)) => ',',
                _ => continue,
            };
            if *shown.get_or_insert(mark) != mark {
                return Self::Mixed;
            }
        }
        shown.map_or(Self::Usual(if delimiter == b';' { ',' } else { '.' }), Self::Shown)
    }

    /// As [`read`](Self::read), where only a whole number will do. A mark before three digits then parts
    /// thousands, unless they are all 0 and the sheet's other numbers show it to be the decimal mark.
    pub(super) fn read_whole(self, text: &str) -> Result<f64, Diagnostic> {
        let (Some(by_point), Some(by_comma)) = (parse(text, '.'), parse(text, ',')) else {
            return self.read(text);
        };
        let may_be_decimal =
            by_point.fract() == 0.0 && by_comma.fract() == 0.0 && !matches!(self, Self::Usual(_));
        if may_be_decimal { self.read(text) } else { Ok(by_point.max(by_comma)) }
    }

    pub(super) fn read(self, text: &str) -> Result<f64, Diagnostic> {
        let shown: String = text.chars().take(60).collect();
        match (parse(text, '.'), parse(text, ',')) {
            (Some(number), None) | (None, Some(number)) => Ok(number),
            (Some(by_point), Some(by_comma)) => match self {
                _ if by_point == by_comma => Ok(by_point),
                Self::Shown('.') => Ok(by_point),
                Self::Shown(_) => Ok(by_comma),
                Self::Usual('.') if text.contains('.') => Ok(by_point),
                Self::Usual(',') if text.contains(',') => Ok(by_comma),
                _ => {
                    let message = format!("`{shown}` may be {by_point} or {by_comma}");
                    let help = "write it with no mark between thousands, or with a fourth decimal";
                    Err(Diagnostic::error(Code::InvalidValue, message).with_help(help))
                }
            },
            (None, None) => {
                let message = format!("expected a number, found `{shown}`");
                let help = "where there is none, leave the cell empty";
                Err(Diagnostic::error(Code::InvalidValue, message).with_help(help))
            }
        }
    }
}

pub(super) fn looks_like_number(text: &str) -> bool {
    parse(text, '.').is_some() || parse(text, ',').is_some()
}

/// The number that `text` is if `decimal_mark` is the decimal mark. `5%` is 0.05.
fn parse(text: &str, decimal_mark: char) -> Option<f64> {
    let (text, exponent) = match text.strip_suffix('%') {
        Some(percentage) => (percentage.trim_end(), "e-2"),
        None => (text, ""),
    };
    let (sign, text) = match text.strip_prefix(['-', '−']) {
        Some(magnitude) => ("-", magnitude),
        None => ("", text.strip_prefix('+').unwrap_or(text)),
    };
    if !text.starts_with(|c: char| c.is_ascii_digit() || c == decimal_mark) {
        return None;
    }
    let (whole, fraction) =
        text.split_at(text.find([decimal_mark, 'e', 'E']).unwrap_or(text.len()));
    let digits = without_grouping(whole)?;
    let fraction = fraction.replacen(decimal_mark, ".", 1);
    let number: f64 = format!("{sign}{digits}{fraction}{exponent}").parse().ok()?;
    number.is_finite().then_some(number)
}

/// `1234567` for `1,234,567`. `None` if the marks do not part thousands.
fn without_grouping(whole: &str) -> Option<String> {
    const MARKS: [char; 7] = ['.', ',', ' ', '\'', '’', '\u{a0}', '\u{202f}'];
    let Some((first, rest)) = whole.split_once(MARKS) else { return Some(whole.to_owned()) };
    let is_grouped = (1..=3).contains(&first.len())
        && !first.starts_with('0')
        && rest.split(MARKS).all(|group| group.len() == 3);
    is_grouped.then(|| whole.replace(MARKS, ""))
}
