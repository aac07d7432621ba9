//! Whether an entry pays, and how much.

use super::{Difficulty, Modifiers};
use crate::formula::{FromNumber, Number};
use crate::rng::RandomSource;
use crate::rng::sample::below_wide;
use crate::spec::RewardSpec;
use crate::spec::Type;

/// How to read amounts, on the four points where Forge's wiki and its engine disagree.
///
/// | | `Documented` | `Forge` |
/// |---|---|---|
/// | `count` 10, `addMaxCount` 5 | 10 to 15 | 10 to 14 |
/// | `"probability": 0` | never | always |
/// | `addMaxCount` on a union | counts | ignored |
/// | no `count` | 1 | 0 |
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Amounts {
    /// Amounts are read as the wiki says.
    #[default]
    Documented,
    /// Amounts are read as the engine does.
    Forge,
}

impl Amounts {
    /// Whether entries of this type add nothing to their `count`.
    pub(super) fn ignores_extra(self, kind: Type) -> bool {
        self == Self::Forge && kind == Type::Union
    }
}

/// A probability: in billionths if it was written as a number, and to 64 bits if as a formula.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    value: f64,
    /// A draw of two words, of which the first is the high half, passes if it is below this threshold.
    threshold: u64,
}

impl Chance {
    const BILLION: u32 = 1_000_000_000;
    pub(crate) const ALWAYS: Self = Self { value: 1.0, threshold: u64::MAX };

    pub(super) fn new(probability: Option<f64>, amounts: Amounts) -> Self {
        let billionths = match (probability, amounts) {
            (None | Some(1.0..), _) | (Some(0.0), Amounts::Forge) => return Self::ALWAYS,
            (Some(0.0), Amounts::Documented) => 0,
            // A chance too small to hold must still not become none.
            (Some(chance), _) => ((chance * f64::from(Self::BILLION)).round() as u32).max(1),
        };
        if billionths == Self::BILLION {
            return Self::ALWAYS;
        }
        let high = (u64::from(billionths) << 32) / u64::from(Self::BILLION);
        Self { value: f64::from(billionths) / f64::from(Self::BILLION), threshold: high << 32 }
    }

    /// A certain outcome uses no word, and a second is used only if the first cannot decide.
    #[inline(always)]
    pub(super) fn passes<R: RandomSource + ?Sized>(self, rng: &mut R) -> bool {
        if self.is_certain() || self.is_never() {
            return self.is_certain();
        }
        let high = (self.threshold >> 32) as u32;
        let low = self.threshold as u32;
        let word = rng.next_word();
        if word == high && low != 0 {
            return passes_by_second_word(rng, low);
        }
        word < high
    }

    #[inline]
    pub(crate) fn is_certain(self) -> bool {
        self.threshold == u64::MAX
    }

    #[inline]
    pub(crate) fn is_never(self) -> bool {
        self.threshold == 0
    }

    pub(crate) fn as_f64(self) -> f64 {
        self.value
    }
}

#[cold]
fn passes_by_second_word<R: RandomSource + ?Sized>(rng: &mut R, low: u32) -> bool {
    rng.next_word() < low
}

impl FromNumber for Chance {
    #[inline]
    fn from_number(number: Number) -> Self {
        const PAIRS_OF_WORDS: f64 = (1_u128 << 64) as f64;
        let value = number.to_f64().clamp(0.0, 1.0);
        // The cast saturates, which makes a chance of 1 certain.
        Self { value, threshold: ((value * PAIRS_OF_WORDS) as u64).max((value > 0.0).into()) }
    }
}

/// A `count`, and an extra that the difficulty scales.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Quantity {
    count: u32,
    add_max_count: u32,
    amounts: Amounts,
    /// Whether the player's bonus to deck cards is added.
    takes_deck_bonus: bool,
}

impl Quantity {
    pub(crate) const ONE: Self =
        Self { count: 1, add_max_count: 0, amounts: Amounts::Documented, takes_deck_bonus: false };

    pub(super) fn new(spec: &RewardSpec, amounts: Amounts) -> Self {
        let kind = Type::of(&spec.kind);
        if matches!(kind, Type::CardPack | Type::Deck) {
            return Self::ONE;
        }
        let as_forge = amounts == Amounts::Forge;
        let absent_count = if as_forge && !kind.is_extension() { 0 } else { 1 };
        Self {
            count: spec.plain_count().unwrap_or(absent_count),
            add_max_count: spec
                .plain_add_max_count()
                .filter(|_| !amounts.ignores_extra(kind))
                .unwrap_or(0),
            amounts,
            takes_deck_bonus: kind == Type::DeckCard,
        }
    }

    /// The same quantity, with the numbers that the entry's formulas came to.
    pub(super) fn with(self, count: Option<u32>, add_max_count: Option<u32>) -> Self {
        Self {
            count: count.unwrap_or(self.count),
            add_max_count: add_max_count.unwrap_or(self.add_max_count),
            ..self
        }
    }

    #[inline(always)]
    pub(super) fn amount(self, difficulty: &Difficulty, modifiers: Modifiers) -> Amount {
        if self.add_max_count == 0 && !self.takes_deck_bonus {
            return Amount::exactly(self.count.into());
        }
        let bonus = if self.takes_deck_bonus { modifiers.extra_deck_cards() } else { 0 };
        let least = u64::from(self.count) + bonus;
        // Forge's engine leaves out the upper end.
        let left_out = u64::from(self.amounts == Amounts::Forge);
        let most_extra = difficulty.scale(self.add_max_count).saturating_sub(left_out);
        Amount { least, most: least + most_extra }
    }

    /// Whether the difficulty bears on the amount.
    pub(crate) fn has_extra(self) -> bool {
        self.add_max_count > 0
    }
}

/// An amount that is uniform from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Amount {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl Amount {
    pub(crate) const ZERO: Self = Self::exactly(0);

    #[inline]
    pub(crate) const fn exactly(amount: u64) -> Self {
        Self { least: amount, most: amount }
    }

    /// An amount with one value uses no word.
    #[inline(always)]
    pub(super) fn draw<R: RandomSource + ?Sized>(self, rng: &mut R) -> u64 {
        if self.least == self.most {
            return self.least;
        }
        self.least + below_wide(rng, self.most - self.least + 1)
    }
}
