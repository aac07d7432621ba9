//! Weighted picks and unique draws, beside weighted_rand, rand and gacha.

use std::hint::black_box;

use gacha::WeightedList;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spoils::{RandomSource, RewardRng, RewardSpec};
use weighted_rand::builder::{NewBuilder, WalkerTableBuilder};

use crate::data::Data;
use crate::report::{self, Target, count};
use crate::rolling::roll;
use crate::timing::{CALLS, per_call, per_call_of, sprint};

// The crate's picker is private, so its source is compiled here as well.
#[allow(unused)]
#[path = "../../src/rng/sample.rs"]
mod sample;
#[allow(unused)]
#[path = "../../src/rng/weighted.rs"]
mod weighted;

/// ChaCha8 for the peers that use rand 0.8.
pub fn old_rng() -> rand_chacha03::ChaCha8Rng {
    rand08::SeedableRng::seed_from_u64(1)
}

pub fn weighted(data: &Data) {
    for size in [100, 30_000] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let weights: Vec<u32> =
            (0..size).map(|_| u32::from(rng.random_range(1..=100_u8))).collect();
        let ours = black_box(weighted::Weighted::new(&weights).unwrap());
        let walker = black_box(WalkerTableBuilder::new(&weights[..]).build());
        let index = black_box(WeightedIndex::new(&weights).unwrap());
        let list: WeightedList<usize> = weights.iter().map(|&w| f64::from(w)).enumerate().collect();
        let entries = weights.iter().map(|&weight| RewardSpec::gold(1).weight(weight));
        let table = data.table(RewardSpec::one_of(entries));

        let (mut our_rng, mut walker_rng, mut list_rng) =
            (RewardRng::from_seed(1), old_rng(), old_rng());
        let [pick, walker, index, list, whole] = sprint([
            &mut per_call(|| ours.pick(&mut our_rng)),
            &mut per_call(|| walker.next_rng(&mut walker_rng)),
            &mut per_call(|| index.sample(&mut rng)),
            &mut per_call_of(CALLS / 4, || list.random(&mut list_rng)),
            &mut per_call(roll(&table)),
        ]);
        let work = format!("A weighted pick of {}", count(size));
        report::times(&work, pick, ("weighted_rand", walker), Target::FasterBy(1.0));
        report::times(&work, pick, ("rand's `WeightedIndex`", index), Target::FasterBy(1.0));
        report::times(&work, pick, ("gacha", list), Target::None);
        let work = format!("A whole `oneOf` roll of {}", count(size));
        report::times(&work, whole, ("the pick", pick), Target::None);
    }
}

pub fn unique(data: &Data) {
    for (entry, size) in data.small_and_large_pools() {
        let plain = data.table(entry.clone().count(8));
        let unique = data.table(entry.count(8).unique(true));
        let list: WeightedList<usize> = (0..size).map(|card| (card, 1.0)).collect();
        let mut list_rng = old_rng();
        let [plain, unique, list] = sprint([
            &mut per_call_of(CALLS / 4, roll(&plain)),
            &mut per_call_of(CALLS / 4, roll(&unique)),
            &mut per_call_of(1 + 5_000 / size as u32, || list.random_sample(8, &mut list_rng)),
        ]);
        let work = format!("8 unique cards of {}", count(size));
        report::times(&work, unique, ("8 plain draws", plain), Target::AtMost(3.0));
        report::times(&work, unique, ("gacha", list), Target::None);
    }
}
