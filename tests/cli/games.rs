//! The commands on a game's folder, with mods and without anything of Forge's.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::spoils;

const DECKBUILDER: &str = "data/deckbuilder";

fn moor() -> Folder {
    Folder::of(&[
        ("moor/config.toml", "[variables]\nkills = { start = 0, min = 0, max = 9 }\nluck = 2"),
        ("moor/items.csv", "name\nBone\nCrown\nRope"),
        (
            "moor/skeleton.ron",
            r#"Item(item_name: "Bone", count: "luck", add_max_count: 4, set: {"kills": "kills + 1"})"#,
        ),
        ("moor/bosses/lich.toml", "type = 'item'\nitem_name = 'Crown'\nprobability = 'kills / 10'"),
        ("flute/items.json", r#"[{"name": "Flute"}]"#),
        (
            "flute/skeleton.json",
            r#"[{"type": "table", "table": "skeleton"}, {"type": "item", "itemName": "Flute", "probability": 0.01}]"#,
        ),
        ("broken/skeleton.json", r#"{"type": "table", "table": "skelton"}"#),
    ])
}

#[test]
fn the_sample_game_is_sound_and_a_file_of_it_pays_as_its_table_does() {
    let check = spoils(&["check", DECKBUILDER, "--deny-warnings"]);
    assert_eq!((check.status, check.stderr.as_str()), (0, ""));
    let roll = |target: &[&str]| {
        spoils(&[&["roll", "--seed", "3", "--times", "5", "--json"], target].concat()).stdout
    };
    let by_name = roll(&[DECKBUILDER, "--source", "offer"]);
    assert_eq!(by_name.lines().count(), 5);
    assert_eq!(by_name, roll(&["data/deckbuilder/offer.ron"]));
}

#[test]
fn no_command_speaks_of_what_the_game_lacks() {
    let folder = moor();
    for line in [
        "odds @/moor --source skeleton",
        "odds @/moor/bosses/lich.toml",
        "table @/moor",
        "table @/moor --unobtainable",
        "find @/moor Crown",
        "diff @/moor @/moor --mod @/flute",
        "diff @/moor @/moor --mod @/flute --format markdown",
        "check @/moor",
        "roll @/moor --source skeleton --seed 1",
    ] {
        let run = folder.run(&Vec::from_iter(line.split(' ')));
        let said = format!("{}{}", run.stdout, run.stderr).to_lowercase();
        assert!(run.status == 0 && !run.stdout.is_empty(), "{line}: {said}");
        for word in ["forge", "normal", "insane", "worth", "card", "gold", "luck ="] {
            assert!(!said.contains(word), "{line}: {said}");
        }
    }
    assert_eq!(folder.run(&["table", "@/moor", "--json"]).lines()[0]["worth"], Value::Null);
    let hard = folder.run(&["odds", "@/moor", "--source", "skeleton", "--difficulty", "hard"]);
    assert!(hard.stdout.contains("by difficulty"));
}

#[test]
fn a_mod_is_laid_over_the_game_and_diff_says_what_it_changes() {
    let folder = moor();
    let changes = folder.run(&["diff", "@/moor", "@/moor", "--mod", "@/flute", "--json"]).lines();
    assert_eq!(
        Value::from_iter(changes.iter().map(|it| json!([it["owner"], it["gained"]]))),
        json!([["skeleton", ["Flute"]]])
    );
    for target in [&["@/moor", "--source", "skeleton"][..], &["@/moor/skeleton.ron"]] {
        let odds = &folder
            .run(&[&["odds", "--total", "--json", "--mod", "@/flute"], target].concat())
            .lines()[0];
        assert_eq!(
            odds["items"],
            json!([{"name": "Bone", "chance": 1.0, "mean": 4.0}, {"name": "Flute", "chance": 0.01, "mean": 0.01}])
        );
    }
    assert_eq!(spoils(&["table", "data/adventure/Emberfall", "--mod", DECKBUILDER]).status, 2);
}

#[test]
fn a_broken_table_and_a_wrong_name_are_located_and_the_others_answer() {
    let folder = moor();
    let odds = |table| folder.run(&["odds", "@/moor", "--source", table, "--mod", "@/broken"]);
    let [broken, sound, unknown] = ["skeleton", "bosses/lich", "lich"].map(odds);
    assert_eq!([broken.status, sound.status, unknown.status], [1, 0, 2]);
    for part in ["broken/skeleton.json:1:28", "did you mean `skeleton`?"] {
        assert!(broken.stderr.contains(part), "{}", broken.stderr);
    }
    assert!(unknown.stderr.contains("did you mean `bosses/lich`?"), "{}", unknown.stderr);
    let table = folder.run(&["table", "@/moor", "--mod", "@/broken", "--json"]);
    assert_eq!((table.status, table.stdout.lines().count()), (1, 2));
}

#[test]
fn source_is_needed_only_among_several_tables_and_a_flag_wins_over_the_game() {
    let folder = Folder::of(&[
        ("one/config.json", r#"{"variables": {"luck": 2}}"#),
        ("one/purse.json", r#"{"type": "gold", "count": "luck"}"#),
        ("other.json", r#"{"variables": {"luck": 9}}"#),
        ("many.json", r#"{"a": [{"type": "gold", "count": 3}], "b": [{"type": "life"}]}"#),
        ("app/config.json", r#"{"name": "app", "port": 80}"#),
        ("app/card.json", r#"{"cardName": "Fuse Chewer"}"#),
    ]);
    let grant = |target: &[&str]| {
        folder.run(&[&["roll", "--seed", "1", "--json"], target].concat()).lines()[0]["grants"][0]
            .clone()
    };
    assert_eq!(grant(&["@/one"])["amount"], 2);
    assert_eq!(grant(&["@/one/purse.json", "--config", "@/other.json"])["amount"], 9);
    assert_eq!(grant(&["@/many.json", "--source", "A"])["amount"], 3);
    assert_eq!(folder.run(&["roll", "@/many.json"]).status, 2);
    // Another program's config makes no game, so the samples serve.
    assert_eq!(grant(&["@/app/card.json"])["name"], "Fuse Chewer");
}

#[test]
fn fix_mends_a_game_and_its_mod() {
    let folder = Folder::of(&[
        ("moor/a.json", r#"{"type": "gold", "cuont": 5}"#),
        ("mod/b.ron", "Life(cuont: 5)"),
    ]);
    assert_eq!(folder.run(&["check", "@/moor", "--mod", "@/mod", "--fix", "--guess"]).status, 0);
    assert_eq!(
        std::fs::read_to_string(folder.0.path().join("mod/b.ron")).unwrap(),
        "Life(count: 5)"
    );
}

#[test]
fn diff_shows_a_mods_slips_and_takes_no_new_case_or_first_difficulty_for_a_loss() {
    let folder = Folder::of(&[
        ("moor/skeleton.json", r#"{"type": "gold"}"#),
        ("mod/Skeleton.json", r#"{"type": "gold", "count": 2}"#),
        ("mod/config.json", r#"{"variabls": {}, "difficulties": [{"name": "Grim"}]}"#),
    ]);
    let run = folder.run(&["diff", "@/moor", "@/moor", "--mod", "@/mod", "--json"]);
    let changes = Value::from_iter(run.lines().iter().map(|it| json!([it["change"], it["owner"]])));
    assert_eq!(changes, json!([["changed", "skeleton"], ["added", "Grim"]]));
    assert!(run.stderr.contains("did you mean `variables`?"), "{}", run.stderr);
}

#[test]
fn a_folder_of_tables_is_a_game_whatever_its_folders_are_called() {
    let misspelt = r#"{"type": "gold", "cuont": 2}"#;
    for (file, other) in [
        ("loot/world/lake.json", "loot/notes.txt"),
        ("loot/maps/lake.json", "loot/notes.txt"),
        ("loot/lake.json", "common/font.txt"),
    ] {
        let check = Folder::of(&[(file, misspelt), (other, "")]).run(&["check", "@/loot"]);
        assert!(check.status == 1 && check.stdout.contains("`cuont`"), "{file}: {}", check.stdout);
    }
    let plane = Folder::of(&[("loot/lake.json", misspelt), ("common/world/enemies.json", "[]")]);
    assert_eq!(plane.run(&["check", "@/loot"]).status, 0);
}

#[test]
fn a_flag_that_the_config_does_not_list_is_refused() {
    let folder = Folder::of(&[
        ("config.json", r#"{"flags": ["night"]}"#),
        ("lake.json", r#"{"type": "gold", "when": {"flags": ["night"]}}"#),
    ]);
    assert_eq!(folder.run(&["odds", "@", "--flag", "night"]).status, 0);
    let refused = folder.run(&["odds", "@", "--flag", "nigth"]);
    assert!(refused.status == 2 && refused.stderr.contains("`night`"), "{}", refused.stderr);
}
