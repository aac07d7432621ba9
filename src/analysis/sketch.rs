//! What a place pays, told without any sampling, so that two versions can be compared exactly.
//!
//! Sampled figures cannot be compared: an edit that pays the same, such as entries in another order,
//! moves them by chance, and a small real change hides within their intervals. A sketch has a
//! computed stand-in for each. Parts that depend on one another are taken as independent, and marked.
//! A generated deck is taken as the one deck with every card that it can hold, and the way in which
//! it is generated is summed up apart. The stand-ins are not the true odds, but they move when those
//! do, and they name exactly the cards and items that can come.

use std::collections::BTreeSet;
use std::slice;

use rustc_hash::FxHashMap;

use super::odds::{Subject, droppable_cards};
use super::{Aspect, Figure, Measure, Odds, Sighted};
use crate::filter::CardRef;
use crate::resolve::{Context, DeckPlan, RewardSource};

pub(super) struct Sketch<'a> {
    source: &'a RewardSource,
    context: Context<'a>,
    /// The first fight, and then one for each deck that the player's wins bring.
    fights: Vec<Fight<'a>>,
}

struct Fight<'a> {
    plans: &'a [Option<DeckPlan>],
    odds: Odds<'a>,
    cards: Vec<(CardRef<'a>, Figure)>,
    items: Vec<(&'a str, Figure)>,
}

/// How much of two sketches is compared.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Depth {
    /// This is enough if the entries are written alike, and only pools, decks and prices can differ.
    Pools,
    Everything,
}

impl<'a> Sketch<'a> {
    pub(super) fn new(source: &'a RewardSource, context: Context<'a>) -> Self {
        let table = source.table();
        let fight = |plans| {
            let subject = Subject { plans, may_sample: false, ..source.subject(&context) };
            let odds = subject.odds(&table.resolver.worth()).total;
            Fight { plans, cards: odds.cards(), items: odds.items(), odds }
        };
        let mut fights = vec![fight(source.first_fight_plans())];
        if table.needs_enemy_deck() {
            fights.extend(source.later_plans().iter().map(|plan| fight(slice::from_ref(plan))));
        }
        Self { source, context, fights }
    }

    /// The cards that can come. One that several fights give is there as often.
    pub(super) fn cards(&self) -> impl Iterator<Item = CardRef<'a>> {
        self.fights.iter().flat_map(|fight| &fight.cards).map(|&(card, _)| card)
    }

    pub(super) fn items(&self) -> impl Iterator<Item = &'a str> {
        self.fights[0].items.iter().map(|&(item, _)| item)
    }

    /// Cards and then items, each by name and once.
    pub(super) fn names(&self) -> Vec<(Sighted, &'a str)> {
        let cards = self.cards().map(|card| (Sighted::Card, card.name()));
        let mut names: Vec<_> = cards.chain(self.items().map(|it| (Sighted::Item, it))).collect();
        names.sort();
        names.dedup();
        names
    }

    /// The ways in which `other` pays otherwise.
    pub(super) fn differences(&self, other: &Sketch<'_>, depth: Depth) -> BTreeSet<Aspect> {
        let mut aspects = self.differences_in_fight(other, 0, depth);
        let fights = self.fights.len().max(other.fights.len());
        if aspects.is_empty()
            && (1..fights).any(|at| !self.differences_in_fight(other, at, depth).is_empty())
        {
            aspects.insert(Aspect::LaterDecks);
        }
        if self.source.is_choice() != other.source.is_choice() {
            aspects.insert(Aspect::Choice);
        }
        aspects
    }

    fn differences_in_fight(
        &self,
        other: &Sketch<'_>,
        at: usize,
        depth: Depth,
    ) -> BTreeSet<Aspect> {
        let ours = self.fight(at);
        let theirs = other.fight(at);
        let mut aspects = differences_in_means(&ours.odds, &theirs.odds, is_same);
        let same_cards = ours.cards.len() == theirs.cards.len()
            && (ours.cards.iter().zip(&theirs.cards))
                .all(|(a, b)| a.0.name() == b.0.name() && is_same(a.1, b.1));
        if !same_cards || !are_same(&ours.items, &theirs.items, is_same) {
            aspects.insert(Aspect::Chances);
        }
        let (before, after) = (self.generated_cards(ours), other.generated_cards(theirs));
        let is_kept = |(name, old): (&&str, &(f64, f64))| {
            after.get(name).is_some_and(|new| is_close(old.0, new.0) && is_close(old.1, new.1))
        };
        if before.len() != after.len() || !before.iter().all(is_kept) {
            aspects.insert(Aspect::Chances);
        }
        if depth == Depth::Everything {
            for &measure in Measure::ALL {
                if !aspects.contains(&Aspect::Mean(measure))
                    && !is_same_spread(&ours.odds, &theirs.odds, measure)
                {
                    aspects.insert(Aspect::Spread(measure));
                }
            }
        }
        aspects
    }

    /// The last deck is kept, however many more wins there are.
    fn fight(&self, at: usize) -> &Fight<'a> {
        &self.fights[at.min(self.fights.len() - 1)]
    }

    /// Returns the chance and the mean copies of each card that can drop from the fight's generated
    /// decks, averaged over its decks.
    fn generated_cards(&self, fight: &Fight<'a>) -> FxHashMap<&'a str, (f64, f64)> {
        let mut cards = FxHashMap::default();
        if !self.source.table().needs_enemy_deck() || fight.cards.is_empty() {
            return cards;
        }
        for main in fight.plans.iter().flatten().filter_map(DeckPlan::main_table) {
            for generated in droppable_cards(main, self.source.table(), &self.context) {
                let (chance, copies) = cards.entry(generated.card.name()).or_insert((0.0, 0.0));
                *chance += generated.chance / fight.plans.len() as f64;
                *copies += generated.copies / fight.plans.len() as f64;
            }
        }
        cards
    }
}

/// The means in which two odds differ, by some test of whether two figures are the same.
pub(super) fn differences_in_means(
    ours: &Odds<'_>,
    theirs: &Odds<'_>,
    is_same: fn(Figure, Figure) -> bool,
) -> BTreeSet<Aspect> {
    let mut verdicts = vec![
        (Aspect::Pays, is_same(ours.pays(), theirs.pays())),
        (Aspect::Worth, are_same(&ours.worth_by_kind(), &theirs.worth_by_kind(), is_same)),
        (Aspect::Rarities, are_same(&ours.rarity_names(), &theirs.rarity_names(), is_same)),
        (Aspect::Variants, are_same(&ours.variants(), &theirs.variants(), is_same)),
        (Aspect::Customs, are_same(&ours.customs(), &theirs.customs(), is_same)),
    ];
    for &measure in Measure::ALL {
        verdicts.push((Aspect::Mean(measure), is_same(ours.mean(measure), theirs.mean(measure))));
    }
    verdicts.into_iter().filter(|&(_, is_same)| !is_same).map(|(aspect, _)| aspect).collect()
}

fn is_same_spread(ours: &Odds<'_>, theirs: &Odds<'_>, measure: Measure) -> bool {
    are_same(&ours.distribution(measure), &theirs.distribution(measure), is_same)
}

/// Whether two lists have the same keys in the same order, with the same figures.
fn are_same<K: PartialEq>(
    ours: &[(K, Figure)],
    theirs: &[(K, Figure)],
    is_same: fn(Figure, Figure) -> bool,
) -> bool {
    ours.len() == theirs.len()
        && ours.iter().zip(theirs).all(|(a, b)| a.0 == b.0 && is_same(a.1, b.1))
}

fn is_same(ours: Figure, theirs: Figure) -> bool {
    is_close(ours.value(), theirs.value())
        && ours.interval().is_some() == theirs.interval().is_some()
}

/// Equal but for the rounding of sums that were taken in another order.
pub(super) fn is_close(a: f64, b: f64) -> bool {
    (a - b).abs() <= 1e-14 + 1e-10 * a.abs().max(b.abs())
}
