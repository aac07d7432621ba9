//! Drawing without replacement from a pool that is never copied or changed.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use crate::resolve::entry::{Tier, Tiers};
use crate::rng::RandomSource;
use crate::rng::sample::{below, by_weight};

/// What becomes of a drawn slot.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Verdict {
    /// It is granted, and can be drawn again.
    Grant,
    /// It is granted, and leaves the urn.
    GrantOnce,
    /// It leaves the urn, and another is drawn.
    Refuse,
}

/// A Fisher-Yates shuffle that records only the positions it has changed.
pub(super) struct Urn<'a> {
    tiers: Tiers,
    moved: &'a mut Moved,
}

impl<'a> Urn<'a> {
    #[inline]
    pub(super) fn new(tiers: Tiers, moved: &'a mut Moved) -> Self {
        moved.clear();
        Self { tiers, moved }
    }

    /// A slot that `judge` grants, or `None` when none is left.
    #[inline]
    pub(super) fn draw<R: RandomSource + ?Sized>(
        &mut self,
        rng: &mut R,
        mut judge: impl FnMut(usize) -> Verdict,
    ) -> Option<usize> {
        loop {
            let tier = match self.tiers.as_mut_slice() {
                [only] => Some(only).filter(|tier| tier.len > 0)?,
                tiers => choose_tier(tiers, rng)?,
            };
            while tier.len > 0 {
                let position = tier.start + below(rng, tier.len);
                let slot = self.moved.slot_at(position) as usize;
                let verdict = judge(slot);
                if verdict != Verdict::Grant {
                    tier.len -= 1;
                    self.moved.push(Move { from: tier.start + tier.len, to: position });
                }
                if verdict != Verdict::Refuse {
                    return Some(slot);
                }
            }
        }
    }
}

#[inline(never)]
fn choose_tier<'a, R: RandomSource + ?Sized>(
    tiers: &'a mut [Tier],
    rng: &mut R,
) -> Option<&'a mut Tier> {
    let weight_if_any_left = |tier: &Tier| if tier.len > 0 { tier.weight } else { 0 };
    Some(&mut tiers[by_weight(rng, tiers.iter().map(weight_if_any_left))?])
}

/// The moves of the shuffle so far, each of which fills a drawn position from the last one.
#[derive(Default)]
pub(super) struct Moved {
    /// A bit for each position filled, modulo 64. Most draws find theirs clear, and look no further.
    filled: u64,
    recent: [Move; Self::MOST_RECENT],
    recent_len: usize,
    /// The slot that each position held before the recent moves, unless that is its own.
    older: FxHashMap<u32, u32>,
}

#[derive(Clone, Copy, Default)]
struct Move {
    from: u32,
    to: u32,
}

impl Moved {
    /// Up to here, retracing the moves is quicker than hashing.
    const MOST_RECENT: usize = 16;

    #[inline]
    fn clear(&mut self) {
        self.filled = 0;
        self.recent_len = 0;
        self.older.clear();
    }

    #[inline]
    fn slot_at(&self, position: u32) -> u32 {
        if self.filled & Self::bit(position) == 0 {
            return position;
        }
        let undo = |at, step: &Move| select_unpredictable(at == step.to, step.from, at);
        let earlier = self.recent[..self.recent_len].iter().rfold(position, undo);
        if self.older.is_empty() { earlier } else { self.older_slot_at(earlier) }
    }

    #[inline]
    fn push(&mut self, step: Move) {
        if self.recent_len >= Self::MOST_RECENT {
            self.settle();
        }
        self.filled |= Self::bit(step.to);
        self.recent[self.recent_len] = step;
        self.recent_len += 1;
    }

    #[inline]
    fn bit(position: u32) -> u64 {
        1 << (position % u64::BITS)
    }

    #[cold]
    fn older_slot_at(&self, position: u32) -> u32 {
        self.older.get(&position).copied().unwrap_or(position)
    }

    #[cold]
    fn settle(&mut self) {
        for Move { from, to } in self.recent {
            let slot = self.older.get(&from).copied().unwrap_or(from);
            self.older.insert(to, slot);
        }
        self.recent_len = 0;
    }
}
