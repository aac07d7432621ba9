use std::fmt::{self, Write};
use std::ops::{BitOr, BitOrAssign};
use std::str::FromStr;

use crate::diagnostic::{Code, Diagnostic};
use crate::text::same_word;

const LETTERS: [char; 5] = ['W', 'U', 'B', 'R', 'G'];
const NAMES: [&str; 5] = ["white", "blue", "black", "red", "green"];

/// A set of the five colours. Join them with `|`, or parse `"WU"` or `"white, blue"`.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colors(u8);

impl Colors {
    /// No colour.
    pub const COLORLESS: Self = Self(0);
    /// White, `W`.
    pub const WHITE: Self = Self(1);
    /// Blue, `U`.
    pub const BLUE: Self = Self(2);
    /// Black, `B`.
    pub const BLACK: Self = Self(4);
    /// Red, `R`.
    pub const RED: Self = Self(8);
    /// Green, `G`.
    pub const GREEN: Self = Self(16);
    /// All five.
    pub const ALL: Self = Self(31);

    /// Whether every colour of `other` is in this set.
    pub fn contains(self, other: Self) -> bool {
        self.0 & other.0 == other.0
    }

    /// Whether a card of these colours has `color`. Only a card with none is colourless.
    pub(crate) fn has(self, color: Self) -> bool {
        if color.is_empty() { self.is_empty() } else { self.contains(color) }
    }

    /// How many colours there are.
    pub fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there is no colour.
    pub fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Each colour alone, in the order WUBRG.
    pub fn iter(self) -> impl Iterator<Item = Self> {
        self.positions().map(|position| Self(1 << position))
    }

    /// The 32 possible sets, in the order of their [`index`](Self::index).
    pub(crate) fn combinations() -> impl Iterator<Item = Self> {
        (0..=Self::ALL.0).map(Self)
    }

    #[inline]
    pub(crate) fn index(self) -> usize {
        usize::from(self.0 & Self::ALL.0)
    }

    pub(crate) fn names(self) -> impl Iterator<Item = &'static str> {
        self.positions().map(|position| NAMES[position])
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        let position = LETTERS.iter().position(|known| known.eq_ignore_ascii_case(&letter))?;
        Some(Self(1 << position))
    }

    /// One colour's name, a word for none, or up to `most_letters` colour letters.
    pub(crate) fn from_word(word: &str, most_letters: usize) -> Result<Self, Diagnostic> {
        let word = word.trim();
        if let Some(position) = NAMES.iter().position(|name| same_word(name, word)) {
            return Ok(Self(1 << position));
        }
        if ["colorless", "colourless", "c"].iter().any(|name| same_word(name, word)) {
            return Ok(Self::COLORLESS);
        }
        let letters: Option<Self> = word.chars().map(Self::from_letter).collect();
        if let Some(colors) = letters
            && word.len() <= most_letters
        {
            return Ok(colors);
        }
        let fault = Diagnostic::error(Code::InvalidValue, format!("unknown colour `{word}`"));
        Err(fault.expecting(word, &[&NAMES[..], &["colorless"]].concat()))
    }

    fn positions(self) -> impl Iterator<Item = usize> {
        (0..LETTERS.len()).filter(move |position| self.0 >> position & 1 == 1)
    }
}

impl BitOr for Colors {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Colors {
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl FromIterator<Colors> for Colors {
    fn from_iter<I: IntoIterator<Item = Self>>(sets: I) -> Self {
        sets.into_iter().fold(Self::COLORLESS, Self::bitor)
    }
}

impl FromStr for Colors {
    type Err = Diagnostic;

    fn from_str(text: &str) -> Result<Self, Diagnostic> {
        text.split([',', ' ']).map(|word| Self::from_word(word, LETTERS.len())).collect()
    }
}

/// The letters in the order WUBRG, or `C` for none.
impl fmt::Display for Colors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_empty() {
            return f.write_char('C');
        }
        self.positions().try_for_each(|position| f.write_char(LETTERS[position]))
    }
}

impl fmt::Debug for Colors {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Colors({self})")
    }
}

super::stored::serde_as_text!(Colors, <String as serde::Deserialize>::deserialize);
