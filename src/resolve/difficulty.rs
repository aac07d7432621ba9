use std::fmt;

use crate::diagnostic::{Code, Diagnostic, Error};
use crate::text::{Escaped, same_word};

const MILLION: u64 = 1_000_000;
const LARGEST_FACTOR: u32 = 100;
const NAME_BYTES: usize = 59;

/// A difficulty: the factor that scales each `addMaxCount`, and the name that `when` tests.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Difficulty {
    /// Fixed point, so that 45 x 0.7 rounds to 32 as it does on paper.
    millionths: u32,
    /// Held inline, so that a difficulty and a context are `Copy`.
    name: [u8; NAME_BYTES],
    name_len: u8,
}

impl Difficulty {
    /// Factor 1.5.
    pub const EASY: Self = Self::fitting("Easy", 1_500_000);
    /// Factor 1, the default.
    pub const NORMAL: Self = Self::fitting("Normal", 1_000_000);
    /// Factor 0.5.
    pub const HARD: Self = Self::fitting("Hard", 500_000);
    /// Factor 0.
    pub const INSANE: Self = Self::fitting("Insane", 0);
    /// The four above.
    pub const BUILT_IN: &[Difficulty] = &[Self::EASY, Self::NORMAL, Self::HARD, Self::INSANE];

    /// What the limits are counted at.
    pub(super) const RICHEST: Self = Self::fitting("", LARGEST_FACTOR * MILLION as u32);

    /// A difficulty of your own. The factor is kept to six decimal places.
    ///
    /// # Errors
    /// If the factor is not from 0 to 100, or the name is over 59 bytes.
    pub fn new(name: &str, factor: f64) -> Result<Self, Error> {
        Ok(Self::checked(name, factor)?)
    }

    /// Its name.
    pub fn name(&self) -> &str {
        str::from_utf8(&self.name[..self.name_len.into()]).unwrap_or_default()
    }

    /// What it multiplies `addMaxCount` by.
    pub fn factor(&self) -> f64 {
        f64::from(self.millionths) / MILLION as f64
    }

    pub(super) fn checked(name: &str, factor: f64) -> Result<Self, Diagnostic> {
        if !(0.0..=LARGEST_FACTOR.into()).contains(&factor) {
            let message =
                format!("a difficulty's factor is from 0 to {LARGEST_FACTOR}, not {factor}");
            return Err(Diagnostic::error(Code::InvalidValue, message));
        }
        if name.len() > NAME_BYTES {
            let message = format!("a difficulty's name is over the limit of {NAME_BYTES} bytes");
            return Err(Diagnostic::error(Code::Limit, message));
        }
        Ok(Self::fitting(name, (factor * MILLION as f64).round() as u32))
    }

    const fn fitting(name: &str, millionths: u32) -> Self {
        let mut bytes = [0; NAME_BYTES];
        bytes.split_at_mut(name.len()).0.copy_from_slice(name.as_bytes());
        Self { millionths, name: bytes, name_len: name.len() as u8 }
    }

    pub(crate) fn is_named(&self, name: &str) -> bool {
        same_word(self.name(), name)
    }

    /// Rounds to nearest, with halves up.
    #[inline]
    pub(super) fn scale(&self, amount: u32) -> u64 {
        (u64::from(amount) * u64::from(self.millionths) + MILLION / 2) / MILLION
    }
}

impl Default for Difficulty {
    fn default() -> Self {
        Self::NORMAL
    }
}

impl fmt::Display for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Escaped(self.name()).fmt(f)
    }
}

impl fmt::Debug for Difficulty {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Difficulty({self}, {})", self.factor())
    }
}
