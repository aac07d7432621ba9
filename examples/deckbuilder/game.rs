//! A small deckbuilder with no Magic in it, played from its own structs. It has its own rarities,
//! relics and potions, saves and loads halfway down, and prints its odds.
//!
//! ```text
//! cargo run --example deckbuilder
//! ```
//!
//! It needs no feature of `spoils`, since the game reads its files with serde. The `spoils` command
//! takes the same files: see `data/README.md`.

use std::error::Error;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use spoils::analysis::{Goal, Measure};
use spoils::{
    Card, CardDatabase, CardId, Context, Grant, Inputs, Inventory, Item, ItemId, PlayerTable,
    Resolver, RewardRng, RewardSpec, Shop,
};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const SEED: u64 = 7;
const LAST_DEPTH: i64 = 6;

#[derive(Deserialize)]
struct Skill {
    id: u64,
    name: String,
    rarity: String,
    tags: String,
    level: u32,
    power: u32,
}

/// A relic or a potion.
#[derive(Deserialize)]
struct Gear {
    id: u64,
    name: String,
    rarity: String,
    tags: String,
    drop: f64,
}

struct Content {
    skills: Vec<Skill>,
    gear: Vec<Gear>,
}

impl CardDatabase for Content {
    fn for_each_card(&self, visit: &mut dyn FnMut(&Card<'_>)) {
        for skill in &self.skills {
            let card = Card::new(&skill.name).id(CardId::new(skill.id)).rarity(&skill.rarity);
            visit(&card.tags(skill.tags.split('|')).stat("level", skill.level));
        }
    }

    fn for_each_item(&self, visit: &mut dyn FnMut(&Item)) {
        for gear in &self.gear {
            let item = Item::new(&gear.name).id(ItemId::new(gear.id)).rarity(&gear.rarity);
            visit(&item.tags(gear.tags.split('|')).stat("drop", gear.drop));
        }
    }
}

#[derive(Deserialize)]
struct Chest {
    entries: Vec<RewardSpec>,
}

/// What is the same in every run.
struct Game {
    content: Content,
    resolver: Resolver,
    fight: PlayerTable,
    offer: PlayerTable,
    chest: PlayerTable,
    shop: Shop,
}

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

fn rows<T: DeserializeOwned>(sheet: &str) -> csv::Result<Vec<T>> {
    csv::Reader::from_reader(sheet.as_bytes()).deserialize().collect()
}

impl Game {
    fn load() -> Result<Self> {
        let content = Content {
            skills: rows(include_str!("../../data/deckbuilder/cards.csv"))?,
            gear: rows(include_str!("../../data/deckbuilder/items.csv"))?,
        };
        let config = toml::from_str(include_str!("../../data/deckbuilder/config.toml"))?;
        let fight: Vec<RewardSpec> =
            ron::from_str(include_str!("../../data/deckbuilder/fight.ron"))?;
        let offer: RewardSpec = ron::from_str(include_str!("../../data/deckbuilder/offer.ron"))?;
        let chest: Chest = toml::from_str(include_str!("../../data/deckbuilder/chest.toml"))?;
        let wares = spoils::parse(include_str!("../../data/deckbuilder/shop.json"))?;

        let resolver = Resolver::builder().config(config).build(&content)?;
        Ok(Self {
            fight: resolver.compile_for_player(&fight)?,
            offer: resolver.compile_for_player(&[offer])?,
            chest: resolver.compile_for_player(&chest.entries)?,
            shop: Shop::new("Chandler", resolver.compile_for_player(&wares)?),
            content,
            resolver,
        })
    }

    /// What the game supplies to the tables' formulas.
    fn inputs(&self, depth: i64) -> Result<Inputs> {
        let mut inputs = self.resolver.inputs();
        inputs.set("depth", depth)?;
        Ok(inputs)
    }

    /// A fight, a choice of cards, and on every second floor a chest.
    fn play_floor(&self, depth: i64, Run { player, rng }: &mut Run) -> Result<()> {
        println!("depth {depth}");
        let inputs = self.inputs(depth)?;
        let context = Context::new().inputs(&inputs);

        let spoils = self.fight.roll(player, &context, rng);
        spoils.iter().for_each(|grant| println!("  won {grant}"));
        player.apply(&spoils, &self.resolver)?;

        let offer = self.offer.roll(player, &context, rng);
        if let Some(best) = offer.iter().max_by_key(|&grant| self.power(grant)) {
            println!("  chose {best}");
            player.apply(best, &self.resolver)?;
        }

        if depth % 2 == 0 {
            let chest = self.chest.roll(player, &context, rng);
            for (position, grant) in chest.iter().enumerate() {
                match chest.instead_of(position) {
                    Some(relic) => println!("  found {grant}, instead of {relic}"),
                    None => println!("  found {grant}"),
                }
            }
            player.apply(&chest, &self.resolver)?;
        }
        Ok(())
    }

    /// A grant has the game's own id.
    fn power(&self, grant: Grant<'_>) -> Option<u32> {
        let Grant::Card(card) = grant else { return None };
        let skill = self.content.skills.iter().find(|skill| skill.id == card.id().get())?;
        Some(skill.power)
    }

    /// Buys from left to right, as far as the gold goes.
    fn go_shopping(&self, player: &mut Inventory, context: &Context<'_>) {
        println!("the {}, with {} gold", self.shop.name, player.gold());
        let mut stock = self.shop.stock(SEED, player, context);
        for position in 0..stock.slots().len() {
            let slot = &stock.slots()[position];
            print!("  {} for {}: ", slot.goods, self.shop.price(slot, player));
            match self.shop.buy(&mut stock, position, player) {
                Ok(_) => println!("bought"),
                Err(refusal) => println!("{refusal}"),
            }
        }
    }

    /// As they stand for this player, with their runs of bad luck and their relics.
    fn print_odds(&self, player: &Inventory, context: &Context<'_>) -> Result<()> {
        println!("cards in the next offer");
        for (rarity, mean) in self.offer.odds(player, context).total.rarity_names() {
            println!("  {mean:.3} {rarity}");
        }
        let potions = self.fight.long_run_odds(player, context)?.mean(Measure::Items);
        println!("potions for each fight, in the long run: {potions:.3}");
        for (what, table, goal) in [
            ("offers until a fabled card", &self.offer, Goal::get("rarity:fabled")),
            ("chests until every relic", &self.chest, Goal::collect()),
        ] {
            if let Some(mean) = table.until(&goal, player, context)?.mean {
                println!("{what}, on average: {mean:.1}");
            }
        }
        Ok(())
    }
}

fn main() -> Result<()> {
    let game = Game::load()?;
    let mut run = Run::new(SEED);
    for depth in 1..=3 {
        game.play_floor(depth, &mut run)?;
    }

    let save = ron::to_string(&run)?;
    println!("saved {} bytes, and loaded them", save.len());
    let mut run: Run = ron::from_str(&save)?;

    for depth in 4..=LAST_DEPTH {
        game.play_floor(depth, &mut run)?;
    }
    let inputs = game.inputs(LAST_DEPTH)?;
    let context = Context::new().inputs(&inputs);
    game.go_shopping(&mut run.player, &context);
    game.print_odds(&run.player, &context)
}

#[test]
fn a_run_that_is_saved_on_every_floor_ends_as_one_that_is_not() -> Result<()> {
    let game = Game::load()?;
    for table in [&game.fight, &game.offer, &game.chest, game.shop.rewards()] {
        assert_eq!(table.warnings(), []);
    }
    for seed in 0..20 {
        let (mut unbroken, mut saved) = (Run::new(seed), Run::new(seed));
        for depth in 1..=LAST_DEPTH {
            game.play_floor(depth, &mut unbroken)?;
            game.play_floor(depth, &mut saved)?;
            saved = ron::from_str(&ron::to_string(&saved)?)?;
        }
        assert_eq!(saved, unbroken);
        assert_eq!(saved.player.cards().map(|(_, copies)| copies).sum::<u64>(), 6);
    }
    Ok(())
}
