//! The items of one roll that have more than a name, laid out flat so that a roll allocates nothing.

use std::ops::Range;

use super::Label;

#[derive(Clone, Default)]
pub(crate) struct RolledItems {
    /// Each item is followed by its parts, and each of those by its own.
    pub(crate) items: Vec<RolledItem>,
    pub(crate) numbers: Vec<RolledNumber>,
}

#[derive(Clone)]
pub(crate) struct RolledItem {
    pub(crate) name: Label,
    pub(crate) variant: Option<Label>,
    pub(crate) count: u64,
    /// The item's numbers are sorted by name.
    pub(crate) numbers: Range<u32>,
    /// How many of the items after this one are its parts, at any depth.
    pub(crate) descendants: u32,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct RolledNumber {
    pub(crate) name: Label,
    /// The key is the folded name.
    pub(crate) key: Label,
    pub(crate) value: i64,
}

impl RolledItems {
    #[inline]
    pub(crate) fn numbers_of(&self, item: &RolledItem) -> &[RolledNumber] {
        &self.numbers[item.numbers.start as usize..item.numbers.end as usize]
    }

    /// Returns the parts of the item at `position`, at any depth.
    pub(crate) fn descendants(&self, position: u32) -> &[RolledItem] {
        let position = position as usize;
        &self.items[position + 1..][..self.items[position].descendants as usize]
    }

    /// Returns the positions of the parts that belong to the item at `position` itself.
    pub(super) fn parts(&self, position: u32) -> impl Iterator<Item = u32> + Clone {
        let after = |item: u32| item + 1 + self.items[item as usize].descendants;
        let within = move |part: u32| Some(part).filter(|&part| part < after(position));
        std::iter::successors(within(position + 1), move |&part| within(after(part)))
    }

    /// Adds the items of a later roll, and returns how far their positions have moved.
    pub(crate) fn append(&mut self, later: &Self) -> u32 {
        let (earlier_items, shift) = (self.items.len() as u32, self.numbers.len() as u32);
        for item in &later.items {
            let numbers = shift + item.numbers.start..shift + item.numbers.end;
            self.items.push(RolledItem { numbers, ..*item });
        }
        self.numbers.extend(&later.numbers);
        earlier_items
    }
}
