//! A figure as the walk gives it, with what a simulation needs to know if it has to step in.

use crate::analysis::budget::TooLarge;
use crate::analysis::odds::figure::Figure;

#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Estimate {
    /// The figure. If its parts are dependent, it is what it would be were they not.
    pub(crate) figure: Figure,
    /// The share of a mean that comes from independent parts. The whole cannot be below it.
    pub(crate) known_part: f64,
    /// The most that one roll can give.
    pub(crate) most: f64,
    pub(crate) is_dependent: bool,
}

impl Estimate {
    pub(crate) fn exact(mean: f64, most: f64) -> Self {
        Self { figure: Figure::exact(mean), known_part: mean, most, is_dependent: false }
    }

    pub(crate) fn certain(value: f64) -> Self {
        Self::exact(value, value)
    }

    /// Returns the figure, unless it is only a stand-in.
    pub(crate) fn computed(self) -> Result<Figure, TooLarge> {
        if self.is_dependent { Err(TooLarge) } else { Ok(self.figure) }
    }

    pub(crate) fn mark_dependent(&mut self) {
        self.known_part = 0.0;
        self.is_dependent = true;
    }

    /// Adds something that comes as well.
    pub(crate) fn add(&mut self, other: Self) {
        let most = self.most + other.most;
        self.mix_in(other, 1.0);
        self.most = most;
    }

    /// Adds something that comes instead, this `share` of the time.
    pub(crate) fn mix_in(&mut self, other: Self, share: f64) {
        self.figure = self.figure + other.figure.map(|value| value * share);
        self.known_part += other.known_part * share;
        self.most = self.most.max(other.most);
        self.is_dependent |= other.is_dependent;
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        self.repeated(factor, factor)
    }

    pub(crate) fn repeated(self, mean_times: f64, most_times: f64) -> Self {
        Self {
            figure: self.figure.map(|value| value * mean_times),
            known_part: self.known_part * mean_times,
            most: self.most * most_times,
            is_dependent: self.is_dependent,
        }
    }
}
