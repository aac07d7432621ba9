//! Fingerprints that can be added and multiplied.
//!
//! What a roll gives is a polynomial, its generating function. Each thing that can be granted is a
//! symbol; entries that follow one another multiply; and options add up by their probabilities. Two
//! tables pay the same if their polynomials are equal, however they are written. A print is the
//! polynomial's value at a fixed, arbitrary point, in whole numbers modulo a prime, so nothing is
//! rounded. Unequal polynomials agree there with a chance of about their degree in 2^61 (Schwartz,
//! 1980; Zippel, 1979).

use std::hash::{DefaultHasher, Hash, Hasher};
use std::iter::{Product, Sum};
use std::ops::{Add, Div, Mul, Sub};

use crate::resolve::entry::Amount;

const PRIME: u64 = (1 << 61) - 1;
/// A fraction that was written in a file is taken to so many digits after its first.
const DIGITS: usize = 13;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Print(u64);

impl Print {
    pub(super) const ZERO: Self = Self(0);
    /// The print of an entry that does nothing.
    pub(super) const ONE: Self = Self(1);

    /// Returns a symbol that stands for `meaning`, and has no relation to any other.
    pub(super) fn symbol(meaning: impl Hash) -> Self {
        let mut hasher = DefaultHasher::new();
        meaning.hash(&mut hasher);
        Self::whole(hasher.finish())
    }

    pub(super) fn whole(whole: u64) -> Self {
        Self(whole % PRIME)
    }

    pub(super) fn signed(whole: i64) -> Self {
        let size = Self::whole(whole.unsigned_abs());
        if whole < 0 { Self::ZERO - size } else { size }
    }

    /// Returns the decimal that a float was written as, so that 0.1 is a third of 0.3.
    pub(super) fn decimal(number: f64) -> Self {
        if number.fract() == 0.0 && number.abs() < i64::MAX as f64 {
            return Self::signed(number as i64);
        }
        let text = format!("{number:.DIGITS$e}").replace('.', "");
        let (digits, exponent) = text.split_once('e').unwrap_or_default();
        let exponent = exponent.parse::<i64>().unwrap_or_default() - DIGITS as i64;
        let digits = Self::signed(digits.parse().unwrap_or_default());
        let power = Self(10).pow(exponent.unsigned_abs());
        if exponent < 0 { digits / power } else { digits * power }
    }

    pub(super) fn pow(mut self, mut exponent: u64) -> Self {
        let mut power = Self::ONE;
        while exponent > 0 {
            if exponent % 2 == 1 {
                power = power * self;
            }
            self = self * self;
            exponent /= 2;
        }
        power
    }

    /// Returns the print of doing this as many times as a uniform amount, each time afresh.
    pub(super) fn repeated(self, Amount { least, most }: Amount) -> Self {
        if least == most || self == Self::ONE {
            return self.pow(least);
        }
        let values = most - least + 1;
        self.pow(least) * (self.pow(values) - Self::ONE)
            / ((self - Self::ONE) * Self::whole(values))
    }

    /// Returns the print of taking one of some options, each with its weight. With none, it is 0.
    pub(super) fn mixed(options: impl IntoIterator<Item = (Self, Self)>) -> Self {
        let (mut sum, mut total) = (Self::ZERO, Self::ZERO);
        for (weight, option) in options {
            sum = sum + weight * option;
            total = total + weight;
        }
        sum / total
    }
}

impl From<bool> for Print {
    fn from(holds: bool) -> Self {
        Self(holds.into())
    }
}

impl Add for Print {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::whole(self.0 + other.0)
    }
}

impl Sub for Print {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::whole(self.0 + PRIME - other.0)
    }
}

impl Mul for Print {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        // 2^61 is 1 modulo the prime, so the high bits count as the low ones do.
        let product = u128::from(self.0) * u128::from(other.0);
        Self::whole((product as u64 & PRIME) + (product >> PRIME.count_ones()) as u64)
    }
}

/// Dividing by 0 gives 0.
impl Div for Print {
    type Output = Self;

    fn div(self, divisor: Self) -> Self {
        // This power of the divisor is its inverse, by Fermat's little theorem.
        if divisor == Self::ONE { self } else { self * divisor.pow(PRIME - 2) }
    }
}

impl Sum for Print {
    fn sum<I: Iterator<Item = Self>>(prints: I) -> Self {
        prints.fold(Self::ZERO, Self::add)
    }
}

impl Product for Print {
    fn product<I: Iterator<Item = Self>>(prints: I) -> Self {
        prints.fold(Self::ONE, Self::mul)
    }
}
