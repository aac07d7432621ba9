//! Once its buffer has grown to fit, a roll allocates nothing.

#[allow(dead_code)]
#[path = "../benches/targets/heap.rs"]
mod heap;

use spoils::{
    Card, Colors, Context, Deck, Inventory, Loot, MemoryDatabase, Resolver, RewardRng, Variable,
    parse,
};

const ROLLS: usize = 200;

/// Rolls `entries` once into a cold buffer, which must allocate, and then into a warm one.
#[track_caller]
fn assert_warm_rolls_allocate_nothing(entries: &str) {
    let cards = MemoryDatabase::from_json(include_str!("../data/cards.json")).unwrap();
    let with_level = |card: &Card<'static>| card.clone().stat("level", card.mana_value);
    let mut leveled: MemoryDatabase = cards.cards().iter().map(with_level).collect();
    cards.sets().iter().for_each(|set| leveled.insert_set(set.clone()));
    let builder = Resolver::builder().custom("xp").variable("luck", Variable::new(1));
    let resolver = builder.variable("misses", Variable::new(0)).build(&leveled).unwrap();
    let table = resolver.compile_for_player(&parse(entries).unwrap()).unwrap();
    let deck = Deck::from_dck(include_str!("../data/decks/goblins.dck")).unwrap();
    let deck = resolver.prepare_deck(&deck);
    let mut player = Inventory::new();
    let context = Context::new().enemy_deck(&deck).colors(Colors::RED);

    let mut loot = Loot::new();
    let mut roll_many = |seed| {
        let (mut rng, mut grants) = (RewardRng::from_seed(seed), 0);
        for _ in 0..ROLLS {
            table.roll_into(&mut player, &context, &mut rng, &mut loot);
            grants += loot.iter().count();
            assert_eq!(loot.shortfalls().count(), 0);
        }
        assert!(grants >= ROLLS / 4, "the entries hardly pay");
    };
    assert_ne!(heap::allocations(|| roll_many(1)), 0, "the allocator does not count");
    assert_eq!(heap::allocations(|| roll_many(2)), 0);
}

#[test]
fn amounts_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"type": "gold", "count": 10, "addMaxCount": 90, "probability": 0.5},
            {"type": "life"}, {"type": "shards"}, {"type": "custom", "name": "xp"}]"#,
    );
}

#[test]
fn items_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"type": "item", "itemName": "Rope"},
            {"type": "item", "count": 2, "itemNames": ["Lamp", "Map", "Key"]}]"#,
    );
}

#[test]
fn cards_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"count": 2, "addMaxCount": 6}, {"colors": "colorID"}, {"cardText": "draw|damage"}]"#,
    );
}

#[test]
fn unions_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"{"type": "union", "count": 4, "cardUnion": [{"colors": "red"}, {"rarity": "rare"}]}"#,
    );
}

#[test]
fn deck_cards_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"type": "deckCard", "count": 2, "addMaxCount": 4},
            {"type": "deckCard", "rarity": ["common", "rare"]},
            {"type": "deckCard", "cardTypes": "Creature", "colors": "colorID"}]"#,
    );
}

#[test]
fn limited_draws_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"count": 50, "unique": true}, {"count": 3, "maxOwned": 1},
            {"count": 3, "rarityWeights": {"common": 10, "rare": 1}},
            {"type": "deckCard", "count": 3, "unique": true}]"#,
    );
}

#[test]
fn nested_entries_and_boosters_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"{"type": "oneOf", "count": 2, "unique": true, "entries": [
            {"type": "cardPackShop", "weight": 3},
            {"type": "group", "entries": [{"type": "gold"}, {"type": "card"}]},
            {"type": "nothing"}]}"#,
    );
}

#[test]
fn a_games_own_filters_and_weights_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"count": 3, "weightBy": "level", "variants": {"none": 9, "foil": 0.5}},
            {"count": 3, "weightBy": "level", "unique": true, "not": {"colors": "red"}},
            {"count": 2, "stats": {"level": {"min": "luck", "max": "luck + 2"}}},
            {"count": 2, "not": {"stats": {"level": {"max": "luck"}}}}]"#,
    );
}

#[test]
fn entries_with_a_memory_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"{"type": "firstOf", "count": 3, "distinct": true, "entries": [
            {"rarity": "rare", "probability": "5% * misses", "set": {"misses": 0, "luck": 1},
             "ifOwned": {"copies": 1, "entries": [{"type": "shards"}]}},
            {"cardName": "Kiln Whelp", "set": {"misses": "misses + luck"},
             "otherwise": [{"type": "gold", "count": "10 * luck"}]}]}"#,
    );
}

#[test]
fn memory_follows_the_tables_that_are_alive() {
    let cards = MemoryDatabase::from_json(include_str!("../data/cards.json")).unwrap();
    let resolver = Resolver::new(&cards);
    let compile = |number: usize| {
        let entries = format!(
            r#"[{{"cardText": "a|x{number}", "colors": ["colorID"]}},
                {{"type": "deckCard", "manaCosts": [1, {number}]}}]"#
        );
        resolver.compile_for_player(&parse(entries).unwrap()).unwrap()
    };
    let (tables, while_alive) = heap::retained(|| (0..40).map(compile).collect::<Vec<_>>());
    let ((), freed) = heap::retained(|| drop(tables));
    assert!(-freed > while_alive * 0.7, "{while_alive} bytes were held, and {freed} let go");
    let ((), growth) = heap::retained(|| (40..440).for_each(|number| drop(compile(number))));
    assert!(growth < while_alive / 2.0, "ten times the tables left {growth} bytes");
}

#[test]
fn stacks_numbers_parts_and_chance_terms_allocate_nothing() {
    assert_warm_rolls_allocate_nothing(
        r#"[{"type": "gold", "count": "binomial(50, 0.5) + 100d6", "stack": [1, 3]},
            {"type": "group", "let": {"luck": "luck + 1d4"}, "with": {"wear": [0, 9]}, "stack": 2, "entries": [
              {"type": "item", "itemName": "Sword", "variants": {"magic": "luck", "none": 5}, "with": {"damage": "2d6"},
               "parts": [{"type": "group", "distinct": true, "entries": [
                 {"type": "item", "itemNames": ["Keen", "Heavy", "Swift"], "count": "1 + owner.magic", "unique": true}]}]}]}]"#,
    );
}
