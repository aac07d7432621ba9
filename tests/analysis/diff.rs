//! `diff` shows nothing for an edit that pays the same, and misses no real one.

use serde_json::{Value, json};
use spoils::adventure::{Plane, PlaneSpec};
use spoils::analysis::{Aspect, Measure, Reach, Sighted, Version, diff, find, unobtainable};
use spoils::{Context, Difficulty, MemoryDatabase};

use crate::support::newcomer;

fn plane(files: &[(&str, Value)]) -> Plane {
    let cards = MemoryDatabase::from_json(include_str!("../../data/cards.json")).unwrap();
    let mut spec = PlaneSpec::new()
        .file("a.dck", "[Main]\n3 Fuse Chewer\n2 Dented Saucepan\n1 Goblin Pot-Banger")
        .file("b.dck", "[Main]\n1 Ashplume Dragon\n2 Dented Saucepan");
    for (path, json) in files {
        spec = spec.file(path, json.to_string());
    }
    spec.compile(&cards).unwrap().deny_errors().unwrap()
}

/// An enemy that plays a generated deck of `main`.
fn imp_with(rewards: Value, main: Value) -> Plane {
    let enemies = json!([{"name": "Imp", "deck": ["made.json"], "rewards": rewards}]);
    plane(&[("world/enemies.json", enemies), ("made.json", json!({"name": "M", "mainDeck": main}))])
}

fn imp(rewards: Value) -> Plane {
    imp_with(rewards, json!([{"count": 9, "colors": ["red"]}, {"count": 4, "rarity": ["rare"]}]))
}

/// What differs of the one place that does, or nothing.
fn aspects(old: &Plane, new: &Plane) -> Vec<Aspect> {
    let context = Context::new();
    let found = diff(
        Version::new(old, newcomer(), &context),
        Version::new(new, newcomer(), &context),
        Reach::Anywhere,
    );
    assert!(found.places.len() <= 1, "{found:?}");
    found.places.into_iter().flat_map(|place| place.aspects).collect()
}

fn uneven(weights: Value) -> Value {
    json!({"count": 3, "unique": true, "colors": ["red"], "rarityWeights": weights})
}

#[test]
fn an_edit_that_pays_the_same_is_no_difference() {
    let gold = |count: u32| json!({"type": "gold", "count": count});
    let from_deck = json!({"type": "deckCard", "count": 2, "unique": true});
    let sampled = uneven(json!({"common": 3, "rare": 1}));
    let one_of = |entries: Value| json!([{"type": "oneOf", "entries": entries}]);
    let weighted =
        |entry: &Value, weight: u32| json!({"type": "group", "entries": [entry], "weight": weight});
    for (old, new) in [
        (json!([gold(10)]), json!([gold(4), gold(6)])),
        (
            json!([gold(10)]),
            json!([{"count": 10, "probability": 1, "TYPE": "gold"}, {"type": "nothing"}]),
        ),
        (json!([{"count": 2}]), json!([{}, {"count": 1, "unique": true}])),
        (json!([from_deck, sampled, gold(3)]), json!([gold(3), sampled, from_deck])),
        (json!([sampled]), json!([uneven(json!({"rare": 2, "common": 6}))])),
        (json!([sampled, from_deck]), json!([{"type": "group", "entries": [from_deck, sampled]}])),
        (
            one_of(json!([weighted(&sampled, 1), weighted(&from_deck, 2)])),
            one_of(json!([weighted(&from_deck, 4), weighted(&sampled, 2)])),
        ),
    ] {
        assert_eq!(aspects(&imp(old), &imp(new.clone())), [], "{new}");
    }
}

#[test]
fn the_least_real_edit_is_a_difference_even_within_an_interval() {
    let from_deck = |chance: f64| json!([{"type": "deckCard", "probability": chance}]);
    let weights = |common: u32| json!([uneven(json!({"common": common, "rare": 1000}))]);
    let gold =
        |count: u32, more: u32| json!([{"type": "gold", "count": count, "addMaxCount": more}]);
    let capped = |most: u32| json!([{"cardName": "Fuse Chewer", "maxOwned": most}]);
    let mut repeating = weights(3000);
    repeating[0]["unique"] = false.into();
    for (old, new, expected) in [
        (from_deck(0.5), from_deck(0.500_001), Aspect::Rules),
        (weights(3000), weights(3001), Aspect::Chances),
        (weights(3000), repeating, Aspect::Chances),
        (gold(10, 20), gold(15, 10), Aspect::Spread(Measure::Gold)),
        (capped(2), capped(3), Aspect::Mean(Measure::Cards)),
    ] {
        let found = aspects(&imp(old), &imp(new.clone()));
        assert!(found.contains(&expected), "{new}: {found:?}");
    }
}

#[test]
fn a_generated_deck_differs_only_in_what_can_drop_from_it() {
    let with = |main: Value| imp_with(json!([{"type": "deckCard", "colors": ["red"]}]), main);
    let named = |name: &str, count: u32| json!({"cardName": name, "count": count});
    let red = json!({"count": 9, "colors": ["red"]});
    let old = with(json!([red, named("Fuse Chewer", 3), named("Dented Saucepan", 2)]));
    let reordered = with(json!([named("Dented Saucepan", 5), named("Fuse Chewer", 3), red]));
    assert_eq!(aspects(&old, &reordered), []);
    let one_more = with(json!([red, named("Fuse Chewer", 4), named("Dented Saucepan", 2)]));
    assert_eq!(aspects(&old, &one_more), [Aspect::Chances]);
}

#[test]
fn the_order_of_decks_counts_only_where_they_go_by_wins() {
    let with = |decks: &[&str], is_random: bool| {
        let rewards = [json!({"type": "deckCard"})];
        let enemy =
            json!({"name": "Imp", "deck": decks, "randomizeDeck": is_random, "rewards": rewards});
        plane(&[("world/enemies.json", json!([enemy]))])
    };
    assert_eq!(aspects(&with(&["a.dck", "b.dck"], true), &with(&["b.dck", "a.dck"], true)), []);
    assert_eq!(aspects(&with(&["a.dck"], false), &with(&["a.dck", "a.dck"], false)), []);
    let later = aspects(&with(&["a.dck"], false), &with(&["a.dck", "b.dck"], false));
    assert_eq!(later, [Aspect::LaterDecks]);
}

#[test]
fn an_edit_behind_a_difficulty_or_a_flag_is_found_and_placed() {
    let with = |count: u32| {
        let when = json!({"difficulties": "hard", "flags": ["night"]});
        imp(json!([{"type": "gold", "count": count, "when": when}]))
    };
    let (old, new, context) = (with(5), with(7), Context::new());
    let compare = |reach| {
        diff(
            Version::new(&old, newcomer(), &context),
            Version::new(&new, newcomer(), &context),
            reach,
        )
    };
    assert!(compare(Reach::AsGiven).is_empty());
    let place = &compare(Reach::Anywhere).places[0];
    assert_eq!((place.difficulty, place.change_of_worth()), (Difficulty::HARD, 2.0));
    assert_eq!(place.situation.flags, [("night".to_owned(), true)]);
}

#[test]
fn a_difficultys_new_factor_changes_the_places_that_it_scales() {
    let with = |factor: f64| {
        let difficulties = json!([{"name": "Normal"}, {"name": "Hard", "rewardMaxFactor": factor}]);
        let enemies = json!([
            {"name": "Scaled", "rewards": [{"type": "gold", "count": 1, "addMaxCount": 8}]},
            {"name": "Fixed", "rewards": [{"type": "gold", "count": 1}]},
        ]);
        plane(&[
            ("config.json", json!({"difficulties": difficulties})),
            ("world/enemies.json", enemies),
        ])
    };
    assert_eq!(aspects(&with(0.5), &with(0.25)), [Aspect::Worth, Aspect::Mean(Measure::Gold)]);
}

#[test]
fn places_of_one_owner_are_matched_by_what_they_pay() {
    let with = |amounts: &[u32]| {
        let grant = |gold| json!({"action": [{"grantRewards": [{"type": "gold", "count": gold}]}]});
        let options: Vec<_> = amounts.iter().map(grant).collect();
        plane(&[(
            "world/quests.json",
            json!([{"name": "Errand", "epilogue": {"options": options}}]),
        )])
    };
    let (old, new, context) = (with(&[1, 2, 3]), with(&[3, 50, 1, 2]), Context::new());
    let found = diff(
        Version::new(&old, newcomer(), &context),
        Version::new(&new, newcomer(), &context),
        Reach::Anywhere,
    );
    let [added] = &found.places[..] else { panic!("{found:?}") };
    assert!(added.old.is_none());
    assert_eq!((added.source.name(), added.change_of_worth()), ("Errand (2)", 50.0));
}

#[test]
fn a_ban_is_lost_from_pools_and_unobtainable_unless_it_is_named_elsewhere() {
    let enemies = json!([
        {"name": "Any", "rewards": [{"subTypes": ["Dragon"]}]},
        {"name": "Named", "rewards": [{"cardName": "Ashplume Dragon"}]},
    ]);
    let config = json!({"restrictedCards": ["Ashplume Dragon", "Coppertail Dragon"]});
    let old = plane(&[("world/enemies.json", enemies.clone())]);
    let new = plane(&[("world/enemies.json", enemies), ("config.json", config)]);
    let context = Context::new();
    let found = diff(
        Version::new(&old, newcomer(), &context),
        Version::new(&new, newcomer(), &context),
        Reach::Anywhere,
    );
    let [any] = &found.places[..] else { panic!("{found:?}") };
    assert_eq!(any.lost, ["Ashplume Dragon", "Coppertail Dragon"]);
    assert_eq!(found.unobtainable, [(Sighted::Card, "Coppertail Dragon".to_owned())]);
}

#[test]
fn the_unobtainable_are_the_legal_names_that_find_sees_nowhere() {
    let enemies = json!([
        {"name": "Learner", "deck": ["a.dck", "b.dck"], "rewards": [{"type": "deckCard"}]},
        {"name": "Maker", "deck": ["made.json"], "rewards": [{"type": "deckCard", "rarity": ["rare"]}]},
        {"name": "Giver", "rewards": [{"type": "item", "itemName": "rope"}, {"colors": ["blue"], "count": 0}]},
    ]);
    let plane = plane(&[
        ("world/enemies.json", enemies),
        ("made.json", json!({"name": "M", "mainDeck": [{"count": 2, "colors": ["green"]}]})),
        ("world/items.json", json!([{"name": "Rope"}, {"name": "Lamp"}])),
        (
            "world/shops.json",
            json!([{"name": "All", "rewards": [{"probability": 0.5, "count": 0}]}]),
        ),
        ("config.json", json!({"restrictedCards": ["Coppertail Dragon"]})),
    ]);
    let context = Context::new();
    let shop = plane.source("all").unwrap().pools(newcomer(), &context).next().unwrap();
    let legal = shop.cards().iter().map(|it| (Sighted::Card, it.card.name()));
    let mut expected: Vec<_> =
        legal.chain([(Sighted::Item, "Lamp"), (Sighted::Item, "Rope")]).collect();
    expected
        .retain(|(_, name)| find(&plane, name, newcomer(), &context).unwrap().sightings.is_empty());
    assert!(expected.contains(&(Sighted::Item, "Lamp")) && expected.len() > 100);
    assert_eq!(unobtainable(&plane, newcomer(), &context), expected);
}
