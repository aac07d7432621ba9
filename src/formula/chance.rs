//! The terms of a formula that are drawn: `uniform`, `binomial` and dice.

use super::Number;
use crate::limits;
use crate::rng::RandomSource;
use crate::rng::counts::{MOST_SINGLE_DICE, binomial, dice};
use crate::rng::sample::below_wide;

/// The steps that a draw of `binomial` counts as, at worst.
const STEPS_OF_A_BINOMIAL: u64 = 100;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum ChanceTerm {
    Uniform,
    Binomial,
    Dice,
}

/// A chance term whose arguments are known. The roll draws from it, and the odds sum over it.
#[derive(Clone, Copy)]
pub(crate) enum Lottery {
    Uniform { least: i64, most: i64 },
    Binomial { tries: u64, chance: f64 },
    Dice { count: u64, sides: u64 },
}

impl ChanceTerm {
    #[inline(always)]
    pub(crate) fn with(self, first: Number, second: Number) -> Lottery {
        let whole = |number: Number| number.to_whole().clamp(-limits::VARIABLE, limits::VARIABLE);
        let count = |number: Number| whole(number).max(0) as u64;
        match self {
            Self::Uniform => {
                Lottery::Uniform { least: whole(first), most: whole(second).max(whole(first)) }
            }
            Self::Binomial => {
                Lottery::Binomial { tries: count(first), chance: second.to_f64().clamp(0.0, 1.0) }
            }
            Self::Dice => Lottery::Dice { count: count(first), sides: count(second) },
        }
    }

    /// Returns the steps that a draw can take, beyond those of its entry. The arguments are given
    /// where they are plain numbers.
    pub(super) fn most_steps(self, [first, second]: [Option<i64>; 2]) -> u64 {
        let count = first.map_or(u64::MAX, |it| it.max(0) as u64);
        match self {
            Self::Uniform => 0,
            Self::Binomial => count.min(STEPS_OF_A_BINOMIAL),
            Self::Dice if count <= MOST_SINGLE_DICE => count / 4,
            Self::Dice => 2 * u64::from(second.unwrap_or(1).max(1).ilog2()) * STEPS_OF_A_BINOMIAL,
        }
    }
}

impl Lottery {
    #[inline]
    pub(super) fn draw(self, rng: &mut dyn RandomSource) -> i64 {
        match self {
            Self::Uniform { least, most } => {
                least + below_wide(rng, most.abs_diff(least) + 1) as i64
            }
            Self::Binomial { tries, chance } => binomial(rng, tries, chance) as i64,
            Self::Dice { count, sides } => dice(rng, count, sides) as i64,
        }
    }

    /// Returns the least and the greatest value.
    pub(crate) fn ends(self) -> (i64, i64) {
        match self {
            Self::Uniform { least, most } => (least, most),
            Self::Binomial { tries, chance } => {
                let all_if = |holds: bool| if holds { tries as i64 } else { 0 };
                (all_if(chance >= 1.0), all_if(chance > 0.0))
            }
            Self::Dice { count, sides } => (count as i64, (count * sides) as i64),
        }
    }
}
