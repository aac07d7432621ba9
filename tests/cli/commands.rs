//! What each command prints. The JSON fields named here are a contract.

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::{PLANE, Run, spoils, spoils_reading};

const CARDS: &str = r#"{"format": "spoils-cards", "version": 1, "sets": [{"code": "ONE"}], "cards": [
    {"name": "Spark", "colors": "R", "cardTypes": ["Instant"], "printings": [{"set": "ONE", "rarity": "common"}]},
    {"name": "Drake", "colors": "R", "subTypes": ["Dragon"], "printings": [{"set": "ONE", "rarity": "mythicrare"}]},
    {"name": "Lynx", "colors": "W", "subTypes": ["Cat"], "printings": [{"set": "ONE", "rarity": "common"}]}
]}"#;

/// Runs `command` on `rewards` with the three cards, and with options that each name a file.
fn run(command: &str, rewards: &str, options: &[&str], files: &[(&str, &str)]) -> Run {
    let folder = TempDir::new().unwrap();
    let mut args = vec![command.to_owned(), "-".to_owned()];
    for (option, text) in [("--cards", CARDS)].iter().chain(files) {
        let path = folder.path().join(option);
        std::fs::write(&path, text).unwrap();
        args.extend([(*option).to_owned(), path.to_str().unwrap().to_owned()]);
    }
    let args: Vec<_> = args.iter().map(String::as_str).chain(options.iter().copied()).collect();
    spoils_reading(rewards, &args)
}

/// Whether `actual` has all of `expected`, since a later release may add fields.
fn covers(actual: &Value, expected: &Value) -> bool {
    match (actual, expected) {
        (_, Value::Object(fields)) => fields.iter().all(|(key, value)| covers(&actual[key], value)),
        (Value::Array(a), Value::Array(e)) => {
            a.len() == e.len() && a.iter().zip(e).all(|(a, e)| covers(a, e))
        }
        (Value::Number(a), Value::Number(e)) => {
            (a.as_f64().unwrap() - e.as_f64().unwrap()).abs() < 1e-9
        }
        _ => actual == expected,
    }
}

#[track_caller]
fn assert_prints(run: &Run, expected: Value) {
    assert!(
        covers(&Value::Array(run.lines()), &expected),
        "{}lacks some of {expected}",
        run.stdout
    );
}

#[test]
fn roll_prints_each_grant_and_shortfall() {
    let rewards = r#"[{"type": "gold", "count": 12}, {"count": 2, "cardName": "Drake"},
        {"colors": ["blue"]}, {"type": "item", "itemName": "Oak Shield"}, {"type": "life"}]"#;
    let run = run("roll", rewards, &["--json", "--seed", "1"], &[]);
    let drake = json!({"type": "card", "name": "Drake", "set": "ONE", "rarity": "mythicrare"});
    let grants = json!([{"type": "gold", "amount": 12}, drake, drake,
        {"type": "item", "name": "Oak Shield"}, {"type": "life", "amount": 1}]);
    assert_prints(&run, json!([{"grants": grants, "shortfalls": [{"entry": 2}]}]));
    assert!(run.lines()[0]["shortfalls"][0]["reason"].as_str().unwrap().contains("`colors`"));
    assert!(run.stderr.contains("warning[empty-pool]"), "{}", run.stderr);
}

#[test]
fn roll_without_a_seed_prints_one_that_repeats_it() {
    let rewards = r#"{"type": "gold", "addMaxCount": 1000000}"#;
    let first = run("roll", rewards, &["--times", "3", "--json"], &[]);
    let seed = first.stderr.split_whitespace().last().unwrap();
    let again = run("roll", rewards, &["--times", "3", "--json", "--seed", seed], &[]);
    assert_eq!((first.lines(), first.lines().len()), (again.lines(), 3));
}

#[test]
fn roll_keeps_pity_counters_from_roll_to_roll() {
    let rewards = r#"{"type": "gold", "probability": 0, "pity": {"key": "k", "after": 3}}"#;
    let lines = run("roll", rewards, &["--times", "6", "--json"], &[]).lines();
    let paid: Vec<_> = lines.iter().map(|line| line["grants"].as_array().unwrap().len()).collect();
    assert_eq!(paid, [0, 0, 1, 0, 0, 1]);
}

#[test]
fn pool_lists_cards_by_name_with_their_copies() {
    let rewards =
        r#"[{"colors": ["red"]}, {"type": "gold"}, {"type": "deckCard"}, {"colors": ["colorID"]}]"#;
    let run = run("pool", rewards, &["--json", "--colors", "W"], &[("--deck", "[Main]\n3 Spark")]);
    let card = |name, rarity, weight| json!({"name": name, "set": "ONE", "rarity": rarity, "weight": weight});
    assert_prints(
        &run,
        json!([
            {"size": 2, "cards": [card("Drake", "mythicrare", 1), card("Spark", "common", 1)]},
            {"size": 0, "cards": []},
            {"size": 1, "cards": [card("Spark", "common", 3)]},
            {"size": 1, "cards": [card("Lynx", "common", 1)]},
        ]),
    );
}

#[test]
fn pool_says_what_each_filter_leaves_and_what_keeps_a_card_out() {
    let (rewards, config) =
        (r#"{"subTypes": ["Dragon"]}"#, [("--config", r#"{"restrictedCards": ["Drake"]}"#)]);
    let text = run("pool", rewards, &[], &config).stdout;
    let rows: Vec<Vec<_>> =
        text.lines().skip(2).map(|row| row.split_whitespace().collect()).collect();
    assert_eq!(
        rows,
        [vec!["(none)", "3"], vec!["subTypes", "1", "2"], vec!["restrictedCards", "0", "1"]],
        "{text}"
    );
    let why = run("pool", rewards, &["--why", "drake", "--json"], &config);
    assert_prints(&why, json!([{"why": {"admitted": false, "conditions": ["restrictedCards"]}}]));
}

#[test]
fn odds_follow_the_difficulty_and_the_amounts() {
    let rewards = r#"[{"type": "gold", "probability": 0.8, "count": 1, "addMaxCount": 8}, {"count": 2, "colors": ["red"]}]"#;
    let cards = json!({"chance": 1, "min": 2, "max": 2, "mean": 2,
        "cards": [{"name": "Drake", "chance": 0.75}, {"name": "Spark", "chance": 0.75}]});
    for (options, max, mean) in [
        (["--json", "--difficulty", "normal"], 9, 4.0),
        (["--json", "--difficulty", "Hard"], 5, 2.4),
        (["--json", "--amounts", "forge"], 8, 3.6),
    ] {
        let gold = json!({"chance": 0.8, "min": 1, "max": max, "mean": mean, "cards": []});
        assert_prints(&run("odds", rewards, &options, &[]), json!([gold, cards]));
    }
}

#[test]
fn a_config_replaces_the_built_in_difficulties() {
    let config = [("--config", r#"{"difficulties": [{"name": "Rich", "rewardMaxFactor": 10}]}"#)];
    let odds = |name| {
        run(
            "odds",
            r#"{"type": "gold", "addMaxCount": 2}"#,
            &["--json", "--difficulty", name],
            &config,
        )
    };
    assert_prints(&odds("rich"), json!([{"max": 21}]));
    let hard = odds("hard");
    assert!(hard.status == 2 && hard.stderr.contains("Rich"), "{}", hard.stderr);
}

#[test]
#[ignore = "spends a whole budget of work, which is slow unoptimised"]
fn odds_label_a_simulated_figure_with_its_interval() {
    let rewards = r#"{"count": 3, "unique": true, "weightBy": "size"}"#;
    let card = |size| json!({"name": format!("Card {size}"), "stats": {"size": size}});
    let cards = Vec::from_iter((100..1100).map(card));
    let file = json!({"format": "spoils-cards", "version": 2, "cards": cards}).to_string();
    let odds = |options| run("odds", rewards, options, &[("--cards", &file)]);
    let card = &odds(&["--json", "--total"]).lines()[0]["cards"][0];
    let [low, chance, high] =
        [&card["interval"][0], &card["chance"], &card["interval"][1]].map(|n| n.as_f64().unwrap());
    assert!(low < chance && chance < high, "{card}");
    assert!(odds(&["--total"]).stdout.contains('~'));
}

#[test]
fn odds_count_the_standing_bonus_of_a_relic() {
    let relics = [("--relics", r#"[{"name": "Idol", "bonus": {"goldPercent": 50}}]"#)];
    let odds =
        run("odds", r#"{"type": "gold", "count": 10}"#, &["--json", "--equip", "Idol"], &relics);
    assert_prints(&odds, json!([{"mean": 15}]));
}

#[test]
fn check_validates_relics() {
    let run = run("check", "[]", &[], &[("--relics", r#"[{"name": "Idol", "bonsu": {}}]"#)]);
    assert!(run.status == 1 && run.stdout.contains("error[unknown-key]"), "{}", run.stdout);
}

#[test]
fn check_prints_located_findings_and_fails_on_warnings_if_asked() {
    let rewards = "[\n  {\"cardName\": \"Darke\"}\n]";
    let finding = |code, column| json!({"severity": "warning", "code": code, "file": "<stdin>", "line": 2, "column": column});
    let found = run("check", rewards, &["--json"], &[]);
    assert_prints(&found, json!([finding("empty-pool", 3), finding("unknown-card", 16)]));
    assert!(found.lines()[1]["message"].as_str().unwrap().contains("`Drake`"));
    assert_eq!(run("check", rewards, &["--deny-warnings"], &[]).status, 1);
    let allowed = ["--deny-warnings", "--allow", "empty-pool,unknown-card"];
    assert_eq!(run("check", rewards, &allowed, &[]).status, 0);
}

#[test]
fn check_quotes_the_source_and_folds_repeats() {
    let rewards = "[\r\n  {\"cuont\": 1},\r\n  {\"cuont\": 2},\r\n  {\r\n    \"colors\": [\"blue\"]\r\n  }\r\n]";
    let run = run("check", rewards, &[], &[]);
    assert_eq!(run.status, 1);
    insta::assert_snapshot!(run.stdout);
}

#[test]
fn findings_about_forge_are_on_for_a_plane_and_off_for_a_file() {
    let entry = r#"{"type": "Card", "count": 1}"#;
    let folder = TempDir::new().unwrap();
    let world = folder.path().join("Plane/world");
    std::fs::create_dir_all(&world).unwrap();
    std::fs::write(world.join("shops.json"), format!(r#"[{{"name": "A", "rewards": [{entry}]}}]"#))
        .unwrap();
    let plane = world.parent().unwrap().to_str().unwrap();
    let count =
        |args: &[&str]| spoils_reading(entry, &[&["check", "--json"], args].concat()).lines().len();
    assert_eq!(
        [count(&["-"]), count(&["-", "--forge"]), count(&[plane]), count(&[plane, "--no-forge"])],
        [0, 1, 1, 0]
    );
}

#[test]
fn the_sample_plane_is_clean() {
    assert_eq!(spoils(&["check", PLANE, "--json"]).lines(), [] as [Value; 0]);
}

#[test]
fn an_enemy_or_a_shop_can_stand_in_for_a_file() {
    for command in ["roll", "pool", "odds"] {
        for target in [["--enemy", "turnip goblin"], ["--shop", "Card Stall"]] {
            let run = spoils(&[command, PLANE, target[0], target[1], "--json"]);
            assert!(!run.lines().is_empty() && !run.stdout.contains("reason"), "{}", run.stdout);
        }
    }
}

#[test]
fn find_lists_sources_best_first_or_says_why_there_are_none() {
    let lines = spoils(&["find", PLANE, "Gilded Idol", "--json"]).lines();
    assert!(lines.iter().any(|line| covers(line, &json!({"kind": "chest", "chance": 0.5}))));
    assert!(lines.iter().all(|line| line["owner"].is_string()));
    assert!(lines.is_sorted_by(|a, b| a["chance"].as_f64() >= b["chance"].as_f64()));
    let nowhere = spoils(&["find", PLANE, "A Minute to Spare"]).stdout;
    assert!(nowhere.contains("nowhere") && nowhere.contains("restrictedCards"), "{nowhere}");
}

#[test]
fn imported_cards_roll_as_their_source_does() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("cards.json");
    let path = path.to_str().unwrap();
    assert_eq!(spoils(&["import", "--cards", "data/cards.json", "-o", path]).status, 0);
    let roll = |cards| {
        spoils(&[
            "roll",
            "data/rewards/card.json",
            "--seed",
            "3",
            "--times",
            "20",
            "--json",
            "--cards",
            cards,
        ])
        .lines()
    };
    assert_eq!(roll(path), roll("data/cards.json"));
}
