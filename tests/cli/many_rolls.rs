//! `until`, `odds --rolls` and `--long-run`, `--var`, `--owned` and `--keep`, on the cookbook's files.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{Run, spoils, spoils_reading};

/// Runs `line`, a command and its options, on a recipe.
fn cook(recipe: &str, line: &str) -> Run {
    let folder = format!("data/cookbook/{recipe}");
    let (rewards, config) = (format!("{folder}/rewards.json"), format!("{folder}/config.json"));
    let line = line.replace('@', &folder);
    let mut args: Vec<_> = line.split(' ').collect();
    args.extend([&rewards, "--cards", "data/cookbook/cards.csv"]);
    if std::path::Path::new(&config).exists() {
        args.extend(["--config", &config]);
    }
    spoils(&args)
}

/// The one line of a run in which nothing is simulated.
#[track_caller]
fn exact(recipe: &str, line: &str) -> Value {
    let run = cook(recipe, &format!("{line} --json"));
    assert!(!run.stdout.to_lowercase().contains("interval"), "{}", run.stdout);
    let [line] = run.lines().try_into().unwrap();
    line
}

#[track_caller]
fn assert_digits(figure: &Value, digits: &str) {
    let decimals = digits.split_once('.').map_or(0, |(_, decimals)| decimals.len());
    assert_eq!(format!("{:.decimals$}", figure.as_f64().unwrap()), digits);
}

fn chance<'a>(list: &'a Value, name: &str) -> &'a Value {
    &list.as_array().unwrap().iter().find(|it| it["name"] == name).unwrap()["chance"]
}

#[test]
fn the_banner_has_its_published_figures() {
    let any = exact("banner", "until --items @/items.json --get rarity:top");
    assert_digits(&any["mean"], "62.297332");
    assert_eq!(any["worst"], 90);
    assert_digits(&exact("banner", "odds --long-run")["pays"]["chance"], "0.01605205");

    let one = exact("banner", "until --get Featured");
    assert_digits(&one["mean"], "93.445998");
    assert_eq!([&one["ever"], &one["worst"]], [&json!(1.0), &json!(180)]);
    assert_eq!(one.get("within"), None);

    let seven = exact("banner", "until --get featured --amount 7 --within 600");
    assert_digits(&seven["mean"], "654.121986");
    assert_eq!([&seven["median"], &seven["p90"], &seven["p99"]], [654, 801, 917]);
    assert_digits(&seven["within"], "0.321660452");
}

#[test]
fn the_other_published_rules_have_their_figures() {
    let rares = |line| exact("three-cards", line)["rarities"]["rare"]["mean"].as_f64().unwrap();
    assert_digits(&rares("odds --rolls 2").into(), "0.022003188");
    assert_digits(&(rares("odds --long-run") / 3.0).into(), "0.05007614");
    assert_digits(&exact("rising-chance", "odds --long-run")["pays"]["chance"], "0.25000000");

    assert_digits(&exact("hard-pity", "until --get Crown")["mean"], "17.429757");
    let by_pity = ["until", "data/cookbook/hard-pity/by-pity.json", "--get", "Crown", "--json"];
    assert_digits(&spoils(&by_pity).lines()[0]["mean"], "17.429757");

    for (luck, expected) in [5.0 / 100.0, 7.0 / 99.0, 9.0 / 98.0, 11.0 / 97.0].iter().enumerate() {
        let odds = exact("fishing", &format!("odds --total --var luck={luck}"));
        assert_digits(chance(&odds["items"], "Sunken Locket"), &format!("{expected:.9}"));
    }
}

#[test]
fn the_further_recipes_do_what_they_say() {
    let bag = cook("shuffle-bag", "roll --times 100 --seed 1 --json").lines();
    for ten in bag.chunks(10) {
        assert_eq!(ten.iter().filter(|roll| roll["grants"][0]["name"] == "Gem").count(), 2);
    }

    // Five cards at 10%, and the rest of a rare where the first four had none.
    let rares = 0.5 + 0.9_f64.powi(5);
    let pack = exact("sure-rare", "odds --long-run");
    assert_digits(&pack["rarities"]["rare"]["mean"], &format!("{rares:.9}"));

    let packs = (1.0 - 0.9_f64.powi(10)) / 0.1;
    assert_digits(&exact("pity-slot", "until --get rarity:rare")["mean"], &format!("{packs:.9}"));

    // The four rares come in the first four rolls of their rarity, and then any of them.
    assert_digits(&exact("no-duplicates", "until --get rarity:rare --amount 9")["mean"], "180.000");
    let last_rare = exact("no-duplicates", "odds --total --owned @/owned.txt");
    assert_digits(chance(&last_rare["cards"], "Tame Comet"), "0.050000000");

    assert_digits(&exact("first-time", "odds --rolls 10")["totals"]["gold"]["mean"], "700.000");
    assert_digits(&exact("first-time", "odds --long-run")["totals"]["gold"]["mean"], "20.000");
}

#[test]
fn no_recipe_has_a_finding() {
    let paths = std::fs::read_dir("data/cookbook").unwrap().map(|entry| entry.unwrap().path());
    let recipes = Vec::from_iter(paths.filter(|path| path.is_dir()));
    let page = include_str!("../../docs/cookbook.md");
    assert!(recipes.len() > 10);
    for recipe in recipes {
        assert!(page.contains(&format!("$ cd {}\n", recipe.display())), "{recipe:?}");
        let folder = recipe.to_str().unwrap();
        let findings =
            spoils(&["check", folder, "--cards", "data/cookbook/cards.csv", "--json"]).lines();
        assert!(findings.is_empty(), "{recipe:?}: {findings:?}");
    }
}

#[test]
fn the_curve_rises_to_one_and_agrees_with_the_odds_of_so_many_rolls() {
    let run = cook("banner", "until --get Featured --csv");
    assert!(run.stdout.starts_with("rolls,chance\n"), "{}", run.stdout);
    let mut reader = csv::Reader::from_reader(run.stdout.as_bytes());
    let curve: Vec<(u64, f64)> = reader.deserialize().map(Result::unwrap).collect();
    assert!(curve.iter().map(|point| point.0).eq(1..=180));
    assert!(curve.is_sorted_by_key(|point| point.1));
    assert_digits(&curve[179].1.into(), "1.000000000");
    let hundred = exact("banner", "odds --rolls 100");
    assert_digits(chance(&hundred["items"], "Featured"), &format!("{:.9}", curve[99].1));
}

#[test]
fn a_goal_that_may_never_come_has_no_mean() {
    let once = r#"{"type": "firstOf", "when": {"if": "not cleared"}, "set": {"cleared": 1},
        "entries": [{"type": "life", "count": 1, "probability": 0.6}, {"type": "nothing"}]}"#;
    let config = "data/cookbook/first-time/config.json";
    let run = spoils_reading(once, &["until", "-", "--config", config, "--get", "life", "--json"]);
    let wait = &run.lines()[0];
    assert_digits(&wait["ever"], "0.600000000");
    assert_eq!(wait["median"], 1);
    for field in ["mean", "p90", "p99", "worst"] {
        assert_eq!(wait.get(field), Some(&Value::Null), "{field}");
    }
    assert!(cook("banner", "until --get gold").stdout.contains("it never comes"));
}

#[test]
fn a_simulated_wait_says_so_and_has_intervals() {
    let sheet: String = (0..18).map(|it| format!("Card {it},{}\n", 20 + it)).collect();
    let cards = format!("name,drop\n{sheet}");
    let folder = Folder::of(&[("cards.csv", &cards), ("one.json", r#"{"weightBy": "drop"}"#)]);
    let collect = ["until", "@/one.json", "--cards", "@/cards.csv", "--collect", "--within", "60"];
    let run = folder.run(&[&collect[..], &["--json"]].concat());
    assert!(run.stderr.contains("simulated"), "{}", run.stderr);
    let wait = &run.lines()[0];
    for field in ["mean", "within"] {
        let interval = &wait[format!("{field}Interval")];
        let [low, value, high] = [&interval[0], &wait[field], &interval[1]].map(Value::as_f64);
        assert!(low.is_some() && low < value && value < high, "{wait}");
    }
}

#[test]
fn rolls_start_from_the_variables_given_and_carry_them() {
    let rolls = cook("banner", "roll --var misses=89 --var owed=1 --times 2 --seed 1 --json");
    let rolls = rolls.lines();
    assert_eq!(rolls[0]["grants"], json!([{"type": "item", "name": "Featured", "rarity": "top"}]));
    assert_eq!(rolls[0]["variables"], json!({"misses": 0, "owed": 0}));
    assert_eq!(rolls[1]["variables"], json!({"misses": 1, "owed": 0}));
    assert_eq!(exact("banner", "until --get Featured --var misses=80 --var owed=1")["worst"], 10);
}

#[test]
fn what_is_owned_grows_only_with_keep() {
    let grants = |options: &str| {
        let line = format!("roll --owned @/owned.txt --times 60 --seed 1 --json{options}");
        Vec::from_iter(cook("dust", &line).lines().into_iter().map(|it| it["grants"][0].clone()))
    };
    let replaced = |grants: &[Value]| {
        BTreeSet::from_iter(
            grants.iter().filter_map(|it| it["insteadOf"].as_str().map(String::from)),
        )
    };
    assert_eq!(replaced(&grants("")), BTreeSet::from(["Glass Anvil".into()]));
    let kept = grants(" --keep");
    assert_eq!(replaced(&kept).len(), 4);
    // Two each of four rares, less the three that were owned.
    assert_eq!(kept.iter().filter(|grant| grant["type"] == "card").count(), 5);

    let goal = "until --owned @/owned.txt --collect";
    // Two of four are missing.
    assert_digits(&exact("dust", goal)["mean"], "6.000000");
    let dust = exact("dust", "odds --owned @/owned.txt --total");
    assert_digits(&dust["customs"]["dust"]["mean"], "25.000000");
}

#[test]
fn bad_options_are_refused_with_a_reason() {
    for (line, reason) in [
        ("until", "--get"),
        ("until --get Featured --collect", "cannot be used with"),
        ("until --get Featurd", "did you mean `Featured`?"),
        ("until --get top", "rarity:top"),
        ("until --get rarity:tpo", "tpo"),
        ("until --get Featured --amount 0", "--amount"),
        ("until --get Featured --within soon", "--within"),
        ("until --get Featured --csv --json", "cannot be used with"),
        ("odds --rolls 2 --long-run", "cannot be used with"),
        ("odds --rolls 1.5", "--rolls"),
        ("odds --var mises=3", "did you mean `misses`?"),
        ("odds --var misses=90", "within 0 and 89"),
        ("roll --var misses=0.5", "a whole number"),
        ("roll --var misses", "as in luck=3"),
        ("roll --keep --owned @/absent.txt", "absent.txt"),
    ] {
        let run = cook("banner", line);
        assert_eq!((run.status, run.stdout.as_str()), (2, ""), "{line}");
        assert!(run.stderr.contains(reason), "{line}: {}", run.stderr);
    }
    assert!(cook("first-time", "until --collect").stderr.contains("nothing to collect"));
}

#[test]
fn a_slip_in_the_owned_list_is_an_error_or_with_no_catalogue_a_warning() {
    let folder = Folder::of(&[
        ("owned.txt", "1 Ninth Bell\n2 Glass Anvl\n1 Featured\n"),
        ("banner.json", r#"{"type": "item", "itemName": "Featured"}"#),
    ]);
    let with_items = ["--items", "data/cookbook/banner/items.json"];
    for (items, status) in [(&[][..], 0), (&with_items[..], 1)] {
        let run = folder.run(
            &[
                &[
                    "odds",
                    "@/banner.json",
                    "--owned",
                    "@/owned.txt",
                    "--cards",
                    "data/cookbook/cards.csv",
                ],
                items,
            ]
            .concat(),
        );
        assert_eq!(run.status, status, "{}", run.stderr);
        assert_eq!(run.stderr.matches("no card or item").count(), 1, "{}", run.stderr);
        for part in ["owned.txt:2", "did you mean `Glass Anvil`?"] {
            assert!(run.stderr.contains(part), "{}", run.stderr);
        }
    }
}
