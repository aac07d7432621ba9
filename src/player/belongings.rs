//! The cards, items and amounts of an inventory.

use std::collections::BTreeMap;

use super::by_name::ByName;
use super::counts::Counts;
use super::item_details::ItemDetails;
use crate::filter::CardRef;
use crate::resolve::{OwnedCard, OwnedItem};
use crate::text::fold;

/// What an inventory counts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Belongings {
    pub(super) counts: Counts,
    /// Each name's printings. Neither level holds anything empty.
    cards: ByName<BTreeMap<OwnedCard, u64>>,
    /// Of the copies in `counts`, those of which more than the name is known, by folded name.
    detailed_items: BTreeMap<String, ItemDetails>,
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

    pub(super) fn detailed_items(&self) -> impl Iterator<Item = (&OwnedItem, u64)> {
        self.detailed_items.values().flat_map(ItemDetails::stacks)
    }

    /// The copies of an item that are alike, the plain ones first.
    pub(super) fn variants_of_item(&self, name: &str) -> Vec<(OwnedItem, u64)> {
        let stacks = self.detailed_items.get(&fold(name)).into_iter().flat_map(ItemDetails::stacks);
        let mut stacks = Vec::from_iter(stacks.map(|(item, copies)| (item.clone(), copies)));
        match (self.bare_copies(name), stacks.first_mut()) {
            (0, _) => {}
            (bare, Some((item, copies))) if item.is_plain() => *copies += bare,
            (bare, _) => stacks.insert(0, (OwnedItem::new(name), bare)),
        }
        stacks
    }

    /// Notes the details of some copies that `counts` has, and of which only the name was known.
    pub(super) fn describe_item(&mut self, item: &OwnedItem, copies: u64) {
        if item.has_details() && copies > 0 {
            self.detailed_items.entry(fold(&item.name)).or_default().add(item, copies);
        }
    }

    /// Those of which only the name is known.
    pub(super) fn bare_copies(&self, item: &str) -> u64 {
        self.counts.items.get(item)
            - self.detailed_items.get(&fold(item)).map_or(0, ItemDetails::copies)
    }

    /// Plain copies go first.
    pub(super) fn take_items(&mut self, name: &str, amount: u64) {
        let owed = amount.saturating_sub(self.bare_copies(name));
        self.counts.items.take(name, amount);
        self.change_details(name, |details| details.take_any(owed));
    }

    /// Returns the copies that have just the variant, numbers and parts of `item`.
    pub(super) fn copies_like(&self, item: &OwnedItem) -> u64 {
        let detailed =
            self.detailed_items.get(&fold(&item.name)).map_or(0, |it| it.copies_like(item));
        detailed + if item.is_plain() { self.bare_copies(&item.name) } else { 0 }
    }

    /// Removes some of the [`copies_like`](Self::copies_like) `item`.
    pub(super) fn take_like(&mut self, item: &OwnedItem, copies: u64) {
        if item.is_plain() {
            return self.take_items(&item.name, copies);
        }
        self.counts.items.take(&item.name, copies);
        self.change_details(&item.name, |details| details.take_like(item, copies));
    }

    fn change_details(&mut self, name: &str, change: impl FnOnce(&mut ItemDetails)) {
        let Some(mut details) = self.detailed_items.remove(&fold(name)) else { return };
        change(&mut details);
        if details.copies() > 0 {
            self.detailed_items.insert(fold(name), details);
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
