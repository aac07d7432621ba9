//! `spoils report`, as far as it can be tested without a browser. `.ci/report` tests the rest.

mod page;

use std::path::{Path, PathBuf};
use std::{env, fs, ptr};

use page::{Page, list, position, report};
use serde_json::{Value, json};
use spoils::adventure::Plane;
use spoils::formats::{self, forge};
use spoils::{Context, Inventory, Places, Resolver, analysis};

const EMBERFALL: &str = "data/adventure/Emberfall";
const ODDMOOR: &str = "tests/report/fixtures/Oddmoor";
const ODD_CARDS: &str = "tests/report/fixtures/cards.json";

fn oddmoor() -> Page {
    Page::of(&[ODDMOOR, "--cards", ODD_CARDS])
}

fn compile(plane: impl AsRef<Path>, cards: impl AsRef<Path>) -> Plane {
    forge::load_plane(plane).unwrap().compile(&formats::load_cards(cards).unwrap().cards).unwrap()
}

/// Tries each name at the next difficulty in turn, and returns how many sightings it compared.
fn assert_agrees_with_find(page: &Page, plane: &Plane, names: &[&str]) -> usize {
    let difficulties = plane.resolver().difficulties().iter().enumerate().cycle();
    let mut compared = 0;
    for (name, (at, &difficulty)) in names.iter().zip(difficulties) {
        let search =
            analysis::find(plane, name, &Inventory::new(), &Context::new().difficulty(difficulty));
        let (found, shown) = (search.unwrap().sightings, page.sightings(name, at));
        assert_eq!(shown.len(), found.len(), "{name} on {difficulty}");
        for sighting in found {
            let source = plane.sources().iter().position(|it| ptr::eq(it, sighting.source));
            let chance = shown[&(source.unwrap(), sighting.what == analysis::Sighted::Item)];
            let agrees = (chance / sighting.chance.unwrap().value() - 1.0).abs() < 1e-6;
            assert!(agrees, "{name} from {}", sighting.source.owner());
            compared += 1;
        }
    }
    compared
}

#[test]
fn every_card_and_item_drops_where_find_says() {
    for (folder, cards) in [(EMBERFALL, "data/cards.json"), (ODDMOOR, ODD_CARDS)] {
        let plane = compile(folder, cards);
        let items = plane.resolver().items().iter().map(|item| item.name.as_str());
        let names: Vec<_> = plane.resolver().cards().map(|card| card.name()).chain(items).collect();
        let page = Page::of(&[folder, "--cards", cards]);
        assert!(assert_agrees_with_find(&page, &plane, &names) > names.len());
    }
}

#[test]
fn an_enemy_whose_deck_goes_by_wins_has_the_figures_of_a_first_fight() {
    let page = oddmoor();
    let total = page.total("Two Decks", 0);
    assert_eq!(total["rarities"], json!([["common", 0.75], ["uncommon", 0.25]]));
    assert_eq!(page.source("Two Decks")["hasLaterDecks"], true);
    assert_eq!(page.source("Two Decks")["decks"], json!(["<b>Herons", "Moths"]));
}

#[test]
fn random_decks_later_decks_and_absent_places_are_as_find_has_them() {
    let enemy = |name: &str, is_random: bool| {
        let rewards = [json!({"type": "deckCard"})];
        json!({"name": name, "deck": ["a.dck", "b.dck"], "randomizeDeck": is_random, "rewards": rewards})
    };
    let cave = r#"<map><objectgroup><object id="1" type="reward"><properties>
        <property name="spawn.Hard" value="false"/>
        <property name="reward" value='[{"cardName": "Dented Saucepan"}]'/>
        </properties></object></objectgroup></map>"#;
    let root = tempfile::tempdir().unwrap();
    let folder = root.path().join("Plane");
    for (path, text) in [
        ("world/enemies.json", &*json!([enemy("Twin", true), enemy("Learner", false)]).to_string()),
        ("a.dck", "[Main]\n1 Fuse Chewer"),
        ("b.dck", "[Main]\n1 Dented Saucepan"),
        ("maps/cave.tmx", cave),
    ] {
        fs::create_dir_all(folder.join(path).parent().unwrap()).unwrap();
        fs::write(folder.join(path), text).unwrap();
    }
    let page = Page::of(&[folder.to_str().unwrap()]);
    let chances =
        |difficulty| Vec::from_iter(page.sightings("Dented Saucepan", difficulty).into_values());
    assert_eq!(chances(1), [0.5, 1.0, 1.0]);
    assert_eq!(chances(2), [0.5, 1.0]);
    assert_agrees_with_find(&page, &compile(&folder, "data/cards.json"), &["Dented Saucepan"; 4]);
}

#[test]
fn the_bars_of_every_chart_add_up_to_certainty() {
    let page = Page::of(&[EMBERFALL]);
    let charts = page::list(&page.data["amounts"]);
    assert!(charts.iter().any(|chart| chart["step"].as_u64() > Some(1)));
    for chart in charts {
        let all: f64 =
            page::list(&chart["bars"]).iter().chain([&chart["none"]]).map(page::value).sum();
        assert!((all - 1.0).abs() < 1e-5, "{chart}");
    }
}

#[test]
fn only_a_simulated_figure_has_an_interval() {
    let page = Page::of(&[EMBERFALL]);
    let simulated = &page.total("Restless Tenant", 1)["worth"];
    let [worth, low, high]: [f64; 3] = serde_json::from_value(simulated.clone()).unwrap();
    assert!(low < worth && worth < high);
    assert!(page.total("Turnip Goblin", 1)["worth"].is_number());
}

#[test]
fn an_entry_within_a_map_is_shown_as_written() {
    let page = Page::of(&[EMBERFALL]);
    let chests = page::list(&page.data["sources"]).iter().filter(|it| it["kind"] == "chest");
    let entries: Vec<_> = chests.flat_map(|chest| page::list(&chest["entries"])).collect();
    assert!(!entries.is_empty());
    entries
        .iter()
        .for_each(|entry| assert!(entry["odds"][0]["tree"]["type"].is_string(), "{entry}"));
}

#[test]
fn a_plane_with_errors_gets_a_report_that_places_them() {
    let page = oddmoor();
    let source = page.source("Misspelt");
    let finding = &page.data["findings"][page::position(&source["findings"][0][0])];
    assert_eq!((&finding["severity"], &finding["code"]), (&json!("error"), &json!("unknown-key")));
    assert_eq!(finding["occurrences"][0]["place"], "Oddmoor/world/enemies.json:28:34");
    assert_eq!(page.source("Two Decks")["findings"], json!([]));
}

#[test]
fn no_name_can_reach_the_markup() {
    let page = oddmoor();
    assert_eq!(page.source("</script><b>")["kind"], "enemy");
    assert_eq!(page.html.matches("</script>").count(), 2);
    for raw in ["<b>", "<!--", "<img", "\u{1b}", "\u{202e}"] {
        assert!(!page.html.contains(raw), "{raw:?}");
    }
}

#[test]
fn the_bytes_are_the_same_however_the_plane_is_named() {
    let (root, folder) = (env::current_dir().unwrap(), tempfile::tempdir().unwrap());
    let (expected, absolute) = (Page::of(&[EMBERFALL]).html, root.join(EMBERFALL));
    let output = folder.path().join("report.html");
    for (from, plane) in [
        (".", absolute.to_str().unwrap()),
        (".", "./data/adventure/Emberfall/"),
        ("data/adventure", "Emberfall"),
        (EMBERFALL, "."),
    ] {
        assert!(report(&[plane], &output).current_dir(from).status().unwrap().success());
        assert!(fs::read_to_string(&output).unwrap() == expected, "{plane} from {from}");
    }
}

#[test]
fn options_set_the_first_difficulty_and_are_stated() {
    let page = Page::of(&[EMBERFALL, "--difficulty", "hard", "--flag", "night"]);
    assert_eq!(page.data["difficulties"][page::position(&page.data["firstDifficulty"])], "Hard");
    assert!(page::list(&page.data["assumptions"]).contains(&json!("the flag night")));
}

#[test]
fn a_failure_leaves_the_old_report_alone() {
    let folder = tempfile::tempdir().unwrap();
    let output = folder.path().join("report.html");
    fs::write(&output, "old").unwrap();
    let outcome = report(&["data/adventure/Nowhere"], &output).output().unwrap();
    assert_eq!(outcome.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&outcome.stderr).contains("Nowhere"));
    assert_eq!(fs::read_to_string(&output).unwrap(), "old");
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn a_published_plane_takes_under_ten_megabytes_and_agrees_with_find() {
    let corpus = env::var_os("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    let res = PathBuf::from(corpus).join("forge-res");
    let folder = res.join("adventure/Shandalar");
    let page = Page::of(&[folder.to_str().unwrap()]);
    assert!(page.html.len() < 10_000_000, "{} bytes", page.html.len());
    let names = ["Serra Angel", "Zombify"];
    assert!(assert_agrees_with_find(&page, &compile(&folder, &res), &names) > 20);
}

#[test]
fn each_name_has_the_wait_that_until_gives_it() {
    let entries = r#"[
        {"type": "card", "rarity": ["mythicrare"], "probability": 0.1, "pity": {"key": "m", "after": 9}},
        {"type": "card", "subTypes": ["Dragon"], "probability": 0.1}
    ]"#;
    let resolver = Resolver::new(&formats::load_cards("data/cards.json").unwrap().cards);
    let table = resolver.compile_for_player(&spoils::parse(entries).unwrap()).unwrap();
    assert!(table.has_memory());
    let plane = Places::new(&resolver, [("chest", table)]);
    let (source, context) = (&plane.sources()[0], Context::new());
    let player = Inventory::new();
    let waits: Vec<_> = source.waits(&player, &context).collect();
    let count: usize = waits.iter().map(|(names, _)| names.len()).sum();
    assert_eq!(count, source.odds(&Inventory::new(), &context).total.cards().len());
    assert!((2..=3).contains(&waits.len()) && count > 3);
    for (names, wait) in &waits {
        for (_, name) in names {
            assert_eq!(
                source.until(&analysis::Goal::get(*name), &Inventory::new(), &context).unwrap(),
                *wait
            );
        }
    }
}

#[test]
fn the_reasons_for_many_names_are_those_of_find() {
    let (plane, context) = (compile(ODDMOOR, ODD_CARDS), Context::new());
    let missing = analysis::unobtainable(&plane, &Inventory::new(), &context);
    let [(_, name)] = missing[..] else { panic!("{missing:?}") };
    let reasons = analysis::why_nowhere(&plane, missing, &Inventory::new(), &context).unwrap();
    assert!(reasons[0].starts_with("the nearest is the "), "{reasons:?}");
    assert_eq!(
        analysis::find(&plane, name, &Inventory::new(), &context).unwrap().why_nowhere.unwrap(),
        reasons[0]
    );
    assert_eq!(oddmoor().data["nowhere"]["reasons"][0][0]["why"], reasons[0]);
}

/// Each finding of the page, and of `check`, by its severity, code and owner.
fn findings_of_both(arguments: &[&str]) -> [Vec<Value>; 2] {
    let page = Page::of(arguments);
    let mut shown = Vec::new();
    for finding in list(&page.data["findings"]) {
        let occurrences = list(&finding["occurrences"]).iter();
        shown.extend(
            occurrences.map(|it| json!([finding["severity"], finding["code"], it["owner"]])),
        );
    }
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_spoils"));
    let printed =
        String::from_utf8(check.args(["check", "--json"]).args(arguments).output().unwrap().stdout);
    let line = |line: &str| {
        let finding: Value = serde_json::from_str(line).unwrap();
        json!([finding["severity"], finding["code"], finding["owner"]])
    };
    [shown, printed.unwrap().lines().map(line).collect()].map(|mut findings| {
        findings.sort_by_key(Value::to_string);
        findings
    })
}

#[test]
fn the_findings_are_those_of_check_with_the_same_severities_and_owners() {
    let root = tempfile::tempdir().unwrap();
    let write = |path: &str, json: Value| {
        let path = root.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, json.to_string()).unwrap();
        path.to_str().unwrap().to_owned()
    };
    let tables = write("tables.json", json!({"bat": [{"type": "nothing"}]}));
    assert!(findings_of_both(&[&tables]).iter().all(Vec::is_empty));

    let (purse, config) = (
        write("purse.json", json!({"type": "gold"})),
        write("rules.json", json!({"variables": {"luck": 0}})),
    );
    let [shown, checked] = findings_of_both(&[&purse, "--config", &config]);
    assert_eq!([&shown, &checked], [&[json!(["note", "unused-field", null])]; 2]);

    let main = json!([{"count": 4, "colors": ["red"]}, {"cardName": "No Such Card"}]);
    write("Plane/made.json", json!({"name": "Made", "mainDeck": main}));
    let rewards = json!([{"type": "deckCard", "count": 1, "colors": ["blue"], "subTypes": ["Goblin"]}, {"type": "gold", "count": 1}]);
    write(
        "Plane/world/enemies.json",
        json!([{"name": "Imp", "deck": ["made.json"], "rewards": rewards}]),
    );
    let [shown, checked] = findings_of_both(&[root.path().join("Plane").to_str().unwrap()]);
    assert_eq!(shown, checked);
    for code in ["empty-deck-pool", "unknown-card"] {
        assert!(shown.contains(&json!(["warning", code, "Imp"])), "{shown:?}");
    }
}

#[test]
#[ignore = "needs SPOILS_CORPUS"]
fn the_findings_of_the_published_plane_are_those_of_check() {
    let corpus = std::env::var("SPOILS_CORPUS").expect("SPOILS_CORPUS names the corpus folder");
    let [shown, checked] = findings_of_both(&[&format!("{corpus}/forge-res/adventure/Shandalar")]);
    assert!(shown.len() > 100 && shown == checked);
}

#[test]
fn what_comes_later_has_its_situation_its_chance_and_its_wait() {
    let root = tempfile::tempdir().unwrap();
    let boss = |n| {
        let pity = json!({"key": format!("k{n}"), "after": 10 + n});
        (
            format!("boss {n}"),
            json!([{"type": "item", "itemName": "Crown", "probability": 0, "pity": pity}]),
        )
    };
    let path = root.path().join("tables.json");
    fs::write(&path, Value::from_iter((0..100).map(boss)).to_string()).unwrap();
    let page = Page::of(&[path.to_str().unwrap()]);
    assert_eq!(Vec::from_iter(page.sightings("Crown", 1).into_values()), [1.0; 100]);
    let source = page.source("boss 99");
    assert_eq!(source["later"][0][0]["when"], "later, when the pity `k99` has 108 misses");
    assert_eq!(page.data["curves"][position(&source["waits"][0][0][2])]["worst"], 109);
}
