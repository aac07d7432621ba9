use fixedbitset::FixedBitSet;

/// The cards that have some trait, by position, in whichever form is smaller.
#[derive(Debug)]
pub(crate) enum Postings {
    Sparse(Box<[u32]>),
    Dense(FixedBitSet),
}

impl Postings {
    pub(crate) fn new(mut cards: Vec<u32>, card_count: usize) -> Self {
        if cards.len() <= card_count / u32::BITS as usize {
            cards.sort_unstable();
            cards.dedup();
            return Self::Sparse(cards.into());
        }
        let mut bits = FixedBitSet::with_capacity(card_count);
        bits.extend(cards.into_iter().map(|card| card as usize));
        Self::Dense(bits)
    }

    pub(crate) fn contains(&self, card: usize) -> bool {
        match self {
            Self::Sparse(cards) => cards.binary_search(&(card as u32)).is_ok(),
            Self::Dense(bits) => bits.contains(card),
        }
    }

    pub(crate) fn add_to(&self, set: &mut FixedBitSet) {
        match self {
            Self::Sparse(cards) => set.extend(cards.iter().map(|&card| card as usize)),
            Self::Dense(bits) => set.union_with(bits),
        }
    }
}
