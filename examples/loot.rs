//! Rolls a reward file against the sample cards, as if the player had just beaten the sample goblin.
//!
//! ```text
//! cargo run --example loot
//! cargo run --example loot -- data/rewards/one-of.json 7
//! ```

use std::error::Error;
use std::fs;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use spoils::{
    Context, Deck, DeckRef, Escaped, Grant, Inventory, Item, Loot, MemoryDatabase, Resolver,
    RewardRng, RewardSpec, Source,
};

const USAGE: &str = "usage: cargo run --example loot -- [REWARD_FILE [SEED]]";
const GOBLIN: &str = include_str!("../data/rewards/goblin.json");
const DEFAULT_SEED: u64 = 42;

fn main() -> ExitCode {
    match run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{error}");
            ExitCode::FAILURE
        }
    }
}

fn run() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let (file, seed) = match arguments.as_slice() {
        [] => (None, DEFAULT_SEED),
        [flag, ..] if flag == "--help" || flag == "-h" => {
            return Ok(writeln!(io::stdout(), "{USAGE}")?);
        }
        [file] => (Some(Path::new(file)), DEFAULT_SEED),
        [file, seed] => (Some(Path::new(file)), parse_seed(&seed.to_string_lossy())?),
        _ => return Err(USAGE.into()),
    };
    let source = file.map_or_else(|| Ok(Source::new("data/rewards/goblin.json", GOBLIN)), read)?;

    // Once, while the game loads: all that can fail happens here.
    let entries = spoils::parse(&source)?;
    let resolver = resolver(&entries, file.and_then(Path::parent).unwrap_or(Path::new("")))?;
    let table = resolver.compile_for_player(&entries)?;
    table.warnings().iter().for_each(|warning| eprintln!("{warning}"));
    let deck = resolver.prepare_deck(&Deck::from_dck(include_str!("../data/decks/goblins.dck"))?);

    // After each fight.
    let mut player = Inventory::new();
    let context = Context::new().enemy_deck(&deck);
    let loot = table.roll(&mut player, &context, &mut RewardRng::from_seed(seed));

    let name = Escaped(source.name().unwrap_or_default());
    Ok(print(&format!("Loot from {name}, seed {seed}:"), &loot)?)
}

/// The sample cards, items and tables, with the decks that `entries` name beside their file.
fn resolver(entries: &[RewardSpec], folder: &Path) -> Result<Resolver, Box<dyn Error>> {
    let items: Vec<serde_json::Value> = serde_json::from_str(include_str!("../data/items.json"))?;
    let mut builder = Resolver::builder()
        .items(items.iter().filter_map(|item| item["name"].as_str()).map(Item::new))
        .tables(spoils::parse_tables(include_str!("../data/tables.json"))?)
        .custom("xp");
    for name in entries.iter().flat_map(RewardSpec::decks) {
        // Compiling warns of a deck that is not supplied, at the entry that asks for it.
        if let DeckRef::Path(path) = &name
            && let file = folder.join(path)
            && file.is_file()
        {
            builder = builder.deck(name, Deck::from_dck(read(&file)?)?);
        }
    }
    Ok(builder.build(&MemoryDatabase::from_json(include_str!("../data/cards.json"))?)?)
}

fn print(title: &str, loot: &Loot) -> io::Result<()> {
    let mut out = io::stdout().lock();
    writeln!(out, "{title}")?;
    for grant in loot {
        writeln!(out, "  {grant}")?;
        if let Grant::CardPack(pack) | Grant::Deck(pack) = grant {
            let cards: Vec<_> = pack.cards().collect();
            for copies in cards.chunk_by(PartialEq::eq) {
                writeln!(out, "    {:>2} {}", copies.len(), copies[0])?;
            }
        }
    }
    if loot.is_empty() {
        writeln!(out, "  nothing")?;
    }
    loot.shortfalls().try_for_each(|shortfall| writeln!(out, "  ({shortfall})"))
}

fn read(path: &Path) -> Result<Source, Box<dyn Error>> {
    let name = path.display().to_string();
    let text =
        fs::read_to_string(path).map_err(|why| format!("cannot read {}: {why}", Escaped(&name)))?;
    Ok(Source::new(name, text))
}

fn parse_seed(text: &str) -> Result<u64, String> {
    text.parse().map_err(|_| {
        format!("a seed is a whole number from 0 to {}, not `{}`\n{USAGE}", u64::MAX, Escaped(text))
    })
}
