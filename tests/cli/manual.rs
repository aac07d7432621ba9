//! The manual against the program.

use spoils::Code;

use crate::spoils;

const CHECKING: &str = include_str!("../../docs/checking.md");
const COMMAND_LINE: &str = include_str!("../../docs/command-line.md");

#[test]
fn every_finding_code_is_in_the_manual() {
    for code in Code::ALL {
        assert!(CHECKING.contains(&format!("| `{code}` | {}", code.summary())), "{code}");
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

/// A `cd` holds for the rest of its block. The tutorial has a test of its own.
#[cfg(unix)]
#[test]
fn the_transcripts_are_what_the_program_prints() {
    let checkout = std::path::Path::new(env!("CARGO_MANIFEST_DIR"));
    let folder = tempfile::TempDir::new().unwrap();
    std::os::unix::fs::symlink(checkout.join("data"), folder.path().join("data")).unwrap();
    let manual = std::fs::read_dir(checkout.join("docs")).unwrap().map(|it| it.unwrap().path());
    let pages = manual
        .filter(|path| path.extension().unwrap() == "md" && !path.ends_with("tutorial.md"))
        .chain([checkout.join("README.md")]);
    let text = String::from_iter(pages.map(|path| std::fs::read_to_string(path).unwrap()));

    let blocks = Vec::from_iter(text.split("```").filter_map(|it| it.strip_prefix("console\n")));
    assert!(blocks.len() > 20);
    for block in blocks {
        crate::transcripts::Shell::new(folder.path()).replay(block);
    }
}
