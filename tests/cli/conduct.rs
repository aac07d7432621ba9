//! What holds for every command: exit statuses, pipes, terminals and written files.

use std::fs;
use std::io::Read;

use tempfile::TempDir;

use crate::{PLANE, command, spoils, spoils_reading};

#[test]
fn faulty_input_ends_with_1_and_prints_no_result() {
    for command in ["roll", "pool", "odds"] {
        for input in ["", "[{", r#"{"type": "glod"}"#] {
            let run = spoils_reading(input, &[command, "-", "--json"]);
            assert_eq!((run.status, run.stdout.as_str()), (1, ""), "{command} on {input}");
            assert!(
                run.stderr.starts_with("error[") && run.stderr.contains("<stdin>"),
                "{}",
                run.stderr
            );
        }
    }
}

#[test]
fn wrong_usage_and_unreadable_files_end_with_2_and_name_the_cause() {
    let gold = "data/rewards/gold.json";
    let cases: [(&[&str], &str); 10] = [
        (&["roll", "absent.json"], "absent.json"),
        (&["check", "absent.json"], "absent.json"),
        (&["roll", gold, "--cards", "absent"], "absent"),
        (&["roll", gold, "--deck", "absent.dck"], "absent.dck"),
        (&["roll", gold, "--colors", "WX"], "WX"),
        (&["roll", gold, "--equip", "Hat"], "Hat"),
        (&["roll", PLANE], "--enemy"),
        (&["roll", PLANE, "--enemy", "Turnip Gobiln"], "Turnip Goblin"),
        (&["check", gold, "--allow", "empty-pol"], "empty-pool"),
        (&["import", "--cards", "data/cards.json", "-o", "absent/cards.json"], "absent/cards.json"),
    ];
    for (args, cause) in cases {
        let run = spoils(args);
        assert!(
            run.status == 2 && run.stderr.contains(cause),
            "{args:?}: {} {}",
            run.status,
            run.stderr
        );
    }
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    for format in [&["--json"][..], &[]] {
        let args = ["roll", "data/rewards/gold.json", "--seed", "1", "--times", "1000000000000"];
        let mut child = command(&[&args, format].concat()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), Vec::new()));
    }
}

#[test]
fn control_characters_in_names_do_not_reach_the_terminal() {
    // JSON escapes, and raw characters as the quoted source line holds them.
    let name = "Evil\\u001b[2J\\u0007\\r\u{9b}31m\u{202e}\u{7f}";
    let folder = TempDir::new().unwrap();
    let cards = folder.path().join("cards.json");
    let printing = format!(r#"{{"set": "{name}", "rarity": "rare"}}"#);
    fs::write(
        &cards,
        format!(r#"{{"format": "spoils-cards", "version": 1, "cards": [{{"name": "{name}", "printings": [{printing}]}}]}}"#),
    )
    .unwrap();
    let rewards =
        format!(r#"[{{}}, {{"type": "item", "itemName": "{name}"}}, {{"cardName": "{name}s"}}]"#);
    for command in ["roll", "pool", "odds", "check"] {
        for format in [&["--json"][..], &[]] {
            let args = [&[command, "-", "--cards", cards.to_str().unwrap()], format].concat();
            let run = spoils_reading(&rewards, &args);
            assert!(run.status == 0 && run.stdout.contains("Evil"), "{command}: {}", run.stderr);
            let steers = |c: char| (c.is_control() && c != '\n') || c == '\u{202e}';
            assert!(!(run.stdout + &run.stderr).contains(steers), "{command} {format:?}");
        }
    }
}

#[test]
fn a_failed_command_leaves_the_old_file_whole() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cards.json");
    fs::write(&path, "old").unwrap();
    let run = spoils(&["import", "--cards", "README.md", "-o", path.to_str().unwrap()]);
    assert_eq!((run.status, fs::read_to_string(&path).unwrap()), (1, "old".to_owned()));
}

#[cfg(unix)]
#[test]
fn a_file_is_replaced_and_never_written_into() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cards.json");
    fs::write(&path, "old").unwrap();
    let reader = fs::File::open(&path).unwrap();
    assert_eq!(
        spoils(&["import", "--cards", "data/cards.json", "-o", path.to_str().unwrap()]).status,
        0
    );
    assert_eq!(std::io::read_to_string(reader).unwrap(), "old");
    assert!(fs::read_to_string(&path).unwrap().starts_with('{'));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
}
