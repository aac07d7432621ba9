//! Whether two versions of a place pay the same, by their prints.

use super::Reach;
use super::entries::{Options, Printer};
use super::print::Print;
use super::prizes::PrizePrints;
use crate::analysis::odds::{droppable, widest_deck};
use crate::resolve::places::DeckCertainty;
use crate::resolve::{Context, DeckPlan, RewardSource, SourceKind};

/// One version of a place, at one difficulty.
#[derive(Clone, Copy)]
pub(super) struct Place<'p, 'a> {
    pub(super) source: &'a RewardSource,
    pub(super) context: Context<'a>,
    pub(super) prizes: &'p PrizePrints<'a>,
    pub(super) reach: Reach,
}

/// All that a player can tell of a place.
#[derive(Clone, PartialEq)]
pub(super) struct PlacePrint {
    pub(super) first_fight: Print,
    /// The fights that the player's wins bring, up to the last that differs from the one before it.
    pub(super) later_fights: Vec<Print>,
    pub(super) is_choice: bool,
}

impl<'p, 'a> Place<'p, 'a> {
    pub(super) fn print(&self) -> PlacePrint {
        let source = self.source;
        if !source.is_present(&self.context) {
            return PlacePrint {
                first_fight: Print::ONE,
                later_fights: Vec::new(),
                is_choice: false,
            };
        }
        let mut fights = match source.first_fight_plans() {
            plans @ [_, ..] if source.table().needs_enemy_deck() => {
                let first = Print::mixed(
                    plans.iter().map(|plan| (Print::ONE, self.against(plan.as_ref()))),
                );
                let later = source.later_plans().iter().map(|plan| self.against(plan.as_ref()));
                Vec::from_iter([first].into_iter().chain(later))
            }
            _ => vec![self.against(None)],
        };
        while matches!(fights[..], [.., before, last] if before == last) {
            fights.pop();
        }
        let later_fights = fights.split_off(1);
        PlacePrint { first_fight: fights[0], later_fights, is_choice: source.is_choice() }
    }

    fn against(&self, plan: Option<&'a DeckPlan>) -> Print {
        let table = self.source.table();
        let deck = widest_deck(plan, &table.resolver);
        let context = deck.as_ref().map_or(self.context, |deck| self.context.enemy_deck(deck));
        let rewards = self.printer(context).table(table);
        let Some((main, deck)) = plan.and_then(DeckPlan::main_table).zip(deck.as_ref()) else {
            return rewards;
        };
        let droppable = droppable(deck, table, &self.context);
        if droppable.is_empty() {
            return rewards;
        }
        let options =
            Options { has_any_flags: false, do_points_add_up: true, only: Some(&droppable) };
        Print::symbol((
            rewards,
            Printer::new(main, self.prizes, Context::new(), options).table(main),
        ))
    }

    pub(super) fn printer<'c>(&self, mut context: Context<'c>) -> Printer<'c, 'a>
    where
        'p: 'c,
    {
        let is_deck_unknown = self.source.deck_certainty() == DeckCertainty::Unknown;
        if is_deck_unknown && context.enemy_deck.is_none() && self.source.table().needs_enemy_deck()
        {
            context = context.enemy_deck(self.prizes.every_card());
        }
        let is_on_offer = self.source.is_choice() || self.source.kind() == SourceKind::Shop;
        let options = Options {
            has_any_flags: self.reach == Reach::Anywhere,
            do_points_add_up: !is_on_offer,
            only: None,
        };
        Printer::new(self.source.table(), self.prizes, context, options)
    }
}
