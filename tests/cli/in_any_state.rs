//! What the commands say of things that come later, are not known, or are broken in part.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{spoils, spoils_reading};

const CONFIG: &str = r#"{"variables": {"kills": {"start": 0, "min": 0, "max": 9}}}"#;

fn lich(gold: &str) -> String {
    format!(
        r#"[{{"type": "item", "itemName": "Trophy", "probability": 0.5, "when": {{"if": "kills >= 1", "flags": ["night"]}}}},
            {{"type": "gold", "count": "{gold}", "set": {{"kills": "kills + 1"}}}}]"#
    )
}

#[test]
fn find_marks_a_later_place_with_options_that_give_its_chance() {
    let folder = Folder::of(&[("lich.json", &lich("5")), ("config.json", CONFIG)]);
    let run = |args: &[&str]| folder.run(&[args, &["--config", "@/config.json"]].concat());
    let found = &run(&["find", "@/lich.json", "Trophy", "--json"]).lines()[0];
    assert_eq!(
        [&found["later"], &found["values"], &found["flags"], &found["chance"]],
        [&json!(true), &json!({"kills": 1}), &json!(["night"]), &json!(0.5)]
    );
    let odds =
        &run(&["odds", "@/lich.json", "--total", "--json", "--var", "kills=1", "--flag", "night"])
            .lines()[0];
    assert_eq!(odds["items"][0]["chance"], 0.5);
    let text = run(&["find", "@/lich.json", "Trophy"]).stdout;
    assert!(text.contains("later, when `kills` is 1 and the flag `night` is set"), "{text}");
}

#[test]
fn diff_gives_the_line_and_both_figures_where_they_differ() {
    let (old, new) = (lich("5 + 2 * kills"), lich("5 + 5 * kills"));
    let folder = Folder::of(&[("old.json", &old), ("new.json", &new), ("config.json", CONFIG)]);
    let run = |option| {
        folder.run(&["diff", "@/old.json", "@/new.json", "--config", "@/config.json", option])
    };
    let text = run("--exit-code");
    assert_eq!(text.status, 1);
    for part in ["when kills is 1\n", "gold 7 → 10\n", "at line 2 of "] {
        assert!(text.stdout.contains(part), "{}", text.stdout);
    }
    let line = &run("--json").lines()[0];
    assert_eq!([&line["values"], &line["entries"][0]["line"]], [&json!({"kills": 1}), &json!(2)]);
}

#[test]
fn odds_are_of_the_next_roll_after_so_many_misses() {
    let entry = r#"{"type": "item", "itemName": "A", "probability": 0.5, "pity": {"key": "k", "after": 2}}"#;
    let run = |options: &[&str]| {
        spoils_reading(entry, &[&["odds", "-", "--total", "--json"], options].concat())
    };
    let chance = |options: &[&str]| run(options).lines()[0]["items"][0]["chance"].as_f64().unwrap();
    assert_eq!((chance(&[]), chance(&["--misses", "k=1"])), (0.5, 1.0));
    assert!((chance(&["--long-run"]) - 2.0 / 3.0).abs() < 1e-12);
    assert_eq!(run(&["--misses", "j=1"]).status, 2);
    assert_eq!(spoils_reading(entry, &["table", "-", "--json"]).lines()[0]["items"], 0.5);
}

#[test]
fn until_names_what_never_comes_and_prints_null_for_what_is_not_known() {
    let capped = r#"[{"type": "item", "itemName": "Skull", "maxOwned": 1}, {"type": "item", "itemName": "Bone"}]"#;
    let run = |entries, options: &[&str]| {
        spoils_reading(entries, &[&["until", "-", "--collect"], options].concat())
    };
    assert!(run(capped, &["--amount", "2"]).stdout.contains("never comes to 2 of Skull\n"));
    assert_eq!(run(capped, &["--amount", "2", "--json"]).lines()[0]["never"], json!(["Skull"]));

    let packs = r#"{"type": "cardPackShop", "probability": 0.000001}"#;
    let line = &run(packs, &["--within", "1000000000", "--json"]).lines()[0];
    assert_eq!(
        [&line["ever"], &line["mean"], &line["within"]],
        [&json!(1.0), &Value::Null, &Value::Null]
    );
}

#[test]
fn one_broken_table_leaves_the_others_working() {
    let tables = r#"{"bat": [{"type": "gold", "cuont": 3}], "cat": [{"type": "table", "table": "gone"}],
        "dog": [{"type": "gold", "count": 4}], "elk": [{"type": "item", "itemName": "A", "count": 2000000}]}"#;
    let run = Folder::of(&[("tables.json", tables)]).run(&["table", "@/tables.json", "--json"]);
    assert_eq!(run.status, 1);
    assert!(
        ["unknown-key", "unknown-table", "limit"].iter().all(|code| run.stderr.contains(code)),
        "{}",
        run.stderr
    );
    let gold = |line| serde_json::from_str::<Value>(line).unwrap()["gold"].as_f64().unwrap();
    assert_eq!(Vec::from_iter(run.stdout.lines().map(gold)), [0.0, 0.0, 4.0, 0.0]);

    let torn = Folder::of(&[("tables.json", r#"{"bat": [{"type": "gold"}], "cat": ["#)]);
    let run = torn.run(&["table", "@/tables.json"]);
    assert_eq!((run.status, run.stdout.as_str()), (1, ""));
}

#[test]
fn a_shard_is_worth_20_unless_it_has_a_price() {
    let worth = |options: &[&str]| {
        let args = [&["odds", "-", "--total", "--json"], options].concat();
        spoils_reading(r#"{"type": "shards", "count": 3}"#, &args).lines()[0]["worth"]["mean"]
            .clone()
    };
    assert_eq!([worth(&[]), worth(&["--price", "shards=500"])], [60.0, 1500.0]);
    assert!(spoils(&["table", crate::PLANE]).stdout.contains("shards 20,"));
}

#[test]
fn find_gives_a_chance_beside_a_shared_pity_and_rules_out_a_second_unique_item() {
    let pity = r#""pity": {"key": "k", "after": 50}"#;
    let shared = format!(
        r#"[{{"type": "item", "itemName": "A", "probability": 0.1, {pity}}},
            {{"type": "item", "itemName": "B", "probability": "kills / 10", {pity}}}]"#
    );
    let second = r#"[{"type": "item", "itemName": "A", "count": 5},
        {"type": "item", "itemName": "U", "ifOwned": {"copies": 2, "entries": [{"type": "item", "itemName": "B"}]}}]"#;
    let items = r#"[{"name": "A"}, {"name": "B"}, {"name": "U", "unique": true}]"#;
    let folder = Folder::of(&[
        ("shared.json", &shared),
        ("second.json", second),
        ("config.json", CONFIG),
        ("items.json", items),
    ]);
    let find = |file| {
        folder.run(&[
            "find",
            file,
            "B",
            "--json",
            "--config",
            "@/config.json",
            "--items",
            "@/items.json",
        ])
    };
    let found = &find("@/shared.json").lines()[0];
    assert_eq!([&found["chance"], &found["values"]], [&json!(0.1), &json!({"kills": 1})]);
    assert!(find("@/second.json").stderr.contains("drops nowhere"));
}

#[test]
fn diff_sees_the_list_of_difficulties_an_items_id_and_a_deck_card_with_no_deck() {
    let changes = |file: &str, old: &str, new: &str| {
        let enemies = r#"[{"name": "Imp", "rewards": [{"type": "item", "itemName": "A"}]}]"#;
        let folder = Folder::of(&[
            ("old/world/enemies.json", enemies),
            ("new/world/enemies.json", enemies),
            (&format!("old/{file}"), old),
            (&format!("new/{file}"), new),
        ]);
        let [old, new] = ["old", "new"].map(|side| match file {
            "lone.json" => format!("@/{side}/{file}"),
            _ => format!("@/{side}"),
        });
        let lines = folder.run(&["diff", &old, &new, "--json"]).lines();
        Value::from_iter(lines.iter().map(|it| json!([it["change"], it["owner"]])))
    };
    assert_eq!(
        changes(
            "config.json",
            r#"{"difficulties": [{"name": "Normal"}, {"name": "Hard"}]}"#,
            r#"{"difficulties": [{"name": "Normal"}, {"name": "Brutal", "startingDifficulty": true}]}"#
        ),
        json!([["added", "Brutal"], ["removed", "Hard"], ["changed", "Brutal"]])
    );
    assert_eq!(
        changes("world/items.json", r#"[{"name": "A"}]"#, r#"[{"name": "A", "id": 4}]"#),
        json!([["changed", "Imp"]])
    );
    assert_eq!(
        changes(
            "lone.json",
            r#"{"type": "deckCard", "count": 2}"#,
            r#"{"type": "deckCard", "count": 5}"#
        ),
        json!([["changed", "lone.json"]])
    );
}
