use serde_json::{Value, json};
use spoils::formats::LoadedCards;
use spoils::formats::scryfall::read_cards;
use spoils::{Code, Colors, Date};

use crate::{card, names, printings, warning_codes, with};

pub fn record(name: &str, changes: Value) -> Value {
    let base = json!({
        "object": "card", "name": name, "layout": "normal", "cmc": 2.0, "colors": ["R"],
        "type_line": "Creature — Dragon", "oracle_text": "Flying", "keywords": ["Flying"],
        "set": "old", "set_name": "Old Times", "released_at": "1995-08-01",
        "collector_number": "7", "rarity": "rare", "prices": {"usd": null},
    });
    with(base, changes)
}

fn load(records: &[Value]) -> LoadedCards {
    read_cards("cards.json", json!(records).to_string().as_bytes()).unwrap()
}

fn face(name: &str, type_line: &str, text: &str) -> Value {
    json!({"name": name, "type_line": type_line, "oracle_text": text})
}

#[test]
fn a_record_gives_a_card_and_its_set() {
    let types = "Legendary Tribal Land — Time Lord Mage’s";
    let loaded =
        load(&[record("A-Drake", json!({"type_line": types, "cmc": 0.5, "rarity": "bonus"}))]);
    let drake = card(&loaded, "A-Drake");
    assert_eq!((drake.colors, drake.mana_value, drake.rebalanced), (Colors::RED, 0, true));
    assert_eq!(drake.card_types, ["Kindred", "Land"]);
    assert_eq!(drake.sub_types, ["Time Lord", "Mage's"]);
    assert_eq!(printings(drake), ["OLD 7 special"]);
    let set = &loaded.cards.sets()[0];
    assert_eq!((&*set.code, &*set.name, set.date), ("OLD", "Old Times", Date::new(1995, 8, 1)));
}

#[test]
fn every_container_gives_the_same_cards() {
    let [ant, bee] = ["Ant", "Bee"].map(|name| record(name, json!({})));
    let page = |cards: &[&Value], more| json!({"object": "list", "data": cards, "has_more": more});
    let expected = load(&[ant.clone(), bee.clone()]).cards.to_json();
    for text in [
        format!("{ant}\r\n\r\n{bee}"),
        format!("{ant},\n{bee},\n"),
        format!("[{ant}]\n\u{feff}[{bee:#}]"),
        format!("{:#}", page(&[&ant, &bee], false)),
        format!("{}\n{}", page(&[&ant], true), page(&[&bee], false)),
        format!("[{}, {}]", page(&[&ant], true), page(&[&bee], false)),
    ] {
        let loaded = read_cards("cards", text.as_bytes()).unwrap();
        assert_eq!((loaded.cards.to_json(), loaded.warnings), (expected.clone(), vec![]), "{text}");
    }
    let first_page = read_cards("page", page(&[&ant], true).to_string().as_bytes()).unwrap();
    assert!(first_page.warnings[0].message().contains("one page of a longer list"));
}

#[test]
fn a_split_card_is_both_halves_and_any_other_is_its_front() {
    let halves = [face("Ebb", "Instant", "Go."), face("Surge", "Sorcery", "Come.")];
    let sides = [
        with(face("Grub", "Creature — Insect", "Reach"), json!({"colors": ["G"]})),
        with(face("Moth", "Creature — Horror", "Flying"), json!({"colors": ["U"]})),
    ];
    let coin = with(face("Coin", "Artifact", ""), json!({"colors": [], "cmc": 3}));
    let loaded = load(&[
        record("Ebb // Surge", json!({"layout": "split", "card_faces": halves, "cmc": 5})),
        record(
            "Grub // Moth",
            json!({"layout": "new", "card_faces": sides, "colors": null, "keywords": ["Reach", "Flying"]}),
        ),
        record(
            "Coin // Coin",
            json!({"layout": "reversible_card", "card_faces": [coin, coin], "cmc": null, "colors": null}),
        ),
    ]);
    assert_eq!(names(&loaded), ["Coin", "Ebb // Surge", "Grub"]);
    let [coin, split, grub] = loaded.cards.cards() else { unreachable!() };
    assert_eq!((coin.mana_value, coin.other_names.len()), (3, 0));
    assert_eq!((split.mana_value, &*split.text), (5, "Go.\nCome."));
    assert_eq!(split.card_types, ["Instant", "Sorcery"]);
    assert_eq!((grub.colors, &*grub.text), (Colors::GREEN, "Reach"));
    assert_eq!(grub.keywords, ["Reach"]);
    assert_eq!(grub.other_names, ["Moth"]);
}

#[test]
fn what_is_not_a_card_for_rewards_is_left_out_without_a_warning() {
    let meld =
        json!({"layout": "meld", "all_parts": [{"component": "meld_result", "name": "Titan"}]});
    let loaded = load(&[
        record("Half", meld.clone()),
        record("Titan", meld),
        record("Half", json!({"layout": "token", "set": "told"})),
        record("Half", json!({"set_type": "memorabilia", "set": "wc"})),
        record("Half", json!({"oversized": true, "set": "big"})),
        record("Half", json!({"promo_types": ["playtest"], "set": "fun", "oracle_text": "Zap"})),
        record("Maze", json!({"type_line": "Dungeon"})),
        record("Sheet", json!({"type_line": "Stickers"})),
    ]);
    assert_eq!(names(&loaded), ["Half"]);
    let half = card(&loaded, "Half");
    assert_eq!((printings(half), &*half.text), (vec!["OLD 7 rare".to_owned()], "Flying"));
    assert_eq!(loaded.warnings, []);
}

#[test]
fn the_basic_supertype_sets_the_rarity() {
    let loaded =
        load(&[record("Field", json!({"type_line": "Basic Snow Land", "rarity": "uncommon"}))]);
    assert_eq!(printings(card(&loaded, "Field")), ["OLD 7 basicland"]);
}

#[test]
fn languages_count_once_and_the_order_of_records_does_not_show() {
    let mut records = [
        record("Ant", json!({"collector_number": "10", "released_at": "1996-01-01"})),
        record("Ant", json!({"collector_number": "10", "lang": "fr"})),
        record("Bee", json!({"set": "new"})),
        record(
            "Ant",
            json!({"collector_number": "9★", "oracle_text": "Other", "rarity": "common"}),
        ),
    ];
    let forwards = load(&records);
    assert_eq!(printings(card(&forwards, "Ant")), ["OLD 9★ common", "OLD 10 rare"]);
    records.reverse();
    assert_eq!(load(&records).cards.to_json(), forwards.cards.to_json());
}

#[test]
fn a_faulty_record_is_a_located_warning() {
    let faults = [json!({"cmc": "two"}), json!({"colors": null}), json!({"rarity": "epic"})];
    let lines = faults.map(|fault| format!("{}\n", record("Bad", fault))).concat();
    let text = format!("{lines}  {}", record("Ant", json!({"object": "set"})));
    let text = format!("{text}\n{}", record("Bee", json!({})));
    let loaded = read_cards("cards.jsonl", text.as_bytes()).unwrap();
    assert_eq!(names(&loaded), ["Bee"]);
    assert_eq!(warning_codes(&loaded), [Code::CardData; 4]);
    assert_eq!(
        loaded.warnings[1].to_string(),
        "cards.jsonl:2:1: warning[card-data]: a record is skipped: it has no `colors`"
    );
    assert_eq!(loaded.warnings[3].location().to_string(), "cards.jsonl:4:3");
}

#[test]
fn broken_syntax_in_a_line_is_an_error() {
    let error = read_cards("cards.jsonl", &b"{}\n{\"name\": \"Ant\",}"[..]).unwrap_err();
    assert_eq!(error.to_string(), "cards.jsonl:2:16: error[syntax]: trailing comma");
}

#[test]
fn a_flood_of_faulty_records_is_counted() {
    let mut records = vec![json!(1); 100];
    records.push(record("Ant", json!({})));
    let warnings = load(&records).warnings;
    assert_eq!((warnings.len(), warnings[20].message()), (21, "80 more records are skipped"));
}

#[test]
fn a_page_of_many_megabytes_streams_and_its_faults_keep_their_lines() {
    let line = format!("{},\n", record("Ant", json!({"flavor_text": "é".repeat(50_000)})));
    let text = format!("{{\"data\": [\n{}", line.repeat(100));
    assert_eq!(names(&read_cards("big", format!("{text}]}}").as_bytes()).unwrap()), ["Ant"]);
    let error = read_cards("big", format!("{text}{{\"é\": ?").as_bytes()).unwrap_err();
    assert_eq!((error.code(), &*error.location().to_string()), (Code::Syntax, "big:102:7"));
}
