//! The `spoils` command: a thin shell over the library, for plane authors and scripts.

#![forbid(unsafe_code)]

mod args;
mod commands;
mod failure;
mod input;
mod output;

use std::io::{BufWriter, Write};
use std::process::ExitCode;

use args::{Cli, Command};
use clap::{CommandFactory, Parser};
use failure::Failure;

fn main() -> ExitCode {
    let command = Cli::parse().command;
    let mut out = BufWriter::new(anstream::stdout().lock());
    let outcome = run(command, &mut out);
    let flushed = out.flush().map_err(Failure::from);
    match outcome.and(flushed) {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

fn run(command: Command, out: &mut dyn Write) -> Result<(), Failure> {
    match command {
        Command::Roll(args) => commands::roll::run(&args, out),
        Command::Pool(args) => commands::pool::run(&args, out),
        Command::Odds(args) => commands::odds::run(&args, out),
        Command::Until(args) => commands::until::run(&args, out),
        Command::Tune(args) => commands::tune::run(&args, out),
        Command::Check(args) => commands::check::run(&args, out),
        Command::Find(args) => commands::find::run(&args, out),
        Command::Table(args) => commands::table::run(&args, out),
        Command::Diff(args) => commands::diff::run(&args, out),
        Command::Report(args) => commands::report::run(&args),
        Command::Import(args) => commands::import::run(&args),
        Command::Lsp(args) => commands::lsp::run(&args),
        Command::Schema { kind } => commands::schema::run(kind, out),
        Command::Completions { shell } => {
            // The generator panics if its writer fails, as a closed pipe does.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "spoils", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}
