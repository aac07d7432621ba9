//! The most that a roll can take, so that a roll need not count.
//!
//! An `addMaxCount` is counted at the largest factor that the game has, and an amount that reads
//! variables as one unit. The roll holds all that goes beyond those to the same limits.

use super::TooDeep;
use crate::diagnostic::{Code, Diagnostic};
use crate::limits;
use crate::resolve::entry::Payout;
use crate::resolve::pool::{Picks, Refusals};

#[derive(Clone, Copy, Default)]
pub(crate) struct Cost {
    /// The cards, items and packs that are granted.
    grants: u64,
    /// The entries that are visited, and the picks that are refused.
    steps: u64,
    /// The slots that a `distinct` entry around these could have them refuse.
    slots: u64,
    /// The picks of loose cards and items, each of which gets the makeup of an entry around these.
    picks: u64,
    /// How many levels deep the entries go.
    pub(super) depth: usize,
    /// How many levels deep the parts go.
    pub(super) part_levels: usize,
}

impl Cost {
    /// One card or item is picked and granted.
    pub(in crate::resolve) const PICK: Self =
        Self { grants: 1, steps: 0, slots: 0, picks: 1, depth: 0, part_levels: 0 };

    /// The cost of the same entries as an item's parts, which the entries around that item do not see.
    pub(super) fn as_parts(self) -> Self {
        Self { slots: 0, picks: 0, part_levels: self.part_levels + 1, ..self }
    }

    /// The cost of the same entries when each of their picks gets a makeup of the cost `each`.
    pub(super) fn made_up(self, each: Self) -> Self {
        Self { depth: self.depth + each.depth, ..self.and(each.times(self.picks)) }
    }

    #[inline]
    pub(in crate::resolve) fn fits_limits(self) -> bool {
        self.grants <= limits::GRANTS && self.steps <= limits::STEPS
    }

    pub(in crate::resolve) fn step_count(self) -> u64 {
        self.steps
    }

    pub(super) fn grants(grants: usize) -> Self {
        Self { grants: grants as u64, ..Self::default() }
    }

    pub(super) fn steps(steps: usize) -> Self {
        Self { steps: steps as u64, ..Self::default() }
    }

    /// What an entry's picks can cost in slots that are looked at and not given: once each time
    /// that it pays, and once more for each pick.
    pub(super) fn refusals(payout: &Payout) -> (Self, Self) {
        let Payout::Picks(Picks { supply, rules, .. }) = payout else { return Default::default() };
        let Some(source) = supply.source() else { return Default::default() };
        let slots = source.most_slots();
        let has_copies = source.pools.iter().any(|pool| pool.has_copies);
        let Refusals { unique, max_owned } = rules.refusals;
        let is_weighted = rules.weight_by.is_some();
        // One bound alone is usually met by cutting the pool short, which refuses nothing.
        let cuts_short = usize::from(!is_weighted && payout.queries().len() == 1);
        let has_own_bound =
            payout.queries().iter().any(|query| query.moving_bounds().next().is_some());
        let may_refuse = max_owned.is_some()
            || (unique && (has_copies || is_weighted))
            || rules.moving_bounds > cuts_short.min(has_own_bound.into());
        let steps = if may_refuse { slots as u64 } else { 0 };
        let cost = Self { steps, slots: slots as u64, ..Self::default() };
        // An even urn refuses a slot only once, and a weighted one may at each pick.
        if is_weighted { (Self::default(), cost) } else { (cost, Self::default()) }
    }

    /// The cost of doing both, one after the other.
    pub(in crate::resolve) fn and(self, other: Self) -> Self {
        Self {
            grants: self.grants.saturating_add(other.grants),
            steps: self.steps.saturating_add(other.steps),
            slots: self.slots.saturating_add(other.slots),
            picks: self.picks.saturating_add(other.picks),
            part_levels: self.part_levels.max(other.part_levels),
            depth: self.depth.max(other.depth),
        }
    }

    /// The cost of doing either.
    pub(super) fn or(self, other: Self) -> Self {
        Self {
            grants: self.grants.max(other.grants),
            steps: self.steps.max(other.steps),
            slots: self.slots.max(other.slots),
            picks: self.picks.max(other.picks),
            part_levels: self.part_levels.max(other.part_levels),
            depth: self.depth.max(other.depth),
        }
    }

    pub(in crate::resolve) fn times(self, amount: u64) -> Self {
        Self {
            grants: self.grants.saturating_mul(amount),
            // Odds look within an entry even if its amount is 0.
            steps: self.steps.saturating_mul(amount.max(1)),
            slots: self.slots.saturating_mul(amount),
            picks: self.picks.saturating_mul(amount),
            ..self
        }
    }

    /// The cost of an entry that incurs this one for each unit of its `amount`.
    pub(super) fn of_entry(self, amount: u64) -> Self {
        let units = self.times(amount);
        Self { steps: units.steps.saturating_add(1), depth: self.depth + 1, ..units }
    }

    /// The same cost under `distinct`, where each pick may be refused every name that came before.
    pub(super) fn made_distinct(self) -> Self {
        let refusals = self.slots.min(self.grants.saturating_mul(self.grants));
        Self { steps: self.steps.saturating_add(refusals), ..self }
    }

    /// How many units of this cost fit within the limits, beside what has been `spent`.
    pub(in crate::resolve) fn most_units_after(self, spent: Self) -> u64 {
        /// The greatest `count`, and as much again at the largest factor, are well below this.
        const ANY_AMOUNT: u64 = 1 << 40;
        let fit = |limit: u64, spent: u64, each: u64| {
            limit.saturating_sub(spent).checked_div(each).unwrap_or(ANY_AMOUNT)
        };
        fit(limits::GRANTS, spent.grants, self.grants).min(fit(
            limits::STEPS,
            spent.steps,
            self.steps,
        ))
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
            "nested counts multiply, and `addMaxCount` is counted at the game's largest factor";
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
