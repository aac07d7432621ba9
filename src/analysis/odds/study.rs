//! From the walk's summaries to figures: averaged over decks, and simulated where they must be.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::slice;

use super::chances::{Chance, Chances, Event, either};
use super::counted::Counted;
use super::decks::{EnemyDeck, average, widest_deck};
use super::dependencies::Dependencies;
use super::distribution::Distribution;
use super::draw::Name;
use super::estimate::Estimate;
use super::means::{Means, Total};
use super::model::{DeckRole, Model};
use super::one_roll::summarize;
use super::settle::Settler;
use super::simulate::Hits;
use super::starts::Starts;
use super::worth::Appraiser;
use super::{Figure, Measure};
use crate::filter::PrintingIx;
use crate::resolve::entry::{Entry, visit_all};
use crate::resolve::{Context, DeckPlan, Prices, RewardTable};

/// A table, with all that bears on what it pays.
pub(in crate::analysis) struct Study<'a> {
    pub(super) table: &'a RewardTable,
    pub(super) context: Context<'a>,
    /// The variables, as a roll begins.
    pub(super) values: Vec<i64>,
    /// At least one.
    pub(super) decks: Vec<EnemyDeck<'a>>,
    /// Those that `decks` were made from.
    pub(super) plans: &'a [Option<DeckPlan>],
    pub(super) is_present: bool,
    dependencies: Dependencies<'a>,
    starts: Starts,
    /// Simulated when a chance first needs it.
    pub(super) hits: OnceCell<Hits>,
    /// If not, a figure that would be simulated is the walk's, with an interval of no width.
    pub(super) may_sample: bool,
}

/// What a figure is about.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Scope {
    Table,
    Entry(usize),
}

/// The chance of at least one copy of a card.
#[derive(Clone, Copy)]
pub(super) struct CardOdds {
    /// Its position in the catalogue.
    pub(super) card: u32,
    /// The most preferred of the printings in which it comes.
    pub(super) printing: PrintingIx,
    pub(super) chance: Figure,
    pub(super) is_dependent: bool,
}

impl<'a> Study<'a> {
    /// Against the context's own deck, if it has one.
    pub(in crate::analysis) fn of_table(table: &'a RewardTable, context: Context<'a>) -> Self {
        Self::new(table, context, &[], true)
    }

    /// `plans` are equally likely. Where one is absent, or there are none, the context's deck counts.
    pub(in crate::analysis) fn new(
        table: &'a RewardTable,
        context: Context<'a>,
        plans: &'a [Option<DeckPlan>],
        is_present: bool,
    ) -> Self {
        let mut decks = vec![EnemyDeck::OfContext];
        if !plans.is_empty() && table.needs_enemy_deck() {
            decks =
                plans.iter().map(|plan| EnemyDeck::new(plan.as_ref(), table, &context)).collect();
        }
        Self { plans, ..Self::over_decks(table, context, decks, is_present) }
    }

    /// The same, of one roll after very many.
    pub(in crate::analysis) fn in_the_long_run(self) -> Self {
        Self { starts: Starts::new(true), ..self }
    }

    /// Has a computed stand-in for each figure that would be sampled: see `analysis::sketch`.
    pub(in crate::analysis) fn without_sampling(
        table: &'a RewardTable,
        context: Context<'a>,
        plans: &[Option<DeckPlan>],
        is_present: bool,
    ) -> Self {
        let widest = |plan: &Option<DeckPlan>| {
            widest_deck(plan, &table.resolver).map_or(EnemyDeck::OfContext, EnemyDeck::Listed)
        };
        let mut decks = vec![EnemyDeck::OfContext];
        if !plans.is_empty() && table.needs_enemy_deck() {
            decks = plans.iter().map(widest).collect();
        }
        Self { may_sample: false, ..Self::over_decks(table, context, decks, is_present) }
    }

    fn over_decks(
        table: &'a RewardTable,
        context: Context<'a>,
        decks: Vec<EnemyDeck<'a>>,
        is_present: bool,
    ) -> Self {
        let mut study = Self {
            table,
            context,
            values: context.values(&table.resolver),
            decks,
            plans: &[],
            is_present,
            dependencies: Dependencies::new(&table.entries),
            starts: Starts::new(false),
            hits: OnceCell::new(),
            may_sample: true,
        };
        if study.dependencies.has_limits {
            let mut with_caps = Dependencies::new(&table.entries);
            study
                .decks
                .iter()
                .for_each(|deck| with_caps.add_caps(&deck.widest_model(study.model())));
            study.dependencies = with_caps;
        }
        study
    }

    /// The chance of a card, by its position in the catalogue, if it can come.
    pub(in crate::analysis) fn card_chance(&self, card: usize) -> Option<Figure> {
        let cards = self.cards(Scope::Table, Chances::OneCard(card as u32));
        Some(CardOdds::find(&cards, card as u32)?.chance)
    }

    /// Against the context's deck.
    pub(super) fn model(&self) -> Model<'_> {
        let is_one_deck = matches!(self.decks[..], [EnemyDeck::OfContext | EnemyDeck::Listed(_)]);
        Model {
            entries: &self.table.entries,
            context: self.context,
            values: &self.values,
            resolver: &self.table.resolver,
            catalogue: self.table.resolver.catalogue(),
            dependencies: &self.dependencies,
            starts: &self.starts,
            deck: if is_one_deck { DeckRole::TheOnlyOne } else { DeckRole::OneOfSeveral },
            is_present: self.is_present,
            is_rough: false,
            may_own_more: false,
        }
    }

    /// One against each deck.
    pub(super) fn models(&self) -> Vec<Model<'_>> {
        self.decks.iter().map(|deck| deck.model(self.model())).collect()
    }

    /// The means of each entry.
    pub(super) fn means(&self, prices: &dyn Prices) -> Vec<BTreeMap<Total, Figure>> {
        let appraiser = Appraiser { prices, resolver: &self.table.resolver };
        let mut simulated = None;
        let mut all = Vec::new();
        for (position, entry) in self.table.entries.iter().enumerate() {
            let mut totals =
                self.average(&[entry], |model| summarize(&Means(appraiser), model, &[entry]));
            self.follow_names_for_means(entry, &mut totals, appraiser);
            let mut means = BTreeMap::new();
            for (total, estimate) in totals {
                let mut mean = estimate.figure;
                if estimate.is_dependent && !self.may_sample {
                    mean = mean.as_stand_in();
                } else if estimate.is_dependent {
                    let sums = simulated.get_or_insert_with(|| self.trials().sums(appraiser));
                    mean = sums.mean(position, total, estimate.most).at_least(estimate.known_part);
                }
                means.insert(total, mean.or_if_unseen(estimate.figure.value()));
            }
            all.push(means);
        }
        all
    }

    /// The chance of any grant and of each item, before a [`Settler`] has seen to them.
    pub(super) fn events(&self, scope: Scope) -> BTreeMap<Event, Estimate> {
        let entries = self.entries(scope);
        let estimate = |chance: Chance| Estimate {
            is_dependent: chance.is_dependent,
            ..Estimate::exact(chance.value.min(1.0), 1.0)
        };
        self.average(&entries, |model| {
            let events = summarize(&Chances::AllButCards, model, &entries);
            events.into_iter().map(|(event, chance)| (event, estimate(chance))).collect()
        })
    }

    /// Each card that can come, in the catalogue's order. It may list more than are `wanted`.
    pub(super) fn cards(&self, scope: Scope, wanted: Chances) -> Vec<CardOdds> {
        // Entries that need no deck may have large pools, and are gone through only once.
        let has_own_decks = !matches!(self.decks[..], [EnemyDeck::OfContext]);
        let (from_deck, others): (Vec<_>, Vec<_>) = (self.entries(scope).into_iter())
            .partition(|&entry| has_own_decks && self.needs_deck(&[entry]));
        let mut cards = listed_cards(&self.model(), &others, wanted);
        if !from_deck.is_empty() {
            cards.extend(self.cards_over_decks(&from_deck, wanted));
        }
        merge(&mut cards, |first, second| first.combine(second, either));
        let settler = Settler::new(self, scope);
        for odds in &mut cards {
            let event = Event::Name(Name::Card(odds.card));
            odds.chance = settler.settle(event, odds.chance, odds.is_dependent);
        }
        cards.retain(|odds| odds.chance.value() > 0.0);
        cards
    }

    fn cards_over_decks(&self, entries: &[&Entry], wanted: Chances) -> Vec<CardOdds> {
        let mut cards = Vec::new();
        for deck in &self.decks {
            cards.extend(match deck {
                EnemyDeck::Generated(generated) => generated.cards(self.model(), entries),
                _ => listed_cards(&deck.widest_model(self.model()), entries, wanted),
            });
        }
        merge(&mut cards, |first, second| first + second);
        for odds in &mut cards {
            odds.chance = odds.chance.map(|sum| sum / self.decks.len() as f64);
        }
        cards
    }

    /// Each total that can come, from the least, with its chance.
    pub(super) fn distribution(&self, scope: Scope, measure: Measure) -> Vec<(u64, Figure)> {
        let entries = self.entries(scope);
        let counted = Counted::Measure(measure);
        let summarizer = Distribution::of(&counted);
        let mut is_computed = true;
        let mut against_one_deck = |model: &Model<'_>| {
            let chances = summarize(&summarizer, model, &entries);
            is_computed &= chances.is_some();
            let chances = chances.into_iter().flatten();
            chances.map(|(total, chance)| (total, Estimate::exact(chance, 1.0))).collect()
        };
        // A deck gives nothing but cards, unless it bears on other entries.
        let chances = if measure == Measure::Cards || self.dependencies.has_limits {
            self.average(&entries, against_one_deck)
        } else {
            against_one_deck(&self.model())
        };
        let mut chances: Vec<_> =
            chances.into_iter().map(|(total, it)| (total, it.figure)).collect();
        if !is_computed {
            match self.follow_names(&entries, &counted, u64::MAX, 1) {
                Some(exact) => {
                    chances =
                        exact.into_iter().map(|(total, it)| (total, Figure::exact(it))).collect()
                }
                None if self.may_sample => return self.trials().distribution(scope, &counted),
                None => {}
            }
        }
        chances.retain(|(_, chance)| chance.value() > 0.0);
        chances
    }

    pub(super) fn entries(&self, scope: Scope) -> Vec<&'a Entry> {
        match scope {
            Scope::Table => self.table.entries.iter().collect(),
            Scope::Entry(position) => vec![&self.table.entries[position]],
        }
    }

    fn average<K: Ord + Copy>(
        &self,
        entries: &[&Entry],
        mut summarize: impl FnMut(&Model<'_>) -> BTreeMap<K, Estimate>,
    ) -> BTreeMap<K, Estimate> {
        if self.needs_deck(entries) {
            average(&self.decks, self.model(), summarize)
        } else {
            summarize(&self.model())
        }
    }

    /// Where entries bear on one another, the deck may bear on any.
    fn needs_deck(&self, entries: &[&Entry]) -> bool {
        let mut found =
            self.dependencies.has_memory() && !matches!(self.decks[..], [EnemyDeck::OfContext]);
        for &entry in entries {
            visit_all(slice::from_ref(entry), |it| found |= it.draws_from_deck());
        }
        found
    }
}

impl CardOdds {
    pub(super) fn new(card: u32, chance: Chance) -> Self {
        let Chance { value, printing, is_dependent } = chance;
        Self { card, printing, chance: Figure::exact(value.min(1.0)), is_dependent }
    }

    /// `cards` are in the catalogue's order.
    pub(super) fn find(cards: &[Self], card: u32) -> Option<&Self> {
        cards.get(cards.binary_search_by_key(&card, |odds| odds.card).ok()?)
    }
}

/// Against the model's one deck, in no order.
fn listed_cards(model: &Model<'_>, entries: &[&Entry], wanted: Chances) -> Vec<CardOdds> {
    let events = summarize(&wanted, model, entries);
    let mut cards = Vec::with_capacity(events.len());
    for (event, chance) in events {
        if let Event::Name(Name::Card(card)) = event {
            cards.push(CardOdds::new(card, chance));
        }
    }
    cards
}

/// Sorts `cards`, and makes one of those that are the same card.
fn merge(cards: &mut Vec<CardOdds>, combine: impl Fn(Figure, Figure) -> Figure) {
    // The sort is stable so that the sums, and their rounding, do not depend on the other cards.
    cards.sort_by_key(|odds| odds.card);
    cards.dedup_by(|next, kept| {
        if next.card != kept.card {
            return false;
        }
        kept.chance = combine(kept.chance, next.chance);
        kept.printing = kept.printing.min(next.printing);
        kept.is_dependent |= next.is_dependent;
        true
    });
}
