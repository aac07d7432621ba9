//! Weighted picks in constant time, by the alias method in exact integers.
//!
//! Picture each weight as a column, scaled by the number of weights, so that the mean height is
//! their sum. Each column that is too short is filled up from one that is too tall, which becomes
//! its alias. In the end all have the same height and hold at most two positions, so a pick is two
//! uniform draws: a column, and a height in it.

use super::RandomSource;
use super::sample::{below, below_wide};

/// Picks positions in proportion to their weights.
#[derive(Clone, Debug)]
pub(crate) struct Weighted {
    columns: Box<[Column]>,
    /// The height of every column: the sum of the weights.
    total: u64,
}

/// Heights below `own` pick this column's position, and the rest pick `alias`.
// Without its padding, a large table stays in the cache more.
#[derive(Clone, Copy, Debug)]
#[repr(C, packed(4))]
struct Column {
    own: u64,
    alias: u32,
}

impl Weighted {
    /// `None` if no weight is above 0, or if their sum or a column is past 64 bits.
    pub(crate) fn new<W: Copy + Into<u64>>(weights: &[W]) -> Option<Self> {
        let len = u32::try_from(weights.len()).ok()?;
        let mut total = 0_u64;
        let mut columns = Vec::with_capacity(weights.len());
        for (&weight, alias) in weights.iter().zip(0..) {
            total = total.checked_add(weight.into())?;
            columns.push(Column { own: weight.into().checked_mul(len.into())?, alias });
        }
        if total == 0 {
            return None;
        }
        let (mut short, mut tall): (Vec<u32>, Vec<u32>) =
            (0..len).partition(|&position| columns[position as usize].own < total);
        while let (Some(receiver), Some(&donor)) = (short.pop(), tall.last()) {
            let gap = total - columns[receiver as usize].own;
            columns[receiver as usize].alias = donor;
            columns[donor as usize].own -= gap;
            if columns[donor as usize].own < total {
                short.extend(tall.pop());
            }
        }
        Some(Self { columns: columns.into(), total })
    }

    /// As [`new`](Self::new), for weights that are finite and not below 0.
    ///
    /// Those with few decimals are scaled by a power of ten, which loses nothing. Any others are
    /// scaled until the heaviest fills the room that there is, and rounded up.
    pub(crate) fn of_fractions(weights: &[f64]) -> Option<Self> {
        const MOST_DECIMALS: u32 = 9;
        let room = ((1_u64 << 62) / weights.len().max(1) as u64) as f64;
        let heaviest = weights.iter().copied().fold(0.0, f64::max);
        let makes_whole = |&power: &f64| {
            heaviest * power <= room && weights.iter().all(|&it| (it * power).round() / power == it)
        };
        let power =
            (0..=MOST_DECIMALS).map(|decimals| f64::from(10_u32.pow(decimals))).find(makes_whole);
        let scaled = |&weight: &f64| match power {
            Some(power) => (weight * power).round() as u64,
            None => (weight / heaviest * room).ceil() as u64,
        };
        Self::new(&Vec::from_iter(weights.iter().map(scaled)))
    }

    #[inline(always)]
    pub(crate) fn pick<R: RandomSource + ?Sized>(&self, rng: &mut R) -> usize {
        if self.columns.len() == 1 {
            return 0;
        }
        let position = below(rng, self.columns.len() as u32);
        let Column { own, alias } = self.columns[position as usize];
        let height = below_wide(rng, self.total);
        // A branch here would often be mispredicted.
        std::hint::select_unpredictable(height < own, position, alias) as usize
    }
}

#[cfg(test)]
mod tests {
    use super::Weighted;

    #[test]
    fn every_position_owns_exactly_its_share_of_the_columns() {
        for weights in [&[1, 0, 7, 2][..], &[u32::MAX, 1, u32::MAX], &[5], &[3, 3, 3], &[0, 0, 1]] {
            let table = Weighted::new(weights).unwrap();
            let mut shares = vec![0; weights.len()];
            for (position, column) in table.columns.iter().enumerate() {
                shares[position] += column.own;
                shares[column.alias as usize] += table.total - column.own;
            }
            let scaled = weights.iter().map(|&weight| u64::from(weight) * weights.len() as u64);
            assert_eq!(shares, scaled.collect::<Vec<_>>());
        }
    }
}
