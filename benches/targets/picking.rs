//! Weighted picks and unique draws, beside weighted_rand, rand and gacha.

use std::hint::black_box;

use gacha::WeightedList;
use rand::distr::Distribution;
use rand::distr::weighted::WeightedIndex;
use rand::{RngExt, SeedableRng};
use rand_chacha::ChaCha8Rng;
use spoils::RewardSpec;
use weighted_rand::builder::{NewBuilder, WalkerTableBuilder};

use crate::data::Data;
use crate::report::{self, Target, count};
use crate::rolling::roll;
use crate::timing::{CALLS, per_call, per_call_of, sprint};

/// ChaCha8 for the peers that use rand 0.8.
pub fn old_rng() -> rand_chacha03::ChaCha8Rng {
    rand08::SeedableRng::seed_from_u64(1)
}

pub fn weighted(data: &Data) {
    for size in [100, 30_000] {
        let mut rng = ChaCha8Rng::seed_from_u64(1);
        let weights: Vec<u32> =
            (0..size).map(|_| u32::from(rng.random_range(1..=100_u8))).collect();
        let walker = black_box(WalkerTableBuilder::new(&weights[..]).build());
        let index = black_box(WeightedIndex::new(&weights).unwrap());
        let list: WeightedList<usize> = weights.iter().map(|&w| f64::from(w)).enumerate().collect();
        let entries = weights.iter().map(|&weight| RewardSpec::gold(1).weight(weight));
        let table = data.table(RewardSpec::one_of(entries));

        let mut walker_rng = old_rng();
        let mut list_rng = old_rng();
        let [ours, walker, index, list] = sprint([
            &mut per_call(roll(&table)),
            &mut per_call(|| walker.next_rng(&mut walker_rng)),
            &mut per_call(|| index.sample(&mut rng)),
            &mut per_call_of(CALLS / 4, || list.random(&mut list_rng)),
        ]);
        let work = format!("A `oneOf` roll of {}", count(size));
        let target = if size == 100 { Target::AtMost(1.25) } else { Target::None };
        report::times(&work, ours, ("rand's `WeightedIndex`", index), target);
        report::times(&work, ours, ("weighted_rand", walker), Target::None);
        report::times(&work, ours, ("gacha", list), Target::None);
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
