//! MTGJSON's `booster` object, on invented sets.

use serde_json::{Value, json};
use spoils::formats::mtgjson::read_cards;
use spoils::formats::{LoadedCards, merge_cards};
use spoils::{Code, MemoryDatabase, Resolver, RewardTable};

use crate::{assert_exact, different_packs, figure, for_packs, shop, warnings};

/// The cards are numbered from 1, and have ids such as `new-1`.
fn set(code: &str, names: &[&str], booster: Value) -> Value {
    let card = |(name, number): (&&str, u32)| {
        json!({
            "name": name, "uuid": format!("{}-{number}", code.to_lowercase()), "manaValue": 1,
            "number": number.to_string(), "colors": [], "type": "Artifact", "rarity": "common",
        })
    };
    let cards: Vec<_> = names.iter().zip(1..).map(card).collect();
    json!({"booster": booster, "cards": cards, "code": code})
}

/// A kind that takes `count` cards from one sheet.
fn kind(count: u32, sheet: Value) -> Value {
    json!({"boosters": [{"contents": {"only": count}, "weight": 1}], "sheets": {"only": sheet}})
}

fn load(data: &Value) -> LoadedCards {
    read_cards("set.json", format!("{:#}", json!({"data": data})).as_bytes()).unwrap()
}

fn table(count: u32, sheet: Value) -> RewardTable {
    let loaded = load(&set("NEW", &["Ant", "Bee", "Ant"], json!({"draft": kind(count, sheet)})));
    assert_eq!(loaded.warnings, []);
    shop(&Resolver::new(&loaded.cards), "")
}

#[test]
fn a_sheets_switches_are_read() {
    let cards = json!({"new-1": 1, "new-2": 2});
    let packs =
        |count, switch: &str| different_packs(&table(count, json!({"cards": cards, switch: true})));
    assert_eq!(packs(2, "foil"), ["Ant* Bee*", "Bee* Ant*"]);
    assert_eq!(packs(2, "allowDuplicates").len(), 4);
    assert_eq!(packs(3, "fixed"), ["Ant Bee Bee"]);
}

#[test]
fn an_id_is_one_printing_and_weights_may_pass_32_bits() {
    let table = table(1, json!({"cards": {"new-3": 3_u64 << 40, "new-2": 1_u64 << 40}}));
    assert_exact(figure(&table, "holds Ant"), 0.75);
    for_packs(&table, 50, |pack| assert_ne!(pack[0].number(), "1"));
}

#[test]
fn cards_of_other_sets_are_found_in_any_order_and_after_import() {
    let sheet = json!({"cards": {"new-1": 3, "old-2": 1}});
    let new = set("NEW", &["Ant"], json!({"default": kind(1, sheet)}));
    let old = set("OLD", &["Gem", "Gem"], Value::Null);
    let imported = |set| {
        let mut loaded = load(set);
        loaded.cards = MemoryDatabase::from_json(loaded.cards.to_json()).unwrap();
        loaded
    };
    for files in [
        vec![load(&new), load(&old)],
        vec![load(&old), load(&new)],
        vec![imported(&new), imported(&old)],
        vec![load(&json!({"A": new, "B": old}))],
        vec![load(&json!({"A": old, "B": new}))],
    ] {
        let cards = merge_cards(files.into_iter().map(Ok)).unwrap().cards;
        let table = shop(&Resolver::new(&cards), "");
        assert_eq!(warnings(&table), [""; 0]);
        assert_exact(figure(&table, "holds Gem"), 0.25);
        for_packs(&table, 50, |pack| {
            assert!([("NEW", "1"), ("OLD", "2")].contains(&(pack[0].set(), pack[0].number())));
        });
    }

    let alone = shop(&Resolver::new(&load(&new).cards), "");
    let warning = "the sheet `only` of the NEW Booster lacks 1 of its cards, 25.0% of it";
    assert_eq!(warnings(&alone), [warning]);
    assert_eq!(different_packs(&alone), ["Ant"]);
}

#[test]
fn a_sheet_that_is_all_of_other_sets_is_left_out_with_one_warning() {
    let mut kind = kind(1, json!({"cards": {"new-1": 1}}));
    kind["name"] = json!("The Crate");
    kind["sheets"]["list"] = json!({"cards": {"old-1": 1, "old-2": 1}});
    kind["boosters"][0]["contents"]["list"] = json!(1);
    let table = shop(&Resolver::new(&load(&set("NEW", &["Ant"], json!({"play": kind}))).cards), "");
    let warning =
        "the sheet `list` of The Crate lacks 2 of its cards, 100.0% of it, and is left out";
    assert_eq!(warnings(&table), [warning]);
    assert_eq!(different_packs(&table), ["Ant"]);
}

#[test]
fn a_broken_kind_is_a_located_warning_and_the_rest_loads() {
    let sound = kind(1, json!({"cards": {"new-1": 1}}));
    for broken in [
        json!(7),
        json!({"sheets": {}}),
        json!({"boosters": [], "sheets": {}}),
        json!({"boosters": [{"contents": {"lost": 1}, "weight": 1}], "sheets": {}}),
        kind(1, json!({"cards": {}})),
        kind(1, json!({"cards": {"new-1": -1}})),
        kind(1, json!({"cards": {"new-1": u64::MAX, "new-2": 1}})),
        kind(1, json!({"cards": {"new-1": 1}, "foil": "very"})),
        kind(1000, json!({"cards": {"new-1": 1}})),
    ] {
        let loaded = load(&set("NEW", &["Ant"], json!({"a-play": broken, "draft": sound})));
        let [warning] = &loaded.warnings[..] else { panic!("{broken}: {:?}", loaded.warnings) };
        assert!(warning.message().contains("`a-play`"), "{warning}");
        assert_eq!((warning.code(), warning.location().line()), (Code::CardData, Some(4)));
        let resolver = Resolver::new(&loaded.cards);
        assert_eq!(different_packs(&shop(&resolver, "")), ["Ant"]);
        assert_eq!(
            shop(&resolver, r#""booster": "a-play""#).warnings()[0].code(),
            Code::BoosterSlot
        );
    }

    let loaded = load(&set("NEW", &["Ant"], json!("none")));
    assert_eq!((loaded.cards.cards().len(), loaded.warnings[0].location().line()), (1, Some(3)));
}
