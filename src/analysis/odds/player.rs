//! A simulated player, who rolls as the game does.

use rustc_hash::FxHashMap;

use super::draw::Name;
use super::study::Study;
use crate::filter::{CardRef, Catalogue};
use crate::formula::Variables;
use crate::resolve::{Holdings, Loot, PityCounters};
use crate::rng::RewardRng;
use crate::rng::sample::below;

pub(super) struct Player<'a> {
    study: &'a Study<'a>,
    variables: Variables,
    counters: PityCounters,
    collection: Collection<'a>,
}

/// The context's holdings, and what has been kept since.
struct Collection<'a> {
    at_first: Option<&'a dyn Holdings>,
    catalogue: &'a Catalogue,
    kept: FxHashMap<Name, u32>,
}

impl<'a> Player<'a> {
    /// With copies of what the study's context lends.
    pub(super) fn new(study: &'a Study<'a>) -> Self {
        let catalogue = study.table.resolver.catalogue();
        let collection =
            Collection { at_first: study.context.holdings, catalogue, kept: FxHashMap::default() };
        let counters = study.context.pity_counters();
        let mut player = Self { study, variables: Variables::new(), counters, collection };
        player.reset_variables();
        player
    }

    pub(super) fn reset_variables(&mut self) {
        let declared = &self.study.table.resolver.0.variables;
        self.variables.slots_mut(declared).copy_from_slice(&self.study.values);
    }

    /// Against one of the enemy's decks.
    pub(super) fn roll(&mut self, rng: &mut RewardRng, loot: &mut Loot) {
        let Study { table, context, decks, .. } = self.study;
        let deck = decks[below(rng, decks.len() as u32) as usize].build(rng);
        let context = context.holdings(&self.collection).pity(&mut self.counters);
        let context = deck.as_ref().map_or(context, |deck| context.enemy_deck(deck));
        table.roll_into(&context.variables(&mut self.variables), rng, loot);
    }

    /// Adds the cards and items to the collection, with those in packs.
    pub(super) fn keep(&mut self, loot: &Loot) {
        if !self.study.model().dependencies.has_limits {
            return;
        }
        for (prize, _) in loot.contents.grants.iter().flat_map(|&paid| loot.contents.prizes(paid)) {
            let copies =
                self.collection.kept.entry(prize.name(self.collection.catalogue)).or_default();
            *copies = copies.saturating_add(1);
        }
    }
}

impl Collection<'_> {
    fn with_kept(&self, name: Name, at_first: Option<u32>) -> u32 {
        at_first.unwrap_or(0).saturating_add(self.kept.get(&name).copied().unwrap_or(0))
    }
}

impl Holdings for Collection<'_> {
    fn card_copies(&self, card: CardRef<'_>) -> u32 {
        let name = Name::Card(self.catalogue.card_of(card.printing) as u32);
        self.with_kept(name, self.at_first.map(|holdings| holdings.card_copies(card)))
    }

    fn item_copies(&self, name: &str) -> u32 {
        let label = self.catalogue.intern(name);
        self.with_kept(Name::Item(label), self.at_first.map(|holdings| holdings.item_copies(name)))
    }
}
