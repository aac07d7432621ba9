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
    /// `None` if no weight is above 0.
    pub(crate) fn new(weights: &[u32]) -> Option<Self> {
        let len = u32::try_from(weights.len()).ok()?;
        let total: u64 = weights.iter().copied().map(u64::from).sum();
        if total == 0 {
            return None;
        }
        let scaled = |(&weight, alias)| Column { own: u64::from(weight) * u64::from(len), alias };
        let mut columns: Box<[Column]> = weights.iter().zip(0..).map(scaled).collect();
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
        Some(Self { columns, total })
    }

    #[inline]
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
