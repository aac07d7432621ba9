//! The entry of a whole game that comes nearest to giving a card.
//!
//! A game that bans most cards has tens of thousands to explain, so what is the same for all of
//! them is gathered once: each pool, each distinct filter, and the decks that hold each card.

use std::sync::Arc;

use rustc_hash::{FxHashMap, FxHashSet};

use super::Admission;
use super::odds::widest_deck;
use super::pool::own_printings;
use super::why::outside_pool;
use crate::filter::{Conditions, Scope};
use crate::resolve::entry::{Entry, Payout, visit_all};
use crate::resolve::pool::{Picks, Supply};
use crate::resolve::{Context, Places, PreparedDeck, RewardSource};
use crate::sort;

/// An entry where it stands.
struct Offer<'a> {
    source: &'a RewardSource,
    entry: &'a Entry,
    /// Every card that the enemy may hold, for a `deckCard`.
    deck: Option<PreparedDeck>,
}

/// A number that stands for an offer is its position in `offers`. Of two as near, the earlier wins.
pub(super) struct Offers<'a, 'c> {
    /// The offers of places that are present come first.
    offers: Vec<Offer<'a>>,
    context: Context<'c>,
    scope: Scope<'a>,
    /// The first offer that has each card in its pool.
    givers: FxHashMap<usize, usize>,
    /// The `deckCard` offers whose deck holds each card.
    holders: FxHashMap<usize, Vec<usize>>,
    /// The offers that look at all cards, without those that repeat an earlier one.
    filters: Vec<usize>,
    /// Whether any filter weighs its cards, and so can pass one and yet never give it.
    has_weights: bool,
}

impl<'a, 'c> Offers<'a, 'c> {
    pub(super) fn new(places: &'a Places, context: Context<'c>) -> Self {
        let mut all = Self {
            offers: Vec::new(),
            context,
            scope: places.resolver().scope(),
            givers: FxHashMap::default(),
            holders: FxHashMap::default(),
            filters: Vec::new(),
            has_weights: false,
        };
        let mut sources: Vec<_> = places.sources().iter().collect();
        sort::by_key(&mut sources, |source| !source.is_present(&context));
        let mut seen = FxHashSet::default();
        for source in sources {
            let table = source.table();
            let mut deck = None;
            if table.needs_enemy_deck() {
                deck = widest_deck(source.deck_plans(), &table.resolver);
            }
            visit_all(&table.entries, |entry| {
                if let Some(Supply::Cards(cards)) = entry.payout.supply()
                    && !has_weights(entry)
                    && !seen.insert(Arc::as_ptr(cards))
                {
                    return;
                }
                all.add(Offer { source, entry, deck: deck.clone() });
            });
        }
        all
    }

    fn add(&mut self, offer: Offer<'a>) {
        let position = self.offers.len();
        let catalogue = self.scope.catalogue();
        let context = offer.context(self.context);
        for printing in own_printings(offer.source.table(), offer.entry, &context) {
            self.givers.entry(catalogue.card_of(printing)).or_insert(position);
        }
        match &offer.entry.payout {
            Payout::Picks(Picks { supply: Supply::EnemyDeck(filter), .. }) => {
                for &copy in filter.candidates(context.enemy_deck, catalogue).unwrap_or_default() {
                    let holders = self.holders.entry(catalogue.card_of(copy)).or_default();
                    if holders.last() != Some(&position) {
                        holders.push(position);
                    }
                }
            }
            Payout::Picks(Picks { supply: Supply::Cards(_), .. }) | Payout::Boosters(_) => {
                self.has_weights |= has_weights(offer.entry);
                self.filters.push(position);
            }
            _ => {}
        }
        self.offers.push(offer);
    }

    /// The place that comes nearest to giving `card`, and how near.
    pub(super) fn nearest(&self, card: usize) -> Option<(&'a RewardSource, Admission)> {
        if let Some(&giver) = self.givers.get(&card) {
            return Some((self.offers[giver].source, Admission::Admitted));
        }
        let mut misses = Vec::new();
        let fewest = self.restrictions_against(card);
        // Naming the obstacles takes many tries, so it is put off for filters that the card fails.
        for &at in self.filters.iter().filter(|&&at| self.may_pass_if_legal(at, card)) {
            let miss = self.admission(at, card);
            let is_unbeatable = !self.has_weights && miss.is_restricted_by_at_most(fewest);
            misses.push((at, miss));
            if is_unbeatable {
                break;
            }
        }
        let holders = self.holders.get(&card).into_iter().flatten();
        misses.extend(holders.map(|&at| (at, self.admission(at, card))));
        if !misses.iter().any(|(_, miss)| miss.is_only_restricted()) {
            misses.extend(self.filters.iter().map(|&at| (at, self.admission(at, card))));
        }
        let (at, miss) = misses.into_iter().min_by_key(|(at, miss)| (miss.distance(), *at))?;
        Some((self.offers[at].source, miss))
    }

    /// How many restrictions keep `card` from a filter that passes everything.
    fn restrictions_against(&self, card: usize) -> usize {
        let (legal, catalogue) = (self.scope.legal, self.scope.catalogue());
        let is_legal = |waive| {
            legal.allows_card(card, waive)
                && catalogue
                    .printings_of(card)
                    .any(|it| legal.allows_printing(catalogue, it, waive))
        };
        legal.in_force.obstacles(is_legal).map_or(0, |causes| causes.iter().count())
    }

    fn may_pass_if_legal(&self, at: usize, card: usize) -> bool {
        let entry = self.offers[at].entry;
        let Some(Supply::Cards(source)) = entry.payout.supply() else { return true };
        let passes = |waive: Conditions| {
            let mut queries = source.union.queries().iter();
            queries.any(|it| it.printing_of(card, self.scope, self.context.colors, waive).is_some())
        };
        // Where sets are restricted, waiving that can change the printing that is tested.
        let own = self.scope.legal.restrictions_of(card);
        has_weights(entry)
            || passes(self.scope.legal.in_force)
            || (own != Conditions::NONE && passes(own))
    }

    fn admission(&self, at: usize, card: usize) -> Admission {
        let offer = &self.offers[at];
        outside_pool(offer.source.table(), offer.entry, card, &offer.context(self.context))
    }
}

impl Offer<'_> {
    fn context<'a>(&'a self, context: Context<'a>) -> Context<'a> {
        self.deck.as_ref().map_or(context, |deck| context.enemy_deck(deck))
    }
}

fn has_weights(entry: &Entry) -> bool {
    let rules = entry.payout.rules();
    rules.is_some_and(|rules| rules.rarity_weights.is_some() || rules.weight_by.is_some())
}
