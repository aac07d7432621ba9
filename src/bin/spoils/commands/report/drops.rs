//! The chances of cards, written small.
//!
//! A large plane has tens of millions of them, but the cards of a pool mostly have one chance, and
//! the same pools come up at each difficulty and in many places. So cards are grouped by chance,
//! and each set of cards is written once.

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::Serialize;
use spoils::analysis::Figure;
use spoils::{CardRef, Resolver};

use super::estimate::Estimate;
use super::shared::Shared;
use super::shown;

/// A chance that each card of a set has, their rarity, and the set.
pub type Group = (Estimate, String, usize);

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct CardLists {
    card_names: Vec<String>,
    card_colors: Vec<String>,
    card_sets: Vec<String>,
}

pub struct CardGrouper<'a> {
    resolver: &'a Resolver,
    positions: FxHashMap<&'a str, u32>,
    sets: Shared<Vec<u32>>,
}

impl<'a> CardGrouper<'a> {
    pub fn new(resolver: &'a Resolver) -> Self {
        let positions = resolver.cards().map(|card| card.name()).zip(0..).collect();
        Self { resolver, positions, sets: Shared::new() }
    }

    /// `cards` are sorted by name, as the library gives them.
    pub fn groups(&mut self, cards: &[(CardRef<'_>, Figure)]) -> Vec<Group> {
        let mut alike = FxHashMap::<(Estimate, &str), Vec<u32>>::default();
        for &(card, chance) in cards {
            let set = alike.entry((Estimate(chance), card.rarity_name())).or_default();
            set.push(self.positions[card.name()]);
        }
        let mut alike: Vec<_> = alike.into_iter().collect();
        alike.sort_unstable_by_key(|(_, set)| set[0]);
        let mut groups = Vec::new();
        for ((chance, rarity), set) in alike {
            groups.push((chance, shown(rarity), self.sets.add(set)));
        }
        groups
    }

    pub fn finish(self) -> CardLists {
        CardLists {
            card_names: self.resolver.cards().map(|card| shown(card.name())).collect(),
            card_colors: self.resolver.cards().map(|card| card.colors().to_string()).collect(),
            card_sets: self.sets.into_vec().iter().map(|set| encode(set)).collect(),
        }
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
