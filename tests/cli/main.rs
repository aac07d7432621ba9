//! The `spoils` command, run as a script would run it.

mod commands;
mod conduct;
mod corpus;
mod economy;
mod fixes;
mod folder;
mod games;
mod gating;
mod in_any_state;
mod items;
mod lsp;
mod manual;
mod many_rolls;
mod own_rules;
mod planes;
mod safety;
mod schemas;
mod single_files;
#[cfg(unix)]
mod transcripts;
#[cfg(unix)]
mod tutorial;

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

const PLANE: &str = "data/adventure/Emberfall";

struct Run {
    status: i32,
    stdout: String,
    stderr: String,
}

fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_spoils"));
    command.args(args).current_dir(env!("CARGO_MANIFEST_DIR")).env_remove("CLICOLOR_FORCE");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

fn spoils(args: &[&str]) -> Run {
    spoils_reading("", args)
}

fn spoils_reading(input: &str, args: &[&str]) -> Run {
    let mut child = command(args).spawn().unwrap();
    // A command that fails early never reads it.
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    Run {
        status: output.status.code().expect("no signal ends it"),
        stdout: String::from_utf8(output.stdout).unwrap(),
        stderr: String::from_utf8(output.stderr).unwrap(),
    }
}

impl Run {
    /// The JSON on each line of a run that went well.
    #[track_caller]
    fn lines(&self) -> Vec<Value> {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
    }
}
