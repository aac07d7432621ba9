//! The least that a uniform draw can cost.
//!
//! The range is of `u32`. One of `usize` draws the same words, but the compiler then seldom inlines
//! `random_range`, and a floor that is half as high again would flatter every ratio.

use std::hint::black_box;
use std::time::Instant;

use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::timing::CALLS;

/// Rounds that give the mean time of a draw from `size` things.
pub fn floor(size: usize) -> impl FnMut() -> f64 {
    let pool: Vec<u32> = (0..size as u32).collect();
    let mut rng = ChaCha8Rng::seed_from_u64(1);
    move || round(&pool, &mut rng)
}

#[inline(never)]
fn round(pool: &[u32], rng: &mut ChaCha8Rng) -> f64 {
    let start = Instant::now();
    for _ in 0..CALLS {
        black_box(pool[rng.random_range(0..pool.len() as u32) as usize]);
    }
    start.elapsed().as_secs_f64() / f64::from(CALLS)
}
