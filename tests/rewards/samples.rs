//! The files in `data/rewards`.

use std::fs;

use spoils::{Context, Deck, Item, MemoryDatabase, PityCounters, Resolver, Source};

use crate::support::rolls;

fn goblins() -> Deck {
    Deck::from_dck(include_str!("../../data/decks/goblins.dck")).unwrap()
}

pub fn resolver() -> Resolver {
    let items: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../data/items.json")).unwrap();
    let merfolk = Deck::from_dck(include_str!("../../data/decks/merfolk.dck")).unwrap();
    Resolver::builder()
        .items(items.iter().map(|item| Item::new(item["name"].as_str().unwrap())))
        .deck("../decks/goblins.dck", goblins())
        .deck("../decks/merfolk.dck", merfolk)
        .tables(spoils::parse_tables(include_str!("../../data/tables.json")).unwrap())
        .custom("xp")
        .build(&MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap())
        .unwrap()
}

#[test]
fn every_entry_of_every_sample_compiles_with_no_warning_and_pays_in_full() {
    let resolver = resolver();
    let (deck, mut pity) = (resolver.prepare_deck(&goblins()), PityCounters::new());
    assert_eq!([resolver.warnings(), deck.warnings()].concat(), []);
    let context = Context::new().difficulty(spoils::Difficulty::HARD).flags(&["night"]);
    let context = context.enemy_deck(&deck).pity(&mut pity);

    let files: Vec<_> =
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/rewards")).unwrap().collect();
    assert!(files.len() >= 20);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let name = path.display().to_string();
        let source = Source::from_bytes(&name, fs::read(&path).unwrap()).unwrap();
        let table = resolver.compile(&spoils::parse(source).unwrap()).unwrap();
        assert_eq!(table.warnings(), []);
        let loots = rolls(&table, &context, 200);
        assert_eq!(loots.iter().flat_map(|loot| loot.shortfalls()).next(), None, "{name}");
        let paid = loots.iter().flat_map(|loot| loot.with_entries()).map(|(entry, _)| entry);
        assert_eq!(crate::distinct(paid), Vec::from_iter(0..table.len()), "{name}");
    }
}
