//! Whether an entry pays, and how much.

use super::{Difficulty, Modifiers};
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
    /// As the wiki says.
    #[default]
    Documented,
    /// As the engine does.
    Forge,
}

/// A probability in fixed point.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Chance {
    billionths: u32,
    /// Words below this pass.
    threshold: u32,
}

impl Chance {
    const BILLION: u32 = 1_000_000_000;
    pub(crate) const ALWAYS: Self = Self { billionths: Self::BILLION, threshold: u32::MAX };

    pub(super) fn new(probability: Option<f64>, amounts: Amounts) -> Self {
        let billionths = match (probability, amounts) {
            (None | Some(1.0..), _) | (Some(0.0), Amounts::Forge) => return Self::ALWAYS,
            (Some(0.0), Amounts::Documented) => 0,
            // A chance too small to hold must still not become none.
            (Some(chance), _) => ((chance * f64::from(Self::BILLION)).round() as u32).max(1),
        };
        let threshold = (u64::from(billionths) << 32) / u64::from(Self::BILLION);
        Self { billionths, threshold: threshold as u32 }
    }

    /// A certain outcome uses no word.
    #[inline]
    pub(super) fn passes<R: RandomSource + ?Sized>(self, rng: &mut R) -> bool {
        self.is_certain() || (self.billionths != 0 && rng.next_word() < self.threshold)
    }

    #[inline]
    pub(crate) fn is_certain(self) -> bool {
        self.billionths == Self::BILLION
    }

    pub(crate) fn as_f64(self) -> f64 {
        f64::from(self.billionths) / f64::from(Self::BILLION)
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
            count: spec.count.unwrap_or(absent_count),
            add_max_count: if as_forge && kind == Type::Union { 0 } else { spec.add_max_count },
            amounts,
            takes_deck_bonus: kind == Type::DeckCard,
        }
    }

    #[inline(always)]
    pub(super) fn amount(self, difficulty: &Difficulty, modifiers: Modifiers) -> Amount {
        let bonus = if self.takes_deck_bonus { modifiers.extra_deck_cards() } else { 0 };
        let least = u64::from(self.count) + bonus;
        // Forge's engine leaves out the upper end.
        let left_out = u64::from(self.amounts == Amounts::Forge);
        let most_extra = difficulty.scale(self.add_max_count).saturating_sub(left_out);
        Amount { least, most: least + most_extra }
    }

    /// Whether the difficulty bears on the amount.
    pub(super) fn has_extra(self) -> bool {
        self.add_max_count > 0
    }
}

/// An amount that is uniform from `least` to `most`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Amount {
    pub(crate) least: u64,
    pub(crate) most: u64,
}

impl Amount {
    /// An amount with one value uses no word.
    #[inline(always)]
    pub(super) fn draw<R: RandomSource + ?Sized>(self, rng: &mut R) -> u64 {
        if self.least == self.most {
            return self.least;
        }
        self.least + below_wide(rng, self.most - self.least + 1)
    }
}
