//! Where random words come from, and how they become draws.
//!
//! Seeded results depend on every line here, so all of it is frozen: see `docs/randomness.md`.

pub(crate) mod counts;
mod reward_rng;
pub(crate) mod sample;
mod weighted;

pub use reward_rng::RewardRng;
pub(crate) use reward_rng::fnv1a;
pub(crate) use weighted::Weighted;

/// A source of random 32-bit words: all that a roll needs of a generator.
///
/// [`RewardRng`] is one, [`Rand`] adapts a generator of `rand` 0.10, and any closure that returns
/// a `u32` is one too, which serves every other generator: `&mut || rng.next_u32()`.
pub trait RandomSource {
    /// The next word, with all its bits uniform.
    fn next_word(&mut self) -> u32;
}

impl<F: FnMut() -> u32> RandomSource for F {
    #[inline]
    fn next_word(&mut self) -> u32 {
        self()
    }
}

/// Lets a generator of `rand` 0.10, or a `&mut` to one, drive a roll: `&mut Rand(&mut rng)`.
#[derive(Clone, Debug)]
pub struct Rand<R>(pub R);

impl<R: rand_chacha::rand_core::Rng> RandomSource for Rand<R> {
    #[inline]
    fn next_word(&mut self) -> u32 {
        self.0.next_u32()
    }
}
