//! A small deckbuilder with no Magic in it. It has its own rarities, relics and potions, saves and
//! loads halfway down, and prints its odds.
//!
//! ```text
//! cargo run --example deckbuilder
//! ```
//!
//! Its loot is the folder `data/deckbuilder`, which the `spoils` command takes too.

use std::error::Error;

use serde::{Deserialize, Serialize};
use spoils::analysis::{Goal, Having, Measure};
use spoils::{Context, Game, Grant, Inputs, Inventory, RewardRng, Shop};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../data/deckbuilder");
const SEED: u64 = 7;
const LAST_DEPTH: i64 = 6;

/// What a save holds. What the tables remember is in the inventory.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    player: Inventory,
    rng: RewardRng,
}

impl Run {
    fn new(seed: u64) -> Self {
        Self { player: Inventory::new(), rng: RewardRng::from_seed(seed) }
    }
}

/// What the game supplies to the tables' formulas.
fn inputs(game: &Game, depth: i64) -> Result<Inputs> {
    let mut inputs = game.resolver().inputs();
    inputs.set("depth", depth)?;
    Ok(inputs)
}

/// A fight, a choice of cards, and on every second floor a chest.
fn play_floor(game: &Game, depth: i64, Run { player, rng }: &mut Run) -> Result<()> {
    println!("depth {depth}");
    let inputs = inputs(game, depth)?;
    let context = Context::new().inputs(&inputs);

    let spoils = game.table("fight")?.roll(player, &context, rng);
    spoils.iter().for_each(|grant| println!("  won {grant}"));
    player.apply(&spoils, game.resolver())?;

    let offer = game.table("offer")?.roll(player, &context, rng);
    if let Some(best) = offer.iter().max_by_key(|&grant| rank(game, grant)) {
        println!("  chose {best}");
        player.apply(best, game.resolver())?;
    }

    if depth % 2 == 0 {
        let chest = game.table("chest")?.roll(player, &context, rng);
        for (position, grant) in chest.iter().enumerate() {
            match chest.instead_of(position) {
                Some(relic) => println!("  found {grant}, instead of {relic}"),
                None => println!("  found {grant}"),
            }
        }
        player.apply(&chest, game.resolver())?;
    }
    Ok(())
}

/// How high a card's rarity stands among the game's.
fn rank(game: &Game, grant: Grant<'_>) -> Option<usize> {
    let Grant::Card(card) = grant else { return None };
    game.resolver().rarities().position(|rarity| rarity == card.rarity_name())
}

/// Buys from left to right, as far as the gold goes.
fn go_shopping(shop: &Shop, player: &mut Inventory, context: &Context<'_>) {
    println!("the {}, with {} gold", shop.name, player.gold());
    let mut stock = shop.stock(SEED, player, context);
    for position in 0..stock.slots().len() {
        let slot = &stock.slots()[position];
        print!("  {} for {}: ", slot.goods, shop.price(slot, player));
        match shop.buy(&mut stock, position, player) {
            Ok(_) => println!("bought"),
            Err(refusal) => println!("{refusal}"),
        }
    }
}

/// The odds as they stand for this player, with their runs of bad luck and their relics.
fn print_odds(game: &Game, player: &Inventory, context: &Context<'_>) -> Result<()> {
    println!("cards in the next offer");
    for (rarity, mean) in game.table("offer")?.odds(player, context).total.rarity_names() {
        println!("  {mean:.3} {rarity}");
    }
    let potions = game.table("fight")?.long_run_odds(player, context)?.mean(Measure::Items);
    println!("potions for each fight, in the long run: {potions:.3}");
    for (what, table, goal) in [
        ("offers until a fabled card", "offer", Goal::any().having(Having::rarity("fabled"))),
        ("chests until every relic", "chest", Goal::collect()),
    ] {
        if let Some(mean) = game.table(table)?.until(&goal, player, context)?.mean {
            println!("{what}, on average: {mean:.1}");
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let game = Game::load(FOLDER)?;
    let mut run = Run::new(SEED);
    for depth in 1..=3 {
        play_floor(&game, depth, &mut run)?;
    }

    let save = ron::to_string(&run)?;
    println!("saved {} bytes, and loaded them", save.len());
    let mut run: Run = ron::from_str(&save)?;

    for depth in 4..=LAST_DEPTH {
        play_floor(&game, depth, &mut run)?;
    }
    let inputs = inputs(&game, LAST_DEPTH)?;
    let context = Context::new().inputs(&inputs);
    go_shopping(&Shop::new("Chandler", game.table("shop")?.clone()), &mut run.player, &context);
    print_odds(&game, &run.player, &context)
}

#[test]
fn a_run_that_is_saved_on_every_floor_ends_as_one_that_is_not() -> Result<()> {
    let game = Game::load(FOLDER)?;
    assert_eq!(game.warnings(), []);
    for seed in 0..20 {
        let (mut unbroken, mut saved) = (Run::new(seed), Run::new(seed));
        for depth in 1..=LAST_DEPTH {
            play_floor(&game, depth, &mut unbroken)?;
            play_floor(&game, depth, &mut saved)?;
            saved = ron::from_str(&ron::to_string(&saved)?)?;
        }
        assert_eq!(saved, unbroken);
        assert_eq!(saved.player.cards().map(|(_, copies)| copies).sum::<u64>(), 6);
    }
    Ok(())
}
