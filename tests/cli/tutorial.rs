//! The tutorial, followed from an empty folder.

use std::fs;

use tempfile::TempDir;

use crate::transcripts::Shell;

const TUTORIAL: &str = include_str!("../../docs/tutorial.md");

#[test]
#[ignore = "builds a new crate"]
fn every_step_of_the_tutorial_does_what_it_shows() {
    let empty = TempDir::new().unwrap();
    let mut shell = Shell::new(empty.path())
        .with("SPOILS", env!("CARGO_MANIFEST_DIR"))
        .with("CARGO_TARGET_DIR", concat!(env!("CARGO_TARGET_TMPDIR"), "/tutorial"))
        .with("CARGO_TERM_COLOR", "never")
        // Building this test has fetched every crate that the tutorial needs.
        .with("CARGO_NET_OFFLINE", "true");

    for prose_and_block in Vec::from_iter(TUTORIAL.split("```")).chunks_exact(2) {
        let (language, text) = prose_and_block[1].split_once('\n').unwrap();
        match language {
            "console" => shell.replay(text),
            // The one such block installs the command, which `.ci/install` tests.
            "sh" => assert!(text.starts_with("cargo install") && text.lines().count() == 1),
            // Any other block is a file, whose path is the last code in the prose before it.
            _ => {
                let path = shell.folder.join(prose_and_block[0].rsplit('`').nth(1).unwrap());
                fs::create_dir_all(path.parent().unwrap()).unwrap();
                fs::write(path, text).unwrap();
            }
        }
    }
    let report = fs::read_to_string(shell.folder.join("site/index.html")).unwrap();
    assert!(report.contains(r#""name":"Cellar""#));
}
