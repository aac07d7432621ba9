//! Timing that holds up on a busy machine: contenders take turns, and each keeps its best round.
//!
//! A short round fits in one time slice, so it is timed by the clock. A long one cannot, so it is
//! charged the processor time that it used, the kernel's included.

use std::hint::black_box;
use std::time::Instant;

use cpu_time::ProcessTime;

/// Turns at work that takes nanoseconds.
const SHORT_TURNS: usize = 60;
/// The first rounds of a turn refill the caches that the other contenders have emptied.
const ROUNDS_IN_A_TURN: usize = 12;
/// Rounds of work that takes a good part of a second.
pub const LONG_ROUNDS: usize = 9;
/// Calls in a short round: few enough that it is seldom interrupted.
pub const CALLS: u32 = 20_000;

/// One round of a contender, which returns its seconds.
pub type Round<'a> = &'a mut dyn FnMut() -> f64;

/// Each contender's shortest time.
pub fn race<const N: usize>(rounds: usize, mut contenders: [Round<'_>; N]) -> [f64; N] {
    let mut best = [f64::INFINITY; N];
    for _ in 0..rounds {
        for (best, round) in best.iter_mut().zip(&mut contenders) {
            *best = best.min(round());
        }
    }
    best
}

/// As [`race`], for short rounds, of which each contender has several in a row.
pub fn sprint<const N: usize>(contenders: [Round<'_>; N]) -> [f64; N] {
    let mut turns = contenders.map(|round| move || race(ROUNDS_IN_A_TURN, [&mut *round])[0]);
    race(SHORT_TURNS, turns.each_mut().map(|turn| turn as Round<'_>))
}

/// What `work` returns, and its seconds of processor time.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, f64) {
    let start = ProcessTime::now();
    let result = black_box(work());
    (result, start.elapsed().as_secs_f64())
}

/// The seconds of processor time that `work` takes, without dropping its result.
pub fn seconds<T>(work: impl FnOnce() -> T) -> f64 {
    timed(work).1
}

/// The seconds that pass during `work`.
pub fn elapsed(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64()
}

/// A round that gives the mean time of one `call`.
pub fn per_call<T>(call: impl FnMut() -> T) -> impl FnMut() -> f64 {
    per_call_of(CALLS, call)
}

/// As [`per_call`], with some other number of `calls` in a round.
pub fn per_call_of<T>(calls: u32, mut call: impl FnMut() -> T) -> impl FnMut() -> f64 {
    move || elapsed(|| (0..calls).for_each(|_| drop(black_box(call())))) / f64::from(calls)
}
