//! The commands on the sample action game.

use serde_json::{Value, json};

use crate::spoils;

/// Runs a command on one table of the game, and returns its status and its first line of JSON.
fn ask(command: &str, source: &str, options: &[&str]) -> (i32, Value) {
    let run = spoils(&[&[command, "data/action", "--source", source, "--json"], options].concat());
    (
        run.status,
        run.stdout.lines().next().map_or(Value::Null, |it| serde_json::from_str(it).unwrap()),
    )
}

#[track_caller]
fn assert_close(figure: &Value, expected: f64) {
    assert!((figure.as_f64().unwrap() / expected - 1.0).abs() < 1e-8, "{figure} is not {expected}");
}

#[test]
fn a_roll_has_counts_numbers_parts_and_units_only_where_they_apply() {
    let (_, chest) = ask("roll", "chest", &["--seed", "1"]);
    let satchel = &chest["grants"][1];
    assert_eq!(
        (satchel.get("count"), satchel.get("with"), satchel.get("unit")),
        (None, None, None)
    );
    assert_eq!(
        (&satchel["parts"][0]["type"], &satchel["parts"][0]["name"]),
        (&json!("item"), &json!("Arrow"))
    );
    assert!(satchel["parts"][0]["count"].as_u64() >= Some(3));
    assert!(ask("roll", "gear", &["--seed", "1"]).1["grants"][0]["with"]["damage"].is_i64());
    let (_, shrine) = ask("roll", "shrine", &["--seed", "1"]);
    assert_eq!(shrine["grants"].as_array().unwrap().last().unwrap()["unit"], 2);
}

#[test]
fn odds_have_each_names_mean_and_the_haul_of_one() {
    // A lone player's kill is empty with the weight 150, of 250.
    let (_, total) = ask("odds", "monster", &["--total"]);
    let ore =
        total["items"].as_array().unwrap().iter().find(|it| it["name"] == "Iron Ore").unwrap();
    assert_close(&ore["chance"], 0.1);
    assert_close(&ore["mean"], 0.55);

    let (_, haul) = ask("odds", "monster", &["--get", "Iron Ore", "--rolls", "2"]);
    assert_close(&haul["chance"], 0.19);
    assert_close(&haul["mean"], 1.1);
    assert_eq!(
        (&haul["median"], &haul["p90"], &haul["distribution"][1]["amount"]),
        (&json!(0), &json!(5), &json!(3))
    );
}

#[test]
fn get_and_having_narrow_what_counts() {
    let mean = |options: &[&str]| ask("until", "gear", options).1["mean"].clone();
    assert_close(&mean(&["--get", "variant:rare"]), 20.0);
    assert_close(
        &mean(&["--get", "tag:weapon", "--having", "variant:magic", "--having", "part:Flaming"]),
        44.0,
    );
    assert_close(
        &mean(&["--get", "Sword", "--having", "damage>=16", "--having", "level <= 1"]),
        6.0,
    );
    for options in [
        &["--get", "tag:wepon"][..],
        &["--get", "Sword", "--having", "damage>3"],
        &["--collect", "--having", "tag:weapon"],
    ] {
        assert_eq!(ask("until", "gear", options), (2, Value::Null), "{options:?}");
    }
}

#[test]
fn tune_gives_the_value_or_fails_with_the_nearest() {
    let tune = |pace: &[&str]| {
        ask("tune", "boss", &[&["--get", "Barrow Crown", "--vary", "crown_rate"], pace].concat())
    };
    let (status, tuned) = tune(&["--within", "2", "--chance", "75%"]);
    assert_eq!((status, &tuned["name"], &tuned["value"]), (0, &json!("crown_rate"), &json!(0.5)));
    let (status, tuned) = tune(&["--mean", "41"]);
    assert_eq!(
        (status, &tuned["value"], &tuned["met"], &tuned["mean"]),
        (1, &json!(0.0), &json!(false), &json!(40.0))
    );
    assert_eq!(tune(&["--within", "2"]).0, 2);
    let run = spoils(&[
        "tune",
        "data/action",
        "--source",
        "boss",
        "--get",
        "gold",
        "--vary",
        "crown_rat",
        "--mean",
        "2",
    ]);
    assert!(run.status == 2 && run.stderr.contains("did you mean `crown_rate`"), "{}", run.stderr);
}

#[test]
fn pool_find_check_and_diff_know_parts() {
    assert_eq!(ask("pool", "chest", &[]).1.get("parts"), None);
    assert_eq!(ask("pool", "gear", &[]).1["parts"].as_array().unwrap().len(), 6);
    assert!(spoils(&["find", "data/action", "Vampiric"]).stdout.contains("(as a part)"));
    assert_eq!(spoils(&["check", "data/action", "--deny-warnings"]).status, 0);
    assert_eq!(spoils(&["table", "data/action", "--unobtainable", "--json"]).stdout, "");
    assert_eq!(
        spoils(&["diff", "data/action", "data/action", "--mod", "data/action-mod", "--exit-code"])
            .status,
        1
    );
}
