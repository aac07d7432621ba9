//! Drawing without replacement from a pool that is never copied or changed.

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
                tiers => {
                    let weight_if_any_left =
                        |tier: &Tier| if tier.len > 0 { tier.weight } else { 0 };
                    &mut tiers[by_weight(rng, tiers.iter().map(weight_if_any_left))?]
                }
            };
            while tier.len > 0 {
                let position = tier.start + below(rng, tier.len);
                let slot = self.moved.slot_at(position) as usize;
                let verdict = judge(slot);
                if verdict != Verdict::Grant {
                    tier.len -= 1;
                    self.moved.put(position, self.moved.slot_at(tier.start + tier.len));
                }
                if verdict != Verdict::Refuse {
                    return Some(slot);
                }
            }
        }
    }
}

/// The positions that no longer hold their own slot.
#[derive(Default)]
pub(super) struct Moved {
    /// A bit for each position modulo 256, which spares most look-ups the search.
    maybe_moved: [u64; 4],
    /// Later ones override earlier ones.
    recent: Vec<(u32, u32)>,
    older: FxHashMap<u32, u32>,
}

impl Moved {
    const MOST_RECENT: usize = 32;

    #[inline]
    fn clear(&mut self) {
        self.maybe_moved = [0; 4];
        self.recent.clear();
        self.older.clear();
    }

    #[inline]
    fn slot_at(&self, position: u32) -> u32 {
        if self.maybe_moved[position as usize / 64 % 4] >> (position % 64) & 1 == 0 {
            return position;
        }
        let recent = self.recent.iter().rfind(|&&(moved, _)| moved == position);
        recent
            .map(|(_, slot)| slot)
            .or_else(|| self.older.get(&position))
            .map_or(position, |&slot| slot)
    }

    #[inline]
    fn put(&mut self, position: u32, slot: u32) {
        if self.recent.len() == Self::MOST_RECENT {
            self.older.extend(self.recent.drain(..));
        }
        self.maybe_moved[position as usize / 64 % 4] |= 1 << (position % 64);
        self.recent.push((position, slot));
    }
}
