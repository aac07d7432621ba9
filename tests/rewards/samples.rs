//! The files in `data/rewards`.

use std::fs;

use spoils::{
    Context, Deck, Inventory, Item, MemoryDatabase, Resolver, ResolverBuilder, RewardSpec, Source,
};

use crate::support::rolls_for;

fn goblins() -> Deck {
    Deck::from_dck(include_str!("../../data/decks/goblins.dck")).unwrap()
}

pub fn cards() -> MemoryDatabase {
    MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap()
}

/// A builder with the sample items, decks and tables.
pub fn builder() -> ResolverBuilder {
    let items: Vec<serde_json::Value> =
        serde_json::from_str(include_str!("../../data/items.json")).unwrap();
    let merfolk = Deck::from_dck(include_str!("../../data/decks/merfolk.dck")).unwrap();
    Resolver::builder()
        .items(items.iter().map(|item| Item::new(item["name"].as_str().unwrap())))
        .deck("../decks/goblins.dck", goblins())
        .deck("../decks/merfolk.dck", merfolk)
        .tables(spoils::parse_tables(include_str!("../../data/tables.json")).unwrap())
        .custom("xp")
}

pub fn resolver() -> Resolver {
    builder().build(&cards()).unwrap()
}

/// Checks that nothing is warned of, and that on a hard night each entry pays and none falls short.
#[track_caller]
pub fn assert_pays_in_full(resolver: &Resolver, entries: &[RewardSpec], label: &str) {
    let deck = resolver.prepare_deck(&goblins());
    let table = resolver.compile_for_player(entries).unwrap();
    let of_deck = if table.needs_enemy_deck() { deck.warnings() } else { &[] };
    assert_eq!([resolver.warnings(), of_deck, table.warnings()].concat(), [], "{label}");
    let context = Context::new().difficulty(spoils::Difficulty::HARD).flags(&["night"]);
    let loots = rolls_for(&table, &mut Inventory::new(), &context.enemy_deck(&deck), 200);
    assert_eq!(loots.iter().flat_map(|loot| loot.shortfalls()).next(), None, "{label}");
    let paid = loots.iter().flat_map(|loot| loot.with_entries()).map(|(entry, _)| entry);
    assert_eq!(crate::distinct(paid), Vec::from_iter(0..table.len()), "{label}");
}

fn files() -> Vec<Source> {
    let folder = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/rewards")).unwrap();
    let paths = folder.map(|file| file.unwrap().path());
    paths
        .map(|path| Source::new(path.display().to_string(), fs::read_to_string(&path).unwrap()))
        .collect()
}

#[test]
fn every_entry_of_every_sample_compiles_with_no_warning_and_pays_in_full() {
    let resolver = resolver();
    for file in files() {
        assert_pays_in_full(&resolver, &spoils::parse(file.clone()).unwrap(), file.text());
    }
}

#[test]
fn every_type_and_extension_has_a_sample() {
    let samples: String = files().iter().map(Source::text).collect();
    let types = "gold life shards item card union deckCard cardPack deck cardPackShop \
                 landSketchbookShop oneOf group table custom nothing";
    for name in types.split(' ') {
        assert!(samples.contains(&format!(r#""type": "{name}""#)), "{name}");
    }
    for key in ["weight", "unique", "rarityWeights", "maxOwned", "pity", "when"] {
        assert!(samples.contains(&format!(r#""{key}": "#)), "{key}");
    }
}
