use std::fmt;
use std::iter::FusedIterator;

use super::{Loot, OwnedGrant, PackCard, PackRecord, Paid, Won};
use crate::filter::{CardRef, Catalogue, ItemRef};

/// One thing that was won, borrowed from its [`Loot`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Grant<'a> {
    /// An amount of gold.
    Gold(u64),
    /// An amount by which current and maximum life rise.
    Life(u64),
    /// An amount of mana shards.
    Shards(u64),
    /// Copies of one item.
    Item {
        /// Which item, with its id, rarity, variant, numbers and parts.
        item: ItemRef<'a>,
        /// How many copies.
        count: u64,
    },
    /// One card.
    Card(CardRef<'a>),
    /// One unopened pack or booster.
    CardPack(PackRef<'a>),
    /// One whole deck.
    Deck(PackRef<'a>),
    /// An amount of something that the host registered.
    Custom {
        /// The name, as it was registered.
        name: &'a str,
        /// How much.
        amount: u64,
    },
}

impl fmt::Display for Grant<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        OwnedGrant::from(*self).fmt(f)
    }
}

/// A pack or deck that was won, borrowed from its [`Loot`].
#[derive(Clone, Copy)]
pub struct PackRef<'a> {
    catalogue: &'a Catalogue,
    record: &'a PackRecord,
    cards: &'a [PackCard],
}

impl<'a> PackRef<'a> {
    /// The name shown to the player.
    pub fn name(self) -> &'a str {
        self.catalogue.label(self.record.name)
    }

    /// The code of the set, if this is a set's booster.
    pub fn set(self) -> Option<&'a str> {
        Some(&self.catalogue.sets[self.record.set? as usize].code)
    }

    /// The shop price that the entry gave in `cost`.
    pub fn cost(self) -> Option<u32> {
        self.record.cost
    }

    /// The cards inside, one for each copy.
    pub fn cards(self) -> impl ExactSizeIterator<Item = CardRef<'a>> + Clone {
        self.cards
            .iter()
            .map(move |it| self.catalogue.card_ref(it.printing).with_variant(it.variant))
    }
}

impl PartialEq for PackRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        (self.name(), self.set(), self.cost()) == (other.name(), other.set(), other.cost())
            && self.cards().eq(other.cards())
    }
}

impl Eq for PackRef<'_> {}

impl fmt::Debug for PackRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("PackRef")
            .field(&self.name())
            .field(&self.cards().collect::<Vec<_>>())
            .finish()
    }
}

/// The iterator over a [`Loot`]'s grants.
#[derive(Clone)]
pub struct Grants<'a> {
    pub(super) loot: &'a Loot,
    pub(super) remaining: std::slice::Iter<'a, Paid>,
}

impl<'a> Iterator for Grants<'a> {
    type Item = Grant<'a>;

    #[inline]
    fn next(&mut self) -> Option<Grant<'a>> {
        let won = self.remaining.next()?.won;
        let contents = &self.loot.contents;
        let catalogue = self.loot.catalogue.as_deref()?;
        let pack = |position: u32| {
            let record = &contents.packs[position as usize];
            PackRef { catalogue, record, cards: &contents.pack_cards[record.cards.clone()] }
        };
        Some(match won {
            Won::Gold(amount) => Grant::Gold(amount),
            Won::Life(amount) => Grant::Life(amount),
            Won::Shards(amount) => Grant::Shards(amount),
            Won::Custom(name, amount) => Grant::Custom { name: catalogue.label(name), amount },
            Won::Item(name) => Grant::Item { item: catalogue.item_ref(name), count: 1 },
            Won::RolledItem(position) => {
                let (item, count) = ItemRef::rolled(catalogue, &contents.rolled, position);
                Grant::Item { item, count }
            }
            Won::Card(printing, variant) => {
                Grant::Card(catalogue.card_ref(printing).with_variant(variant))
            }
            Won::Pack(position) => Grant::CardPack(pack(position)),
            Won::Deck(position) => Grant::Deck(pack(position)),
        })
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        self.remaining.size_hint()
    }
}

impl ExactSizeIterator for Grants<'_> {}

impl FusedIterator for Grants<'_> {}

impl fmt::Debug for Grants<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.clone()).finish()
    }
}
