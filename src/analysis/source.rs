//! What a place pays: the one answer that `find`, the commands and the report all give.

use super::budget::Budget;
use super::odds::{Subject, widest_deck};
use super::{Goal, Haul, Odds, Pace, Pool, TableOdds, Tuned, Wait};
use crate::diagnostic::Error;
use crate::resolve::{Context, Holdings, Prices, RewardSource};

impl RewardSource {
    /// Works out what the place gives in `context`, with worth at the resolver's prices.
    ///
    /// For an enemy it is what a first fight pays, over all the decks that it may play then: see
    /// [`first_fight_decks`](Self::first_fight_decks). A generated deck is averaged over too, and
    /// the figures that it bears on have an [interval](super::Figure::interval). The context's deck counts
    /// only where the enemy has none. A place that is not [present](Self::is_present) gives nothing.
    pub fn odds<'a>(&'a self, player: &'a dyn Holdings, context: &Context<'a>) -> TableOdds<'a> {
        self.subject(&context.about(player)).odds(None)
    }

    /// As [`odds`](Self::odds), with worth at the game's own prices.
    pub fn odds_at_prices<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
        prices: &dyn Prices,
    ) -> TableOdds<'a> {
        self.subject(&context.about(player)).odds(Some(prices))
    }

    /// As [`PlayerTable::odds_over`](crate::PlayerTable::odds_over), with each roll a first fight.
    ///
    /// # Errors
    /// If some figure must be simulated, and the rolls are too many for that.
    pub fn odds_over<'a>(
        &'a self,
        rolls: u64,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> Result<Odds<'a>, Error> {
        self.subject(&context.about(player)).odds_over(rolls)
    }

    /// As [`PlayerTable::long_run_odds`](crate::PlayerTable::long_run_odds), with each roll a first
    /// fight.
    ///
    /// # Errors
    /// If the table has too many states to tell where it settles.
    pub fn long_run_odds<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> Result<Odds<'a>, Error> {
        self.subject(&context.about(player)).long_run_odds()
    }

    /// As [`PlayerTable::until`](crate::PlayerTable::until), with each roll a first fight.
    ///
    /// # Errors
    /// If the goal names something unknown, or is to collect from a place with no cards or items.
    pub fn until(
        &self,
        goal: &Goal<'_>,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Wait, Error> {
        self.subject(&context.about(player)).until(goal, Budget::whole())
    }

    /// As [`PlayerTable::haul`](crate::PlayerTable::haul), with each roll a first fight.
    ///
    /// # Errors
    /// If the goal names something unknown or is to collect, or if the rolls must be simulated and are too
    /// many for that.
    pub fn haul(
        &self,
        goal: &Goal<'_>,
        rolls: u64,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Haul, Error> {
        self.subject(&context.about(player)).haul(goal, rolls)
    }

    /// As [`PlayerTable::tune`](crate::PlayerTable::tune), with each roll a first fight.
    ///
    /// # Errors
    /// If the constant or the goal names something unknown, if the pace is out of range, or if the wait has
    /// too many states to compute.
    pub fn tune(
        &self,
        constant: &str,
        goal: &Goal<'_>,
        pace: Pace,
        player: &dyn Holdings,
        context: &Context<'_>,
    ) -> Result<Tuned, Error> {
        self.subject(&context.about(player)).tune(constant, goal, pace)
    }

    /// The pool of each entry, in order, over the same decks as the [`odds`](Self::odds).
    pub fn pools<'a>(
        &'a self,
        player: &'a dyn Holdings,
        context: &Context<'a>,
    ) -> impl Iterator<Item = Pool<'a>> + use<'a> {
        let table = self.table();
        let context = context.about(player);
        let mut deck = None;
        if table.needs_enemy_deck() {
            deck = widest_deck(self.first_fight_decks(), &table.resolver);
        }
        table.entries.iter().map(move |entry| Pool::new(table, entry, context, deck.clone()))
    }

    pub(super) fn subject<'a>(&'a self, context: &Context<'a>) -> Subject<'a> {
        Subject {
            plans: self.first_fight_plans(),
            is_present: self.is_present(context),
            ..Subject::of_table(self.table(), *context)
        }
    }
}
