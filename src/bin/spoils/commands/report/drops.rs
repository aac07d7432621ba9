//! The chances of cards, written small.
//!
//! A large plane has tens of millions of them, but the cards of a pool mostly have one chance, and
//! the same pools come up at each difficulty and in many places. So cards are grouped by chance,
//! and each set of cards is written once.

use base64::prelude::{BASE64_STANDARD, Engine};
use rustc_hash::FxHashMap;
use serde::Serialize;
use spoils::analysis::Odds;
use spoils::{CardRef, Rarity, Resolver};

use super::estimate::Estimate;
use super::shared::Shared;
use super::shown;

/// A chance that each card of a set has, unless it varies, their rarity, and the set.
pub type Group = (Option<Estimate>, &'static str, usize);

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

    /// The cards of `odds`, which holds those against each of an enemy's decks, and the `varying`
    /// ones, which get no chance.
    pub fn groups(&mut self, odds: &[&Odds<'_>], varying: &[CardRef<'_>]) -> Vec<Group> {
        let drops = odds.iter().flat_map(|odds| odds.cards()).map(|(card, it)| (card, Some(it)));
        let mut cards: Vec<_> = (drops.chain(varying.iter().map(|&card| (card, None))))
            .map(|(card, chance)| (self.positions[card.name()], card.rarity(), chance))
            .collect();
        cards.sort_by_key(|&(card, ..)| card);
        let mut alike = FxHashMap::<(Option<Estimate>, Rarity), Vec<u32>>::default();
        for same in cards.chunk_by(|a, b| a.0 == b.0) {
            let (card, rarity, _) = same[0];
            let chances = same.iter().map(|&(.., chance)| chance);
            let is_steady = chances.clone().all(|chance| chance.is_some());
            let chance = is_steady.then(|| Estimate::mean(chances.flatten(), odds.len()));
            alike.entry((chance, rarity)).or_default().push(card);
        }
        let mut alike: Vec<_> = alike.into_iter().collect();
        alike.sort_unstable_by_key(|(_, set)| set[0]);
        let group = |((chance, rarity), set): ((_, Rarity), _)| {
            (chance, rarity.as_str(), self.sets.add(set))
        };
        alike.into_iter().map(group).collect()
    }

    pub fn into_lists(self) -> CardLists {
        CardLists {
            card_names: self.resolver.cards().map(|card| shown(card.name())).collect(),
            card_colors: self.resolver.cards().map(|card| card.colors().to_string()).collect(),
            card_sets: self.sets.into_vec().iter().map(|set| encode(set)).collect(),
        }
    }
}

/// The steps from each ascending position to the next, as LEB128 in base64.
fn encode(set: &[u32]) -> String {
    let (mut bytes, mut last) = (Vec::with_capacity(set.len()), 0);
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
