//! `table`, `diff`, `--source`, `--price` and CSV.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{PLANE, Run, spoils, spoils_reading};

fn enemies(each: &[(&str, Value)]) -> String {
    let list = each.iter().map(|(name, rewards)| json!({"name": name, "rewards": rewards}));
    Value::from_iter(list).to_string()
}

fn records(run: &Run) -> Vec<Vec<String>> {
    assert_eq!(run.status, 0, "{}", run.stderr);
    let reader = csv::ReaderBuilder::new().has_headers(false).from_reader(run.stdout.as_bytes());
    reader.into_records().map(|it| it.unwrap().iter().map(str::to_owned).collect()).collect()
}

#[test]
fn every_row_is_what_odds_gives_for_its_source() {
    let rows = spoils(&["table", PLANE, "--json"]).lines();
    for kind in ["enemy", "shop", "chest", "quest"] {
        assert!(rows.iter().any(|row| row["kind"] == kind), "{kind}");
    }
    for row in rows {
        let source = row["source"].as_str().unwrap();
        let odds = &spoils(&["odds", PLANE, "--source", source, "--total", "--json"]).lines()[0];
        assert_eq!(row["worth"], odds["worth"]["mean"], "{source}");
        assert_eq!(row["pays"], odds["pays"]["chance"], "{source}");
        assert_eq!(
            row["gold"].as_f64().unwrap(),
            odds["totals"]["gold"]["mean"].as_f64().unwrap_or(0.0)
        );
    }
}

#[test]
fn a_source_rolls_as_its_enemy_does_and_a_slip_gets_a_suggestion() {
    let roll =
        |option| spoils(&["roll", PLANE, option, "turnip goblin", "--seed", "3", "--times", "9"]);
    assert_eq!(roll("--source").stdout, roll("--enemy").stdout);
    let part = spoils(&["pool", PLANE, "--source", "reliquary"]);
    assert_eq!(part.status, 2);
    assert!(
        part.stderr.contains("did you mean `Reliquary (maps/crypt.tmx #4)`?"),
        "{}",
        part.stderr
    );
}

#[test]
fn names_stay_text_in_csv() {
    let item = json!([{"type": "item", "itemName": "@SUM(1), \"x\"", "probability": 0.3}]);
    let folder = Folder::of(&[("P/world/enemies.json", &enemies(&[("=1+1", item)]))]);
    let table = records(&folder.run(&["table", "@/P", "--csv"]));
    assert_eq!(table[0][..5], ["kind", "owner", "file", "line", "gold"]);
    assert_eq!(table[1][..2], ["enemy", "'=1+1"]);
    let odds = records(&folder.run(&["odds", "@/P", "--source", "=1+1", "--csv"]));
    assert_eq!(odds[1], ["item", "'@SUM(1), \"x\"", "", "0.3", "", "", "0.3", "", ""]);
}

#[test]
fn a_price_comes_from_the_card_list_the_option_the_config_or_forge() {
    let rewards = json!([
        {"type": "shards", "count": 2},
        {"type": "life"},
        {"type": "custom", "name": "dust", "count": 10},
        {"cardName": "Fuse Chewer"},
        {"cardName": "Ashplume Dragon"},
    ]);
    let folder = Folder::of(&[
        ("P/world/enemies.json", &enemies(&[("Imp", rewards)])),
        ("P/config.json", r#"{"customRewards": ["dust"], "prices": {"Shards": 20, "dust": 3}}"#),
        ("P/world/cardprices.txt", "\u{feff}// mode: optional\r\n\r\nFuse Chewer = 7\r\n"),
        ("off.json", r#"{"customRewards": ["dust"], "usePriceListPrices": false}"#),
    ]);
    let worth = |options: &[&str]| {
        folder.run(&[&["table", "@/P", "--json"], options].concat()).lines()[0]["worthByKind"]
            .clone()
    };
    assert_eq!(worth(&[]), json!({"shards": 40.0, "life": 500.0, "dust": 30.0, "cards": 157.0}));
    let repriced = worth(&["--price", "shards=1", "--price", "U=10", "--price", "life=0"]);
    assert_eq!(repriced, json!({"shards": 2.0, "dust": 30.0, "cards": 17.0}));
    assert_eq!(worth(&["--config", "@/off.json"])["cards"], 300.0);
    let shown = folder.run(&["odds", "@/P", "--enemy", "Imp"]).stdout;
    assert!(shown.contains("shards 20, life 500, uncommon 150, dust 3, 1 card as in"), "{shown}");
}

#[test]
fn a_price_that_cannot_apply_is_reported() {
    let slip = spoils_reading("{}", &["odds", "-", "--price", "shard=20"]);
    assert_eq!(slip.status, 2);
    assert!(slip.stderr.contains("did you mean `shards`?"), "{}", slip.stderr);
    let folder = Folder::of(&[
        ("P/config.json", r#"{"prices": {"rarre": 1}}"#),
        ("P/world/cardprices.txt", "Fuse Chewr=7\nFuse Chewer=7.5\nfuse chewer=8\n"),
    ]);
    let found = folder.run(&["check", "@/P", "--json"]).lines();
    let places: Vec<_> = found.iter().map(|it| json!([it["code"], it["line"]])).collect();
    let expected =
        [("invalid-value", 1), ("unknown-card", 1), ("invalid-value", 2), ("forge-differs", 3)];
    assert_eq!(places, expected.map(|it| json!(it)));
}

#[test]
fn diff_gives_the_largest_change_first_and_what_is_gone_last() {
    let gold = |count: u32| json!([{"type": "gold", "count": count}]);
    let card = json!([{"cardName": "Fuse Chewer"}]);
    let old = enemies(&[("Same", gold(9)), ("Halved", gold(40)), ("Gone", card)]);
    let new = enemies(&[("New", gold(900)), ("Halved", gold(20)), ("Same", gold(9))]);
    let folder = Folder::of(&[("a/P/world/enemies.json", &old), ("b/P/world/enemies.json", &new)]);
    let lines = folder.run(&["diff", "@/a/P", "@/b/P", "--json"]).lines();
    let brief = |it: &Value| {
        json!([
            it["kind"],
            it["owner"],
            it["change"],
            it["old"]["gold"],
            it["new"]["gold"],
            it["lost"]
        ])
    };
    assert_eq!(
        Value::from_iter(lines.iter().map(brief)),
        json!([
            ["enemy", "New", "added", null, 900.0, []],
            ["enemy", "Gone", "removed", 0.0, null, ["Fuse Chewer"]],
            ["enemy", "Halved", "changed", 40.0, 20.0, []],
            ["unobtainable", "Fuse Chewer", "removed", null, null, ["Fuse Chewer"]],
        ])
    );
    assert_eq!(folder.run(&["diff", "@/a/P", "@/b/P", "--exit-code"]).status, 1);
    let same = folder.run(&["diff", "@/a/P", "@/a/P", "--exit-code", "--format", "markdown"]);
    assert_eq!((same.status, same.stdout.as_str()), (0, ""));
}

#[test]
fn diff_takes_reward_files_and_tables_files_of_any_names() {
    let folder = Folder::of(&[
        ("a.json", r#"[{"type": "gold", "count": 5}, {"type": "life"}]"#),
        ("b.json", r#"[{"type": "life"}, {"count": 5, "type": "gold"}]"#),
        (
            "c.json",
            r#"{"purse": {"type": "gold", "count": 5}, "chest": [{"type": "table", "table": "purse"}]}"#,
        ),
        (
            "d.json",
            r#"{"purse": {"type": "gold", "count": 6}, "chest": [{"type": "table", "table": "purse"}]}"#,
        ),
    ]);
    assert!(folder.run(&["diff", "@/a.json", "@/b.json", "--json"]).lines().is_empty());
    let lines = folder.run(&["diff", "@/c.json", "@/d.json", "--json"]).lines();
    assert_eq!(
        Value::from_iter(lines.iter().map(|it| it["owner"].clone())),
        json!(["chest", "purse"])
    );
    assert_eq!(folder.run(&["diff", "@/a.json", PLANE]).status, 2);
    for slip in [r#"{"cuont": 5}"#, r#"{"purse": [{"cuont": 5}]}"#] {
        let shown = spoils_reading(slip, &["table", "-"]).stderr;
        assert!(shown.starts_with("error[unknown-key]: unknown key `cuont`"), "{shown}");
    }
}

#[test]
fn names_stay_text_in_markdown() {
    let name = "<b>*a*|[b](http://c) `@d` www.e\n#1";
    let new = enemies(&[(name, json!([{"type": "item", "itemName": name}]))]);
    let folder = Folder::of(&[("a/P/world/enemies.json", "[]"), ("b/P/world/enemies.json", &new)]);
    let shown = folder.run(&["diff", "@/a/P", "@/b/P", "--format", "markdown"]).stdout;
    let row = shown.lines().last().unwrap();
    assert!(row.starts_with("| enemy <code>") && row.matches('|').count() == 5, "{row}");
    for markup in ["<b>", "*", "[", "://", "`", "@", "www."] {
        assert!(!row.contains(markup), "{markup} in {row}");
    }
}
