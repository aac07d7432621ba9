//! Averaging a table's figures over the decks that an enemy may play.

mod event_odds;
mod generated;

use std::hash::Hash;

pub(super) use event_odds::EventOdds;
pub(crate) use generated::droppable;
pub(super) use generated::{GeneratedDeck, widest_generated};
use rustc_hash::FxHashMap;

use super::model::{DeckRole, Model};
use super::summarizers::{Estimate, Events};
use crate::resolve::PreparedDeck;

/// One of the equally likely decks that a table is rolled against.
pub(super) enum EnemyDeck<'a> {
    /// The deck is the context's, if that has one.
    OfContext,
    Listed(PreparedDeck),
    Generated(Box<GeneratedDeck<'a>>),
}

/// Gives some figures, each under a key, against the one deck of a model.
type Figures<'f, K> = &'f mut dyn FnMut(&Model<'_>) -> FxHashMap<K, Estimate>;

impl EnemyDeck<'_> {
    /// Returns `model` against a deck that has every card which this one can have.
    pub(super) fn widest_model<'m>(&'m self, model: Model<'m>) -> Model<'m> {
        match self {
            Self::OfContext => model,
            Self::Listed(deck) => model.against(deck),
            Self::Generated(generated) => model.against(&generated.widest),
        }
    }

    /// Returns the widest model, marked so that a walk does not take a stand-in for the real deck.
    pub(super) fn model<'m>(&'m self, model: Model<'m>) -> Model<'m> {
        let deck = if matches!(self, Self::Generated(_)) { DeckRole::StandIn } else { model.deck };
        Model { deck, ..self.widest_model(model) }
    }

    pub(super) fn work_to_build(&self) -> f64 {
        if let Self::Generated(generated) = self { generated.work } else { 0.0 }
    }
}

/// Returns the mean over `decks` of each of the figures.
pub(super) fn average<K: Hash + Eq + Copy>(
    decks: &[EnemyDeck<'_>],
    model: Model<'_>,
    figures: Figures<'_, K>,
) -> FxHashMap<K, Estimate> {
    let mut sums = FxHashMap::<K, Estimate>::default();
    for deck in decks {
        let against_deck = match deck {
            EnemyDeck::Generated(generated) => generated.average(model, figures),
            _ => figures(&deck.widest_model(model)),
        };
        for (key, estimate) in against_deck {
            sums.entry(key).or_default().mix_in(estimate, 1.0);
        }
    }
    // The division comes last, so that what is certain against every deck comes to exactly 1.
    let count = decks.len() as f64;
    for sum in sums.values_mut() {
        sum.figure = sum.figure.map(|sum| sum / count);
        sum.known_part /= count;
    }
    sums
}

/// Returns the mean over `decks` of each card's chance, which `cards` gives against one deck.
pub(super) fn average_cards(
    decks: &[EnemyDeck<'_>],
    model: Model<'_>,
    cards: &dyn Fn(&Model<'_>) -> Events,
) -> Vec<EventOdds> {
    let mut all = Vec::new();
    for deck in decks {
        match deck {
            EnemyDeck::Generated(generated) => all.extend(generated.cards(model, cards)),
            _ => {
                all.extend(cards(&deck.widest_model(model)).into_iter().map(EventOdds::of_summary))
            }
        }
    }
    EventOdds::merge(&mut all, &|first, second| first + second);
    for odds in &mut all {
        odds.figure = odds.figure.map(|sum| sum / decks.len() as f64);
    }
    all
}
