use crate::filter::CardRef;
use crate::resolve::{OwnedCard, OwnedGrant, Resolver};
use crate::sort;
use crate::text::same_name;

/// What a save holds and a resolver does not know, each once. It stays in the save.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Gone<'a> {
    /// Printings, loose or in unopened packs, whose name, set and number no card has.
    pub cards: Vec<&'a OwnedCard>,
    /// Items and parts that the catalogue lacks, if there is one.
    pub items: Vec<&'a str>,
}

impl<'a> Gone<'a> {
    /// What `resolver` does not know of some grants, such as those of a saved `&OwnedLoot`.
    pub fn among(grants: impl IntoIterator<Item = &'a OwnedGrant>, resolver: &Resolver) -> Self {
        let mut cards = Vec::new();
        let mut items = Vec::new();
        for grant in grants {
            match grant {
                OwnedGrant::Card(card) => cards.push(card),
                OwnedGrant::CardPack(pack) | OwnedGrant::Deck(pack) => cards.extend(&pack.cards),
                OwnedGrant::Item { item, .. } => {
                    items.extend(item.with_descendants().map(|(_, it, _)| it.name.as_str()))
                }
                _ => {}
            }
        }
        Self::of(cards, items, resolver)
    }

    /// Whether nothing has gone.
    pub fn is_empty(&self) -> bool {
        self.cards.is_empty() && self.items.is_empty()
    }

    pub(super) fn of(
        mut cards: Vec<&'a OwnedCard>,
        mut items: Vec<&'a str>,
        resolver: &Resolver,
    ) -> Self {
        sort::ascending(&mut cards);
        cards.dedup();
        cards.retain(|card| {
            let is_same = |found: CardRef<'_>| {
                same_name(found.set(), &card.set) && found.number() == card.number
            };
            !resolver.card(&card.request()).is_some_and(is_same)
        });
        sort::ascending(&mut items);
        items.dedup();
        items.retain(|name| resolver.item_name(name).is_err());
        Self { cards, items }
    }
}
