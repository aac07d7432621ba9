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

use std::hash::Hash;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{EventOdds, Figures};
use crate::analysis::budget::{Budget, Work};
use crate::analysis::odds::figure::{Figure, Moments};
use crate::analysis::odds::model::{Kind, Kinds, Model, Sorter};
use crate::analysis::odds::summarizers::{Estimate, Event, Events, printing_of, work_of_a_roll};
use crate::filter::{Catalogue, PrintingIx};
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::loot::Won;
use crate::resolve::pool::{Name, Prize};
use crate::resolve::{Context, Newcomer, PlayerTable, PreparedDeck};
use crate::rng::RewardRng;

/// The sample has this many decks, unless they are huge.
const MOST_DECKS: usize = 128;
const FEWEST_DECKS: usize = 8;
/// An enemy may have many generated decks, so each sample gets only a part of the budget.
const PARTS_TO_A_BUDGET: usize = 40;
/// A class is rare if fewer decks of the sample hold it.
const RARE_BELOW: u32 = 8;
/// This many decks are sought that hold a rare class.
const DECKS_SOUGHT: u32 = 64;

pub(crate) struct GeneratedDeck<'a> {
    /// The table that generates the deck.
    main: &'a PlayerTable,
    /// The work of generating one deck.
    pub(super) work: f64,
    sample: Vec<PreparedDeck>,
    /// The generator as the sample left it.
    rng: RewardRng,
    pub(super) widest: PreparedDeck,
    empty: PreparedDeck,
    /// The chance that a deck holds each card, sorted by card.
    held: Vec<EventOdds>,
    /// The kinds of the cards in `main`.
    kinds: Kinds,
    /// The printings that the rewards draw from. A deck is cut to these, which saves much work.
    droppable: FxHashSet<PrintingIx>,
}

/// Cards that are as likely to drop as each other, given that the deck holds them.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Class {
    in_deck: Option<Kind>,
    in_rewards: Option<Kind>,
    /// The bits of the chance to drop from elsewhere than the deck.
    other_chance: u64,
}

/// The class of each card whose chance depends on the deck.
type Classes = FxHashMap<Event, Class>;
type Samples = FxHashMap<Class, ClassSample>;

impl<'a> GeneratedDeck<'a> {
    /// Samples the decks of `main`, whose model is `model`, as far as `rewards` draw from them.
    pub(crate) fn new(
        main: &'a PlayerTable,
        model: Model<'_>,
        held: Vec<EventOdds>,
        rewards: &PlayerTable,
        context: &Context<'_>,
    ) -> Self {
        let widest = widest_generated(main, &held);
        let droppable = droppable(&widest, rewards, context);
        let can_drop = |prize| matches!(prize, Prize::Card(it) if droppable.contains(&it)).into();
        let kinds = Sorter::telling_apart(&can_drop).sort_table(&[model]);
        let mut rng = RewardRng::stream(0, "decks");
        let work = work_of_a_roll(&model);
        let size = decks_in_a_budget(work).clamp(FEWEST_DECKS, MOST_DECKS);
        let sample =
            (0..size).map(|_| deck_of(generate(main, &droppable, &mut rng), main)).collect();
        let empty = deck_of(Vec::new(), main);
        Self { main, work, sample, rng, widest, empty, held, kinds, droppable }
    }

    /// Generates the deck of one fight.
    pub(crate) fn build(&self, rng: &mut RewardRng) -> PreparedDeck {
        deck_of(generate(self.main, &self.droppable, rng), self.main)
    }

    /// Returns the mean of each of the figures. One that only the widest deck shows is 0.
    pub(super) fn average<K: Hash + Eq + Copy>(
        &self,
        model: Model<'_>,
        figures: Figures<'_, K>,
    ) -> FxHashMap<K, Estimate> {
        let mut averages = figures(&model.against(&self.widest));
        let empty = figures(&model.against(&self.empty));
        let sample: Vec<_> = self.sample.iter().map(|deck| figures(&model.against(deck))).collect();
        for &key in sample.iter().flat_map(FxHashMap::keys) {
            averages.entry(key).or_default();
        }
        for (key, average) in &mut averages {
            let against =
                |deck: &FxHashMap<K, Estimate>| deck.get(key).copied().unwrap_or_default();
            let mut is_constant = against(&empty) == *average;
            let mut moments = Moments::default();
            for estimate in sample.iter().map(against) {
                is_constant &= estimate == *average;
                moments.add(estimate.figure.value());
                average.most = average.most.max(estimate.most);
                average.known_part = average.known_part.min(estimate.known_part);
                average.is_dependent |= estimate.is_dependent;
            }
            if !is_constant {
                average.figure = Figure::sampled_mean(moments, sample.len() as u32, average.most);
            }
        }
        averages
    }

    /// Returns the mean of each card's chance, in no order. `cards` gives all against one deck.
    pub(super) fn cards(
        &self,
        model: Model<'_>,
        cards: &dyn Fn(&Model<'_>) -> Events,
    ) -> Vec<EventOdds> {
        let widest_model = model.against(&self.widest);
        let widest = cards(&widest_model);
        let empty = cards(&model.against(&self.empty));
        let without_deck = |card| empty.get(&card).map_or(0.0, |chance| chance.value);

        let reward_kinds = Sorter::default().sort_table(&[widest_model]);
        let mut classes = Classes::default();
        for &printing in self.widest.printings().iter().filter(|it| self.droppable.contains(it)) {
            let name = Prize::Card(printing).name(model.catalogue);
            let card = Event::Name(name);
            if widest.get(&card).is_some_and(|chance| chance.value != without_deck(card)) {
                let (in_deck, in_rewards) = (self.kinds.of(name), reward_kinds.of(name));
                let other_chance = without_deck(card).to_bits();
                classes.insert(card, Class { in_deck, in_rewards, other_chance });
            }
        }
        let samples = self.sample_classes(&classes, model, cards);

        let mut all: Vec<_> = widest.into_iter().map(EventOdds::of_summary).collect();
        for odds in &mut all {
            let held = EventOdds::find(&self.held, odds.event);
            let Some((class, held)) = classes.get(&odds.event).zip(held) else { continue };
            let sample = &samples[class];
            let if_held = Figure::sampled_mean(sample.chances, sample.decks, 1.0);
            let if_held = if_held.or_if_unseen(odds.figure.value());
            odds.figure = Figure::mixture(held.figure, if_held, without_deck(odds.event));
            odds.is_dependent |= sample.is_dependent;
        }
        all
    }

    fn sample_classes(
        &self,
        classes: &Classes,
        model: Model<'_>,
        cards: &dyn Fn(&Model<'_>) -> Events,
    ) -> Samples {
        let observe = |samples: &mut Samples, deck: &PreparedDeck| {
            let chances = cards(&model.against(deck));
            let held = deck.printings().iter().map(|&it| card_event(it, model.catalogue));
            let mut classes_held = FxHashSet::default();
            for card in held.collect::<FxHashSet<_>>() {
                let Some(class) = classes.get(&card) else { continue };
                let Some(sample) = samples.get_mut(class) else { continue };
                let chance = chances.get(&card).copied().unwrap_or_default();
                sample.chances.add(chance.value);
                sample.decks += u32::from(classes_held.insert(class));
                sample.is_dependent |= chance.is_dependent;
            }
        };
        let mut samples: Samples =
            classes.values().map(|&class| (class, ClassSample::default())).collect();
        self.sample.iter().for_each(|deck| observe(&mut samples, deck));

        // A class is sampled by every deck that holds it or by none, which keeps its sample fair.
        let mut rare: Samples = samples.extract_if(|_, it| it.decks < RARE_BELOW).collect();
        let mut rng = self.rng.clone();
        for _ in 0..decks_in_a_budget(self.work) {
            if rare.is_empty() {
                break;
            }
            let copies = generate(self.main, &self.droppable, &mut rng);
            let class_of = |&copy| classes.get(&card_event(copy, model.catalogue));
            if copies.iter().filter_map(class_of).any(|class| rare.contains_key(class)) {
                observe(&mut rare, &deck_of(copies, self.main));
                samples.extend(rare.extract_if(|_, it| it.decks >= DECKS_SOUGHT));
            }
        }
        samples.extend(rare);
        samples
    }
}

/// The chances of a class's cards against the decks that held them.
#[derive(Default)]
struct ClassSample {
    chances: Moments,
    /// The cards of one deck are not independent, so the decks count as the sample's size.
    decks: u32,
    is_dependent: bool,
}

/// Returns how many decks can be generated for one sample, if each takes so much `work`.
fn decks_in_a_budget(work: f64) -> usize {
    (Budget::whole().part(PARTS_TO_A_BUDGET).left(Work::Roll) as f64 / work) as usize
}

/// Rolls `main` once, and returns the copies that can drop.
fn generate(
    main: &PlayerTable,
    droppable: &FxHashSet<PrintingIx>,
    rng: &mut RewardRng,
) -> Vec<PrintingIx> {
    let loot = main.roll(&mut Newcomer::default(), &Context::new(), rng);
    let copies = loot.contents.grants.iter().filter_map(|paid| match paid.won {
        Won::Card(printing, _) => droppable.contains(&printing).then_some(printing),
        _ => None,
    });
    copies.collect()
}

fn deck_of(copies: Vec<PrintingIx>, main: &PlayerTable) -> PreparedDeck {
    PreparedDeck::of_copies(copies, main.resolver.scope())
}

fn card_event(printing: PrintingIx, catalogue: &Catalogue) -> Event {
    Event::Name(Name::Card(catalogue.printing(printing).card))
}

/// Returns a deck with one copy of every printing that `main` can generate. `held` has the cards
/// that can come at all, sorted.
pub(crate) fn widest_generated(main: &PlayerTable, held: &[EventOdds]) -> PreparedDeck {
    let catalogue = main.resolver.catalogue();
    let printings = printings_drawn(main, &Context::new(), Entry::draws_from_database);
    let is_held = |&it: &PrintingIx| EventOdds::find(held, card_event(it, catalogue)).is_some();
    deck_of(printings.into_iter().filter(is_held).collect(), main)
}

/// Returns the printings of `deck` that `rewards` draw from.
pub(crate) fn droppable(
    deck: &PreparedDeck,
    rewards: &PlayerTable,
    context: &Context<'_>,
) -> FxHashSet<PrintingIx> {
    printings_drawn(rewards, &context.enemy_deck(deck), Entry::draws_from_deck)
}

/// Returns the printings in the widest pools of the entries that are `chosen`.
fn printings_drawn(
    table: &PlayerTable,
    context: &Context<'_>,
    chosen: fn(&Entry) -> bool,
) -> FxHashSet<PrintingIx> {
    let mut printings = FxHashSet::default();
    visit_all(&table.entries, |entry| {
        if chosen(entry) {
            let slots = entry.payout.widest_pool(context, table.resolver.catalogue());
            printings.extend(slots.into_iter().map(printing_of));
        }
    });
    printings
}
