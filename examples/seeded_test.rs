//! How a game tests its drops. A seed pays the same in every release, so none of these is flaky.
//!
//! ```text
//! cargo test --example seeded_test
//! ```

use spoils::{
    Context, Deck, Difficulty, Loot, MemoryDatabase, PreparedDeck, RandomSource, Resolver,
    RewardRng, RewardTable,
};

/// The game's code under test.
struct Enemy {
    drops: RewardTable,
    deck: PreparedDeck,
}

impl Enemy {
    fn goblin() -> Result<Self, spoils::Error> {
        let cards = MemoryDatabase::from_json(include_str!("../data/cards.json"))?;
        let resolver = Resolver::new(&cards);
        let entries = spoils::parse(include_str!("../data/rewards/goblin.json"))?;
        let deck = Deck::from_dck(include_str!("../data/decks/goblins.dck"))?;
        Ok(Self { drops: resolver.compile(&entries)?, deck: resolver.prepare_deck(&deck) })
    }

    /// Taking the generator as an argument is what lets a test choose the outcome.
    fn defeat(&self, difficulty: Difficulty, rng: &mut impl RandomSource) -> Loot {
        self.drops.roll(&Context::new().difficulty(difficulty).enemy_deck(&self.deck), rng)
    }
}

fn main() -> Result<(), spoils::Error> {
    println!("{}", Enemy::goblin()?.defeat(Difficulty::NORMAL, &mut RewardRng::from_seed(42)));
    println!("\nTo run the tests: cargo test --example seeded_test");
    Ok(())
}

#[cfg(test)]
mod tests {

    use super::*;

    fn fights(count: usize, difficulty: Difficulty) -> Vec<Loot> {
        let (goblin, mut rng) = (Enemy::goblin().unwrap(), RewardRng::from_seed(42));
        (0..count).map(|_| goblin.defeat(difficulty, &mut rng)).collect()
    }

    #[test]
    fn the_data_has_no_misspelt_name_or_empty_pool() {
        let goblin = Enemy::goblin().unwrap();
        assert_eq!(goblin.drops.warnings(), []);
        assert_eq!(goblin.deck.warnings(), []);
    }

    #[test]
    fn a_known_seed_pays_known_loot() {
        let loot = &fights(1, Difficulty::NORMAL)[0];
        assert_eq!(loot.gold(), 12);
        let cards: Vec<_> = loot.cards().map(|card| card.name()).collect();
        assert_eq!(cards, ["Goblin Stilt Runner", "Goblin Turnip Thief"]);
    }

    #[test]
    fn hard_fights_pay_10_to_20_gold_and_never_fall_short() {
        for loot in fights(1000, Difficulty::HARD) {
            assert!((10..=20).contains(&loot.gold()), "{loot}");
            assert_eq!(loot.shortfalls().next(), None);
        }
    }

    #[test]
    fn the_helm_drops_about_once_in_20_fights() {
        let has_helm = |loot: &&Loot| loot.item_copies("Saucepan Helm") > 0;
        let helms = fights(10_000, Difficulty::NORMAL).iter().filter(has_helm).count();
        assert!((430..=570).contains(&helms), "{helms} helms");
    }

    #[test]
    fn a_rigged_generator_forces_the_rare_drop() {
        // Any closure is a generator, and a low word passes a probability.
        let loot = Enemy::goblin().unwrap().defeat(Difficulty::NORMAL, &mut || 1);
        assert!(loot.item_copies("Saucepan Helm") > 0);
    }
}
