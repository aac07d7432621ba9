//! The odds against a deck that is generated anew for each fight.
//!
//! There are too many decks to list, so some are generated from a fixed seed, and the exact odds
//! against each are averaged. That is far closer than as many rolls would be. Two more decks tell
//! what the sample cannot: the widest, with one copy of every card that can be generated, shows all
//! that can come; and a figure that is the same against the empty one does not depend on the deck.
//!
//! Most single cards are in no deck of the sample. But how often a deck holds a card is computed,
//! so only its chance against a deck that does hold it is sampled. Cards that every entry treats
//! alike have the same such chance, and pool their samples as one class. For a class that the sample
//! rarely holds, more decks are generated. That finds a card which is in one deck of a thousand.

use std::collections::{BTreeMap, BTreeSet};

use rustc_hash::{FxHashMap, FxHashSet};

use super::Figure;
use super::chances::{Chance, Chances, Event, Events};
use super::classes::{Class, Classes, Feature};
use super::draw::{Name, Prize};
use super::estimate::Estimate;
use super::figure::Moments;
use super::model::Model;
use super::one_roll::summarize;
use super::simulate::work_of_a_roll;
use super::study::{CardOdds, Scope, Study};
use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::loot::Won;
use crate::resolve::{Context, Loot, PreparedDeck, RewardTable};
use crate::rng::RewardRng;

/// The size of the sample, unless the decks are huge.
const MOST_DECKS: f64 = 128.0;
const FEWEST_DECKS: f64 = 8.0;
/// Entries visited and cards drawn: for the sample, and again in the search for rare classes.
const BUDGET: f64 = 500_000.0;
/// A class is rare if fewer decks of the sample hold it.
const RARE_BELOW: u32 = 8;
/// The decks that are then sought for it.
const DECKS_SOUGHT: u32 = 64;

pub(super) struct GeneratedDeck<'a> {
    main: &'a RewardTable,
    /// That of generating one deck.
    pub(super) work: f64,
    sample: Vec<PreparedDeck>,
    /// As it was after the sample.
    rng: RewardRng,
    pub(super) widest: PreparedDeck,
    empty: PreparedDeck,
    /// The chance that a deck holds each card, by card.
    held: Vec<CardOdds>,
    /// The printings that `main` treats alike.
    classes: Classes<PrintingIx>,
    /// The printings that the rewards draw from. A deck is cut to these, which saves much work.
    droppable: FxHashSet<PrintingIx>,
}

impl<'a> GeneratedDeck<'a> {
    /// The decks of `main`, as far as they bear on `rewards` in `context`.
    pub(super) fn new(main: &'a RewardTable, rewards: &RewardTable, context: &Context<'_>) -> Self {
        let study = Study::of_table(main, Context::new());
        let mut classes = Classes::default();
        classes.split_by_pools(&study.model(), &main.entries);
        let held = study.cards(Scope::Table, Chances::EveryCard);
        let widest = widest_of(main, &held);
        let droppable = droppable(&widest, rewards, context);
        let mut rng = RewardRng::stream(0, "decks");
        let work = work_of_a_roll(&study.model());
        let size = (BUDGET / work).clamp(FEWEST_DECKS, MOST_DECKS) as usize;
        let rolls = (0..size).map(|_| main.roll(&Context::new(), &mut rng));
        let sample = rolls.map(|loot| prepare(main, &loot, &droppable)).collect();
        let empty = PreparedDeck::of_copies(Vec::new(), main.resolver.scope());
        Self { main, work, sample, rng, widest, empty, held, classes, droppable }
    }

    /// As [`DeckPlan::build`](crate::DeckPlan::build), without the way round by names.
    pub(super) fn build(&self, rng: &mut RewardRng) -> PreparedDeck {
        prepare(self.main, &self.main.roll(&Context::new(), rng), &self.droppable)
    }

    /// The mean of each figure that `summarize` gives. One that only the widest deck shows is 0.
    pub(super) fn average<K: Ord + Copy>(
        &self,
        model: Model<'_>,
        summarize: &mut impl FnMut(&Model<'_>) -> BTreeMap<K, Estimate>,
    ) -> BTreeMap<K, Estimate> {
        let widest = summarize(&model.against(&self.widest));
        let empty = summarize(&model.against(&self.empty));
        let sample: Vec<_> = self.sample.iter().map(|it| summarize(&model.against(it))).collect();
        let keys: BTreeSet<K> =
            sample.iter().flat_map(BTreeMap::keys).chain(widest.keys()).copied().collect();
        let mut averages = BTreeMap::new();
        for key in keys {
            let against =
                |deck: &BTreeMap<K, Estimate>| deck.get(&key).copied().unwrap_or_default();
            let mut average = against(&widest);
            let mut is_constant = against(&empty) == average;
            let mut moments = Moments::default();
            for estimate in sample.iter().map(against) {
                is_constant &= estimate == average;
                moments.add(estimate.figure.value());
                average.most = average.most.max(estimate.most);
                average.known_part = average.known_part.min(estimate.known_part);
                average.is_dependent |= estimate.is_dependent;
            }
            if !is_constant {
                average.figure = Figure::sampled_mean(moments, sample.len() as u32, average.most);
            }
            averages.insert(key, average);
        }
        averages
    }

    /// The chance of each card that `entries` can give, in no order.
    pub(super) fn cards(&self, model: Model<'_>, entries: &[&Entry]) -> Vec<CardOdds> {
        let against =
            |deck: &PreparedDeck| summarize(&Chances::EveryCard, &model.against(deck), entries);
        let widest = against(&self.widest);
        let empty = against(&self.empty);
        let classes = self.classes_of_cards(&model.against(&self.widest), entries, &widest, &empty);
        let samples = self.sample_classes(&classes, model.catalogue, against);

        let mut cards = Vec::with_capacity(widest.len());
        for (&event, &chance) in &widest {
            let Event::Name(Name::Card(card)) = event else { continue };
            let mut odds = CardOdds::new(card, chance);
            if let (Some(class), Some(held)) =
                (classes.members.get(&card), CardOdds::find(&self.held, card))
            {
                let sample = &samples[class];
                let if_held = sample.chance(chance.value);
                let otherwise = chance_in(&empty, card);
                odds.chance = Figure::mixture(held.chance, if_held, otherwise);
                odds.is_dependent |= sample.is_dependent;
            }
            cards.push(odds);
        }
        cards
    }

    /// The classes of the cards whose chance depends on the deck.
    fn classes_of_cards(
        &self,
        widest_model: &Model<'_>,
        entries: &[&Entry],
        widest: &Events,
        empty: &Events,
    ) -> Classes<u32> {
        let mut printings = self.classes.clone();
        for &entry in entries {
            printings.split_by_pools(widest_model, std::slice::from_ref(entry));
        }
        let mut cards = Classes::default();
        for &printing in self.widest.printings() {
            if !self.droppable.contains(&printing) {
                continue;
            }
            let card = widest_model.catalogue.printing(printing).card;
            let without_deck = chance_in(empty, card);
            if widest.contains_key(&Event::Name(Name::Card(card)))
                && chance_in(widest, card) != without_deck
            {
                let class = printings.members.get(&printing).copied().unwrap_or_default();
                cards.split(
                    card,
                    Feature::HasPrinting { class, other_chance: without_deck.to_bits() },
                );
            }
        }
        cards
    }

    fn sample_classes(
        &self,
        classes: &Classes<u32>,
        catalogue: &Catalogue,
        against: impl Fn(&PreparedDeck) -> Events,
    ) -> Samples {
        let mut samples: Samples =
            classes.members.values().map(|&class| (class, ClassSample::default())).collect();
        for deck in &self.sample {
            observe(&mut samples, classes, deck, &against(deck), catalogue);
        }

        // A class is sampled by every deck that holds it or by none, which keeps its sample fair.
        let mut rare: FxHashMap<_, _> = samples.extract_if(|_, it| it.decks < RARE_BELOW).collect();
        let mut rng = self.rng.clone();
        let mut loot = Loot::new();
        for _ in 0..(BUDGET / self.work) as u32 {
            if rare.is_empty() {
                break;
            }
            self.main.roll_into(&Context::new(), &mut rng, &mut loot);
            let class_of = |printing| classes.members.get(&catalogue.printing(printing).card);
            if loose_cards(&loot).filter_map(class_of).any(|class| rare.contains_key(class)) {
                let deck = prepare(self.main, &loot, &self.droppable);
                observe(&mut rare, classes, &deck, &against(&deck), catalogue);
                samples.extend(rare.extract_if(|_, it| it.decks >= DECKS_SOUGHT));
            }
        }
        samples.extend(rare);
        samples
    }
}

type Samples = FxHashMap<Class, ClassSample>;

/// Adds the `chances` of the cards of `deck` to those of `samples` that are of their classes.
fn observe(
    samples: &mut Samples,
    classes: &Classes<u32>,
    deck: &PreparedDeck,
    chances: &Events,
    catalogue: &Catalogue,
) {
    let mut cards: Vec<_> =
        deck.printings().iter().map(|&it| catalogue.printing(it).card).collect();
    cards.sort_unstable();
    cards.dedup();
    for sample in samples.values_mut() {
        sample.is_in_this_deck = false;
    }
    for card in cards {
        let Some(class) = classes.members.get(&card) else { continue };
        if let Some(sample) = samples.get_mut(class) {
            sample.add(chances.get(&Event::Name(Name::Card(card))).copied().unwrap_or_default());
        }
    }
}

/// The chances of a class's cards against the decks that held them.
#[derive(Default)]
struct ClassSample {
    chances: Moments,
    /// The cards of one deck are not independent, so this is what counts as the sample's size.
    decks: u32,
    is_in_this_deck: bool,
    is_dependent: bool,
}

impl ClassSample {
    fn add(&mut self, chance: Chance) {
        self.chances.add(chance.value);
        self.decks += u32::from(!self.is_in_this_deck);
        self.is_in_this_deck = true;
        self.is_dependent |= chance.is_dependent;
    }

    /// `guess` stands in if nothing was seen.
    fn chance(&self, guess: f64) -> Figure {
        Figure::sampled_mean(self.chances, self.decks, 1.0).or_if_unseen(guess)
    }
}

fn chance_in(events: &Events, card: u32) -> f64 {
    events.get(&Event::Name(Name::Card(card))).map_or(0.0, |chance| chance.value)
}

/// A deck with one copy of every printing that `main` can generate.
pub(super) fn widest(main: &RewardTable) -> PreparedDeck {
    widest_of(main, &Study::of_table(main, Context::new()).cards(Scope::Table, Chances::EveryCard))
}

/// The printings of `deck` that `rewards` draw from.
pub(in crate::analysis) fn droppable(
    deck: &PreparedDeck,
    rewards: &RewardTable,
    context: &Context<'_>,
) -> FxHashSet<PrintingIx> {
    let mut printings = FxHashSet::default();
    visit_all(&rewards.entries, |entry| {
        if entry.draws_from_deck() {
            printings.extend(widest_printings(rewards, entry, &context.enemy_deck(deck)));
        }
    });
    printings
}

/// `held` tells which pools' entries can pay at all.
fn widest_of(main: &RewardTable, held: &[CardOdds]) -> PreparedDeck {
    let catalogue = main.resolver.catalogue();
    let mut printings = FxHashSet::default();
    visit_all(&main.entries, |entry| {
        if entry.draws_from_database() {
            printings.extend(widest_printings(main, entry, &Context::new()));
        }
    });
    let is_held = |&it: &PrintingIx| CardOdds::find(held, catalogue.printing(it).card).is_some();
    PreparedDeck::of_copies(printings.into_iter().filter(is_held).collect(), main.resolver.scope())
}

fn widest_printings(table: &RewardTable, entry: &Entry, context: &Context<'_>) -> Vec<PrintingIx> {
    let slots = entry.payout.widest_pool(context, table.resolver.catalogue()).into_iter();
    slots.filter_map(|slot| if let Prize::Card(card) = slot { Some(card) } else { None }).collect()
}

fn prepare(main: &RewardTable, loot: &Loot, droppable: &FxHashSet<PrintingIx>) -> PreparedDeck {
    let copies = loose_cards(loot).filter(|copy| droppable.contains(copy));
    PreparedDeck::of_copies(copies.collect(), main.resolver.scope())
}

fn loose_cards(loot: &Loot) -> impl Iterator<Item = PrintingIx> {
    loot.contents.grants.iter().filter_map(|paid| match paid.won {
        Won::Card(printing) => Some(printing),
        _ => None,
    })
}
