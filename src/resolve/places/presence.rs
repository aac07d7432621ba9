//! At which difficulties a place exists.

use crate::resolve::Difficulty;

/// What follows `spawn.` in the property that each spawn rank picks.
pub(crate) const RANK_NAMES: [&str; 4] = ["Easy", "Normal", "Hard", "Insane"];

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Presence {
    #[default]
    Always,
    /// The `NAME` of each `spawn.NAME` property that is false.
    Except(Vec<String>),
    /// The place is broken or disabled, or belongs to something that is.
    Never,
}

impl Presence {
    /// A difficulty's rank picks the property, and without a rank its name does. One that is named
    /// for a property of its own, as Insane is, obeys that too.
    pub(crate) fn at(&self, difficulty: Difficulty) -> bool {
        let ruled_out = match self {
            Self::Always => return true,
            Self::Never => return false,
            Self::Except(names) => names,
        };
        let is_out_by_name = ruled_out.iter().any(|name| difficulty.is_named(name));
        let Some(rank) = difficulty.spawn_rank() else {
            return !is_out_by_name;
        };
        if ruled_out.iter().any(|name| name == RANK_NAMES[usize::from(rank)]) {
            return false;
        }
        // The first three properties belong to the ranks, whatever the difficulties are called.
        let is_named_for_a_rank = RANK_NAMES[..3].iter().any(|name| difficulty.is_named(name));
        is_named_for_a_rank || !is_out_by_name
    }
}
