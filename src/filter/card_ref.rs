//! What a game reads of a granted card.

use std::fmt;

use super::catalogue::{Caption, CardRecord, PrintingRecord};
use super::{Catalogue, Label, PrintingIx};
use crate::cards::{CardId, Colors, Rarity};
use crate::text::Escaped;

/// One printing of a card, borrowed from the resolver, table or loot that gave it.
#[derive(Clone, Copy)]
pub struct CardRef<'a> {
    pub(super) catalogue: &'a Catalogue,
    pub(crate) printing: PrintingIx,
    pub(super) variant: Option<Label>,
}

impl<'a> CardRef<'a> {
    /// The id that the card has in the host's database.
    #[inline]
    pub fn id(self) -> CardId {
        self.caption().id
    }

    /// The card's name.
    #[inline]
    pub fn name(self) -> &'a str {
        &self.caption().name
    }

    /// The code of the printing's set; empty in a game without sets.
    #[inline]
    pub fn set(self) -> &'a str {
        &self.catalogue.set_codes[self.caption().set as usize]
    }

    /// The printing's rarity.
    pub fn rarity(self) -> Rarity {
        self.catalogue.tiers.rarity(self.record().tier)
    }

    /// The printing's rarity, as the game spells it.
    #[inline]
    pub fn rarity_name(self) -> &'a str {
        self.catalogue.tiers.name(self.record().tier)
    }

    /// The finish of this copy, such as `foil`, unless it is plain.
    pub fn variant(self) -> Option<&'a str> {
        Some(self.catalogue.label(self.variant?))
    }

    /// The printing's collector number; empty if it has none.
    pub fn number(self) -> &'a str {
        let before = &self.catalogue.captions[..self.printing.0 as usize];
        let start = before.last().map_or(0, |previous| previous.number_end);
        &self.catalogue.numbers[start as usize..self.caption().number_end as usize]
    }

    /// The card's colours.
    pub fn colors(self) -> Colors {
        self.card().colors
    }

    #[inline]
    pub(crate) fn with_variant(self, variant: Option<Label>) -> Self {
        Self { variant, ..self }
    }

    /// The id, if the game gave one. A position would mean nothing in a save.
    pub(crate) fn given_id(self) -> Option<CardId> {
        self.record().has_id.then(|| self.id())
    }

    /// The names that find this card: its own, and then the others, folded.
    pub(crate) fn names(self) -> impl Iterator<Item = &'a str> {
        let card = self.record().card;
        let all = &self.catalogue.other_names;
        let from_first = &all[all.partition_point(|&(owner, _)| owner < card)..];
        let others = from_first.iter().take_while(move |&&(owner, _)| owner == card);
        std::iter::once(self.name()).chain(others.map(|(_, name)| &**name))
    }

    /// Whether `name` finds this card, and not another that is spelled almost alike.
    pub(crate) fn is_named(self, name: &str) -> bool {
        name == self.name() || self.catalogue.find_card(name) == Some(self.record().card as usize)
    }

    #[inline]
    pub(crate) fn card(self) -> &'a CardRecord {
        &self.catalogue.cards[self.record().card as usize]
    }

    #[inline]
    fn caption(self) -> &'a Caption {
        &self.catalogue.captions[self.printing.0 as usize]
    }

    #[inline]
    fn record(self) -> &'a PrintingRecord {
        self.catalogue.printing(self.printing)
    }
}

/// Equal in name, set, collector number, rarity and variant, even across resolvers.
impl PartialEq for CardRef<'_> {
    fn eq(&self, other: &Self) -> bool {
        let facts = |card: Self| {
            (card.name(), card.set(), card.number(), card.rarity_name(), card.variant())
        };
        facts(*self) == facts(*other)
    }
}

impl Eq for CardRef<'_> {}

impl fmt::Display for CardRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        crate::cards::write_card(f, self.name(), [self.set(), self.rarity_name()], self.variant())
    }
}

impl fmt::Debug for CardRef<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "CardRef({}|{})", Escaped(self.name()), Escaped(self.set()))
    }
}
