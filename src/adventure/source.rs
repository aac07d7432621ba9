//! Fights as places that pay.

use std::sync::Arc;

use super::Enemy;
use crate::diagnostic::Location;
use crate::resolve::places::DeckCertainty;
use crate::resolve::{DeckPlan, RewardSource, SourceKind};

impl Enemy {
    /// A fight with it as a place that pays, to ask for its odds. That counts
    /// what a map adds to its rewards. The place has no location.
    pub fn source(&self) -> RewardSource {
        RewardSource::new(SourceKind::Enemy, &self.name, Location::default(), &self.all_rewards())
            .against(Some(self))
    }
}

impl RewardSource {
    /// Makes it the loot of a fight with `enemy`.
    pub(super) fn against(self, enemy: Option<&Enemy>) -> Self {
        let Some(enemy) = enemy else {
            return Self { deck_certainty: DeckCertainty::Unknown, ..self };
        };
        let deck_certainty = if enemy.copy_player_deck {
            DeckCertainty::Unknown
        } else if enemy.decks().any(DeckPlan::is_generated) {
            DeckCertainty::Sampled
        } else {
            DeckCertainty::Listed
        };
        let count = enemy.decks.len();
        Self {
            decks: enemy.decks().map(|plan| plan.example().clone()).collect(),
            plans: enemy.decks().cloned().collect(),
            deck_certainty,
            listed_plans: Arc::clone(&enemy.decks),
            first_fight_plans: if enemy.randomize_deck { count } else { count.min(1) },
            ..self
        }
    }
}
