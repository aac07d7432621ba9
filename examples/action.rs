//! A small action game: monsters, gear with affixes, a boss with pity, a shrine that offers three
//! bundles, a smith, a tooltip of drop rates, a save and a mod.
//!
//! ```text
//! cargo run --example action --features disk
//! ```
//!
//! Its loot is the folder `data/action`, which the `spoils` command takes too.

use std::error::Error;

use serde::{Deserialize, Serialize};
use spoils::analysis::{Goal, Having};
use spoils::{
    Asset, Context, Game, Grant, Inputs, Inventory, Prices, Requirements, Resolver, RewardRng, Shop,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/action");
const MOD: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/action-mod");
const SEED: u64 = 11;
const PARTY: i64 = 2;
const MAGIC_FIND: i64 = 60;

/// What a save holds. The boss's pity counter is in the inventory.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
struct Run {
    hero: Inventory,
    rng: RewardRng,
}

impl Run {
    fn new(seed: u64) -> Self {
        Self { hero: Inventory::new().with_gold(200), rng: RewardRng::from_seed(seed) }
    }
}

/// The smith adds half of the list price for each affix.
struct SmithsPrices;

impl Prices for SmithsPrices {
    fn grant(&self, grant: Grant<'_>, resolver: &Resolver) -> u64 {
        let listed = resolver.prices().grant(grant, resolver);
        match grant {
            Grant::Item { item, .. } => listed + listed * item.parts().count() as u64 / 2,
            _ => listed,
        }
    }
}

/// What the game supplies to the tables' formulas.
fn inputs(game: &Game, area: i64) -> Result<Inputs> {
    let mut inputs = game.resolver().inputs();
    inputs.set("area", area)?;
    inputs.set("players", PARTY)?;
    inputs.set("magic_find", MAGIC_FIND)?;
    Ok(inputs)
}

fn clear_area(game: &Game, area: i64, Run { hero, rng }: &mut Run) -> Result<()> {
    println!("area {area}");
    let inputs = inputs(game, area)?;
    let context = Context::new().inputs(&inputs);
    for source in ["monster", "monster", "elite", "chest", "boss"] {
        let loot = game.table(source)?.roll(hero, &context, rng);
        loot.iter().for_each(|grant| println!("  {source}: {grant}"));
        hero.apply(&loot, game.resolver())?;
    }

    let bundles = game.table("shrine")?.roll(hero, &context, rng).bundles();
    for bundle in &bundles {
        println!("  shrine: {}", bundle.to_string().replace('\n', " and "));
    }
    if let Some(first) = bundles.first() {
        hero.apply(first, game.resolver())?;
    }
    Ok(())
}

/// Rerolls the smith's stock once, and buys what the gold allows.
fn visit_smith(game: &Game, hero: &mut Inventory, context: &Context<'_>) -> Result<()> {
    let mut smith = Shop::new("Smith", game.table("smith")?.clone()).prices(SmithsPrices);
    smith.restock_price = Some(Requirements::new().at_least(Asset::Gold, 25));
    let mut stock = smith.stock(SEED, hero, context);
    smith.restock(&mut stock, hero, context)?;
    println!("the smith, with {} gold", hero.gold());
    for position in 0..stock.slots().len() {
        let slot = &stock.slots()[position];
        print!("  {} for {}: ", slot.goods, smith.price(slot, hero));
        match smith.buy(&mut stock, position, hero) {
            Ok(_) => println!("bought"),
            Err(refusal) => println!("{refusal}"),
        }
    }
    Ok(())
}

/// The drop rates as they stand for this hero, with their magic find and their run of bad luck.
fn show_tooltip(game: &Game, hero: &Inventory, context: &Context<'_>) -> Result<()> {
    let flaming_sword =
        Goal::get("Sword").having(Having::variant("rare")).having(Having::part("Flaming"));
    let boss = game.table("boss")?;
    for (name, goal) in [
        ("any weapon", Goal::any().having(Having::tag("weapon"))),
        ("a rare flaming sword", flaming_sword),
        ("the crown", Goal::get("Barrow Crown")),
    ] {
        let chance = boss.haul(&goal, 1, hero, context)?.chance.value();
        print!("  {name}: {:.2}% of kills", 100.0 * chance);
        match boss.until(&goal, hero, context)?.p90 {
            Some(kills) => println!(", and nine in ten have it by kill {kills}"),
            None => println!(),
        }
    }
    Ok(())
}

fn main() -> Result<()> {
    let game = Game::load(FOLDER)?;
    let mut run = Run::new(SEED);
    clear_area(&game, 1, &mut run)?;

    let inputs = inputs(&game, 1)?;
    let context = Context::new().inputs(&inputs);
    visit_smith(&game, &mut run.hero, &context)?;
    println!("the boss drops");
    show_tooltip(&game, &run.hero, &context)?;

    let save = serde_json::to_string(&run)?;
    println!("saved {} bytes, and loaded them into a game with a mod", save.len());
    let modded = Game::builder().folder(FOLDER)?.folder(MOD)?.build()?;
    clear_area(&modded, 4, &mut serde_json::from_str(&save)?)
}

#[test]
fn a_run_that_is_saved_in_every_area_ends_as_one_that_is_not() -> Result<()> {
    let game = Game::load(FOLDER)?;
    assert_eq!(game.warnings(), []);
    for seed in 0..10 {
        let (mut unbroken, mut saved) = (Run::new(seed), Run::new(seed));
        for area in 1..=10 {
            clear_area(&game, area, &mut unbroken)?;
            clear_area(&game, area, &mut saved)?;
            saved = serde_json::from_str(&serde_json::to_string(&saved)?)?;
        }
        assert_eq!(saved, unbroken);
        let satchels = saved.hero.variants_of_item("Satchel");
        assert!(satchels.len() > 1 && satchels.iter().all(|(it, _)| !it.parts.is_empty()));
    }
    Ok(())
}
