//! Drawing from a pool that is never copied or changed, though slots are refused or taken out.
//!
//! Where all slots of a run are as likely, the urn is a Fisher-Yates shuffle that records only the
//! positions that it has changed. Under `weightBy` nothing is taken out: the run's alias table is
//! tried a few times, and if it keeps landing on refused slots, a pass over the rest decides.

use std::hint::select_unpredictable;

use rustc_hash::FxHashMap;

use super::QUICK_TRIES;
use crate::resolve::pool::Prize;
use crate::resolve::terms::{OpenPool, OpenRun};
use crate::rng::RandomSource;
use crate::rng::sample::{below, by_weight};

#[derive(Default)]
pub(super) struct UrnSpace {
    /// The pool's runs, each shortened by the slots that were taken out of it.
    runs: Vec<OpenRun>,
    moved: Moved,
    /// The slots that have been looked at and not given, by which a simulation knows its work.
    pub(super) passed_over: u64,
}

pub(super) struct Urn<'a> {
    pool: &'a OpenPool<'a>,
    runs: &'a mut [OpenRun],
    moved: &'a mut Moved,
    passed_over: &'a mut u64,
}

impl<'a> Urn<'a> {
    #[inline]
    pub(super) fn new(pool: &'a OpenPool<'a>, space: &'a mut UrnSpace) -> Self {
        space.runs.clear();
        for &run in pool.runs {
            space.runs.push(run);
        }
        space.moved.clear();
        let UrnSpace { runs, moved, passed_over } = space;
        Self { pool, runs, moved, passed_over }
    }

    /// A prize that `is_open`, or `None` when none is left. One that was not open once never is again.
    #[inline]
    pub(super) fn draw<R: RandomSource + ?Sized>(
        &mut self,
        rng: &mut R,
        is_open: impl Fn(Prize) -> bool,
    ) -> Option<Prize> {
        let pool = self.pool;
        loop {
            let run = match &mut *self.runs {
                [only] => Some(only).filter(|run| run.len > 0)?,
                runs => choose_run(runs, rng)?,
            };
            if pool.rules.weight_by.is_some() {
                match draw_by_weight(pool, run, rng, &is_open, self.passed_over) {
                    Some(prize) => return Some(prize),
                    None => run.len = 0,
                }
            }
            while run.len > 0 {
                let position = run.start + below(rng, run.len);
                let prize = pool.prize(self.moved.slot_at(position) as usize);
                let is_picked = is_open(prize);
                if !is_picked || pool.rules.refusals.unique {
                    run.len -= 1;
                    self.moved.push(Move { from: run.start + run.len, to: position });
                }
                if is_picked {
                    return Some(prize);
                }
                *self.passed_over += 1;
            }
        }
    }
}

fn choose_run<'a, R: RandomSource + ?Sized>(
    runs: &'a mut [OpenRun],
    rng: &mut R,
) -> Option<&'a mut OpenRun> {
    let weight_if_any_left = |run: &OpenRun| if run.len > 0 { run.weight } else { 0.0 };
    Some(&mut runs[by_weight(rng, runs.iter().map(weight_if_any_left))?])
}

#[inline]
fn draw_by_weight<R: RandomSource + ?Sized>(
    pool: &OpenPool<'_>,
    run: &OpenRun,
    rng: &mut R,
    is_open: impl Fn(Prize) -> bool,
    passed_over: &mut u64,
) -> Option<Prize> {
    let prize_at = |position: usize| pool.prize(run.start as usize + position);
    if let Some(picker) = pool.picker(run) {
        for _ in 0..QUICK_TRIES {
            let prize = prize_at(picker.pick(rng));
            if is_open(prize) {
                return Some(prize);
            }
        }
    }
    // The pass goes over the slots twice: for their total, and for the one that is drawn.
    *passed_over += 2 * u64::from(run.len);
    let weight = |prize: Prize| if is_open(prize) { pool.weight(prize) } else { 0.0 };
    by_weight(rng, (0..run.len as usize).map(|position| weight(prize_at(position)))).map(prize_at)
}

/// The moves of the shuffle so far, each of which fills a drawn position from the last one.
#[derive(Default)]
struct Moved {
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
    /// Retracing up to this many moves is quicker than hashing.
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
            self.move_recent_to_older();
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
    fn move_recent_to_older(&mut self) {
        for Move { from, to } in self.recent {
            let slot = self.older.get(&from).copied().unwrap_or(from);
            self.older.insert(to, slot);
        }
        self.recent_len = 0;
    }
}
