//! Arithmetic as on paper.
//!
//! A number is a fraction of two 64-bit integers, so `0.29 * 100` is 29 and `1 / 3 * 3` is 1. Each
//! operation works in 128 bits, and the fraction is put in lowest terms only when it would not fit
//! otherwise. If it still does not, it becomes a float, whose operations IEEE 754 fixes to
//! the last bit on every platform.

use std::cmp::Ordering;
use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug)]
pub(crate) enum Number {
    /// The denominator is above 0.
    Fraction { numerator: i64, denominator: i64 },
    /// Always finite.
    Float(f64),
}

use Number::{Float, Fraction};

impl Number {
    #[inline]
    pub(crate) const fn whole(whole: i64) -> Self {
        Fraction { numerator: whole, denominator: 1 }
    }

    /// Returns the decimal that a finite float was written as, if that has few digits.
    #[inline]
    pub(crate) fn decimal(float: f64) -> Self {
        let whole = float as i32;
        if f64::from(whole) == float {
            Self::whole(whole.into())
        } else {
            Self::with_decimals(float)
        }
    }

    #[inline(never)]
    fn with_decimals(float: f64) -> Self {
        const MOST_DECIMALS: u32 = 9;
        for denominator in (0..=MOST_DECIMALS).map(|decimals| 10_i64.pow(decimals)) {
            let numerator = (float * denominator as f64 + 0.25_f64.copysign(float)) as i64;
            if numerator as f64 / denominator as f64 == float {
                return Fraction { numerator, denominator };
            }
        }
        Float(float)
    }

    /// Digits with at most one point among them, and perhaps an exponent.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let float: f64 = text.parse().ok()?;
        Some(Self::parse_exactly(text).unwrap_or(Self::float(float)))
    }

    fn parse_exactly(text: &str) -> Option<Self> {
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let (whole, decimals) = digits.split_once('.').unwrap_or((digits, ""));
        let numerator: i128 = format!("{whole}{decimals}").parse().ok()?;
        let exponent = exponent.parse::<i32>().ok()?.checked_sub(decimals.len() as i32)?;
        let power = 10_i128.checked_pow(exponent.unsigned_abs())?;
        if exponent < 0 {
            return Some(Self::fraction(numerator, power));
        }
        Some(Self::fraction(numerator.checked_mul(power)?, 1))
    }

    /// The denominator is above 0.
    #[inline]
    fn fraction(numerator: i128, denominator: i128) -> Self {
        match (numerator.try_into(), denominator.try_into()) {
            (Ok(numerator), Ok(denominator)) => Fraction { numerator, denominator },
            _ => Self::in_lowest_terms(numerator, denominator),
        }
    }

    #[cold]
    fn in_lowest_terms(numerator: i128, denominator: i128) -> Self {
        // Euclid's algorithm. The divisor is at most the denominator, and so fits.
        let mut divisor = denominator.unsigned_abs();
        let mut rest = numerator.unsigned_abs() % divisor;
        while rest != 0 {
            let next = divisor % rest;
            divisor = rest;
            rest = next;
        }
        let numerator = numerator / divisor as i128;
        let denominator = denominator / divisor as i128;
        match (numerator.try_into(), denominator.try_into()) {
            (Ok(numerator), Ok(denominator)) => Fraction { numerator, denominator },
            _ => Self::float(numerator as f64 / denominator as f64),
        }
    }

    /// Without infinities, no operation can give a result that is not a number.
    fn float(float: f64) -> Self {
        Float(float.clamp(f64::MIN, f64::MAX))
    }

    #[inline]
    pub(crate) fn to_f64(self) -> f64 {
        match self {
            Fraction { numerator, denominator: 1 } => numerator as f64,
            Fraction { numerator, denominator } => numerator as f64 / denominator as f64,
            Float(float) => float,
        }
    }

    /// Rounded down, and kept within what an `i64` holds.
    #[inline]
    pub(crate) fn to_whole(self) -> i64 {
        match self {
            Fraction { numerator, denominator: 1 } => numerator,
            Fraction { numerator, denominator } => numerator.div_euclid(denominator),
            Float(float) => float.floor() as i64,
        }
    }

    pub(crate) fn floor(self) -> Self {
        match self {
            Fraction { .. } => Self::whole(self.to_whole()),
            Float(float) if float.abs() < i64::MAX as f64 => Self::whole(self.to_whole()),
            Float(_) => self,
        }
    }

    /// The root is exact if it is a fraction. A negative number has none.
    pub(super) fn square_root(self) -> Option<Self> {
        if let Fraction { numerator, denominator } = self {
            let product = i128::from(numerator) * i128::from(denominator);
            let root = product.checked_isqrt()?;
            if root * root == product {
                return Some(Self::fraction(root, denominator.into()));
            }
        }
        (self.to_f64() >= 0.0).then(|| Self::float(self.to_f64().sqrt()))
    }

    #[inline]
    pub(crate) fn is_zero(self) -> bool {
        matches!(self, Fraction { numerator: 0, .. } | Float(0.0))
    }

    /// `None` if the divisor is 0.
    pub(crate) fn checked_div(self, divisor: Self) -> Option<Self> {
        if divisor.is_zero() {
            return None;
        }
        Some(match self.fractions(divisor) {
            Some([a, b, c, d]) => Self::fraction(a * d * c.signum(), b * c.abs()),
            None => Self::float(self.to_f64() / divisor.to_f64()),
        })
    }

    #[inline]
    pub(crate) fn compare(self, other: Self) -> Ordering {
        match self.fractions(other) {
            Some([a, b, c, d]) => (a * d).cmp(&(c * b)),
            None => self.to_f64().partial_cmp(&other.to_f64()).unwrap_or(Ordering::Equal),
        }
    }

    /// `[a, b, c, d]`, if this is a/b and `other` is c/d.
    #[inline]
    fn fractions(self, other: Self) -> Option<[i128; 4]> {
        let Fraction { numerator: a, denominator: b } = self else { return None };
        let Fraction { numerator: c, denominator: d } = other else { return None };
        Some([a.into(), b.into(), c.into(), d.into()])
    }
}

impl Add for Number {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        match self.fractions(other) {
            Some([a, b, c, d]) if b == d => Self::fraction(a + c, b),
            Some([a, b, c, d]) => Self::fraction(a * d + c * b, b * d),
            None => Self::float(self.to_f64() + other.to_f64()),
        }
    }
}

impl Sub for Number {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Number {
    type Output = Self;

    #[inline]
    fn mul(self, other: Self) -> Self {
        match self.fractions(other) {
            Some([a, b, c, d]) => Self::fraction(a * c, b * d),
            None => Self::float(self.to_f64() * other.to_f64()),
        }
    }
}

impl Neg for Number {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        match self {
            Fraction { numerator, denominator } => {
                Self::fraction(-i128::from(numerator), denominator.into())
            }
            Float(float) => Float(-float),
        }
    }
}

impl From<bool> for Number {
    #[inline]
    fn from(holds: bool) -> Self {
        Self::whole(holds.into())
    }
}
