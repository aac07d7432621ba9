//! A small game on the sample plane, with loot from enemies, chests, shops, dialogs, quests and
//! events. Answer with a number or the start of a line. Look for the Gilded Idol, and wear it.
//!
//! ```text
//! cargo run --example adventure --features forge,carddef -- [SEED [SAVE_FILE]]
//! ```

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::ExitCode;

use serde::{Deserialize, Serialize};
use spoils::adventure::{DeckPlan, Dialog, Enemy, Event, MapObject, Plane, Quest, Shop, Stock};
use spoils::carddef::equipment::{Equipment, EquipmentState, Relics};
use spoils::{
    Asset, Context, Escaped, Inventory, MemoryDatabase, OwnedLoot, Player, RandomSource, Receipt,
    Refusal, Requirements, RewardRng, RewardSpec,
};

type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

const PLANE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/adventure/Emberfall");

fn main() -> ExitCode {
    let mut arguments = std::env::args_os().skip(1);
    let Ok(seed) = arguments.next().map_or(Ok(7), |seed| seed.to_string_lossy().parse()) else {
        eprintln!("usage: adventure [SEED [SAVE_FILE]]");
        return ExitCode::FAILURE;
    };
    let save_file = arguments.next().unwrap_or_else(|| "emberfall-save.json".into());
    let played = play(seed, save_file.as_ref(), &mut io::stdin().lock(), &mut io::stdout());
    played
        .inspect_err(|error| eprintln!("{error}"))
        .map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

/// Plays a new game until the player quits or the input ends.
pub fn play(seed: u64, save_file: &Path, input: &mut dyn BufRead, out: &mut dyn Write) -> Result {
    let cards = MemoryDatabase::from_json(include_str!("../data/cards.json"))?;
    let files = spoils::formats::forge::load_plane(PLANE)?;
    let plane = &files.compile(&cards).deny_errors()?;
    let relics = files.read("world/relics.json")?.ok_or("the plane has no relics")?;
    let relics = &Relics::load(relics, plane.resolver())?;
    let draft_deck = files.deck("decks/pilgrim.json", plane.resolver())?;

    let rng = RewardRng::from_seed(seed);
    let player = Inventory::new().with_gold(300).with_shards(4).with_life(15);
    let world = World { seed, rng, player, stocks: BTreeMap::new(), done: BTreeSet::new() };
    let (gear, console) = (Equipment::new(relics, seed), Console { input, out });
    match (Game { plane, relics, draft_deck, save_file, world, gear, console }).run() {
        Err(error) if error.is::<InputEnded>() => Ok(()),
        result => result,
    }
}

struct Game<'a> {
    plane: &'a Plane,
    relics: &'a Relics,
    draft_deck: DeckPlan,
    save_file: &'a Path,
    world: World,
    gear: Equipment,
    console: Console<'a>,
}

/// All that a save holds, besides the equipment's state.
#[derive(Serialize, Deserialize)]
struct World {
    seed: u64,
    rng: RewardRng,
    player: Inventory,
    /// By the shop's place.
    stocks: BTreeMap<String, Stock>,
    /// The places that are cleared, and the quests that are finished.
    done: BTreeSet<String>,
}

impl Game<'_> {
    fn run(&mut self) -> Result {
        loop {
            self.world.player.heal(u64::MAX);
            let places = ["Town", "Crypt", "Quests", "Draft night", "Bag", "Save", "Load", "Quit"];
            let outcome = match places[self.menu("The inn at Emberfall", places)?] {
                "Town" => self.explore("maps/town.tmx"),
                "Crypt" => self.explore("maps/crypt.tmx"),
                "Quests" => self.notice_board(),
                "Draft night" => self.draft(),
                "Bag" => self.bag(),
                "Save" => self.save(),
                "Load" => self.load(),
                _ => return Ok(()),
            };
            match outcome {
                Err(error) if !error.is::<InputEnded>() => self.console.refuse(error)?,
                other => other?,
            }
        }
    }

    fn explore(&mut self, name: &str) -> Result {
        let map = self.plane.map(name).ok_or("the plane has no such map")?;
        let shops = map.shops(self.world.seed);
        let shop_at = |object: &MapObject| shops.iter().find(|(at, _)| at.id() == object.id());
        loop {
            let mut here: Vec<_> = map.objects().iter().collect();
            here.retain(|object| !self.world.done.contains(object.place()));
            here.retain(|object| object.spawns_at(self.plane.resolver().default_difficulty()));
            if let Some(door) = here.iter().position(|object| object.name().ends_with("Door")) {
                here.truncate(door + 1);
            }
            let labels = here.iter().map(|&object| match (shop_at(object), object.enemy()) {
                (Some((_, shop)), _) => shop.name.as_str(),
                (_, Some(enemy)) => enemy.display_name.as_str(),
                _ => object.name(),
            });
            let Some(&object) = here.get(self.menu("Where to?", labels.chain(["Leave"]))?) else {
                return Ok(());
            };
            let mut is_cleared = false;
            if let Some((_, shop)) = shop_at(object) {
                self.shop(shop, object.place())?;
            } else if let Some(arena) = object.arena() {
                let rivals = &arena.enemies[..arena.enemies.len().min(arena.rounds as usize)];
                self.tournament(&arena.event, arena.entry_fee, rivals)?;
            } else if let Some(chest) = object.chest() {
                // From its own stream, so that reloading does not change what it holds.
                let mut rng = object.rng(self.world.seed);
                let context = self.world.player.context(self.plane.resolver());
                let outcome = self.gear.roll(chest, &context, "chest", &mut rng)?;
                let receipt = outcome.pay(&mut self.world.player, self.plane.resolver())?;
                self.console.show(&receipt, &outcome.loot)?;
                is_cleared = true;
            } else if let Some(enemy) = object.enemy() {
                is_cleared = self.fight(enemy)?;
                self.talk(object.defeat_dialog().first().filter(|_| is_cleared))?;
            } else {
                is_cleared = self.talk(object.dialog().first())?.contains("deleteMapObject");
            }
            self.world.done.extend(is_cleared.then(|| object.place().to_owned()));
        }
    }

    /// Stands in for a game of cards. Returns whether the player won.
    fn duel(&mut self, enemy: &Enemy) -> Result<bool> {
        let World { player, rng, .. } = &mut self.world;
        let wound = u64::from(rng.next_word() % (enemy.life * 2 / 3 + 1));
        let (won, name) = (wound < player.life(), Escaped(&enemy.display_name));
        player.take(&Asset::Life, wound.min(player.life().saturating_sub(1)));
        self.console.say(if won {
            format!("You beat {name}.")
        } else {
            format!("{name} wins.")
        })?;
        Ok(won)
    }

    fn fight(&mut self, enemy: &Enemy) -> Result<bool> {
        let fight = enemy.encounter(0, &mut self.world.rng);
        if !self.duel(enemy)? {
            return Ok(false);
        }
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let context = fight.context(&player.context(resolver));
        let mut offer = self.gear.offer(fight.rewards(), &context, "enemy", rng)?;
        while let Some(item) = self.gear.reroll_item(&offer) {
            let options = ["Keep it".to_owned(), format!("Rub the {item} and look again")];
            if self.console.choose(format_args!("You find:\n{}", offer.loot()), options)? == 0 {
                break;
            }
            self.gear.reroll(&mut offer, fight.rewards(), &context)?;
        }
        let outcome = self.gear.accept(offer, &context)?;
        self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)?;
        enemy.next.as_deref().map_or(Ok(true), |next| self.fight(next))
    }

    /// No file holds events, so a game builds its own.
    fn draft(&mut self) -> Result {
        let drafted = self.draft_deck.build(&mut self.world.rng);
        let event = Event::new("Draft night", self.plane.resolver())
            .tier(0.., &spoils::parse(r#"{"type": "cardPackShop"}"#)?)?
            .tier(2.., &[RewardSpec::item(["Arena Coin"])])?
            .tier(3.., &[RewardSpec::card_pack(drafted)])?;
        self.tournament(&event, 50, &self.plane.enemies()[2..5])
    }

    fn tournament(&mut self, event: &Event, fee: u32, rivals: &[Enemy]) -> Result {
        let price = Requirements::new().at_least(Asset::Gold, fee.into());
        if let Err(refusal) = price.pay(&mut self.world.player) {
            return self.console.refuse(refusal);
        }
        self.console.say(format_args!("You pay {fee} gold to enter."))?;
        let mut wins = 0;
        while wins < rivals.len() && self.duel(&rivals[wins])? {
            wins += 1;
        }
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let prizes = event.table(wins as u32);
        let outcome = self.gear.roll(&prizes, &player.context(resolver), "event", rng)?;
        self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)
    }

    fn shop(&mut self, shop: &Shop, place: &str) -> Result {
        let (World { seed, player, stocks, .. }, context) = (&mut self.world, Context::new());
        let stock = stocks.entry(place.to_owned()).or_insert_with(|| shop.stock(*seed, &context));
        loop {
            let wares = stock.slots().iter().map(|slot| match slot.sold {
                true => "Sold out".to_owned(),
                false => format!("{}, {} gold", slot.goods, shop.price(slot, player)),
            });
            let restock = shop.restock_price.map(|shards| format!("Restock, {shards} shards"));
            let options: Vec<_> = wares.chain(restock).chain(["Leave".to_owned()]).collect();
            let title = format!("{} ({})", Escaped(&shop.description), purse(player));
            let deal = match self.console.choose(title, &options)? {
                pick if pick == options.len() - 1 => return Ok(()),
                pick if pick == stock.slots().len() => {
                    shop.restock(stock, player, &context).map(|()| "new wares".to_owned())
                }
                pick => shop.buy(stock, pick, player).map(|goods| goods.to_string()),
            };
            match deal {
                Ok(goods) => self.console.say(format_args!("You pay for {goods}."))?,
                Err(refusal) => self.console.refuse(refusal)?,
            }
        }
    }

    /// Runs a conversation, and returns the keys of the actions that it leaves to the game.
    fn talk(&mut self, mut next: Option<&Dialog>) -> Result<BTreeSet<String>> {
        let (World { player, rng, .. }, resolver) = (&mut self.world, self.plane.resolver());
        let mut deeds = BTreeSet::new();
        while let Some(node) = next {
            let bonuses = player.modifiers(resolver) + self.gear.modifiers();
            let offer = node.roll(&player.context(resolver).modifiers(bonuses), rng);
            if !node.text.is_empty() {
                self.console.say(Escaped(&node.text))?;
            }
            let picks = offer.choices().iter().map(|goods| self.console.choose("Which?", goods));
            let picks = picks.collect::<Result<Vec<_>>>()?;
            self.console.show(&offer.accept(player, &picks, resolver)?, offer.loot())?;
            let actions = node.game_actions.iter().filter_map(|action| action.as_object());
            deeds.extend(actions.flat_map(|action| action.keys().cloned()));

            next = None;
            while next.is_none() && !node.options.is_empty() {
                let names = node.options.iter().map(|option| &option.name);
                let option = &node.options[self.console.choose(purse(player), names)?];
                match option.missing(player) {
                    missing if missing.is_empty() => next = Some(option),
                    missing => self.console.refuse(Refusal::Missing(missing))?,
                }
            }
        }
        Ok(deeds)
    }

    fn notice_board(&mut self) -> Result {
        let mut open: Vec<_> = self.plane.quests().iter().collect();
        open.retain(|quest| !self.world.done.contains(&quest.name));
        let notices = open.iter().map(|it| format!("{}: {}", it.name, it.reward_description));
        let pick = self.menu("The notice board", notices.chain(["Leave".to_owned()]))?;
        open.get(pick).map_or(Ok(()), |quest| self.quest(quest))
    }

    fn quest(&mut self, quest: &Quest) -> Result {
        self.console.say(Escaped(&quest.description))?;
        if quest.offer.is_some() && !self.talk(quest.offer.as_ref())?.contains("issueQuest") {
            return Ok(());
        }
        self.talk(quest.prologue.as_ref())?;
        for stage in &quest.stages {
            self.console.say(Escaped(&stage.description))?;
            self.talk(stage.prologue.as_ref())?;
            // Each stage is one fight: with whoever it names, or else with a goblin on the road.
            let is_named = |enemy: &&Enemy| {
                stage.name.contains(&enemy.name) || stage.description.contains(&enemy.name)
            };
            let named = self.plane.enemies().iter().find(is_named);
            if !self.fight(named.unwrap_or(self.plane.enemy("Turnip Goblin")?))? {
                return self.talk(quest.failure.as_ref()).map(drop);
            }
            self.talk(stage.epilogue.as_ref())?;
        }
        self.world.done.insert(quest.name.clone());
        self.talk(quest.epilogue.as_ref()).map(drop)
    }

    fn bag(&mut self) -> Result {
        let (player, resolver) = (&mut self.world.player, self.plane.resolver());
        while !player.packs().is_empty() {
            let pack = player.open_pack(0)?;
            self.console.say(format_args!("You open the {}.", Escaped(&pack.name)))?;
            for copies in pack.cards.chunk_by(PartialEq::eq) {
                self.console.say(format_args!("  + {} {}", copies.len(), copies[0]))?;
            }
        }
        let cards: u64 = player.cards().map(|(_, copies)| copies).sum();
        let items: Vec<_> = player.items().map(|(name, _)| name.to_owned()).collect();
        let labels = player.items().map(|(name, copies)| {
            let is_worn = player.equipped().any(|(_, worn)| worn == name);
            format!("{name} x{copies}{}", if is_worn { ", worn" } else { "" })
        });
        let title = format!("You own {cards} cards. What will you wear?");
        let pick = self.console.choose(title, labels.chain(["Leave".to_owned()]))?;
        let Some(item) = items.get(pick) else { return Ok(()) };
        player.equip(item, resolver)?;
        self.console.say(format_args!("You put on the {}.", Escaped(item)))?;
        let worn = player.equipped().map(|(_slot, item)| item);
        let outcome = self.gear.wear(worn, &player.context(resolver))?;
        self.console.show(&outcome.pay(player, resolver)?, &outcome.loot)
    }

    fn save(&mut self) -> Result {
        // By way of another file, so that a failed write leaves the last save whole.
        let fresh = self.save_file.with_extension("new");
        std::fs::write(&fresh, serde_json::to_string(&(&self.world, self.gear.state()))?)?;
        std::fs::rename(fresh, self.save_file)?;
        self.console.say("Saved.")
    }

    fn load(&mut self) -> Result {
        let unreadable = |why: &dyn Display| format!("{}: {why}", self.save_file.display());
        let text = std::fs::read_to_string(self.save_file).map_err(|why| unreadable(&why))?;
        let (world, gear): (World, EquipmentState) =
            serde_json::from_str(&text).map_err(|why| unreadable(&why))?;
        (self.world, self.gear) = (world, Equipment::restore(self.relics, gear));
        for card in self.world.player.gone(self.plane.resolver()).cards {
            self.console.say(format_args!("{card} is no longer in the game, but you keep it."))?;
        }
        self.console.say("Loaded.")
    }

    fn menu(&mut self, title: &str, options: impl IntoIterator<Item: Display>) -> Result<usize> {
        self.console.choose(format_args!("{title} ({})", purse(&self.world.player)), options)
    }
}

fn purse(player: &Inventory) -> String {
    let (gold, shards) = (player.gold(), player.shards());
    format!("gold {gold}, shards {shards}, life {}/{}", player.life(), player.max_life())
}

struct Console<'a> {
    input: &'a mut dyn BufRead,
    out: &'a mut dyn Write,
}

#[derive(Debug, thiserror::Error)]
#[error("the input has ended")]
struct InputEnded;

impl Console<'_> {
    fn say(&mut self, line: impl Display) -> Result {
        Ok(writeln!(self.out, "{line}")?)
    }

    fn refuse(&mut self, reason: impl Display) -> Result {
        self.say(format_args!("Sorry, {reason}."))
    }

    fn show(&mut self, receipt: &Receipt, loot: &OwnedLoot) -> Result {
        let received = receipt.received.iter().map(|grant| format!("  + {grant}"));
        let declined = receipt.declined.iter().map(|grant| format!("  {grant}: you have it"));
        let shortfalls = loot.shortfalls.iter().map(|shortfall| format!("  {shortfall}"));
        received.chain(declined).chain(shortfalls).try_for_each(|line| self.say(line))
    }

    fn choose(
        &mut self,
        title: impl Display,
        options: impl IntoIterator<Item: Display>,
    ) -> Result<usize> {
        let options: Vec<_> = options.into_iter().map(|option| option.to_string()).collect();
        self.say(format_args!("\n{title}"))?;
        for (number, option) in (1..).zip(&options) {
            self.say(format_args!("{number:>3}  {}", Escaped(option)))?;
        }
        loop {
            write!(self.out, "> ").and_then(|()| self.out.flush())?;
            let mut line = String::new();
            if self.input.read_line(&mut line)? == 0 {
                return Err(InputEnded.into());
            }
            let answer = line.trim().to_lowercase();
            let by_number = answer.parse().ok().filter(|n| (1..=options.len()).contains(n));
            let starts =
                |it: &String| it.trim_start_matches('"').to_lowercase().starts_with(&answer);
            match by_number.map(|number| number - 1).or_else(|| options.iter().position(starts)) {
                Some(pick) if !answer.is_empty() => return Ok(pick),
                _ => self.say("Type a number, or the start of a line.")?,
            }
        }
    }
}
