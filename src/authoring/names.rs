//! The names that there are of each kind of thing, and the format's own words.

use std::borrow::Cow;

use super::OpenFile;
use crate::cards::{Colors, Rarity};
use crate::filter::{Facet, Index};
use crate::resolve::Difficulty;
use crate::spec::form::Shape;
use crate::spec::{ColorType, Named, Type};

/// A name, and what an editor shows beside it.
pub(super) struct Choice<'a> {
    pub(super) name: Cow<'a, str>,
    pub(super) detail: &'a str,
}

impl<'a> Choice<'a> {
    pub(super) fn new(name: &'a str, detail: &'a str) -> Self {
        Self { name: name.into(), detail }
    }
}

pub(super) fn bare<'a>(names: impl IntoIterator<Item: Into<Cow<'a, str>>>) -> Vec<Choice<'a>> {
    names.into_iter().map(|name| Choice { name: name.into(), detail: "" }).collect()
}

impl<'a> OpenFile<'a> {
    pub(super) fn names(&self, named: Named) -> Vec<Choice<'a>> {
        let resolver = self.resolver;
        let words = |facet| bare(self.indexes().flat_map(|index| index.spellings(facet)));
        let paths = |folder| bare(self.files.iter().flat_map(|files| files.paths_under(folder)));
        match named {
            Named::Cards => bare(resolver.cards().map(|card| card.name())),
            Named::Sets => {
                let sets = resolver.catalogue().sets.iter();
                sets.map(|set| Choice::new(&set.code, &set.name)).collect()
            }
            Named::CardTypes => words(Facet::CardType),
            Named::SuperTypes => words(Facet::SuperType),
            Named::SubTypes => words(Facet::SubType),
            Named::Keywords => words(Facet::KeywordLine),
            Named::DeckHints => words(Facet::DeckHint),
            Named::Tags => words(Facet::Tag),
            Named::Stats => bare(self.indexes().flat_map(Index::stat_names)),
            Named::Items => {
                let items = resolver.items().iter();
                items.map(|item| Choice::new(&item.name, &item.description)).collect()
            }
            Named::Tables => bare(resolver.0.tables.values().map(|(name, _)| name)),
            Named::CustomRewards => bare(&resolver.0.customs),
            Named::Flags => bare(&resolver.0.flags),
            Named::Variables => bare(resolver.variables().map(|(name, _)| name)),
            Named::Difficulties => bare(resolver.difficulties().iter().map(Difficulty::name)),
            Named::Priced => bare(resolver.prices().names()),
            Named::Enemies => {
                let enemies = self.plane.into_iter().flat_map(|plane| plane.enemies());
                bare(enemies.map(|enemy| &*enemy.name))
            }
            Named::Decks => paths("decks/"),
            Named::Biomes => paths("world/biomes/"),
        }
    }

    /// That of the cards, and that of any items.
    fn indexes(&self) -> impl Iterator<Item = &'a Index> + use<'a> {
        let scopes = [self.resolver.scope()].into_iter().chain(self.resolver.item_scope());
        scopes.map(|scope| scope.index)
    }

    /// The sets that printed the card of this name.
    pub(super) fn sets_of(&self, card: &str) -> Vec<Choice<'a>> {
        let catalogue = self.resolver.catalogue();
        let Some(card) = catalogue.find_card(card) else { return Vec::new() };
        let mut sets = Vec::new();
        for printing in catalogue.printings_of(card) {
            let set = &catalogue.sets[catalogue.printing(printing).set as usize];
            sets.push(Choice::new(&set.code, &set.name));
        }
        sets
    }

    /// The words that a text of this shape can be, where the shape alone tells.
    pub(super) fn fixed_words(&self, shape: &Shape) -> Vec<&'a str> {
        match shape {
            Shape::Type => Type::ALL.iter().map(|kind| kind.name()).collect(),
            Shape::Rarity => self.resolver.rarities().map(as_forge_spells).collect(),
            Shape::ColorType => ColorType::ALL.map(ColorType::as_str).into(),
            Shape::Color => Colors::ALL.names().chain(["colorless"]).collect(),
            Shape::FilterColor => Colors::ALL.names().chain(["colorless", "colorID"]).collect(),
            Shape::Either(first, second) => {
                [self.fixed_words(first), self.fixed_words(second)].concat()
            }
            _ => Vec::new(),
        }
    }
}

/// So that a completion is not at once a finding.
fn as_forge_spells(rarity: &str) -> &str {
    if rarity == Rarity::Unrated.as_str() { "Unknown" } else { rarity }
}
