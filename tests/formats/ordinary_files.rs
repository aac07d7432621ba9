//! Files as people and their programs really write them.

use serde_json::json;
use spoils::{
    Card, CardSet, Code, Deck, Fix, MemoryDatabase, Printing, Rarity, Resolver, Source, parse,
    parse_items, parse_tables,
};

fn cards() -> Resolver {
    let mut cards = MemoryDatabase::from_iter(
        ["Opt", "Séance"]
            .map(|name| Card::new(name).printing(Printing::new("DOM", Rarity::Common))),
    );
    cards.insert_set(CardSet::new("DOM"));
    Resolver::new(&cards)
}

#[test]
fn a_mark_in_a_sheets_whole_number_parts_thousands() {
    for (row, cost) in [
        (r#"1.000,"0,8""#, 1000),
        (r#""1,500","#, 1500),
        ("1.000,", 1000),
        ("1.500,0.8", 1500),
        ("1.000,0.8", 1),
    ] {
        let items =
            parse_items(Source::new("items.csv", format!("name,cost,goldModifier\nSword,{row}\n")))
                .unwrap();
        assert_eq!(items[0].cost, cost, "{row}");
    }
}

#[test]
fn a_deck_in_windows_1252_loads_and_a_fix_keeps_its_other_bytes() {
    let file = b"[metadata]\r\nDescription=Caf\xE9 \x93x\x94\r\n[Main]\r\n4 Opt\r\n1 S\xE9ance\r\n";
    let deck = Deck::from_dck(Source::from_bytes("old.dck", *file).unwrap()).unwrap();
    let prepared = cards().prepare_deck(&deck);
    let [unknown] = prepared.warnings() else { panic!("{:?}", prepared.warnings()) };
    assert_eq!(unknown.code(), Code::UnknownCard);
    let mended = Fix::apply(&[unknown.fix().unwrap()], file).unwrap();
    assert_eq!(
        mended,
        b"[metadata]\r\nDescription=Caf\xE9 \x93x\x94\r\n[Main]\r\n4 Opt\r\n1 S\xC3\xA9ance\r\n"
    );
    assert_eq!(Source::from_bytes("loot.json", *file).unwrap_err().code(), Code::Encoding);
}

#[test]
fn arenas_code_for_dominaria_and_tags_that_start_with_a_digit_are_understood() {
    let deck = Deck::from_dck(
        "1 Opt (DAR) 60\n1 Opt (DOM) 60 #1 drops\n1 Opt #2cmc #draw\n1 Opt (DOM) 60 *F* #1",
    )
    .unwrap();
    assert_eq!(cards().prepare_deck(&deck).warnings(), []);
}

#[test]
fn a_scryfall_card_is_found_by_its_printed_name_in_english() {
    let record = |lang, printed| json!({"name": "Web Hero", "printed_name": printed, "lang": lang, "type_line": "Creature", "cmc": 1, "colors": [], "set": "om1"});
    let file = json!([record("en", "Path Hero"), record("fr", "Héros")]).to_string();
    let resolver =
        Resolver::new(&spoils::formats::read_cards("cards.json", file.as_bytes()).unwrap().cards);
    assert_eq!(resolver.card("Path Hero").unwrap().name(), "Web Hero");
    assert!(resolver.card("Héros").is_none());
}

#[test]
fn a_struct_of_any_name_may_hold_a_ron_files_list() {
    let read = |text: &str| parse(Source::new("a.ron", text));
    for text in [
        "LootTable(entries: [Gold(5)])",
        "Rewards([Gold(5)])",
        "Table(entries: [Gold(5)])",
        "Loot(Inner(rewards: [Gold(5)]))",
    ] {
        assert_eq!(read(text).unwrap(), read("Gold(5)").unwrap(), "{text}");
    }
    assert_eq!(read("OneOf(entries: [Gold(5)])").unwrap(), read("[OneOf([Gold(5)])]").unwrap());
    assert!(
        read(r#"[Card("Opt")]"#).unwrap_err().to_string().contains("`Card` needs named fields")
    );
    let tables =
        parse_tables(Source::new("t.ron", r#"{"rat": LootTable(entries: [Gold(5)])}"#)).unwrap();
    assert_eq!(tables["rat"], read("Gold(5)").unwrap());
}

#[test]
fn a_games_own_fields_on_ron_items_are_ignored() {
    let own = "kind: Weapon(3), damage: 2..=5, reach: 1..3, grid: {(0, 1): Socket(Red, 2), Slot(1): ()}, owner: Some(Id(7))";
    let items = parse_items(Source::new(
        "items.ron",
        format!(r#"Catalogue(items: [Item(name: "Axe", cost: 5, {own})])"#),
    ))
    .unwrap();
    assert_eq!((&*items[0].name, items[0].cost, items.len()), ("Axe", 5, 1));
}
