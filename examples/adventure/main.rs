//! A small game on the sample plane, with loot from enemies, chests, shops, dialogs, quests and
//! events. Answer with a number or the start of a line. Look for the Gilded Idol, and wear it.
//!
//! ```text
//! cargo run --example adventure --features forge,carddef -- [SEED [SAVE_FILE]]
//! ```

mod console;
mod places;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::Display;
use std::io::{self, BufRead, Write};
use std::path::Path;
use std::process::ExitCode;

use console::{Console, InputEnded};
use serde::{Deserialize, Serialize};
use spoils::adventure::Plane;
use spoils::carddef::equipment::{Equipment, EquipmentState, Relics};
use spoils::{DeckPlan, Escaped, Inventory, MemoryDatabase, Player, RewardRng, Stock};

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
    let cards = MemoryDatabase::from_json(include_str!("../../data/cards.json"))?;
    let files = spoils::formats::forge::load_plane(PLANE)?;
    let plane = &files.compile(&cards)?.deny_errors()?;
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
        let worn: Vec<_> = player.equipped().map(|(_slot, item)| item.to_owned()).collect();
        let context = player.context(resolver);
        let mut outcome = self.gear.wear(worn, player, &context);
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
