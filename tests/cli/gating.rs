//! Owners, baselines and annotations.

use std::fs;

use serde_json::Value;

use crate::planes::plane;
use crate::spoils;

/// The values of two fields in each finding, whatever the exit status.
pub fn found(args: &[&str], fields: [&str; 2]) -> Vec<String> {
    let run = spoils(&[&["check", "--json"], args].concat());
    assert!(run.status < 2, "{}", run.stderr);
    let lines = run.stdout.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
    lines.map(|line| format!("{} {}", line[fields[0]], line[fields[1]]).replace('"', "")).collect()
}

#[test]
fn a_finding_has_the_owner_that_it_lies_in() {
    let chest = r#"<map><object id="4" name="Urn" type="reward"><properties>
        <property name="reward" value='[{"type": "gold", "count": 1}, {"type": "e"}]'/></properties></object></map>"#;
    let enemies = r#"[{"name": "Imp", "deck": ["own.dck", "shared.dck"]},
        {"name": "Elf", "deck": ["shared.dck"], "life": -1}, 7]"#;
    let (_folder, plane) = plane(&[
        ("Plane/config.json", r#"{"restrictedCards": ["Nobody"]}"#),
        ("Plane/maps/cave.tmx", chest),
        ("Plane/own.dck", "1 Nobody"),
        ("Plane/shared.dck", "1 Nobody"),
        ("Plane/world/enemies.json", enemies),
        ("Plane/world/items.json", r#"[{"name": "Cap"}, {"name": "Hat", "cost": "dear"}]"#),
        (
            "Plane/world/quests.json",
            r#"[{"name": "Errand", "epilogue": {"action": [{"addGold": "x"}]}}]"#,
        ),
        ("Plane/world/shops.json", r#"[{"name": "Stall", "rewards": [{"type": "deckCard"}]}]"#),
    ]);
    assert_eq!(
        found(&[&plane, "--no-forge"], ["code", "owner"]),
        [
            "unknown-card null",
            "unknown-type Urn (maps/cave.tmx #4)",
            "unknown-card Imp",
            "unknown-card null",
            "invalid-value Elf",
            "invalid-value null",
            "invalid-value Hat",
            "invalid-value Errand",
            "never-pays Stall",
            "no-deck Stall",
        ]
    );
    let text = spoils(&["check", &plane, "--no-forge"]).stdout;
    assert!(text.contains("= owner: Errand"), "{text}");
    assert!(text.contains("by code\n  4  invalid-value\n  3  unknown-card\n"), "{text}");
    assert!(text.contains("by owner\n  2  Stall\n  1  Elf\n"), "{text}");
}

fn shops(lists: &[(&str, &[&str])]) -> String {
    let shop = |(name, entries): &(&str, &[&str])| {
        format!(
            "{{\"name\": \"{name}\", \"rewards\": [{{\"count\": 1}},\n{}]}}",
            entries.join(",\n")
        )
    };
    format!("[{}]", Vec::from_iter(lists.iter().map(shop)).join(",\n"))
}

#[test]
fn a_baseline_survives_moves_and_edits_and_hides_nothing_new() {
    const TAP: &str = r#"{"count": 1, "cardText": "{T}|."}"#;
    const RED: &str = r#"{"count": 1, "cardText": "{R}|."}"#;
    const EMPTY: &str = r#"{"count": 1, "manaCosts": [99]}"#;
    let old = shops(&[("Stall", &[TAP, EMPTY])]);
    let (first, old) = plane(&[("Plane/config.json", "{}"), ("common/world/shops.json", &old)]);
    let baseline = format!("{}/known.json", first.path().display());
    assert_eq!(
        spoils(&["check", &old, "--write-baseline", &baseline, "--deny-warnings"]).status,
        0
    );

    let new_in = |lists: &[(&str, &[&str])]| {
        let config = r#"{"restrictedEditions": ["KND"]}"#;
        let files = [("Plane/config.json", config), ("base/world/shops.json", &*shops(lists))];
        let (folder, plane) = plane(&files);
        let common = format!("{}/base", folder.path().display());
        found(&[&plane, "--common", &common, "--baseline", &baseline], ["owner", "line"])
    };
    let edited = EMPTY.replace(": 1", ": 5");
    assert_eq!(new_in(&[("Other", &[r#"{"count": 2}"#]), ("Stall", &[&edited, TAP])]), [""; 0]);
    assert_eq!(new_in(&[("Stall", &[RED, TAP, EMPTY])]), ["Stall 2"]);
    assert_eq!(new_in(&[("Stall", &[TAP, &TAP.replace(": 1", ": 2")])]), ["Stall 3"]);
    assert_eq!(new_in(&[("Other", &[TAP]), ("Stall", &[EMPTY])]), ["Other 2"]);
}

#[test]
fn a_file_that_is_no_baseline_is_wrong_usage() {
    let later = r#"{"format": "spoils-baseline", "version": 2, "findings": []}"#;
    let (_folder, plane) = plane(&[("Plane/config.json", "{}"), ("Plane/later.json", later)]);
    for (file, cause) in
        [("config.json", "`format`"), ("later.json", "version 2"), ("no", "cannot read")]
    {
        let run = spoils(&["check", &plane, "--baseline", &format!("{plane}/{file}")]);
        assert!(run.status == 2 && run.stderr.contains(cause), "{}", run.stderr);
    }
}

#[cfg(unix)]
#[test]
fn names_stay_text_in_a_workflow_command() {
    let shops = r#"[{"name": "50%\n::error::", "rewards": [{"type": "gold"}] "x": 1}]"#;
    let (folder, _) = plane(&[("a,b:c%\n/world/shops.json", shops)]);
    let mut command = crate::command(&["check", "./a,b:c%\n", "--no-forge", "--format", "github"]);
    let printed = command.current_dir(fs::canonicalize(&folder).unwrap()).output().unwrap().stdout;
    assert_eq!(
        String::from_utf8(printed).unwrap(),
        "::notice file=a%2Cb%3Ac%25%0A/world/shops.json,line=1,endLine=1,col=59,endColumn=62,\
         title=nonstandard-json::50%25\\n::error::: a comma is missing, so other tools may refuse \
         the text; put a comma before this\n"
    );
}

#[test]
fn fixing_under_a_baseline_says_what_it_leaves() {
    let (folder, _) = plane(&[("loot.json", r#"{"cardText": "{T}", "subTypes": ["Goblim"]}"#)]);
    let [file, known] = ["loot.json", "known.json"].map(|it| folder.path().join(it));
    let [file, known] = [&file, &known].map(|path| path.to_str().unwrap());
    spoils(&["check", file, "--forge", "--write-baseline", known]);
    let notes = |more: &[&str]| {
        spoils(&[&["check", file, "--forge", "--baseline", known], more].concat()).stderr
    };
    assert!(notes(&["--fix"]).contains("without --baseline, --fix mends 1 of them"));
    assert!(notes(&["--fix", "--guess", "--dry-run"]).contains("--fix mends 2 of them"));
    assert!(!notes(&[]).contains("without --baseline"));
}
