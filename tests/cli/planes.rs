//! The commands on planes that are not quite in order.

use std::fs;

use tempfile::TempDir;

use crate::{PLANE, spoils};

/// A folder that holds `files`, and the path of `Plane` in it.
pub fn plane(files: &[(&str, &str)]) -> (TempDir, String) {
    let folder = TempDir::new().unwrap();
    for (path, text) in files {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let plane = folder.path().join("Plane").to_str().unwrap().to_owned();
    (folder, plane)
}

#[test]
fn a_plane_works_around_a_broken_part_but_not_a_broken_config() {
    let shops = r#"[{"name": "Sound", "rewards": [{}]}, {"name": "Broken", "rewards": [{"cuont": 1}, {}]}]"#;
    let (_folder, plane) = plane(&[("Plane/world/shops.json", shops)]);
    let roll = |shop| {
        let run = spoils(&["roll", &plane, "--shop", shop, "--seed", "1"]);
        (run.status, run.stdout.contains("card"), run.stderr.matches("error[").count())
    };
    assert_eq!([roll("Sound"), roll("Broken")], [(0, true, 1), (1, true, 1)]);
    fs::write(format!("{plane}/config.json"), r#"{"restrictedCards": ["#).unwrap();
    assert_eq!(roll("Sound"), (1, false, 1));
}

#[test]
fn an_enemy_comes_with_its_own_warnings_and_no_others() {
    let enemies = r#"[{"name": "Slip", "reward": [{}]}, {"name": "Lost", "deck": ["gone.dck"]}]"#;
    let (_folder, plane) = plane(&[("Plane/world/enemies.json", enemies)]);
    let says = |enemy| {
        let stderr = spoils(&["roll", &plane, "--enemy", enemy]).stderr;
        ["`rewards`", "unknown-deck", "built-in samples"].map(|words| stderr.contains(words))
    };
    assert_eq!([says("Slip"), says("Lost")], [[true, false, true], [false, true, true]]);
}

#[test]
fn a_next_enemy_can_be_named_and_pays_nothing() {
    let enemies = r#"[{"name": "Herald", "nextEnemy": {"name": "King", "rewards": [{"type": "gold", "count": 9}]}}]"#;
    let (_folder, plane) = plane(&[("Plane/world/enemies.json", enemies)]);
    let run = spoils(&["odds", &plane, "--enemy", "king", "--json"]);
    assert!(run.lines().is_empty() && run.stderr.contains("`nextEnemy` of `Herald`"));
}

#[test]
fn a_planes_own_cards_and_editions_lie_over_those_of_the_command() {
    let shops = r#"[{"name": "Stall", "rewards": [{"cardName": "Giant Club|ISL"}]}]"#;
    let (_folder, plane) = plane(&[
        ("Plane/world/shops.json", shops),
        ("common/custom_cards/club.txt", "Name:Giant Club\nTypes:Artifact"),
        ("Plane/editions/Isle.txt", "[metadata]\nCode=ISL\nBoster=1 Rare\n[cards]\nR Giant Club"),
    ]);
    assert!(spoils(&["roll", &plane, "--shop", "Stall"]).stdout.contains("Giant Club  ISL  rare"));
    let findings = spoils(&["check", &plane, "--json", "--no-forge"]).lines();
    let found = Vec::from_iter(findings.iter().map(|it| format!("{} {}", it["code"], it["line"])));
    assert_eq!(found, [r#""card-data" 3"#]);
}

#[test]
fn a_slip_in_the_res_folder_of_a_plane_is_one_of_its_findings() {
    let (folder, _) = plane(&[
        ("adventure/Isle/world/enemies.json", r#"[{"name": "Imp"}]"#),
        ("adventure/common/config.json", "{}"),
        ("cardsfolder/ant.txt", "Name:Ant"),
        ("editions/Old.txt", "[metadata]\nCode=OLD\nBoster=1 Common\n[cards]\nC Ant"),
    ]);
    let isle = folder.path().join("adventure/Isle");
    let run = spoils(&["check", isle.to_str().unwrap(), "--json"]);
    assert_eq!(Vec::from_iter(run.lines().iter().map(|it| it["line"].clone())), [3]);
    assert_eq!(run.stderr, "");
}

#[test]
fn a_reward_file_is_checked_with_the_shared_tables_that_it_does_not_use() {
    let tables = r#"{"sound": [{"sourceDeck": "prize.dck"}],
        "faulty": [{"type": "table", "table": "lost"}]}"#;
    let (_folder, folder) = plane(&[
        ("Plane/loot.json", r#"[{"type": "gold"}]"#),
        ("Plane/tables.json", tables),
        ("Plane/prize.dck", "1 Mountain"),
    ]);
    let run = |command| {
        let [file, tables] = ["loot", "tables"].map(|name| format!("{folder}/{name}.json"));
        spoils(&[command, &file, "--tables", &tables, "--cards", "data/cards.json", "--json"])
    };
    let check = run("check");
    assert_eq!((check.status, check.stdout.lines().count()), (1, 1), "{}", check.stdout);
    assert!(check.stdout.contains("unknown-table"));
    assert_eq!(run("roll").status, 0);
}

#[test]
fn figures_over_a_generated_deck_say_so() {
    for command in ["pool", "odds"] {
        let varies = |enemy| {
            spoils(&[command, PLANE, "--enemy", enemy, "--json"]).lines()[0]["deckVaries"] == true
        };
        assert_eq!([varies("Lost Pilgrim"), varies("Turnip Goblin")], [true, false]);
    }
}

#[test]
fn odds_pool_and_find_count_all_of_an_enemys_decks_unless_one_is_given() {
    let enemies = r#"[{"name": "Twin", "deck": ["a.dck", "b.dck"], "randomizeDeck": true,
                       "rewards": [{"type": "deckCard", "count": 1}]}]"#;
    let (_folder, plane) = plane(&[
        ("Plane/world/enemies.json", enemies),
        ("Plane/a.dck", "[Main]\n1 Fuse Chewer"),
        ("Plane/b.dck", "[Main]\n1 Dented Saucepan"),
    ]);
    let odds = &spoils(&["odds", &plane, "--enemy", "Twin", "--json"]).lines()[0];
    assert_eq!([&odds["cards"][0]["chance"], &odds["cards"][1]["chance"]], [0.5, 0.5]);
    assert_eq!(odds["deckVaries"], true);
    assert_eq!(spoils(&["pool", &plane, "--enemy", "Twin", "--json"]).lines()[0]["size"], 2);
    assert_eq!(spoils(&["find", &plane, "Fuse Chewer", "--json"]).lines()[0]["chance"], 0.5);

    let deck = format!("{plane}/b.dck");
    let odds = &spoils(&["odds", &plane, "--enemy", "Twin", "--deck", &deck, "--json"]).lines()[0];
    assert_eq!(
        odds["cards"],
        serde_json::json!([{"name": "Dented Saucepan", "chance": 1.0, "mean": 1.0}])
    );
    assert!(odds["deckVaries"].is_null());
}

#[test]
fn one_file_of_a_plane_is_not_taken_for_another_kind() {
    for file in ["world/shops.json", "maps/town.tmx"] {
        let run = spoils(&["roll", &format!("{PLANE}/{file}")]);
        assert!(
            run.status == 2 && run.stderr.contains("name the plane's folder"),
            "{}",
            run.stderr
        );
    }
    let generated = "data/adventure/common/decks/cats.json";
    let run = spoils(&["roll", "data/rewards/goblin.json", "--deck", generated]);
    assert!(run.status == 1 && run.stderr.contains("not a `.dck`"), "{}", run.stderr);
}

#[cfg(unix)]
#[test]
fn a_link_to_a_plane_keeps_its_common() {
    let (folder, link) = plane(&[]);
    std::os::unix::fs::symlink(fs::canonicalize(PLANE).unwrap(), folder.path().join("Plane"))
        .unwrap();
    assert_eq!(spoils(&["check", &link]).stdout, "0 errors, 0 warnings, 0 notes\n");
}
