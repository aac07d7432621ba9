//! The most that a roll can take, so that no roll needs a limit of its own.

use super::TooDeep;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::resolve::entry::{Limits, Payout};

#[derive(Clone, Copy, Default)]
pub(super) struct Cost {
    /// Cards, items and packs.
    grants: u64,
    /// Entries visited, and picks refused.
    steps: u64,
    /// Levels of entries.
    pub(super) depth: usize,
}

impl Cost {
    pub(super) fn grants(grants: usize) -> Self {
        Self { grants: grants as u64, ..Self::default() }
    }

    pub(super) fn steps(steps: usize) -> Self {
        Self { steps: steps as u64, ..Self::default() }
    }

    /// Each time that it pays, an entry with limits may draw and refuse every slot of its pool.
    pub(super) fn refusals(payout: &Payout) -> Self {
        Self::steps(match payout {
            Payout::Items(slots, limits) if *limits != Limits::default() => slots.len(),
            Payout::Cards { source, limits, .. } => (source.pools.iter())
                .filter(|pool| limits.max_owned.is_some() || (limits.unique && pool.has_copies))
                .map(|pool| pool.slots.len())
                .max()
                .unwrap_or(0),
            _ => 0,
        })
    }

    /// Both, one after the other.
    pub(super) fn and(self, other: Self) -> Self {
        Self {
            grants: self.grants.saturating_add(other.grants),
            steps: self.steps.saturating_add(other.steps),
            depth: self.depth.max(other.depth),
        }
    }

    /// Either one.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            grants: self.grants.max(other.grants),
            steps: self.steps.max(other.steps),
            depth: self.depth.max(other.depth),
        }
    }

    /// The cost of an entry that incurs this one for each unit of its `amount`.
    pub(super) fn of_entry(self, amount: u64) -> Self {
        Self {
            grants: self.grants.saturating_mul(amount),
            // Odds look within an entry even if its amount is 0.
            steps: self.steps.saturating_mul(amount.max(1)).saturating_add(1),
            depth: self.depth + 1,
        }
    }

    pub(super) fn within_limits(self) -> Result<Self, Diagnostic> {
        let message = if self.grants > limits::GRANTS {
            format!("one roll could give over the limit of {} cards and items", limits::GRANTS)
        } else if self.steps > limits::STEPS {
            format!("one roll could take over the limit of {} steps", limits::STEPS)
        } else {
            return Ok(self);
        };
        let help =
            "nested counts multiply, and `addMaxCount` is counted at the largest factor, 100";
        Err(Diagnostic::error(Code::Limit, message).with_help(help))
    }

    pub(super) fn check_depth(depth: usize) -> Result<(), TooDeep> {
        if depth > limits::NESTING { Err(TooDeep) } else { Ok(()) }
    }

    pub(super) fn too_deep() -> Diagnostic {
        let message = format!("entries nest deeper than the limit of {} levels", limits::NESTING);
        Diagnostic::error(Code::Limit, message)
    }
}
