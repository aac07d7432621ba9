//! The options of the commands that work out odds.

use clap::{ArgGroup, Args};

use super::{Inputs, Target};

const WHAT: &str = "A card's, item's or custom reward's name; `gold`, `shards` or `life`; or any card or item with a \
    `rarity:NAME`, `tag:NAME`, `variant:NAME` or `part:NAME`";

const HAVING: &str = "Count only what also has a `rarity:NAME`, `tag:NAME`, `variant:NAME` or `part:NAME`, or a \
    number or stat such as `damage>=15` or `level<=3`; repeatable";

#[derive(Args)]
pub struct Odds {
    #[command(flatten)]
    pub target: Target,
    /// Give only the odds of all entries together
    #[arg(long)]
    pub total: bool,
    /// Give the odds of so many rolls in a row, together
    #[arg(long, value_name = "N", conflicts_with = "long_run")]
    pub rolls: Option<u64>,
    /// Give the odds of one roll after very many, wherever those leave the variables
    #[arg(long)]
    pub long_run: bool,
    /// Give only how many of this come; see `until --get`
    #[arg(long, value_name = "WHAT", conflicts_with = "long_run")]
    pub get: Option<String>,
    #[arg(long, value_name = "TERM", requires = "get", help = HAVING)]
    pub having: Vec<String>,
    /// List every card, not only the likeliest
    #[arg(long)]
    pub all: bool,
    /// Print the chance and the mean of each card and item as CSV, or with --get the chance of each amount
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print one JSON object for each entry
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
#[command(group = ArgGroup::new("goal").required(true))]
pub struct Until {
    #[command(flatten)]
    pub target: Target,
    #[arg(long, value_name = "WHAT", group = "goal", help = WHAT)]
    pub get: Option<String>,
    #[arg(long, value_name = "TERM", conflicts_with = "collect", help = HAVING)]
    pub having: Vec<String>,
    /// Wait for every card and item that the entries can give
    #[arg(long, group = "goal")]
    pub collect: bool,
    /// How many of it, or of each
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub amount: u64,
    /// Also give the chance within so many rolls
    #[arg(long, value_name = "N")]
    pub within: Option<u64>,
    /// Print the chance so far at each number of rolls, as CSV
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Args)]
#[command(group = ArgGroup::new("pace").required(true))]
pub struct Tune {
    #[command(flatten)]
    pub target: Target,
    #[arg(long, value_name = "WHAT", help = WHAT)]
    pub get: String,
    #[arg(long, value_name = "TERM", help = HAVING)]
    pub having: Vec<String>,
    /// How many of it
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    pub amount: u64,
    /// The constant of the config whose value is sought
    #[arg(long, value_name = "CONSTANT")]
    pub vary: String,
    /// It is to take so many rolls on average
    #[arg(long, value_name = "N", group = "pace")]
    pub mean: Option<f64>,
    /// It is to come within so many rolls, with the --chance
    #[arg(long, value_name = "N", group = "pace", requires = "chance")]
    pub within: Option<u64>,
    /// The chance for --within, such as 0.9 or 90%
    #[arg(long, value_name = "P", requires = "within", conflicts_with = "mean", value_parser = chance)]
    pub chance: Option<f64>,
    /// Print one JSON object
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub inputs: Inputs,
}

fn chance(text: &str) -> Result<f64, std::num::ParseFloatError> {
    match text.strip_suffix('%') {
        Some(percent) => Ok(percent.trim().parse::<f64>()? / 100.0),
        None => text.parse(),
    }
}
