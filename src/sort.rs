//! Stable sorts that share their code, for all but the hottest work.
//!
//! Each use of a slice's own sort compiles to about 16 KB in a debug build, which came to a tenth
//! of the crate. These sort the positions instead, in one function that is not generic. They
//! allocate, so they are not for rolls.

use std::cmp::Ordering;

pub(crate) fn ascending<T: Ord>(items: &mut [T]) {
    by(items, T::cmp);
}

pub(crate) fn by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    by(items, |a, b| key(a).cmp(&key(b)));
}

pub(crate) fn by<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    let swaps = swaps(items.len(), &|a, b| compare(&items[a], &items[b]));
    for (position, &other) in swaps.iter().enumerate() {
        items.swap(position, other);
    }
}

/// For each position in turn, the one to swap it with.
fn swaps(len: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut origins = Vec::from_iter(0..len);
    origins.sort_by(|&a, &b| compare(a, b));
    for position in 0..len {
        // An item from an earlier position has been swapped away, perhaps more than once.
        while origins[position] < position {
            origins[position] = origins[origins[position]];
        }
    }
    origins
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    proptest! {
        #[test]
        fn it_gives_the_order_of_the_standard_stable_sort(mut pairs: Vec<(u8, u8)>) {
            let mut expected = pairs.clone();
            expected.sort_by_key(|pair| pair.0 % 8);
            super::by_key(&mut pairs, |pair| pair.0 % 8);
            prop_assert_eq!(pairs, expected);
        }
    }
}
