//! The chance of a card from an enemy whose deck is generated anew for each fight.

use super::Figure;
use crate::adventure::DeckPlan;
use crate::cards::Deck;
use crate::resolve::{Context, Loot, PreparedDeck, RewardTable};
use crate::rng::RewardRng;

/// The decks with the card that are tried, and the most decks that are drawn to find them.
const DECKS_TRIED: u32 = 64;
const MOST_DRAWN: u32 = 200_000;

/// The mean of `chance_against` over the decks of `plan`. `None` if it is fixed, or never holds
/// `card`, so that any one deck stands for all.
///
/// How often a deck holds the card is computed, and only the chance against those that do is
/// sampled. That finds a card which is in one deck of a thousand.
pub(super) fn mean_over_decks(
    plan: &DeckPlan,
    table: &RewardTable,
    card: usize,
    chance_against: impl Fn(&PreparedDeck) -> f64,
) -> Option<Figure> {
    let (main, plain, resolver) = (plan.main_table()?, Context::new(), &table.resolver);
    let share_with_card = super::find::card_chance(main, card, &plain)?.value();
    let (mut rng, mut loot) = (RewardRng::from_seed(0), Loot::new());
    let (mut tried, mut sum, mut sum_of_squares) = (0, 0.0, 0.0);
    for _ in 0..MOST_DRAWN {
        let mut rng_before = rng.clone();
        main.roll_into(&plain, &mut rng, &mut loot);
        if loot.cards().any(|drawn| resolver.catalogue().card_of(drawn.printing) == card) {
            let chance = chance_against(&resolver.prepare_deck(&plan.build(&mut rng_before)));
            (tried, sum, sum_of_squares) =
                (tried + 1, sum + chance, sum_of_squares + chance * chance);
        }
        if tried == DECKS_TRIED {
            break;
        }
    }
    let with_card =
        if tried == 0 { Figure::UNKNOWN_CHANCE } else { Figure::mean(sum, sum_of_squares, tried) };
    let without_card = chance_against(&resolver.prepare_deck(&Deck::default()));
    Some(with_card.map(|with_card| {
        share_with_card * with_card.min(1.0) + (1.0 - share_with_card) * without_card
    }))
}
