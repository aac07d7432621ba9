//! What the odds are asked about, and how a study is made of it.
//!
//! A generated deck comes from a table of its own, so preparing a study takes that table's odds.

use rustc_hash::FxHashMap;

use super::decks::{EnemyDeck, EventOdds, GeneratedDeck, widest_generated};
use super::model::{Dependencies, Horizon};
use super::one_roll;
use super::steps::OneRoll;
use super::study::{Samples, Scope, Study};
use super::summarizers::{Wanted, caps};
use crate::analysis::budget::{Budget, TooLarge};
use crate::filter::PrintingIx;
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
}

impl<'a> Subject<'a> {
    pub(crate) fn of_table(table: &'a PlayerTable, context: Context<'a>) -> Self {
        Self { table, context, plans: &[], is_present: true }
    }

    pub(super) fn study(self, horizon: Horizon) -> Study<'a> {
        self.study_within(horizon, Budget::whole())
    }

    /// Returns the study of the long run, unless it cannot be told where the table settles.
    pub(super) fn settled_study(self, budget: Budget) -> Result<Study<'a>, TooLarge> {
        let mut study = self.study_within(Horizon::LongRun, budget);
        study.settled = Some(study.roll.starts.settled(&study.models())?);
        Ok(study)
    }

    pub(super) fn study_within(self, horizon: Horizon, budget: Budget) -> Study<'a> {
        let Self { table, context, plans, is_present } = self;
        let mut decks = vec![EnemyDeck::OfContext];
        if !plans.is_empty() && table.needs_enemy_deck() {
            decks = plans.iter().map(|plan| self.deck(plan.as_ref())).collect();
        }
        let mut study = Study {
            table,
            context,
            first_values: context.values(table),
            decks,
            is_present,
            horizon,
            dependencies: Dependencies::new(table, horizon),
            roll: OneRoll::new(&budget),
            budget,
            settled: None,
            samples: Samples::default(),
        };
        if study.dependencies.depends_on_earlier_picks && !study.dependencies.changes_variables() {
            let models: Vec<_> =
                study.decks.iter().map(|it| it.widest_model(study.model())).collect();
            study.dependencies.caps = Some(caps(&models));
        }
        study
    }

    fn deck(self, plan: Option<&'a DeckPlan>) -> EnemyDeck<'a> {
        let Some(plan) = plan else { return EnemyDeck::OfContext };
        let Some(main) = plan.main_table() else {
            return EnemyDeck::Listed(plan.example().clone());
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
        let cards = one_roll::by_event(&study, Scope::Table, Wanted::EveryCard.chances());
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
