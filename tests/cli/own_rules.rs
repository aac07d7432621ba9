//! A game's own vocabulary and variables, in the sample deckbuilder and in a plane.

use serde_json::{Value, json};

use crate::folder::Folder;
use crate::{Run, spoils};

fn deckbuilder(command: &str, file: &str, options: &[&str]) -> Run {
    let line = format!(
        "{command} @/{file} --config @/config.toml --cards @/cards.csv --items @/items.csv --json"
    );
    let line = line.replace('@', "data/deckbuilder");
    spoils(&Vec::from_iter(line.split(' ').chain(options.iter().copied())))
}

#[test]
fn the_deckbuilders_files_have_no_warning() {
    for file in ["fight.ron", "offer.ron", "chest.toml", "shop.json"] {
        let run = deckbuilder("check", file, &["--deny-warnings"]);
        assert_eq!(run.status, 0, "{file}: {}{}", run.stdout, run.stderr);
    }
}

#[test]
fn pool_lists_the_items_of_a_filter_and_says_why_one_is_not_among_them() {
    let pool = &deckbuilder("pool", "chest.toml", &[]).lines()[0];
    assert_eq!(pool["size"], 4);
    let star = json!({"name": "Star in a Jar", "rarity": "fabled"});
    assert!(pool["items"].as_array().unwrap().contains(&star), "{pool}");

    for (name, conditions) in [
        ("Endless Wick", json!([])),
        ("Fog Flask", json!(["tags"])),
        ("Cracked Chimney", json!(["not"])),
    ] {
        let why = &deckbuilder("pool", "chest.toml", &["--why", name]).lines()[0]["why"];
        assert_eq!(why["conditions"], conditions, "{name}");
        assert_eq!(why["admitted"], name == "Endless Wick", "{name}");
    }
    let slip = deckbuilder("pool", "chest.toml", &["--why", "Endles Wick"]);
    assert!(slip.stderr.contains("did you mean `Endless Wick`?"), "{}", slip.stderr);
}

#[test]
fn grants_have_ids_rarities_and_variants_and_worth_goes_by_the_rarities() {
    let rolls = deckbuilder("roll", "shop.json", &["--times", "200", "--seed", "1"]).lines();
    let star = json!({"type": "item", "name": "Star in a Jar", "id": 604, "rarity": "fabled", "variant": "gilded"});
    assert!(rolls.iter().any(|roll| roll["grants"][3] == star));
    assert_near(
        &deckbuilder("odds", "shop.json", &[]).lines()[2]["variants"]["gilded"]["mean"],
        0.2,
    );

    let worth = |options| deckbuilder("odds", "chest.toml", options).lines()[0]["worth"].clone();
    assert_near(&worth(&[])["mean"], 0.5 * 30.0 + 0.4 * 70.0 + 0.1 * 160.0);
    assert_near(&worth(&["--price", "fabled=1000"])["mean"], 0.5 * 30.0 + 0.4 * 70.0 + 100.0);
}

#[track_caller]
fn assert_near(figure: &Value, expected: f64) {
    assert!((figure.as_f64().unwrap() - expected).abs() < 1e-9, "{figure} is not {expected}");
}

/// A troll drops a relic by the player's luck, and a dragon pays once the troll is beaten twice.
fn plane(dragon_needs: &str) -> Folder {
    let config = json!({"rarities": ["junk", "epic"],
        "variables": {"luck": {"start": 0, "min": 0, "max": 3}, "trolls": {"start": 0, "min": 0, "max": 2}}});
    let items = json!([
        {"name": "Tusk", "rarity": "junk", "tags": ["relic"], "stats": {"drop": 3}},
        {"name": "Idol", "rarity": "epic", "tags": ["relic"], "stats": {"drop": 1}},
        {"name": "Skull", "rarity": "epic", "tags": ["relic", "cursed"], "stats": {"drop": 1}}]);
    let enemies = json!([
        {"name": "Troll", "rewards": [
            {"type": "item", "tags": ["relic"], "not": {"tags": ["cursed"]}, "weightBy": "drop",
             "probability": "20% * (1 + luck)"},
            {"type": "gold", "count": "10 * (1 + trolls)", "set": {"trolls": "trolls + 1"}}]},
        {"name": "Dragon", "rewards": [
            {"type": "shards", "count": 1},
            {"type": "gold", "count": 500, "when": {"if": dragon_needs}}]}]);
    Folder::of(&[
        ("Moor/config.json", &config.to_string()),
        ("Moor/world/items.json", &items.to_string()),
        ("Moor/world/enemies.json", &enemies.to_string()),
        ("common/world/shops.json", "[]"),
    ])
}

#[test]
fn a_planes_variables_serve_roll_odds_and_until() {
    let plane = plane("trolls == 2");
    let run = |command, enemy, options: &[&str]| {
        plane.run(&[&[command, "@/Moor", "--enemy", enemy, "--json"], options].concat()).lines()
    };
    let rolls = run("roll", "Troll", &["--times", "4", "--seed", "1"]);
    assert!(rolls.iter().map(|roll| &roll["variables"]["trolls"]).eq(&[1, 2, 2, 2]));

    let gold = |enemy, options| run("odds", enemy, options)[0]["totals"]["gold"]["mean"].clone();
    assert_near(&gold("Troll", &["--rolls", "4"]), 90.0);
    assert_near(&gold("Troll", &["--long-run"]), 30.0);
    assert_eq!(gold("Dragon", &["--total"]), Value::Null);
    assert_near(&gold("Dragon", &["--total", "--var", "trolls=2"]), 500.0);

    assert_eq!(run("until", "Troll", &["--get", "gold", "--amount", "61"])[0]["worst"], 4);
    assert_near(&run("until", "Troll", &["--get", "Idol", "--var", "luck=3"])[0]["mean"], 5.0);
}

#[test]
fn check_follows_a_variable_from_one_place_of_a_plane_to_another() {
    let dead = |needs| {
        let run = plane(needs).run(&["check", "@/Moor", "--no-forge", "--json"]);
        run.lines().iter().filter(|finding| finding["code"] == "dead-entry").count()
    };
    assert_eq!(dead("trolls == 2"), 0);
    assert_eq!(dead("trolls == 3"), 1);
}

#[test]
fn find_gives_the_chance_of_an_item_drawn_by_filter_or_says_why_there_is_none() {
    let plane = plane("trolls == 2");
    for (luck, chance) in [("luck=0", 0.05), ("luck=3", 0.2)] {
        let found = plane.run(&["find", "@/Moor", "Idol", "--var", luck, "--json"]).lines();
        assert_eq!(found.len(), 1);
        assert_eq!([&found[0]["owner"], &found[0]["type"]], ["Troll", "item"]);
        assert_near(&found[0]["chance"], chance);
    }
    let nowhere = plane.run(&["find", "@/Moor", "Skull"]).stdout;
    assert!(nowhere.starts_with("Skull drops nowhere: "), "{nowhere}");
}
