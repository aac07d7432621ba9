//! The chances of cards, written small.
//!
//! A large plane has tens of millions of them, but the cards of a pool mostly have one chance, and
//! the same pools come up at each difficulty and in many places. So cards are grouped by chance,
//! and each set of cards is written once.

use base64::prelude::{BASE64_STANDARD, Engine};
use indexmap::IndexMap;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::{Serialize, Serializer};
use spoils::analysis::Figure;
use spoils::{CardRef, Resolver};

use super::estimate::Estimate;
use super::{Distinct, add, shown};

/// The chance that each card of a set has and its mean, each if it is known; their rarity; and the set.
pub type Group = (Option<Estimate>, Option<Estimate>, String, usize);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardLists<'a> {
    #[serde(skip)]
    positions: FxHashMap<&'a str, u32>,
    pub card_names: Vec<String>,
    /// The list is empty if no card has a colour.
    card_colors: Vec<String>,
    pub card_sets: Distinct<CardSet>,
}

/// The positions of some cards, ascending.
#[derive(PartialEq, Eq, Hash)]
pub struct CardSet(pub Vec<u32>);

impl Serialize for CardSet {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        encode(&self.0).serialize(serializer)
    }
}

impl<'a> CardLists<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        let has_colors = resolver.cards().any(|card| !card.colors().is_empty());
        Self {
            positions: resolver.cards().map(|card| card.name()).zip(0..).collect(),
            card_names: resolver.cards().map(|card| shown(card.name())).collect(),
            card_colors: resolver
                .cards()
                .filter(|_| has_colors)
                .map(|card| card.colors().to_string())
                .collect(),
            card_sets: Distinct::default(),
        }
    }

    /// `cards` are sorted by name, as the library gives them, and each has its chance and its mean.
    pub fn groups<'c>(
        &mut self,
        cards: impl Iterator<Item = (CardRef<'c>, [Option<Figure>; 2])>,
    ) -> Vec<Group> {
        let mut alike =
            IndexMap::<([Option<Estimate>; 2], &str), Vec<u32>, FxBuildHasher>::default();
        for (card, figures) in cards {
            let set =
                alike.entry((figures.map(|it| it.map(Estimate)), card.rarity_name())).or_default();
            set.push(self.positions[card.name()]);
        }
        let mut groups = Vec::new();
        for (([chance, mean], rarity), set) in alike {
            groups.push((chance, mean, shown(rarity), add(&mut self.card_sets, CardSet(set))));
        }
        groups
    }

    /// Adds the set of these names, and returns its position.
    pub fn set_of<'n>(&mut self, names: impl Iterator<Item = &'n str>) -> usize {
        let mut set: Vec<_> = names.map(|name| self.positions[name]).collect();
        set.sort_unstable();
        set.dedup();
        add(&mut self.card_sets, CardSet(set))
    }
}

/// The steps from each ascending position to the next, as LEB128 in base64.
fn encode(set: &[u32]) -> String {
    let mut bytes = Vec::with_capacity(set.len());
    let mut last = 0;
    for &card in set {
        let mut step = card - last;
        while step >= 0x80 {
            bytes.push(step as u8 | 0x80);
            step >>= 7;
        }
        bytes.push(step as u8);
        last = card;
    }
    BASE64_STANDARD.encode(bytes)
}
