//! The cards, items and amounts of an inventory.

use std::collections::BTreeMap;

use super::by_name::ByName;
use super::counts::Counts;
use crate::filter::CardRef;
use crate::resolve::{OwnedCard, OwnedItem};
use crate::text::fold;

/// What an inventory counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Belongings {
    pub(super) counts: Counts,
    /// Each name's printings. Neither level holds anything empty.
    cards: ByName<BTreeMap<OwnedCard, u64>>,
    /// Of the copies in `counts`, those with an id, a rarity or a variant. By folded name, and then
    /// in the order of their variants.
    detailed_items: BTreeMap<String, Vec<(OwnedItem, u64)>>,
}

impl Belongings {
    pub(super) fn cards(&self) -> impl Iterator<Item = (&OwnedCard, u64)> {
        self.cards.iter().flat_map(|(_, printings)| printings).map(|(card, &copies)| (card, copies))
    }

    /// The caller has counted the copies in `counts`.
    pub(super) fn store_card(&mut self, card: &OwnedCard, copies: u64) {
        let printings = self.cards.get_or_insert(&card.name);
        // The newer key replaces an equal one, which may be from a save that had no ids.
        let (old, held) = printings.remove_entry(card).unwrap_or_else(|| (card.clone(), 0));
        printings.insert(if card.id.is_some() { card.clone() } else { old }, held + copies);
    }

    /// In all the spellings of the name.
    pub(super) fn copies_of_card(&self, name: &str) -> u64 {
        self.cards.spellings(name).map(|spelling| self.copies_spelled(spelling)).sum()
    }

    pub(super) fn take_cards(&mut self, name: &str, mut owed: u64) {
        let mut spellings: Vec<String> = self.cards.spellings(name).map(str::to_owned).collect();
        // The spelling that was asked for goes first.
        spellings.sort_by_key(|spelling| spelling != name);
        for spelling in spellings {
            let printings = self.cards.get_or_insert(&spelling);
            // A foil is handed over only when no plain copy is left.
            for takes_variants in [false, true] {
                for (card, copies) in printings.iter_mut() {
                    if card.variant.is_some() == takes_variants {
                        let taken = owed.min(*copies);
                        owed -= taken;
                        *copies -= taken;
                        self.counts.cards -= taken;
                    }
                }
            }
            printings.retain(|_, copies| *copies > 0);
            if printings.is_empty() {
                self.cards.remove(&spelling);
            }
        }
    }

    pub(super) fn detailed_items(&self) -> impl Iterator<Item = &(OwnedItem, u64)> {
        self.detailed_items.values().flatten()
    }

    /// The copies of an item in each of its variants, the plain one first.
    pub(super) fn variants_of_item(&self, name: &str) -> Vec<(OwnedItem, u64)> {
        let mut stacks = self.detailed_items.get(&fold(name)).cloned().unwrap_or_default();
        match (self.bare_copies(name), stacks.first_mut()) {
            (0, _) => {}
            (bare, Some((item, copies))) if item.variant.is_none() => *copies += bare,
            (bare, _) => stacks.insert(0, (OwnedItem::new(name), bare)),
        }
        stacks
    }

    /// Notes the details of some copies that `counts` has, and of which only the name was known.
    pub(super) fn describe_item(&mut self, item: &OwnedItem, copies: u64) {
        if !item.has_details() || copies == 0 {
            return;
        }
        let stacks = self.detailed_items.entry(fold(&item.name)).or_default();
        match stacks.binary_search_by(|(held, _)| held.variant.cmp(&item.variant)) {
            Ok(position) => stacks[position].1 += copies,
            Err(position) => stacks.insert(position, (item.clone(), copies)),
        }
    }

    /// Those of which only the name is known.
    pub(super) fn bare_copies(&self, item: &str) -> u64 {
        let stacks = self.detailed_items.get(&fold(item)).into_iter().flatten();
        self.counts.items.get(item) - stacks.map(|(_, copies)| copies).sum::<u64>()
    }

    /// Plain copies go first.
    pub(super) fn take_items(&mut self, name: &str, amount: u64) {
        let mut owed = amount.saturating_sub(self.bare_copies(name));
        self.counts.items.take(name, amount);
        let Some(mut stacks) = self.detailed_items.remove(&fold(name)) else { return };
        stacks.retain_mut(|(_, copies)| {
            let taken = owed.min(*copies);
            owed -= taken;
            *copies -= taken;
            *copies > 0
        });
        if !stacks.is_empty() {
            self.detailed_items.insert(fold(name), stacks);
        }
    }

    fn copies_spelled(&self, spelling: &str) -> u64 {
        self.cards.get(spelling).map_or(0, |printings| printings.values().sum())
    }
}

impl Belongings {
    pub(super) fn card_copies(&self, card: CardRef<'_>) -> u32 {
        // A save may be from a time when the database spelled or called the card otherwise.
        let mut copies = 0;
        for name in card.names() {
            for spelling in self.cards.spellings(name).filter(|spelling| card.is_named(spelling)) {
                copies += self.copies_spelled(spelling);
            }
        }
        copies.try_into().unwrap_or(u32::MAX)
    }

    pub(super) fn item_copies(&self, name: &str) -> u32 {
        self.counts.items.get(name).try_into().unwrap_or(u32::MAX)
    }
}
