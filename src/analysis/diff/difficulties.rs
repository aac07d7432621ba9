//! Changes to the difficulties that a player can choose from.

use crate::resolve::{Difficulty, Resolver};

/// A change to a game's list of difficulties. A new factor shows in the places that it bears on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DifficultyChange {
    /// Only the new version has a difficulty of this name.
    Added(Difficulty),
    /// Only the old version has one.
    Removed(Difficulty),
    /// New games now start at this difficulty.
    Starting(Difficulty),
}

pub(super) fn changes(old: &Resolver, new: &Resolver) -> Vec<DifficultyChange> {
    let only_in = |one: &Resolver, other: &Resolver| {
        let all = one.difficulties().iter().copied().filter(|_| one.has_difficulties());
        Vec::from_iter(
            all.filter(|it| !other.has_difficulties() || other.find_difficulty(it.name()).is_err()),
        )
    };
    let mut changes = Vec::from_iter(only_in(new, old).into_iter().map(DifficultyChange::Added));
    changes.extend(only_in(old, new).into_iter().map(DifficultyChange::Removed));
    let both_have_some = old.has_difficulties() && new.has_difficulties();
    if both_have_some && !old.default_difficulty().is_named(new.default_difficulty().name()) {
        changes.push(DifficultyChange::Starting(new.default_difficulty()));
    }
    changes
}
