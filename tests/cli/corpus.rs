//! The command on Forge's real cards and a published plane.

use std::collections::BTreeSet;
use std::path::Path;

use serde_json::Value;
use spoils::formats::forge;
use spoils::{Context, Inventory};

use crate::{spoils, spoils_reading};

fn corpus(path: &str) -> String {
    format!(
        "{}/{path}",
        std::env::var("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder")
    )
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn three_red_dragons_of_one_set_are_rolled() {
    let entry =
        r#"{"type":"card","count":3,"subTypes":["Dragon"],"colors":["red"],"editions":["M21"]}"#;
    let run = spoils_reading(
        entry,
        &["roll", "-", "--cards", &corpus("forge-res"), "--seed", "1", "--json"],
    );
    let grants = run.lines()[0]["grants"].as_array().unwrap().clone();
    let dragons = ["Gadrak, the Crown-Scourge", "Hellkite Punisher", "Terror of the Peaks"];
    let is_dragon =
        |card: &Value| card["set"] == "M21" && dragons.iter().any(|&name| card["name"] == name);
    assert!(grants.len() == 3 && grants.iter().all(is_dragon), "{grants:?}");
    assert_eq!(run.stderr, "");
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn check_finds_the_known_faults_of_the_published_plane() {
    let found = spoils(&["check", &corpus("forge-res/adventure/Shandalar"), "--json"]).lines();
    let text = |finding: &Value, key| finding[key].as_str().unwrap().to_owned();
    let places = |code: &str, words: &str| -> Vec<(String, usize)> {
        let matching =
            found.iter().filter(|f| f["code"] == code && text(f, "message").contains(words));
        matching
            .map(|finding| owner_and_entry(&text(finding, "file"), &text(finding, "path")))
            .collect()
    };
    assert_eq!(BTreeSet::from_iter(places("empty-pool", "")), empty_under_the_config());
    assert_eq!(places("empty-pool", "").len(), 29);
    assert_eq!(places("pattern", "bare brace").len(), 12);
    assert_eq!(
        places("pattern", "backspace"),
        [("Black5".to_owned(), 0), ("Black5".to_owned(), 1)]
    );
    assert_eq!(places("forge-differs", "`Card`").len(), 1);
    assert_eq!(places("forge-differs", "`Red,Green`").len(), 1);
    assert_eq!(
        places("unused-field", "`subTypes` does nothing in an entry of type `gold`").len(),
        1
    );
    assert_eq!(places("unknown-deck", "zombiepoisoner.dck").len(), 1);
}

/// For a path such as `[4].rewards[1].cardText`, the name of element 4 of `file`, and 1.
fn owner_and_entry(file: &str, path: &str) -> (String, usize) {
    let indices: Vec<usize> = path.split(['[', ']']).filter_map(|part| part.parse().ok()).collect();
    let text = std::fs::read_to_string(file).unwrap();
    let owners: Value = jsonc_parser::parse_to_serde_value(&text, &Default::default()).unwrap();
    (owners[indices[0]]["name"].as_str().unwrap().to_owned(), indices[1])
}

fn empty_under_the_config() -> BTreeSet<(String, usize)> {
    let table = std::fs::read_to_string(corpus("expected/pools.tsv")).unwrap();
    let rows = table.lines().skip(1).map(|row| row.split('\t').collect::<Vec<_>>());
    rows.filter(|row| row[5] == "0")
        .map(|row| (row[1].to_owned(), row[2].parse().unwrap()))
        .collect()
}

fn copy_folder(from: &Path, to: &Path) {
    std::fs::create_dir_all(to).unwrap();
    for entry in std::fs::read_dir(from).unwrap().map(Result::unwrap) {
        let copy = to.join(entry.file_name());
        match std::fs::read(entry.path()) {
            Ok(bytes) => std::fs::write(copy, bytes).unwrap(),
            Err(_) => copy_folder(&entry.path(), &copy),
        }
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn safe_fixes_mend_the_patterns_that_forge_drops_and_change_only_the_backspace_pools() {
    let res = corpus("forge-res");
    let copy = tempfile::TempDir::new().unwrap();
    copy_folder(&Path::new(&res).join("adventure"), copy.path());
    let plane = copy.path().join("Shandalar");
    let cards = forge::load_cards(&res).unwrap().cards;
    let pools = || {
        // Under the plane's own config, few cards are left to tell two patterns apart.
        let plane =
            forge::load_plane(&plane).unwrap().file("config.json", "{}").compile(&cards).unwrap();
        let mut pools = Vec::new();
        for source in plane.sources() {
            for (entry, pool) in source.pools(&Inventory::new(), &Context::new()).enumerate() {
                let cards = Vec::from_iter(pool.cards().iter().map(|it| (it.card.id(), it.weight)));
                pools.push((format!("{} {entry}", source.owner()), cards));
            }
        }
        pools
    };
    let before = pools();

    let fix = || spoils(&["check", plane.to_str().unwrap(), "--cards", &res, "--fix", "--json"]);
    let run = fix();
    assert!(run.stderr.contains("made 20 fixes in 2 files"), "{}", run.stderr);
    for words in ["bare brace", "backspace", "forge-differs", "forge-refuses"] {
        assert!(!run.stdout.contains(words), "{words}");
    }
    let after = pools();
    assert_eq!(after.len(), before.len());
    let changed = before.iter().zip(&after).filter(|(old, new)| old != new);
    assert_eq!(Vec::from_iter(changed.map(|(old, _)| &old.0)), ["Black5 0", "Black5 1"]);

    let again = fix();
    assert!(again.stderr.contains("made no fixes") && again.stdout == run.stdout);
}
