//! A figure as the walk gives it, with what a simulation needs to know if it has to step in.

use super::Figure;

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Estimate {
    /// If it is dependent, what it would be were the parts independent.
    pub(super) figure: Figure,
    /// What the independent parts add to a mean, which the whole cannot be below.
    pub(super) known_part: f64,
    /// No one roll gives more.
    pub(super) most: f64,
    pub(super) is_dependent: bool,
}

impl Estimate {
    pub(super) fn exact(mean: f64, most: f64) -> Self {
        Self { figure: Figure::exact(mean), known_part: mean, most, is_dependent: false }
    }

    pub(super) fn certain(value: f64) -> Self {
        Self::exact(value, value)
    }

    pub(super) fn mark_dependent(&mut self) {
        self.known_part = 0.0;
        self.is_dependent = true;
    }

    /// Adds something that comes as well.
    pub(super) fn add(&mut self, other: Self) {
        let most = self.most + other.most;
        self.mix_in(other, 1.0);
        self.most = most;
    }

    /// Adds something that comes instead, this `share` of the time.
    pub(super) fn mix_in(&mut self, other: Self, share: f64) {
        self.figure = self.figure + other.figure.map(|value| value * share);
        self.known_part += other.known_part * share;
        self.most = self.most.max(other.most);
        self.is_dependent |= other.is_dependent;
    }

    pub(super) fn times(self, factor: f64) -> Self {
        self.repeated(factor, factor)
    }

    pub(super) fn repeated(self, mean_times: f64, most_times: f64) -> Self {
        Self {
            figure: self.figure.map(|value| value * mean_times),
            known_part: self.known_part * mean_times,
            most: self.most * most_times,
            is_dependent: self.is_dependent,
        }
    }
}
