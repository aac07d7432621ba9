//! What a roll gave.

mod grant;
mod owned;
mod shortfall;

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

pub use grant::{Grant, Grants, PackRef};
pub(crate) use owned::StoredGrant;
pub use owned::{OwnedCard, OwnedGrant, OwnedItem, OwnedLoot, OwnedPack, OwnedShortfall};
pub(crate) use shortfall::ShortfallRecord;
pub use shortfall::{Shortfall, ShortfallCause};

use super::pool::{Name, Prize};
use super::roll::Scratch;
use crate::filter::{CardRef, Catalogue, ItemRef, Label, PrintingIx, RolledItems};
use crate::text::same_name;

/// The grants and shortfalls of one roll. Iterate over `&loot` for the [`Grant`]s.
///
/// It holds small indices, not names, so filling it costs next to nothing. To save or send it,
/// take [`to_owned_loot`](Self::to_owned_loot).
#[derive(Default)]
#[must_use]
pub struct Loot {
    /// Loot has no catalogue until its first roll.
    catalogue: Option<Arc<Catalogue>>,
    pub(crate) contents: Contents,
    pub(super) scratch: Scratch,
    /// The value of each variable during a roll, by slot.
    pub(super) values: Vec<i64>,
}

#[derive(Clone, Default)]
pub(crate) struct Contents {
    pub(crate) grants: Vec<Paid>,
    pub(crate) packs: Vec<PackRecord>,
    pub(crate) pack_cards: Vec<PackCard>,
    pub(crate) rolled: RolledItems,
    pub(crate) shortfalls: Vec<ShortfallRecord>,
    /// For each grant up to the last replacement, the pick that it stands in for.
    pub(crate) instead_of: Vec<Option<Name>>,
}

#[derive(Clone, Copy)]
pub(crate) struct Paid {
    pub(crate) entry: u32,
    /// The unit of that entry's amount, from 0.
    pub(crate) unit: u32,
    pub(crate) won: Won,
}

#[derive(Clone, Copy)]
pub(crate) enum Won {
    Gold(u64),
    Life(u64),
    Shards(u64),
    Custom(Label, u64),
    /// One plain copy of an item.
    Item(Label),
    /// A position among the `rolled` items.
    RolledItem(u32),
    /// A printing, with its variant.
    Card(PrintingIx, Option<Label>),
    /// A position in `packs`.
    Pack(u32),
    /// A position in `packs`.
    Deck(u32),
}

#[derive(Clone, Copy)]
pub(crate) struct PackCard {
    pub(crate) printing: PrintingIx,
    pub(crate) variant: Option<Label>,
}

#[derive(Clone)]
pub(crate) struct PackRecord {
    pub(crate) name: Label,
    pub(crate) set: Option<u32>,
    pub(crate) cost: Option<u32>,
    /// A range of `pack_cards`.
    pub(crate) cards: Range<usize>,
}

/// Some copies of one card or item.
#[derive(Clone, Copy)]
pub(crate) struct Copies {
    pub(crate) prize: Prize,
    pub(crate) variant: Option<Label>,
    pub(crate) count: u64,
}

impl Contents {
    /// The loose card or item of a grant.
    #[inline]
    pub(crate) fn loose(&self, won: Won) -> Option<Copies> {
        let (prize, variant, count) = match won {
            Won::Card(printing, variant) => (Prize::Card(printing), variant, 1),
            Won::Item(name) => (Prize::Item(name), None, 1),
            Won::RolledItem(position) => {
                let item = &self.rolled.items[position as usize];
                (Prize::Item(item.name), item.variant, item.count)
            }
            _ => return None,
        };
        Some(Copies { prize, variant, count })
    }

    /// The card or item of a grant, or the cards in its pack.
    pub(crate) fn prizes(&self, paid: Paid) -> impl Iterator<Item = Copies> {
        let packed = match paid.won {
            Won::Pack(pack) | Won::Deck(pack) => self.packs[pack as usize].cards.clone(),
            _ => 0..0,
        };
        let copy =
            |it: &PackCard| Copies { prize: it.printing.into(), variant: it.variant, count: 1 };
        self.loose(paid.won).into_iter().chain(self.pack_cards[packed].iter().map(copy))
    }
}

impl Loot {
    /// Empty loot, to be filled by [`RewardTable::roll_into`](crate::RewardTable::roll_into).
    pub fn new() -> Self {
        Self::default()
    }

    /// The grants, in the order in which they were drawn: one for each card, stack of items and pack.
    #[inline]
    pub fn iter(&self) -> Grants<'_> {
        Grants { loot: self, remaining: self.contents.grants.iter() }
    }

    /// Each grant with the position, from 0, of the table's entry that paid it.
    pub fn with_entries(&self) -> impl Iterator<Item = (usize, Grant<'_>)> {
        self.contents.grants.iter().map(|paid| paid.entry as usize).zip(self)
    }

    /// Which unit of its entry's amount paid the grant at `position`, from 0. The entry is the
    /// outermost one, as in [`with_entries`](Self::with_entries).
    pub fn unit(&self, position: usize) -> Option<usize> {
        Some(self.contents.grants.get(position)?.unit as usize)
    }

    /// The grants of each [`unit`](Self::unit) that paid any, as a player is shown them to choose from.
    pub fn bundles(&self) -> Vec<OwnedLoot> {
        let mut grants = self.to_owned_loot().grants.into_iter();
        let units = self.contents.grants.chunk_by(|a, b| (a.entry, a.unit) == (b.entry, b.unit));
        let bundle =
            |unit: &[Paid]| OwnedLoot::of_stored(grants.by_ref().take(unit.len()).collect());
        units.map(bundle).collect()
    }

    /// The card grants alone, without those inside packs.
    #[inline]
    pub fn cards(&self) -> impl Iterator<Item = CardRef<'_>> {
        let catalogue = self.catalogue.as_deref();
        self.contents.grants.iter().filter_map(move |paid| match paid.won {
            Won::Card(printing, variant) => {
                Some(catalogue?.card_ref(printing).with_variant(variant))
            }
            _ => None,
        })
    }

    /// The item grants alone, each with its number of copies.
    pub fn items(&self) -> impl Iterator<Item = (ItemRef<'_>, u64)> {
        self.iter().filter_map(|grant| match grant {
            Grant::Item { item, count } => Some((item, count)),
            _ => None,
        })
    }

    /// The name of the card or item that `ifOwned` replaced with the grant at `position`.
    pub fn instead_of(&self, position: usize) -> Option<&str> {
        let replaced = (*self.contents.instead_of.get(position)?)?;
        Some(replaced.as_str(self.catalogue.as_deref()?))
    }

    /// All the gold together.
    pub fn gold(&self) -> u64 {
        let gold = |paid: &Paid| if let Won::Gold(amount) = paid.won { amount } else { 0 };
        self.contents.grants.iter().map(gold).fold(0, u64::saturating_add)
    }

    /// All the copies of the item of this name together, ignoring case.
    pub fn item_copies(&self, name: &str) -> u64 {
        self.items().filter(|(item, _)| same_name(item.name(), name)).map(|(_, count)| count).sum()
    }

    /// What entries owed and could not pay. Nothing is ever granted in its place.
    pub fn shortfalls(&self) -> impl Iterator<Item = Shortfall<'_>> {
        let catalogue = self.catalogue.as_deref();
        self.contents.shortfalls.iter().filter_map(move |record| Some(record.view(catalogue?)))
    }

    /// How many grants there are.
    #[inline]
    pub fn len(&self) -> usize {
        self.contents.grants.len()
    }

    /// Whether there are no grants.
    pub fn is_empty(&self) -> bool {
        self.contents.grants.is_empty()
    }

    /// The same loot by names, which serializes and needs no resolver.
    pub fn to_owned_loot(&self) -> OwnedLoot {
        OwnedLoot::from(self)
    }

    /// The slots of pools that all rolls into this loot have looked at and not given.
    pub(crate) fn slots_passed_over(&self) -> u64 {
        self.scratch.slots_passed_over()
    }

    /// The steps that amounts within parts have come to, in all rolls into this loot.
    pub(crate) fn steps_in_parts(&self) -> u64 {
        self.scratch.steps_in_parts
    }

    /// Adds the grants of a later roll of the same table.
    pub(crate) fn add_grants(&mut self, later: &Self) {
        self.catalogue.clone_from(&later.catalogue);
        let Contents { grants, packs, pack_cards, rolled, .. } = &mut self.contents;
        let earlier_items = rolled.append(&later.contents.rolled);
        let earlier_packs = packs.len() as u32;
        grants.extend(later.contents.grants.iter().map(|&paid| match paid.won {
            Won::Pack(pack) => Paid { won: Won::Pack(earlier_packs + pack), ..paid },
            Won::Deck(pack) => Paid { won: Won::Deck(earlier_packs + pack), ..paid },
            Won::RolledItem(item) => Paid { won: Won::RolledItem(earlier_items + item), ..paid },
            _ => paid,
        }));
        let shift = pack_cards.len();
        for pack in &later.contents.packs {
            packs.push(PackRecord {
                cards: shift + pack.cards.start..shift + pack.cards.end,
                ..*pack
            });
        }
        pack_cards.extend(&later.contents.pack_cards);
    }

    /// Empties the loot. The catalogue is replaced only if it differs, so that threads rolling one table
    /// share no counter.
    #[inline]
    pub(super) fn reset(&mut self, catalogue: &Arc<Catalogue>) {
        if !self.catalogue.as_ref().is_some_and(|own| Arc::ptr_eq(own, catalogue)) {
            self.adopt(catalogue);
        }
        let Contents { grants, packs, pack_cards, rolled, shortfalls, instead_of } =
            &mut self.contents;
        rolled.items.clear();
        rolled.numbers.clear();
        grants.clear();
        packs.clear();
        pack_cards.clear();
        shortfalls.clear();
        instead_of.clear();
    }

    #[cold]
    fn adopt(&mut self, catalogue: &Arc<Catalogue>) {
        self.catalogue = Some(Arc::clone(catalogue));
    }
}

impl<'a> IntoIterator for &'a Loot {
    type Item = Grant<'a>;
    type IntoIter = Grants<'a>;

    #[inline]
    fn into_iter(self) -> Grants<'a> {
        self.iter()
    }
}

impl Clone for Loot {
    fn clone(&self) -> Self {
        Self {
            catalogue: self.catalogue.clone(),
            contents: self.contents.clone(),
            ..Self::default()
        }
    }
}

/// Loot is equal if its grants, the entries that paid them and its shortfalls are, even across
/// resolvers.
impl PartialEq for Loot {
    fn eq(&self, other: &Self) -> bool {
        self.with_entries().eq(other.with_entries())
            && (0..self.len())
                .all(|position| self.instead_of(position) == other.instead_of(position))
            && self.shortfalls().eq(other.shortfalls())
    }
}

impl Eq for Loot {}

/// A line for each grant and each shortfall, or `nothing`.
impl fmt::Display for Loot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_owned_loot().fmt(f)
    }
}

impl fmt::Debug for Loot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self).entries(self.shortfalls()).finish()
    }
}
