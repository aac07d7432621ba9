//! The cards that an enemy can drop from a deck that is generated anew for each fight.
//!
//! Their chances take a simulation for each card, which is too slow for all of a plane's cards.
//! Which cards they are is quick to tell.

use rustc_hash::FxHashMap;
use spoils::adventure::{DeckPlan, RewardSource};
use spoils::{CardRef, Context, Deck, OwnedCard, PreparedDeck, Resolver, RewardTable};

pub struct GeneratedDecks<'a> {
    table: &'a RewardTable,
    /// For each generated deck, one copy of every card that it can hold.
    widest: Vec<PreparedDeck>,
    empty: PreparedDeck,
}

impl<'a> GeneratedDecks<'a> {
    /// `None` if no generated deck bears on what `source` pays.
    pub fn of(source: &'a RewardSource, resolver: &Resolver) -> Option<Self> {
        let table = source.table();
        let widen = |main: &RewardTable| {
            let add = |deck: Deck, (card, _)| deck.card(1, OwnedCard::from(card).request());
            let cards = main.odds(&Context::new()).total.cards();
            resolver.prepare_deck(&cards.into_iter().fold(Deck::default(), add))
        };
        let plans = source.deck_plans().iter().filter(|_| table.needs_enemy_deck());
        let widest: Vec<_> = plans.filter_map(DeckPlan::main_table).map(widen).collect();
        if widest.is_empty() {
            return None;
        }
        Some(Self { table, widest, empty: resolver.prepare_deck(&Deck::default()) })
    }

    /// The cards whose chance depends on whether they are drawn for the deck.
    pub fn varying_cards(&'a self, context: &Context<'a>) -> Vec<CardRef<'a>> {
        let against = |deck| self.table.odds(&context.enemy_deck(deck)).total.cards();
        let without: FxHashMap<_, _> = (against(&self.empty).into_iter())
            .map(|(card, chance)| (card.name(), chance.value()))
            .collect();
        (self.widest.iter().flat_map(against))
            .filter(|(card, chance)| without.get(card.name()) != Some(&chance.value()))
            .map(|(card, _)| card)
            .collect()
    }
}
