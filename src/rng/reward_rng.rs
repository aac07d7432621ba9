use std::convert::Infallible;
use std::fmt;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng, TryRng};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::RandomSource;
use crate::version::Version;

/// The crate's seeded generator, ChaCha8. It gives the same words on every platform and in every
/// release, and saves with serde.
///
/// ```
/// use spoils::{RandomSource, RewardRng};
///
/// let mut armory = RewardRng::stream(7, "shop/armory");
/// armory.next_word();
/// let mut restored: RewardRng = serde_json::from_str(&serde_json::to_string(&armory)?)?;
/// assert_eq!(restored.next_word(), armory.next_word());
/// # Ok::<(), serde_json::Error>(())
/// ```
///
/// It is a generator of `rand` 0.10 too, so a game needs no second one. A `u32` takes one word, a
/// `u64` two, low first, and bytes a word for every four or fewer.
///
/// ```
/// use rand::RngExt;
/// use rand::seq::SliceRandom;
///
/// let mut rng = spoils::RewardRng::from_seed(7);
/// let mut deck = ["Strike", "Defend", "Bash"];
/// deck.shuffle(&mut rng);
/// assert!(rng.random_range(1..=6) <= 6);
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct RewardRng(ChaCha8Rng);

impl RewardRng {
    /// The generator for a seed.
    pub fn from_seed(seed: u64) -> Self {
        Self::from_key(seed, 0, 0)
    }

    /// The generator for one source of loot in a world, such as `"chest/crypt/12"`.
    ///
    /// Streams are independent, so what one source pays does not depend on which were visited
    /// before it.
    pub fn stream(world_seed: u64, name: &str) -> Self {
        Self::from_key(world_seed, 1 + name.len() as u64, fnv1a(name))
    }

    /// Lays out ChaCha's 32-byte key. `name_mark` is 0 for a plain seed and above 0 for a stream,
    /// so that no stream shares a key with a seed.
    fn from_key(seed: u64, name_mark: u64, name_hash: u128) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..16].copy_from_slice(&name_mark.to_le_bytes());
        key[16..].copy_from_slice(&name_hash.to_le_bytes());
        Self(ChaCha8Rng::from_seed(key))
    }
}

/// The 128-bit FNV-1a hash, which is the same on every platform and in every release.
pub(crate) fn fnv1a(name: &str) -> u128 {
    const BASIS: u128 = 0x6c62272e_07bb0142_62b82175_6295c58d;
    const PRIME: u128 = 0x00000000_01000000_00000000_0000013b;
    name.bytes().fold(BASIS, |hash, byte| (hash ^ u128::from(byte)).wrapping_mul(PRIME))
}

impl RandomSource for RewardRng {
    #[inline]
    fn next_word(&mut self) -> u32 {
        self.0.next_u32()
    }
}

impl TryRng for RewardRng {
    type Error = Infallible;

    #[inline]
    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        self.0.try_next_u32()
    }

    #[inline]
    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        self.0.try_next_u64()
    }

    #[inline]
    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        self.0.try_fill_bytes(bytes)
    }
}

/// The stored form of a generator.
#[derive(Serialize, Deserialize)]
#[serde(rename = "RewardRng", deny_unknown_fields)]
struct Saved {
    version: Version<1>,
    /// 64 hexadecimal digits.
    key: String,
    /// Words used so far.
    position: u64,
}

impl Serialize for RewardRng {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let key = self.0.get_seed().iter().map(|byte| format!("{byte:02x}")).collect();
        let position = u64::try_from(self.0.get_word_pos()).map_err(serde::ser::Error::custom)?;
        Saved { version: Version, key, position }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for RewardRng {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let saved = Saved::deserialize(deserializer)?;
        let Some(key) = parse_key(&saved.key) else {
            return Err(D::Error::custom("a generator's key is 64 hexadecimal digits"));
        };
        let mut chacha = ChaCha8Rng::from_seed(key);
        chacha.set_word_pos(saved.position.into());
        Ok(Self(chacha))
    }
}

fn parse_key(text: &str) -> Option<[u8; 32]> {
    if text.len() != 64 || !text.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return None;
    }
    let mut key = [0; 32];
    for (position, byte) in key.iter_mut().enumerate() {
        *byte = u8::from_str_radix(&text[2 * position..][..2], 16).ok()?;
    }
    Some(key)
}

impl fmt::Debug for RewardRng {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("RewardRng")
            .field("position", &self.0.get_word_pos())
            .finish_non_exhaustive()
    }
}
