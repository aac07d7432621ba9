//! What the odds are asked about, and how a study is made of it.
//!
//! A generated deck comes from a table of its own, so preparing a study takes that table's odds.

use std::cell::OnceCell;

use rustc_hash::FxHashMap;

use super::decks::{EnemyDeck, EventOdds, GeneratedDeck, droppable, widest_generated};
use super::model::Dependencies;
use super::one_roll;
use super::steps::{Starts, summarize};
use super::study::{Horizon, Scope, Study};
use super::summarizers::{Chances, caps};
use crate::filter::{CardRef, PrintingIx};
use crate::resolve::{Context, DeckPlan, PlayerTable, PreparedDeck, Resolver};

/// A table in its circumstances.
#[derive(Clone, Copy)]
pub(crate) struct Subject<'a> {
    pub(crate) table: &'a PlayerTable,
    pub(crate) context: Context<'a>,
    /// The enemy's decks, which are equally likely. Where one is absent, or there are none, the
    /// context's deck counts.
    pub(crate) plans: &'a [Option<DeckPlan>],
    /// Whether the table's place is in the game.
    pub(crate) is_present: bool,
    /// If this is false, each figure that would be sampled has a computed stand-in.
    pub(crate) may_sample: bool,
}

impl<'a> Subject<'a> {
    pub(crate) fn of_table(table: &'a PlayerTable, context: Context<'a>) -> Self {
        Self { table, context, plans: &[], is_present: true, may_sample: true }
    }

    pub(super) fn study(self, horizon: Horizon) -> Study<'a> {
        let Self { table, context, plans, is_present, may_sample } = self;
        let mut decks = vec![EnemyDeck::OfContext];
        if !plans.is_empty() && table.needs_enemy_deck() {
            decks = plans.iter().map(|plan| self.deck(plan.as_ref())).collect();
        }
        let mut study = Study {
            table,
            context,
            first_values: context.values(&table.resolver),
            decks,
            is_present,
            horizon,
            may_sample,
            dependencies: Dependencies::new(&table.entries),
            starts: Starts::new(),
            hits: OnceCell::new(),
        };
        if study.dependencies.has_limits && !study.dependencies.sets_variables() {
            let models: Vec<_> =
                study.decks.iter().map(|it| it.widest_model(study.model())).collect();
            study.dependencies.caps = Some(caps(&models));
        }
        study
    }

    fn deck(self, plan: Option<&'a DeckPlan>) -> EnemyDeck<'a> {
        let Some(plan) = plan else { return EnemyDeck::OfContext };
        let Some(main) = plan.main_table().filter(|_| self.may_sample) else {
            return EnemyDeck::Listed(widest_of(plan));
        };
        let (study, held) = Subject::of_generator(main).study_with_cards();
        let deck = GeneratedDeck::new(main, study.model(), held, self.table, &self.context);
        EnemyDeck::Generated(Box::new(deck))
    }

    /// Returns the subject of a table that generates a deck.
    fn of_generator(main: &'a PlayerTable) -> Self {
        Self::of_table(main, Context::new())
    }

    fn study_with_cards(self) -> (Study<'a>, Vec<EventOdds>) {
        let study = self.study(Horizon::NextRoll);
        let cards = one_roll::chances(&study, Scope::Table, Chances::EveryCard);
        (study, cards)
    }
}

/// Returns a deck with every card that `plan` can have.
fn widest_of(plan: &DeckPlan) -> PreparedDeck {
    match plan.main_table() {
        Some(main) => widest_generated(main, &Subject::of_generator(main).study_with_cards().1),
        None => plan.example().clone(),
    }
}

/// Returns one deck with every card of `plans`, if there are any. Each card has the most copies that
/// a listed deck has of it, or one copy if it is only generated.
pub(crate) fn widest_deck<'a>(
    plans: impl IntoIterator<Item = &'a DeckPlan>,
    resolver: &Resolver,
) -> Option<PreparedDeck> {
    let mut decks: Vec<_> = plans.into_iter().map(widest_of).collect();
    if decks.len() <= 1 {
        return decks.pop();
    }
    let mut most_copies = FxHashMap::<PrintingIx, usize>::default();
    for deck in &decks {
        for copies in deck.printings().chunk_by(PartialEq::eq) {
            let most = most_copies.entry(copies[0]).or_default();
            *most = copies.len().max(*most);
        }
    }
    let copies = most_copies.into_iter().flat_map(|(card, count)| std::iter::repeat_n(card, count));
    Some(PreparedDeck::of_copies(copies.collect(), resolver.scope()))
}

/// A card of a generated deck. Where its figures would have to be sampled, they are stand-ins.
pub(crate) struct GeneratedCard<'a> {
    pub(crate) card: CardRef<'a>,
    /// The chance that a deck holds the card.
    pub(crate) chance: f64,
    /// The mean number of its copies that can drop.
    pub(crate) copies: f64,
}

/// Returns the cards that `rewards` can draw from the decks that `main` generates.
pub(crate) fn droppable_cards<'a>(
    main: &'a PlayerTable,
    rewards: &PlayerTable,
    context: &Context<'_>,
) -> Vec<GeneratedCard<'a>> {
    let subject = Subject { may_sample: false, ..Subject::of_generator(main) };
    let (study, held) = subject.study_with_cards();
    let droppable = droppable(&widest_generated(main, &held), rewards, context);
    let positions = study.positions(Scope::Table);
    let counts =
        summarize(&Chances::Printings(&droppable), &study.model(), &study.starts, &positions);
    let generated = |odds: &EventOdds| {
        let copies = counts.get(&odds.event)?.copies;
        let card = main.resolver.catalogue().card_ref(odds.printing);
        Some(GeneratedCard { card, chance: odds.chance.value(), copies })
    };
    held.iter().filter_map(generated).collect()
}
