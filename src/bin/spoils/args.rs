//! The commands and their options. These names are a contract: add to them, but change none.

mod authoring;
mod questions;

use std::path::{Path, PathBuf};

pub use authoring::{Check, FindingsFormat, Lsp, SchemaKind};
use clap::{Args, Parser, Subcommand, ValueEnum};
pub use questions::{Odds, Tune, Until};
use spoils::{Amounts, Colors, Diagnostic};

use crate::output::findings;

/// Rolls, explains and checks loot tables, and the planes of Forge's Adventure Mode.
#[derive(Parser)]
#[command(
    name = "spoils",
    version,
    after_help = "\
Examples:
  echo '{\"type\": \"card\", \"count\": 3, \"subTypes\": [\"Dragon\"]}' | spoils roll - --seed 1
  spoils odds goblin.json --deck goblins.dck --difficulty hard
  spoils until assets/loot --source banner --get Featured --within 90
  spoils diff assets/loot assets/loot --mod mods/flutes
  spoils pool res/adventure/Shandalar --shop Red1 --why 'Lightning Bolt'
  spoils check res/adventure/Shandalar
  spoils find res/adventure/Shandalar 'Serra Angel'
  spoils report res/adventure/Shandalar -o shandalar.html

Exit status: 0 fine, 1 the input has errors, 2 wrong usage or a file that cannot be read."
)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    /// Roll rewards, and print what they pay
    #[command(after_help = "\
Examples:
  spoils roll goblin.json --deck goblins.dck --seed 7
  spoils roll res/adventure/Shandalar --enemy Goblin --times 1000 --json")]
    Roll(Roll),
    /// List the cards and items that each entry can give, and what narrows them
    #[command(after_help = "\
Examples:
  spoils pool dragons.json --cards res
  spoils pool res/adventure/Shandalar --shop Red1 --why 'Lightning Bolt'")]
    Pool(Pool),
    /// Work out the chances, amounts and worth of each entry
    #[command(after_help = "\
Examples:
  spoils odds goblin.json --deck goblins.dck
  spoils odds res/adventure/Shandalar --enemy Goblin --total --json
  spoils odds assets/loot --source banner --rolls 100 --var misses=60
  spoils odds data/action --source monster --get 'Iron Ore' --rolls 40")]
    Odds(Odds),
    /// Work out how many rolls it takes to get something
    #[command(after_help = "\
Examples:
  spoils until assets/loot --source banner --get Featured --amount 7 --within 600
  spoils until pack.json --cards cards.json --collect --owned mine.txt
  spoils until res/adventure/Shandalar --enemy Goblin --get gold --amount 1000
  spoils until data/action --source elite --get Sword --having variant:rare --having part:Flaming")]
    Until(Until),

    /// Find the value of a constant at which something takes as long as it should
    #[command(after_help = "\
Examples:
  spoils tune data/action --source boss --get 'Barrow Crown' --vary crown_rate --mean 25
  spoils tune data/action --source boss --get 'Barrow Crown' --vary crown_rate --within 10 --chance 50%")]
    Tune(Tune),
    /// Report every fault of a file, a game or a plane, and mend those that can be
    #[command(after_help = "\
Examples:
  spoils check goblin.json --forge
  spoils check res/adventure/Shandalar --allow unused-field --deny-warnings
  spoils check res/adventure/Shandalar --fix --dry-run
  spoils check res/adventure/Shandalar --baseline known.json --format github")]
    Check(Check),
    /// Say where in a game or a plane a card or item can drop, or why nowhere
    #[command(after_help = "\
Example:
  spoils find res/adventure/Shandalar 'Serra Angel' --difficulty easy")]
    Find(Find),
    /// List what each table of a game or place of a plane pays, to sort or to open in a spreadsheet
    #[command(after_help = "\
Examples:
  spoils table res/adventure/Shandalar --price life=100 --sort gold
  spoils table res/adventure/Shandalar --csv > economy.csv
  spoils table res/adventure/Shandalar --unobtainable")]
    Table(Table),
    /// Say what a player would notice between two games, planes or files
    #[command(after_help = "\
Examples:
  spoils diff old/Shandalar new/Shandalar --cards res
  spoils diff old.json new.json --exit-code --format markdown")]
    Diff(Diff),
    /// Write a game's or a plane's odds, drops and findings as one web page that works offline
    #[command(after_help = "\
Example:
  spoils report res/adventure/Shandalar -o shandalar.html")]
    Report(Report),
    /// Convert cards to the compact format that a game can ship
    #[command(after_help = "\
Example:
  spoils import --cards default-cards.jsonl.gz --cards M21.json -o cards.json")]
    Import(Import),
    /// Serve an editor: findings while typing, fixes, odds on hover, completion and definitions
    #[command(after_help = "\
Example, as the command that an editor starts:
  spoils lsp --cards forge/res")]
    Lsp(Lsp),
    /// Print the JSON Schema with which editors complete and check a kind of file
    #[command(after_help = "\
Examples:
  spoils schema > reward.schema.json
  spoils schema enemies > enemies.schema.json")]
    Schema {
        /// The kind of file
        #[arg(value_enum, ignore_case = true, default_value = "rewards")]
        kind: SchemaKind,
    },
    /// Print a script that completes this command in a shell
    #[command(after_help = "\
Example:
  spoils completions bash > ~/.local/share/bash-completion/completions/spoils")]
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
}

#[derive(Args)]
pub struct Roll {
    #[command(flatten)]
    pub target: Target,
    /// The seed [default: a new one, which is printed]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// How many times to roll
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub times: u64,
    /// Add what each roll grants to what the player owns, with the cards in packs
    #[arg(long)]
    pub keep: bool,
    /// Print one JSON object for each roll
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Pool {
    #[command(flatten)]
    pub target: Target,
    /// Say what keeps this card or item out of each entry
    #[arg(long, value_name = "NAME")]
    pub why: Option<String>,
    /// List every name, not only the first few
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object for each entry
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Find {
    /// A game's or a plane's folder, a reward file or a tables file
    #[arg(value_name = "GAME|PLANE|FILE")]
    pub plane: PathBuf,
    /// The name of a card or an item
    pub name: String,
    /// List every source, not only the best
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object for each source
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Table {
    /// A game's or a plane's folder, a reward file or a tables file
    #[arg(value_name = "GAME|PLANE|FILE")]
    pub path: PathBuf,
    /// List instead the legal cards and the items that no place gives
    #[arg(long)]
    pub unobtainable: bool,
    /// Put the highest in this column first [default: worth for people, else as written]
    #[arg(long, value_name = "COLUMN", conflicts_with = "unobtainable")]
    #[arg(value_parser = ["gold", "life", "shards", "cards", "items", "packs", "worth", "pays"])]
    pub sort: Option<String>,
    /// Print CSV, for a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print one JSON object for each row
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Diff {
    /// A game's or a plane's folder, a reward file or a tables file
    pub old: PathBuf,
    /// Its new version, to which alone --mod applies
    pub new: PathBuf,
    /// Exit with status 1 if anything differs
    #[arg(long)]
    pub exit_code: bool,
    /// How to print the differences
    #[arg(long, value_enum, default_value = "text", conflicts_with = "json")]
    pub format: DiffFormat,
    /// List every place and name, not only the first
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object for each difference
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum DiffFormat {
    /// For a terminal
    Text,
    /// For a pull request
    Markdown,
    /// As --json
    Json,
}

#[derive(Args)]
pub struct Report {
    /// A game's or a plane's folder, a reward file or a tables file
    #[arg(value_name = "GAME|PLANE|FILE")]
    pub plane: PathBuf,
    /// The HTML file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
pub struct Import {
    /// A Forge `res` folder, or a Scryfall, MTGJSON, CSV or spoils card file; repeatable
    #[arg(long, value_name = "PATH", required = true)]
    pub cards: Vec<PathBuf>,
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    pub output: PathBuf,
}

/// The rewards that a command works on.
#[derive(Args)]
pub struct Target {
    /// A reward file, or `-` for standard input; a game's folder or a tables file, with --source; or a
    /// plane's folder, with --enemy, --shop or --source
    #[arg(value_name = "FILE|GAME|PLANE")]
    pub path: PathBuf,
    /// The plane's enemy
    #[arg(long, value_name = "NAME", conflicts_with = "shop")]
    pub enemy: Option<String>,
    /// The plane's shop
    #[arg(long, value_name = "NAME")]
    pub shop: Option<String>,
    /// A game's table, or any place of a plane, as `spoils table` names it
    #[arg(long, value_name = "NAME", conflicts_with_all = ["enemy", "shop"])]
    pub source: Option<String>,
}

/// What rewards are resolved against.
#[derive(Args, Clone)]
#[command(next_help_heading = "Cards and rules")]
pub struct Inputs {
    /// A folder to lay over the GAME, whose files replace what has the same name; repeatable
    #[arg(long = "mod", value_name = "DIR")]
    pub mods: Vec<PathBuf>,
    /// A Forge `res` folder, or a Scryfall, MTGJSON, CSV or spoils card file; repeatable [default:
    /// the GAME's own, or the `res` that holds the PLANE; for a FILE with no data, the built-in samples]
    #[arg(long, value_name = "PATH")]
    pub cards: Vec<PathBuf>,
    /// The `common` folder that the PLANE lies over [default: the one beside it, or else the one in
    /// the `res` of --cards]
    #[arg(long, value_name = "DIR")]
    pub common: Option<PathBuf>,
    /// A config, such as Forge's config.json, in JSON, RON or TOML [default: the GAME's or the PLANE's]
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    /// Items, such as Forge's items.json, in JSON, RON, TOML or CSV; without a catalogue, any item
    /// name will do
    #[arg(long, value_name = "FILE")]
    pub items: Option<PathBuf>,
    /// Shared tables, for entries of type `table`, in JSON, RON or TOML
    #[arg(long, value_name = "FILE")]
    pub tables: Option<PathBuf>,
    /// Register a name for entries of type `custom`; repeatable
    #[arg(long, value_name = "NAME")]
    pub custom: Vec<String>,
    /// The gold that `shards`, `life`, a `pack`, a rarity or a custom reward is worth; repeatable
    #[arg(long, value_name = "NAME=GOLD", value_parser = price)]
    pub price: Vec<(String, u32)>,
    /// Whether amounts are as Forge's wiki says, or as its engine does
    #[arg(long, value_enum, ignore_case = true, default_value = "documented")]
    pub amounts: AmountsArg,

    /// The enemy's .dck, for `deckCard`
    #[arg(long, value_name = "FILE", help_heading = "Circumstances")]
    pub deck: Option<PathBuf>,
    /// easy, normal, hard, insane, or one of the config's own
    #[arg(long, value_name = "NAME", help_heading = "Circumstances")]
    pub difficulty: Option<String>,
    /// The player's colours, for `colorID`, such as WU; C for none
    #[arg(long, value_name = "WUBRG", value_parser = parse::<Colors>, help_heading = "Circumstances")]
    pub colors: Option<Colors>,
    /// Set a flag that `when` tests; repeatable
    #[arg(long, value_name = "NAME", help_heading = "Circumstances")]
    pub flag: Vec<String>,
    /// Give one of the config's variables a value; repeatable
    #[arg(long, value_name = "NAME=N", value_parser = variable, help_heading = "Circumstances")]
    pub var: Vec<(String, i64)>,
    /// Give the `pity` of this key a run of misses; repeatable
    #[arg(long, value_name = "KEY=N", value_parser = misses, help_heading = "Circumstances")]
    pub misses: Vec<(String, u32)>,
    /// The items and cards that the player has, as lines such as `2 Iron Ore`
    #[arg(long, value_name = "FILE", help_heading = "Circumstances")]
    pub owned: Option<PathBuf>,
    /// Count the standing bonuses of an equipped item; repeatable
    #[arg(long, value_name = "ITEM", help_heading = "Circumstances")]
    pub equip: Vec<String>,
    /// Item definitions, for --equip and `check` [default: the GAME's or the PLANE's]
    #[arg(long, value_name = "FILE", help_heading = "Circumstances")]
    pub relics: Option<PathBuf>,
}

impl Inputs {
    /// The files of rules, and the deck, that options name.
    pub fn named_files(&self) -> impl Iterator<Item = &Path> {
        let options = [&self.config, &self.items, &self.tables, &self.relics, &self.deck];
        options.into_iter().filter_map(|option| option.as_deref())
    }

    /// Returns `subject`, with every file and folder of cards that the options name.
    pub fn paths_with<'a>(&'a self, subject: &'a Path) -> Vec<&'a Path> {
        let others = self.cards.iter().chain(&self.owned).map(PathBuf::as_path);
        self.named_files().chain(others).chain([subject]).collect()
    }
}

#[derive(Clone, Copy, Debug, ValueEnum)]
pub enum AmountsArg {
    Documented,
    Forge,
}

impl From<AmountsArg> for Amounts {
    fn from(amounts: AmountsArg) -> Self {
        match amounts {
            AmountsArg::Documented => Self::Documented,
            AmountsArg::Forge => Self::Forge,
        }
    }
}

fn parse<T: std::str::FromStr<Err = Diagnostic>>(text: &str) -> Result<T, String> {
    text.parse().map_err(|fault| findings::with_help(&fault))
}

fn price(text: &str) -> Result<(String, u32), &'static str> {
    named_number(text).ok_or("expected a name, `=` and a whole number of gold, as in shards=20")
}

fn variable(text: &str) -> Result<(String, i64), &'static str> {
    named_number(text).ok_or("expected a name, `=` and a whole number, as in luck=3")
}

fn misses(text: &str) -> Result<(String, u32), &'static str> {
    named_number(text).ok_or("expected a pity's key, `=` and a whole number, as in crown=39")
}

fn named_number<T: std::str::FromStr>(text: &str) -> Option<(String, T)> {
    let (name, number) = text.rsplit_once('=')?;
    Some((name.trim().to_owned(), number.trim().parse().ok()?))
}
