//! The manual against the program.

use std::process::Command;

use spoils::Code;
use tempfile::TempDir;

use crate::spoils;

const COMMAND_LINE: &str = include_str!("../../docs/command-line.md");

#[test]
fn every_finding_code_is_in_the_manual() {
    for code in Code::ALL {
        assert!(COMMAND_LINE.contains(&format!("| `{code}` | {}", code.summary())), "{code}");
    }
}

#[test]
fn every_command_has_examples_and_every_option_is_in_the_manual() {
    let help = spoils(&["--help"]).stdout;
    let listed = help.lines().skip_while(|line| *line != "Commands:").skip(1);
    let commands: Vec<_> = listed
        .map_while(|line| line.split_whitespace().next())
        .filter(|&name| name != "help")
        .collect();
    assert!(commands.contains(&"roll"), "{help}");
    for command in commands {
        let help = spoils(&[command, "--help"]).stdout;
        assert!(help.contains("Example"), "{command}");
        let words = help.split(|c: char| !c.is_ascii_lowercase() && c != '-');
        for option in
            words.filter(|word| word.starts_with("--") && !["--help", "--output"].contains(word))
        {
            assert!(COMMAND_LINE.contains(option), "{command} {option}");
        }
    }
}

/// Each command of a block with its output, after the folder in which it runs.
#[cfg(unix)]
fn transcripts_of(block: &str) -> Vec<(&str, &str)> {
    let mut within = ".";
    let mut transcripts = Vec::new();
    for transcript in block.split("\n$ ").skip(1) {
        match transcript.strip_prefix("cd ") {
            Some(folder) => within = folder,
            None => transcripts.push((within, transcript)),
        }
    }
    transcripts
}

/// Each `$ ` line of a `console` block is run, and must print the lines under it. `...` stands for
/// any lines, and a `cd` holds for the rest of its block.
#[cfg(unix)]
#[test]
fn the_transcripts_are_what_the_program_prints() {
    let folder = TempDir::new().unwrap();
    std::os::unix::fs::symlink(
        concat!(env!("CARGO_MANIFEST_DIR"), "/data"),
        folder.path().join("data"),
    )
    .unwrap();
    let programs = std::path::Path::new(env!("CARGO_BIN_EXE_spoils")).parent().unwrap();
    let path = format!("{}:{}", programs.display(), std::env::var("PATH").unwrap());
    for page in [
        include_str!("../../README.md"),
        COMMAND_LINE,
        include_str!("../../docs/authoring.md"),
        include_str!("../../docs/economy.md"),
        include_str!("../../docs/games.md"),
        include_str!("../../docs/many-rolls.md"),
        include_str!("../../docs/cookbook.md"),
    ] {
        let blocks = page.split("```console").skip(1).filter_map(|block| block.split("```").next());
        let transcripts: Vec<_> = blocks.flat_map(transcripts_of).collect();
        assert!(!transcripts.is_empty());
        for (within, transcript) in transcripts {
            let (line, shown) = transcript.split_once('\n').unwrap_or((transcript, ""));
            let mut shell = Command::new("sh");
            shell
                .args(["-c", &format!("exec 2>&1; {line}")])
                .current_dir(folder.path().join(within))
                .env("PATH", &path);
            let printed =
                String::from_utf8(shell.env_remove("CLICOLOR_FORCE").output().unwrap().stdout)
                    .unwrap();
            let mut rest = printed.as_str();
            for (index, part) in format!("{}\n", shown.trim_end()).split("...\n").enumerate() {
                let at = rest.find(part.trim_end()).filter(|&at| at == 0 || index > 0);
                rest = &rest[at.unwrap_or_else(|| panic!("`{line}` prints:\n{printed}"))
                    + part.trim_end().len()..];
            }
            assert!(
                shown.trim_end().ends_with("...") || rest.trim().is_empty(),
                "`{line}` prints:\n{printed}"
            );
        }
    }
}
