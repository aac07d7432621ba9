//! The options of the commands with which an author checks and edits files.

use std::path::PathBuf;

use clap::{Args, ValueEnum};
use spoils::Code;
use spoils::analysis::CheckOptions;

use super::{Inputs, parse};
use crate::input::Whole;

#[derive(Args)]
pub struct Check {
    /// A reward file, `-` for standard input, a game's or a plane's folder, or any one file of those
    #[arg(value_name = "FILE|GAME|PLANE")]
    pub path: PathBuf,
    /// Exit with status 1 on warnings too
    #[arg(long)]
    pub deny_warnings: bool,
    #[command(flatten)]
    pub selection: Selection,
    /// Show each repeat of a finding in full, and every owner
    #[arg(long)]
    pub all: bool,
    /// Print one JSON object for each finding
    #[arg(long, conflicts_with = "format")]
    pub json: bool,
    /// How to print the findings
    #[arg(long, value_enum, ignore_case = true, default_value = "text")]
    pub format: FindingsFormat,
    /// Make the fixes that cannot change what was meant, and report what is left
    #[arg(long)]
    pub fix: bool,
    /// With --fix, also take the suggestion for a misspelt name, where there is just one
    #[arg(long, requires = "fix")]
    pub guess: bool,
    /// With --fix, print the patch and write nothing
    #[arg(long, requires = "fix", conflicts_with_all = ["write_baseline", "json", "format"])]
    pub dry_run: bool,
    /// Report only the findings that this file does not record
    #[arg(long, value_name = "FILE", conflicts_with = "write_baseline")]
    pub baseline: Option<PathBuf>,
    /// Record today's findings in this file, in place of reporting them
    #[arg(long, value_name = "FILE")]
    pub write_baseline: Option<PathBuf>,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum FindingsFormat {
    /// For people, with the source quoted
    Text,
    /// As --json
    Json,
    /// Workflow commands for GitHub Actions
    Github,
}

#[derive(Args)]
pub struct Lsp {
    #[command(flatten)]
    pub selection: Selection,
    /// Changes nothing; some editors add it to every server's command
    #[arg(long, hide = true)]
    stdio: bool,
    /// Changes nothing, since the server ends when the editor closes its input
    #[arg(long = "clientProcessId", hide = true)]
    client_process_id: Option<String>,
    #[command(flatten)]
    pub inputs: Inputs,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum SchemaKind {
    /// One reward entry, or a list of them
    Rewards,
    /// world/enemies.json
    Enemies,
    /// world/shops.json
    Shops,
    /// world/items.json
    Items,
    /// world/quests.json
    Quests,
    /// config.json
    Config,
    /// world/tables.json
    Tables,
    /// A generated deck
    Deck,
    /// Cards in the crate's own format
    Cards,
}

/// Which findings are wanted.
#[derive(Args)]
pub struct Selection {
    /// Leave out findings with this code; repeatable
    #[arg(long, value_name = "CODE", value_delimiter = ',', value_parser = parse::<Code>)]
    allow: Vec<Code>,
    /// Report what Forge's engine would refuse or pay differently [default in a plane]
    #[arg(long, overrides_with = "no_forge")]
    forge: bool,
    /// Leave that out [default for any other file]
    #[arg(long, overrides_with = "forge")]
    no_forge: bool,
}

impl Selection {
    pub fn options(&self, whole: &Whole) -> CheckOptions {
        let forge = self.forge || (whole.plane().is_some() && !self.no_forge);
        CheckOptions::new().forge(forge).allow(self.allow.clone())
    }
}
