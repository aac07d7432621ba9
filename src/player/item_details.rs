//! The copies of one item of which more than the name is known.

use std::collections::BTreeMap;

use crate::resolve::OwnedItem;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct ItemDetails {
    /// The copies that are alike stand together, and the plain ones first. All have one spelling of the
    /// name.
    stacks: BTreeMap<OwnedItem, u64>,
    /// The copies of all the stacks together.
    copies: u64,
}

impl ItemDetails {
    pub(super) fn copies(&self) -> u64 {
        self.copies
    }

    pub(super) fn stacks(&self) -> impl Iterator<Item = (&OwnedItem, u64)> {
        self.stacks.iter().map(|(item, &copies)| (item, copies))
    }

    pub(super) fn add(&mut self, item: &OwnedItem, copies: u64) {
        *self.stacks.entry(self.as_spelled_here(item)).or_default() += copies;
        self.copies += copies;
    }

    pub(super) fn copies_like(&self, item: &OwnedItem) -> u64 {
        self.stacks.get(&self.as_spelled_here(item)).copied().unwrap_or(0)
    }

    /// Removes up to so many `copies` that are like `item`.
    pub(super) fn take_like(&mut self, item: &OwnedItem, copies: u64) {
        let Some((item, held)) = self.stacks.remove_entry(&self.as_spelled_here(item)) else {
            return;
        };
        self.copies -= copies.min(held);
        if held > copies {
            self.stacks.insert(item, held - copies);
        }
    }

    /// Removes up to so many copies, in the order of the stacks.
    pub(super) fn take_any(&mut self, mut owed: u64) {
        while let Some(mut first) = self.stacks.first_entry().filter(|_| owed > 0) {
            let taken = owed.min(*first.get());
            owed -= taken;
            self.copies -= taken;
            *first.get_mut() -= taken;
            if *first.get() == 0 {
                first.remove();
            }
        }
    }

    fn as_spelled_here(&self, item: &OwnedItem) -> OwnedItem {
        let mut item = item.clone();
        if let Some(first) = self.stacks.keys().next() {
            item.name.clone_from(&first.name);
        }
        item
    }
}
