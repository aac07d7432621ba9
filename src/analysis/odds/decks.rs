//! Averaging a table's figures over the decks that an enemy may play.

use std::collections::BTreeMap;

use super::estimate::Estimate;
use super::generated::{self, GeneratedDeck};
use super::model::{DeckRole, Model};
use crate::filter::PrintingIx;
use crate::resolve::{Context, DeckPlan, PreparedDeck, Resolver, RewardTable};
use crate::rng::RewardRng;

/// One of the equally likely decks that a table is rolled against.
pub(super) enum EnemyDeck<'a> {
    /// That of the context, if it has one.
    OfContext,
    Listed(PreparedDeck),
    Generated(Box<GeneratedDeck<'a>>),
}

impl<'a> EnemyDeck<'a> {
    pub(super) fn new(
        plan: Option<&'a DeckPlan>,
        rewards: &RewardTable,
        context: &Context<'_>,
    ) -> Self {
        let Some(plan) = plan else { return Self::OfContext };
        match plan.main_table() {
            Some(main) => Self::Generated(Box::new(GeneratedDeck::new(main, rewards, context))),
            None => Self::Listed(plan.example().clone()),
        }
    }

    /// A deck with every card that this one can have.
    fn widest(&self) -> Option<&PreparedDeck> {
        match self {
            Self::OfContext => None,
            Self::Listed(deck) => Some(deck),
            Self::Generated(generated) => Some(&generated.widest),
        }
    }

    pub(super) fn widest_model<'m>(&'m self, model: Model<'m>) -> Model<'m> {
        self.widest().map_or(model, |deck| model.against(deck))
    }

    /// As [`widest_model`](Self::widest_model), for a walk that must not take it for the real deck.
    pub(super) fn model<'m>(&'m self, model: Model<'m>) -> Model<'m> {
        let deck = if matches!(self, Self::Generated(_)) { DeckRole::StandIn } else { model.deck };
        Model { deck, ..self.widest_model(model) }
    }

    /// The deck of one fight.
    pub(super) fn build(&self, rng: &mut RewardRng) -> Option<PreparedDeck> {
        match self {
            Self::Generated(generated) => Some(generated.build(rng)),
            _ => self.widest().cloned(),
        }
    }

    pub(super) fn work_to_build(&self) -> f64 {
        if let Self::Generated(generated) = self { generated.work } else { 0.0 }
    }
}

/// The mean over `decks` of each of the figures that `summarize` gives against one.
pub(super) fn average<K: Ord + Copy>(
    decks: &[EnemyDeck<'_>],
    model: Model<'_>,
    mut summarize: impl FnMut(&Model<'_>) -> BTreeMap<K, Estimate>,
) -> BTreeMap<K, Estimate> {
    let mut sums = BTreeMap::<K, Estimate>::new();
    for deck in decks {
        let figures = match deck {
            EnemyDeck::Generated(generated) => generated.average(model, &mut summarize),
            _ => summarize(&deck.widest_model(model)),
        };
        for (key, estimate) in figures {
            sums.entry(key).or_default().mix_in(estimate, 1.0);
        }
    }
    // Divided last, so that what is certain against every deck comes to exactly 1.
    let count = decks.len() as f64;
    for sum in sums.values_mut() {
        sum.figure = sum.figure.map(|sum| sum / count);
        sum.known_part /= count;
    }
    sums
}

/// One deck with every card of `plans`, each in the most copies that a listed deck has of it, or in
/// one copy if it is only generated. `None` if there is no plan.
pub(in crate::analysis) fn widest_deck<'a>(
    plans: impl IntoIterator<Item = &'a DeckPlan>,
    resolver: &Resolver,
) -> Option<PreparedDeck> {
    let widest = |plan: &DeckPlan| match plan.main_table() {
        Some(main) => generated::widest(main),
        None => plan.example().clone(),
    };
    let mut decks: Vec<_> = plans.into_iter().map(widest).collect();
    if decks.len() <= 1 {
        return decks.pop();
    }
    let mut most_copies = BTreeMap::<PrintingIx, usize>::new();
    for deck in &decks {
        for copies in deck.printings().chunk_by(PartialEq::eq) {
            let most = most_copies.entry(copies[0]).or_default();
            *most = copies.len().max(*most);
        }
    }
    let copies = most_copies.into_iter().flat_map(|(card, count)| std::iter::repeat_n(card, count));
    Some(PreparedDeck::of_copies(copies.collect(), resolver.scope()))
}
